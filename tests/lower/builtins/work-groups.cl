// Vulkan has no instructions for a whole work-group, so its functions go through local memory.
// The groups span several sub-groups, and their size is no power of two.
// RUN: %opencl -cl-std=CL2.0 -O2 %s -o - | %run -
// RUN: %opencl -cl-std=CL2.0 -O2 %s -o - | %run --target-env=vulkan1.3 -
// RUN: %opencl -cl-std=CL2.0 -O0 %s -o - | %run --target-env=vulkan1.3 -

// Counts the work-items for which it holds.
#define CHECK(index, holds) atomic_add(&passed[index], holds)

// KERNEL: sums global=14,9 local=7,3 i32[8]
// EXPECT: 126 126 126 126 126 126 126 126
kernel void sums(global int *passed) {
    int id = get_local_linear_id(), base = get_group_id(0) * 100;
    CHECK(0, work_group_reduce_add(id + base) == 210 + 21 * base);
    CHECK(1, work_group_scan_inclusive_add(id) == id * (id + 1) / 2);
    CHECK(2, work_group_scan_exclusive_add((long)id << 32) == (long)(id * (id - 1) / 2) << 32);
    CHECK(3, work_group_reduce_min(5.0f - id) == -15.0f);
    CHECK(4, work_group_scan_exclusive_max(id - 30) == (id ? id - 31 : INT_MIN));
    CHECK(5, work_group_reduce_max((uint)-id) == UINT_MAX);
    CHECK(6, work_group_broadcast(id + base, 4, 2) == 18 + base);
    CHECK(7, work_group_any(id == 20) && !work_group_all(id != 20) && work_group_all(id < 21));
}

// KERNEL: copies global=10 local=5 u32[24] u32[48]=iota
// EXPECT: 2 0 4 0 6 0 8 0 10 0 12 0 26 0 28 0 30 0 32 0 34 0 36 0
kernel void copies(global uint *out, global const uint *in) {
    local uint every_second[12];
    size_t group = get_group_id(0);
    event_t done = async_work_group_strided_copy(every_second, in + group * 24 + 1, 12, 2, 0);
    wait_group_events(1, &done);
    done = async_work_group_strided_copy(out + group * 12, every_second, 6, 2, 0);
    wait_group_events(1, &done);
}

// KERNEL: sub_groups global=48 local=24 i32[5]
// EXPECT: 48 48 48 48 48
kernel void sub_groups(global int *passed) {
    int id = get_sub_group_local_id(), size = get_sub_group_size();
    CHECK(0, sub_group_reduce_add(id) == size * (size - 1) / 2);
    CHECK(1, sub_group_scan_exclusive_add(2) == 2 * id);
    CHECK(2, sub_group_scan_inclusive_max(-id) == 0);
    CHECK(3, sub_group_broadcast(id + 7, 1) == 8);
    CHECK(4, sub_group_any(id == 1) && !sub_group_all(id == 1));
}
