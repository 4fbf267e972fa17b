; What stands for the operations that a kernel's driver lacks or gets wrong.
; RUN: %spry %s --verify-each --print-after=fit_operations -o %t.spv 2>&1 | FileCheck %s
; RUN: spirv-val %t.spv
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: @remainder(
; CHECK: [[REST:%.*]] = extended {{[fF]}}mod float
; CHECK: select i1 {{.*}}, float [[REST]]
define float @remainder(float %a, float %b) {
  %r = frem float %a, %b
  ret float %r
}

; CHECK-LABEL: @bools(
; CHECK-NOT: xor
; CHECK-COUNT-2: select <2 x i1> {{%.*}}, <2 x i1>
define <2 x i32> @bools(<2 x i32> %a, <2 x i32> %b) {
  %less = icmp slt <2 x i32> %a, %b
  %below = icmp ult <2 x i32> %a, %b
  %differ = xor <2 x i1> %less, %below
  %r = sext <2 x i1> %differ to <2 x i32>
  ret <2 x i32> %r
}

; CHECK-LABEL: @choice(
; CHECK: br i1
; CHECK: phi { i32, float }
define { i32, float } @choice(i32 %n, { i32, float } %a, { i32, float } %b) {
  %first = icmp eq i32 %n, 0
  %r = select i1 %first, { i32, float } %a, { i32, float } %b
  ret { i32, float } %r
}
