// What all types share, and the builtin types that have no shape.
#include "api/mlir-c/capi.h"

#include "mlir-c/BuiltinTypes.h"

CONTEXT_GETTER(mlirTypeGetContext, MlirType)
EQUALITY(mlirTypeEqual, MlirType)

MlirTypeID mlirTypeGetTypeID(MlirType type) {
    return PRESENT(type) ? capi_type_id(((const Type *)type.ptr)->kind) : (MlirTypeID){NULL};
}

// MLIR spells a few kinds differently in the function that gives their ID.
#define TYPE_KIND(Name, IdName, type_kind)                                                         \
    TYPE_TEST(mlirTypeIsA##Name, t->kind == (type_kind))                                           \
    NAME_GETTER(mlir##Name##TypeGetName, capi_type_name(type_kind))                                \
    ID_GETTER(mlir##IdName##TypeGetTypeID, capi_type_id(type_kind))
#define SIMPLE_TYPE(Name, IdName, type_kind)                                                       \
    TYPE_KIND(Name, IdName, type_kind)                                                             \
    MlirType mlir##Name##TypeGet(MlirContext context) {                                            \
        ENTER(context, NO_TYPE);                                                                   \
        return wrap_type(type_simple(ctx, type_kind));                                             \
    }

TYPE_KIND(Integer, Integer, TYPE_INTEGER)
TYPE_KIND(Complex, Complex, TYPE_COMPLEX)
TYPE_KIND(Tuple, Tuple, TYPE_TUPLE)
TYPE_KIND(Function, Function, TYPE_SIGNATURE)
TYPE_KIND(Opaque, Opaque, TYPE_OPAQUE)
TYPE_KIND(RankedTensor, RankedTensor, TYPE_TENSOR)
TYPE_KIND(UnrankedTensor, UnrankedTensor, TYPE_UNRANKED_TENSOR)
TYPE_KIND(MemRef, MemRef, TYPE_MEMREF)
TYPE_KIND(UnrankedMemRef, UnrankedMemRef, TYPE_UNRANKED_MEMREF)
SIMPLE_TYPE(Index, Index, TYPE_INDEX)
SIMPLE_TYPE(None, None, TYPE_NONE)
SIMPLE_TYPE(Float4E2M1FN, Float4E2M1FN, TYPE_F4E2M1FN)
SIMPLE_TYPE(Float6E2M3FN, Float6E2M3FN, TYPE_F6E2M3FN)
SIMPLE_TYPE(Float6E3M2FN, Float6E3M2FN, TYPE_F6E3M2FN)
SIMPLE_TYPE(Float8E5M2, Float8E5M2, TYPE_F8E5M2)
SIMPLE_TYPE(Float8E4M3, Float8E4M3, TYPE_F8E4M3)
SIMPLE_TYPE(Float8E4M3FN, Float8E4M3FN, TYPE_F8E4M3FN)
SIMPLE_TYPE(Float8E5M2FNUZ, Float8E5M2FNUZ, TYPE_F8E5M2FNUZ)
SIMPLE_TYPE(Float8E4M3FNUZ, Float8E4M3FNUZ, TYPE_F8E4M3FNUZ)
SIMPLE_TYPE(Float8E4M3B11FNUZ, Float8E4M3B11FNUZ, TYPE_F8E4M3B11FNUZ)
SIMPLE_TYPE(Float8E3M4, Float8E3M4, TYPE_F8E3M4)
SIMPLE_TYPE(Float8E8M0FNU, Float8E8M0FNU, TYPE_F8E8M0FNU)
SIMPLE_TYPE(BF16, BFloat16, TYPE_BFLOAT)
SIMPLE_TYPE(F16, Float16, TYPE_HALF)
SIMPLE_TYPE(F32, Float32, TYPE_FLOAT)
SIMPLE_TYPE(F64, Float64, TYPE_DOUBLE)
SIMPLE_TYPE(TF32, FloatTF32, TYPE_TF32)

// ---- Numbers

static MlirType integer_type(Context *ctx, unsigned bits, uint8_t signedness) {
    if (bits > MLIR_MAX_INTEGER_BITS)
        capi_fail(ctx, "an integer may have at most %d bits", MLIR_MAX_INTEGER_BITS);
    return wrap_type(type_signed_integer(ctx, bits, signedness));
}

MlirType mlirIntegerTypeGet(MlirContext context, unsigned bitwidth) {
    ENTER(context, NO_TYPE);
    return integer_type(ctx, bitwidth, 0);
}

MlirType mlirIntegerTypeSignedGet(MlirContext context, unsigned bitwidth) {
    ENTER(context, NO_TYPE);
    return integer_type(ctx, bitwidth, TYPE_IS_SIGNED);
}

MlirType mlirIntegerTypeUnsignedGet(MlirContext context, unsigned bitwidth) {
    ENTER(context, NO_TYPE);
    return integer_type(ctx, bitwidth, TYPE_IS_UNSIGNED);
}

unsigned mlirIntegerTypeGetWidth(MlirType type) {
    return (unsigned)READ_TYPE(type, TYPE_INTEGER)->number;
}

bool mlirIntegerTypeIsSignless(MlirType type) {
    return type_is_signless(READ_TYPE(type, TYPE_INTEGER));
}

bool mlirIntegerTypeIsSigned(MlirType type) {
    return READ_TYPE(type, TYPE_INTEGER)->flags & TYPE_IS_SIGNED;
}

bool mlirIntegerTypeIsUnsigned(MlirType type) {
    return READ_TYPE(type, TYPE_INTEGER)->flags & TYPE_IS_UNSIGNED;
}

TYPE_TEST(mlirTypeIsAFloat, type_is_mlir_float(t))

unsigned mlirFloatTypeGetWidth(MlirType type) {
    const Type *t = type.ptr;
    return type_number_bits(t && type_is_mlir_float(t) ? t
                                                       : capi_wrong_type(t, "a float", __func__));
}

MlirType mlirComplexTypeGet(MlirType elementType) {
    ENTER(elementType, NO_TYPE);
    capi_refuse(ctx, complex_problem(elementType.ptr));
    return wrap_type(type_complex(ctx, need_type(ctx, elementType)));
}

MlirType mlirComplexTypeGetElementType(MlirType type) {
    return wrap_type(READ_TYPE(type, TYPE_COMPLEX)->element);
}

// ---- Tuples and functions

MlirType mlirTupleTypeGet(MlirContext context, intptr_t numElements, const MlirType *elements) {
    ENTER(context, NO_TYPE);
    Type **members = need_types(ctx, numElements, elements);
    return wrap_type(type_tuple(ctx, (uint32_t)numElements, members));
}

intptr_t mlirTupleTypeGetNumTypes(MlirType type) {
    return READ_TYPE(type, TYPE_TUPLE)->count;
}

MlirType mlirTupleTypeGetType(MlirType type, intptr_t pos) {
    const Type *tuple = READ_TYPE(type, TYPE_TUPLE);
    return READ_MEMBER(tuple, 0, tuple->count, pos);
}

MlirType mlirFunctionTypeGet(MlirContext context, intptr_t numInputs, const MlirType *inputs,
                             intptr_t numResults, const MlirType *results) {
    ENTER(context, NO_TYPE);
    uint32_t input_count = need_count(ctx, numInputs, inputs);
    uint32_t count = input_count + need_count(ctx, numResults, results);
    Type **types = TEMPORARY(ctx, Type *, count);
    for (uint32_t i = 0; i < count; i++)
        types[i] = need_type(ctx, i < input_count ? inputs[i] : results[i - input_count]);
    return wrap_type(type_signature(ctx, input_count, count, types));
}

intptr_t mlirFunctionTypeGetNumInputs(MlirType type) {
    return (intptr_t)READ_TYPE(type, TYPE_SIGNATURE)->number;
}

intptr_t mlirFunctionTypeGetNumResults(MlirType type) {
    const Type *function = READ_TYPE(type, TYPE_SIGNATURE);
    return (intptr_t)(function->count - function->number);
}

MlirType mlirFunctionTypeGetInput(MlirType type, intptr_t pos) {
    const Type *function = READ_TYPE(type, TYPE_SIGNATURE);
    return READ_MEMBER(function, 0, function->number, pos);
}

MlirType mlirFunctionTypeGetResult(MlirType type, intptr_t pos) {
    const Type *function = READ_TYPE(type, TYPE_SIGNATURE);
    return READ_MEMBER(function, function->number, function->count, pos);
}

// ---- Types of unregistered dialects

MlirType mlirOpaqueTypeGet(MlirContext context, MlirStringRef dialectNamespace,
                           MlirStringRef typeData) {
    ENTER(context, NO_TYPE);
    Str dialect = need_namespace(ctx, dialectNamespace);
    return wrap_type(type_opaque(ctx, dialect, need_str(ctx, typeData)));
}

MlirStringRef mlirOpaqueTypeGetDialectNamespace(MlirType type) {
    const Attr *text = READ_TYPE(type, TYPE_OPAQUE)->params;
    return text ? wrap_str(attr_str(text->items[0])) : NO_STRING;
}

MlirStringRef mlirOpaqueTypeGetData(MlirType type) {
    const Attr *text = READ_TYPE(type, TYPE_OPAQUE)->params;
    return text ? wrap_str(attr_str(text->items[1])) : NO_STRING;
}
