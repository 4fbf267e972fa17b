// Atomics of 64 and 32 bits, and plain bytes, share work-group memory and lose no update.
// RUN: %opencl -O2 %s -o - | %run --target-env=vulkan1.3 --verify-each -
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

// KERNEL: test global=32 local=32 u32[16] i32=0
// EXPECT: 0xffffffe0 31 96 31 528 7 0x03020100 0x07060504
// EXPECT: 0x0b0a0908 0x0f0e0d0c 0x13121110 0x17161514 0x1b1a1918 0x1f1e1d1c 1 0
kernel void test(global uint *out, int zero) {
    local ulong cells[8];
    local uint *words = (local uint *)cells;
    uint id = get_local_id(0);
    if (id < 16)
        words[id] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atom_add(&cells[zero], 0xffffffff);
    atomic_add(&words[2], 3);
    atomic_max(&words[3 + zero], id);
    atomic_add(&words[4], id + 1);
    if (atomic_cmpxchg(&words[5], 0, 7) == 0)
        atomic_inc(&words[14]);
    ((local uchar *)cells)[24 + id] = id;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < 16)
        out[id] = words[id];
}
