; A cast saturates and rounds as its decorations say, in any width.
; RUN: %run %s
; EXPECT: 15 0 7 0xFFFFFFF8 255 0 3 0x4B800001 31 0x3C01
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %one = load i32, ptr addrspace(1) %in
  %unit = uitofp i32 %one to float
  %large = fmul float %unit, 300.0
  %negative = fneg float %large
  %a = fptoui float %large to i4, !spirv.Decorations !0
  %b = fptoui float %negative to i4, !spirv.Decorations !0
  %c = fptosi float %large to i4, !spirv.Decorations !0
  %d = fptosi float %negative to i4, !spirv.Decorations !0
  %e = fptoui float %large to i8, !spirv.Decorations !0
  %f = fptoui float %negative to i8, !spirv.Decorations !0
  %some = fmul float %unit, 2.25
  %g = fptosi float %some to i24, !spirv.Decorations !2
  %odd = add i32 %one, 16777216
  %narrow = trunc i32 %odd to i26
  %h = uitofp i26 %narrow to float, !spirv.Decorations !2
  %i = trunc i32 %odd to i5, !spirv.Decorations !0
  %above = fadd float %unit, 0x3F10000000000000
  %j = fptrunc float %above to half, !spirv.Decorations !2
  %r0 = zext i4 %a to i32
  %r1 = zext i4 %b to i32
  %r2 = sext i4 %c to i32
  %r3 = sext i4 %d to i32
  %r4 = zext i8 %e to i32
  %r5 = zext i8 %f to i32
  %r6 = sext i24 %g to i32
  %r7 = bitcast float %h to i32
  %r8 = zext i5 %i to i32
  %bits = bitcast half %j to i16
  %r9 = zext i16 %bits to i32
  %v0 = insertvalue [10 x i32] poison, i32 %r0, 0
  %v1 = insertvalue [10 x i32] %v0, i32 %r1, 1
  %v2 = insertvalue [10 x i32] %v1, i32 %r2, 2
  %v3 = insertvalue [10 x i32] %v2, i32 %r3, 3
  %v4 = insertvalue [10 x i32] %v3, i32 %r4, 4
  %v5 = insertvalue [10 x i32] %v4, i32 %r5, 5
  %v6 = insertvalue [10 x i32] %v5, i32 %r6, 6
  %v7 = insertvalue [10 x i32] %v6, i32 %r7, 7
  %v8 = insertvalue [10 x i32] %v7, i32 %r8, 8
  %v9 = insertvalue [10 x i32] %v8, i32 %r9, 9
  store [10 x i32] %v9, ptr addrspace(1) %out
  ret void
}

!0 = !{!1}
!1 = !{i32 28}
!2 = !{!3}
!3 = !{i32 39, i32 2}
