// Logarithms: x = 2^k * (1 + f), where 1 + f is within a factor of sqrt(2) of 1. Then
// ln(1 + f) = 2 atanh(s), with s = f / (2 + f), whose series converges quickly.

// f and k, of a finite x above zero.
INLINE Real2 log_parts(Real x) {
    bool is_tiny = x < two_to(1 - BIAS);
    Bits bits = to_bits(is_tiny ? x * two_to(PRECISION) : x);
    SignedBits k = (SignedBits)(bits - to_bits(SQRT_HALF)) >> FRACTION_BITS;
    Real f = from_bits(bits - ((Bits)k << FRACTION_BITS)) - 1;
    return (Real2)(f, (int)k - (is_tiny ? PRECISION : 0));
}

// f - ln(1 + f). The division affects only its smaller term.
INLINE Real log_shortfall(Real f) {
    Real s = f * reciprocal(2 + f), z = s * s, half_square = 0.5f * f * f;
    return mad(-s, mad(z, POLYNOMIAL(z, LOG_SERIES), half_square), half_square);
}

INLINE Real log_or_special(Real x, Real result) {
    if (x == 0)
        return -INFINITY;
    if (x < 0)
        return NAN;
    return x < INFINITY ? result : x;
}

// k ln(2) + ln(1 + f) + extra
INLINE Real natural_log(Real f, Real k, Real extra) {
    return mad(k, LN2_HEAD, f - (log_shortfall(f) - mad(k, LN2_TAIL, extra)));
}

SHARED Real log(Real x) {
    Real2 parts = log_parts(x);
    return log_or_special(x, natural_log(parts.x, parts.y, -(Real)0));
}

SHARED Real log1p(Real x) {
    Pair sum = exact_sum(1, x);
    Real2 parts = log_parts(sum.hi);
    Real extra = sum.hi < two_to(2 * PRECISION) ? sum.lo / sum.hi : 0;
    bool is_near = parts.y == 0;
    Real result = natural_log(is_near ? x : parts.x, parts.y, is_near ? 0 : extra);
    return x == 0 ? x : log_or_special(sum.hi, result);
}

// Takes the base's logarithms of 2 and of e, each with a head so short that products are exact.
INLINE Real log_in_base(Real x, Pair of_two, Pair of_e) {
    Real2 parts = log_parts(x);
    Real k = parts.y, head = upper_half(parts.x), tail = parts.x - head - log_shortfall(parts.x);
    Pair sum = ordered_sum(k * of_two.hi, head * of_e.hi);
    Real rest = mad(tail, of_e.hi + of_e.lo, mad(head, of_e.lo, mad(k, of_two.lo, sum.lo)));
    return log_or_special(x, sum.hi + rest);
}

Real log2(Real x) {
    return log_in_base(x, pair(1, 0), pair(LOG2_E_HEAD, LOG2_E_TAIL));
}

Real log10(Real x) {
    return log_in_base(x, pair(LOG10_2_HEAD, LOG10_2_TAIL), pair(LOG10_E_HEAD, LOG10_E_TAIL));
}

// With about ten more bits, which an exponential of a multiple of it needs.
static SHARED Pair precise_log(Real x) {
    Real2 parts = log_parts(x);
    Pair s = pair_quotient(parts.x, ordered_sum(2, parts.x)), z = pair_product(s, s);
    Real later_terms = mad(z.hi, POLYNOMIAL(z.hi, PRECISE_LOG_SERIES), TWO_THIRDS_REST);
    Pair tail = pair_product(pair_product(s, z), ordered_sum(TWO_THIRDS, later_terms));
    Pair octaves = pair(parts.y * LN2_HEAD, 0);
    octaves = pair_sum(octaves, pair(parts.y * LN2_MIDDLE, parts.y * LN2_END));
    Pair result = pair_sum(octaves, pair_sum(2 * s, tail));
    return pair(log_or_special(x, result.hi), result.lo);
}
