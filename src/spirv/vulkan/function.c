// The operations that a shader writes in its own way.
#include "ir/access.h"
#include "spirv/vulkan/shaders.h"
#include "target/scopes.h"

static bool is_helper_flag(Emitter *e, Value *pointer) {
    const Symbol *symbol = value_as_symbol(pointer);
    const SpryVariable *variable = symbol ? use_variable(e, symbol)->reflected : NULL;
    return variable && variable->built_in == SpvBuiltInHelperInvocation;
}

// Writes those of a load or store, and returns their count.
static uint32_t memory_operands(const Op *op, uint32_t *words) {
    words[0] = op->flags & FLAG_VOLATILE ? SpvMemoryAccessVolatileMask : 0;
    if (access_pointer(op)->type->number != SPACE_GLOBAL)
        return words[0] ? 1 : 0;
    words[0] |= SpvMemoryAccessAlignedMask;
    words[1] = (uint32_t)MIN(op_alignment(op), 1U << 31);
    return 2;
}

static void emit_access_in_shader(Emitter *e, Op *op) {
    bool stores = op->code == OP_STORE;
    Id words[4] = {pointer_id(e, op_operand(op, stores))};
    uint32_t extra = memory_operands(op, words + 1 + stores);
    if (op->ordering) {
        emit_atomic(e, op, words[0]);
    } else if (stores) {
        words[1] = emit_value(e, op_operand(op, 0));
        emit_void(e, SpvOpStore, 2 + extra, words);
    } else if (op->type == e->ctx->i1 && is_helper_flag(e, op_operand(op, 0))) {
        define_value(e, &op->value, emit_is_helper(e));
    } else {
        Id type =
            op->type->kind == TYPE_TARGET ? emit_opaque_type(e, op->type) : emit_type(e, op->type);
        Id id = emit(e, SpvOpLoad, type, 1 + extra, words);
        define_value(e, &op->value, id);
        if (op->mode == ACCESS_NON_UNIFORM)
            mark_non_uniform(e, id);
    }
}

// Whether the operation may hand plain accesses to buffers and images on to another invocation.
static bool orders_device_memory(const Op *op) {
    if (op->code != OP_SPIRV)
        return MAX(op->ordering, op->failure_ordering) > ORDERING_MONOTONIC;
    if (!is_barrier_instruction(op->instruction))
        return false;
    uint32_t position = op->instruction == SpvOpMemoryBarrier ? 1 : 2;
    return value_as_constant(op_operand(op, position))->number &
           (SpvMemorySemanticsUniformMemoryMask | IMAGE_MEMORY);
}

static void note_stage_need(Emitter *e, const Op *op) {
    if (op->instruction >= SpvOpDPdx && op->instruction <= SpvOpFwidthCoarse)
        need_stage(e, SPRY_STAGE_FRAGMENT, "a derivative");
    if (op->instruction == SpvOpKill)
        need_stage(e, SPRY_STAGE_FRAGMENT, "discard");
    if (op->instruction == SpvOpControlBarrier &&
        value_as_constant(op_operand(op, 0))->number != SpvScopeSubgroup)
        need_stage(e, SPRY_STAGE_COMPUTE, "a barrier for the work-group");
}

// Vulkan has one decoration against fusing and reassociating, so only both flags can do without it.
static bool forbids_rearranging(const Op *op) {
    uint16_t both = FLAG_CONTRACT | FLAG_REASSOC;
    if ((op->flags & both) == both)
        return false;
    // Mesa would drop a conversion to a float and back, even one that rounds.
    if (op->code == OP_SITOFP || op->code == OP_UITOFP)
        return type_scalar_bits(op_operand(op, 0)->type) >= type_scalar_bits(op->type);
    return op_info(op)->shape == SHAPE_FLOAT_BINARY ||
           (op->code == OP_EXTENDED && op->instruction == GLSLstd450Fma);
}

void emit_shader_op(Emitter *e, Op *op) {
    e->w.op = op;
    e->shaders->orders_device_memory |= orders_device_memory(op);
    note_device_features(e, op);
    if (op->code == OP_SPIRV)
        note_stage_need(e, op);
    if (emit_texel_access(e, op))
        return;
    if (op->code == OP_LOAD || op->code == OP_STORE || op->code == OP_ATOMICRMW ||
        op->code == OP_CMPXCHG) {
        emit_access_in_shader(e, op);
    } else if (op->code == OP_SPIRV && op->instruction == SpvOpAccessChain) {
        emit_access_chain(e, op);
    } else if (op->code == OP_SPIRV && op->instruction == SpvOpConvertUToPtr) {
        emit_device_pointer(e, op);
    } else if (op->code == OP_SPIRV && op->instruction == SpvOpArrayLength) {
        Id block = pointer_id(e, op_operand(op, 0));
        define_value(e, &op->value,
                     emit(e, SpvOpArrayLength, emit_type(e, op->type), WORDS(block, 0)));
    } else if (op->code == OP_SPIRV && op->instruction == SpvOpIsHelperInvocationEXT) {
        define_value(e, &op->value, emit_is_helper(e));
    } else if (op->code != OP_CALL) {
        emit_op(e, op);
        if (forbids_rearranging(op))
            decorate(&e->w, emit_value(e, &op->value), SpvDecorationNoContraction, 0, NULL);
    } else if (!emit_shader_call(e, op)) {
        emit_op(e, op);
    }
}
