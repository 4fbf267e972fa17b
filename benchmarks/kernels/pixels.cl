// Narrow integer idioms, which clang turns into saturating, abs, min, max and byte-swap intrinsics.
kernel void pixels(global float *out, global const uint *in) {
    size_t id = get_global_id(0);
    uint state = in[id], total = 0;
    for (int i = 0; i < 2000; i++) {
        uint word = in[i] * state;
        uchar a = word >> 8, b = word >> 20;
        uchar brighter = a + b > 255 ? 255 : a + b, darker = a > b ? a - b : 0;
        int difference = brighter - 3 * darker;
        difference = difference < 0 ? -difference : difference;
        total += difference < 200 ? difference : 200;
        state += word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24;
    }
    out[id] = total % 1000;
}
