// Integer rotations, which clang turns into funnel shifts, on a private array.
#define ROTATE(x, n) ((x) << (n) | (x) >> (32 - (n)))

static void mix_words(uint *s, int a, int b, int c, int d) {
    s[a] += s[b], s[d] = ROTATE(s[d] ^ s[a], 16);
    s[c] += s[d], s[b] = ROTATE(s[b] ^ s[c], 12);
    s[a] += s[b], s[d] = ROTATE(s[d] ^ s[a], 8);
    s[c] += s[d], s[b] = ROTATE(s[b] ^ s[c], 7);
}

kernel void hash(global float *out, global const uint *in) {
    size_t id = get_global_id(0);
    uint s[16], digest = 0;
    for (int i = 0; i < 16; i++)
        s[i] = in[i] + id;
    for (int round = 0; round < 400; round++) {
        for (int i = 0; i < 4; i++)
            mix_words(s, i, 4 + i, 8 + i, 12 + i);
        for (int i = 0; i < 4; i++)
            mix_words(s, i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
    }
    for (int i = 0; i < 16; i++)
        digest ^= s[i];
    out[id] = digest % 1000;
}
