; Sampling, fetching, gathering and measuring. Each texel holds its x, y and level, and 1.
; REQUIRES: vulkan
; RUN: sed -e 's/TEXTURE/target("spirv.Image", float, 1, 2, 0, 0, 1, 0)/g' \
; RUN:     -e 's/CANVAS/target("spirv.Image", float, 1, 2, 0, 0, 2, 1)/g' \
; RUN:     -e 's/SAMPLER/target("spirv.Sampler")/g' %s | %compile - --reflect=%t.json
; RUN: %pipeline vkrun %t nearest=0 linear=1 | sed 's/\.00//g' | FileCheck %s
target triple = "spirv1.6-unknown-vulkan1.3-compute"

@texture = private constant [8 x i8] c"texture\00"
@canvas = private constant [7 x i8] c"canvas\00"
@nearest = private constant [8 x i8] c"nearest\00"
@linear = private constant [7 x i8] c"linear\00"

define internal ptr addrspace(11) @texel(i32 %n) {
  %canvas = call CANVAS @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @canvas)
  %x = and i32 %n, 3
  %y = lshr i32 %n, 2
  %column = insertelement <2 x i32> poison, i32 %x, i32 0
  %place = insertelement <2 x i32> %column, i32 %y, i32 1
  %texel = call ptr addrspace(11) @llvm.spv.resource.getpointer(CANVAS %canvas, <2 x i32> %place)
  ret ptr addrspace(11) %texel
}

define internal void @put(i32 %n, <4 x float> %value) {
  %texel = call ptr addrspace(11) @texel(i32 %n)
  store <4 x float> %value, ptr addrspace(11) %texel
  ret void
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %t = call TEXTURE @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @texture)
  %n = call SAMPLER @llvm.spv.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr @nearest)
  %l = call SAMPLER @llvm.spv.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, ptr @linear)

; CHECK: canvas: 2 1 0 1
  %plain = call <4 x float> @llvm.spv.resource.samplelevel(TEXTURE %t, SAMPLER %n,
      <2 x float> <float 0.625, float 0.375>, float 0.0, <2 x i32> zeroinitializer)
  call void @put(i32 0, <4 x float> %plain)
; CHECK-SAME: {{^}} 0 1 1 1
  %ones = insertelement <2 x i32> <i32 1, i32 poison>, i32 -1, i32 1
  %swapped = shufflevector <2 x i32> %ones, <2 x i32> poison, <2 x i32> <i32 1, i32 0>
  %offset = mul <2 x i32> %swapped, splat (i32 1)
  %moved = call <4 x float> @llvm.spv.resource.samplelevel(TEXTURE %t, SAMPLER %n,
      <2 x float> <float 0.625, float 0.375>, float 1.0, <2 x i32> %offset)
  call void @put(i32 1, <4 x float> %moved)
; CHECK-SAME: {{^}} 1.50 0.50 0 1
  %blended = call <4 x float> @llvm.spv.resource.samplelevel(TEXTURE %t, SAMPLER %l,
      <2 x float> <float 0.5, float 0.25>, float 0.0, <2 x i32> zeroinitializer)
  call void @put(i32 2, <4 x float> %blended)
; CHECK-SAME: {{^}} 1 0 1 1
  %sloped = call <4 x float> @llvm.spv.resource.samplegrad(TEXTURE %t, SAMPLER %n,
      <2 x float> <float 0.625, float 0.375>, <2 x float> <float 0.5, float 0.0>,
      <2 x float> <float 0.0, float 0.5>, <2 x i32> zeroinitializer)
  call void @put(i32 3, <4 x float> %sloped)

; CHECK-SAME: {{^}} 1 2 2 1
  %xs = call <4 x float> @llvm.spv.resource.gather(TEXTURE %t, SAMPLER %n,
      <2 x float> splat (float 0.5), i32 0, <2 x i32> zeroinitializer)
  call void @put(i32 4, <4 x float> %xs)
; CHECK-SAME: {{^}} 3 3 2 2
  %where = shufflevector <4 x float> %plain, <4 x float> poison, <2 x i32> <i32 2, i32 3>
  %down = fptosi <2 x float> %where to <2 x i32>
  %ys = call <4 x float> @llvm.spv.resource.gather(TEXTURE %t, SAMPLER %n,
      <2 x float> splat (float 0.5), i32 1, <2 x i32> %down)
  call void @put(i32 5, <4 x float> %ys)

; CHECK-SAME: {{^}} 1 1 1 1
  %fetched = call <4 x float> @llvm.spv.resource.load.level(TEXTURE %t, <2 x i32> <i32 1, i32 0>,
      i32 1, <2 x i32> %down)
  call void @put(i32 6, <4 x float> %fetched)
; CHECK-SAME: {{^}} 3 2 0 1
  %pointer = call ptr addrspace(11) @llvm.spv.resource.getpointer(TEXTURE %t, <2 x i32> <i32 3, i32 2>)
  %indexed = load <4 x float>, ptr addrspace(11) %pointer
  call void @put(i32 7, <4 x float> %indexed)

; CHECK-SAME: {{^}} 2 2 3 3
  %sizes = call <3 x i32> @llvm.spv.resource.getdimensions.levels.xy(TEXTURE %t, i32 1)
  %four = shufflevector <3 x i32> %sizes, <3 x i32> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 2>
  %shown = uitofp <4 x i32> %four to <4 x float>
  call void @put(i32 8, <4 x float> %shown)

; One number of a writable texel changes, and the others stay.
; CHECK-SAME: {{^}} 3 9 0 1 0 0 0 0
  %last = call ptr addrspace(11) @texel(i32 9)
  store <4 x float> %indexed, ptr addrspace(11) %last
  %green = getelementptr float, ptr addrspace(11) %last, i32 1
  store float 9.0, ptr addrspace(11) %green
  ret void
}
