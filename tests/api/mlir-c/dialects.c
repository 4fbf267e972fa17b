// The dialects beside the builtin and LLVM ones, integer sets and resources.
#include "support.h"

#include <mlir-c/Dialect/Arith.h>
#include <mlir-c/Dialect/Func.h>
#include <mlir-c/RegisterEverything.h>
#include <spry/mlir.h>

static MlirOperation inferred(const char *name, intptr_t count, const MlirValue *operands,
                              intptr_t attribute_count, const MlirNamedAttribute *attributes) {
    MlirOperationState state = mlirOperationStateGet(ref(name), here);
    mlirOperationStateAddOperands(&state, count, operands);
    mlirOperationStateAddAttributes(&state, attribute_count, attributes);
    mlirOperationStateEnableResultTypeInference(&state);
    return mlirOperationCreate(&state);
}

TEST(handles_and_registries) {
    MlirDialectHandle arith = mlirGetDialectHandle__arith__();
    assert_ref(mlirDialectHandleGetNamespace(arith), "arith");
    assert_false(mlirContextIsRegisteredOperation(ctx, ref("arith.addi")));
    MlirDialect loaded = mlirDialectHandleLoadDialect(arith, ctx);
    assert_true(mlirContextIsRegisteredOperation(ctx, ref("arith.addi")));
    assert_same(mlirAttributeGetDialect(parse_attr("#arith.fastmath<nnan>")), loaded);
    assert_null(mlirContextGetOrLoadDialect(ctx, ref("scf")).ptr);

    MlirDialectRegistry registry = mlirDialectRegistryCreate();
    mlirRegisterAllDialects(registry);
    mlirContextAppendDialectRegistry(ctx, registry);
    mlirDialectRegistryDestroy(registry);
    assert_int_equal(mlirContextGetNumRegisteredDialects(ctx), 14);
    assert_ref(mlirDialectGetNamespace(mlirContextGetOrLoadDialect(ctx, ref("scf"))), "scf");
}

TEST(a_function_is_built_verified_printed_and_compiled) {
    MlirBlock body = mlirBlockCreate(TYPES(i32, i32), (MlirLocation[]){here, here});
    MlirValue a = mlirBlockGetArgument(body, 0), b = mlirBlockGetArgument(body, 1);
    MlirOperation sum = inferred("arith.addi", VALUES(a, b), EMPTY);
    mlirBlockAppendOwnedOperation(body, sum);
    mlirBlockAppendOwnedOperation(
        body, inferred("func.return", VALUES(mlirOperationGetResult(sum, 0)), EMPTY));

    MlirOperationState func = mlirOperationStateGet(ref("func.func"), here);
    MlirRegion region = mlirRegionCreate();
    mlirRegionAppendOwnedBlock(region, body);
    mlirOperationStateAddOwnedRegions(&func, 1, &region);
    mlirOperationStateAddAttributes(&func,
                                    LIST(MlirNamedAttribute, named("sym_name", string("add")),
                                         named("function_type", parse_attr("(i32, i32) -> i32"))));
    MlirOperation function = mlirOperationCreate(&func);
    mlirFuncSetArgAttr(function, 1, ref("a.note"), mlirUnitAttrGet(ctx));
    MlirModule module = mlirModuleCreateEmpty(here);
    mlirBlockAppendOwnedOperation(mlirModuleGetBody(module), function);

    assert_true(mlirOperationVerify(mlirModuleGetOperation(module)));
    assert_text(function, "func.func @add(%arg0: i32, %arg1: i32 {a.note}) -> i32 {\n"
                          "  %0 = arith.addi %arg0, %arg1 : i32\n"
                          "  return %0 : i32\n"
                          "}");
    assert_text(mlirOperationGetInherentAttributeByName(sum, ref("overflowFlags")),
                "#arith.overflow<none>");
    SpryResult *spirv;
    assert_int_equal(spry_compile_module(NULL, module, &spirv), SPRY_OK);
    assert_non_null(memmem(spry_result_data(spirv), spry_result_size(spirv), "add", 4));
    spry_result_destroy(spirv);

    mlirValueSetType(mlirOperationGetResult(sum, 0), f32);
    assert_refused(mlirOperationVerify(function), "'arith.addi' needs 'result' to be i32, not f32");
    assert_contains(TEXT(function), "\"arith.addi\"(%arg0, %arg1)");
    mlirModuleDestroy(module);
}

TEST(result_types_are_inferred) {
    MlirOperation lanes =
        inferred("arith.constant", EMPTY,
                 LIST(MlirNamedAttribute, named("value", parse_attr("dense<1> : vector<2xi8>"))));
    MlirValue value = mlirOperationGetResult(lanes, 0);
    MlirOperation sum = inferred("arith.addui_extended", VALUES(value, value), EMPTY);
    assert_text(mlirValueGetType(mlirOperationGetResult(sum, 0)), "vector<2xi8>");
    assert_text(mlirValueGetType(mlirOperationGetResult(sum, 1)), "vector<2xi1>");
    assert_refused(inferred("arith.extsi", VALUES(value), EMPTY).ptr, "cannot be inferred");
    assert_refused(inferred("arith.addi", EMPTY, EMPTY).ptr, "cannot be inferred");
    mlirOperationDestroy(sum);
    mlirOperationDestroy(lanes);
}

TEST(unread_text_does_not_verify) {
    MlirOperation module = parse_module("func.func @host() { gpu.wait\n return }");
    assert_refused(mlirOperationVerify(module), "Spry does not read 'gpu.wait'");
    mlirOperationDestroy(module);
}

TEST(integer_sets) {
    MlirAffineExpr d = mlirAffineDimExprGet(ctx, 0), s = mlirAffineSymbolExprGet(ctx, 0);
    MlirIntegerSet set =
        mlirIntegerSetGet(ctx, 1, 1, LIST(MlirAffineExpr, d, s), (bool[]){false, true});
    assert_same(mlirIntegerSetAttrGet(set), parse_attr("affine_set<(i)[n] : (i >= 0, n == 0)>"));
    assert_int_equal(mlirIntegerSetGetNumInputs(set), 2);
    assert_int_equal(mlirIntegerSetGetNumEqualities(set), 1);
    assert_true(mlirIntegerSetIsConstraintEq(set, 1));
    assert_same(mlirIntegerSetGetConstraint(set, 0), d);
    assert_refused(mlirIntegerSetGetConstraint(set, 2).ptr, "out of range");
    MlirAffineExpr seven = mlirAffineConstantExprGet(ctx, 7);
    mlirIntegerSetPrint(mlirIntegerSetReplaceGet(set, &seven, &d, 1, 0), gather, NULL);
    assert_string_equal(gathered(), "(d0) : (7 >= 0, d0 == 0)");
    assert_false(mlirIntegerSetIsCanonicalEmpty(set));
    assert_true(mlirIntegerSetIsCanonicalEmpty(mlirIntegerSetEmptyGet(ctx, 2, 0)));
}

static void count_call(void *count, const void *data, size_t size, size_t alignment) {
    (void)data;
    (void)size;
    (void)alignment;
    ++*(int *)count;
}

TEST(dense_resources) {
    MlirType type = parse_type("tensor<2xi16>");
    int16_t numbers[] = {5, -6};
    int deleted = 0;
    MlirAttribute typed =
        mlirUnmanagedDenseInt16ResourceElementsAttrGet(type, ref("w"), 2, numbers);
    MlirAttribute raw = mlirUnmanagedDenseResourceElementsAttrGet(
        type, ref("w"), numbers, sizeof numbers, 2, false, count_call, &deleted);
    assert_int_equal(deleted, 1);
    assert_true(mlirAttributeIsADenseResourceElements(raw));
    assert_int_equal(mlirDenseInt16ResourceElementsAttrGetValue(raw, 1), -6);
    assert_refused(mlirDenseInt16ResourceElementsAttrGetValue(raw, 2), "out of range");
    assert_refused(mlirUnmanagedDenseInt16ResourceElementsAttrGet(type, ref("w"), 1, numbers).ptr,
                   "do not fit");

    MlirOperation module = parse_module("module {}");
    mlirOperationSetAttributeByName(module, ref("a.both"),
                                    mlirArrayAttrGet(ctx, ATTRS(typed, raw)));
    assert_contains(TEXT(module), "dense_resource<w> : tensor<2xi16>, dense_resource<w_1> :");
    assert_contains(TEXT(module), "w_1: \"0x020000000500FAFF\"");
    mlirOperationDestroy(module);
}

int test_dialects(void) {
    RUN_CASES(CASE(handles_and_registries), CASE(a_function_is_built_verified_printed_and_compiled),
              CASE(result_types_are_inferred), CASE(unread_text_does_not_verify),
              CASE(integer_sets), CASE(dense_resources));
}
