; An operation that a GPU can have stays, and inline assembly is refused.
; RUN: %compile %s --print-after=refuse_unsupported 2>&1 | FileCheck %s
; RUN: sed 's/^ *;BAD//' %s | not %spry - -o %t.spv 2>&1 | FileCheck %s --check-prefix=BAD
; BAD: error: {{.*}}assembly
; CHECK: ; After refuse_unsupported
; CHECK: store i32 1, ptr addrspace(1) %out
; CHECK-NEXT: ret void
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(1) %out
  ;BAD call void asm "nop", ""()
  ret void
}
