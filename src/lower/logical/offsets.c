// Byte offsets: inside a type, and what is known of their alignment.
#include "lower/logical/references.h"

Type *open_array(Type *type) {
    while (type->kind == TYPE_STRUCT && type->count)
        type = type->members[type->count - 1];
    return type->kind == TYPE_ARRAY && type->number == 0 ? type : NULL;
}

uint64_t part_at_offset(Layout *layout, Type *aggregate, uint64_t offset) {
    if (aggregate->kind != TYPE_STRUCT)
        return offset / MAX(layout_size(layout, aggregate->element), 1U);
    uint32_t low = 0, high = aggregate->count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(layout_offset(layout, aggregate, middle) <= offset ? &low : &high) = middle;
    }
    return low;
}

enum { MOST_ZEROS = 16, SEARCH_DEPTH = 4 };

static uint32_t trailing_zeros(Value *value, uint32_t depth) {
    const Attr *known = value_as(value, ATTR_INTEGER);
    if (known)
        return (uint32_t)__builtin_ctzll(known->number | 1U << MOST_ZEROS);
    const Op *op = value_as_op(value);
    if (!op || !depth)
        return 0;
    if (op->code == OP_ZEXT || op->code == OP_SEXT || op->code == OP_TRUNC)
        return trailing_zeros(op_operand(op, 0), depth - 1);
    if (op_info(op)->shape != SHAPE_INTEGER_BINARY)
        return 0;
    uint32_t left = trailing_zeros(op_operand(op, 0), depth - 1);
    uint32_t right = trailing_zeros(op_operand(op, 1), depth - 1);
    const Attr *amount = value_as(op_operand(op, 1), ATTR_INTEGER);
    switch (op->code) {
    case OP_SHL:
        return (uint32_t)MIN(left + (amount ? amount->number & 0xFF : 0), MOST_ZEROS);
    case OP_MUL:
        return MIN(left + right, MOST_ZEROS);
    case OP_AND:
        return MAX(left, right);
    case OP_ADD:
    case OP_SUB:
    case OP_OR:
    case OP_XOR:
        return MIN(left, right);
    default:
        return 0;
    }
}

uint32_t known_trailing_zeros(Value *value) {
    return trailing_zeros(value, SEARCH_DEPTH);
}
