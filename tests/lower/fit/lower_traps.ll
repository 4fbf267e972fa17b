; A trap sets a flag and returns, and so does the caller that finds the flag set.
; RUN: %compile %s --print-after=lower_traps 2>&1 | FileCheck %s
; CHECK: ; After lower_traps
; CHECK: store i32 0, ptr [[FLAG:%[0-9]+]]
; CHECK-NEXT: call spir_func void @fail(ptr [[FLAG]])
; CHECK-NEXT: load i32, ptr [[FLAG]]
; CHECK: br i1
; CHECK: define internal spir_func void @fail(ptr [[PARAM:%.+]])
; CHECK: store i32 1, ptr [[PARAM]]
; CHECK-NEXT: ret void
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out) {
  call spir_func void @fail()
  store i32 1, ptr addrspace(1) %out
  ret void
}

define internal spir_func void @fail() {
  call void @llvm.trap()
  unreachable
}
