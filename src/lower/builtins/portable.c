// What instructions of SPIR-V and of OpenCL.std are in plain IR. Their types have been checked.
#include "lower/builtins/call.h"
#include "lower/expand/high_product.h"

// The variant is the Operation.
Value *expand_plain(const Expansion *x) {
    return expand_operation(x, x->variant, x->type, x->count, x->args);
}

// The same, with the device's own precision.
Value *expand_native(const Expansion *x) {
    Expansion rough = *x;
    rough.fast_math |= FLAG_AFN | FLAG_ARCP;
    return expand_plain(&rough);
}

// The variant is the predicate.
Value *expand_comparison(const Expansion *x) {
    return build_compare(x->b, x->variant, x->args[0], x->args[1]);
}

Value *expand_negation(const Expansion *x) {
    return build_binary(x->b, OP_SUB, build_zero(x->b, x->type), x->args[0]);
}

Value *expand_complement(const Expansion *x) {
    return build_not(x->b, x->args[0]);
}

Value *expand_choice(const Expansion *x) {
    return build_select(x->b, x->args[0], x->args[1], x->args[2]);
}

Value *expand_scaled_vector(const Expansion *x) {
    return expand_binary(x, INSTRUCTION(FMUL), x->args[0], build_splat(x->b, x->type, x->args[1]));
}

// In these two, the variant is the opcode.
Value *expand_shift(const Expansion *x) {
    return build_binary(x->b, x->variant, x->args[0],
                        build_resize(x->b, x->args[1], x->type, false));
}

Value *expand_lane_access(const Expansion *x) {
    return &build_op(x->b, x->variant, x->type, NULL, x->count, x->args)->value;
}

Value *expand_is_negative(const Expansion *x) {
    return build_sign_bit(x, x->args[0]);
}

// ---- Integers

static Value *shift_count(const Expansion *x, Value *count) {
    return build_splat(x->b, x->type, build_resize(x->b, count, type_scalar(x->type), false));
}

// The variant is the shift that puts the field in its place. A field of no bits is chosen apart,
// since it would need a shift by the whole width.
Value *expand_bit_field(const Expansion *x) {
    Builder *b = x->b;
    Value *base = x->args[0];
    Value *offset = shift_count(x, x->args[x->count - 2]);
    Value *count = shift_count(x, x->args[x->count - 1]);
    Value *is_empty = build_compare_int(b, ICMP_EQ, count, 0);
    Value *rest = build_binary(b, OP_SUB, build_int(b, x->type, bits_of(base)), count);
    if (x->variant != OP_SHL) {
        Value *top = build_binary(b, OP_SHL, base, build_binary(b, OP_SUB, rest, offset));
        Value *field = build_binary(b, x->variant, top, rest);
        return build_select(b, is_empty, build_zero(b, x->type), field);
    }
    Value *mask = build_binary(b, OP_LSHR, build_signed(b, x->type, -1), rest);
    mask = build_binary(b, OP_SHL, mask, offset);
    Value *change = build_binary(b, OP_XOR, base, build_binary(b, OP_SHL, x->args[1], offset));
    change = build_binary(b, OP_AND, change, mask);
    return build_select(b, is_empty, base, build_binary(b, OP_XOR, base, change));
}

Value *expand_bit_count(const Expansion *x) {
    return build_resize(x->b, expand_unary(x, INTRINSIC_ctpop, x->args[0]), x->type, false);
}

Value *expand_distance_between(const Expansion *x) {
    bool is_signed = x->variant & IS_SIGNED;
    Value *left = x->args[0], *right = x->args[1];
    Value *high = expand_binary(x, is_signed ? INTRINSIC_smax : INTRINSIC_umax, left, right);
    Value *low = expand_binary(x, is_signed ? INTRINSIC_smin : INTRINSIC_umin, left, right);
    return build_binary(x->b, OP_SUB, high, low);
}

// A sum is twice the shared bits plus the others, or twice all bits less the others.
Value *expand_half_sum(const Expansion *x) {
    Builder *b = x->b;
    Value *left = x->args[0], *right = x->args[1];
    Value *others = build_shift(b, x->variant & IS_SIGNED ? OP_ASHR : OP_LSHR,
                                build_binary(b, OP_XOR, left, right), 1);
    if (x->variant & ROUNDS_UP)
        return build_binary(b, OP_SUB, build_binary(b, OP_OR, left, right), others);
    return build_binary(b, OP_ADD, build_binary(b, OP_AND, left, right), others);
}

static Value *twice_as_wide(const Expansion *x, Value *value) {
    Type *wide = integers_like(x, x->type, 2 * (uint64_t)bits_of(value));
    return build_resize(x->b, value, wide, x->variant & IS_SIGNED);
}

// With a third argument added, if there is one.
Value *expand_high_product(const Expansion *x) {
    Value *high =
        build_high_product(x->b, x->l->target, x->args[0], x->args[1], x->variant & IS_SIGNED);
    return x->count > 2 ? build_binary(x->b, OP_ADD, high, x->args[2]) : high;
}

Value *expand_saturating_product_sum(const Expansion *x) {
    NumberKind kind = x->variant & IS_SIGNED ? NUMBER_SIGNED : NUMBER_UNSIGNED;
    Value *left = twice_as_wide(x, x->args[0]);
    Value *product = build_binary(x->b, OP_MUL, left, twice_as_wide(x, x->args[1]));
    Value *sum = build_binary(x->b, OP_ADD, product, twice_as_wide(x, x->args[2]));
    return build_conversion(x, sum, x->type, (Conversion){kind, kind, .saturates = true});
}

Value *expand_product_sum(const Expansion *x) {
    Value *product = build_binary(x->b, OP_MUL, x->args[0], x->args[1]);
    return build_binary(x->b, OP_ADD, product, x->args[2]);
}

Value *expand_rotation(const Expansion *x) {
    return expand_operation(x, INTRINSIC_fshl, x->type, VALUES(x->args[0], x->args[0], x->args[1]));
}

Value *expand_upsample(const Expansion *x) {
    Value *high = build_shift(x->b, OP_SHL, twice_as_wide(x, x->args[0]), bits_of(x->args[0]));
    return build_binary(x->b, OP_OR, high, twice_as_wide(x, x->args[1]));
}

// ---- Floats

Value *expand_reciprocal(const Expansion *x) {
    return expand_binary(x, INSTRUCTION(FDIV), build_float(x->b, x->type, 1), x->args[0]);
}

// A zero stays as it is, and a NaN gives 0.
Value *expand_unit_sign(const Expansion *x) {
    Builder *b = x->b;
    Value *value = x->args[0];
    Value *unit = expand_binary(x, INTRINSIC_copysign, build_float(b, x->type, 1), value);
    Value *is_zero = build_compare_float(b, FCMP_OEQ, value, 0);
    Value *other = build_select(b, is_zero, value, build_zero(b, x->type));
    return build_select(b, build_compare_float(b, FCMP_ONE, value, 0), unit, other);
}

// A fourth lane is zero.
static Value *turned(const Expansion *x, Value *vector, int32_t steps) {
    const int32_t mask[] = {steps % 3, (steps + 1) % 3, (steps + 2) % 3, 4};
    return build_shuffle(x->b, vector, build_zero(x->b, x->type), type_lanes(x->type), mask);
}

static Value *turned_product(const Expansion *x, int32_t left_steps, int32_t right_steps) {
    Value *left = turned(x, x->args[0], left_steps);
    return expand_binary(x, INSTRUCTION(FMUL), left, turned(x, x->args[1], right_steps));
}

Value *expand_cross_product(const Expansion *x) {
    Value *forwards = turned_product(x, 1, 2);
    return expand_binary(x, INSTRUCTION(FSUB), forwards, turned_product(x, 2, 1));
}

// The variant is the intrinsic, whose second result goes through the pointer.
Value *expand_with_stored_result(const Expansion *x) {
    Type *second = x->variant == INTRINSIC_frexp ? integers_like(x, x->type, 32) : x->type;
    Type *pair = type_struct(x->b->ctx, LIST(Type *, x->type, second), false);
    Value *both = expand_operation(x, x->variant, pair, 1, x->args);
    build_store(x->b, build_extract(x->b, both, 1), x->args[1], 0);
    return build_extract(x->b, both, 0);
}

// ---- Choices

Value *expand_bit_select(const Expansion *x) {
    Builder *b = x->b;
    Value *first = build_float_bits(x, x->args[0]);
    Value *change = build_binary(b, OP_XOR, first, build_float_bits(x, x->args[1]));
    change = build_binary(b, OP_AND, change, build_float_bits(x, x->args[2]));
    return build_cast(b, OP_BITCAST, build_binary(b, OP_XOR, first, change), x->type);
}

// A scalar chooses by being other than zero.
Value *expand_select_by_sign(const Expansion *x) {
    Predicate chooses = type_is_vector(x->type) ? ICMP_SLT : ICMP_NE;
    return build_select(x->b, build_compare_int(x->b, chooses, x->args[2], 0), x->args[1],
                        x->args[0]);
}

Value *expand_shuffle_by_vector(const Expansion *x) {
    Builder *b = x->b;
    Value *source = x->args[0], *mask = x->args[x->count - 1];
    uint32_t count = (x->count - 1) * type_lanes(source->type);
    if (x->count > 2) {
        int32_t *all = NEW_ARRAY(&b->ctx->scratch, int32_t, count);
        for (uint32_t i = 0; i < count; i++)
            all[i] = (int32_t)i;
        source = build_shuffle(b, source, x->args[1], count, all);
    }
    Value **lanes = scratch_values(x, type_lanes(x->type));
    for (uint32_t i = 0; i < type_lanes(x->type); i++) {
        Value *index = build_resize(b, build_extract(b, mask, i), b->ctx->i32, false);
        index = build_binary_int(b, OP_AND, index, count - 1);
        lanes[i] =
            &build_op(b, OP_EXTRACTELEMENT, x->type->element, NULL, VALUES(source, index))->value;
    }
    return build_composite(b, x->type, lanes);
}
