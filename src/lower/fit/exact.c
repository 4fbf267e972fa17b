// Replaces the arithmetic that a target defines more loosely than LLVM does, unless `afn` allows an
// approximation. It runs on legal types, so it also sees what the legaliser made.
//
//   %r = srem i32 %a, %b            =>   %a - (%a sdiv %b) * %b
//   %r = frem float %a, %b          =>   a long division of the significands
//   %r = fdiv double %a, %b         =>   a call to the maths library
//   %r = fdiv float %a, 0.0         =>   %a * infinity
//   %r = fptrunc float %a to half   =>   the same, of %a rounded to a half's digits beforehand
//
// Such a target cannot be told to fuse without being free to reassociate, so this also fuses the
// products and sums that have `contract` alone.
#include "lower/expand/library.h"

#include <math.h>

static Value *signed_remainder(Builder *b, Value *left, Value *right) {
    Value *quotient = build_binary(b, OP_SDIV, left, right);
    return build_binary(b, OP_SUB, left, build_binary(b, OP_MUL, quotient, right));
}

// A float, or a vector of them, as integers.
typedef struct Unpacked {
    Value *sign, *magnitude;
} Unpacked;

static Unpacked unpack(const Expansion *x, Value *value) {
    Builder *b = x->b;
    Value *bits = build_float_bits(x, value);
    Value *sign = build_binary(b, OP_AND, bits, build_integer_min(b, bits->type, true));
    return (Unpacked){sign, build_binary(b, OP_XOR, bits, sign)};
}

static Value *pack(Builder *b, Unpacked number, Type *type) {
    return build_cast(b, OP_BITCAST, build_binary(b, OP_OR, number.sign, number.magnitude), type);
}

// ---- Remainders

// digits * 2^exponent, in units of the least subnormal.
typedef struct Scaled {
    Value *digits, *exponent;
} Scaled;

static Value *difference_or_zero(Builder *b, Value *left, Value *right) {
    Value *is_positive = build_compare(b, ICMP_UGT, left, right);
    return build_select(b, is_positive, build_binary(b, OP_SUB, left, right),
                        build_zero(b, left->type));
}

static Scaled to_scaled(Builder *b, Value *magnitude, FloatFormat format) {
    Value *field = build_shift(b, OP_LSHR, magnitude, format.fraction_bits);
    Value *exponent = difference_or_zero(b, field, build_int(b, field->type, 1));
    Value *excess = build_shift(b, OP_SHL, exponent, format.fraction_bits);
    return (Scaled){build_binary(b, OP_SUB, magnitude, excess), exponent};
}

// The magnitude of a number that `type` holds exactly. No float here is subnormal, so none is lost
// on a device that flushes those.
static Value *from_scaled(const Expansion *x, Scaled number, Type *type) {
    Builder *b = x->b;
    FloatFormat format = type_float_format(type);
    Value *whole = build_float_bits(x, build_cast(b, OP_UITOFP, number.digits, type));
    Value *scale =
        build_binary_int(b, OP_SUB, number.exponent,
                         low_bits_mask(format.exponent_bits - 1U) + format.fraction_bits - 1);
    Value *field =
        build_binary(b, OP_ADD, build_shift(b, OP_LSHR, whole, format.fraction_bits), scale);
    Value *is_normal = build_compare_int(b, ICMP_SGT, field, 0);
    is_normal = build_binary(b, OP_AND, is_normal, build_compare_int(b, ICMP_NE, whole, 0));
    Value *normal =
        build_binary(b, OP_ADD, whole, build_shift(b, OP_SHL, scale, format.fraction_bits));
    Value *shift = build_binary_int(b, OP_AND, number.exponent, bits_of(whole) - 1);
    return build_select(b, is_normal, normal, build_binary(b, OP_SHL, number.digits, shift));
}

// digits * 2^distance modulo `divisor`, which has `room` spare bits above it.
static Value *shifted_remainder(Builder *b, Value *digits, Value *distance, Value *divisor,
                                uint32_t room) {
    Value *steps =
        build_binary_int(b, OP_UDIV, build_binary_int(b, OP_ADD, distance, room - 1), room);
    Value *first = build_binary(b, OP_UREM, digits, divisor);
    BuiltLoop loop = counted_loop_begin(b, steps, LIST(Value *, first, distance));
    Value *left = difference_or_zero(b, loop.carried[1], build_int(b, distance->type, room));
    Value *step = build_binary(b, OP_SUB, loop.carried[1], left);
    Value *rest = build_binary(b, OP_UREM, build_binary(b, OP_SHL, loop.carried[0], step), divisor);
    loop_end(b, &loop, (Value *[]){rest, left});
    return loop.carried[0];
}

static Value *scalar_remainder(const Expansion *x, Value *left, Value *right) {
    Builder *b = x->b;
    FloatFormat format = type_float_format(left->type);
    Unpacked result = unpack(x, left);
    Value *dividend = result.magnitude, *divisor = unpack(x, right).magnitude;
    Scaled above = to_scaled(b, dividend, format), below = to_scaled(b, divisor, format);
    Value *by_zero = build_compare_int(b, ICMP_EQ, divisor, 0);
    Value *modulus = build_select(b, by_zero, build_int(b, divisor->type, 1), below.digits);
    Value *distance = difference_or_zero(b, above.exponent, below.exponent);
    Value *digits = shifted_remainder(b, above.digits, distance, modulus, format.exponent_bits);
    Value *rest = from_scaled(x, (Scaled){digits, below.exponent}, left->type);
    rest = build_select(b, build_compare(b, ICMP_ULT, dividend, divisor), dividend, rest);

    uint64_t infinity = low_bits_mask(format.exponent_bits) << format.fraction_bits;
    Value *is_nan =
        build_binary(b, OP_OR, by_zero, build_compare_int(b, ICMP_UGT, divisor, infinity));
    is_nan = build_binary(b, OP_OR, is_nan, build_compare_int(b, ICMP_UGE, dividend, infinity));
    result.magnitude =
        build_select(b, is_nan, build_int(b, rest->type, infinity | infinity >> 1), rest);
    return pack(b, result, left->type);
}

static Value *float_remainder(const Expansion *x, Value *left, Value *right) {
    Builder *b = x->b;
    if (!type_is_vector(left->type)) {
        Value *wide = build_at_least_float(x, left);
        Value *rest = scalar_remainder(x, wide, build_at_least_float(x, right));
        return build_cast(b, OP_FPTRUNC, rest, left->type);
    }
    Value **lanes = scratch_values(x, type_lanes(left->type));
    for (uint32_t i = 0; i < type_lanes(left->type); i++) {
        Value *lane = build_extract(b, left, i);
        lanes[i] = float_remainder(x, lane, build_extract(b, right, i));
    }
    return build_composite(b, left->type, lanes);
}

// ---- Narrowing

// The nearest number that `narrow` holds, with ties to even. It converts exactly in every rounding
// mode, and a driver may even skip a conversion of it there and back.
static Value *rounded_to(const Expansion *x, Value *value, FloatFormat narrow) {
    Builder *b = x->b;
    FloatFormat wide = type_float_format(type_scalar(value->type));
    uint64_t bias = low_bits_mask(wide.exponent_bits - 1U);
    uint64_t narrow_bias = low_bits_mask(narrow.exponent_bits - 1U);
    uint64_t infinity = low_bits_mask(wide.exponent_bits) << wide.fraction_bits;
    uint64_t least_normal = bias - narrow_bias + 1, unit = (uint64_t)1 << wide.fraction_bits;
    Unpacked number = unpack(x, value);
    Value *exact = number.magnitude;
    Type *type = exact->type;

    // A subnormal result has fewer digits, down to the leading one alone.
    Value *field = build_shift(b, OP_LSHR, exact, wide.fraction_bits);
    Value *lost = difference_or_zero(b, build_int(b, type, least_normal), field);
    Value *is_tiny = build_compare_int(b, ICMP_UGT, lost, narrow.fraction_bits);
    Value *cut = build_binary_int(b, OP_ADD, build_select(b, is_tiny, build_zero(b, type), lost),
                                  wide.fraction_bits - narrow.fraction_bits);
    Value *kept = build_binary(b, OP_LSHR, build_binary_int(b, OP_OR, exact, unit), cut);
    Value *mask = build_binary(b, OP_SHL, build_signed(b, type, -1), cut);
    Value *near = build_binary(b, OP_ADD, exact, build_shift(b, OP_LSHR, build_not(b, mask), 1));
    near = build_binary(b, OP_ADD, near, build_binary_int(b, OP_AND, kept, 1));
    near = build_binary(b, OP_AND, near, mask);

    uint64_t least = (least_normal - narrow.fraction_bits) * unit;
    Value *tiny = build_select(b, build_compare_int(b, ICMP_UGT, exact, least - unit),
                               build_int(b, type, least), build_zero(b, type));
    near = build_select(b, is_tiny, tiny, near);
    Value *overflows = build_compare_int(b, ICMP_UGE, near, (bias + narrow_bias + 1) * unit);
    near = build_select(b, overflows, build_int(b, type, infinity), near);
    Value *is_nan = build_compare_int(b, ICMP_UGT, exact, infinity);
    number.magnitude = build_select(b, is_nan, exact, near);
    return pack(b, number, value->type);
}

// ---- Dividing

// A device's quotient is precise only if the divisor's reciprocal is a normal float.
#define LARGEST_DIVISOR 0x1p126

static Value *float_quotient(const Expansion *x, Value *left, Value *right) {
    Builder *b = x->b;
    Value *size = expand_unary(x, INTRINSIC_fabs, right);
    Value *factor = build_select(b, build_compare_float(b, FCMP_OGT, size, LARGEST_DIVISOR),
                                 build_float(b, x->type, 0.25), build_float(b, x->type, 1));
    left = build_binary(b, OP_FMUL, left, factor);
    return build_binary(b, OP_FDIV, left, build_binary(b, OP_FMUL, right, factor));
}

static Value *half_quotient(const Expansion *x, Value *left, Value *right) {
    Value *wide = build_at_least_float(x, left);
    wide = build_binary(x->b, OP_FDIV, wide, build_at_least_float(x, right));
    wide = rounded_to(x, wide, type_float_format(type_scalar(x->type)));
    return build_cast(x->b, OP_FPTRUNC, wide, x->type);
}

static bool is_small_divisor(const Expansion *x, Value *divisor) {
    const Attr *constant = uniform_constant(x, divisor);
    if (attr_is(constant, ATTR_FLOAT))
        return fabs(float_to_double(type_float_format(constant->value.type), constant->number)) <=
               LARGEST_DIVISOR;
    return value_defined_by(divisor, OP_SITOFP) || value_defined_by(divisor, OP_UITOFP);
}

// Null if the device's own will do.
static Value *precise_quotient(const Expansion *x, Value *left, Value *right) {
    if (may_approximate(x, MATHS_divide))
        return NULL;
    if (bits_of(left) == 64 || (bits_of(left) == 32 && x->l->target->has_exact_divide_sqrt))
        return build_maths_call(x, MATHS_divide, x->type, LIST(Value *, left, right));
    if (bits_of(left) == 16)
        return half_quotient(x, left, right);
    return is_small_divisor(x, right) ? NULL : float_quotient(x, left, right);
}

static bool has_zero_lane(Context *ctx, Value *value) {
    Attr *constant = value_as_constant(value);
    for (uint32_t i = 0; constant && i < type_lanes(value->type); i++) {
        Attr *lane = type_is_vector(value->type) ? const_part(ctx, constant, i) : constant;
        if (attr_is(lane, ATTR_FLOAT) && !(lane->number & low_bits_mask(bits_of(value) - 1)))
            return true;
    }
    return false;
}

// A driver may take a division by zero for undefined when it sees the constant.
static Value *exact_quotient(const Expansion *x, Value *left, Value *right) {
    Builder *b = x->b;
    Value *quotient = precise_quotient(x, left, right);
    if (x->op->flags & FLAG_NINF || !has_zero_lane(b->ctx, right))
        return quotient;
    if (!quotient)
        quotient = build_binary(b, OP_FDIV, left, right);
    Value *infinity =
        expand_binary(x, INTRINSIC_copysign, build_float(b, x->type, INFINITY), right);
    Value *product = build_binary(b, OP_FMUL, left, infinity);
    return build_select(b, build_compare_float(b, FCMP_OEQ, right, 0), product, quotient);
}

// ---- Fusing

static Op *fusable_product(const Op *sum, uint32_t position) {
    Op *product = value_defined_by(op_operand(sum, position), OP_FMUL);
    if (product && product->block == sum->block && product->flags & FLAG_CONTRACT &&
        !product->value.first_use->next)
        return product;
    return NULL;
}

// Null if neither operand is such a product.
static Value *fused(const Expansion *x) {
    uint32_t position = fusable_product(x->op, 0) ? 0 : 1;
    const Op *product = fusable_product(x->op, position);
    if (!product)
        return NULL;
    Value *args[] = {op_operand(product, 0), op_operand(product, 1),
                     op_operand(x->op, 1 - position)};
    if (x->op->code == OP_FSUB) {
        Value **subtracted = &args[position == 0 ? 2 : 0];
        *subtracted = expand_unary(x, INSTRUCTION(FNEG), *subtracted);
    }
    return expand_operation(x, INTRINSIC_fmuladd, x->type, COUNT_OF(args), args);
}

// ---- The pass

static bool is_loose(const Op *op) {
    if (op->code == OP_FADD || op->code == OP_FSUB)
        return (op->flags & (FLAG_CONTRACT | FLAG_REASSOC)) == FLAG_CONTRACT;
    if (op->code == OP_FREM || op->code == OP_FPTRUNC)
        return !(op->flags & FLAG_AFN);
    return op->code == OP_SREM || op->code == OP_FDIV;
}

static void make_exact(void *lowering, Symbol *function, Op *op) {
    if (op->code == OP_FMUL && op->flags & FLAG_CONTRACT && !op->value.first_use) { // it was fused
        op_erase(function->module->ctx, op);
        return;
    }
    if (!is_loose(op))
        return;
    Builder b = builder_before(function, op);
    Expansion x = {.b = &b, .l = lowering, .op = op, .type = op->type};
    x.fast_math = op->flags & FLAG_AFN;
    ArenaMark mark = arena_mark(&b.ctx->scratch);
    Value *first = op_operand(op, 0), *result = NULL;
    if (op->code == OP_FPTRUNC)
        use_set(&op->operands[0], rounded_to(&x, first, type_float_format(type_scalar(op->type))));
    else if (op->code == OP_SREM)
        result = signed_remainder(&b, first, op_operand(op, 1));
    else if (op->code == OP_FREM)
        result = float_remainder(&x, first, op_operand(op, 1));
    else if (op->code == OP_FDIV)
        result = exact_quotient(&x, first, op_operand(op, 1));
    else
        result = fused(&x);
    if (result)
        expansion_finish(&x, result);
    arena_rewind(&b.ctx->scratch, mark);
}

void make_arithmetic_exact(Lowering *l, Symbol *function) {
    static const Opcode codes[] = {OP_SREM, OP_FREM, OP_FPTRUNC, OP_FDIV, OP_FMUL};
    bool has_work = false;
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        has_work |= function_has_op(function, codes[i]);
    if (has_work)
        visit_ops_backwards(function, make_exact, l);
}
