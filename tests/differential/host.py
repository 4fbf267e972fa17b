"""The reference: what programs compute on the host, under lli."""

import re
from collections.abc import Iterator

from target import Batch, ToolFailed, run_tool
from teams import entry_on_host

HOST_SUPPORT = """
@resume = internal global [64 x i64] zeroinitializer
declare i32 @_setjmp(ptr) returns_twice
declare void @_longjmp(ptr, i32) noreturn
declare i64 @write(i32, ptr, i64)

define internal void @end_program() {
  call void @_longjmp(ptr @resume, i32 1)
  unreachable
}

; Older C run-time libraries cannot round to bfloat.
define bfloat @__truncsfbf2(float %x) {
  %bits = bitcast float %x to i32
  %top = lshr i32 %bits, 16
  %odd = and i32 %top, 1
  %half = add i32 %odd, 32767
  %sum = add i32 %bits, %half
  %rounded = lshr i32 %sum, 16
  %quiet = or i32 %top, 64
  %nan = fcmp uno float %x, %x
  %chosen = select i1 %nan, i32 %quiet, i32 %rounded
  %short = trunc i32 %chosen to i16
  %result = bitcast i16 %short to bfloat
  ret bfloat %result
}

; By way of a float that is rounded to odd, so that nothing is rounded twice.
define bfloat @__truncdfbf2(double %x) {
  %nearest = fptrunc double %x to float
  %back = fpext float %nearest to double
  %size = call double @llvm.fabs(double %x)
  %back.size = call double @llvm.fabs(double %back)
  %beyond = fcmp ogt double %back.size, %size
  %inexact = fcmp one double %back, %x
  %bits = bitcast float %nearest to i32
  %step = sext i1 %beyond to i32
  %truncated = add i32 %bits, %step
  %sticky = zext i1 %inexact to i32
  %odd = or i32 %truncated, %sticky
  %float = bitcast i32 %odd to float
  %result = call bfloat @__truncsfbf2(float %float)
  ret bfloat %result
}
"""


BITCAST = re.compile(r"^  (%[\w.]+) = bitcast ((?:<\d+ x )?\w+>?) (.+) to (.+)$", re.M)


def odd_lanes(type_: str) -> tuple[int, int] | None:
    """The length and width of a vector whose lanes are not of whole bytes and a power of two."""
    match = re.fullmatch(r"<(\d+) x i(\d+)>", type_)
    if not match or match[2] in ("8", "16", "32", "64", "128"):
        return None
    return int(match[1]), int(match[2])


def bitcast_by_shifts(match: re.Match[str]) -> str:
    """LLVM's code generator misplaces odd lanes, so the reference moves them one by one."""
    name, source, value, result = match.groups()
    source_lanes, result_lanes = odd_lanes(source), odd_lanes(result)
    if not (lanes := source_lanes or result_lanes):
        return match[0]
    whole, lines = f"i{lanes[0] * lanes[1]}", list[str]()

    def emit(instruction: str) -> str:
        lines.append(f"  %cast.{name[1:]}.{len(lines)} = {instruction}")
        return lines[-1].split()[0]

    def resize(opcode: str, old: str, operand: str, new: str) -> str:
        return operand if old == new else emit(f"{opcode} {old} {operand} to {new}")

    bits = "0" if source_lanes else emit(f"bitcast {source} {value} to {whole}")
    count, width = source_lanes or (0, 0)
    for index in range(count):
        lane = resize(
            "zext", f"i{width}", emit(f"extractelement {source} {value}, i32 {index}"), whole
        )
        bits = emit(f"or {whole} {bits}, {emit(f'shl {whole} {lane}, {index * width}')}")
    value = "poison" if result_lanes else emit(f"bitcast {whole} {bits} to {result}")
    count, width = result_lanes or (0, 0)
    for index in range(count):
        lane = resize("trunc", whole, emit(f"lshr {whole} {bits}, {index * width}"), f"i{width}")
        lane = emit(f"freeze i{width} {lane}")  # or the shifts are combined again
        value = emit(f"insertelement {result} {value}, i{width} {lane}, i32 {index}")
    return "\n".join([*lines, f"  {name} = freeze {result} {value}"])


ACCESS = re.compile(r"^  (?:(%[\w.]+) = load|store) (<\d+ x i\d+>) ?(.*?), (ptr .*)$", re.M)


def access_by_integer(match: re.Match[str]) -> str:
    """The same for loads and stores of such vectors, which the language defines by a bitcast."""
    name, type_, value, place = match.groups()
    if not (lanes := odd_lanes(type_)):
        return match[0]
    whole, bits = f"i{lanes[0] * lanes[1]}", f"%bits.{match.start()}"
    if name:
        return f"  {bits} = load {whole}, {place}\n  {name} = bitcast {whole} {bits} to {type_}"
    return f"  {bits} = bitcast {type_} {value} to {whole}\n  store {whole} {bits}, {place}"


def run_on_host(text: str, batch: Batch, level: str = "-O0") -> bytes:
    """The output of the programs under lli. A trap jumps back to the caller of its program."""
    pointer = batch.programs[0].profile.pointer
    space = pointer.split()[1]
    data = "".join(f"\\{byte:02X}" for byte in batch.input)
    runs = "\n".join(
        f"  call void @run({pointer} @output, {pointer} @input, i32 {index})"
        for index in range(len(batch.programs))
    )
    text = re.sub(r"^target .*|^declare void @llvm.trap.*", "", text, flags=re.M)
    text = BITCAST.sub(bitcast_by_shifts, ACCESS.sub(access_by_integer, text))
    text = text.replace("@llvm.trap(", "@end_program(")
    text += "".join(entry_on_host(program) for program in batch.programs)
    text += f"""{HOST_SUPPORT}
@input = internal {space} global [{len(batch.input)} x i8] c"{data}", align 64
@output = internal {space} global [{batch.output_size} x i8] zeroinitializer, align 64

define internal void @run({pointer} %out, {pointer} %in, i32 %index) noinline {{
  %trapped = call i32 @_setjmp(ptr @resume)
  %first = icmp eq i32 %trapped, 0
  br i1 %first, label %choose, label %done
choose:
{batch.calls(pointer, "ret void")}
}}

define i32 @main() {{
{runs}
  %address = ptrtoint {pointer} @output to i64
  %bytes = inttoptr i64 %address to ptr
  call i64 @write(i32 1, ptr %bytes, i64 {batch.output_size})
  ret i32 0
}}
"""
    text = re.sub(r'spir_func |syncscope\("\w+"\) ', "", text)
    return run_tool("lli-22", "-jit-kind=mcjit", level, text=text)


def second_opinions(header: str, batch: Batch) -> Iterator[bytes]:
    """The outputs by other ways through LLVM, for when the usual one has a fault."""
    for passes, level in (("scalarizer", "-O0"), ("verify", "-O2"), ("default<O2>", "-O0")):
        try:
            text = run_tool("opt-22", f"-passes={passes}", "-S", text=header + batch.text).decode()
            yield run_on_host(text, batch, level)
        except ToolFailed:
            continue
