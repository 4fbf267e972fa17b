// C++ for OpenCL constructs its global objects in a kernel, which the host must run if Spry cannot.
// RUN: %clang -x clcpp -c -emit-llvm -target spir64 -O2 %s -o %t.bc
// RUN: not %spry %t.bc -o %t.spv 2>&1 | grep "because it calls '_Z12get_work_dimv'"
// RUN: %run --host-runs-constructors %t.bc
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
