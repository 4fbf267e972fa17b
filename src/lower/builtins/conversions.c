// The builtins that convert between numbers.
#include "lower/builtins/call.h"

static bool is_of_kind(Type *type, NumberKind kind) {
    return kind == NUMBER_FLOAT ? holds_floats(type) : holds_integers(type);
}

static Value *convert(Call *c, Conversion conversion) {
    expect(c, c->count == 1 && is_of_kind(c->args[0]->type, conversion.from) &&
                  is_of_kind(c->result, conversion.to) &&
                  type_lanes(c->args[0]->type) == type_lanes(c->result));
    conversion.saturates |= (c->builtin->suffixes & TAKES_SATURATION) != 0;
    conversion.rounds = c->builtin->suffixes & TAKES_ROUNDING;
    conversion.rounding = c->builtin->rounding;
    return build_conversion(c->x, c->args[0], c->result, conversion);
}

Value *as_conversion(Call *c) {
    expect(c, type_lanes(c->result) == c->builtin->width &&
                  type_scalar_bits(c->result) == c->builtin->detail);
    return convert(c, (Conversion){kind_of_argument(c, 0), c->builtin->codes[0]});
}

Value *spirv_convert(Call *c) {
    return convert(c, conversion_of_instruction(c->builtin->codes[0]));
}

// cl_intel_bfloat16_conversions keeps a bfloat in a ushort.
Value *as_sized_core(Call *c) {
    expect(c, type_lanes(c->result) == c->builtin->width);
    return as_core(c);
}

static uint32_t total_bits(Type *type) {
    return holds_numbers(type) ? type_scalar_bits(type) * type_lanes(type) : 0;
}

Value *spirv_bitcast(Call *c) {
    expect(c, c->count == 1 && total_bits(c->result) &&
                  total_bits(c->result) == total_bits(c->args[0]->type));
    return build_cast(c->b, OP_BITCAST, c->args[0], c->result);
}
