; Constrained intrinsics round as they say, though the device rounds only to the nearest.
; RUN: cat %s %S/Inputs/put.ll | %run -
target triple = "spirv64-unknown-unknown"

; KERNEL: arithmetic f32[256] u32[64]=iota
define spir_kernel void @arithmetic(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @start(ptr addrspace(1) %out)
  %r1 = call <4 x float> @llvm.experimental.constrained.fadd(<4 x float> <float 1.0, float -1.0, float 0x47EFFFFFE0000000, float 1.0>, <4 x float> <float 0x3E10000000000000, float 0x3E10000000000000, float 0x47E0000000000000, float 1.0>, metadata !"round.upward", metadata !"fpexcept.strict")
  call void @put.v4f32(<4 x float> %r1)
  ; EXPECT: 0x1.000002p0 -0x1.fffffep-1 inf 2
  %r2 = call <4 x float> @llvm.experimental.constrained.fadd(<4 x float> <float 1.0, float -1.0, float 0x47EFFFFFE0000000, float 1.0>, <4 x float> <float 0x3E10000000000000, float 0xBE10000000000000, float 0x47E0000000000000, float -1.0>, metadata !"round.downward", metadata !"fpexcept.strict")
  call void @put.v4f32(<4 x float> %r2)
  ; EXPECT: 1 -0x1.000002p0 0x1.fffffep127 -0
  %r3 = call <4 x float> @llvm.experimental.constrained.fsub(<4 x float> <float 1.0, float -1.0, float 0x7FF0000000000000, float 1.0>, <4 x float> <float 0x3E10000000000000, float 0x3E10000000000000, float 1.0, float 1.0>, metadata !"round.towardzero", metadata !"fpexcept.strict")
  call void @put.v4f32(<4 x float> %r3)
  ; EXPECT: 0x1.fffffep-1 -1 inf 0
  %r4 = call <4 x float> @llvm.experimental.constrained.fmul(<4 x float> <float 0x3FF0000020000000, float 0x39B0000000000000, float 0xB9B0000000000000, float 0.0>, <4 x float> <float 0x3FF0000020000000, float 0x39B0000000000000, float 0x39B0000000000000, float -3.0>, metadata !"round.upward", metadata !"fpexcept.strict")
  call void @put.v4f32(<4 x float> %r4)
  ; EXPECT: 0x1.000006p0 0x1p-149 -0 -0
  %r5 = call <4 x float> @llvm.experimental.constrained.fdiv(<4 x float> <float 1.0, float 1.0, float 1.0, float 0x47E0000000000000>, <4 x float> <float 3.0, float -3.0, float 0.0, float 0.25>, metadata !"round.towardzero", metadata !"fpexcept.strict")
  call void @put.v4f32(<4 x float> %r5)
  ; EXPECT: 0x1.555554p-2 -0x1.555554p-2 inf 0x1.fffffep127
  %r6 = call <4 x float> @llvm.experimental.constrained.fdiv(<4 x float> <float 1.0, float 1.0, float 1.0, float -0.0>, <4 x float> <float 3.0, float -3.0, float 0x7FF0000000000000, float 2.0>, metadata !"round.upward", metadata !"fpexcept.strict")
  call void @put.v4f32(<4 x float> %r6)
  ; EXPECT: 0x1.555556p-2 -0x1.555554p-2 0 -0
  %r7 = call <4 x float> @llvm.experimental.constrained.sqrt(<4 x float> <float 2.0, float 4.0, float -0.0, float 0x7FF0000000000000>, metadata !"round.upward", metadata !"fpexcept.strict")
  call void @put.v4f32(<4 x float> %r7)
  ; EXPECT: 0x1.6a09e8p0 2 -0 inf
  %r8 = call float @llvm.experimental.constrained.fmuladd(float 1.0, float 1.0, float 0x3E10000000000000, metadata !"round.upward", metadata !"fpexcept.strict")
  call void @put.f32(float %r8)
  ; EXPECT: 0x1.000002p0
  %r9 = call float @llvm.experimental.constrained.fadd(float 1.0, float 0x3E10000000000000, metadata !"round.dynamic", metadata !"fpexcept.strict")
  call void @put.f32(float %r9)
  ; EXPECT: 1
  %r10 = call float @llvm.experimental.constrained.frem(float 7.0, float 4.0, metadata !"round.upward", metadata !"fpexcept.strict")
  call void @put.f32(float %r10)
  ; EXPECT: 3
  %r11 = call float @llvm.experimental.constrained.rint(float -2.75, metadata !"round.towardzero", metadata !"fpexcept.strict")
  call void @put.f32(float %r11)
  ; EXPECT: -2
  %r12 = call float @llvm.experimental.constrained.maxnum(float 1.0, float 2.0, metadata !"fpexcept.ignore")
  call void @put.f32(float %r12)
  ; EXPECT: 2
  %r13 = call float @llvm.experimental.constrained.powi(float 3.0, i32 2, metadata !"round.tonearest", metadata !"fpexcept.strict")
  call void @put.f32(float %r13)
  ; EXPECT: 9
  ; The product is a tie between two bfloats, which an addend too small for a float decides.
  %r14 = call <2 x bfloat> @llvm.fma(<2 x bfloat> <bfloat 1.0625, bfloat 1.1875>, <2 x bfloat> splat (bfloat 1.0625), <2 x bfloat> <bfloat 0xR2B80, bfloat 0xRAB80>)
  %r14.bits = bitcast <2 x bfloat> %r14 to i32
  %r14.low = shl i32 %r14.bits, 16
  %r14.high = and i32 %r14.bits, -65536
  call void @put(i32 %r14.low)
  call void @put(i32 %r14.high)
  ; EXPECT: 1.1328125 1.2578125
  ret void
}

; KERNEL: conversions f32[256] u32[64]=iota
define spir_kernel void @conversions(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @start(ptr addrspace(1) %out)
  %r1 = call <4 x float> @llvm.experimental.constrained.sitofp(<4 x i32> <i32 16777217, i32 -16777217, i32 2147483647, i32 5>, metadata !"round.upward", metadata !"fpexcept.strict")
  call void @put.v4f32(<4 x float> %r1)
  ; EXPECT: 16777218 -16777216 0x1p31 5
  %r2 = call <4 x float> @llvm.experimental.constrained.sitofp(<4 x i32> <i32 16777219, i32 -16777219, i32 2147483647, i32 -2147483648>, metadata !"round.towardzero", metadata !"fpexcept.strict")
  call void @put.v4f32(<4 x float> %r2)
  ; EXPECT: 16777218 -16777218 0x1.fffffep30 -0x1p31
  %r3 = call float @llvm.experimental.constrained.uitofp(i32 -1, metadata !"round.downward", metadata !"fpexcept.strict")
  call void @put.f32(float %r3)
  ; EXPECT: 0x1.fffffep31
  %r4 = call float @llvm.experimental.constrained.fptrunc(double 0x3FF0000000000001, metadata !"round.upward", metadata !"fpexcept.strict")
  call void @put.f32(float %r4)
  ; EXPECT: 0x1.000002p0
  %r5 = call float @llvm.fptrunc.round(double 1.0e300, metadata !"round.towardzero")
  call void @put.f32(float %r5)
  ; EXPECT: 0x1.fffffep127
  %r6 = call float @llvm.fptrunc.round(double -1.0e-300, metadata !"round.downward")
  call void @put.f32(float %r6)
  ; EXPECT: -0x1p-149
  %r7 = call float @llvm.fptrunc.round(double 0xBFF0000010000000, metadata !"round.tonearestaway")
  call void @put.f32(float %r7)
  ; EXPECT: -0x1.000002p0
  %r8 = call float @llvm.fptrunc.round(double 0x3FF0000010000000, metadata !"round.tonearest")
  call void @put.f32(float %r8)
  ; EXPECT: 1
  ret void
}

; KERNEL: integers i32[256] u32[64]=iota
define spir_kernel void @integers(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @start(ptr addrspace(1) %out)
  %r1 = call <4 x i1> @llvm.experimental.constrained.fcmp(<4 x float> <float 1.0, float 0x7FF8000000000000, float 2.0, float 3.0>, <4 x float> <float 2.0, float 1.0, float 2.0, float 1.0>, metadata !"ult", metadata !"fpexcept.strict")
  call void @put.v4i1(<4 x i1> %r1)
  ; EXPECT: 1 1 0 0
  %r2 = call i32 @llvm.experimental.constrained.fptosi(float -2.75, metadata !"fpexcept.strict")
  call void @put(i32 %r2)
  ; EXPECT: -2
  %r3 = call i32 @llvm.experimental.constrained.lrint(float 2.25, metadata !"round.upward", metadata !"fpexcept.strict")
  call void @put(i32 %r3)
  ; EXPECT: 3
  call void @llvm.set.rounding(i32 1)
  %r4 = call i32 @llvm.get.rounding()
  call void @put(i32 %r4)
  ; EXPECT: 1
  ret void
}
