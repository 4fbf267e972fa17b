"""Generates programs from seeds, and compares what lli computes with what Spry's output does.

Each program is compiled as generated and after `opt -O2`. Many share a module, since starting the
tools costs more than a program does. One that fails is saved, as a test that runs it alone.
"""

import argparse
import importlib
import os
import shlex
import sys
import tempfile
from dataclasses import dataclass, field, replace
from enum import Enum
from pathlib import Path

from counters import generate_counters
from host import run_on_host, second_opinions
from program import Program, generate
from target import Batch, Target, ToolFailed, run_tool
from teams import generate_for_team

GENERATED, OPTIMISED = "generated", "optimised"


class Verdict(Enum):
    FAILED = "FAILED"
    DISPUTED = "agreed only with lli's second opinion"
    UNTESTED = "not tested, since LLVM failed"


@dataclass
class Tester:
    target: Target
    build: Path
    flags: list[str]
    scratch: Path
    saved: Path
    parts: int  # how many modules llvm-split makes of each, for Spry to link
    verdicts: dict[int, Verdict] = field(default_factory=dict)  # of the seeds that did not agree

    def source(self, batch: Batch, form: str) -> str:
        text = self.target.header + batch.text
        return run_tool("opt-22", "-O2", "-S", text=text).decode() if form == OPTIMISED else text

    def reference(self, batch: Batch) -> bytes:
        try:
            return run_on_host(batch.text, batch)
        except ToolFailed:
            if len(batch.programs) == 1:
                for output in second_opinions(self.target.header, batch):
                    return output
            raise

    def run_on_target(self, text: str, batch: Batch) -> bytes:
        spirv = self.scratch / "module.spv"
        module = self.target.complete(text, batch)
        if self.parts > 1:
            stem = self.scratch / "part"
            run_tool("llvm-split-22", f"-j{self.parts}", "-o", stem, text=module)
            inputs = [f"{stem}{i}" for i in range(self.parts)]
            run_tool(self.build / "spry", *self.flags, *inputs, "-o", spirv)
        else:
            run_tool(self.build / "spry", *self.flags, "-", "-o", spirv, text=module)
        return self.target.run(spirv, batch, self.build)

    def check(self, batch: Batch, forms: tuple[str, ...] = (GENERATED, OPTIMISED)) -> None:
        try:
            expected = self.reference(batch)
            sources = {form: self.source(batch, form) for form in forms}
            if len(batch.programs) == 1 and OPTIMISED in forms:  # opt may write what it cannot read
                run_tool("llvm-as-22", "-disable-output", text=sources[OPTIMISED])
        except ToolFailed as error:
            return self.narrow_down(batch, forms, Verdict.UNTESTED, str(error))
        for form, text in sources.items():
            try:
                got = self.run_on_target(text, batch)
            except ToolFailed as error:
                self.narrow_down(batch, (form,), Verdict.FAILED, str(error))
                continue
            for program, offset, _ in batch.places():
                part = slice(offset, offset + program.output_size)
                if got[part] != expected[part]:
                    self.explain(program, form, got[part], expected[part])

    def narrow_down(
        self, batch: Batch, forms: tuple[str, ...], verdict: Verdict, message: str
    ) -> None:
        """Finds the programs that make a tool fail."""
        programs = batch.programs
        if len(programs) == 1:
            return self.report(programs[0], forms[0], verdict, message)
        step = -(-len(programs) // 4)
        for start in range(0, len(programs), step):
            self.check(Batch(programs[start : start + step]), forms)
        if verdict == Verdict.FAILED and not any(p.seed in self.verdicts for p in programs):
            self.report(
                programs[0], forms[0], verdict, f"only with the next {len(programs) - 1}: {message}"
            )

    def explain(self, program: Program, form: str, got: bytes, expected: bytes) -> None:
        at = next(i for i in range(0, len(got), 4) if got[i : i + 4] != expected[i : i + 4])
        found, wanted = (data[at : at + 4][::-1].hex() for data in (got, expected))
        message = f"word {at // 4} is 0x{found}, not 0x{wanted}: {program.shown_at(at)}"
        if got in second_opinions(self.target.header, Batch([program])):
            self.report(program, form, Verdict.DISPUTED, message, got)
        else:
            self.report(program, form, Verdict.FAILED, message, expected)

    def report(
        self, program: Program, form: str, verdict: Verdict, message: str, expected: bytes = b""
    ) -> None:
        batch, path = Batch([program]), self.saved / f"{program.seed}-{form}.ll"
        self.saved.mkdir(parents=True, exist_ok=True)
        module = self.target.complete(self.source(batch, form), batch)
        path.write_text(self.target.script(batch, expected) + module)
        print(f"seed {program.seed}, {form}: {verdict.value}: {message}")
        print(f"  saved as {path}", flush=True)
        if self.verdicts.get(program.seed) != Verdict.FAILED:
            self.verdicts[program.seed] = verdict

    def count(self, verdict: Verdict) -> int:
        return list(self.verdicts.values()).count(verdict)


def seed_list(text: str) -> list[int]:
    ranges = [[int(end) for end in part.split("-")] for part in text.split(",")]
    return [seed for ends in ranges for seed in range(ends[0], ends[-1] + 1)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=seed_list, help="such as 1-5000 or 7,19")
    parser.add_argument("--target", default="opencl", help="NAME, for a file NAME_target.py")
    parser.add_argument("--teams", action="store_true", help="programs for many work-items")
    parser.add_argument("--counters", action="store_true", help="programs of i64 at a word's edges")
    parser.add_argument("--flat", action="store_true", help="a kernel's buffers in address space 0")
    parser.add_argument("--addresses", action="store_true", help="buffers are device addresses")
    parser.add_argument("--split", type=int, default=1, metavar="N", help="link from N modules")
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[2] / "build")
    parser.add_argument("--flags", type=shlex.split, default=[], help="more arguments for spry")
    parser.add_argument("--batch", type=int, default=25, help="programs in one module")
    parser.add_argument(
        "--save", type=Path, help="where failures go; BUILD/differential by default"
    )
    parser.add_argument("--stop-after", type=int, default=20, metavar="FAILURES")
    parser.add_argument("--print", action="store_true", help="print the programs and run nothing")
    args = parser.parse_args()
    os.environ["LLVM_DISABLE_SYMBOLIZATION"] = "1"  # or each crash of LLVM takes seconds
    target: Target = importlib.import_module(f"{args.target}_target").TARGET
    if args.flat:
        if args.target == "vulkan":
            parser.error("only a kernel has arguments, so --flat does not go with --target vulkan")
        target.profile = replace(target.profile, buffer_space=0)
    if args.addresses:
        target.use_device_addresses()
    make = generate_for_team if args.teams else generate
    if args.counters:
        make = generate_counters

    done = 0
    with tempfile.TemporaryDirectory() as scratch:
        saved = args.save or args.build / "differential"
        flags = [*target.flags, *args.flags]
        tester = Tester(target, args.build, flags, Path(scratch), saved, args.split)
        while done < len(args.seeds) and tester.count(Verdict.FAILED) < args.stop_after:
            batch = Batch([make(s, target.profile) for s in args.seeds[done : done + args.batch]])
            done += len(batch.programs)
            if args.print:
                print(target.complete(target.header + batch.text, batch))
            else:
                tester.check(batch)
    if args.print:
        return 0
    agreed = done - len(tester.verdicts)
    others = [f"; {tester.count(v)} {v.value}" for v in Verdict if tester.count(v)]
    print(f"{agreed} of {done} agree{''.join(others)}")
    return 1 if tester.count(Verdict.FAILED) or not agreed else 0


if __name__ == "__main__":
    sys.exit(main())
