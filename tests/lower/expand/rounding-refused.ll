; A rounding mode that Spry cannot honour is an error.
; RUN: split-file %s %t
; RUN: not %spry %t/fma.ll -o %t.spv 2>&1 | FileCheck %s -DNAME=fma -DMODE=upward
; RUN: not %spry %t/away.ll -o %t.spv 2>&1 | FileCheck %s -DNAME=fadd -DMODE=tonearestaway
; RUN: not %spry %t/shader.ll -o %t.spv 2>&1 | FileCheck %s -DNAME=fmul -DMODE=downward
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
;--- shader.ll
target triple = "spirv1.6-unknown-vulkan1.3-compute"
define void @main() strictfp "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %r = call float @llvm.experimental.constrained.fmul.f32(float 3.0, float 5.0, metadata !"round.downward", metadata !"fpexcept.ignore")
  store float %r, ptr addrspace(3) @result
  ret void
}
@result = internal addrspace(3) global float undef
