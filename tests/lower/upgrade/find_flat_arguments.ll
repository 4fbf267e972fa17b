; A pointer inside a kernel's argument makes address space 0 flat, which a later pass shows.
; RUN: %compile %s --print-after=legalize_types --print-after=find_flat_arguments 2>&1 \
; RUN:   | FileCheck %s
; CHECK: ; After find_flat_arguments
; CHECK: ; After legalize_types
; CHECK: store i32 1, ptr addrspace(4)
target triple = "spirv64"

define spir_kernel void @k({ ptr, i32 } %slice) {
  %p = extractvalue { ptr, i32 } %slice, 0
  store i32 1, ptr %p
  ret void
}
