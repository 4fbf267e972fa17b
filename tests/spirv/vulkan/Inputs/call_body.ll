; Calls an OpenCL C function from a compute shader.
target triple = "spirv1.6-unknown-vulkan1.3-compute"

@data = private constant [5 x i8] c"data\00"
@shared = internal addrspace(3) global [8 x i32] undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %buffer = call target("spirv.VulkanBuffer", [0 x i32], 12, 1)
      @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @data)
  %start = call ptr addrspace(11) @llvm.spv.resource.getpointer(
      target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer, i32 0)
  %out = addrspacecast ptr addrspace(11) %start to ptr addrspace(1)
  call spir_func void @body(ptr addrspace(1) %out, ptr addrspace(3) @shared)
  ret void
}
