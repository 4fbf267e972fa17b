; A struct that holds a pointer becomes its parts.
; RUN: %compile %s --print-after=split_aggregates 2>&1 | FileCheck %s
; CHECK: ; After split_aggregates
; CHECK: bb0:
; CHECK-NEXT: store i32 7, ptr addrspace(3) @w
target triple = "spirv1.6-unknown-vulkan1.3-compute"

@w = internal addrspace(3) global i32 undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %pair = insertvalue { ptr addrspace(3), i32 } { ptr addrspace(3) undef, i32 7 }, ptr addrspace(3) @w, 0
  %p = extractvalue { ptr addrspace(3), i32 } %pair, 0
  %x = extractvalue { ptr addrspace(3), i32 } %pair, 1
  store i32 %x, ptr addrspace(3) %p
  ret void
}
