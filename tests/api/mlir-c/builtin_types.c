// The builtin types. The expected texts and values are those of MLIR 22.
#include "support.h"

// It prints as this text, and the text gives it back.
#define assert_type(type, text)                                                                    \
    do {                                                                                           \
        assert_text(type, text);                                                                   \
        assert_same(parse_type(text), type);                                                       \
    } while (0)

TEST(integers) {
    MlirType si7 = mlirIntegerTypeSignedGet(ctx, 7), ui7 = mlirIntegerTypeUnsignedGet(ctx, 7);
    assert_type(mlirIntegerTypeGet(ctx, 0), "i0");
    assert_type(mlirIntegerTypeGet(ctx, 16777215), "i16777215");
    assert_type(si7, "si7");
    assert_type(ui7, "ui7");
    assert_true(mlirTypeIsAInteger(si7) && !mlirTypeIsAInteger(f32));
    assert_int_equal(mlirIntegerTypeGetWidth(ui7), 7);
    assert_true(mlirIntegerTypeIsSignless(i8) && !mlirIntegerTypeIsSignless(si7));
    assert_true(mlirIntegerTypeIsSigned(si7) && !mlirIntegerTypeIsSigned(ui7));
    assert_true(mlirIntegerTypeIsUnsigned(ui7) && !mlirIntegerTypeIsUnsigned(i8));
    assert_same(mlirTypeGetTypeID(si7), mlirIntegerTypeGetTypeID());
    assert_same(mlirTypeGetContext(si7), ctx);
    assert_ref(mlirDialectGetNamespace(mlirTypeGetDialect(si7)), "builtin");
}

#define SIMPLE(Name, Id, text, bits)                                                               \
    {                                                                                              \
        mlir##Name##TypeGet, mlirTypeIsA##Name, mlir##Id##TypeGetTypeID, mlir##Name##TypeGetName,  \
            text, bits                                                                             \
    }
#define NARROW(bits, Name) SIMPLE(Float##bits##Name, Float##bits##Name, "f" #bits #Name, bits)

TEST(simple_types) {
    static const struct {
        MlirType (*get)(MlirContext);
        bool (*is)(MlirType);
        MlirTypeID (*id)(void);
        MlirStringRef (*name)(void);
        const char *text;
        unsigned float_bits;
    } rows[] = {
        SIMPLE(Index, Index, "index", 0),
        SIMPLE(None, None, "none", 0),
        SIMPLE(BF16, BFloat16, "bf16", 16),
        SIMPLE(F16, Float16, "f16", 16),
        SIMPLE(F32, Float32, "f32", 32),
        SIMPLE(F64, Float64, "f64", 64),
        SIMPLE(TF32, FloatTF32, "tf32", 19),
        NARROW(4, E2M1FN),
        NARROW(6, E2M3FN),
        NARROW(6, E3M2FN),
        NARROW(8, E5M2),
        NARROW(8, E4M3),
        NARROW(8, E4M3FN),
        NARROW(8, E5M2FNUZ),
        NARROW(8, E4M3FNUZ),
        NARROW(8, E4M3B11FNUZ),
        NARROW(8, E3M4),
        NARROW(8, E8M0FNU),
    };
    for (intptr_t i = 0; i < COUNT(rows); i++) {
        MlirType type = rows[i].get(ctx);
        char name[32];
        (void)snprintf(name, sizeof name, "builtin.%s", rows[i].text);
        assert_type(type, rows[i].text);
        assert_ref(rows[i].name(), name);
        assert_int_equal(mlirTypeIsAFloat(type) ? mlirFloatTypeGetWidth(type) : 0,
                         rows[i].float_bits);
        for (intptr_t k = 0; k < COUNT(rows); k++) {
            assert_int_equal(rows[k].is(type), i == k);
            assert_int_equal(mlirTypeIDEqual(rows[k].id(), mlirTypeGetTypeID(type)), i == k);
        }
    }
    assert_true(mlirTypeIsAIndex(mlirIndexTypeGet(ctx)) && mlirTypeIsANone(mlirNoneTypeGet(ctx)));
    assert_true(mlirTypeIsABF16(mlirBF16TypeGet(ctx)) && mlirTypeIsAF16(mlirF16TypeGet(ctx)));
    assert_true(mlirTypeIsAF32(mlirF32TypeGet(ctx)) && mlirTypeIsAF64(mlirF64TypeGet(ctx)));
}

TEST(composites) {
    MlirType complex = mlirComplexTypeGet(f32), tuple = mlirTupleTypeGet(ctx, TYPES(i1, complex));
    assert_type(tuple, "tuple<i1, complex<f32>>");
    assert_true(mlirTypeIsAComplex(complex) && mlirTypeIsATuple(tuple) && !mlirTypeIsATuple(i1));
    assert_same(mlirComplexTypeGetElementType(complex), f32);
    assert_int_equal(mlirTupleTypeGetNumTypes(tuple), 2);
    assert_same(mlirTupleTypeGetType(tuple, 1), complex);

    MlirType thunk = mlirFunctionTypeGet(ctx, EMPTY, EMPTY);
    MlirType function = mlirFunctionTypeGet(ctx, TYPES(i8), TYPES(i32, f32));
    assert_type(function, "(i8) -> (i32, f32)");
    assert_type(mlirFunctionTypeGet(ctx, TYPES(thunk), TYPES(thunk)), "(() -> ()) -> (() -> ())");
    assert_true(mlirTypeIsAFunction(function) && !mlirTypeIsAFunction(tuple));
    assert_int_equal(mlirFunctionTypeGetNumInputs(function), 1);
    assert_int_equal(mlirFunctionTypeGetNumResults(function), 2);
    assert_same(mlirFunctionTypeGetInput(function, 0), i8);
    assert_same(mlirFunctionTypeGetResult(function, 1), f32);

    mlirContextSetAllowUnregisteredDialects(ctx, true);
    MlirType opaque = mlirOpaqueTypeGet(ctx, ref("toy"), ref("box<i1, \"a>\">"));
    assert_type(opaque, "!toy.box<i1, \"a>\">");
    assert_type(mlirOpaqueTypeGet(ctx, ref("toy"), ref("a b")), "!toy<a b>");
    assert_ref(mlirOpaqueTypeGetDialectNamespace(opaque), "toy");
    assert_ref(mlirOpaqueTypeGetData(opaque), "box<i1, \"a>\">");
}

TEST(vectors) {
    MlirType row = mlirVectorTypeGet(SHAPE(4), f32), grid = mlirVectorTypeGet(SHAPE(2, 3), i8);
    MlirType scalable = mlirVectorTypeGetScalable(SHAPE(2, 4), (bool[]){false, true}, f32);
    assert_type(row, "vector<4xf32>");
    assert_type(grid, "vector<2x3xi8>");
    assert_type(scalable, "vector<2x[4]xf32>");
    assert_type(mlirVectorTypeGet(EMPTY, i1), "vector<i1>");
    assert_type(mlirVectorTypeGetScalableChecked(here, SHAPE(2), (bool[]){true}, ptr),
                "vector<[2]x!llvm.ptr>");
    assert_same(mlirVectorTypeGetScalable(SHAPE(2, 3), (bool[2]){false}, i8), grid);
    assert_same(mlirVectorTypeGetChecked(here, SHAPE(4), f32), row);
    assert_same(mlirTypeGetTypeID(row), mlirTypeGetTypeID(grid));
    assert_true(mlirTypeIsAVector(row) && mlirTypeIsAVector(grid) && !mlirTypeIsAVector(f32));
    assert_true(mlirVectorTypeIsScalable(scalable) && !mlirVectorTypeIsScalable(row));
    assert_true(mlirVectorTypeIsDimScalable(scalable, 1) &&
                !mlirVectorTypeIsDimScalable(scalable, 0));
    assert_int_equal(mlirShapedTypeGetDimSize(row, 0), 4);
}

TEST(tensors) {
    MlirType ranked = mlirRankedTensorTypeGet(SHAPE(0, DYNAMIC), f32, string("tiled"));
    MlirType unranked = mlirUnrankedTensorTypeGet(i8);
    assert_type(ranked, "tensor<0x?xf32, \"tiled\">");
    assert_type(unranked, "tensor<*xi8>");
    assert_type(mlirRankedTensorTypeGetChecked(here, SHAPE(0), f32, absent), "tensor<0xf32>");
    assert_same(mlirUnrankedTensorTypeGetChecked(here, i8), unranked);
    assert_same(mlirRankedTensorTypeGetEncoding(ranked), string("tiled"));
    assert_true(mlirTypeIsATensor(ranked) && mlirTypeIsATensor(unranked) && !mlirTypeIsATensor(i8));
    assert_true(mlirTypeIsARankedTensor(ranked) && !mlirTypeIsARankedTensor(unranked));
    assert_true(mlirTypeIsAUnrankedTensor(unranked) && !mlirTypeIsAUnrankedTensor(ranked));

    assert_true(mlirTypeIsAShaped(unranked) && !mlirTypeIsAShaped(i8));
    assert_same(mlirShapedTypeGetElementType(unranked), i8);
    assert_true(mlirShapedTypeHasRank(ranked) && !mlirShapedTypeHasRank(unranked));
    assert_int_equal(mlirShapedTypeGetRank(ranked), 2);
    assert_false(mlirShapedTypeHasStaticShape(ranked) || mlirShapedTypeHasStaticShape(unranked));
    assert_true(mlirShapedTypeHasStaticShape(parse_type("tensor<2x0xf32>")));
    assert_true(mlirShapedTypeIsDynamicDim(ranked, 1) && mlirShapedTypeIsStaticDim(ranked, 0));
    assert_true(mlirShapedTypeIsDynamicSize(DYNAMIC) && !mlirShapedTypeIsDynamicSize(-1));
    assert_true(mlirShapedTypeIsDynamicStrideOrOffset(mlirShapedTypeGetDynamicStrideOrOffset()));
    assert_true(mlirShapedTypeIsStaticStrideOrOffset(-1) && mlirShapedTypeIsStaticSize(0));
}

TEST(memrefs) {
    MlirAttribute three = mlirIntegerAttrGet(i64, 3), zero = mlirIntegerAttrGet(i32, 0);
    MlirAttribute strides = mlirStridedLayoutAttrGet(ctx, DYNAMIC, SHAPE(16, DYNAMIC));
    MlirAttribute identity = parse_attr("affine_map<(i, j) -> (i, j)>");
    MlirType plain = mlirMemRefTypeContiguousGet(f32, SHAPE(4, 8), absent);
    MlirType strided = mlirMemRefTypeGet(f32, SHAPE(4, 8), strides, three);
    MlirType unranked = mlirUnrankedMemRefTypeGet(plain, three);
    assert_type(strided, "memref<4x8xf32, strided<[16, ?], offset: ?>, 3>");
    assert_type(unranked, "memref<*xmemref<4x8xf32>, 3>");
    assert_same(mlirMemRefTypeGetChecked(here, f32, SHAPE(4, 8), identity, zero), plain);
    assert_same(mlirMemRefTypeContiguousGetChecked(here, f32, SHAPE(4, 8), zero), plain);
    assert_same(mlirMemRefTypeContiguousGet(f32, SHAPE(4, 8), mlirAttributeGetNull()), plain);
    assert_same(mlirUnrankedMemRefTypeGetChecked(here, plain, three), unranked);
    assert_true(mlirTypeIsAMemRef(plain) && !mlirTypeIsAMemRef(unranked));
    assert_true(mlirTypeIsAUnrankedMemRef(unranked) && !mlirTypeIsAUnrankedMemRef(plain));
    assert_same(mlirMemRefTypeGetLayout(plain), identity);
    assert_same(mlirMemRefTypeGetLayout(strided), strides);
    assert_text(mlirMemRefTypeGetAffineMap(strided),
                "(d0, d1)[s0, s1] -> (d0 * 16 + s0 + d1 * s1)");
    assert_same(mlirMemRefTypeGetMemorySpace(strided), three);
    assert_null(mlirMemRefTypeGetMemorySpace(plain).ptr);
    assert_same(mlirUnrankedMemrefGetMemorySpace(unranked), three);
}

TEST(strides_of_layouts) {
    static const struct {
        const char *type;
        int64_t offset, strides[3];
    } rows[] = {
        {"memref<2x3x5xi8>", 0, {15, 5, 1}},
        {"memref<2x?x5xi8>", 0, {DYNAMIC, 5, 1}},
        {"memref<2x3xi8, strided<[7, -1], offset: 4>>", 4, {7, -1}},
        {"memref<2x3xi8, affine_map<(i, j)[n] -> ((i + 1) * 4 + j * n + i)>>", 4, {5, DYNAMIC}},
        {"memref<2xi8, affine_map<(i)[n] -> (i + n)>>", DYNAMIC, {1}},
    };
    int64_t offset;
    for (intptr_t i = 0; i < COUNT(rows); i++) {
        int64_t strides[3] = {0};
        assert_success(
            mlirMemRefTypeGetStridesAndOffset(parse_type(rows[i].type), strides, &offset));
        assert_int_equal(offset, rows[i].offset);
        assert_memory_equal(strides, rows[i].strides, sizeof strides);
    }
    MlirType wrapping = parse_type("memref<9xi8, affine_map<(i) -> (i mod 4)>>");
    assert_failure(mlirMemRefTypeGetStridesAndOffset(wrapping, (int64_t[1]){0}, &offset));
}

int test_builtin_types(void) {
    RUN_CASES(CASE(integers), CASE(simple_types), CASE(composites), CASE(vectors), CASE(tensors),
              CASE(memrefs), CASE(strides_of_layouts));
}
