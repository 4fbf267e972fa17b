// Brings a module of shaders to where each pointer and handle is a value that leads to its root.
#include "lower/shader/passes.h"

static void check_entries(const Lowering *l) {
    const Symbol *kernel = NULL;
    bool has_entry = false;
    FOR_EACH_SYMBOL (symbol, l->module) {
        if (!symbol_is_function(symbol))
            continue;
        if (!kernel && symbol->convention == CONVENTION_SPIR_KERNEL)
            kernel = symbol;
        if (!is_shader_entry(symbol))
            continue;
        has_entry = true;
        if (symbol->value_type->count || symbol->value_type->element->kind != TYPE_VOID)
            fail_at(l->ctx, symbol->op,
                    "the entry point '%.*s' has parameters or a result" NOTE
                    "a shader's inputs and outputs are globals in address spaces 7 and 8",
                    STR_ARG(symbol_name(symbol)));
    }
    if (!has_entry && kernel)
        fail_at(l->ctx, kernel->op,
                "'%.*s' is an OpenCL kernel, but the target is Vulkan" NOTE
                "Vulkan's entry points have the attribute \"hlsl.shader\"",
                STR_ARG(symbol_name(kernel)));
    if (!has_entry)
        fail_at(
            l->ctx, NULL,
            "a module for Vulkan needs an entry point" NOTE
            "give a function the attribute \"hlsl.shader\"=\"compute\", \"vertex\" or \"pixel\"");
}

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
    check_entries(l);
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
        if (has_reference_global && is_shader_entry(function))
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
