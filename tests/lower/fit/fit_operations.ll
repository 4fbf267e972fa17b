; An xor of vectors of bools becomes selects.
; RUN: %compile %s --print-after=fit_operations 2>&1 | FileCheck %s
; CHECK: ; After fit_operations
; CHECK: [[A:%.+]] = icmp slt
; CHECK-NEXT: [[B:%.+]] = icmp ult
; CHECK-NEXT: [[NOT:%.+]] = select <2 x i1> [[B]], <2 x i1> zeroinitializer, <2 x i1> splat (i1 true)
; CHECK-NEXT: select <2 x i1> [[A]], <2 x i1> [[NOT]], <2 x i1> [[B]]
target triple = "spirv64"

define spir_func <2 x i32> @f(<2 x i32> %x, <2 x i32> %y) {
  %a = icmp slt <2 x i32> %x, %y
  %b = icmp ult <2 x i32> %x, %y
  %c = xor <2 x i1> %a, %b
  %r = select <2 x i1> %c, <2 x i32> %x, <2 x i32> %y
  ret <2 x i32> %r
}
