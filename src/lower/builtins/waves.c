// Wave operations and derivatives, which work on each element apart. One of a type that SPIR-V
// lacks is done element by element, in a wider number.
#include "lower/builtins/call.h"

Value *build_native_number(Builder *b, const Op *call, Value *value, bool is_signed) {
    Context *ctx = b->ctx;
    Type *scalar = type_scalar(value->type);
    uint32_t bits = type_scalar_bits(scalar);
    if (scalar->kind == TYPE_BFLOAT)
        return build_cast(b, OP_FPEXT, value, type_shaped_like(ctx, value->type, ctx->f32));
    if (!(type_is_integer(scalar) || type_is_float(scalar)) || bits > 64)
        fail_at(ctx, call,
                "'%.*s' takes only numbers of at most 64 bits and vectors of them, not %s",
                STR_ARG(symbol_name(call_callee(call))), type_text(ctx, value->type));
    if (!(type_traits(ctx, scalar) & HAS_ODD_INTEGER))
        return value;
    Type *wide = type_shaped_like(ctx, value->type, bits > 32 ? ctx->i64 : ctx->i32);
    return build_resize(b, value, wide, is_signed);
}

// Builds the operation for another first argument.
typedef Value *WaveOperation(Call *c, Value *value);

static Value *in_native_number(Call *c, WaveOperation *operation, Value *value, Type *result) {
    SpvOp opcode = c->builtin->codes[0];
    bool is_signed = opcode == SpvOpGroupNonUniformSMin || opcode == SpvOpGroupNonUniformSMax;
    Value *wide = operation(c, build_native_number(c->b, c->x->op, value, is_signed));
    return build_cast(c->b, holds_floats(result) ? OP_FPTRUNC : OP_TRUNC, wide, result);
}

static Value *on_each_element(Call *c, WaveOperation *operation, bool takes_vectors) {
    Value *value = c->args[0];
    if (!type_is_vector(value->type) ||
        (takes_vectors && !(type_traits(c->ctx, value->type) & ~HAS_BOOL)))
        return in_native_number(c, operation, value, c->result);
    Value **lanes = scratch_values(c->x, type_lanes(value->type));
    for (uint32_t i = 0; i < type_lanes(value->type); i++)
        lanes[i] = in_native_number(c, operation, build_lane(c->b, value, i), c->result->element);
    return build_composite(c->b, c->result, lanes);
}

static Value *sub_group(Call *c) {
    return word(c, SpvScopeSubgroup);
}

static Value *exchange(Call *c, Value *value) {
    return build_checked(c, c->builtin->codes[0], value->type,
                         VALUES(sub_group(c), value, c->args[1]));
}

Value *as_wave(Call *c) {
    return on_each_element(c, exchange, true);
}

Value *as_quad_swap(Call *c) {
    insert_argument(c, 1, word(c, c->builtin->detail));
    return as_wave(c);
}

static Value *reduce(Call *c, Value *value) {
    const uint16_t *codes = c->builtin->codes;
    if (type_is_bool(type_scalar(value->type)) && codes[1] < SpvOpGroupNonUniformLogicalAnd)
        fail_at(c->ctx, c->x->op, "a wave cannot do arithmetic on i1");
    return build_checked(c, holds_integers(value->type) ? codes[0] : codes[1], value->type,
                         VALUES(sub_group(c), word(c, c->builtin->detail), value));
}

Value *as_wave_reduction(Call *c) {
    return on_each_element(c, reduce, true);
}

static Value *all_equal(Call *c, Value *value) {
    return build_checked(c, c->builtin->codes[0], c->ctx->i1, VALUES(sub_group(c), value));
}

Value *as_wave_all_equal(Call *c) {
    return on_each_element(c, all_equal, false);
}

Value *as_wave_count(Call *c) {
    Value *votes = build_checked(c, SpvOpGroupNonUniformBallot, with_lanes(c, c->ctx->i32, 4),
                                 VALUES(sub_group(c), c->args[0]));
    return build_checked(c, SpvOpGroupNonUniformBallotBitCount, c->result,
                         VALUES(sub_group(c), word(c, c->builtin->detail), votes));
}

// Only 32-bit floats have derivatives.
static Value *derive(Call *c, Value *value) {
    Type *type = value->type, *floats = type_shaped_like(c->ctx, type, c->ctx->f32);
    bool is_double = bits_of(value) > 32;
    value = build_cast(c->b, is_double ? OP_FPTRUNC : OP_FPEXT, value, floats);
    value = build_instruction(c, c->builtin->codes[0], floats, NULL, 1, &value);
    return build_cast(c->b, is_double ? OP_FPEXT : OP_FPTRUNC, value, type);
}

Value *as_derivative(Call *c) {
    return on_each_element(c, derive, true);
}
