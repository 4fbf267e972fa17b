; Nothing is contracted or relaxed unless the IR permits it, and each predicate is right for NaN.
; RUN: %run %s
; RUN: spirv-dis %t.spv | FileCheck %s
target triple = "spirv64-unknown-unknown"

; CHECK: OpExecutionMode %strict ContractionOff
; CHECK-NOT: ContractionOff
; CHECK: FPFastMathMode NotNaN|AllowRecip{{$}}
; CHECK: FPFastMathMode NotNaN|NotInf|NSZ|AllowRecip|Fast

define internal spir_func float @product(float %x) {
  %square = fmul float %x, %x
  ret float %square
}

; (1 + 2^-12)^2 rounds to 1 + 2^-11, so a fused operation would leave 2^-24.
; KERNEL: strict f32[2] f32=1.000244140625
; EXPECT: 0 -1.5
define spir_kernel void @strict(ptr addrspace(1) %out, float %x) {
  %square = call spir_func float @product(float %x)
  %rest = fsub contract float %square, 1.00048828125
  store float %rest, ptr addrspace(1) %out
  %remainder = frem float -7.5, 2.0
  %second = getelementptr float, ptr addrspace(1) %out, i64 1
  store float %remainder, ptr addrspace(1) %second
  ret void
}

; KERNEL: relaxed f32[1] f32=3
; EXPECT: 4.5
define spir_kernel void @relaxed(ptr addrspace(1) %out, float %x) {
  %half = fdiv nnan arcp float %x, 2.0
  %sum = fadd fast float %half, %x
  store float %sum, ptr addrspace(1) %out
  ret void
}

; KERNEL: unordered u32[8] f32=nan
; EXPECT: 0 0 0 0 1 1 1 1
define spir_kernel void @unordered(ptr addrspace(1) %out, float %x) {
  %a = fcmp one float %x, 1.0
  %b = fcmp ord float %x, 1.0
  %c = fcmp oge float %x, %x
  %d = fcmp false float %x, %x
  %e = fcmp ueq float %x, 1.0
  %f = fcmp uno float 1.0, %x
  %g = fcmp ult float %x, %x
  %h = fcmp true float %x, %x
  %1 = insertelement <8 x i1> poison, i1 %a, i32 0
  %2 = insertelement <8 x i1> %1, i1 %b, i32 1
  %3 = insertelement <8 x i1> %2, i1 %c, i32 2
  %4 = insertelement <8 x i1> %3, i1 %d, i32 3
  %5 = insertelement <8 x i1> %4, i1 %e, i32 4
  %6 = insertelement <8 x i1> %5, i1 %f, i32 5
  %7 = insertelement <8 x i1> %6, i1 %g, i32 6
  %8 = insertelement <8 x i1> %7, i1 %h, i32 7
  %all = zext <8 x i1> %8 to <8 x i32>
  store <8 x i32> %all, ptr addrspace(1) %out, align 4
  ret void
}
