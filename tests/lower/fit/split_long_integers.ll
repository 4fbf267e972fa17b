; RUN: %spry %s --target-env=vulkan1.3 --spirv-capability=-Int64 \
; RUN:   --print-after=split_long_integers -o %t.spv 2>&1 | FileCheck %s
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: define {{.*}} @test(
; CHECK: [[LOW:%[0-9]+]] = add i32 {{%[0-9]+}}, 5
; CHECK: [[WRAPS:%[0-9]+]] = icmp ult i32 [[LOW]], 5
; CHECK: [[CARRY:%[0-9]+]] = zext i1 [[WRAPS]] to i32
; CHECK: [[HIGH:%[0-9]+]] = add i32 1, [[CARRY]]
; CHECK: store i32 [[HIGH]]
define spir_kernel void @test(ptr addrspace(1) %out, i32 %word) {
  %long = zext i32 %word to i64
  %sum = add i64 %long, 4294967301
  %high = lshr i64 %sum, 32
  %result = trunc i64 %high to i32
  store i32 %result, ptr addrspace(1) %out
  ret void
}
