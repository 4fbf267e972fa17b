// What all attributes share, identifiers, and the builtin attributes that are not dense.
#include "api/mlir-c/capi.h"

#include "mlir-c/BuiltinAttributes.h"

CONTEXT_GETTER(mlirAttributeGetContext, MlirAttribute)
CONTEXT_GETTER(mlirIdentifierGetContext, MlirIdentifier)
EQUALITY(mlirAttributeEqual, MlirAttribute)
EQUALITY(mlirIdentifierEqual, MlirIdentifier)

MlirAttribute mlirAttributeGetNull(void) {
    return NO_ATTR;
}

MlirType mlirAttributeGetType(MlirAttribute attribute) {
    ENTER(attribute, NO_TYPE);
    const Attr *attr = attribute.ptr;
    bool is_typed = attr->type && attr->code != ATTR_TYPE && attr->code != ATTR_DENSE_ARRAY;
    return wrap_type(is_typed ? attr->type : type_simple(ctx, TYPE_NONE));
}

MlirTypeID mlirAttributeGetTypeID(MlirAttribute attribute) {
    const Attr *attr = attribute.ptr;
    return PRESENT(attribute) ? capi_attr_id(attr->code) : (MlirTypeID){NULL};
}

MlirNamedAttribute mlirNamedAttributeGet(MlirIdentifier name, MlirAttribute attr) {
    return (MlirNamedAttribute){name, attr};
}

MlirIdentifier mlirIdentifierGet(MlirContext context, MlirStringRef str) {
    ENTER(context, (MlirIdentifier){NULL});
    return (MlirIdentifier){attr_string(ctx, need_str(ctx, str))};
}

MlirStringRef mlirIdentifierStr(MlirIdentifier ident) {
    return wrap_str(attr_str(READ_ATTR(ident, ATTR_STRING)));
}

#define ATTR_KIND(Name, kind)                                                                      \
    ATTR_TEST(mlirAttributeIsA##Name, a->code == (kind))                                           \
    NAME_GETTER(mlir##Name##AttrGetName, capi_attr_name(kind))                                     \
    ID_GETTER(mlir##Name##AttrGetTypeID, capi_attr_id(kind))

ATTR_KIND(AffineMap, ATTR_AFFINE_MAP)
ATTR_KIND(Array, ATTR_ARRAY)
ATTR_KIND(Dictionary, ATTR_DICTIONARY)
ATTR_KIND(Float, ATTR_FLOAT)
ATTR_KIND(Integer, ATTR_INTEGER)
ATTR_KIND(Opaque, ATTR_OPAQUE)
ATTR_KIND(StridedLayout, ATTR_STRIDED)
ATTR_KIND(String, ATTR_STRING)
ATTR_KIND(SymbolRef, ATTR_SYMBOL_REF)
ATTR_KIND(Type, ATTR_TYPE)
ATTR_KIND(Unit, ATTR_UNIT)
ATTR_TEST(mlirAttributeIsALocation, attr_is_location(a))
ATTR_TEST(mlirAttributeIsABool, attr_is_bool(a))
ATTR_TEST(mlirAttributeIsAFlatSymbolRef, attr_is_flat_symbol_ref(a))
NAME_GETTER(mlirFlatSymbolRefAttrGetName, capi_attr_name(ATTR_SYMBOL_REF))

// ---- Arrays and dictionaries

MlirAttribute mlirArrayAttrGet(MlirContext context, intptr_t numElements,
                               const MlirAttribute *elements) {
    ENTER(context, NO_ATTR);
    Attr **items = need_attrs(ctx, numElements, elements);
    return wrap_attr(attr_array(ctx, (uint32_t)numElements, items));
}

intptr_t mlirArrayAttrGetNumElements(MlirAttribute attr) {
    return READ_ATTR(attr, ATTR_ARRAY)->count;
}

MlirAttribute mlirArrayAttrGetElement(MlirAttribute attr, intptr_t pos) {
    const Attr *array = READ_ATTR(attr, ATTR_ARRAY);
    return IN_RANGE(array->ctx, pos, array->count) ? wrap_attr(array->items[pos]) : NO_ATTR;
}

MlirAttribute mlirDictionaryAttrGet(MlirContext context, intptr_t numElements,
                                    const MlirNamedAttribute *elements) {
    ENTER(context, NO_ATTR);
    NamedAttr *entries = need_named_attrs(ctx, numElements, elements);
    Attr *dictionary = attr_dictionary(ctx, (uint32_t)numElements, entries);
    for (intptr_t i = 1; i < numElements; i++)
        if (entries[i].name == entries[i - 1].name)
            capi_fail(ctx, "two entries are named '%.*s'", STR_ARG(attr_str(entries[i].name)));
    return wrap_attr(dictionary);
}

intptr_t mlirDictionaryAttrGetNumElements(MlirAttribute attr) {
    return READ_ATTR(attr, ATTR_DICTIONARY)->count / 2;
}

MlirNamedAttribute mlirDictionaryAttrGetElement(MlirAttribute attr, intptr_t pos) {
    const Attr *dictionary = READ_ATTR(attr, ATTR_DICTIONARY);
    bool exists = IN_RANGE(dictionary->ctx, pos, dictionary->count / 2);
    return exists ? wrap_entry(dictionary, (uint32_t)pos) : NO_ENTRY;
}

MlirAttribute mlirDictionaryAttrGetElementByName(MlirAttribute attr, MlirStringRef name) {
    ENTER(attr, NO_ATTR);
    const Attr *dictionary = need_attr_of(ctx, attr, ATTR_DICTIONARY);
    return wrap_attr(dictionary_find(dictionary, need_str(ctx, name)));
}

// ---- Numbers

static MlirAttribute make_float(Context *ctx, MlirType type, double value) {
    Type *t = need_type(ctx, type);
    if (!type_is_mlir_float(t))
        capi_fail(ctx, "expected a float type, but got %s", capi_type_name(t->kind).data);
    return wrap_attr(attr_float(ctx, t, value));
}

MlirAttribute mlirFloatAttrDoubleGet(MlirContext context, MlirType type, double value) {
    ENTER_EITHER(context, type, NO_ATTR);
    return make_float(ctx, type, value);
}

MlirAttribute mlirFloatAttrDoubleGetChecked(MlirLocation loc, MlirType type, double value) {
    ENTER_AT(loc, NO_ATTR);
    return make_float(ctx, type, value);
}

double mlirFloatAttrGetValueDouble(MlirAttribute attr) {
    const Attr *number = READ_ATTR(attr, ATTR_FLOAT);
    if (!number->type)
        return 0;
    // A getter has no guard to do this.
    fenv_t state;
    (void)fegetenv(&state);
    use_default_floats();
    volatile double value = float_bits_to_double(number->type, const_words(number));
    (void)fesetenv(&state);
    return value;
}

MlirAttribute mlirIntegerAttrGet(MlirType type, int64_t value) {
    ENTER(type, NO_ATTR);
    Type *t = need_type(ctx, type);
    if (!type_is_integer_or_index(t))
        capi_fail(ctx, "expected an integer or index type, but got %s",
                  capi_type_name(t->kind).data);
    // Only what is signed is sign-extended past 64 bits, as in MLIR.
    bool is_signed = t->flags & TYPE_IS_SIGNED;
    return wrap_attr(is_signed ? const_signed(ctx, t, value) : const_int(ctx, t, (uint64_t)value));
}

int64_t mlirIntegerAttrGetValueInt(MlirAttribute attr) {
    const Attr *number = READ_ATTR(attr, ATTR_INTEGER);
    return number->type ? attr_signed_value(number) : 0;
}

int64_t mlirIntegerAttrGetValueSInt(MlirAttribute attr) {
    const Attr *number = READ_ATTR(attr, ATTR_INTEGER);
    return number->type ? attr_signed_value(number) : 0;
}

uint64_t mlirIntegerAttrGetValueUInt(MlirAttribute attr) {
    return READ_ATTR(attr, ATTR_INTEGER)->number;
}

MlirAttribute mlirBoolAttrGet(MlirContext context, int value) {
    ENTER(context, NO_ATTR);
    return wrap_attr(attr_bool(ctx, value));
}

bool mlirBoolAttrGetValue(MlirAttribute attr) {
    const Attr *truth = attr.ptr;
    return (attr_is_bool(truth) ? truth : capi_wrong_attr(truth, "a bool", __func__))->number;
}

// ---- Strings and symbols

MlirAttribute mlirStringAttrGet(MlirContext context, MlirStringRef str) {
    ENTER(context, NO_ATTR);
    return wrap_attr(attr_string(ctx, need_str(ctx, str)));
}

MlirAttribute mlirStringAttrTypedGet(MlirType type, MlirStringRef str) {
    ENTER(type, NO_ATTR);
    return wrap_attr(attr_typed_string(ctx, need_str(ctx, str), need_type(ctx, type)));
}

MlirStringRef mlirStringAttrGetValue(MlirAttribute attr) {
    return wrap_str(attr_str(READ_ATTR(attr, ATTR_STRING)));
}

MlirAttribute mlirSymbolRefAttrGet(MlirContext context, MlirStringRef symbol,
                                   intptr_t numReferences, const MlirAttribute *references) {
    ENTER(context, NO_ATTR);
    uint32_t count = 1 + need_count(ctx, numReferences, references);
    Attr **names = TEMPORARY(ctx, Attr *, count);
    names[0] = attr_string(ctx, need_str(ctx, symbol));
    for (uint32_t i = 1; i < count; i++) {
        const Attr *nested = need_attr_of(ctx, references[i - 1], ATTR_SYMBOL_REF);
        capi_refuse(ctx, nested->count == 1 ? NULL : "a nested reference must be flat");
        names[i] = nested->items[0];
    }
    return wrap_attr(attr_symbol_ref(ctx, count, names));
}

MlirStringRef mlirSymbolRefAttrGetRootReference(MlirAttribute attr) {
    return wrap_str(attr_str(item_or_null(READ_ATTR(attr, ATTR_SYMBOL_REF), 0)));
}

MlirStringRef mlirSymbolRefAttrGetLeafReference(MlirAttribute attr) {
    const Attr *reference = READ_ATTR(attr, ATTR_SYMBOL_REF);
    return wrap_str(attr_str(item_or_null(reference, reference->count - 1)));
}

intptr_t mlirSymbolRefAttrGetNumNestedReferences(MlirAttribute attr) {
    uint32_t count = READ_ATTR(attr, ATTR_SYMBOL_REF)->count;
    return count ? count - 1 : 0;
}

MlirAttribute mlirSymbolRefAttrGetNestedReference(MlirAttribute attr, intptr_t pos) {
    ENTER(attr, NO_ATTR);
    const Attr *reference = need_attr_of(ctx, attr, ATTR_SYMBOL_REF);
    uint32_t position = 1 + need_position(ctx, pos, reference->count - 1);
    return wrap_attr(attr_symbol_ref(ctx, 1, &reference->items[position]));
}

MlirAttribute mlirFlatSymbolRefAttrGet(MlirContext context, MlirStringRef symbol) {
    ENTER(context, NO_ATTR);
    Attr *name = attr_string(ctx, need_str(ctx, symbol));
    return wrap_attr(attr_symbol_ref(ctx, 1, &name));
}

MlirStringRef mlirFlatSymbolRefAttrGetValue(MlirAttribute attr) {
    const Attr *reference = attr.ptr;
    if (!attr_is_flat_symbol_ref(reference))
        reference = capi_wrong_attr(reference, "a flat symbol reference", __func__);
    return wrap_str(attr_str(item_or_null(reference, 0)));
}

// ---- The rest

MlirAttribute mlirOpaqueAttrGet(MlirContext context, MlirStringRef dialectNamespace,
                                intptr_t dataLength, const char *data, MlirType type) {
    ENTER(context, NO_ATTR);
    Str dialect = need_namespace(ctx, dialectNamespace);
    Str text = need_str(ctx, (MlirStringRef){data, (size_t)dataLength});
    return wrap_attr(attr_opaque(ctx, dialect, text, type.ptr ? need_type(ctx, type) : NULL));
}

MlirStringRef mlirOpaqueAttrGetDialectNamespace(MlirAttribute attr) {
    return wrap_str(attr_str(item_or_null(READ_ATTR(attr, ATTR_OPAQUE), 0)));
}

MlirStringRef mlirOpaqueAttrGetData(MlirAttribute attr) {
    return wrap_str(attr_str(item_or_null(READ_ATTR(attr, ATTR_OPAQUE), 1)));
}

MlirAttribute mlirDisctinctAttrCreate(MlirAttribute referencedAttr) {
    ENTER(referencedAttr, NO_ATTR);
    return wrap_attr(attr_distinct(ctx, need_attr(ctx, referencedAttr)));
}

MlirAttribute mlirTypeAttrGet(MlirType type) {
    ENTER(type, NO_ATTR);
    return wrap_attr(attr_type(ctx, need_type(ctx, type)));
}

MlirType mlirTypeAttrGetValue(MlirAttribute attr) {
    return wrap_type(READ_ATTR(attr, ATTR_TYPE)->type);
}

MlirAttribute mlirUnitAttrGet(MlirContext context) {
    return PRESENT(context) ? wrap_attr(CONTEXT_OF(context)->unit) : NO_ATTR;
}

MlirAttribute mlirAffineMapAttrGet(MlirAffineMap map) {
    return PRESENT(map) ? wrap_attr(map.ptr) : NO_ATTR;
}

MlirAffineMap mlirAffineMapAttrGetValue(MlirAttribute attr) {
    return (MlirAffineMap){READ_ATTR(attr, ATTR_AFFINE_MAP)->ctx ? attr.ptr : NULL};
}

MlirAttribute mlirStridedLayoutAttrGet(MlirContext context, int64_t offset, intptr_t numStrides,
                                       const int64_t *strides) {
    ENTER(context, NO_ATTR);
    return wrap_attr(attr_strided(ctx, offset, need_count(ctx, numStrides, strides), strides));
}

int64_t mlirStridedLayoutAttrGetOffset(MlirAttribute attr) {
    return (int64_t)READ_ATTR(attr, ATTR_STRIDED)->number;
}

intptr_t mlirStridedLayoutAttrGetNumStrides(MlirAttribute attr) {
    return READ_ATTR(attr, ATTR_STRIDED)->count;
}

int64_t mlirStridedLayoutAttrGetStride(MlirAttribute attr, intptr_t pos) {
    const Attr *layout = READ_ATTR(attr, ATTR_STRIDED);
    return IN_RANGE(layout->ctx, pos, layout->count) ? (int64_t)layout->words[pos] : 0;
}
