; Float intrinsics with NaNs, infinities, signed zeros and subnormals.
; RUN: cat %s %S/Inputs/put.ll | %run -
target triple = "spirv64-unknown-unknown"

; KERNEL: extremes f32[256] u32[64]=iota
define spir_kernel void @extremes(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @start(ptr addrspace(1) %out)
  %r1 = call <4 x float> @llvm.minnum(<4 x float> <float 0x7FF8000000000000, float 1.0, float 0.0, float -0.0>, <4 x float> <float 2.0, float 0x7FF8000000000000, float -0.0, float 0.0>)
  call void @put.v4f32(<4 x float> %r1)
  ; EXPECT: 2 1 -0 -0
  %r2 = call <4 x float> @llvm.maxnum(<4 x float> <float 0x7FF8000000000000, float 1.0, float 0.0, float -0.0>, <4 x float> <float 0x7FF8000000000000, float 3.0, float -0.0, float 0.0>)
  call void @put.v4f32(<4 x float> %r2)
  ; EXPECT: nan 3 0 0
  %r3 = call <4 x float> @llvm.minimum(<4 x float> <float 0x7FF8000000000000, float 1.0, float 0.0, float 0xFFF0000000000000>, <4 x float> <float 2.0, float 0x7FF8000000000000, float -0.0, float 0.0>)
  call void @put.v4f32(<4 x float> %r3)
  ; EXPECT: nan nan -0 -inf
  %r4 = call <4 x float> @llvm.maximum(<4 x float> <float 0x7FF8000000000000, float 1.0, float 0.0, float -0.0>, <4 x float> <float 2.0, float 7.0, float -0.0, float 0.0>)
  call void @put.v4f32(<4 x float> %r4)
  ; EXPECT: nan 7 0 0
  %signalling = bitcast <4 x i32> <i32 2139095041, i32 2139095041, i32 0, i32 -2147483648> to <4 x float>
  %r5 = call <4 x float> @llvm.minimumnum(<4 x float> %signalling, <4 x float> <float 2.0, float -3.0, float -0.0, float 0.0>)
  call void @put.v4f32(<4 x float> %r5)
  ; EXPECT: 2 -3 -0 -0
  %r6 = call <4 x float> @llvm.maximumnum(<4 x float> <float 2.0, float 0x7FF8000000000000, float -0.0, float 0.0>, <4 x float> %signalling)
  call void @put.v4f32(<4 x float> %r6)
  ; EXPECT: 2 nan 0 0
  %r7 = call float @llvm.vector.reduce.fmax(<4 x float> <float 0x7FF8000000000000, float -1.0, float 3.0, float 2.0>)
  call void @put.f32(float %r7)
  ; EXPECT: 3
  %r8 = call float @llvm.vector.reduce.fmin(<4 x float> <float 4.0, float 0x7FF8000000000000, float 3.0, float 0x7FF8000000000000>)
  call void @put.f32(float %r8)
  ; EXPECT: 3
  %r9 = call float @llvm.vector.reduce.fminimum(<4 x float> <float 4.0, float 0x7FF8000000000000, float 3.0, float 1.0>)
  call void @put.f32(float %r9)
  ; EXPECT: nan
  %r10 = call float @llvm.vector.reduce.fadd(float 1.0, <4 x float> <float 0x4170000000000000, float 1.0, float 0xC170000000000000, float 1.0>)
  call void @put.f32(float %r10)
  ; EXPECT: 1
  ret void
}

; KERNEL: parts f32[256] u32[64]=iota
define spir_kernel void @parts(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @start(ptr addrspace(1) %out)
  %a = call {<4 x float>, <4 x i32>} @llvm.frexp(<4 x float> <float -12.0, float 0x36A0000000000000, float -0.0, float 0x7FF0000000000000>)
  %r1 = extractvalue {<4 x float>, <4 x i32>} %a, 0
  call void @put.v4f32(<4 x float> %r1)
  ; EXPECT: -0.75 0.5 -0 inf
  %exponents = extractvalue {<4 x float>, <4 x i32>} %a, 1
  %r2 = sitofp <4 x i32> %exponents to <4 x float>
  call void @put.v4f32(<4 x float> %r2)
  ; EXPECT: 4 -148 0 _
  %b = call {<4 x float>, <4 x float>} @llvm.modf(<4 x float> <float -2.5, float -3.0, float 0xFFF0000000000000, float 0x7FF8000000000000>)
  %r3 = extractvalue {<4 x float>, <4 x float>} %b, 0
  call void @put.v4f32(<4 x float> %r3)
  ; EXPECT: -0.5 -0 -0 nan
  %r4 = extractvalue {<4 x float>, <4 x float>} %b, 1
  call void @put.v4f32(<4 x float> %r4)
  ; EXPECT: -2 -3 -inf nan
  %r5 = call <4 x float> @llvm.ldexp(<4 x float> <float 3.0, float 0x36A0000000000000, float 1.0, float -1.0>, <4 x i32> <i32 -1, i32 276, i32 128, i32 -2147483648>)
  call void @put.v4f32(<4 x float> %r5)
  ; EXPECT: 1.5 0x1p127 inf -0
  %r6 = call float @llvm.ldexp(float 1.0, i64 4294967297)
  call void @put.f32(float %r6)
  ; EXPECT: inf
  %r7 = call <4 x float> @llvm.round(<4 x float> <float 0x3FDFFFFFE0000000, float -0.5, float 2.5, float -0.25>)
  call void @put.v4f32(<4 x float> %r7)
  ; EXPECT: 0 -1 3 -0
  %r8 = call <4 x float> @llvm.roundeven(<4 x float> <float 0.5, float -0.5, float 2.5, float 3.5>)
  call void @put.v4f32(<4 x float> %r8)
  ; EXPECT: 0 -0 2 4
  %r9 = call <4 x float> @llvm.canonicalize(<4 x float> <float 1.0, float -0.0, float 0x7FF8000000000000, float 0x7FF0000000000000>)
  call void @put.v4f32(<4 x float> %r9)
  ; EXPECT: 1 -0 nan inf
  %bits = call i16 @llvm.convert.to.fp16(float 2049.0)
  %r10 = call float @llvm.convert.from.fp16(i16 %bits)
  call void @put.f32(float %r10)
  ; EXPECT: 2048
  %negative = call bfloat @llvm.copysign(bfloat 1.5, bfloat -0.0)
  %c = call {bfloat, i32} @llvm.frexp(bfloat %negative)
  %fraction = extractvalue {bfloat, i32} %c, 0
  %r11 = fpext bfloat %fraction to float
  call void @put.f32(float %r11)
  ; EXPECT: -0.75
  ret void
}

; KERNEL: functions f32[256] u32[64]=iota
define spir_kernel void @functions(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @start(ptr addrspace(1) %out)
  %r1 = call float @llvm.sin(float 0.5)
  call void @put.f32(float %r1)
  ; EXPECT: ~0.479426
  %r2 = call float @llvm.cos(float 0.5)
  call void @put.f32(float %r2)
  ; EXPECT: ~0.877583
  %r3 = call float @llvm.tan(float 0.5)
  call void @put.f32(float %r3)
  ; EXPECT: ~0.546302
  %r4 = call float @llvm.asin(float 0.5)
  call void @put.f32(float %r4)
  ; EXPECT: ~0.523599
  %r5 = call float @llvm.acos(float 0.5)
  call void @put.f32(float %r5)
  ; EXPECT: ~1.047198
  %r6 = call float @llvm.atan(float 0.5)
  call void @put.f32(float %r6)
  ; EXPECT: ~0.463648
  %r7 = call float @llvm.sinh(float 0.5)
  call void @put.f32(float %r7)
  ; EXPECT: ~0.521095
  %r8 = call float @llvm.cosh(float 0.5)
  call void @put.f32(float %r8)
  ; EXPECT: ~1.127626
  %r9 = call float @llvm.tanh(float 0.5)
  call void @put.f32(float %r9)
  ; EXPECT: ~0.462117
  %r10 = call float @llvm.exp(float 0.5)
  call void @put.f32(float %r10)
  ; EXPECT: ~1.648721
  %r11 = call float @llvm.exp2(float 0.5)
  call void @put.f32(float %r11)
  ; EXPECT: ~1.414214
  %r12 = call float @llvm.exp10(float 0.5)
  call void @put.f32(float %r12)
  ; EXPECT: ~3.162278
  %r13 = call float @llvm.log(float 0.5)
  call void @put.f32(float %r13)
  ; EXPECT: ~-0.693147
  %r14 = call float @llvm.log2(float 0.5)
  call void @put.f32(float %r14)
  ; EXPECT: ~-1
  %r15 = call float @llvm.log10(float 0.5)
  call void @put.f32(float %r15)
  ; EXPECT: ~-0.30103
  %r16 = call <4 x float> @llvm.atan2(<4 x float> <float 1.0, float 0.0, float -0.0, float -0.0>, <4 x float> <float -1.0, float -0.0, float -1.0, float 0.0>)
  call void @put.v4f32(<4 x float> %r16)
  ; EXPECT: ~2.356194 ~3.141593 ~-3.141593 -0
  %r17 = call <4 x float> @llvm.pow(<4 x float> <float -2.0, float -2.0, float 0.0, float -2.0>, <4 x float> <float 3.0, float 2.0, float 0.0, float 0.5>)
  call void @put.v4f32(<4 x float> %r17)
  ; EXPECT: ~-8 ~4 1 nan
  %r18 = call <4 x float> @llvm.powi(<4 x float> <float 2.0, float -3.0, float 0.5, float 0.0>, i32 5)
  call void @put.v4f32(<4 x float> %r18)
  ; EXPECT: 32 -243 0.03125 0
  %one = load i32, ptr addrspace(1) %in
  %exponent = sub i32 -2, %one
  %r19 = call <4 x float> @llvm.powi(<4 x float> <float 2.0, float -2.0, float 0.5, float 0.0>, i32 %exponent)
  call void @put.v4f32(<4 x float> %r19)
  ; EXPECT: 0.125 -0.125 8 inf
  %r20 = call float @llvm.powi(float 0x7FF8000000000000, i16 0)
  call void @put.f32(float %r20)
  ; EXPECT: 1
  %r21 = call float @llvm.fmuladd(float 2.0, float 3.0, float 4.0)
  call void @put.f32(float %r21)
  ; EXPECT: 10
  %r22 = call float @llvm.fma(float 0x3FF0000020000000, float 0x3FF0000020000000, float 0xBFF0000040000000)
  call void @put.f32(float %r22)
  ; EXPECT: 0x1p-46
  %a = call {float, float} @llvm.sincos(float 0.5)
  %r23 = extractvalue {float, float} %a, 0
  call void @put.f32(float %r23)
  ; EXPECT: ~0.479426
  %r24 = extractvalue {float, float} %a, 1
  call void @put.f32(float %r24)
  ; EXPECT: ~0.877583
  %b = call {float, float} @llvm.sincospi(float 1000.125)
  %r25 = extractvalue {float, float} %b, 0
  call void @put.f32(float %r25)
  ; EXPECT: ~0.382683
  %r26 = extractvalue {float, float} %b, 1
  call void @put.f32(float %r26)
  ; EXPECT: ~0.92388
  ret void
}

; KERNEL: conversions i32[256] u32[64]=iota
define spir_kernel void @conversions(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @start(ptr addrspace(1) %out)
  %r1 = call <4 x i32> @llvm.fptosi.sat(<4 x float> <float 0x7FF8000000000000, float 0x41E0000000000000, float 0xFFF0000000000000, float -7.5>)
  call void @put.v4i32(<4 x i32> %r1)
  ; EXPECT: 0 2147483647 -2147483648 -7
  %r2 = call <4 x i32> @llvm.fptoui.sat(<4 x float> <float 0x7FF8000000000000, float 0x41F0000000000000, float -0.5, float 0x41EFFFFFE0000000>)
  call void @put.v4i32(<4 x i32> %r2)
  ; EXPECT: 0 -1 0 -256
  %r3 = call i64 @llvm.fptosi.sat(half 0xHFC00)
  call void @put.i64(i64 %r3)
  ; EXPECT: 0 -2147483648
  %r4 = call i64 @llvm.lround(float -2.5)
  call void @put.i64(i64 %r4)
  ; EXPECT: -3 -1
  %r5 = call i64 @llvm.llrint(float 2.5)
  call void @put.i64(i64 %r5)
  ; EXPECT: 2 0
  %odd = bitcast <4 x i32> <i32 2139095041, i32 -4194304, i32 -2147483647, i32 8388608> to <4 x float>
  %r6 = call <4 x i1> @llvm.is.fpclass(<4 x float> %odd, i32 1)
  call void @put.v4i1(<4 x i1> %r6)
  ; EXPECT: 1 0 0 0
  %r7 = call <4 x i1> @llvm.is.fpclass(<4 x float> %odd, i32 18)
  call void @put.v4i1(<4 x i1> %r7)
  ; EXPECT: 0 1 1 0
  %r8 = call <4 x i1> @llvm.is.fpclass(<4 x float> %odd, i32 264)
  call void @put.v4i1(<4 x i1> %r8)
  ; EXPECT: 0 0 0 1
  ret void
}
