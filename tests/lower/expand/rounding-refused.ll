; A rounding mode that Spry cannot honour is an error.
; RUN: split-file %s %t
; RUN: not %spry %t/fma.ll -o %t.spv 2>&1 | FileCheck %s -DNAME=fma -DMODE=upward
; RUN: not %spry %t/away.ll -o %t.spv 2>&1 | FileCheck %s -DNAME=fadd -DMODE=tonearestaway
; CHECK: .ll:3:{{.*}} error: 'llvm.experimental.constrained.[[NAME]]{{.*}}' asks for round.[[MODE]], but
; CHECK: note: use round.tonearest

;--- fma.ll
target triple = "spirv64-unknown-unknown"
define float @f(float %x) strictfp {
  %r = call float @llvm.experimental.constrained.fma.f32(float %x, float %x, float 0x3E10000000000000, metadata !"round.upward", metadata !"fpexcept.ignore")
  ret float %r
}
;--- away.ll
target triple = "spirv64-unknown-unknown"
define float @f(float %x) strictfp {
  %r = call float @llvm.experimental.constrained.fadd.f32(float %x, float 1.0, metadata !"round.tonearestaway", metadata !"fpexcept.ignore")
  ret float %r
}
