// Each kind of parameter arrives on Vulkan as it does on OpenCL.
// RUN: %opencl -O2 %s -o %t.bc
// RUN: %run %t.bc
// RUN: %run --target-env=vulkan1.3 %t.bc
// RUN: %opencl -O0 %s -o - | %run --target-env=vulkan1.1 --spirv-ext=+SPV_KHR_8bit_storage -
// RUN: %opencl14 -O1 -target spir %s -o - | %run --target-env=vulkan1.2 -
// RUN: %opencl -O2 %s -o - | %run --target-env=vulkan1.2 --physical-storage-buffers -

// KERNEL: scalars i32[6] i8=-3 u16=60000 i32=7 i64=0x500000002 f32=2.5
// EXPECT: -3 60000 7 5 2 5
kernel void scalars(global int *out, char a, ushort b, int c, long d, float e) {
    out[0] = a, out[1] = b, out[2] = c, out[3] = d >> 32, out[4] = d, out[5] = 2 * e;
}

// KERNEL: vectors i32[4] u8=1,2,3,4 f32=1,2,3,0 i16=1,2,3,4,5,6,7,-8
// EXPECT: 3 3 -8 2
kernel void vectors(global int *out, uchar4 a, float3 b, short8 c) {
    out[0] = a.z, out[1] = b.z, out[2] = c.s7, out[3] = c.s1;
}

typedef struct {
    char tag;
    int items[3];
} Small;

// Each work-item changes its own copy.
// KERNEL: copied global=3 i32[3] i32=0x109,10,20,30
// EXPECT: 69 69 69
kernel void copied(global int *out, Small s) {
    s.items[get_global_id(0)] += s.tag;
    out[get_global_id(0)] = s.items[0] + s.items[1] + s.items[2];
}

// These do not fit in the push constants.
// KERNEL: many i32[3] i32=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16 u8=200 i32=16,15,14,13,12,11,10,9,8,7,6,5,4,3,2,1
// EXPECT: 16 200 15
kernel void many(global int *out, int16 a, uchar b, int16 c) {
    out[0] = a.sf, out[1] = b, out[2] = c.s1;
}

// The last pair of `a` is there only in part.
// KERNEL: shared global=4 i32[4] local[28] i32[4]=iota local[4]
// EXPECT: 43 32 21 14
kernel void shared(global int *out, local int *a, constant int *in, local char *b) {
    int i = get_local_id(0);
    a[2 * i] = 10 * in[i];
    b[i] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = a[2 * (3 - i)] + b[(6 - i) % 4];
}

// KERNEL: unused i32[1] i32[1] local[4] f32=1
// EXPECT: 1
kernel void unused(global int *out, global int *a, local int *b, float c) {
    *out = 1;
}

// KERNEL: caller i32[1]
// EXPECT: 1
kernel void caller(global int *out) {
    unused(out, out, 0, 2);
}
