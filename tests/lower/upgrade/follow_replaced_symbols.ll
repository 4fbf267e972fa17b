; A cast stands for the old address of a variable that has moved.
; RUN: %compile %s --print-after=follow_replaced_symbols 2>&1 | FileCheck %s
; CHECK: ; After follow_replaced_symbols
; CHECK: [[OLD:%.+]] = addrspacecast ptr addrspace(1) @v to ptr
; CHECK-NEXT: load i32, ptr [[OLD]]
target triple = "spirv64"

@v = internal global i32 7

define spir_kernel void @k(ptr addrspace(1) %out) {
  %x = load i32, ptr @v
  store i32 %x, ptr addrspace(1) %out
  ret void
}
