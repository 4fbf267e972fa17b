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
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from host import run_on_host
from program import Program, generate
from target import Batch, Target, ToolFailed, run_tool

GENERATED, OPTIMISED = "generated", "optimised"


@dataclass
class Tester:
    target: Target
    build: Path
    flags: list[str]
    scratch: Path
    saved: Path
    faults: dict[int, str] = field(default_factory=dict)  # by seed: who is at fault

    def source(self, batch: Batch, form: str) -> str:
        text = self.target.header + batch.text
        return run_tool("opt-22", "-O2", "-S", text=text).decode() if form == OPTIMISED else text

    def run_on_target(self, text: str, batch: Batch) -> bytes:
        spirv = self.scratch / "module.spv"
        module = self.target.complete(text, batch)
        run_tool(self.build / "spry", *self.flags, "-", "-o", spirv, text=module)
        return self.target.run(spirv, batch, self.build)

    def check(self, batch: Batch, forms: tuple[str, ...] = (GENERATED, OPTIMISED)) -> None:
        try:
            expected = run_on_host(batch.text, batch)
            sources = {form: self.source(batch, form) for form in forms}
        except ToolFailed as error:
            return self.narrow_down(batch, forms, "LLVM", str(error))
        for form, text in sources.items():
            try:
                got = self.run_on_target(text, batch)
            except ToolFailed as error:
                self.narrow_down(batch, (form,), "Spry", str(error))
                continue
            for program, offset, _ in batch.places():
                part = slice(offset, offset + program.output_size)
                if got[part] != expected[part]:
                    self.explain(program, form, got[part], expected[part])

    def narrow_down(self, batch: Batch, forms: tuple[str, ...], culprit: str, message: str) -> None:
        """Finds the programs that make a tool fail."""
        programs = batch.programs
        if len(programs) == 1:
            return self.report(programs[0], forms[0], culprit, message)
        step = -(-len(programs) // 4)
        for start in range(0, len(programs), step):
            self.check(Batch(programs[start : start + step]), forms)
        if not any(program.seed in self.faults for program in programs):
            self.report(
                programs[0], forms[0], culprit, f"only with the next {len(programs) - 1}: {message}"
            )

    def explain(self, program: Program, form: str, got: bytes, expected: bytes) -> None:
        """LLVM is at fault if lli, given the program in another way, computes what Spry did."""
        at = next(i for i in range(0, len(got), 4) if got[i : i + 4] != expected[i : i + 4])
        found, wanted = (data[at : at + 4][::-1].hex() for data in (got, expected))
        message = f"word {at // 4} is 0x{found}, not 0x{wanted}: {program.shown_at(at)}"
        batch, culprit = Batch([program]), "Spry"
        for other_form, level in ((OPTIMISED, "-O0"), (GENERATED, "-O2"), (OPTIMISED, "-O2")):
            try:
                if run_on_host(self.source(batch, other_form), batch, level) == got:
                    culprit = "LLVM"
                    break
            except ToolFailed:
                continue
        self.report(program, form, culprit, message, got if culprit == "LLVM" else expected)

    def report(
        self, program: Program, form: str, culprit: str, message: str, expected: bytes = b""
    ) -> None:
        batch, path = Batch([program]), self.saved / f"{program.seed}-{form}.ll"
        self.saved.mkdir(parents=True, exist_ok=True)
        module = self.target.complete(self.source(batch, form), batch)
        path.write_text(self.target.script(batch, expected) + module)
        verdict = "FAILED" if culprit == "Spry" else "no sure reference"
        print(f"seed {program.seed}, {form}: {verdict}: {message}\n  saved as {path}", flush=True)
        if self.faults.get(program.seed) != "Spry":
            self.faults[program.seed] = culprit


def seed_list(text: str) -> list[int]:
    ranges = [[int(end) for end in part.split("-")] for part in text.split(",")]
    return [seed for ends in ranges for seed in range(ends[0], ends[-1] + 1)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=seed_list, help="such as 1-5000 or 7,19")
    parser.add_argument("--target", default="opencl", help="NAME, for a file NAME_target.py")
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

    done = 0
    with tempfile.TemporaryDirectory() as scratch:
        saved = args.save or args.build / "differential"
        tester = Tester(target, args.build, args.flags, Path(scratch), saved)
        while done < len(args.seeds) and Counter(tester.faults.values())["Spry"] < args.stop_after:
            batch = Batch(
                [generate(s, target.profile) for s in args.seeds[done : done + args.batch]]
            )
            done += len(batch.programs)
            if args.print:
                print(target.complete(target.header + batch.text, batch))
            else:
                tester.check(batch)
    if args.print:
        return 0
    faults = Counter(tester.faults.values())
    agreed = done - len(tester.faults)
    print(
        f"{agreed} of {done} agree, {faults['Spry']} fail, {faults['LLVM']} have no sure reference"
    )
    return 1 if faults["Spry"] or not agreed else 0


if __name__ == "__main__":
    sys.exit(main())
