// Branches and indexed private memory: the median of 49 neighbours, by insertion sort.
enum { WINDOW = 49 };

kernel void sort(global float *out, global const float *in) {
    size_t id = get_global_id(0);
    float sorted[WINDOW];
    for (int i = 0; i < WINDOW; i++) {
        float value = in[(id + i) % get_global_size(0)];
        int at = i;
        for (; at > 0 && sorted[at - 1] > value; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = value;
    }
    out[id] = sorted[WINDOW / 2];
}
