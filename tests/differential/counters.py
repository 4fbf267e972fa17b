"""Programs whose 64-bit numbers nearly fit in a word, as indices and the counters of loops do.

For a shader, Spry proves which do fit. A proof that is off by one shows only at an edge, so each
program runs on many rows of inputs, and all of them lie at the edges.
"""

import random

from ir_types import I1, I32, Int, Value, splat
from program import Function, Profile, Program, pad_buffers

I64 = Int(64)
ROWS = 64
MOST_TRIPS = 9
DEEPEST = 2
PREDICATES = ("eq", "ne", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge")
STEPS = (1, 1, 1, -1, -1, 2, -2, 3, -3, 4, 32767, -32768)


def edge(f: Function, type_: Int) -> Value:
    centre = f.random.choice((*(0, 0, 0, 1 << 31, 1 << 32, -1 << 31) * 3, 1 << 63))
    return splat(type_, (centre + f.random.choice((0, 0, -1, -1, 1, -2, 2, 5))) % (1 << type_.bits))


def unknown(f: Function, type_: Int) -> Value:
    word = f.emit(I32, f"load i32, {f.address('%in', f.add_input(bytes(4)))}, align 4")
    return f.cast(f.random.choice(("zext", "sext")), word, type_)


def number(f: Function, type_: Int) -> Value:
    known = [value for value in f.values if value.type == type_]
    if known and f.chance(0.55):
        return f.random.choice(known[-3:])
    if f.chance(0.3):
        return edge(f, type_)
    if type_ == I32:
        value = unknown(f, I32)
    else:
        value = f.cast(f.random.choice(("zext", "sext")), number(f, I32), I64)
    f.values.append(value)
    return value


def some_type(f: Function) -> Int:
    return I64 if f.chance(0.7) else I32


def comparison(f: Function, value: Value) -> Value:
    assert isinstance(value.type, Int)
    left, right = f.random.sample((value, number(f, value.type)), 2)
    return f.compare(f.random.choice(PREDICATES), left, right)


def either_way(f: Function, first: Value, second: Value, is_and: bool) -> Value:
    """An and or an or, in one of the two ways that LLVM writes them."""
    if f.chance(0.5):
        return f.binary("and" if is_and else "or", first, second)
    if is_and:
        return f.select(first, second, splat(I1, 0))
    return f.select(first, splat(I1, 1), second)


def quotient(f: Function, value: Value) -> Value:
    assert isinstance(value.type, Int)
    opcode = f.random.choice(("udiv", "urem", "sdiv", "srem"))
    divisor = number(f, value.type)
    undefined = f.compare("eq", divisor, 0)
    if opcode[0] == "s":
        is_least = f.compare("eq", value, 1 << value.type.bits - 1)
        undefined = f.binary("or", undefined, is_least)
    return f.binary(opcode, value, f.select(undefined, splat(value.type, 3), divisor))


def shifted(f: Function, value: Value) -> Value:
    assert isinstance(value.type, Int)
    bits = value.type.bits
    amount = splat(value.type, f.random.choice((0, 1, 1, 2, 30, 31, 32, 33, 63)) % bits)
    if f.chance(0.2):
        amount = f.binary("and", number(f, value.type), f.random.choice((31, bits - 1)))
    if bits == 64 and f.chance(0.2):
        value = f.binary("shl", value, 32)
    return f.binary(f.random.choice(("shl", "lshr", "ashr")), value, amount)


def derived(f: Function, value: Value) -> Value:
    assert isinstance(value.type, Int)
    kind = f.random.randrange(8)
    if kind == 0:
        return quotient(f, value)
    if kind == 1:
        return shifted(f, value)
    if kind == 2:
        name = f.random.choice(("smin", "smax", "umin", "umax"))
        return f.intrinsic(value.type, name, value, number(f, value.type))
    if kind == 3:
        return f.select(comparison(f, value), *f.random.sample((value, number(f, value.type)), 2))
    if kind == 4:
        narrow = f.cast("trunc", value, Int(f.random.choice((32, 32, 32, 16, 8, 1))))
        return f.cast(f.random.choice(("zext", "sext")), narrow, I64)
    opcode = f.random.choice(("add", "add", "add", "sub", "sub", "mul", "and", "or", "xor"))
    return f.binary(opcode, value, edge(f, value.type) if kind == 5 else number(f, value.type))


def probe(f: Function, value: Value) -> None:
    """Shows results that differ if the value is wrongly thought to fit, as it is or nearby."""
    if value.type == I32:
        value = f.cast(f.random.choice(("zext", "sext")), value, I64)
    what = f"a probe of {value}"
    for offset in (0, f.random.choice((0, 0, 1 << 31, -1 << 31)) + f.random.choice((-2, -1, 1, 2))):
        moved = f.binary("add", value, offset % (1 << 64))
        for opcode in ("lshr", "ashr"):
            f.show(f.cast("trunc", f.binary(opcode, moved, 1), I32), what)
    f.show(f.compare(f.random.choice(PREDICATES), value, edge(f, I64)), what)


def computed(f: Function) -> None:
    value = number(f, some_type(f))
    for _ in range(f.random.randint(1, 3)):
        value = derived(f, value)
    probe(f, f.keep(value))


def nested(f: Function) -> None:
    """Perhaps a statement, whose values are then forgotten."""
    count = len(f.values)
    f.depth += 1
    f.run_statements(f.depth <= DEEPEST and f.chance(0.6))
    f.depth -= 1
    del f.values[count:]


def guarded(f: Function) -> None:
    """Uses a value where comparisons of it are known to hold, or to fail."""
    value = number(f, some_type(f))
    assert isinstance(value.type, Int)
    condition = comparison(f, value)
    if f.chance(0.5):
        condition = either_way(f, condition, comparison(f, value), f.chance(0.5))
    other, before = number(f, value.type), f.label
    inside, after = f.new_name("b"), f.new_name("b")
    f.do(f"br {condition}, label %{', label %'.join(f.random.sample((inside, after), 2))}")
    f.start_block(inside)
    probe(f, value)
    nested(f)
    last = f.label
    f.do(f"br label %{after}")
    f.start_block(after)
    sources = f"[ {value.name}, %{last} ], [ {other.name}, %{before} ]"
    probe(f, f.keep(f.emit(value.type, f"phi {value.type} {sources}")))


def bounds(f: Function, type_: Int, step: int) -> list[Value]:
    """Two constants are near each other, or lavapipe takes minutes to count the trips."""
    if f.chance(0.25):
        start = edge(f, type_)
        return [start, f.binary("add", start, step * f.random.randrange(1, 5) % (1 << type_.bits))]
    return f.random.sample((unknown(f, type_), number(f, type_)), 2)


def counted(f: Function) -> None:
    """A loop. One that its own test would not soon end runs out of trips."""
    type_, step = some_type(f), f.random.choice(STEPS)
    start, end = bounds(f, type_, step)
    is_wanted = splat(I1, 1)
    if type_ == I64 and f.chance(0.4):  # as LLVM widens a loop, and leaves its guard narrow
        words, extension = bounds(f, I32, step), f.random.choice(("zext", "sext"))
        is_wanted = f.compare(f.random.choice(PREDICATES), *words)
        start, end = (f.cast(extension, word, I64) for word in words)
    before, loop, after, done = f.label, f.new_name("b"), f.new_name("b"), f.new_name("b")
    latch, trips_left = f.new_name("b"), Value(I32, f.new_name())
    following = Value(type_, f.new_name())
    f.do(f"br {is_wanted}, label %{loop}, label %{done}")
    f.start_block(loop)
    sources = f"[ {start.name}, %{before} ], [ {following.name}, %{latch} ]"
    counter = f.emit(type_, f"phi {type_} {sources}")
    trips = f.emit(I32, f"phi i32 [ {MOST_TRIPS}, %{before} ], [ {trips_left.name}, %{latch} ]")
    f.do(f"{following.name} = add {counter}, {step}")
    f.do(f"{trips_left.name} = sub {trips}, 1")
    probe(f, counter)
    f.values.append(counter)
    nested(f)
    f.values.pop()
    sides = f.random.sample((f.random.choice((counter, following)), end), 2)
    goes_on = f.chance(0.5)
    has_trips = f.compare("ne" if goes_on else "eq", trips, 0)
    condition = either_way(f, f.compare(f.random.choice(PREDICATES), *sides), has_trips, goes_on)
    targets = (latch, after) if goes_on else (after, latch)
    f.do(f"br {condition}, label %{targets[0]}, label %{targets[1]}")
    f.start_block(latch)
    probe(f, following)
    f.do(f"br label %{loop}")
    f.start_block(after)
    probe(f, following)
    f.do(f"br label %{done}")
    f.start_block(done)


def edge_words(rng: random.Random, count: int) -> bytes:
    """They tend to lie near each other, so that loops end by their own tests."""
    centres = rng.choice(((0,), (1 << 31,), (0, 1 << 31), (0, 0, 1 << 31, 1 << 30, 1 << 15)))
    distances = (0, 0, -1, -1, 1, -2, 2, -5, 5)
    words = (rng.choice(centres) + rng.choice(distances) for _ in range(count))
    return b"".join((word % (1 << 32)).to_bytes(4, "little") for word in words)


def generate_counters(seed: int, target: Profile) -> Program:
    statements = (computed, guarded, counted, counted)
    profile = Profile(statements, buffer_space=target.buffer_space, words_only=True)
    program = Program(seed, profile, random.Random(seed))
    row, name, pointer = Function(program), program.new_symbol(), profile.pointer
    row.run_statements(2)
    row.do("ret void")
    row.define(f"spir_func void {name}", [], "noinline")
    inputs, size = len(program.input) // 4, program.output_size
    program.input = bytearray().join(edge_words(program.random, inputs) for _ in range(ROWS))
    program.shown = [(i * size + at, what) for i in range(ROWS) for at, what in program.shown]
    program.output_size *= ROWS
    program.definitions.append(
        f"""define spir_func void {program.name}({pointer} %out, {pointer} %in) noinline {{
entry:
  br label %loop
loop:
  %row = phi i32 [ 0, %entry ], [ %next, %loop ]
  %results = getelementptr [{size // 4} x i32], {pointer} %out, i32 %row
  %inputs = getelementptr [{inputs} x i32], {pointer} %in, i32 %row
  call spir_func void {name}({pointer} %results, {pointer} %inputs)
  %next = add i32 %row, 1
  %more = icmp ult i32 %next, {ROWS}
  br i1 %more, label %loop, label %done
done:
  ret void
}}"""
    )
    return pad_buffers(program)
