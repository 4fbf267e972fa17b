; With these two flags llvm.fmuladd must round its product, as it does with llvm-spirv (llvm-spirv
; --help; SPIR-V, "Execution Mode", ContractionOff). The rounded product cancels the addend, which
; leaves the 7; a fused one gives 864026631.
; RUN: %run %s --spirv-replace-fmuladd-with-ocl-mad=false --spirv-fp-contract=off
; RUN: %run %s --spirv-fp-contract=off
; RUN: %dis %s | FileCheck %s --check-prefix=MAD
; RUN: %dis %s --spirv-ext-inst=OpenCL.std | FileCheck %s --check-prefix=MAD
; RUN: %dis %s --spirv-ext-inst=none | FileCheck %s
; RUN: %dis %s --spirv-replace-fmuladd-with-ocl-mad=false | FileCheck %s
; RUN: not %spry %s --spirv-ext-inst=glsl -o %t.spv 2>&1 | grep 'takes OpenCL.std or none'
; MAD: OpExtInst {{.*}} mad
; CHECK: OpFMul
; CHECK-NEXT: OpFAdd
; EXPECT: 7
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %one = load i32, ptr addrspace(1) %in
  %a.bits = add i32 %one, u0x3f8007ff
  %c.bits = add i32 %one, u0xbf800fff
  %a = bitcast i32 %a.bits to float
  %c = bitcast i32 %c.bits to float
  %sum = call float @llvm.fmuladd.f32(float %a, float %a, float %c)
  %bits = bitcast float %sum to i32
  %r = add i32 %bits, 7
  store i32 %r, ptr addrspace(1) %out
  ret void
}
