; A shift that is frozen has its count masked, and loses its flag.
; RUN: %compile %s --print-after=guard_poison 2>&1 | FileCheck %s
; CHECK: ; After guard_poison
; CHECK: [[COUNT:%.+]] = and i32 %n, 31
; CHECK-NEXT: shl i32 %x, [[COUNT]]
target triple = "spirv64"

define spir_func i32 @f(i32 noundef %x, i32 noundef %n) {
  %s = shl nuw i32 %x, %n
  %r = freeze i32 %s
  ret i32 %r
}
