; A loop's header names its merge block and the block that continues it.
; RUN: %compile %s --print-after=structure_flow 2>&1 | FileCheck %s
; CHECK: ; After structure_flow
; CHECK: br label %[[HEADER:bb[0-9]+]]
; CHECK: [[HEADER]]:
; CHECK: merge label %[[EXIT:bb[0-9]+]], continue label %[[LATCH:bb[0-9]+]]
; CHECK: [[LATCH]]:
; CHECK: label %[[HEADER]]
; CHECK: [[EXIT]]:
target triple = "spirv1.6-unknown-vulkan1.3-compute"

@w = internal addrspace(3) global i32 undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
entry:
  br label %loop
loop:
  %n = load volatile i32, ptr addrspace(3) @w
  %more = icmp ne i32 %n, 0
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
