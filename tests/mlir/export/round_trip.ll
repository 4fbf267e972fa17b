; What the LLVM dialect has no place for survives the way through MLIR text.
; RUN: %spry --emit=mlir %s -o %t.mlir
; RUN: mlir-opt %t.mlir --mlir-print-debuginfo | %spry --emit=llvm - -o - | llvm-as | llvm-dis > %t.back
; RUN: %spry --emit=llvm %s -o - | llvm-as | llvm-dis | diff - %t.back

source_filename = "odd.c"
target triple = "spirv64-unknown-unknown"

$shared = comdat any

@0 = private unnamed_addr addrspace(2) constant [3 x i8] c"a\22\00", align 1
@shared = linkonce_odr addrspace(1) global { i16, [2 x ptr addrspace(2)] } { i16 1, [2 x ptr addrspace(2)] [ptr addrspace(2) getelementptr inbounds (i8, ptr addrspace(2) @0, i64 1), ptr addrspace(2) undef] }, section "s", comdat, align 8 #1
@other = hidden alias i16, ptr addrspace(1) @shared

declare i32 @variadic(ptr, ...)
declare float @llvm.experimental.constrained.fadd.f32(float, float, metadata, metadata)

define range(i32 0, 9) i32 @f(ptr byval(i32) align 4 "key"="value" %p, ptr captures(address) initializes((0, 4)) %q, double nofpclass(nan) %d) #0 {
  %1 = notail call i32 (ptr, ...) @variadic(ptr nonnull %p, <2 x i8> <i8 1, i8 poison>) cold [ "tag"(i128 -1) ]
  %2 = call float @variadic(i64 ptrtoint (ptr addrspace(1) @other to i64))
  %3 = icmp samesign ult i32 %1, 5
  %4 = fptrunc nnan double %d to float
  %5 = call float @llvm.experimental.constrained.fadd.f32(float %4, float %2, metadata !"round.upward", metadata !"fpexcept.ignore") strictfp
  %6 = getelementptr nusw { i8, [2 x i8] }, ptr %q, i64 1, i32 1, i32 -2147483648
  store float %5, ptr %6, align 1, !custom !1
  call void asm sideeffect "nop", ""()
  ret i32 %1
}

attributes #0 = { strictfp alignstack=8 memory(argmem: read) "empty" "target-cpu"="any" }
attributes #1 = { "id"="7" }

!named = !{!0, !1}
!0 = !{ptr @f, float 1.0, null, <2 x i32> undef}
!1 = distinct !{!1, !0, !"text"}
