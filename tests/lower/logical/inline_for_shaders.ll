; A function that takes a pointer is inlined.
; RUN: %compile %s --print-after=inline_for_shaders 2>&1 | FileCheck %s
; CHECK: ; After inline_for_shaders
; CHECK: define void @main
; CHECK-NOT: call
; CHECK: store i32 7, ptr addrspace(3) @w
; CHECK-NEXT: ret void
target triple = "spirv1.6-unknown-vulkan1.3-compute"

@w = internal addrspace(3) global i32 undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  call void @set(ptr addrspace(3) @w)
  ret void
}

define internal void @set(ptr addrspace(3) %p) {
  store i32 7, ptr addrspace(3) %p
  ret void
}
