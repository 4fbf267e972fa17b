; Variables of address space 0 whose pointers can be followed need no generic pointers. Aliases,
; constant expressions and calls of another type than their callee's are resolved.
; The expected values are those of lli.
; RUN: %run %s
; RUN: %dis %s 2>&1 | FileCheck %s --implicit-check-not={Generic,llvm.,warning}
; CHECK-DAG: %squares = OpVariable {{.*}} UniformConstant
; CHECK-DAG: %counter = OpVariable {{.*}} CrossWorkgroup
target triple = "spirv64-unknown-unknown"

@squares = private constant [4 x i32] [i32 0, i32 1, i32 4, i32 9]
@counter = internal global i32 100
@spare = internal global i32 200
@last_square = internal alias i32, getelementptr ([4 x i32], ptr @squares, i64 0, i64 3)
@twice = internal alias i32 (i32), ptr @double
@llvm.used = appending global [1 x ptr] [ptr @counter], section "llvm.metadata"

define internal spir_func i32 @double(i32 %x) {
  %doubled = shl i32 %x, 1
  ret i32 %doubled
}

; KERNEL: variables
; EXPECT: 114 0 1 4 9 6 12 0
define spir_kernel void @variables(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %one = load i32, ptr addrspace(1) %in, align 4
  br label %loop
loop:
  %square = phi ptr [ @squares, %entry ], [ %next, %loop ]
  %value = load i32, ptr %square
  %old = atomicrmw add ptr @counter, i32 %value monotonic
  %next = getelementptr i32, ptr %square, i32 %one
  %again = icmp ne ptr %square, @last_square
  br i1 %again, label %loop, label %done
done:
  %is_one = icmp eq i32 %one, 1
  %either = select i1 %is_one, ptr @counter, ptr @spare
  %sum = load i32, ptr %either
  store i32 %sum, ptr addrspace(1) %out, align 4
  %copy = alloca [4 x i32]
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr @squares, i64 16, i1 false)
  %all = load <4 x i32>, ptr %copy, align 4
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store <4 x i32> %all, ptr addrspace(1) %out.1, align 4
  %flat = addrspacecast ptr addrspace(1) %in to ptr
  %third = getelementptr i32, ptr %flat, i64 2
  %three = load i32, ptr %third
  %six = call spir_func i32 @twice(i32 %three)
  %out.5 = getelementptr i32, ptr addrspace(1) %out, i64 5
  store i32 %six, ptr addrspace(1) %out.5, align 4
  %wide = zext i32 %six to i64
  %twelve = call spir_func i16 @double(i64 %wide, float 1.0)
  %out.6 = getelementptr i32, ptr addrspace(1) %out, i64 6
  store i16 %twelve, ptr addrspace(1) %out.6, align 4
  ret void
}
