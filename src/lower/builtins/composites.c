// The instructions of SPIR-V friendly IR that make vectors, aggregates and specialisation
// constants, and take them apart. Their positions are literals, which calls give as constants.
#include "lower/builtins/call.h"

static uint32_t position_in(Call *c, Type *type, Value *position) {
    uint32_t number = expect_constant(c, position);
    expect(c, (type_is_vector(type) || type_is_aggregate(type)) && number < type_part_count(type));
    return number;
}

Value *spirv_extract(Call *c) {
    expect(c, c->count > 1);
    Value *value = c->args[0];
    for (uint32_t i = 1; i < c->count; i++)
        value = build_extract(c->b, value, position_in(c, value->type, c->args[i]));
    return value;
}

// Its depth is at most that of the type.
static Value *with_part(Call *c, Value *whole, uint32_t next) {
    uint32_t position = position_in(c, whole->type, c->args[next]);
    Value *part = c->args[0];
    if (next + 1 < c->count)
        part = with_part(c, build_extract(c->b, whole, position), next + 1);
    expect(c, part->type == type_part(whole->type, position));
    return build_with_part(c->b, whole, position, part);
}

Value *spirv_insert(Call *c) {
    expect(c, c->count > 2);
    return with_part(c, c->args[1], 2);
}

// The two vectors may differ in length, which those of a shufflevector may not.
Value *spirv_shuffle(Call *c) {
    expect(c, type_is_vector(c->result) && c->count == 2 + type_lanes(c->result));
    for (uint32_t i = 0; i < 2; i++)
        expect(c, type_scalar(c->args[i]->type) == c->result->element);
    uint32_t first_count = type_lanes(c->args[0]->type);
    for (Value **arg = c->args + 2; arg < c->args + c->count; arg++) {
        uint32_t position = expect_constant(c, *arg);
        expect(c, position < first_count + type_lanes(c->args[1]->type) || position == UINT32_MAX);
        if (position == UINT32_MAX)
            *arg = &const_undef(c->ctx, c->result->element)->value;
        else if (position < first_count)
            *arg = build_lane(c->b, c->args[0], position);
        else
            *arg = build_lane(c->b, c->args[1], position - first_count);
    }
    return build_composite(c->b, c->result, c->args + 2);
}

Value *spirv_undefined(Call *c) {
    expect(c, c->count == 0 && c->result != c->ctx->void_type);
    return &const_undef(c->ctx, c->result)->value;
}

Value *spirv_spec_constant(Call *c) {
    expect(c, c->count == 2);
    uint32_t id = expect_constant(c, c->args[0]);
    Attr *fallback = value_as_constant(c->args[1]);
    if (!attr_is(fallback, ATTR_INTEGER) && !attr_is(fallback, ATTR_FLOAT))
        fail_call(c, "needs a constant number as its default");
    // DPC++ gives a bool's default as a byte.
    if (type_is_bool(c->result) && fallback->code == ATTR_INTEGER)
        fallback = const_int(c->ctx, c->result, !const_is_zero(fallback));
    expect(c, fallback->type == c->result);
    return build_instruction(c, SpvOpSpecConstant, c->result, NULL,
                             VALUES(literal(c, id), &fallback->value));
}

// Parts that are computed, as when an unoptimised program loads them, make an ordinary value.
Value *spirv_composite(Call *c) {
    expect(c, (type_is_vector(c->result) || type_is_aggregate(c->result)) &&
                  type_part_count(c->result) == c->count);
    bool is_constant = c->builtin->codes[0] == SpvOpSpecConstantComposite;
    for (uint32_t i = 0; i < c->count; i++) {
        expect(c, c->args[i]->type == type_part(c->result, i));
        const Attr *part = value_as_constant(c->args[i]);
        is_constant &= part ? !(part->flags & HAS_ADDRESS) : is_spec_constant(c->args[i]);
    }
    if (!is_constant || (type_traits(c->ctx, c->result) & ~(HAS_AGGREGATE | HAS_BOOL)))
        return build_composite(c->b, c->result, c->args);
    return build_instruction(c, SpvOpSpecConstantComposite, c->result, NULL, c->count, c->args);
}
