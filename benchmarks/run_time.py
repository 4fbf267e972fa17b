"""How long the code that each compiler emits takes to run, on the kernels in kernels/."""

import math
from array import array
from pathlib import Path

from corpus import CLANG
from harness import SPRY, Bench, Failure, Results, Row, run

ROUNDS_PER_RUN = 40
TOLERANCE = 1e-4  # compilers may fuse a multiplication and an addition differently


def compile_with_all(bench: Bench, source: Path, results: Results) -> dict[str, Path]:
    bitcode = bench.scratch / "kernel.bc"
    run(*CLANG, "-O2", source, "-o", bitcode)
    modules = {}
    for tool in bench.compilers(bitcode, Path()):
        module = bench.scratch / f"{tool}.spv"
        try:
            bench.cost(bench.compilers(bitcode, module)[tool])
            modules[tool] = module
        except Failure:
            if tool == SPRY:
                raise
            results.notes.append(f"{tool} does not compile `{source.stem}`.")
    return modules


def same_output(module: Path, other: Path) -> bool:
    ours, theirs = (array("f", Path(f"{path}.out").read_bytes()) for path in (module, other))
    return any(ours) and all(math.isclose(a, b, rel_tol=TOLERANCE) for a, b in zip(ours, theirs))


def race(bench: Bench, source: Path, results: Results) -> str:
    """Adds the kernel's row, and returns the runtime's name."""
    name = source.stem
    modules = compile_with_all(bench, source, results)
    rounds = str(ROUNDS_PER_RUN * bench.runs)
    printed = run(bench.build / "bench_kernels", rounds, name, *modules.values())
    runtime, *lines = printed.splitlines()
    times = {}
    for (tool, module), seconds in zip(modules.items(), map(float, lines)):
        if math.isinf(seconds):
            results.notes.append(f"The runtime refuses {tool}'s `{name}`.")
        elif not same_output(modules[SPRY], module):
            results.notes.append(f"{tool}'s `{name}` gives other values than Spry's.")
        else:
            times[tool] = 1000 * seconds
    if SPRY not in times or len(times) < 2:
        raise Failure(f"no peer confirms the values that Spry's {name} gives")
    results.rows.append(Row(f"Run time, {name}", "ms", times, 1.05))
    return runtime


def emitted_code(bench: Bench, results: Results) -> None:
    sources = sorted(Path(__file__).with_name("kernels").glob("*.cl"))
    runtimes = [race(bench, source, results) for source in sources]
    results.notes.append(f"The kernels ran on {runtimes[0]}.")
