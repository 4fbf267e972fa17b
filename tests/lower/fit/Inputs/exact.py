"""Runs operations that LLVM defines exactly on many numbers, and compares the bits with Python's.

exact.py SPRY FOLDER. Each invocation takes two operands from a buffer, and replaces the first.
"""

import itertools
import math
import random
import struct
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

CODES = {"half": "e", "float": "f", "double": "d", "i32": "i", "i64": "q", "i16": "h"}
BUFFER = 'target("spirv.VulkanBuffer", [0 x i32], 12, 1)'
SHADER = """target triple = "spirv1.6-unknown-vulkan1.3-compute"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" {{
  %h = call {buffer} @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %start = call ptr addrspace(11) @llvm.spv.resource.getpointer({buffer} %h, i32 0)
  %id = call i32 @llvm.spv.thread.id.i32(i32 0)
  %p = getelementptr [2 x {type}], ptr addrspace(11) %start, i32 %id
  %q = getelementptr {type}, ptr addrspace(11) %p, i32 1
  %a = load {type}, ptr addrspace(11) %p
  %b = load {type}, ptr addrspace(11) %q
  {body}
  store {type} %r, ptr addrspace(11) %p
  ret void
}}
"""
COUNT = 4096
spry, folder = sys.argv[1], Path(sys.argv[2])
folder.mkdir(exist_ok=True)
random.seed(1)


def rounded(kind, x):
    try:
        return struct.unpack(CODES[kind], struct.pack(CODES[kind], x))[0]
    except OverflowError:
        return math.copysign(math.inf, x)


def any_bits(kind):
    return struct.unpack(CODES[kind], random.randbytes(struct.calcsize(CODES[kind])))[0]


def run(kind, lanes, body, pairs, model):
    pairs = list(itertools.islice(pairs, COUNT))
    groups = [pairs[i : i + lanes] for i in range(0, COUNT, lanes)]
    numbers = [pair[side] for group in groups for side in (0, 1) for pair in group]
    layout = struct.Struct(f"<{len(numbers)}{CODES[kind]}")
    whole = f"<{lanes} x {kind}>" if lanes > 1 else kind
    source, module, data = folder / "a.ll", folder / "a.spv", folder / "a.bin"
    source.write_text(SHADER.format(buffer=BUFFER, type=whole, body=body.replace("T", whole)))
    data.write_bytes(layout.pack(*numbers))
    subprocess.run([spry, source, "-o", module], check=True)
    subprocess.run(["spirv-val", "--target-env", "vulkan1.3", module], check=True)
    launch = ["--groups", f"{len(groups) // 64},1,1", "--buffer", f"0,0,storage,{data}"]
    subprocess.run(["vkrun", "--compute", module, *launch], check=True)
    results = layout.unpack(data.read_bytes())
    for i, (a, b) in enumerate(pairs):
        got, wanted = results[i // lanes * 2 * lanes + i % lanes], model(a, b)
        assert repr(got) == repr(wanted), f"{body} of {kind} {a}, {b} is {got}, not {wanted}"


def float_pairs(kind):
    least = struct.unpack(CODES[kind], (1).to_bytes(struct.calcsize(CODES[kind]), "little"))[0]
    sizes = [0.0, least, 3 * least, 1025 * least, 0.1, 1.0, 3.0, 6.0, 6e4, math.inf, math.nan]
    yield from itertools.product([rounded(kind, s * x) for x in sizes for s in (1, -1)], repeat=2)
    while True:
        yield any_bits(kind), any_bits(kind)
        yield any_bits(kind), least * random.getrandbits(random.randint(1, 14)) * 1.0


def fmod(a, b):
    return math.nan if math.isinf(a) or b == 0 else math.fmod(a, b)


def near_ties(wide, narrow):
    limits = [65504.0, 65519.9, 65520.0, 1e5, 2.0**128 - 2.0**103, 2.0**128 - 2.0**104, math.nan]
    yield from ((rounded(wide, s * x), 0) for x in [*limits, 0.0, math.inf] for s in (1, -1))
    digits, least, most = {"half": (11, -36, 5), "float": (24, -124, 104)}[narrow]  # floats may be flushed
    while True:
        halves = random.getrandbits(digits + 1) + random.choice([0, 0, 2.0**-10, -(2.0**-10)])
        halves = random.choice([halves, halves, random.randint(1, 40) / 4])
        yield rounded(wide, halves * 2.0 ** random.randint(least, most)), 0
        yield -abs(any_bits(wide)) % -70000.0, 0


def integer_pairs(kind):
    while True:
        yield any_bits(kind), any_bits(kind) >> random.randint(0, 10) or 7


def truncated_remainder(a, b):
    return abs(a) % abs(b) * (-1 if a < 0 else 1)


for kind, lanes in ("float", 1), ("double", 1), ("half", 2):
    pairs = ((rounded(kind, a), rounded(kind, b)) for a, b in float_pairs(kind))
    run(kind, lanes, "%r = frem T %a, %b", pairs, fmod)
for kind, lanes in ("i32", 4), ("i64", 1), ("i16", 2):
    run(kind, lanes, "%r = srem T %a, %b", integer_pairs(kind), truncated_remainder)
for wide, narrow, lanes in ("float", "half", 2), ("double", "half", 1), ("double", "float", 1):
    to = f"<{lanes} x {narrow}>" if lanes > 1 else narrow
    body = f"%n = fptrunc T %a to {to}\n%r = fpext {to} %n to T"
    run(wide, lanes, body, near_ties(wide, narrow), lambda a, _, to=narrow: rounded(to, a))

whole_numbers = [(float(random.randint(1, 99)), float(random.randint(100, 199))) for _ in range(COUNT)]
for body, model in {
    "%s = fadd contract T %a, 0x4200000000000000\n%r = fsub contract T %s, 0x4200000000000000": (
        lambda a, b: 0.0
    ),
    "%m = fmul contract T %a, %b\n%r = fsub contract T %m, %a": lambda a, b: a * b - a,
    "%m = fmul contract T %a, %b\n%r = fsub contract T %a, %m": lambda a, b: a - a * b,
    "%m = fmul contract T %a, %b\n%r = fadd contract T %b, %m": lambda a, b: b + a * b,
}.items():
    run("float", 1, body, whole_numbers, model)
for body, model in {
    "%r = fmul T %a, 0.0": lambda a, b: a * 0.0,
    "%r = fdiv T %a, -0.0": lambda a, b: a * -math.inf,
    "%r = fsub T %a, %a": lambda a, b: a - a,
    "%z = fmul T %a, 0.0\n%r = fadd T %z, 0.0": lambda a, b: a * 0.0 + 0.0,
    "%c = fcmp une T %a, %a\n%r = uitofp i1 %c to T": lambda a, b: float(math.isnan(a)),
}.items():
    normal = ((a, b) for a, b in float_pairs("float") if not 0 < abs(a) < 2.0**-126)
    run("float", 1, body, normal, model)


def directed(kind, nearest, compare, mode):
    """`compare` gives the sign of a number less the exact result, which is positive."""
    step = {(-1, "upward"): 1, (1, "downward"): -1}.get((compare(Fraction(nearest)), mode), 0)
    bits = int.from_bytes(struct.pack(CODES[kind], nearest), "little") + step
    return struct.unpack(CODES[kind], bits.to_bytes(struct.calcsize(CODES[kind]), "little"))[0]


def sign(x):
    return (x > 0) - (x < 0)


for kind, mode in ("half", "upward"), ("float", "downward"), ("double", "upward"):
    numbers = [rounded(kind, random.choice((random.uniform(0.1, 99), 4))) for _ in range(2 * COUNT)]
    for name, operands, estimate, excess in (
        ("fmul", "T %a, T %b", lambda a, b: a * b, lambda r, a, b: r - a * b),
        ("fdiv", "T %a, T %b", lambda a, b: a / b, lambda r, a, b: r * b - a),
        ("sqrt", "T %a", lambda a, _: math.sqrt(a), lambda r, a, _: r * r - a),
    ):

        def model(a, b):
            nearest = rounded(kind, estimate(a, b))
            return directed(kind, nearest, lambda r: sign(excess(r, *map(Fraction, (a, b)))), mode)

        body = f"%r = call T @llvm.experimental.constrained.{name}({operands}, "
        body += f'metadata !"round.{mode}", metadata !"fpexcept.ignore")'
        run(kind, 1, body, zip(numbers[::2], numbers[1::2]), model)
