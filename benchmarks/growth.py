"""How the instructions that compiling takes grow when the input is ten times as large."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import SPRY, Bench, Failure, Results, Row, log, run
from shapes import dialects, linked, plain, pointers
from shapes.shape import Shape
from targets import Target

SHAPES = [*plain.SHAPES, *pointers.SHAPES, *linked.SHAPES, *dialects.SHAPES]
FACTOR, MOST_GROWTH = 10, 12
# An input of this size holds all that a shape has, so it counts start-up and what is done once.
LEAST_SIZE = 4


def write_inputs(folder: Path, shape: Shape, target: Target, size: int) -> list[str]:
    """Returns Spry's arguments."""
    first = folder / (f"{size}.mlir" if target.suffix == ".mlir" else f"{size}.ll")
    first.write_text(target.module(shape.functions(size), shape.entries(size)))
    if target.suffix == ".bc":
        # LLVM's own verifier is far from linear on some of these.
        run("llvm-as-22", "-disable-verify", first)
    arguments = [*target.options, f"{size}{target.suffix}"]
    for number, module in enumerate(shape.linked(size)):
        name = f"{size}-{number}.ll"
        (folder / name).write_text(module)
        arguments.append(shape.link_option + name)
    return arguments


def growth(bench: Bench, shape: Shape, target: Target) -> float:
    folder = bench.scratch / re.sub(r"\W+", "-", f"{shape.name} {target.name}")
    folder.mkdir(exist_ok=True)

    def count(size: int) -> int:
        return bench.instructions(folder, *write_inputs(folder, shape, target, LEAST_SIZE + size))

    try:
        start_up = count(0)
        # On the least input alone, since spirv-val is not linear either.
        run("spirv-val", "--target-env", target.environment, folder / "out.spv")
        small, large = count(shape.size) - start_up, count(FACTOR * shape.size) - start_up
    except Failure as failure:
        raise Failure(f"{shape.name}, {target.name}: {failure}") from None
    log(f"{large / small:7.1f} times, to {large / 1e6:3.0f} million: {shape.name}, {target.name}")
    return large / small


def worst_growth(bench: Bench, results: Results) -> None:
    chosen = [shape for shape in SHAPES if bench.shape in shape.name]
    if not chosen:
        raise Failure(f"the shapes are: {'; '.join(shape.name for shape in SHAPES)}")
    cases = [(shape, target) for shape in chosen for target in shape.targets]
    # Counts do not depend on what else runs.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        worst = max(pool.map(lambda case: growth(bench, *case), cases))
    name = f"Growth for {FACTOR} times the input, worst of {len(chosen)} shapes"
    results.rows.append(Row(name, "times", {SPRY: worst}, MOST_GROWTH))
