; An intrinsic with no instruction becomes core operations.
; RUN: %compile %s --print-after=expand_intrinsics 2>&1 | FileCheck %s
; CHECK: ; After expand_intrinsics
; CHECK: [[LESS:%.+]] = icmp ult i32 %a, %b
; CHECK-NOT: call
; CHECK: select i1 [[LESS]], i32 -1
target triple = "spirv64"

define spir_func i32 @f(i32 %a, i32 %b) {
  %r = call i32 @llvm.ucmp.i32.i32(i32 %a, i32 %b)
  ret i32 %r
}
