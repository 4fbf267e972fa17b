; OpenCL 1.2 has one scope and one order for atomics, and one of each for fences. No target has an
; atomic for one work-item alone.
; RUN: %dis --target-env=opencl1.2 %s | FileCheck %s --check-prefix=OLD
; RUN: %dis %s | FileCheck %s
; RUN: %run --target-env=opencl1.2 %s
; KERNEL: test global=4096 local=64 u32[3]
; EXPECT: 4096 4096 4096
target triple = "spirv64-unknown-unknown"

@shared = internal addrspace(3) global i32 undef

declare spir_func i32 @_Z10atomic_addPU3AS3Vii(ptr addrspace(3), i32)
declare spir_func void @_Z14read_mem_fencej(i32)

define spir_kernel void @test(ptr addrspace(1) %out) {
; OLD: OpAtomicIAdd %uint %{{[^ ]+}} %uint_1 %uint_0 %uint_1
; CHECK: OpAtomicIAdd %uint %{{[^ ]+}} %uint_2 %uint_0 %uint_1
  atomicrmw add ptr addrspace(1) %out, i32 1 syncscope("singlethread") monotonic
  %second = getelementptr i32, ptr addrspace(1) %out, i64 1
; OLD: OpMemoryBarrier %uint_2 %uint_784
; OLD-NEXT: OpAtomicIAdd %uint %{{[^ ]+}} %uint_1 %uint_0 %uint_1
; OLD-NEXT: OpMemoryBarrier %uint_2 %uint_784
; CHECK: OpAtomicIAdd %uint %{{[^ ]+}} %uint_0 %uint_784 %uint_1
  atomicrmw add ptr addrspace(1) %second, i32 1 seq_cst
  %third = getelementptr i32, ptr addrspace(1) %out, i64 2
; OLD: OpAtomicIAdd %uint %{{[^ ]+}} %uint_1 %uint_0 %uint_1
; OLD-NEXT: OpMemoryBarrier %uint_2 %uint_784
  atomicrmw add ptr addrspace(1) %third, i32 1 acquire
; OLD: OpAtomicIAdd %uint %shared %uint_1 %uint_0 %uint_1
; CHECK: OpAtomicIAdd %uint %shared %uint_2 %uint_0 %uint_1
  call spir_func i32 @_Z10atomic_addPU3AS3Vii(ptr addrspace(3) @shared, i32 1)
; OLD: OpMemoryBarrier %uint_2 %uint_272
; CHECK: OpMemoryBarrier %uint_2 %uint_258
  call spir_func void @_Z14read_mem_fencej(i32 1)
  ret void
}
