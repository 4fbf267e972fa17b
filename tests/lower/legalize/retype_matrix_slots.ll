; What the optimiser does to matrices in bytes is done in matrices again.
; DEFINE: %{flags} = --spirv-ext=+SPV_KHR_cooperative_matrix
; RUN: %compile %{flags} --print-after=retype_matrix_slots %s 2>&1 | FileCheck %s
; RUN: %run %{flags} --target-env=vulkan1.3 %s
; RUN: sed 's/llvm.memcpy/llvm.memmove/' %s | %compile - %{flags} --print-after=retype_matrix_slots 2>&1 | FileCheck %s
target triple = "spirv64-unknown-unknown"

%M = type target("spirv.CooperativeMatrixKHR", i32, 3, 8, 8, 2)

; CHECK: ; After retype_matrix_slots
; CHECK-NOT: {{getelementptr i8|getelementptr \[8|load i64|store i64|call void @llvm.mem}}
; CHECK: ret void
; KERNEL: test global=8 u32[128]=iota i64=2
; EXPECT: 7 7 7 7 7 7 7 7 0 0 0 0 0 0 0 0 7
define spir_kernel void @test(ptr addrspace(1) %out, i64 %last) !reqd_work_group_size !{i32 8, i32 1, i32 1} {
  %three = alloca [3 x { %M }]
  %copy = alloca [3 x %M]
  call void @llvm.memset.p0.i64(ptr %three, i8 0, i64 24, i1 false)
  %second = getelementptr i8, ptr %three, i64 8
  %sevens = call %M @__spirv_CompositeConstruct(i32 7)
  store %M %sevens, ptr %second
  %bits = load i64, ptr %second
  store i64 0, ptr %second
  %third = getelementptr [8 x i8], ptr %three, i64 %last
  store i64 %bits, ptr %third
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %three, i64 24, i1 false)
  %left.at = getelementptr i8, ptr %copy, i64 16
  %left = load %M, ptr %left.at
  call void @__spirv_CooperativeMatrixStoreKHR(ptr addrspace(1) %out, %M %left, i32 0, i32 16)
  %right.at = getelementptr i8, ptr %copy, i64 8
  %right = load %M, ptr %right.at
  %beside = getelementptr i32, ptr addrspace(1) %out, i64 8
  call void @__spirv_CooperativeMatrixStoreKHR(ptr addrspace(1) %beside, %M %right, i32 0, i32 16)
  ret void
}

declare %M @__spirv_CompositeConstruct(i32)
declare void @__spirv_CooperativeMatrixStoreKHR(ptr addrspace(1), %M, i32, i32)
