// The builtins that compute on numbers choose their instruction by the signedness in the name.
// RUN: %opencl -O0 %s -o %t.bc
// RUN: %run %t.bc
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=PLAIN
// RUN: %dis --spirv-ext=+SPV_KHR_integer_dot_product,+SPV_KHR_bit_instructions %t.bc \
// RUN:   | FileCheck %s --check-prefix=NATIVE
// PoCL has neither extension.
// RUN: [[ $OCL_ICD_VENDORS == *pocl* ]] || clrun %t.spv %s
// PLAIN: Version: 1.0
// PLAIN-NOT: OpExtension
// NATIVE: OpBitFieldInsert
// NATIVE: OpSUDot

// KERNEL: integers i32[24] i32=-7
kernel void integers(global int *out, int x) {
    // EXPECT: -7 3 3 -7 7 -7
    *out++ = min(x, 3), *out++ = min((uint)x, 3u), *out++ = max(x, 3), *out++ = max((uint)x, 3u);
    *out++ = abs(x), *out++ = abs((uint)x);
    // EXPECT: -1 1 -128 255 -2 0x7FFFFFFE
    *out++ = mul_hi(x, 2), *out++ = mul_hi((uint)x, 2u);
    *out++ = add_sat((char)x, (char)-125), *out++ = add_sat((uchar)x, (uchar)125);
    *out++ = hadd(x, 3), *out++ = hadd((uint)x, 3u);
    // EXPECT: -1790 0xF902 -97 30 0 -2 5
    *out++ = upsample((char)x, (uchar)2), *out++ = upsample((uchar)x, (uchar)2);
    *out++ = rotate(x, 4), *out++ = popcount(x), *out++ = clz(x);
    int2 clamped = clamp((int2)(x, 9), -2, 5);
    *out++ = clamped.x, *out++ = clamped.y;
}

// KERNEL: floats f32[24] f32=2.5
kernel void floats(global float *out, float x) {
    float whole;
    int exponent;
    // EXPECT: 0.5 2 0.625 2 20 ~6.25
    *out++ = fract(x, &whole), *out++ = whole, *out++ = frexp(x, &exponent), *out++ = exponent;
    *out++ = ldexp((float2)(1, x), 3).y, *out++ = pown(x, 2);
    // EXPECT: 3 1 5 12.5 ~5 2.5 nan 7
    *out++ = fmax((float2)x, 3.0f).x, *out++ = step(2.0f, (float4)x).w, *out++ = dot(x, 2.0f);
    *out++ = dot((float2)x, (float2)(2, 3)), *out++ = length((float2)(3, 4));
    *out++ = cross((float3)(x, 0, 0), (float3)(0, 1, 0)).z, *out++ = nan(1u);
    *out++ = shuffle2((float2)x, (float2)(6, 7), (uint4)(0, 1, 2, 3)).w;
}

// KERNEL: relations i32[16] f32=-2
kernel void relations(global int *out, float x) {
    // EXPECT: 1 -1 0 1 0 -1 1 0 0 5 4
    *out++ = isless(x, 0.0f), *out++ = isless((float2)x, (float2)0).y, *out++ = isnan(x);
    *out++ = isnotequal(NAN, x), *out++ = islessgreater(NAN, x), *out++ = signbit((double2)x).x;
    *out++ = any((char2)(1, -1)), *out++ = all((char2)(1, -1)), *out++ = any(1);
    *out++ = select(4, 5, 1), *out++ = select((int2)4, (int2)5, (int2)1).x;
}

// KERNEL: conversions i32[16] i32=-300 f32=2.5
kernel void conversions(global int *out, int i, float f) {
    // EXPECT: -128 0 255 127 0x7FFFFFFF 0 -44 212
    *out++ = convert_char_sat(i), *out++ = convert_uchar_sat(i);
    *out++ = convert_uchar_sat((uint)i), *out++ = convert_char_sat((uint)i);
    *out++ = convert_int_sat((uint)i), *out++ = convert_ulong_sat(i) >> 32;
    *out++ = convert_int((char)i), *out++ = convert_int2_sat((uchar2)i).y;
    // EXPECT: 2 2 3 -3 255 16777218 16777216
    *out++ = convert_int(f), *out++ = convert_int_rte(f), *out++ = convert_int_rtp(f);
    *out++ = convert_int4_rtn((float4)-f).w, *out++ = convert_uchar_sat_rte(f * 1000);
    *out++ = convert_float_rtp(16777517 + i), *out++ = convert_float_rtz(16777517 + i);
}

// KERNEL: bits x32[12] u32=0x12345678 u32=0
kernel void bits(global uint *out, uint x, uint zero) {
    // EXPECT: 0x1234AB78 0x12345678 0xAB 0x56 0xFFFFFFF8 0 0x12345678 0x1E6A2C48 0x1E 0x1E6A2C48
    *out++ = bitfield_insert(x, 0xFABu, 8, 8), *out++ = bitfield_insert(x, 1u, 4, zero);
    *out++ = bitfield_insert(x, 0xABu, zero, 32), *out++ = bitfield_extract_unsigned(x, 8, 8);
    *out++ = bitfield_extract_signed((uint2)x, zero, 4).y;
    *out++ = bitfield_extract_signed(x, 4, zero), *out++ = bitfield_extract_unsigned(x, zero, 32);
    *out++ = bit_reverse(x), *out++ = bit_reverse((uchar)x), *out++ = bit_reverse((ulong)x) >> 32;
}

// KERNEL: dots i32[8] u32=0xFF020304
kernel void dots(global int *out, uint x) {
    char4 s = as_char4(x);
    uchar4 u = as_uchar4(x);
    // EXPECT: 30 65054 -226 -2 510 0x7FFFFFFF -1
    *out++ = dot(s, s), *out++ = dot(u, u), *out++ = dot(u, s);
    *out++ = dot_4x8packed_su_int(x, 0x02000000), *out++ = dot_4x8packed_us_int(x, 0x02000000);
    *out++ = dot_acc_sat(s, s, INT_MAX - 1), *out++ = dot_acc_sat_4x8packed_uu_uint(x, x, -5u);
}

__attribute__((overloadable)) ushort4 intel_convert_bfloat164_as_ushort4(float4);
__attribute__((overloadable)) float intel_convert_as_bfloat16_float(ushort);

// Ties go to even, and a NaN stays one.
// KERNEL: bfloats x16[4] f32[1] x32[4]=0x3F808000,0x3F818000,0x3F808001,0x7F800001
// EXPECT: 0x3F80 0x3F82 0x3F81 0x7FC0
// EXPECT@1: 1.015625
kernel void bfloats(global ushort4 *out, global float *back, global float4 *in) {
    *out = intel_convert_bfloat164_as_ushort4(*in);
    *back = intel_convert_as_bfloat16_float(out->y);
}
