"""The cost of compiling the corpus beside the peers, and the size of the library."""

from dataclasses import dataclass
from pathlib import Path

from harness import SPRY, Bench, Command, Cost, Failure, Results, Row, run

LARGE_BYTES = 500_000


@dataclass(frozen=True)
class Compiled:
    cost: Cost
    output_kib: float


Table = list[dict[str, Compiled]]  # for each file, each compiler's figures


def corpus(bench: Bench, large: bool) -> list[Path]:
    files = sorted((bench.cache / "corpus").glob("*.bc"))
    return [path for path in files if (path.stat().st_size >= LARGE_BYTES) == large]


def compile_file(bench: Bench, source: Path) -> dict[str, Compiled]:
    """Empty where a peer refuses the file. A refusal by Spry ends the benchmark."""
    outputs = {tool: bench.scratch / f"{tool}.spv" for tool in bench.compilers(source, Path())}
    commands = {tool: bench.compilers(source, output)[tool] for tool, output in outputs.items()}
    bench.cost(commands[SPRY])
    try:
        costs = bench.best_costs(list(commands.values()))
    except Failure:
        return {}
    return {
        tool: Compiled(cost, outputs[tool].stat().st_size / 1024)
        for tool, cost in zip(commands, costs)
    }


def compile_group(bench: Bench, large: bool, results: Results) -> Table:
    files = corpus(bench, large)
    table = [figures for source in files if (figures := compile_file(bench, source))]
    name = "large" if large else "small"
    if not table:
        raise Failure(f"no {name} file compiles with every peer")
    results.notes.append(f"Every peer accepts {len(table)} of the {len(files)} {name} files.")
    times = {tool: 1000 * sum(file[tool].cost.seconds for file in table) for tool in table[0]}
    results.rows.append(Row(f"CPU time, {name} files", "ms", times, 1 / 20 if large else 1 / 15))
    return table


def from_bitcode(bench: Bench, results: Results) -> None:
    large = compile_group(bench, True, results)
    small = compile_group(bench, False, results)
    peaks = {tool: max(file[tool].cost.peak_mib for file in large) for tool in large[0]}
    results.rows.append(Row("Peak memory, large files", "MiB", peaks, 1 / 5))
    for name, table in ("large", large), ("small", small):
        sizes = {tool: sum(file[tool].output_kib for file in table) for tool in table[0]}
        results.rows.append(Row(f"Output size, {name} files", "KiB", sizes, 1))


def from_text(bench: Bench, results: Results) -> None:
    text = bench.scratch / "large.ll"
    commands: dict[str, Command] = {
        SPRY: bench.compilers(text, bench.scratch / "large.spv")[SPRY],
        "opt 22, only reading": ["opt-22", "-disable-output", text],
    }
    times = dict.fromkeys(commands, 0.0)
    for source in corpus(bench, large=True):
        run("llvm-dis-22", source, "-o", text)
        for tool, cost in zip(commands, bench.best_costs(list(commands.values()))):
            times[tool] += 1000 * cost.seconds
    results.rows.append(Row("CPU time, large files from text", "ms", times, 1 / 3))


def library_size(bench: Bench, results: Results) -> None:
    stripped = bench.scratch / "libspry.so"
    run("strip", bench.build / "libspry.so", "-o", stripped)
    megabytes = stripped.stat().st_size / 1e6
    results.rows.append(Row("libspry.so, stripped", "MB", {SPRY: megabytes}, 3.0))
