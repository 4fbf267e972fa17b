; Loaded intrinsics run, from text and from bitcode, with several overloads of one builtin.

; RUN: cd %root/examples/intrinsic
; RUN: %compile --intrinsics mine.td kernel.ll && clrun %t.spv kernel.ll
; RUN: llvm-as %s -o %t.bc
; RUN: %run --intrinsics mine.td --intrinsics %root/src/intrinsics/td/Legacy.td %t.bc

; RUN: not %spry %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=UNKNOWN
; UNKNOWN: error: 'llvm.{{.*}}' is not an intrinsic that Spry knows
; RUN: sed 's/, LowersTo<"__spirv_BitCount">//' mine.td | cat - %root/src/intrinsics/td/Legacy.td > %t.td
; RUN: not %spry --intrinsics %t.td %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=NOWHERE
; NOWHERE: LowersTo
; RUN: sed 's/@triple(i32/@triple(i8, i32/' kernel.ll > %t.ll
; RUN: not %spry --intrinsics mine.td %t.ll -o %t.spv 2>&1 | FileCheck %s --check-prefix=MISFIT
; MISFIT: error: 'llvm.my.triple.i32' lowers to 'triple', which is not a function of type i32 (i32)

target triple = "spirv64-unknown-unknown"

define internal spir_func i16 @triple(i16 %x) {
  %r = mul i16 %x, 3
  ret i16 %r
}

define internal spir_func i32 @triple.i32(i32 %x) {
  %r = mul i32 %x, 3
  ret i32 %r
}

; EXPECT: 31 1 2 0x2FFFA 0xFFFA 0 3 3 3 0xFFFFFFFD
define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %v = load <2 x i32>, ptr addrspace(1) %in
  %one = extractelement <2 x i32> %v, i32 0
  %minus2 = xor i32 %one, -1
  %a = call i32 @llvm.my.ones.i32(i32 %minus2)
  store i32 %a, ptr addrspace(1) %out
  %odd = or <2 x i32> %v, <i32 1, i32 1>
  %b = call <2 x i32> @llvm.my.ones.v2i32(<2 x i32> %odd)
  %out1 = getelementptr i32, ptr addrspace(1) %out, i32 1
  store <2 x i32> %b, ptr addrspace(1) %out1, align 4

  %short = trunc i32 %minus2 to i16
  %wide = zext i16 %short to i32
  %c = call i32 @llvm.my.triple.i32(i32 %wide)
  %out3 = getelementptr i32, ptr addrspace(1) %out, i32 3
  store i32 %c, ptr addrspace(1) %out3
  %d = call i16 @llvm.my.triple.i16(i16 %short)
  %out4 = getelementptr i32, ptr addrspace(1) %out, i32 4
  store i16 %d, ptr addrspace(1) %out4

  %e = call <2 x i32> @llvm.sabsdiff.v2i32(<2 x i32> %v, <2 x i32> <i32 4, i32 -1>)
  %out6 = getelementptr i32, ptr addrspace(1) %out, i32 6
  store <2 x i32> %e, ptr addrspace(1) %out6
  %f = call <2 x i32> @llvm.uabsdiff.v2i32(<2 x i32> %v, <2 x i32> <i32 4, i32 -1>)
  %out8 = getelementptr i32, ptr addrspace(1) %out, i32 8
  store <2 x i32> %f, ptr addrspace(1) %out8
  ret void
}

declare i32 @llvm.my.ones.i32(i32)
declare <2 x i32> @llvm.my.ones.v2i32(<2 x i32>)
declare i32 @llvm.my.triple.i32(i32)
declare i16 @llvm.my.triple.i16(i16)
declare <2 x i32> @llvm.sabsdiff.v2i32(<2 x i32>, <2 x i32>)
declare <2 x i32> @llvm.uabsdiff.v2i32(<2 x i32>, <2 x i32>)
