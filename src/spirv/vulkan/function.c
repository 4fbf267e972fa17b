// The operations that a shader writes in its own way.
#include "ir/access.h"
#include "ir/rewrite/cleanup.h"
#include "spirv/vulkan/shaders.h"
#include "target/matrices.h"
#include "target/scopes.h"

// Null unless the access is to the whole of an input or output, as each access to one is.
static const SpryVariable *stage_variable(Emitter *e, const Op *access) {
    const Symbol *symbol = value_as_symbol(access_pointer(access));
    const SpryVariable *variable = symbol ? use_variable(e, symbol)->reflected : NULL;
    return variable && variable->kind >= SPRY_VARIABLE_INPUT ? variable : NULL;
}

// Writes those of a load or store, and returns their count.
static uint32_t memory_operands(const Emitter *e, const Op *op, uint32_t *words) {
    uint64_t space = access_pointer(op)->type->number;
    words[0] = op->flags & FLAG_VOLATILE ? SpvMemoryAccessVolatileMask : 0;
    if (has_vulkan_memory_model(e->module) &&
        (space == SPACE_GLOBAL || space == SPACE_LOCAL || space == SPACE_STORAGE_BUFFER))
        words[0] |= SpvMemoryAccessNonPrivatePointerMask;
    if (space != SPACE_GLOBAL)
        return words[0] ? 1 : 0;
    words[0] |= SpvMemoryAccessAlignedMask;
    words[1] = (uint32_t)MIN(op_alignment(op), 1U << 31);
    return 2;
}

static void emit_access_in_shader(Emitter *e, Op *op) {
    bool stores = op->code == OP_STORE;
    Id words[4] = {pointer_id(e, op_operand(op, stores))};
    uint32_t extra = memory_operands(e, op, words + 1 + stores);
    const SpryVariable *variable = stage_variable(e, op);
    bool is_signed = variable && variable->is_signed;
    if (op->ordering) {
        emit_atomic(e, op, words[0]);
    } else if (stores) {
        words[1] = emit_value(e, op_operand(op, 0));
        if (is_signed)
            words[1] = emit_sign_change(e, words[1], access_type(op), true);
        emit_void(e, SpvOpStore, 2 + extra, words);
    } else if (op->type == e->ctx->i1 && variable &&
               variable->built_in == SpvBuiltInHelperInvocation) {
        define_value(e, &op->value, emit_is_helper(e));
    } else if (is_signed) {
        Id id = emit(e, SpvOpLoad, emit_signed_type(e, op->type), 1 + extra, words);
        define_value(e, &op->value, emit_sign_change(e, id, op->type, false));
    } else {
        Id type = op->type->kind == TYPE_TARGET && !is_matrix(op->type)
                      ? emit_opaque_type(e, op->type)
                      : emit_type(e, op->type);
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
        need_derivatives(e, "a derivative");
    if (is_matrix_access(op))
        need_stage(e, SPRY_STAGE_COMPUTE, "a cooperative matrix");
    if (op->instruction == SpvOpKill)
        need_stage(e, SPRY_STAGE_FRAGMENT, "discard");
    if (op->instruction == SpvOpControlBarrier &&
        value_as_constant(op_operand(op, 0))->number != SpvScopeSubgroup)
        need_stage(e, SPRY_STAGE_COMPUTE, "a barrier for the work-group");
}

enum { LONGEST_TRACE = 32 };

static bool only_moves_lanes(const Op *op) {
    return op->code == OP_INSERTELEMENT || op->code == OP_EXTRACTELEMENT ||
           op->code == OP_SHUFFLEVECTOR || op->code == OP_SELECT || op->code == OP_FREEZE ||
           (op->code == OP_SPIRV && op->instruction == SpvOpCompositeConstruct);
}

// Whether a driver may see the float become an integer again, by way of exact operations alone.
static bool may_convert_back(const Value *value, uint32_t *steps) {
    const uint16_t loose = FLAG_REASSOC | FLAG_NSZ;
    FOR_EACH_USE (use, value) {
        const Op *user = use->user;
        if ((user->flags & loose) == loose && op_info(user)->allowed_flags == FLAGS_FAST &&
            !only_moves_lanes(user))
            continue;
        if (++*steps > LONGEST_TRACE)
            return true;
        const Value *next = only_moves_lanes(user) ? &user->value : use_destination(use);
        if (next ? may_convert_back(next, steps)
                 : user->code != OP_STORE || access_pointer(user)->type->number != SPACE_OUTPUT)
            return true;
    }
    return false;
}

// Vulkan has one decoration against fusing and reassociating. What may be reassociated has no
// rounding of its own to keep, so it does without, unless the options forbid fusing.
static bool forbids_rearranging(Emitter *e, const Op *op) {
    // Mesa would drop a conversion to a float and back, even one that rounds.
    if (op->code == OP_SITOFP || op->code == OP_UITOFP)
        return type_scalar_bits(op_operand(op, 0)->type) >= type_scalar_bits(op->type) &&
               e->shaders->converts_to_integers && may_convert_back(&op->value, &(uint32_t){0});
    if (op->flags & FLAG_REASSOC && e->target->contraction != CONTRACTION_OFF)
        return false;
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
        if (forbids_rearranging(e, op))
            decorate(&e->w, emit_value(e, &op->value), SpvDecorationNoContraction, 0, NULL);
    } else if (!emit_shader_call(e, op)) {
        emit_op(e, op);
    }
}
