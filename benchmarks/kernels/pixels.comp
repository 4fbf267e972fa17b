// pixels.cl in GLSL.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Out { float results[]; };
layout(binding = 1) readonly buffer In { uint inputs[]; };

void main() {
    uint id = gl_GlobalInvocationID.x, state = inputs[id], total = 0;
    for (int i = 0; i < 2000; i++) {
        uint word = inputs[i] * state;
        int a = int(word >> 8 & 255), b = int(word >> 20 & 255);
        int brighter = min(a + b, 255), darker = max(a - b, 0);
        total += min(abs(brighter - 3 * darker), 200);
        state += word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24;
    }
    results[id] = total % 1000;
}
