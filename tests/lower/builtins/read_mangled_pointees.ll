; The mangled name tells what a parameter points to.
; RUN: %compile %s --print-after=read_mangled_pointees 2>&1 | FileCheck %s
; CHECK: ; After read_mangled_pointees
; CHECK: ; Parameter 0 points to float
; CHECK-NEXT: declare spir_func void @_Z4fillPfi
target triple = "spirv64"

define spir_kernel void @k() {
  %v = alloca i32
  call spir_func void @_Z4fillPfi(ptr %v, i32 1)
  ret void
}

declare spir_func void @_Z4fillPfi(ptr, i32)
