// The builtin dialect's types, and the rules for their parts.
#include "mlir/builtin/affine.h"

// A shaped type's params are an array of these. A vector's layout says which sizes are scalable.
enum { PARAM_SIZES, PARAM_LAYOUT, PARAM_SPACE };

Type *type_signed_integer(Context *ctx, uint64_t bits, uint8_t signedness) {
    if (!signedness)
        return type_integer(ctx, bits);
    return type_get(ctx, &(Type){.kind = TYPE_INTEGER, .flags = signedness, .number = bits});
}

bool type_is_builtin(const Type *type) {
    return type->kind > TYPE_LAST_LLVM_KIND || type_is_vector(type) ||
           (type->kind >= TYPE_INTEGER && type->kind <= TYPE_FP128);
}

uint32_t type_number_bits(const Type *type) {
    if (type->kind == TYPE_INDEX)
        return 64;
    return type_is_vector(type) ? 0 : type_scalar_bits(type);
}

static bool is_number(const Type *type) {
    return type_is_integer_or_index(type) || type_is_mlir_float(type);
}

static bool is_any_vector(const Type *type) {
    return type->kind == TYPE_VECTOR || type->kind == TYPE_ND_VECTOR;
}

const char *complex_problem(const Type *element) {
    if (!type_is_integer(element) && !type_is_mlir_float(element))
        return "the parts of a complex number must be integers or floats";
    return NULL;
}

Type *type_complex(Context *ctx, Type *element) {
    return type_get(ctx, &(Type){.kind = TYPE_COMPLEX, .element = element});
}

Type *type_tuple(Context *ctx, uint32_t count, Type *const *members) {
    return type_get(ctx, &(Type){.kind = TYPE_TUPLE, .members = (Type **)members, .count = count});
}

Type *type_signature(Context *ctx, uint32_t input_count, uint32_t count, Type *const *types) {
    Type key = {.kind = TYPE_SIGNATURE, .number = input_count, .count = count};
    key.members = (Type **)types;
    return type_get(ctx, &key);
}

Type *type_opaque(Context *ctx, Str dialect, Str data) {
    Attr *text = attr_opaque(ctx, dialect, data, NULL);
    return type_get(ctx, &(Type){.kind = TYPE_OPAQUE, .params = text});
}

// ---- Shaped types

static const char *vector_problem(const Shaped *vector) {
    for (uint32_t i = 0; i < vector->rank; i++)
        if (vector->sizes[i] <= 0)
            return "the sizes of a vector must be constant and positive";
    if (!is_number(vector->element) && !type_is_pointer(vector->element))
        return "the elements of a vector must be integers, floats, indices or pointers";
    return NULL;
}

static bool is_memory_space(const Attr *space) {
    return space->code == ATTR_INTEGER || space->code == ATTR_STRING ||
           space->code == ATTR_DICTIONARY || space->code == ATTR_OPAQUE ||
           space->code > ATTR_AFFINE_CEIL_DIV; // of another dialect
}

static const char *memref_problem(const Shaped *memref) {
    const Attr *layout = memref->layout;
    if (attr_is(layout, ATTR_AFFINE_MAP)) {
        if (affine_map_dims(layout) != memref->rank)
            return "the layout of a memref must have a dimension for each of its sizes";
    } else if (attr_is(layout, ATTR_STRIDED)) {
        if (layout->count != memref->rank)
            return "the layout of a memref must have a stride for each of its sizes";
    } else if (layout) {
        return "the layout of a memref must be an affine map or strides";
    }
    if (memref->space && !is_memory_space(memref->space))
        return "a memory space must be an integer, a string, a dictionary or a dialect's attribute";
    return NULL;
}

const char *shaped_problem(const Shaped *shaped) {
    if (shaped->kind == TYPE_VECTOR)
        return vector_problem(shaped);
    for (uint32_t i = 0; i < shaped->rank; i++)
        if (shaped->sizes[i] < 0 && shaped->sizes[i] != DYNAMIC_SIZE)
            return "a size must be dynamic, or not negative";
    const Type *element = shaped->element;
    bool suits_both = is_number(element) || is_any_vector(element) ||
                      element->kind == TYPE_COMPLEX || element->kind == TYPE_OPAQUE;
    if (shaped->kind == TYPE_TENSOR || shaped->kind == TYPE_UNRANKED_TENSOR)
        return suits_both || !type_is_builtin(element)
                   ? NULL
                   : "the elements of a tensor must be numbers, vectors or of a dialect's type";
    if (!suits_both && element->kind != TYPE_MEMREF && element->kind != TYPE_UNRANKED_MEMREF)
        return "the elements of a memref must be numbers, vectors or memrefs";
    return memref_problem(shaped);
}

Type *type_shaped(Context *ctx, const Shaped *shaped) {
    Type key = {.kind = (uint8_t)shaped->kind, .element = shaped->element};
    Attr *params[] = {NULL, shaped->layout, shaped->space};
    if (shaped->kind == TYPE_VECTOR) {
        bool is_scalable = shaped->scalable && memchr(shaped->scalable, true, shaped->rank);
        key.flags = is_scalable ? TYPE_IS_SCALABLE : 0;
        if (shaped->rank == 1) {
            key.number = (uint64_t)shaped->sizes[0];
            return type_get(ctx, &key);
        }
        key.kind = TYPE_ND_VECTOR;
        if (is_scalable)
            params[PARAM_LAYOUT] = attr_dense_array(ctx, ctx->i1, shaped->rank, shaped->scalable);
    }
    if (shaped->kind == TYPE_MEMREF && attr_is(shaped->layout, ATTR_AFFINE_MAP) &&
        affine_map_is_identity(shaped->layout))
        params[PARAM_LAYOUT] = NULL;
    if (attr_is(shaped->space, ATTR_INTEGER) && const_is_zero(shaped->space))
        params[PARAM_SPACE] = NULL;
    params[PARAM_SIZES] = attr_dense_array(ctx, ctx->i64, shaped->rank, shaped->sizes);
    key.params = attr_array(ctx, COUNT_OF(params), params);
    return type_get(ctx, &key);
}

Shaped type_as_shaped(const Type *type) {
    static const bool scalable = true;
    Shaped shaped = {.kind = is_any_vector(type) ? TYPE_VECTOR : type->kind};
    shaped.element = type->element;
    if (type->kind == TYPE_VECTOR) {
        shaped.rank = 1;
        shaped.sizes = (const int64_t *)&type->number;
        shaped.scalable = type->flags & TYPE_IS_SCALABLE ? &scalable : NULL;
        return shaped;
    }
    Attr *const *params = type->params->items;
    shaped.rank = params[PARAM_SIZES]->count / sizeof(int64_t);
    shaped.sizes = (const int64_t *)params[PARAM_SIZES]->words;
    shaped.space = params[PARAM_SPACE];
    if (type->flags & TYPE_IS_SCALABLE)
        shaped.scalable = (const bool *)params[PARAM_LAYOUT]->bytes;
    else
        shaped.layout = params[PARAM_LAYOUT];
    return shaped;
}

int64_t shaped_element_count(const Type *type) {
    Shaped shaped = type_as_shaped(type);
    int64_t count = shaped_is_ranked(&shaped) ? 1 : -1;
    for (uint32_t i = 0; i < shaped.rank; i++)
        if (shaped.sizes[i] < 0 || __builtin_mul_overflow(count, shaped.sizes[i], &count))
            return -1;
    return count;
}
