; Integer intrinsics at the edges of their ranges. The differential tester has the rest.
; RUN: cat %s %S/Inputs/put.ll | %run -
; RUN: cat %s %S/Inputs/put.ll | %dis - --spirv-ext=+SPV_KHR_bit_instructions | FileCheck %s
target triple = "spirv64-unknown-unknown"

; KERNEL: overflow i32[256] u32[64]=iota
define spir_kernel void @overflow(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @start(ptr addrspace(1) %out)
  %a = call {i64, i1} @llvm.smul.with.overflow(i64 -9223372036854775808, i64 -1)
  %r1 = extractvalue {i64, i1} %a, 1
  call void @put.i1(i1 %r1)
  ; EXPECT: 1
  %b = call {i64, i1} @llvm.smul.with.overflow(i64 4294967296, i64 -2147483648)
  %r2 = extractvalue {i64, i1} %b, 1
  call void @put.i1(i1 %r2)
  ; EXPECT: 0
  %c = call {i128, i1} @llvm.umul.with.overflow(i128 18446744073709551616, i128 18446744073709551616)
  %r3 = extractvalue {i128, i1} %c, 1
  call void @put.i1(i1 %r3)
  ; EXPECT: 1
  %d = call {i1, i1} @llvm.smul.with.overflow(i1 true, i1 true)
  %r4 = extractvalue {i1, i1} %d, 1
  call void @put.i1(i1 %r4)
  ; EXPECT: 1
  %e = call {<4 x i32>, <4 x i1>} @llvm.ssub.with.overflow(<4 x i32> <i32 0, i32 -1, i32 -2, i32 5>, <4 x i32> <i32 -2147483648, i32 -2147483648, i32 2147483647, i32 7>)
  %r5 = extractvalue {<4 x i32>, <4 x i1>} %e, 1
  call void @put.v4i1(<4 x i1> %r5)
  ; EXPECT: 1 0 1 0
  %f = call i7 @llvm.sadd.sat(i7 -60, i7 -5)
  %r6 = sext i7 %f to i32
  call void @put(i32 %r6)
  ; EXPECT: -64
  %r7 = call <4 x i32> @llvm.sshl.sat(<4 x i32> <i32 1, i32 -1, i32 -3, i32 3>, <4 x i32> <i32 31, i32 31, i32 30, i32 4>)
  call void @put.v4i32(<4 x i32> %r7)
  ; EXPECT: 2147483647 -2147483648 -2147483648 48
  %r8 = call <4 x i32> @llvm.scmp(<4 x i32> <i32 -1, i32 0, i32 1, i32 5>, <4 x i32> <i32 1, i32 0, i32 -1, i32 5>)
  call void @put.v4i32(<4 x i32> %r8)
  ; EXPECT: -1 0 1 0
  %r9 = call <4 x i32> @llvm.ucmp(<4 x i32> <i32 -1, i32 0, i32 1, i32 5>, <4 x i32> <i32 1, i32 0, i32 -1, i32 5>)
  call void @put.v4i32(<4 x i32> %r9)
  ; EXPECT: 1 0 -1 0
  ret void
}

; KERNEL: fixed_point i32[256] u32[64]=iota
define spir_kernel void @fixed_point(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @start(ptr addrspace(1) %out)
  %r1 = call <4 x i32> @llvm.smul.fix(<4 x i32> <i32 3, i32 3, i32 -3, i32 65536>, <4 x i32> <i32 2, i32 -2, i32 3, i32 32768>, i32 1)
  call void @put.v4i32(<4 x i32> %r1)
  ; EXPECT: 3 -3 -5 1073741824
  %r2 = call i32 @llvm.umul.fix(i32 -1, i32 -1, i32 32)
  call void @put(i32 %r2)
  ; EXPECT: -2
  %r3 = call <4 x i32> @llvm.sdiv.fix(<4 x i32> <i32 6, i32 3, i32 -3, i32 1>, <4 x i32> <i32 2, i32 -2, i32 4, i32 3>, i32 1)
  call void @put.v4i32(<4 x i32> %r3)
  ; EXPECT: 6 -3 -2 0
  %r4 = call i32 @llvm.udiv.fix(i32 1, i32 3, i32 32)
  call void @put(i32 %r4)
  ; EXPECT: 0x55555555
  %r5 = call i32 @llvm.sdiv.fix.sat(i32 -2147483648, i32 -1, i32 31)
  call void @put(i32 %r5)
  ; EXPECT: 2147483647
  %r6 = call i32 @llvm.smul.fix.sat(i32 -2147483648, i32 3, i32 1)
  call void @put(i32 %r6)
  ; EXPECT: -2147483648
  ret void
}

; KERNEL: bits x32[256] u32[64]=iota
define spir_kernel void @bits(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @start(ptr addrspace(1) %out)
  %r1 = call <4 x i32> @llvm.bitreverse(<4 x i32> <i32 1, i32 6, i32 -2, i32 305419896>)
  call void @put.v4i32(<4 x i32> %r1)
  ; EXPECT: 0x80000000 0x60000000 0x7fffffff 0x1e6a2c48
  %a = call i48 @llvm.bswap(i48 u0x010203040506)
  %r2 = zext i48 %a to i64
  call void @put.i64(i64 %r2)
  ; EXPECT: 0x04030201 0x0605
  %b = call i100 @llvm.ctlz(i100 5, i1 false)
  %r3 = trunc i100 %b to i32
  call void @put(i32 %r3)
  ; EXPECT: 97
  %c = call i100 @llvm.cttz(i100 0, i1 false)
  %r4 = trunc i100 %c to i32
  call void @put(i32 %r4)
  ; EXPECT: 100
  %r5 = call <4 x i32> @llvm.fshl(<4 x i32> <i32 1, i32 1, i32 1, i32 1>, <4 x i32> <i32 -1, i32 -1, i32 -1, i32 -1>, <4 x i32> <i32 0, i32 4, i32 32, i32 36>)
  call void @put.v4i32(<4 x i32> %r5)
  ; EXPECT: 1 0x1f 1 0x1f
  %r6 = call <4 x i32> @llvm.fshr(<4 x i32> <i32 1, i32 1, i32 1, i32 1>, <4 x i32> <i32 16, i32 16, i32 16, i32 16>, <4 x i32> <i32 0, i32 4, i32 32, i32 31>)
  call void @put.v4i32(<4 x i32> %r6)
  ; EXPECT: 16 0x10000001 16 2
  %r7 = call <4 x i32> @llvm.clmul(<4 x i32> <i32 3, i32 5, i32 -1, i32 0>, <4 x i32> <i32 3, i32 7, i32 -1, i32 9>)
  call void @put.v4i32(<4 x i32> %r7)
  ; EXPECT: 5 27 0x55555555 0
  %r8 = call i32 @llvm.pext(i32 u0x12345678, i32 u0xFF00FFF0)
  call void @put(i32 %r8)
  ; EXPECT: 0x12567
  %r9 = call i32 @llvm.pdep(i32 u0x12567, i32 u0xFF00FFF0)
  call void @put(i32 %r9)
  ; EXPECT: 0x12005670
  ret void
}
; CHECK: OpBitReverse

; KERNEL: extremes_of_undef i32[256] u32[64]=iota
define spir_kernel void @extremes_of_undef(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @start(ptr addrspace(1) %out)
  %one = load i32, ptr addrspace(1) %in
  %zero = sub i32 %one, 1
  %all = xor i32 %zero, -1
  %least = call i32 @llvm.umin(i32 %zero, i32 undef)
  call void @put(i32 %least)
  %most = call i32 @llvm.umax(i32 undef, i32 %all)
  call void @put(i32 %most)
  ; EXPECT: 0 -1
  ret void
}
