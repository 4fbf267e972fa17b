// The program's variables last from launch to launch, and large constants are in a buffer.
// RUN: %opencl -O2 %s -o - | %run --target-env=vulkan1.3 -
// RUN: spirv-dis %t.spv | FileCheck %s
// RUN: %opencl -O0 %s -o - | %run --target-env=vulkan1.3 -
// RUN: %opencl -O2 %s -o - | %run --target-env=vulkan1.2 --physical-storage-buffers -
// CHECK: ConstantDataStorageBuffer %uint_1 %uint_0
// CHECK: ProgramScopeVariablesStorageBuffer %uint_1 %uint_1

global char letter = 'a';
global uint counter = 5;
global struct {
    short a;
    long b[2];
} record = {-1, {2, 3}};
constant short large[300] = {1, 2, [299] = 77};
constant int small[] = {10, 20, 30};

__attribute__((noinline)) static int look_up(int i) {
    return large[i] + small[i % 3];
}

// KERNEL: count global=4 i32[1]
kernel void count(global int *out) {
    if (atomic_inc(&counter) == 5)
        letter++, record.b[get_work_dim()] += 10;
}

// KERNEL: show i32[5] i32=299
// EXPECT: 9 98 -1 13 107
kernel void show(global int *out, int i) {
    out[0] = counter, out[1] = letter, out[2] = record.a, out[3] = record.b[1];
    out[4] = look_up(i);
}
