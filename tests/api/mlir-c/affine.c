// Affine expressions and maps. The expected texts and values are those of MLIR 22.
#include "support.h"

static MlirAffineMap map(const char *text) {
    char source[200];
    (void)snprintf(source, sizeof source, "affine_map<%s>", text);
    return mlirAffineMapAttrGetValue(parse_attr(source));
}

static MlirAffineExpr expr(const char *text) {
    char source[160];
    (void)snprintf(source, sizeof source, "(d0, d1)[s0, s1] -> (%s)", text);
    return mlirAffineMapGetResult(map(source), 0);
}

TEST(constructors_fold) {
    static const char *const rows[][2] = {
        {"2 - d0", "-d0 + 2"},
        {"s0 + d1 + d0", "d1 + s0 + d0"},
        {"d1 + d0", "d0 + d1"},
        {"(d0 + 4) + d1 + 8", "d0 + d1 + 12"},
        {"d0 * 2 + d0", "d0 * 3"},
        {"d0 - d0", "0"},
        {"d0 - (d1 + s0)", "d0 - (d1 + s0)"},
        {"d0 - d1 * 4 - 3", "d0 - d1 * 4 - 3"},
        {"(d0 * 2) * s0", "(d0 * s0) * 2"},
        {"d0 - (d0 floordiv 4) * 4", "d0 mod 4"},
        {"d0 - (d0 floordiv s0) * s0", "d0 mod s0"},
        {"(d0 * 8 + d1) floordiv 4", "d0 * 2 + d1 floordiv 4"},
        {"(d0 * 8) ceildiv 2", "d0 * 4"},
        {"(d0 * 8 + d1) mod 4", "d1 mod 4"},
        {"(d0 mod 8) mod 4", "d0 mod 4"},
        {"d0 + d1 - (d1 floordiv 4) * 4", "d0 + d1 mod 4"},
        {"-7 floordiv 2", "-4"},
        {"-7 ceildiv 2", "-3"},
        {"-7 mod 3", "2"},
        {"7 floordiv 0", "7 floordiv 0"},
        {"9223372036854775807 + 1", "9223372036854775807 + 1"},
    };
    for (intptr_t i = 0; i < COUNT(rows); i++)
        assert_text(expr(rows[i][0]), rows[i][1]);
}

TEST(simplification) {
    static const char *const rows[][2] = {
        {"(d1 + d0 + s0) * 2 - d1", "d0 * 2 + d1 + s0 * 2"},
        {"d0 mod 4 + (d0 floordiv 4) * 4", "d0"},
        {"(d0 * 6 + d1 * 2) floordiv 4", "(d0 * 3 + d1) floordiv 2"},
        {"(d1 + d0 + d1) mod 3", "(d0 + d1 * 2) mod 3"},
        {"(s0 + d0) mod 6", "(d0 + s0) mod 6"},
    };
    for (intptr_t i = 0; i < COUNT(rows); i++)
        assert_text(mlirSimplifyAffineExpr(expr(rows[i][0]), 2, 2), rows[i][1]);
}

TEST(expressions) {
    MlirAffineExpr d1 = mlirAffineDimExprGet(ctx, 1), s0 = mlirAffineSymbolExprGet(ctx, 0);
    MlirAffineExpr six = mlirAffineConstantExprGet(ctx, 6), product = mlirAffineMulExprGet(six, d1);
    assert_true(mlirAffineExprIsADim(d1) && mlirAffineExprIsASymbol(s0) &&
                mlirAffineExprIsAMul(product));
    assert_int_equal(mlirAffineDimExprGetPosition(d1), 1);
    assert_int_equal(mlirAffineConstantExprGetValue(mlirAffineBinaryOpExprGetRHS(product)), 6);
    assert_same(mlirAffineBinaryOpExprGetLHS(product), d1);
    assert_text(mlirAffineCeilDivExprGet(mlirAffineAddExprGet(s0, d1), six), "(d1 + s0) ceildiv 6");
    assert_true(mlirAffineExprIsPureAffine(product) &&
                !mlirAffineExprIsPureAffine(expr("d0 * s0")));
    assert_true(mlirAffineExprIsSymbolicOrConstant(s0) &&
                !mlirAffineExprIsSymbolicOrConstant(product));
    assert_int_equal(mlirAffineExprGetLargestKnownDivisor(expr("d0 * 6 + 9")), 3);
    assert_true(mlirAffineExprIsMultipleOf(product, 3) && !mlirAffineExprIsMultipleOf(product, 4));
    assert_true(mlirAffineExprIsFunctionOfDim(product, 1) &&
                !mlirAffineExprIsFunctionOfDim(product, 0));
    assert_text(mlirAffineExprCompose(product, map("(i) -> (0, i * 2)")), "d0 * 12");
    assert_text(mlirAffineExprShiftDims(expr("d0 + d1"), 2, 3, 1), "d0 + d4");
    assert_text(mlirAffineExprShiftSymbols(expr("d0 + s0"), 1, 2, 0), "d0 + s2");
}

static void keep_map(void *results, intptr_t position, MlirAffineMap result) {
    ((MlirAffineMap *)results)[position] = result;
}

TEST(maps) {
    MlirAffineMap rotation = mlirAffineMapPermutationGet(ctx, LIST(unsigned, 1, 2, 0));
    MlirAffineMap minor = mlirAffineMapMinorIdentityGet(ctx, 3, 2);
    assert_text(rotation, "(d0, d1, d2) -> (d1, d2, d0)");
    assert_text(mlirAffineMapZeroResultGet(ctx, 0, 1), "()[s0] -> ()");
    assert_true(mlirAffineMapIsEmpty(mlirAffineMapEmptyGet(ctx)) && !mlirAffineMapIsEmpty(minor));
    assert_true(mlirAffineMapIsMinorIdentity(minor) && !mlirAffineMapIsIdentity(minor));
    assert_true(mlirAffineMapIsIdentity(mlirAffineMapMultiDimIdentityGet(ctx, 2)));
    assert_true(mlirAffineMapIsPermutation(rotation) && !mlirAffineMapIsPermutation(minor));
    assert_true(mlirAffineMapIsProjectedPermutation(minor));
    assert_false(mlirAffineMapIsProjectedPermutation(map("(i, j) -> (i, i)")));
    assert_int_equal(mlirAffineMapGetSingleConstantResult(mlirAffineMapConstantGet(ctx, -8)), -8);
    assert_int_equal(mlirAffineMapGetNumInputs(map("(i)[n, m] -> ()")), 3);
    assert_same(mlirAffineMapGetMajorSubMap(rotation, 2), minor);
    assert_text(mlirAffineMapGetMinorSubMap(rotation, 1), "(d0, d1, d2) -> (d0)");
    assert_text(mlirAffineMapGetSubMap(rotation, LIST(intptr_t, 2, 0)), "(d0, d1, d2) -> (d0, d1)");
    assert_text(mlirAffineMapReplace(minor, expr("d1"), expr("s0 + 1"), 3, 1),
                "(d0, d1, d2)[s0] -> (s0 + 1, d2)");

    MlirAffineMap given[] = {map("(i)[a, b, c] -> (i + c)"), map("(i)[a, b, c] -> (b)")},
                  compressed[2];
    mlirAffineMapCompressUnusedSymbols(given, 2, compressed, keep_map);
    assert_text(compressed[0], "(d0)[s0, s1] -> (d0 + s1)");
    assert_text(compressed[1], "(d0)[s0, s1] -> (s0)");
}

int test_affine(void) {
    RUN_CASES(CASE(constructors_fold), CASE(simplification), CASE(expressions), CASE(maps));
}
