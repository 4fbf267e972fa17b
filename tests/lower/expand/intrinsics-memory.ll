; Copies and fills of every kind, pointer intrinsics, and hints.
; RUN: cat %s %S/Inputs/put.ll | %run -
; RUN: cat %s %S/Inputs/put.ll | %dis - --spirv-ext=+SPV_KHR_expect_assume,+SPV_KHR_shader_clock | FileCheck %s
target triple = "spirv64-unknown-unknown"

; KERNEL: blocks x32[256] u32[64]=iota
define spir_kernel void @blocks(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @start(ptr addrspace(1) %out)
  %n = load i32, ptr addrspace(1) %in
  %a = alloca [64 x i32], align 16
  %a1 = getelementptr i32, ptr %a, i32 1
  %a60 = getelementptr i32, ptr %a, i32 60
  call void @llvm.memset(ptr align 16 %a, i8 -86, i64 256, i1 true)
  %r1 = load <4 x i32>, ptr %a60
  call void @put.v4i32(<4 x i32> %r1)
  ; EXPECT: 0xaaaaaaaa 0xaaaaaaaa 0xaaaaaaaa 0xaaaaaaaa
  call void @llvm.memcpy(ptr align 4 %a, ptr addrspace(1) align 4 %in, i64 256, i1 false)
  call void @llvm.memcpy(ptr %a, ptr addrspace(1) null, i32 0, i1 false)
  call void @llvm.memmove(ptr align 4 %a1, ptr align 4 %a, i64 252, i1 false)
  %r2 = load <4 x i32>, ptr %a60
  call void @put.v4i32(<4 x i32> %r2)
  ; EXPECT: 60 61 62 63
  %generic = addrspacecast ptr %a to ptr addrspace(4)
  %size = shl i32 %n, 3
  call void @llvm.memmove(ptr addrspace(4) align 4 %generic, ptr align 4 %a1, i32 %size, i1 false)
  %r3 = load <4 x i32>, ptr %a
  call void @put.v4i32(<4 x i32> %r3)
  ; EXPECT: 1 2 2 3
  %byte = trunc i32 %n to i8
  %five = add i32 %n, 4
  call void @llvm.memset.inline(ptr align 16 %a, i8 %byte, i32 %five, i1 false)
  %r4 = load <4 x i32>, ptr %a
  call void @put.v4i32(<4 x i32> %r4)
  ; EXPECT: 0x01010101 1 2 3
  call void @llvm.experimental.memset.pattern(ptr align 4 %a1, i16 4660, i32 %five, i1 false)
  %r5 = load <4 x i32>, ptr %a
  call void @put.v4i32(<4 x i32> %r5)
  ; EXPECT: 0x01010101 0x12341234 0x12341234 0x1234
  %in1 = getelementptr i32, ptr addrspace(1) %in, i32 1
  call void @llvm.memmove.element.unordered.atomic(ptr addrspace(1) align 4 %in1, ptr addrspace(1) align 4 %in, i32 %size, i32 2)
  call void @llvm.memset.element.unordered.atomic(ptr addrspace(1) align 4 %in, i8 7, i32 4, i32 4)
  %r6 = load <4 x i32>, ptr addrspace(1) %in
  call void @put.v4i32(<4 x i32> %r6)
  ; EXPECT: 0x07070707 1 2 4
  ret void
}

; KERNEL: pointers i32[256] u32[64]=iota
define spir_kernel void @pointers(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @start(ptr addrspace(1) %out)
  %odd = getelementptr i8, ptr addrspace(1) %in, i32 23
  %masked = call ptr addrspace(1) @llvm.ptrmask(ptr addrspace(1) %odd, i64 -16)
  %r1 = load i32, ptr addrspace(1) %masked
  call void @put(i32 %r1)
  ; EXPECT: 5
  %a = alloca {i32, [3 x i32]}
  %inner = getelementptr {i32, [3 x i32]}, ptr %a, i32 0, i32 1, i32 1
  %r2 = call i32 @llvm.objectsize(ptr %inner, i1 false, i1 true, i1 false)
  call void @put(i32 %r2)
  ; EXPECT: 8
  %r3 = call i32 @llvm.objectsize(ptr addrspace(1) %in, i1 false, i1 true, i1 false)
  call void @put(i32 %r3)
  ; EXPECT: -1
  %r4 = call i32 @llvm.objectsize(ptr addrspace(1) %in, i1 true, i1 true, i1 false)
  call void @put(i32 %r4)
  ; EXPECT: 0
  %member = call ptr addrspace(1) @llvm.preserve.struct.access.index(ptr addrspace(1) elementtype({i64, [3 x i32]}) %in, i32 1, i32 1)
  %element = call ptr addrspace(1) @llvm.preserve.array.access.index(ptr addrspace(1) elementtype([3 x i32]) %member, i32 1, i32 2)
  %r5 = load i32, ptr addrspace(1) %element
  call void @put(i32 %r5)
  ; EXPECT: 5
  store <4 x i32> <i32 0, i32 8, i32 77, i32 0>, ptr %a, align 4
  %relative = call ptr @llvm.load.relative(ptr %a, i32 4)
  %r6 = load i32, ptr %relative
  call void @put(i32 %r6)
  ; EXPECT: 77
  ret void
}

; KERNEL: hints i32[256] u32[64]=iota
define spir_kernel void @hints(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @start(ptr addrspace(1) %out)
  %token = call token @llvm.experimental.convergence.anchor()
  %n = call i32 @converges(ptr addrspace(1) %in) [ "convergencectrl"(token %token) ]
  %a = alloca i32
  %stack = call ptr @llvm.stacksave()
  call void @llvm.lifetime.start(ptr %a)
  %positive = icmp sgt i32 %n, 0
  ; CHECK: OpAssumeTrueKHR
  call void @llvm.assume(i1 %positive)
  call void @llvm.assume(i1 true) [ "align"(ptr addrspace(1) %in, i64 4) ]
  call void @llvm.prefetch(ptr addrspace(1) %in, i32 0, i32 3, i32 1)
  %invariant = call ptr @llvm.invariant.start(i64 4, ptr addrspace(1) %in)
  call void @llvm.invariant.end(ptr %invariant, i64 4, ptr addrspace(1) %in)
  call void @llvm.debugtrap()
  call void @llvm.lifetime.end(ptr %a)
  call void @llvm.stackrestore(ptr %stack)
  ; CHECK: OpExpectKHR
  %r1 = call i32 @llvm.expect(i32 %n, i32 9)
  call void @put(i32 %r1)
  ; EXPECT: 1
  %r2 = call i1 @llvm.is.constant(i32 %n)
  call void @put.i1(i1 %r2)
  ; EXPECT: 0
  %r3 = call i1 @llvm.is.constant(i32 3)
  call void @put.i1(i1 %r3)
  ; EXPECT: 1
  %r4 = call i1 @llvm.allow.runtime.check(metadata !"bounds")
  call void @put.i1(i1 %r4)
  ; EXPECT: 1
  ; CHECK: OpReadClockKHR
  %r5 = call i64 @llvm.readcyclecounter()
  call void @put.i64(i64 %r5)
  ; EXPECT: 0 0
  ret void
}

define internal i32 @converges(ptr addrspace(1) %in) convergent {
  %token = call token @llvm.experimental.convergence.entry()
  %n = load i32, ptr addrspace(1) %in
  ret i32 %n
}
