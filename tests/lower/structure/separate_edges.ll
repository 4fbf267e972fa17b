; Of two cases that lead to one phi, one gets a block on the way.
; RUN: %compile %s --print-after=separate_edges 2>&1 | FileCheck %s
; CHECK: ; After separate_edges
; CHECK: i32 1, label %[[JOIN:bb[0-9]+]]
; CHECK-NEXT: i32 2, label %[[DETOUR:bb[0-9]+]]
; CHECK: [[DETOUR]]:
; CHECK-NEXT: br label %[[JOIN]]
target triple = "spirv64"

define spir_func i32 @f(i32 %n) {
entry:
  switch i32 %n, label %other [ i32 1, label %join
                               i32 2, label %join ]
other:
  br label %join
join:
  %r = phi i32 [ 1, %entry ], [ 1, %entry ], [ 2, %other ]
  ret i32 %r
}
