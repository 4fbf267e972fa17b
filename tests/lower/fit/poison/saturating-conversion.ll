; llvm.fptosi.sat is defined for every input (LangRef, "llvm.fptosi.sat.*"), but OpConvertFToS of a
; value that does not fit is undefined behaviour (SPIR-V, "Conversion Instructions"), even if the
; result is not chosen. The product must be clamped or replaced first, or the conversion be behind a
; branch or have SaturatedConversion.
; RUN: %run %s
; RUN: spirv-dis %t.spv | FileCheck %s
; CHECK: OpSelect %float {{.*}} %float_n2_14748365e_09
; CHECK: [[CLAMPED:%[0-9]+]] = OpSelect %float {{.*}} %float_2_14748352e_09
; CHECK-NEXT: OpConvertFToS %uint [[CLAMPED]]
; EXPECT: 2147483647
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %one = load i32, ptr addrspace(1) %in
  %x = uitofp i32 %one to float
  %big = fmul float %x, 0x4270000000000000
  %r = call i32 @llvm.fptosi.sat.i32.f32(float %big)
  store i32 %r, ptr addrspace(1) %out
  ret void
}
