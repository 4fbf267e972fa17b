// Conversions to and from the float formats of 4 to 8 bits, which the IR holds as integers.
#include "lower/expand/small_floats.h"

#include <float.h>
#include <math.h>

// What the codes that are no finite number mean.
typedef enum Specials {
    INFINITY_THEN_NANS, // after the largest number
    NAN_ON_TOP,
    NAN_FOR_MINUS_ZERO,
    ALL_FINITE,
    POWERS_OF_TWO, // there is no sign and no zero, and NaN is on top
} Specials;

struct SmallFormat {
    char name[20];
    uint8_t bits, fraction_bits, bias;
    uint16_t largest;
    uint8_t specials;
};

static const SmallFormat formats[] = {
    {"Float8E5M2", 8, 2, 15, 0x7B, INFINITY_THEN_NANS},
    {"Float8E4M3", 8, 3, 7, 0x77, INFINITY_THEN_NANS},
    {"Float8E3M4", 8, 4, 3, 0x6F, INFINITY_THEN_NANS},
    {"Float8E4M3FN", 8, 3, 7, 0x7E, NAN_ON_TOP},
    {"Float8E5M2FNUZ", 8, 2, 16, 0x7F, NAN_FOR_MINUS_ZERO},
    {"Float8E4M3FNUZ", 8, 3, 8, 0x7F, NAN_FOR_MINUS_ZERO},
    {"Float8E4M3B11FNUZ", 8, 3, 11, 0x7F, NAN_FOR_MINUS_ZERO},
    {"Float8E8M0FNU", 8, 0, 127, 0xFE, POWERS_OF_TWO},
    {"Float6E3M2FN", 6, 2, 3, 0x1F, ALL_FINITE},
    {"Float6E2M3FN", 6, 3, 1, 0x1F, ALL_FINITE},
    {"Float4E2M1FN", 4, 1, 1, 0x07, ALL_FINITE},
    // For the ways of rounding that fptrunc does not have
    {"IEEEhalf", 16, 10, 15, 0x7BFF, INFINITY_THEN_NANS},
    {"BFloat", 16, 7, 127, 0x7F7F, INFINITY_THEN_NANS},
};

const SmallFormat *small_format_named(Str name) {
    for (uint32_t i = 0; i < COUNT_OF(formats); i++)
        if (str_is(name, formats[i].name))
            return &formats[i];
    return NULL;
}

static const SmallFormat *format_arg(const Expansion *x, Type *codes) {
    require_same_lanes(x, x->type, x->args[0]->type);
    const SmallFormat *format = small_format_named(string_arg(x, 1));
    if (!format || format->bits > 8 || format->bits != type_scalar_bits(codes))
        refuse_call(x, "names no float format of its integer's width");
    return format;
}

static uint32_t sign_of(const SmallFormat *format) {
    return format->specials == POWERS_OF_TWO ? 0 : 1U << (format->bits - 1);
}

static uint32_t magnitude_mask(const SmallFormat *format) {
    return (uint32_t)low_bits_mask(format->bits) & ~sign_of(format);
}

static Value *finite_size(const Expansion *x, const SmallFormat *format, Value *magnitude) {
    enum { FRACTION_BITS = 23, BIAS = 127 }; // of float
    Builder *b = x->b;
    Type *type = type_shaped_like(b->ctx, magnitude->type, b->ctx->f32);
    Value *normal = build_shift(b, OP_SHL, magnitude, FRACTION_BITS - format->fraction_bits);
    normal = build_binary_int(b, OP_ADD, normal, (uint64_t)(BIAS - format->bias) << FRACTION_BITS);
    Value *subnormal =
        format->specials == POWERS_OF_TWO
            ? build_float(b, type, ldexp(1, -format->bias))
            : build_binary(
                  b, OP_FMUL, build_cast(b, OP_UITOFP, magnitude, type),
                  build_float(b, type, ldexp(1, 1 - format->bias - format->fraction_bits)));
    Value *is_subnormal = build_compare_int(b, ICMP_ULT, magnitude, 1U << format->fraction_bits);
    return build_select(b, is_subnormal, subnormal, build_cast(b, OP_BITCAST, normal, type));
}

Value *build_from_small_float(const Expansion *x, const SmallFormat *format, Value *code) {
    Builder *b = x->b;
    code = build_resize(b, code, integers_like(x, code->type, 32), false);
    Value *magnitude = build_binary_int(b, OP_AND, code, magnitude_mask(format));
    Value *value = finite_size(x, format, magnitude);
    Value *is_nan = format->specials == NAN_FOR_MINUS_ZERO
                        ? build_compare_int(b, ICMP_EQ, code, sign_of(format))
                        : build_compare_int(b, ICMP_UGT, magnitude, format->largest);
    value = build_select(b, is_nan, build_float(b, value->type, NAN), value);
    if (format->specials == INFINITY_THEN_NANS)
        value = build_select(b, build_compare_int(b, ICMP_EQ, magnitude, format->largest + 1U),
                             build_float(b, value->type, INFINITY), value);
    Value *negative = build_compare(b, ICMP_NE, code, magnitude);
    return build_select(b, negative, expand_unary(x, INSTRUCTION(FNEG), value), value);
}

Value *expand_from_small_float(const Expansion *x) {
    Value *value = build_from_small_float(x, format_arg(x, x->args[0]->type), x->args[0]);
    return build_cast(x->b, type_scalar_bits(x->type) > 32 ? OP_FPEXT : OP_FPTRUNC, value, x->type);
}

// The noise has no more digits than a float can add to the largest number exactly.
Value *build_with_noise(const Expansion *x, Value *value, Value *noise, uint32_t whole_bits) {
    Builder *b = x->b;
    int noise_bits = FLT_MANT_DIG - (int)whole_bits;
    noise = build_cast(b, OP_UITOFP, build_shift(b, OP_LSHR, noise, (uint64_t)(32 - noise_bits)),
                       value->type);
    noise = build_binary(b, OP_FMUL, noise, build_float(b, value->type, ldexp(1, -noise_bits)));
    return build_binary(b, OP_FADD, value, expand_binary(x, INTRINSIC_copysign, noise, value));
}

// Scales the value until the format's last digit is the units, and rounds it to a whole number.
// Added to the exponent's field, that carries into the next exponent as it should.
static Value *rounded_magnitude(const Expansion *x, const SmallFormat *format, Value *value,
                                Narrowing how) {
    Builder *b = x->b;
    Type *words = integers_like(x, value->type, 32);
    FloatFormat from = type_float_format(type_scalar(value->type));
    bool has_zero = format->specials != POWERS_OF_TWO;
    int64_t lowest = has_zero - format->bias;
    Value *exponent = build_float_bits(x, expand_unary(x, INTRINSIC_fabs, value));
    exponent = build_resize(b, build_shift(b, OP_LSHR, exponent, from.fraction_bits), words, false);
    exponent = build_binary_int(b, OP_SUB, exponent, low_bits_mask(from.exponent_bits - 1));
    exponent = expand_binary(x, INTRINSIC_smax, exponent, build_signed(b, words, lowest));

    Value *scale = build_binary(b, OP_SUB, build_int(b, words, format->fraction_bits), exponent);
    Value *digits = expand_binary(x, INTRINSIC_ldexp, value, scale);
    if (how.noise)
        digits = build_with_noise(x, digits, how.noise, format->fraction_bits + 1U);
    digits = expand_unary(x, INTRINSIC_fabs, expand_unary(x, how.to_whole, digits));
    digits = expand_operation(x, INTRINSIC_fptoui_sat, words, 1, &digits);
    Value *field = build_binary(b, OP_SUB, exponent, build_signed(b, words, lowest));
    field = build_shift(b, OP_SHL, field, format->fraction_bits);
    Value *magnitude = expand_binary(x, INTRINSIC_uadd_sat, digits, field);
    return has_zero ? magnitude
                    : expand_binary(x, INTRINSIC_usub_sat, magnitude, build_int(b, words, 1));
}

Value *build_to_small_float(const Expansion *x, const SmallFormat *format, Value *value,
                            Narrowing how) {
    Builder *b = x->b;
    value = build_at_least_float(x, value);
    bool passes_largest = (format->specials == INFINITY_THEN_NANS && how.overflow != TO_LARGEST) ||
                          (format->specials == NAN_ON_TOP && how.overflow == TO_INFINITY_OR_NAN);
    Value *code = rounded_magnitude(x, format, value, how);
    Type *words = code->type;
    code = expand_binary(x, INTRINSIC_umin, code,
                         build_int(b, words, format->largest + passes_largest));
    Value *negative = build_sign_bit(x, value);
    uint32_t nan = magnitude_mask(format);
    if (format->specials == NAN_FOR_MINUS_ZERO) {
        negative = build_binary(b, OP_AND, negative, build_compare_int(b, ICMP_NE, code, 0));
        nan = sign_of(format);
    }
    code = build_select(b, negative, build_binary_int(b, OP_OR, code, sign_of(format)), code);
    code =
        build_select(b, build_compare(b, FCMP_UNO, value, value), build_int(b, words, nan), code);
    return build_resize(b, code, integers_like(x, words, format->bits), false);
}

Value *expand_to_small_float(const Expansion *x) {
    const SmallFormat *format = format_arg(x, x->type);
    Narrowing how = {rounding_to_whole(x, 2),
                     immediate_arg(x, 3) ? TO_LARGEST : TO_INFINITY_OR_LARGEST};
    return build_to_small_float(x, format, x->args[0], how);
}
