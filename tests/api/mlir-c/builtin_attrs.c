// The builtin attributes and locations. The expected texts and values are those of MLIR 22.
#include "support.h"

#include <math.h>

TEST(texts_read_back) {
    static const char *const texts[] = {
        "-128 : i8",
        "255 : ui8",
        "-1 : si1",
        "true",
        "7 : index",
        "-170141183460469231731687303715884105728 : i128",
        "1.000000e-01 : f32",
        "-0.000000e+00 : f64",
        "1.23456788 : f32",
        "3.140630e+00 : f16",
        "1.23456775E-4 : f32",
        "0.0012345678899999999 : f64",
        "1.23456789012E+20 : f64",
        "4.940660e-324 : f64",
        "9.997550e-02 : tf32",
        "0x4CEB79A3 : f32",
        "0x7FC00000 : f32",
        "0x7F : f8E4M3FN",
        "1.500000e+00 : f80",
        "0.100000000000000005551 : f80",
        "0.100000000000000005551115123125782702 : f128",
        "[1, 1 : i32, 1.000000e+00, 0x7FF8000000000000 : f64, unit, \"a\\0A\" : i32, i1]",
        "{a, b = @x::@\"y z\", \"c d\" = {}}",
        "array<i8>",
        "array<i1: true, false>",
        "array<ui8: 255>",
        "array<i32: -1, 2>",
        "array<f64: 5.000000e-01>",
        "dense<[[1, 2], [3, -4]]> : tensor<2x2xi7>",
        "dense<true> : vector<9xi1>",
        "dense<> : tensor<2x0xi32>",
        "dense<[1, -18446744073709551617]> : tensor<2xi200>",
        "dense<[(1,2), (3,4)]> : tensor<2xcomplex<i8>>",
        "dense<[\"a\", \"b\"]> : tensor<2x!llvm.ptr>",
        "strided<[?, -1], offset: 2>",
        "distinct[0]<42 : i64>",
        "loc(unknown)",
        "loc(\"a\":1:2 to :4)",
        "loc(callsite(\"f\"(\"a\":1:2 to 3:4) at fused<1 : i64>[\"g\"]))",
    };
    for (intptr_t i = 0; i < COUNT(texts); i++)
        assert_text(parse_attr(texts[i]), texts[i]);
    assert_text(parse_attr("255 : i8"), "-1 : i8");
    assert_text(parse_attr("dense<[7, 7]> : tensor<2xi8>"), "dense<7> : tensor<2xi8>");
    assert_text(parse_attr("dense<\"0x0100FFFF\"> : tensor<2xi16>"),
                "dense<[1, -1]> : tensor<2xi16>");
    assert_text(parse_attr("dense<\"0x05\"> : tensor<3xi1>"),
                "dense<[true, false, true]> : tensor<3xi1>");
}

TEST(numbers) {
    MlirAttribute minus_two = mlirIntegerAttrGet(i8, -2);
    assert_true(mlirAttributeIsAInteger(minus_two) && !mlirAttributeIsABool(minus_two));
    assert_int_equal(mlirIntegerAttrGetValueInt(minus_two), -2);
    assert_int_equal(mlirIntegerAttrGetValueSInt(parse_attr("-3 : si16")), -3);
    assert_int_equal(mlirIntegerAttrGetValueUInt(parse_attr("254 : ui8")), 254);
    assert_text(mlirIntegerAttrGet(parse_type("si128"), -1), "-1 : si128");
    assert_text(mlirIntegerAttrGet(parse_type("i128"), -1), "18446744073709551615 : i128");
    assert_same(mlirIntegerAttrGet(mlirIndexTypeGet(ctx), -5), parse_attr("-5 : index"));
    assert_same(mlirAttributeGetType(minus_two), i8);
    assert_same(mlirBoolAttrGet(ctx, 2), mlirIntegerAttrGet(i1, 1));
    assert_true(mlirBoolAttrGetValue(parse_attr("true")));
}

TEST(floats_round) {
    static const struct {
        const char *type;
        double given, kept;
    } rows[] = {
        {"f16", 2049, 2048},          {"f16", 1e6, INFINITY},   {"bf16", 259, 260},
        {"tf32", 2051, 2052},         {"f80", -0.1, -0.1},      {"f128", 5e-324, 5e-324},
        {"f128", INFINITY, INFINITY}, {"f4E2M1FN", 2.5, 2},     {"f4E2M1FN", -100, -6},
        {"f6E2M3FN", 0.1, 0.125},     {"f6E3M2FN", 27, 28},     {"f8E5M2", 1e6, INFINITY},
        {"f8E4M3", 239, 240},         {"f8E4M3FN", 464, 448},   {"f8E4M3FN", 465, NAN},
        {"f8E4M3FNUZ", 241, 240},     {"f8E5M2FNUZ", 1e6, NAN}, {"f8E4M3B11FNUZ", 29.5, 30},
        {"f8E3M4", 1.03, 1},          {"f8E8M0FNU", 5, 4},      {"f8E8M0FNU", 7, 8},
    };
    for (intptr_t i = 0; i < COUNT(rows); i++) {
        MlirAttribute attr =
            mlirFloatAttrDoubleGetChecked(here, parse_type(rows[i].type), rows[i].given);
        double kept = mlirFloatAttrGetValueDouble(attr);
        if (kept != rows[i].kept && !(isnan(kept) && isnan(rows[i].kept)))
            fail_msg("%g as %s gave %g", rows[i].given, rows[i].type, kept);
    }
}

TEST(containers_and_names) {
    MlirAttribute a = string("a"), b = mlirStringAttrTypedGet(i8, ref("b"));
    MlirAttribute array = mlirArrayAttrGet(ctx, ATTRS(a, b));
    assert_text(array, "[\"a\", \"b\" : i8]");
    assert_int_equal(mlirArrayAttrGetNumElements(array), 2);
    assert_ref(mlirStringAttrGetValue(mlirArrayAttrGetElement(array, 1)), "b");
    assert_text(mlirAttributeGetType(a), "none");
    assert_same(mlirAttributeGetTypeID(b), mlirStringAttrGetTypeID());

    MlirAttribute dictionary =
        mlirDictionaryAttrGet(ctx, LIST(MlirNamedAttribute, named("y", a), named("x", b)));
    assert_int_equal(mlirDictionaryAttrGetNumElements(dictionary), 2);
    assert_ref(mlirIdentifierStr(mlirDictionaryAttrGetElement(dictionary, 0).name), "x");
    assert_same(mlirDictionaryAttrGetElementByName(dictionary, ref("y")), a);
    assert_null(mlirDictionaryAttrGetElementByName(dictionary, ref("z")).ptr);

    MlirAttribute leaf = mlirFlatSymbolRefAttrGet(ctx, ref("leaf"));
    MlirAttribute path = mlirSymbolRefAttrGet(ctx, ref("root"), ATTRS(leaf));
    assert_true(mlirAttributeIsAFlatSymbolRef(leaf) && !mlirAttributeIsAFlatSymbolRef(path));
    assert_ref(mlirFlatSymbolRefAttrGetValue(leaf), "leaf");
    assert_ref(mlirSymbolRefAttrGetRootReference(path), "root");
    assert_ref(mlirSymbolRefAttrGetLeafReference(path), "leaf");
    assert_int_equal(mlirSymbolRefAttrGetNumNestedReferences(path), 1);
    assert_same(mlirSymbolRefAttrGetNestedReference(path, 0), leaf);

    assert_same(mlirTypeAttrGetValue(mlirTypeAttrGet(f32)), f32);
    assert_false(mlirAttributeEqual(distinct(), distinct()));
    MlirAttribute layout = parse_attr("strided<[4, 1], offset: 9>");
    assert_int_equal(mlirStridedLayoutAttrGetOffset(layout), 9);
    assert_int_equal(mlirStridedLayoutAttrGetNumStrides(layout), 2);
    assert_int_equal(mlirStridedLayoutAttrGetStride(layout, 0), 4);
    mlirContextSetAllowUnregisteredDialects(ctx, true);
    MlirAttribute opaque = mlirOpaqueAttrGet(ctx, ref("toy"), 6, "box<1>!", i8);
    assert_same(parse_attr("#toy.box<1> : i8"), opaque);
    assert_ref(mlirOpaqueAttrGetData(opaque), "box<1>");
}

TEST(dense_arrays) {
    MlirAttribute truths = mlirDenseBoolArrayGet(ctx, LIST(int, 0, 256));
    MlirAttribute words = mlirDenseI32ArrayGet(ctx, LIST(int32_t, 5, -6, 7));
    MlirAttribute doubles = mlirDenseF64ArrayGet(ctx, LIST(double, 0.5));
    assert_text(truths, "array<i1: false, true>");
    assert_text(mlirDenseI16ArrayGet(ctx, EMPTY), "array<i16>");
    assert_true(mlirAttributeIsADenseI32Array(words) && !mlirAttributeIsADenseF32Array(words));
    assert_same(mlirAttributeGetTypeID(words), mlirAttributeGetTypeID(doubles));
    assert_int_equal(mlirDenseArrayGetNumElements(words), 3);
    assert_int_equal(mlirDenseI32ArrayGetElement(words, 1), -6);
    assert_true(mlirDenseBoolArrayGetElement(truths, 1));
    assert_true(mlirDenseF64ArrayGetElement(doubles, 0) == 0.5);
}

TEST(dense_elements) {
    MlirType square = parse_type("tensor<2x2xi32>");
    MlirAttribute dense = mlirDenseElementsAttrInt32Get(square, LIST(int32_t, 1, 2, 3, -4));
    assert_same(dense, parse_attr("dense<[[1, 2], [3, -4]]> : tensor<2x2xi32>"));
    assert_true(mlirAttributeIsADenseIntElements(dense) && !mlirAttributeIsADenseFPElements(dense));
    assert_int_equal(mlirElementsAttrGetNumElements(dense), 4);
    assert_int_equal(mlirDenseElementsAttrGetInt32Value(dense, 3), -4);
    assert_text(mlirElementsAttrGetValue(dense, LIST(uint64_t, 1, 0)), "3 : i32");
    assert_false(mlirElementsAttrIsValidIndex(dense, LIST(uint64_t, 0, 2)));
    assert_same(
        mlirDenseElementsAttrRawBufferGet(square, 16, mlirDenseElementsAttrGetRawData(dense)),
        dense);
    assert_text(mlirDenseElementsAttrReshapeGet(dense, parse_type("vector<4xi32>")),
                "dense<[1, 2, 3, -4]> : vector<4xi32>");

    MlirAttribute nine = mlirIntegerAttrGet(i32, 9),
                  splat = mlirDenseElementsAttrSplatGet(square, nine);
    assert_true(mlirDenseElementsAttrIsSplat(splat) && !mlirDenseElementsAttrIsSplat(dense));
    assert_same(mlirDenseElementsAttrGet(square, ATTRS(nine, nine, nine, nine)), splat);
    assert_same(mlirDenseElementsAttrInt32SplatGet(square, 9), splat);
    assert_same(mlirDenseElementsAttrGetSplatValue(splat), nine);
    assert_int_equal(mlirDenseElementsAttrGetInt32Value(splat, 3), 9);
    assert_text(
        mlirDenseElementsAttrFloat16Get(parse_type("vector<2xf16>"), LIST(uint16_t, 0x3C00, 0)),
        "dense<[1.000000e+00, 0.000000e+00]> : vector<2xf16>");

    int truths[102] = {[0] = 1, [9] = 1, [101] = 1};
    MlirAttribute packed = mlirDenseElementsAttrBoolGet(parse_type("tensor<102xi1>"), 102, truths);
    assert_text(packed, "dense<\"0x01020000000000000000000020\"> : tensor<102xi1>");
    assert_true(mlirDenseElementsAttrGetBoolValue(packed, 9));
    MlirAttribute names = mlirDenseElementsAttrStringGet(parse_type("tensor<2x!llvm.ptr>"),
                                                         LIST(MlirStringRef, ref("a"), ref("b")));
    assert_ref(mlirDenseElementsAttrGetStringValue(names, 1), "b");
}

TEST(locations) {
    MlirLocation unknown = mlirLocationUnknownGet(ctx);
    MlirLocation range = mlirLocationFileLineColRangeGet(ctx, ref("a.c"), 1, 2, 3, 4);
    assert_ref(mlirIdentifierStr(mlirLocationFileLineColRangeGetFilename(range)), "a.c");
    assert_int_equal(mlirLocationFileLineColRangeGetStartColumn(range), 2);
    assert_int_equal(mlirLocationFileLineColRangeGetEndLine(range), 3);
    assert_int_equal(mlirLocationFileLineColRangeGetEndColumn(here), 7);
    assert_int_equal(mlirLocationFileLineColRangeGetStartLine(unknown), -1);
    assert_same(mlirLocationFromAttribute(mlirLocationGetAttribute(here)), here);

    MlirLocation name = mlirLocationNameGet(ctx, ref("n"), (MlirLocation){NULL});
    MlirLocation call = mlirLocationCallSiteGet(name, here);
    assert_text(call, "loc(callsite(\"n\" at \"test.c\":3:7))");
    assert_same(mlirLocationCallSiteGetCallee(call), name);
    assert_same(mlirLocationCallSiteGetCaller(call), here);
    assert_same(mlirLocationNameGetChildLoc(name), unknown);

    MlirLocation pair =
        mlirLocationFusedGet(ctx, LIST(MlirLocation, here, unknown, name, here), absent);
    MlirLocation more = mlirLocationFusedGet(ctx, LIST(MlirLocation, name, pair, range), absent),
                 parts[3];
    assert_int_equal(mlirLocationFusedGetNumLocations(more), 3);
    mlirLocationFusedGetLocations(more, parts);
    assert_memory_equal(parts, ((MlirLocation[]){name, here, range}), sizeof parts);
    assert_same(mlirLocationFusedGet(ctx, LIST(MlirLocation, here, unknown), absent), here);
    MlirLocation tagged = mlirLocationFusedGet(ctx, EMPTY, string("m"));
    assert_text(tagged, "loc(fused<\"m\">[unknown])");
    assert_same(mlirLocationFusedGetMetadata(tagged), string("m"));
}

int test_builtin_attrs(void) {
    RUN_CASES(CASE(texts_read_back), CASE(numbers), CASE(floats_round), CASE(containers_and_names),
              CASE(dense_arrays), CASE(dense_elements), CASE(locations));
}
