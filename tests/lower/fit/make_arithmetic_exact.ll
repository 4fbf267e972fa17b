; A signed remainder is computed from the quotient.
; RUN: %compile %s --print-after=make_arithmetic_exact 2>&1 | FileCheck %s
; CHECK: ; After make_arithmetic_exact
; CHECK: [[Q:%.+]] = sdiv i32 [[A:%.+]], 7
; CHECK-NEXT: [[P:%.+]] = mul i32 [[Q]], 7
; CHECK-NEXT: sub i32 [[A]], [[P]]
target triple = "spirv1.6-unknown-vulkan1.3-compute"

@w = internal addrspace(3) global i32 undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %a = load i32, ptr addrspace(3) @w
  %r = srem i32 %a, 7
  store i32 %r, ptr addrspace(3) @w
  ret void
}
