// The constants of LLVM IR. Each value has one form, so equal constants are the same pointer.
#pragma once

#include "ir/attr.h"

// For a vector type, these give a splat. `number` is cut or zero-extended to the width.
Attr *const_int(Context *ctx, Type *type, uint64_t number);
Attr *const_signed(Context *ctx, Type *type, int64_t number);
// For half, bfloat, float and double; rounds to nearest even.
Attr *const_float(Context *ctx, Type *type, double value);
// An integer or float from its bits, with the lowest word first; missing words are zero.
Attr *const_bits(Context *ctx, Type *type, uint32_t count, const uint64_t *words);
Attr *const_zero(Context *ctx, Type *type);
Attr *const_undef(Context *ctx, Type *type);
Attr *const_poison(Context *ctx, Type *type);
// `element` itself if `type` is no vector.
Attr *const_splat(Context *ctx, Type *type, Attr *element);
// A vector, array or struct from its type_part_count(type) parts, whose types the caller checked.
Attr *const_aggregate(Context *ctx, Type *type, Attr *const *parts);
// An array for which const_data_element_size is not 0, from its elements in the host's order.
Attr *const_data(Context *ctx, Type *type, const void *bytes);
uint32_t const_data_element_size(const Type *type);
Attr *const_literal(Context *ctx, uint32_t word);

// A part of a constant vector, array or struct in any form; null for an expression.
Attr *const_part(Context *ctx, const Attr *constant, uint64_t position);
// The scalar itself, or the element of a vector whose elements are all the same; else null.
Attr *const_splat_element(Context *ctx, Attr *constant);
bool const_is_zero(const Attr *constant);

static inline bool const_is_undefined(const Attr *constant) {
    return constant->code == ATTR_UNDEF || constant->code == ATTR_POISON;
}

// All the bits of an integer or float.
static inline const uint64_t *const_words(const Attr *constant) {
    return constant->count ? constant->words : &constant->number;
}

// The low 64 bits of an integer, sign-extended.
static inline int64_t const_signed_value(const Attr *constant) {
    return sign_extend(constant->number, constant->type->number);
}

// What a constant expression does, in the terms of the operation of the same opcode. A shuffle's
// mask and an extractvalue's indices (ATTR_INT_LIST) or a GEP's element type (ATTR_TYPE) is `slot`.
typedef struct Expression {
    uint8_t code, mode;
    uint16_t flags;
    uint32_t operand_count;
    Attr *const *operands;
    Attr *slot;
} Expression;

Attr *const_expression(Context *ctx, Type *type, const Expression *expression);
Expression const_as_expression(const Attr *constant);
