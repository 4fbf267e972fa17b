#!/usr/bin/env python3
"""Compiles the OpenCL kernels in unpacked Debian packages to bitcode, a folder for each flavour."""

import argparse
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CLANG = ["clang-19", "-c", "-emit-llvm", "-target", "spir64-unknown-unknown", "-cl-std=CL1.2"]
FLAVOURS = {"O0": ["-O0"], "O0-g": ["-O0", "-g"], "O2": ["-O2"]}
# The large files, and the kernel of each that does the most work.
LARGE = {
    "m00000_a0-pure": "m00000_mxx",
    "m01400_a3-optimized": "m01400_m16",
    "m03200-pure": "m03200_loop",
}
HASHCAT_KERNELS = [f"{name}.cl" for name in (*LARGE, "markov_le")]
# What hashcat defines for a generic GPU.
HASHCAT_MACROS = """KERNEL_STATIC XM2S(x)=#x M2S(x)=XM2S(x) INCLUDE_PATH=. LOCAL_MEM_TYPE=1
    VENDOR_ID=2147483648 CUDA_ARCH=0 HAS_VPERM=0 VECT_SIZE=1 DEVICE_TYPE=4 DGST_R0=0 DGST_R1=1
    DGST_R2=2 DGST_R3=3 DGST_ELEM=4 KERN_TYPE=0 ATTACK_EXEC=11 ATTACK_KERN=0 ATTACK_MODE=0
    FIXED_LOCAL_SIZE=8 _unroll""".split()


def compile_kernel(source: Path, flags: list[str], output: Path) -> None:
    """A kernel that needs macros from its host program does not compile, and is left out."""
    command = [*CLANG, *flags, "-w", "-I.", "-x", "cl", source.name, "-o", str(output)]
    subprocess.run(command, cwd=source.parent, capture_output=True, check=False)


def compile_package(package: Path, flags: list[str], folder: Path) -> None:
    is_hashcat = package.name == "hashcat-data"
    patterns, macros = (HASHCAT_KERNELS, HASHCAT_MACROS) if is_hashcat else (["*.cl"], [])
    flags = [*flags, *(f"-D{macro}" for macro in macros)]
    sources = {
        folder / f"{package.name}-{source.stem}.bc": source
        for source in sorted(path for pattern in patterns for path in package.rglob(pattern))
        if b"kernel" in source.read_bytes().lower()
    }
    folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda output: compile_kernel(sources[output], flags, output), sources))
    if not any(output.exists() for output in sources):
        raise SystemExit(f"no kernel of {package.name} compiled")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the bitcode goes")
    parser.add_argument("packages", type=Path, nargs="+")
    args = parser.parse_args()
    for flavour, flags in FLAVOURS.items():
        for package in args.packages:
            compile_package(package, flags, args.folder.resolve() / flavour)


if __name__ == "__main__":
    main()
