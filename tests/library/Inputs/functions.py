"""Each maths function: how OpenCL C calls it, what MPFR says it is, and OpenCL's bound in ulp."""

from dataclasses import dataclass
from typing import Callable, Optional

import gmpy2 as g
from gmpy2 import mpfr

INF, NAN = mpfr("inf"), mpfr("nan")
EXACT = 0.5  # correctly rounded, with ties to even


@dataclass
class Function:
    name: str
    call: str  # of the Reals a, b, c and d, and the integer n
    exact: Callable  # of those that the call names, in that order
    bound: float
    double_bound: Optional[float] = None
    in_library: Optional[str] = ""  # the library's own spelling if it differs; None if it has none
    typed: bool = False  # whether `exact` takes the type first


def pi():
    return g.const_pi()


def sinpi(x):
    if g.is_integer(x):
        return g.copy_sign(mpfr(0), x)
    return g.sin(pi() * g.remainder(x, 2))


def cospi(x):
    rest = g.remainder(x, 2)
    return mpfr(0) if abs(rest) == 0.5 else g.cos(pi() * rest)


def powr(x, y):
    if x < 0 or g.is_nan(x) or g.is_nan(y):
        return NAN
    if (y == 0 and x in (0, INF)) or (x == 1 and g.is_infinite(y)):
        return NAN
    return abs(x) ** y


def rootn(x, n):
    if n == 0 or (x < 0 and n % 2 == 0):
        return NAN
    size = abs(x) ** (mpfr(1) / n)
    return g.copy_sign(size, x) if n % 2 else size


def quotient_bits(x, y):
    if not g.is_finite(x) or not g.is_finite(y) or y == 0:
        return mpfr(0)
    times = round(g.mpq(x) / g.mpq(y))
    return mpfr(abs(times) % 128 * g.sign(times))


def gamma_sign(x):
    if not g.is_finite(x) or (x <= 0 and g.is_integer(x)):
        return None  # OpenCL's versions disagree, or are silent
    return mpfr(g.lgamma(x)[1])


def logb(x):
    if x == 0:
        return -INF
    return mpfr(g.get_exp(x) - 1) if g.is_finite(x) else abs(x)


def ilogb(x):
    return mpfr(2**31 - 1 if g.is_nan(x) else max(-(2**31), min(logb(x), 2**31 - 1)))


def fract(kind, x):
    if x == 0 or g.is_infinite(x):
        return g.copy_sign(mpfr(0), x)
    return min(x - g.rint_floor(x), 1 - mpfr(2) ** -kind.precision)


def nextafter(kind, x, y):
    if g.is_nan(x) or g.is_nan(y) or x == y:
        return NAN if x != y else y
    if x == 0:
        return g.copy_sign(mpfr(kind.value(1)), y)
    return mpfr(kind.value(kind.bits(float(x)) + (1 if (y > x) == (x > 0) else -1)))


def by_magnitude(choose, on_tie):
    def exact(x, y):
        if g.is_nan(x) or g.is_nan(y) or abs(x) == abs(y):
            return on_tie(x, y)
        return choose(x, y, key=abs)

    return exact


def length(*lanes):
    return g.sqrt(sum(x * x for x in lanes))


def distance(kind, a, b, c, d):
    if kind.name == "half":  # its differences are floats
        return length(a - c, b - d)
    if any(0 < abs(x) < kind.least_normal for x in (a - c, b - d)):
        return None  # a device may flush that difference
    return length(kind.rounded(a - c), kind.rounded(b - d))


def normalized_first(*lanes):
    if any(map(g.is_nan, lanes)):
        return NAN
    if any(map(g.is_infinite, lanes)):
        lanes = [g.copy_sign(mpfr(g.is_infinite(x)), x) for x in lanes]
    return lanes[0] / length(*lanes) if any(x != 0 for x in lanes) else lanes[0]


def fma(a, b, c):
    with g.local_context(precision=4400):
        return g.fma(a, b, c)


def unary(bound, *names):
    return [Function(name, f"{name}(a)", getattr(g, name), bound) for name in names]


def rounding(name, exact):
    return Function(name, f"{name}(a)", exact, EXACT, in_library=None)


FUNCTIONS = [
    *unary(2, "cbrt", "log1p"),
    *unary(3, "exp", "exp2", "exp10", "expm1", "log", "log2", "log10"),
    *unary(4, "sin", "cos", "asin", "acos", "sinh", "cosh", "asinh", "acosh"),
    *unary(5, "tan", "atan", "tanh", "atanh"),
    *unary(16, "erf", "erfc"),
    Function("sincos", "(sincos(a, &r), r)", g.cos, 4, in_library="sincos(a).y"),
    Function("sinpi", "sinpi(a)", sinpi, 4),
    Function("cospi", "cospi(a)", cospi, 4),
    Function("tanpi", "tanpi(a)", lambda x: sinpi(x) / cospi(x), 6),
    Function("asinpi", "asinpi(a)", lambda x: g.asin(x) / pi(), 5),
    Function("acospi", "acospi(a)", lambda x: g.acos(x) / pi(), 5),
    Function("atanpi", "atanpi(a)", lambda x: g.atan(x) / pi(), 5),
    Function("atan2", "atan2(a, b)", g.atan2, 6),
    Function("atan2pi", "atan2pi(a, b)", lambda y, x: g.atan2(y, x) / pi(), 6),
    Function("pow", "pow(a, b)", lambda x, y: x**y, 16),
    Function("powr", "powr(a, b)", powr, 16),
    Function("pown", "pown(a, n)", lambda x, n: x ** mpfr(n), 16),
    Function("rootn", "rootn(a, n)", rootn, 16),
    Function("tgamma", "tgamma(a)", g.gamma, 16),
    # OpenCL has no bound for it. Near its negative zeros, the error is taken in ulp of 1.
    Function("lgamma", "lgamma(a)", lambda x: g.lgamma(x)[0], 16),
    Function("lgamma_r", "(lgamma_r(a, &i), i)", gamma_sign, EXACT, in_library="lgamma_sign(a)"),
    Function("hypot", "hypot(a, b)", g.hypot, 4),
    Function("rsqrt", "rsqrt(a)", lambda x: 1 / g.sqrt(x), 2),
    Function("sqrt", "sqrt(a)", g.sqrt, 3, EXACT),
    Function("division", "a / b", lambda x, y: x / y, 2.5, EXACT, "divide(a, b)"),
    Function("fma", "fma(a, b, c)", fma, EXACT),
    Function("fmod", "fmod(a, b)", g.fmod, EXACT, in_library=None),
    Function("remainder", "remainder(a, b)", g.remainder, EXACT),
    Function("remquo", "(remquo(a, b, &i), i)", quotient_bits, EXACT, None, "(int)remquo(a, b).y"),
    Function("fract", "fract(a, &r)", fract, EXACT, in_library="fract(a)", typed=True),
    Function("ilogb", "ilogb(a)", ilogb, EXACT),
    Function("logb", "logb(a)", logb, EXACT),
    Function("nan", "nan((Bits)n)", lambda n: NAN, EXACT, in_library=None),
    Function("nextafter", "nextafter(a, b)", nextafter, EXACT, typed=True),
    Function("fdim", "fdim(a, b)", lambda x, y: mpfr(0) if x <= y else x - y, EXACT),
    Function("maxmag", "maxmag(a, b)", by_magnitude(max, g.maxnum), EXACT),
    Function("minmag", "minmag(a, b)", by_magnitude(min, g.minnum), EXACT),
    Function("ldexp", "ldexp(a, n)", lambda x, n: x * mpfr(2) ** max(-9999, min(n, 9999)), EXACT,
             in_library=None),
    rounding("round", g.rint_round),
    rounding("rint", g.rint),
    rounding("floor", g.rint_floor),
    rounding("ceil", g.rint_ceil),
    rounding("trunc", g.rint_trunc),
    Function("length", "length((Real4)(a, b, c, d))", length, 4.75),
    Function("distance", "distance((Real2)(a, b), (Real2)(c, d))", distance, 6.5, in_library=None,
             typed=True),
    Function("normalize", "normalize((Real4)(a, b, c, d)).x", normalized_first, 6),
]
