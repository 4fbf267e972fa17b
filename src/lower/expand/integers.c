// Integer arithmetic of any width: extremes, overflow, saturation and fixed point.
#include "lower/expand/expansion.h"
#include "lower/expand/high_product.h"

Value *expand_abs(const Expansion *x) {
    Builder *b = x->b;
    Value *value = x->args[0];
    Value *negated = build_binary(b, OP_SUB, build_zero(b, x->type), value);
    return build_select(b, build_is_negative(b, value), negated, value);
}

// The variant is the predicate under which the first argument wins.
Value *expand_integer_extreme(const Expansion *x) {
    // Each use of undef may differ, so it must not be used twice.
    for (uint32_t i = 0; i < 2; i++)
        if (value_as_constant(x->args[i]) && const_is_undefined(value_as_constant(x->args[i])))
            return x->args[1 - i];
    Value *wins = build_compare(x->b, x->variant, x->args[0], x->args[1]);
    return build_select(x->b, wins, x->args[0], x->args[1]);
}

Value *expand_three_way_compare(const Expansion *x) {
    Builder *b = x->b;
    require_same_lanes(x, x->type, x->args[0]->type);
    require_valid_call(x, type_scalar_bits(x->type) > 1);
    Predicate less = x->variant & IS_SIGNED ? ICMP_SLT : ICMP_ULT;
    Value *is_less = build_compare(b, less, x->args[0], x->args[1]);
    Value *differs = build_compare(b, ICMP_NE, x->args[0], x->args[1]);
    Value *otherwise = build_cast(b, OP_ZEXT, differs, x->type);
    return build_select(b, is_less, build_signed(b, x->type, -1), otherwise);
}

typedef struct Checked {
    Value *wrapped, *overflows;
} Checked;

static Checked checked_sum(const Expansion *x) {
    Builder *b = x->b;
    Value *left = x->args[0], *right = x->args[1];
    bool subtracts = x->variant & SUBTRACTS;
    Value *sum = build_binary(b, subtracts ? OP_SUB : OP_ADD, left, right);
    if (!(x->variant & IS_SIGNED))
        return (Checked){sum, subtracts ? build_compare(b, ICMP_ULT, left, right)
                                        : build_compare(b, ICMP_ULT, sum, left)};
    Value *changed = build_binary(b, OP_XOR, sum, left);
    Value *unexpected = build_binary(b, OP_XOR, subtracts ? left : sum, right);
    return (Checked){sum, build_is_negative(b, build_binary(b, OP_AND, changed, unexpected))};
}

Value *expand_sum_with_overflow(const Expansion *x) {
    Checked sum = checked_sum(x);
    return build_pair(x, sum.wrapped, sum.overflows);
}

// The signed limit on the side of zero where `value` is.
static Value *signed_limit_towards(Builder *b, Value *value) {
    return build_select(b, build_is_negative(b, value), build_integer_min(b, value->type, true),
                        build_integer_max(b, value->type, true));
}

Value *expand_saturating_sum(const Expansion *x) {
    Builder *b = x->b;
    Checked sum = checked_sum(x);
    Value *limit = x->variant & IS_SIGNED
                       ? signed_limit_towards(b, x->args[0])
                       : build_signed(b, x->type, x->variant & SUBTRACTS ? 0 : -1);
    return build_select(b, sum.overflows, limit, sum.wrapped);
}

Value *expand_saturating_shift(const Expansion *x) {
    Builder *b = x->b;
    bool is_signed = x->variant & IS_SIGNED;
    Value *value = x->args[0];
    Value *shifted = build_binary(b, OP_SHL, value, x->args[1]);
    Value *restored = build_binary(b, is_signed ? OP_ASHR : OP_LSHR, shifted, x->args[1]);
    Value *limit = is_signed ? signed_limit_towards(b, value) : build_signed(b, x->type, -1);
    return build_select(b, build_compare(b, ICMP_EQ, restored, value), shifted, limit);
}

Value *expand_product_with_overflow(const Expansion *x) {
    Builder *b = x->b;
    bool is_signed = x->variant & IS_SIGNED;
    Value *low = build_binary(b, OP_MUL, x->args[0], x->args[1]);
    Value *high = build_high_product(b, x->l->target, x->args[0], x->args[1], is_signed);
    Value *expected =
        is_signed ? build_shift(b, OP_ASHR, low, bits_of(low) - 1) : build_zero(b, low->type);
    return build_pair(x, low, build_compare(b, ICMP_NE, high, expected));
}

// Rounds down, as LLVM's code generators do.
static Value *signed_floor_quotient(Builder *b, Value *left, Value *right) {
    Value *quotient = build_binary(b, OP_SDIV, left, right);
    Value *inexact = build_compare(b, ICMP_NE, build_binary(b, OP_MUL, quotient, right), left);
    Value *negative = build_is_negative(b, build_binary(b, OP_XOR, left, right));
    Value *rounded_up = build_binary(b, OP_AND, inexact, negative);
    return build_binary(b, OP_SUB, quotient, build_cast(b, OP_ZEXT, rounded_up, left->type));
}

Value *expand_fixed_point(const Expansion *x) {
    Builder *b = x->b;
    bool is_signed = x->variant & IS_SIGNED;
    uint32_t bits = type_scalar_bits(x->type);
    uint64_t scale = immediate_arg(x, 2);
    require_valid_call(x, scale <= bits - is_signed);
    uint32_t wide_bits = MAX(bits * 2, 32);
    Type *wide = integers_like(x, x->type, wide_bits);
    Value *left = build_resize(b, x->args[0], wide, is_signed);
    Value *right = build_resize(b, x->args[1], wide, is_signed);
    Value *result;
    if (x->variant & DIVIDES) {
        left = build_shift(b, OP_SHL, left, scale);
        result = is_signed ? signed_floor_quotient(b, left, right)
                           : build_binary(b, OP_UDIV, left, right);
    } else {
        result = build_binary(b, OP_MUL, left, right);
        result = build_shift(b, is_signed ? OP_ASHR : OP_LSHR, result, scale);
    }
    if (x->variant & SATURATES) {
        Value *max = build_bit_range(b, wide, 0, bits - is_signed);
        result = expand_binary(x, is_signed ? INTRINSIC_smin : INTRINSIC_umin, result, max);
        if (is_signed)
            result = expand_binary(x, INTRINSIC_smax, result,
                                   build_bit_range(b, wide, bits - 1, wide_bits));
    }
    return build_resize(b, result, x->type, false);
}
