; RUN: %run %s --spirv-ext=+SPV_INTEL_function_pointers
; RUN: spirv-dis %t.spv | FileCheck %s
; RUN: not %spry %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=ERROR
; CHECK: OpDecorate %times7 ReferencedIndirectlyINTEL
; CHECK: OpTypePointer CodeSectionINTEL
; CHECK: OpFunctionPointerCallINTEL
; ERROR: function-pointers.ll:{{[0-9:]+}} error: {{.*}} needs SPV_INTEL_function_pointers
; ERROR: note: allow it with --spirv-ext=+SPV_INTEL_function_pointers
; Indirect calls through a table; the index comes from memory, so no call can be
; resolved at build time.
; EXPECT: 103 21 9 0
target triple = "spirv64-unknown-unknown"

@table = internal addrspace(1) global [3 x ptr] [ptr @square, ptr @add100, ptr @times7], align 8

define internal spir_func i32 @square(i32 %x) noinline {
  %r = mul i32 %x, %x
  ret i32 %r
}

define internal spir_func i32 @add100(i32 %x) noinline {
  %r = add i32 %x, 100
  ret i32 %r
}

define internal spir_func i32 @times7(i32 %x) noinline "referenced-indirectly" {
  %r = mul i32 %x, 7
  ret i32 %r
}

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr addrspace(1) %in, i64 %i
  %value = load i32, ptr addrspace(1) %from, align 4
  %index = urem i32 %value, 3
  %wide = zext i32 %index to i64
  %slot = getelementptr [3 x ptr], ptr addrspace(1) @table, i64 0, i64 %wide
  %callee = load ptr, ptr addrspace(1) %slot, align 8
  %result = call spir_func i32 %callee(i32 3)
  %to = getelementptr i32, ptr addrspace(1) %out, i64 %i
  store i32 %result, ptr addrspace(1) %to, align 4
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 3
  br i1 %more, label %loop, label %done
done:
  ret void
}
