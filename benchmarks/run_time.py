"""How long the code that each compiler emits takes to run, on the kernels in kernels/."""

import math
from array import array
from pathlib import Path
from statistics import geometric_mean

from corpus import CLANG
from harness import BACK_END, SPRY, TRANSLATOR, Bench, Failure, Results, log, run

ROUNDS_PER_RUN = 40
TOLERANCE = 1e-4  # compilers may fuse a multiplication and an addition differently


def compile_with_all(bench: Bench, source: Path) -> dict[str, Path]:
    bitcode = bench.scratch / "kernel.bc"
    run(*CLANG, "-O2", source, "-o", bitcode)
    modules = {}
    for tool in SPRY, TRANSLATOR, BACK_END:
        try:
            bench.cost(bench.compile(tool, bitcode))
            modules[tool] = bench.output(tool)
        except Failure:
            if tool == SPRY:
                raise
            log(f"{tool} does not compile {source.stem}")
    return modules


def same_output(module: Path, other: Path) -> bool:
    ours, theirs = (array("f", Path(f"{path}.out").read_bytes()) for path in (module, other))
    return any(ours) and all(math.isclose(a, b, rel_tol=TOLERANCE) for a, b in zip(ours, theirs))


def race(bench: Bench, source: Path, runtimes: set[str]) -> dict[str, float]:
    """The seconds of Spry's module, and of each peer's that gives the same values."""
    name = source.stem
    modules = compile_with_all(bench, source)
    rounds = str(ROUNDS_PER_RUN * bench.runs)
    printed = run(bench.build / "bench_kernels", rounds, name, *modules.values())
    runtime, *lines = printed.splitlines()
    runtimes.add(runtime)
    times = {}
    for (tool, module), seconds in zip(modules.items(), map(float, lines)):
        if math.isinf(seconds):
            log(f"the runtime refuses {tool}'s {name}")
        elif not same_output(modules[SPRY], module):
            log(f"{tool}'s {name} gives other values than Spry's")
        else:
            times[tool] = seconds
    if SPRY not in times or len(times) < 2:
        raise Failure(f"no peer confirms the values that Spry's {name} gives")
    return times


def means(kernels: dict[str, dict[str, float]], peer: str) -> dict[str, float]:
    """Geometric means of Spry's times, and of the best other time for each kernel."""
    ours, theirs = [], []
    for name, times in kernels.items():
        log(f"  {name}: " + "; ".join(f"{tool} {1000 * s:.3f} ms" for tool, s in times.items()))
        ours.append(times[SPRY])
        theirs.append(min(seconds for tool, seconds in times.items() if tool != SPRY))
    return {SPRY: geometric_mean(ours), peer: geometric_mean(theirs)}


def emitted_code(bench: Bench, results: Results) -> None:
    sources = sorted(Path(__file__).with_name("kernels").glob("*.cl"))
    runtimes: set[str] = set()

    def measure() -> dict[str, float]:
        return means({path.stem: race(bench, path, runtimes) for path in sources}, "The best peer")

    results.add_timed(f"Run time, mean of {len(sources)} kernels", 1.05, measure)
    results.notes.append(f"OpenCL kernels ran on {runtimes.pop()}.")
