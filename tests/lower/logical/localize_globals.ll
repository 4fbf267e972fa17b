; A private global that holds a pointer becomes a stack slot.
; RUN: %compile %s --print-after=localize_globals 2>&1 | FileCheck %s
; CHECK: ; After localize_globals
; CHECK-NOT: @pointer
; CHECK: [[SLOT:%.+]] = alloca ptr addrspace(3)
; CHECK-NEXT: store ptr addrspace(3) @w, ptr [[SLOT]]
; CHECK-NEXT: load ptr addrspace(3), ptr [[SLOT]]
target triple = "spirv1.6-unknown-vulkan1.3-compute"

@w = internal addrspace(3) global i32 undef
@pointer = internal global ptr addrspace(3) undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  store ptr addrspace(3) @w, ptr @pointer
  %p = load ptr addrspace(3), ptr @pointer
  store i32 1, ptr addrspace(3) %p
  ret void
}
