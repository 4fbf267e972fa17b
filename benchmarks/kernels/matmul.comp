// matmul.cl in GLSL.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) restrict buffer Out { float results[]; };
layout(binding = 1) restrict readonly buffer In { float inputs[]; };

const int SIDE = 128, TILE = 8;
shared float left[TILE][TILE], right[TILE][TILE];

void main() {
    int x = int(gl_LocalInvocationID.x % TILE), y = int(gl_LocalInvocationID.x / TILE);
    int group = int(gl_WorkGroupID.x);
    int column = group % (SIDE / TILE) * TILE + x, row = group / (SIDE / TILE) * TILE + y;
    float sum = 0;
    for (int step = 0; step < 8 * SIDE; step += TILE) {
        left[y][x] = inputs[row * SIDE + step % SIDE + x];
        right[y][x] = inputs[(step % SIDE + y) * SIDE + column];
        barrier();
        for (int k = 0; k < TILE; k++)
            sum += left[y][k] * right[k][x];
        barrier();
    }
    results[row * SIDE + column] = sum;
}
