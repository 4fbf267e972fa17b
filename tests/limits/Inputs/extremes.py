"""Writes inputs past Spry's limits, or at the edge of them, into a folder.

A file named refused-* must get an error that names a limit, and one named compiles-* must compile.
"""

import sys
from pathlib import Path

DEEP = 20000
GLOBAL = "ptr addrspace(1)"


def kernel(body, before=""):
    return f"{before}\ndefine spir_kernel void @test({GLOBAL} %p) {{\n{body}\nret void\n}}\n"


def copy(type_, before=""):
    return kernel(f"%v = load {type_}, {GLOBAL} %p\nstore {type_} %v, {GLOBAL} %p", before)


def square(type_, operation="mul", times=1):
    steps = "\n".join(f"%v{i + 1} = {operation} {type_} %v{i}, %v0" for i in range(times))
    return kernel(f"%v0 = load {type_}, {GLOBAL} %p\n{steps}\nstore {type_} %v{times}, {GLOBAL} %p")


def chain(count, line, last):
    return "\n".join(line.format(i=i, next=i + 1) for i in range(count)) + "\n" + last.format(i=count)


def shader(body, before):
    head = f'target triple = "spirv1.6-unknown-vulkan1.3"\n{before}'
    return f'{head}\ndefine void @main() "hlsl.shader"="vertex" {{\n{body}\nret void\n}}\n'


def ring_of_pointers():
    """Each comes to lead to all 256 objects."""
    space = "addrspace(10)"
    objects = "\n".join(f"@g{i} = {space} global i32 0" for i in range(256))
    phis = "\n".join(
        f"%p{i} = phi ptr {space} [@g{i % 256}, %0], [%p{(i + 1) % DEEP}, %loop]"
        for i in range(DEEP)
    )
    test = f"%c = load i1, ptr {space} %p0\nbr i1 %c, label %loop, label %end\nend:"
    return shader(f"br label %loop\nloop:\n{phis}\n{test}", objects)


def call_chain(count, calls, is_inlined=True):
    """A function that returns a pointer is inlined, and one that only takes it is copied."""
    type_, result = ("ptr", "ptr %p") if is_inlined else ("void", "void")
    head = f"define internal {type_} " + "@f{i}(ptr %p) {{ "
    body = (f"call {type_} " + "@f{next}(ptr %p) ") * calls
    end = f"ret {result} " + "}}"
    return shader(f"call {type_} @f0(ptr null)", chain(count, head + body + end, head + end))


DOUBLING = chain(50, "%t{i} = type {{ %t{next}, %t{next} }}", "%t{i} = type {{ i7 }}")
SUM = "add (i64 " * DEEP + "ptrtoint (ptr @test to i64)" + ", i64 1)" * DEEP

FILES = {
    "refused-deep-array.ll": copy("[1 x " * DEEP + "i8" + "]" * DEEP),
    "refused-deep-structs.ll": copy(
        "%t0", chain(DEEP, "%t{i} = type {{ %t{next} }}", "%t{i} = type {{ i8 }}")
    ),
    "refused-deep-constant.ll": kernel(f"store i64 {SUM}, {GLOBAL} %p"),
    "refused-deep-metadata.ll": "!0 = " + "!{" * DEEP + "}" * DEEP,
    "refused-deep-regions.mlir": "module {" * DEEP + "}" * DEEP,
    "refused-deep-attribute.mlir": "module attributes {a.b = " + "[" * DEEP + "]" * DEEP + "} {}",
    "compiles-doubling-struct.ll": copy("%t0", DOUBLING),
    "refused-wide-integer.ll": square("i1000000"),
    "refused-long-vector.ll": square("<100000000 x i32>"),
    "refused-long-splat.ll": kernel(f"store <99999999 x i32> splat (i32 1), {GLOBAL} %p"),
    "compiles-large-odd-array.ll": copy("[100000000 x i7]"),
    "refused-wide-and-long.ll": square("<60000 x i4096>", "udiv"),
    "refused-many-long-vectors.ll": square("<60001 x i7>", times=2000),
    "compiles-wide-integer.ll": square("i4096", "sdiv"),
    "compiles-long-vector.ll": square("<1000 x i32>"),
    "compiles-large-array.ll": copy("[100000000 x i32]"),
    "compiles-large-zeros.ll": "@z = addrspace(1) global [1000000000 x i64] zeroinitializer",
    "compiles-chain-of-globals.ll": chain(
        DEEP, f"@g{{i}} = addrspace(1) global {GLOBAL} @g{{next}}", "@g{i} = addrspace(1) global i8 0"
    ),
    "compiles-chain-of-blocks.ll": kernel(chain(DEEP, "br label %b{i}\nb{i}:", "")),
    "compiles-chain-of-calls.ll": kernel(
        "call void @f0()",
        chain(
            DEEP,
            "define internal void @f{i}() {{ call void @f{next}() ret void }}",
            "define internal void @f{i}() {{ call void @llvm.trap() unreachable }}",
        ),
    ),
    "compiles-chain-of-inlined-calls.ll": call_chain(DEEP, 1),
    "refused-doubling-inlined-calls.ll": call_chain(50, 2),
    "compiles-doubling-copied-calls.ll": call_chain(DEEP, 2, is_inlined=False),
    "compiles-ring-of-pointers.ll": ring_of_pointers(),
    "compiles-chain-of-metadata.ll": kernel("", chain(DEEP, "!{i} = !{{!{next}}}", "!{i} = !{{}}")),
}

for name, text in FILES.items():
    Path(sys.argv[1], name).write_text(text)
