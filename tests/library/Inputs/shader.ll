; Applies a function to each record of a buffer. devices.py appends @apply.
target triple = "spirv1.6-unknown-vulkan1.3-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" {
  %h = call target("spirv.VulkanBuffer", [0 x i64], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %start = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i64], 12, 1) %h, i32 0)
  %id = call i32 @llvm.spv.thread.id.i32(i32 0)
  %p = getelementptr [6 x i64], ptr addrspace(11) %start, i32 %id
  %record = load [6 x i64], ptr addrspace(11) %p
  %a = extractvalue [6 x i64] %record, 0
  %b = extractvalue [6 x i64] %record, 1
  %c = extractvalue [6 x i64] %record, 2
  %d = extractvalue [6 x i64] %record, 3
  %n = extractvalue [6 x i64] %record, 4
  %which = extractvalue [6 x i64] %record, 5
  %result = call spir_func i64 @apply(i64 %a, i64 %b, i64 %c, i64 %d, i64 %n, i64 %which)
  store i64 %result, ptr addrspace(11) %p
  ret void
}
