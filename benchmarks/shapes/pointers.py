"""Shapes of generic and flat pointers, and of pointers that are kept in memory."""

from targets import KERNEL_TARGETS

from .shape import CALL, DEFINE, SHARED, Shape, chain, steps, work

GENERIC = "ptr addrspace(4)"
WORDS = f"@words = {SHARED} [64 x i32] poison"
# A generic pointer into local memory, and one into private memory.
TWO_SPACES = f"""%array = alloca [64 x i32]
%private = addrspacecast ptr %array to {GENERIC}
%p0 = addrspacecast ptr addrspace(3) @words to {GENERIC}"""
GENERIC_STEP = """%p{j} = getelementptr i32, ptr addrspace(4) %p{i}, i32 %v{i}
%v{j} = load i32, ptr addrspace(4) %p{j}"""
GENERIC_PHI = """%c{i} = icmp ult i32 %v{i}, 99
br i1 %c{i}, label %then{i}, label %b{j}
then{i}:
%q{i} = getelementptr i32, ptr addrspace(4) %private, i32 %v{i}
br label %b{j}
b{j}:
%p{j} = phi ptr addrspace(4) [%q{i}, %then{i}], [%p{i}, %b{i}]
%v{j} = load i32, ptr addrspace(4) %p{j}"""
FLAT_START = "%p0 = addrspacecast ptr addrspace(3) @words to ptr"
FLAT_STEP = GENERIC_STEP.replace(" addrspace(4)", "")
# As unoptimised C keeps each pointer variable.
SLOT_STEP = """store ptr addrspace(4) %p{i}, ptr %slot{i}
%q{i} = load ptr addrspace(4), ptr %slot{i}
%p{j} = getelementptr i32, ptr addrspace(4) %q{i}, i32 %v{i}
%v{j} = load i32, ptr addrspace(4) %p{j}"""
TABLE = f"{TWO_SPACES}\n%table = alloca [16 x {GENERIC}]\nstore {GENERIC} %private, ptr %table"
TABLE_STEP = """%to{i} = getelementptr ptr addrspace(4), ptr %table, i32 %v{i}
store ptr addrspace(4) %p{i}, ptr %to{i}
%from{i} = getelementptr ptr addrspace(4), ptr %table, i32 %v0
%p{j} = load ptr addrspace(4), ptr %from{i}
%v{j} = load i32, ptr addrspace(4) %p{j}"""
INTEGER_STEP = """%n{i} = ptrtoint ptr addrspace(4) %p{i} to i64
%m{i} = xor i64 %n{i}, 4
%p{j} = inttoptr i64 %m{i} to ptr addrspace(4)
%a{i} = load i32, ptr addrspace(4) %p{j}
%v{j} = add i32 %a{i}, %v{i}"""


def generic_call_chain(count: int) -> str:
    """Each function is called with pointers of two spaces."""
    last = f"{DEFINE} @f0({GENERIC} %p) {{\n%y = load i32, {GENERIC} %p\nret i32 %y\n}}"
    link = f"""{DEFINE} @f{{j}}({GENERIC} %p) {{{{
%y = {CALL} @f{{i}}({GENERIC} %p)
store i32 %y, {GENERIC} %p
ret i32 %y
}}}}"""
    calls = f"""%a = {CALL} @f{count}({GENERIC} %p0)
%b = {CALL} @f{count}({GENERIC} %private)
%v1 = add i32 %a, %b"""
    return "\n".join([WORDS, last, steps(count, link), work(1, calls, TWO_SPACES)])


def pointer_slots(count: int) -> str:
    slots = steps(count, "%slot{i} = alloca ptr addrspace(4)")
    return f"{WORDS}\n{work(count, SLOT_STEP, f'{slots} {TWO_SPACES}')}"


def linked_list(count: int) -> str:
    """Every node is a variable whose address is stored, and each step follows one link."""
    nodes = steps(count + 1, "%node{i} = alloca {{ ptr, i32 }}")
    links = steps(count, "store ptr %node{j}, ptr %node{i}")
    choice = "%c = icmp ult i32 %v0, 99\n%p0 = select i1 %c, ptr %node0, ptr %node1"
    step = """%p{j} = load ptr, ptr %p{i}
%field{i} = getelementptr {{ ptr, i32 }}, ptr %p{j}, i32 0, i32 1
%v{j} = load i32, ptr %field{i}
store i32 %v{i}, ptr %field{i}"""
    return work(count, step, "\n".join([nodes, links, choice]))


SHAPES = [
    Shape(name, size, functions, targets=KERNEL_TARGETS)
    for name, size, functions in [
        ("a chain of generic pointers", 500, chain(GENERIC_STEP, once=WORDS, start=TWO_SPACES)),
        ("generic phis of two spaces", 200, chain(GENERIC_PHI, once=WORDS, start=TWO_SPACES)),
        ("a call chain with generic pointers", 200, generic_call_chain),
        ("a chain of flat pointers", 500, chain(FLAT_STEP, once=WORDS, start=FLAT_START)),
        ("pointers stored in many slots", 300, pointer_slots),
        ("pointers stored in a table", 200, chain(TABLE_STEP, once=WORDS, start=TABLE)),
        ("pointers stored in a linked list", 100, linked_list),
        ("pointers that pass through integers", 200, chain(INTEGER_STEP, "", WORDS, TWO_SPACES)),
    ]
]
