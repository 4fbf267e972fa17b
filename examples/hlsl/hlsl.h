// The HLSL types and intrinsic functions that the test shaders use.
//
// Clang includes "hlsl.h" in every HLSL file, but distribution packages of
// clang leave that header out. This one binds each intrinsic to the compiler
// builtin that implements it. Resource types (RWStructuredBuffer, RWBuffer...)
// are built into clang and need no declaration.
#pragma once

namespace hlsl {

typedef unsigned int uint;
typedef int int32_t;
typedef unsigned int uint32_t;
typedef long int64_t;
typedef unsigned long uint64_t;

#define HLSL_VECTORS(T)                                                                            \
    typedef vector<T, 2> T##2;                                                                     \
    typedef vector<T, 3> T##3;                                                                     \
    typedef vector<T, 4> T##4;
HLSL_VECTORS(bool)
HLSL_VECTORS(int)
HLSL_VECTORS(uint)
HLSL_VECTORS(int64_t)
HLSL_VECTORS(uint64_t)
HLSL_VECTORS(half)
HLSL_VECTORS(float)
HLSL_VECTORS(double)
#ifdef __HLSL_ENABLE_16_BIT
typedef short int16_t;
typedef unsigned short uint16_t;
HLSL_VECTORS(int16_t)
HLSL_VECTORS(uint16_t)
#endif
typedef matrix<float, 2, 2> float2x2;
typedef matrix<float, 3, 3> float3x3;
typedef matrix<float, 4, 4> float4x4;

#define HLSL_ALIAS(B) __attribute__((clang_builtin_alias(B)))
#define HLSL_WAVE(B) HLSL_ALIAS(B) __attribute__((convergent))

// Signatures. T is the operand type, S its scalar type, N its width (or empty).
#define HLSL_T_T(F, B, T, S, N) HLSL_ALIAS(B) T F(T);
#define HLSL_T_TT(F, B, T, S, N) HLSL_ALIAS(B) T F(T, T);
#define HLSL_T_TTT(F, B, T, S, N) HLSL_ALIAS(B) T F(T, T, T);
#define HLSL_S_TT(F, B, T, S, N) HLSL_ALIAS(B) S F(T, T);
#define HLSL_BOOL_T(F, B, T, S, N) HLSL_ALIAS(B) bool F(T);
#define HLSL_BOOLN_T(F, B, T, S, N) HLSL_ALIAS(B) bool##N F(T);
#define HLSL_INTN_T(F, B, T, S, N) HLSL_ALIAS(B) int##N F(T);
#define HLSL_UINTN_T(F, B, T, S, N) HLSL_ALIAS(B) uint##N F(T);
#define HLSL_SELECT(F, B, T, S, N) HLSL_ALIAS(B) T F(bool##N, T, T);
#define HLSL_WAVE_T(F, B, T, S, N) HLSL_WAVE(B) T F(T);
#define HLSL_WAVE_LANE(F, B, T, S, N) HLSL_WAVE(B) T F(T, uint);
#define HLSL_CALL_T(F, B, T, S, N)                                                                 \
    inline T F(T x) {                                                                              \
        return B(x);                                                                               \
    }
#define HLSL_CALL_TTT(F, B, T, S, N)                                                               \
    inline T F(T x, T y, T z) {                                                                    \
        return B(x, y, z);                                                                         \
    }
#define HLSL_BITCAST(F, R, T, S, N)                                                                \
    inline R##N F(T x) {                                                                           \
        return __builtin_bit_cast(R##N, x);                                                        \
    }

// Overload sets.
#define HLSL_WIDTHS(M, F, B, S)                                                                    \
    M(F, B, S, S, ) M(F, B, S##2, S, 2) M(F, B, S##3, S, 3) M(F, B, S##4, S, 4)
#define HLSL_FLOATS(M, F, B) HLSL_WIDTHS(M, F, B, half) HLSL_WIDTHS(M, F, B, float)
#define HLSL_INTS32(M, F, B) HLSL_WIDTHS(M, F, B, int) HLSL_WIDTHS(M, F, B, uint)
#define HLSL_INTS(M, F, B)                                                                         \
    HLSL_INTS32(M, F, B)                                                                           \
    HLSL_WIDTHS(M, F, B, int64_t) HLSL_WIDTHS(M, F, B, uint64_t)
#define HLSL_NUMBERS(M, F, B) HLSL_FLOATS(M, F, B) HLSL_INTS(M, F, B) HLSL_WIDTHS(M, F, B, double)

// Arithmetic.
HLSL_FLOATS(HLSL_T_T, abs, __builtin_elementwise_abs)
HLSL_WIDTHS(HLSL_T_T, abs, __builtin_elementwise_abs, int)
HLSL_NUMBERS(HLSL_T_TT, min, __builtin_elementwise_min)
HLSL_NUMBERS(HLSL_T_TT, max, __builtin_elementwise_max)
HLSL_NUMBERS(HLSL_T_TTT, clamp, __builtin_hlsl_elementwise_clamp)
HLSL_NUMBERS(HLSL_T_TTT, mad, __builtin_hlsl_mad)
HLSL_NUMBERS(HLSL_INTN_T, sign, __builtin_hlsl_elementwise_sign)
HLSL_NUMBERS(HLSL_SELECT, select, __builtin_hlsl_select)
HLSL_WIDTHS(HLSL_BOOL_T, all, __builtin_hlsl_all, bool)
HLSL_WIDTHS(HLSL_BOOL_T, any, __builtin_hlsl_any, bool)

// Floating point.
HLSL_FLOATS(HLSL_T_T, acos, __builtin_elementwise_acos)
HLSL_FLOATS(HLSL_T_T, asin, __builtin_elementwise_asin)
HLSL_FLOATS(HLSL_T_T, atan, __builtin_elementwise_atan)
HLSL_FLOATS(HLSL_T_T, ceil, __builtin_elementwise_ceil)
HLSL_FLOATS(HLSL_T_T, cos, __builtin_elementwise_cos)
HLSL_FLOATS(HLSL_T_T, degrees, __builtin_hlsl_elementwise_degrees)
HLSL_FLOATS(HLSL_T_T, exp, __builtin_elementwise_exp)
HLSL_FLOATS(HLSL_T_T, exp2, __builtin_elementwise_exp2)
HLSL_FLOATS(HLSL_T_T, floor, __builtin_elementwise_floor)
HLSL_FLOATS(HLSL_T_T, frac, __builtin_hlsl_elementwise_frac)
HLSL_FLOATS(HLSL_T_T, log, __builtin_elementwise_log)
HLSL_FLOATS(HLSL_T_T, log2, __builtin_elementwise_log2)
HLSL_FLOATS(HLSL_T_T, log10, __builtin_elementwise_log10)
HLSL_FLOATS(HLSL_T_T, radians, __builtin_hlsl_elementwise_radians)
HLSL_FLOATS(HLSL_T_T, rcp, __builtin_hlsl_elementwise_rcp)
HLSL_FLOATS(HLSL_T_T, round, __builtin_elementwise_roundeven)
HLSL_FLOATS(HLSL_T_T, rsqrt, __builtin_hlsl_elementwise_rsqrt)
HLSL_FLOATS(HLSL_T_T, saturate, __builtin_hlsl_elementwise_saturate)
HLSL_FLOATS(HLSL_T_T, sin, __builtin_elementwise_sin)
HLSL_FLOATS(HLSL_T_T, sqrt, __builtin_elementwise_sqrt)
HLSL_FLOATS(HLSL_T_T, tan, __builtin_elementwise_tan)
HLSL_FLOATS(HLSL_T_T, tanh, __builtin_elementwise_tanh)
HLSL_FLOATS(HLSL_T_T, trunc, __builtin_elementwise_trunc)
HLSL_FLOATS(HLSL_T_TT, atan2, __builtin_elementwise_atan2)
HLSL_FLOATS(HLSL_T_TT, fmod, __builtin_elementwise_fmod)
HLSL_FLOATS(HLSL_T_TT, pow, __builtin_elementwise_pow)
HLSL_FLOATS(HLSL_T_TT, step, __builtin_hlsl_step)
HLSL_FLOATS(HLSL_T_TTT, lerp, __builtin_hlsl_lerp)
HLSL_FLOATS(HLSL_CALL_TTT, smoothstep, __builtin_spirv_smoothstep)
HLSL_FLOATS(HLSL_BOOLN_T, isinf, __builtin_hlsl_elementwise_isinf)
HLSL_FLOATS(HLSL_BOOLN_T, isnan, __builtin_hlsl_elementwise_isnan)

// Geometry.
HLSL_FLOATS(HLSL_S_TT, dot, __builtin_hlsl_dot)
HLSL_INTS32(HLSL_S_TT, dot, __builtin_hlsl_dot)
HLSL_FLOATS(HLSL_T_T, normalize, __builtin_hlsl_normalize)
HLSL_T_TT(cross, __builtin_hlsl_crossf32, float3, float, 3)
#define HLSL_GEOMETRY(T)                                                                           \
    inline float length(T v) {                                                                     \
        return __builtin_spirv_length(v);                                                          \
    }                                                                                              \
    inline float distance(T a, T b) {                                                              \
        return __builtin_spirv_distance(a, b);                                                     \
    }                                                                                              \
    inline T reflect(T i, T n) {                                                                   \
        return __builtin_spirv_reflect(i, n);                                                      \
    }
HLSL_GEOMETRY(float2)
HLSL_GEOMETRY(float3)
HLSL_GEOMETRY(float4)

// Bits.
HLSL_WIDTHS(HLSL_CALL_T, countbits, __builtin_elementwise_popcount, uint)
HLSL_WIDTHS(HLSL_T_T, reversebits, __builtin_elementwise_bitreverse, uint)
HLSL_INTS(HLSL_UINTN_T, firstbithigh, __builtin_hlsl_elementwise_firstbithigh)
HLSL_INTS(HLSL_UINTN_T, firstbitlow, __builtin_hlsl_elementwise_firstbitlow)
HLSL_INTS32(HLSL_BITCAST, asfloat, float)
HLSL_WIDTHS(HLSL_BITCAST, asuint, uint, float)
HLSL_WIDTHS(HLSL_BITCAST, asuint, uint, int)
HLSL_WIDTHS(HLSL_BITCAST, asint, int, float)
HLSL_WIDTHS(HLSL_BITCAST, asint, int, uint)
HLSL_ALIAS(__builtin_hlsl_elementwise_f16tof32) float f16tof32(uint);
HLSL_ALIAS(__builtin_hlsl_dot4add_u8packed)
uint dot4add_u8packed(uint, uint, uint);

// Groups and waves.
HLSL_WAVE(__builtin_hlsl_group_memory_barrier_with_group_sync)
void GroupMemoryBarrierWithGroupSync();
HLSL_WAVE(__builtin_hlsl_wave_active_all_true) bool WaveActiveAllTrue(bool);
HLSL_WAVE(__builtin_hlsl_wave_active_any_true) bool WaveActiveAnyTrue(bool);
HLSL_WAVE(__builtin_hlsl_wave_active_count_bits) uint WaveActiveCountBits(bool);
HLSL_WAVE(__builtin_hlsl_wave_get_lane_count) uint WaveGetLaneCount();
HLSL_WAVE(__builtin_hlsl_wave_get_lane_index) uint WaveGetLaneIndex();
HLSL_WAVE(__builtin_hlsl_wave_is_first_lane) bool WaveIsFirstLane();
HLSL_NUMBERS(HLSL_WAVE_T, WaveActiveMax, __builtin_hlsl_wave_active_max)
HLSL_NUMBERS(HLSL_WAVE_T, WaveActiveMin, __builtin_hlsl_wave_active_min)
HLSL_NUMBERS(HLSL_WAVE_T, WaveActiveSum, __builtin_hlsl_wave_active_sum)
HLSL_NUMBERS(HLSL_WAVE_LANE, WaveReadLaneAt, __builtin_hlsl_wave_read_lane_at)
HLSL_ALIAS(__builtin_hlsl_resource_nonuniformindex)
uint NonUniformResourceIndex(uint);

// Pixel shaders.
HLSL_ALIAS(__builtin_hlsl_elementwise_clip) void clip(float);
HLSL_ALIAS(__builtin_hlsl_elementwise_clip) void clip(float2);
HLSL_FLOATS(HLSL_CALL_T, ddx, __builtin_spirv_ddx)
HLSL_FLOATS(HLSL_CALL_T, ddy, __builtin_spirv_ddy)
HLSL_FLOATS(HLSL_CALL_T, fwidth, __builtin_spirv_fwidth)
HLSL_FLOATS(HLSL_T_T, ddx_coarse, __builtin_hlsl_elementwise_ddx_coarse)
HLSL_FLOATS(HLSL_T_T, ddx_fine, __builtin_hlsl_elementwise_ddx_fine)
HLSL_FLOATS(HLSL_T_T, ddy_coarse, __builtin_hlsl_elementwise_ddy_coarse)
HLSL_FLOATS(HLSL_T_T, ddy_fine, __builtin_hlsl_elementwise_ddy_fine)

} // namespace hlsl
