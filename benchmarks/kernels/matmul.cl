// Local memory and barriers: rows of the square of a matrix, in tiles, summed eight times.
enum { SIDE = 128, TILE = 8 };

kernel void matmul(global float *restrict out, global const float *restrict in) {
    local float left[TILE][TILE], right[TILE][TILE];
    int x = get_local_id(0) % TILE, y = get_local_id(0) / TILE, group = get_group_id(0);
    int column = group % (SIDE / TILE) * TILE + x, row = group / (SIDE / TILE) * TILE + y;
    float sum = 0;
    for (int step = 0; step < 8 * SIDE; step += TILE) {
        left[y][x] = in[row * SIDE + step % SIDE + x];
        right[y][x] = in[(step % SIDE + y) * SIDE + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++)
            sum += left[y][k] * right[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[row * SIDE + column] = sum;
}
