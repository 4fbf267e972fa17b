; The forms of LLVM 14 to 21 become LLVM 22's, from text and from bitcode.

; RUN: %spry --emit=llvm %s -o - | tee %t.ll | FileCheck %s
; RUN: llvm-as %t.ll -o /dev/null
; RUN: llvm-as-14 -disable-verify %s -o %t.bc && %spry --emit=llvm %t.bc -o - | FileCheck %s

; A marker on anything but a whole alloca is dropped.
; CHECK-LABEL: @lifetimes(
; CHECK: [[SLOT:%[^ ]+]] = alloca
; CHECK: call void @llvm.lifetime.start.p0(ptr [[SLOT]])
; CHECK-NEXT: call void @llvm.lifetime.end.p0(ptr nonnull [[SLOT]])
; CHECK-NEXT: ret void
define void @lifetimes(i8* %other) {
  %slot = alloca [4 x i32]
  %bytes = bitcast [4 x i32]* %slot to i8*
  %first = getelementptr [4 x i32], [4 x i32]* %slot, i32 0, i32 0
  call void @llvm.lifetime.start.p0i8(i64 16, i8* %bytes)
  call void @llvm.lifetime.start.p0i8(i64 1, i8* %other)
  call void @llvm.lifetime.end.p0i32(i64 16, i32* nonnull %first)
  ret void
}

; Two names become one.
; CHECK-LABEL: @merged(
; CHECK-COUNT-2: call ptr @llvm.ssa.copy.p0(
define void @merged(i8* %a, float* %b) {
  call i8* @llvm.ssa.copy.p0i8(i8* %a)
  call float* @llvm.ssa.copy.p0f32(float* %b)
  ret void
}

; CHECK-LABEL: @vectors(
; CHECK: @llvm.vector.reverse.v4i8(
; CHECK-NEXT: @llvm.vector.extract.v2i8.v4i8(
; CHECK-NEXT: @llvm.stepvector.v4i8(
; CHECK-NEXT: @llvm.vector.splice.left.v4i8({{.*}}, i32 1)
; CHECK-NEXT: @llvm.vector.splice.right.v4i8({{.*}}, i32 3)
; CHECK-NEXT: insertelement
; CHECK: @llvm.get.rounding()
define void @vectors(<4 x i8> %v, i8 %x, <4 x i1> %m) {
  call <4 x i8> @llvm.experimental.vector.reverse.v4i8(<4 x i8> %v)
  call <2 x i8> @llvm.experimental.vector.extract.v2i8.v4i8(<4 x i8> %v, i64 2)
  call <4 x i8> @llvm.experimental.stepvector.v4i8()
  call <4 x i8> @llvm.experimental.vector.splice.v4i8(<4 x i8> %v, <4 x i8> %v, i32 1)
  call <4 x i8> @llvm.experimental.vector.splice.v4i8(<4 x i8> %v, <4 x i8> %v, i32 -3)
  call <4 x i8> @llvm.experimental.vp.splat.v4i8(i8 %x, <4 x i1> %m, i32 4)
  call i32 @llvm.flt.rounds()
  ret void
}

; CHECK-LABEL: @arguments(
; CHECK: @llvm.ctlz.i8(i8 {{.*}}, i1 false)
; CHECK-NEXT: @llvm.objectsize.i32.p0(ptr {{.*}}, i1 true, i1 false, i1 false)
; CHECK-NEXT: @llvm.var.annotation.p0.p0(ptr {{.*}}, i32 7, ptr null)
; CHECK-NEXT: [[RAMP:%.*]] = call i1 @llvm.coro.is_in_ramp()
; CHECK-NEXT: [[RESUMED:%.*]] = xor i1 [[RAMP]], true
; CHECK-NEXT: call void @llvm.coro.end(ptr {{.*}}, i1 false, token none)
; CHECK-NEXT: ret i1 [[RESUMED]]
define i1 @arguments(i8 %x, i8* %p) {
  call i8 @llvm.ctlz.i8(i8 %x)
  call i32 @llvm.objectsize.i32(i8* %p, i1 true)
  call void @llvm.var.annotation(i8* %p, i8* %p, i8* %p, i32 7)
  %resumed = call i1 @llvm.coro.end(i8* %p, i1 false)
  ret i1 %resumed
}

declare void @llvm.lifetime.start.p0i8(i64, i8*)
declare void @llvm.lifetime.end.p0i32(i64, i32*)
declare i8* @llvm.ssa.copy.p0i8(i8*)
declare float* @llvm.ssa.copy.p0f32(float*)
declare <4 x i8> @llvm.experimental.vector.reverse.v4i8(<4 x i8>)
declare <2 x i8> @llvm.experimental.vector.extract.v2i8.v4i8(<4 x i8>, i64)
declare <4 x i8> @llvm.experimental.stepvector.v4i8()
declare <4 x i8> @llvm.experimental.vector.splice.v4i8(<4 x i8>, <4 x i8>, i32)
declare <4 x i8> @llvm.experimental.vp.splat.v4i8(i8, <4 x i1>, i32)
declare i32 @llvm.flt.rounds()
declare i8 @llvm.ctlz.i8(i8)
declare i32 @llvm.objectsize.i32(i8*, i1)
declare void @llvm.var.annotation(i8*, i8*, i8*, i32)
declare i1 @llvm.coro.end(i8*, i1)
