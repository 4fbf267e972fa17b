; On Vulkan, "all" brings no extension that Vulkan lacks, nor one that the module can do without.
; RUN: %dis %s --target-env=vulkan1.1 --spirv-ext=+all | FileCheck %s --check-prefix=OLD --implicit-check-not=OpExtension
; RUN: %dis %s --target-env=vulkan1.3 --spirv-ext=+all | FileCheck %s --check-prefix=NEW --implicit-check-not=OpExtension
; OLD-DAG: OpExtension "SPV_KHR_float_controls"
; OLD-DAG: OpExtension "SPV_KHR_8bit_storage"
; OLD-DAG: OpExtension "SPV_KHR_non_semantic_info"
; NEW: OpCapability StorageBuffer8BitAccess
; RUN: %run %s --target-env=vulkan1.3 --spirv-ext=+all
; EXPECT: 3 0x40c00000 2

; A name allows those too, before or after it.
; RUN: %dis %s --target-env=vulkan1.3 --spirv-ext=+SPV_KHR_fma,+all,+SPV_KHR_expect_assume \
; RUN:   --reflect=%t.json | FileCheck %s --check-prefix=NAMED
; RUN: grep shaderFmaFloat32 %t.json && grep shaderExpectAssume %t.json
; NAMED-DAG: OpExtension "SPV_KHR_fma"
; NAMED-DAG: OpExtension "SPV_KHR_expect_assume"
; But no name brings one that Vulkan lacks.
; RUN: %dis %s --target-env=vulkan1.3 --spirv-ext=+SPV_INTEL_memory_access_aliasing,+SPV_EXT_optnone \
; RUN:   | FileCheck %s --check-prefix=NEW --implicit-check-not=OpExtension
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) noinline optnone {
  %one = load i32, ptr addrspace(1) %in, !alias.scope !0
  %likely = call i32 @llvm.expect(i32 %one, i32 1)
  %three = add nsw nuw i32 %likely, 2
  store i32 %three, ptr addrspace(1) %out, !noalias !0
  %real = uitofp i32 %three to float
  %six = call float @llvm.fma(float %real, float 1.0, float %real)
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  store float %six, ptr addrspace(1) %second
  %third = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i8 2, ptr addrspace(1) %third
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
