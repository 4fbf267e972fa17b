// RUN: %opencl -O0 %s -o - | %run - | FileCheck %s
// CHECK: -3 text 2.50 ff 1,2,3 100%

// KERNEL: print i32[1] i32=-3
// EXPECT: 1
kernel void print(global int *out, int x) {
    *out = printf("%d %s %.2f %lx %v3hld 100%%\n", x, "text", 2.5f, 255UL, (int3)(1, 2, 3)) >= 0;
}
