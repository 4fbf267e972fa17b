// The attributes of the LLVM dialect. ir/tables/mlir_attrs.def gives each kind's parameters, under
// the names that they have in MLIR's text.
#pragma once

#include "ir/attr.h"

// A parameter is an attribute, a number (an enumerator, flags or a bool too), or a list.
typedef struct Param {
    const char *name;
    Attr *attr; // of a list, an ATTR_ARRAY
    uint64_t number;
} Param;

#define ATTR_PARAM(name, attr) ((Param){name, attr, 0})
#define NUMBER_PARAM(name, number) ((Param){name, NULL, (uint64_t)(number)})
// The value of dwarfAddressSpace that stands for none.
#define NO_NUMBER UINT64_MAX

// What is left out, null or an empty list is absent. It fails if a parameter is of the wrong kind
// or a required one is absent. The "arguments" of an ATTR_DI_EXPRESSION_ELEM are i64 constants.
//     llvm_attr_get(ctx, ATTR_DI_LABEL, LIST(Param, ATTR_PARAM("scope", s), ...))
Attr *llvm_attr_get(Context *ctx, AttrKind kind, uint32_t count, const Param *params);
// For ATTR_CCONV, ATTR_LINKAGE (a Linkage), ATTR_COMDAT and the like, whose value is in `number`.
// It fails on a value that has no name.
Attr *llvm_enum_attr(Context *ctx, AttrKind kind, uint64_t value);

// Null or 0 if the parameter is absent, or if `attr` is null or has none of this name.
Attr *llvm_attr_param(const Attr *attr, const char *name);
uint64_t llvm_attr_number(const Attr *attr, const char *name);

static inline bool attr_is_llvm(const Attr *attr) {
    return attr->code >= ATTR_CCONV;
}

// Such as "di_file".
const char *llvm_attr_mnemonic(AttrKind kind);

// Whether a type belongs to the LLVM dialect, rather than the builtin one.
static inline bool type_is_llvm_dialect(const Type *type) {
    return type->kind == TYPE_VOID || (type->kind >= TYPE_PPC_FP128 && type->kind <= TYPE_X86_AMX &&
                                       type->kind != TYPE_VECTOR);
}

// Whether the dialect allows it as a member of a struct or an element of an array.
static inline bool type_is_llvm_element(const Type *type) {
    return type->kind != TYPE_VOID && type->kind != TYPE_FUNCTION && type->kind != TYPE_LABEL &&
           type->kind != TYPE_METADATA && type->kind != TYPE_TOKEN;
}
