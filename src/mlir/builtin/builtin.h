// The types, attributes and locations of MLIR's builtin dialect.
//
// Where LLVM IR has the same thing, that is used: integers, the usual floats, vectors of rank 1,
// ATTR_INTEGER (a bool is one of i1), ATTR_FLOAT, ATTR_STRING (whose type may be set), ATTR_TYPE,
// ATTR_ARRAY, ATTR_DICTIONARY and ATTR_UNIT. A function named *_problem says why its arguments are
// invalid, or returns null; the constructor beside it expects valid ones.
#pragma once

#include "ir/constant.h"

// A size, stride or offset that is written `?`.
#define DYNAMIC_SIZE INT64_MIN

// ---- Types

enum { MLIR_MAX_INTEGER_BITS = (1 << 24) - 1 };

// `signedness` is 0, TYPE_IS_SIGNED or TYPE_IS_UNSIGNED.
Type *type_signed_integer(Context *ctx, uint64_t bits, uint8_t signedness);

static inline bool type_is_signless(const Type *type) {
    return type->kind == TYPE_INTEGER && !(type->flags & (TYPE_IS_SIGNED | TYPE_IS_UNSIGNED));
}

static inline bool type_is_integer_or_index(const Type *type) {
    return type->kind == TYPE_INTEGER || type->kind == TYPE_INDEX;
}

// ppc_fp128 belongs to the LLVM dialect, but is a float to MLIR too.
static inline bool type_is_mlir_float(const Type *type) {
    return type_is_float(type) || (type->kind >= TYPE_F4E2M1FN && type->kind <= TYPE_TF32);
}

// Whether the builtin dialect prints it; otherwise the LLVM dialect does.
bool type_is_builtin(const Type *type);
// The width of an integer, float or index (64); otherwise 0.
uint32_t type_number_bits(const Type *type);

const char *complex_problem(const Type *element);
Type *type_complex(Context *ctx, Type *element);
Type *type_tuple(Context *ctx, uint32_t count, Type *const *members);
// The builtin function type. `types` holds the inputs, then the results.
Type *type_signature(Context *ctx, uint32_t input_count, uint32_t count, Type *const *types);
Type *type_opaque(Context *ctx, Str dialect, Str data);

// The parts of a vector, tensor or memref.
typedef struct Shaped {
    TypeKind kind; // TYPE_VECTOR for a vector of any rank
    Type *element;
    uint32_t rank;
    const int64_t *sizes;
    const bool *scalable; // of a vector: null, or one for each size
    Attr *layout;         // a memref's, null for the identity; or a tensor's encoding
    Attr *space;          // a memref's, or null
} Shaped;

static inline bool type_is_shaped(const Type *type) {
    return type->kind == TYPE_VECTOR ||
           (type->kind >= TYPE_ND_VECTOR && type->kind <= TYPE_UNRANKED_MEMREF);
}

static inline bool shaped_is_ranked(const Shaped *shaped) {
    return shaped->kind != TYPE_UNRANKED_TENSOR && shaped->kind != TYPE_UNRANKED_MEMREF;
}

const char *shaped_problem(const Shaped *shaped);
Type *type_shaped(Context *ctx, const Shaped *shaped);
Shaped type_as_shaped(const Type *type);
// -1 if the shape is not static, or the count does not fit.
int64_t shaped_element_count(const Type *type);

// ---- Numbers

// An integer, index or float from its bits, lowest word first; missing words are zero.
Attr *attr_from_bits(Context *ctx, Type *type, uint32_t count, const uint64_t *words);
// Of an integer or index type; `number` is cut or sign-extended to the width.
Attr *attr_integer(Context *ctx, Type *type, int64_t number);
// The low 64 bits, sign-extended from the width.
int64_t attr_signed_value(const Attr *integer);
Attr *attr_bool(Context *ctx, bool truth);

static inline bool attr_is_bool(const Attr *attr) {
    return attr_is(attr, ATTR_INTEGER) && type_is_signless(attr->type) && attr->type->number == 1;
}

// For any float type; these round to nearest even.
void float_bits_from_double(const Type *type, double value, uint64_t words[2]);
double float_bits_to_double(const Type *type, const uint64_t *words);
// The bits of the significand, the implicit one included.
uint32_t float_precision(const Type *type);
Attr *attr_float(Context *ctx, Type *type, double value);

// ---- Dense arrays and elements

// The bytes that an element takes: those of its bits (i1 takes one), twice for a complex number.
// 0 if it is no number.
uint32_t dense_element_size(const Type *element);

// `elements` are in the host's order.
Attr *attr_dense_array(Context *ctx, Type *element, size_t count, const void *elements);

static inline bool attr_is_dense_array(const Attr *attr) {
    return attr_is(attr, ATTR_DENSE_ARRAY) || attr_is(attr, ATTR_INT_LIST);
}

// The elements of either kind of dense array are at attr->bytes.
Type *dense_array_type(Context *ctx, const Attr *array);
uint32_t dense_array_count(const Attr *array);

// Of the type of an ATTR_DENSE or ATTR_DENSE_STRINGS.
const char *dense_type_problem(const Type *shaped);
// `count` is the number of elements of the type, or 1 for a splat. Bits past the width are zero.
Attr *attr_dense(Context *ctx, Type *shaped, size_t count, const void *elements);
// From attributes of the element type; or strings, if that is no number.
Attr *attr_dense_from_items(Context *ctx, Type *shaped, size_t count, Attr *const *items);
// MLIR's raw form is the same, except that it packs i1. Null if the size does not fit the type.
Attr *attr_dense_from_raw(Context *ctx, Type *shaped, Str raw);
Str dense_raw_bytes(Context *ctx, const Attr *dense);
bool dense_is_splat(const Attr *dense);
// The number in `bytes`, or the two as an ATTR_ARRAY if the type is complex.
Attr *attr_from_element(Context *ctx, Type *type, const char *bytes);
// The bytes of an element of an ATTR_DENSE.
const char *dense_element_bytes(const Attr *dense, uint64_t position);
// An ATTR_INTEGER, ATTR_FLOAT or ATTR_STRING, or an ATTR_ARRAY of the parts of a complex number.
Attr *dense_element(Context *ctx, const Attr *dense, uint64_t position);

// A new one each time, with no bytes yet.
Attr *resource_create(Context *ctx, Str name);
void resource_fill(Context *ctx, Attr *resource, Str bytes, uint32_t alignment);

static inline Attr *attr_dense_resource(Context *ctx, Type *shaped, Attr *resource) {
    return attr_with_items(ctx, ATTR_DENSE_RESOURCE, shaped, 0, 1, &resource);
}

// The same elements as an ATTR_DENSE. Null if the resource has no bytes, or not as many.
Attr *dense_from_resource(Context *ctx, const Attr *dense_resource);

// ---- Other attributes

Attr *attr_typed_string(Context *ctx, Str text, Type *type);
// `names` are strings, outermost first.
Attr *attr_symbol_ref(Context *ctx, uint32_t count, Attr *const *names);

static inline bool attr_is_flat_symbol_ref(const Attr *attr) {
    return attr_is(attr, ATTR_SYMBOL_REF) && attr->count == 1;
}

// A new one each time.
Attr *attr_distinct(Context *ctx, Attr *referenced);
// `#dialect.data` or `#dialect<data>`. `type` may be null.
Attr *attr_opaque(Context *ctx, Str dialect, Str data, Type *type);
Attr *attr_strided(Context *ctx, int64_t offset, uint32_t count, const int64_t *strides);

// ---- Locations

// Accepts null.
static inline bool attr_is_location(const Attr *attr) {
    return attr && attr->code >= ATTR_LOCATION_UNKNOWN && attr->code <= ATTR_LOCATION_FUSED;
}

typedef struct FileRange {
    Attr *file;
    uint32_t line, column, end_line, end_column;
} FileRange;

Attr *location_unknown(Context *ctx);
// One that ends where it starts is an attr_file_location.
Attr *location_range(Context *ctx, FileRange range);
FileRange location_as_range(const Attr *file_location);
// A null `child` is unknown.
Attr *location_name(Context *ctx, Attr *name, Attr *child);
Attr *location_call(Context *ctx, Attr *callee, Attr *caller);
// As in MLIR: it drops repeats and unknowns, takes in the parts of a fused location with the same
// metadata, and without metadata gives a lone location itself. `metadata` may be null.
Attr *location_fused(Context *ctx, uint32_t count, Attr *const *locations, Attr *metadata);
// The first ATTR_LOCATION_FILE in it (of a call, the callee's), or null. Accepts null.
const Attr *location_find_file(const Attr *location);
