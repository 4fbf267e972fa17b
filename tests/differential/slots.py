"""Statements that use pointers as unoptimised C does: each variable is a slot on the stack."""

from ir_types import I32, Int, Value, splat
from memory import REGION, Pointer, begin_region, element_at, end_region, load
from program import Function, Statement


class Variable:
    """A pointer variable of C."""

    def __init__(self, f: Function, initial: Pointer) -> None:
        self.f, self.space = f, initial.space
        self.slot = f.entry_slot(initial.type)
        self.set(initial)

    def set(self, pointer: Pointer) -> None:
        self.f.do(f"store {pointer}, ptr {self.slot}, align 8")

    def get(self) -> Pointer:
        type_ = Pointer(self.space, "").type
        return Pointer(self.space, self.f.name_of(f"load {type_}, ptr {self.slot}, align 8"))

    def advance(self, element: Int) -> Pointer:
        """`p++`"""
        old = self.get()
        self.set(element_at(self.f, element, old, splat(I32, 1)))
        return old


def store_and_advance(f: Function, to: Variable, value: Value) -> None:
    """`*p++ = value`"""
    assert isinstance(value.type, Int)
    f.do(f"store {value}, {to.advance(value.type)}, align {value.type.bits // 8}")


def straight_line(f: Function) -> None:
    """Steps with two pointers, which are sometimes copied or swapped."""
    region, element = begin_region(f, is_kept=True), Int(f.random.choice((8, 16, 32, 32)))
    p, q = (Variable(f, element_at(f, I32, region, f.below(4))) for _ in range(2))
    for _ in range(f.random.randint(1, 6)):
        way = f.random.randrange(6)
        if way == 0:
            q.set(p.get())
        elif way == 1:
            first, second = p.get(), q.get()
            p.set(second)
            q.set(first)
        elif way == 2:
            f.keep(load(f, element, q.advance(element), element.bits // 8))
        else:
            store_and_advance(f, p, f.value(element))
    end_region(f, region)


def copy_loop(f: Function) -> None:
    """`while (p != end) *p++ = *q++ + x`, or the same with a condition around the store."""
    region, source = begin_region(f, is_kept=True), begin_region(f, is_kept=True)
    p, q = Variable(f, region), Variable(f, source)
    end = Variable(f, element_at(f, I32, source, f.below(REGION // 4 + 1)))
    addend = f.value(I32)
    head, body, store, after = (f.new_name("b") for _ in range(4))
    f.do(f"br label %{head}")
    f.start_block(head)
    goes_on = f.name_of(f"icmp ne {q.get()}, {end.get().name}")
    f.do(f"br i1 {goes_on}, label %{body}, label %{after}")
    f.start_block(body)
    value = f.binary("add", load(f, I32, q.advance(I32), 4), addend)
    if f.chance(0.5):
        f.do(f"br {f.compare('sgt', value, 0)}, label %{store}, label %{head}")
        f.start_block(store)
    store_and_advance(f, p, value)
    f.do(f"br label %{head}")
    f.start_block(after)
    end_region(f, region)


SLOTS: tuple[Statement, ...] = (straight_line, copy_loop, copy_loop)
