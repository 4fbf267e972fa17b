; A saturating cast to an odd width is computed.
; RUN: %compile %s --print-after=expand_decorated_casts 2>&1 | FileCheck %s
; CHECK: ; After expand_decorated_casts
; CHECK: [[N:%.+]] = fptoui float %x to i4{{$}}
; CHECK-NEXT: [[HIGH:%.+]] = fcmp oge float %x, 1.6{{0*}}e+01
; CHECK-NEXT: select i1 [[HIGH]], i4 -1, i4 [[N]]
; CHECK-NEXT: [[LOW:%.+]] = fcmp ule float %x, 0.0
; CHECK-NEXT: select i1 [[LOW]], i4 0
target triple = "spirv64"

define spir_func i32 @f(float %x) {
  %n = fptoui float %x to i4, !spirv.Decorations !{!{i32 28}}
  %r = zext i4 %n to i32
  ret i32 %r
}
