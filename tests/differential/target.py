"""What the tester needs of a place to run programs, and the host, whose results are the reference.

A module NAME_target.py with a variable TARGET adds `--target NAME`.
"""

import re
import subprocess
from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from program import Profile, Program

TIME_LIMIT = 300  # seconds for one command


class ToolFailed(Exception):
    pass


def run_tool(*command: str | Path, text: str = "") -> bytes:
    try:
        done = subprocess.run(command, input=text.encode(), capture_output=True, timeout=TIME_LIMIT)
    except subprocess.TimeoutExpired:
        raise ToolFailed(f"{Path(command[0]).name} did not finish") from None
    if done.returncode:
        message = done.stderr.decode(errors="replace").strip()[:400]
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

    @abstractmethod
    def complete(self, text: str, batch: Batch) -> str:
        """Adds an entry point to the header and the programs, which may have been optimised."""

    @abstractmethod
    def run(self, spirv: Path, batch: Batch, build: Path) -> bytes:
        """Validates the module, runs every program and returns the output, or raises ToolFailed."""

    def script(self, batch: Batch, expected: bytes) -> str:
        """Comment lines that make a saved program a test."""
        return ""


HOST_SUPPORT = """
@resume = internal global [64 x i64] zeroinitializer
declare i32 @_setjmp(ptr) returns_twice
declare void @_longjmp(ptr, i32) noreturn
declare i64 @write(i32, ptr, i64)

define internal void @end_program() {
  call void @_longjmp(ptr @resume, i32 1)
  unreachable
}

; Older C run-time libraries cannot round to bfloat.
define bfloat @__truncsfbf2(float %x) {
  %bits = bitcast float %x to i32
  %top = lshr i32 %bits, 16
  %odd = and i32 %top, 1
  %half = add i32 %odd, 32767
  %sum = add i32 %bits, %half
  %rounded = lshr i32 %sum, 16
  %quiet = or i32 %top, 64
  %nan = fcmp uno float %x, %x
  %chosen = select i1 %nan, i32 %quiet, i32 %rounded
  %short = trunc i32 %chosen to i16
  %result = bitcast i16 %short to bfloat
  ret bfloat %result
}

; By way of a float that is rounded to odd, so that nothing is rounded twice.
define bfloat @__truncdfbf2(double %x) {
  %nearest = fptrunc double %x to float
  %back = fpext float %nearest to double
  %size = call double @llvm.fabs(double %x)
  %back.size = call double @llvm.fabs(double %back)
  %beyond = fcmp ogt double %back.size, %size
  %inexact = fcmp one double %back, %x
  %bits = bitcast float %nearest to i32
  %step = sext i1 %beyond to i32
  %truncated = add i32 %bits, %step
  %sticky = zext i1 %inexact to i32
  %odd = or i32 %truncated, %sticky
  %float = bitcast i32 %odd to float
  %result = call bfloat @__truncsfbf2(float %float)
  ret bfloat %result
}
"""


def run_on_host(text: str, batch: Batch, level: str = "-O0") -> bytes:
    """The output of the programs under lli. A trap jumps back to the caller of its program."""
    pointer = f"ptr addrspace({batch.programs[0].profile.buffer_space})"
    space = pointer.split()[1]
    data = "".join(f"\\{byte:02X}" for byte in batch.input)
    runs = "\n".join(
        f"  call void @run({pointer} @output, {pointer} @input, i32 {index})"
        for index in range(len(batch.programs))
    )
    text = re.sub(r"^target .*|^declare void @llvm.trap.*", "", text, flags=re.M)
    text = text.replace("@llvm.trap(", "@end_program(")
    text += f"""{HOST_SUPPORT}
@input = internal {space} global [{len(batch.input)} x i8] c"{data}", align 64
@output = internal {space} global [{batch.output_size} x i8] zeroinitializer, align 64

define internal void @run({pointer} %out, {pointer} %in, i32 %index) noinline {{
  %trapped = call i32 @_setjmp(ptr @resume)
  %first = icmp eq i32 %trapped, 0
  br i1 %first, label %choose, label %done
choose:
{batch.calls(pointer, "ret void")}
}}

define i32 @main() {{
{runs}
  %bytes = addrspacecast {pointer} @output to ptr
  call i64 @write(i32 1, ptr %bytes, i64 {batch.output_size})
  ret i32 0
}}
"""
    text = re.sub(r'spir_func |syncscope\("\w+"\) ', "", text)
    return run_tool("lli-22", "-jit-kind=mcjit", level, text=text)
