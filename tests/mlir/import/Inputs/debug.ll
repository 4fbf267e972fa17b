; Debug info that MLIR's attributes cannot hold whole: cycles, enumerators, the lines of members,
; and blocks, variables and members that look alike. Made by clang -O2 -g.
; ModuleID = 'debug.cl'
source_filename = "debug.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

@weights = dso_local local_unnamed_addr addrspace(2) constant [2 x i32] [i32 3, i32 4], align 4, !dbg !0

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite)
define dso_local spir_kernel void @test(ptr addrspace(1) noundef writeonly align 8 captures(none) initializes((0, 4)) %0, ptr addrspace(1) noundef readonly align 4 captures(none) %1, i32 noundef %2) local_unnamed_addr #0 !dbg !25 {
    #dbg_value(ptr addrspace(1) %0, !41, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !49)
    #dbg_value(ptr addrspace(1) %1, !42, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !49)
    #dbg_value(i32 %2, !43, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !49)
    #dbg_value(ptr addrspace(1) %0, !50, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !60)
    #dbg_value(ptr addrspace(1) %1, !53, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !60)
    #dbg_value(i32 %2, !54, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !60)
  %4 = zext i32 %2 to i64, !dbg !62
  %5 = getelementptr inbounds nuw i32, ptr addrspace(2) @weights, i64 %4, !dbg !62
  %6 = load i32, ptr addrspace(2) %5, align 4, !dbg !62, !tbaa !21
    #dbg_value(i32 %6, !55, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !60)
  %7 = load i32, ptr addrspace(1) %1, align 4, !dbg !63, !tbaa !64
    #dbg_value(i32 %7, !66, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !71)
  %8 = mul i32 %7, %7, !dbg !73
    #dbg_value(i32 %8, !56, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !74)
  %9 = add i32 %8, %6, !dbg !75
    #dbg_value(i32 %9, !55, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !60)
  %10 = getelementptr inbounds nuw i8, ptr addrspace(1) %1, i64 4, !dbg !76
  %11 = load i32, ptr addrspace(1) %10, align 4, !dbg !76, !tbaa !77
    #dbg_value(i32 %11, !66, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !78)
  %12 = mul i32 %11, %11, !dbg !80
    #dbg_value(i32 %12, !58, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !81)
  %13 = add i32 %9, %12, !dbg !82
    #dbg_value(i32 %13, !55, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !60)
  store i32 %13, ptr addrspace(1) %0, align 8, !dbg !83, !tbaa !84
  ret void, !dbg !88
}

; Function Attrs: alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite)
define dso_local spir_func void @__clang_ocl_kern_imp_test(ptr addrspace(1) noundef writeonly align 8 captures(none) initializes((0, 4)) %0, ptr addrspace(1) noundef readonly align 4 captures(none) %1, i32 noundef %2) local_unnamed_addr #1 !dbg !51 {
    #dbg_value(ptr addrspace(1) %0, !50, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !89)
    #dbg_value(ptr addrspace(1) %1, !53, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !89)
    #dbg_value(i32 %2, !54, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !89)
  %4 = zext i32 %2 to i64, !dbg !90
  %5 = getelementptr inbounds nuw i32, ptr addrspace(2) @weights, i64 %4, !dbg !90
  %6 = load i32, ptr addrspace(2) %5, align 4, !dbg !90, !tbaa !21
    #dbg_value(i32 %6, !55, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !89)
  %7 = load i32, ptr addrspace(1) %1, align 4, !dbg !91, !tbaa !64
    #dbg_value(i32 %7, !66, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !92)
  %8 = mul i32 %7, %7, !dbg !94
    #dbg_value(i32 %8, !56, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !95)
  %9 = add i32 %8, %6, !dbg !96
    #dbg_value(i32 %9, !55, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !89)
  %10 = getelementptr inbounds nuw i8, ptr addrspace(1) %1, i64 4, !dbg !97
  %11 = load i32, ptr addrspace(1) %10, align 4, !dbg !97, !tbaa !77
    #dbg_value(i32 %11, !66, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !98)
  %12 = mul i32 %11, %11, !dbg !100
    #dbg_value(i32 %12, !58, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !101)
  %13 = add i32 %9, %12, !dbg !102
    #dbg_value(i32 %13, !55, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !89)
  store i32 %13, ptr addrspace(1) %0, align 8, !dbg !103, !tbaa !84
  ret void, !dbg !104
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }
attributes #1 = { alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="false" }

!llvm.dbg.cu = !{!2}
!llvm.errno.tbaa = !{!21}
!llvm.module.flags = !{!16, !17, !18, !19}
!opencl.ocl.version = !{!20}
!opencl.spir.version = !{!20}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression(DW_OP_constu, 2, DW_OP_swap, DW_OP_xderef))
!1 = distinct !DIGlobalVariable(name: "weights", scope: !2, file: !3, line: 12, type: !11, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !3, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !4, globals: !10, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "debug.cl", directory: ".", checksumkind: CSK_MD5, checksum: "ff6a32433f77ad9052602649808cb526")
!4 = !{!5}
!5 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Level", file: !3, line: 10, baseType: !6, size: 32, elements: !7)
!6 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!7 = !{!8, !9}
!8 = !DIEnumerator(name: "LOW", value: 1)
!9 = !DIEnumerator(name: "HIGH", value: 2)
!10 = !{!0}
!11 = !DICompositeType(tag: DW_TAG_array_type, baseType: !12, size: 64, elements: !14)
!12 = !DIDerivedType(tag: DW_TAG_typedef, name: "uint", file: !13, line: 38, baseType: !6)
!13 = !DIFile(filename: "opencl-c-base.h", directory: "", checksumkind: CSK_MD5, checksum: "be11a690c37450a0034f006875ffc62b")
!14 = !{!15}
!15 = !DISubrange(count: 2)
!16 = !{i32 7, !"Dwarf Version", i32 5}
!17 = !{i32 2, !"Debug Info Version", i32 3}
!18 = !{i32 1, !"wchar_size", i32 4}
!19 = !{i32 7, !"frame-pointer", i32 2}
!20 = !{i32 3, i32 0}
!21 = !{!22, !22, i64 0}
!22 = !{!"int", !23, i64 0}
!23 = !{!"omnipotent char", !24, i64 0}
!24 = !{!"Simple C/C++ TBAA"}
!25 = distinct !DISubprogram(name: "test", scope: !3, file: !3, line: 20, type: !26, scopeLine: 20, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !40)
!26 = !DISubroutineType(cc: DW_CC_LLVM_DeviceKernel, types: !27)
!27 = !{null, !28, !35, !5}
!28 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !29, size: 64, dwarfAddressSpace: 1)
!29 = !DIDerivedType(tag: DW_TAG_typedef, name: "Node", file: !3, line: 6, baseType: !30)
!30 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Node", file: !3, line: 3, size: 128, elements: !31)
!31 = !{!32, !33}
!32 = !DIDerivedType(tag: DW_TAG_member, name: "value", scope: !30, file: !3, line: 4, baseType: !12, size: 32)
!33 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !30, file: !3, line: 5, baseType: !34, size: 64, offset: 64)
!34 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !30, size: 64, dwarfAddressSpace: 1)
!35 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !36, size: 64, dwarfAddressSpace: 1)
!36 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Pair", file: !3, line: 7, size: 64, elements: !37)
!37 = !{!38, !39}
!38 = !DIDerivedType(tag: DW_TAG_member, name: "value", scope: !36, file: !3, line: 8, baseType: !12, size: 32)
!39 = !DIDerivedType(tag: DW_TAG_member, name: "second", scope: !36, file: !3, line: 8, baseType: !12, size: 32, offset: 32)
!40 = !{!41, !42, !43}
!41 = !DILocalVariable(name: "node", arg: 1, scope: !25, file: !3, line: 20, type: !28)
!42 = !DILocalVariable(name: "pair", arg: 2, scope: !25, file: !3, line: 20, type: !35)
!43 = !DILocalVariable(name: "level", arg: 3, scope: !25, file: !3, line: 20, type: !5)
!49 = !DILocation(line: 0, scope: !25)
!50 = !DILocalVariable(name: "node", arg: 1, scope: !51, file: !3, line: 20, type: !28)
!51 = distinct !DISubprogram(name: "test", linkageName: "__clang_ocl_kern_imp_test", scope: !3, file: !3, line: 20, type: !26, scopeLine: 20, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !52)
!52 = !{!50, !53, !54, !55, !56, !58}
!53 = !DILocalVariable(name: "pair", arg: 2, scope: !51, file: !3, line: 20, type: !35)
!54 = !DILocalVariable(name: "level", arg: 3, scope: !51, file: !3, line: 20, type: !5)
!55 = !DILocalVariable(name: "sum", scope: !51, file: !3, line: 21, type: !12)
!56 = !DILocalVariable(name: "part", scope: !57, file: !3, line: 22, type: !12)
!57 = distinct !DILexicalBlock(scope: !51, file: !3, line: 22, column: 5)
!58 = !DILocalVariable(name: "part", scope: !59, file: !3, line: 22, type: !12)
!59 = distinct !DILexicalBlock(scope: !51, file: !3, line: 22, column: 5)
!60 = !DILocation(line: 0, scope: !51, inlinedAt: !61)
!61 = distinct !DILocation(line: 20, column: 81, scope: !25)
!62 = !DILocation(line: 21, column: 16, scope: !51, inlinedAt: !61)
!63 = !DILocation(line: 22, column: 22, scope: !57, inlinedAt: !61)
!64 = !{!65, !22, i64 0}
!65 = !{!"Pair", !22, i64 0, !22, i64 4}
!66 = !DILocalVariable(name: "x", arg: 1, scope: !67, file: !3, line: 14, type: !12)
!67 = distinct !DISubprogram(name: "square", scope: !3, file: !3, line: 14, type: !68, scopeLine: 14, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !70)
!68 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !69)
!69 = !{!12, !12}
!70 = !{!66}
!71 = !DILocation(line: 0, scope: !67, inlinedAt: !72)
!72 = distinct !DILocation(line: 22, column: 5, scope: !57, inlinedAt: !61)
!73 = !DILocation(line: 15, column: 14, scope: !67, inlinedAt: !72)
!74 = !DILocation(line: 0, scope: !57, inlinedAt: !61)
!75 = !DILocation(line: 22, column: 5, scope: !57, inlinedAt: !61)
!76 = !DILocation(line: 22, column: 35, scope: !59, inlinedAt: !61)
!77 = !{!65, !22, i64 4}
!78 = !DILocation(line: 0, scope: !67, inlinedAt: !79)
!79 = distinct !DILocation(line: 22, column: 5, scope: !59, inlinedAt: !61)
!80 = !DILocation(line: 15, column: 14, scope: !67, inlinedAt: !79)
!81 = !DILocation(line: 0, scope: !59, inlinedAt: !61)
!82 = !DILocation(line: 22, column: 5, scope: !59, inlinedAt: !61)
!83 = !DILocation(line: 23, column: 17, scope: !51, inlinedAt: !61)
!84 = !{!85, !22, i64 0}
!85 = !{!"Node", !22, i64 0, !86, i64 8}
!86 = !{!"p1 _ZTS4Node", !87, i64 0}
!87 = !{!"any pointer", !23, i64 0}
!88 = !DILocation(line: 24, column: 1, scope: !25)
!89 = !DILocation(line: 0, scope: !51)
!90 = !DILocation(line: 21, column: 16, scope: !51)
!91 = !DILocation(line: 22, column: 22, scope: !57)
!92 = !DILocation(line: 0, scope: !67, inlinedAt: !93)
!93 = distinct !DILocation(line: 22, column: 5, scope: !57)
!94 = !DILocation(line: 15, column: 14, scope: !67, inlinedAt: !93)
!95 = !DILocation(line: 0, scope: !57)
!96 = !DILocation(line: 22, column: 5, scope: !57)
!97 = !DILocation(line: 22, column: 35, scope: !59)
!98 = !DILocation(line: 0, scope: !67, inlinedAt: !99)
!99 = distinct !DILocation(line: 22, column: 5, scope: !59)
!100 = !DILocation(line: 15, column: 14, scope: !67, inlinedAt: !99)
!101 = !DILocation(line: 0, scope: !59)
!102 = !DILocation(line: 22, column: 5, scope: !59)
!103 = !DILocation(line: 23, column: 17, scope: !51)
!104 = !DILocation(line: 24, column: 1, scope: !51)
