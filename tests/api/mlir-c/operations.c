// Contexts, operations, blocks, regions, values, symbol tables and printing.
#include "support.h"

static const char loop[] = "llvm.func @f(%a: i32, %c: i1) -> i32 {\n"
                           "  %0 = llvm.add %a, %a : i32\n"
                           "  %1 = llvm.mul %0, %a : i32\n"
                           "  llvm.cond_br %c, ^bb1(%0 : i32), ^bb1(%1 : i32)\n"
                           "^bb1(%r: i32):\n"
                           "  llvm.return %r : i32\n"
                           "}\n";

static MlirOperation create(const char *name, intptr_t result_count, const MlirType *results,
                            intptr_t region_count, const MlirRegion *regions) {
    MlirOperationState state = mlirOperationStateGet(ref(name), here);
    mlirOperationStateAddResults(&state, result_count, results);
    mlirOperationStateAddOwnedRegions(&state, region_count, regions);
    return mlirOperationCreate(&state);
}

static MlirWalkResult gather_name(MlirOperation op, void *unused) {
    gather(mlirIdentifierStr(mlirOperationGetName(op)), unused);
    gather(ref(" "), unused);
    return MlirWalkResultAdvance;
}

static const char *names_in(MlirOperation op, MlirWalkOrder order) {
    mlirOperationWalk(op, gather_name, NULL, order);
    return gathered();
}

TEST(dialects) {
    MlirDialectRegistry registry = mlirDialectRegistryCreate();
    MlirContext other = mlirContextCreateWithRegistry(registry, false);
    assert_null(mlirContextGetOrLoadDialect(other, ref("llvm")).ptr);
    assert_true(mlirContextIsRegisteredOperation(other, ref("builtin.module")));
    mlirDialectHandleInsertDialect(mlirGetDialectHandle__llvm__(), registry);
    mlirContextAppendDialectRegistry(other, registry);
    mlirDialectRegistryDestroy(registry);
    assert_int_equal(mlirContextGetNumRegisteredDialects(other), 2);
    assert_int_equal(mlirContextGetNumLoadedDialects(other), 1);
    assert_false(mlirContextIsRegisteredOperation(other, ref("llvm.add")));
    assert_same(mlirDialectGetContext(mlirContextGetOrLoadDialect(other, ref("llvm"))), other);
    assert_true(mlirContextIsRegisteredOperation(other, ref("llvm.add")));
    assert_false(mlirContextIsRegisteredOperation(other, ref("llvm.plus")));
    assert_false(mlirTypeEqual(mlirF32TypeGet(other), f32));
    assert_same(mlirTypeGetTypeID(mlirF32TypeGet(other)), mlirTypeGetTypeID(f32));
    mlirContextDestroy(other);
}

static MlirLogicalResult pass_on(MlirDiagnostic diagnostic, void *calls) {
    *(int *)calls += mlirDiagnosticGetSeverity(diagnostic) == MlirDiagnosticError;
    return mlirLogicalResultFailure();
}

static void count_deletion(void *calls) {
    *(int *)calls += 100;
}

TEST(handlers) {
    int calls = 0;
    MlirDiagnosticHandlerID id =
        mlirContextAttachDiagnosticHandler(ctx, pass_on, &calls, count_deletion);
    assert_reported(mlirEmitError(here, "100%s wrong"), "100%s wrong");
    assert_same(last_error_location, here);
    mlirContextDetachDiagnosticHandler(ctx, id);
    assert_refused(mlirOperationCreateParse(ctx, ref("\n  %"), ref("bad.mlir")).ptr, "");
    assert_contains(TEXT(last_error_location), "\"bad.mlir\":2:");
    assert_int_equal(calls, 101);
}

TEST(operands_and_uses) {
    MlirOperation module = parse_module(loop), add = find(module, "llvm.add");
    MlirOperation mul = find(module, "llvm.mul"), branch = find(module, "llvm.cond_br");
    MlirValue a = mlirOperationGetOperand(add, 0), sum = mlirOperationGetResult(add, 0);
    assert_true(mlirValueIsABlockArgument(a) && mlirValueIsAOpResult(sum));
    assert_same(mlirBlockArgumentGetOwner(a), mlirOperationGetBlock(add));
    assert_same(mlirOpResultGetOwner(sum), add);
    assert_int_equal(mlirOperationGetNumOperands(branch), 3);
    MlirOpOperand use = mlirValueGetFirstUse(mlirOperationGetResult(mul, 0));
    assert_same(mlirOpOperandGetOwner(use), branch);
    assert_int_equal(mlirOpOperandGetOperandNumber(use), 2);
    assert_true(mlirOpOperandIsNull(mlirOpOperandGetNextUse(use)));

    mlirValueReplaceAllUsesExcept(a, sum, 1, &add);
    assert_text(mul, "%1 = llvm.mul %0, %0 : i32");
    assert_text(sum, "%0 = llvm.add %arg0, %arg0 : i32");
    mlirOperationReplaceUsesOfWith(branch, sum, a);
    assert_text(branch, "llvm.cond_br %arg1, ^bb1(%arg0 : i32), ^bb1(%1 : i32)");
    mlirValueReplaceAllUsesOfWith(sum, a);
    assert_true(mlirOperationIsBeforeInBlock(add, mul) && !mlirOperationIsBeforeInBlock(add, add));
    mlirOperationMoveAfter(add, mul);
    assert_true(mlirOperationIsBeforeInBlock(mul, add) &&
                !mlirOperationIsBeforeInBlock(branch, mul));
    mlirOperationDestroy(add);
    assert_true(mlirOperationVerify(module));
    assert_string_equal(names_in(module, MlirWalkPostOrder),
                        "llvm.mul llvm.cond_br llvm.return llvm.func builtin.module ");
    mlirOperationDestroy(module);
}

// A file location is packed into its handle and its operation, which must never show.
TEST(places_of_operations) {
    static const unsigned places[][2] = {
        {0, 0}, {0, 1}, {127, 511}, {128, 512}, {UINT32_MAX, UINT32_MAX}};
    MlirOperation module = parse_module(loop), mul = find(module, "llvm.mul");
    assert_contains(TEXT(mlirValueGetLocation(mlirOperationGetResult(mul, 0))), ":3:8)");
    MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
    mlirOpPrintingFlagsEnableDebugInfo(flags, true, false);
    for (intptr_t i = 0; i < COUNT(places); i++) {
        char text[64];
        (void)snprintf(text, sizeof text, "loc(\"a\":%u:%u)", places[i][0], places[i][1]);
        MlirLocation place = mlirLocationFileLineColGet(ctx, ref("a"), places[i][0], places[i][1]);
        assert_same(mlirLocationFromAttribute(parse_attr(text)), place);
        assert_reported(mlirEmitError(place, "wrong"), "wrong");
        assert_same(last_error_location, place);
        mlirOperationSetLocation(mul, place);
        MlirOperation copy = mlirOperationClone(mul);
        mlirOperationPrintWithFlags(module, flags, gather, NULL);
        assert_contains(gathered(), text);
        assert_same(mlirOperationGetLocation(mul), place);
        assert_same(mlirOperationGetLocation(copy), place);
        mlirOperationDestroy(copy);
    }
    mlirOperationSetLocation(mul, here);
    mlirValueSetType(mlirOperationGetResult(mul, 0), f32);
    assert_refused(mlirOperationVerify(mul), "");
    assert_same(last_error_location, here);
    mlirOpPrintingFlagsDestroy(flags);
    mlirOperationDestroy(module);
}

TEST(blocks_and_arguments) {
    MlirOperation module = parse_module(loop), branch = find(module, "llvm.cond_br");
    MlirBlock entry = mlirOperationGetBlock(branch), exit = mlirBlockGetNextInRegion(entry);
    assert_same(mlirBlockGetTerminator(entry), branch);
    assert_int_equal(mlirBlockGetNumSuccessors(entry), 2);
    assert_same(mlirBlockGetSuccessor(entry, 1), exit);
    assert_int_equal(mlirBlockGetNumPredecessors(exit), 2);
    assert_same(mlirBlockGetPredecessor(exit, 1), entry);
    MlirValue old = mlirBlockGetArgument(exit, 0),
              added = mlirBlockInsertArgument(exit, 0, f32, here);
    assert_int_equal(mlirBlockArgumentGetArgNumber(old), 1);
    assert_same(mlirValueGetLocation(added), here);
    assert_text(added, "<block argument> of type 'f32' at index: 0");
    assert_refused(mlirOperationVerify(module), "");
    mlirBlockEraseArgument(exit, 0);
    assert_true(mlirOperationVerify(module));
    mlirOperationDestroy(module);
}

TEST(building_without_a_context) {
    mlirContextSetAllowUnregisteredDialects(ctx, true);
    MlirRegion regions[] = {mlirRegionCreate(), mlirRegionCreate(), mlirRegionCreate()};
    MlirBlock blocks[4];
    for (int i = 0; i < 4; i++)
        blocks[i] = mlirBlockCreate(0, NULL, NULL);
    mlirRegionAppendOwnedBlock(regions[0], blocks[1]);
    mlirRegionInsertOwnedBlockAfter(regions[0], (MlirBlock){NULL}, blocks[0]);
    mlirRegionInsertOwnedBlock(regions[2], 0, blocks[3]);
    mlirRegionInsertOwnedBlockBefore(regions[2], blocks[3], blocks[2]);
    MlirOperation c = create("t.c", EMPTY, EMPTY);
    mlirBlockAppendOwnedOperation(blocks[1], c);
    mlirBlockInsertOwnedOperationAfter(blocks[1], (MlirOperation){NULL},
                                       create("t.a", EMPTY, EMPTY));
    mlirBlockInsertOwnedOperationBefore(blocks[1], c, create("t.b", EMPTY, EMPTY));
    mlirBlockInsertOwnedOperation(blocks[3], 0, create("t.d", EMPTY, EMPTY));
    MlirOperation outer = create("t.outer", TYPES(i1, f32), COUNT(regions), regions);
    assert_string_equal(names_in(outer, MlirWalkPreOrder), "t.outer t.a t.b t.c t.d ");
    assert_same(mlirOperationGetParentOperation(c), outer);
    assert_int_equal(mlirOpResultGetResultNumber(mlirOperationGetResult(outer, 1)), 1);
    assert_null(mlirOperationGetTypeID(outer).ptr);

    MlirOperation copy = mlirOperationClone(outer);
    MlirRegion first = mlirOperationGetFirstRegion(outer);
    assert_same(mlirRegionGetNextInOperation(first), mlirOperationGetRegion(outer, 1));
    mlirRegionTakeBody(first, mlirOperationGetRegion(outer, 2));
    assert_same(mlirRegionGetFirstBlock(first), blocks[2]);
    assert_string_equal(names_in(outer, MlirWalkPreOrder), "t.outer t.d ");
    mlirBlockDetach(blocks[3]);
    mlirOperationDestroy(outer);
    assert_null(mlirBlockGetParentOperation(blocks[3]).ptr);
    mlirBlockDestroy(blocks[3]);
    assert_string_equal(names_in(copy, MlirWalkPostOrder), "t.a t.b t.c t.d t.outer ");
    mlirOperationDestroy(copy);
}

TEST(attributes_of_operations) {
    MlirOperation module = parse_module(loop), function = find(module, "llvm.func");
    assert_true(mlirOperationHasInherentAttributeByName(function, ref("section")));
    assert_false(mlirOperationHasInherentAttributeByName(function, ref("my.note")));
    mlirOperationSetInherentAttributeByName(function, ref("sym_name"), string("g"));
    mlirOperationSetDiscardableAttributeByName(function, ref("my.note"), string("n"));
    assert_contains(TEXT(function),
                    "llvm.func @g(%arg0: i32, %arg1: i1) -> i32 attributes {my.note = \"n\"}");
    assert_int_equal(mlirOperationGetNumDiscardableAttributes(function), 1);
    assert_same(mlirOperationGetDiscardableAttribute(function, 0).attribute, string("n"));
    assert_same(mlirOperationGetAttributeByName(function, ref("sym_name")), string("g"));
    assert_null(mlirOperationGetDiscardableAttributeByName(function, ref("sym_name")).ptr);
    assert_true(mlirOperationRemoveDiscardableAttributeByName(function, ref("my.note")));
    assert_false(mlirOperationRemoveAttributeByName(function, ref("my.note")));
    mlirOperationDestroy(module);
}

// MLIR 22's C API cannot set these.
TEST(overflow_and_address_flags) {
    MlirOperation module =
        parse_module("llvm.func @f(%a: i32, %p: !llvm.ptr) {\n"
                     "  %0 = llvm.add %a, %a : i32\n"
                     "  %1 = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i8\n"
                     "  llvm.return\n}");
    MlirOperation add = find(module, "llvm.add"), gep = find(module, "llvm.getelementptr");
    mlirOperationSetInherentAttributeByName(add, ref("overflowFlags"),
                                            parse_attr("#llvm.overflow<nsw>"));
    mlirOperationSetAttributeByName(gep, ref("noWrapFlags"), mlirIntegerAttrGet(i32, 3));
    assert_text(add, "%0 = llvm.add %arg0, %arg0 overflow<nsw> : i32");
    assert_contains(TEXT(gep), "llvm.getelementptr inbounds %arg1[1]");
    mlirOperationDestroy(module);
}

static void gather_table(MlirOperation op, bool all_uses_visible, void *unused) {
    MlirAttribute name =
        mlirOperationGetAttributeByName(op, mlirSymbolTableGetSymbolAttributeName());
    gather(mlirStringAttrGetValue(name), unused);
    gather(ref(all_uses_visible ? "+" : "-"), unused);
}

TEST(symbol_tables) {
    MlirOperation module =
        parse_module("module @m {\n llvm.func @g()\n"
                     " llvm.func @f() {\n llvm.call @g() : () -> ()\n llvm.return\n }\n"
                     " module @inner attributes {sym_visibility = \"private\"} {}\n}");
    MlirSymbolTable table = mlirSymbolTableCreate(module);
    MlirOperation f = mlirSymbolTableLookup(table, ref("f")),
                  g = mlirSymbolTableLookup(table, ref("g"));
    assert_null(mlirSymbolTableCreate(f).ptr);
    assert_text(mlirSymbolTableInsert(table, mlirOperationClone(g)), "\"g_0\"");
    assert_success(mlirSymbolTableReplaceAllSymbolUses(ref("g"), ref("g_0"), f));
    mlirSymbolTableErase(table, g);
    assert_null(mlirSymbolTableLookup(table, ref("g")).ptr);
    assert_true(mlirOperationVerify(module));
    assert_text(find(f, "llvm.call"), "llvm.call @g_0() : () -> ()");
    mlirSymbolTableWalkSymbolTables(module, false, gather_table, NULL);
    assert_string_equal(gathered(), "inner+m-");
    mlirSymbolTableDestroy(table);
    mlirOperationDestroy(module);
}

static const char *text_with(MlirOperation op, MlirOpPrintingFlags flags) {
    mlirOperationPrintWithFlags(op, flags, gather, NULL);
    return gathered();
}

TEST(printing) {
    MlirOperation module = parse_module(loop), mul = find(module, "llvm.mul");
    MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
    MlirAsmState names = mlirAsmStateCreateForOperation(module, flags);
    mlirValuePrintAsOperand(mlirOperationGetResult(mul, 0), names, gather, NULL);
    assert_string_equal(gathered(), "%1");
    mlirAsmStateDestroy(names);
    assert_text(mlirOperationGetBlock(find(module, "llvm.return")),
                "^bb1(%2: i32):  // 2 preds: ^bb0, ^bb0\n  llvm.return %2 : i32\n");

    mlirOperationSetLocation(mul, mlirLocationNameGet(ctx, ref("product"), here));
    mlirOperationSetAttributeByName(mul, ref("t.big"),
                                    parse_attr("dense<[1, 2, 3]> : vector<3xi8>"));
    mlirOpPrintingFlagsUseLocalScope(flags);
    mlirOpPrintingFlagsElideLargeElementsAttrs(flags, 2);
    mlirOpPrintingFlagsPrintNameLocAsPrefix(flags);
    mlirOpPrintingFlagsEnableDebugInfo(flags, true, true);
    assert_string_equal(text_with(mul, flags),
                        "%product = llvm.mul %0, %arg0 {t.big = dense_resource<__elided__> : "
                        "vector<3xi8>} : i32 \"product\"(test.c:3:7)");
    mlirOpPrintingFlagsEnableDebugInfo(flags, false, false);
    mlirOpPrintingFlagsSkipRegions(flags);
    mlirOpPrintingFlagsPrintGenericOpForm(flags);
    assert_string_equal(text_with(module, flags), "\"builtin.module\"() ({...}) : () -> ()");
    mlirOpPrintingFlagsDestroy(flags);
    mlirOperationDestroy(module);
}

int test_operations(void) {
    RUN_CASES(CASE(dialects), CASE(handlers), CASE(operands_and_uses), CASE(places_of_operations),
              CASE(blocks_and_arguments), CASE(building_without_a_context),
              CASE(attributes_of_operations), CASE(overflow_and_address_flags), CASE(symbol_tables),
              CASE(printing));
}
