; Cooperative matrices on OpenCL, which no runtime here has. logical/matrices.ll runs them on Vulkan.
; REQUIRES: new-validator
; RUN: %dis --spirv-ext=+SPV_KHR_cooperative_matrix,+SPV_KHR_bfloat16,+SPV_EXT_float8 %s | FileCheck %s
; RUN: not %spry --spirv-ext=+SPV_KHR_bfloat16,+SPV_EXT_float8 %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=NO-MATRIX
; RUN: not %spry --spirv-ext=+all,-SPV_KHR_bfloat16 %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=NO-BFLOAT
; RUN: not %spry --spirv-ext=+all,-SPV_EXT_float8 %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=NO-FLOAT8
; NO-MATRIX: error: {{.*}} needs SPV_KHR_cooperative_matrix
; NO-BFLOAT: error: a matrix of bfloat needs SPV_KHR_bfloat16
; NO-FLOAT8: error: {{.*}} needs SPV_EXT_float8
target triple = "spirv64-unknown-unknown"

%A = type target("spirv.CooperativeMatrixKHR", i8, 3, 8, 32, 0)
%B = type target("spirv.CooperativeMatrixKHR", i8, 3, 32, 16, 1)
%I = type target("spirv.CooperativeMatrixKHR", i32, 3, 8, 16, 2)
%F = type target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2)
%BF = type target("spirv.CooperativeMatrixKHR", bfloat, 3, 8, 16, 2)
%Bytes = type target("spirv.CooperativeMatrixKHR", i8, 3, 8, 16, 2)

; CHECK-DAG: OpCapability BFloat16CooperativeMatrixKHR
; CHECK-DAG: OpCapability Float8CooperativeMatrixEXT
; CHECK-DAG: OpDecorate [[ROUNDED:%[0-9]+]] FPRoundingMode RTP
; CHECK-DAG: OpDecorate [[CLAMPED:%[0-9]+]] SaturatedToLargestFloat8NormalConversionEXT
; CHECK-DAG: [[A:%.*]] = OpTypeCooperativeMatrixKHR %uchar %uint_3 %uint_8 %uint_32 %uint_0
; CHECK-DAG: [[I:%.*]] = OpTypeCooperativeMatrixKHR %uint %uint_3 %uint_8 %uint_16 %uint_2
; CHECK-DAG: [[F:%.*]] = OpTypeCooperativeMatrixKHR %float %uint_3 %uint_8 %uint_16 %uint_2
; CHECK-DAG: [[ZERO:%.*]] = OpConstantNull [[I]]

; A stride counts components, unless the name has another pointee.
; CHECK: OpCooperativeMatrixLoadKHR [[A]] {{%.*}} %uint_0 %ulong_32 Aligned 16
; CHECK: [[WORDS:%.*]] = OpBitcast %_ptr_CrossWorkgroup_uint
; CHECK-NEXT: OpCooperativeMatrixLoadKHR {{%.*}} [[WORDS]] %uint_1 %uint_8{{$}}
; CHECK: OpCooperativeMatrixMulAddKHR [[I]] {{.*}} [[ZERO]] MatrixASignedComponentsKHR|SaturatingAccumulationKHR
define spir_func %I @product(ptr addrspace(1) %in) {
  %a = call %A @__spirv_CooperativeMatrixLoadKHR(ptr addrspace(1) %in, i32 0, i64 32, i32 2, i32 16)
  %b = call %B @_Z32__spirv_CooperativeMatrixLoadKHRPU3AS1iii(ptr addrspace(1) %in, i32 1, i32 8)
  %c = call %I @__spirv_CooperativeMatrixMulAddKHR(%A %a, %B %b, %I zeroinitializer, i64 17)
  ret %I %c
}

; CHECK: OpSDiv [[I]]
; CHECK: [[ROUNDED]] = OpConvertSToF [[F]]
; CHECK: [[FLOATS:%.*]] = OpBitcast %_ptr_CrossWorkgroup_float
; CHECK-NEXT: OpCooperativeMatrixStoreKHR [[FLOATS]] [[ROUNDED]] %uint_0 %uint_16
define spir_func void @convert(ptr addrspace(1) %out, %I %a, %I %b) {
  %q = call %I @__spirv_SDiv(%I %a, %I %b)
  %f = call %F @__spirv_ConvertSToF_Rfloat_rtp(%I %q)
  call void @__spirv_CooperativeMatrixStoreKHR(ptr addrspace(1) %out, %F %f, i32 0, i32 16)
  ret void
}

; Only DPC++'s name says which matrix this is: <float, float, 8, 16, Accumulator, Subgroup>.
; CHECK: OpCooperativeMatrixLengthKHR %uint [[F]]
; CHECK: [[AT:%.*]] = OpAccessChain %_ptr_Generic_float
; CHECK: OpStore [[AT]] %float_2
; CHECK: OpAccessChain %_ptr_Function_float
; CHECK: OpCompositeInsert [[F]] {{.*}} 1
define spir_func %F @components(ptr addrspace(4) %p, %F %m) {
  %count = call i64 @__spirv_CooperativeMatrixLengthKHR(%F %m)
  %last = sub i64 %count, 1
  %at = call ptr addrspace(4) @_Z19__spirv_AccessChainIffLm8ELm16ELN5__spv9MatrixUseE2ELNS0_5Scope4FlagE3EEPT_PPNS0_28__spirv_CooperativeMatrixKHRIT0_XT4_EXT1_EXT2_EXT3_EEEm(ptr addrspace(4) %p, i64 %last)
  store float 2.0, ptr addrspace(4) %at
  %x = call float @__spirv_VectorExtractDynamic(%F %m, i64 %last)
  %changed = call %F @__spirv_CompositeInsert(float %x, %F %m, i32 1)
  ret %F %changed
}

; CHECK: [[BFLOATS:%.*]] = OpCompositeConstruct
; CHECK-NEXT: [[CLAMPED]] = OpFConvert [[E4M3:%.*]] [[BFLOATS]]
; CHECK-NEXT: [[BYTES:%.*]] = OpBitcast {{%.*}} [[CLAMPED]]
; CHECK-NEXT: [[BACK:%.*]] = OpBitcast [[E4M3]] [[BYTES]]
; CHECK-NEXT: OpFConvert {{%.*}} [[BACK]]
define spir_func %BF @small_floats() {
  %m = call %BF @__spirv_CompositeConstruct(bfloat 1.5)
  %bytes = call %Bytes @__builtin_spirv_ClampConvertBF16ToE4M3INTEL(%BF %m)
  %back = call %BF @__builtin_spirv_ConvertE4M3ToBF16EXT(%Bytes %bytes)
  ret %BF %back
}

declare %A @__spirv_CooperativeMatrixLoadKHR(ptr addrspace(1), i32, i64, i32, i32)
declare %B @_Z32__spirv_CooperativeMatrixLoadKHRPU3AS1iii(ptr addrspace(1), i32, i32)
declare %I @__spirv_CooperativeMatrixMulAddKHR(%A, %B, %I, i64)
declare %I @__spirv_SDiv(%I, %I)
declare %F @__spirv_ConvertSToF_Rfloat_rtp(%I)
declare void @__spirv_CooperativeMatrixStoreKHR(ptr addrspace(1), %F, i32, i32)
declare i64 @__spirv_CooperativeMatrixLengthKHR(%F)
declare ptr addrspace(4) @_Z19__spirv_AccessChainIffLm8ELm16ELN5__spv9MatrixUseE2ELNS0_5Scope4FlagE3EEPT_PPNS0_28__spirv_CooperativeMatrixKHRIT0_XT4_EXT1_EXT2_EXT3_EEEm(ptr addrspace(4), i64)
declare float @__spirv_VectorExtractDynamic(%F, i64)
declare %F @__spirv_CompositeInsert(float, %F, i32)
declare %BF @__spirv_CompositeConstruct(bfloat)
declare %Bytes @__builtin_spirv_ClampConvertBF16ToE4M3INTEL(%BF)
declare %BF @__builtin_spirv_ConvertE4M3ToBF16EXT(%Bytes)
