// Work-item functions, vector loads and stores, copies, barriers and atomics.
// RUN: %opencl -cl-std=CL2.0 -O0 %s -o %t.bc
// RUN: %run %t.bc
// RUN: %opencl -cl-std=CL2.0 -O2 %s -o - | %run - \
// RUN:   --spirv-ext=+SPV_EXT_shader_atomic_float_add,+SPV_EXT_shader_atomic_float_min_max
// RUN: spirv-dis %t.spv | FileCheck %s
// CHECK: OpAtomicFAddEXT

// KERNEL: work_items global=4,6 local=2,3 offset=10,20 u32[16] u32=1 u32=7
kernel void work_items(global uint *out, uint one, uint outside) {
    if (get_global_linear_id() != 23)
        return;
    // EXPECT: 2 13 25 2 1 6 3 20 5
    *out++ = get_work_dim(), *out++ = get_global_id(0), *out++ = get_global_id(one);
    *out++ = get_local_id(1), *out++ = get_group_id(0), *out++ = get_global_size(one);
    *out++ = get_local_size(1), *out++ = get_global_offset(1), *out++ = get_local_linear_id();
    // EXPECT: 0 1 0 1
    *out++ = get_global_id(outside), *out++ = get_num_groups(outside);
    *out++ = get_local_id(3), *out++ = get_local_size(3);
}

// KERNEL: vectors f32[8] f32[16]=iota x16[8]
kernel void vectors(global float *out, global float *in, global half *halves) {
    // EXPECT: 7 8 9 ~1.001 1 6
    vstore3(vload3(2, in), 0, out);
    // EXPECT@2: 0x3C01 0x3C00 0 0 0x4400 0x4500 0x4600 0
    vstore_half_rtp(1.0001f, 0, halves);
    vstore_half(1.0001f, 1, halves);
    vstorea_half3(vload3(1, in), 1, halves);
    out[3] = vload_half(0, halves);
    out[4] = vload_half2(0, halves).y;
    out[5] = vloada_half3(1, halves).z;
}

// KERNEL: copies global=4 u32[8] u32[16]=iota u32=1
// EXPECT: 13 9 5 1 14 10 6 2
kernel void copies(global uint *out, global uint2 *in, uint flags) {
    local uint2 tile[4];
    local uint reversed[8];
    prefetch(in, 8);
    event_t event = async_work_group_strided_copy(tile, in, 4, 2, 0);
    wait_group_events(1, &event);
    size_t i = get_local_id(0);
    reversed[i] = tile[3 - i].x;
    reversed[i + 4] = tile[3 - i].y;
    barrier(flags);
    event = async_work_group_copy(out, reversed, 8, 0);
    wait_group_events(1, &event);
}

// KERNEL: spaces u32[4]
// EXPECT: 1 1 1
kernel void spaces(global uint *out) {
    local uint shared;
    uint *in_global = out, *in_local = &shared;
    out[0] = to_global(in_global) == out;
    out[1] = to_local(in_local) == &shared;
    out[2] = get_fence(in_global) != 0;
}

// KERNEL: old_atomics global=64 local=8 i32[8]
// EXPECT: 64 -128 -63 -1 7 -1
kernel void old_atomics(global int *out) {
    int i = get_global_id(0);
    atomic_inc(&out[0]);
    atom_sub(&out[1], 2);
    atomic_min(&out[2], -i);
    atomic_max((global uint *)&out[3], -i);
    atomic_cmpxchg(&out[4], 0, 7);
    atomic_or(&out[5], 1 << i % 32);
}

// KERNEL: atomics global=64 local=8 i32[4] f32[4] u64[1] i32=4 i32=2
// EXPECT: 2016 192 1
// EXPECT@1: 32 -64 63 -63
// EXPECT@2: 0x4000000000
kernel void atomics(global atomic_int *out, global atomic_float *floats, global atomic_ulong *wide,
                    int order, int scope) {
    int i = get_global_id(0);
    atomic_fetch_add_explicit(&out[0], i, order, scope);
    int seen = atomic_load_explicit(&out[1], memory_order_acquire);
    while (!atomic_compare_exchange_weak(&out[1], &seen, seen + 3)) {}
    if (!atomic_flag_test_and_set((global atomic_flag *)&out[3]))
        atomic_fetch_add(&out[2], 1);
    atomic_fetch_add(&floats[0], 0.5f);
    atomic_fetch_sub_explicit(&floats[1], 1.0f, memory_order_relaxed);
    atomic_fetch_max(&floats[2], (float)i);
    atomic_fetch_min(&floats[3], (float)-i);
    atomic_fetch_add(wide, 1UL << 32);
    atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, order, scope);
}

// KERNEL: exchanges f32[5]=1,2
// EXPECT: 5 1 0 1
kernel void exchanges(global float *out) {
    global atomic_float *object = (global atomic_float *)out;
    out[2] = atomic_compare_exchange_strong(object, &out[1], 4.0f);
    out[3] = atomic_compare_exchange_strong(object, &out[1], 5.0f);
}
