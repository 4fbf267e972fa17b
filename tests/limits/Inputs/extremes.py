"""Writes inputs past Spry's limits, or at the edge of them, into a folder.

A file named refused-* must get an error that names a limit, and one named compiles-* must compile.
The arguments that it needs are in a file of its name, in the folder arguments/.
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


def gpu_kernel(body):
    head = "gpu.module @m { gpu.func @k(%m: memref<?xi32>, %i: index, %x: i32, %c: i1) kernel {"
    return f"{head}\n{body}\ngpu.return }} }}\n"


def contraction(side):
    matrix = f"vector<{side}x{side}xi32>"
    maps = ", ".join(f"affine_map<(i, j, k) -> ({pair})>" for pair in ("i, k", "k, j", "i, j"))
    kinds = '["parallel", "parallel", "reduction"]'
    return gpu_kernel(f"""%a = vector.broadcast %x : i32 to {matrix}
%b = vector.contract {{indexing_maps = [{maps}], iterator_types = {kinds}}} %a, %a, %a
  : {matrix}, {matrix} into {matrix}""")


def transfers(lanes, count):
    vector = f"vector<{lanes}xi32>"
    step = f"""%v{{i}} = vector.transfer_read %m[%i], %x : memref<?xi32>, {vector}
vector.transfer_write %v{{i}}, %m[%i] : {vector}, memref<?xi32>"""
    return gpu_kernel(chain(count, step, ""))


def sines(type_, mangled, count):
    step = f"%v{{next}} = call spir_func {type_} @{mangled}({type_} %v{{i}})"
    body = chain(count, step, f"store {type_} %v{{i}}, {GLOBAL} %p")
    declaration = f"declare spir_func {type_} @{mangled}({type_})"
    return kernel(f"%v0 = load {type_}, {GLOBAL} %p\n{body}", declaration)


def calls_in_turn(parity):
    """One of two libraries, whose functions each call one of the other's."""
    link = "declare void @f{1}()\ndefine void @f{0}() {{ call void @f{1}() ret void }}\n"
    links = "".join(link.format(i, i + 1) for i in range(parity, DEEP, 2))
    return links if parity else f"{links}define void @f{DEEP}() {{ ret void }}"


def appending(count):
    return f"@list = appending addrspace(1) global [{count} x i8] zeroinitializer\n"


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

IN_DIALECTS = {
    "refused-deep-choices.mlir": gpu_kernel("scf.if %c {\n" * DEEP + "}\n" * DEEP),
    "compiles-nested-loops.mlir": gpu_kernel(
        chain(190, "scf.for %j{i} = %i to %i step %i {{", "}}" * 190)
    ),
    "refused-deep-affine-sum.mlir": gpu_kernel(
        "%a = affine.apply affine_map<(d) -> (" + "(" * DEEP + "d" + " + 1)" * DEEP + ")>(%i)"
    ),
    "refused-long-affine-chain.mlir": gpu_kernel(
        "%a = affine.apply affine_map<(d)[s] -> (d" + " floordiv s" * DEEP + ")>(%i)[%i]"
    ),
    "compiles-chain-of-applies.mlir": gpu_kernel(
        "%a0 = affine.apply affine_map<() -> (0)>()\n"
        + chain(
            DEEP,
            "%a{next} = affine.apply affine_map<(d) -> (d + 1)>(%a{i})",
            "affine.store %x, %m[%a{i}] : memref<?xi32>",
        )
    ),
    "refused-large-contraction.mlir": contraction(200),
    "refused-many-long-transfers.mlir": transfers(60000, 100),
    "compiles-long-transfer.mlir": transfers(1000, 1),
}
ON_VULKAN = {
    "compiles-many-sines.ll": sines("float", "_Z3sinf", DEEP),
    "compiles-many-wide-sines.ll": sines("<16 x float>", "_Z3sinDv16_f", 1000),
    "refused-long-sines.ll": sines("<60000 x float>", "llvm.sin.v60000f32", 100),
    "refused-copy-of-a-large-array.ll": copy("[100000000 x i32]"),
    "refused-copy-of-a-doubling-struct.ll": copy("%t0", DOUBLING.replace("i7", "i32")),
    "compiles-kernel-over-calls.ll": FILES["compiles-chain-of-calls.ll"],
    "compiles-kernel-of-blocks.ll": FILES["compiles-chain-of-blocks.ll"],
    "compiles-loops-on-vulkan.mlir": IN_DIALECTS["compiles-nested-loops.mlir"],
}
LINKED = {
    "compiles-calls-between-libraries.ll": kernel("call void @f0()", "declare void @f0()"),
    "refused-long-appended-list.ll": appending(1 << 20),
    "even.ll": calls_in_turn(0),
    "odd.ll": calls_in_turn(1),
    "appended.ll": appending(1 << 40),
}
ARGUMENTS = {
    **dict.fromkeys(ON_VULKAN, "--target-env=vulkan1.3"),
    "compiles-calls-between-libraries.ll": "--library=even.ll --library=odd.ll",
    "refused-long-appended-list.ll": "appended.ll",
}

Path(sys.argv[1], "arguments").mkdir()
for name, text in {**FILES, **IN_DIALECTS, **ON_VULKAN, **LINKED}.items():
    Path(sys.argv[1], "arguments", name).write_text(ARGUMENTS.get(name, ""))
    Path(sys.argv[1], name).write_text(text)
