// Each work-item writes the square of its own number.
kernel void squares(global int *out) {
    int i = get_global_id(0);
    out[i] = i * i;
}
