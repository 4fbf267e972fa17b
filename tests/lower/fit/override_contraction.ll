; The option overrules the IR's flag.
; RUN: %compile %s --spirv-fp-contract=off --print-after=override_contraction 2>&1 | FileCheck %s
; CHECK: ; After override_contraction
; CHECK: fmul float %a, %b
target triple = "spirv64"

define spir_func float @f(float %a, float %b) {
  %p = fmul contract float %a, %b
  ret float %p
}
