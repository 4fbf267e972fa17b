// The functions that depend on a type's own bits, so that a half cannot have them from a float.

Real nextafter(Real x, Real y) {
    Bits from = magnitude_bits(x), to = magnitude_bits(y);
    if (from > to_bits(INFINITY) || to > to_bits(INFINITY))
        return NAN;
    if (to_bits(x) == to_bits(y) || (from | to) == 0)
        return y;
    if (from == 0)
        return times_sign(from_bits(1), y);
    bool outwards = has_sign(x) == has_sign(y) && to > from;
    return from_bits(to_bits(x) + (outwards ? 1 : -1));
}

Real fract(Real x) {
    if (x == 0 || fabs(x) == INFINITY)
        return times_sign(0, x);
    Real fraction = x - floor(x);
    return fraction >= 1 ? from_bits(to_bits(1) - 1) : fraction;
}
