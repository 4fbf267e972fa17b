// Holds each integer of 8 or 16 bits in an i32 whose spare bits are zero, where the options forbid
// its type. It follows lower_shader_memory, which needs the sizes and leaves no such integer in
// memory. So types change in place, and vectors stay whole.
//
//   %r = sdiv i8 %a, 3   =>   %s = ashr i32 (shl %a, 24), 24
//                             %r = and i32 (sdiv %s, 3), 255
#include "ir/access.h"
#include "ir/cleanup.h"
#include "lower/lower.h"
#include "target/grammar.h"

#include <spirv/unified1/GLSL.std.450.h>

// A vector has at most four lanes, and a clustered reduction with its token has most operands.
enum { WORD_BITS = 32, MOST_WORDS = 8, MOST_OPERANDS = 5 };

// An operation with a narrow result or operand, and its types as they were.
typedef struct Change {
    Op *op;
    Type *result, *operands[MOST_OPERANDS];
} Change;

typedef struct Widener {
    Context *ctx;
    Arena *arena;
    uint32_t widths; // 8 and 16, as the bits of a set
    Map types, constants;
    VEC(Change) changes;
    Builder b;
} Widener;

static uint32_t forbidden_widths(const Target *target) {
    return (target_forbids(target, SpvCapabilityInt8) ? 8 : 0) |
           (target_forbids(target, SpvCapabilityInt16) ? 16 : 0);
}

// ---- Types and constants

// Of each lane, once it is widened; 0 if it is no narrow integer.
static uint32_t spare_bits(const Widener *w, Type *type) {
    uint32_t bits = type && type_is_integer(type_scalar(type)) ? type_scalar_bits(type) : 0;
    return (bits == 8 || bits == 16) && w->widths & bits ? WORD_BITS - bits : 0;
}

static Type *wide_type(Widener *w, Type *type) {
    if (spare_bits(w, type))
        return type_shaped_like(w->ctx, type, w->ctx->i32);
    if (!type || (!type_is_aggregate(type) && type->kind != TYPE_FUNCTION))
        return type;
    Type *wide = map_get(&w->types, KEY(type)).pointer;
    if (wide)
        return wide;
    Type *element = wide_type(w, type->element);
    Type **members = NEW_ARRAY(w->arena, Type *, type->count);
    bool changed = element != type->element;
    for (uint32_t i = 0; i < type->count; i++) {
        members[i] = wide_type(w, type->members[i]);
        changed |= members[i] != type->members[i];
    }
    if (!changed)
        wide = type;
    else if (type->kind == TYPE_ARRAY)
        wide = type_array(w->ctx, element, type->number);
    else if (type->kind == TYPE_STRUCT)
        wide = type_struct(w->ctx, type->count, members, false);
    else
        wide = type_function(w->ctx, element, type->count, members, false);
    return map_slot(w->arena, &w->types, KEY(type))->pointer = wide;
}

// What is undefined becomes zero, for its spare bits' sake.
static Attr *wide_constant(Widener *w, Attr *constant) {
    Type *type = wide_type(w, constant->type);
    if (type == constant->type)
        return constant;
    if (const_is_zero(constant) || const_is_undefined(constant))
        return const_zero(w->ctx, type);
    if (type_is_integer(type))
        return const_int(w->ctx, type, constant->number);
    Attr *wide = map_get(&w->constants, KEY(constant)).pointer;
    if (wide)
        return wide;
    Attr **parts = NEW_ARRAY(w->arena, Attr *, type_part_count(type));
    for (uint64_t i = 0; i < type_part_count(type); i++)
        parts[i] = wide_constant(w, const_part(w->ctx, constant, i));
    wide = const_aggregate(w->ctx, type, parts);
    return map_slot(w->arena, &w->constants, KEY(constant))->pointer = wide;
}

static void widen_constant_use(Use *use, void *widener) {
    Attr *constant = use->value ? value_as_constant(use->value) : NULL;
    if (constant)
        use_set(use, &wide_constant(widener, constant)->value);
}

// ---- Spare bits. `type` is the value's as it was, which need not be narrow.

static Value *masked(Widener *w, Value *value, Type *type) {
    uint32_t spare = spare_bits(w, type);
    return spare ? build_binary_int(&w->b, OP_AND, value, UINT32_MAX >> spare) : value;
}

static Value *shifted_by_spare(Widener *w, Opcode code, Value *value, Type *type) {
    uint32_t spare = spare_bits(w, type);
    return spare ? build_binary_int(&w->b, code, value, spare) : value;
}

static Value *with_sign(Widener *w, Value *value, Type *type) {
    const Attr *known = value_as(value, ATTR_INTEGER);
    if (known && spare_bits(w, type))
        return build_signed(&w->b, value->type, sign_extend(known->number, type->number));
    return shifted_by_spare(w, OP_ASHR, shifted_by_spare(w, OP_SHL, value, type), type);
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

static Value *word_as_lane(Widener *w, Value *word, Type *type) {
    Builder *b = &w->b;
    if (type == b->ctx->f16)
        return build_extract(b, build_cast(b, OP_BITCAST, word, type_vector(b->ctx, type, 2)), 0);
    if (type_is_integer(type))
        return masked(w, build_resize(b, word, wide_type(w, type), false), type);
    return build_cast(b, OP_BITCAST, word, type);
}

static void pack_words(Builder *b, Value *value, Type *type, Value **words) {
    uint32_t bits = type_scalar_bits(type);
    for (uint32_t i = 0, at = 0; i < type_lanes(type); i++, at += bits) {
        Value *lane = type_is_vector(type) ? build_extract(b, value, i) : value;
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

static Value *unpack_words(Widener *w, Value **words, Type *type) {
    Builder *b = &w->b;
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
        lanes[i] = word_as_lane(w, word, type_scalar(type));
    }
    return type_is_vector(type) ? build_composite(b, wide_type(w, type), lanes) : lanes[0];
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
    case SpvOpCompositeConstruct:
        return NEEDS_NOTHING;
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
    case OP_CALL:
        return call_callee(op) && function_is_defined(call_callee(op)) ? NEEDS_NOTHING
                                                                       : NEEDS_CAPABILITY;
    default:
        return is_access(op) ? NEEDS_CAPABILITY : NEEDS_NOTHING;
    }
}

// Null unless it is a cast between integers, or a bitcast.
static Value *widened_cast(Widener *w, const Change *c) {
    Op *op = c->op;
    Value *words[MOST_WORDS] = {0};
    switch (op->code) {
    case OP_BITCAST:
        pack_words(&w->b, op_operand(op, 0), c->operands[0], words);
        return unpack_words(w, words, c->result);
    case OP_ZEXT:
        return build_resize(&w->b, op_operand(op, 0), op->type, false);
    case OP_TRUNC:
        return masked(w, build_resize(&w->b, op_operand(op, 0), op->type, false), c->result);
    case OP_SEXT:
        return masked(
            w, build_resize(&w->b, with_sign(w, op_operand(op, 0), c->operands[0]), op->type, true),
            c->result);
    default:
        return NULL;
    }
}

// Null if the operation can stay.
static Value *widened(Widener *w, const Change *c) {
    Op *op = c->op;
    Need need = need_of(op);
    if (need == NEEDS_NOTHING)
        return widened_cast(w, c);
    Value *operands[MOST_OPERANDS];
    for (uint32_t i = 0; i < op->operand_count; i++) {
        operands[i] = op_operand(op, i);
        if (need == NEEDS_SIGNS)
            operands[i] = with_sign(w, operands[i], c->operands[i]);
        if (need == NEEDS_HIGH_BITS && c->operands[i] == c->result)
            operands[i] = shifted_by_spare(w, OP_SHL, operands[i], c->result);
    }
    op->flags &= ~(FLAG_NSW | FLAG_NUW);
    Op *copy = op_create_like(w->ctx, op, op->type, op->operand_count, operands);
    Value *result = &build_insert(&w->b, copy)->value;
    if (need == NEEDS_HIGH_BITS)
        return shifted_by_spare(w, OP_LSHR, result, c->result);
    return masked(w, result, c->result);
}

// ---- The pass

static void note_change(Widener *w, Op *op) {
    Change change = {op, op->type};
    Type *narrow = wide_type(w, op->type) != op->type ? op->type : NULL;
    for (uint32_t i = 0; op->code != OP_DEBUG && i < op->operand_count; i++) {
        Type *type = op_operand(op, i)->type;
        if (i < MOST_OPERANDS)
            change.operands[i] = type;
        if (wide_type(w, type) != type)
            narrow = type;
    }
    if (!narrow)
        return;
    Need need = need_of(op);
    if (need == NEEDS_CAPABILITY || (need != NEEDS_NOTHING && op->operand_count > MOST_OPERANDS))
        fail_at(w->ctx, op, "this needs the capability Int%u, which --spirv-capability forbids",
                w->widths == 16 || type_scalar_bits(narrow) == 16 ? 16U : 8U);
    vec_push(w->arena, &w->changes, change);
}

static void retype_block(Widener *w, Block *block) {
    for (uint32_t i = 0; i < block->arg_count; i++)
        block->args[i]->type = wide_type(w, block->args[i]->type);
    FOR_EACH_OP (op, block) {
        op->type = wide_type(w, op->type);
        visit_uses(op, widen_constant_use, w);
        if (op->code == OP_CALL)
            op->function_type = wide_type(w, op->function_type);
        for (uint32_t i = 1; op->code == OP_SWITCH && i < op_edge_count(op); i++)
            op_edge(op, i)->label = wide_constant(w, op_edge(op, i)->label);
    }
}

static void widen_function(Widener *w, Symbol *function) {
    remove_unreachable_blocks(function); // their operations may feed themselves
    w->changes.count = 0;
    FOR_EACH_BLOCK (block, function_body(function))
        FOR_EACH_OP (op, block)
            note_change(w, op);
    function->value_type = wide_type(w, function->value_type);
    FOR_EACH_BLOCK (block, function_body(function))
        retype_block(w, block);
    for (uint32_t i = 0; i < w->changes.count; i++) {
        const Change *change = &w->changes.items[i];
        w->b = builder_before(function, change->op);
        Value *result = widened(w, change);
        if (result)
            op_replace(w->ctx, change->op, result);
    }
}

void widen_narrow_integers(Lowering *l) {
    if (!forbidden_widths(l->target))
        return;
    Widener w = {l->ctx, arena_open(l->ctx->host), forbidden_widths(l->target)};
    FOR_EACH_SYMBOL (function, l->module)
        if (symbol_is_function(function) && function_is_defined(function))
            widen_function(&w, function);
    arena_close(w.arena);
}
