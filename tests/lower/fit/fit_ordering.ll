; In OpenCL 1.2, fences order an atomic.
; RUN: %compile %s --target-env=opencl1.2 --print-after=fit_ordering 2>&1 | FileCheck %s
; CHECK: ; After fit_ordering
; CHECK: spirv MemoryBarrier void (i32 2, i32 784)
; CHECK-NEXT: atomicrmw add {{.*}} syncscope("device") monotonic
; CHECK-NEXT: spirv MemoryBarrier void (i32 2, i32 784)
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out) {
  %old = atomicrmw add ptr addrspace(1) %out, i32 1 acq_rel
  ret void
}
