; A constant expression becomes operations.
; RUN: %compile %s --print-after=expand_constants 2>&1 | FileCheck %s
; CHECK: ; After expand_constants
; CHECK: [[P:%.+]] = getelementptr i32, ptr addrspace(1) @v, i64 1
; CHECK-NEXT: [[N:%.+]] = ptrtoint ptr addrspace(1) [[P]] to i64
; CHECK-NEXT: store i64 [[N]]
target triple = "spirv64"

@v = addrspace(1) global [2 x i32] zeroinitializer

define spir_kernel void @k(ptr addrspace(1) %out) {
  store i64 ptrtoint (ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @v, i64 1) to i64), ptr addrspace(1) %out
  ret void
}
