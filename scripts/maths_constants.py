"""Derives the constants and polynomials of the maths library, for generate_maths.py."""

import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import mpmath  # type: ignore

mp = mpmath.mp
Number = Any
Function = Callable[[Number], Number]


@dataclass
class Format:
    width: int
    precision: int
    exact_multiples: int  # the bits of a number of quarter turns that the quick reduction takes
    erfc_limit: int  # where erfc has vanished

    def literal(self, value: Number) -> str:
        digits, exponent = float(rounded(value, self.precision)).hex().split("p")
        return f"{digits.rstrip('0')}p{exponent}" + ("f" if self.width == 32 else "")


FORMATS = [Format(32, 24, 11, 11), Format(64, 53, 20, 28)]
# What special.cl folds to zero, for each of its polynomials.
MIDDLES = {"ERFC_MIDDLE": 3.0, "GAMMA_MIDDLE": 2.0, "LGAMMA_MIDDLE": 1.5}


def rounded(value: Number, bits: int) -> Number:
    with mp.workprec(bits):
        return +mp.mpf(value)


def pieces(value: Number, sizes: dict[str, int]) -> Iterator[tuple[str, Number]]:
    """Numbers of so many bits each, whose sum is nearest to the value."""
    for name, bits in sizes.items():
        piece = rounded(value, bits)
        yield name, piece
        value -= piece


def fit(function: Function, low: Number, high: Number, bits: int) -> list[Number]:
    """The shortest interpolant at Chebyshev's nodes that errs by less than about 2^-bits."""
    count = 48
    angles = [mp.pi * (i + 0.5) / count for i in range(count)]
    values = [function(low + (high - low) * (1 + mp.cos(angle)) / 2) for angle in angles]
    error = mp.zero
    for degree in reversed(range(count)):
        error += abs(mp.fdot(values, [mp.cos(degree * angle) for angle in angles])) * 2 / count
        if error > mp.ldexp(1, -bits):
            break
    assert degree < count - 8, "the series converges too slowly"
    return list(mp.chebyfit(function, [low, high], degree + 1))


def odd_series(function: Function) -> Function:
    """P, where function(x) = x + x^3 P(x^2)."""
    return lambda z: (function(mp.sqrt(z)) / mp.sqrt(z) - 1) / z


def fit_folded(function: Function, low: Number, high: Number, middle: float, bits: int) -> Any:
    """A polynomial in (x - middle) / (x + middle)."""
    ends = [1 - 2 * middle / (mp.mpf(x) + middle) for x in (low, high)]
    return fit(lambda t: function(middle * (1 + t) / (1 - t)), ends[0], ends[1], bits)


def numbers(form: Format) -> Iterator[tuple[str, Number]]:
    full, half = form.precision, form.precision // 2
    short = full - form.exact_multiples
    yield from {"LN2": mp.ln2, "LOG2_E": 1 / mp.ln2, "TWO_OVER_PI": 2 / mp.pi}.items()
    yield "SQRT_HALF", mp.sqrt(0.5)
    yield "NEAR_ANGLE_LIMIT", 3 << (form.exact_multiples - 1)
    for name, value in {"LN10": mp.ln10, "HALF_PI": mp.pi / 2, "TWO_THIRDS": mp.mpf(2) / 3}.items():
        yield from pieces(value, {name: full, f"{name}_REST": full})
    logs = {"LN2": mp.ln2, "LOG2_E": 1 / mp.ln2, "LOG10_2": mp.log10(2), "LOG10_E": 1 / mp.ln10}
    for name, value in logs.items():
        yield from pieces(value, {f"{name}_HEAD": half, f"{name}_TAIL": full})
    yield from pieces(mp.ln2 - rounded(mp.ln2, half), {"LN2_MIDDLE": half, "LN2_END": full})
    yield from pieces(mp.pi / 2, {f"HALF_PI_{i}": short if i < 4 else full for i in (1, 2, 3, 4)})
    yield "ERFC_LIMIT", form.erfc_limit
    yield from MIDDLES.items()


def erfc_factor(x: Number) -> Number:
    return mp.erfc(x) * mp.exp(x * x) * (x + 0.5)


def gamma_factor(x: Number) -> Number:
    return mp.exp(mp.loggamma(x + 1) - (x + 0.5) * (mp.log(x + 1) - 1))


def lgamma_factor(x: Number) -> Number:
    return mp.loggamma(x) / ((x - 1) * (x - 2))


def polynomials(form: Format) -> Iterator[tuple[str, list[Number]]]:
    """Each has the bits that keep its error below a fraction of the result's last place."""
    bits = form.precision
    octave, eighth, atanh = mp.ln2 * 0.51, (mp.pi / 4 + 0.001) ** 2, (3 - mp.sqrt(8)) ** 2
    log_series = odd_series(mp.atanh)
    yield "CBRT_ESTIMATE", fit(mp.cbrt, 1, 8, 8)
    yield "EXP_SERIES", fit(lambda r: (mp.expm1(r) - r) / r**2 if r else 0.5, -octave, octave, bits)
    yield "LOG_SERIES", fit(lambda z: 2 * log_series(z), 0, atanh, bits - 3)
    yield "PRECISE_LOG_SERIES", fit(
        lambda z: 2 * (log_series(z) - mp.one / 3) / z, 0, atanh, bits + 1
    )
    yield "SINH_SERIES", fit(odd_series(mp.sinh), 0, 1, bits + 1)
    yield "TANH_SERIES", fit(odd_series(mp.tanh), 0, 0.625**2, bits)
    yield "SIN_SERIES", fit(odd_series(mp.sin), 0, eighth, bits + 1)
    yield "COS_SERIES", fit(lambda z: (mp.cos(mp.sqrt(z)) - 1 + z / 2) / z**2, 0, eighth, bits + 1)
    yield "ASIN_SERIES", fit(odd_series(mp.asin), 0, 0.25, bits)
    yield "ATAN_SERIES", fit(odd_series(mp.atan), 0, 1, bits + 1)
    yield "ERF_SERIES", fit(lambda z: mp.erf(mp.sqrt(z)) / mp.sqrt(z), 0, 1, bits + 1)
    yield "ERFC_FACTOR", fit_folded(
        erfc_factor, 0.5, form.erfc_limit, MIDDLES["ERFC_MIDDLE"], bits + 1
    )
    yield "GAMMA_FACTOR", fit_folded(gamma_factor, 0, 2**80, MIDDLES["GAMMA_MIDDLE"], bits)
    yield "LGAMMA_FACTOR", fit_folded(lgamma_factor, 0.5, 4, MIDDLES["LGAMMA_MIDDLE"], bits + 1)


def two_over_pi_words(form: Format) -> Iterator[tuple[str, list[str]]]:
    """The words from the one before the point, as far as the largest number's window reaches."""
    starts = (1 << (form.width - form.precision - 1)) // form.width + 1
    with mp.workprec(2000):
        words = [int(mp.ldexp(2 / mp.pi, form.width * i)) for i in range(starts + 3)]
    yield "TWO_OVER_PI_WORDS", [f"{word % (1 << form.width):#x}" for word in words]
    yield "WORD_INDEX_BITS", [str((starts - 1).bit_length())]


def header() -> str:
    mp.prec = 200
    lines = ["// Generated by scripts/generate_maths.py, from scripts/maths_constants.py."]
    for form in FORMATS:
        macros = [(name, [f"({form.literal(value)})"]) for name, value in numbers(form)]
        macros += [(name, [form.literal(c) for c in terms]) for name, terms in polynomials(form)]
        lines += ["", f"#if WIDTH == {form.width}"]
        for name, items in [*macros, *two_over_pi_words(form)]:
            text = f"#define {name} {', '.join(items)}"
            parts = textwrap.wrap(text, 98, subsequent_indent="    ", break_on_hyphens=False)
            lines.append(" \\\n".join(parts))
        lines.append("#endif")
    return "\n".join(lines) + "\n"
