// C++ for OpenCL constructs its global objects in a kernel, which the host runs first.
// RUN: %clang -x clcpp -c -emit-llvm -target spir64 -O2 %s -o %t.bc
// RUN: %run %t.bc 2>&1 | grep "must enqueue the kernel '_GLOBAL__sub_I_constructors.cl' before"
// KERNEL: _GLOBAL__sub_I_constructors.cl ()
// KERNEL: test u32[1]
// EXPECT: 7
struct Counter {
    int count;
    Counter() { count = get_work_dim() + 6; }
};
global Counter counter;

kernel void test(global int *out) {
    out[0] = counter.count;
}
