; 62 intrinsics as LLVM 3.7 and 3.8 declared them. Each is current, has a successor, or is in
; Legacy.td. LLVM 22 must accept what Spry makes of them, and find nothing left to upgrade.

; RUN: %spry --intrinsics %root/src/intrinsics/td/Legacy.td --emit=llvm %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: llvm-as -disable-verify %t.ll -o - | llvm-dis | grep -o '@llvm[^(]*' | sort -u > %t.names
; RUN: grep -o '@llvm[^(]*' %t.ll | sort -u | diff - %t.names

; CHECK-LABEL: @memory(
; CHECK: call void @llvm.memcpy.p0.p1.i64(ptr align 4 %p, ptr addrspace(1) align 4 %g, i64 8, i1 true)
; CHECK-NEXT: call void @llvm.memmove.p0.p0.i32(ptr %p, ptr %p, i32 8, i1 false)
; CHECK-NEXT: call void @llvm.memset.p0.i32(ptr align 2 %p, i8 1, i32 8, i1 false)
; CHECK-NEXT: @llvm.masked.load.v2i32.p0(ptr align 8 %p, <2 x i1> %m, <2 x i32> %v)
; CHECK-NEXT: @llvm.masked.store.v2i32.p0(<2 x i32> %v, ptr align 4 %p, <2 x i1> %m)
; CHECK-NEXT: @llvm.masked.gather.v2i32.v2p0(<2 x ptr> align 4 %ps, <2 x i1> %m, <2 x i32> %v)
; CHECK-NEXT: @llvm.masked.scatter.v2i32.v2p0(<2 x i32> %v, <2 x ptr> %ps, <2 x i1> %m)
; CHECK-NEXT: call ptr @llvm.launder.invariant.group.p0(ptr %p)
; CHECK-NEXT: call i1 @llvm.type.test(ptr %p, metadata !"set")
; CHECK-NEXT: ret void
define void @memory(ptr %p, ptr addrspace(1) %g, <2 x ptr> %ps, <2 x i1> %m, <2 x i32> %v) {
  call void @llvm.memcpy.p0i8.p1i8.i64(ptr %p, ptr addrspace(1) %g, i64 8, i32 4, i1 true)
  call void @llvm.memmove.p0i8.p0i8.i32(ptr %p, ptr %p, i32 8, i32 0, i1 false)
  call void @llvm.memset.p0i8.i32(ptr %p, i8 1, i32 8, i32 2, i1 false)
  %a = call <2 x i32> @llvm.masked.load.v2i32(ptr %p, i32 8, <2 x i1> %m, <2 x i32> %v)
  call void @llvm.masked.store.v2i32(<2 x i32> %v, ptr %p, i32 4, <2 x i1> %m)
  %b = call <2 x i32> @llvm.masked.gather.v2i32(<2 x ptr> %ps, i32 4, <2 x i1> %m, <2 x i32> %v)
  call void @llvm.masked.scatter.v2i32(<2 x i32> %v, <2 x ptr> %ps, i32 0, <2 x i1> %m)
  %c = call ptr @llvm.invariant.group.barrier(ptr %p)
  %d = call i1 @llvm.bitset.test(ptr %p, metadata !"set")
  call void @llvm.stackprotectorcheck(ptr %p)
  ret void
}

declare void @llvm.memcpy.p0i8.p1i8.i64(i8*, i8 addrspace(1)*, i64, i32, i1)
declare void @llvm.memmove.p0i8.p0i8.i32(i8*, i8*, i32, i32, i1)
declare void @llvm.memset.p0i8.i32(i8*, i8, i32, i32, i1)
declare <2 x i32> @llvm.masked.load.v2i32(<2 x i32>*, i32, <2 x i1>, <2 x i32>)
declare void @llvm.masked.store.v2i32(<2 x i32>, <2 x i32>*, i32, <2 x i1>)
declare <2 x i32> @llvm.masked.gather.v2i32(<2 x i32*>, i32, <2 x i1>, <2 x i32>)
declare void @llvm.masked.scatter.v2i32(<2 x i32>, <2 x i32*>, i32, <2 x i1>)
declare i8* @llvm.invariant.group.barrier(i8*)
declare i1 @llvm.bitset.test(i8*, metadata)
declare void @llvm.stackprotectorcheck(i8**)

; CHECK-LABEL: @collect(
; CHECK: [[T:%.*]] = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(
; CHECK-NEXT: call i8 @llvm.experimental.gc.result.i8(token [[T]])
; CHECK-NEXT: call i8 @llvm.experimental.gc.result.i8(token [[T]])
; CHECK-NEXT: call float @llvm.experimental.gc.result.f32(token [[T]])
; CHECK-NEXT: call ptr @llvm.experimental.gc.result.p0(token [[T]])
; CHECK-NEXT: call ptr @llvm.experimental.gc.relocate.p0(token [[T]], i32 7, i32 7)
define void @collect(ptr %p) gc "statepoint-example" {
  %t = call i32 (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0f_i8f(i64 0, i32 0, ptr %p, i32 0, i32 0, i32 0, i32 0, ptr %p)
  %a = call i8 @llvm.experimental.gc.result.i8(i32 %t)
  %b = call i8 @llvm.experimental.gc.result.int.i8(i32 %t)
  %c = call float @llvm.experimental.gc.result.float.f32(i32 %t)
  %d = call ptr @llvm.experimental.gc.result.ptr.p0i8(i32 %t)
  %e = call ptr @llvm.experimental.gc.relocate.p0i8(i32 %t, i32 7, i32 7)
  ret void
}

declare i32 @llvm.experimental.gc.statepoint.p0f_i8f(i64, i32, i8 ()*, i32, i32, ...)
declare i8 @llvm.experimental.gc.result.i8(i32)
declare i8 @llvm.experimental.gc.result.int.i8(i32)
declare float @llvm.experimental.gc.result.float.f32(i32)
declare i8* @llvm.experimental.gc.result.ptr.p0i8(i32)
declare i8* @llvm.experimental.gc.relocate.p0i8(i32, i32, i32)

; Calls to these become debug records, so that no declaration is needed.
declare void @llvm.dbg.declare(metadata, metadata)
declare void @llvm.dbg.value(metadata, i64, metadata, metadata)

; The rest keep their types. Each must come out with attributes, which only a known one is given.
declare void @llvm.assume(i1)
; CHECK: @llvm.assume({{.*}}) #
declare i32 @llvm.bitreverse.i32(i32)
; CHECK: @llvm.bitreverse.i32({{.*}}) #
declare float @llvm.canonicalize.f32(float)
; CHECK: @llvm.canonicalize.f32({{.*}}) #
declare void @llvm.clear_cache(i8*, i8*)
; CHECK: @llvm.clear_cache({{.*}}) #
declare float @llvm.convert.from.fp16(i16)
; CHECK: @llvm.convert.from.fp16.f32({{.*}}) #
declare i16 @llvm.convert.to.fp16.f64(double)
; CHECK: @llvm.convert.to.fp16.f64({{.*}}) #
declare float @llvm.copysign.f32(float, float)
; CHECK: @llvm.copysign.f32({{.*}}) #
declare i32 @llvm.ctlz.i32(i32, i1)
; CHECK: @llvm.ctlz.i32({{.*}}) #
declare i32 @llvm.ctpop.i32(i32)
; CHECK: @llvm.ctpop.i32({{.*}}) #
declare i32 @llvm.cttz.i32(i32, i1)
; CHECK: @llvm.cttz.i32({{.*}}) #
declare i32 @llvm.eh.exceptioncode(token)
; CHECK: @llvm.eh.exceptioncode({{.*}}) #
declare i8* @llvm.eh.exceptionpointer.p0i8(token)
; CHECK: @llvm.eh.exceptionpointer.p0({{.*}}) #
declare void @llvm.eh.return.i32(i32, i8*)
; CHECK: @llvm.eh.return.i32({{.*}}) #
declare void @llvm.eh.return.i64(i64, i8*)
; CHECK: @llvm.eh.return.i64({{.*}}) #
declare void @llvm.eh.sjlj.functioncontext(i8*)
; CHECK: @llvm.eh.sjlj.functioncontext({{.*}}) #
declare void @llvm.eh.sjlj.longjmp(i8*)
; CHECK: @llvm.eh.sjlj.longjmp({{.*}}) #
declare i32 @llvm.eh.sjlj.setjmp(i8*)
; CHECK: @llvm.eh.sjlj.setjmp({{.*}}) #
declare void @llvm.eh.sjlj.setup.dispatch()
; CHECK: @llvm.eh.sjlj.setup.dispatch({{.*}}) #
declare float @llvm.exp.f32(float)
; CHECK: @llvm.exp.f32({{.*}}) #
declare float @llvm.exp2.f32(float)
; CHECK: @llvm.exp2.f32({{.*}}) #
declare i64 @llvm.experimental.patchpoint.i64(i64, i32, i8*, i32, ...)
; CHECK: @llvm.experimental.patchpoint.i64(i64 immarg, i32 immarg
declare void @llvm.experimental.patchpoint.void(i64, i32, i8*, i32, ...)
; CHECK: @llvm.experimental.patchpoint.void(i64 immarg, i32 immarg
declare void @llvm.experimental.stackmap(i64, i32, ...)
; CHECK: @llvm.experimental.stackmap(i64 immarg, i32 immarg
declare float @llvm.fabs.f32(float)
; CHECK: @llvm.fabs.f32({{.*}}) #
declare float @llvm.floor.f32(float)
; CHECK: @llvm.floor.f32({{.*}}) #
declare i8* @llvm.frameaddress(i32)
; CHECK: @llvm.frameaddress.p0({{.*}}) #
declare void @llvm.instrprof.increment(i8*, i64, i32, i32)
; CHECK: @llvm.instrprof.increment({{.*}}) #
declare void @llvm.instrprof.value.profile(i8*, i64, i64, i32, i32)
; CHECK: @llvm.instrprof.value.profile({{.*}}) #
declare i8* @llvm.localaddress()
; CHECK: @llvm.localaddress({{.*}}) #
declare void @llvm.localescape(...)
; CHECK: @llvm.localescape({{.*}}) #
declare i8* @llvm.localrecover(i8*, i8*, i32)
; CHECK: @llvm.localrecover({{.*}}) #
declare float @llvm.maxnum.f32(float, float)
; CHECK: @llvm.maxnum.f32({{.*}}) #
declare float @llvm.minnum.f32(float, float)
; CHECK: @llvm.minnum.f32({{.*}}) #
declare float @llvm.nearbyint.f32(float)
; CHECK: @llvm.nearbyint.f32({{.*}}) #
declare i32 @llvm.read_register.i32(metadata)
; CHECK: @llvm.read_register.i32({{.*}}) #
declare i64 @llvm.readcyclecounter()
; CHECK: @llvm.readcyclecounter({{.*}}) #
declare i8* @llvm.returnaddress(i32)
; CHECK: @llvm.returnaddress({{.*}}) #
declare float @llvm.rint.f32(float)
; CHECK: @llvm.rint.f32({{.*}}) #
declare float @llvm.round.f32(float)
; CHECK: @llvm.round.f32({{.*}}) #
declare <2 x i8> @llvm.sabsdiff.v2i8(<2 x i8>, <2 x i8>)
; CHECK: @llvm.sabsdiff.v2i8({{.*}}) #
declare void @llvm.stackprotector(i8*, i8**)
; CHECK: @llvm.stackprotector({{.*}}) #
declare i8* @llvm.stacksave()
; CHECK: @llvm.stacksave.p0({{.*}}) #
declare <2 x i8> @llvm.uabsdiff.v2i8(<2 x i8>, <2 x i8>)
; CHECK: @llvm.uabsdiff.v2i8({{.*}}) #
declare void @llvm.write_register.i32(metadata, i32)
; CHECK: @llvm.write_register.i32({{.*}}) #
