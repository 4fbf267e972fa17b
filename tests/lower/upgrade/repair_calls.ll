; An argument of the wrong type keeps its bits, and a missing one is zero.
; RUN: %compile %s --print-after=repair_calls 2>&1 | FileCheck %s
; CHECK: ; After repair_calls
; CHECK: [[BITS:%.+]] = bitcast float %x to i32
; CHECK-NEXT: call spir_func i32 @g(i32 [[BITS]], i32 0)
target triple = "spirv64"

define spir_func i32 @f(float %x) {
  %r = call spir_func i32 @g(float %x)
  ret i32 %r
}

declare spir_func i32 @g(i32, i32)
