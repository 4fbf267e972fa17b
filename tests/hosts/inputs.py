"""Gathers the project's own modules in one folder, for each host to compile."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
OPENCL = "clang-22 -c -emit-llvm -target spir64 -cl-std=CL3.0 -w -o -".split()
HLSL = "clang-22 -cc1 -x hlsl -finclude-default-header -emit-llvm -Iexamples/hlsl -o -".split()
STAGES = {"compute": "main", "vertex": "vs_main", "pixel": "ps_main"}


def sources(suffix):
    for folder in ("tests", "examples", "benchmarks"):
        yield from (path.relative_to(ROOT) for path in sorted((ROOT / folder).rglob(f"*{suffix}")))


def stored():
    """Each file of IR, and each that split-file would make."""
    yield from ((str(path), (ROOT / path).read_bytes()) for path in sources(".bc"))
    for path in [*sources(".ll"), *sources(".mlir"), *sources(".test")]:
        whole = (ROOT / path).read_bytes()
        # The tests of shaders shorten long types, which their first RUN line puts back.
        for word, meaning in re.findall(rb"s/([A-Z]+)/([^/]+)/g", whole):
            whole = whole.replace(word, meaning)
        first, *rest = re.split(rb"(?m)^\S+--- (\S+)\n", whole)
        parts = [(f"{path}-{name.decode()}", text) for name, text in zip(rest[::2], rest[1::2])]
        yield from ((n, t) for n, t in [(str(path), first), *parts] if n.endswith((".ll", ".mlir")))


def commands():
    for path in sources(".cl"):
        yield f"{path}-O0.bc", [*OPENCL, "-O0", "-g", path]
        yield f"{path}-O2.bc", [*OPENCL, "-O2", path]
    for path in sources(".hlsl"):
        for stage, entry in STAGES.items():
            if re.search(rf"\b{entry}\(", (ROOT / path).read_text()):
                triple = f"spirv1.6-unknown-vulkan1.3-{stage}"
                flags = ["-O2", "-triple", triple, "-hlsl-entry", entry]
                yield f"{path}-{stage}.ll", [*HLSL, *flags, path]
    for number, flags in enumerate(["opencl", "vulkan", "vulkan_kernels --teams"]):
        for seed in range(10 * number + 1, 10 * number + 4):
            arguments = f"tests/differential {seed} --print --target {flags}".split()
            yield f"differential-{seed}.ll", [sys.executable, "-B", *arguments]


def generate(job):
    name, command = job
    return name, subprocess.run(command, cwd=ROOT, capture_output=True).stdout


def gather(folder, jobs):
    """Also writes their names to the file `list`. A source that needs more flags is left out."""
    folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(jobs) as pool:
        found = [*stored(), *pool.map(generate, commands())]
    files = {re.sub(r"[^\w.]", "-", name): data for name, data in found if data}
    for name, data in files.items():
        (folder / name).write_bytes(data)
    (folder / "list").write_text("\n".join(files))
