// What an operation adds to the traits of its function. Inline, since the verifier is hot.
#pragma once

#include "ir/module.h"

static inline uint32_t operand_traits(const Value *value) {
    if (!value)
        return 0;
    return value->type->traits | (value->value_kind == VALUE_CONSTANT ? value->flags : 0);
}

// A cast is usual only between the generic address space and one that it includes.
static inline bool is_odd_cast(const Op *op) {
    uint64_t from = type_scalar(op_operand(op, 0)->type)->number,
             to = type_scalar(op->type)->number;
    return (from != SPACE_GENERIC && to != SPACE_GENERIC) || from == SPACE_CONSTANT ||
           to == SPACE_CONSTANT;
}

static inline uint32_t op_traits(Context *ctx, const Op *op) {
    uint32_t traits = type_traits(ctx, op->type), first = 0;
    if (op_info(op)->shape == SHAPE_CALL && op->operand_count && op_operand(op, 0)) {
        const Symbol *callee = call_callee(op);
        first = callee != NULL;
        traits |= callee && callee->is_intrinsic ? HAS_INTRINSIC : 0;
        traits |= callee && callee->value_type != op->function_type ? HAS_ODD_CALL : 0;
    }
    for (uint32_t i = first; i < op->operand_count; i++)
        traits |= operand_traits(op_operand(op, i));
    if (op_has(op, HAS_TYPE_SLOT) && op->element_type)
        traits |= type_traits(ctx, op->element_type);
    if (UNLIKELY(traits & HAS_BOOL)) {
        bool is_number = !op_has(op, TAKES_BOOL);
        if ((op->code == OP_ICMP && op->mode > ICMP_NE) || op->code == OP_EXTRACTELEMENT ||
            op->code == OP_INSERTELEMENT || op->code == OP_CMPXCHG)
            is_number = operand_traits(op_operand(op, op->operand_count - 1)) & HAS_BOOL;
        traits |= is_number ? HAS_BOOL_NUMBER : 0;
    }
    if (op->ordering)
        traits |= HAS_ATOMIC;
    if (op->code == OP_ALLOCA &&
        (op->block->previous || !value_as(op_operand(op, 0), ATTR_INTEGER)))
        traits |= HAS_LATE_ALLOCA;
    if ((op->code == OP_ALLOCA && op->type->number != SPACE_PRIVATE) ||
        (op->code == OP_ADDRSPACECAST && is_odd_cast(op)))
        traits |= HAS_ODD_CAST;
    for (uint32_t e = 0; e < op_edge_count(op); e++)
        for (uint32_t i = 0; i < op_edge(op, e)->arg_count; i++)
            traits |= operand_traits(op_edge(op, e)->args[i].value);
    return traits;
}
