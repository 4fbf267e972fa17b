// Intel's builtins are their instructions where the options allow it, and else core SPIR-V.
// DEFINE: %{intel} = --spirv-ext=+SPV_INTEL_split_barrier,+SPV_INTEL_predicated_io,+SPV_INTEL_ternary_bitwise_function,+SPV_INTEL_subgroup_buffer_prefetch,+SPV_EXT_arithmetic_fence
// RUN: %opencl -O1 %s -o %t.bc
// RUN: %run %t.bc --verify-each
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=CORE --implicit-check-not=INTEL
// RUN: %run %t.bc --target-env=vulkan1.3 %{intel}
// RUN: spirv-dis %t.spv | not grep INTEL
// RUN: %dis %t.bc %{intel} --verify-each | FileCheck %s

#define BUILTIN __attribute__((overloadable, convergent))
BUILTIN void intel_work_group_barrier_arrive(uint);
BUILTIN void intel_work_group_barrier_wait(uint);
BUILTIN void __spirv_ControlBarrierArriveINTEL(int, int, int);
BUILTIN void __spirv_ControlBarrierWaitINTEL(int, int, int);
BUILTIN uint __spirv_PredicatedLoadINTEL(const global uint *, bool, uint);
BUILTIN uint2 __spirv_PredicatedLoadINTEL(const global uint *, bool, uint2, int, int);
BUILTIN void __spirv_PredicatedStoreINTEL(global uint *, uint, bool);
BUILTIN void __spirv_PredicatedStoreINTEL(global uint *, uint, bool, int);
BUILTIN uint __spirv_BitwiseFunctionINTEL(uint, uint, uint, uint);
BUILTIN ushort2 __spirv_BitwiseFunctionINTEL(ushort2, ushort2, ushort2, uint);
BUILTIN void intel_sub_group_block_prefetch_us4(const global ushort *);
BUILTIN void __spirv_SubgroupBlockPrefetchINTEL(const global uchar *, uint, uint);
BUILTIN float __spirv_ArithmeticFenceEXT(float);

// To arrive releases, and to wait is a barrier that is sequentially consistent.
// CORE: OpMemoryBarrier %uint_2 %uint_260
// CORE: OpControlBarrier %uint_2 %uint_2 %uint_272
// CORE: OpMemoryBarrier %uint_2 %uint_516
// CORE: OpControlBarrier %uint_2 %uint_2 %uint_528
// CHECK: OpControlBarrierArrive{{.*}} %uint_2 %uint_2 %uint_260
// CHECK: OpControlBarrierWait{{.*}} %uint_2 %uint_2 %uint_258
// CHECK: OpControlBarrierArrive{{.*}} %uint_2 %uint_2 %uint_516
// KERNEL: split global=64 local=64 u32[64] u32[64]=iota
// EXPECT: 64 64 64 64
kernel void split(global uint *out, global uint *in) {
    local uint shared[64];
    uint i = get_local_id(0);
    shared[i] = in[i];
    intel_work_group_barrier_arrive(CLK_LOCAL_MEM_FENCE);
    uint other = 63 - i;
    intel_work_group_barrier_wait(CLK_LOCAL_MEM_FENCE);
    in[other] = shared[other] + i;
    __spirv_ControlBarrierArriveINTEL(2, 2, 0x204);
    __spirv_ControlBarrierWaitINTEL(2, 2, 0x202);
    out[i] = in[i];
}

// What is not accessed may lie anywhere.
// CHECK: OpPredicatedLoadINTEL %uint {{.*}} %uint_77{{$}}
// CHECK: OpPredicatedLoadINTEL %v2uint {{.*}} Aligned 4
// CHECK: OpPredicatedStoreINTEL
// CHECK-NOT: OpPredicatedStoreINTEL
// CHECK: OpStore {{.*}} %uint_11 Volatile
// KERNEL: predicated global=4 u32[12]=9,9,9,9,9,9,9,9,9,9,9,9 u32[4]=iota
// EXPECT: 77 2 77 4  5 9 7 9  9 11 11 11
kernel void predicated(global uint *out, global uint *in) {
    uint i = get_global_id(0);
    bool odd = i & 1;
    out[i] = __spirv_PredicatedLoadINTEL(in + (odd ? i : 1 << 28), odd, 77U);
    uint2 pair = __spirv_PredicatedLoadINTEL(in + i + 1, i < 2, (uint2)(3, 4), 2, 4);
    __spirv_PredicatedStoreINTEL(out + 4 + i, pair.x + pair.y, !odd);
    __spirv_PredicatedStoreINTEL(out + 8 + i, 11U, i > 0, 1);
}

// These three inputs make every function give its own table.
#define ONE(table) wrong += __spirv_BitwiseFunctionINTEL(a, b, c, table) != (table) * 0x01010101U;
#define FOUR(table) ONE(table) ONE(table + 1) ONE(table + 2) ONE(table + 3)
#define SIXTEEN(table) FOUR(table) FOUR(table + 4) FOUR(table + 8) FOUR(table + 12)
#define QUARTER(table) SIXTEEN(table) SIXTEEN(table + 16) SIXTEEN(table + 32) SIXTEEN(table + 48)
// CHECK: OpBitwiseFunctionINTEL %v2ushort {{.*}} %uint_202
// KERNEL: bitwise x32[2]=1 x32[3]=0xAAAAAAAA,0xCCCCCCCC,0xF0F0F0F0
// EXPECT: 0 0xCACACACA
kernel void bitwise(global uint *out, global uint *in) {
    uint a = in[0], b = in[1], c = in[2], wrong = 0;
    QUARTER(0) QUARTER(64) QUARTER(128) QUARTER(192)
    out[0] = wrong;
    out[1] = as_uint(__spirv_BitwiseFunctionINTEL(as_ushort2(a), as_ushort2(b), as_ushort2(c), 0xCA));
}

// CHECK: OpSubgroupBlockPrefetchINTEL {{.*}} %uint_8{{$}}
// CHECK: OpSubgroupBlockPrefetchINTEL {{.*}} %uint_2 Nontemporal
// CHECK: OpArithmeticFenceEXT %float
// KERNEL: hints f32[1] f32[64]=1,1e30
// EXPECT: 0
kernel void hints(global float *out, global float *in) {
#pragma clang fp reassociate(on)
    intel_sub_group_block_prefetch_us4((global ushort *)in);
    __spirv_SubgroupBlockPrefetchINTEL((global uchar *)in, 2, 4);
    *out = __spirv_ArithmeticFenceEXT(in[0] + in[1]) - in[1];
}
