; Comparing samples. The texel at (x, y) of the first level has the depth (x + 4 y) / 16, and those
; of the others have 1. The samplers pass where the reference is less than the depth.
; RUN: sed -e 's/DEPTH/target("spirv.Image", float, 1, 2, 0, 0, 1, 0)/g' \
; RUN:     -e 's/RESULTS/target("spirv.VulkanBuffer", [0 x <4 x float>], 12, 1)/g' \
; RUN:     -e 's/SAMPLER/target("spirv.Sampler")/g' %s | %compile - --spirv-ext=+all --reflect=%t.json
; RUN: %pipeline vkrun %t nearest=0,1 linear=1,1 | sed 's/\.00//g' | FileCheck %s
target triple = "spirv1.6-unknown-vulkan1.3-compute"

@depth = private constant [6 x i8] c"depth\00"
@results = private constant [8 x i8] c"results\00"
@nearest = private constant [8 x i8] c"nearest\00"
@linear = private constant [7 x i8] c"linear\00"

; Each of the four invocations writes its own lane.
define internal void @put(i32 %n, float %value) {
  %results = call RESULTS @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @results)
  %row = call ptr addrspace(11) @llvm.spv.resource.getpointer(RESULTS %results, i32 %n)
  %id = call i32 @llvm.spv.flattened.thread.id.in.group()
  %lane = getelementptr float, ptr addrspace(11) %row, i32 %id
  store float %value, ptr addrspace(11) %lane
  ret void
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="2,2,1" {
  %t = call DEPTH @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @depth)
  %n = call SAMPLER @llvm.spv.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr @nearest)
  %l = call SAMPLER @llvm.spv.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, ptr @linear)
  %x = call i32 @llvm.spv.thread.id(i32 0)
  %y = call i32 @llvm.spv.thread.id(i32 1)
  %id = call i32 @llvm.spv.flattened.thread.id.in.group()
  %column = insertelement <2 x i32> poison, i32 %x, i32 0
  %place = insertelement <2 x i32> %column, i32 %y, i32 1
  %real = uitofp <2 x i32> %place to <2 x float>
  ; The texels (1, 1) to (2, 2), whose depths are 5, 6, 9 and 10 sixteenths.
  %near = call <2 x float> @llvm.fmuladd(<2 x float> %real, <2 x float> splat (float 0.25), <2 x float> splat (float 0.375))

; CHECK: results: 0 1 1 1
  %level = call float @llvm.spv.resource.samplecmplevelzero(DEPTH %t, SAMPLER %n, <2 x float> %near,
      float 0.34375, <2 x i32> zeroinitializer)
  call void @put(i32 0, float %level)
; CHECK-SAME: {{^}} 0 0 1 1
  %left = call float @llvm.spv.resource.samplecmplevelzero(DEPTH %t, SAMPLER %n, <2 x float> %near,
      float 0.34375, <2 x i32> <i32 -1, i32 0>)
  call void @put(i32 1, float %left)
; Three of the four texels around the middle pass.
; CHECK-SAME: {{^}} 0.75 0.75 0.75 0.75
  %blend = call float @llvm.spv.resource.samplecmplevelzero(DEPTH %t, SAMPLER %l,
      <2 x float> splat (float 0.5), float 0.34375, <2 x i32> zeroinitializer)
  call void @put(i32 2, float %blend)

; Neighbours that are a texel apart choose the first level.
; CHECK-SAME: {{^}} 0 0 0 1
  %implicit = call float @llvm.spv.resource.samplecmp(DEPTH %t, SAMPLER %n, <2 x float> %near,
      float 0.59375, <2 x i32> zeroinitializer)
  call void @put(i32 3, float %implicit)
; CHECK-SAME: {{^}} 1 1 1 1
  %far = fmul <2 x float> %real, splat (float 0.5)
  %coarse = call float @llvm.spv.resource.samplecmp(DEPTH %t, SAMPLER %n, <2 x float> %far,
      float 0.96875, <2 x i32> zeroinitializer)
  call void @put(i32 4, float %coarse)

; A gather goes from the lower left, against the clock. This one is of 1, 2, 5 and 6 sixteenths.
; CHECK-SAME: {{^}} 1 1 1 0
  %four = call <4 x float> @llvm.spv.resource.gather.cmp(DEPTH %t, SAMPLER %n,
      <2 x float> splat (float 0.5), float 0.09375, <2 x i32> <i32 0, i32 -1>)
  %own = extractelement <4 x float> %four, i32 %id
  call void @put(i32 5, float %own)
  ret void
}
