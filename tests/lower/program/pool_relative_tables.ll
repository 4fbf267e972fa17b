; A table and its targets become one variable, and each target keeps its identity.
; RUN: %run %s --verify-each --print-after=pool_relative_tables 2>&1 | FileCheck %s
; CHECK: ; After pool_relative_tables
; CHECK: @spry.pool = {{.*}} [i32 8, i32 12], i8 5, [3 x i8] zeroinitializer, i32 9 }>
; EXPECT: 9 1
target triple = "spirv64"

@a = private constant i8 5
@b = private constant i32 9
@table = private constant [2 x i32] [
  i32 trunc (i64 sub (i64 ptrtoint (ptr @a to i64), i64 ptrtoint (ptr @table to i64)) to i32),
  i32 trunc (i64 sub (i64 ptrtoint (ptr @b to i64), i64 ptrtoint (ptr @table to i64)) to i32)]

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %index = load i32, ptr addrspace(1) %in
  %offset = shl i32 %index, 2
  %target = call ptr @llvm.load.relative.i32(ptr @table, i32 %offset)
  %x = load i32, ptr %target
  store i32 %x, ptr addrspace(1) %out
  %is_b = icmp eq ptr %target, @b
  %flag = zext i1 %is_b to i32
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %flag, ptr addrspace(1) %second
  ret void
}
