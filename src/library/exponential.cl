// Exponentials: e^x = 2^k * e^r, where |r| <= ln(2) / 2 and a polynomial gives e^r - 1.

// Far enough for any result to overflow or vanish, and near enough for `scale`.
#define MOST_OCTAVES (Real)(BIAS + BIAS / 2)

INLINE Real within(Real x, Real limit) {
    return at_most(at_least(x, -limit), limit);
}

INLINE Real small_expm1(Real hi, Real lo) {
    Real r = hi + lo;
    return hi + mad(r * r, POLYNOMIAL(r, EXP_SERIES), lo);
}

// e^r - 1, and k.
static SHARED Real2 exp_parts(Pair x) {
    Real hi = within(x.hi, MOST_OCTAVES * LN2), lo = hi == x.hi ? x.lo : 0;
    Real k = rint(hi * LOG2_E);
    Real rest = small_expm1(mad(k, -LN2_HEAD, hi), mad(k, -LN2_TAIL, lo));
    return (Real2)(isnan(x.hi) ? x.hi : rest, k);
}

// factor * e^x, even where e^x alone is out of range.
INLINE Real exp_times(Pair x, Real factor) {
    Real2 parts = exp_parts(x);
    return scale(mad(parts.x, factor, factor), (int)parts.y);
}

Real exp(Real x) {
    return exp_times(pair(x, 0), 1);
}

Real exp2(Real x) {
    Real bounded = within(x, MOST_OCTAVES), k = rint(bounded);
    Real result = scale(1 + small_expm1((bounded - k) * LN2, -(Real)0), (int)k);
    return isnan(x) ? x : result;
}

Real exp10(Real x) {
    return exp_times(pair_product(pair(x, 0), pair(LN10, LN10_REST)), 1);
}

Real expm1(Real x) {
    Real2 parts = exp_parts(pair(x < -PRECISION ? -PRECISION : x, 0));
    int k = (int)parts.y;
    Real result = scale(parts.x + (1 - two_to(-min(k, BIAS - 1))), k);
    return x == 0 ? x : result;
}
