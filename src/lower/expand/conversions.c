// Conversions between numbers that saturate, or that round in a given direction. They are one
// decorated instruction where the target has that for the types, and else are computed.
//
//   fptoui float %x to i4, !spirv.Decorations !{!{i32 28}}   =>   as llvm.fptoui.sat.i4.f32(%x)
#include "ir/metadata.h"
#include "lower/expand/expansion.h"
#include "target/decorations.h"

static const struct {
    uint16_t instruction;
    uint8_t from, to, opcode;
} conversions[] = {
    {SpvOpConvertFToU, NUMBER_FLOAT, NUMBER_UNSIGNED, OP_FPTOUI},
    {SpvOpConvertFToS, NUMBER_FLOAT, NUMBER_SIGNED, OP_FPTOSI},
    {SpvOpConvertSToF, NUMBER_SIGNED, NUMBER_FLOAT, OP_SITOFP},
    {SpvOpConvertUToF, NUMBER_UNSIGNED, NUMBER_FLOAT, OP_UITOFP},
    {SpvOpFConvert, NUMBER_FLOAT, NUMBER_FLOAT, OP_FPTRUNC},
    {SpvOpUConvert, NUMBER_UNSIGNED, NUMBER_UNSIGNED, OP_TRUNC},
    {SpvOpSConvert, NUMBER_SIGNED, NUMBER_SIGNED, OP_SEXT},
    {SpvOpSatConvertSToU, NUMBER_SIGNED, NUMBER_UNSIGNED, OPCODE_COUNT},
    {SpvOpSatConvertUToS, NUMBER_UNSIGNED, NUMBER_SIGNED, OPCODE_COUNT},
};

Conversion conversion_of_instruction(uint32_t instruction) {
    size_t row = 0;
    while (conversions[row].instruction != instruction)
        row++;
    return (Conversion){conversions[row].from, conversions[row].to,
                        .saturates = conversions[row].opcode == OPCODE_COUNT};
}

static size_t row_of(Conversion conversion) {
    size_t row = 0;
    while (conversions[row].from != conversion.from || conversions[row].to != conversion.to)
        row++;
    return row;
}

static bool can_be_decorated(const Expansion *x, Type *from, Type *to) {
    uint32_t odd = HAS_BOOL | HAS_ODD_INTEGER | HAS_ODD_FLOAT;
    return target_has(x->l->target, DECORATED_CONVERSIONS) && !((from->traits | to->traits) & odd);
}

static Value *build_decorated(const Expansion *x, Value *value, Type *type, Conversion conversion) {
    size_t row = row_of(conversion);
    Op *op = build_spirv(x->b, conversions[row].instruction, type, 1, &value);
    if (conversion.saturates && conversions[row].opcode != OPCODE_COUNT)
        op->mode |= INSTRUCTION_SATURATES;
    if (conversion.rounds)
        op->mode |= INSTRUCTION_ROUNDS | conversion.rounding << ROUNDING_SHIFT;
    return &op->value;
}

static Value *convert_integer(const Expansion *x, Value *value, Type *type, Conversion conversion) {
    Builder *b = x->b;
    bool from_signed = conversion.from == NUMBER_SIGNED, to_signed = conversion.to == NUMBER_SIGNED;
    uint32_t from = bits_of(value) - from_signed, to = type_scalar_bits(type) - to_signed;
    bool may_be_too_low = from_signed && (!to_signed || from > to), may_be_too_high = from > to;
    if (!conversion.saturates || !(may_be_too_low || may_be_too_high))
        return build_resize(b, value, type, from_signed);
    conversion.rounds = false;
    if (can_be_decorated(x, value->type, type))
        return build_decorated(x, value, type, conversion);
    if (may_be_too_low) {
        uint32_t ones = to_signed ? bits_of(value) : to;
        value = expand_binary(x, INTRINSIC_smax, value, build_bit_range(b, value->type, to, ones));
    }
    if (may_be_too_high)
        value = expand_binary(x, from_signed ? INTRINSIC_smin : INTRINSIC_umin, value,
                              build_bit_range(b, value->type, 0, to));
    return build_resize(b, value, type, from_signed);
}

Operation whole_number_by(SpvFPRoundingMode rounding) {
    static const uint16_t to_whole[] = {
        [SpvFPRoundingModeRTE] = INTRINSIC_roundeven,
        [SpvFPRoundingModeRTZ] = INTRINSIC_trunc,
        [SpvFPRoundingModeRTP] = INTRINSIC_ceil,
        [SpvFPRoundingModeRTN] = INTRINSIC_floor,
    };
    return to_whole[rounding];
}

static Value *compute_integer(const Expansion *x, Value *value, Type *type, Conversion conversion) {
    if (conversion.rounds && conversion.rounding != SpvFPRoundingModeRTZ)
        value = expand_unary(x, whole_number_by(conversion.rounding), value);
    if (!conversion.saturates)
        return build_cast(x->b, conversions[row_of(conversion)].opcode, value, type);
    bool is_signed = conversion.to == NUMBER_SIGNED;
    return expand_operation(x, is_signed ? INTRINSIC_fptosi_sat : INTRINSIC_fptoui_sat, type, 1,
                            &value);
}

Value *build_conversion(const Expansion *x, Value *value, Type *type, Conversion conversion) {
    if (conversion.from != NUMBER_FLOAT && conversion.to != NUMBER_FLOAT)
        return convert_integer(x, value, type, conversion);
    Opcode opcode = conversions[row_of(conversion)].opcode;
    if (opcode == OP_FPTRUNC && (type == value->type || type_scalar_bits(type) > bits_of(value)))
        return build_cast(x->b, OP_FPEXT, value, type);
    if (opcode == OP_FPTRUNC) // from half to bfloat, or back
        value = build_at_least_float(x, value);
    conversion.saturates &= conversion.to != NUMBER_FLOAT;
    if (!conversion.saturates && !conversion.rounds)
        return build_cast(x->b, opcode, value, type);
    if (can_be_decorated(x, value->type, type))
        return build_decorated(x, value, type, conversion);
    if (conversion.to != NUMBER_FLOAT)
        return compute_integer(x, value, type, conversion);
    return build_rounded_cast(x, opcode, value, type, conversion.rounding);
}

// ---- Casts with !spirv.Decorations

Conversion with_decorations(Context *ctx, const Op *op, Conversion conversion) {
    const Attr *decorations = op_attachment(op, DECORATIONS);
    for (uint32_t i = 0; i < tuple_count(decorations); i++) {
        uint64_t kind = decoration_kind(decorations->items[i]);
        uint64_t mode = decoration_number(decorations->items[i]);
        conversion.saturates |= kind == SpvDecorationSaturatedConversion ||
                                kind == SpvDecorationSaturatedToLargestFloat8NormalConversionEXT;
        if (kind != SpvDecorationFPRoundingMode)
            continue;
        if (mode > SpvFPRoundingModeRTN)
            fail_at(ctx, op, "this conversion has an unknown rounding mode");
        conversion.rounds = true;
        conversion.rounding = (uint8_t)mode;
    }
    return conversion;
}

static void lower_cast(void *lowering, Symbol *function, Op *cast) {
    size_t row = 0;
    while (row < COUNT_OF(conversions) && conversions[row].opcode != cast->code)
        row++;
    if (row == COUNT_OF(conversions))
        return;
    Conversion conversion = with_decorations(
        function->module->ctx, cast, (Conversion){conversions[row].from, conversions[row].to});
    if (!conversion.saturates && !conversion.rounds)
        return;
    Builder b = builder_before(function, cast);
    Expansion x = {.b = &b, .l = lowering, .op = cast, .type = cast->type};
    ArenaMark mark = arena_mark(&b.ctx->scratch);
    expansion_finish(&x, build_conversion(&x, op_operand(cast, 0), cast->type, conversion));
    arena_rewind(&b.ctx->scratch, mark);
}

void expand_decorated_casts(Lowering *l, Symbol *function) {
    visit_ops_backwards(function, lower_cast, l);
}
