// What clang writes gives the same SPIR-V as text and as bitcode, with debug info too.
// RUN: %opencl -O2 -g %s -o %t.bc && %opencl -O2 -g -S %s -o %t.ll
// RUN: spry %t.bc -o %t.bitcode.spv && %compile %t.ll && cmp %t.spv %t.bitcode.spv
// RUN: %opencl14 -O2 -g %s -o %t.bc && %opencl14 -O2 -g -S %s -o %t.ll
// RUN: spry %t.bc -o %t.bitcode.spv && %run %t.ll && cmp %t.spv %t.bitcode.spv

typedef struct {
    uint count;
    float2 weights;
} Totals;

constant uint steps[] = {3, 1, 4, 1, 5};
constant sampler_t nearest = CLK_FILTER_NEAREST | CLK_ADDRESS_CLAMP;

static __attribute__((noinline)) uint weigh(Totals totals) {
    return totals.count + (uint)(totals.weights.x * totals.weights.y);
}

// KERNEL: test u32[1] u32[4]=iota f32[1x1]=2,0,0,0
// EXPECT: 23
kernel void test(global uint *out, global const uint *in, read_only image2d_t image) {
    Totals totals = {0, {read_imagef(image, nearest, (int2)0).x, 1.5f}};
    for (uint i = 0; i < in[3]; i++)
        totals.count += steps[i] * in[i] - (i == 2);
    *out = weigh(totals);
}
