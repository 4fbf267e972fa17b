; What a loaded intrinsic lowers to is a builtin like any other, and no import.
; RUN: %dis --intrinsics %root/examples/intrinsic/mine.td --print-after=redirect_loaded_intrinsics %s \
; RUN:   2>&1 | FileCheck %s
; CHECK: call {{.*}}__spirv_BitCount
; CHECK-NOT: Import
; CHECK: OpBitCount
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %out, i32 %x) {
  %ones = call i32 @llvm.my.ones.i32(i32 %x)
  store i32 %ones, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.my.ones.i32(i32)
