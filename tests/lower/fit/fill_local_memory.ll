; The work-items copy the initialiser, and wait before any reads the variable.
; RUN: %compile %s --print-after=fill_local_memory 2>&1 | FileCheck %s
; CHECK: ; After fill_local_memory
; CHECK: @w = internal addrspace(3) global i32 poison
; CHECK: system_value LocalInvocationId
; CHECK: [[X:%.+]] = load i32, ptr addrspace(2)
; CHECK: store i32 [[X]], ptr addrspace(3)
; CHECK: spirv ControlBarrier
; CHECK: load i32, ptr addrspace(3) @w
; CHECK: addrspace(2) constant i32 7
target triple = "spirv64"

@w = internal addrspace(3) global i32 7

define spir_kernel void @k(ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(3) @w
  store i32 %x, ptr addrspace(1) %out
  ret void
}
