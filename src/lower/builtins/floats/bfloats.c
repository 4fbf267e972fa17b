// Builtins on bfloat that SPIR-V has only for other types. One that moves its operands about works
// on their bits. One that computes does so in float, and rounds the result.
//
//   %r = call bfloat @__spirv_ocl_cbrt(%x)   =>   %r = fptrunc (cbrt (fpext %x to float)) to bfloat
#include "lower/builtins/call.h"

#include <math.h>

enum { BFLOAT_SIGN = 0x8000 };
#define LARGEST_BFLOAT_BELOW_ONE 0x1.fep-1

Call call_in_type(const Call *c, Type *from, Type *to) {
    Call step = *c;
    step.args = scratch_values(c->x, c->count + SPARE_ARGUMENTS);
    for (uint32_t i = 0; i < c->count; i++) {
        Value *arg = c->args[i];
        if (type_scalar(arg->type) == from)
            arg = build_cast(c->b, type_is_float(to) ? OP_FPEXT : OP_BITCAST, arg,
                             type_shaped_like(c->ctx, arg->type, to));
        step.args[i] = arg;
    }
    if (type_scalar(c->result) == from)
        step.result = type_shaped_like(c->ctx, c->result, to);
    return step;
}

Value *result_in_type(Call *c, Value *value) {
    if (!value)
        return NULL;
    return build_cast(c->b, holds_floats(value->type) ? OP_FPTRUNC : OP_BITCAST, value, c->result);
}

Call without_bfloats(const Call *c, bool computes) {
    return call_in_type(c, type_simple(c->ctx, TYPE_BFLOAT), computes ? c->ctx->f32 : c->ctx->i16);
}

// ---- Core instructions

bool takes_bfloats(const Target *target, SpvOp opcode) {
    if (opcode == SpvOpDot)
        return target_has(target, BFLOAT_TYPE) &&
               !target_forbids(target, SpvCapabilityBFloat16DotProductKHR);
    bool is_relational = opcode >= SpvOpIsNan && opcode <= SpvOpSignBitSet;
    return (is_relational || opcode == SpvOpFMod) && target_has(target, BFLOAT_ARITHMETIC);
}

// ---- OpenCL.std

// Integers that are in the order of the numbers, with one zero. A device may flush the floats.
static Value *rank_of(Call *c, Value *bits) {
    Value *magnitude = build_binary_int(c->b, OP_AND, bits, BFLOAT_SIGN - 1);
    Value *negated = build_binary(c->b, OP_SUB, build_zero(c->b, bits->type), magnitude);
    return build_select(c->b, build_is_negative(c->b, bits), negated, magnitude);
}

static Value *next_after(Call *c, Value *from, Value *to) {
    Builder *b = c->b;
    Value *bits = build_float_bits(c->x, from), *goal = build_float_bits(c->x, to);
    Value *rank = rank_of(c, bits), *goal_rank = rank_of(c, goal);
    Value *rises = build_compare(b, ICMP_SLT, rank, goal_rank);
    Value *outwards = build_binary(b, OP_XOR, rises, build_is_negative(b, bits));
    Value *step =
        build_select(b, outwards, build_int(b, bits->type, 1), build_signed(b, bits->type, -1));
    Value *least = build_binary_int(b, OP_OR, build_binary_int(b, OP_AND, goal, BFLOAT_SIGN), 1);
    Value *next = build_binary(b, OP_ADD, bits, step);
    next = build_select(b, build_compare_int(b, ICMP_EQ, rank, 0), least, next);
    next = build_select(b, build_compare(b, ICMP_EQ, rank, goal_rank), goal, next);
    next = build_cast(b, OP_BITCAST, next, c->result);
    return build_select(b, build_compare(b, FCMP_UNO, from, to), build_float(b, c->result, NAN),
                        next);
}

Value *extended_without_bfloats(Call *c, uint32_t instruction, const Match *match, bool computes) {
    Builder *b = c->b;
    if (instruction == OpenCLstd_Nextafter)
        return next_after(c, match->operands[0], match->operands[1]);
    Call step = without_bfloats(c, computes);
    Value *slot = NULL; // for a second result
    if (match->pointee == match->t)
        step.args[1] = slot = build_alloca(b, step.result, 0);
    Value *value = pass_to_extended(&step, instruction);
    if (slot)
        build_store(b, result_in_type(c, &build_load(b, step.result, slot, 0)->value),
                    match->operands[1], 0);
    if (instruction == OpenCLstd_Fract) {
        Value *largest = build_float(b, step.result, LARGEST_BFLOAT_BELOW_ONE);
        value = build_select(b, build_compare(b, FCMP_OGT, value, largest), largest, value);
    }
    return result_in_type(c, value);
}
