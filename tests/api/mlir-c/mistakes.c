// A caller's mistake gives a diagnostic and a null or zero result, and leaves all else as it was.
#include "support.h"

static const MlirType no_type = {NULL};

static MlirOperation create(const char *name, intptr_t region_count, const MlirRegion *regions) {
    MlirOperationState state = mlirOperationStateGet(ref(name), here);
    mlirOperationStateAddOwnedRegions(&state, region_count, regions);
    return mlirOperationCreate(&state);
}

static MlirOperation wrap(MlirOperation inner) {
    MlirRegion region = mlirRegionCreate();
    MlirBlock block = mlirBlockCreate(0, NULL, NULL);
    mlirRegionAppendOwnedBlock(region, block);
    mlirBlockAppendOwnedOperation(block, inner);
    return create("t.outer", 1, &region);
}

TEST(wrong_kinds) {
    assert_refused(mlirIntegerTypeGetWidth(f32),
                   "mlirIntegerTypeGetWidth: expected builtin.integer, but got builtin.f32");
    assert_refused(mlirIntegerTypeIsSignless(f32), "expected builtin.integer");
    assert_refused(mlirShapedTypeHasRank(i8), "expected a shaped type");
    assert_refused(mlirShapedTypeGetRank(mlirUnrankedTensorTypeGet(i8)), "a type with a rank");
    assert_refused(mlirMemRefTypeGetLayout(i8).ptr, "expected builtin.memref");
    assert_refused(mlirLLVMStructTypeIsLiteral(ptr), "expected llvm.struct");
    assert_refused(mlirLLVMStructTypeGetIdentifier(parse_type("!llvm.struct<()>")).length,
                   "no name");
    assert_refused(mlirLLVMStructTypeGetNumElementTypes(mlirLLVMStructTypeOpaqueGet(ctx, ref("s"))),
                   "no body");
    assert_refused(mlirStringAttrGetValue(mlirUnitAttrGet(ctx)).length, "expected builtin.string");
    assert_refused(mlirIntegerAttrGet(f32, 1).ptr, "integer or index");
    assert_refused(mlirFloatAttrDoubleGet(ctx, i8, 1).ptr, "float type");
    assert_refused(mlirDenseI64ArrayGetElement(parse_attr("array<i32: 1>"), 0), "int64_t");
    assert_refused(mlirDenseElementsAttrGetInt64Value(parse_attr("dense<1> : vector<1xi8>"), 0),
                   "64 bits");
    assert_refused(mlirLocationFromAttribute(string("x")).ptr, "a location");
    assert_refused(mlirLLVMDISubprogramAttrGetLine(string("x")), "llvm.di_subprogram");
    assert_refused(mlirLLVMDIFileAttrGet(ctx, mlirUnitAttrGet(ctx), string("x")).ptr, "name");
    assert_refused(mlirLLVMDILexicalBlockAttrGet(ctx, absent, absent, 1, 1).ptr, "scope");
    assert_refused(mlirLLVMLinkageAttrGet(ctx, (MlirLLVMLinkage)11).ptr, "");
    assert_refused(mlirLLVMCConvAttrGet(ctx, (MlirLLVMCConv)1).ptr, "");
}

TEST(positions_and_counts) {
    MlirType function = parse_type("(i1) -> i8");
    assert_refused(mlirFunctionTypeGetInput(function, 1).ptr, "position 1 is out of range");
    assert_refused(mlirFunctionTypeGetResult(function, -1).ptr, "position -1");
    assert_refused(mlirShapedTypeGetDimSize(parse_type("vector<4xi8>"), 1), "out of range");
    assert_refused(mlirLLVMStructTypeGetElementType(parse_type("!llvm.struct<(i8)>"), 1).ptr,
                   "out of range");
    assert_refused(mlirArrayAttrGetElement(parse_attr("[]"), 0).ptr, "out of range");
    assert_refused(mlirDenseElementsAttrGetInt8Value(parse_attr("dense<1> : vector<2xi8>"), 2),
                   "out of range");
    assert_refused(mlirTupleTypeGet(ctx, -1, &i8).ptr, "count -1");
    assert_refused(mlirTupleTypeGet(ctx, 1, NULL).ptr, "array is null");
    assert_refused(mlirStringAttrGet(ctx, mlirStringRefCreate(NULL, 3)).ptr, "null");
    assert_refused(mlirDenseElementsAttrInt8Get(parse_type("vector<3xi8>"), LIST(int8_t, 1, 2)).ptr,
                   "3 elements");
    assert_refused(mlirAffineMapPermutationGet(ctx, LIST(unsigned, 1, 1)).ptr, "repeats");
    assert_refused(
        mlirAffineMapGet(ctx, 1, 0, LIST(MlirAffineExpr, mlirAffineDimExprGet(ctx, 1))).ptr,
        "dimensions");
}

TEST(invalid_parts) {
    MlirType none = mlirNoneTypeGet(ctx), nothing = mlirLLVMVoidTypeGet(ctx);
    assert_refused(mlirIntegerTypeGet(ctx, 1U << 24).ptr, "16777215 bits");
    assert_refused(mlirComplexTypeGet(ptr).ptr, "integers or floats");
    assert_refused(mlirVectorTypeGet(SHAPE(0), i8).ptr, "positive");
    assert_refused(mlirRankedTensorTypeGetChecked(here, SHAPE(-1), i8, absent).ptr, "not negative");
    assert_same(last_error_location, here);
    assert_refused(mlirUnrankedMemRefTypeGet(none, absent).ptr, "elements of a memref");
    assert_refused(mlirMemRefTypeGet(i8, SHAPE(1), string("x"), absent).ptr, "layout");
    assert_refused(mlirLLVMArrayTypeGet(nothing, 1).ptr, "llvm.void cannot be");
    assert_refused(mlirLLVMFunctionTypeGet(i8, TYPES(nothing), false).ptr, "a parameter");
    assert_refused(mlirDictionaryAttrGet(ctx, LIST(MlirNamedAttribute, named("a", string("1")),
                                                   named("a", string("2"))))
                       .ptr,
                   "named 'a'");
}

TEST(bad_text) {
    static const char *const rows[][2] = {
        {"256 : i8", "does not fit"},
        {"-129 : i8", "does not fit"},
        {"128 : si8", "does not fit"},
        {"-1 : ui8", "does not fit"},
        {"1 : f32", "decimal point"},
        {"1.5 : i8", "float type"},
        {"dense<[1, 2]> : tensor<3xi8>", "has 2 items"},
        {"dense<1> : tensor<?xi8>", "static shape"},
        {"dense<\"0x010\"> : tensor<2xi8>", "bytes"},
        {"array<i7: 1>", "whole bytes"},
        {"affine_map<(i) -> (i * i)>", "not affine"},
        {"affine_map<(i) -> (j)>", "no dimension"},
        {"[distinct[0]<1>, distinct[0]<2>]", "something else"},
        {"#toy.box", "not registered"},
        {"sparse<> : tensor<1xi8>", "does not read"},
        {"vector<0xi8>", "positive"},
        {"vector<99999999999999999999xi8>", ""},
        {"loc(nowhere)", "a location"},
        {"", "expected"},
    };
    for (intptr_t i = 0; i < COUNT(rows); i++)
        assert_refused(parse_attr(rows[i][0]).ptr, rows[i][1]);
    assert_refused(mlirModuleCreateParseFromFile(ctx, ref("no such file")).ptr,
                   "cannot read 'no such file'");
}

TEST(null_and_foreign_handles) {
    MlirContext other = mlirContextCreate();
    assert_refused(mlirTupleTypeGet(ctx, TYPES(i8, no_type)).ptr, "a type is null");
    assert_refused(mlirLLVMFunctionTypeGet(no_type, TYPES(i8), false).ptr, "a type is null");
    assert_refused(mlirLocationCallSiteGet((MlirLocation){NULL}, here).ptr, "a location is null");
    assert_refused(mlirTupleTypeGet(ctx, TYPES(mlirF32TypeGet(other))).ptr, "another context");
    MlirModule module = mlirModuleCreateEmpty(here),
               foreign = mlirModuleCreateEmpty(mlirLocationUnknownGet(other));
    assert_reported(
        mlirBlockAppendOwnedOperation(mlirModuleGetBody(module), mlirModuleGetOperation(foreign)),
        "another context");
    mlirContextDestroy(other);

    MlirOperationState description = mlirOperationStateGet(ref("llvm.func"), here);
    MlirRegion region = mlirRegionCreate();
    mlirRegionAppendOwnedBlock(region, mlirBlockCreate(1, &i8, &here));
    mlirOperationStateAddOwnedRegions(&description, LIST(MlirRegion, region, region));
    mlirOperationStateAddOperands(&description, VALUES({NULL}));
    assert_refused(mlirOperationCreate(&description).ptr, "mlirOperationCreate: a value is null");
}

TEST(broken_structure) {
    MlirOperation inner = create("t.inner", EMPTY), outer = wrap(inner);
    MlirBlock block = mlirOperationGetBlock(inner);
    MlirRegion region = mlirBlockGetParentRegion(block);
    assert_reported(mlirBlockAppendOwnedOperation(block, inner), "in a block already");
    assert_reported(mlirBlockAppendOwnedOperation(block, outer), "inside the operation");
    assert_reported(mlirOperationMoveBefore(outer, inner), "inside the operation");
    assert_reported(mlirBlockInsertOwnedOperation(block, 2, create("t.late", EMPTY)),
                    "out of range");
    assert_reported(mlirRegionAppendOwnedBlock(region, block), "in a region already");
    assert_reported(mlirRegionDestroy(region), "belongs to an operation");
    assert_refused(create("t.thief", 1, &region).ptr, "belongs to an operation");
    assert_refused(mlirOperationGetResult(inner, 0).ptr, "out of range");
    assert_refused(mlirOpResultGetOwner(mlirBlockAddArgument(block, i8, here)).ptr, "no result");
    assert_refused(mlirOperationVerify(outer), "not registered");
    assert_same(mlirBlockGetFirstOperation(mlirRegionGetFirstBlock(region)), inner);
}

TEST(destroying_what_is_used) {
    MlirOperation module =
        parse_module("llvm.func @f(%a: i8) -> i8 {\n %0 = llvm.add %a, %a : i8\n"
                     " llvm.br ^b(%0 : i8)\n^b(%r: i8):\n llvm.return %r : i8\n}");
    MlirBlock exit = mlirOperationGetBlock(find(module, "llvm.return"));
    assert_reported(mlirBlockEraseArgument(exit, 0), "still used");
    mlirOperationDestroy(find(module, "llvm.add"));
    assert_refused(mlirOperationVerify(module), "");
    mlirBlockDestroy(exit);
    assert_refused(mlirOperationVerify(module), "");
    assert_contains(TEXT(mlirOperationClone(module)), "\"llvm.br\"");
}

static MlirWalkResult count_op(MlirOperation op, void *count) {
    *(int *)count += !mlirOperationIsNull(op);
    return MlirWalkResultAdvance;
}

static void discard(MlirStringRef piece, void *unused) {
    (void)piece;
    (void)unused;
}

TEST(deep_nesting) {
    enum { DEPTH = 100000 };
    mlirContextSetAllowUnregisteredDialects(ctx, true);
    MlirOperation op = create("t.inner", EMPTY);
    for (int i = 0; i < DEPTH; i++)
        op = wrap(op);
    int count = 0;
    mlirOperationWalk(op, count_op, &count, MlirWalkPostOrder);
    assert_int_equal(count, DEPTH + 1);
    assert_refused(mlirOperationClone(op).ptr, "nested");
    assert_refused(mlirOperationVerify(op), "nested");
    assert_reported(mlirOperationPrint(op, discard, NULL), "nested");
    mlirOperationDestroy(op);

    MlirType type = i8;
    while (!error_count)
        type = mlirTupleTypeGet(ctx, 1, &type);
    assert_refused(type.ptr, "nested");
}

static MlirLogicalResult make_mistake(MlirDiagnostic diagnostic, void *calls) {
    if (!(*(int *)calls)++)
        assert_null(mlirComplexTypeGet(mlirNoneTypeGet(mlirLocationGetContext(
                                           mlirDiagnosticGetLocation(diagnostic))))
                        .ptr);
    *(int *)calls += 10;
    return mlirLogicalResultFailure();
}

// The inner failure must return to the handler, and not jump past it.
TEST(mistakes_inside_a_handler) {
    int calls = 0;
    mlirContextAttachDiagnosticHandler(ctx, make_mistake, &calls, NULL);
    assert_refused(parse_type("vector<0xi8>").ptr, "positive");
    assert_int_equal(calls, 22);
}

int test_mistakes(void) {
    RUN_CASES(CASE(wrong_kinds), CASE(positions_and_counts), CASE(invalid_parts), CASE(bad_text),
              CASE(null_and_foreign_handles), CASE(broken_structure), CASE(destroying_what_is_used),
              CASE(deep_nesting), CASE(mistakes_inside_a_handler));
}
