// Roots and lengths, without overflow or underflow on the way.

Real rsqrt(Real x) {
    bool is_tiny = x < two_to(1 - BIAS);
    Real factor = is_tiny ? two_to(HALF_WIDTH) : 1;
    Real result = inverse_root(x * factor * factor) * factor;
    if (x == 0)
        return times_sign(INFINITY, x);
    if (x == INFINITY)
        return 0;
    return x > 0 ? result : NAN;
}

Real cbrt(Real x) {
    Unpacked parts = unpack(x);
    int third = (int)((unsigned)(parts.exponent + 3 * BIAS) / 3) - BIAS;
    Real cube = significand(parts) * two_to(parts.exponent - 3 * third);
    Real y = POLYNOMIAL(cube, CBRT_ESTIMATE);
    UNROLLED for (int i = 0; i < (WIDTH == 64 ? 3 : 2); i++) {
        y = mad(quotient(cube, y * y) - y, (Real)(1.0 / 3), y);
    }
    return has_digits(x) ? times_sign(y * two_to(third), x) : x;
}

// That of the largest lane, within what can be both multiplied and divided by.
INLINE int common_exponent(Real4 v) {
    int field = 1;
    UNROLLED for (int i = 0; i < 4; i++) {
        field = max(field, magnitude_bits(v[i]) >> FRACTION_BITS);
    }
    return min(field - BIAS, BIAS - 1);
}

INLINE Real sum_of_squares(Real4 v) {
    return mad(v.x, v.x, v.y * v.y) + mad(v.z, v.z, v.w * v.w);
}

// Shorter vectors come padded with zeros.
SHARED Real length(Real4 v) {
    int exponent = common_exponent(v);
    Real sum = sum_of_squares(v * two_to(-exponent));
    return sum < INFINITY ? root(sum) * two_to(exponent) : sum;
}

Real hypot(Real x, Real y) {
    if (fabs(x) == INFINITY || fabs(y) == INFINITY)
        return INFINITY;
    return length((Real4)(x, y, 0, 0));
}

Real4 normalize(Real4 v) {
    Real4 scaled = v * two_to(-common_exponent(v));
    Real sum = sum_of_squares(scaled);
    if (sum == INFINITY) {
        UNROLLED for (int i = 0; i < 4; i++) {
            scaled[i] = times_sign(is_finite(v[i]) ? 0 : 1, v[i]);
        }
        sum = sum_of_squares(scaled);
    }
    if (sum == 0)
        return scaled;
    return scaled * (isnan(sum) ? sum : inverse_root(sum));
}
