; llvm.fpbuiltin.*, within the error that each call asks for.
; RUN: split-file %s %t
; RUN: %run %t/run.ll
; RUN: %run --target-env=vulkan1.3 %t/run.ll
; RUN: %dis %t/bounds.ll | FileCheck %s --check-prefix=WIDER --implicit-check-not=AllowRecip
; RUN: %dis --spirv-ext=+SPV_INTEL_fp_max_error %t/bounds.ll | FileCheck %s --implicit-check-not=Float64
; RUN: not %spry --spirv-capability=-Float64 %t/bounds.ll -o %t.spv 2>&1 | FileCheck %s --check-prefix=REFUSED
; RUN: not %spry %t/double.ll -o %t.spv 2>&1 | FileCheck %s --check-prefix=REFUSED
; RUN: sed s/1.0/one/ %t/double.ll | not %spry - -o %t.spv 2>&1 | FileCheck %s --check-prefix=WORD

; WIDER: OpExtInst %double {{.*}} sin
; WIDER: OpFDiv %float
; WIDER: OpExtInst %float {{.*}} exp
; CHECK: OpExtension "SPV_INTEL_fp_max_error"
; CHECK: OpDecorate [[SINE:%.*]] FPMaxErrorDecorationINTEL 1{{$}}
; CHECK: OpDecorate [[QUOTIENT:%.*]] FPMaxErrorDecorationINTEL 2.5
; CHECK: OpDecorate [[HALF:%.*]] FPMaxErrorDecorationINTEL 1{{$}}
; CHECK: OpDecorate [[PLAIN:%.*]] FPMaxErrorDecorationINTEL 3
; CHECK: [[SINE]] = OpExtInst %float {{.*}} sin
; CHECK: [[QUOTIENT]] = OpFDiv %float
; CHECK: [[HALF]] = OpExtInst %half {{.*}} exp
; CHECK: [[PLAIN]] = OpFDiv %float
; REFUSED: error: 'llvm.fpbuiltin.sin.f{{32|64}}' asks for an error of at most 1.0 ulp, which the target does not promise
; REFUSED: note: ask for 4 ulp, or leave it to the driver with --spirv-ext=+SPV_INTEL_fp_max_error
; WORD: error: {{.*}} has an "fpbuiltin-max-error" that is no number of ulp

; The roots, sines and cosines are the nearest floats, by MPFR.
; KERNEL: test x32[8] f32[2]=2,3
; EXPECT: 0x3F2AAAAB 0x3FB504F3 0x3FDDB3D7 0x3E1081C3 0xBF7D7026 0x41800000 0x40A00000
;--- run.ll
target triple = "spir64"
declare float @llvm.fpbuiltin.fdiv.f32(float, float)
declare <2 x float> @llvm.fpbuiltin.sqrt.v2f32(<2 x float>)
declare void @llvm.fpbuiltin.sincos.f32(float, ptr addrspace(1), ptr addrspace(1))
declare float @llvm.fpbuiltin.ldexp.f32.i32(float, i32)
declare float @llvm.fpbuiltin.fadd.f32(float, float)

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %both = load <2 x float>, ptr addrspace(1) %in
  %x = extractelement <2 x float> %both, i32 0
  %y = extractelement <2 x float> %both, i32 1
  %quotient = call fast float @llvm.fpbuiltin.fdiv.f32(float %x, float %y) "fpbuiltin-max-error"="0.5"
  store float %quotient, ptr addrspace(1) %out
  %roots = call <2 x float> @llvm.fpbuiltin.sqrt.v2f32(<2 x float> %both) "fpbuiltin-max-error"="0.5"
  %out1 = getelementptr float, ptr addrspace(1) %out, i32 1
  store <2 x float> %roots, ptr addrspace(1) %out1, align 4
  %out3 = getelementptr float, ptr addrspace(1) %out, i32 3
  %out4 = getelementptr float, ptr addrspace(1) %out, i32 4
  call void @llvm.fpbuiltin.sincos.f32(float %y, ptr addrspace(1) %out3, ptr addrspace(1) %out4) "fpbuiltin-max-error"="0.51"
  %scaled = call float @llvm.fpbuiltin.ldexp.f32.i32(float %x, i32 3) "fpbuiltin-max-error"="0.0"
  %out5 = getelementptr float, ptr addrspace(1) %out, i32 5
  store float %scaled, ptr addrspace(1) %out5
  %sum = call float @llvm.fpbuiltin.fadd.f32(float %x, float %y)
  %out6 = getelementptr float, ptr addrspace(1) %out, i32 6
  store float %sum, ptr addrspace(1) %out6
  ret void
}

;--- bounds.ll
target triple = "spir64"
declare float @llvm.fpbuiltin.sin.f32(float)
declare float @llvm.fpbuiltin.fdiv.f32(float, float)
declare half @llvm.fpbuiltin.exp.f16(half)

define float @bounds(float %x, half %h) {
  %sine = call float @llvm.fpbuiltin.sin.f32(float %x) "fpbuiltin-max-error"="1.0"
  %quotient = call arcp float @llvm.fpbuiltin.fdiv.f32(float %sine, float %x) "fpbuiltin-max-error"="2.5"
  %power = call half @llvm.fpbuiltin.exp.f16(half %h) "fpbuiltin-max-error"="1.0"
  %wide = fpext half %power to float
  %plain = fdiv float %quotient, %wide, !fpmath !{float 3.0}
  ret float %plain
}

;--- double.ll
target triple = "spir64"
declare double @llvm.fpbuiltin.sin.f64(double)

define double @sine(double %x) {
  %sine = call double @llvm.fpbuiltin.sin.f64(double %x) "fpbuiltin-max-error"="1.0"
  ret double %sine
}
