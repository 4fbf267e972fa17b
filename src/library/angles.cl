// Inverse trigonometric functions. Each finds an Angle, which gives both radians and half turns.

// Whole quarter turns, and a rest in radians.
typedef Real2 Angle;

INLINE Real in_radians(Angle angle) {
    return mad(angle.x, HALF_PI, mad(angle.x, HALF_PI_REST, angle.y));
}

INLINE Real in_half_turns(Angle angle) {
    return mad(angle.y, 0.5f * TWO_OVER_PI, 0.5f * angle.x);
}

INLINE Angle complement(Angle angle, Real quarters) {
    return (Angle)(quarters - angle.x, -angle.y);
}

// Of |x|. Above a half, asin(a) = pi / 2 - 2 asin(sqrt((1 - a) / 2)).
static SHARED Angle arcsine(Real x) {
    Real a = fabs(x);
    bool is_steep = a > 0.5f;
    Real z = is_steep ? mad(a, -0.5f, 0.5f) : a * a, s = is_steep ? root(z) : a;
    Real rest = a <= 1 ? mad(s * z, POLYNOMIAL(z, ASIN_SERIES), s) : NAN;
    return is_steep ? (Angle)(1, -2 * rest) : (Angle)(0, rest);
}

INLINE Angle arccosine(Real x) {
    Angle angle = arcsine(x);
    return x < 0 ? (Angle)(1 + angle.x, angle.y) : complement(angle, 1);
}

// Of the point (x, |y|).
static SHARED Angle arctangent(Real y, Real x) {
    bool is_steep = fabs(y) > fabs(x);
    Real small = fabs(is_steep ? x : y), large = fabs(is_steep ? y : x);
    Real factor = large < two_to(-BIAS / 4) ? two_to(BIAS / 2) : 1;
    if (large > two_to(BIAS / 2))
        factor = two_to(-BIAS / 2);
    small *= factor;
    large *= factor;
    Real t = quotient(small, large);
    if (large == 0 || large == INFINITY)
        t = small == INFINITY ? 1 : 0;
    Real z = t * t, rest = mad(t * z, POLYNOMIAL(z, ATAN_SERIES), t);
    if (t == 1)
        rest = 0;
    Angle angle = (Angle)(t == 1 ? 0.5f : 0, isnan(x) || isnan(y) ? NAN : rest);
    if (is_steep)
        angle = complement(angle, 1);
    return has_sign(x) ? complement(angle, 2) : angle;
}

Real asin(Real x) {
    return times_sign(in_radians(arcsine(x)), x);
}

Real asinpi(Real x) {
    return times_sign(in_half_turns(arcsine(x)), x);
}

Real acos(Real x) {
    return in_radians(arccosine(x));
}

Real acospi(Real x) {
    return in_half_turns(arccosine(x));
}

Real atan2(Real y, Real x) {
    return times_sign(in_radians(arctangent(y, x)), y);
}

Real atan2pi(Real y, Real x) {
    return times_sign(in_half_turns(arctangent(y, x)), y);
}

Real atan(Real x) {
    return atan2(x, 1);
}

Real atanpi(Real x) {
    return atan2pi(x, 1);
}
