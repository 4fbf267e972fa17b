; Matrices and built-ins get the shapes that Vulkan has, and a variable can be marked as signed.
; RUN: split-file %s %t.d
; RUN: %compile %t.d/vertex.ll --print-after=reshape_stage_variables 2>&1 | FileCheck %s
; CHECK: ; After reshape_stage_variables
; CHECK-DAG: @matrix = {{.*}} [3 x <3 x float>]
; CHECK-DAG: @pairs = {{.*}} [2 x [2 x <3 x i32>]]
; CHECK-DAG: @clip = {{.*}} [1 x float]

; RUN: %compile %t.d/vertex.ll --verify-each --reflect=%t.vs.json && mv %t.spv %t.vs.spv
; RUN: FileCheck %s --check-prefix=JSON < %t.vs.json
; JSON-DAG: "name": "matrix", "location": 1, "count": 3, "type": "float", "bits": 32, "components": 3
; JSON-DAG: "name": "number", "location": 4, "count": 1, "type": "integer", "bits": 32, "signed": true,
; JSON-DAG: shaderOutputLayer
; JSON-DAG: shaderOutputViewportIndex
; RUN: %compile %t.d/pixel.ll --verify-each --reflect=%t.json
; DEFINE: %{rest} = matrix=1.,2.,3.,4.,5.,6.,7.,8.,9.,1.,2.,3.,4.,5.,6.,7.,8.,9.,1.,2.,3.,4.,5.,6.,7.,8.,9. number=-5,-5,-5
; RUN: %pipeline vkrun %t.vs %t corner=-1.,-1.,-1.,3.,3.,-1. %{rest} | FileCheck %s --check-prefix=FRONT
; RUN: %pipeline vkrun %t.vs %t corner=-1.,-1.,3.,-1.,-1.,3. %{rest} | FileCheck %s --check-prefix=BACK
; The clip distance keeps only the right half.
; FRONT: color: 0 0 0 0 8.00 -5.00 1.00 1.00 0 0 0 0 8.00 -5.00 1.00 1.00
; BACK: color: 0 0 0 0 8.00 -5.00 0 1.00 0 0 0 0 8.00 -5.00 0 1.00

; Before SPIR-V 1.5, a vertex shader's layer comes from an extension.
; RUN: not %spry %t.d/vertex.ll --target-env=vulkan1.1 -o %t.spv 2>&1 | FileCheck %s --check-prefix=OLD
; RUN: %dis %t.d/vertex.ll --target-env=vulkan1.1 --spirv-ext=+all | FileCheck %s --check-prefix=OLD
; OLD: SPV_EXT_shader_viewport_index_layer

;--- vertex.ll
target triple = "spirv1.6-unknown-vulkan1.3-vertex"
@corner = external addrspace(7) constant <2 x float>, !spirv.Decorations !{!{i32 30, i32 0}}
@matrix = external addrspace(7) constant <9 x float>, !spirv.Decorations !{!{i32 30, i32 1}}
@number = external addrspace(7) constant i32, !spirv.Decorations !{!{i32 30, i32 4}}, !spry.signed !{}
@square = external addrspace(8) global <16 x float>, !spirv.Decorations !{!{i32 30, i32 0}}
@pairs = external addrspace(8) global [2 x <6 x i32>], !spirv.Decorations !{!{i32 30, i32 4}}, !spry.signed !{}
@position = external addrspace(8) global <4 x float>, !spirv.Decorations !{!{i32 11, i32 0}}
@clip = external addrspace(8) global float, !spirv.Decorations !{!{i32 11, i32 3}}
@layer = external addrspace(8) global i32, !spirv.Decorations !{!{i32 11, i32 9}}
@viewport = external addrspace(8) global i32, !spirv.Decorations !{!{i32 11, i32 10}}

define internal void @pass_on() noinline {
  %matrix = load <9 x float>, ptr addrspace(7) @matrix
  %eighth = extractelement <9 x float> %matrix, i32 7
  %square = insertelement <16 x float> zeroinitializer, float %eighth, i32 14
  store <16 x float> %square, ptr addrspace(8) @square
  %number = load i32, ptr addrspace(7) @number
  store i32 %number, ptr addrspace(8) getelementptr ([2 x <6 x i32>], ptr addrspace(8) @pairs, i32 0, i32 1, i32 4)
  ret void
}

define void @vs_main() "hlsl.shader"="vertex" {
  %corner = load <2 x float>, ptr addrspace(7) @corner
  %position = shufflevector <2 x float> %corner, <2 x float> <float 0.0, float 1.0>, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  store <4 x float> %position, ptr addrspace(8) @position
  %x = extractelement <2 x float> %corner, i32 0
  store float %x, ptr addrspace(8) @clip
  store i32 0, ptr addrspace(8) @layer
  store i32 0, ptr addrspace(8) @viewport
  call void @pass_on()
  ret void
}

;--- pixel.ll
target triple = "spirv1.6-unknown-vulkan1.3-pixel"
@square = external addrspace(7) constant <16 x float>, !spirv.Decorations !{!{i32 30, i32 0}}
@pairs = external addrspace(7) constant [2 x <6 x i32>], !spirv.Decorations !{!{i32 30, i32 4}}, !spry.signed !{}
@front = external addrspace(7) constant i32, !spirv.Decorations !{!{i32 11, i32 17}}
@helper = external addrspace(7) constant i32, !spirv.Decorations !{!{i32 11, i32 23}}
@samples = external addrspace(7) constant i32, !spirv.Decorations !{!{i32 11, i32 20}}
@color = external addrspace(8) global <4 x float>, !spirv.Decorations !{!{i32 30, i32 0}}

define void @ps_main() "hlsl.shader"="pixel" {
  %square = load <16 x float>, ptr addrspace(7) @square
  %red = extractelement <16 x float> %square, i32 14
  %pairs = load [2 x <6 x i32>], ptr addrspace(7) @pairs
  %pair = extractvalue [2 x <6 x i32>] %pairs, 1
  %number = extractelement <6 x i32> %pair, i32 4
  %front = load i32, ptr addrspace(7) @front
  %helper = load i32, ptr addrspace(7) @helper
  %samples = load i32, ptr addrspace(7) @samples
  %covered = add i32 %samples, %helper
  %1 = insertelement <4 x i32> poison, i32 %number, i32 1
  %2 = insertelement <4 x i32> %1, i32 %front, i32 2
  %3 = insertelement <4 x i32> %2, i32 %covered, i32 3
  %floats = sitofp <4 x i32> %3 to <4 x float>
  %color = insertelement <4 x float> %floats, float %red, i32 0
  store <4 x float> %color, ptr addrspace(8) @color
  ret void
}
