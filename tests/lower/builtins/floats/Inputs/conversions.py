"""Checks the computed conversions against a model that searches a list of each format's numbers.

`kernel` prints a kernel whose work-item i converts the input i, and `check FILE...` reads what runs
of it printed. A float's upper half takes every value, with each of some lower halves.
"""

import math
import re
import struct
import sys
from bisect import bisect_left
from functools import partial

COUNT = 1 << 16


class Format:
    def __init__(self, ir, exponent_bits, fraction_bits, specials, has_infinity=True):
        self.ir = ir
        self.bits = 1 + exponent_bits + fraction_bits
        self.sign = 1 << self.bits - 1
        self.has_infinity = has_infinity
        bias, one = (1 << exponent_bits - 1) - 1, 1 << fraction_bits
        self.finite = self.sign - specials
        # With one more than are finite, which stands for an overflow.
        self.numbers = [
            math.ldexp(code % one + one * (code >= one), max(code // one, 1) - bias - fraction_bits)
            for code in range(self.finite + 1)
        ]

    def value(self, code):
        size = code % self.sign
        if size > self.finite or (size == self.finite and not self.has_infinity):
            return math.nan
        number = self.numbers[size] if size < self.finite else math.inf
        return -number if code & self.sign else number

    def codes(self, x, clamps=False, by_chance=False):
        """Those that x may become, or None for any NaN."""
        if x != x:
            return None if self.finite < self.sign else range(2 * self.sign)
        size, numbers = abs(x), self.numbers
        above = min(bisect_left(numbers, size), self.finite)
        below = above - (numbers[above] > size)
        if not by_chance:
            excess = 2 * size - numbers[above] - numbers[below]
            above = below = above if excess > 0 or (excess == 0 and below % 2) else below
        if clamps or self.finite == self.sign or (by_chance and not self.has_infinity):
            above, below = min(above, self.finite - 1), min(below, self.finite - 1)
        if above == self.finite and not self.has_infinity:
            return None
        sign = self.sign if math.copysign(1, x) < 0 else 0
        return (below | sign, above | sign)


class Integers:
    def __init__(self, bits):
        self.ir, self.bits, self.sign = f"i{bits}", bits, 1 << bits - 1

    def value(self, code):
        return float((code ^ self.sign) - self.sign)

    def codes(self, x, clamps=False, by_chance=False):
        if x != x or not (clamps or -self.sign - 1 < x < self.sign):
            return range(2 * self.sign)
        x = max(-self.sign, min(x, self.sign - 1))
        wholes = (math.floor(x), math.ceil(x)) if by_chance else [round(x) if clamps else int(x)]
        return [whole % (2 * self.sign) for whole in wholes]


FORMATS = {
    "FP16": Format("half", 5, 10, 1 << 10),
    "BF16": Format("bfloat", 8, 7, 1 << 7),
    "TF32": Format("float", 8, 10, 1 << 10),
    "E4M3": Format("i8", 4, 3, 1, has_infinity=False),
    "E5M2": Format("i8", 5, 2, 1 << 2),
    "E2M1": Format("i4", 2, 1, 0),
    "Int4": Integers(4),
    "Int8": Integers(8),
}


def single(bits):
    return struct.unpack("f", struct.pack("I", bits))[0]


class Singles:
    """As a source, the floats with one lower half."""

    ir, bits = "float", 16

    def __init__(self, low):
        self.low = low

    def value(self, code):
        return single(code << 16 | self.low)


class Case:
    def __init__(self, callee, source, result, ir=None):
        self.callee, self.source, self.result = callee, source, result
        self.source_ir, self.result_ir = ir or (source.ir, result.ir)
        self.by_chance = "Stochastic" in callee
        self.codes = partial(result.codes, clamps="Clamp" in callee, by_chance=self.by_chance)
        self.count = 1 << source.bits


def named(stem, source, result, low=None):
    suffix = "EXT" if stem == "Convert" and "Int" not in source + result else "INTEL"
    callee = f"__builtin_spirv_{stem}{source}To{result}{suffix}"
    return Case(callee, FORMATS[source] if low is None else Singles(low), FORMATS[result])


def all_cases():
    wide, float8 = ("FP16", "BF16"), ("E4M3", "E5M2")
    for source in wide:
        yield from (named("Convert", source, to) for to in (*float8, "E2M1", "Int4"))
        yield from (named("ClampConvert", source, to) for to in (*float8, "Int4"))
        yield from (named("StochasticRound", source, to) for to in (*float8, "E2M1"))
        yield from (named("ClampStochasticRound", source, to) for to in (*float8, "Int4"))
    yield from (named("Convert", a, b) for a in (*float8, "E2M1", "Int4") for b in wide)
    yield from (named("Convert", a, b) for a in ("E2M1", "Int4") for b in float8)
    yield named("Convert", "Int4", "Int8")
    yield from (named("Convert", "FP32", to, low) for to in float8 for low in (0, 1, 0xFFFF))
    for low in (0x7FFF, 0x8000, 0x8001):
        yield Case("__spirv_ConvertFToBF16INTEL", Singles(low), FORMATS["BF16"], ("float", "i16"))
    for low in (0x0FFF, 0x1000, 0x1001, 0xF000):
        yield Case("__spirv_RoundFToTF32INTEL", Singles(low), FORMATS["TF32"])
    # TF32 holds each of these exactly.
    yield Case("__spirv_ConvertBF16ToFINTEL", FORMATS["BF16"], FORMATS["TF32"], ("i16", "float"))
    for source in float8:
        yield Case(f"__builtin_spirv_Convert{source}ToFP32EXT", FORMATS[source], FORMATS["TF32"])
    for stem in ("ClampConvert", "StochasticRound"):
        yield Case(f"__spirv_{stem}FToFINTEL", Singles(0xF000), FORMATS["FP16"])


def print_case(i, case, start):
    if isinstance(case.source, Singles):
        print(f"  %bits{i} = or i32 %upper, {case.source.low}")
    else:
        print(f"  %bits{i} = trunc i32 %id to i{case.source.bits}")
    bits = 32 if case.source_ir == "float" else case.source.bits
    print(f"  %x{i} = bitcast i{bits} %bits{i} to {case.source_ir}")
    seed = ", i32 %id" * case.by_chance
    print(f"  %y{i} = call {case.result_ir} @{case.callee}({case.source_ir} %x{i}{seed})")
    if case.result_ir == "float":
        print(f"  %word{i} = bitcast float %y{i} to i32")
    else:
        print(f"  %code{i} = bitcast {case.result_ir} %y{i} to i{case.result.bits}")
        print(f"  %word{i} = zext i{case.result.bits} %code{i} to i32")
    print(f"  %index{i} = add i32 %id, {start}")
    print(f"  %place{i} = getelementptr i32, ptr addrspace(1) %out, i32 %index{i}")
    print(f"  %is_input{i} = icmp ult i32 %id, {case.count}")
    print(f"  br i1 %is_input{i}, label %keep{i}, label %next{i}\nkeep{i}:")
    print(f"  store i32 %word{i}, ptr addrspace(1) %place{i}\n  br label %next{i}\nnext{i}:")


def print_kernel(cases):
    print(f"; KERNEL: test global={COUNT} local=64 u32[{sum(case.count for case in cases)}]")
    print('; PRINT:\ntarget triple = "spir64"\ndeclare i64 @_Z13get_global_idj(i32)')
    for case in {case.callee: case for case in cases}.values():
        seed = ", i32" * case.by_chance
        print(f"declare {case.result_ir} @{case.callee}({case.source_ir}{seed})")
    print("define spir_kernel void @test(ptr addrspace(1) %out) {")
    print("  %long = call i64 @_Z13get_global_idj(i32 0)")
    print("  %id = trunc i64 %long to i32\n  %upper = shl i32 %id, 16")
    start = 0
    for i, case in enumerate(cases):
        print_case(i, case, start)
        start += case.count
    print("  ret void\n}")


def check_chance(case, words):
    """A number goes up as often as it is near the next one, for the near and for the far alike."""
    totals = {False: [0.0, 0], True: [0.0, 0]}
    for code, word in enumerate(words):
        x = case.source.value(code)
        low, high = map(case.result.value, case.codes(x)) if abs(x) < 6 else (0, 0)
        nearness = (x - low) / (high - low) if low != high else 0
        if nearness > 0.05:
            totals[nearness > 0.5][0] += (case.result.value(word) == high) - nearness
            totals[nearness > 0.5][1] += 1
    for excess, count in totals.values():
        if abs(excess) > 2 * math.sqrt(count):  # four standard deviations, at least
            sys.exit(f"{case.callee}: {excess:+.0f} of {count} go up, beyond what is fair")


def check(cases, paths):
    runs = [list(map(int, re.findall(r"\d+", open(path).read().split(":")[-1]))) for path in paths]
    start = 0
    for case in cases:
        spare = 13 if case.result_ir == "float" else 0
        parts = [run[start : start + case.count] for run in runs]
        for code, *words in zip(range(case.count), *parts, strict=True):
            codes = case.codes(case.source.value(code))
            for path, word in zip(paths, words):
                got = word >> spare
                is_right = math.isnan(case.result.value(got)) if codes is None else got in codes
                if not is_right or got << spare != word:
                    sys.exit(f"{path}: {case.callee} of {code:#x} is {word:#x}, not in {codes}")
        if case.by_chance:
            check_chance(case, parts[0])
        start += case.count
    print(f"{start} results of {len(cases)} conversions are right")


if sys.argv[1] == "kernel":
    print_kernel(list(all_cases()))
else:
    check(list(all_cases()), sys.argv[2:])
