; Debug records that MLIR's intrinsics cannot express are valid to MLIR, and give the same SPIR-V.
; RUN: %spry --emit=mlir %s -o %t.mlir && mlir-opt %t.mlir -o %t.out
; RUN: %spry %s -o %t.direct.spv && %compile %t.mlir && cmp %t.direct.spv %t.spv
; RUN: %spry --emit=llvm %t.mlir -o - | llvm-as | llvm-dis | FileCheck %s

; CHECK: #dbg_value(!DIArgList(i32 %a, i32 7), [[X:![0-9]+]], !DIExpression(DW_OP_LLVM_arg, 0,
; CHECK-NEXT: #dbg_value({{[^%]*}}, [[X]], !DIExpression(), [[PLACE:![0-9]+]])
; CHECK: #dbg_label(
; CHECK-NEXT: #dbg_value(i32 %{{.*}}, [[X]], !DIExpression(), [[PLACE]])

target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %out, i32 %a) !dbg !3 {
    #dbg_value(!DIArgList(i32 %a, i32 7), !6, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !7)
    #dbg_value(i32 %sum, !6, !DIExpression(), !7)
  %sum = add i32 %a, 7, !dbg !7
    #dbg_label(!8, !7)
    #dbg_value(i32 %sum, !6, !DIExpression(), !7)
  store i32 %sum, ptr addrspace(1) %out, !dbg !7
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.cl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "test", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocalVariable(name: "x", scope: !3, file: !1, line: 2, type: !5)
!7 = !DILocation(line: 2, column: 3, scope: !3)
!8 = !DILabel(scope: !3, name: "here", file: !1, line: 2)
