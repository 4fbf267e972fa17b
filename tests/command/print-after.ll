; Printing and verifying go to standard error, and change nothing in the output.
; RUN: %spry %s -o %t.spv
; RUN: %spry %s --print-after=all --verify-each -o - 2> %t.all | cmp - %t.spv
; RUN: %spry %s --verify-each -o - 2>&1 | cmp - %t.spv

; `all` shows the passes that the target has, and says which bodies are still to be read.
; RUN: FileCheck %s --check-prefix=ALL --implicit-check-not=inline_for_shaders < %t.all
; ALL: ; After refuse_unsupported_symbols
; ALL: ; Its body is not read yet
; ALL-NEXT: declare spir_kernel void @first
; ALL: ; After legalize_types

; Each function goes through the passes before the next, whatever the order of the options.
; RUN: %spry %s --print-after=legalize_types --print-after=guard_poison -o %t.spv 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=After
; CHECK: ; After guard_poison
; CHECK: @first
; CHECK: store i24
; CHECK: ; After legalize_types
; CHECK-NOT: i24
; CHECK: ; After guard_poison
; CHECK: @second
; CHECK: ; After legalize_types
; CHECK: @second

; RUN: not %spry %s --print-after=legalise -o %t.spv 2>&1 | FileCheck %s --check-prefix=UNKNOWN
; UNKNOWN: legalize_types
; UNKNOWN: --print-after cannot be 'legalise'
target triple = "spirv64"

define spir_kernel void @first(ptr addrspace(1) %out) {
  store i24 1, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @second() {
  ret void
}
