; An i24 is an i32 whose spare bits are zero.
; RUN: %compile %s --print-after=legalize_types 2>&1 | FileCheck %s
; CHECK: ; After legalize_types
; CHECK: [[A:%.+]] = and i32 %x, 16777215
; CHECK-NEXT: [[SUM:%.+]] = add i32 [[A]], 1
; CHECK-NEXT: [[B:%.+]] = and i32 [[SUM]], 16777215
; CHECK-NEXT: store i32 [[B]]
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %a = trunc i32 %x to i24
  %b = add i24 %a, 1
  %r = zext i24 %b to i32
  store i32 %r, ptr addrspace(1) %out
  ret void
}
