"""Statements with control flow: arbitrary graphs of blocks, calls and traps."""

from dataclasses import dataclass, field

from ir_types import I32, Int, Value, splat
from program import Function, Statement

DEEPEST = 2
FUEL = 12  # how many blocks may run before branches stop going backwards


@dataclass
class Block:
    label: str
    targets: list[int] = field(default_factory=list)  # the first one is always a later block
    phis: list[Value] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    # At its end.
    last_label: str = ""
    state: list[Value] = field(default_factory=list)
    values: list[Value] = field(default_factory=list)


def reachable(blocks: list[Block], without: int) -> set[int]:
    seen, stack = set(), [0]
    while stack:
        index = stack.pop()
        if index not in seen and index != without:
            seen.add(index)
            stack += blocks[index].targets
    return seen


def strict_dominators(blocks: list[Block]) -> list[list[int]]:
    """An unreachable block is given the first alone."""
    live = reachable(blocks, -1)
    cut_off = [live - reachable(blocks, index) - {index} for index in range(len(blocks))]
    found = [[d for d, lost in enumerate(cut_off) if index in lost] for index in range(len(blocks))]
    return [dominators or ([0] if index else []) for index, dominators in enumerate(found)]


def branch(f: Function, labels: list[str], fuel: Value) -> None:
    if len(labels) == 1:
        return f.do(f"br label %{labels[0]}")
    has_fuel = f.compare("sgt", fuel, 0)
    choice = f.binary(
        "urem",
        f.binary("lshr", f.binary("mul", f.binary("add", f.value(I32), fuel), 0x9E3779B1), 20),
        len(labels),
    )
    if len(labels) == 2 and f.chance(0.8):
        taken = f.binary("and", has_fuel, f.compare("ne", choice, 0))
        return f.do(f"br {taken}, label %{labels[1]}, label %{labels[0]}")
    type_ = Int(max(3, f.integer_type().bits))
    step = f.random.getrandbits(type_.bits) | 1  # odd, so that the cases differ
    selector = f.binary("mul", f.resize(f.select(has_fuel, choice, splat(I32, 0)), type_), step)
    cases = [f"{splat(type_, i * step)}, label %{label}" for i, label in enumerate(labels) if i]
    f.do(f"switch {selector}, label %{labels[0]} [{' '.join(cases)}]")


def fill_block(f: Function, blocks: list[Block], index: int) -> None:
    """The state is the fuel, a hash of the path so far, and then values of any type."""
    block = blocks[index]
    fuel, path, *others = block.phis
    f.lines, f.label = block.lines, block.label
    f.values += others
    f.run_statements(f.random.choice((0, 0, 1, 1, 2)) if block.targets else 0)
    fuel = f.binary("sub", fuel, 1)
    block.state = [fuel, f.binary("add", f.binary("mul", path, 31), index + 1)]
    block.state += [value if f.chance(0.4) else f.value(value.type) for value in others]
    if block.targets:
        branch(f, [blocks[target].label for target in block.targets], fuel)
    block.last_label, block.values = f.label, f.values


def phi_lines(blocks: list[Block], index: int) -> list[str]:
    sources = [source for source in blocks for target in source.targets if target == index]
    lines = []
    for position, phi in enumerate(blocks[index].phis if sources else []):
        incoming = ", ".join(f"[ {s.state[position].name}, %{s.last_label} ]" for s in sources)
        lines.append(f"  {phi.name} = phi {phi.type} {incoming}")
    return lines


def graph(f: Function) -> None:
    """Blocks with random edges, so that loops may be irreducible and blocks unreachable."""
    if f.depth >= DEEPEST:
        return
    f.depth += 1
    count = f.random.randint(3, 8 if f.depth == 1 else 4)
    blocks = [Block(f.new_name("b")) for _ in range(count)]
    for index, block in enumerate(blocks[:-1]):
        block.targets = [min(index + f.random.choice((1, 1, 1, 2, 3)), count - 1)]
        block.targets += f.random.choices(range(1, count), k=f.random.choice((0, 1, 1, 1, 2, 3)))
    start = [splat(I32, FUEL), splat(I32, 0)]
    start += [f.value(f.any_type()) for _ in range(f.random.randint(0, 2))]
    for index, block in enumerate(blocks):
        is_target = any(index in other.targets for other in blocks)
        block.phis = [Value(v.type, f.new_name()) for v in start] if is_target else start

    f.do(f"br label %{blocks[0].label}")
    lines, outer_values = f.lines, f.values
    dominators = strict_dominators(blocks)
    for index in sorted(range(count), key=lambda i: len(dominators[i])):
        nearest = max(dominators[index], key=lambda d: len(dominators[d]), default=None)
        f.values = list(outer_values if nearest is None else blocks[nearest].values)
        fill_block(f, blocks, index)
    for index in [*f.random.sample(range(count - 1), count - 1), count - 1]:
        lines += [f"{blocks[index].label}:", *phi_lines(blocks, index), *blocks[index].lines]
    f.lines, f.label, f.values = lines, blocks[-1].last_label, blocks[-1].values
    f.depth -= 1
    for value in blocks[-1].phis[1:]:
        f.do(f"; the phi {value.name}")
        f.keep(value, may_be_any_nan=False)


def call(f: Function) -> None:
    if f.depth >= DEEPEST:
        return
    args = [f.value(f.any_type()) for _ in range(f.random.randint(0, 3))]
    callee = Function(f.program, f.depth + 1)
    params = [Value(arg.type, callee.new_name("%arg")) for arg in args]
    callee.values = list(params)
    callee.run_statements(f.random.randint(1, 2))
    if trap in f.profile.statements and f.chance(0.2):
        trap(callee)
    result = callee.value(f.random.choice(callee.values).type if callee.values else f.any_type())
    callee.do(f"ret {result}")
    signature = f"spir_func {result.type} {f.program.new_symbol()}"
    callee.define(f"internal {signature}", params, "noinline" if f.chance(0.6) else "")
    all_args = ", ".join([f"{f.pointer} %out", f"{f.pointer} %in", *map(str, args)])
    f.keep(f.emit(result.type, f"call {signature}({all_args})"), may_be_any_nan=False)


def trap(f: Function) -> None:
    fails, goes_on = f.new_name("fails"), f.new_name("b")
    rarely = f.compare("eq", f.binary("urem", f.load_input(I32), 7), 3)
    f.do(f"br {rarely}, label %{fails}, label %{goes_on}")
    f.start_block(fails)
    f.do("call void @llvm.trap()")
    f.do("unreachable")
    f.start_block(goes_on)


CONTROL: tuple[Statement, ...] = (graph, graph, graph, call, call, call)
