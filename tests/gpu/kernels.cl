// Intel's GPU compiler builds what a front end makes of ordinary kernels.
// REQUIRES: new-validator
// RUN: %opencl -O0 %s -o - | %compile - && gpu-build %t.spv
// RUN: %opencl -O2 -g %s -o - | %compile - && gpu-build %t.spv

typedef struct {
    float4 position;
    uchar kind[3];
} Particle;

constant float weights[] = {0.25f, 0.5f, 0.25f};

kernel void histogram(global uint *bins, global const Particle *particles) {
    local uint counts[64];
    counts[get_local_id(0) % 64] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    Particle p = particles[get_global_id(0)];
    uint bin = p.kind[1];
    switch (p.kind[0]) {
    case 1:
    case 9:
    case 20:
        break;
    default:
        bin = convert_uint_sat(length(p.position));
    }
    atomic_inc(&counts[bin % 64]);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&bins[get_local_id(0) % 64], counts[get_local_id(0) % 64]);
}

kernel void blur(read_only image2d_t from, write_only image2d_t to, sampler_t sampler) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float4 sum = 0;
    for (int i = 0; i < 3; i++)
        sum += weights[i] * read_imagef(from, sampler, at + (int2)(i - 1, 0));
    write_imagef(to, at, select(sum, sqrt(sum), (sum > 0.5f) ^ (sum.wzyx > 0.5f)));
}
