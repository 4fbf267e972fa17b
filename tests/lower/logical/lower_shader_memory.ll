; A variable gets the type of its accesses, and an offset becomes an access chain.
; RUN: %compile %s --print-after=lower_shader_memory 2>&1 | FileCheck %s
; CHECK: ; After lower_shader_memory
; CHECK: [[P:%.+]] = spirv AccessChain {{.*}} [[W:@[0-9a-z]+]], i32 1), pointee float
; CHECK-NEXT: store float 1.0{{.*}} [[P]]
; CHECK: [[W]] = {{.*}} global { i32, float }
target triple = "spirv1.6-unknown-vulkan1.3-compute"

@w = internal addrspace(3) global [8 x i8] undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %p = getelementptr i8, ptr addrspace(3) @w, i32 4
  store float 1.0, ptr addrspace(3) %p
  store i32 2, ptr addrspace(3) @w
  ret void
}
