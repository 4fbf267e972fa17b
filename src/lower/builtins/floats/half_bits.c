// Converts between floats and the bits of halves, so that vload_half and vstore_half work on a
// device that has no half type.
#include "lower/builtins/call.h"

enum {
    FRACTION_BITS = 10,
    LEAST_EXPONENT = -14,
    LEAST_NORMAL = 0x0400,
    INFINITE = 0x7C00,
    QUIET_NAN = 0x7E00,
    SIGN = 0x8000,
    // Of a float
    MORE_FRACTION_BITS = 13,
    MORE_BIAS = 112 << 23,
};

Value *build_from_half_bits(const Expansion *x, Value *half, Type *floats) {
    Builder *b = x->b;
    Value *bits = build_resize(b, half, integers_like(x, floats, 32), false);
    Value *magnitude = build_binary_int(b, OP_AND, bits, SIGN - 1);
    Value *wide = build_shift(b, OP_SHL, magnitude, MORE_FRACTION_BITS);
    wide = build_binary_int(b, OP_ADD, wide, MORE_BIAS);
    Value *special = build_binary_int(b, OP_ADD, wide, MORE_BIAS);
    wide = build_select(b, build_compare_int(b, ICMP_UGE, magnitude, INFINITE), special, wide);
    Value *tiny = build_binary(b, OP_FMUL, build_cast(b, OP_UITOFP, magnitude, floats),
                               build_float(b, floats, 0x1p-24));
    tiny = build_float_bits(x, tiny);
    wide = build_select(b, build_compare_int(b, ICMP_ULT, magnitude, LEAST_NORMAL), tiny, wide);
    Value *sign = build_shift(b, OP_SHL, build_binary_int(b, OP_AND, bits, SIGN), 16);
    return build_cast(b, OP_BITCAST, build_binary(b, OP_OR, wide, sign), floats);
}

// Scales the number so that a half's last place is 1, and rounds that to an integer.
Value *build_to_half_bits(const Expansion *x, Value *value, SpvFPRoundingMode rounding) {
    Builder *b = x->b;
    FloatFormat format = type_float_format(type_scalar(value->type));
    uint64_t bias = low_bits_mask(format.exponent_bits - 1U), least = bias + LEAST_EXPONENT;
    uint64_t infinity = low_bits_mask(format.exponent_bits) << format.fraction_bits;
    Value *bits = build_float_bits(x, value);
    Value *sign = build_binary(b, OP_AND, bits, build_integer_min(b, bits->type, true));
    Value *magnitude = build_binary(b, OP_XOR, bits, sign);

    // What is just below 2^16 rounds as all larger numbers do, in every direction.
    Value *largest = build_int(b, bits->type, ((bias + 16) << format.fraction_bits) - 1);
    Value *finite = expand_binary(x, INTRINSIC_umin, magnitude, largest);
    Value *exponent = build_shift(b, OP_LSHR, finite, format.fraction_bits);
    exponent = expand_binary(x, INTRINSIC_umax, exponent, build_int(b, bits->type, least));
    Value *scale = build_int(b, bits->type, 2 * bias + FRACTION_BITS);
    scale = build_shift(b, OP_SHL, build_binary(b, OP_SUB, scale, exponent), format.fraction_bits);
    scale = build_cast(b, OP_BITCAST, build_binary(b, OP_OR, scale, sign), value->type);
    Value *scaled = build_binary(b, OP_FMUL, build_cast(b, OP_BITCAST, finite, value->type), scale);
    Value *digits = build_conversion(
        x, scaled, bits->type, (Conversion){NUMBER_FLOAT, NUMBER_SIGNED, false, true, rounding});
    digits = expand_binary(x, INTRINSIC_smax, digits,
                           build_binary(b, OP_SUB, build_zero(b, bits->type), digits));

    Value *half = build_binary_int(b, OP_SUB, exponent, least);
    half = build_binary(b, OP_ADD, build_shift(b, OP_SHL, half, FRACTION_BITS), digits);
    half = build_select(b, build_compare_int(b, ICMP_EQ, magnitude, infinity),
                        build_int(b, bits->type, INFINITE), half);
    half = build_select(b, build_compare_int(b, ICMP_UGT, magnitude, infinity),
                        build_int(b, bits->type, QUIET_NAN), half);
    half = build_binary(b, OP_OR, half, build_shift(b, OP_LSHR, sign, bits_of(bits) - 16));
    return build_resize(b, half, integers_like(x, value->type, 16), false);
}
