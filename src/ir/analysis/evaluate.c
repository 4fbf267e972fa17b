// Computes operations on integers of at most 64 bits.
#include "ir/analysis/evaluate.h"

#include "ir/constant.h"

static uint64_t compute(Opcode code, uint64_t bits, uint64_t x, uint64_t y) {
    int64_t signed_x = sign_extend(x, bits), signed_y = sign_extend(y, bits);
    switch (code) {
    case OP_ADD:
        return x + y;
    case OP_SUB:
        return x - y;
    case OP_MUL:
        return x * y;
    case OP_AND:
        return x & y;
    case OP_OR:
        return x | y;
    case OP_XOR:
        return x ^ y;
    case OP_SHL:
        return x << y % 64;
    case OP_LSHR:
        return x >> y % 64;
    case OP_ASHR:
        return (uint64_t)(signed_x >> y % 64);
    case OP_UDIV:
        return x / y;
    case OP_UREM:
        return x % y;
    case OP_SDIV: // by -1, it may overflow in C
        return signed_y == -1 ? 0 - x : (uint64_t)(signed_x / signed_y);
    default:
        return signed_y == -1 ? 0 : (uint64_t)(signed_x % signed_y);
    }
}

bool evaluate_binary(Opcode code, uint64_t bits, uint64_t left, uint64_t right, uint64_t *result) {
    if (!right && (code == OP_UDIV || code == OP_UREM || code == OP_SDIV || code == OP_SREM))
        return false;
    *result = compute(code, bits, left, right);
    return true;
}

bool evaluate_comparison(Predicate predicate, uint64_t bits, uint64_t left, uint64_t right) {
    if (predicate == ICMP_EQ || predicate == ICMP_NE)
        return (left == right) == (predicate == ICMP_EQ);
    if (predicate >= ICMP_SGT) {
        left ^= (uint64_t)1 << (bits - 1);
        right ^= (uint64_t)1 << (bits - 1);
        predicate -= ICMP_SGT - ICMP_UGT;
    }
    if (left == right)
        return predicate == ICMP_UGE || predicate == ICMP_ULE;
    return (left > right) == (predicate <= ICMP_UGE);
}

typedef struct Trace {
    Context *ctx;
    uint32_t steps_left;
} Trace;

static bool trace_lane(Trace *t, Value *value, uint64_t lane, uint64_t *result);

static bool trace_result(Trace *t, const Op *op, uint64_t lane, uint64_t *result) {
    Value *first = op_operand(op, 0);
    uint64_t left = 0, right = 0, lanes = type_lanes(first->type);
    switch (op->code) {
    case OP_INSERTELEMENT:
        return trace_lane(t, op_operand(op, 2), 0, &right) &&
               (right == lane ? trace_lane(t, op_operand(op, 1), 0, result)
                              : trace_lane(t, first, lane, result));
    case OP_EXTRACTELEMENT:
        return trace_lane(t, op_operand(op, 1), 0, &right) && trace_lane(t, first, right, result);
    case OP_SHUFFLEVECTOR:
        right = (uint64_t)MAX(op->positions->ints[lane], 0);
        return trace_lane(t, op_operand(op, right >= lanes), right % lanes, result);
    case OP_SEXT:
        if (!trace_lane(t, first, lane, &left))
            return false;
        *result = (uint64_t)sign_extend(left, type_scalar_bits(first->type));
        return true;
    case OP_ZEXT:
    case OP_TRUNC:
    case OP_FREEZE:
        return trace_lane(t, first, lane, result);
    default:
        return op_info(op)->shape == SHAPE_INTEGER_BINARY && trace_lane(t, first, lane, &left) &&
               trace_lane(t, op_operand(op, 1), lane, &right) &&
               evaluate_binary(op->code, type_scalar_bits(op->type), left, right, result);
    }
}

// What is undefined counts as zero.
static bool trace_lane(Trace *t, Value *value, uint64_t lane, uint64_t *result) {
    uint32_t bits = type_scalar_bits(value->type);
    if (!t->steps_left || !type_is_integer(type_scalar(value->type)) || bits > 64 ||
        lane >= type_lanes(value->type))
        return false;
    t->steps_left--;
    const Attr *constant = value_as_constant(value);
    const Op *op = value_as_op(value);
    if (constant && type_is_vector(value->type))
        constant = const_part(t->ctx, constant, lane);
    if (constant) {
        *result = attr_is(constant, ATTR_INTEGER) ? constant->number : 0;
        return attr_is(constant, ATTR_INTEGER) || const_is_undefined(constant);
    }
    if (!op || !op->operand_count || !trace_result(t, op, lane, result))
        return false;
    *result &= low_bits_mask(bits);
    return true;
}

bool evaluate_lane(Context *ctx, Value *value, uint32_t lane, uint64_t *result) {
    enum { MOST_STEPS = 64 };
    return trace_lane(&(Trace){ctx, MOST_STEPS}, value, lane, result);
}
