; A stack slot that holds a pointer becomes a value.
; RUN: %compile %s --print-after=promote_stack_slots 2>&1 | FileCheck %s
; CHECK: ; After promote_stack_slots
; CHECK: bb0:
; CHECK-NEXT: store i32 7, ptr addrspace(3) @w
target triple = "spirv1.6-unknown-vulkan1.3-compute"

@w = internal addrspace(3) global i32 undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %slot = alloca ptr addrspace(3)
  store ptr addrspace(3) @w, ptr %slot
  %p = load ptr addrspace(3), ptr %slot
  store i32 7, ptr addrspace(3) %p
  ret void
}
