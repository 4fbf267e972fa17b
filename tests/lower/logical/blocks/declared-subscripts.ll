; The optimiser may move the constant part of an index into the offset, which then seems to lead
; into the member before the array.
; RUN: %compile %s --reflect=%t.json
; RUN: %pipeline vkrun %t Scene=$(seq -s, 100 131) results=3,0,0 | FileCheck %s
target triple = "spirv1.6-unknown-vulkan1.3-compute"

%Camera = type <{ <4 x i32>, [3 x <4 x i32>], [1 x <4 x i32>], [3 x <4 x i32>] }>
@Scene = private constant [6 x i8] c"Scene\00"
@results = private constant [8 x i8] c"results\00"

; CHECK: results: 3 112 128
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %scene = call target("spirv.VulkanBuffer", %Camera, 2, 0) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @Scene)
  %camera = call ptr addrspace(12) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", %Camera, 2, 0) %scene, i32 0)
  %results = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @results)
  %out = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %results, i32 0)
  %three = load i32, ptr addrspace(11) %out

  ; Element %three - 1 of the first array, from the vector before it.
  %row = getelementptr <4 x i32>, ptr addrspace(12) %camera, i32 %three
  %first = load i32, ptr addrspace(12) %row
  %out.1 = getelementptr i32, ptr addrspace(11) %out, i32 1
  store i32 %first, ptr addrspace(11) %out.1

  ; And of the last, from the array of one.
  %later = getelementptr i8, ptr addrspace(12) %row, i32 64
  %last = load i32, ptr addrspace(12) %later
  %out.2 = getelementptr i32, ptr addrspace(11) %out, i32 2
  store i32 %last, ptr addrspace(11) %out.2
  ret void
}
