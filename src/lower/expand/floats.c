// Float operations with exact results: signs, classes, extremes, exponents and conversions.
#include "lower/expand/expansion.h"

#include <math.h>

static FloatFormat format_of(const Value *value) {
    return type_float_format(type_scalar(value->type));
}

static uint64_t bias_of(FloatFormat format) {
    return low_bits_mask(format.exponent_bits - 1);
}

static uint64_t infinity_bits(FloatFormat format) {
    return low_bits_mask(format.exponent_bits) << format.fraction_bits;
}

static Value *magnitude_bits(const Expansion *x, Value *value) {
    Value *bits = build_float_bits(x, value);
    return build_binary(x->b, OP_AND, bits, build_integer_max(x->b, bits->type, true));
}

static Value *is_nan(Builder *b, Value *value) {
    return build_compare(b, FCMP_UNO, value, value);
}

Value *expand_clear_sign(const Expansion *x) {
    return build_cast(x->b, OP_BITCAST, magnitude_bits(x, x->args[0]), x->type);
}

Value *expand_copy_sign(const Expansion *x) {
    Builder *b = x->b;
    Value *magnitude = magnitude_bits(x, x->args[0]);
    Value *sign = build_binary(b, OP_AND, build_float_bits(x, x->args[1]),
                               build_integer_min(b, magnitude->type, true));
    return build_cast(b, OP_BITCAST, build_binary(b, OP_OR, magnitude, sign), x->type);
}

// Drivers fold the multiplication, which is there to flush subnormals, so NaNs are made quiet here.
Value *expand_canonicalize(const Expansion *x) {
    Builder *b = x->b;
    Value *same = build_binary(b, OP_FMUL, x->args[0], build_float(b, x->type, 1));
    return build_select(b, is_nan(b, x->args[0]), build_float(b, x->type, NAN), same);
}

// Rounded twice unless the device contracts it, which llvm.fmuladd allows.
Value *expand_product_and_sum(const Expansion *x) {
    Expansion step = *x;
    if (x->l->target->contraction != CONTRACTION_OFF)
        step.fast_math |= FLAG_CONTRACT;
    Value *product = expand_binary(&step, INSTRUCTION(FMUL), x->args[0], x->args[1]);
    return expand_binary(&step, INSTRUCTION(FADD), product, x->args[2]);
}

// ---- Classes

// The classes are ranges of the bits, read as an unsigned number. In that order: zero, subnormal,
// normal, infinite, signalling NaN and quiet NaN, and then the same with a sign.
enum { CLASSES_PER_SIGN = 6 };
static const uint8_t class_bits[2 * CLASSES_PER_SIGN] = {6, 7, 8, 9, 0, 1, 5, 4, 3, 2, 0, 1};

static uint64_t class_start(FloatFormat format, uint32_t position) {
    uint64_t infinity = infinity_bits(format), normal = (uint64_t)1 << format.fraction_bits;
    uint64_t starts[CLASSES_PER_SIGN] = {
        0, 1, normal, infinity, infinity + 1, infinity + normal / 2};
    uint64_t sign = infinity + normal;
    return position / CLASSES_PER_SIGN * sign + starts[position % CLASSES_PER_SIGN];
}

Value *expand_is_class(const Expansion *x) {
    Builder *b = x->b;
    FloatFormat format = format_of(x->args[0]);
    uint64_t test = immediate_arg(x, 1);
    uint32_t chosen = 0;
    for (uint32_t i = 0; i < COUNT_OF(class_bits); i++)
        chosen |= (uint32_t)(test >> class_bits[i] & 1) << i;
    if (chosen == 0 || chosen == low_bits_mask(COUNT_OF(class_bits)))
        return build_int(b, x->type, chosen != 0);
    bool ignores_sign = chosen >> CLASSES_PER_SIGN == (chosen & low_bits_mask(CLASSES_PER_SIGN));
    Value *bits = ignores_sign ? magnitude_bits(x, x->args[0]) : build_float_bits(x, x->args[0]);
    if (ignores_sign)
        chosen >>= CLASSES_PER_SIGN;

    Value *result = NULL;
    for (uint32_t first = 0, end; chosen >> first; first = end) {
        first += (uint32_t)__builtin_ctz(chosen >> first);
        end = first + (uint32_t)__builtin_ctz(~(chosen >> first));
        uint64_t start = class_start(format, first);
        Value *distance = start ? build_binary_int(b, OP_SUB, bits, start) : bits;
        Value *inside = build_compare_int(b, ICMP_ULT, distance, class_start(format, end) - start);
        result = result ? build_binary(b, OP_OR, result, inside) : inside;
    }
    return result;
}

// ---- Extremes

static bool may_be_zero(const Expansion *x, Value *value) {
    Attr *constant = uniform_constant(x, value);
    return !constant || !(constant->number & low_bits_mask(bits_of(value) - 1));
}

static bool is_minus_zero(const Expansion *x, Value *value) {
    const Attr *constant = uniform_constant(x, value);
    return constant && constant->number && may_be_zero(x, value);
}

// Prefers a number to a NaN, and either zero to the other.
static Value *number_extreme(const Expansion *x) {
    Builder *b = x->b;
    bool is_maximum = x->variant & IS_MAXIMUM;
    Value *left = x->args[0], *right = x->args[1];
    // A driver's fmin may answer a signalling NaN with a NaN.
    if ((x->variant & IGNORES_SIGNALING_NAN && !(x->fast_math & FLAG_NNAN)) ||
        (can_use(x, QUIRK_EXTREMES_WITH_ZERO) &&
         (is_minus_zero(x, left) || is_minus_zero(x, right)))) {
        Value *wins = build_compare(b, is_maximum ? FCMP_OGT : FCMP_OLT, left, right);
        return build_select(b, build_binary(b, OP_OR, wins, is_nan(b, right)), left, right);
    }
    uint32_t instruction = is_maximum ? GLSLstd450NMax : GLSLstd450NMin;
    if (can_use(x, OPENCL_INSTRUCTIONS))
        instruction = is_maximum ? OpenCLstd_Fmax : OpenCLstd_Fmin;
    return &build_extended(b, instruction, x->type, 2, x->args)->value;
}

// All three families hold -0 to be less than +0.
Value *expand_float_extreme(const Expansion *x) {
    Builder *b = x->b;
    Value *left = x->args[0], *right = x->args[1];
    Value *result = number_extreme(x);
    if (!(x->fast_math & FLAG_NSZ) && may_be_zero(x, left) && may_be_zero(x, right)) {
        Value *left_bits = build_float_bits(x, left);
        Value *merged = build_binary(b, x->variant & IS_MAXIMUM ? OP_AND : OP_OR, left_bits,
                                     build_float_bits(x, right));
        merged = build_cast(b, OP_BITCAST, merged, x->type);
        result = build_select(b, build_compare(b, FCMP_OEQ, left, right), merged, result);
    }
    if (x->variant & PROPAGATES_NAN && !(x->fast_math & FLAG_NNAN))
        result = build_select(b, build_compare(b, FCMP_UNO, left, right),
                              build_float(b, x->type, NAN), result);
    return result;
}

// ---- Whole and fractional parts

Value *expand_round_inwards(const Expansion *x) {
    Value *whole = expand_unary(x, INTRINSIC_floor, expand_unary(x, INTRINSIC_fabs, x->args[0]));
    return expand_binary(x, INTRINSIC_copysign, whole, x->args[0]);
}

// A sum with the least number that has no fraction loses its own.
Value *expand_round_to_even(const Expansion *x) {
    Builder *b = x->b;
    Value *size = expand_unary(x, INTRINSIC_fabs, x->args[0]);
    Value *large = build_float(b, x->type, ldexp(1, format_of(size).fraction_bits));
    Value *whole = build_binary(b, OP_FSUB, build_binary(b, OP_FADD, size, large), large);
    whole = build_select(b, build_compare(b, FCMP_OLT, size, large), whole, size);
    return expand_binary(x, INTRINSIC_copysign, whole, x->args[0]);
}

Value *expand_round_away(const Expansion *x) {
    Builder *b = x->b;
    Value *value = x->args[0];
    Value *whole = expand_unary(x, INTRINSIC_trunc, value);
    Value *fraction = expand_unary(x, INTRINSIC_fabs, build_binary(b, OP_FSUB, value, whole));
    Value *step = expand_binary(x, INTRINSIC_copysign, build_float(b, x->type, 1), value);
    Value *further = build_binary(b, OP_FADD, whole, step);
    return build_select(b, build_compare_float(b, FCMP_OGE, fraction, 0.5), further, whole);
}

// The variant is the intrinsic that rounds. A result that does not fit is some number, not poison.
Value *expand_round_to_integer(const Expansion *x) {
    require_same_lanes(x, x->type, x->args[0]->type);
    Value *whole = expand_unary(x, x->variant, x->args[0]);
    return build_cast(x->b, OP_FPTOSI, build_convertible(x->b, whole, x->type, true), x->type);
}

Value *expand_split_fraction(const Expansion *x) {
    Builder *b = x->b;
    Value *value = x->args[0];
    Value *whole = expand_unary(x, INTRINSIC_trunc, value);
    Value *fraction = build_binary(b, OP_FSUB, value, whole);
    fraction = build_select(b, build_compare(b, FCMP_OEQ, value, whole), build_zero(b, value->type),
                            fraction);
    return build_pair(x, expand_binary(x, INTRINSIC_copysign, fraction, value), whole);
}

// ---- Exponents

// Works on the bits, so that subnormals are right on a device that flushes them.
Value *expand_split_exponent(const Expansion *x) {
    Builder *b = x->b;
    Value *value = x->args[0];
    require_same_lanes(x, x->type->members[1], value->type);
    FloatFormat format = format_of(value);
    Value *magnitude = magnitude_bits(x, value);
    Type *type = magnitude->type;
    Value *zeros = expand_unary(x, INTRINSIC_ctlz, magnitude);
    Value *shift =
        expand_binary(x, INTRINSIC_usub_sat, zeros, build_int(b, type, format.exponent_bits));
    Value *normal = build_binary(b, OP_SHL, magnitude, shift);

    uint64_t half = bias_of(format) - 1;
    Value *exponent = build_shift(b, OP_LSHR, normal, format.fraction_bits);
    exponent = build_binary_int(b, OP_SUB, build_binary(b, OP_SUB, exponent, shift), half);
    Value *fraction = build_binary_int(b, OP_AND, normal, low_bits_mask(format.fraction_bits));
    fraction = build_binary_int(b, OP_OR, fraction, half << format.fraction_bits);
    fraction = expand_binary(x, INTRINSIC_copysign,
                             build_cast(b, OP_BITCAST, fraction, value->type), value);

    // Neither zero, infinite nor NaN.
    Value *splits = build_compare_int(b, ICMP_ULT, build_binary_int(b, OP_SUB, magnitude, 1),
                                      infinity_bits(format) - 1);
    exponent = build_select(b, splits, exponent, build_zero(b, type));
    exponent = build_resize(b, exponent, x->type->members[1], true);
    return build_pair(x, build_select(b, splits, fraction, value), exponent);
}

static Value *clamp_signed(const Expansion *x, Value *value, int64_t low, int64_t high) {
    value = expand_binary(x, INTRINSIC_smax, value, build_signed(x->b, value->type, low));
    return expand_binary(x, INTRINSIC_smin, value, build_signed(x->b, value->type, high));
}

// GLSL's Ldexp is undefined for large exponents. This multiplies by three powers of two, the
// largest step last, so that only the last product is rounded unless the result is zero.
static Value *scale_in_steps(const Expansion *x, Value *value, Value *exponent) {
    Builder *b = x->b;
    FloatFormat format = format_of(value);
    int64_t bias = (int64_t)bias_of(format);
    Value *factors[3];
    for (uint32_t i = 0; i < COUNT_OF(factors); i++) {
        Value *step = clamp_signed(x, exponent, 1 - bias, bias);
        exponent = build_binary(b, OP_SUB, exponent, step);
        Value *bits = build_resize(b, build_binary_int(b, OP_ADD, step, (uint64_t)bias),
                                   integers_like(x, x->type, bits_of(value)), false);
        factors[i] =
            build_cast(b, OP_BITCAST, build_shift(b, OP_SHL, bits, format.fraction_bits), x->type);
    }
    for (uint32_t i = COUNT_OF(factors); i-- > 0;)
        value = build_binary(b, OP_FMUL, value, factors[i]);
    return value;
}

Value *expand_scale_by_exponent(const Expansion *x) {
    Builder *b = x->b;
    Value *exponent = x->args[1];
    require_same_lanes(x, x->type, exponent->type);
    if (bits_of(exponent) > 32)
        exponent = clamp_signed(x, exponent, INT16_MIN, INT16_MAX);
    exponent = build_resize(b, exponent, integers_like(x, x->type, 32), true);
    if (!can_use(x, OPENCL_INSTRUCTIONS))
        return scale_in_steps(x, x->args[0], exponent);
    return &build_extended(b, OpenCLstd_Ldexp, x->type, LIST(Value *, x->args[0], exponent))->value;
}

// ---- Conversions

Value *build_convertible(Builder *b, Value *value, const Type *integer, bool is_signed) {
    FloatFormat format = format_of(value);
    int overflow = (int)bias_of(format) + 1; // 2 to this power is infinite
    int magnitude = MIN((int)type_scalar_bits(integer) - is_signed, overflow);
    double highest = ldexp(1 - ldexp(1, -(int)format.fraction_bits - 1), magnitude);
    double lowest = 0;
    if (is_signed)
        lowest = magnitude < overflow ? -ldexp(1, magnitude) : -highest;
    value = build_select(b, build_compare_float(b, FCMP_OGT, value, lowest), value,
                         build_float(b, value->type, lowest));
    return build_select(b, build_compare_float(b, FCMP_OLT, value, highest), value,
                        build_float(b, value->type, highest));
}

// The bounds are powers of two, which a float holds exactly or not at all. Then they are infinite.
// The conversion may be discarded, so guard_poison clamps its operand.
Value *expand_saturating_conversion(const Expansion *x) {
    Builder *b = x->b;
    bool is_signed = x->variant & IS_SIGNED;
    Value *value = x->args[0];
    require_same_lanes(x, x->type, value->type);
    uint32_t magnitude_width = type_scalar_bits(x->type) - is_signed;
    double bound = magnitude_width < 1024 ? ldexp(1, (int)magnitude_width) : INFINITY;
    Value *result = build_cast(b, is_signed ? OP_FPTOSI : OP_FPTOUI, value, x->type);
    result = build_select(b, build_compare_float(b, FCMP_OGE, value, bound),
                          build_integer_max(b, x->type, is_signed), result);
    if (is_signed)
        result = build_select(b, build_compare_float(b, FCMP_OLE, value, -bound),
                              build_integer_min(b, x->type, true), result);
    Value *gives_zero = is_signed ? is_nan(b, value) : build_compare_float(b, FCMP_ULE, value, 0);
    return build_select(b, gives_zero, build_zero(b, x->type), result);
}

Value *expand_from_half_bits(const Expansion *x) {
    require_valid_call(x, !type_is_vector(x->type) && x->type->kind != TYPE_BFLOAT);
    Value *half = build_cast(x->b, OP_BITCAST, x->args[0], x->b->ctx->f16);
    return build_cast(x->b, OP_FPEXT, half, x->type);
}

Value *expand_to_half_bits(const Expansion *x) {
    Type *from = x->args[0]->type;
    require_valid_call(x, !type_is_vector(from) && from->kind != TYPE_BFLOAT);
    return build_float_bits(x, build_cast(x->b, OP_FPTRUNC, x->args[0], x->b->ctx->f16));
}
