; A local array of no length becomes the kernel's parameter.
; RUN: %compile %s --print-after=lower_dynamic_local_memory 2>&1 | FileCheck %s
; CHECK: ; After lower_dynamic_local_memory
; CHECK: define spir_kernel void @k(ptr addrspace(3) [[S:%.+]])
; CHECK: store i32 1, ptr addrspace(3) [[S]]
target triple = "spirv64"

@s = external addrspace(3) global [0 x i32]

define spir_kernel void @k() {
  store i32 1, ptr addrspace(3) @s
  ret void
}
