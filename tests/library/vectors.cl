// Vectors go through the library lane by lane, and second results through their pointers.
// RUN: %opencl -O0 %s -o - | %run --target-env=vulkan1.3 -
// RUN: %opencl -O2 %s -o - | %run --target-env=vulkan1.3 -
// KERNEL: test i32[22] i32=1
// EXPECT: 1 -1 3 -4 25 -3 -1 1 127 243 32 10 -2 13 5 60 0 0 180 1 42 1
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void test(global int *out, int one) {
    int3 times;
    double3 rests = remquo((double3)(1, 7, 7) * one, (double3)(5, 3, -2), &times);
    *out++ = rests.y;
    *out++ = rests.z;
    *out++ = times.y + one;
    *out++ = times.z;
    half2 whole, part = fract((half2)(1.5f, -2.75f) * (half)one, &whole);
    *out++ = 100 * part.y;
    *out++ = whole.y;
    int2 signs;
    float2 logs = lgamma_r((float2)(-0.5f, 6) * one, &signs);
    *out++ = signs.x;
    *out++ = signs.y;
    *out++ = rint(exp(logs).y) + 7;
    *out++ = pown((float16)(3 * one), (int16)(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 5)).sf;
    *out++ = rootn((half4)(1024 * one), (int4)(1, 1, 2, 1)).z;
    *out++ = ilogb((half8)(1024 * one)).s7;
    *out++ = cbrt((double8)(-8 * one)).s5;
    *out++ = length((half3)(3, 4, 12) * (half)one);
    *out++ = distance(7.0f * one, 2.0f);
    *out++ = rint(100 * normalize((double2)(3, 4) * one).x);
    *out++ = as_int(fast_normalize((float2)(one - 1)).x);
    float4 cosines;
    *out++ = as_int(sincos((float4)(1, 1, one - 1, 1), &cosines).z);
    *out++ = rint(degrees(M_PI * one));
    *out++ = cosines.z;
    *out++ = as_ulong2(nan((ulong2)(41 + one))).y & 0xffff;
    *out++ = as_ushort2(nextafter((half2)(one - 1), (half2)1)).x;
}
