// Reals as integers, for results that must be exact whatever the device rounds or flushes.

INLINE int leading_zeros(Bits bits) {
    return __builtin_clzg(bits, WIDTH);
}

// A magnitude: digits * 2^(exponent - FRACTION_BITS), where the digits have their LEADING_ONE.
typedef struct Unpacked {
    Bits digits;
    int exponent;
} Unpacked;

INLINE Unpacked unpack(Real x) {
    Bits bits = magnitude_bits(x);
    int shift = leading_zeros(bits | 1) - (WIDTH - PRECISION);
    shift = max(shift, 0);
    bits <<= shift;
    int exponent = (int)(bits >> FRACTION_BITS) - shift - BIAS;
    return (Unpacked){bits % LEADING_ONE + LEADING_ONE, exponent};
}

// From 1 up to 2.
INLINE Real significand(Unpacked x) {
    return from_bits(x.digits - LEADING_ONE + to_bits(1));
}

// The digits of a number from 1 to 2, both included.
INLINE Bits digits_of(Real x) {
    return to_bits(x) - to_bits(1) + LEADING_ONE;
}

// Whether it is neither zero, infinite nor NaN.
INLINE bool has_digits(Real x) {
    return magnitude_bits(x) - 1 < to_bits(INFINITY) - 1;
}

// The Real nearest to digits * 2^(exponent - (WIDTH - 2)), where that is their highest bit.
static SHARED Real pack(Bits digits, int exponent) {
    int field = max(exponent + BIAS, 1);
    int cut = WIDTH - 1 - PRECISION + field - (exponent + BIAS);
    if (cut >= WIDTH)
        digits = 0;
    cut = min(cut, WIDTH - 1);
    Bits below_half = ((Bits)1 << (cut - 1)) - 1;
    Bits kept = (digits + below_half + (digits >> cut & 1)) >> cut;
    return exponent > BIAS ? INFINITY : from_bits(((Bits)(field - 1) << FRACTION_BITS) + kept);
}

// An integer of twice the width.
typedef struct Wide {
    Bits hi, lo;
} Wide;

#define HALF_WIDTH (WIDTH / 2)
#define LOWER_HALF (((Bits)1 << HALF_WIDTH) - 1)

INLINE Wide wide_product(Bits a, Bits b) {
    Bits a1 = a >> HALF_WIDTH, a0 = a & LOWER_HALF, b1 = b >> HALF_WIDTH, b0 = b & LOWER_HALF;
    Bits first = a1 * b0 + (a0 * b0 >> HALF_WIDTH), second = a0 * b1 + (first & LOWER_HALF);
    return (Wide){a1 * b1 + (first >> HALF_WIDTH) + (second >> HALF_WIDTH), a * b};
}

INLINE Wide wide_sum(Wide a, Wide b) {
    Bits lo = a.lo + b.lo;
    return (Wide){a.hi + b.hi + (lo < a.lo), lo};
}

INLINE Wide wide_choice(bool condition, Wide a, Wide b) {
    return (Wide){condition ? a.hi : b.hi, condition ? a.lo : b.lo};
}

INLINE Wide negated_if(bool condition, Wide a) {
    return wide_choice(condition, (Wide){~a.hi + (a.lo == 0), -a.lo}, a);
}

// The high word after a shift to the left by less than WIDTH.
INLINE Bits shifted_in(Bits hi, Bits lo, int count) {
    return hi << count | lo >> 1 >> (WIDTH - 1 - count);
}

// The lowest bit is set if any that was lost was, which is all that rounding needs of them.
INLINE Wide shifted_right(Wide a, int count) {
    count = min(count, 2 * WIDTH - 1);
    a = wide_choice(count >= WIDTH, (Wide){0, a.hi | (a.lo != 0)}, a);
    count &= WIDTH - 1;
    Bits lost = a.lo << 1 << (WIDTH - 1 - count);
    return (Wide){a.hi >> count, a.hi << 1 << (WIDTH - 1 - count) | a.lo >> count | (lost != 0)};
}
