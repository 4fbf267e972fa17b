// Holds each integer of 8 or 16 bits in an i32 whose spare bits are zero, where its type is
// forbidden or needless. Vectors stay whole.
//
//   %r = sdiv i8 %a, 3   =>   %s = ashr i32 (shl %a, 24), 24
//                             %r = and i32 (sdiv %s, 3), 255
#include "lower/fit/retyping.h"
#include "target/grammar.h"
#include "target/shader.h"

// A vector has at most four lanes.
enum { WORD_BITS = 32, MOST_WORDS = 8 };

static Type *wide_type(Context *ctx, Type *type) {
    return type_shaped_like(ctx, type, ctx->i32);
}

static Attr *wide_constant(Context *ctx, Attr *constant) {
    if (!type_is_vector(constant->type))
        return const_int(ctx, ctx->i32, const_is_undefined(constant) ? 0 : constant->number);
    Attr *lanes[4] = {0};
    for (uint32_t i = 0; i < type_lanes(constant->type); i++)
        lanes[i] = wide_constant(ctx, const_part(ctx, constant, i));
    return const_aggregate(ctx, wide_type(ctx, constant->type), lanes);
}

// ---- Spare bits. `type` is the value's as it was, which need not be narrow.

static uint32_t spare_bits(const Retyper *r, Type *type) {
    return is_retyped(r, type) ? WORD_BITS - type_scalar_bits(type) : 0;
}

static Value *masked(Retyper *r, Value *value, Type *type) {
    uint32_t spare = spare_bits(r, type);
    return spare ? build_binary_int(&r->b, OP_AND, value, UINT32_MAX >> spare) : value;
}

static Value *shifted_by_spare(Retyper *r, Opcode code, Value *value, Type *type) {
    uint32_t spare = spare_bits(r, type);
    return spare ? build_binary_int(&r->b, code, value, spare) : value;
}

static Value *with_sign(Retyper *r, Value *value, Type *type) {
    const Attr *known = value_as(value, ATTR_INTEGER);
    if (known && spare_bits(r, type))
        return build_signed(&r->b, value->type, sign_extend(known->number, type->number));
    return shifted_by_spare(r, OP_ASHR, shifted_by_spare(r, OP_SHL, value, type), type);
}

// ---- Bitcasts, by way of words

// With its spare bits zero.
static Value *lane_as_word(Builder *b, Value *lane) {
    if (lane->type == b->ctx->f16)
        lane = build_composite(b, type_vector(b->ctx, lane->type, 2),
                               (Value *[]){lane, build_zero(b, lane->type)});
    if (type_is_integer(lane->type))
        return build_resize(b, lane, b->ctx->i32, false);
    return build_cast(b, OP_BITCAST, lane, b->ctx->i32);
}

static Value *word_as_lane(Retyper *r, Value *word, Type *type) {
    Builder *b = &r->b;
    if (type == b->ctx->f16)
        return build_extract(b, build_cast(b, OP_BITCAST, word, type_vector(b->ctx, type, 2)), 0);
    if (type_is_integer(type))
        return masked(r, build_resize(b, word, retyped(r, type), false), type);
    return build_cast(b, OP_BITCAST, word, type);
}

static void pack_words(Builder *b, Value *value, Type *type, Value **words) {
    uint32_t bits = type_scalar_bits(type);
    for (uint32_t i = 0, at = 0; i < type_lanes(type); i++, at += bits) {
        Value *lane = build_lane(b, value, i);
        Value **word = &words[at / WORD_BITS];
        if (bits > WORD_BITS) {
            lane = build_cast(b, OP_BITCAST, lane, type_vector(b->ctx, b->ctx->i32, 2));
            word[0] = build_extract(b, lane, 0);
            word[1] = build_extract(b, lane, 1);
        } else if (at % WORD_BITS) {
            lane = build_binary_int(b, OP_SHL, lane_as_word(b, lane), at % WORD_BITS);
            *word = build_binary(b, OP_OR, *word, lane);
        } else {
            *word = lane_as_word(b, lane);
        }
    }
}

static Value *unpack_words(Retyper *r, Value **words, Type *type) {
    Builder *b = &r->b;
    Value *lanes[4] = {0};
    uint32_t bits = type_scalar_bits(type);
    for (uint32_t i = 0, at = 0; i < type_lanes(type); i++, at += bits) {
        Value *word = words[at / WORD_BITS];
        if (bits > WORD_BITS) {
            word = build_composite(b, type_vector(b->ctx, b->ctx->i32, 2), words + at / WORD_BITS);
            lanes[i] = build_cast(b, OP_BITCAST, word, type_scalar(type));
            continue;
        }
        if (at % WORD_BITS)
            word = build_binary_int(b, OP_LSHR, word, at % WORD_BITS);
        lanes[i] = word_as_lane(r, word, type_scalar(type));
    }
    return type_is_vector(type) ? build_composite(b, retyped(r, type), lanes) : lanes[0];
}

// ---- Operations

// What an operation on i32 needs in order to act as it did.
typedef enum Need {
    NEEDS_NOTHING,
    NEEDS_MASK,       // of its result
    NEEDS_SIGNS,      // of its operands, and that mask
    NEEDS_HIGH_BITS,  // its operands at the top, so that the extremes of i32 stand for their own
    NEEDS_CAPABILITY, // as nothing else will do
} Need;

static Need need_of_instruction(SpvOp opcode) {
    switch (opcode) {
    case SpvOpGroupNonUniformSMin:
    case SpvOpGroupNonUniformSMax:
        return NEEDS_HIGH_BITS;
    case SpvOpGroupNonUniformRotateKHR:
        return NEEDS_MASK;
    default:
        return opcode >= SpvOpGroupNonUniformElect && opcode <= SpvOpGroupNonUniformQuadSwap
                   ? NEEDS_MASK
                   : NEEDS_CAPABILITY;
    }
}

static Need need_of_extended(uint32_t instruction) {
    switch (instruction) {
    case GLSLstd450UMin:
    case GLSLstd450UMax:
    case GLSLstd450UClamp:
        return NEEDS_NOTHING;
    case GLSLstd450SAbs:
    case GLSLstd450SSign:
    case GLSLstd450SMin:
    case GLSLstd450SMax:
    case GLSLstd450SClamp:
    case GLSLstd450Ldexp:
        return NEEDS_SIGNS;
    default:
        return NEEDS_CAPABILITY;
    }
}

static Need need_of(const Op *op) {
    switch (op->code) {
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_SHL:
    case OP_FPTOUI:
    case OP_FPTOSI:
    case OP_FREEZE:
        return NEEDS_MASK;
    case OP_SDIV:
    case OP_SREM:
    case OP_ASHR:
    case OP_SITOFP:
        return NEEDS_SIGNS;
    case OP_ICMP:
        return op->mode >= ICMP_SGT ? NEEDS_SIGNS : NEEDS_NOTHING;
    case OP_SPIRV:
        return need_of_instruction(op->instruction);
    case OP_EXTENDED:
        return need_of_extended(op->instruction);
    default:
        return NEEDS_NOTHING;
    }
}

// Null unless it is a cast between integers, or a bitcast.
static Value *widened_cast(Retyper *r, const Change *c) {
    Op *op = c->op;
    Value *words[MOST_WORDS] = {0};
    switch (op->code) {
    case OP_BITCAST:
        pack_words(&r->b, op_operand(op, 0), c->operands[0], words);
        return unpack_words(r, words, c->result);
    case OP_ZEXT:
        return build_resize(&r->b, op_operand(op, 0), op->type, false);
    case OP_TRUNC:
        return masked(r, build_resize(&r->b, op_operand(op, 0), op->type, false), c->result);
    case OP_SEXT:
        return masked(
            r, build_resize(&r->b, with_sign(r, op_operand(op, 0), c->operands[0]), op->type, true),
            c->result);
    default:
        return NULL;
    }
}

// Null if the operation can stay.
static Value *widened(Retyper *r, const Change *c) {
    Op *op = c->op;
    Need need = need_of(op);
    if (need == NEEDS_CAPABILITY)
        fail_without_type(r, c);
    if (need == NEEDS_NOTHING)
        return widened_cast(r, c);
    Value *operands[MOST_RETYPED_OPERANDS];
    for (uint32_t i = 0; i < op->operand_count; i++) {
        operands[i] = op_operand(op, i);
        if (need == NEEDS_SIGNS)
            operands[i] = with_sign(r, operands[i], c->operands[i]);
        if (need == NEEDS_HIGH_BITS && c->operands[i] == c->result)
            operands[i] = shifted_by_spare(r, OP_SHL, operands[i], c->result);
    }
    op->flags &= ~(FLAG_NSW | FLAG_NUW);
    Op *copy = op_create_like(r->ctx, op, op->type, op->operand_count, operands);
    Value *result = &build_insert(&r->b, copy)->value;
    if (need == NEEDS_HIGH_BITS)
        return shifted_by_spare(r, OP_LSHR, result, c->result);
    return masked(r, result, c->result);
}

void widen_narrow_integers(Lowering *l) {
    uint32_t widths = (target_forbids(l->target, SpvCapabilityInt8) ? 8 : 0) |
                      (target_forbids(l->target, SpvCapabilityInt16) ? 16 : 0) |
                      (l->module->shader->needless_widths & (8 | 16));
    if (widths)
        retype_module(&(Retyper){l->ctx, widths, wide_type, wide_constant, widened}, l->module);
}
