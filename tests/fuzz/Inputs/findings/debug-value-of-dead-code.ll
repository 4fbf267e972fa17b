target triple = "spirv1.6-unknown-vulkan1.3"
define void @main() "hlsl.shader"="vertex" !dbg !3 {
  br label %live
dead:
  %x = add i24 1, 2
  br label %live
live:
  #dbg_value(i24 %x, !5, !DIExpression(), !6)
  %y = add i24 1, 2
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "work.c", directory: "/")
!3 = distinct !DISubprogram(name: "work", file: !2, line: 1, type: !DISubroutineType(types: !{!4}), unit: !0, spFlags: DISPFlagDefinition)
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !DILocalVariable(name: "v", scope: !3, file: !2, line: 1, type: !4)
!6 = !DILocation(line: 1, column: 1, scope: !3)
