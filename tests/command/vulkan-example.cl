// The example of a host for Vulkan supplies what the reflection lists.
// REQUIRES: vulkan
// UNSUPPORTED: instrumented
// RUN: %opencl -O2 %root/examples/opencl/squares.cl -o %t.bc
// RUN: example_vulkan %t.bc | grep -x '0 1 4 9 16 25 36 49 64 81'
// RUN: %opencl -O2 %s -o %t.bc
// RUN: example_vulkan %t.bc 3 | grep -x '22 19 16 13 10 122 119 116 113 117'
// RUN: not example_vulkan %t.bc 2>&1 | grep 'more values than were given'
constant int table[100] = {[9] = 7, [99] = 1};

__attribute__((reqd_work_group_size(5, 1, 1)))
kernel void mirror(global int *out, local int *shared, int factor) {
    size_t id = get_global_id(0), own = get_local_id(0);
    shared[own] = own * factor;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = shared[4 - own] + table[id] + 100 * get_group_id(0) + get_global_size(0);
}
