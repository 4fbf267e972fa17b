// Builds scalar integer operations, unless a constant or an operand is the result. Many limbs of
// wide integers are known, so code that is written for any limbs comes out short.
#include "ir/analysis/evaluate.h"
#include "lower/legalize/splitter.h"

bool is_zero(Value *value) {
    const Attr *constant = value_as(value, ATTR_INTEGER);
    return constant && constant->number == 0;
}

// The result if the constant on the right decides it, or else null.
static Value *simplify(Opcode code, Value *left, Attr *right) {
    bool is_all_ones = right->number == low_bits_mask(right->type->number);
    switch (code) {
    case OP_AND:
        if (is_all_ones)
            return left;
        return right->number == 0 ? &right->value : NULL;
    case OP_MUL:
        if (right->number == 1)
            return left;
        return right->number == 0 ? &right->value : NULL;
    case OP_UDIV:
    case OP_SDIV:
    case OP_UREM:
    case OP_SREM:
        return NULL;
    default:
        return right->number == 0 ? left : NULL;
    }
}

Value *fold_binary(Builder *b, Opcode code, Value *left, Value *right) {
    Attr *known_left = value_as(left, ATTR_INTEGER), *known_right = value_as(right, ATTR_INTEGER);
    uint64_t number = 0;
    if (known_left && known_right &&
        evaluate_binary(code, left->type->number, known_left->number, known_right->number, &number))
        return build_int(b, left->type, number);
    bool commutes =
        code == OP_ADD || code == OP_MUL || code == OP_AND || code == OP_OR || code == OP_XOR;
    Value *result = NULL;
    if (known_right)
        result = simplify(code, left, known_right);
    else if (known_left && commutes)
        result = simplify(code, right, known_left);
    else if (is_zero(left) && code != OP_SUB)
        result = left;
    return result ? result : build_binary(b, code, left, right);
}

Value *fold_binary_int(Builder *b, Opcode code, Value *left, uint64_t right) {
    return fold_binary(b, code, left, build_int(b, left->type, right));
}

Value *fold_compare(Builder *b, Predicate predicate, Value *left, Value *right) {
    const Attr *x = value_as(left, ATTR_INTEGER), *y = value_as(right, ATTR_INTEGER);
    bool are_known = x && y;
    if (predicate == ICMP_ULT && (left == right || is_zero(right) || are_known))
        return build_int(b, b->ctx->i1, are_known && x->number < y->number);
    if (predicate == ICMP_SLT && are_known)
        return build_int(b, b->ctx->i1, const_signed_value(x) < const_signed_value(y));
    if ((predicate == ICMP_EQ || predicate == ICMP_NE) && (left == right || are_known))
        return build_int(b, b->ctx->i1, (left == right) == (predicate == ICMP_EQ));
    return build_compare(b, predicate, left, right);
}

Value *fold_compare_int(Builder *b, Predicate predicate, Value *left, uint64_t right) {
    return fold_compare(b, predicate, left, build_int(b, left->type, right));
}

Value *fold_select(Builder *b, Value *condition, Value *if_true, Value *if_false) {
    if (if_true == if_false || value_as(condition, ATTR_INTEGER))
        return is_zero(condition) ? if_false : if_true;
    return build_select(b, condition, if_true, if_false);
}

Value *fold_resize(Builder *b, Value *value, Type *type, bool is_signed) {
    const Attr *known = value_as(value, ATTR_INTEGER);
    if (known)
        return build_int(b, type, is_signed ? (uint64_t)const_signed_value(known) : known->number);
    return build_resize(b, value, type, is_signed);
}
