"""Statements that compute with integers and floats, or vectors of them."""

from ir_types import (
    BFLOAT,
    FLOAT,
    I1,
    I32,
    Float,
    Int,
    Struct,
    Type,
    Value,
    Vector,
    bits_of,
    holds,
    lanes_of,
    like,
    scalar_of,
    splat,
)
from program import Function, Statement

INTEGER_PREDICATES = "eq ne ugt uge ult ule sgt sge slt sle".split()
FLOAT_PREDICATES = "false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true".split()


def integer_operation(f: Function) -> None:
    type_ = f.number_type(Int)
    opcode = f.random.choice("add sub mul and or xor".split())
    f.keep(f.binary(opcode, f.value(type_), f.value(type_)))


def shift(f: Function) -> None:
    type_ = f.number_type(Int)
    value, amount = f.value(type_), f.below(scalar_of(type_).bits, type_)
    name = f.random.choice("shl lshr ashr shl lshr ashr sshl.sat ushl.sat".split())
    f.keep(
        f.intrinsic(type_, name, value, amount) if "." in name else f.binary(name, value, amount)
    )


def divisor(f: Function, like_value: Value, is_signed: bool) -> Value:
    """Neither 0 nor, if it is signed, -1."""
    value = f.value(like_value.type)
    moved = f.binary("add", value, 1) if is_signed else value
    return f.select(f.compare("ule", moved, int(is_signed)), splat(value.type, 1), value)


def division(f: Function) -> None:
    left = f.value(f.number_type(Int))
    signed = scalar_of(left.type).bits > 1 and f.chance(0.5)
    opcode = ("s" if signed else "u") + f.random.choice(("div", "rem"))
    f.keep(f.binary(opcode, left, divisor(f, left, signed)))


def comparison(f: Function) -> None:
    """Several of one pair, which is often equal or unordered."""
    left = f.value(f.number_type())
    right, scalar = f.value(left.type), scalar_of(left.type)
    if f.chance(0.4):
        special = (
            splat(left.type, scalar.nan) if isinstance(scalar, Float) and f.chance(0.6) else left
        )
        right = f.select(f.value(like(left.type, I1)), special, right)
    predicates = FLOAT_PREDICATES if isinstance(scalar, Float) else INTEGER_PREDICATES
    for predicate in f.random.sample(predicates, len(predicates) // 3):
        f.keep(f.compare(predicate, left, right))


def selection(f: Function) -> None:
    type_ = f.any_type()
    by_lane = isinstance(type_, Vector) and f.chance(0.7)
    condition = f.value(like(type_, I1)) if by_lane else f.condition()
    chosen = f.select(condition, f.value(type_), f.value(type_))
    f.keep(f.emit(type_, f"freeze {chosen}") if f.chance(0.1) else chosen, may_be_any_nan=False)


def resize(f: Function) -> None:
    value = f.value(f.number_type(Int))
    type_ = f.scalar_like(value.type, Int)
    widens = bits_of(type_) > bits_of(value.type)
    f.keep(f.cast(f.random.choice(("sext", "sext", "zext")) if widens else "trunc", value, type_))


def bit_intrinsic(f: Function) -> None:
    type_ = f.number_type(Int)
    value = f.value(type_)
    name = f.random.choice("ctpop ctlz cttz abs bitreverse bswap fshl fshr".split())
    if name == "bswap" and scalar_of(type_).bits % 16:
        name = "bitreverse"
    args: list[Value | str] = [value]
    if name in ("ctlz", "cttz", "abs"):
        args.append("i1 false")
    elif name in ("fshl", "fshr"):
        args += [value if f.chance(0.3) else f.value(type_), f.value(type_)]
        if scalar_of(type_).bits > 128:  # LLVM has no remainder of this width for the amount
            args[2] = splat(type_, f.random.getrandbits(12))
    f.keep(f.intrinsic(type_, name, *args))


def binary_intrinsic(f: Function) -> None:
    type_ = f.number_type(Int)
    name = f.random.choice("su") + f.random.choice("min max add.sat sub.sat cmp".split())
    result = like(type_, Int(f.random.choice((2, 8, 32)))) if name.endswith("cmp") else type_
    f.keep(f.intrinsic(result, name, f.value(type_), f.value(type_)))


def overflow(f: Function) -> None:
    type_ = f.number_type(Int)
    name = f.random.choice("su") + f.random.choice(("add", "sub", "mul")) + ".with.overflow"
    f.keep(f.intrinsic(Struct((type_, like(type_, I1))), name, f.value(type_), f.value(type_)))


def fixed_point(f: Function) -> None:
    """LLVM rounds these down. Its code generator has them for scalars of up to 64 bits."""
    type_ = Int(max(2, f.integer_type(wide=0).bits))
    signed, divides = f.chance(0.5), f.chance(0.4)
    left = f.value(type_)
    right = divisor(f, left, signed) if divides else f.value(type_)
    name = f"{'s' if signed else 'u'}{'div' if divides else 'mul'}.fix.sat"
    scale = f.random.randrange(min(type_.bits, 63))  # one more needs a division of 256 bits
    f.keep(f.intrinsic(type_, name, left, right, splat(I32, scale)))


def bitcast(f: Function) -> None:
    type_ = f.number_type()
    value, bits = f.value(type_), bits_of(type_)
    elements: list[Int | Float] = [*map(Int, sorted(set(f.profile.widths))), *f.profile.floats]
    choices: list[Type] = [e for e in elements if e.bits == bits]
    choices += [
        Vector(bits // e.bits, e) for e in elements if bits % e.bits == 0 and bits <= 33 * e.bits
    ]
    if bits <= max(f.profile.wide_widths, default=64):
        choices.append(Int(bits))
    if not f.profile.subnormals:
        choices = [choice for choice in choices if not holds(choice, Float)]
    result = f.random.choice(choices or [value.type])
    narrow, wide = sorted((scalar_of(value.type).bits, scalar_of(result).bits))
    if wide % narrow:  # opt folds such a cast of a constant wrongly
        value = f.load_input(type_)
    f.keep(f.cast("bitcast", value, result))


def float_operation(f: Function) -> None:
    type_ = f.number_type(Float)
    opcode = f.random.choice("fadd fsub fmul fadd fsub fmul fdiv frem fneg".split())
    left = f.value(type_)
    f.keep(
        f.emit(type_, f"fneg {left}")
        if opcode == "fneg"
        else f.binary(opcode, left, f.value(type_))
    )


def unfused_product_and_sum(f: Function) -> None:
    type_ = f.number_type(Float)
    left, right, addend = f.value(type_), f.value(type_), f.value(type_)
    f.keep(f.binary("fadd", f.binary("fmul", left, right), addend))


def float_intrinsic(f: Function) -> None:
    type_ = f.number_type(Float)
    names = "fabs sqrt floor ceil trunc rint nearbyint round roundeven copysign copysign fma"
    name = f.random.choice(names.split())
    # LLVM rounds the first twice, and fails on the second.
    if (name == "fma" and scalar_of(type_).bits == 16) or (
        name == "copysign" and scalar_of(type_) == BFLOAT
    ):
        name = "fabs"
    count = {"copysign": 2, "fma": 3}.get(name, 1)
    args = [f.value(type_) for _ in range(count)]
    if name == "sqrt":  # LLVM would fold away the test for its NaN
        args = [f.intrinsic(type_, "fabs", *args)]
    f.keep(f.intrinsic(type_, name, *args))


def float_extreme(f: Function) -> None:
    type_ = f.number_type(Float)
    name = f.random.choice(("min", "max")) + f.random.choice(("num", "imum", "imumnum"))
    result = f.intrinsic(type_, name, f.value(type_), f.value(type_))
    # LLVM's minnum and maxnum for x86 do not order the zeros.
    f.keep(f.binary("fadd", result, 0) if name[3:] == "num" else result)


def float_parts(f: Function) -> None:
    type_ = f.number_type(Float)
    name = f.random.choice(("is.fpclass", "ldexp", "frexp", "modf"))
    if name in ("frexp", "modf"):  # LLVM fails on vectors, and on 16 bits
        type_ = FLOAT if scalar_of(type_).bits == 16 else scalar_of(type_)
    value, integers = f.value(type_), like(type_, I32)
    if name == "is.fpclass":
        f.keep(f.intrinsic(like(type_, I1), name, value, splat(I32, f.random.getrandbits(10))))
    elif name == "ldexp":
        exponent = f.binary("srem", f.value(integers), f.random.choice((20, 300, 3000)))
        f.keep(f.intrinsic(type_, name, value, exponent))
    else:
        second = integers if name == "frexp" else type_
        pair = f.intrinsic(Struct((type_, second)), name, value)
        f.keep(f.emit(type_, f"extractvalue {pair}, 0"))
        part = f.emit(second, f"extractvalue {pair}, 1")
        if name == "frexp":  # the exponent of an infinity or a NaN is unspecified
            finite = f.intrinsic(like(type_, I1), "is.fpclass", value, splat(I32, 0x1F8))
            part = f.select(finite, part, splat(second, 0))
        f.keep(part)


def special_floats(f: Function) -> None:
    """NaNs, infinities and zeros, in the forms that a driver is tempted to simplify."""
    sign, one = 1 << 31, FLOAT.power_of_two(0)
    specials = (0, 0, sign, sign, FLOAT.infinity, FLOAT.infinity | sign, FLOAT.nan, one, one | sign)
    left, other = (f.load_words(FLOAT, f.random.choice(specials)) for _ in range(2))
    for _ in range(3):
        right = f.random.choice((left, other, splat(FLOAT, f.random.choice(specials))))
        pair = f.random.sample((left, right), 2)
        name = f.random.choice("fadd fsub fmul fmul fcmp select minimum maximum copysign".split())
        if name in ("fcmp", "select"):
            holds_true = f.compare(f.random.choice(FLOAT_PREDICATES), *pair)
            f.keep(holds_true if name == "fcmp" else f.select(holds_true, *pair))
        else:
            f.keep(f.binary(name, *pair) if name[0] == "f" else f.intrinsic(FLOAT, name, *pair))


def near_tie(f: Function, value: Value, narrow: Type) -> Value:
    """Sets the bits that `narrow` lacks to a half, or to just more or less."""
    wide, short = scalar_of(value.type), scalar_of(narrow)
    assert isinstance(wide, Float) and isinstance(short, Float)
    half = 1 << (wide.fraction_bits - short.fraction_bits - 1)
    bits = f.binary("and", f.cast("bitcast", value, like(value.type, Int(wide.bits))), -2 * half)
    tie = f.cast("bitcast", f.binary("or", bits, half + f.random.choice((-1, 0, 0, 1))), value.type)
    return tie if f.profile.subnormals else f.select(f.compare("oeq", value, 0), value, tie)


def float_resize(f: Function) -> None:
    value = f.value(f.number_type(Float))
    type_ = f.scalar_like(value.type, Float)
    if bits_of(type_) > bits_of(value.type):
        f.keep(f.cast("fpext", value, type_))
    elif bits_of(type_) < bits_of(value.type):
        f.keep(f.cast("fptrunc", near_tie(f, value, type_) if f.chance(0.6) else value, type_))


def integer_to_float(f: Function) -> None:
    value = f.value(f.number_type(Int))
    type_ = f.scalar_like(value.type, Float)
    width, scalar = scalar_of(value.type).bits, scalar_of(type_)
    # LLVM rounds twice on the way to bfloat, and overflows wrongly from very wide integers.
    if (scalar == BFLOAT and width > 24) or (width > 128 and scalar.bits < 64) or width > 1000:
        value = f.resize(value, like(value.type, Int(24)))
    f.keep(f.cast(f.random.choice(("sitofp", "uitofp")), value, type_), may_be_any_nan=False)


def float_to_integer(f: Function) -> None:
    value = f.value(f.number_type(Float))
    type_, scalar = f.scalar_like(value.type, Int), scalar_of(value.type)
    assert isinstance(scalar, Float)
    signed, width = f.chance(0.5), scalar_of(type_).bits
    opcode = "fptosi" if signed else "fptoui"
    if f.chance(0.5) and width <= (128 if lanes_of(type_) == 1 else 64):
        f.keep(f.intrinsic(type_, opcode + ".sat", value))
        return
    size = f.intrinsic(value.type, "fabs", value)
    fits = f.compare("olt", size, scalar.power_of_two(width - signed))
    f.keep(f.cast(opcode, f.select(fits, value if signed else size, splat(value.type, 0)), type_))


INTEGERS: tuple[Statement, ...] = (
    *(integer_operation, shift, resize, bit_intrinsic) * 3,
    *(division, comparison, selection, binary_intrinsic, overflow, bitcast) * 2,
    fixed_point,
)
FLOATS: tuple[Statement, ...] = (
    *(float_operation, float_intrinsic, float_extreme, float_parts, float_to_integer) * 2,
    unfused_product_and_sum,
    special_floats,
    float_resize,
    float_resize,
    integer_to_float,
)
