; RUN: %spry %s --target-env=vulkan1.3 --spirv-capability=-Int8 \
; RUN:   --print-after=widen_narrow_integers -o %t.spv 2>&1 | FileCheck %s
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: define {{.*}} @test(
; CHECK: [[BYTE:%[0-9]+]] = and i32 {{%[0-9]+}}, 255
; CHECK: [[HIGH:%[0-9]+]] = shl i32 [[BYTE]], 24
; CHECK: [[SIGNED:%[0-9]+]] = ashr i32 [[HIGH]], 24
; CHECK: [[QUOTIENT:%[0-9]+]] = sdiv i32 [[SIGNED]], -3
; CHECK: [[MASKED:%[0-9]+]] = and i32 [[QUOTIENT]], 255
; CHECK: store i32 [[MASKED]]
define spir_kernel void @test(ptr addrspace(1) %out, i32 %word) {
  %byte = trunc i32 %word to i8
  %quotient = sdiv i8 %byte, -3
  %result = zext i8 %quotient to i32
  store i32 %result, ptr addrspace(1) %out
  ret void
}
