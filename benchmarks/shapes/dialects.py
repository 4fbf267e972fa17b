"""Shapes in MLIR's dialects. Each is MLIR text that defines `@work(i32) -> i32`."""

from collections.abc import Callable

from targets import MLIR_TARGETS

from .shape import Shape, steps

START = """%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%n = arith.index_cast %v0 : i32 to index
%m0 = memref.alloca() : memref<64xi32>"""
ARITHMETIC = "%a{i} = arith.muli %v{i}, %v{i} : i32\n%v{j} = arith.xori %a{i}, %v0 : i32"
CONSTANT = "%k{i} = arith.constant {j} : i32\n%v{j} = arith.xori %v{i}, %k{i} : i32"
MATHS = """%a{i} = arith.sitofp %v{i} : i32 to f32
%e{i} = math.exp %a{i} : f32
%v{j} = arith.fptosi %e{i} : f32 to i32"""
BLOCK = """%t{i} = arith.cmpi ult, %v{i}, %v0 : i32
cf.cond_br %t{i}, ^then{i}, ^b{j}(%v{i} : i32)
^then{i}:
%a{i} = arith.muli %v{i}, %v0 : i32
cf.br ^b{j}(%a{i} : i32)
^b{j}(%v{j}: i32):"""
REGIONS = """%v{j} = scf.for %i = %c0 to %n step %c1 iter_args(%a = %v{i}) -> i32 {{
%t = arith.cmpi ult, %a, %v0 : i32
%b = scf.if %t -> i32 {{ scf.yield %v0 : i32 }} else {{ scf.yield %a : i32 }}
scf.yield %b : i32
}}"""
AFFINE = """%v{j} = affine.for %i = 0 to 8 iter_args(%a = %v{i}) -> i32 {{
affine.store %a, %m0[(%i * {j} + symbol(%n)) mod 64] : memref<64xi32>
%b = affine.load %m0[%i] : memref<64xi32>
affine.yield %b : i32
}}"""
VIEW = "memref<?xi32, strided<[1], offset: ?>>"
FIRST_VIEW = f"%w0 = memref.cast %m0 : memref<64xi32> to {VIEW}"
VIEWS = f"""%w{{j}} = memref.subview %w{{i}}[%n] [%n] [1] : {VIEW} to {VIEW}
memref.store %v{{i}}, %w{{j}}[%c0] : {VIEW}
%v{{j}} = memref.load %w{{j}}[%n] : {VIEW}"""
GLOBAL = 'memref.global "private" constant @g{i} : memref<2xi32> = dense<[{i}, {j}]>'
USE_GLOBAL = """%g{i} = memref.get_global @g{i} : memref<2xi32>
%a{i} = memref.load %g{i}[%n] : memref<2xi32>
%v{j} = arith.addi %a{i}, %v{i} : i32"""
VECTORS = """%a{i} = vector.transfer_read %m0[%n], %v{i} : memref<64xi32>, vector<4xi32>
%v{j} = vector.reduction <add>, %a{i} : vector<4xi32> into i32"""
FUNCTION = "func.func private @f{i}(%x: i32) -> i32 {{\nreturn %x : i32\n}}"
CALL = "%v{j} = func.call @f{i}(%v{i}) : (i32) -> i32"
LLVM_DIALECT = """%p{i} = llvm.alloca %one x i32 : (i32) -> !llvm.ptr loc("work.c":{j}:1)
llvm.store %v{i}, %p{i} : i32, !llvm.ptr loc("work.c":{j}:2)
%v{j} = llvm.load %p{i} : !llvm.ptr -> i32 loc("work.c":{j}:3)"""
ONE = "%one = llvm.mlir.constant(1 : i32) : i32"


def work(count: int, body: str) -> str:
    return f"func.func private @work(%v0: i32) -> i32 {{\n{START}\n{body}\nreturn %v{count} : i32}}"


def chain(step: str, each: str = "", start: str = "") -> Callable[[int], str]:
    return lambda count: "\n".join([steps(count, each), work(count, start + steps(count, step))])


def carried_values(count: int) -> str:
    """One loop with many arguments and results."""
    numbers = range(count)
    types = ", ".join("i32" for _ in numbers)
    arguments = ", ".join(f"%a{i} = %v0" for i in numbers)
    loop = f"""%r:{count} = scf.for %i = %c0 to %n step %c1 iter_args({arguments}) -> ({types}) {{
{steps(count, "%b{i} = arith.muli %a{i}, %v0 : i32")}
scf.yield {", ".join(f"%b{i}" for i in numbers)} : {types}
}}"""
    return work(count, f"{loop}\n{steps(count, '%v{j} = arith.addi %v{i}, %r#{i} : i32')}")


def long_vector(count: int) -> str:
    vector = f"vector<{count}x4xi32>"
    body = f"""%a = vector.broadcast %v0 : i32 to {vector}
%b = arith.muli %a, %a : {vector}
%v1 = vector.multi_reduction <add>, %b, %v0 [0, 1] : {vector} to i32"""
    return work(1, body)


SHAPES = [
    Shape(f"MLIR with {name}", size, functions, targets=MLIR_TARGETS)
    for name, size, functions in [
        ("a long block", 500, chain(ARITHMETIC)),
        ("one long line", 500, lambda count: chain(ARITHMETIC)(count).replace("\n", " ")),
        ("many constants", 500, chain(CONSTANT)),
        ("many maths functions", 200, chain(MATHS)),
        ("many blocks", 200, chain(BLOCK)),
        ("many regions", 100, chain(REGIONS)),
        ("a loop of many values", 200, carried_values),
        ("many affine maps", 100, chain(AFFINE)),
        ("a chain of views", 100, chain(VIEWS, start=FIRST_VIEW + "\n")),
        ("many globals", 200, chain(USE_GLOBAL, each=GLOBAL)),
        ("many vector transfers", 50, chain(VECTORS)),
        ("a long vector", 200, long_vector),
        ("many functions", 300, chain(CALL, each=FUNCTION)),
        ("many locations", 300, chain(LLVM_DIALECT, start=ONE + "\n")),
    ]
]
