// Sines, cosines and tangents. An angle is reduced to whole quarter turns and a rest within an
// eighth of a turn of zero, where polynomials take over.

typedef struct Reduced {
    Pair rest;
    int quarters;
} Reduced;

// After Cody and Waite: pi / 2 comes in pieces so short that their multiples are exact.
INLINE Reduced reduce_near(Real a) {
    Real k = rint(a * TWO_OVER_PI);
    Pair first = ordered_sum(mad(k, -HALF_PI_1, a), k * -HALF_PI_2);
    Pair second = ordered_sum(first.hi, k * -HALF_PI_3);
    return (Reduced){ordered_sum(second.hi, mad(k, -HALF_PI_4, first.lo + second.lo)), (int)k};
}

// After Payne and Hanek. The digits of 2 / pi before a window give whole turns, and those after it
// too little to matter. The result is in quarter turns, with two bits before the point.
INLINE Wide quarter_turns(Real a) {
    Bits words[(1 << WORD_INDEX_BITS) + 3] = {TWO_OVER_PI_WORDS};
    int start = (int)(to_bits(a) >> FRACTION_BITS) - BIAS - FRACTION_BITS - 2 + WIDTH;
    // Selects move the window to the front, since an index would need the table in memory.
    UNROLLED for (int bit = WORD_INDEX_BITS - 1; bit >= 0; bit--) {
        UNROLLED for (int i = 0; i < (1 << (WORD_INDEX_BITS - 1)) + 3; i++) {
            Bits here = words[i], ahead = words[i + (1 << bit)];
            words[i] = start & WIDTH << bit ? ahead : here;
        }
    }
    UNROLLED for (int i = 0; i < 3; i++) {
        words[i] = shifted_in(words[i], words[i + 1], start & (WIDTH - 1));
    }
    Bits digits = to_bits(a) % LEADING_ONE + LEADING_ONE;
    Wide outer = {digits * words[0], wide_product(digits, words[2]).hi};
    return wide_sum(outer, wide_product(digits, words[1]));
}

INLINE Reduced reduce_far(Real a) {
    Wide turns = quarter_turns(a);
    int quarters = (turns.hi + (SIGN_BIT >> 2)) >> (WIDTH - 2);
    Bits hi = shifted_in(turns.hi, turns.lo, 2), lo = turns.lo << 2;
    // Each half of a word converts exactly. Only the first has a sign.
    Real unit = two_to(-HALF_WIDTH), first = (int)((SignedBits)hi >> HALF_WIDTH) * unit;
    Pair upper = exact_sum(first, (unsigned)(hi & LOWER_HALF) * (unit * unit));
    Pair lower = ordered_sum((unsigned)(lo >> HALF_WIDTH), (unsigned)(lo & LOWER_HALF) * unit);
    Pair fraction = pair_sum(upper, lower * (unit * unit * unit));
    return (Reduced){pair_product(fraction, pair(HALF_PI, HALF_PI_REST)), quarters};
}

INLINE Real2 sine_and_cosine(Reduced angle) {
    Real r = angle.rest.hi, lo = angle.rest.lo, z = r * r;
    Real sine = r + mad(z, mad(r, POLYNOMIAL(z, SIN_SERIES), -0.5f * lo), lo);
    Real cosine = 1 - mad(z, mad(-z, POLYNOMIAL(z, COS_SERIES), 0.5f), r * lo);
    Real2 result = angle.quarters & 1 ? (Real2)(cosine, -sine) : (Real2)(sine, cosine);
    return angle.quarters & 2 ? -result : result;
}

SHARED Real2 sincos(Real x) {
    Real a = fabs(x);
    Real2 result = sine_and_cosine(a < NEAR_ANGLE_LIMIT ? reduce_near(a) : reduce_far(a));
    return is_finite(x) ? (Real2)(times_sign(result.x, x), result.y) : NAN;
}

Real sin(Real x) {
    return sincos(x).x;
}

Real cos(Real x) {
    return sincos(x).y;
}

Real tan(Real x) {
    Real2 both = sincos(x);
    return x == 0 ? x : quotient(both.x, both.y);
}

// Adding zero clears the sign of a zero. The sine's then takes that of x.
SHARED Real2 sincospi(Real x) {
    Real a = is_finite(x) ? fabs(x) : 0;
    a -= 2 * rint(0.5f * a);
    Real k = rint(2 * a), rest = mad(k, -0.5f, a) * (2 * HALF_PI);
    Real2 result = sine_and_cosine((Reduced){pair(rest, 0), (int)k}) + 0;
    return is_finite(x) ? (Real2)(times_sign(result.x, x), result.y) : NAN;
}

Real sinpi(Real x) {
    return sincospi(x).x;
}

Real cospi(Real x) {
    return sincospi(x).y;
}

Real tanpi(Real x) {
    Real2 both = sincospi(x);
    if (both.x == 0)
        return times_sign(both.x, both.y);
    return both.y == 0 ? both.x * INFINITY : quotient(both.x, both.y);
}
