; Every type, constant, kind of symbol and attribute.
; RUN: bash %S/Inputs/round-trip.sh %s %t
source_filename = "a \22name\22 \E2\82\AC"
target datalayout = "e-p:32:32-i64:64-A5"
module asm "first line"
module asm "second line"

$own = comdat any
$group = comdat largest

%"needs quotes" = type <{ i8, %later }>
%later = type { %0, [0 x i8], {} }
%0 = type { half }
%hidden = type opaque

@0 = private unnamed_addr constant [4 x i8] c"a\00\\\FF", section "text", align 2
@own = weak_odr hidden thread_local(initialexec) local_unnamed_addr addrspace(3) global i1 true, comdat
@"1st" = linkonce protected thread_local externally_initialized global i8 -128, partition "p", comdat($group), !note !0, !note !1 #0
@outside = external dllimport global %hidden
@maybe = extern_weak global i32
@common = common dso_local global [1000000 x i64] zeroinitializer
@packed = internal global %"needs quotes" <{ i8 1, %later { %0 { half 0xH7C01 }, [0 x i8] undef, {} poison } }>
@words = appending global [3 x i16] [i16 1, i16 -1, i16 0]
@floats = available_externally global [4 x float] [float 0x7FF4000000000000, float 0x36A0000000000000, float -0.0, float 1.0e+10]
@wide = global { bfloat, x86_fp80, fp128, ppc_fp128, i5000 } { bfloat 0xR3F81, x86_fp80 0xK3FFF8000000000000001, fp128 0xL00000000000000013FFF000000000000, ppc_fp128 0xM3FF00000000000000000000000000001, i5000 -3 }
@vectors = global { <3 x i1>, <2 x double>, <2 x ptr> } { <3 x i1> <i1 true, i1 false, i1 undef>, <2 x double> splat (double 0.1), <2 x ptr> <ptr @f, ptr null> }
@handle = global target("spirv.Image", float, 1, 0, 0, 0, 0, 0, 4294967295) poison
@itself = global ptr getelementptr inbounds nuw ([3 x i16], ptr @words, i32 0, i32 2)
@sums = global i16 trunc (i32 sub nuw (i32 xor (i32 ptrtoint (ptr @f to i32), i32 5), i32 add nsw (i32 ptrtoint (ptr @0 to i32), i32 1)) to i16)
@casts = global [2 x ptr] [ptr addrspacecast (ptr addrspace(3) @own to ptr), ptr inttoptr (i32 7 to ptr)]
@lane = global i16 extractelement (<2 x i16> bitcast (i32 ptrtoint (ptr @f to i32) to <2 x i16>), i32 1)
@wrapped = global [3 x ptr] [ptr dso_local_equivalent @f, ptr no_cfi @f, ptr ptrauth (ptr @f, i32 1, i64 2)]

@alias = internal unnamed_addr alias i16, getelementptr (i8, ptr @itself, i32 2)
@other = dllexport alias i16, ptr @alias, partition "q"
@chosen = internal ifunc void (), ptr @resolver

define linkonce_odr fastcc void @f() unnamed_addr #1 section "code" comdat($group) align 16 gc "shadow-stack" prefix i32 1 prologue i8 2 !note !0 {
  ret void
}

define ptr @resolver() {
  ret ptr @f
}

declare !note !1 amdgpu_kernel void @1(ptr addrspace(1) byref(%0)) addrspace(9)

declare zeroext range(i8 -3, 7) i8 @params(ptr noalias dead_on_unwind writable, i8 signext returned inreg, i128 range(i128 1, -18446744073709551617), float nofpclass(nan pinf nzero), ptr initializes((0, 4), (8, 12)) dereferenceable(12) align 64 writeonly)
declare void @captures(ptr sret(%0), ptr captures(none) readnone, ptr captures(address_is_null, ret: address, provenance), ptr captures(ret: read_provenance), ptr captures(address) dereferenceable_or_null(1) dead_on_return "text"="\0A")
declare ptr @allocate(i32 allocalign, i32) allocsize(0, 1) allockind("alloc,zeroed") memory(inaccessiblemem: readwrite) uwtable(sync)
declare void @reads(i32) allocsize(0) memory(read, argmem: write, errnomem: none) vscale_range(2) uwtable #2
declare void @nothing() memory(none) vscale_range(1, 0) #2 #0

attributes #0 = { "flag" }
attributes #1 = { alignstack=8 convergent noinline optnone "a"="b" }
attributes #2 = { cold nocallback nofree nosync willreturn }

!list = !{!0, !1, !2}
!odd\20name = !{}
!list = !{!3}

!0 = !{}
!1 = distinct !{!1, null, !"", !"\00\22", i1 true, ptr @f, <2 x i8> <i8 1, i8 2>, !{!0}}
!2 = !{double 1.0, !3}
!3 = !{!2}
