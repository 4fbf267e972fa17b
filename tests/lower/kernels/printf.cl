// RUN: %opencl -O2 %s -o - | %run --target-env=vulkan1.3 - | FileCheck %s --match-full-lines
// RUN: %opencl -O0 %s -o - | %run --target-env=vulkan1.3 - | FileCheck %s --match-full-lines
// RUN: %opencl -O2 %s -o - | %run --target-env=vulkan1.2 --physical-storage-buffers - \
// RUN:   | FileCheck %s --match-full-lines

__attribute__((noinline)) static void greet(int n) {
    printf("hello %d%%\n", n);
}

// KERNEL: values i32[1] i32=-2
// CHECK: plain
// CHECK-NEXT: hello -2%
// CHECK-NEXT: -2 fe -8589934592 x  -1.00
// CHECK-NEXT: 1,2,fe -2,3,4,5,6,7,8,9 0.5,-2.0 -2,3
// CHECK-NEXT: one, no
// EXPECT: 0
kernel void values(global int *out, int n) {
    printf("plain\n");
    greet(n);
    printf("%d %hhx %ld %c %6.2f\n", n, (uchar)n, (long)n << 32, 'x', n / 2.0f);
    printf("%v3hhx %v8hd %.1v2hlf %v2ld\n", (uchar3)(1, 2, n), (short8)(n, 3, 4, 5, 6, 7, 8, 9),
           (float2)(0.5f, n), (long2)(n, 3));
    constant char *answer = n > 0 ? "yes" : "no";
    *out = printf("%s, %s\n", "one", answer);
}

// KERNEL: each global=3 u32=0
// CHECK-DAG: item 0
// CHECK-DAG: item 1
// CHECK-DAG: item 2
kernel void each(uint first) {
    printf("item %u\n", first + (uint)get_global_id(0));
}

// A mebibyte holds 15420 whole records of 17 words after the count. The other calls fail.
// KERNEL: full global=16000 local=64 i32[1]
// EXPECT: -580
kernel void full(global int *out) {
    atomic_add(out, printf("%.0v16hld\n", (int16)0));
}
