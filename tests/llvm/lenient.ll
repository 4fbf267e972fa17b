; What is unknown and harmless draws a warning and is dropped, and what LLVM lets a writer omit is supplied.
; RUN: spry --emit=llvm %s -o %t.ll 2>&1 | FileCheck --check-prefix=WARNING %s
; RUN: FileCheck %s < %t.ll
; As Windows saves it: a byte-order mark, CRLF, and no newline at the end.
; RUN: (printf '\xEF\xBB\xBF'; sed 's/$/\r/' %s | head -c -2) > %t.windows.ll
; RUN: spry --emit=llvm %t.windows.ll -o - 2>/dev/null | diff - %t.ll

; And with CR alone.
; RUN: tr '\n' '\r' < %s | spry --emit=llvm - -o - 2>/dev/null | diff - %t.ll

; WARNING: lenient.ll:[[#@LINE+2]]:30: warning: ignoring the unknown property 'colour'
; CHECK: @g = global i32 1, align 8
@g = global i32 1, align 8,  colour "red"

; WARNING: warning: ignoring the unknown attribute 'shiny'
; WARNING: warning: ignoring the unknown attribute 'sized'
; CHECK: define noundef i32 @f(ptr byval(i16) %0, i32 %"gr\C3\B6\C3\9Fe") #0
; CHECK: %1 = call i32 @llvm.ctpop.i32(i32 1)
; CHECK-NEXT: %2 = call i64 @llvm.ctpop.i64(i64 1)
; CHECK-NEXT: #dbg_declare(ptr %0, !{{[0-9]+}}, !DIExpression(), !{{[0-9]+}})
; CHECK-NEXT: ret i32 %1
define shiny noundef i32 @f(i16* byval sized(1, (2)), i32 %"gr\C3\B6\C3\9Fe") shiny #7 #8 { /* } */ ; }
  %20 = call i32 @llvm.ctpop(i32 shiny 1) shiny
  call i64 @llvm.ctpop(i64 1)
  call void @llvm.dbg.declare(metadata ptr %0, metadata !0), !dbg !DILocation(scope: !0)
    #dbg_novel(i32 0, !0)
  ret i32 %20
  uselistorder i32 %20, { 1, 0 }
}

; CHECK: #0 = { nounwind }
attributes #7 = { shiny=4 nounwind }

; WARNING: warning: ignoring the unknown kind of metadata 'DINovelty'
; WARNING: warning: ignoring the unknown debug record 'dbg_novel'
; CHECK: !0 = !{}
; CHECK: !DIBasicType(tag: DW_TAG_base_type, name: "int", size: 32)
!named = !{!0, !1}
!0 = !DINovelty(parts: !{!1}, name: ")")
!1 = !DIBasicType(name: "int", novelty: !DIExpression(1, 2), size: 32)
^0 = module: (path: "a", hash: (0, 0, 0, 0, 0))
