// MLIR's debug-info attributes become LLVM's nodes, and come back from them.
// RUN: %spry --emit=llvm %s -o %t.ll
// RUN: llvm-as %t.ll -o - 2>&1 | llvm-dis | FileCheck %s
// RUN: llc -O0 -mtriple=x86_64-linux -filetype=obj %t.ll -o %t.o
// RUN: llvm-dwarfdump %t.o | FileCheck %s --check-prefix=DWARF
// RUN: %spry --emit=mlir %t.ll -o %t.mlir
// RUN: FileCheck %s --check-prefix=BACK < %t.mlir

// MLIR 22 cannot parse annotations after retained nodes, and crashes on one as extra data.
// RUN: sed -E 's/, (annotations|extraData) = .*/>/' %t.mlir | mlir-translate --mlir-to-llvmir | FileCheck %s --check-prefix=THEIRS

// CHECK-DAG: [[UNIT:![0-9]+]] = distinct !DICompileUnit(language: DW_LANG_C, {{.*}} globals: !
// CHECK-DAG: !{i32 2, !"Debug Info Version", i32 3}
// CHECK-DAG: [[LIST:![0-9]+]] = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "list"
// CHECK-DAG: !DIDerivedType(tag: DW_TAG_pointer_type, baseType: [[LIST]], size: 64)
// CHECK-DAG: [[WALK:![0-9]+]] = distinct !DISubprogram(name: "walk", {{.*}} unit: [[UNIT]], retainedNodes: {{.*}} annotations:
// CHECK-DAG: !DILocalVariable(name: "head", arg: 1, scope: [[WALK]]
// CHECK-DAG: !DILocation(line: 21, column: 2, scope: {{.*}}, inlinedAt:
// CHECK-NOT: name: "head"

// DWARF: DW_AT_name ("cell")
// DWARF: DW_TAG_LLVM_annotation
// DWARF-NEXT: DW_AT_name ("unit")
// DWARF-NEXT: DW_AT_const_value ("metres")
// DWARF: DW_AT_name ("walk")
// DWARF: DW_TAG_LLVM_annotation
// DWARF-NEXT: DW_AT_name ("profile")
// DWARF-NEXT: DW_AT_const_value ("hot")

// BACK-DAG: #llvm.di_composite_type<recId = distinct[[LIST:\[[0-9]+\]]]<>, isRecSelf = true>
// BACK-DAG: #llvm.di_composite_type<recId = distinct[[LIST]]<>, tag = DW_TAG_structure_type, name = "list"
// BACK-DAG: name = "cell", baseType = #di_basic_type, extraData = #llvm.di_annotation<name = "unit", value = "metres">>
// BACK-DAG: name = "walk", {{.*}} retainedNodes = #di_local_variable, annotations = #llvm.di_annotation<name = "profile", value = "hot">>
// BACK-DAG: loc(callsite(#loc{{[0-9]+}} at #loc{{[0-9]+}}))

// THEIRS: distinct !DISubprogram(name: "walk"

#file = #llvm.di_file<"list.c" in "src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#cell = #llvm.di_derived_type<tag = DW_TAG_typedef, name = "cell", baseType = #int, extraData = #llvm.di_annotation<name = "unit", value = "metres">>
#link = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>, sizeInBits = 64>
#list = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "list", sizeInBits = 64, elements = #llvm.di_derived_type<tag = DW_TAG_member, name = "next", baseType = #link, sizeInBits = 64>>
#pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #list, sizeInBits = 64>
#inside = #llvm.di_local_variable<scope = #llvm.di_subprogram<recId = distinct[2]<>, isRecSelf = true>, name = "head", file = #file, line = 10, arg = 1, type = #pointer>
#walk = #llvm.di_subprogram<recId = distinct[2]<>, id = distinct[3]<>, compileUnit = #unit, scope = #file, name = "walk", file = #file, line = 10, subprogramFlags = Definition, type = <types = #llvm.di_null_type, #pointer>, retainedNodes = #inside, annotations = #llvm.di_annotation<name = "profile", value = "hot">>
#head = #llvm.di_local_variable<scope = #walk, name = "head", file = #file, line = 10, arg = 1, type = #pointer>
#step = #llvm.di_subprogram<id = distinct[4]<>, compileUnit = #unit, scope = #file, name = "step", file = #file, line = 20, subprogramFlags = Definition>

llvm.mlir.global @total(0 : i32) {dbg_exprs = [#llvm.di_global_variable_expression<var = <scope = #unit, name = "total", file = #file, line = 1, type = #cell, isDefined = true>>]} : i32

llvm.func @walk(%p: !llvm.ptr) {
  llvm.intr.dbg.value #head = %p : !llvm.ptr loc("list.c":10:20)
  llvm.store %p, %p : !llvm.ptr, !llvm.ptr loc(callsite(fused<#step>["list.c":21:2] at "list.c":11:3))
  llvm.return loc("list.c":12:1)
} loc(fused<#walk>["list.c":10:1])
