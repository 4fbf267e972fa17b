// The functions of complex numbers, in terms of real ones. The formulas avoid squares that would
// overflow where the result does not. Division is Smith's (1962), and sqrt and tanh follow Kahan,
// "Branch cuts for complex elementary functions" (1987).
#include "mlir/dialects/complex/complex.h"

#include <math.h>

// ---- Real numbers. No argument list builds twice, since C would leave the order open.

static Value *number(Importer *im, const Value *like, double value) {
    return build_float(&im->b, like->type, value);
}

static Value *plus(Importer *im, Value *a, Value *b) {
    return build_binary(&im->b, OP_FADD, a, b);
}

static Value *minus(Importer *im, Value *a, Value *b) {
    return build_binary(&im->b, OP_FSUB, a, b);
}

static Value *times(Importer *im, Value *a, Value *b) {
    return build_binary(&im->b, OP_FMUL, a, b);
}

static Value *over(Importer *im, Value *a, Value *b) {
    return build_binary(&im->b, OP_FDIV, a, b);
}

static Value *scaled(Importer *im, Value *a, double factor) {
    return times(im, a, number(im, a, factor));
}

static Value *negated(Importer *im, Value *a) {
    return &build_op(&im->b, OP_FNEG, a->type, NULL, 1, &a)->value;
}

static Value *apply(Importer *im, const char *builtin, Value *a) {
    return &call_builtin(im, builtin, a->type, 0, 1, &a)->value;
}

static Value *apply_to_two(Importer *im, const char *builtin, Value *a, Value *b) {
    return &call_builtin(im, builtin, a->type, 0, LIST(Value *, a, b))->value;
}

static Value *compare(Importer *im, Value *a, Predicate predicate, double b) {
    return build_compare(&im->b, predicate, a, number(im, a, b));
}

static Value *is_infinite(Importer *im, Value *a) {
    return compare(im, apply(im, "fabs", a), FCMP_OEQ, INFINITY);
}

static Value *both(Importer *im, Value *a, Value *b) {
    return build_binary(&im->b, OP_AND, a, b);
}

static Value *choose(Importer *im, Value *condition, Value *a, Value *b) {
    return build_select(&im->b, condition, a, b);
}

// ---- Arithmetic

static Complex choose_complex(Importer *im, Value *condition, Complex z, Complex w) {
    Value *re = choose(im, condition, z.re, w.re);
    return (Complex){re, choose(im, condition, z.im, w.im)};
}

static Complex by_part(Importer *im, Opcode code, Complex z, Complex w) {
    Value *re = build_binary(&im->b, code, z.re, w.re);
    return (Complex){re, build_binary(&im->b, code, z.im, w.im)};
}

static Complex twice(Value *a) {
    return (Complex){a, a};
}

static Complex conjugate(Importer *im, Complex z) {
    return (Complex){z.re, negated(im, z.im)};
}

static Complex times_i(Importer *im, Complex z) {
    return (Complex){negated(im, z.im), z.re};
}

static Complex over_i(Importer *im, Complex z) {
    return (Complex){z.im, negated(im, z.re)};
}

static Value *magnitude(Importer *im, Complex z) {
    return apply_to_two(im, "hypot", z.re, z.im);
}

static Value *angle(Importer *im, Complex z) {
    return apply_to_two(im, "atan2", z.im, z.re);
}

static Value *is_zero(Importer *im, Complex z) {
    Value *has_no_real = compare(im, z.re, FCMP_OEQ, 0);
    return both(im, has_no_real, compare(im, z.im, FCMP_OEQ, 0));
}

static Complex product(Importer *im, Complex z, Complex w) {
    Complex straight = by_part(im, OP_FMUL, z, w);
    Complex crossed = by_part(im, OP_FMUL, z, (Complex){w.im, w.re});
    Value *re = minus(im, straight.re, straight.im);
    return (Complex){re, plus(im, crossed.re, crossed.im)};
}

// Each infinite part as 1 and each other as 0, with its sign.
static Value *unit_if_infinite(Importer *im, Value *a) {
    Value *unit = choose(im, is_infinite(im, a), number(im, a, 1), number(im, a, 0));
    return apply_to_two(im, "copysign", unit, a);
}

static Complex direction_of_infinity(Importer *im, Complex z) {
    Value *re = unit_if_infinite(im, z.re);
    return (Complex){re, unit_if_infinite(im, z.im)};
}

// Where the formula gives NaN in both parts, as C's annex G has it.
static Complex recovered_quotient(Importer *im, Complex z, Complex w) {
    Value *infinity = number(im, z.re, INFINITY);
    Complex by_zero = by_part(im, OP_FMUL, z, twice(apply_to_two(im, "copysign", infinity, w.re)));
    Complex direction = direction_of_infinity(im, z);
    Complex large = by_part(im, OP_FMUL, product(im, direction, conjugate(im, w)), twice(infinity));
    Complex inverse = conjugate(im, direction_of_infinity(im, w));
    Complex small = by_part(im, OP_FMUL, product(im, z, inverse), twice(number(im, z.re, 0)));
    Value *is_large = build_not(&im->b, is_zero(im, direction));
    Value *is_small = build_not(&im->b, is_zero(im, inverse));
    Complex unknown = twice(number(im, z.re, NAN));
    Complex if_small = choose_complex(im, is_large, unknown, small);
    Complex if_not = choose_complex(im, is_large, large, unknown);
    Complex of_infinity = choose_complex(im, is_small, if_small, if_not);
    return choose_complex(im, is_zero(im, w), by_zero, of_infinity);
}

static Complex quotient(Importer *im, Complex z, Complex w) {
    // Turning both by a right angle leaves the divisor's larger part real.
    Value *real_size = apply(im, "fabs", w.re);
    Value *turns = build_compare(&im->b, FCMP_OLT, real_size, apply(im, "fabs", w.im));
    Complex top = choose_complex(im, turns, over_i(im, z), z);
    Complex bottom = choose_complex(im, turns, over_i(im, w), w);
    Value *ratio = over(im, bottom.im, bottom.re);
    Value *divisor = plus(im, bottom.re, times(im, bottom.im, ratio));
    Value *re = over(im, plus(im, top.re, times(im, top.im, ratio)), divisor);
    Complex plain = {re, over(im, minus(im, top.im, times(im, top.re, ratio)), divisor)};
    if (im->b.fast_math & (FLAG_NNAN | FLAG_NINF))
        return plain;
    Value *has_no_real = compare(im, plain.re, FCMP_UNO, 0);
    Value *is_lost = both(im, has_no_real, compare(im, plain.im, FCMP_UNO, 0));
    return choose_complex(im, is_lost, recovered_quotient(im, z, w), plain);
}

// ---- Exponentials and roots

static Complex on_unit_circle(Importer *im, Value *turn) {
    Value *re = apply(im, "cos", turn);
    return (Complex){re, apply(im, "sin", turn)};
}

static Complex exponential(Importer *im, Complex z) {
    Complex unit = on_unit_circle(im, z.im);
    Value *size = apply(im, "exp", z.re), *root = apply(im, "exp", scaled(im, z.re, 0.5));
    Complex at_once = by_part(im, OP_FMUL, unit, twice(size));
    Complex in_halves = by_part(im, OP_FMUL, by_part(im, OP_FMUL, unit, twice(root)), twice(root));
    Complex result = choose_complex(im, is_infinite(im, size), in_halves, at_once);
    return (Complex){result.re, choose(im, compare(im, z.im, FCMP_OEQ, 0), z.im, result.im)};
}

static Complex exponential_less_one(Importer *im, Complex z) {
    Value *half_sine = apply(im, "sin", scaled(im, z.im, 0.5));
    Value *versine = scaled(im, times(im, half_sine, half_sine), 2);
    Value *growth = apply(im, "expm1", z.re);
    Value *re = minus(im, times(im, growth, apply(im, "cos", z.im)), versine);
    return (Complex){re, exponential(im, z).im};
}

static Complex logarithm(Importer *im, Complex z) {
    Value *re = apply(im, "log", magnitude(im, z));
    return (Complex){re, angle(im, z)};
}

static Complex logarithm_of_successor(Importer *im, Complex z) {
    Complex far = logarithm(im, (Complex){plus(im, z.re, number(im, z.re, 1)), z.im});
    Value *of_real = times(im, z.re, plus(im, z.re, number(im, z.re, 2)));
    Value *near = scaled(im, apply(im, "log1p", plus(im, of_real, times(im, z.im, z.im))), 0.5);
    return (Complex){choose(im, compare(im, magnitude(im, z), FCMP_OLT, 0.5), near, far.re),
                     far.im};
}

static Complex square_root(Importer *im, Complex z) {
    Complex half = by_part(im, OP_FMUL, z, twice(number(im, z.re, 0.5)));
    Value *real_size = apply(im, "fabs", half.re);
    Value *larger = apply(im, "sqrt", plus(im, real_size, magnitude(im, half)));
    Value *smaller = over(im, apply(im, "fabs", half.im), larger);
    Complex root = choose_complex(im, compare(im, z.re, FCMP_OLT, 0), (Complex){smaller, larger},
                                  (Complex){larger, smaller});
    root = choose_complex(im, is_zero(im, z), twice(number(im, z.re, 0)), root);
    root = choose_complex(im, is_infinite(im, z.im), twice(number(im, z.re, INFINITY)), root);
    return (Complex){root.re, apply_to_two(im, "copysign", root.im, z.im)};
}

static Complex inverse_square_root(Importer *im, Complex z) {
    Value *size = magnitude(im, z), *zero = number(im, size, 0);
    Complex result = by_part(im, OP_FDIV, conjugate(im, square_root(im, z)), twice(size));
    result = choose_complex(im, is_infinite(im, size), twice(zero), result);
    Complex pole = {number(im, size, INFINITY), number(im, size, NAN)};
    return choose_complex(im, is_zero(im, z), pole, result);
}

static Complex power(Importer *im, Complex z, Complex w) {
    Value *zero = number(im, z.re, 0);
    Complex result = exponential(im, product(im, w, logarithm(im, z)));
    Value *has_no_base = is_zero(im, z);
    Value *vanishes = both(im, has_no_base, compare(im, w.re, FCMP_OGT, 0));
    result = choose_complex(im, vanishes, twice(zero), result);
    return choose_complex(im, is_zero(im, w), (Complex){number(im, zero, 1), zero}, result);
}

static Complex sign(Importer *im, Complex z) {
    Complex unit = by_part(im, OP_FDIV, z, twice(magnitude(im, z)));
    return choose_complex(im, is_zero(im, z), z, unit);
}

// ---- Trigonometry

static Complex hyperbolic_pair(Importer *im, Value *a) {
    Value *re = apply(im, "cosh", a);
    return (Complex){re, apply(im, "sinh", a)};
}

static Complex sine(Importer *im, Complex z) {
    Complex unit = on_unit_circle(im, z.re);
    return by_part(im, OP_FMUL, (Complex){unit.im, unit.re}, hyperbolic_pair(im, z.im));
}

static Complex cosine(Importer *im, Complex z) {
    Complex unit = conjugate(im, on_unit_circle(im, z.re));
    return by_part(im, OP_FMUL, unit, hyperbolic_pair(im, z.im));
}

static Complex hyperbolic_tangent(Importer *im, Complex z) {
    // From here on, the real part is 1 even in f64.
    enum { SATURATES = 20 };
    Value *one = number(im, z.re, 1), *tangent = apply(im, "tan", z.im);
    Complex pair = hyperbolic_pair(im, z.re);
    Value *secant_squared = plus(im, one, times(im, tangent, tangent));
    Value *weighted = times(im, secant_squared, pair.im);
    Complex top = {times(im, weighted, pair.re), tangent};
    Complex near = by_part(im, OP_FDIV, top, twice(plus(im, one, times(im, weighted, pair.im))));
    Value *size = apply(im, "fabs", z.re), *decay = apply(im, "exp", scaled(im, size, -2));
    Value *ripple = times(im, scaled(im, over(im, tangent, secant_squared), 4), decay);
    Complex far = {apply_to_two(im, "copysign", one, z.re), ripple};
    return choose_complex(im, compare(im, size, FCMP_OGT, SATURATES), far, near);
}

// -i log((x + iy) / sqrt(x^2 + y^2))
static Complex arc_tangent(Importer *im, Complex y, Complex x) {
    Complex x_squared = product(im, x, x);
    Complex radius = square_root(im, by_part(im, OP_FADD, x_squared, product(im, y, y)));
    Complex point = by_part(im, OP_FADD, x, times_i(im, y));
    return over_i(im, logarithm(im, quotient(im, point, radius)));
}

Complex build_complex_function(Importer *im, ComplexFunction function, Complex z, Complex w) {
    static Complex (*const of_two[])(Importer *, Complex,
                                     Complex) = {[COMPLEX_MUL] = product,
                                                 [COMPLEX_DIV] = quotient,
                                                 [COMPLEX_POW] = power,
                                                 [COMPLEX_ATAN2] = arc_tangent};
    static Complex (*const of_one[])(Importer *,
                                     Complex) = {[COMPLEX_CONJ] = conjugate,
                                                 [COMPLEX_SIGN] = sign,
                                                 [COMPLEX_EXP] = exponential,
                                                 [COMPLEX_EXPM1] = exponential_less_one,
                                                 [COMPLEX_LOG] = logarithm,
                                                 [COMPLEX_LOG1P] = logarithm_of_successor,
                                                 [COMPLEX_SQRT] = square_root,
                                                 [COMPLEX_RSQRT] = inverse_square_root,
                                                 [COMPLEX_SIN] = sine,
                                                 [COMPLEX_COS] = cosine,
                                                 [COMPLEX_TANH] = hyperbolic_tangent};
    switch (function) {
    case COMPLEX_ADD:
        return by_part(im, OP_FADD, z, w);
    case COMPLEX_SUB:
        return by_part(im, OP_FSUB, z, w);
    case COMPLEX_NEG:
        return times_i(im, times_i(im, z));
    case COMPLEX_TAN:
        return over_i(im, hyperbolic_tangent(im, times_i(im, z)));
    case COMPLEX_ABS:
        return twice(magnitude(im, z));
    case COMPLEX_ANGLE:
        return twice(angle(im, z));
    default:
        return function < COMPLEX_NEG ? of_two[function](im, z, w) : of_one[function](im, z);
    }
}
