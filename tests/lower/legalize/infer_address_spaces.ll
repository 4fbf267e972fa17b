; A pointer that comes from one space stays in it.
; RUN: %compile %s --print-after=infer_address_spaces 2>&1 | FileCheck %s
; CHECK: ; After infer_address_spaces
; CHECK-NOT: addrspacecast
; CHECK: [[NEXT:%.+]] = getelementptr i32, ptr addrspace(1) %out, i64 1
; CHECK-NEXT: store i32 1, ptr addrspace(1) [[NEXT]]
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out) {
  %flat = addrspacecast ptr addrspace(1) %out to ptr
  %next = getelementptr i32, ptr %flat, i64 1
  store i32 1, ptr %next
  ret void
}
