// Types. They are uniqued, so equal types are the same pointer.
#pragma once

#include "ir/context.h"
#include "support/floats.h"

typedef enum TypeKind {
#define TYPE(kind, keyword, bits) TYPE_##kind,
#include "ir/tables/type_kinds.def"
    TYPE_LAST_LLVM_KIND = TYPE_X86_AMX,
#include "ir/tables/mlir_builtin_types.def"
#undef TYPE
    TYPE_KIND_COUNT
} TypeKind;

typedef enum TypeFlag {
    TYPE_IS_SIGNED = 1 << 0,
    TYPE_IS_UNSIGNED = 1 << 1,
    TYPE_IS_SCALABLE = 1 << 2,
    TYPE_IS_PACKED = 1 << 3,
    TYPE_IS_IDENTIFIED = 1 << 4,
    TYPE_IS_OPAQUE = 1 << 5, // an identified struct with no body, so far
    TYPE_IS_SEALED = 1 << 6, // ...that was declared opaque, and gets none
    TYPE_IS_VARARG = 1 << 7,
} TypeFlag;

// What a type, a constant or a function holds, at any depth. Passes read these to skip their walk.
typedef enum Trait {
    HAS_BOOL = 1 << 0,
    HAS_ODD_INTEGER = 1 << 1, // not of 1, 8, 16, 32 or 64 bits
    HAS_WIDE_FLOAT = 1 << 2,  // wider than double
    HAS_ODD_VECTOR = 1 << 3,  // not of 2, 3, 4, 8 or 16 elements, or of pointers or handles
    HAS_LONG_VECTOR = 1 << 4, // of more than 4 elements
    HAS_POINTER = 1 << 5,
    HAS_HANDLE = 1 << 6, // a target extension type
    HAS_AGGREGATE = 1 << 7,
    HAS_EMPTY = 1 << 8,    // an array of no elements, or a struct of no members
    HAS_OPAQUE = 1 << 9,   // a struct with no body
    HAS_UNSIZED = 1 << 10, // that, or void, a function, a label, metadata or a token
    HAS_SCALABLE = 1 << 11,
    HAS_FOREIGN = 1 << 12, // what is not a type of LLVM IR
    HAS_BFLOAT = 1 << 15,
    HAS_ODD_FLOAT = HAS_WIDE_FLOAT | HAS_BFLOAT,
    // Of constants and functions.
    HAS_EXPRESSION = 1 << 13, // a constant expression, block address or inline assembly
    HAS_ADDRESS = 1 << 14,    // the address of a symbol, other than as a callee
    // Of functions.
    HAS_BOOL_NUMBER = 1 << 16, // i1 in memory, a bitcast, a switch, arithmetic or an ordering
    HAS_INTRINSIC = 1 << 17,   // a call to a function named llvm.*
    HAS_ATOMIC = 1 << 18,
    HAS_LATE_ALLOCA = 1 << 19, // one outside the entry block, or of no constant size
    HAS_ODD_CALL = 1 << 20,    // a direct call whose type is not its callee's
    HAS_ODD_CAST = 1 << 21,    // see is_odd_cast and is_untraced_pointer; an alloca not private
    HAS_DECORATED_CAST = 1 << 22,
    HAS_BUILTIN = 1 << 23,    // a call to a declaration that may name one
    HAS_ODD_CHOICE = 1 << 24, // see is_odd_select and compares_bool_vectors
} Trait;

struct Type {
    uint8_t kind, flags;
    uint16_t traits; // read through type_traits
    uint32_t index;  // dense in the context
    uint64_t number;
    Type *element;
    Type **members;
    uint32_t count; // of members
    uint32_t depth : 8, epoch : 24;
    Attr *params;
    Context *ctx; // for the MLIR C API; other code must use the context that it was given
};

// The type whose kind, flags, number, element, members and params are those of `key`.
Type *type_get(Context *ctx, const Type *key);

Type *type_simple(Context *ctx, TypeKind kind);
Type *type_integer(Context *ctx, uint64_t bits);
Type *type_pointer(Context *ctx, uint64_t address_space);
Type *type_vector(Context *ctx, Type *element, uint64_t length);
Type *type_array(Context *ctx, Type *element, uint64_t length);
Type *type_struct(Context *ctx, uint32_t count, Type *const *members, bool packed);
Type *type_function(Context *ctx, Type *result, uint32_t count, Type *const *params, bool vararg);
Type *type_target(Context *ctx, Str name, uint32_t type_count, Type *const *types,
                  uint32_t number_count, const int32_t *numbers);
// The struct of this name, which is opaque when new. An empty name gives a new struct each time.
Type *type_identified_struct(Context *ctx, Str name);
// The struct of this name and body. If the name has another body, it gets a number after it.
Type *type_struct_named_like(Context *ctx, Str name, uint32_t count, Type *const *members,
                             bool packed);
void type_set_body(Context *ctx, Type *type, uint32_t count, Type *const *members, bool packed);
// `element`, or a vector of it if `shape` is a vector.
Type *type_shaped_like(Context *ctx, const Type *shape, Type *element);

// The name of an identified struct or a target type.
Str type_name(const Type *type);
// The integer parameters of a target type, as an ATTR_INT_LIST.
const Attr *type_target_numbers(const Type *type);
// Null for the kinds that have none.
const char *type_keyword(TypeKind kind);

uint16_t type_refresh_traits(Context *ctx, Type *type);
// A struct inside may have got its body since the traits were worked out.
static inline uint16_t type_traits(Context *ctx, Type *type) {
    return UNLIKELY(type->traits & HAS_OPAQUE) ? type_refresh_traits(ctx, type) : type->traits;
}

static inline bool type_is_integer(const Type *type) {
    return type->kind == TYPE_INTEGER;
}

static inline bool type_is_bool(const Type *type) {
    return type->kind == TYPE_INTEGER && type->number == 1;
}

static inline bool type_is_float(const Type *type) {
    return type->kind >= TYPE_HALF && type->kind <= TYPE_PPC_FP128;
}

static inline bool type_is_pointer(const Type *type) {
    return type->kind == TYPE_POINTER;
}

static inline bool type_is_vector(const Type *type) {
    return type->kind == TYPE_VECTOR;
}

static inline bool type_is_aggregate(const Type *type) {
    return type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT;
}

// The element of a vector, or else the type itself.
static inline Type *type_scalar(Type *type) {
    return type_is_vector(type) ? type->element : type;
}

// The element of an array of any depth, or else the type itself.
static inline Type *type_innermost(Type *type) {
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    return type;
}

// The length of a vector, or else 1.
static inline uint32_t type_lanes(const Type *type) {
    return type_is_vector(type) ? (uint32_t)type->number : 1;
}

// The number of parts of a vector, array or struct, and the type of one.
static inline uint64_t type_part_count(const Type *type) {
    return type->kind == TYPE_STRUCT ? type->count : type->number;
}

static inline Type *type_part(const Type *type, uint64_t position) {
    return type->kind == TYPE_STRUCT ? type->members[position] : type->element;
}

// The width of an integer or float, or of a vector's element; otherwise 0.
uint32_t type_scalar_bits(const Type *type);
// For half, bfloat, float and double.
FloatFormat type_float_format(const Type *type);

// In LLVM's syntax. Identified structs are shown by name.
void type_print(Text *text, const Type *type);
// The same for a message; it lives in the scratch arena.
const char *type_text(Context *ctx, const Type *type);
