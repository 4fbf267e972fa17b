"""Runs programs on Vulkan, each as one row of the work-groups of a single compute shader."""

import os
from pathlib import Path

import memory
from arithmetic import INTEGERS, special_floats
from composites import COMPOSITES
from control import CONTROL, trap
from ir_types import I1, I32, splat
from poison import POISON
from program import Function, Profile
from slots import SLOTS
from target import Batch, Target, run_tool
from teams import entry_on_device

IDS = """  %group = call i32 @llvm.spv.group.id.i32(i32 0)
  %item = call i32 @llvm.spv.thread.id.in.group.i32(i32 0)"""
BARRIER = "call void @llvm.spv.group.memory.barrier.with.group.sync()"
BUFFER = 'target("spirv.VulkanBuffer", [0 x i32], 12, {writable})'


def either_object(f: Function) -> None:
    """Stores through a pointer that may lead to two objects, of any two kinds."""
    regions = [memory.begin_region(f) for _ in range(2)]
    places = [memory.place_in(f, region, 4, 4) for region in regions]
    first, second = (
        f.name_of(f"addrspacecast {place} to ptr") if place.space else place.name
        for place in places
    )
    chosen = f.name_of(f"select {f.condition()}, ptr {first}, ptr {second}")
    f.keep(f.emit(I32, f"load i32, ptr {chosen}, align 4"))
    f.do(f"store {f.value(I32)}, ptr {chosen}, align 4")
    for region in regions:
        memory.end_region(f, region)


def pointers_in_memory(f: Function) -> None:
    """Accesses one of several objects, whose addresses only memory remembers."""
    regions = [memory.begin_region(f) for _ in range(f.random.choice((2, 3, 7)))]
    table = f.name_of("alloca [16 x ptr], align 8")
    for i in range(16):
        place = memory.place_in(f, regions[i % len(regions)], 4, 4)
        flat = f.name_of(f"addrspacecast {place} to ptr") if place.space else place.name
        f.do(f"store ptr {flat}, ptr {f.name_of(f'getelementptr ptr, ptr {table}, i32 {i}')}")
    entries = [f.name_of(f"getelementptr ptr, ptr {table}, {f.below(16)}") for _ in range(2)]
    first, second = (f.name_of(f"load ptr, ptr {entry}") for entry in entries)
    f.do(f"store {f.value(I32)}, ptr {first}, align 4")
    f.keep(f.emit(I32, f"load i32, ptr {second}, align 4"))
    f.keep(f.emit(I1, f"icmp eq ptr {first}, {second}"))
    for region in regions:
        memory.end_region(f, region)


def walking_pointer(f: Function) -> None:
    """A loop whose only counter is a pointer."""
    region, step = memory.begin_region(f), f.random.choice((4, 6, 8, 12))
    first = memory.element_at(f, I32, region, f.below(2))
    last = f.name_of(f"getelementptr i8, {region}, {splat(I32, memory.REGION - 16)}")
    value, before = f.value(I32), f.label
    loop, after, current, following = (f.new_name(stem) for stem in ("b", "b", "%v", "%v"))
    f.do(f"br label %{loop}")
    f.start_block(loop)
    f.do(f"{current} = phi {region.type} [ {first.name}, %{before} ], [ {following}, %{loop} ]")
    old = f.emit(I32, f"load i32, {region.type} {current}, align 2")
    f.do(f"store {f.binary('add', old, value)}, {region.type} {current}, align 2")
    f.do(f"{following} = getelementptr i8, {region.type} {current}, i32 {step}")
    goes_on = f.name_of(f"icmp ult {region.type} {following}, {last}")
    f.do(f"br i1 {goes_on}, label %{loop}, label %{after}")
    f.start_block(after)
    memory.end_region(f, region)


MEMORY = (
    *(memory.typed_object, memory.punning) * 2,
    memory.initialized_global,
    memory.layout,
    memory.block_operation,
    memory.pointers,
    either_object,
    pointers_in_memory,
    walking_pointer,
)


def tune_lavapipe() -> None:
    """Its compiler takes most of the time, and is slower still on large modules."""
    os.environ.setdefault("GALLIVM_PERF", "nopt")
    os.environ.setdefault("LP_NATIVE_VECTOR_WIDTH", "128")
    os.environ.setdefault("MESA_SHADER_CACHE_DISABLE", "true")


class Vulkan(Target):
    # Vulkan does not promise exact results for most floats, and a driver compiles slowly.
    profile = Profile(
        statements=(
            *(*INTEGERS[::2], *COMPOSITES[::2], *MEMORY, *CONTROL, *CONTROL[:2], trap),
            *(*POISON, *SLOTS, *(special_floats,) * 3),
        ),
        subnormals=False,
        wide_widths=(),
        floats=(),
        lengths=(1, 2, 2, 3, 4, 4, 5),
        variable_spaces=(0, 10, 3),
        length=3,
        groups=256,
        atomic_widths=(32,),
        shared_spaces=(),
    )
    header = (
        'target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256'
        '-v512:512-v1024:1024-n8:16:32:64-G10"\n'
        'target triple = "spirv1.6-unknown-vulkan1.3-compute"\n'
    )

    def __init__(self) -> None:
        tune_lavapipe()

    def complete(self, text: str, batch: Batch) -> str:
        text += "".join(entry_on_device(program, IDS, BARRIER) for program in batch.programs)
        buffers = ""
        for binding, name in enumerate(("%in", "%out")):
            type_ = BUFFER.format(writable=binding)
            buffers += f"""  {name}.handle = call {type_} @llvm.spv.resource.handlefrombinding(
      i32 0, i32 {binding}, i32 1, i32 0, ptr null)
  {name}.start = call ptr addrspace(11) @llvm.spv.resource.getpointer({type_} {name}.handle, i32 0)
  {name} = addrspacecast ptr addrspace(11) {name}.start to ptr addrspace(1)
"""
        return f"""{text}
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="{batch.shape[1]},1,1" {{
{buffers}  %index = call i32 @llvm.spv.group.id.i32(i32 1)
{batch.calls("ptr addrspace(1)", "ret void")}
}}
"""

    def run(self, spirv: Path, batch: Batch, build: Path) -> bytes:
        run_tool("spirv-val", "--target-env", "vulkan1.3", spirv)
        source, result = spirv.with_suffix(".in"), spirv.with_suffix(".out")
        source.write_bytes(batch.input)
        result.write_bytes(bytes(batch.output_size))
        buffers = ("--buffer", f"0,0,storage,{source}", "--buffer", f"0,1,storage,{result}")
        groups = f"{batch.shape[0]},{len(batch.programs)},1"
        run_tool(build / "vkrun", "--compute", spirv, "--groups", groups, *buffers)
        return result.read_bytes()


TARGET = Vulkan()
