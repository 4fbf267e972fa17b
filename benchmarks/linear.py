"""How the cost of compiling grows when the input is ten times as large."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean, median

from harness import SPRY, Bench, Failure, run
from shapes import Shape
from targets import OPENCL, VULKAN, Target

FACTOR = 10
MOST_GROWTH = 13
MOST_SECONDS = 5
# So many times more, if the first rounds fall on both sides of the bound.
MORE_ROUNDS = 4
FORMS = {"text": ".ll", "bitcode": ".bc"}
TARGETS = [OPENCL, VULKAN]
COLUMNS = [f"{target.name}, {form}" for target in TARGETS for form in FORMS]


@dataclass(frozen=True)
class Growth:
    time: float = 0
    memory: float = 0
    failure: str = ""

    def is_met(self) -> bool:
        return not self.failure and max(self.time, self.memory) <= MOST_GROWTH


@dataclass
class Cell:
    inputs: list[Path]  # the smaller, then the larger
    rounds: list[Growth] = field(default_factory=list)
    failure: str = ""

    def is_in_doubt(self) -> bool:
        return len({one.is_met() for one in self.rounds}) > 1

    def growth(self) -> Growth:
        if self.failure:
            return Growth(failure=self.failure)
        return Growth(median(r.time for r in self.rounds), median(r.memory for r in self.rounds))


def write_input(bench: Bench, shape: Shape, target: Target, size: int) -> Path:
    text = bench.scratch / f"{shape.name.replace(' ', '-')}-{target.name}-{size}.ll"
    text.write_text(target.module(shape.functions(size), shape.entries(size)))
    # LLVM's own verifier is far from linear on some of these.
    run("llvm-as-22", "-disable-verify", text, "-o", text.with_suffix(".bc"))
    return text


def check_valid(bench: Bench, shape: Shape, target: Target) -> None:
    """On a small input, since spirv-val is not linear either."""
    text, module = write_input(bench, shape, target, 10), bench.scratch / "shape.spv"
    bench.cost(bench.compilers(text, module)[SPRY])
    bench.cost(["spirv-val", "--target-env", target.environment, module])


def one_round(bench: Bench, inputs: list[Path]) -> Growth:
    """One large run, amid as many small ones as make up the same input.

    The best of each would not do: a short run fits into a quiet spell of the machine more often.
    """
    small, large = (bench.compilers(path, bench.scratch / "shape.spv")[SPRY] for path in inputs)
    costs = [bench.cost(small, MOST_SECONDS) for _ in range(FACTOR // 2)]
    whole = bench.cost(large, MOST_SECONDS)
    costs += [bench.cost(small, MOST_SECONDS) for _ in range(FACTOR // 2)]
    return Growth(
        whole.seconds / fmean(cost.seconds for cost in costs),
        whole.peak_mib / fmean(cost.peak_mib for cost in costs),
    )


def cells_of(bench: Bench, shape: Shape) -> Iterator[Cell]:
    """One for each of COLUMNS."""
    for target in TARGETS:
        try:
            check_valid(bench, shape, target)
        except Failure as failure:
            yield from (Cell([], failure=str(failure)) for _ in FORMS)
            continue
        texts = [write_input(bench, shape, target, times * shape.size) for times in (1, FACTOR)]
        for suffix in FORMS.values():
            yield Cell([text.with_suffix(suffix) for text in texts])


def add_rounds(bench: Bench, cells: list[Cell], count: int) -> None:
    """The cells take turns, so that a busy spell of the machine spoils one round of each."""
    for cell in cells * count:
        try:
            if not cell.failure:
                cell.rounds.append(one_round(bench, cell.inputs))
        except Failure as failure:
            cell.failure = str(failure)


def growths(bench: Bench, shapes: list[Shape]) -> dict[str, list[Growth]]:
    rows = {shape.name: list(cells_of(bench, shape)) for shape in shapes}
    cells = [cell for row in rows.values() for cell in row]
    add_rounds(bench, cells, bench.runs)
    add_rounds(bench, [cell for cell in cells if cell.is_in_doubt()], MORE_ROUNDS * bench.runs)
    return {name: [cell.growth() for cell in row] for name, row in rows.items()}
