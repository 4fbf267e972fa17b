// Conversions between numbers, with saturation and rounding.
#include "spirv/builtins/call.h"

static Operand convert_integer(Call *c, bool from_unsigned, bool to_unsigned, bool saturates) {
    Operand x = c->args[0];
    uint32_t from = type_scalar_bits(x.type), to = type_scalar_bits(c->result);
    bool always_fits = from_unsigned == to_unsigned ? to >= from : from_unsigned && to > from;
    if (!saturates || always_fits)
        return resize(c, x, c->result, !from_unsigned);
    if (from_unsigned != to_unsigned)
        return compute(c, to_unsigned ? SpvOpSatConvertSToU : SpvOpSatConvertUToS, c->result,
                       OPERANDS(x));
    Operand result =
        compute(c, to_unsigned ? SpvOpUConvert : SpvOpSConvert, c->result, OPERANDS(x));
    decorate(&c->e->w, result.id, SpvDecorationSaturatedConversion, 0, NULL);
    return result;
}

static bool is_of_kind(Type *type, uint32_t kind) {
    return kind == FOR_FLOAT ? holds_floats(type) : holds_integers(type);
}

// `from` and `to` are FOR_SIGNED, FOR_UNSIGNED or FOR_FLOAT.
static Operand convert(Call *c, uint32_t from, uint32_t to, bool saturates) {
    expect(c, c->count == 1 && is_of_kind(c->args[0].type, from) && is_of_kind(c->result, to) &&
                  type_lanes(c->args[0].type) == type_lanes(c->result));
    if (target_has(c->e->target, SHADERS) && (saturates || c->builtin->suffixes))
        fail_call(c, "is not available for Vulkan");
    Operand x = c->args[0];
    if (from != FOR_FLOAT && to != FOR_FLOAT)
        return convert_integer(c, from == FOR_UNSIGNED, to == FOR_UNSIGNED, saturates);
    if (x.type == c->result)
        return x;

    SpvOp opcode = from == FOR_SIGNED     ? SpvOpConvertSToF
                   : from == FOR_UNSIGNED ? SpvOpConvertUToF
                   : to == FOR_SIGNED     ? SpvOpConvertFToS
                   : to == FOR_UNSIGNED   ? SpvOpConvertFToU
                                          : SpvOpFConvert;
    Operand result = compute(c, opcode, c->result, OPERANDS(x));
    if (saturates && to != FOR_FLOAT)
        decorate(&c->e->w, result.id, SpvDecorationSaturatedConversion, 0, NULL);
    if (c->builtin->suffixes & TAKES_ROUNDING)
        decorate(&c->e->w, result.id, SpvDecorationFPRoundingMode, WORDS(c->builtin->rounding));
    return result;
}

Operand call_convert(Call *c) {
    const Builtin *builtin = c->builtin;
    expect(c, c->count == 1 && type_lanes(c->result) == builtin->width &&
                  type_scalar_bits(c->result) == builtin->detail);
    uint32_t from = holds_floats(c->args[0].type) ? FOR_FLOAT
                    : is_unsigned(c->args[0])     ? FOR_UNSIGNED
                                                  : FOR_SIGNED;
    return convert(c, from, builtin->codes[0], builtin->suffixes & TAKES_SATURATION);
}

Operand spirv_convert(Call *c) {
    bool saturates = c->builtin->suffixes & TAKES_SATURATION;
    switch (c->builtin->codes[0]) {
    case SpvOpConvertFToU:
        return convert(c, FOR_FLOAT, FOR_UNSIGNED, saturates);
    case SpvOpConvertFToS:
        return convert(c, FOR_FLOAT, FOR_SIGNED, saturates);
    case SpvOpConvertSToF:
        return convert(c, FOR_SIGNED, FOR_FLOAT, saturates);
    case SpvOpConvertUToF:
        return convert(c, FOR_UNSIGNED, FOR_FLOAT, saturates);
    case SpvOpUConvert:
        return convert(c, FOR_UNSIGNED, FOR_UNSIGNED, saturates);
    case SpvOpSConvert:
        return convert(c, FOR_SIGNED, FOR_SIGNED, saturates);
    case SpvOpSatConvertSToU:
        return convert(c, FOR_SIGNED, FOR_UNSIGNED, true);
    case SpvOpSatConvertUToS:
        return convert(c, FOR_UNSIGNED, FOR_SIGNED, true);
    default:
        return convert(c, FOR_FLOAT, FOR_FLOAT, saturates);
    }
}

// cl_intel_bfloat16_conversions keeps a bfloat16, the upper half of a float, in a ushort.
Operand call_from_bfloat16(Call *c) {
    Type *words = with_lanes(c, c->ctx->i32, c->builtin->width);
    expect(c, c->count == 1 && c->args[0].type == type_shaped_like(c->ctx, words, c->ctx->i16));
    Operand bits =
        binary_constant(c, SpvOpShiftLeftLogical, resize(c, c->args[0], words, false), 16);
    return reinterpret(c, bits, type_shaped_like(c->ctx, words, c->ctx->f32));
}

Operand call_to_bfloat16(Call *c) {
    enum { BELOW_HALF = 0x7FFF, QUIET = 0x40 };
    Type *words = with_lanes(c, c->ctx->i32, c->builtin->width);
    expect(c, c->count == 1 && c->args[0].type == type_shaped_like(c->ctx, words, c->ctx->f32));
    Operand bits = reinterpret(c, c->args[0], words);
    Operand upper = binary_constant(c, SpvOpShiftRightLogical, bits, 16);
    Operand is_odd = binary_constant(c, SpvOpBitwiseAnd, upper, 1);
    Operand rounded = binary(c, SpvOpIAdd, binary_constant(c, SpvOpIAdd, bits, BELOW_HALF), is_odd);
    rounded = binary_constant(c, SpvOpShiftRightLogical, rounded, 16);
    Operand is_nan =
        compute(c, SpvOpIsNan, type_shaped_like(c->ctx, words, c->ctx->i1), 1, c->args);
    Operand result = choose(c, is_nan, binary_constant(c, SpvOpBitwiseOr, upper, QUIET), rounded);
    return resize(c, result, type_shaped_like(c->ctx, words, c->ctx->i16), false);
}

static uint32_t total_bits(Type *type) {
    return holds_numbers(type) ? type_scalar_bits(type) * type_lanes(type) : 0;
}

Operand spirv_bitcast(Call *c) {
    expect(c, c->count == 1 && total_bits(c->result) &&
                  total_bits(c->result) == total_bits(c->args[0].type));
    return reinterpret(c, c->args[0], c->result);
}
