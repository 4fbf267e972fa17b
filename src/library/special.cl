// The error and gamma functions. Each is its asymptotic form times a smooth factor, which is a
// polynomial once all of the positive axis is folded into a short interval.

// From -1 at zero to 1 at infinity.
INLINE Real folded(Real x, Real middle) {
    return quotient(x - middle, x + middle);
}

INLINE Real small_erf(Real x) {
    return x * POLYNOMIAL(x * x, ERF_SERIES);
}

// Of |x|, from a half upwards.
static SHARED Real large_erfc(Real x) {
    Real a = at_most(fabs(x), ERFC_LIMIT);
    Real factor = quotient(POLYNOMIAL(folded(a, ERFC_MIDDLE), ERFC_FACTOR), a + 0.5f);
    return exp_times(-exact_product(a, a), factor);
}

Real erf(Real x) {
    return fabs(x) >= 1 ? times_sign(1 - large_erfc(x), x) : small_erf(x);
}

Real erfc(Real x) {
    if (!(fabs(x) >= 0.5f))
        return 1 - small_erf(x);
    Real tail = large_erfc(x);
    return x < 0 ? 2 - tail : tail;
}

// Below this, gamma(x) is 1 / x.
#define TINY two_to(-PRECISION - 1)

// gamma(x) = factor * e^exponent, as the exponent's two parts and the factor. Stirling's form gives
// gamma(|x| + 1), and then a division or the reflection formula gives gamma(x).
static SHARED Real4 gamma_parts(Real x) {
    Real a = fabs(x), bounded = at_most(a, two_to(BIAS / 2));
    Pair z = exact_sum(a, 1);
    Pair logarithm = pair_sum(precise_log(z.hi), pair(-1, z.lo / (bounded + 1)));
    Pair exponent = pair_product(exact_sum(a, 0.5f), logarithm);
    Real factor = POLYNOMIAL(folded(bounded, GAMMA_MIDDLE), GAMMA_FACTOR);
    if (x < 0)
        return (Real4)(-exponent, quotient(2 * HALF_PI, sinpi(x) * factor), 0);
    return (Real4)(exponent, quotient(factor, bounded), 0);
}

INLINE bool is_pole(Real x) {
    return x <= 0 && is_whole(x);
}

Real tgamma(Real x) {
    if (fabs(x) < TINY)
        return divide(1, x);
    if (is_pole(x) || isnan(x))
        return NAN;
    Real4 parts = gamma_parts(at_most(x, BIAS));
    Real result = exp_times(parts.xy, parts.z);
    return is_whole(x) ? rint(result) : result;
}

Real lgamma(Real x) {
    if (is_pole(x) || x == INFINITY)
        return INFINITY;
    // The zeros at 1 and 2 are factors, so that the result keeps its precision around them.
    if (x >= 0.5f && x <= 4)
        return (x - 1) * (x - 2) * POLYNOMIAL(folded(x, LGAMMA_MIDDLE), LGAMMA_FACTOR) + 0;
    Real4 parts = gamma_parts(x);
    Pair exponent = parts.xy;
    if (fabs(x) < TINY)
        return -log(fabs(x));
    if (exponent.hi == INFINITY)
        return INFINITY;
    return exponent.hi + (exponent.lo + log(fabs(parts.z)));
}

// The sign of gamma(x), or 0 where it has none.
int lgamma_sign(Real x) {
    if (x == 0)
        return has_sign(x) ? -1 : 1;
    if (is_pole(x) || isnan(x))
        return 0;
    return x < 0 && !is_whole(0.5f * floor(x)) ? -1 : 1;
}
