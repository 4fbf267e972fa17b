// Float operations that SPIR-V lacks: those on bfloat, which is computed in float, and conversions
// to and from integers of any width. Each result is rounded once, to nearest even.
//
// A bfloat's part is its bits, or itself where the target has the type.
#include "lower/legalize/splitter.h"

enum { BFLOAT_SHIFT = 16, BFLOAT_QUIET_BIT = 0x40, BFLOAT_SIGN = 0x8000, FLOAT_PRECISION = 24 };

static void refuse_wide_float(Splitter *s, Type *type) {
    if (type_is_float(type) && type_scalar_bits(type) > 64)
        fail_at(s->ctx, s->op, "SPIR-V has no arithmetic on %s, which '%s' needs" NOTE "use double",
                type_text(s->ctx, type), op_info(s->op)->llvm_name);
}

static Value *float_bits(Builder *b, Value *number) {
    return build_cast(b, OP_BITCAST, number, type_integer(b->ctx, type_scalar_bits(number->type)));
}

// A shader's conversions round as the device likes.
static bool can_round_to_bfloat(const Target *target, const Op *op) {
    return target_has(target, BFLOAT_TYPE) &&
           (!target_has(target, LOOSE_ARITHMETIC) || op->flags & FLAG_AFN);
}

// Other conversions are defined as two by way of float, which would round twice.
bool lacks_bfloat_form(const Target *target, const Op *op) {
    Type *from = op->operand_count ? op_operand(op, 0)->type : NULL;
    if (!from || !((from->traits | op->type->traits) & HAS_BFLOAT))
        return false;
    if (op->code == OP_FPEXT)
        return type_scalar_bits(op->type) != 32;
    if (op->code == OP_FPTRUNC)
        return type_scalar_bits(from) != 32 || !can_round_to_bfloat(target, op);
    if (op_info(op)->shape == SHAPE_CAST)
        return op->code != OP_BITCAST;
    bool computes =
        op_info(op)->shape == SHAPE_FLOAT_BINARY || op->code == OP_FNEG || op->code == OP_FCMP;
    return computes && !target_has(target, BFLOAT_ARITHMETIC);
}

// A legal float with the value of the part.
static Value *widen(Builder *b, Value *part, const Type *type) {
    if (type->kind != TYPE_BFLOAT)
        return part;
    if (part->type == type)
        return build_cast(b, OP_FPEXT, part, b->ctx->f32);
    Value *bits =
        fold_binary_int(b, OP_SHL, fold_resize(b, part, b->ctx->i32, false), BFLOAT_SHIFT);
    return build_cast(b, OP_BITCAST, bits, b->ctx->f32);
}

// The bits of the float next to a double, odd unless it is exact, so that it can be rounded again.
static Value *round_to_odd(Builder *b, Value *number) {
    Value *nearest = build_cast(b, OP_FPTRUNC, number, b->ctx->f32);
    Value *back = build_cast(b, OP_FPEXT, nearest, number->type);
    Value *is_inexact = build_compare(b, FCMP_ONE, back, number);
    Value *back_bits = float_bits(b, back);
    Value *is_too_far = build_compare(b, ICMP_UGT, back_bits, float_bits(b, number));
    Value *bits = float_bits(b, nearest);
    Value *truncated =
        build_binary(b, OP_SUB, bits, build_resize(b, is_too_far, bits->type, false));
    return build_select(b, is_inexact, build_binary_int(b, OP_OR, truncated, 1), bits);
}

static Value *round_to_bfloat(Splitter *s, Value *number) {
    Builder *b = s->b;
    Type *part = form_of(s->z, type_simple(s->ctx, TYPE_BFLOAT))->part;
    if (number->type == s->ctx->f64)
        number = build_cast(b, OP_BITCAST, round_to_odd(b, number), s->ctx->f32);
    if (can_round_to_bfloat(s->z->target, s->op)) {
        Op *op = build_op(b, OP_FPTRUNC, part, NULL, 1, &number);
        op->flags |= s->op->flags & FLAG_AFN;
        return &op->value;
    }
    Value *bits = float_bits(b, number);
    Value *upper = build_binary_int(b, OP_LSHR, bits, BFLOAT_SHIFT);
    Value *bias = build_binary_int(b, OP_ADD, build_binary_int(b, OP_AND, upper, 1), 0x7FFF);
    Value *rounded =
        build_binary_int(b, OP_LSHR, build_binary(b, OP_ADD, bits, bias), BFLOAT_SHIFT);
    Value *quiet = build_binary_int(b, OP_OR, upper, BFLOAT_QUIET_BIT);
    Value *is_nan = build_compare(b, FCMP_UNO, number, number);
    bits = build_resize(b, build_select(b, is_nan, quiet, rounded), s->ctx->i16, false);
    return build_cast(b, OP_BITCAST, bits, part);
}

// The part of this type that is nearest to a legal float.
static Value *convert_float(Splitter *s, Value *number, Type *type) {
    if (type->kind == TYPE_BFLOAT)
        return round_to_bfloat(s, number);
    bool narrows = type_scalar_bits(type) < type_scalar_bits(number->type);
    return build_cast(s->b, narrows ? OP_FPTRUNC : OP_FPEXT, number, type);
}

// ---- From integers

// A magnitude as digits * 2^exponent, where the lowest bit also stands for all that was cut off.
typedef struct Scaled {
    Value *digits, *exponent;
} Scaled;

// The digits have at least 57 bits, unless the number is zero.
static Scaled normalize(Splitter *s, Number n) {
    Builder *b = s->b;
    Type *i32 = s->ctx->i32, *i64 = s->ctx->i64;
    Value *high = fold_resize(b, n.limbs[0], i64, false), *low = build_zero(b, i64);
    Value *rest = low, *below = low, *exponent = build_zero(b, i32);
    for (uint32_t i = 1; i < n.count; i++) {
        Value *is_set = fold_compare_int(b, ICMP_NE, n.limbs[i], 0);
        high = fold_select(b, is_set, n.limbs[i], high);
        low = fold_select(b, is_set, n.limbs[i - 1], low);
        rest = fold_select(b, is_set, below, rest);
        exponent = fold_select(b, is_set, build_int(b, i32, (uint64_t)i * LIMB_BITS), exponent);
        below = fold_binary(b, OP_OR, below, n.limbs[i - 1]);
    }
    for (uint64_t step = 32; step >= 8; step /= 2) {
        Value *has_room = fold_compare_int(b, ICMP_ULT, high, (uint64_t)1 << (LIMB_BITS - step));
        Value *incoming = fold_binary_int(b, OP_LSHR, low, LIMB_BITS - step);
        Value *moved = fold_binary(b, OP_OR, fold_binary_int(b, OP_SHL, high, step), incoming);
        high = fold_select(b, has_room, moved, high);
        low = fold_select(b, has_room, fold_binary_int(b, OP_SHL, low, step), low);
        exponent = fold_select(b, has_room, fold_binary_int(b, OP_SUB, exponent, step), exponent);
    }
    Value *is_inexact = fold_compare_int(b, ICMP_NE, fold_binary(b, OP_OR, low, rest), 0);
    return (Scaled){fold_binary(b, OP_OR, high, fold_resize(b, is_inexact, i64, false)), exponent};
}

// Cuts the digits to what a float holds exactly, for a result that is rounded again.
static Scaled shorten(Builder *b, Scaled x) {
    uint64_t cut = LIMB_BITS - FLOAT_PRECISION;
    Value *lost = fold_binary_int(b, OP_AND, x.digits, low_bits_mask(cut));
    Value *sticky = fold_resize(b, fold_compare_int(b, ICMP_NE, lost, 0), lost->type, false);
    Value *digits = fold_binary(b, OP_OR, fold_binary_int(b, OP_LSHR, x.digits, cut), sticky);
    return (Scaled){digits, fold_binary_int(b, OP_ADD, x.exponent, cut)};
}

// An exponent that is too large is limited to one that still overflows the product.
static Value *power_of_two(Builder *b, Value *exponent, Type *type) {
    FloatFormat format = type_float_format(type);
    uint64_t bias = low_bits_mask(format.exponent_bits - 1U);
    Value *limit = build_int(b, exponent->type, bias);
    exponent = fold_select(b, fold_compare(b, ICMP_SLT, exponent, limit), exponent, limit);
    Value *field = fold_resize(b, fold_binary_int(b, OP_ADD, exponent, bias),
                               type_integer(b->ctx, type_scalar_bits(type)), false);
    return build_cast(b, OP_BITCAST, fold_binary_int(b, OP_SHL, field, format.fraction_bits), type);
}

static Value *integer_to_float(Splitter *s, Number n, Type *type, bool is_signed) {
    Builder *b = s->b;
    if (n.count == 1 && type->kind != TYPE_BFLOAT)
        return build_cast(b, is_signed ? OP_SITOFP : OP_UITOFP,
                          is_signed ? number_signed_top(s, n) : n.limbs[0], type);
    if (n.bits <= FLOAT_PRECISION)
        return round_to_bfloat(s, integer_to_float(s, n, s->ctx->f32, is_signed));
    Value *is_negative = is_signed ? number_is_negative(s, n) : build_zero(b, s->ctx->i1);
    Scaled x = normalize(s, number_negate_if(s, is_negative, n));
    if (type_scalar_bits(type) < 32)
        x = shorten(b, x);
    Type *work = type == s->ctx->f64 ? type : s->ctx->f32;
    Value *digits = build_cast(b, OP_UITOFP, x.digits, work);
    Value *size = build_binary(b, OP_FMUL, digits, power_of_two(b, x.exponent, work));
    Value *negated = &build_op(b, OP_FNEG, work, NULL, 1, &size)->value;
    return convert_float(s, fold_select(b, is_negative, negated, size), type);
}

// ---- To integers

static Number float_to_integer(Splitter *s, Value *number, uint32_t bits, bool is_signed) {
    Builder *b = s->b;
    if (bits <= LIMB_BITS) {
        Value *limb =
            build_cast(b, is_signed ? OP_FPTOSI : OP_FPTOUI, number, limb_type(s->ctx, bits));
        return number_masked(s, number_from_value(s, limb, bits));
    }
    FloatFormat format = type_float_format(number->type);
    Value *raw = build_resize(b, float_bits(b, number), s->ctx->i64, true);
    Value *zero = build_zero(b, raw->type);
    Value *digits = build_binary_int(b, OP_AND, raw, low_bits_mask(format.fraction_bits));
    digits = build_binary_int(b, OP_OR, digits, (uint64_t)1 << format.fraction_bits);
    Value *exponent = build_binary_int(b, OP_LSHR, raw, format.fraction_bits);
    exponent = build_binary_int(b, OP_AND, exponent, low_bits_mask(format.exponent_bits));
    exponent = build_binary_int(b, OP_SUB, exponent,
                                low_bits_mask(format.exponent_bits - 1U) + format.fraction_bits);
    Value *has_fraction = build_compare(b, ICMP_SLT, exponent, zero);
    Value *down = build_select(b, has_fraction, build_binary(b, OP_SUB, zero, exponent), zero);
    Value *most = build_int(b, raw->type, LIMB_BITS - 1);
    down = build_select(b, build_compare(b, ICMP_ULT, down, most), down, most);
    Number integer = number_from_value(s, build_binary(b, OP_LSHR, digits, down), bits);
    Number up = number_from_value(s, build_select(b, has_fraction, zero, exponent), bits);
    integer = number_binary(s, OP_SHL, integer, up);
    return is_signed ? number_negate_if(s, build_compare(b, ICMP_SLT, raw, zero), integer)
                     : integer;
}

void lower_float_lane(Splitter *s, Value **const *in, Value **out) {
    Opcode code = s->op->code;
    Type *from = type_scalar(op_operand(s->op, 0)->type), *to = type_scalar(s->op->type);
    if (code == OP_FNEG && to->kind == TYPE_BFLOAT) {
        Value *bits = fold_binary_int(s->b, OP_XOR, float_bits(s->b, *in[0]), BFLOAT_SIGN);
        *out = build_cast(s->b, OP_BITCAST, bits, (*in[0])->type);
        return;
    }
    if (code == OP_FNEG && to->kind != TYPE_PPC_FP128) {
        Number n = number_from_parts(s, in[0], from);
        uint64_t sign = (uint64_t)1 << (n.bits - 1) % LIMB_BITS;
        number_to_parts(s, n, out);
        out[n.count - 1] = fold_binary_int(s->b, OP_XOR, out[n.count - 1], sign);
        return;
    }
    refuse_wide_float(s, from);
    refuse_wide_float(s, to);
    if (code == OP_UITOFP || code == OP_SITOFP) {
        *out = integer_to_float(s, number_from_parts(s, in[0], from), to, code == OP_SITOFP);
        return;
    }
    Value *x = widen(s->b, *in[0], from);
    if (code == OP_FPTOUI || code == OP_FPTOSI) {
        number_to_parts(s, float_to_integer(s, x, type_scalar_bits(to), code == OP_FPTOSI), out);
    } else if (code == OP_FPTRUNC || code == OP_FPEXT) {
        *out = convert_float(s, x, to);
    } else {
        // Float has more than twice the digits of bfloat, so rounding twice does no harm.
        Value *y = widen(s->b, *in[1], from);
        Op *op = rebuild_op(s, code == OP_FCMP ? to : x->type, LIST(Value *, x, y));
        *out = code == OP_FCMP ? &op->value : round_to_bfloat(s, &op->value);
    }
}
