"""Programs for many work-items, which meet in atomics and at barriers.

Such a program is a list of phases with a barrier after each. The host runs a phase for each item of
a group in turn. No result depends on the order: the updates of one cell commute.
"""

import random
from collections.abc import Callable

from ir_types import FLOAT, I1, I32, Array, Int, Struct, Value, splat
from memory import LOCAL, Pointer, define_global, element_at, load
from program import Function, Profile, Program, pad_buffers

GROUP_SIZE = 16
CELLS = 4
GROUP, ITEM = Value(I32, "%group"), Value(I32, "%item")
COMMUTING = "add add add sub xor xor or max min umax".split()


class Team:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.f = Function(program)

    def barrier(self) -> None:
        self.f.do("ret void")
        self.program.phases.append(self.program.new_symbol())
        self.f.define(f"spir_func void {self.program.phases[-1]}", [GROUP, ITEM], "")
        self.f = Function(self.program)

    def mixed(self, value: Value) -> Value:
        f = self.f
        value = f.binary("mul", f.binary("add", value, f.value(I32)), f.random.getrandbits(32) | 1)
        return f.binary("xor", value, f.binary("lshr", value, 15))

    def own_number(self) -> Value:
        return self.mixed(self.f.binary("add", self.f.binary("mul", GROUP, GROUP_SIZE), ITEM))

    def one_of(self, cells: Pointer, type_: Int) -> Pointer:
        return element_at(self.f, type_, cells, self.f.binary("urem", self.own_number(), CELLS))

    def output_cells(self, type_: Int, what: str) -> Pointer:
        """A few that start as zero, and that all groups share."""
        offset = self.program.reserve_output(CELLS * type_.bits // 8, what, alignment=8)
        return Pointer(self.f.profile.buffer_space, self.f.address("%out", offset).split()[-1])

    def output_cell(self, type_: Int, what: str) -> Pointer:
        return self.one_of(self.output_cells(type_, what), type_)

    def update(self, name: str, place: Pointer, value: Value) -> Value:
        scopes = ("", 'syncscope("workgroup") ' if place.space == LOCAL else 'syncscope("device") ')
        ordering = self.f.random.choice(("monotonic", "monotonic", "acq_rel", "seq_cst"))
        how = self.f.random.choice(scopes) + ordering
        return self.f.emit(value.type, f"atomicrmw {name} {place}, {value} {how}")

    def show_sum(self, value: Value, what: str) -> None:
        """Of all items in one cell, so that it does not matter which item had which value."""
        self.update("add", self.output_cells(I32, what), self.f.binary("mul", value, value))


def accumulate(team: Team) -> None:
    f = team.f
    name, type_ = f.random.choice(COMMUTING), Int(f.random.choice(f.profile.atomic_widths))
    place = team.output_cell(type_, f"the cells of atomicrmw {name} {type_}")
    team.update(name, place, f.resize(team.own_number(), type_))


def accumulate_floats(team: Team) -> None:
    """The sums are small whole numbers, and so exact in any order."""
    f, name = team.f, team.f.random.choice(("fadd", "fsub", "fmax"))
    number = f.cast("uitofp", f.binary("and", team.own_number(), 15), FLOAT)
    team.update(name, team.output_cell(I32, f"the cells of atomicrmw {name}"), number)


def swap_loop(team: Team) -> None:
    f = team.f
    place, addend = team.output_cell(I32, "the cells of a loop of cmpxchg"), team.own_number()
    before, loop, after = f.label, f.new_name("b"), f.new_name("b")
    seen = f.new_name()
    f.do(f"br label %{loop}")
    f.start_block(loop)
    guess = f.emit(I32, f"phi i32 [ 0, %{before} ], [ {seen}, %{loop} ]")
    swap = f"cmpxchg {place}, {guess}, {f.binary('add', guess, addend)} acq_rel monotonic"
    pair = f.emit(Struct((I32, I1)), swap)
    f.do(f"{seen} = extractvalue {pair}, 0")
    f.do(f"br {f.emit(I1, f'extractvalue {pair}, 1')}, label %{after}, label %{loop}")
    f.start_block(after)


def tickets(team: Team) -> None:
    """Each number is handed out once, whoever gets it."""
    f = team.f
    if f.profile.shared_spaces and f.chance(0.7):
        counter = define_global(f, f.random.choice(f.profile.shared_spaces), "i32 0")
    else:
        counter = team.output_cell(I32, "the counters of tickets")
    team.show_sum(team.update("add", counter, splat(I32, 1)), f"the tickets from {counter}")


def exchange(team: Team) -> None:
    """Each item reads what another wrote to local memory."""
    array = define_global(team.f, LOCAL, f"{Array(GROUP_SIZE, I32)} undef")
    team.f.do(f"store {team.own_number()}, {element_at(team.f, I32, array, ITEM)}, align 4")
    team.barrier()
    f = team.f
    other = f.binary("urem", team.own_number(), GROUP_SIZE)
    value = f.binary("add", load(f, I32, element_at(f, I32, array, other), 4), ITEM)
    team.show_sum(value, f"what was exchanged through {array.name}")


def accumulate_in_group(team: Team) -> None:
    name = team.f.random.choice((*COMMUTING, "and", "umin"))
    type_ = Int(team.f.random.choice([bits for bits in team.f.profile.atomic_widths if bits <= 32]))
    array = define_global(team.f, LOCAL, f"{Array(GROUP_SIZE, type_)} undef")
    first = team.f.resize(team.own_number(), type_)
    team.f.do(f"store {first}, {element_at(team.f, type_, array, ITEM)}")
    team.barrier()
    team.update(name, team.one_of(array, type_), team.f.resize(team.own_number(), type_))
    team.barrier()
    total = team.f.resize(load(team.f, type_, team.one_of(array, type_), type_.bits // 8), I32)
    team.show_sum(total, f"atomicrmw {name} {type_} in {array.name}")


TEAMWORK: tuple[Callable[[Team], None], ...] = (
    *(accumulate, tickets) * 2,
    accumulate_floats,
    swap_loop,
    exchange,
    accumulate_in_group,
)


def generate_for_team(seed: int, profile: Profile) -> Program:
    program = Program(seed, profile, random.Random(seed))
    team = Team(program)
    for _ in range(3):
        program.random.choice(TEAMWORK)(team)
    team.barrier()
    return pad_buffers(program)


def entry(program: Program, body: list[str]) -> str:
    pointer = program.profile.pointer
    head = f"define spir_func void {program.name}({pointer} %out, {pointer} %in)"
    return "\n".join([f"{head} {{", *body, "  ret void", "}", ""])


def call_of(program: Program, phase: str, item: str) -> str:
    pointer = program.profile.pointer
    return f"  call spir_func void {phase}({pointer} %out, {pointer} %in, {GROUP}, i32 {item})"


def entry_on_device(program: Program, ids: str, barrier: str) -> str:
    """`ids` defines %group and %item."""
    calls = [f"{call_of(program, phase, ITEM.name)}\n  {barrier}" for phase in program.phases]
    return entry(program, [ids, *calls]) if calls else ""


def entry_on_host(program: Program) -> str:
    calls = [call_of(program, phase, str(i)) for phase in program.phases for i in range(GROUP_SIZE)]
    loop = [
        "entry:\n  br label %again",
        "again:\n  %group = phi i32 [ 0, %entry ], [ %next, %again ]",
        *calls,
        "  %next = add i32 %group, 1",
        f"  %more = icmp ult i32 %next, {program.profile.groups}",
        "  br i1 %more, label %again, label %done\ndone:",
    ]
    return entry(program, loop) if calls else ""
