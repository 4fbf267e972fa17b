// Dense arrays and dense elements.
#include "api/mlir-c/capi.h"

#include "mlir-c/BuiltinAttributes.h"

// The elements that a C type stands for.
typedef struct Native {
    TypeKind kind; // an index counts as an integer of 64 bits
    uint32_t bits;
} Native;

#define INTEGER(bits) ((Native){TYPE_INTEGER, bits})
#define FLOAT(kind, bits) ((Native){kind, bits})

static bool is_native(const Type *element, Native native) {
    TypeKind kind = element->kind == TYPE_INDEX ? TYPE_INTEGER : element->kind;
    return kind == native.kind && type_number_bits(element) == native.bits;
}

static Type *native_type(Context *ctx, Native native) {
    return native.kind == TYPE_INTEGER ? type_integer(ctx, native.bits)
                                       : type_simple(ctx, native.kind);
}

static const bool *to_bools(Context *ctx, intptr_t count, const int *values) {
    bool *bools = TEMPORARY(ctx, bool, need_count(ctx, count, values));
    for (intptr_t i = 0; i < count; i++)
        bools[i] = values[i];
    return bools;
}

// ---- Dense arrays

ID_GETTER(mlirDenseArrayAttrGetTypeID, capi_attr_id(ATTR_DENSE_ARRAY))

static bool is_array_of(const Attr *attr, Native native) {
    if (!attr_is_dense_array(attr))
        return false;
    const Type *element = dense_array_type(attr->ctx, attr);
    return is_native(element, native) && !element->flags;
}

static MlirAttribute make_array(Context *ctx, Native native, intptr_t count, const void *values) {
    Type *element = native_type(ctx, native);
    return wrap_attr(attr_dense_array(ctx, element, need_count(ctx, count, values), values));
}

intptr_t mlirDenseArrayGetNumElements(MlirAttribute attr) {
    if (attr_is_dense_array(attr.ptr))
        return dense_array_count(attr.ptr);
    return capi_wrong_attr(attr.ptr, "a dense array", __func__)->count;
}

// `stored` is the array of T that is made from `values`.
#define DENSE_ARRAY(Name, T, Given, native, stored)                                                \
    ATTR_TEST(mlirAttributeIsADense##Name##Array, is_array_of(a, native))                          \
    MlirAttribute mlirDense##Name##ArrayGet(MlirContext context, intptr_t size,                    \
                                            const Given *values) {                                 \
        ENTER(context, NO_ATTR);                                                                   \
        return make_array(ctx, native, size, stored);                                              \
    }                                                                                              \
    T mlirDense##Name##ArrayGetElement(MlirAttribute attr, intptr_t pos) {                         \
        const Attr *array = attr.ptr;                                                              \
        if (!is_array_of(array, native))                                                           \
            return (T)capi_wrong_attr(array, "a dense array of " #T, __func__)->number;            \
        return IN_RANGE(array->ctx, pos, dense_array_count(array))                                 \
                   ? ((const T *)array->bytes)[pos]                                                \
                   : 0;                                                                            \
    }

DENSE_ARRAY(Bool, bool, int, INTEGER(1), to_bools(ctx, size, values))
DENSE_ARRAY(I8, int8_t, int8_t, INTEGER(8), values)
DENSE_ARRAY(I16, int16_t, int16_t, INTEGER(16), values)
DENSE_ARRAY(I32, int32_t, int32_t, INTEGER(32), values)
DENSE_ARRAY(I64, int64_t, int64_t, INTEGER(64), values)
DENSE_ARRAY(F32, float, float, FLOAT(TYPE_FLOAT, 32), values)
DENSE_ARRAY(F64, double, double, FLOAT(TYPE_DOUBLE, 64), values)

// ---- Making dense elements

static bool is_dense(const Attr *attr) {
    return attr->code == ATTR_DENSE || attr->code == ATTR_DENSE_STRINGS;
}

ID_GETTER(mlirDenseIntOrFPElementsAttrGetTypeID, capi_attr_id(ATTR_DENSE))
ATTR_TEST(mlirAttributeIsAElements, is_dense(a) || a->code == ATTR_DENSE_RESOURCE)
ATTR_TEST(mlirAttributeIsADenseElements, is_dense(a))
ATTR_TEST(mlirAttributeIsADenseIntElements,
          is_dense(a) && type_is_integer_or_index(a->type->element))
ATTR_TEST(mlirAttributeIsADenseFPElements, is_dense(a) && type_is_mlir_float(a->type->element))

static Attr *need_dense(Context *ctx, MlirAttribute attr) {
    Attr *dense = need_attr(ctx, attr);
    Attr *elements = dense->code == ATTR_DENSE_RESOURCE ? dense_from_resource(ctx, dense) : NULL;
    if (elements)
        return elements;
    if (!is_dense(dense))
        capi_fail(ctx, "expected dense elements, but got %s", capi_attr_name(dense->code).data);
    return dense;
}

// A type that can be filled from this many elements.
static Type *need_dense_type(Context *ctx, MlirType type, intptr_t count) {
    Type *shaped = need_type(ctx, type);
    capi_refuse(ctx, dense_type_problem(shaped));
    if (count != 1 && count != shaped_element_count(shaped))
        capi_fail(ctx, "the type has %jd elements, not %jd", (intmax_t)shaped_element_count(shaped),
                  (intmax_t)count);
    return shaped;
}

static void check_native(Context *ctx, const Type *shaped, Native native) {
    if (!is_native(shaped->element, native))
        capi_fail(ctx, "the elements are not of %s with %u bits", capi_type_name(native.kind).data,
                  native.bits);
}

static MlirAttribute make_dense(Context *ctx, MlirType type, Native native, intptr_t count,
                                const void *elements) {
    Type *shaped = need_dense_type(ctx, type, need_count(ctx, count, elements));
    check_native(ctx, shaped, native);
    return wrap_attr(attr_dense(ctx, shaped, (size_t)count, elements));
}

static bool is_element_of(const Attr *item, const Type *element) {
    if (!dense_element_size(element))
        return item->code == ATTR_STRING;
    if (element->kind != TYPE_COMPLEX)
        return (item->code == ATTR_INTEGER || item->code == ATTR_FLOAT) && item->type == element;
    return item->code == ATTR_ARRAY && item->count == 2 &&
           is_element_of(item->items[0], element->element) &&
           is_element_of(item->items[1], element->element);
}

static MlirAttribute from_items(Context *ctx, MlirType type, intptr_t count, Attr *const *items) {
    Type *shaped = need_dense_type(ctx, type, count);
    for (intptr_t i = 0; i < count; i++)
        if (!is_element_of(items[i], shaped->element))
            capi_fail(ctx, "element %jd is not of the element type", (intmax_t)i);
    return wrap_attr(attr_dense_from_items(ctx, shaped, (size_t)count, items));
}

MlirAttribute mlirDenseElementsAttrGet(MlirType shapedType, intptr_t numElements,
                                       const MlirAttribute *elements) {
    ENTER(shapedType, NO_ATTR);
    return from_items(ctx, shapedType, numElements, need_attrs(ctx, numElements, elements));
}

MlirAttribute mlirDenseElementsAttrSplatGet(MlirType shapedType, MlirAttribute element) {
    ENTER_EITHER(shapedType, element, NO_ATTR);
    return from_items(ctx, shapedType, 1, need_attrs(ctx, 1, &element));
}

MlirAttribute mlirDenseElementsAttrStringGet(MlirType shapedType, intptr_t numElements,
                                             MlirStringRef *strs) {
    ENTER(shapedType, NO_ATTR);
    Attr **items = TEMPORARY(ctx, Attr *, need_count(ctx, numElements, strs));
    for (intptr_t i = 0; i < numElements; i++)
        items[i] = attr_string(ctx, need_str(ctx, strs[i]));
    return from_items(ctx, shapedType, numElements, items);
}

MlirAttribute mlirDenseElementsAttrRawBufferGet(MlirType shapedType, size_t rawBufferSize,
                                                const void *rawBuffer) {
    ENTER(shapedType, NO_ATTR);
    Type *shaped = need_dense_type(ctx, shapedType, 1);
    Str raw = need_str(ctx, (MlirStringRef){rawBuffer, rawBufferSize});
    Attr *dense = attr_dense_from_raw(ctx, shaped, raw);
    capi_refuse(ctx, dense ? NULL : "the buffer holds neither one element nor all of them");
    return wrap_attr(dense);
}

MlirAttribute mlirDenseElementsAttrReshapeGet(MlirAttribute attr, MlirType shapedType) {
    ENTER_EITHER(attr, shapedType, NO_ATTR);
    const Attr *dense = need_dense(ctx, attr);
    Type *shaped = need_dense_type(ctx, shapedType, 1);
    if (shaped->element != dense->type->element ||
        shaped_element_count(shaped) != shaped_element_count(dense->type))
        capi_fail(ctx, "the new type must have the same elements, and as many");
    return wrap_attr(
        attr_get(ctx, dense->code, shaped, 0, dense->payload, dense->count, dense->bytes));
}

// ---- Reading dense elements

static uint64_t need_element(Context *ctx, const Attr *dense, intptr_t position) {
    need_position(ctx, position, (uint64_t)shaped_element_count(dense->type));
    return (uint64_t)position;
}

static const Attr *need_splat(Context *ctx, MlirAttribute attr) {
    const Attr *dense = need_dense(ctx, attr);
    capi_refuse(ctx, dense_is_splat(dense) ? NULL : "the elements are not all the same");
    return dense;
}

static const void *native_element(Context *ctx, const Attr *dense, Native native,
                                  uint64_t position) {
    check_native(ctx, dense->type, native);
    return dense_element_bytes(dense, position);
}

// False if the indices are not those of an element.
static bool flatten(Context *ctx, const Attr *dense, intptr_t rank, const uint64_t *indices,
                    uint64_t *position) {
    Shaped shaped = type_as_shaped(dense->type);
    uint32_t count = need_count(ctx, rank, indices);
    *position = 0;
    if (!shaped.rank && count == 1)
        return indices[0] == 0;
    for (uint32_t i = 0; i < count && count == shaped.rank; i++) {
        if (indices[i] >= (uint64_t)shaped.sizes[i])
            return false;
        *position = *position * (uint64_t)shaped.sizes[i] + indices[i];
    }
    return count == shaped.rank;
}

MlirAttribute mlirElementsAttrGetValue(MlirAttribute attr, intptr_t rank, uint64_t *idxs) {
    ENTER(attr, NO_ATTR);
    uint64_t position;
    const Attr *dense = need_dense(ctx, attr);
    if (!flatten(ctx, dense, rank, idxs, &position))
        capi_fail(ctx, "the indices are out of range");
    return wrap_attr(dense_element(ctx, dense, position));
}

bool mlirElementsAttrIsValidIndex(MlirAttribute attr, intptr_t rank, uint64_t *idxs) {
    ENTER(attr, false);
    uint64_t position;
    return flatten(ctx, need_dense(ctx, attr), rank, idxs, &position);
}

int64_t mlirElementsAttrGetNumElements(MlirAttribute attr) {
    ENTER(attr, 0);
    return shaped_element_count(need_dense(ctx, attr)->type);
}

bool mlirDenseElementsAttrIsSplat(MlirAttribute attr) {
    ENTER(attr, false);
    return dense_is_splat(need_dense(ctx, attr));
}

MlirAttribute mlirDenseElementsAttrGetSplatValue(MlirAttribute attr) {
    ENTER(attr, NO_ATTR);
    return wrap_attr(dense_element(ctx, need_splat(ctx, attr), 0));
}

MlirStringRef mlirDenseElementsAttrGetStringSplatValue(MlirAttribute attr) {
    ENTER(attr, NO_STRING);
    need_attr_of(ctx, attr, ATTR_DENSE_STRINGS);
    return wrap_str(attr_str(need_splat(ctx, attr)->items[0]));
}

MlirStringRef mlirDenseElementsAttrGetStringValue(MlirAttribute attr, intptr_t pos) {
    ENTER(attr, NO_STRING);
    const Attr *dense = need_attr_of(ctx, attr, ATTR_DENSE_STRINGS);
    return wrap_str(attr_str(dense_element(ctx, dense, need_element(ctx, dense, pos))));
}

const void *mlirDenseElementsAttrGetRawData(MlirAttribute attr) {
    ENTER(attr, NULL);
    return dense_raw_bytes(ctx, need_attr_of(ctx, attr, ATTR_DENSE)).data;
}

// ---- Dense elements as C's types

#define DENSE_FROM_ARRAY(Name, T, native, stored)                                                  \
    MlirAttribute mlirDenseElementsAttr##Name##Get(MlirType shapedType, intptr_t numElements,      \
                                                   const T *elements) {                            \
        ENTER(shapedType, NO_ATTR);                                                                \
        return make_dense(ctx, shapedType, native, numElements, stored);                           \
    }
#define DENSE_VALUE(Name, T, native)                                                               \
    T mlirDenseElementsAttrGet##Name##Value(MlirAttribute attr, intptr_t pos) {                    \
        ENTER(attr, 0);                                                                            \
        const Attr *dense = need_dense(ctx, attr);                                                 \
        return *(const T *)native_element(ctx, dense, native, need_element(ctx, dense, pos));      \
    }
#define DENSE_SPLAT(Name, T, Result, native)                                                       \
    MlirAttribute mlirDenseElementsAttr##Name##SplatGet(MlirType shapedType, T element) {          \
        ENTER(shapedType, NO_ATTR);                                                                \
        return make_dense(ctx, shapedType, native, 1, &element);                                   \
    }                                                                                              \
    Result mlirDenseElementsAttrGet##Name##SplatValue(MlirAttribute attr) {                        \
        ENTER(attr, 0);                                                                            \
        return *(const T *)native_element(ctx, need_splat(ctx, attr), native, 0);                  \
    }
#define DENSE(Name, T, native)                                                                     \
    DENSE_FROM_ARRAY(Name, T, native, elements)                                                    \
    DENSE_VALUE(Name, T, native)
#define DENSE_WITH_SPLAT(Name, T, native)                                                          \
    DENSE(Name, T, native)                                                                         \
    DENSE_SPLAT(Name, T, T, native)

DENSE_FROM_ARRAY(Bool, int, INTEGER(1), to_bools(ctx, numElements, elements))
DENSE_VALUE(Bool, bool, INTEGER(1))
DENSE_SPLAT(Bool, bool, int, INTEGER(1))
DENSE_WITH_SPLAT(Int8, int8_t, INTEGER(8))
DENSE_WITH_SPLAT(UInt8, uint8_t, INTEGER(8))
DENSE(Int16, int16_t, INTEGER(16))
DENSE(UInt16, uint16_t, INTEGER(16))
DENSE_WITH_SPLAT(Int32, int32_t, INTEGER(32))
DENSE_WITH_SPLAT(UInt32, uint32_t, INTEGER(32))
DENSE_WITH_SPLAT(Int64, int64_t, INTEGER(64))
DENSE_WITH_SPLAT(UInt64, uint64_t, INTEGER(64))
DENSE_VALUE(Index, uint64_t, INTEGER(64))
DENSE_FROM_ARRAY(BFloat16, uint16_t, FLOAT(TYPE_BFLOAT, 16), elements)
DENSE_FROM_ARRAY(Float16, uint16_t, FLOAT(TYPE_HALF, 16), elements)
DENSE_WITH_SPLAT(Float, float, FLOAT(TYPE_FLOAT, 32))
DENSE_WITH_SPLAT(Double, double, FLOAT(TYPE_DOUBLE, 64))

// ---- Resources. Their bytes are copied.

ATTR_TEST(mlirAttributeIsADenseResourceElements, a->code == ATTR_DENSE_RESOURCE)
NAME_GETTER(mlirDenseResourceElementsAttrGetName, capi_attr_name(ATTR_DENSE_RESOURCE))

static MlirAttribute make_resource(Context *ctx, Type *type, Str name, const void *data,
                                   size_t size, size_t alignment) {
    capi_refuse(ctx, dense_type_problem(type));
    capi_refuse(ctx, is_power_of_two(alignment) && alignment <= INT32_MAX
                         ? NULL
                         : "the alignment is no power of two");
    Attr *resource = resource_create(ctx, name);
    resource_fill(ctx, resource, need_str(ctx, (MlirStringRef){data, size}), (uint32_t)alignment);
    return wrap_attr(attr_dense_resource(ctx, type, resource));
}

MlirAttribute mlirUnmanagedDenseResourceElementsAttrGet(
    MlirType shapedType, MlirStringRef name, void *data, size_t dataLength, size_t dataAlignment,
    bool dataIsMutable,
    void (*deleter)(void *userData, const void *data, size_t size, size_t align), void *userData) {
    (void)dataIsMutable;
    ENTER(shapedType, NO_ATTR);
    MlirAttribute attr = make_resource(ctx, need_type(ctx, shapedType), need_str(ctx, name), data,
                                       dataLength, dataAlignment);
    if (deleter)
        deleter(userData, data, dataLength, dataAlignment);
    return attr;
}

static MlirAttribute make_typed_resource(Context *ctx, Type *type, MlirStringRef name,
                                         intptr_t count, const void *elements, size_t size) {
    bool fits = !dense_type_problem(type) && shaped_element_count(type) == count &&
                dense_element_size(type->element) == size;
    capi_refuse(ctx, fits ? NULL : "the elements do not fit the type");
    return make_resource(ctx, type, need_str(ctx, name), elements, (size_t)count * size, size);
}

static void read_resource(Context *ctx, MlirAttribute attr, intptr_t position, void *to,
                          size_t size) {
    const Attr *dense = need_attr_of(ctx, attr, ATTR_DENSE_RESOURCE);
    Str bytes = attr_str(dense->items[0]->items[1]);
    capi_refuse(ctx, dense_element_size(dense->type->element) == size
                         ? NULL
                         : "the elements are of another size");
    memcpy(to, bytes.data + need_position(ctx, position, bytes.length / size) * size, size);
}

// `stored` is the array of T that is made from `elements`.
#define RESOURCE(Name, T, Given, Result, stored)                                                   \
    MlirAttribute mlirUnmanagedDense##Name##ResourceElementsAttrGet(                               \
        MlirType shapedType, MlirStringRef name, intptr_t numElements, const Given *elements) {    \
        ENTER(shapedType, NO_ATTR);                                                                \
        return make_typed_resource(ctx, need_type(ctx, shapedType), name, numElements, stored,     \
                                   sizeof(T));                                                     \
    }                                                                                              \
    Result mlirDense##Name##ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t pos) {       \
        ENTER(attr, 0);                                                                            \
        T value;                                                                                   \
        read_resource(ctx, attr, pos, &value, sizeof value);                                       \
        return value;                                                                              \
    }
#define NUMBER_RESOURCE(Name, T) RESOURCE(Name, T, T, T, elements)

RESOURCE(Bool, uint8_t, int, bool, to_bools(ctx, numElements, elements))
NUMBER_RESOURCE(UInt8, uint8_t)
NUMBER_RESOURCE(Int8, int8_t)
NUMBER_RESOURCE(UInt16, uint16_t)
NUMBER_RESOURCE(Int16, int16_t)
NUMBER_RESOURCE(UInt32, uint32_t)
NUMBER_RESOURCE(Int32, int32_t)
NUMBER_RESOURCE(UInt64, uint64_t)
NUMBER_RESOURCE(Int64, int64_t)
NUMBER_RESOURCE(Float, float)
NUMBER_RESOURCE(Double, double)
