"""What makes generated functions a whole module for OpenCL or for Vulkan."""

from dataclasses import dataclass, replace

from harness import VULKAN

BUFFER = 'target("spirv.VulkanBuffer", [0 x i32], 12, 1)'
SUFFIX = "tspirv.VulkanBuffer_a0i32_12_1t"
BIND = f"{BUFFER} @llvm.spv.resource.handlefrombinding.{SUFFIX}"
ELEMENT = f"ptr addrspace(11) @llvm.spv.resource.getpointer.p11.{SUFFIX}"


@dataclass(frozen=True)
class Target:
    name: str
    environment: str  # as spirv-val names it
    header: str
    entry: str  # ENTRY replaces a word of a buffer with what @work makes of it
    suffix: str  # of the file that Spry reads
    options: tuple[str, ...] = ()
    footer: str = ""

    def module(self, functions: str, entries: int) -> str:
        kernels = (self.entry.replace("ENTRY", f"main{i}") for i in range(entries))
        return "\n".join([self.header, functions, *kernels, self.footer])


OPENCL = Target(
    "OpenCL",
    "spv1.6",
    'target triple = "spirv64-unknown-unknown"',
    """define spir_kernel void @ENTRY(ptr addrspace(1) %word) {
  %x = load i32, ptr addrspace(1) %word
  %y = call spir_func i32 @work(i32 %x)
  store i32 %y, ptr addrspace(1) %word
  ret void
}""",
    ".ll",
)

SHADER = Target(
    "Vulkan shader",
    "vulkan1.3",
    f"""target triple = "spirv1.6-unknown-vulkan1.3-compute"
@name = private constant [5 x i8] c"data\\00"
declare {BIND}(i32, i32, i32, i32, ptr)
declare {ELEMENT}({BUFFER}, i32)
attributes #0 = {{ "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }}""",
    f"""define void @ENTRY() #0 {{
  %buffer = call {BIND}(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %word = call {ELEMENT}({BUFFER} %buffer, i32 0)
  %x = load i32, ptr addrspace(11) %word
  %y = call spir_func i32 @work(i32 %x)
  store i32 %y, ptr addrspace(11) %word
  ret void
}}""",
    ".bc",
)

MLIR = Target(
    "OpenCL",
    "spv1.6",
    "gpu.module @kernels {",
    """gpu.func @ENTRY(%word: memref<i32>) kernel {
  %x = memref.load %word[] : memref<i32>
  %y = func.call @work(%x) : (i32) -> i32
  memref.store %y, %word[] : memref<i32>
  gpu.return
}""",
    ".mlir",
    footer="}",
)


def on_vulkan(target: Target, suffix: str) -> Target:
    return replace(
        target, name="Vulkan kernel", environment="vulkan1.3", suffix=suffix, options=(VULKAN,)
    )


# Between them, these take both readers and all three ways to SPIR-V.
KERNEL_TARGETS = OPENCL, on_vulkan(OPENCL, ".bc")
LLVM_TARGETS = *KERNEL_TARGETS, SHADER
MLIR_TARGETS = MLIR, on_vulkan(MLIR, ".mlir")
