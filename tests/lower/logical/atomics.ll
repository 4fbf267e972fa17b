; Atomics of two sizes share a buffer's bytes, and one swaps pointers.
; RUN: %run --target-env=vulkan1.3 --verify-each %s
; RUN: %run --target-env=vulkan1.3 --physical-storage-buffers %s
; EXPECT: 9 3 2 3
target triple = "spirv64"

@slot = internal addrspace(3) global ptr addrspace(1) undef

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %one = load i32, ptr addrspace(1) %in
  %zero = sub i32 %one, 1
  %long = getelementptr i64, ptr addrspace(1) %out, i32 %zero
  %word = getelementptr i32, ptr addrspace(1) %out, i32 %one
  %short = getelementptr i16, ptr addrspace(1) %out, i32 %zero
  store i16 4, ptr addrspace(1) %short
  atomicrmw add ptr addrspace(1) %long, i64 4294967301 seq_cst
  atomicrmw add ptr addrspace(1) %word, i32 2 seq_cst

  %second = getelementptr i32, ptr addrspace(1) %in, i32 1
  %third = getelementptr i32, ptr addrspace(1) %in, i32 2
  store ptr addrspace(1) %second, ptr addrspace(3) @slot
  %pair = cmpxchg ptr addrspace(3) @slot, ptr addrspace(1) %second, ptr addrspace(1) %third seq_cst seq_cst
  %old = extractvalue { ptr addrspace(1), i1 } %pair, 0
  %new = load ptr addrspace(1), ptr addrspace(3) @slot
  %a = load i32, ptr addrspace(1) %old
  %b = load i32, ptr addrspace(1) %new
  %to.a = getelementptr i32, ptr addrspace(1) %out, i32 2
  %to.b = getelementptr i32, ptr addrspace(1) %out, i32 3
  store i32 %a, ptr addrspace(1) %to.a
  store i32 %b, ptr addrspace(1) %to.b
  ret void
}
