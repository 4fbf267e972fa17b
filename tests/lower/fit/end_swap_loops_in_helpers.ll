; A cmpxchg reports success in a helper invocation.
; RUN: %compile %s --print-after=end_swap_loops_in_helpers 2>&1 | FileCheck %s
; CHECK: ; After end_swap_loops_in_helpers
; CHECK: [[HELPER:%.+]] = spirv IsHelperInvocationEXT
; CHECK: cmpxchg
; CHECK: or i1 [[HELPER]],
target triple = "spirv1.6-unknown-vulkan1.3-pixel"

@name = private constant [5 x i8] c"data\00"

define void @main() "hlsl.shader"="pixel" {
  %buffer = call target("spirv.VulkanBuffer", [0 x i32], 12, 1)
      @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(
      target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer, i32 0)
  br label %retry
retry:
  %pair = cmpxchg ptr addrspace(11) %p, i32 0, i32 1 monotonic monotonic
  %swapped = extractvalue { i32, i1 } %pair, 1
  br i1 %swapped, label %done, label %retry
done:
  ret void
}
