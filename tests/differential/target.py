"""What the tester needs of a place to run programs.

A module NAME_target.py with a variable TARGET adds `--target NAME`.
"""

import subprocess
from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from program import Profile, Program
from teams import GROUP_SIZE

TIME_LIMIT = 300  # seconds for one command


class ToolFailed(Exception):
    pass


def run_tool(*command: str | Path, text: str = "") -> bytes:
    try:
        done = subprocess.run(command, input=text.encode(), capture_output=True, timeout=TIME_LIMIT)
    except subprocess.TimeoutExpired:
        raise ToolFailed(f"{Path(command[0]).name} did not finish") from None
    if done.returncode:
        lines = done.stderr.decode(errors="replace").splitlines()
        errors = [line for line in lines if "error" in line.lower()]
        message = "; ".join(errors or lines)[:400]
        raise ToolFailed(f"{Path(command[0]).name} failed ({done.returncode}): {message}")
    return done.stdout


@dataclass
class Batch:
    """Programs that share a module, and one input and one output buffer."""

    programs: list[Program]

    @property
    def text(self) -> str:
        return "".join(program.text for program in self.programs)

    @property
    def input(self) -> bytes:
        return b"".join(program.input for program in self.programs)

    @property
    def output_size(self) -> int:
        return sum(program.output_size for program in self.programs)

    @property
    def shape(self) -> tuple[int, int]:
        """How many work-groups run each program, and their size."""
        first = self.programs[0]
        return (first.profile.groups, GROUP_SIZE) if first.phases else (1, 1)

    def places(self) -> list[tuple[Program, int, int]]:
        """Each program with the offsets of its output and its input."""
        outputs = accumulate((program.output_size for program in self.programs), initial=0)
        inputs = accumulate((len(program.input) for program in self.programs), initial=0)
        return list(zip(self.programs, outputs, inputs))

    def calls(self, pointer: str, then: str) -> str:
        """A switch on `i32 %index` that runs that program on `%out` and `%in`, and then `then`."""
        cases = " ".join(f"i32 {i}, label %run{i}" for i in range(len(self.programs)))
        lines = [f"  switch i32 %index, label %done [{cases}]"]
        for i, (program, output, input_) in enumerate(self.places()):
            lines += [
                f"run{i}:",
                f"  %out{i} = getelementptr i32, {pointer} %out, i32 {output // 4}",
                f"  %in{i} = getelementptr i32, {pointer} %in, i32 {input_ // 4}",
                f"  call spir_func void {program.name}({pointer} %out{i}, {pointer} %in{i})",
                "  br label %done",
            ]
        return "\n".join([*lines, "done:", f"  {then}"])


class Target(ABC):
    profile: Profile
    header: str  # the data layout and the triple
    flags: tuple[str, ...] = ()  # for spry

    @abstractmethod
    def complete(self, text: str, batch: Batch) -> str:
        """Adds an entry point to the header and the programs, which may have been optimised."""

    @abstractmethod
    def run(self, spirv: Path, batch: Batch, build: Path) -> bytes:
        """Validates the module, runs every program and returns the output, or raises ToolFailed."""

    def use_device_addresses(self) -> None:
        raise ValueError("only kernels on Vulkan have a choice of device addresses")

    def script(self, batch: Batch, expected: bytes) -> str:
        """Comment lines that make a saved program a test."""
        return ""
