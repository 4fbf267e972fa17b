"""Statements that use memory: objects in each address space, punning, atomics and pointers."""

import re
from dataclasses import dataclass

from ir_types import (
    I1,
    I8,
    I32,
    I64,
    Array,
    Float,
    Int,
    Number,
    Struct,
    Type,
    Value,
    Vector,
    bits_of,
    holds,
    parts_of,
    round_up,
    splat,
    whole_bytes,
)
from program import Function, Statement

REGION = 48  # bytes
PRIVATE, GLOBAL, CONSTANT, LOCAL, GENERIC = range(5)


@dataclass(frozen=True)
class Pointer:
    space: int
    name: str

    @property
    def type(self) -> str:
        return f"ptr addrspace({self.space})"

    def __str__(self) -> str:
        return f"{self.type} {self.name}"


def element_at(f: Function, type_: Type, start: Pointer, *indices: Value) -> Pointer:
    inbounds = " inbounds" if f.chance(0.5) else ""
    text = f"getelementptr{inbounds} {type_}, {start}, {', '.join(map(str, indices))}"
    return Pointer(start.space, f.name_of(text))


def define_global(f: Function, space: int, contents: str, linkage: str = "internal") -> Pointer:
    name = f.program.new_symbol()
    kind = "constant" if space == CONSTANT else "global"
    f.program.definitions.append(
        f"{name} = {linkage} addrspace({space}) {kind} {contents}, align 16"
    )
    return Pointer(space, name)


def new_object(f: Function, type_: Type, is_kept: bool = False) -> Pointer:
    """Writable, with undefined contents. An alloca whose address is kept cannot be in a loop."""
    if f.chance(0.6):
        if is_kept:
            return Pointer(PRIVATE, f.entry_slot(str(type_)))
        return Pointer(PRIVATE, f.name_of(f"alloca {type_}, align 16"))
    space = f.random.choice(f.profile.variable_spaces)
    if space == LOCAL and isinstance(type_, Array) and not parts_of(type_):
        space = PRIVATE  # or the host would have to give it a size
    return define_global(f, space, f"{type_} {'undef' if space == LOCAL else 'zeroinitializer'}")


def maybe_generic(f: Function, pointer: Pointer) -> Pointer:
    if pointer.space == CONSTANT or f.chance(0.8):
        return pointer
    generic = Pointer(GENERIC, f.name_of(f"addrspacecast {pointer} to ptr addrspace(4)"))
    if f.chance(0.7):
        return generic
    return Pointer(pointer.space, f.name_of(f"addrspacecast {generic} to {pointer.type}"))


def part_of(f: Function, type_: Type, pointer: Pointer) -> tuple[Type, Pointer]:
    part, indices = type_, [splat(I32, 0)]
    while isinstance(part, (Array, Struct)) and parts_of(part) and f.chance(0.8):
        index = f.random.randrange(len(parts_of(part)))
        indices.append(f.below(part.count) if isinstance(part, Array) else splat(I32, index))
        part = parts_of(part)[index]
    return part, element_at(f, type_, pointer, *indices)


def load(f: Function, type_: Type, pointer: Pointer, alignment: int = 1) -> Value:
    return f.emit(type_, f"load {type_}, {pointer}, align {alignment}")


def typed_object(f: Function) -> None:
    """Stores a value, changes a part of it, and loads a part or the whole."""
    type_ = f.any_type()
    pointer = maybe_generic(f, new_object(f, type_))
    f.do(f"store {f.value(type_)}, {pointer}, align 16")
    part, address = part_of(f, type_, pointer)
    if part != type_:
        f.do(f"store {f.value(part)}, {address}, align 1")
    part, address = part_of(f, type_, pointer)
    f.keep(load(f, part, address), may_be_any_nan=False)


def initialized_global(f: Function) -> None:
    type_ = Array(f.random.randint(1, 3), f.any_type())
    space = f.random.choice((*f.profile.variable_spaces[:2], CONSTANT))
    pointer = define_global(f, space, str(f.constant(type_)))
    if f.chance(0.2):
        name = f.program.new_symbol()
        f.program.definitions.append(f"{name} = internal alias {type_}, {pointer}")
        pointer = Pointer(pointer.space, name)
    part, address = part_of(f, type_, maybe_generic(f, pointer))
    f.keep(load(f, part, address), may_be_any_nan=False)


def layout(f: Function) -> None:
    """Shows where a part lies. The host aligns integers wider than 64 bits differently."""
    type_ = f.aggregate_type()
    if any(int(bits) > 64 for bits in re.findall(r"i(\d+)", str(type_))):
        return
    start = new_object(f, Array(2, type_), is_kept=True)
    _, part = part_of(f, Array(2, type_), start)
    ends = [f.emit(I64, f"ptrtoint {pointer} to i64") for pointer in (part, start)]
    f.keep(f.binary("sub", *ends))


# ---- Regions of bytes, all of which are defined, and end up in the output


def output_region(f: Function) -> Pointer:
    offset = f.program.reserve_output(REGION, f"the bytes of %v{f.name_count + 1}", alignment=16)
    return Pointer(f.profile.buffer_space, f.address("%out", offset).split()[-1])


def copy(f: Function, name: str, to: Pointer, source: Pointer, size: Value, alignment: int) -> None:
    ends = [f"{pointer.type} align {alignment} {pointer.name}" for pointer in (to, source)]
    f.do(f"call void @llvm.{name}({ends[0]}, {ends[1]}, {size}, i1 false)")


def begin_region(f: Function, is_kept: bool = False) -> Pointer:
    types: tuple[Type, ...] = (
        Array(REGION, I8),
        Array(REGION // 4, I32),
        Struct((I64, Array(REGION // 8 - 1, I64))),
    )
    region = output_region(f) if f.chance(0.4) else new_object(f, f.random.choice(types), is_kept)
    source = f.address("%in", f.add_input(f.random.randbytes(REGION))).split()[-1]
    copy(f, "memcpy", region, Pointer(f.profile.buffer_space, source), splat(I64, REGION), 4)
    return maybe_generic(f, region)


def end_region(f: Function, region: Pointer) -> None:
    what = f.lines[-1].strip()
    shown = output_region(f)
    f.program.shown[-1] = (f.program.shown[-1][0], f"the memory after {what}")
    copy(f, "memcpy", shown, region, splat(I32, REGION), 16)


def place_in(f: Function, region: Pointer, size: int, alignment: int) -> Pointer:
    index = f.below((REGION - size) // alignment + 1, f.random.choice((I32, I64)))
    if f.chance(0.5):
        return element_at(f, Int(8 * alignment), region, index)
    return element_at(f, I8, region, f.binary("mul", index, alignment))


def small_number_type(f: Function) -> Number:
    while bits_of(whole_bytes(type_ := f.number_type())) > 8 * REGION:
        pass
    return type_


def punning(f: Function) -> None:
    region = begin_region(f)
    for _ in range(2):
        type_, alignment = small_number_type(f), f.random.choice((1, 2, 4, 8))
        filled = Int(round_up(bits_of(type_), 8))
        place = place_in(f, region, filled.bits // 8, alignment)
        if filled.bits == bits_of(type_) and f.chance(0.5):
            if f.profile.subnormals or not holds(type_, Float):
                f.keep(load(f, type_, place, alignment))
            continue
        f.do(f"store {f.value(type_)}, {place}, align {alignment}")
        if filled.bits != bits_of(type_):  # the bits that fill the last byte are unspecified
            f.keep(load(f, type_, place, alignment))
            f.do(f"store {splat(filled, 0)}, {place}, align {alignment}")
    end_region(f, region)


def block_operation(f: Function) -> None:
    region, alignment = begin_region(f), f.random.choice((1, 2, 4, 8))
    most = f.random.randint(0, REGION - 8)
    size = f.below(most + 1, f.random.choice((I32, I64)))
    if f.chance(0.3):
        size = f.binary("and", size, -alignment)
    to = place_in(f, region, most, alignment)
    if f.chance(0.4):
        start = f"{to.type} align {alignment} {to.name}"
        f.do(f"call void @llvm.memset({start}, {f.value(I8)}, {size}, i1 false)")
    elif f.chance(0.7):
        copy(f, "memmove", to, place_in(f, region, most, alignment), size, alignment)
    else:
        copy(f, "memcpy", to, place_in(f, begin_region(f), most, alignment), size, alignment)
    end_region(f, region)


INTEGER_UPDATES = (
    "xchg add sub and nand or xor max min umax umin uinc_wrap udec_wrap usub_cond usub_sat"
)
FLOAT_UPDATES = "xchg fadd fsub fmaximum fminimum fmax fmin"


def atomic(f: Function) -> None:
    region = begin_region(f)
    is_float = f.profile.floats and f.chance(0.25)
    type_ = f.scalar_type(Float, 0) if is_float else Int(f.random.choice((8, 16, 32, 64)))
    place = place_in(f, region, type_.bits // 8, type_.bits // 8)
    scope = f.random.choice(("", 'syncscope("workgroup") ', 'syncscope("device") '))
    value, aligned = f.value(type_), f", align {type_.bits // 8}"
    if is_float or f.chance(0.3):
        ordering = f.random.choice(("unordered", "monotonic", "release", "seq_cst"))
        f.do(f"store atomic {value}, {place} {scope}{ordering}{aligned}")
    ordering = f.random.choice(("monotonic", "acquire", "release", "acq_rel", "seq_cst"))
    if not is_float and f.chance(0.3):
        text = f"cmpxchg {place}, {value}, {f.value(type_)} {scope}{ordering} monotonic{aligned}"
        f.keep(f.emit(Struct((type_, I1)), text))
    else:
        name = f.random.choice((FLOAT_UPDATES if is_float else INTEGER_UPDATES).split())
        f.keep(
            f.emit(type_, f"atomicrmw {name} {place}, {f.value(type_)} {scope}{ordering}{aligned}")
        )
    if f.chance(0.2):
        f.do(f"fence {scope}seq_cst")
    if is_float or f.chance(0.3):
        result = f.emit(type_, f"load atomic {type_}, {place} {scope}acquire{aligned}")
        result = f.keep(f.binary("fadd", result, 0) if is_float else result)
        f.do(f"store {result}, {place}{aligned}")  # with a fixed NaN and a positive zero
    end_region(f, region)


def masked_access(f: Function) -> None:
    region, element = begin_region(f), Int(f.random.choice((8, 16, 32, 64)))
    size = element.bits // 8
    type_ = Vector(min(f.random.choice(f.profile.lengths), REGION // size, 8), element)
    mask, value = f.value(Vector(type_.count, I1)), f.value(type_)
    names = f.random.choice((("load", "store"), ("gather", "scatter")))
    if region.space == PRIVATE and f.chance(0.5):
        names = ("expandload", "compressstore")
    if names[0] == "gather":
        indices = f.below(REGION // size, Vector(type_.count, I32))
        pointers = f.name_of(f"getelementptr {element}, {region}, {indices}")
        where = f"<{type_.count} x {region.type}> align {size} {pointers}"
    else:
        where = f"{region.type} align {size} {place_in(f, region, size * type_.count, size).name}"
    if f.chance(0.5):
        f.keep(f.intrinsic(type_, f"masked.{names[0]}", where, mask, value))
    else:
        f.do(f"call void @llvm.masked.{names[1]}({value}, {where}, {mask})")
    end_region(f, region)


def pointer_detour(f: Function, pointer: Pointer, other: Pointer) -> str:
    """One of the two pointers, or one near it, by a roundabout way."""
    way = f.random.randrange(6)
    if way == 0:
        return f.name_of(f"select {f.condition()}, {pointer}, {other}")
    if way == 1:
        number = f.emit(I64, f"ptrtoint {pointer} to i64")
        return f.name_of(f"inttoptr {f.binary('and', number, -8)} to {pointer.type}")
    if way == 2:
        return f.name_of(f"call {pointer.type} @llvm.ptrmask({pointer}, i64 -16)")
    pair = f"<2 x {pointer.type}>" if way == 3 else f"[2 x {pointer.type}]"
    insert, index = ("insertelement", "i32 ") if way == 3 else ("insertvalue", "")
    both = f.name_of(f"{insert} {pair} poison, {pointer}, {index}0")
    both = f.name_of(f"{insert} {pair} {both}, {other}, {index}1")
    if way == 3:
        return f.name_of(f"extractelement {pair} {both}, {f.below(2)}")
    slots = Pointer(PRIVATE, f.name_of(f"alloca {pair}, align 8"))
    f.do(f"store {pair} {both}, {slots}, align 8")
    return f.name_of(f"load {pointer.type}, {element_at(f, I64, slots, f.below(2))}, align 8")


def pointers(f: Function) -> None:
    region = begin_region(f, is_kept=True)
    first, second = place_in(f, region, 4, 4), place_in(f, region, 4, 4)
    predicate = f.random.choice("eq ne ult ule ugt uge".split())
    f.keep(f.emit(I1, f"icmp {predicate} {first}, {second.name}"))
    chosen = Pointer(region.space, pointer_detour(f, first, second))
    f.do(f"store {f.value(I32)}, {chosen}, align 4")
    end_region(f, region)


def pointer_table(f: Function) -> None:
    """Pointers in an initialiser, made by constant expressions."""
    space, type_ = f.random.choice((PRIVATE, GLOBAL, CONSTANT)), Array(4, I32)
    target = define_global(f, space, str(f.constant(type_)))
    entries = [
        f"{target.type} getelementptr (i8, {target}, i64 {4 * f.random.randrange(4)})"
        for _ in range(2)
    ]
    # opt would make a relative table of an internal one, and fail on its address space.
    table = define_global(f, GLOBAL, f"[2 x {target.type}] [{', '.join(entries)}]", "dso_local")
    entry = f.name_of(f"load {target.type}, {element_at(f, I64, table, f.below(2))}, align 8")
    f.keep(load(f, I32, Pointer(space, entry), 4))
    f.keep(f.emit(I32, f"load i32, {entries[0]}, align 4"))


MEMORY: tuple[Statement, ...] = (
    *(typed_object, punning, atomic) * 2,
    initialized_global,
    layout,
    block_operation,
    masked_access,
    pointers,
    pointer_table,
)
