// Values, and attributes: constants, strings, lists and locations, all uniqued.
//
// An attribute is a value too, so a constant is an operand as it stands. It belongs to no block
// and has no list of uses. Only the MLIR form of a module makes constants with operations.
#pragma once

#include "ir/type.h"

typedef enum ValueKind {
    VALUE_CONSTANT,     // an Attr
    VALUE_RESULT,       // an Op, as its own first result
    VALUE_EXTRA_RESULT, // an ExtraResult
    VALUE_ARGUMENT,     // an Argument
    VALUE_PLACEHOLDER,  // a reader's forward reference
} ValueKind;

// The fields that every value starts with. `code` is the AttrKind of an attribute and the Opcode
// of an operation. `index` is dense: in the context for attributes, else in the function.
#define VALUE_FIELDS                                                                               \
    Type *type;                                                                                    \
    uint8_t value_kind, code;                                                                      \
    uint16_t flags;                                                                                \
    uint32_t index;                                                                                \
    union {                                                                                        \
        Use *first_use;                                                                            \
        Context *ctx; /* of an attribute, for the MLIR C API */                                    \
    }

typedef struct Value {
    VALUE_FIELDS;
} Value;

// Makes a struct a value: x->type works, and &x->value is the Value.
#define IS_A_VALUE                                                                                 \
    union {                                                                                        \
        Value value;                                                                               \
        struct {                                                                                   \
            VALUE_FIELDS;                                                                          \
        };                                                                                         \
    }

// The comments say which fields of Attr each kind uses.
typedef enum AttrKind {
    // The constants of LLVM IR. Each has a type.
    ATTR_INTEGER, // number: the low bits, zero-extended; words: all, if wider than 64
    ATTR_FLOAT,   // the bits, likewise
    ATTR_ZERO,    // null, none or zeroinitializer; never an integer or float
    ATTR_UNDEF,
    ATTR_POISON,
    ATTR_AGGREGATE,     // items: of a vector, array or struct
    ATTR_DATA,          // bytes: an array of i8 to i64 or half to double, in the host's order
    ATTR_ADDRESS,       // a Symbol; not uniqued
    ATTR_EXPRESSION,    // number: see const_expression; items: the operands
    ATTR_SPLAT,         // items: the element of a scalable vector
    ATTR_BLOCK_ADDRESS, // items: the function; number: the block's position
    ATTR_INLINE_ASM,    // items: text and constraints; number: the flags, as in bitcode
    ATTR_WRAPPED,       // items: a keyword such as no_cfi or ptrauth, then its operands
    ATTR_METADATA,      // items: the metadata that a call takes as an argument
    ATTR_LITERAL,       // number: a literal word, as an operand of OP_SPIRV
    // The rest are not operands of LLVM IR.
    ATTR_UNIT,
    ATTR_STRING,     // bytes, with a NUL after them
    ATTR_TYPE,       // type
    ATTR_ARRAY,      // items
    ATTR_DICTIONARY, // items: name, value, name, value..., sorted by name
    ATTR_INT_LIST,   // ints
    ATTR_NODE,       // metadata: see metadata.h
    ATTR_POSITION,   // see SourcePosition there
    // MLIR's locations. Items that are not names are locations.
    ATTR_LOCATION_UNKNOWN,
    ATTR_LOCATION_FILE,  // items: the file, then maybe a list [end line, end column];
                         // number: line << 32 | column
    ATTR_LOCATION_NAME,  // items: name, child
    ATTR_LOCATION_CALL,  // items: callee, caller
    ATTR_LOCATION_FUSED, // items: metadata or null, then the locations
#define ATTR(kind) ATTR_##kind,
#include "ir/tables/mlir_builtin_attrs.def"
// The LLVM dialect's come last, which attr_is_llvm relies on.
#include "ir/tables/mlir_attrs.def"
#undef ATTR
    ATTR_KIND_COUNT
} AttrKind;

typedef enum Payload { PAYLOAD_ITEMS, PAYLOAD_BYTES, PAYLOAD_INTS, PAYLOAD_WORDS } Payload;

struct Attr {
    IS_A_VALUE; // flags: HAS_EXPRESSION and HAS_ADDRESS
    uint64_t number;
    union {
        Attr **items; // any may be null
        const char *bytes;
        const int32_t *ints;
        const uint64_t *words;
    };
    uint32_t count; // of those
    uint8_t payload, depth;
    bool is_verified; // so that a constant that many share is checked once
};

static inline Attr *value_as_constant(Value *value) {
    return value->value_kind == VALUE_CONSTANT ? (Attr *)value : NULL;
}

// The attribute if `value` is one of this kind, or else null.
static inline Attr *value_as(Value *value, AttrKind kind) {
    return value->value_kind == VALUE_CONSTANT && value->code == kind ? (Attr *)value : NULL;
}

// Accepts null.
static inline bool attr_is(const Attr *attr, AttrKind kind) {
    return attr && attr->code == kind;
}

// The attribute with these fields. `type` may be null, and `count` zero.
Attr *attr_get(Context *ctx, AttrKind kind, Type *type, uint64_t number, Payload payload,
               uint32_t count, const void *data);
// One that is not uniqued, with `size` bytes in all, for kinds that have an identity.
Attr *attr_create(Context *ctx, AttrKind kind, size_t size);

static inline Attr *attr_with_items(Context *ctx, AttrKind kind, Type *type, uint64_t number,
                                    uint32_t count, Attr *const *items) {
    return attr_get(ctx, kind, type, number, PAYLOAD_ITEMS, count, items);
}

Attr *attr_without_items(Context *ctx, AttrKind kind, Type *type, uint64_t number);
Attr *attr_string(Context *ctx, Str text);
// If not, no type or attachment that has been read has that name, and a pass need not look for one.
bool context_has_string(const Context *ctx, Str text);
Attr *attr_type(Context *ctx, Type *type);
Attr *attr_array(Context *ctx, uint32_t count, Attr *const *items);
Attr *attr_int_list(Context *ctx, uint32_t count, const int32_t *ints);
Attr *attr_file_location(Context *ctx, Attr *file, uint32_t line, uint32_t column);

// Empty unless `attr` is a string; accepts null.
static inline Str attr_str(const Attr *attr) {
    return attr_is(attr, ATTR_STRING) ? (Str){attr->bytes, attr->count} : STR("");
}

typedef struct NamedAttr {
    Attr *name, *value;
} NamedAttr;

// Sorts `entries` in place.
Attr *attr_dictionary(Context *ctx, uint32_t count, NamedAttr *entries);
// These accept a null dictionary as an empty one. A null `value` removes the entry.
Attr *dictionary_find(const Attr *dictionary, Str name);
Attr *dictionary_with(Context *ctx, Attr *dictionary, Str name, Attr *value);

// The attributes of an LLVM function or call are an ATTR_ARRAY of dictionaries (or nulls) at these
// positions, or null. A string attribute has a string value, maybe empty. A keyword has ctx->unit,
// an i64 (align, dereferenceable, and memory, captures, nofpclass and the like as their bitcode
// numbers), an ATTR_TYPE (byval, sret) or an array of integers (range, initializes).
enum { ATTRIBUTES_OF_FUNCTION, ATTRIBUTES_OF_RESULT, ATTRIBUTES_OF_PARAMS };

// Null if absent.
Attr *attributes_at(const Attr *list, uint32_t position);
Attr *attributes_find(const Attr *list, uint32_t position, const char *name);
// A null `value` removes the attribute.
Attr *attributes_with(Context *ctx, Attr *list, uint32_t position, const char *name, Attr *value);
