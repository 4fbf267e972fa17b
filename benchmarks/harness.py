"""What the parts of the benchmark share: the compilers, measuring a process, and results."""

import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

Command = list[str | Path]
Table = list[list[str]]
SPRY, TRANSLATOR, BACK_END = "Spry", "llvm-spirv 19", "LLVM 23"
VULKAN = "--target-env=vulkan1.3"
# A command that has taken this long in all is not run again: its time is steady enough.
ENOUGH_SECONDS = 2.5
# How often a row is measured before it counts as missed.
ATTEMPTS = 2


class Failure(Exception):
    """A measured command failed. The text is what it said."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_mib: float


@dataclass(frozen=True)
class Row:
    """One measure of Spry and its peers, where less is better."""

    name: str
    unit: str
    values: dict[str, float]
    most: float  # the bar: Spry's share of the best peer's value, or with no peer its own value

    def ratio(self) -> float:
        peers = [value for tool, value in self.values.items() if tool != SPRY]
        return self.values[SPRY] / min(peers, default=1)

    def is_met(self) -> bool:
        return self.ratio() <= self.most


@dataclass
class Results:
    rows: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    tables: dict[str, Table] = field(default_factory=dict)  # for other pages of docs/, by name

    def add_timed(self, name: str, most: float, measure: Callable[[], dict[str, float]]) -> None:
        """`measure` gives seconds. A miss may be a busy spell, so each side gets another chance."""
        best: dict[str, float] = {}
        for _ in range(ATTEMPTS):
            best = {tool: min(time, best.get(tool, time)) for tool, time in measure().items()}
            row = Row(name, "ms", {tool: 1000 * time for tool, time in best.items()}, most)
            if row.is_met():
                break
        self.rows.append(row)


@dataclass(frozen=True)
class Bench:
    build: Path
    cache: Path
    scratch: Path
    runs: int
    shape: str  # a part of the names of the shapes to measure

    def output(self, tool: str) -> Path:
        return self.scratch / f"{tool}.spv"

    def compile(self, tool: str, *arguments: str | Path) -> Command:
        # clang is the only way to LLVM 23's SPIR-V back end that conda-forge has.
        back_end = "-cc1 -triple spirv64-unknown-unknown -O0 -w -emit-obj -x ir".split()
        commands: dict[str, Command] = {
            SPRY: [self.build / "spry"],
            TRANSLATOR: [self.cache / "pocl/bin/llvm-spirv-19"],
            BACK_END: [self.cache / "llvm23/bin/clang-23", *back_end],
        }
        return [*commands[tool], *arguments, "-o", self.output(tool)]

    def measured(self, command: Command) -> tuple[Cost, str]:
        """The command's cost and what it printed. It pays nothing for replacing an older output."""
        if "-o" in command:
            Path(command[command.index("-o") + 1]).unlink(missing_ok=True)
        launch: Command = [self.build / "bench_measure", "120", *command]
        done = subprocess.run(launch, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise Failure(done.stderr.partition("\n")[0])
        seconds, peak_kib = done.stdout.split()
        return Cost(float(seconds), int(peak_kib) / 1024), done.stderr

    def cost(self, command: Command) -> Cost:
        return self.measured(command)[0]

    def best_costs(self, commands: dict[str, Command]) -> dict[str, Cost]:
        """The commands take turns, so that a slow spell of the machine hits them alike.

        The peers, which take far longer, sit out every other round.
        """
        costs: dict[str, list[Cost]] = {tool: [] for tool in commands}
        for number in range(self.runs):
            for tool, seen in costs.items():
                has_turn = tool == SPRY or number % 2 == 0
                if has_turn and sum(cost.seconds for cost in seen) < ENOUGH_SECONDS:
                    seen.append(self.cost(commands[tool]))
        return {tool: min(seen, key=lambda cost: cost.seconds) for tool, seen in costs.items()}

    def instructions(self, folder: Path, *arguments: str) -> int:
        """How many Spry executes, as callgrind counts them. It leaves out.spv in the folder."""
        counter = ["valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null"]
        command: Command = [*counter, self.build / "spry", *arguments, "-o", "out.spv"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        if done.returncode:
            raise Failure(re.sub(r"(?m)^==.*\n", "", done.stderr).partition("\n")[0])
        return int(re.findall(r"Collected : (\d+)", done.stderr)[0])


def run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise Failure(f"{Path(command[0]).name}: {done.stderr.strip()}")
    return done.stdout


def log(detail: str) -> None:
    print(f"bench: {detail}", file=sys.stderr, flush=True)
