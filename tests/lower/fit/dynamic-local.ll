; Local arrays of no length are a kernel's last argument, and all start at one address.
; RUN: %run %s
; A barrier has the only scope and order that OpenCL 1.2 has.
; RUN: %dis %s --target-env=opencl1.2 | FileCheck %s
; CHECK: OpControlBarrier %uint_2 %uint_2 %uint_272
; RUN: (cat %s; echo '@table = addrspace(1) global ptr @from_end') | not %spry - -o %t.spv 2>&1 \
; RUN:   | grep "error: 'from_end' cannot be used in this way"
target triple = "spirv64-unknown-unknown"
@words = external addrspace(3) global [0 x i32]
@bytes = external addrspace(3) global [0 x i8]
@llvm.compiler.used = appending global [1 x ptr] [ptr @reverse], section "llvm.metadata"

define internal spir_func i32 @from_end(i32 %id) noinline {
  %back = sub i32 0, %id
  %at = getelementptr i32, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @bytes, i32 1020), i32 %back
  %value = load i32, ptr addrspace(3) %at
  ret i32 %value
}

; KERNEL: reverse global=1024 local=256 u32[1024] local[1024]
; EXPECT: 255 254 253 252
define spir_kernel void @reverse(ptr addrspace(1) %out) {
  %id = call i32 @llvm.spv.thread.id.in.group.i32(i32 0)
  %global_id = call i32 @llvm.spv.thread.id.i32(i32 0)
  %mine = getelementptr i32, ptr addrspace(3) @words, i32 %id
  store i32 %global_id, ptr addrspace(3) %mine
  call void @llvm.spv.group.memory.barrier.with.group.sync()
  %value = call spir_func i32 @from_end(i32 %id)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %global_id
  store i32 %value, ptr addrspace(1) %slot
  ret void
}

; KERNEL: without u32[1]
; EXPECT: 1
define spir_kernel void @without(ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(1) %out
  ret void
}
