#!/usr/bin/env python3
"""seeds.py SPRY FOLDER: makes a corpus for each fuzzer from the project's own files.

Modules are cut into a file for each entry point, since small inputs are quick to run. Those
with several definitions are also split in two, to be linked again.
"""

import hashlib
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MOST_BYTES = 8192
SEPARATOR = b"\n--- linked\n"
spry, corpus = sys.argv[1], Path(sys.argv[2])


def output_of(*command, data=b""):
    done = subprocess.run(command, input=data, capture_output=True)
    return b"" if done.returncode else done.stdout


def add(fuzzer, data):
    (corpus / fuzzer).mkdir(parents=True, exist_ok=True)
    if 0 < len(data) <= MOST_BYTES:
        (corpus / fuzzer / hashlib.sha1(data).hexdigest()).write_bytes(data)


def sources(pattern):
    for folder in ("tests", "examples", "benchmarks", "src"):
        yield from sorted((ROOT / folder).rglob(pattern))


def named_parts(suffix):
    """The files with this suffix, and those that split-file makes."""
    for path in [*sources(f"*.{suffix}"), *sources("*.test")]:
        first, *rest = re.split(rb"(?m)^\S+--- (\S+)\n", path.read_bytes())
        named = [(path.name.encode(), first), *zip(rest[::2], rest[1::2])]
        yield from ((path, text) for name, text in named if name.endswith(f".{suffix}".encode()))


def parts(suffix):
    return (text for _, text in named_parts(suffix))


def modules():
    for text in parts("ll"):
        # The tests of shaders shorten long types, which their first RUN line puts back.
        for word, meaning in re.findall(rb"s/([A-Z]+)/([^/]+)/g", text):
            text = text.replace(word, meaning)
        yield text
    for level in ("-O0", "-O2"):
        for path in sources("*.cl"):
            for debug in ("-g0", "-g"):
                flags = f"-S -emit-llvm -target spir64 -cl-std=CL2.0 {level} {debug} -o -"
                yield output_of("clang-22", *flags.split(), path)
        for path in sources("*.hlsl"):
            for stage, entry in (("compute", "main"), ("vertex", "vs_main"), ("pixel", "ps_main")):
                flags = f"-cc1 -x hlsl -finclude-default-header -emit-llvm {level} -o -"
                flags += f" -triple spirv1.6-unknown-vulkan1.3-{stage} -hlsl-entry {entry}"
                yield output_of("clang-22", *flags.split(), "-I", ROOT / "examples/hlsl", path)


def pieces(text):
    yield text
    for name in re.findall(rb'(?m)^define (?:[^@\n]*spir_kernel[^@\n]*|void )@([\w.]+)\(', text):
        keep = ["-passes=internalize,globaldce", b"-internalize-public-api-list=" + name]
        yield output_of("opt-22", "-S", *keep, data=text)


def mlir_pieces(text):
    text = re.sub(rb"(?m)^\s*//.*\n", b"", text)
    yield text
    aliases = b"".join(re.findall(rb"(?m)^[#!].*\n", text))
    for function in re.finditer(rb"(?ms)^( *)(func|gpu)\.func .*?^\1}\n", text):
        yield b"%sgpu.module @m {\n%s}" % (aliases, function[0])


def halves(text):
    with tempfile.TemporaryDirectory() as folder:
        output_of("llvm-split-22", "-j2", "--round-robin", "-o", f"{folder}/", data=text)
        files = sorted(Path(folder).iterdir())
        return [output_of("llvm-dis-22", "-o", "-", data=path.read_bytes()) for path in files]


def add_in_each_format(*texts):
    texts = [re.sub(rb"(?m)^\s*;.*\n| +; preds.*", b"", text) for text in texts]
    if sum(map(len, texts)) > 2 * MOST_BYTES:
        return
    add("llvm_text", SEPARATOR.join(texts))
    for fuzzer, *command in [
        ("llvm_bitcode", "llvm-as-22"),
        ("llvm_bitcode", "llvm-as-14"),
        ("mlir_text", spry, "-", "--emit=mlir"),
    ]:
        converted = [output_of(*command, "-o", "-", data=text) for text in texts]
        if all(converted):
            add(fuzzer, SEPARATOR.join(converted))


for module in modules():
    for piece in pieces(module):
        add_in_each_format(piece)
        if len(piece) <= MOST_BYTES and len(re.findall(rb"(?m)^(?:define |@)", piece)) > 1:
            add_in_each_format(*halves(piece))
linked = [text for path, text in named_parts("ll") if path.parent.name == "link"]
for pair in zip(linked, linked[1:]):
    add_in_each_format(*pair)
for text in parts("mlir"):
    for piece in mlir_pieces(text):
        add("mlir_text", piece)
        add("mlir_text", piece + SEPARATOR + piece.replace(b"func @", b"func @other_"))
        add("mlir_text", output_of("mlir-opt-22", "--mlir-print-op-generic", data=piece))
for text in parts("td"):
    add("tablegen", re.sub(rb"(?m)^include .*\n", b"", text))
