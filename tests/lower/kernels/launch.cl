// The work-item functions speak of the whole launch, however many dispatches it takes.
// RUN: %opencl -O2 %s -o - | %run --target-env=vulkan1.3 -
// RUN: %opencl -O0 %s -o - | %run --target-env=vulkan1.2 -
// RUN: %opencl -O2 %s -o - | %run --target-env=vulkan1.2 --physical-storage-buffers -

// In a function that stays one, which cannot read the kernel's push constants.
__attribute__((noinline)) static int ask(int what, int axis) {
    switch (what) {
    case 0: return get_global_id(axis);
    case 1: return get_group_id(axis);
    case 2: return get_local_id(axis);
    case 3: return get_local_size(axis);
    case 4: return get_enqueued_local_size(axis);
    case 5: return get_num_groups(axis);
    case 6: return get_global_size(axis);
    default: return get_global_offset(axis);
    }
}

// The last work-item is in a work-group that is smaller along both axes.
// KERNEL: last global=7,5 local=4,2 offset=100,200 i32[26]
// EXPECT: 106 1 2 3 4 2 7 100
// EXPECT: 204 2 0 1 2 3 5 200
// EXPECT: 0 0 0 1 1 1 1 0
// EXPECT: 2 2
kernel void last(global int *out) {
    if (get_global_linear_id() != 34)
        return;
    for (int i = 0; i < 24; i++)
        out[i] = ask(i % 8, i / 8);
    out[24] = get_work_dim();
    out[25] = get_local_linear_id();
}

// A device need not run more than 65535 work-groups at once.
// KERNEL: far global=70000 local=1 u32[2]
// EXPECT: 70000 69999
kernel void far(global uint *out) {
    atomic_inc(out);
    atomic_max(out + 1, get_group_id(0));
}

// KERNEL: required global=8 local=4 i32[8]
// EXPECT: 40 40 40 40 41 41 41 41
__attribute__((reqd_work_group_size(4, 1, 1))) kernel void required(global int *out) {
    out[get_global_id(0)] = 10 * get_local_size(0) + get_group_id(0);
}
