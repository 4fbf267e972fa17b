; Arithmetic without fast-math flags asks for SignedZeroInfNanPreserve.
; RUN: %compile %s --print-after=request_float_controls 2>&1 | FileCheck %s
; CHECK: ; After request_float_controls
; CHECK: !spirv.ExecutionMode = !{[[MODE:![0-9]+]]}
; CHECK: [[MODE]] = !{ptr @main, i32 4461, i32 32}
target triple = "spirv1.6-unknown-vulkan1.3-compute"

@w = internal addrspace(3) global float undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %a = load float, ptr addrspace(3) @w
  %r = fmul float %a, 0.0
  store float %r, ptr addrspace(3) @w
  ret void
}
