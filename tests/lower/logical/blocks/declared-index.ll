; One run-time index does not turn a constant buffer into an array.
; RUN: %dis %s --reflect=%t.json | FileCheck %s
; RUN: spirv-cross %t.spv --reflect | grep '"block_size" : 52'
; RUN: grep '"name": "gain", "offset": 48' %t.json
; CHECK: OpMemberName [[BLOCK:%.*]] 0 "tint"
; CHECK: OpMemberName [[BLOCK]] 1 "weights"
; CHECK: OpMemberName [[BLOCK]] 2 "gain"
; CHECK: OpMemberDecorate [[BLOCK]] 1 Offset 16
; CHECK: OpMemberDecorate [[BLOCK]] 2 Offset 48
target datalayout = "e-ve-i64:64-n8:16:32:64-G10"
target triple = "spirv1.6-unknown-vulkan1.3-pixel"

%layout = type <{ <4 x float>, [2 x <4 x float>], float }>

@Scene.cb = internal global target("spirv.VulkanBuffer", %layout, 2, 0) poison
@tint = external hidden addrspace(12) global <4 x float>, align 4
@weights = external hidden addrspace(12) global [2 x <4 x float>], align 4
@gain = external hidden addrspace(12) global float, align 4
@index = external hidden addrspace(7) constant i32, !spirv.Decorations !1
@colour = external hidden addrspace(8) global <4 x float>, !spirv.Decorations !1
@Scene.name = private constant [6 x i8] c"Scene\00"

define void @main() #0 {
  %Scene = call target("spirv.VulkanBuffer", %layout, 2, 0) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @Scene.name)
  store target("spirv.VulkanBuffer", %layout, 2, 0) %Scene, ptr @Scene.cb
  %i = load i32, ptr addrspace(7) @index
  %at = getelementptr inbounds [2 x <4 x float>], ptr addrspace(12) @weights, i32 0, i32 %i
  %w = load <4 x float>, ptr addrspace(12) %at, align 4
  %t = load <4 x float>, ptr addrspace(12) @tint, align 4
  %g = load float, ptr addrspace(12) @gain, align 4
  %sum = fadd <4 x float> %w, %t
  %all = insertelement <4 x float> %sum, float %g, i32 3
  store <4 x float> %all, ptr addrspace(8) @colour
  ret void
}

!hlsl.cbs = !{!0}
!0 = !{ptr @Scene.cb, ptr addrspace(12) @tint, ptr addrspace(12) @weights, ptr addrspace(12) @gain}
!1 = !{!2}
!2 = !{i32 30, i32 0}

attributes #0 = { "hlsl.shader"="pixel" }
