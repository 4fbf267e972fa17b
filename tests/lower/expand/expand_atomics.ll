; An atomic with no instruction becomes a loop that compares and swaps.
; RUN: %compile %s --print-after=expand_atomics 2>&1 | FileCheck %s
; CHECK: ; After expand_atomics
; CHECK: load atomic i32
; CHECK: [[OLD:%.+]] = phi i32
; CHECK-NEXT: [[AND:%.+]] = and i32 [[OLD]], 5
; CHECK-NEXT: [[NEW:%.+]] = xor i32 [[AND]], -1
; CHECK-NEXT: cmpxchg ptr addrspace(1) %out, i32 [[OLD]], i32 [[NEW]]
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out) {
  %old = atomicrmw nand ptr addrspace(1) %out, i32 5 monotonic
  ret void
}
