// sort.cl in GLSL.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Out { float results[]; };
layout(binding = 1) readonly buffer In { float inputs[]; };

const int WINDOW = 49;

void main() {
    uint id = gl_GlobalInvocationID.x, items = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    float sorted[WINDOW];
    for (int i = 0; i < WINDOW; i++) {
        float value = inputs[(id + i) % items];
        int at = i;
        for (; at > 0 && sorted[at - 1] > value; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = value;
    }
    results[id] = sorted[WINDOW / 2];
}
