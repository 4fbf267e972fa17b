"""A program in the making: its functions, its input, and what each byte of its output shows.

A program is `@pSEED(ptr %out, ptr %in)`. It has no undefined behaviour and shows no poison, and
each NaN that it computes is replaced by one fixed NaN, so every byte of its output is defined.
"""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from ir_types import (
    BFLOAT,
    DOUBLE,
    FLOAT,
    HALF,
    I1,
    I32,
    Array,
    Float,
    Int,
    Number,
    Scalar,
    Struct,
    Type,
    Value,
    Vector,
    bits_of,
    holds,
    lanes_of,
    leaves_of,
    like,
    parts_of,
    round_up,
    scalar_of,
    scalar_text,
    splat,
    whole_bytes,
)

BUFFER_ALIGNMENT = 64


@dataclass(frozen=True)
class Profile:
    """What a target's programs may contain. Repeats make a choice more likely."""

    statements: tuple[Statement, ...]
    widths: tuple[int, ...] = (
        *(8, 16, 32, 32, 32, 64, 64) * 3,
        *(1, 1, 1, 2, 3, 5, 7, 9, 12, 17, 24, 31, 33, 40, 48, 63),
    )
    wide_widths: tuple[int, ...] = (65, 72, 96, 127, 128, 128, 128, 129, 192, 256, 300, 1024)
    floats: tuple[Float, ...] = (HALF, BFLOAT, FLOAT, FLOAT, FLOAT, DOUBLE, DOUBLE)
    lengths: tuple[int, ...] = (1, 2, 2, 3, 3, 4, 4, 4, 5, 6, 7, 8, 9, 16, 17)
    subnormals: bool = True
    buffer_space: int = 1
    variable_spaces: tuple[int, ...] = (0, 1, 3)  # private, another, and the work-group's
    words_only: bool = False  # whether inputs are read, and results written, as i32 alone
    length: int = 10  # statements in the main function
    # For programs of many work-items.
    groups: int = 2048
    atomic_widths: tuple[int, ...] = (8, 16, 32, 32, 64)
    shared_spaces: tuple[int, ...] = (0, 1)  # of the variables that all groups see

    @property
    def pointer(self) -> str:
        return f"ptr addrspace({self.buffer_space})"


@dataclass
class Program:
    seed: int
    profile: Profile
    random: random.Random
    definitions: list[str] = field(default_factory=list)
    input: bytearray = field(default_factory=bytearray)
    output_size: int = 0
    shown: list[tuple[int, str]] = field(default_factory=list)  # offsets, and what is there
    symbol_count: int = 0
    phases: list[str] = field(default_factory=list)  # if it is for many work-items: see teams.py

    @property
    def name(self) -> str:
        return f"@p{self.seed}"

    @property
    def text(self) -> str:
        return "\n".join(self.definitions) + "\n"

    def new_symbol(self) -> str:
        self.symbol_count += 1
        return f"{self.name}.{self.symbol_count}"

    def reserve_output(self, size: int, what: str, alignment: int = 4) -> int:
        offset = round_up(self.output_size, alignment)
        self.output_size = offset + size
        self.shown.append((offset, what))
        return offset

    def shown_at(self, offset: int) -> str:
        return next(what for start, what in reversed(self.shown) if start <= offset)


class Function:
    """Writes instructions, and knows the values that are available where it stands."""

    def __init__(self, program: Program, depth: int = 0) -> None:
        self.program = program
        self.profile = program.profile
        self.random = program.random
        self.depth = depth  # of calls and control flow around the current statement
        self.pointer = self.profile.pointer
        self.slots: list[str] = []
        self.lines: list[str] = []
        self.label = "entry"
        self.values: list[Value] = []
        self.name_count = 0

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def run_statements(self, count: int) -> None:
        for _ in range(count):
            self.random.choice(self.profile.statements)(self)

    # ---- Instructions

    def new_name(self, stem: str = "%v") -> str:
        self.name_count += 1
        return f"{stem}{self.name_count}"

    def do(self, instruction: str) -> None:
        self.lines.append(f"  {instruction}")

    def name_of(self, instruction: str) -> str:
        name = self.new_name()
        self.do(f"{name} = {instruction}")
        return name

    def emit(self, type_: Type, instruction: str) -> Value:
        return Value(type_, self.name_of(instruction))

    def entry_slot(self, type_: str) -> str:
        name = self.new_name()
        self.slots.append(f"  {name} = alloca {type_}, align 16")
        return name

    def start_block(self, label: str) -> None:
        self.label = label
        self.lines.append(f"{label}:")

    def binary(self, opcode: str, left: Value, right: Value | int) -> Value:
        right = splat(left.type, right) if isinstance(right, int) else right
        return self.emit(left.type, f"{opcode} {left}, {right.name}")

    def compare(self, predicate: str, left: Value, right: Value | int) -> Value:
        right = splat(left.type, right) if isinstance(right, int) else right
        opcode = "fcmp" if holds(left.type, Float) else "icmp"
        return self.emit(like(left.type, I1), f"{opcode} {predicate} {left}, {right.name}")

    def select(self, condition: Value, if_true: Value, if_false: Value) -> Value:
        return self.emit(if_true.type, f"select {condition}, {if_true}, {if_false}")

    def cast(self, opcode: str, value: Value, type_: Type) -> Value:
        return value if value.type == type_ else self.emit(type_, f"{opcode} {value} to {type_}")

    def resize(self, value: Value, type_: Type) -> Value:
        return self.cast("zext" if bits_of(type_) > bits_of(value.type) else "trunc", value, type_)

    def intrinsic(self, type_: Type, name: str, *args: Value | str) -> Value:
        return self.emit(type_, f"call {type_} @llvm.{name}({', '.join(map(str, args))})")

    def address(self, buffer: str, offset: int) -> str:
        step = f"i32, {self.pointer} {buffer}, i32 {offset // 4}"
        return f"{self.pointer} {self.name_of(f'getelementptr {step}')}"

    # ---- Choosing types

    def integer_type(self, wide: float = 0.15) -> Int:
        is_wide = self.profile.wide_widths and self.chance(wide)
        return Int(self.random.choice(self.profile.wide_widths if is_wide else self.profile.widths))

    def scalar_type(self, kind: type | None, wide: float) -> Scalar:
        if self.profile.floats and (kind is Float or (kind is None and self.chance(0.3))):
            return self.random.choice(self.profile.floats)
        return self.integer_type(wide)

    def vector_type(self, kind: type | None = None) -> Vector:
        known = [v.type for v in self.values if isinstance(v.type, Vector)]
        known = [type_ for type_ in known if kind is None or holds(type_, kind)]
        if known and self.chance(0.5):
            return self.random.choice(known)
        element = self.scalar_type(kind, wide=0.05)
        if element.bits > 64:
            return Vector(self.random.randint(1, 3), Int(min(element.bits, 129)))
        return Vector(self.random.choice(self.profile.lengths), element)

    def number_type(self, kind: type | None = None) -> Number:
        if self.chance(0.3):
            return self.vector_type(kind)
        known = [v.type for v in self.values if isinstance(v.type, kind or (Int, Float))]
        if known and self.chance(0.5):
            return scalar_of(self.random.choice(known))
        return self.scalar_type(kind, wide=0.15)

    def scalar_like(self, shape: Type, kind: type) -> Number:
        """Other elements for the same lanes."""
        return like(shape, self.scalar_type(kind, wide=0.0 if lanes_of(shape) > 1 else 0.2))

    def aggregate_type(self, depth: int = 2) -> Array | Struct:
        def part() -> Type:
            if depth > 1 and self.chance(0.3):
                return self.aggregate_type(depth - 1)
            return self.number_type() if self.chance(0.4) else self.scalar_type(None, wide=0.05)

        count = self.random.choice((0, 1, 2, 2, 2, 3))
        if self.chance(0.35):
            return Array(count, part())
        return Struct(tuple(part() for _ in range(count)), packed=self.chance(0.25))

    def any_type(self) -> Type:
        return self.aggregate_type() if self.chance(0.3) else self.number_type()

    # ---- Choosing values

    def scalar_bits(self, scalar: Scalar) -> int:
        """Random bits, often at the edge of a range."""
        rng, top = self.random, 1 << (scalar.bits - 1)
        if isinstance(scalar, Int):
            near = rng.choice((0, 0, top, 1 << rng.randrange(scalar.bits))) + rng.randint(-2, 2)
            short = rng.getrandbits(rng.randint(1, scalar.bits))
            return rng.choice((near, short, rng.getrandbits(scalar.bits))) % (2 * top)
        if self.chance(0.25):
            tiny = rng.getrandbits(scalar.fraction_bits) if self.profile.subnormals else 0
            edge = rng.choice((0, 0, tiny, scalar.infinity, scalar.infinity - 1, scalar.nan))
            return edge if edge == scalar.nan else edge | rng.choice((0, top))
        exponent = rng.choice((rng.randint(-3, 8), rng.randint(-3, 8), rng.randint(-14, 66)))
        kept = rng.choice((0, 2, 4, scalar.fraction_bits, scalar.fraction_bits))
        fraction = rng.getrandbits(kept) << (scalar.fraction_bits - kept)
        return scalar.power_of_two(min(exponent, scalar.bias)) | fraction | rng.choice((0, top))

    def constant(self, type_: Type) -> Value:
        if isinstance(type_, (Int, Float)):
            return Value(type_, scalar_text(type_, self.scalar_bits(type_)))
        if self.chance(0.1):
            return Value(type_, "zeroinitializer")
        parts = (type_.element,) * type_.count if isinstance(type_, Vector) else parts_of(type_)
        inside = ", ".join(str(self.constant(part)) for part in parts)
        if isinstance(type_, Struct):
            return Value(type_, type_.braces(inside))
        return Value(type_, f"<{inside}>" if isinstance(type_, Vector) else f"[{inside}]")

    def add_input(self, data: bytes) -> int:
        offset = len(self.program.input)
        self.program.input += data.ljust(round_up(len(data), 4), b"\0")
        return offset

    def load_input(self, type_: Number) -> Value:
        stored = type_ if self.profile.words_only else whole_bytes(type_)
        width = scalar_of(stored).bits if not self.profile.words_only else 0
        lanes = [self.scalar_bits(scalar_of(type_)) for _ in range(lanes_of(type_))]
        if not width:
            return self.from_lanes(type_, [self.load_words(scalar_of(type_), n) for n in lanes])
        offset = self.add_input(b"".join(lane.to_bytes(width // 8, "little") for lane in lanes))
        loaded = self.emit(stored, f"load {stored}, {self.address('%in', offset)}, align 4")
        return self.cast("trunc", loaded, type_)

    def load_words(self, scalar: Scalar, bits: int) -> Value:
        whole = Int(round_up(scalar.bits, 32))
        offset = self.add_input(bits.to_bytes(whole.bits // 8, "little"))
        result = splat(whole, 0)
        for at in range(0, whole.bits, 32):
            word = self.emit(I32, f"load i32, {self.address('%in', offset + at // 8)}, align 4")
            word = self.resize(word, whole)
            result = self.binary("or", result, self.binary("shl", word, at)) if at else word
        return self.cast("bitcast", self.resize(result, Int(scalar.bits)), scalar)

    def from_lanes(self, type_: Number, lanes: list[Value]) -> Value:
        if not isinstance(type_, Vector):
            return lanes[0]
        vector = Value(type_, "poison")
        for index, lane in enumerate(lanes):
            vector = self.emit(type_, f"insertelement {vector}, {lane}, i32 {index}")
        return vector

    def value(self, type_: Type) -> Value:
        known = [value for value in self.values if value.type == type_]
        if known and self.chance(0.55):
            return self.random.choice(known[-4:])
        if self.chance(0.15):
            return self.constant(type_)
        if not isinstance(type_, (Array, Struct)):
            self.values.append(self.load_input(type_))
            return self.values[-1]
        whole = Value(type_, "poison" if parts_of(type_) else "zeroinitializer")
        for index, part in enumerate(parts_of(type_)):
            whole = self.emit(type_, f"insertvalue {whole}, {self.value(part)}, {index}")
        return whole

    def below(self, limit: int, type_: Type = I32) -> Value:
        """A number from 0 up to `limit`, which is often not constant."""
        if self.chance(0.25):
            return splat(type_, self.random.randrange(limit))
        if limit >> scalar_of(type_).bits:
            return self.value(type_)
        return self.binary("urem", self.value(type_), limit)

    def condition(self) -> Value:
        return self.value(I1) if self.chance(0.5) else self.compare("eq", self.below(2), 0)

    # ---- Results

    def keep(self, value: Value, may_be_any_nan: bool = True) -> Value:
        """Writes a result to the output, and offers it to later statements."""
        what = self.lines[-1].strip() if self.lines else str(value)
        if may_be_any_nan and holds(value.type, Float):
            scalar = scalar_of(value.type)
            assert isinstance(scalar, Float)
            is_nan = self.compare("uno", value, value)
            value = self.select(is_nan, splat(value.type, scalar.nan), value)
        for path, leaf in leaves_of(value.type):
            indices = ", ".join(map(str, path))
            self.show(self.emit(leaf, f"extractvalue {value}, {indices}") if path else value, what)
        self.values.append(value)
        return value

    def show(self, value: Value, what: str) -> None:
        assert not isinstance(value.type, (Array, Struct))
        if self.profile.words_only:
            return self.show_words(value, what)
        value = self.cast("zext", value, whole_bytes(value.type))
        offset = self.program.reserve_output(bits_of(value.type) // 8, what)
        self.do(f"store {value}, {self.address('%out', offset)}, align 4")

    def show_words(self, value: Value, what: str) -> None:
        scalar = scalar_of(value.type)
        for index in range(lanes_of(value.type)):
            lane = value
            if isinstance(value.type, Vector):
                lane = self.emit(scalar, f"extractelement {value}, i32 {index}")
            lane = self.cast("bitcast", lane, Int(scalar.bits))
            for at in range(0, scalar.bits, 32):
                word = self.resize(self.binary("lshr", lane, at) if at else lane, I32)
                address = self.address("%out", self.program.reserve_output(4, what))
                self.do(f"store {word}, {address}, align 4")

    def define(self, head: str, params: list[Value], attributes: str) -> None:
        """Adds the finished function to the program."""
        all_params = ", ".join([f"{self.pointer} %out", f"{self.pointer} %in", *map(str, params)])
        body = "\n".join(self.slots + self.lines)
        self.program.definitions.append(
            f"define {head}({all_params}) {attributes} {{\nentry:\n{body}\n}}"
        )


Statement = Callable[[Function], object]


def pad_buffers(program: Program) -> Program:
    program.output_size = round_up(program.output_size, BUFFER_ALIGNMENT)
    program.input += bytes(BUFFER_ALIGNMENT - len(program.input) % BUFFER_ALIGNMENT)
    return program


def generate(seed: int, profile: Profile) -> Program:
    program = Program(seed, profile, random.Random(seed))
    main = Function(program)
    main.run_statements(profile.length)
    main.keep(main.value(I32))  # shows that the end was reached
    main.do("ret void")
    main.define(f"spir_func void {program.name}", [], "noinline")
    return pad_buffers(program)
