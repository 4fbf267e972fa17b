"""The three types, and the operands that the functions are tried on."""

import itertools
import math
import random
import re
import struct
from dataclasses import dataclass

import gmpy2 as g


@dataclass
class Kind:
    name: str
    code: str
    bits_name: str
    width: int
    precision: int

    def __post_init__(self):
        self.bias = (1 << (self.width - self.precision - 1)) - 1
        self.least_normal = 2.0 ** (1 - self.bias)
        self.context = g.ieee(self.width)

    def value(self, bits):
        data = (bits % (1 << self.width)).to_bytes(self.width // 8, "little")
        return struct.unpack(self.code, data)[0]

    def bits(self, x):
        return int.from_bytes(struct.pack(self.code, x), "little")

    def rounded(self, x):
        return self.context.mul(x, 1)

    def near(self, x, steps=0):
        return self.value(self.bits(float(self.rounded(g.mpfr(x)))) + steps)


KINDS = [
    Kind("half", "e", "ushort", 16, 11),
    Kind("float", "f", "uint", 32, 24),
    Kind("double", "d", "ulong", 64, 53),
]
INTEGERS = [0, 1, -1, 2, -2, 3, -3, 7, 2**24 + 1, 2**31 - 1, -(2**31)]
# The float and the double that lie nearest to a multiple of pi / 2, and the nearest small ones.
HARD_ANGLES = [16367173 * 2.0**72, 6381956970095103 * 2.0**797, 252.89820861816406, 45.553093477052]


def special_values(kind, operands):
    largest = kind.near(math.inf, -1)
    sizes = [0.0, 1.0, math.inf, largest, kind.value(1), kind.least_normal, 0.5, 2.0, 3.0, 1.5]
    sizes += [kind.near(1, -1), kind.near(1, 1), kind.near(2**kind.precision, -1)]
    if operands == 1:
        sizes += [kind.near(x) for x in [*HARD_ANGLES, 2.5, 4, 8, 10, 27, 1000]]
    return [math.nan] + [s * x for x in sizes[: {3: 5, 4: 3}.get(operands)] for s in (1, -1)]


def any_real(kind):
    choice, sign, steps = random.randrange(8), random.choice((1, 1, -1)), random.randint(-3, 3)
    if choice < 2:
        return kind.value(random.getrandbits(kind.width))
    if choice == 2:
        return sign * kind.near(2 ** random.uniform(-kind.precision - 2, kind.precision + 2))
    if choice == 3:
        offset = random.choice((1, -1)) * 2 ** -random.uniform(1, kind.precision)
        return sign * kind.near(1 + offset)
    if choice == 4:
        multiple = int(2 ** random.uniform(0, kind.precision / 2))
        return sign * kind.near(multiple * random.choice((0.5, math.pi / 2)), steps)
    return sign * kind.near(random.uniform(0, random.choice((1, 1, 2, 4, 30, kind.bias * 1.1))))


def related(kind, name, operands):
    """Changes later operands, so that the result is in range or cancels."""
    a, b = operands["a"], operands.get("b")
    if not math.isfinite(a) or a == 0:
        return
    if name in ("pow", "powr", "pown") and abs(a) != 1:
        exponent = random.uniform(-1.1, 1.1) * kind.bias / math.log2(abs(a))
        if name == "pown":
            operands["n"] = int(max(-(2**31), min(exponent, 2**31 - 1)))
        else:
            operands["b"] = kind.near(round(exponent) if a < 0 else exponent)
    elif name == "fma":
        operands["c"] = kind.near(-a * b * 2 ** random.choice((0, random.randint(-60, 60))))
        if random.random() < 0.3:  # short operands make ties
            operands["b"] = kind.near(random.randint(1, 15))
    elif name == "division" and random.random() < 0.5:
        operands["a"] = kind.near(b * kind.least_normal * 2 ** random.uniform(-kind.precision, 1))
    else:
        for later in sorted(set(operands) & set("bcd")):
            operands[later] = kind.near(a * random.choice((random.uniform(-4, 4), 2, 0.4)))


def operand_names(function):
    return sorted(set(re.findall(r"\b[abcdn]\b", function.call)))


def samples(kind, function, count):
    """All the combinations of special values, and so many others. A long run tries every half."""
    random.seed(function.name)
    names = operand_names(function)
    special = [INTEGERS if n == "n" else special_values(kind, len(names)) for n in names]
    yield from (dict(zip(names, values)) for values in itertools.product(*special))
    if names == ["a"] and 4 * count >= 1 << kind.width:
        yield from ({"a": kind.value(bits)} for bits in range(1 << kind.width))
        return
    for _ in range(count):
        integer = int(random.choice((1, -1)) * 2 ** random.uniform(0, random.choice((5, 11, 30))))
        operands = {n: integer if n == "n" else any_real(kind) for n in names}
        if len(names) > 1 and random.random() < 0.5:
            related(kind, function.name, operands)
        yield operands
