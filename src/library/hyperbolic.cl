// Hyperbolic functions and their inverses, in forms where nothing cancels.

// Beyond this, adding 1 changes nothing.
#define HUGE two_to(PRECISION + 1)

// e^|x| / 2 and e^-|x| / 2. The second is right only while it matters beside the first.
INLINE Real2 half_exponentials(Real x) {
    Real rising = exp_times(pair(fabs(x), 0), 0.5f);
    return (Real2)(rising, 0.25f * reciprocal(at_most(rising, HUGE)));
}

Real sinh(Real x) {
    Real a = fabs(x), z = x * x;
    Real2 halves = half_exponentials(x);
    return times_sign(a < 1 ? mad(a * z, POLYNOMIAL(z, SINH_SERIES), a) : halves.x - halves.y, x);
}

Real cosh(Real x) {
    Real2 halves = half_exponentials(x);
    return halves.x == 0.5f ? 1 : halves.x + halves.y;
}

Real tanh(Real x) {
    Real a = fabs(x), z = x * x;
    Real far = mad(-2, reciprocal(exp(2 * at_most(a, PRECISION)) + 1), 1);
    return times_sign(a >= 0.625f ? far : mad(a * z, POLYNOMIAL(z, TANH_SERIES), a), x);
}

Real asinh(Real x) {
    Real a = fabs(x), z = x * x;
    Real excess = a < HUGE ? quotient(z, 1 + root(1 + z)) : 0;
    return times_sign(log1p(a + excess) + (a < HUGE ? 0 : LN2), x);
}

Real acosh(Real x) {
    Real t = x - 1, excess = x < HUGE ? root(mad(t, t, 2 * t)) : 0;
    Real result = log1p(t + excess) + (x < HUGE ? 0 : LN2);
    return x < 1 ? NAN : result;
}

Real atanh(Real x) {
    Real a = fabs(x), size = 0.5f * log1p(2 * (a + quotient(a * a, 1 - a)));
    if (a < 1)
        return times_sign(size, x);
    return a == 1 ? times_sign(INFINITY, x) : NAN;
}
