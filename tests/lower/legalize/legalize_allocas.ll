; A count that is known only at run time becomes its bound.
; RUN: %compile %s --print-after=legalize_allocas 2>&1 | FileCheck %s
; CHECK: ; After legalize_allocas
; CHECK: alloca i32, i32 7
target triple = "spirv64"

define spir_kernel void @k(i32 %n) {
  %count = and i32 %n, 7
  %v = alloca i32, i32 %count
  store i32 1, ptr %v
  ret void
}
