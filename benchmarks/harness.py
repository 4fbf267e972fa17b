"""What the parts of the benchmark share: the compilers, measuring a process, and results."""

import subprocess
from dataclasses import dataclass, field
from pathlib import Path

Command = list[str | Path]
SPRY = "Spry"
# A command that has taken this long in all is not run again: its time is steady enough.
ENOUGH_SECONDS = 3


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
    most: float  # the target: Spry's share of the best peer's value, or with no peer its own value

    def ratio(self) -> float:
        peers = [value for tool, value in self.values.items() if tool != SPRY]
        return self.values[SPRY] / min(peers, default=1)

    def is_met(self) -> bool:
        return self.ratio() <= self.most


@dataclass
class Results:
    rows: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Bench:
    build: Path
    cache: Path
    scratch: Path
    runs: int

    def compilers(self, source: Path, output: Path) -> dict[str, Command]:
        files: Command = [source, "-o", output]
        # clang is the only way to LLVM 23's SPIR-V back end that conda-forge has.
        back_end = "-cc1 -triple spirv64-unknown-unknown -O0 -w -emit-obj -x ir".split()
        return {
            SPRY: [self.build / "spry", *files],
            "llvm-spirv 19": [self.cache / "pocl/bin/llvm-spirv-19", *files],
            "LLVM 23": [self.cache / "llvm23/bin/clang-23", *back_end, *files],
        }

    def cost(self, command: Command, most_seconds: int = 120) -> Cost:
        launch: Command = [self.build / "bench_measure", str(most_seconds), *command]
        done = subprocess.run(launch, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise Failure(done.stderr.partition("\n")[0])
        seconds, peak_kib = done.stdout.split()
        return Cost(float(seconds), int(peak_kib) / 1024)

    def best_costs(self, commands: list[Command]) -> list[Cost]:
        """The commands take turns, so that a slow spell of the machine hits them alike."""
        costs: list[list[Cost]] = [[] for _ in commands]
        for _ in range(self.runs):
            for command, seen in zip(commands, costs):
                if sum(cost.seconds for cost in seen) < ENOUGH_SECONDS:
                    seen.append(self.cost(command))
        return [min(seen, key=lambda cost: cost.seconds) for seen in costs]


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
