; A byte of a private word leaves three others, for which SPIR-V has no single type.
; REQUIRES: vulkan
; RUN: %compile %s --reflect=%t.json
; RUN: %pipeline vkrun %t data=0x01010101,7 | FileCheck %s
; CHECK: data: 65799 7
target triple = "spirv1.6-unknown-vulkan1.3-compute"

@word = internal addrspace(10) global i32 0
@name = private constant [5 x i8] c"data\00"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %buffer = call target("spirv.VulkanBuffer", [0 x i32], 12, 1)
      @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %first = call ptr addrspace(11) @llvm.spv.resource.getpointer(
      target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer, i32 0)
  %second = getelementptr i32, ptr addrspace(11) %first, i32 1
  %ones = load i32, ptr addrspace(11) %first
  %seven = load i32, ptr addrspace(11) %second
  %byte = trunc i32 %seven to i8
  store i32 %ones, ptr addrspace(10) @word
  store i8 %byte, ptr addrspace(10) @word
  %mixed = load i32, ptr addrspace(10) @word
  %low = and i32 %mixed, u0xFFFFFF
  store i32 %low, ptr addrspace(11) %first
  ret void
}
