; A kernel's flat pointer becomes a global one.
; RUN: %compile %s --print-after=lower_kernel_pointers 2>&1 | FileCheck %s
; CHECK: ; After lower_kernel_pointers
; CHECK: define spir_kernel void @k(ptr addrspace(1) %p)
; CHECK: [[FLAT:%.+]] = addrspacecast ptr addrspace(1) %p to ptr
; CHECK-NEXT: store i32 1, ptr [[FLAT]]
target triple = "spirv64"

define spir_kernel void @k(ptr %p) {
  store i32 1, ptr %p
  ret void
}
