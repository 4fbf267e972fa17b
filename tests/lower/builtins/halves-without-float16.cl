// vload_half and vstore_half need no half type. They give what they give with one.
// RUN: %opencl -O2 %s -o %t.bc
// RUN: %run --target-env=vulkan1.3 %t.bc
// RUN: %run --target-env=vulkan1.3 --spirv-capability=-Float16,-Int16 %t.bc

// KERNEL: load u32[8] u16[8]=0x3c00,0x8000,1,0x83ff,0x400,0x7bff,0xfc00,0x7e00
// EXPECT: 0x3f800000 0x80000000 0x33800000 0xb87fc000 0x38800000 0x477fe000 0xff800000 0x7fc00000
kernel void load(global float4 *out, global const half *in) {
    out[0] = vload_half4(0, in);
    out[1] = (float4)(vload_half(4, in), vload_half(5, in), vload_half2(3, in));
}

// A tie, a tie below an even half, too large, too small, the last subnormal and a half, -0,
// infinity and NaN.
// KERNEL: store u16[32] u32[8]=0x3f801000,0xbf803000,0xc9742400,0x32000000,0x387fe000,0x80000000,0x7f800000,0x7fc00000
// EXPECT: 0x3c00 0xbc02 0xfc00 0 0x400 0x8000 0x7c00 0x7e00
// EXPECT: 0x3c00 0xbc01 0xfbff 0 0x3ff 0x8000 0x7c00 0x7e00
// EXPECT: 0x3c01 0xbc01 0xfbff 1 0x400 0x8000 0x7c00 0x7e00
// EXPECT: 0x3c00 0xbc02 0xfc00 0 0x3ff 0x8000 0x7c00 0x7e00
kernel void store(global half *out, global const float8 *in) {
    vstore_half8(*in, 0, out);
    vstore_half8_rtz(*in, 1, out);
    vstore_half8_rtp(*in, 2, out);
    vstore_half8_rtn(*in, 3, out);
}

// By way of a float, the first would round twice.
// KERNEL: store_doubles u16[2] u64[2]=0x3ff0020000000001,0xc0effe0000000000
// EXPECT: 0x3c01 0xfc00
kernel void store_doubles(global half *out, global const double *in) {
    vstore_half(in[0], 0, out);
    vstore_half(in[1], 1, out);
}
