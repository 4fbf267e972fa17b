; Images without bindings, and images of 64-bit integers.
; REQUIRES: new-validator
; RUN: %dis --spirv-ext=+SPV_INTEL_bindless_images,+SPV_EXT_shader_image_int64 %s | FileCheck %s
; RUN: not %spry --spirv-ext=+all,-SPV_INTEL_bindless_images %s -o %t.spv 2>&1 | grep 'needs SPV_INTEL_bindless_images'
; RUN: not %spry --spirv-ext=+all,-SPV_EXT_shader_image_int64 %s -o %t.spv 2>&1 | grep 'needs SPV_EXT_shader_image_int64'
; RUN: %compile --target-env=vulkan1.3 --spirv-ext=+all --entry=longs %s
target triple = "spirv64-unknown-unknown"

%Image = type target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)
%Sampled = type target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0)
%Longs = type target("spirv.Image", i64, 1, 0, 0, 0, 2, 40, 2)

; CHECK: OpCapability Int64ImageEXT
; CHECK: OpTypeImage %ulong 2D 0 0 0 2 R64ui ReadWrite
; CHECK: [[IMAGE:%.*]] = OpConvertHandleToImageINTEL
; CHECK: OpImageRead %v4float [[IMAGE]]
; CHECK: [[BOTH:%.*]] = OpConvertHandleToSampledImageINTEL
; CHECK: OpImageSampleExplicitLod %v4float [[BOTH]]
; CHECK: OpConvertHandleToSamplerINTEL
define spir_kernel void @bindless(ptr addrspace(1) %out, i64 %handle) {
  %image = call %Image @__spirv_ConvertHandleToImageINTEL(i64 %handle)
  %a = call <4 x float> @__spirv_ImageRead(%Image %image, <2 x i32> zeroinitializer)
  %both = call %Sampled @__spirv_ConvertHandleToSampledImageINTEL(i64 %handle)
  %b = call <4 x float> @__spirv_ImageSampleExplicitLod(%Sampled %both, <2 x float> zeroinitializer, i32 2, float 0.0)
  %sampler = call target("spirv.Sampler") @__spirv_ConvertHandleToSamplerINTEL(i64 %handle)
  %sum = fadd <4 x float> %a, %b
  store <4 x float> %sum, ptr addrspace(1) %out
  ret void
}

; CHECK: [[TEXEL:%.*]] = OpImageRead %v4ulong
; CHECK: OpImageWrite {{.*}} [[TEXEL]]
define spir_kernel void @longs(%Longs %image) {
  %texel = call <4 x i64> @__spirv_ImageRead_Rulong4(%Longs %image, <2 x i32> zeroinitializer)
  call void @__spirv_ImageWrite(%Longs %image, <2 x i32> <i32 1, i32 0>, <4 x i64> %texel)
  ret void
}

declare %Image @__spirv_ConvertHandleToImageINTEL(i64)
declare %Sampled @__spirv_ConvertHandleToSampledImageINTEL(i64)
declare target("spirv.Sampler") @__spirv_ConvertHandleToSamplerINTEL(i64)
declare <4 x float> @__spirv_ImageRead(%Image, <2 x i32>)
declare <4 x float> @__spirv_ImageSampleExplicitLod(%Sampled, <2 x float>, i32, float)
declare <4 x i64> @__spirv_ImageRead_Rulong4(%Longs, <2 x i32>)
declare void @__spirv_ImageWrite(%Longs, <2 x i32>, <4 x i64>)
