"""Statements that may compute poison, and then freeze or discard it."""

from collections.abc import Callable

from ir_types import FLOAT, I1, I32, Int, Value, Vector, scalar_of, splat
from program import Function, Statement

# A result, and the condition under which it is not poison.
Risk = tuple[Value, Value]
FALSE = splat(I1, 0)


def plain_integer(f: Function) -> Int:
    return Int(max(8, f.integer_type(wide=0.05).bits))


def long_shift(f: Function) -> Risk:
    type_ = plain_integer(f)
    amount = splat(type_, type_.bits + 8) if f.chance(0.5) else f.below(2 * type_.bits, type_)
    shifted = f.binary(f.random.choice(("shl", "lshr", "ashr")), f.value(type_), amount)
    return shifted, f.compare("ult", amount, type_.bits)


def large_conversion(f: Function) -> Risk:
    type_, opcode = Int(f.random.choice((8, 16, 24, 32))), f.random.choice(("fptosi", "fptoui"))
    number = splat(FLOAT, FLOAT.power_of_two(40))
    if f.chance(0.5):
        number = f.cast("uitofp", f.binary("lshr", f.value(I32), f.below(32)), FLOAT)
    fits = f.compare("olt", number, FLOAT.power_of_two(7))
    return f.cast(opcode, number, type_), fits


def wrapping_sum(f: Function) -> Risk:
    type_, signed = plain_integer(f), f.chance(0.5)
    largest = splat(type_, (1 << (type_.bits - signed)) - 1)
    value = largest if f.chance(0.3) else f.select(f.condition(), largest, f.value(type_))
    return f.binary("add nsw" if signed else "add nuw", value, 1), f.compare("ne", value, largest)


def missing_lane(f: Function) -> Risk:
    type_ = Vector(f.random.choice(f.profile.lengths), I32)
    vector, index = f.value(type_), f.below(f.random.choice((2 * type_.count, 1 << 20)))
    if f.chance(0.5):
        vector = f.emit(type_, f"insertelement {vector}, {f.value(I32)}, {index}")
    return f.emit(I32, f"extractelement {vector}, {index}"), f.compare("ult", index, type_.count)


def never_written(f: Function) -> Risk:
    type_ = plain_integer(f)
    if f.chance(0.5):
        return Value(type_, f.random.choice(("poison", "undef"))), FALSE
    return f.emit(type_, f"load {type_}, ptr {f.name_of(f'alloca {type_}')}"), FALSE


RISKS: tuple[Callable[[Function], Risk], ...] = (
    *(long_shift, large_conversion) * 2,
    wrapping_sum,
    missing_lane,
    never_written,
)


def through_callee(f: Function, value: Value, freezes: bool) -> Value:
    callee, param = Function(f.program), Value(value.type, "%arg")
    callee.do(f"ret {callee.emit(value.type, f'freeze {param}') if freezes else param}")
    signature = f"spir_func {value.type} {f.program.new_symbol()}"
    callee.define(f"internal {signature}", [param], "")
    return f.emit(value.type, f"call {signature}({f.pointer} %out, {f.pointer} %in, {value})")


def carried(f: Function, value: Value) -> Value:
    """The same value, perhaps after a detour that keeps poison."""
    way = f.random.randrange(6)
    if way == 0:
        return through_callee(f, value, freezes=False)
    if way == 1:
        slot = f.name_of(f"alloca {value.type}")
        f.do(f"store {value}, ptr {slot}")
        return f.emit(value.type, f"load {value.type}, ptr {slot}")
    return f.binary("xor", value, f.value(value.type)) if way == 2 else value


def by_branch(f: Function, condition: Value, if_true: Value, if_false: Value) -> Value:
    before, taken, after = f.label, f.new_name("b"), f.new_name("b")
    f.do(f"br {condition}, label %{taken}, label %{after}")
    f.start_block(taken)
    f.do(f"br label %{after}")
    f.start_block(after)
    incoming = f"[ {if_true.name}, %{taken} ], [ {if_false.name}, %{before} ]"
    return f.emit(if_true.type, f"phi {if_true.type} {incoming}")


def frozen(f: Function) -> None:
    """Shows what holds for any number, and the number itself if it was not poison."""
    value, is_defined = f.random.choice(RISKS)(f)
    value = carried(f, value)
    if f.chance(0.2):
        value = through_callee(f, value, freezes=True)
    else:
        value = f.emit(value.type, f"freeze {value}")
    odd = f.binary("or", f.value(value.type), 1)
    f.keep(f.binary("or", f.binary("and", value, 1), odd))
    f.keep(f.binary("sub", f.binary("add", value, odd), value))
    f.keep(by_branch(f, f.compare("ult", value, odd), odd, odd))
    f.keep(f.select(is_defined, value, odd))


def frozen_lanes(f: Function) -> None:
    """Lanes that no instruction has set."""
    type_ = Vector(f.random.choice(f.profile.lengths), Int(f.random.choice((8, 32))))
    partial = f.emit(type_, f"insertelement {type_} poison, {f.value(scalar_of(type_))}, i32 0")
    value = f.emit(type_, f"freeze {partial}")
    f.keep(f.compare("uge", f.binary("or", value, f.value(type_)), value))


def discarded(f: Function) -> None:
    value, is_defined = f.random.choice(RISKS)(f)
    value, other = carried(f, value), f.value(value.type)
    choose = by_branch if f.chance(0.5) else Function.select
    f.keep(choose(f, is_defined, value, other))


POISON: tuple[Statement, ...] = (frozen, frozen, frozen_lanes, discarded, discarded)
