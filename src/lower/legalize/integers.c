// Arithmetic on integers of any width, in legal limbs whose spare bits are zero: the result of what
// can overflow is masked, and the operands of what is signed are sign-extended first.
#include "lower/legalize/splitter.h"
#include "support/bigint.h"

static Value *top_limb(Number n) {
    return n.limbs[n.count - 1];
}

static uint32_t spare_bits(Number n) {
    return n.count * (uint32_t)n.limbs[0]->type->number - n.bits;
}

Number number_zero(Splitter *s, uint32_t bits) {
    uint32_t count = bigint_word_count(bits);
    Number n = {new_parts(s, count), count, bits};
    Value *zero = build_zero(s->b, limb_type(s->ctx, bits));
    for (uint32_t i = 0; i < count; i++)
        n.limbs[i] = zero;
    return n;
}

Number number_from_value(Splitter *s, Value *value, uint32_t bits) {
    Number n = number_zero(s, bits);
    n.limbs[0] = fold_resize(s->b, value, limb_type(s->ctx, bits), false);
    return n;
}

Number number_from_parts(Splitter *s, Value **parts, const Type *type) {
    uint32_t bits = type_scalar_bits(type);
    if (bits == 1)
        return number_from_value(s, parts[0], 1);
    return (Number){parts, bigint_word_count(bits), bits};
}

void number_to_parts(Splitter *s, Number n, Value **parts) {
    if (n.bits == 1)
        parts[0] = fold_compare_int(s->b, ICMP_NE, n.limbs[0], 0);
    else
        copy_bytes(parts, n.limbs, n.count * sizeof(Value *));
}

Number number_masked(Splitter *s, Number n) {
    uint64_t mask = low_bits_mask(top_limb(n)->type->number - spare_bits(n));
    n.limbs[n.count - 1] = fold_binary_int(s->b, OP_AND, top_limb(n), mask);
    return n;
}

Value *number_signed_top(Splitter *s, Number n) {
    Value *raised = fold_binary_int(s->b, OP_SHL, top_limb(n), spare_bits(n));
    return fold_binary_int(s->b, OP_ASHR, raised, spare_bits(n));
}

Value *number_is_negative(Splitter *s, Number n) {
    Value *raised = fold_binary_int(s->b, OP_SHL, top_limb(n), spare_bits(n));
    return fold_compare_int(s->b, ICMP_SLT, raised, 0);
}

Number number_resize(Splitter *s, Number n, uint32_t bits, bool is_signed) {
    if (bits == n.bits)
        return n;
    is_signed &= bits > n.bits;
    Number result = number_zero(s, bits);
    Type *type = result.limbs[0]->type;
    for (uint32_t i = 0; i < MIN(n.count, result.count); i++) {
        Value *limb = is_signed && i == n.count - 1 ? number_signed_top(s, n) : n.limbs[i];
        result.limbs[i] = fold_resize(s->b, limb, type, is_signed);
    }
    if (is_signed && result.count > n.count) {
        Value *sign = fold_binary_int(s->b, OP_ASHR, result.limbs[n.count - 1], LIMB_BITS - 1);
        for (uint32_t i = n.count; i < result.count; i++)
            result.limbs[i] = sign;
    }
    return is_signed || bits < n.bits ? number_masked(s, result) : result;
}

Value *number_as_index(Splitter *s, Number n, bool is_signed) {
    uint32_t bits = (uint32_t)limb_type(s->ctx, n.bits)->number;
    return number_resize(s, n, bits, is_signed).limbs[0];
}

static Number add_or_subtract(Splitter *s, Opcode code, Number left, Number right) {
    Builder *b = s->b;
    Number result = number_zero(s, left.bits);
    Value *carry = result.limbs[0];
    for (uint32_t i = 0; i < left.count; i++) {
        Value *x = left.limbs[i], *y = right.limbs[i];
        Value *partial = fold_binary(b, code, x, y);
        Value *total = result.limbs[i] = fold_binary(b, code, partial, carry);
        if (i + 1 == left.count)
            break;
        Value *first = code == OP_ADD ? fold_compare(b, ICMP_ULT, partial, is_zero(y) ? x : y)
                                      : fold_compare(b, ICMP_ULT, x, y);
        Value *second = fold_compare(b, ICMP_ULT, code == OP_ADD ? total : partial, carry);
        carry = fold_resize(b, fold_binary(b, OP_OR, first, second), x->type, false);
    }
    return number_masked(s, result);
}

Number number_negate_if(Splitter *s, Value *condition, Number n) {
    Number result = add_or_subtract(s, OP_SUB, number_zero(s, n.bits), n);
    for (uint32_t i = 0; i < n.count; i++)
        result.limbs[i] = fold_select(s->b, condition, result.limbs[i], n.limbs[i]);
    return result;
}

// Moves whole limbs towards position 0, by each power of two that `distance` holds.
static void move_limbs(Splitter *s, Value **limbs, uint32_t count, Value *distance, Value *fill) {
    for (uint32_t step = 1; step < count; step *= 2) {
        Value *bit = fold_binary_int(s->b, OP_AND, distance, (uint64_t)step * LIMB_BITS);
        Value *moves = fold_compare_int(s->b, ICMP_NE, bit, 0);
        for (uint32_t i = 0; i < count; i++)
            limbs[i] =
                fold_select(s->b, moves, i + step < count ? limbs[i + step] : fill, limbs[i]);
    }
}

// The bits that a limb gets from its neighbour. A shift by 64 - amount would be undefined for 0.
static Value *incoming_bits(Builder *b, Opcode code, Value *neighbour, Value *amount) {
    const Attr *known = value_as(amount, ATTR_INTEGER);
    if (known)
        return known->number ? fold_binary_int(b, code, neighbour, LIMB_BITS - known->number)
                             : amount;
    if (is_zero(neighbour))
        return neighbour;
    Value *rest = fold_binary_int(b, OP_XOR, amount, LIMB_BITS - 1);
    return fold_binary(b, code, fold_binary_int(b, code, neighbour, 1), rest);
}

static Number wide_shift(Splitter *s, Opcode code, Number n, Value *distance) {
    Builder *b = s->b;
    bool is_left = code == OP_SHL;
    uint32_t last = n.count - 1;
    // In the order in which bits move towards position 0.
    Value **limbs = new_parts(s, n.count);
    for (uint32_t i = 0; i <= last; i++)
        limbs[i] = n.limbs[is_left ? last - i : i];
    Value *fill = build_zero(b, s->ctx->i64);
    if (code == OP_ASHR) {
        limbs[last] = number_signed_top(s, n);
        fill = fold_binary_int(b, OP_ASHR, limbs[last], LIMB_BITS - 1);
    }
    move_limbs(s, limbs, n.count, distance, fill);
    Value *amount = fold_binary_int(b, OP_AND, distance, LIMB_BITS - 1);
    Number result = number_zero(s, n.bits);
    for (uint32_t i = 0; i < last; i++) {
        Value *own = fold_binary(b, is_left ? OP_SHL : OP_LSHR, limbs[i], amount);
        Value *incoming = incoming_bits(b, is_left ? OP_LSHR : OP_SHL, limbs[i + 1], amount);
        result.limbs[is_left ? last - i : i] = fold_binary(b, OP_OR, own, incoming);
    }
    result.limbs[is_left ? 0 : last] = fold_binary(b, code, limbs[last], amount);
    return code == OP_LSHR ? result : number_masked(s, result);
}

static Number narrow_binary(Splitter *s, Opcode code, Number left, Number right) {
    bool divides_signed = code == OP_SDIV || code == OP_SREM;
    Value *x = divides_signed || code == OP_ASHR ? number_signed_top(s, left) : left.limbs[0];
    Value *y = divides_signed ? number_signed_top(s, right) : right.limbs[0];
    Number result = number_from_value(s, fold_binary(s->b, code, x, y), left.bits);
    return code == OP_UDIV || code == OP_UREM || code == OP_LSHR ? result
                                                                 : number_masked(s, result);
}

Number number_binary(Splitter *s, Opcode code, Number left, Number right) {
    if (code == OP_AND || code == OP_OR || code == OP_XOR) {
        Number result = number_zero(s, left.bits);
        for (uint32_t i = 0; i < left.count; i++)
            result.limbs[i] = fold_binary(s->b, code, left.limbs[i], right.limbs[i]);
        return result;
    }
    if (left.count == 1)
        return narrow_binary(s, code, left, right);
    if (code == OP_ADD || code == OP_SUB)
        return add_or_subtract(s, code, left, right);
    if (code == OP_SHL || code == OP_LSHR || code == OP_ASHR)
        return wide_shift(s, code, left, right.limbs[0]);
    return code == OP_MUL ? wide_multiply(s, left, right) : wide_divide(s, code, left, right);
}

Value *number_compare(Splitter *s, Predicate predicate, Number left, Number right) {
    Builder *b = s->b;
    bool is_signed = predicate >= ICMP_SGT;
    Predicate of_lower_limbs = is_signed ? predicate - (ICMP_SGT - ICMP_UGT) : predicate;
    Value *result = NULL;
    for (uint32_t i = 0; i < left.count; i++) {
        bool holds_sign = is_signed && i == left.count - 1;
        Value *x = holds_sign ? number_signed_top(s, left) : left.limbs[i];
        Value *y = holds_sign ? number_signed_top(s, right) : right.limbs[i];
        Value *here = fold_compare(b, holds_sign ? predicate : of_lower_limbs, x, y);
        if (!result)
            result = here;
        else if (predicate == ICMP_EQ || predicate == ICMP_NE)
            result = fold_binary(b, predicate == ICMP_EQ ? OP_AND : OP_OR, result, here);
        else
            result = fold_select(b, fold_compare(b, ICMP_EQ, x, y), result, here);
    }
    return result;
}
