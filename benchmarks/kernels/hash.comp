// hash.cl in GLSL.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Out { float results[]; };
layout(binding = 1) readonly buffer In { uint inputs[]; };

#define ROTATE(x, n) ((x) << (n) | (x) >> (32 - (n)))

void mix_words(inout uint a, inout uint b, inout uint c, inout uint d) {
    a += b, d = ROTATE(d ^ a, 16);
    c += d, b = ROTATE(b ^ c, 12);
    a += b, d = ROTATE(d ^ a, 8);
    c += d, b = ROTATE(b ^ c, 7);
}

void main() {
    uint id = gl_GlobalInvocationID.x, s[16], digest = 0;
    for (int i = 0; i < 16; i++)
        s[i] = inputs[i] + id;
    for (int round = 0; round < 400; round++) {
        for (int i = 0; i < 4; i++)
            mix_words(s[i], s[4 + i], s[8 + i], s[12 + i]);
        for (int i = 0; i < 4; i++)
            mix_words(s[i], s[4 + (i + 1) % 4], s[8 + (i + 2) % 4], s[12 + (i + 3) % 4]);
    }
    for (int i = 0; i < 16; i++)
        digest ^= s[i];
    results[id] = digest % 1000;
}
