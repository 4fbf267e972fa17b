"""How the cost of compiling grows when the input is ten times as large."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import SPRY, Bench, Failure, run
from shapes import Shape
from targets import OPENCL, VULKAN, Target

MOST_GROWTH = 13
MOST_SECONDS = 5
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


def growth_of(bench: Bench, inputs: list[Path]) -> Growth:
    commands = [bench.compilers(path, bench.scratch / "shape.spv")[SPRY] for path in inputs]
    try:
        small, large = bench.best_costs(commands, MOST_SECONDS)
    except Failure as failure:
        return Growth(failure=str(failure))
    return Growth(large.seconds / small.seconds, large.peak_mib / small.peak_mib)


def growths(bench: Bench, shape: Shape) -> Iterator[Growth]:
    """One for each of COLUMNS."""
    for target in TARGETS:
        try:
            check_valid(bench, shape, target)
        except Failure as failure:
            yield from (Growth(failure=str(failure)) for _ in FORMS)
            continue
        texts = [write_input(bench, shape, target, size) for size in (shape.size, 10 * shape.size)]
        for suffix in FORMS.values():
            yield growth_of(bench, [text.with_suffix(suffix) for text in texts])
