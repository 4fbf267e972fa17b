"""Shapes of control flow, memory, types and metadata inside one module."""

from collections.abc import Callable

from .shape import CALL, DEFINE, SHARED, Shape, chain, steps, work

# SPIR-V limits nesting and the width of a switch. Such a shape comes in a fixed number of copies,
# which makes it long enough to count.
COPIES = 2


def copies(body: Callable[[int], str]) -> Callable[[int], str]:
    def functions(count: int) -> str:
        text = body(count)
        defined = [f"{DEFINE} @f{i}(i32 %v0) {{\nb0:\n{text}\n}}" for i in range(COPIES)]
        return "\n".join([*defined, work(COPIES, f"%v{{j}} = {CALL} @f{{i}}(i32 %v{{i}})")])

    return functions


ARITHMETIC = "%a{i} = mul i32 %v{i}, %v{i}\n%v{j} = xor i32 %a{i}, %v0"
DIAMOND = """%c{i} = icmp ult i32 %v{i}, 99
br i1 %c{i}, label %then{i}, label %b{j}
then{i}:
%a{i} = mul i32 %v{i}, %v0
br label %b{j}
b{j}:
%v{j} = phi i32 [%a{i}, %then{i}], [%v{i}, %b{i}]"""
LOOP = """br label %loop{i}
loop{i}:
%a{i} = phi i32 [%v{i}, %b{i}], [%v{j}, %loop{i}]
%v{j} = add i32 %a{i}, %v0
%c{i} = icmp ult i32 %v{j}, 99
br i1 %c{i}, label %loop{i}, label %b{j}
b{j}:"""
TWO_ENTRY_LOOP = """%c{i} = icmp ult i32 %v{i}, 99
br i1 %c{i}, label %left{i}, label %right{i}
left{i}:
%l{i} = phi i32 [%v{i}, %b{i}], [%v{j}, %right{i}]
br label %right{i}
right{i}:
%r{i} = phi i32 [%v0, %b{i}], [%l{i}, %left{i}]
%v{j} = add i32 %r{i}, 3
%d{i} = icmp ult i32 %v{j}, 99
br i1 %d{i}, label %left{i}, label %b{j}
b{j}:"""
INTRINSICS = """%a{i} = call i32 @llvm.fshl.i32(i32 %v{i}, i32 %v0, i32 %v{i})
%v{j} = call i32 @llvm.uadd.sat.i32(i32 %a{i}, i32 %v0)"""
DECLARED = """declare i32 @llvm.fshl.i32(i32, i32, i32)
declare i32 @llvm.uadd.sat.i32(i32, i32)
declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)"""
ATOMICS = """%a{i} = atomicrmw add ptr addrspace(3) @word, i32 %v{i} monotonic
%v{j} = atomicrmw nand ptr addrspace(3) @word, i32 %a{i} monotonic"""
WIDE_INTEGERS = """%a{i} = sext i32 %v{i} to i128
%s{i} = add i128 %a{i}, 18446744073709551615
%h{i} = lshr i128 %s{i}, 48
%v{j} = trunc i128 %h{i} to i32"""
ODD_VECTORS = """%a{i} = insertelement <5 x i32> splat (i32 7), i32 %v{i}, i32 4
%s{i} = mul <5 x i32> %a{i}, %a{i}
%v{j} = extractelement <5 x i32> %s{i}, i32 4"""
TYPE = "%t{i} = type {{ i32, [{j} x i32] }}"
USE_TYPE = """%s{i} = insertvalue %t{i} poison, i32 %v{i}, 0
%v{j} = extractvalue %t{i} %s{i}, 0"""
USE_GLOBAL = """store i32 %v{i}, ptr addrspace(3) @g{i}
%v{j} = load i32, ptr addrspace(3) @g{i}"""
POINTER_STEP = """%p{j} = getelementptr i32, ptr addrspace(3) %p{i}, i32 %v{i}
%v{j} = load i32, ptr addrspace(3) %p{j}"""
POINTER_PHI = """%c{i} = icmp ult i32 %v{i}, 99
br i1 %c{i}, label %then{i}, label %b{j}
then{i}:
%q{i} = getelementptr i32, ptr addrspace(3) %p{i}, i32 1
br label %b{j}
b{j}:
%p{j} = phi ptr addrspace(3) [%q{i}, %then{i}], [%p{i}, %b{i}]
%v{j} = load i32, ptr addrspace(3) %p{j}"""
COPY = """store i32 %v{i}, ptr %from
call void @llvm.memcpy.p0.p0.i32(ptr align 4 %to, ptr align 4 %from, i32 16, i1 false)
%v{j} = load i32, ptr %to"""
PHI = "%p{i} = phi i32 [%v0, %b0], [%v{j}, %loop]"
NEEDLESS_PHI = "%n{i} = phi i32 [%v0, %b0], [%n{i}, %loop]"
SUM_OF_PHIS = "%a{i} = add i32 %n{i}, %p{i}\n%v{j} = add i32 %v{i}, %a{i}"
SLOT, SLOTS = "%slot = alloca i32", "%kept{i} = alloca i32\n%passing{i} = alloca i32"
USE_SLOTS = """store i32 %v{i}, ptr %passing{i}
%a{i} = load i32, ptr %passing{i}
%k{i} = load i32, ptr %kept{i}
%v{j} = add i32 %a{i}, %k{i}
store i32 %v{j}, ptr %passing{i}
store i32 %v{j}, ptr %kept{i}"""
CHOICE = f"""{DEFINE} @choice(ptr %p, i32 %x) {{
%c = icmp ult i32 %x, 99
br i1 %c, label %set, label %get
set:
store i32 %x, ptr %p
ret i32 1
get:
%y = load i32, ptr %p
ret i32 %y
}}"""
CALL_CHOICE = "%v{j} = " + CALL + " @choice(ptr %slot, i32 %v{i})"
ARRAYS = "%from = alloca [4 x i32]\n%to = alloca [4 x i32]"
FIRST_POINTER = "%p0 = getelementptr [64 x i32], ptr addrspace(3) @words, i32 0, i32 %v0"
LEAF = DEFINE + " @f{i}(i32 %x) {{\n%y = mul i32 %x, %x\nret i32 %y\n}}"
CALL_LEAF = "%v{j} = " + CALL + " @f{i}(i32 %v{i})"


def loop_nest(depth: int) -> str:
    enter = """br label %b{j}
b{j}:
%a{j} = phi i32 [%v{i}, %b{i}], [%n{j}, %latch{j}]
%v{j} = add i32 %a{j}, %v0"""
    leave = """latch{j}:
%n{j} = add i32 %v{j}, %n{k}
%c{j} = icmp ult i32 %n{j}, 99
br i1 %c{j}, label %b{j}, label %latch{i}"""
    middle = f"%n{depth + 1} = mul i32 %v{depth}, 3\nbr label %latch{depth}"
    latches = (leave.format(i=i, j=i + 1, k=i + 2) for i in reversed(range(depth)))
    return "\n".join([steps(depth, enter), middle, *latches, "latch0:\nret i32 %n1"])


def wide_switch(count: int) -> str:
    cases = steps(count, "i32 {i}, label %case{i}")
    arms = steps(count, "case{i}:\n%a{i} = mul i32 %v0, {j}\nbr label %end")
    sources = steps(count, ", [%a{i}, %case{i}]")
    return f"""switch i32 %v0, label %end [\n{cases}\n]\n{arms}
end:\n%y = phi i32 [0, %b0]{sources}\nret i32 %y"""


def early_exits(count: int) -> str:
    test = "%c{i} = icmp eq i32 %v{i}, 99\n%v{j} = mul i32 %v{i}, %v0\n"
    tests = steps(count, test + "br i1 %c{i}, label %end, label %b{j}\nb{j}:")
    sources = steps(count, ", [%v{i}, %b{i}]")
    return f"{tests}\nbr label %end\nend:\n%y = phi i32 [0, %b{count}]{sources}\nret i32 %y"


def blocks_backwards(count: int) -> str:
    """Every value is used before the text defines it."""
    block = "b{j}:\n%v{j} = mul i32 %v{i}, %v0\nbr label %b{k}"
    blocks = [block.format(i=i, j=i + 1, k=i + 2) for i in reversed(range(count))]
    start = f"{DEFINE} @work(i32 %v0) {{\nbr label %b1\nb{count + 1}:\nret i32 %v{count}"
    return "\n".join([start, *blocks, "}"])


def constant_table(count: int) -> str:
    table = f"[{count + 1} x <2 x i32>]"
    items = steps(count, ", <2 x i32> <i32 {i}, i32 {j}>")
    use = f"%p = getelementptr {table}, ptr @table, i32 0, i32 %v0\n%v1 = load i32, ptr %p"
    return f"@table = internal constant {table} [<2 x i32> zeroinitializer{items}]\n{work(1, use)}"


def one_loop(phi: str, step: str, before: str = "", once: str = "") -> Callable[[int], str]:
    """A loop of one block. `phi` and `before` stand once for each step."""
    return lambda count: f"""{once}\n{DEFINE} @work(i32 %v0) {{\nb0:\n{steps(count, before)}
br label %loop\nloop:\n{steps(count, phi)}\n{steps(count, step)}
%c = icmp ult i32 %v{count}, 99\nbr i1 %c, label %loop, label %end\nend:\nret i32 %v{count}\n}}"""


def pointers_passed_back(count: int) -> str:
    """Each phi takes the next one's value, so what the last points to travels against the order."""
    phi = "%p{i} = phi ptr addrspace(3) [@words, %b0], [%p{j}, %loop]"
    step = "%a{i} = load i32, ptr addrspace(3) %p{i}\n%v{j} = add i32 %a{i}, %v{i}"
    last = f"%p{count} = getelementptr i32, ptr addrspace(3) @words, i32 %v0\n%c ="
    return one_loop(phi, step, once=WORDS)(count).replace("%c =", last)


def stack_slots(count: int) -> str:
    step = """store i32 %v0, ptr %s{i}
%c{i} = icmp ult i32 %v{i}, 99
br i1 %c{i}, label %then{i}, label %b{j}
then{i}:
store i32 %v{i}, ptr %s{i}
br label %b{j}
b{j}:
%v{j} = load i32, ptr %s{i}"""
    return work(count, step, start=steps(count, "%s{i} = alloca i32"))


def call_chain(count: int) -> str:
    link = DEFINE + " @f{j}(i32 %x) {{\n%y = " + CALL + " @f{i}(i32 %x)\n"
    links = steps(count, link + "%z = add i32 %y, %x\nret i32 %z\n}}")
    return "\n".join([LEAF.format(i=0), links, work(1, f"%v1 = {CALL} @f{count}(i32 %v0)")])


def trap_under_calls(count: int) -> str:
    trap = """%c = icmp eq i32 %x, 99
br i1 %c, label %trap, label %go
trap:
call void @llvm.trap()
unreachable
go:
%y = mul"""
    return "declare void @llvm.trap()\n" + call_chain(count).replace("%y = mul", trap)


def pointer_call_chain(count: int) -> str:
    last = f"{DEFINE} @f0(ptr %p) {{\n%y = load i32, ptr %p\nret i32 %y\n}}"
    link = DEFINE + " @f{j}(ptr %p) {{\n%y = " + CALL + " @f{i}(ptr %p)\n"
    links = steps(count, link + "%z = mul i32 %y, %y\nstore i32 %z, ptr %p\nret i32 %y\n}}")
    start = f"%p = alloca i32\nstore i32 %v0, ptr %p\n%v1 = {CALL} @f{count}(ptr %p)"
    return "\n".join([last, links, work(1, start)])


def metadata_nodes(count: int) -> str:
    nodes = steps(count, '!{j} = !{{!"node{i}", i32 {i}, !{i}}}')
    return "\n".join(["!0 = !{}", nodes, work(count, "%v{j} = mul i32 %v{i}, %v0, !note !{j}")])


def debug_info(count: int) -> str:
    unit = """!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "work.c", directory: "/")
!3 = distinct !DISubprogram(name: "work", file: !2, line: 1, type: !DISubroutineType(types: !{!4}),
                            unit: !0, spFlags: DISPFlagDefinition)
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)"""
    nodes = """!{j}0 = distinct !DILexicalBlock(scope: !3, file: !2, line: {j})
!{j}1 = !DILocalVariable(name: "v{j}", scope: !{j}0, file: !2, line: {j}, type: !4)
!{j}2 = !DILocation(line: {j}, column: 1, scope: !{j}0)"""
    step = """%v{j} = mul i32 %v{i}, %v0, !dbg !{j}2
#dbg_value(i32 %v{j}, !{j}1, !DIExpression(), !{j}2)"""
    return chain(step, nodes, unit)(count).replace("(i32 %v0) {", "(i32 %v0) !dbg !3 {")


WORD, WORDS = f"@word = {SHARED} i32 poison", f"@words = {SHARED} [64 x i32] poison"
SHAPES = [
    Shape("a long block", 2000, chain(ARITHMETIC)),
    Shape("many blocks", 500, chain(DIAMOND)),
    Shape("many blocks, backwards", 1000, blocks_backwards),
    Shape("many loops", 500, chain(LOOP)),
    Shape("many loops with two entries", 200, chain(TWO_ENTRY_LOOP)),
    Shape("deep loop nests", 100, copies(loop_nest)),
    Shape("wide switches", 500, copies(wide_switch)),
    Shape("wide phis", 400, copies(early_exits)),
    Shape("many phis in a block", 1000, one_loop(PHI, "%v{j} = add i32 %v{i}, %p{i}")),
    Shape("many needless phis in a block", 800, one_loop(f"{NEEDLESS_PHI}\n{PHI}", SUM_OF_PHIS)),
    Shape("many pointer phis in a block", 500, pointers_passed_back),
    Shape("many stack slots in a loop", 400, one_loop("", USE_SLOTS, before=SLOTS)),
    Shape("many stack slots", 400, stack_slots),
    Shape("many functions", 500, chain(CALL_LEAF, each=LEAF)),
    Shape("many types", 500, chain(USE_TYPE, each=TYPE)),
    Shape("many constants", 2000, chain("%v{j} = xor i32 %v{i}, {j}")),
    Shape("a large constant table", 1000, constant_table),
    Shape("many globals", 500, chain(USE_GLOBAL, each=f"@g{{i}} = {SHARED} i32 poison")),
    Shape("many metadata nodes", 1000, metadata_nodes),
    Shape("debug info", 500, debug_info),
    Shape("a long call chain", 500, call_chain),
    Shape("a call chain that passes a pointer", 400, pointer_call_chain),
    Shape("many calls that pass a pointer", 400, chain(CALL_CHOICE, once=CHOICE, start=SLOT)),
    Shape("a trap under a call chain", 400, trap_under_calls),
    Shape("many kernels over a call chain", 200, call_chain, entries=lambda size: size),
    Shape("a long chain of pointers", 800, chain(POINTER_STEP, once=WORDS, start=FIRST_POINTER)),
    Shape("a chain of pointer phis", 400, chain(POINTER_PHI, once=WORDS, start=FIRST_POINTER)),
    Shape("many copies in a block", 400, chain(COPY, once=DECLARED, start=ARRAYS)),
    Shape("many intrinsics in a block", 500, chain(INTRINSICS, once=DECLARED)),
    Shape("many atomics in a block", 400, chain(ATOMICS, once=WORD)),
    Shape("many wide integers in a block", 400, chain(WIDE_INTEGERS)),
    Shape("many odd vectors in a block", 500, chain(ODD_VECTORS)),
]
