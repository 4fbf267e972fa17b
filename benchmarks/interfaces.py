"""The MLIR C API and spry-tblgen beside LLVM's own, for docs/mlir.md and docs/intrinsics.md."""

from pathlib import Path

from harness import SPRY, Bench, Command, Results, run
from report import number

LLVM = Path("/usr/lib/llvm-22")
MLIR_LIBRARIES = "-lMLIRCAPILLVM -lMLIRCAPIIR -lMLIR -lLLVM -lstdc++ -lm".split()
MOST_RUNS = 2  # one takes MLIR some ten seconds


def build_against_mlir(client: Path) -> None:
    source = Path(__file__).with_name("mlir_api.c")
    folders = [f"-I{LLVM}/include", f"-L{LLVM}/lib", f"-Wl,-rpath,{LLVM}/lib,--gc-sections"]
    run("cc", "-O2", "-D_GNU_SOURCE", source, *folders, *MLIR_LIBRARIES, "-o", client)


def steps_of(bench: Bench, client: Path) -> dict[str, float]:
    cost, printed = bench.measured([client])
    lines = (line.split(maxsplit=1) for line in printed.splitlines())
    return {**{step: float(time) for time, step in lines}, "Peak memory, in MiB": cost.peak_mib}


def mlir_api(bench: Bench, results: Results) -> None:
    clients = bench.build / "bench_mlir_api", bench.scratch / "mlir_api"
    build_against_mlir(clients[1])
    rounds = [[steps_of(bench, c) for c in clients] for _ in range(min(bench.runs, MOST_RUNS))]
    lines = [["Step", SPRY, "MLIR 22", "MLIR / Spry"]]
    for step in rounds[0][0]:
        ours, theirs = (min(steps[step] for steps in side) for side in zip(*rounds))
        lines.append([step, number(ours), number(theirs), number(theirs / ours)])
    results.tables["mlir"] = lines


def tablegen(bench: Bench, results: Results) -> None:
    output = bench.scratch / "intrinsics"
    files: Command = ["-I", LLVM / "include", LLVM / "include/llvm/IR/Intrinsics.td", "-o", output]
    ours: Command = [bench.build / "spry-tblgen", "--list", *files]
    peer = "llvm-tblgen-22 -gen-intrinsic-enums"
    bench.cost(ours)
    count = len(output.read_text().splitlines())
    lines = [[f"Reading LLVM 22's `Intrinsics.td`, {count:,} intrinsics", "Time", "Peak memory"]]
    for tool, cost in bench.best_costs({SPRY: ours, peer: [*peer.split(), *files]}).items():
        name = "spry-tblgen --list" if tool == SPRY else tool
        lines.append([f"`{name}`", f"{number(cost.seconds)} s", f"{cost.peak_mib:.0f} MiB"])
    results.tables["intrinsics"] = lines
