// Each search follows operands to a fixed depth, which bounds its cost and ends cycles.
#include "ir/analysis/known_bits.h"

#include "intrinsics/ids.gen.h"
#include "ir/module.h"

enum { MOST_ZEROS = 16, ZEROS_DEPTH = 4, BOUND_DEPTH = 8 };

// ---- Low bits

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
    return trailing_zeros(value, ZEROS_DEPTH);
}

// ---- Bounds

static uint64_t upper_bound(Context *ctx, Value *value, uint32_t depth);

static uint64_t operand_bound(Context *ctx, const Op *op, uint32_t position, uint32_t depth) {
    return upper_bound(ctx, op_operand(op, position), depth);
}

// A select may limit one of its own choices, as in n < 16 ? n : 16.
static uint64_t select_bound(Context *ctx, const Op *select, uint32_t depth) {
    uint64_t if_true = operand_bound(ctx, select, 1, depth);
    uint64_t if_false = operand_bound(ctx, select, 2, depth);
    const Op *test = value_defined_by(op_operand(select, 0), OP_ICMP);
    const Attr *limit = test ? value_as(op_operand(test, 1), ATTR_INTEGER) : NULL;
    if (!limit)
        return MAX(if_true, if_false);
    Value *tested = op_operand(test, 0);
    if (tested == op_operand(select, 1) && (test->mode == ICMP_ULT || test->mode == ICMP_ULE))
        if_true = MIN(if_true, limit->number);
    if (tested == op_operand(select, 2) && (test->mode == ICMP_UGT || test->mode == ICMP_UGE))
        if_false = MIN(if_false, limit->number);
    return MAX(if_true, if_false);
}

static uint64_t binary_bound(Context *ctx, const Op *op, uint32_t depth) {
    uint64_t left = operand_bound(ctx, op, 0, depth), right = operand_bound(ctx, op, 1, depth);
    bool is_exact = value_as(op_operand(op, 1), ATTR_INTEGER) != NULL;
    uint64_t result = 0;
    switch (op->code) {
    case OP_AND:
        return MIN(left, right);
    case OP_UREM:
        return MIN(left, right - 1);
    case OP_ADD:
    case OP_OR:
    case OP_XOR:
        return __builtin_add_overflow(left, right, &result) ? UINT64_MAX : result;
    case OP_MUL:
        return __builtin_mul_overflow(left, right, &result) ? UINT64_MAX : result;
    case OP_SHL:
        return right < 64 && left <= UINT64_MAX >> right ? left << right : UINT64_MAX;
    case OP_LSHR:
        return is_exact && right < type_scalar_bits(op->type) ? left >> right : left;
    case OP_UDIV:
        return is_exact && right ? left / right : left;
    default:
        return UINT64_MAX;
    }
}

static uint64_t result_bound(Context *ctx, const Op *op, uint32_t depth) {
    if (op_info(op)->shape == SHAPE_INTEGER_BINARY)
        return binary_bound(ctx, op, depth);
    if (op->code == OP_SELECT)
        return select_bound(ctx, op, depth);
    if (op->code == OP_ZEXT || op->code == OP_TRUNC || op->code == OP_SEXT) {
        uint64_t bound = operand_bound(ctx, op, 0, depth);
        uint32_t bits = MIN(type_scalar_bits(op_operand(op, 0)->type), 64U);
        return op->code == OP_SEXT && bound > low_bits_mask(bits - 1) ? UINT64_MAX : bound;
    }
    const Symbol *callee = op->code == OP_CALL ? call_callee(op) : NULL;
    if (!callee || (callee->intrinsic != INTRINSIC_umin && callee->intrinsic != INTRINSIC_umax))
        return UINT64_MAX;
    uint64_t left = upper_bound(ctx, call_arg(op, 0), depth);
    uint64_t right = upper_bound(ctx, call_arg(op, 1), depth);
    return callee->intrinsic == INTRINSIC_umin ? MIN(left, right) : MAX(left, right);
}

// Only a phi of two values is followed.
static uint64_t phi_bound(Context *ctx, const Argument *phi, uint32_t depth) {
    const Edge *first = phi->block->incoming, *second = first ? first->next : NULL;
    if (!second || second->next)
        return UINT64_MAX;
    uint64_t left = upper_bound(ctx, first->args[phi->position].value, depth);
    uint64_t right = upper_bound(ctx, second->args[phi->position].value, depth);
    return MAX(left, right);
}

static uint64_t constant_bound(Context *ctx, Attr *constant) {
    if (const_is_undefined(constant))
        return 0;
    const Attr *lane = const_splat_element(ctx, constant);
    return attr_is(lane, ATTR_INTEGER) ? lane->number : UINT64_MAX;
}

static uint64_t upper_bound(Context *ctx, Value *value, uint32_t depth) {
    uint32_t bits = type_scalar_bits(value->type);
    uint64_t bound = UINT64_MAX;
    if (bits > 64 || depth == 0)
        return low_bits_mask(bits);
    if (value_as_constant(value))
        bound = constant_bound(ctx, value_as_constant(value));
    else if (value_as_op(value))
        bound = result_bound(ctx, value_as_op(value), depth - 1);
    else if (value_as_argument(value))
        bound = phi_bound(ctx, value_as_argument(value), depth - 1);
    return MIN(bound, low_bits_mask(bits));
}

uint64_t known_upper_bound(Context *ctx, Value *value) {
    return upper_bound(ctx, value, BOUND_DEPTH);
}
