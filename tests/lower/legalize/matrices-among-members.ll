; A driver's matrix is larger than LLVM's, so no offset or size in bytes may pass over one.
; REQUIRES: new-validator
; RUN: %compile --spirv-ext=+SPV_KHR_cooperative_matrix --verify-each --print-after=retype_matrix_slots %s 2>&1 \
; RUN:   | FileCheck %s
; RUN: sed 's/i64 48, i1/i64 20, i1/' %s | not %spry - --spirv-ext=+all -o %t.spv 2>&1 | FileCheck %s --check-prefix=PART
; PART: error: a cooperative matrix has no bytes to copy or set
target triple = "spirv64-unknown-unknown"

%M = type target("spirv.CooperativeMatrixKHR", i32, 3, 8, 8, 2)
%S = type { %M, [2 x %M], [6 x i32] }

define spir_kernel void @test(ptr addrspace(1) %out, i64 %i) {
; CHECK: [[S:%.*]] = alloca %S
; CHECK: [[COPY:%.*]] = alloca %S
  %s = alloca %S
  %copy = alloca %S
; CHECK: [[PAIR:%.*]] = getelementptr %S, ptr [[S]], i32 0, i32 1
; CHECK: getelementptr target({{.*}}), ptr [[PAIR]], i64 %
  %pair = getelementptr i8, ptr %s, i64 8
  %one = getelementptr [8 x i8], ptr %pair, i64 %i
  %sevens = call %M @__spirv_CompositeConstruct(i32 7)
  store %M %sevens, ptr %one
; CHECK: [[WORDS:%.*]] = getelementptr %S, ptr [[S]], i32 0, i32 2
; CHECK: [[WORD:%.*]] = getelementptr i8, ptr [[WORDS]], i{{32|64}} 4
; CHECK: call void @llvm.memset{{.*}}(ptr [[WORD]], i8 1, i64 8
  %word = getelementptr i8, ptr %pair, i64 20
  call void @llvm.memset.p0.i64(ptr %word, i8 1, i64 8, i1 false)
; CHECK: [[ALL:%.*]] = load %S, ptr [[S]]
; CHECK: store %S [[ALL]], ptr [[COPY]]
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %s, i64 48, i1 false)
; CHECK: [[BOTH:%.*]] = getelementptr %S, ptr [[COPY]], i32 0, i32 1
; CHECK: [[LAST:%.*]] = getelementptr [2 x target({{.*}})], ptr [[BOTH]], i32 0, i32 1
; CHECK: load target({{.*}}), ptr [[LAST]]
  %last = getelementptr i8, ptr %copy, i64 16
  %m = load %M, ptr %last
  call void @__spirv_CooperativeMatrixStoreKHR(ptr addrspace(1) %out, %M %m, i32 0, i32 16)
  ret void
}

declare %M @__spirv_CompositeConstruct(i32)
declare void @__spirv_CooperativeMatrixStoreKHR(ptr addrspace(1), %M, i32, i32)
