// OpenCL C's builtins give the same values in a shader as in a kernel.
// REQUIRES: vulkan
// RUN: %opencl -O0 %s -o - | %run -
// RUN: for level in 0 2; do \
// RUN:   %opencl -O$level -S -DSHADER %s -o - | grep -v '^target triple' \
// RUN:     | cat - %S/Inputs/call_body.ll | %compile - --reflect=%t.json && \
// RUN:   %pipeline vkrun %t data=$(printf '0,%%.0s' {1..39})0 | sed 's/data:/EXPECT:/' \
// RUN:     | diff - <(echo EXPECT: $(sed -n 's,^// EXPECT: ,,p' %s)) || exit; done
// KERNEL: test global=8 local=8 u32[40]
// EXPECT: 28 7 1 8 8 8 3 1
// EXPECT: 5 -1 0 255 32768 32767 -1 1 127 29 32768 66051 9
// EXPECT: 3 255 0 32767 3 -3 -1 1 6 20 30 1 32 -3 -1 15361 3 7 2

void body(global uint *out, local uint *shared) {
    uint id = get_local_id(0), one = get_num_groups(0);
    shared[id] = id;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&out[0], shared[7 - id]);
    atomic_max(&out[1], id);
    atomic_cmpxchg(&out[2], 0, 1);
    atomic_fetch_add_explicit((global atomic_uint *)&out[3], 1, memory_order_acq_rel);
    if (get_global_id(0))
        return;
    global uint *p = out + 4;
    *p++ = get_global_size(0);
    *p++ = get_local_size(one - 1);
    *p++ = get_global_size(1) + get_local_size(2) + get_num_groups(one + 5);
    *p++ = get_global_offset(0) + get_group_id(0) + 1;

    int minus = -one;
    *p++ = abs(5 * minus);
    *p++ = abs_diff(INT_MIN, INT_MAX * (int)one);
    *p++ = sub_sat(one, 2u);
    *p++ = add_sat((uchar)(200 * one), (uchar)100);
    *p++ = rhadd(UINT_MAX, one - 1) >> 16;
    *p++ = hadd(INT_MAX, INT_MAX * (int)one) >> 16;
    *p++ = mul_hi(minus, 7);
    *p++ = mul_hi(ULONG_MAX, 2ul * one);
    *p++ = mad_sat((char)(100 * one), (char)2, (char)1);
    *p++ = clz(4 * one);
    *p++ = rotate(7 * one, 31u) >> 16;
    *p++ = upsample((ushort)one, (ushort)515);
    *p++ = clamp(20 * (int)one, -9, 9);

    float unit = one;
    *p++ = sqrt(9 * unit);
    *p++ = convert_uchar_sat(300 * unit);
    *p++ = convert_uint_sat(minus);
    *p++ = convert_int_sat(UINT_MAX * one) >> 16;
    *p++ = convert_int_rtp(2.25f * unit);
    *p++ = convert_int_rtn(-2.25f * unit);
    *p++ = isless((float2)(unit, 3), (float2)2).x;
    *p++ = any((int2)(0, minus));
    *p++ = select(5u, 6u, one);
    *p++ = bitselect(16u, 7u, 4 * one);
    *p++ = shuffle((uint8)(0, 10, 20, 30, 40, 50, 60, 70), (uint2)(11 * one, 0)).x;
    *p++ = cross((float3)(unit, 0, 0), (float3)(0, 1, 0)).z;
    *p++ = dot((float3)(unit, 2, 3), (float3)(4, 5, 6));
    *p++ = (int)fmod(-7 * unit, 4);
    *p++ = (int)sign(-3 * unit);
    *p = 0;
    vstore_half_rtp(unit + 0x1p-14f, 0, (global half *)p++);
    int exponent;
    frexp(5 * unit, &exponent);
    *p++ = exponent;
    vstore2(vload2(0, shared + 6).yx - (uint2)(0, 4), 0, p);
}

#ifndef SHADER
kernel void test(global uint *out) {
    local uint shared[8];
    body(out, shared);
}
#endif
