; A closure on the stack loses its function's address.
; RUN: %compile %s --print-after=lower_closures 2>&1 | FileCheck %s
; CHECK: ; After lower_closures
; CHECK: store ptr addrspace(4) null
target triple = "spirv64"

define spir_kernel void @k() {
  %field = alloca ptr addrspace(4)
  store ptr addrspace(4) addrspacecast (ptr @__k_block_invoke to ptr addrspace(4)), ptr %field
  ret void
}

define internal spir_func void @__k_block_invoke(ptr addrspace(4) %literal) {
  ret void
}
