// The shuffles of SPIR-V 1.3 and those of SPV_INTEL_subgroups, each by way of the other. The
// variant is the instruction that was asked for.
#include "lower/builtins/call.h"

// Where the target has neither kind, the writer says what this one needs.
static Value *as_asked(const Expansion *x) {
    return &build_spirv(x->b, x->variant, x->type, x->count, x->args)->value;
}

// ---- With Intel's instructions

// Every driver with the extension has them for scalars of 32 and 64 bits.
static Value *intel_shuffle(const Expansion *x, Value *value, Value *index) {
    Builder *b = x->b;
    Type *type = value->type;
    if (type_is_vector(type)) {
        Value **lanes = scratch_values(x, type_lanes(type));
        for (uint32_t i = 0; i < type_lanes(type); i++)
            lanes[i] = intel_shuffle(x, build_extract(b, value, i), index);
        return build_composite(b, type, lanes);
    }
    Value *bits = build_native_number(b, x->op, build_float_bits(x, value), false);
    if (bits_of(bits) < 32)
        bits = build_resize(b, bits, b->ctx->i32, false);
    Op *op;
    if (x->variant == SpvOpGroupNonUniformShuffleUp)
        op = build_spirv(b, SpvOpSubgroupShuffleUpINTEL, bits->type, VALUES(bits, bits, index));
    else if (x->variant == SpvOpGroupNonUniformShuffleDown)
        op = build_spirv(b, SpvOpSubgroupShuffleDownINTEL, bits->type, VALUES(bits, bits, index));
    else if (x->variant == SpvOpGroupNonUniformShuffleXor)
        op = build_spirv(b, SpvOpSubgroupShuffleXorINTEL, bits->type, VALUES(bits, index));
    else
        op = build_spirv(b, SpvOpSubgroupShuffleINTEL, bits->type, VALUES(bits, index));
    bits = build_resize(b, &op->value, integers_like(x, type, bits_of(value)), false);
    return build_cast(b, OP_BITCAST, bits, type);
}

Value *expand_with_intel_shuffle(const Expansion *x) {
    if (!target_can_use(x->l->target, "Op", SpvOpSubgroupShuffleINTEL))
        return as_asked(x);
    return intel_shuffle(x, x->args[1], build_resize(x->b, x->args[2], x->b->ctx->i32, false));
}

// ---- With those of the core

static Value *core_shuffle(const Expansion *x, SpvOp opcode, Value *value, Value *index) {
    Value *scope = build_int(x->b, x->b->ctx->i32, SpvScopeSubgroup);
    return &build_spirv(x->b, opcode, x->type, VALUES(scope, value, index))->value;
}

// Up and down read from two values, as if the second's lanes followed the first's.
Value *expand_with_core_shuffle(const Expansion *x) {
    Builder *b = x->b;
    if (!target_can_use(x->l->target, "Op", SpvOpGroupNonUniformShuffle))
        return as_asked(x);
    if (x->variant == SpvOpSubgroupShuffleINTEL)
        return core_shuffle(x, SpvOpGroupNonUniformShuffle, x->args[0], x->args[1]);
    if (x->variant == SpvOpSubgroupShuffleXorINTEL)
        return core_shuffle(x, SpvOpGroupNonUniformShuffleXor, x->args[0], x->args[1]);
    Value *size = build_work_item_query(x->l, b, SpvBuiltInSubgroupMaxSize, 0);
    Value *distance = x->args[2];
    if (x->variant == SpvOpSubgroupShuffleUpINTEL)
        distance = build_binary(b, OP_SUB, size, distance);
    Value *index = build_work_item_query(x->l, b, SpvBuiltInSubgroupLocalInvocationId, 0);
    index = build_binary(b, OP_ADD, index, distance);
    Value *is_first = build_compare(b, ICMP_ULT, index, size);
    index = build_select(b, is_first, index, build_binary(b, OP_SUB, index, size));
    Value *first = core_shuffle(x, SpvOpGroupNonUniformShuffle, x->args[0], index);
    Value *second = core_shuffle(x, SpvOpGroupNonUniformShuffle, x->args[1], index);
    return build_select(b, is_first, first, second);
}
