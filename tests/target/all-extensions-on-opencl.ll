; "all" brings no extension that few drivers have and that core SPIR-V stands in for.
; RUN: %dis %s --spirv-ext=+all | FileCheck %s --implicit-check-not=OpExtension
; RUN: %run %s --spirv-ext=+all
; CHECK: OpExtInst {{.*}} fma
; EXPECT: 4 2 5
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %one = load i32, ptr addrspace(1) %in
  %real = uitofp i32 %one to float
  %fused = call float @llvm.fma.f32(float %real, float 3.0, float %real)
  %four = fptoui float %fused to i32
  store i32 %four, ptr addrspace(1) %out
  %narrow = fptrunc float %real to bfloat
  %sum = fadd bfloat %narrow, %narrow
  %two = fptoui bfloat %sum to i32
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %two, ptr addrspace(1) %second
  %third = getelementptr i32, ptr addrspace(1) %out, i32 2
  %old = atomicrmw add ptr addrspace(1) %third, i16 5 monotonic
  ret void
}
