; Every node of debug info, and every debug record.
; RUN: bash %S/Inputs/round-trip.sh %s %t
; RUN: FileCheck %s < %t.text.ll
; CHECK: #dbg_assign(i32 %a,
source_filename = "debug-info"

@g = global i32 0, !dbg !20

define void @f(i32 %a, i1 %c) !dbg !30 {
entry:
  %slot = alloca i32, !DIAssignID !40
    #dbg_declare(ptr %slot, !31, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !35)
    #dbg_assign(i32 %a, !31, !DIExpression(), !40, ptr %slot, !DIExpression(DW_OP_plus_uconst, 4), !35)
    #dbg_value(i32 %later, !31, !DIExpression(DW_OP_LLVM_fragment, 0, 16), !35)
    #dbg_value(!DIArgList(i32 %a, i32 7), !31, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_stack_value), !35)
    #dbg_value(!DIArgList(i32 %a), !31, !DIExpression(DW_OP_LLVM_arg, 0), !35)
    #dbg_value(i32 poison, !31, !DIExpression(), !35)
    #dbg_value(!{}, !31, !DIExpression(), !35)
    #dbg_declare_value(ptr %slot, !31, !DIExpression(), !35)
  %later = add i32 %a, 1, !dbg !35
  br label %loop, !dbg !35
loop:
  %i = phi i32 [ 0, %entry ], [ %i, %loop ], !dbg !36
    #dbg_value(i32 %i, !31, !DIExpression(), !35)
    #dbg_label(!34, !35)
  br i1 %c, label %loop, label %done, !dbg !37, !llvm.loop !38
done:
  ret void, !dbg !DILocation(line: 0, scope: !30)
}

!llvm.dbg.cu = !{!0, !60}
!llvm.module.flags = !{!2}
!others = !{!8, !9, !10, !11, !12, !13, !14, !15, !16, !17, !18, !19}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "p", isOptimized: true, flags: "-g", runtimeVersion: 2, splitDebugFilename: "s", emissionKind: FullDebug, enums: !{!5}, retainedTypes: !{!3}, globals: !{!20}, imports: !{!24}, macros: !{!25}, dwoId: 18446744073709551615, splitDebugInlining: false, debugInfoForProfiling: true, nameTableKind: None, rangesBaseAddress: true, sysroot: "/", sdk: "k")
!1 = !DIFile(filename: "a.cl", directory: "", checksumkind: CSK_MD5, checksum: "000102030405060708090a0b0c0d0e0f", source: "int g;\0A")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed, flags: DIFlagBigEndian)
!4 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64, dwarfAddressSpace: 0)
!5 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "e", file: !1, line: 3, baseType: !3, size: 32, flags: DIFlagEnumClass, elements: !{!DIEnumerator(name: "a", value: -1), !DIEnumerator(name: "b", value: 0), !DIEnumerator(name: "c", value: 18446744073709551615, isUnsigned: true)})
!6 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "c", scope: !22, file: !1, line: 4, size: 96, align: 32, flags: DIFlagPublic | DIFlagVirtualInheritance, elements: !{!7}, runtimeLang: DW_LANG_C, vtableHolder: !6, templateParams: !{!DITemplateTypeParameter(name: "T", type: !3, defaulted: true), !DITemplateValueParameter(name: "N", type: !3, value: i8 0)}, identifier: "_c", annotations: !{!{!"a", !"b"}})
!7 = !DIDerivedType(tag: DW_TAG_member, name: "m", scope: !6, file: !1, line: 5, baseType: !4, size: 3, align: 8, offset: 64, flags: DIFlagBitField, extraData: i64 0)
!8 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, elements: !{!DISubrange(count: 0), !DISubrange(count: -1, lowerBound: 0), !DISubrange(lowerBound: -2, upperBound: !21, stride: !DIExpression(DW_OP_deref))}, dataLocation: !DIExpression(), associated: !21, allocated: !21, rank: !DIExpression(DW_OP_dup))
!9 = !DIGenericSubrange(count: !21, lowerBound: !DIExpression(DW_OP_over), stride: !21)
!10 = !DIStringType(name: "s", stringLength: !21, stringLengthExpression: !DIExpression(), stringLocationExpression: !DIExpression(DW_OP_deref), size: 8, align: 8, encoding: DW_ATE_UTF)
!11 = !DIModule(scope: null, name: "m", configMacros: "-D", includePath: "i", apinotes: "n", file: !1, line: 2, isDecl: true)
!12 = !DICommonBlock(scope: !30, declaration: !21, name: "b", file: !1, line: 9)
!13 = !DIObjCProperty(name: "p", file: !1, line: 1, setter: "same", getter: "same", attributes: 7, type: !3)
!14 = !GenericDINode(tag: DW_TAG_entry_point, header: "h")
!15 = !DISubrangeType(name: "r", file: !1, line: 1, size: 8, align: 8, baseType: !3, lowerBound: !21, upperBound: !DIExpression())
!16 = !DIFixedPointType(name: "x", size: 16, encoding: DW_ATE_signed_fixed, kind: Decimal, factor: -2)
!17 = !DIBasicType(tag: DW_TAG_unspecified_type, name: "u")
!18 = !DISubprogram(name: "v", scope: !6, type: !32, containingType: !6, virtualIndex: 3, thisAdjustment: -8, spFlags: DISPFlagPureVirtual, thrownTypes: !{!4}, targetFuncName: "t")
!19 = !DISubprogram(name: "d", spFlags: 0)
!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression())
!21 = distinct !DIGlobalVariable(name: "g", linkageName: "_g", scope: !0, file: !1, line: 1, type: !3, isLocal: true, isDefinition: false, align: 64)
!22 = !DINamespace(name: "n", scope: null, exportSymbols: true)
!24 = !DIImportedEntity(tag: DW_TAG_imported_module, name: "i", scope: !0, entity: !22, file: !1, line: 2)
!25 = !DIMacroFile(line: 1, file: !1, nodes: !{!DIMacro(type: DW_MACINFO_define, line: 2, name: "M", value: "1")})
!30 = distinct !DISubprogram(name: "f", linkageName: "_f", scope: !1, file: !1, line: 7, type: !32, scopeLine: 8, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, declaration: !19, retainedNodes: !{!31, !34})
!31 = !DILocalVariable(name: "a", arg: 1, scope: !30, file: !1, line: 7, type: !3, flags: DIFlagArtificial, align: 32)
!32 = !DISubroutineType(flags: DIFlagLValueReference, cc: DW_CC_LLVM_SpirFunction, types: !{null, !3})
!33 = distinct !DILexicalBlock(scope: !30, file: !1, line: 9, column: 2)
!34 = !DILabel(scope: !30, name: "l", file: !1, line: 10, column: 3, isArtificial: true)
!35 = !DILocation(line: 8, column: 3, scope: !30)
!36 = !DILocation(line: 9, column: 1, scope: !DILexicalBlockFile(scope: !33, file: !1, discriminator: 4), isImplicitCode: true)
!37 = !DILocation(line: 2, scope: !33, inlinedAt: !39)
!38 = distinct !{!38, !35, !37}
!39 = distinct !DILocation(line: 11, column: 5, scope: !30)
!40 = distinct !DIAssignID()
!60 = distinct !DICompileUnit(sourceLanguageName: DW_LNAME_C, sourceLanguageVersion: 201112, file: !1)
