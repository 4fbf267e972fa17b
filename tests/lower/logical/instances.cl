// A function that takes pointers has one copy for each set of roots, however often it is called.
// RUN: %opencl -O0 %s -o - | %run --target-env=vulkan1.3 -
// RUN: spirv-dis %t.spv | grep ' = OpFunction ' | FileCheck %s --implicit-check-not=sum
// RUN: %opencl -O2 %s -o - | %run --target-env=vulkan1.3 -
// RUN: %opencl -O0 %s -o - | %run --target-env=vulkan1.3 --physical-storage-buffers -
// CHECK-COUNT-5: %sum

#define OUT_OF_LINE __attribute__((noinline)) static

// For `in`, `own`, `shared`, either of two buffers, and the array of `twice`.
OUT_OF_LINE int sum(const int *values, int count) {
    int total = 0;
    for (int i = 0; i < count; i++)
        total += values[i] * values[i] * values[i] / (values[i] * values[i]);
    return total;
}

OUT_OF_LINE void twice(int *result, const int *values) {
    int doubled[3];
    for (int i = 0; i < 3; i++)
        doubled[i] = 2 * values[i];
    *result = sum(doubled, 3) + sum(doubled + 1, 1);
}

typedef struct Block {
    int words[8];
} Block;

OUT_OF_LINE int spoil(Block block, int at) {
    for (int i = 1; i < 8; i++)
        block.words[i] += block.words[i - 1];
    return block.words[at];
}

// KERNEL: test i32[11] i32[8]=iota i32[2]=50,60
// EXPECT: 6 9 15 30 100 110 16 160 6 6 3
kernel void test(global int *out, global int *in, global int *other) {
    local int shared[2];
    int own[3] = {10, 20, 30}, result;
    shared[0] = 40, shared[1] = 60;
    out[0] = sum(in, 3), out[1] = sum(in + 3, 2), out[2] = sum(in + in[5], 2);
    out[3] = sum(own, 2), out[4] = sum(shared, 2);
    out[5] = sum(in[0] == 1 ? other : in, 2);
    twice(out + 6, in);
    twice(&result, own);
    out[7] = result;
    Block block = {{1, 2, 3}};
    out[8] = spoil(block, in[1]), out[9] = spoil(block, in[2]), out[10] = block.words[in[1]];
}
