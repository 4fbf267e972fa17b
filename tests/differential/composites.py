"""Statements that take vectors and aggregates apart, and put them together."""

from ir_types import (
    I1,
    Array,
    I32,
    I64,
    Float,
    Int,
    Struct,
    Type,
    Value,
    Vector,
    holds,
    parts_of,
    splat,
)
from program import Function, Statement


def lane_index(f: Function, vector: Vector) -> Value:
    return f.below(vector.count, f.random.choice((I32, I32, I64, Int(8), Int(7))))


def lane_access(f: Function) -> None:
    type_ = f.vector_type()
    vector, index = f.value(type_), lane_index(f, type_)
    if f.chance(0.5):
        result = f.emit(type_.element, f"extractelement {vector}, {index}")
    else:
        result = f.emit(type_, f"insertelement {vector}, {f.value(type_.element)}, {index}")
    f.keep(result, may_be_any_nan=False)


def shuffle(f: Function) -> None:
    type_ = f.vector_type()
    count = f.random.choice(f.profile.lengths) if type_.element.bits <= 64 else 2
    mask = ", ".join(f"i32 {f.random.randrange(2 * type_.count)}" for _ in range(count))
    text = f"shufflevector {f.value(type_)}, {f.value(type_)}, <{count} x i32> <{mask}>"
    f.keep(f.emit(Vector(count, type_.element), text), may_be_any_nan=False)


def reduction(f: Function) -> None:
    type_ = f.vector_type()
    floats = holds(type_, Float)
    names = "fadd fmul fminimum fmaximum" if floats else "add mul and or xor smin smax umin umax"
    name = f.random.choice(names.split())
    start = [f.value(type_.element)] if name in ("fadd", "fmul") else []
    f.keep(f.intrinsic(type_.element, f"vector.reduce.{name}", *start, f.value(type_)))


def rearrangement(f: Function) -> None:
    type_ = f.vector_type()
    vector = f.value(type_)
    name = f.random.choice("reverse splice.left splice.right interleave deinterleave".split())
    if name == "interleave" and type_.count <= 8:
        whole = Vector(type_.count * 2, type_.element)
        result = f.intrinsic(whole, "vector.interleave2", vector, f.value(type_))
    elif name == "deinterleave" and type_.count % 2 == 0:
        halves = Struct((Vector(type_.count // 2, type_.element),) * 2)
        result = f.intrinsic(halves, "vector.deinterleave2", vector)
    elif name.startswith("splice") and type_.count > 1:
        offset = splat(I32, f.random.randrange(1, type_.count))
        result = f.intrinsic(type_, f"vector.{name}", vector, f.value(type_), offset)
    else:
        result = f.intrinsic(type_, "vector.reverse", vector)
    f.keep(result, may_be_any_nan=False)


def lane_mask(f: Function) -> None:
    mask = Vector(f.random.choice(f.profile.lengths), I1)
    if f.chance(0.5):
        f.keep(
            f.intrinsic(mask, "get.active.lane.mask", f.below(20), f.binary("add", f.below(30), 1))
        )
    else:
        f.keep(f.intrinsic(I32, "experimental.cttz.elts", f.value(mask), "i1 false"))


def aggregate_access(f: Function) -> None:
    whole = f.value(f.aggregate_type())
    part: Type = whole.type
    path: list[str] = []
    while isinstance(part, (Array, Struct)) and parts_of(part) and (not path or f.chance(0.6)):
        index = f.random.randrange(len(parts_of(part)))
        path.append(str(index))
        part = parts_of(part)[index]
    if not path:
        f.keep(whole)
    elif f.chance(0.5):
        f.keep(f.emit(part, f"extractvalue {whole}, {', '.join(path)}"), may_be_any_nan=False)
    else:
        f.keep(f.emit(whole.type, f"insertvalue {whole}, {f.value(part)}, {', '.join(path)}"))


COMPOSITES: tuple[Statement, ...] = (
    *(lane_access, shuffle, reduction, aggregate_access) * 2,
    rearrangement,
    lane_mask,
)
