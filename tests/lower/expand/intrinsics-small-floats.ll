; Conversions to and from the float formats of 4 to 8 bits.
; RUN: cat %s %S/Inputs/put.ll | %run -
target triple = "spirv64-unknown-unknown"

; KERNEL: widen f32[256] u32[64]=iota
define spir_kernel void @widen(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @start(ptr addrspace(1) %out)
  %r1 = call <4 x float> @llvm.convert.from.arbitrary.fp(<4 x i8> <i8 1, i8 123, i8 -4, i8 125>, metadata !"Float8E5M2")
  call void @put.v4f32(<4 x float> %r1)
  ; EXPECT: 0x1p-16 57344 -inf nan
  %r2 = call <4 x float> @llvm.convert.from.arbitrary.fp(<4 x i8> <i8 7, i8 126, i8 -128, i8 -1>, metadata !"Float8E4M3FN")
  call void @put.v4f32(<4 x float> %r2)
  ; EXPECT: 0x7p-9 448 -0 nan
  %r3 = call <4 x float> @llvm.convert.from.arbitrary.fp(<4 x i8> <i8 8, i8 -1, i8 -128, i8 0>, metadata !"Float8E4M3FNUZ")
  call void @put.v4f32(<4 x float> %r3)
  ; EXPECT: 0x1p-7 -240 nan 0
  %r4 = call <4 x float> @llvm.convert.from.arbitrary.fp(<4 x i8> <i8 0, i8 127, i8 -2, i8 -1>, metadata !"Float8E8M0FNU")
  call void @put.v4f32(<4 x float> %r4)
  ; EXPECT: 0x1p-127 1 0x1p127 nan
  %r5 = call <4 x float> @llvm.convert.from.arbitrary.fp(<4 x i6> <i6 1, i6 8, i6 31, i6 -1>, metadata !"Float6E2M3FN")
  call void @put.v4f32(<4 x float> %r5)
  ; EXPECT: 0.125 1 7.5 -7.5
  %r6 = call <4 x float> @llvm.convert.from.arbitrary.fp(<4 x i4> <i4 1, i4 3, i4 7, i4 -8>, metadata !"Float4E2M1FN")
  call void @put.v4f32(<4 x float> %r6)
  ; EXPECT: 0.5 1.5 6 -0
  ret void
}

; KERNEL: narrow x32[256] u32[64]=iota
define spir_kernel void @narrow(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @start(ptr addrspace(1) %out)
  %a = call <4 x i8> @llvm.convert.to.arbitrary.fp(<4 x float> <float 1.125, float 1.375, float 61440.0, float 0xFFF0000000000000>, metadata !"Float8E5M2", metadata !"round.tonearest", i1 false)
  %r1 = zext <4 x i8> %a to <4 x i32>
  call void @put.v4i32(<4 x i32> %r1)
  ; EXPECT: 0x3c 0x3e 0x7c 0xfc
  %b = call <4 x i8> @llvm.convert.to.arbitrary.fp(<4 x float> <float 10000000000.0, float 0xFFF0000000000000, float 0x7FF8000000000000, float 0x3F8F000000000000>, metadata !"Float8E4M3FN", metadata !"round.tonearest", i1 true)
  %r2 = zext <4 x i8> %b to <4 x i32>
  call void @put.v4i32(<4 x i32> %r2)
  ; EXPECT: 0x7e 0xfe 0x7f 8
  %c = call <4 x i8> @llvm.convert.to.arbitrary.fp(<4 x float> <float 0xBE112E0BE0000000, float 0x7FF8000000000000, float 0xBFF028F5C0000000, float 0x3FF028F5C0000000>, metadata !"Float8E4M3FNUZ", metadata !"round.upward", i1 true)
  %r3 = zext <4 x i8> %c to <4 x i32>
  call void @put.v4i32(<4 x i32> %r3)
  ; EXPECT: 0 0x80 0xc0 0x41
  %d = call <4 x i8> @llvm.convert.to.arbitrary.fp(<4 x float> <float 1.0, float 3.0, float 0x3800000000000000, float 0x7FF8000000000000>, metadata !"Float8E8M0FNU", metadata !"round.towardzero", i1 true)
  %r4 = zext <4 x i8> %d to <4 x i32>
  call void @put.v4i32(<4 x i32> %r4)
  ; EXPECT: 127 128 0 255
  %e = call <4 x i4> @llvm.convert.to.arbitrary.fp(<4 x float> <float 0.25, float -2.5, float 5.0, float 100.0>, metadata !"Float4E2M1FN", metadata !"round.tonearestaway", i1 true)
  %r5 = zext <4 x i4> %e to <4 x i32>
  call void @put.v4i32(<4 x i32> %r5)
  ; EXPECT: 1 0xd 7 7
  ret void
}
