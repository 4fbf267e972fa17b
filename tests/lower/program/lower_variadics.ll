; The extra arguments go in memory, each at its own alignment.
; RUN: %run %s --verify-each --print-after=lower_variadics 2>&1 | FileCheck %s
; CHECK: ; After lower_variadics
; CHECK: alloca [16 x i8], align 8
; CHECK: call {{.*}}i32 @add(i32 1, ptr
; EXPECT: 341
target triple = "spirv64"

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %sum = call i32 (i32, ...) @add(i32 1, i32 20, double 300.0)
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

define internal i32 @add(i32 %first, ...) {
  %list = alloca ptr
  %copy = alloca ptr
  call void @llvm.va_start(ptr %list)
  call void @llvm.va_copy(ptr %copy, ptr %list)
  %second = va_arg ptr %list, i32
  %third = va_arg ptr %list, double
  %again = va_arg ptr %copy, i32
  call void @llvm.va_end(ptr %list)
  %whole = fptosi double %third to i32
  %a = add i32 %first, %second
  %b = add i32 %a, %whole
  %c = add i32 %b, %again
  ret i32 %c
}
