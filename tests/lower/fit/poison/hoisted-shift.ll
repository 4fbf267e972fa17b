; clang -O3 hoists a shift that the loop never reaches, and freezes it before branching on it.
; RUN: %run %s
; RUN: spirv-dis %t.spv | FileCheck %s
; CHECK-NOT: Volatile
; CHECK: [[COUNT:%[0-9]+]] = OpBitwiseAnd %uint {{%[0-9]+}} %uint_31
; CHECK-NEXT: OpShiftLeftLogical %uint %uint_1 [[COUNT]]
; EXPECT: 7 7 7 0
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1"
target triple = "spirv64"

define spir_func void @mark(ptr addrspace(1) noundef captures(none) %0, i32 noundef %1, i32 noundef %2, i32 noundef %3) local_unnamed_addr {
  %5 = icmp eq i32 %3, 0
  br i1 %5, label %17, label %6

6:
  %7 = shl nuw i32 1, %2
  %8 = freeze i32 %7
  %9 = and i32 %8, %1
  %10 = icmp eq i32 %9, 0
  %11 = zext i32 %3 to i64
  br i1 %10, label %12, label %18

12:
  %13 = phi i64 [ %15, %12 ], [ 0, %6 ]
  %14 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %13
  store i32 7, ptr addrspace(1) %14, align 4
  %15 = add nuw nsw i64 %13, 1
  %16 = icmp eq i64 %15, %11
  br i1 %16, label %17, label %12

17:
  ret void

18:
  %19 = phi i64 [ %31, %29 ], [ 0, %6 ]
  %20 = add nuw i64 %19, 8
  %21 = and i64 %20, 4294967295
  %22 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %21
  %23 = load i32, ptr addrspace(1) %22, align 4
  %24 = icmp eq i32 %23, 0
  %25 = getelementptr inbounds nuw i32, ptr addrspace(1) %0, i64 %19
  br i1 %24, label %29, label %26

26:
  %27 = load i32, ptr addrspace(1) %25, align 4
  %28 = add i32 %27, 3
  br label %29

29:
  %30 = phi i32 [ %28, %26 ], [ 7, %18 ]
  store i32 %30, ptr addrspace(1) %25, align 4
  %31 = add nuw nsw i64 %19, 1
  %32 = icmp eq i64 %31, %11
  br i1 %32, label %17, label %18
}

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %mask = load i32, ptr addrspace(1) %in, align 4
  %count = add i32 %mask, 2
  call spir_func void @mark(ptr addrspace(1) %out, i32 %mask, i32 40, i32 %count)
  ret void
}
