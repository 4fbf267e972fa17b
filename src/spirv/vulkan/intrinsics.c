// The llvm.spv.* intrinsics that depend on where an invocation is, or on other invocations.
#include "ir/mangling.h"
#include "spirv/vulkan/shaders.h"

typedef struct Rule Rule;
// Returns the result, or 0 if there is none.
typedef Id Handler(Emitter *e, const Op *call, const Rule *rule);

struct Rule {
    Handler *handler;
    uint32_t code, variant;
};

static Id argument(Emitter *e, const Op *call, uint32_t position) {
    return emit_value(e, call_arg(call, position));
}

static Id nothing(Emitter *e, const Op *call, const Rule *rule) {
    (void)e, (void)call, (void)rule;
    return 0;
}

static Id first_argument(Emitter *e, const Op *call, const Rule *rule) {
    (void)rule;
    return argument(e, call, 0);
}

// ---- Places. The code is a built-in.

static Id scalar_built_in(Emitter *e, const Op *call, const Rule *rule) {
    (void)call;
    return load_built_in(e, rule->code, e->ctx->i32);
}

static Id workgroup_size(Emitter *e) {
    const Symbol *entry = NULL;
    FOR_EACH_ENTRY_POINT (function, e->module) {
        if (e->function->entry_point && function != e->function)
            continue;
        if (entry && memcmp(entry->entry_point->size, function->entry_point->size, 12) != 0)
            fail_at(e->ctx, e->w.op,
                    "the work-group's size is asked for outside an entry point, and this module "
                    "has several");
        entry = function;
    }
    const uint32_t *size = entry->entry_point->size;
    Attr *parts[3];
    for (int i = 0; i < 3; i++)
        parts[i] = const_int(e->ctx, e->ctx->i32, size[i]);
    return emit_constant(e, const_aggregate(e->ctx, type_vector(e->ctx, e->ctx->i32, 3), parts));
}

// The variant is set if it is multiplied by the work-group's size.
static Id vector_built_in(Emitter *e, const Op *call, const Rule *rule) {
    Type *vector = type_vector(e->ctx, e->ctx->i32, 3);
    Id all = rule->code == SpvBuiltInWorkgroupSize  ? workgroup_size(e)
             : rule->code == SpvBuiltInGlobalOffset ? emit_constant(e, const_zero(e->ctx, vector))
                                                    : load_built_in(e, rule->code, vector);
    if (rule->variant)
        all = emit(e, SpvOpIMul, emit_type(e, vector), WORDS(all, workgroup_size(e)));
    const Attr *axis = value_as(call_arg(call, 0), ATTR_INTEGER);
    if (!type_is_integer(call->type) || type_is_bool(call->type) || (axis && axis->number > 2))
        fail_at(e->ctx, call, "this needs an axis of 0, 1 or 2, and gives one integer");
    Id word = emit_type(e, e->ctx->i32);
    Id one = axis ? emit(e, SpvOpCompositeExtract, word, WORDS(all, (uint32_t)axis->number))
                  : emit(e, SpvOpVectorExtractDynamic, word, WORDS(all, argument(e, call, 0)));
    return call->type == e->ctx->i32 ? one
                                     : emit(e, SpvOpUConvert, emit_type(e, call->type), 1, &one);
}

// ---- Barriers. The code has the kinds of memory; the variant is set if invocations wait.

enum {
    SHARED = SpvMemorySemanticsWorkgroupMemoryMask,
    DEVICE = SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsImageMemoryMask,
};

static Id barrier(Emitter *e, const Op *call, const Rule *rule) {
    (void)call;
    const Id words[] = {emit_u32(e, SpvScopeWorkgroup),
                        emit_u32(e, rule->code & DEVICE ? SpvScopeDevice : SpvScopeWorkgroup),
                        emit_u32(e, rule->code | SpvMemorySemanticsAcquireReleaseMask)};
    e->shaders->orders_device_memory |= (rule->code & DEVICE) != 0;
    if (rule->variant || rule->code == SHARED)
        need_stage(e, SPRY_STAGE_COMPUTE, "a barrier for the work-group");
    emit_void(e, rule->variant ? SpvOpControlBarrier : SpvOpMemoryBarrier, 2 + rule->variant,
              words + !rule->variant);
    return 0;
}

// ---- Fragments

// Lowering chooses demotion where results depend on it, so its extension is declared unasked.
static void require_demotion(Emitter *e) {
    if (e->w.version < SPIRV_VERSION(1, 6))
        declare_extension(&e->w, SPV_EXT_demote_to_helper_invocation);
    require_capability(&e->w, SpvCapabilityDemoteToHelperInvocationEXT);
}

// The built-in follows a demotion only from SPIR-V 1.6 on, where it is Volatile.
Id emit_is_helper(Emitter *e) {
    if (!discard_demotes(e) || e->w.version >= SPIRV_VERSION(1, 6))
        return load_built_in(e, SpvBuiltInHelperInvocation, e->ctx->i1);
    require_demotion(e);
    return emit(e, SpvOpIsHelperInvocationEXT, emit_type(e, e->ctx->i1), 0, NULL);
}

// Otherwise the block ends here, with OpKill.
static Id discard(Emitter *e, const Op *call, const Rule *rule) {
    (void)call, (void)rule;
    need_stage(e, SPRY_STAGE_FRAGMENT, "discard");
    if (discard_demotes(e)) {
        require_demotion(e);
        emit_void(e, SpvOpDemoteToHelperInvocationEXT, 0, NULL);
    }
    return 0;
}

// Vulkan takes derivatives only of 32-bit floats.
static Id derivative(Emitter *e, const Op *call, const Rule *rule) {
    need_stage(e, SPRY_STAGE_FRAGMENT, "a derivative");
    require_for_opcode(e, rule->code);
    Type *floats = type_shaped_like(e->ctx, call->type, e->ctx->f32);
    Id value = argument(e, call, 0);
    if (floats != call->type)
        value = emit(e, SpvOpFConvert, emit_type(e, floats), 1, &value);
    value = emit(e, rule->code, emit_type(e, floats), 1, &value);
    return floats == call->type ? value
                                : emit(e, SpvOpFConvert, emit_type(e, call->type), 1, &value);
}

// ---- Waves

// The scope goes before the operands.
static Id emit_wave(Emitter *e, SpvOp opcode, Type *type, uint32_t count, const Id *operands) {
    if (!type_scalar_bits(type))
        fail_at(e->ctx, e->w.op, "a wave operation takes only numbers and vectors, not %s",
                type_text(e->ctx, type));
    require_for_opcode(e, opcode);
    Id words[3] = {emit_u32(e, SpvScopeSubgroup)};
    copy_bytes(words + 1, operands, count * sizeof(Id));
    return emit(e, opcode, emit_type(e, type), count + 1, words);
}

static Id wave(Emitter *e, const Op *call, const Rule *rule) {
    Id operands[2] = {0};
    for (uint32_t i = 0; i < call_arg_count(call); i++)
        operands[i] = argument(e, call, i);
    return emit_wave(e, rule->code, call->type, call_arg_count(call), operands);
}

// HLSL compares each element apart.
static Id all_equal(Emitter *e, const Op *call, const Rule *rule) {
    Type *type = call_arg(call, 0)->type;
    if (!type_is_vector(type))
        return wave(e, call, rule);
    Id lanes[4];
    Id whole = argument(e, call, 0), result = emit_type(e, call->type);
    for (uint32_t i = 0; i < type_lanes(type) && i < COUNT_OF(lanes); i++) {
        Id lane = emit(e, SpvOpCompositeExtract, emit_type(e, type->element), WORDS(whole, i));
        lanes[i] = emit_wave(e, rule->code, e->ctx->i1, 1, &lane);
    }
    return emit(e, SpvOpCompositeConstruct, result, MIN(type_lanes(type), 4U), lanes);
}

// The variant is the direction.
static Id quad_swap(Emitter *e, const Op *call, const Rule *rule) {
    Id value = argument(e, call, 0);
    return emit_wave(e, SpvOpGroupNonUniformQuadSwap, call->type,
                     WORDS(value, emit_u32(e, rule->variant)));
}

// In these two, the variant is the group operation.
static Id count_bits(Emitter *e, const Op *call, const Rule *rule) {
    Id votes = emit_wave(e, SpvOpGroupNonUniformBallot, type_vector(e->ctx, e->ctx->i32, 4),
                         WORDS(argument(e, call, 0)));
    return emit_wave(e, SpvOpGroupNonUniformBallotBitCount, call->type,
                     WORDS(rule->variant, votes));
}

// The code is the instruction for integers.
static Id combine(Emitter *e, const Op *call, const Rule *rule) {
    SpvOp opcode = rule->code;
    Type *scalar = type_scalar(call->type);
    if (type_is_bool(scalar) && opcode < SpvOpGroupNonUniformBitwiseAnd)
        fail_at(e->ctx, call, "a wave cannot do arithmetic on i1");
    if (type_is_bool(scalar))
        opcode += SpvOpGroupNonUniformLogicalAnd - SpvOpGroupNonUniformBitwiseAnd;
    else if (type_is_float(scalar) && opcode <= SpvOpGroupNonUniformIMul)
        opcode += SpvOpGroupNonUniformFAdd - SpvOpGroupNonUniformIAdd;
    else if (type_is_float(scalar))
        opcode =
            opcode < SpvOpGroupNonUniformSMax ? SpvOpGroupNonUniformFMin : SpvOpGroupNonUniformFMax;
    return emit_wave(e, opcode, call->type, WORDS(rule->variant, argument(e, call, 0)));
}

#define RULE(name, handler, code, variant) [INTRINSIC_##name] = {handler, code, variant}
#define REDUCE(name, opcode)                                                                       \
    RULE(spv_wave_##name, combine, SpvOpGroupNonUniform##opcode, SpvGroupOperationReduce)
#define PREFIX(name, opcode)                                                                       \
    RULE(spv_wave_##name, combine, SpvOpGroupNonUniform##opcode, SpvGroupOperationExclusiveScan)

static const Rule rules[INTRINSIC_COUNT] = {
    RULE(experimental_convergence_anchor, nothing, 0, 0),
    RULE(experimental_convergence_entry, nothing, 0, 0),
    RULE(experimental_convergence_loop, nothing, 0, 0),
    RULE(spv_resource_nonuniformindex, first_argument, 0, 0),

    RULE(spv_thread_id, vector_built_in, SpvBuiltInGlobalInvocationId, 0),
    RULE(spv_thread_id_in_group, vector_built_in, SpvBuiltInLocalInvocationId, 0),
    RULE(spv_group_id, vector_built_in, SpvBuiltInWorkgroupId, 0),
    RULE(spv_num_workgroups, vector_built_in, SpvBuiltInNumWorkgroups, 0),
    RULE(spv_global_size, vector_built_in, SpvBuiltInNumWorkgroups, 1),
    RULE(spv_workgroup_size, vector_built_in, SpvBuiltInWorkgroupSize, 0),
    RULE(spv_global_offset, vector_built_in, SpvBuiltInGlobalOffset, 0),
    RULE(spv_flattened_thread_id_in_group, scalar_built_in, SpvBuiltInLocalInvocationIndex, 0),
    RULE(spv_num_subgroups, scalar_built_in, SpvBuiltInNumSubgroups, 0),
    RULE(spv_subgroup_id, scalar_built_in, SpvBuiltInSubgroupId, 0),
    RULE(spv_subgroup_local_invocation_id, scalar_built_in, SpvBuiltInSubgroupLocalInvocationId, 0),
    RULE(spv_subgroup_size, scalar_built_in, SpvBuiltInSubgroupSize, 0),
    RULE(spv_subgroup_max_size, scalar_built_in, SpvBuiltInSubgroupSize, 0),
    RULE(spv_wave_get_lane_count, scalar_built_in, SpvBuiltInSubgroupSize, 0),

    RULE(spv_group_memory_barrier, barrier, SHARED, 0),
    RULE(spv_group_memory_barrier_with_group_sync, barrier, SHARED, 1),
    RULE(spv_device_memory_barrier, barrier, DEVICE, 0),
    RULE(spv_device_memory_barrier_with_group_sync, barrier, DEVICE, 1),
    RULE(spv_all_memory_barrier, barrier, SHARED | DEVICE, 0),
    RULE(spv_all_memory_barrier_with_group_sync, barrier, SHARED | DEVICE, 1),

    RULE(spv_discard, discard, 0, 0),
    RULE(spv_ddx, derivative, SpvOpDPdx, 0),
    RULE(spv_ddx_coarse, derivative, SpvOpDPdxCoarse, 0),
    RULE(spv_ddx_fine, derivative, SpvOpDPdxFine, 0),
    RULE(spv_ddy, derivative, SpvOpDPdy, 0),
    RULE(spv_ddy_coarse, derivative, SpvOpDPdyCoarse, 0),
    RULE(spv_ddy_fine, derivative, SpvOpDPdyFine, 0),
    RULE(spv_fwidth, derivative, SpvOpFwidth, 0),

    RULE(spv_wave_all, wave, SpvOpGroupNonUniformAll, 0),
    RULE(spv_wave_any, wave, SpvOpGroupNonUniformAny, 0),
    RULE(spv_wave_ballot, wave, SpvOpGroupNonUniformBallot, 0),
    RULE(spv_wave_is_first_lane, wave, SpvOpGroupNonUniformElect, 0),
    RULE(spv_wave_readlane, wave, SpvOpGroupNonUniformShuffle, 0),
    RULE(spv_wave_all_equal, all_equal, SpvOpGroupNonUniformAllEqual, 0),
    RULE(spv_wave_active_countbits, count_bits, 0, SpvGroupOperationReduce),
    RULE(spv_subgroup_prefix_bit_count, count_bits, 0, SpvGroupOperationExclusiveScan),
    RULE(spv_quad_read_across_x, quad_swap, 0, 0),
    RULE(spv_quad_read_across_y, quad_swap, 0, 1),
    RULE(spv_quad_read_across_diagonal, quad_swap, 0, 2),
    REDUCE(reduce_sum, IAdd),
    REDUCE(product, IMul),
    REDUCE(reduce_min, SMin),
    REDUCE(reduce_umin, UMin),
    REDUCE(reduce_max, SMax),
    REDUCE(reduce_umax, UMax),
    REDUCE(reduce_and, BitwiseAnd),
    REDUCE(reduce_or, BitwiseOr),
    REDUCE(reduce_xor, BitwiseXor),
    PREFIX(prefix_sum, IAdd),
    PREFIX(prefix_product, IMul),
};

bool emit_shader_call(Emitter *e, Op *call) {
    const Symbol *callee = call_callee(call);
    if (!callee || function_is_defined(callee))
        return false;
    const Rule *rule = &rules[callee->intrinsic < INTRINSIC_COUNT ? callee->intrinsic : 0];
    Id id = 0;
    if (rule->handler)
        id = rule->handler(e, call, rule);
    else if (callee->is_intrinsic)
        fail_at(e->ctx, call, "Spry has no translation of '%.*s' for Vulkan",
                STR_ARG(symbol_name(callee)));
    else if (str_is(symbol_name(callee), "__hlsl_wave_get_lane_index") && call->type == e->ctx->i32)
        id = load_built_in(e, SpvBuiltInSubgroupLocalInvocationId, call->type);
    else if (str_is(unmangled_name(symbol_name(callee)), "__spirv_SpecConstant"))
        id = use_specialization_constant(e, call);
    else
        return false;
    define_value(e, &call->value, id);
    return true;
}
