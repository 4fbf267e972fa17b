"""Counts the instructions that linking three of a library's 5,000 functions takes.

Usage: linking.py SPRY. It prints them as a fraction of those that compiling the library takes.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

FUNCTIONS, USED = 5000, (1, 2500, 4999)


def library(length: int) -> str:
    steps = "".join(f"  %v{i + 1} = fmul float %v{i}, {i + 2}.0\n" for i in range(length))
    return "".join(
        f"define spir_func float @f{i}(float %v0) {{\n{steps}  ret float %v{length}\n}}\n"
        for i in range(FUNCTIONS)
    )


def kernel() -> str:
    declarations = "".join(f"declare spir_func float @f{i}(float)\n" for i in USED)
    calls = "".join(f"  call spir_func float @f{i}(float %x)\n" for i in USED)
    return f"{declarations}define spir_kernel void @k(float %x) {{\n{calls}  ret void\n}}\n"


def instructions(folder: Path, *command: str) -> int:
    counted = ["valgrind", "--tool=callgrind", *command, "-o", "out.spv"]
    report = subprocess.run(counted, cwd=folder, check=True, capture_output=True, text=True).stderr
    return int(re.findall(r"Collected : (\d+)", report)[0])


def main() -> None:
    spry = str(Path(sys.argv[1]).resolve())
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "kernel.ll").write_text(kernel())
        for length in (2, 20):
            (folder / "library.ll").write_text(library(length))
            subprocess.run(["llvm-as-22", "library.ll"], cwd=folder, check=True)
            for name in ("library.bc", "library.ll"):
                linked = instructions(folder, spry, "kernel.ll", f"--library={name}")
                whole = instructions(folder, spry, name)
                print(f"{name}, {length} operations a function: 1/{whole / linked:.1f}")


if __name__ == "__main__":
    main()
