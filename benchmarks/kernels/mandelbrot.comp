// mandelbrot.cl in GLSL.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Out { float results[]; };
layout(binding = 1) readonly buffer In { float inputs[]; };

void main() {
    uint id = gl_GlobalInvocationID.x;
    precise vec2 c = vec2((id % 32) / 32.0 - 0.5, (id / 32) / 40.0 - 0.4), z = vec2(0);
    int steps = 0;
    for (; steps < 600; steps++) {
        precise float norm = z.x * z.x + z.y * z.y;
        if (norm > 4)
            break;
        z = vec2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
    }
    results[id] = steps + inputs[id];
}
