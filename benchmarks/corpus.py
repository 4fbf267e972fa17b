#!/usr/bin/env python3
"""Compiles the OpenCL kernels in unpacked Debian packages to unoptimised bitcode."""

import argparse
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CLANG = ["clang-19", "-c", "-emit-llvm", "-target", "spir64-unknown-unknown", "-cl-std=CL1.2"]
HASHCAT_KERNELS = ["m00000_a0-pure.cl", "m01400_a3-optimized.cl", "m03200-pure.cl", "markov_le.cl"]
# What hashcat defines for a generic GPU.
HASHCAT_MACROS = """KERNEL_STATIC XM2S(x)=#x M2S(x)=XM2S(x) INCLUDE_PATH=. LOCAL_MEM_TYPE=1
    VENDOR_ID=2147483648 CUDA_ARCH=0 HAS_VPERM=0 VECT_SIZE=1 DEVICE_TYPE=4 DGST_R0=0 DGST_R1=1
    DGST_R2=2 DGST_R3=3 DGST_ELEM=4 KERN_TYPE=0 ATTACK_EXEC=11 ATTACK_KERN=0 ATTACK_MODE=0
    FIXED_LOCAL_SIZE=8 _unroll""".split()


def compile_kernel(source: Path, macros: list[str], output: Path) -> None:
    """A kernel that needs macros from its host program does not compile, and is left out."""
    command = [*CLANG, "-O0", "-w", "-I.", *(f"-D{macro}" for macro in macros)]
    command += ["-x", "cl", source.name, "-o", str(output)]
    subprocess.run(command, cwd=source.parent, capture_output=True, check=False)


def compile_package(package: Path, folder: Path) -> None:
    is_hashcat = package.name == "hashcat-data"
    patterns, macros = (HASHCAT_KERNELS, HASHCAT_MACROS) if is_hashcat else (["*.cl"], [])
    sources = {
        folder / f"{package.name}-{source.stem}.bc": source
        for source in sorted(path for pattern in patterns for path in package.rglob(pattern))
        if b"kernel" in source.read_bytes().lower()
    }
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda output: compile_kernel(sources[output], macros, output), sources))
    if not any(output.exists() for output in sources):
        raise SystemExit(f"no kernel of {package.name} compiled")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the bitcode goes")
    parser.add_argument("packages", type=Path, nargs="+")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for package in args.packages:
        compile_package(package, args.folder.resolve())


if __name__ == "__main__":
    main()
