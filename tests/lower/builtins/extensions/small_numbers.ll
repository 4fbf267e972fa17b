; Matrices of 4 and 8 bits in Intel's newer extensions, most of which SPIRV-Tools do not know.
; REQUIRES: new-validator
; RUN: %dis --spirv-ext=+all --entry=nibbles %s | FileCheck %s
; RUN: %spry --spirv-ext=+all --entry=products %s -o %t.spv
; RUN: tr '\0' '\n' < %t.spv | grep -ao 'SPV_.*' | FileCheck %s --check-prefix=NAMES
; RUN: od -An -v -tu2 %t.spv | xargs | FileCheck %s --check-prefix=WORDS
; RUN: not %spry --spirv-ext=+all,-SPV_INTEL_int4 %s -o %t.spv 2>&1 | grep 'needs SPV_INTEL_int4'
target triple = "spirv64-unknown-unknown"

%M = type target("spirv.CooperativeMatrixKHR", i4, 3, 8, 64, 0)

; CHECK: OpCapability Int4CooperativeMatrixINTEL
; CHECK: [[NIBBLE:%.*]] = OpTypeInt 4 0
; CHECK: OpTypeCooperativeMatrixKHR [[NIBBLE]]
; CHECK: [[X:%.*]] = OpUConvert [[NIBBLE]]
; CHECK: OpCompositeConstruct {{.*}} [[X]]
; CHECK: [[Y:%.*]] = OpCompositeExtract [[NIBBLE]]
; CHECK: OpUConvert %uint [[Y]]
define spir_kernel void @nibbles(ptr addrspace(1) %out, i32 %n) {
  %x = trunc i32 %n to i4
  %m = call %M @__spirv_CompositeConstruct(i4 %x)
  %y = call i4 @__spirv_CompositeExtract(%M %m, i32 1)
  %wide = sext i4 %y to i32
  store i32 %wide, ptr addrspace(1) %out
  ret void
}

; NAMES-DAG: SPV_INTEL_subgroup_matrix_multiply_accumulate_float8
; NAMES-DAG: SPV_INTEL_subgroup_matrix_multiply_accumulate_float4
; NAMES-DAG: SPV_INTEL_subgroup_scaled_matrix_multiply_accumulate
; NAMES-DAG: SPV_INTEL_hw_thread_queries
; An opcode, a length, ids, and the operands in two halves.
; WORDS: 6237 8 {{([0-9]+ 0 ){6}49152 0}}
; WORDS-SAME: 6264 10 {{([0-9]+ 0 ){8}0 60}}
define spir_kernel void @products(ptr addrspace(1) %out, i16 %a, <8 x i32> %b, i8 %scale) {
  %thread = call i32 @__spirv_BuiltInGlobalHWThreadIDINTEL()
  %c = call float @__spirv_SubgroupMatrixMultiplyAccumulateINTEL(i32 32, i16 %a, <8 x i32> %b, float 0.0, i32 u0xC000)
  %d = call float @__spirv_SubgroupScaledMatrixMultiplyAccumulateINTEL(i32 64, i16 %a, <8 x i32> %b, float %c, i8 %scale, i8 %scale, i32 u0x3C0000)
  %at = getelementptr float, ptr addrspace(1) %out, i32 %thread
  store float %d, ptr addrspace(1) %at
  ret void
}

declare %M @__spirv_CompositeConstruct(i4)
declare i4 @__spirv_CompositeExtract(%M, i32)
declare i32 @__spirv_BuiltInGlobalHWThreadIDINTEL()
declare float @__spirv_SubgroupMatrixMultiplyAccumulateINTEL(i32, i16, <8 x i32>, float, i32)
declare float @__spirv_SubgroupScaledMatrixMultiplyAccumulateINTEL(i32, i16, <8 x i32>, float, i8, i8, i32)
