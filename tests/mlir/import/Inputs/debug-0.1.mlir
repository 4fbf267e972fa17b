// What Spry 0.1 wrote for debug.ll. Never write it anew.
#di_basic_type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "unsigned int", sizeInBits = 32, encoding = DW_ATE_unsigned>
#di_composite_type = #llvm.di_composite_type<recId = distinct[0]<>, isRecSelf = true>
#di_file = #llvm.di_file<"debug.cl" in ".">
#di_null_type = #llvm.di_null_type
#di_subprogram = #llvm.di_subprogram<recId = distinct[1]<>, isRecSelf = true>
#di_subprogram1 = #llvm.di_subprogram<recId = distinct[2]<>, isRecSelf = true>
#di_subprogram2 = #llvm.di_subprogram<recId = distinct[3]<>, isRecSelf = true>
#loc = loc(unknown)
#di_compile_unit = #llvm.di_compile_unit<id = distinct[4]<>, sourceLanguage = DW_LANG_OpenCL, file = #di_file, isOptimized = true, emissionKind = Full, nameTableKind = None>
#di_composite_type1 = #llvm.di_composite_type<tag = DW_TAG_enumeration_type, name = "Level", file = #di_file, line = 10, baseType = #di_basic_type, sizeInBits = 32>
#di_derived_type = #llvm.di_derived_type<tag = DW_TAG_typedef, name = "uint", baseType = #di_basic_type>
#di_derived_type1 = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #di_composite_type, sizeInBits = 64, dwarfAddressSpace = 1>
#di_lexical_block = #llvm.di_lexical_block<scope = #di_subprogram1, file = #di_file, line = 22, column = 5>
#di_composite_type2 = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #di_derived_type, sizeInBits = 64, elements = #llvm.di_subrange<count = 2 : i64>>
#di_derived_type2 = #llvm.di_derived_type<tag = DW_TAG_member, name = "value", baseType = #di_derived_type, sizeInBits = 32>
#di_derived_type3 = #llvm.di_derived_type<tag = DW_TAG_member, name = "next", baseType = #di_derived_type1, sizeInBits = 64, offsetInBits = 64>
#di_derived_type4 = #llvm.di_derived_type<tag = DW_TAG_member, name = "second", baseType = #di_derived_type, sizeInBits = 32, offsetInBits = 32>
#di_local_variable = #llvm.di_local_variable<scope = #di_subprogram, name = "level", file = #di_file, line = 20, arg = 3, type = #di_composite_type1>
#di_local_variable1 = #llvm.di_local_variable<scope = #di_subprogram1, name = "level", file = #di_file, line = 20, arg = 3, type = #di_composite_type1>
#di_local_variable2 = #llvm.di_local_variable<scope = #di_subprogram1, name = "sum", file = #di_file, line = 21, type = #di_derived_type>
#di_local_variable3 = #llvm.di_local_variable<scope = #di_lexical_block, name = "part", file = #di_file, line = 22, type = #di_derived_type>
#di_local_variable4 = #llvm.di_local_variable<scope = #di_subprogram2, name = "x", file = #di_file, line = 14, arg = 1, type = #di_derived_type>
#di_subroutine_type = #llvm.di_subroutine_type<callingConvention = DW_CC_LLVM_SpirFunction, types = #di_derived_type, #di_derived_type>
#di_composite_type3 = #llvm.di_composite_type<recId = distinct[0]<>, tag = DW_TAG_structure_type, name = "Node", file = #di_file, line = 3, sizeInBits = 128, elements = #di_derived_type2, #di_derived_type3>
#di_composite_type4 = #llvm.di_composite_type<tag = DW_TAG_structure_type, name = "Pair", file = #di_file, line = 7, sizeInBits = 64, elements = #di_derived_type2, #di_derived_type4>
#di_global_variable = #llvm.di_global_variable<scope = #di_compile_unit, name = "weights", file = #di_file, line = 12, type = #di_composite_type2, isDefined = true>
#di_subprogram3 = #llvm.di_subprogram<recId = distinct[3]<>, id = distinct[5]<>, compileUnit = #di_compile_unit, scope = #di_file, name = "square", file = #di_file, line = 14, scopeLine = 14, subprogramFlags = "LocalToUnit|Definition|Optimized", type = #di_subroutine_type, retainedNodes = #di_local_variable4>
#di_derived_type5 = #llvm.di_derived_type<tag = DW_TAG_typedef, name = "Node", baseType = #di_composite_type3>
#di_derived_type6 = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #di_composite_type4, sizeInBits = 64, dwarfAddressSpace = 1>
#di_global_variable_expression = #llvm.di_global_variable_expression<var = #di_global_variable, expr = <[DW_OP_constu(2), DW_OP_swap, DW_OP_xderef]>>
#di_local_variable5 = #llvm.di_local_variable<scope = #di_subprogram3, name = "x", file = #di_file, line = 14, arg = 1, type = #di_derived_type>
#di_derived_type7 = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #di_derived_type5, sizeInBits = 64, dwarfAddressSpace = 1>
#di_local_variable6 = #llvm.di_local_variable<scope = #di_subprogram, name = "pair", file = #di_file, line = 20, arg = 2, type = #di_derived_type6>
#di_local_variable7 = #llvm.di_local_variable<scope = #di_subprogram1, name = "pair", file = #di_file, line = 20, arg = 2, type = #di_derived_type6>
#di_local_variable8 = #llvm.di_local_variable<scope = #di_subprogram, name = "node", file = #di_file, line = 20, arg = 1, type = #di_derived_type7>
#di_local_variable9 = #llvm.di_local_variable<scope = #di_subprogram1, name = "node", file = #di_file, line = 20, arg = 1, type = #di_derived_type7>
#di_subroutine_type1 = #llvm.di_subroutine_type<callingConvention = DW_CC_LLVM_DeviceKernel, types = #di_null_type, #di_derived_type7, #di_derived_type6, #di_composite_type1>
#di_subprogram4 = #llvm.di_subprogram<recId = distinct[1]<>, id = distinct[6]<>, compileUnit = #di_compile_unit, scope = #di_file, name = "test", file = #di_file, line = 20, scopeLine = 20, subprogramFlags = "Definition|Optimized", type = #di_subroutine_type1, retainedNodes = #di_local_variable8, #di_local_variable6, #di_local_variable>
#di_subprogram5 = #llvm.di_subprogram<recId = distinct[2]<>, id = distinct[7]<>, compileUnit = #di_compile_unit, scope = #di_file, name = "test", linkageName = "__clang_ocl_kern_imp_test", file = #di_file, line = 20, scopeLine = 20, subprogramFlags = "Definition|Optimized", type = #di_subroutine_type1, retainedNodes = #di_local_variable9, #di_local_variable7, #di_local_variable1, #di_local_variable2, #di_local_variable3, #di_local_variable3>
#di_lexical_block1 = #llvm.di_lexical_block<scope = #di_subprogram5, file = #di_file, line = 22, column = 5>
#di_local_variable10 = #llvm.di_local_variable<scope = #di_subprogram4, name = "node", file = #di_file, line = 20, arg = 1, type = #di_derived_type7>
#di_local_variable11 = #llvm.di_local_variable<scope = #di_subprogram4, name = "pair", file = #di_file, line = 20, arg = 2, type = #di_derived_type6>
#di_local_variable12 = #llvm.di_local_variable<scope = #di_subprogram4, name = "level", file = #di_file, line = 20, arg = 3, type = #di_composite_type1>
#di_local_variable13 = #llvm.di_local_variable<scope = #di_subprogram5, name = "node", file = #di_file, line = 20, arg = 1, type = #di_derived_type7>
#di_local_variable14 = #llvm.di_local_variable<scope = #di_subprogram5, name = "pair", file = #di_file, line = 20, arg = 2, type = #di_derived_type6>
#di_local_variable15 = #llvm.di_local_variable<scope = #di_subprogram5, name = "level", file = #di_file, line = 20, arg = 3, type = #di_composite_type1>
#di_local_variable16 = #llvm.di_local_variable<scope = #di_subprogram5, name = "sum", file = #di_file, line = 21, type = #di_derived_type>
#di_local_variable17 = #llvm.di_local_variable<scope = #di_lexical_block1, name = "part", file = #di_file, line = 22, type = #di_derived_type>
module attributes {llvm.data_layout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1", llvm.target_triple = "spir64", spry.attachments = {llvm.dbg.cu = [31 : index], llvm.errno.tbaa = [10 : index], llvm.module.flags = [[7 : i32, "Dwarf Version", 5 : i32], [2 : i32, "Debug Info Version", 3 : i32], [1 : i32, "wchar_size", 4 : i32], [7 : i32, "frame-pointer", 2 : i32]], opencl.ocl.version = [[3 : i32, 0 : i32]], opencl.spir.version = [[3 : i32, 0 : i32]]}, spry.metadata = [{expr = 33 : index, node = "DIGlobalVariableExpression", of = #di_global_variable_expression, var = 32 : index}, {distinct, file = 34 : index, flags = 536871168 : i64, line = 20 : i64, name = "test", node = "DISubprogram", of = #di_subprogram4, retainedNodes = [2 : index, 3 : index, 4 : index], scope = 34 : index, scopeLine = 20 : i64, spFlags = 24 : i64, type = 35 : index, unit = 31 : index}, {arg = 1 : i64, file = 34 : index, line = 20 : i64, name = "node", node = "DILocalVariable", of = #di_local_variable10, scope = 1 : index, type = 36 : index}, {arg = 2 : i64, file = 34 : index, line = 20 : i64, name = "pair", node = "DILocalVariable", of = #di_local_variable11, scope = 1 : index, type = 37 : index}, {arg = 3 : i64, file = 34 : index, line = 20 : i64, name = "level", node = "DILocalVariable", of = #di_local_variable12, scope = 1 : index, type = 38 : index}, {arg = 1 : i64, file = 34 : index, line = 20 : i64, name = "node", node = "DILocalVariable", of = #di_local_variable13, scope = 6 : index, type = 36 : index}, {distinct, file = 34 : index, flags = 536871168 : i64, line = 20 : i64, linkageName = "__clang_ocl_kern_imp_test", name = "test", node = "DISubprogram", of = #di_subprogram5, retainedNodes = [5 : index, 8 : index, 9 : index, 11 : index, 17 : index, 22 : index], scope = 34 : index, scopeLine = 20 : i64, spFlags = 24 : i64, type = 35 : index, unit = 31 : index}, {column = 81 : i64, distinct, line = 20 : i64, node = "DILocation", scope = 1 : index}, {arg = 2 : i64, file = 34 : index, line = 20 : i64, name = "pair", node = "DILocalVariable", of = #di_local_variable14, scope = 6 : index, type = 37 : index}, {arg = 3 : i64, file = 34 : index, line = 20 : i64, name = "level", node = "DILocalVariable", of = #di_local_variable15, scope = 6 : index, type = 38 : index}, {items = [39 : index, 39 : index, 0]}, {file = 34 : index, line = 21 : i64, name = "sum", node = "DILocalVariable", of = #di_local_variable16, scope = 6 : index, type = 40 : index}, {column = 5 : i64, distinct, file = 34 : index, line = 22 : i64, node = "DILexicalBlock", of = #di_lexical_block1, scope = 6 : index}, {items = [41 : index, 39 : index, 0]}, {arg = 1 : i64, file = 34 : index, line = 14 : i64, name = "x", node = "DILocalVariable", of = #di_local_variable5, scope = 15 : index, type = 40 : index}, {distinct, file = 34 : index, flags = 536871168 : i64, line = 14 : i64, name = "square", node = "DISubprogram", of = #di_subprogram3, retainedNodes = [14 : index], scope = 34 : index, scopeLine = 14 : i64, spFlags = 28 : i64, type = 42 : index, unit = 31 : index}, {column = 5 : i64, distinct, inlinedAt = 7 : index, line = 22 : i64, node = "DILocation", scope = 12 : index}, {file = 34 : index, line = 22 : i64, name = "part", node = "DILocalVariable", of = #di_local_variable17, scope = 12 : index, type = 40 : index}, {column = 35 : i64, inlinedAt = 7 : index, line = 22 : i64, node = "DILocation", scope = 43 : index}, {items = [41 : index, 39 : index, 4]}, {column = 5 : i64, distinct, inlinedAt = 7 : index, line = 22 : i64, node = "DILocation", scope = 43 : index}, {inlinedAt = 7 : index, node = "DILocation", scope = 43 : index}, {file = 34 : index, line = 22 : i64, name = "part", node = "DILocalVariable", scope = 43 : index, type = 40 : index}, {items = [16, 0, 22, 24], node = "DIExpression"}, {column = 5 : i64, inlinedAt = 7 : index, line = 22 : i64, node = "DILocation", scope = 43 : index}, {items = [44 : index, 39 : index, 0]}, {column = 5 : i64, distinct, line = 22 : i64, node = "DILocation", scope = 12 : index}, {column = 35 : i64, line = 22 : i64, node = "DILocation", scope = 43 : index}, {column = 5 : i64, distinct, line = 22 : i64, node = "DILocation", scope = 43 : index}, {node = "DILocation", scope = 43 : index}, {column = 5 : i64, line = 22 : i64, node = "DILocation", scope = 43 : index}, {distinct, emissionKind = 1 : i64, enums = [38 : index], file = 34 : index, globals = [0 : index], isOptimized = 1 : i64, language = 21 : i64, nameTableKind = 2 : i64, node = "DICompileUnit"}, {distinct, file = 34 : index, isDefinition = 1 : i64, line = 12 : i64, name = "weights", node = "DIGlobalVariable", scope = 31 : index, type = 45 : index}, {items = [16, 2, 22, 24], node = "DIExpression"}, {checksum = "ff6a32433f77ad9052602649808cb526", checksumkind = 1 : i64, directory = ".", filename = "debug.cl", node = "DIFile"}, {cc = 199 : i64, node = "DISubroutineType", types = [unit, 36 : index, 37 : index, 38 : index]}, {baseType = 46 : index, dwarfAddressSpace = 1 : i64, node = "DIDerivedType", size = 64 : i64, tag = 15 : i64}, {baseType = 47 : index, dwarfAddressSpace = 1 : i64, node = "DIDerivedType", size = 64 : i64, tag = 15 : i64}, {baseType = 48 : index, elements = [49 : index, 50 : index], file = 34 : index, line = 10 : i64, name = "Level", node = "DICompositeType", size = 32 : i64, tag = 4 : i64}, {items = ["int", 51 : index, 0]}, {baseType = 48 : index, file = 52 : index, line = 38 : i64, name = "uint", node = "DIDerivedType", tag = 22 : i64}, {items = ["Pair", 39 : index, 0, 39 : index, 4]}, {cc = 198 : i64, node = "DISubroutineType", types = [40 : index, 40 : index]}, {column = 5 : i64, distinct, file = 34 : index, line = 22 : i64, node = "DILexicalBlock", scope = 6 : index}, {items = ["Node", 39 : index, 0, 53 : index, 8]}, {baseType = 40 : index, elements = [54 : index], node = "DICompositeType", size = 64 : i64, tag = 1 : i64}, {baseType = 55 : index, file = 34 : index, line = 6 : i64, name = "Node", node = "DIDerivedType", tag = 22 : i64}, {distinct, elements = [56 : index, 57 : index], file = 34 : index, line = 7 : i64, name = "Pair", node = "DICompositeType", size = 64 : i64, tag = 19 : i64}, {encoding = 7 : i64, name = "unsigned int", node = "DIBasicType", size = 32 : i64, tag = 36 : i64}, {name = "LOW", node = "DIEnumerator", value = 1 : i64}, {name = "HIGH", node = "DIEnumerator", value = 2 : i64}, {items = ["omnipotent char", ["Simple C/C++ TBAA"], 0]}, {checksum = "be11a690c37450a0034f006875ffc62b", checksumkind = 1 : i64, filename = "opencl-c-base.h", node = "DIFile"}, {items = ["p1 _ZTS4Node", 58 : index, 0]}, {count = 2 : i64, node = "DISubrange"}, {distinct, elements = [59 : index, 60 : index], file = 34 : index, line = 3 : i64, name = "Node", node = "DICompositeType", size = 128 : i64, tag = 19 : i64}, {baseType = 40 : index, file = 34 : index, line = 8 : i64, name = "value", node = "DIDerivedType", scope = 47 : index, size = 32 : i64, tag = 13 : i64}, {baseType = 40 : index, file = 34 : index, line = 8 : i64, name = "second", node = "DIDerivedType", offset = 32 : i64, scope = 47 : index, size = 32 : i64, tag = 13 : i64}, {items = ["any pointer", 51 : index, 0]}, {baseType = 40 : index, file = 34 : index, line = 4 : i64, name = "value", node = "DIDerivedType", scope = 55 : index, size = 32 : i64, tag = 13 : i64}, {baseType = 61 : index, file = 34 : index, line = 5 : i64, name = "next", node = "DIDerivedType", offset = 64 : i64, scope = 55 : index, size = 64 : i64, tag = 13 : i64}, {baseType = 55 : index, dwarfAddressSpace = 1 : i64, node = "DIDerivedType", size = 64 : i64, tag = 15 : i64}], spry.source_filename = "debug.cl"} {
  llvm.mlir.global external local_unnamed_addr constant @weights(dense<[3, 4]> : tensor<2xi32>) {addr_space = 2 : i32, alignment = 4 : i64, dbg_exprs = [#di_global_variable_expression], dso_local} : !llvm.array<2 x i32> loc(#loc)
  llvm.func local_unnamed_addr spir_kernelcc @test(%arg0: !llvm.ptr<1> {llvm.align = 8 : i64, llvm.initializes = [0, 4], llvm.nocapture, llvm.noundef, llvm.writeonly} loc(unknown), %arg1: !llvm.ptr<1> {llvm.align = 4 : i64, llvm.nocapture, llvm.noundef, llvm.readonly} loc(unknown), %arg2: i32 {llvm.noundef} loc(unknown)) attributes {dso_local, memory_effects = #llvm.memory_effects<other = none, argMem = readwrite, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, no_unwind, passthrough = [["frame-pointer", "all"], "mustprogress", ["no-trapping-math", "true"], "nofree", "norecurse", "nosync", ["stack-protector-buffer-size", "8"], ["uniform-work-group-size", "false"]], will_return} {
    %0 = llvm.mlir.addressof @weights : !llvm.ptr<2> loc(#loc13)
    %1 = llvm.mlir.constant(4 : i64) : i64 loc(#loc13)
    llvm.intr.dbg.value #di_local_variable10 #llvm.di_expression<[DW_OP_constu(0), DW_OP_swap, DW_OP_xderef]> = %arg0 : !llvm.ptr<1> loc(#loc14)
    llvm.intr.dbg.value #di_local_variable11 #llvm.di_expression<[DW_OP_constu(0), DW_OP_swap, DW_OP_xderef]> = %arg1 : !llvm.ptr<1> loc(#loc14)
    llvm.intr.dbg.value #di_local_variable12 #llvm.di_expression<[DW_OP_constu(0), DW_OP_swap, DW_OP_xderef]> = %arg2 : i32 loc(#loc14)
    llvm.intr.dbg.value #di_local_variable13 #llvm.di_expression<[DW_OP_constu(0), DW_OP_swap, DW_OP_xderef]> = %arg0 : !llvm.ptr<1> loc(#loc27)
    llvm.intr.dbg.value #di_local_variable14 #llvm.di_expression<[DW_OP_constu(0), DW_OP_swap, DW_OP_xderef]> = %arg1 : !llvm.ptr<1> loc(#loc27)
    llvm.intr.dbg.value #di_local_variable15 #llvm.di_expression<[DW_OP_constu(0), DW_OP_swap, DW_OP_xderef]> = %arg2 : i32 loc(#loc27)
    %2 = llvm.zext %arg2 : i32 to i64 loc(#loc28)
    %3 = llvm.getelementptr inbounds|nuw %0[%2] : (!llvm.ptr<2>, i64) -> !llvm.ptr<2>, i32 loc(#loc28)
    %4 = llvm.load %3 {alignment = 4 : i64, spry.attachments = {tbaa = 10 : index}} : !llvm.ptr<2> -> i32 loc(#loc28)
    llvm.intr.dbg.value #di_local_variable16 #llvm.di_expression<[DW_OP_constu(0), DW_OP_swap, DW_OP_xderef]> = %4 : i32 loc(#loc27)
    %5 = llvm.load %arg1 {alignment = 4 : i64, spry.attachments = {tbaa = 13 : index}} : !llvm.ptr<1> -> i32 loc(#loc29)
    llvm.intr.dbg.value #di_local_variable5 #llvm.di_expression<[DW_OP_constu(0), DW_OP_swap, DW_OP_xderef]> = %5 : i32 loc(#loc48)
    %6 = llvm.mul %5, %5 : i32 loc(#loc49)
    llvm.intr.dbg.value #di_local_variable17 #llvm.di_expression<[DW_OP_constu(0), DW_OP_swap, DW_OP_xderef]> = %6 : i32 loc(#loc31)
    %7 = llvm.add %6, %4 : i32 loc(#loc30)
    llvm.intr.dbg.value #di_local_variable16 #llvm.di_expression<[DW_OP_constu(0), DW_OP_swap, DW_OP_xderef]> = %7 : i32 loc(#loc27)
    %8 = llvm.getelementptr inbounds|nuw %arg1[%1] : (!llvm.ptr<1>, i64) -> !llvm.ptr<1>, i8 loc(#loc40)
    %9 = llvm.load %8 {alignment = 4 : i64, spry.attachments = {tbaa = 19 : index}} : !llvm.ptr<1> -> i32 loc(#loc40)
    llvm.intr.dbg.value #di_local_variable5 #llvm.di_expression<[DW_OP_constu(0), DW_OP_swap, DW_OP_xderef]> = %9 : i32 loc(#loc50)
    %10 = llvm.mul %9, %9 : i32 loc(#loc51)
    llvm.intr.dbg.value #di_local_variable17 #llvm.di_expression<[DW_OP_constu(0), DW_OP_swap, DW_OP_xderef]> = %10 : i32 {spry.record = [0, 22 : index, 23 : index], spry.record_value} loc(#loc42)
    %11 = llvm.add %7, %10 : i32 loc(#loc43)
    llvm.intr.dbg.value #di_local_variable16 #llvm.di_expression<[DW_OP_constu(0), DW_OP_swap, DW_OP_xderef]> = %11 : i32 loc(#loc27)
    llvm.store %11, %arg0 {alignment = 8 : i64, spry.attachments = {tbaa = 25 : index}} : i32, !llvm.ptr<1> loc(#loc33)
    llvm.return loc(#loc19)
  } loc(#loc13)
  llvm.func local_unnamed_addr spir_funccc @__clang_ocl_kern_imp_test(%arg0: !llvm.ptr<1> {llvm.align = 8 : i64, llvm.initializes = [0, 4], llvm.nocapture, llvm.noundef, llvm.writeonly} loc(unknown), %arg1: !llvm.ptr<1> {llvm.align = 4 : i64, llvm.nocapture, llvm.noundef, llvm.readonly} loc(unknown), %arg2: i32 {llvm.noundef} loc(unknown)) attributes {always_inline, dso_local, memory_effects = #llvm.memory_effects<other = none, argMem = readwrite, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, no_unwind, passthrough = [["frame-pointer", "all"], "mustprogress", ["no-trapping-math", "true"], "nofree", "norecurse", "nosync", ["stack-protector-buffer-size", "8"], ["uniform-work-group-size", "false"]], will_return} {
    %0 = llvm.mlir.addressof @weights : !llvm.ptr<2> loc(#loc20)
    %1 = llvm.mlir.constant(4 : i64) : i64 loc(#loc20)
    llvm.intr.dbg.value #di_local_variable13 #llvm.di_expression<[DW_OP_constu(0), DW_OP_swap, DW_OP_xderef]> = %arg0 : !llvm.ptr<1> loc(#loc15)
    llvm.intr.dbg.value #di_local_variable14 #llvm.di_expression<[DW_OP_constu(0), DW_OP_swap, DW_OP_xderef]> = %arg1 : !llvm.ptr<1> loc(#loc15)
    llvm.intr.dbg.value #di_local_variable15 #llvm.di_expression<[DW_OP_constu(0), DW_OP_swap, DW_OP_xderef]> = %arg2 : i32 loc(#loc15)
    %2 = llvm.zext %arg2 : i32 to i64 loc(#loc17)
    %3 = llvm.getelementptr inbounds|nuw %0[%2] : (!llvm.ptr<2>, i64) -> !llvm.ptr<2>, i32 loc(#loc17)
    %4 = llvm.load %3 {alignment = 4 : i64, spry.attachments = {tbaa = 10 : index}} : !llvm.ptr<2> -> i32 loc(#loc17)
    llvm.intr.dbg.value #di_local_variable16 #llvm.di_expression<[DW_OP_constu(0), DW_OP_swap, DW_OP_xderef]> = %4 : i32 loc(#loc15)
    %5 = llvm.load %arg1 {alignment = 4 : i64, spry.attachments = {tbaa = 13 : index}} : !llvm.ptr<1> -> i32 loc(#loc23)
    llvm.intr.dbg.value #di_local_variable5 #llvm.di_expression<[DW_OP_constu(0), DW_OP_swap, DW_OP_xderef]> = %5 : i32 loc(#loc44)
    %6 = llvm.mul %5, %5 : i32 loc(#loc45)
    llvm.intr.dbg.value #di_local_variable17 #llvm.di_expression<[DW_OP_constu(0), DW_OP_swap, DW_OP_xderef]> = %6 : i32 loc(#loc25)
    %7 = llvm.add %6, %4 : i32 loc(#loc24)
    llvm.intr.dbg.value #di_local_variable16 #llvm.di_expression<[DW_OP_constu(0), DW_OP_swap, DW_OP_xderef]> = %7 : i32 loc(#loc15)
    %8 = llvm.getelementptr inbounds|nuw %arg1[%1] : (!llvm.ptr<1>, i64) -> !llvm.ptr<1>, i8 loc(#loc35)
    %9 = llvm.load %8 {alignment = 4 : i64, spry.attachments = {tbaa = 19 : index}} : !llvm.ptr<1> -> i32 loc(#loc35)
    llvm.intr.dbg.value #di_local_variable5 #llvm.di_expression<[DW_OP_constu(0), DW_OP_swap, DW_OP_xderef]> = %9 : i32 loc(#loc46)
    %10 = llvm.mul %9, %9 : i32 loc(#loc47)
    llvm.intr.dbg.value #di_local_variable17 #llvm.di_expression<[DW_OP_constu(0), DW_OP_swap, DW_OP_xderef]> = %10 : i32 {spry.record = [0, 22 : index, 23 : index], spry.record_value} loc(#loc37)
    %11 = llvm.add %7, %10 : i32 loc(#loc38)
    llvm.intr.dbg.value #di_local_variable16 #llvm.di_expression<[DW_OP_constu(0), DW_OP_swap, DW_OP_xderef]> = %11 : i32 loc(#loc15)
    llvm.store %11, %arg0 {alignment = 8 : i64, spry.attachments = {tbaa = 25 : index}} : i32, !llvm.ptr<1> loc(#loc18)
    llvm.return loc(#loc21)
  } loc(#loc20)
} loc(#loc)
#loc1 = loc("debug.cl":20:0)
#loc2 = loc("debug.cl":0:0)
#loc3 = loc("debug.cl":20:81)
#loc4 = loc("debug.cl":21:16)
#loc5 = loc("debug.cl":22:22)
#loc6 = loc("debug.cl":22:5)
#loc7 = loc("debug.cl":15:14)
#loc8 = loc("debug.cl":22:35)
#loc9 = loc("debug.cl":23:17)
#loc10 = loc("debug.cl":24:1)
#loc11 = loc(fused<#di_subprogram3>[#loc2])
#loc12 = loc(fused<#di_subprogram3>[#loc7])
#loc13 = loc(fused<#di_subprogram4>[#loc1])
#loc14 = loc(fused<#di_subprogram4>[#loc2])
#loc15 = loc(fused<#di_subprogram5>[#loc2])
#loc16 = loc(fused<#di_subprogram4>[#loc3])
#loc17 = loc(fused<#di_subprogram5>[#loc4])
#loc18 = loc(fused<#di_subprogram5>[#loc9])
#loc19 = loc(fused<#di_subprogram4>[#loc10])
#loc20 = loc(fused<#di_subprogram5>[#loc1])
#loc21 = loc(fused<#di_subprogram5>[#loc10])
#loc22 = loc(fused<7 : index>[#loc16])
#loc23 = loc(fused<#di_lexical_block1>[#loc5])
#loc24 = loc(fused<#di_lexical_block1>[#loc6])
#loc25 = loc(fused<#di_lexical_block1>[#loc2])
#loc26 = loc(fused<#di_lexical_block1>[#loc8])
#loc27 = loc(callsite(#loc15 at #loc22))
#loc28 = loc(callsite(#loc17 at #loc22))
#loc29 = loc(callsite(#loc23 at #loc22))
#loc30 = loc(callsite(#loc24 at #loc22))
#loc31 = loc(callsite(#loc25 at #loc22))
#loc32 = loc(callsite(#loc26 at #loc22))
#loc33 = loc(callsite(#loc18 at #loc22))
#loc34 = loc(fused<26 : index>[#loc24])
#loc35 = loc(fused<27 : index>[#loc26])
#loc36 = loc(fused<28 : index>[#loc24])
#loc37 = loc(fused<29 : index>[#loc25])
#loc38 = loc(fused<30 : index>[#loc24])
#loc39 = loc(fused<16 : index>[#loc30])
#loc40 = loc(fused<18 : index>[#loc32])
#loc41 = loc(fused<20 : index>[#loc30])
#loc42 = loc(fused<21 : index>[#loc31])
#loc43 = loc(fused<24 : index>[#loc30])
#loc44 = loc(callsite(#loc11 at #loc34))
#loc45 = loc(callsite(#loc12 at #loc34))
#loc46 = loc(callsite(#loc11 at #loc36))
#loc47 = loc(callsite(#loc12 at #loc36))
#loc48 = loc(callsite(#loc11 at #loc39))
#loc49 = loc(callsite(#loc12 at #loc39))
#loc50 = loc(callsite(#loc11 at #loc41))
#loc51 = loc(callsite(#loc12 at #loc41))
