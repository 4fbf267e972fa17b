// Powers: |x|^y = e^(y ln|x|), with the exponent in twice the precision.

static SHARED Real power_of_magnitude(Real x, Pair y) {
    return exp_times(pair_product(precise_log(fabs(x)), y), 1);
}

INLINE Pair integer_pair(int n) {
    return exact_sum(n & ~255, n & 255);
}

INLINE bool is_whole(Real x) {
    return rint(x) == x;
}

Real pow(Real x, Real y) {
    Real size = fabs(x) == 1 ? 1 : power_of_magnitude(x, pair(y, 0));
    if (y == 0 || x == 1)
        return 1;
    if (!is_whole(y))
        return isnan(y) || (x < 0 && x > -INFINITY) ? NAN : size;
    return is_whole(y * 0.5f) ? size : times_sign(size, x);
}

// Zero times infinity in the exponent gives the NaNs that OpenCL asks for.
Real powr(Real x, Real y) {
    Real size = power_of_magnitude(x, pair(y, 0));
    return x < 0 ? NAN : size;
}

Real pown(Real x, int n) {
    Real size = power_of_magnitude(x, integer_pair(n));
    if (n == 0)
        return 1;
    return n & 1 ? times_sign(size, x) : size;
}

Real rootn(Real x, int n) {
    Real size = power_of_magnitude(x, pair_quotient(1, integer_pair(n)));
    if (n & 1)
        return times_sign(size, x);
    return n == 0 || x < 0 ? NAN : size;
}
