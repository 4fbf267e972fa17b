// The types of the LLVM dialect.
#include "api/mlir-c/capi.h"

#include "mlir-c/Dialect/LLVM.h"
#include "mlir/dialects/llvm_attrs.h"

TYPE_TEST(mlirTypeIsALLVMPointerType, t->kind == TYPE_POINTER)
TYPE_TEST(mlirTypeIsALLVMStructType, t->kind == TYPE_STRUCT)
ID_GETTER(mlirLLVMPointerTypeGetTypeID, capi_type_id(TYPE_POINTER))
ID_GETTER(mlirLLVMStructTypeGetTypeID, capi_type_id(TYPE_STRUCT))
NAME_GETTER(mlirLLVMPointerTypeGetName, capi_type_name(TYPE_POINTER))
NAME_GETTER(mlirLLVMVoidTypeGetName, capi_type_name(TYPE_VOID))
NAME_GETTER(mlirLLVMArrayTypeGetName, capi_type_name(TYPE_ARRAY))
NAME_GETTER(mlirLLVMFunctionTypeGetName, capi_type_name(TYPE_FUNCTION))
NAME_GETTER(mlirLLVMStructTypeGetName, capi_type_name(TYPE_STRUCT))

static void check_part(Context *ctx, const Type *part, bool is_allowed, const char *role) {
    if (!is_allowed)
        capi_fail(ctx, "%s cannot be %s", capi_type_name(part->kind).data, role);
}

MlirType mlirLLVMPointerTypeGet(MlirContext context, unsigned addressSpace) {
    ENTER(context, NO_TYPE);
    return wrap_type(type_pointer(ctx, addressSpace));
}

unsigned mlirLLVMPointerTypeGetAddressSpace(MlirType pointerType) {
    return (unsigned)READ_TYPE(pointerType, TYPE_POINTER)->number;
}

MlirType mlirLLVMVoidTypeGet(MlirContext context) {
    return PRESENT(context) ? wrap_type(CONTEXT_OF(context)->void_type) : NO_TYPE;
}

MlirType mlirLLVMArrayTypeGet(MlirType elementType, unsigned numElements) {
    ENTER(elementType, NO_TYPE);
    Type *element = need_type(ctx, elementType);
    check_part(ctx, element, type_is_llvm_element(element), "the element of an array");
    return wrap_type(type_array(ctx, element, numElements));
}

MlirType mlirLLVMArrayTypeGetElementType(MlirType type) {
    return wrap_type(READ_TYPE(type, TYPE_ARRAY)->element);
}

// ---- Functions

MlirType mlirLLVMFunctionTypeGet(MlirType resultType, intptr_t nArgumentTypes,
                                 const MlirType *argumentTypes, bool isVarArg) {
    ENTER_EITHER(resultType, nArgumentTypes > 0 && argumentTypes ? *argumentTypes : NO_TYPE,
                 NO_TYPE);
    Type *result = need_type(ctx, resultType);
    Type **params = need_types(ctx, nArgumentTypes, argumentTypes);
    check_part(ctx, result,
               type_is_llvm_element(result) || result->kind == TYPE_VOID ||
                   result->kind == TYPE_TOKEN,
               "the result of a function");
    for (intptr_t i = 0; i < nArgumentTypes; i++)
        check_part(ctx, params[i], params[i]->kind != TYPE_VOID && params[i]->kind != TYPE_FUNCTION,
                   "a parameter");
    return wrap_type(type_function(ctx, result, (uint32_t)nArgumentTypes, params, isVarArg));
}

intptr_t mlirLLVMFunctionTypeGetNumInputs(MlirType type) {
    return READ_TYPE(type, TYPE_FUNCTION)->count;
}

MlirType mlirLLVMFunctionTypeGetInput(MlirType type, intptr_t pos) {
    const Type *function = READ_TYPE(type, TYPE_FUNCTION);
    return READ_MEMBER(function, 0, function->count, pos);
}

MlirType mlirLLVMFunctionTypeGetReturnType(MlirType type) {
    return wrap_type(READ_TYPE(type, TYPE_FUNCTION)->element);
}

// ---- Reading structs. Another thread may be giving one its body, so these take the lock.

static const Type *need_body(Context *ctx, MlirType type) {
    const Type *structure = need_type_of(ctx, type, TYPE_STRUCT);
    capi_refuse(ctx, structure->flags & TYPE_IS_OPAQUE ? "the struct has no body" : NULL);
    return structure;
}

bool mlirLLVMStructTypeIsLiteral(MlirType type) {
    ENTER(type, false);
    return !(need_type_of(ctx, type, TYPE_STRUCT)->flags & TYPE_IS_IDENTIFIED);
}

bool mlirLLVMStructTypeIsPacked(MlirType type) {
    ENTER(type, false);
    return need_type_of(ctx, type, TYPE_STRUCT)->flags & TYPE_IS_PACKED;
}

bool mlirLLVMStructTypeIsOpaque(MlirType type) {
    ENTER(type, false);
    return need_type_of(ctx, type, TYPE_STRUCT)->flags & TYPE_IS_OPAQUE;
}

intptr_t mlirLLVMStructTypeGetNumElementTypes(MlirType type) {
    ENTER(type, 0);
    return need_body(ctx, type)->count;
}

MlirType mlirLLVMStructTypeGetElementType(MlirType type, intptr_t position) {
    ENTER(type, NO_TYPE);
    const Type *structure = need_body(ctx, type);
    return wrap_type(structure->members[need_position(ctx, position, structure->count)]);
}

MlirStringRef mlirLLVMStructTypeGetIdentifier(MlirType type) {
    ENTER(type, NO_STRING);
    const Type *structure = need_type_of(ctx, type, TYPE_STRUCT);
    capi_refuse(ctx, structure->flags & TYPE_IS_IDENTIFIED ? NULL : "a literal struct has no name");
    return wrap_str(type_name(structure));
}

// ---- Making structs

static Type **need_fields(Context *ctx, intptr_t count, const MlirType *types) {
    Type **fields = need_types(ctx, count, types);
    for (intptr_t i = 0; i < count; i++)
        check_part(ctx, fields[i], type_is_llvm_element(fields[i]), "a field of a struct");
    return fields;
}

static bool takes_body(const Type *structure) {
    return (structure->flags & TYPE_IS_OPAQUE) && !(structure->flags & TYPE_IS_SEALED);
}

MlirType mlirLLVMStructTypeLiteralGet(MlirContext context, intptr_t nFieldTypes,
                                      const MlirType *fieldTypes, bool isPacked) {
    ENTER(context, NO_TYPE);
    Type **fields = need_fields(ctx, nFieldTypes, fieldTypes);
    return wrap_type(type_struct(ctx, (uint32_t)nFieldTypes, fields, isPacked));
}

MlirType mlirLLVMStructTypeLiteralGetChecked(MlirLocation loc, intptr_t nFieldTypes,
                                             const MlirType *fieldTypes, bool isPacked) {
    ENTER_AT(loc, NO_TYPE);
    Type **fields = need_fields(ctx, nFieldTypes, fieldTypes);
    return wrap_type(type_struct(ctx, (uint32_t)nFieldTypes, fields, isPacked));
}

MlirType mlirLLVMStructTypeIdentifiedGet(MlirContext context, MlirStringRef name) {
    ENTER(context, NO_TYPE);
    return wrap_type(type_identified_struct(ctx, need_str(ctx, name)));
}

MlirType mlirLLVMStructTypeIdentifiedNewGet(MlirContext context, MlirStringRef name,
                                            intptr_t nFieldTypes, const MlirType *fieldTypes,
                                            bool isPacked) {
    ENTER(context, NO_TYPE);
    Type **fields = need_fields(ctx, nFieldTypes, fieldTypes);
    Text text = {.arena = arena_open(ctx->host)};
    text_put_str(&text, need_str(ctx, name));
    Type *structure = type_identified_struct(ctx, text_str(&text));
    // Names are never given up, so the search goes on from where the last one for this name ended.
    MapValue *suffix = map_slot(&ctx->arena, &api_of(ctx)->struct_suffixes, KEY(structure));
    while (!takes_body(structure)) {
        text.length = name.length;
        text_format(&text, ".%ju", (uintmax_t)++suffix->number);
        structure = type_identified_struct(ctx, text_str(&text));
    }
    type_set_body(ctx, structure, (uint32_t)nFieldTypes, fields, isPacked);
    return wrap_type(structure);
}

MlirType mlirLLVMStructTypeOpaqueGet(MlirContext context, MlirStringRef name) {
    ENTER(context, NO_TYPE);
    uint32_t first_new_index = ctx->type_count;
    Type *structure = type_identified_struct(ctx, need_str(ctx, name));
    if (structure->index >= first_new_index)
        structure->flags |= TYPE_IS_SEALED;
    return wrap_type(structure);
}

MlirLogicalResult mlirLLVMStructTypeSetBody(MlirType structType, intptr_t nFieldTypes,
                                            const MlirType *fieldTypes, bool isPacked) {
    ENTER(structType, wrap_result(false));
    Type *structure = need_type_of(ctx, structType, TYPE_STRUCT);
    Type **fields = need_fields(ctx, nFieldTypes, fieldTypes);
    uint32_t count = (uint32_t)nFieldTypes;
    if (takes_body(structure))
        type_set_body(ctx, structure, count, fields, isPacked);
    return wrap_result(structure->flags == (TYPE_IS_IDENTIFIED | (isPacked ? TYPE_IS_PACKED : 0)) &&
                       structure->count == count &&
                       (!count || !memcmp(structure->members, fields, count * sizeof *fields)));
}
