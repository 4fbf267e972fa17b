#!/usr/bin/env python3
"""Checks the given files, or the whole tree and the built library."""

import argparse
import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from evaluation_order import Program

MOST_LINES = 900
MOST_FILES = 35
CORE = {"support", "ir", "intrinsics", "target"}
PUBLIC = {"spry", "mlir-c"}
EVERYTHING = CORE | PUBLIC | {"tablegen", "llvm", "mlir", "link", "lower", "spirv", "api"}
# What each folder may include. A file takes the first row that its path starts with.
LAYERS = {
    "include/": PUBLIC,
    "src/support/": {"support"},
    "src/ir/analysis/": {"support", "ir", "intrinsics"},
    "src/ir/": {"support", "ir"},
    "src/target/kernel.h": {"target", "spry"},
    "src/target/": {"support", "ir", "target"},
    "src/intrinsics/": CORE | {"tablegen"},
    "src/tablegen/": {"support", "tablegen"},
    "src/llvm/": CORE | {"llvm"},
    "src/mlir/": CORE | {"mlir"},
    "src/link/": CORE | {"link", "llvm"},
    "src/lower/lower.c": CORE | {"link", "lower", "llvm"},
    "src/lower/": CORE | {"link", "lower"},
    "src/spirv/": CORE | {"spirv"},
    "src/api/": EVERYTHING,
    "src/": set[str](),
    "tools/spry-tblgen": EVERYTHING,
    "tools/": PUBLIC,
    "examples/": PUBLIC,
    "tests/api/": PUBLIC,
}
# Functions of libc that end the process, or that use state which the host shares.
FORBIDDEN_CALLS = {"abort", "exit", "_exit", "_Exit", "quick_exit", "__assert_fail", "raise"}
FORBIDDEN_CALLS |= {"strtok", "rand", "setlocale", "getenv"}
PLATFORM_TEST = r"#.*\b(_WIN32|__APPLE__|__linux__|__x86_64__|__aarch64__)\b"


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def source_faults(path: str) -> Iterator[str]:
    lines = Path(path).read_text(errors="replace").splitlines()
    if len(lines) > MOST_LINES:
        yield f"{path}: {len(lines)} lines; split it to stay within {MOST_LINES}"
    if not lines or not lines[0].startswith(("//", "/*")):
        yield f"{path}:1: no opening comment says what the file is for"
    allowed = next((row for start, row in LAYERS.items() if path.startswith(start)), EVERYTHING)
    for number, line in enumerate(lines, 1):
        include = re.match(r'\s*#\s*include\s*["<](?:\.\./)*([\w-]+)/', line)
        if include and include[1] in EVERYTHING - allowed:
            yield f"{path}:{number}: this layer may not include {include[1]}/"
        if path.startswith("src/spirv/") and re.match(r'#include ".*/(builder|mangling)\.h"', line):
            yield f"{path}:{number}: the writer only writes; make IR in a pass of src/lower/"
        if re.match(PLATFORM_TEST, line) and path.startswith("src/") and "/platform." not in path:
            yield f"{path}:{number}: what differs between platforms is in src/support/platform.c"
        if path.startswith("src/") and re.search(r"\b(abort|exit|assert)\(", line.split("//")[0]):
            yield f"{path}:{number}: the library must not end the process; use host_fail"


def order_faults(files: list[str]) -> Iterator[str]:
    library = [str(path) for path in Path("src").rglob("*.[ch]") if ".gen." not in path.name]
    if checked := sorted(set(library) & set(files)):
        program = Program(library)
        yield from (fault for path in checked for fault in program.faults(path))


def folder_faults(files: list[str]) -> Iterator[str]:
    for folder, count in Counter(Path(path).parent for path in files).items():
        if count > MOST_FILES:
            yield f"{folder}: {count} files; split it to stay within {MOST_FILES}"


def library_faults(library: Path) -> Iterator[str]:
    for line in output_of("nm", "--format=sysv", library).splitlines():
        if line.count("|") != 6:
            continue
        name, _, kind, _, _, _, section = (field.strip() for field in line.split("|"))
        if kind == "U":
            if name in FORBIDDEN_CALLS:
                yield f"{library}: calls {name}"
        elif re.match(r"\.t?(data|bss)(?!\.rel\.ro)|\*COM", section):
            yield f"{library}: {name} is writable; make it const"
        elif kind.isupper() and not name.startswith(("spry_", "mlir")):
            yield f"{library}: exports {name}"


def is_shell(path: str) -> bool:
    with open(path, "rb") as file:
        return path.endswith((".sh", ".bash")) or file.readline() == b"#!/bin/bash\n"


def tool_commands(files: list[str], build: Path) -> Iterator[list[str]]:
    database = json.loads((build / "compile_commands.json").read_text())
    compiled = {Path(entry["file"]).resolve() for entry in database}
    c_files = [f for f in files if f.endswith((".c", ".h"))]
    # lit gives its configuration file two names.
    flake8 = ["flake8", "--max-line-length=100", "--builtins=config,lit_config"]
    python = [f for f in files if f.endswith(".py")]
    groups = [
        (["clang-format-14", "--dry-run", "-Werror"], c_files),
        (flake8 + ["--extend-ignore=E203,W503"], python),
        (["mypy", "--strict"], [f for f in python if not f.startswith("tests/")]),
        (["shellcheck", "-x"], [f for f in files if is_shell(f)]),
    ]
    yield from (command + group for command, group in groups if group)
    for path in c_files:
        if Path(path).resolve() in compiled:
            yield ["clang-tidy-14", "--quiet", f"-p={build}", "--extra-arg=-Wno-error", path]
        elif path.endswith(".c") and path.startswith(("tests/fuzz/", "tests/install/")):
            yield ["clang-tidy-14", "--quiet", path, "--", "-D_GNU_SOURCE", "-Iinclude"]


def complaint_of(command: list[str]) -> str:
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    return f"{done.stdout}{command[0]} failed" if done.returncode else ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("files", nargs="*", help="files or folders")
    args = parser.parse_args()
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    files = output_of(*listing, "--error-unmatch", "--", *args.files or ["."]).split("\0")
    faults = list(folder_faults([f for f in files if Path(f).is_file()]))
    files = [f for f in files if Path(f).is_file() and ".gen." not in f and "/Inputs/" not in f]

    faults += [fault for f in files if f.endswith((".c", ".h")) for fault in source_faults(f)]
    faults += order_faults(files)
    if not args.files:
        faults += library_faults(args.build / "libspry.a")
    with ThreadPoolExecutor(args.jobs) as pool:
        faults += filter(None, pool.map(complaint_of, tool_commands(files, args.build)))
    print(*faults, f"lint: {len(faults)} faults in {len(files)} files", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
