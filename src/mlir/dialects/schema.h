// What the parameters of the LLVM dialect's attributes are, and the names of its enumerators.
#pragma once

#include "ir/metadata.h"
#include "mlir/dialects/llvm_attrs.h"
#include "mlir/text/parser.h"
#include "mlir/text/printer.h"

// ---- Enumerations

typedef enum Enumeration {
    ENUM_CCONV,
    ENUM_LINKAGE,
    ENUM_TAIL_CALL,
    ENUM_FRAME_POINTER,
    ENUM_UWTABLE,
    ENUM_EMISSION,
    ENUM_FLAG_BEHAVIOR,
    ENUM_VISIBILITY,
    ENUM_UNNAMED_ADDRESS,
    ENUM_ICMP,
    ENUM_FCMP,
    ENUM_ORDERING,
    ENUM_ATOMIC_OP,
    ENUM_ASM_DIALECT,
    ENUM_ROUNDING,
    ENUM_EXCEPTIONS,
    // Flags.
    ENUM_FASTMATH,
    ENUM_OVERFLOW,
    ENUM_GEP_FLAGS,
    ENUM_DI_FLAGS,
    ENUM_SP_FLAGS,
    // The rest have the names and values of a family of ir/names.h.
    ENUM_COMDAT,
    ENUM_NAME_TABLE,
    ENUM_MOD_REF,
    // A number without a name is valid in these.
    ENUM_DW_TAG,
    ENUM_DW_ATE,
    ENUM_DW_LANG,
    ENUM_DW_CC,
    ENUM_DW_OP,
} Enumeration;

// Null if the value has no name. Not for flags, or those that follow them.
const char *enumerator_name(Enumeration which, uint64_t value);
// Between MLIR's value and the IR's Predicate, Ordering or AtomicOp. Both must be valid.
uint8_t enumerator_to_code(Enumeration which, uint64_t value);
uint64_t enumerator_from_code(Enumeration which, uint8_t code);
bool enumerator_has_name(Enumeration which, uint64_t value);
bool enumerator_is_valid(Enumeration which, uint64_t value);
// The bits that have names, of a set of flags.
uint64_t known_flags(Enumeration which);

// Passes over an enumerator if one is next.
bool parser_take_enumerator(Parser *p, Enumeration which, uint64_t *value);
// An enumerator, or a set of flags.
uint64_t parse_enumerator(Parser *p, Enumeration which);
void print_enumerator(Printer *p, Enumeration which, uint64_t value);

// ---- Attributes

typedef enum ParamKind {
    // Held as an i64 constant. The detail is the width, or the Enumeration.
    PARAM_NUMBER,
    PARAM_NUMBER_OR_NONE,
    PARAM_BOOL,
    PARAM_ENUM,
    PARAM_FLAGS,
    // The detail is an AttrKind, which is printed without its mnemonic, or an AttrClass.
    PARAM_STRING,
    PARAM_KIND,
    PARAM_CLASS,
    PARAM_KIND_LIST,
    PARAM_CLASS_LIST,
} ParamKind;

typedef enum AttrClass {
    ANYTHING,
    INTEGERS,
    TYPES,
    DISTINCTS,
    DI_NODES,
    DI_TYPES,
    DI_SCOPES,
    DI_VARIABLES,
} AttrClass;

typedef struct ParamSchema {
    const char *name;
    bool is_required;
    uint8_t kind, detail;
    uint8_t field; // of the node that a debug-info attribute stands for; FIELD_NONE if it has none
} ParamSchema;

typedef enum AttrSyntax {
    SYNTAX_ENUMERATOR, // <name>
    SYNTAX_KEYED,      // <name = value, ...>
    SYNTAX_ALIASED,    // the same, and it gets an alias in a module
    SYNTAX_POSITIONAL, // <value, ...>
    SYNTAX_SPECIAL,
} AttrSyntax;

enum { MAX_PARAMS = 16 };

typedef struct AttrSchema {
    const char *mnemonic;
    const ParamSchema *params;
    uint8_t param_count, syntax;
} AttrSchema;

const AttrSchema *attr_schema(AttrKind kind);
// The position of a parameter, or -1.
int schema_find_param(const AttrSchema *schema, Str name);
// The kind of debug-info attribute that stands for a kind of node; 0 if MLIR has none.
AttrKind debug_attr_kind(NodeKind kind);
// The other way round; NODE_TUPLE if the attribute stands for no node with fields. Accepts null.
NodeKind debug_node_kind(const Attr *attr);

static inline bool param_is_number(const ParamSchema *param) {
    return param->kind <= PARAM_FLAGS;
}

static inline bool param_is_list(const ParamSchema *param) {
    return param->kind >= PARAM_KIND_LIST;
}

// Whether an attribute may be the value of a parameter that is no number, or an item of its list.
bool param_accepts(const ParamSchema *param, const Attr *attr);
// The item that holds a number: null if that is what absence means.
Attr *param_from_number(Context *ctx, const ParamSchema *param, uint64_t number);
// From an item for each parameter. Null if a required one is absent, which `missing` then names.
Attr *llvm_attr_from_items(Context *ctx, AttrKind kind, Attr **items, const char **missing);

// These read and write an attribute whose kind is known, which need not be named.
Attr *parse_stripped_attr(Parser *p, AttrKind kind);
void print_stripped_attr(Printer *p, const Attr *attr);
