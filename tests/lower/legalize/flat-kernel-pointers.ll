; A kernel's pointers in address space 0 or 4 are global memory, and need no generic pointers where
; each use is in sight.
; RUN: %run %s
; RUN: %dis %s --target-env=opencl1.2 | FileCheck %s --implicit-check-not=Generic
; CHECK: OpFunctionParameter %_ptr_CrossWorkgroup
; CHECK: OpAtomicIAdd
target triple = "spirv64-unknown-unknown"

; KERNEL: count global=1048576 local=256 u32[1] u32[1]=3 u32[1]
; EXPECT: 3145728
define spir_kernel void @count(ptr %sum, ptr %step, ptr addrspace(4) %unused) {
  %n = load i32, ptr %step
  %old = atomicrmw add ptr %sum, i32 %n seq_cst
  ret void
}
