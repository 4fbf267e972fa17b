// Discarding, helper invocations, and the other intrinsics that lowering leaves in a shader.
#include "spirv/vulkan/shaders.h"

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

bool emit_shader_call(Emitter *e, Op *call) {
    const Symbol *callee = call_callee(call);
    if (!callee || !callee->is_intrinsic)
        return false;
    if (callee->intrinsic == INTRINSIC_spv_resource_nonuniformindex) {
        define_value(e, &call->value, emit_value(e, call_arg(call, 0)));
    } else if (callee->intrinsic == INTRINSIC_spv_discard) {
        need_stage(e, SPRY_STAGE_FRAGMENT, "discard");
        require_demotion(e);
        emit_void(e, SpvOpDemoteToHelperInvocationEXT, 0, NULL);
    } else if (call->type->kind != TYPE_TOKEN) {
        fail_at(e->ctx, call, "Spry has no translation of '%.*s' for Vulkan",
                STR_ARG(symbol_name(callee)));
    }
    return true;
}
