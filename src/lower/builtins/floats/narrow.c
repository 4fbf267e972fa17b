// llvm-spirv's conversions for numbers that LLVM has no type for, and so holds as integers:
//
//   __builtin_spirv_[Clamp]Convert<FROM>To<TO>EXT(value)
//   __builtin_spirv_[Clamp]StochasticRound<FROM>To<TO>INTEL(value, seed[, place of the next seed])
//
// With SPV_EXT_float8, a conversion between 8 bits and more is an OpFConvert. All others are
// computed, by way of float.
#include "lower/builtins/extensions/extensions.h"
#include "lower/expand/small_floats.h"

typedef struct Format {
    char name[5];
    uint8_t kind, bits; // of the IR's type
    char small_name[13];
    uint16_t encoding; // in SPV_EXT_float8
} Format;

// The first is for a name that leaves it to the type.
static const Format formats[] = {
    {"F"},
    {"FP16", TYPE_HALF, 16, "IEEEhalf"},
    {"BF16", TYPE_BFLOAT, 16, "BFloat"},
    {"FP32", TYPE_FLOAT, 32},
    {"FP64", TYPE_DOUBLE, 64},
    {"E4M3", TYPE_INTEGER, 8, "Float8E4M3FN", SpvFPEncodingFloat8E4M3EXT},
    {"E5M2", TYPE_INTEGER, 8, "Float8E5M2", SpvFPEncodingFloat8E5M2EXT},
    {"E2M1", TYPE_INTEGER, 4, "Float4E2M1FN"},
    {"Int4", TYPE_INTEGER, 4},
    {"Int8", TYPE_INTEGER, 8},
};

// ---- Names. The codes are the two formats, and the detail says whether it rounds by chance.

static bool take_format(Str *name, uint16_t *code) {
    for (size_t i = COUNT_OF(formats); i-- > 0;) {
        *code = (uint16_t)i;
        if (str_take_prefix(name, formats[i].name))
            return true;
    }
    *code = 0;
    return str_take_prefix(name, "S");
}

bool find_narrow_conversion(Str name, Builtin *builtin) {
    Builtin found = *builtin;
    if (str_take_prefix(&name, "Clamp") || str_take_suffix(&name, "_sat"))
        found.suffixes |= TAKES_SATURATION;
    found.detail = str_take_prefix(&name, "StochasticRound");
    if (!(found.detail || str_take_prefix(&name, "Convert")) ||
        !take_format(&name, &found.codes[0]) || !str_take_prefix(&name, "To") ||
        !take_format(&name, &found.codes[1]) || !(str_is(name, "EXT") || str_is(name, "INTEL")))
        return false;
    found.handler = as_narrow_conversion;
    *builtin = found;
    return true;
}

// From the name, and from the call's decorations.
static Conversion asked(Call *c) {
    const Builtin *builtin = c->builtin;
    Conversion how = {NUMBER_FLOAT, NUMBER_FLOAT, builtin->suffixes & TAKES_SATURATION,
                      builtin->suffixes & TAKES_ROUNDING, builtin->rounding};
    return with_decorations(c->ctx, c->x->op, how);
}

// ---- Types

static bool is_whole(const Format *format) {
    return format->kind == TYPE_INTEGER && !format->small_name[0];
}

static Type *element_of(Call *c, const Format *format) {
    return format->kind == TYPE_INTEGER ? type_integer(c->ctx, format->bits)
                                        : type_simple(c->ctx, format->kind);
}

static Format format_of(Call *c, uint32_t position, Type *type) {
    if (c->builtin->codes[position])
        return formats[c->builtin->codes[position]];
    expect(c, holds_floats(type) || (position == 1 && holds_integers(type)));
    for (size_t i = 1; i < COUNT_OF(formats) && holds_floats(type); i++)
        if (type_scalar(type)->kind == formats[i].kind)
            return formats[i];
    expect(c, holds_integers(type) && type_scalar_bits(type) <= 64);
    return (Format){.kind = TYPE_INTEGER, .bits = (uint8_t)type_scalar_bits(type)};
}

// Numbers of four bits may be packed into wider integers, lowest first.
static Type *unpacked_type(Call *c, Type *type, const Format *format) {
    uint32_t bits = type_scalar_bits(type) * type_lanes(type);
    if (format->bits == 4 && holds_integers(type) && bits % 4 == 0 && bits <= 256)
        return with_lanes(c, element_of(c, format), bits / 4);
    expect(c, type_scalar(type) == element_of(c, format));
    return type;
}

// ---- Computed

static Value *decode(Call *c, const Format *format, Value *value) {
    if (is_whole(format))
        return build_cast(c->b, OP_SITOFP, value,
                          type_shaped_like(c->ctx, value->type, c->ctx->f32));
    if (format->kind != TYPE_INTEGER)
        return build_at_least_float(c->x, value);
    return build_from_small_float(c->x, small_format_named(str_from(format->small_name)), value);
}

// A random word for each lane: a counter that steps by the golden ratio, through MurmurHash3's
// finaliser.
static Value *draw_noise(Call *c, Type *shape) {
    Builder *b = c->b;
    expect(c, is_scalar_integer(c->args[1]->type));
    Value *state = build_resize(b, c->args[1], c->ctx->i32, false);
    Value **lanes = scratch_values(c->x, type_lanes(shape));
    for (uint32_t i = 0; i < type_lanes(shape); i++)
        lanes[i] = state = build_binary_int(b, OP_ADD, state, 0x9E3779B9);
    Value *noise = build_from_lanes(b, integers_like(c->x, shape, 32), lanes);
    noise = build_binary(b, OP_XOR, noise, build_shift(b, OP_LSHR, noise, 16));
    noise = build_binary_int(b, OP_MUL, noise, 0x85EBCA6B);
    noise = build_binary(b, OP_XOR, noise, build_shift(b, OP_LSHR, noise, 13));
    noise = build_binary_int(b, OP_MUL, noise, 0xC2B2AE35);
    if (c->count == 3 && !value_as(c->args[2], ATTR_ZERO)) {
        Value *next = writable_pointer(c, c->args[2]);
        Block *join = NULL;
        if (!value_defined_by(strip_casts(next), OP_ALLOCA))
            join = condition_begin(b, build_compare(b, ICMP_NE, next, build_zero(b, next->type)),
                                   NULL);
        build_store(b, build_resize(b, state, c->args[1]->type, false), next, 0);
        if (join)
            condition_end(b, join, NULL);
    }
    return noise;
}

static Value *encode(Call *c, const Format *format, Value *value, Type *type) {
    Conversion conversion = asked(c);
    bool clamps = conversion.saturates;
    Narrowing how = {whole_number_by(conversion.rounding), TO_INFINITY_OR_NAN};
    if (c->builtin->detail)
        how = (Narrowing){INTRINSIC_trunc, TO_INFINITY_OR_LARGEST, draw_noise(c, type)};
    if (clamps)
        how.overflow = TO_LARGEST;
    if (is_whole(format)) {
        if (how.noise)
            value = build_with_noise(c->x, value, how.noise, MIN(format->bits, 16U));
        else if (clamps || conversion.rounds)
            value = expand_unary(c->x, how.to_whole, value);
        return expand_operation(c->x, INTRINSIC_fptosi_sat, type, 1, &value);
    }
    if (format->kind != TYPE_INTEGER && !clamps && !how.noise)
        return build_conversion(c->x, value, type, conversion);
    const SmallFormat *small = small_format_named(str_from(format->small_name));
    expect(c, small);
    return build_cast(c->b, OP_BITCAST, build_to_small_float(c->x, small, value, how), type);
}

// ---- With SPV_EXT_float8

static bool is_float8_conversion(Call *c, const Format *from, const Format *to) {
    bool is_float8 =
        from->encoding ? to->kind != TYPE_INTEGER : to->encoding && from->kind != TYPE_INTEGER;
    return is_float8 && !c->builtin->detail &&
           (to->encoding ? asked(c).rounding == SpvFPRoundingModeRTE : !asked(c).saturates);
}

static bool has_instruction(Call *c, const Format *from, const Format *to) {
    return is_float8_conversion(c, from, to) &&
           target_can_use(c->target, "Capability", SpvCapabilityFloat8EXT) &&
           !target_forbids(c->target, SpvCapabilityInt8);
}

static bool is_legal_shape(Call *c, Type *type) {
    return !(type->traits & HAS_ODD_VECTOR) &&
           (!(type->traits & HAS_LONG_VECTOR) || target_has(c->target, LONG_VECTORS));
}

// A bfloat that has no type of its own goes by way of float, which holds it and every float8.
static Type *converted_type(Call *c, Type *type) {
    bool is_lacking = holds_bfloats(type) && !target_has(c->target, BFLOAT_TYPE);
    return is_lacking ? type_shaped_like(c->ctx, type, c->ctx->f32) : type;
}

static Value *convert(Call *c, const Format *from, const Format *to, Value *value, Type *type) {
    Builder *b = c->b;
    if (!is_legal_shape(c, type)) {
        Value **lanes = scratch_values(c->x, type_lanes(type));
        for (uint32_t i = 0; i < type_lanes(type); i++)
            lanes[i] = convert(c, from, to, build_lane(c->b, value, i), type->element);
        return build_composite(b, type, lanes);
    }
    if (from->encoding) {
        Type *float8 = float8_type(c->ctx, from->encoding, value->type);
        value = &build_spirv(b, SpvOpBitcast, float8, 1, &value)->value;
        value = &build_spirv(b, SpvOpFConvert, converted_type(c, type), 1, &value)->value;
        return build_cast(b, OP_FPTRUNC, value, type);
    }
    value = build_cast(b, OP_FPEXT, value, converted_type(c, value->type));
    Op *narrow = build_spirv(b, SpvOpFConvert, float8_type(c->ctx, to->encoding, type), 1, &value);
    if (asked(c).saturates)
        narrow->mode |= INSTRUCTION_SATURATES;
    return &build_spirv(b, SpvOpBitcast, type, VALUES(&narrow->value))->value;
}

// A matrix has no lanes to compute in, so it takes the instruction.
static Value *convert_matrix(Call *c) {
    Value *value = c->args[0];
    check_matrices(c);
    expect(c, is_matrix(value->type) &&
                  matrix_like(c->ctx, value->type, matrix_component(c->result)) == c->result);
    Type *source = matrix_component(value->type), *goal = matrix_component(c->result);
    Format from = format_of(c, 0, source), to = format_of(c, 1, goal);
    expect(c, source == element_of(c, &from) && goal == element_of(c, &to));
    if (!is_float8_conversion(c, &from, &to))
        fail_call(c, "takes a matrix only to convert as SPV_EXT_float8 does");
    Type *float8 = float8_type(c->ctx, from.encoding | to.encoding, source);
    value = build_instruction(c, from.encoding ? SpvOpBitcast : SpvOpFConvert,
                              matrix_like(c->ctx, c->result, float8), NULL, 1, &value);
    if (asked(c).saturates)
        value_as_op(value)->mode |= INSTRUCTION_SATURATES;
    return build_instruction(c, from.encoding ? SpvOpFConvert : SpvOpBitcast, c->result, NULL, 1,
                             &value);
}

Value *as_narrow_conversion(Call *c) {
    expect(c, c->builtin->detail ? c->count == 2 || c->count == 3 : c->count == 1);
    if (is_matrix(c->result))
        return convert_matrix(c);
    Value *value = c->args[0];
    Format from = format_of(c, 0, value->type), to = format_of(c, 1, c->result);
    value = build_cast(c->b, OP_BITCAST, value, unpacked_type(c, value->type, &from));
    Type *type = unpacked_type(c, c->result, &to);
    expect(c, type_lanes(type) == type_lanes(value->type));
    if (has_instruction(c, &from, &to))
        return convert(c, &from, &to, value, type);
    if (is_whole(&from) && is_whole(&to) && from.bits <= to.bits)
        value = build_resize(c->b, value, type, true);
    else
        value = encode(c, &to, decode(c, &from, value), type);
    return build_cast(c->b, OP_BITCAST, value, c->result);
}
