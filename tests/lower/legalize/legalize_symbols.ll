; A variable of address space 0 moves to global memory.
; RUN: %compile %s --print-after=legalize_symbols 2>&1 | FileCheck %s
; CHECK: ; After legalize_symbols
; CHECK: @v = internal addrspace(1) global i32 7
target triple = "spirv64"

@v = internal global i32 7

define spir_kernel void @k(ptr addrspace(1) %out) {
  %x = load i32, ptr @v
  store i32 %x, ptr addrspace(1) %out
  ret void
}
