// Work-group and sub-group functions, in one sub-group of eight work-items.
// RUN: %opencl -cl-std=CL2.0 -O0 %s -o %t.bc
// RUN: %run --spirv-ext=+SPV_INTEL_subgroups,+SPV_KHR_subgroup_rotate %t.bc
// RUN: not %spry %t.bc -o %t.spv 2>&1 | FileCheck %s
// CHECK: error: {{.*}} needs SPV_KHR_subgroup_rotate
// CHECK: --spirv-ext=+SPV_KHR_subgroup_rotate

#define OVERLOAD __attribute__((overloadable, convergent))
OVERLOAD int intel_sub_group_shuffle(int, uint);
OVERLOAD int intel_sub_group_shuffle_down(int, int, uint);
OVERLOAD uint2 intel_sub_group_block_read2(const global uint *);

// Every work-item computes the value, and the sixth reports it.
#define PUT(value)                                                                                 \
    do {                                                                                           \
        int result = value;                                                                        \
        if (i == 5)                                                                                \
            *out++ = result;                                                                       \
    } while (0)
#define KERNEL __attribute__((intel_reqd_sub_group_size(8))) kernel void

// KERNEL: work_group global=4,2 i32[8]
// EXPECT: 28 15 10 -3 0 6 1 0
kernel void work_group(global int *out) {
    int i = get_local_linear_id();
    PUT(work_group_reduce_add(i));
    PUT(work_group_scan_inclusive_add((float)i));
    PUT(work_group_scan_exclusive_add(i));
    PUT(work_group_reduce_min(i - 3));
    PUT(work_group_reduce_min((uint)i - 3));
    PUT(work_group_broadcast(i, 2, 1));
    PUT(work_group_any(i == 2) != 0);
    PUT(work_group_all(i));
}

// KERNEL: sub_group global=8 i32[24] u32=3
KERNEL sub_group(global int *out, uint three) {
    int i = get_sub_group_local_id();
    // EXPECT: 8 28 3 3 0 4 3 7
    PUT(get_sub_group_size());
    PUT(sub_group_reduce_add(i));
    PUT(sub_group_broadcast(i, three));
    PUT(sub_group_non_uniform_broadcast(i, three));
    PUT(sub_group_elect());
    PUT(sub_group_shuffle_xor(i, 1));
    PUT(sub_group_shuffle_up(i, 2));
    PUT(sub_group_shuffle_down(i, 2));
    // EXPECT: 0xAA 4 2 32 720 22 0
    PUT(sub_group_ballot(i & 1).x);
    PUT(sub_group_ballot_bit_count(sub_group_ballot(i & 1)));
    PUT(sub_group_ballot_exclusive_scan(sub_group_ballot(i & 1)));
    PUT(get_sub_group_eq_mask().x);
    PUT(sub_group_non_uniform_scan_inclusive_mul(i + 1));
    PUT(sub_group_clustered_reduce_add(i, 4));
    PUT(sub_group_non_uniform_reduce_logical_and(i));
}

// KERNEL: extensions global=8 i32[4] u32[16]=iota
// EXPECT: 0 2 101 14
KERNEL extensions(global int *out, global const uint *in) {
    int i = get_sub_group_local_id();
    PUT(sub_group_rotate(i, 3));
    PUT(intel_sub_group_shuffle(i, 7 - i));
    PUT(intel_sub_group_shuffle_down(i, i + 100, 4));
    PUT(intel_sub_group_block_read2(in).y);
}
