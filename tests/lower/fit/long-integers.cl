// Integers of 64 bits give the same values on a device that lacks them.
// DEFINE: %{run} = %run --target-env=vulkan1.3 --verify-each
// RUN: %opencl -O2 %s -o %t.bc
// RUN: %{run} %t.bc
// RUN: %{run} --spirv-capability=-Int64 %t.bc
// RUN: %{run} --spirv-capability=-Int64,-Int16,-Int8 --physical-storage-buffers %t.bc
// RUN: %opencl -O0 -g %s -o - | %{run} --spirv-capability=-Int64,-Int16,-Int8 -

// RUN: %opencl -O2 -DATOMIC %s -o - \
// RUN:   | not %spry --target-env=vulkan1.3 --spirv-capability=-Int64 - -o %t.spv 2>&1 | FileCheck %s
// CHECK: error: this needs the capability Int64, which --spirv-capability forbids
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#ifdef ATOMIC
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
kernel void count(local long *total) {
    *total = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atom_inc(total);
}
#endif

__attribute__((noinline)) static long2 divided(long2 a, long2 b) {
    return a / b;
}

// KERNEL: arithmetic global=4 i64[64] i64[4]=-81985529216486895,4294967295,72057598332895233,-7 i64[4]=8589934591,33,-8070450532247928864,2
// EXPECT: -81985520626552304 -81985537806421486 -1311768458263015953 -9544371 -6614249634
// EXPECT: 2137939276 4123168605 -9223372036854775808 -1 1 -81985529216486895
// EXPECT: -81985529216486895 81985529216486895 -38177488 -1 1
// EXPECT: 4294967328 4294967262 141733920735 130150524 3 130150524 3 -8589934592 0 0 33
// EXPECT: 4294967295 4294967295 0 0 5
// EXPECT: -7998392933915033631 8142508130580824097 8070450394808975328 0 72057598332895233 0
// EXPECT: 72057598332895233 4294967296 16777217 16777217 -8070450532247928864
// EXPECT: -8070450532247928864 72057598332895233 -31525199270641665 0 1
// EXPECT: -5 -9 -14 -3 -1 9223372036854775804 1 -28 -2 4611686018427387902 -7 -7 7 -1 -1 6
kernel void arithmetic(global long *out, global const long *left, global const long *right) {
    long a = left[get_global_id(0)], b = right[get_global_id(0)];
    ulong x = a, y = b;
    out += 16 * get_global_id(0);
    out[0] = x + y, out[1] = x - y, out[2] = x * y, out[3] = divided(a, b).y, out[4] = a % b;
    out[5] = x / y, out[6] = x % y, out[7] = x << y, out[8] = a >> b, out[9] = x >> y;
    out[10] = min(a, b), out[11] = max(x, y), out[12] = abs(a), out[13] = mul_hi(a, b);
    out[14] = ((long2)(a, b) < (long2)(b, a)).x, out[15] = 1;
    switch (a) {
    case 0xffffffff:
        out[15] = 5;
        break;
    case -7:
        out[15] += 5;
        break;
    case 0x1ffffffff:
        out[14] = 7;
    }
}

// The third number is just over half way between two floats.
// KERNEL: conversions global=4 i64[20] i64[4]=-81985529216486895,4294967295,72057598332895233,-7 f16[4] f32[8] f64[4]
// EXPECT: -81985531201716224 -81985529216486896 9182379494592217088 4895372762955041414
// EXPECT: 8526495047390902936
// EXPECT: 4294967296 4294967295 2147483648 4751297606873776128 -4294967296
// EXPECT: 72057602627862528 72057598332895232 36028797018963968 4859383998201200640 4311744513
// EXPECT: -7 -7 -9223372036854775808 4895412794951729152 -25769803777
// EXPECT@2: -inf inf inf -7
kernel void conversions(global long *out, global const long *in, global half *halves,
                        volatile global float2 *singles, volatile global double *doubles) {
    long a = in[get_global_id(0)];
    singles[get_global_id(0)] = (float2)(a, (ulong)a >> 1), doubles[get_global_id(0)] = a;
    float2 single = singles[get_global_id(0)];
    halves[get_global_id(0)] = a;
    out += 5 * get_global_id(0);
    out[0] = single.x, out[1] = doubles[get_global_id(0)], out[2] = (ulong)single.y;
    out[3] = as_long((double)(ulong)a), out[4] = as_long(as_short4(a).zwxy);
}

// KERNEL: shared global=4 local=4 i64[4] i64[4]=-81985529216486895,4294967295,72057598332895233,-7 i64=0x500000001
// EXPECT: 21474836474 72057619807731714 25769803776 -81985507741650414
kernel void shared(global long *out, global const long4 *in, long given) {
    local long4 all;
    if (get_local_id(0) == 0)
        all = in->wzyx + given;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_local_id(0)] = all[get_local_id(0)];
}
