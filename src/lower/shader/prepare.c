// Brings a module of shaders to where each pointer and handle is a value that leads to its root.
#include "lower/shader/passes.h"

// These mention pointers without needing them, which would keep variables in memory.
static bool is_marker(const Op *op) {
    switch (called_intrinsic(op)) {
    case INTRINSIC_lifetime_start:
    case INTRINSIC_lifetime_end:
    case INTRINSIC_invariant_start:
    case INTRINSIC_invariant_end:
    case INTRINSIC_assume:
    case INTRINSIC_experimental_noalias_scope_decl:
        return true;
    default:
        return op->code == OP_DEBUG;
    }
}

static void simplify_calls(Context *ctx, Symbol *function) {
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP_SAFE (op, block) {
            if (is_marker(op))
                op_replace(ctx, op, op_has_result(op) ? &const_poison(ctx, op->type)->value : NULL);
            else if (called_intrinsic(op) == INTRINSIC_threadlocal_address)
                op_replace(ctx, op, call_arg(op, 0));
            else if (called_intrinsic(op))
                simplify_shader_intrinsic(function, op);
        }
    }
}

void prepare_shaders(Lowering *l) {
    inline_for_shaders(l);
    lower_traps(l);
    fill_local_memory(l);
    bool has_reference_global = false;
    FOR_EACH_SYMBOL (global, l->module)
        has_reference_global |= is_reference_global(l->ctx, global);
    FOR_EACH_SYMBOL (function, l->module) {
        if (!symbol_is_function(function) || !function_is_defined(function))
            continue;
        remove_unreachable_blocks(function);
        if ((function->traits & HAS_INTRINSIC) || function_has_op(function, OP_DEBUG))
            simplify_calls(l->ctx, function);
        if (has_reference_global && function->entry_point)
            localize_globals(l, function);
        split_aggregates(l, function);
        promote_stack_slots(l, function);
        if (expand_transfers(function, true))
            promote_stack_slots(l, function);
        if (deals_in_references(function))
            function_refresh(function);
    }
    FOR_EACH_SYMBOL (global, l->module)
        if (is_reference_global(l->ctx, global))
            symbol_remove(global);
}
