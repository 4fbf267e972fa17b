// The type that the library computes in, and the few operations that it takes from the device.

#if WIDTH == 16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
typedef half Real;
typedef unsigned short Bits;
typedef short SignedBits;
#define PRECISION 11
#elif WIDTH == 32
typedef float Real;
typedef unsigned Bits;
typedef int SignedBits;
#define PRECISION 24
#else
typedef double Real;
typedef unsigned long Bits;
typedef long SignedBits;
#define PRECISION 53
#endif

typedef Real Real2 __attribute__((ext_vector_type(2)));
typedef Real Real4 __attribute__((ext_vector_type(4)));

// One copy serves all its callers in a module.
#define SHARED __attribute__((noinline))
#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("clang loop unroll(full)")

#define FRACTION_BITS (PRECISION - 1)
#define BIAS ((1 << (WIDTH - PRECISION - 1)) - 1)
#define LEADING_ONE ((Bits)1 << FRACTION_BITS)
#define SIGN_BIT ((Bits)1 << (WIDTH - 1))
#define INFINITY ((Real)__builtin_inff())
#define NAN ((Real)__builtin_nanf(""))

#define fabs __builtin_elementwise_abs
#define floor __builtin_elementwise_floor
#define rint __builtin_elementwise_roundeven
#define isnan __builtin_isnan

INLINE Bits to_bits(Real x) {
    return __builtin_astype(x, Bits);
}

INLINE Real from_bits(Bits bits) {
    return __builtin_astype(bits, Real);
}

INLINE Bits magnitude_bits(Real x) {
    return to_bits(x) & ~SIGN_BIT;
}

INLINE bool has_sign(Real x) {
    return (SignedBits)to_bits(x) < 0;
}

// Negated if `other` has a sign.
INLINE Real times_sign(Real x, Real other) {
    return from_bits(to_bits(x) ^ (to_bits(other) & SIGN_BIT));
}

INLINE bool is_finite(Real x) {
    return fabs(x) < INFINITY;
}

// A NaN gives the limit.
INLINE Real at_most(Real x, Real limit) {
    return x < limit ? x : limit;
}

INLINE Real at_least(Real x, Real limit) {
    return x > limit ? x : limit;
}

INLINE int min(int a, int b) {
    return a < b ? a : b;
}

INLINE int max(int a, int b) {
    return a > b ? a : b;
}

// For the exponents of normal numbers.
INLINE Real two_to(int exponent) {
    return from_bits((Bits)(exponent + BIAS) << FRACTION_BITS);
}

// x * 2^exponent, for up to twice such an exponent.
INLINE Real scale(Real x, int exponent) {
    int first = exponent >> 1;
    return x * two_to(first) * two_to(exponent - first);
}

// Fused or not, as suits the device. No other product is fused.
INLINE Real mad(Real a, Real b, Real c) {
#pragma OPENCL FP_CONTRACT ON
    return a * b + c;
}

// The coefficients come with the highest power first.
#define POLYNOMIAL(x, coefficients)                                                                \
    ({                                                                                             \
        Real terms[] = {coefficients}, variable = (x), total = terms[0];                           \
        UNROLLED for (unsigned i = 1; i < sizeof terms / sizeof *terms; i++) {                     \
            total = mad(total, variable, terms[i]);                                                \
        }                                                                                          \
        total;                                                                                     \
    })

// The device's division is within 2.5 units in the last place of a float, and its inverse root
// within 2, even for doubles. Each step of Newton's method doubles the digits that are right.
#define EXTRA_STEPS (WIDTH == 64 ? 2 : 0)

#if WIDTH == 64
Real device_rsqrt(Real x) __asm("llvm.spv.rsqrt.f64");
#else
float device_rsqrt(float x) __asm("llvm.spv.rsqrt.f32");
#endif

// Within 2.5 units, for an x that is well within the normal range.
INLINE Real reciprocal(Real x) {
    Real r = 1 / x;
    UNROLLED for (int i = 0; i < EXTRA_STEPS; i++) {
        r = mad(r, mad(-x, r, 1), r);
    }
    return r;
}

// Within 1.5 units, for such a divisor.
INLINE Real quotient(Real a, Real b) {
    Real r = reciprocal(b), q = a * r;
    return mad(mad(-q, b, a), r, q);
}

// Within 2 units, for a normal x above zero.
INLINE Real inverse_root(Real x) {
    Real r = device_rsqrt(x);
    UNROLLED for (int i = 0; i < EXTRA_STEPS; i++) {
        r = mad(r * 0.5f, mad(-x * r, r, 1), r);
    }
    return r;
}

// Within 1 unit, for zero and for an x that is well within the normal range.
INLINE Real root(Real x) {
    Real r = inverse_root(at_least(x, two_to(1 - BIAS))), s = x * r;
    return mad(mad(-s, s, x), r * 0.5f, s);
}
