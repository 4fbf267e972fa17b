// What the extensions' instructions on floats are in plain IR. Their types have been checked.
#include "lower/builtins/call.h"
#include "lower/expand/library.h"

static Type *bfloats_like(const Expansion *x) {
    return type_shaped_like(x->b->ctx, x->type, type_simple(x->b->ctx, TYPE_BFLOAT));
}

Value *expand_from_bfloat_bits(const Expansion *x) {
    Value *bfloats = build_cast(x->b, OP_BITCAST, x->args[0], bfloats_like(x));
    return build_cast(x->b, OP_FPEXT, bfloats, x->type);
}

Value *expand_to_bfloat_bits(const Expansion *x) {
    return build_float_bits(x, build_cast(x->b, OP_FPTRUNC, x->args[0], bfloats_like(x)));
}

// To nearest even. A NaN is made quiet first, since its payload may lie in the bits that go.
Value *expand_round_to_tf32(const Expansion *x) {
    enum { CUT = 13, QUIET_BIT = 1 << 22 };
    Builder *b = x->b;
    Value *bits = build_float_bits(x, x->args[0]);
    Value *is_odd = build_binary_int(b, OP_AND, build_shift(b, OP_LSHR, bits, CUT), 1);
    Value *bias = build_binary_int(b, OP_ADD, is_odd, low_bits_mask(CUT - 1));
    Value *quiet = build_binary_int(b, OP_OR, bits, QUIET_BIT);
    bits = build_binary(b, OP_ADD, bits, bias);
    bits = build_select(b, build_compare(b, FCMP_UNO, x->args[0], x->args[0]), quiet, bits);
    bits = build_binary(b, OP_AND, bits, build_bit_range(b, bits->type, CUT, 32));
    return build_cast(b, OP_BITCAST, bits, x->type);
}

// 1 / (1 + e^-x), or for a negative x, e^x / (1 + e^x): neither power can overflow.
Value *expand_sigmoid(const Expansion *x) {
    Builder *b = x->b;
    Value *value = build_at_least_float(x, x->args[0]), *one = build_float(b, value->type, 1);
    Value *exponent = expand_unary(x, INSTRUCTION(FNEG), expand_unary(x, INTRINSIC_fabs, value));
    Value *power = expand_unary(x, INTRINSIC_exp, exponent);
    Value *above = build_select(b, build_compare_float(b, FCMP_OLT, value, 0), power, one);
    Value *below = build_binary(b, OP_FADD, one, power);
    return build_cast(b, OP_FPTRUNC, build_binary(b, OP_FDIV, above, below), x->type);
}

Value *expand_exact_fma(const Expansion *x) {
    return build_exact_fma(x, x->args);
}
