; SPV_INTEL_joint_matrix, which SPIRV-Tools do not know. This reads the module in halves of words:
; an opcode, and then the instruction's length.
; RUN: %spry --spirv-ext=+all %s -o %t.spv
; RUN: od -An -v -tu2 %t.spv | xargs | FileCheck %s
; RUN: not %spry --spirv-ext=+all,-SPV_INTEL_joint_matrix %s -o %t.spv 2>&1 | grep 'needs SPV_INTEL_joint_matrix'
target triple = "spirv64-unknown-unknown"

%A = type target("spirv.CooperativeMatrixKHR", i16, 3, 8, 16, 0)
%B = type target("spirv.CooperativeMatrixKHR", i16, 3, 16, 16, 1)
%C = type target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2)
%bfloat16 = type { i16 }

; The capabilities for prefetches, checks, offsets, bfloats, TF32 and a work-item's components.
; CHECK-DAG: 17 2 6411 0
; CHECK-DAG: 17 2 6192 0
; CHECK-DAG: 17 2 6238 0
; CHECK-DAG: 17 2 6437 0
; CHECK-DAG: 17 2 6436 0
; CHECK-DAG: 17 2 6435 0
define spir_kernel void @test(ptr addrspace(1) %p, i32 %x, i32 %y, ptr byval(%bfloat16) %one) {
  %function = alloca { i32 }
; The cache level is a literal.
; CHECK: 6449 7 [[#]] 0 [[#]] 0 [[#]] 0 1 0
  call void @__spirv_CooperativeMatrixPrefetchINTEL(ptr addrspace(1) %p, i32 8, i32 16, i32 1, i32 0, i64 16)
; The number is loaded from its class.
; CHECK: 61 4 [[#]] 0 [[#ONE:]] 0 [[#]] 0
; CHECK-SAME: 6195 8 [[#]] 0 [[#]] 0 [[#X:]] 0 [[#Y:]] 0 [[#]] 0 [[#]] 0 [[#ONE]] 0
  %a = call %A @__spirv_CooperativeMatrixConstructCheckedINTEL(i32 %x, i32 %y, i32 8, i32 16, ptr byval(%bfloat16) %one)
; CHECK: 6239 9 [[#]] 0 [[#]] 0 [[#]] 0 [[#X]] 0 [[#Y]] 0 [[#]] 0 [[#]] 0 1 0
  %b = call %B @__spirv_CooperativeMatrixLoadOffsetINTEL(ptr addrspace(1) %p, i32 %x, i32 %y, i32 2, i64 32, i32 1)
; CHECK: 6193 10 [[#]] 0 [[#]] 0 [[#]] 0 [[#X]] 0 [[#Y]] 0
  %c = call %C @__spirv_CooperativeMatrixLoadCheckedINTEL(ptr addrspace(1) %p, i32 %x, i32 %y, i32 0, i32 8, i32 16, i64 16)
; CHECK: 4459 7 [[#]] 0 [[#]] 0 [[#]] 0 [[#]] 0 [[#]] 0 64 0
  %d = call %C @__spirv_CooperativeMatrixMulAddKHR(%A %a, %B %b, %C %c, i32 64)
; CHECK-SAME: 6426 4
  %e = call %C @__spirv_RoundFToTF32INTEL(%C %d)
; CHECK-SAME: 6448 5 [[#]] 0 [[#F:]] 0
  %f = call %C @__spirv_CooperativeMatrixApplyFunctionINTEL(ptr %function, %C %e)
; CHECK-SAME: 6440 5 [[#]] 0 [[#]] 0 [[#F]] 0 [[#X]] 0
  %at = call <2 x i32> @__spirv_JointMatrixGetElementCoordINTEL(%C %f, i32 %x)
; CHECK-SAME: 6194 9 [[#]] 0 [[#X]] 0 [[#Y]] 0 [[#F]] 0
  call void @__spirv_CooperativeMatrixStoreCheckedINTEL(ptr addrspace(1) %p, i32 %x, i32 %y, %C %f, i32 0, i32 8, i32 16, i64 16)
; CHECK-SAME: 6240 7 [[#]] 0 [[#X]] 0 [[#Y]] 0 [[#F]] 0
  call void @__spirv_CooperativeMatrixStoreOffsetINTEL(ptr addrspace(1) %p, i32 %x, i32 %y, %C %f, i32 0, i64 16)
  ret void
}

declare void @__spirv_CooperativeMatrixPrefetchINTEL(ptr addrspace(1), i32, i32, i32, i32, i64)
declare %A @__spirv_CooperativeMatrixConstructCheckedINTEL(i32, i32, i32, i32, ptr byval(%bfloat16))
declare %B @__spirv_CooperativeMatrixLoadOffsetINTEL(ptr addrspace(1), i32, i32, i32, i64, i32)
declare %C @__spirv_CooperativeMatrixLoadCheckedINTEL(ptr addrspace(1), i32, i32, i32, i32, i32, i64)
declare %C @__spirv_CooperativeMatrixMulAddKHR(%A, %B, %C, i32)
declare %C @__spirv_RoundFToTF32INTEL(%C)
declare %C @__spirv_CooperativeMatrixApplyFunctionINTEL(ptr, %C)
declare <2 x i32> @__spirv_JointMatrixGetElementCoordINTEL(%C, i32)
declare void @__spirv_CooperativeMatrixStoreCheckedINTEL(ptr addrspace(1), i32, i32, %C, i32, i32, i32, i64)
declare void @__spirv_CooperativeMatrixStoreOffsetINTEL(ptr addrspace(1), i32, i32, %C, i32, i64)
