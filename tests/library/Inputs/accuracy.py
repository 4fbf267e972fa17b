"""Measures the maths functions against MPFR, and fails if one is beyond OpenCL's bound."""

import argparse
import itertools
import math
import struct
import sys
import tempfile
from pathlib import Path

import devices
import gmpy2 as g
from functions import EXACT, FUNCTIONS
from samples import KINDS, samples

RECORD = struct.Struct("<4QqQ")


def bound_of(function, kind):
    if kind.name == "half":  # OpenCL allows from 1 to 4
        return min(function.bound, 1)
    if kind.name == "double" and function.double_bound:
        return function.double_bound
    return function.bound


def error_in_ulp(function, kind, operands, got, flushes):
    numbers = [x if isinstance(x, int) else g.mpfr(x) for x in operands]
    exact = function.exact(kind, *numbers) if function.typed else function.exact(*numbers)
    if exact is None:
        return 0
    if g.is_nan(exact) or math.isnan(got):
        return 0 if g.is_nan(exact) and math.isnan(got) else math.inf
    nearest = float(kind.rounded(exact))
    bound = bound_of(function, kind)
    if got == 0 and flushes and 0 < abs(exact) < kind.near(kind.least_normal, int(bound)):
        return 0
    is_same = kind.bits(got) == kind.bits(nearest)
    if bound == EXACT or exact == 0 or g.is_infinite(exact):
        return 0 if is_same else math.inf
    if is_same and math.isinf(got):
        return 0
    if got == 0 and math.copysign(1, got) != g.sign(exact):
        return math.inf
    exponent = max(g.get_exp(exact) - 1, 1 - kind.bias)
    if function.name == "lgamma" and operands[0] < 0:
        exponent = max(exponent, 0)
    if math.isinf(got):
        got = g.copy_sign(g.exp2(kind.bias + 1), g.mpfr(got))
    return float(abs(got - exact) / g.exp2(exponent + 1 - kind.precision))


def least_error(function, kind, operands, got, flushes):
    """A device that flushes may take any subnormal operand for a zero."""
    choices = [
        [x, 0.0, -0.0] if flushes and 0 < abs(x) < kind.least_normal else [x] for x in operands
    ]
    return min(error_in_ulp(function, kind, c, got, flushes) for c in itertools.product(*choices))


def measure(kind, functions, options, folder):
    """Yields each function with its worst error, and the operands and the result that have it."""
    cases = [(i, s) for i, f in enumerate(functions) for s in samples(kind, f, options.count)]
    cases += cases[: -len(cases) % devices.GROUP]
    data = folder / f"{kind.name}.bin"
    with data.open("wb") as file:
        for i, sample in cases:
            reals = [kind.bits(sample.get(name, 0)) for name in "abcd"]
            file.write(RECORD.pack(*reals, sample.get("n", 0), i))
    device = devices.on_model if options.model else devices.on_vulkan
    device(kind, functions, data, len(cases), options)
    flushes = not options.model and kind.name != "half"
    worst = [(-1, None, None)] * len(functions)
    for (i, sample), record in zip(cases, RECORD.iter_unpack(data.read_bytes())):
        got = kind.value(record[0])
        error = least_error(functions[i], kind, list(sample.values()), got, flushes)
        if not error <= worst[i][0]:
            worst[i] = (math.inf if math.isnan(error) else error, sample, got)
    return zip(functions, worst)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="the functions; by default, all")
    parser.add_argument("--spry", default="build/spry")
    parser.add_argument("--model", action="store_true", help=devices.on_model.__doc__)
    parser.add_argument("--type", action="append", choices=[kind.name for kind in KINDS])
    parser.add_argument("--count", type=int, default=400, help="random operands for each function")
    parser.add_argument("--table", action="store_true", help="print each worst error, as Markdown")
    options = parser.parse_args()
    g.get_context().precision = 128
    functions = [f for f in FUNCTIONS if f.name in options.names or not options.names]
    kinds = [kind for kind in KINDS if kind.name in (options.type or [kind.name])]
    if options.model:
        functions = [f for f in functions if f.in_library is not None]
        kinds = [kind for kind in kinds if kind.name != "half"]

    rows = {f.name: [f"`{f.name}`", "exact" if f.bound == EXACT else f.bound] for f in functions}
    failures = 0
    for kind in kinds:
        with tempfile.TemporaryDirectory() as folder:
            for function, (error, operands, got) in measure(kind, functions, options, Path(folder)):
                rows[function.name].append(f"{error:.2f}" if error else "exact")
                if error > bound_of(function, kind):
                    print(f"error: {kind.name} {function.name}{operands} is {got}: {error:.3g} ulp")
                    failures += 1
    if options.table:
        head = ["Function", "OpenCL's bound", *(kind.name for kind in kinds)]
        for row in [head, ["---"] * len(head), *rows.values()]:
            print("|", " | ".join(map(str, row)), "|")
    sys.exit(1 if failures else 0)


main()
