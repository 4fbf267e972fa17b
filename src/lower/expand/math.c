// Powers, logarithms and angles that an extended instruction set lacks, or defines only in part.
#include "lower/expand/expansion.h"

#include <math.h>

static Value *times(const Expansion *x, Value *value, double factor) {
    return expand_binary(x, INSTRUCTION(FMUL), value, build_float(x->b, value->type, factor));
}

Value *expand_exp10(const Expansion *x) {
    Value *exponent = times(x, build_at_least_float(x, x->args[0]), M_LN10 / M_LN2);
    return build_cast(x->b, OP_FPTRUNC, expand_unary(x, INTRINSIC_exp2, exponent), x->type);
}

Value *expand_log10(const Expansion *x) {
    return times(x, expand_unary(x, INTRINSIC_log2, x->args[0]), M_LN2 / M_LN10);
}

static Value *is_whole(const Expansion *x, Value *value) {
    return build_compare(x->b, FCMP_OEQ, expand_unary(x, INTRINSIC_trunc, value), value);
}

// In a shader, `afn` asks for the function of the shading languages, which has a smaller domain.
// OpenCL C keeps the whole domain even in its relaxed maths.
static bool takes_shading_function(const Expansion *x) {
    return x->op->flags & FLAG_AFN && !can_use(x, KERNELS);
}

static Value *build_shading_function(const Expansion *x, uint32_t instruction, Value *first,
                                     Value *second) {
    Op *op = build_extended(x->b, instruction, first->type, LIST(Value *, first, second));
    op->flags |= x->fast_math;
    return &op->value;
}

// A small whole exponent becomes products, as it does in LLVM's optimiser, so that a negative base
// gives the same at every level. Halves are widened, since the logarithm of one has too few digits.
static Value *shading_power(const Expansion *x) {
    enum { LARGEST_WHOLE_EXPONENT = 32 };
    const Attr *known = uniform_constant(x, x->args[1]);
    double exponent =
        known ? float_to_double(type_float_format(known->value.type), known->number) : NAN;
    Value *base = build_at_least_float(x, x->args[0]);
    Value *power =
        fabs(exponent) <= LARGEST_WHOLE_EXPONENT && exponent == trunc(exponent)
            ? expand_binary(x, INTRINSIC_powi, base,
                            build_signed(x->b, x->b->ctx->i32, (int64_t)exponent))
            : build_shading_function(x, GLSLstd450Pow, base, build_at_least_float(x, x->args[1]));
    return base->type == x->type ? power
                                 : expand_operation(x, INSTRUCTION(FPTRUNC), x->type, 1, &power);
}

// GLSL's Pow is undefined for a negative base, and for a zero one unless the exponent is positive.
Value *expand_power(const Expansion *x) {
    if (takes_shading_function(x))
        return shading_power(x);
    Builder *b = x->b;
    Value *base = x->args[0], *exponent = x->args[1];
    Value *magnitude = expand_unary(x, INTRINSIC_fabs, base);
    Value *logarithm = expand_unary(x, INTRINSIC_log2, build_at_least_float(x, magnitude));
    Value *power = build_binary(b, OP_FMUL, logarithm, build_at_least_float(x, exponent));
    power = build_cast(b, OP_FPTRUNC, expand_unary(x, INTRINSIC_exp2, power), x->type);
    Value *is_one = build_compare_float(b, FCMP_OEQ, magnitude, 1);
    is_one = build_binary(b, OP_OR, is_one, build_compare_float(b, FCMP_OEQ, exponent, 0));
    power = build_select(b, is_one, build_float(b, x->type, 1), power);

    Value *whole = is_whole(x, exponent);
    Value *odd = build_binary(b, OP_XOR, whole, is_whole(x, times(x, exponent, 0.5)));
    odd = build_binary(b, OP_AND, odd, whole);
    power = build_select(b, odd, expand_binary(x, INTRINSIC_copysign, power, base), power);
    if (x->fast_math & FLAG_NNAN)
        return power;
    Value *negative = build_compare_float(b, FCMP_OLT, base, 0);
    negative = build_binary(b, OP_AND, negative, build_compare_float(b, FCMP_OGT, base, -INFINITY));
    Value *imaginary = build_binary(b, OP_AND, negative, build_not(b, whole));
    return build_select(b, imaginary, build_float(b, x->type, NAN), power);
}

// GLSL's Atan2 is undefined at the origin.
Value *expand_atan2(const Expansion *x) {
    Builder *b = x->b;
    Value *up = x->args[0], *across = x->args[1];
    Value *angle = build_shading_function(x, GLSLstd450Atan2, up, across);
    if (takes_shading_function(x))
        return angle;
    Value *flat = build_select(b, build_sign_bit(x, across), build_float(b, x->type, M_PI),
                               build_zero(b, x->type));
    flat = expand_binary(x, INTRINSIC_copysign, flat, up);
    Value *on_axis = build_compare_float(b, FCMP_OEQ, up, 0);
    on_axis = build_binary(b, OP_AND, on_axis, build_compare(b, FCMP_ORD, across, across));
    return build_select(b, on_axis, flat, angle);
}

Value *expand_sine_and_cosine(const Expansion *x) {
    Value *sine = expand_unary(x, INTRINSIC_sin, x->args[0]);
    return build_pair(x, sine, expand_unary(x, INTRINSIC_cos, x->args[0]));
}

Value *expand_sine_and_cosine_of_half_turns(const Expansion *x) {
    Builder *b = x->b;
    Value *value = build_at_least_float(x, x->args[0]), *results[2];
    if (!can_use(x, OPENCL_INSTRUCTIONS)) {
        Value *turns = expand_unary(x, INTRINSIC_roundeven, times(x, value, 0.5));
        value = times(x, build_binary(b, OP_FSUB, value, times(x, turns, 2)), M_PI);
    }
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t instruction = i ? OpenCLstd_Cospi : OpenCLstd_Sinpi;
        Value *result;
        if (can_use(x, OPENCL_INSTRUCTIONS))
            result = &build_extended(b, instruction, value->type, 1, &value)->value;
        else
            result = expand_unary(x, i ? INTRINSIC_cos : INTRINSIC_sin, value);
        results[i] = build_cast(b, OP_FPTRUNC, result, x->args[0]->type);
    }
    return build_pair(x, results[0], results[1]);
}

static Value *constant_power(const Expansion *x, uint64_t exponent) {
    Value *square = x->args[0], *product = NULL;
    for (; exponent; exponent /= 2) {
        if (exponent & 1)
            product = product ? expand_binary(x, INSTRUCTION(FMUL), product, square) : square;
        if (exponent > 1)
            square = expand_binary(x, INSTRUCTION(FMUL), square, square);
    }
    return product ? product : build_float(x->b, x->type, 1);
}

static Value *run_time_power(const Expansion *x, Value *exponent) {
    Builder *b = x->b;
    Value *zeros = expand_unary(x, INTRINSIC_ctlz, exponent);
    Value *digits = build_binary(b, OP_SUB, build_int(b, zeros->type, bits_of(zeros)), zeros);
    BuiltLoop loop =
        counted_loop_begin(b, digits, LIST(Value *, build_float(b, x->type, 1), x->args[0]));
    Value *product = loop.carried[0], *square = loop.carried[1];
    Value *digit =
        build_cast(b, OP_TRUNC, build_binary(b, OP_LSHR, exponent, loop.index), b->ctx->i1);
    product = build_select(b, digit, expand_binary(x, INSTRUCTION(FMUL), product, square), product);
    loop_end(b, &loop, (Value *[]){product, expand_binary(x, INSTRUCTION(FMUL), square, square)});
    return loop.carried[0];
}

// By squaring, as on a CPU, so that a power that the type can hold is exact.
Value *expand_integer_power(const Expansion *x) {
    Builder *b = x->b;
    Value *exponent = x->args[1], *one = build_float(b, x->type, 1);
    if (type_is_vector(exponent->type)) {
        require_same_lanes(x, x->type, exponent->type);
        Value **lanes = scratch_values(x, type_lanes(x->type));
        for (uint32_t i = 0; i < type_lanes(x->type); i++) {
            Value *base = build_extract(b, x->args[0], i);
            lanes[i] = expand_binary(x, INTRINSIC_powi, base, build_extract(b, exponent, i));
        }
        return build_composite(b, x->type, lanes);
    }
    Attr *constant = value_as(exponent, ATTR_INTEGER);
    if (constant && bits_of(exponent) <= 64) {
        int64_t number = const_signed_value(constant);
        Value *power = constant_power(x, number < 0 ? -(uint64_t)number : (uint64_t)number);
        return number < 0 ? expand_binary(x, INSTRUCTION(FDIV), one, power) : power;
    }
    Value *power = run_time_power(x, expand_unary(x, INTRINSIC_abs, exponent));
    Value *inverse = expand_binary(x, INSTRUCTION(FDIV), one, power);
    return build_select(b, build_is_negative(b, exponent), inverse, power);
}
