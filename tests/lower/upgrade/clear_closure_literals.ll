; A global closure loses its function's address.
; RUN: %compile %s --print-after=clear_closure_literals 2>&1 | FileCheck %s
; CHECK: ; After clear_closure_literals
; CHECK: @__block_literal_global = {{.*}} { i32 16, i32 8, ptr addrspace(4) null }
target triple = "spirv64"

@__block_literal_global = internal addrspace(1) constant { i32, i32, ptr addrspace(4) } { i32 16, i32 8, ptr addrspace(4) addrspacecast (ptr @__k_block_invoke to ptr addrspace(4)) }

define spir_kernel void @k() {
  call spir_func void @__k_block_invoke(ptr addrspace(4) addrspacecast (ptr addrspace(1) @__block_literal_global to ptr addrspace(4)))
  ret void
}

define internal spir_func void @__k_block_invoke(ptr addrspace(4) %literal) {
  ret void
}
