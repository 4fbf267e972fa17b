#!/usr/bin/env python3
"""Compiles picture.hlsl with clang and Spry, draws it with Vulkan, and writes a PNG.

usage: picture.py BUILD-FOLDER OUTPUT.png
"""

import struct
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

HERE = Path(__file__).resolve().parent
WIDTH, HEIGHT = 640, 360


def compile_stage(build: Path, stage: str, entry: str, module: Path) -> None:
    clang: list[str | Path] = ["clang-22", "-cc1", "-x", "hlsl", "-finclude-default-header"]
    clang += ["-I", HERE, "-triple", f"spirv1.6-unknown-vulkan1.3-{stage}", "-hlsl-entry", entry]
    clang += ["-O2", "-emit-llvm", HERE / "picture.hlsl", "-o", "-"]
    ir = subprocess.run(clang, check=True, stdout=subprocess.PIPE).stdout
    subprocess.run([build / "spry", "-", "-o", module], input=ir, check=True)


def draw(build: Path, folder: Path) -> bytes:
    vertex, fragment, corners, target = (folder / name for name in "vfct")
    compile_stage(build, "vertex", "vs_main", vertex)
    compile_stage(build, "pixel", "ps_main", fragment)
    corners.write_bytes(struct.pack("<6f", -1, -1, 3, -1, -1, 3))
    target.write_bytes(bytes(16 * WIDTH * HEIGHT))
    command: list[str | Path] = [build / "vkrun", "--vertex", vertex, "--fragment", fragment]
    command += ["--size", f"{WIDTH},{HEIGHT}", "--vertices", corners, "--attribute", "2"]
    subprocess.run([*command, "--target", target], check=True)
    return bytes(round(255 * value) for (value,) in struct.iter_unpack("<f", target.read_bytes()))


def chunk(body: bytes) -> bytes:
    return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))


def png(pixels: bytes) -> bytes:
    rows = b"".join(b"\0" + pixels[4 * WIDTH * y : 4 * WIDTH * (y + 1)] for y in range(HEIGHT))
    header = b"IHDR" + struct.pack(">IIBBBBB", WIDTH, HEIGHT, 8, 6, 0, 0, 0)
    parts = (header, b"IDAT" + zlib.compress(rows, 9), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, parts))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        Path(sys.argv[2]).write_bytes(png(draw(Path(sys.argv[1]).resolve(), Path(scratch))))
