; A symbol that a GPU can have stays, and assembly at module scope is refused.
; RUN: %compile %s --print-after=refuse_unsupported_symbols 2>&1 | FileCheck %s
; RUN: sed 's/^ *;BAD//' %s | not %spry - -o %t.spv 2>&1 | FileCheck %s --check-prefix=BAD
; BAD: error: {{.*}}assembly
; CHECK: ; After refuse_unsupported_symbols
; CHECK: @v = addrspace(1) global i32 0
target triple = "spirv64"

@v = addrspace(1) global i32 0
;BAD module asm "nop"

define spir_kernel void @k() {
  store i32 1, ptr addrspace(1) @v
  ret void
}
