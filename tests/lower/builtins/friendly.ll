; SPIR-V friendly IR: calls and variables that are named after the grammar.
; RUN: %run %s
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=Import
; CHECK: OpExtInstImport
; CHECK-DAG: SpecId 7
; CHECK-DAG: OpSpecConstantComposite
target triple = "spirv64-unknown-unknown"

@__spirv_BuiltInGlobalSize = external addrspace(1) constant <3 x i64>
@__spirv_BuiltInWorkDim = external addrspace(1) constant i32

; KERNEL: variables global=2,3,4 u64[5]
; EXPECT: 2 3 4 3 3
define spir_kernel void @variables(ptr addrspace(1) %out) {
  %x = load i64, ptr addrspace(1) @__spirv_BuiltInGlobalSize
  %y = load i64, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @__spirv_BuiltInGlobalSize, i64 8)
  %generic = addrspacecast ptr addrspace(1) @__spirv_BuiltInGlobalSize to ptr addrspace(4)
  %all = load <3 x i64>, ptr addrspace(4) %generic
  %z = extractelement <3 x i64> %all, i32 2
  %called = call i64 @_Z25__spirv_BuiltInGlobalSizei(i32 1)
  %dims = load i32, ptr addrspace(1) @__spirv_BuiltInWorkDim
  %v0 = insertelement <4 x i64> poison, i64 %x, i32 0
  %v1 = insertelement <4 x i64> %v0, i64 %y, i32 1
  %v2 = insertelement <4 x i64> %v1, i64 %z, i32 2
  %v3 = insertelement <4 x i64> %v2, i64 %called, i32 3
  store <4 x i64> %v3, ptr addrspace(1) %out
  %last = getelementptr i64, ptr addrspace(1) %out, i64 4
  store i32 %dims, ptr addrspace(1) %last
  ret void
}

define internal void @put(ptr addrspace(1) %out, i64 %position, i32 %value) {
  %slot = getelementptr i32, ptr addrspace(1) %out, i64 %position
  store i32 %value, ptr addrspace(1) %slot
  ret void
}

; KERNEL: instructions
; EXPECT: 5 -1 255 4 1 42 -1 2 3
define spir_kernel void @instructions(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %pair = alloca {i32, i32}
  call i32 @_Z18__spirv_AtomicIAddPU3AS1iiii(ptr addrspace(1) %out, i32 1, i32 16, i32 5)
  %max = call i32 @_Z17__spirv_ocl_u_maxjj(i32 -1, i32 3)
  call void @put(ptr addrspace(1) %out, i64 1, i32 %max)
  %byte = call i8 @_Z34__spirv_ConvertFToU_Ruchar_sat_rtef(float 1.0e3)
  %wide = zext i8 %byte to i32
  call void @put(ptr addrspace(1) %out, i64 2, i32 %wide)
  %loaded = call <2 x i32> @_Z24__spirv_ocl_vloadn_Rint2mPU3AS1Kii(i64 1, ptr addrspace(1) %in, i32 2)
  %fourth = extractelement <2 x i32> %loaded, i32 1
  call void @put(ptr addrspace(1) %out, i64 3, i32 %fourth)
  call void @_Z17__spirv_IAddCarryii(ptr sret({i32, i32}) %pair, i32 -1, i32 %fourth)
  %sum = load {i32, i32}, ptr %pair
  %carry = extractvalue {i32, i32} %sum, 1
  call void @put(ptr addrspace(1) %out, i64 4, i32 %carry)
  %spec = call i32 @_Z20__spirv_SpecConstantii(i32 7, i32 42)
  %specs = call <2 x i32> @_Z29__spirv_SpecConstantCompositeii(i32 1, i32 %spec)
  %second = extractelement <2 x i32> %specs, i32 1
  call void @put(ptr addrspace(1) %out, i64 5, i32 %second)
  %nans = call <2 x i32> @_Z13__spirv_IsNanDv2_f(<2 x float> <float 0x7FF8000000000000, float 0.0>)
  %first = extractelement <2 x i32> %nans, i32 0
  call void @put(ptr addrspace(1) %out, i64 6, i32 %first)
  %third = getelementptr i32, ptr addrspace(1) %in, i64 2
  %distance = call i32 @_Z15__spirv_PtrDiffPU3AS1iS0_(ptr addrspace(1) %third, ptr addrspace(1) %in)
  call void @put(ptr addrspace(1) %out, i64 7, i32 %distance)
  %three = call i32 @__spirv_Load(ptr addrspace(1) %third, i32 7, i32 4)
  %ninth = getelementptr i32, ptr addrspace(1) %out, i64 8
  call void @__spirv_Store(ptr addrspace(1) %ninth, i32 %three)
  ret void
}

; A sampled image that is made in another block than the one that reads it.
; KERNEL: image f32[4] f32[1x1]=iota
; EXPECT: 1 2 3 4
define spir_kernel void @image(ptr addrspace(1) %out, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image) {
  %sampler = call target("spirv.Sampler") @__translate_sampler_initializer(i32 18)
  %sampled = call target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0) @__spirv_SampledImage(
      target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler)
  br label %read
read:
  %texel = call <4 x float> @__spirv_ImageSampleExplicitLod_Rfloat4(
      target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0) %sampled, <2 x float> zeroinitializer,
      i32 2, float 0.0)
  store <4 x float> %texel, ptr addrspace(1) %out
  ret void
}

declare i32 @__spirv_Load(ptr addrspace(1), i32, i32)
declare void @__spirv_Store(ptr addrspace(1), i32)
declare i64 @_Z25__spirv_BuiltInGlobalSizei(i32)
declare i32 @_Z18__spirv_AtomicIAddPU3AS1iiii(ptr addrspace(1), i32, i32, i32)
declare i32 @_Z17__spirv_ocl_u_maxjj(i32, i32)
declare i8 @_Z34__spirv_ConvertFToU_Ruchar_sat_rtef(float)
declare <2 x i32> @_Z24__spirv_ocl_vloadn_Rint2mPU3AS1Kii(i64, ptr addrspace(1), i32)
declare void @_Z17__spirv_IAddCarryii(ptr sret({i32, i32}), i32, i32)
declare i32 @_Z20__spirv_SpecConstantii(i32, i32)
declare <2 x i32> @_Z29__spirv_SpecConstantCompositeii(i32, i32)
declare <2 x i32> @_Z13__spirv_IsNanDv2_f(<2 x float>)
declare i32 @_Z15__spirv_PtrDiffPU3AS1iS0_(ptr addrspace(1), ptr addrspace(1))
declare target("spirv.Sampler") @__translate_sampler_initializer(i32)
declare target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0) @__spirv_SampledImage(
    target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"))
declare <4 x float> @__spirv_ImageSampleExplicitLod_Rfloat4(
    target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0), <2 x float>, i32, float)
