// Exponents and magnitudes.

int ilogb(Real x) {
    if (has_digits(x))
        return unpack(x).exponent;
    return magnitude_bits(x) == 0 ? -__INT_MAX__ - 1 : __INT_MAX__;
}

Real logb(Real x) {
    if (has_digits(x))
        return unpack(x).exponent;
    return magnitude_bits(x) == 0 ? -INFINITY : fabs(x);
}

Real fdim(Real x, Real y) {
    return x <= y ? 0 : x - y;
}

Real maxmag(Real x, Real y) {
    Bits a = magnitude_bits(x), b = magnitude_bits(y);
    bool is_first = a == b ? has_sign(y) : a > b;
    return isnan(y) || (is_first && !isnan(x)) ? x : y;
}

// A NaN's bits are above those of any number.
Real minmag(Real x, Real y) {
    Bits a = magnitude_bits(x), b = magnitude_bits(y);
    bool is_first = a == b ? has_sign(x) : a < b;
    return is_first ? x : y;
}
