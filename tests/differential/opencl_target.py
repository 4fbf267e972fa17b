"""Runs programs on OpenCL, each as one row of the work-groups of a single kernel."""

import os
import struct
from dataclasses import replace
from pathlib import Path

from arithmetic import FLOATS, INTEGERS
from composites import COMPOSITES
from control import CONTROL, trap
from ir_types import HALF
from memory import MEMORY, pointer_table
from poison import POISON
from program import Profile
from slots import SLOTS
from target import Batch, Target, run_tool
from teams import entry_on_device

IDS = """  %wide.group = call spir_func i64 @_Z12get_group_idj(i32 0)
  %group = trunc i64 %wide.group to i32
  %wide.item = call spir_func i64 @_Z12get_local_idj(i32 0)
  %item = trunc i64 %wide.item to i32"""
BARRIER = "call spir_func void @_Z7barrierj(i32 3)"


def words(data: bytes) -> list[str]:
    return [hex(word) for (word,) in struct.iter_unpack("<I", data)]


class OpenCL(Target):
    profile = Profile(
        statements=(*INTEGERS, *FLOATS, *COMPOSITES, *MEMORY, *CONTROL, *POISON, *SLOTS, trap)
    )
    header = (
        'target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256'
        '-v512:512-v1024:1024-n8:16:32:64-G1"\n'
        'target triple = "spirv64-unknown-unknown"\n'
    )
    validator_flags: tuple[str, ...] = ()

    def __init__(self) -> None:
        os.environ.setdefault("CLRUN_OPTIONS", "-cl-std=CL3.0")
        # Intel's vectoriser takes most of the time, and work-groups of one do not use its result.
        os.environ.setdefault("CL_CONFIG_CPU_VECTORIZER_MODE", "1")
        # PoCL has no half, and leaves addresses in the initialisers of global variables wrong.
        if "pocl" in os.environ.get("OCL_ICD_VENDORS", ""):
            floats = tuple(type_ for type_ in self.profile.floats if type_ != HALF)
            statements = tuple(s for s in self.profile.statements if s is not pointer_table)
            self.profile = replace(self.profile, floats=floats, statements=statements)

    def complete(self, text: str, batch: Batch) -> str:
        pointer = self.profile.pointer
        text += "".join(entry_on_device(program, IDS, BARRIER) for program in batch.programs)
        return f"""{text}
declare spir_func i64 @_Z12get_group_idj(i32)
declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent

define spir_kernel void @test({pointer} %out, {pointer} %in) {{
  %id = call spir_func i64 @_Z12get_group_idj(i32 1)
  %index = trunc i64 %id to i32
{batch.calls(pointer, "ret void")}
}}
"""

    def launch(self, batch: Batch) -> str:
        data = words(batch.input)
        buffers = f"x32[{batch.output_size // 4}] x32[{len(data)}]={','.join(data)}"
        groups, size = batch.shape
        sizes = f"global={groups * size},{len(batch.programs)} local={size},1"
        return f"; KERNEL: test {sizes} {buffers}\n"

    def run(self, spirv: Path, batch: Batch, build: Path) -> bytes:
        run_tool("spirv-val", *self.validator_flags, spirv)
        printed = run_tool(
            build / "clrun", spirv, "/dev/stdin", text=self.launch(batch) + "; PRINT:\n"
        )
        return b"".join(struct.pack("<I", int(word, 16)) for word in printed.split())

    def script(self, batch: Batch, expected: bytes) -> str:
        command = " ".join(("%run", *self.flags, "%s"))
        return f"; RUN: {command}\n{self.launch(batch)}; EXPECT: {' '.join(words(expected))}\n"


TARGET = OpenCL()
