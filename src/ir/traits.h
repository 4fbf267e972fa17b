// What an operation adds to the traits of its function. Inline, since the verifier is hot.
#pragma once

#include "ir/module.h"

static inline uint32_t operand_traits(const Value *value) {
    if (!value)
        return 0;
    return value->type->traits | (value->value_kind == VALUE_CONSTANT ? value->flags : 0);
}

// A cast is usual only between the generic address space and one that it includes. Space 0 may be
// flat, and so not included.
static inline bool is_odd_cast(const Op *op) {
    uint64_t from = type_scalar(op_operand(op, 0)->type)->number,
             to = type_scalar(op->type)->number;
    return (from != SPACE_GENERIC && to != SPACE_GENERIC) || from == SPACE_CONSTANT ||
           to == SPACE_CONSTANT || to == SPACE_PRIVATE;
}

// Whether a pointer of space 0 comes from where the address of any memory may be.
static inline bool is_untraced_pointer(const Op *op) {
    if (op->code == OP_INTTOPTR)
        return true;
    if (op->code != OP_LOAD && op->code != OP_ATOMICRMW && op->code != OP_CMPXCHG)
        return false;
    uint64_t space = op_operand(op, 0)->type->number;
    return space != SPACE_PRIVATE && space != SPACE_GENERIC;
}

static inline uint32_t edge_traits(const Op *op) {
    uint32_t traits = 0;
    for (uint32_t e = 0; e < op_edge_count(op); e++)
        for (uint32_t i = 0; i < op_edge(op, e)->arg_count; i++)
            traits |= operand_traits(op_edge(op, e)->args[i].value);
    return traits;
}

// The callee of a direct call is not a use of its address.
static inline uint32_t call_traits(const Op *call) {
    const Symbol *callee = op_operand(call, 0) ? call_callee(call) : NULL;
    uint32_t traits = 0;
    for (uint32_t i = callee != NULL; i < call->operand_count; i++)
        traits |= operand_traits(op_operand(call, i));
    if (callee && callee->is_intrinsic)
        traits |= HAS_INTRINSIC;
    if (callee && function_may_be_builtin(callee))
        traits |= HAS_BUILTIN;
    return traits | (callee && callee->value_type != call->function_type ? HAS_ODD_CALL : 0);
}

static inline bool uses_bool_as_number(const Op *op) {
    if ((op->code == OP_ICMP && op->mode > ICMP_NE) || op->code == OP_EXTRACTELEMENT ||
        op->code == OP_INSERTELEMENT || op->code == OP_CMPXCHG)
        return operand_traits(op_operand(op, op->operand_count - 1)) & HAS_BOOL;
    return !op_has(op, TAKES_BOOL);
}

static inline bool is_odd_select(const Op *op) {
    return op->code == OP_SELECT && (type_is_aggregate(op->type) || op->type->kind == TYPE_TARGET);
}

static inline bool compares_bool_vectors(const Op *op) {
    return (op->code == OP_XOR || op->code == OP_ICMP) && type_is_vector(op->type) &&
           operand_traits(op_operand(op, 0)) & HAS_BOOL;
}

// `traits` are those of the operands.
FORCE_INLINE uint32_t op_traits(Context *ctx, const Op *op, uint32_t traits) {
    if (op_info(op)->shape <= SHAPE_FLOAT_UNARY && !(op->type->traits & (HAS_BOOL | HAS_OPAQUE)))
        return traits | op->type->traits;
    if (op_has(op, HAS_TYPE_SLOT)) {
        if (op_info(op)->shape == SHAPE_CALL && op->operand_count)
            traits = call_traits(op);
        if (op->code == OP_ALLOCA &&
            (op->block->previous || !value_as(op_operand(op, 0), ATTR_INTEGER)))
            traits |= HAS_LATE_ALLOCA;
        if (op->code == OP_ALLOCA && op->type->number != SPACE_PRIVATE)
            traits |= HAS_ODD_CAST;
        if (op->element_type)
            traits |= type_traits(ctx, op->element_type);
    } else if (op->code == OP_ADDRSPACECAST && is_odd_cast(op)) {
        traits |= HAS_ODD_CAST;
    } else if (op_info(op)->shape == SHAPE_CAST && op->attachments) {
        traits |= HAS_DECORATED_CAST;
    }
    traits |= type_traits(ctx, op->type) | (op->ordering ? HAS_ATOMIC : 0);
    if (UNLIKELY(op->type->traits & HAS_POINTER) && is_untraced_pointer(op))
        traits |= HAS_ODD_CAST;
    if (UNLIKELY(traits & HAS_BOOL)) {
        if (uses_bool_as_number(op))
            traits |= HAS_BOOL_NUMBER;
        if (is_odd_select(op) || compares_bool_vectors(op))
            traits |= HAS_ODD_CHOICE;
    }
    return op_has(op, IS_TERMINATOR) ? traits | edge_traits(op) : traits;
}
