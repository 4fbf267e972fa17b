// The order of the passes.
#include "lower/lower.h"

bool lower_needs_all_bodies(const Lowering *l) {
    return target_has(l->target, LOGICAL_POINTERS) || has_traps(l) || has_handles_as_pointers(l) ||
           has_c_library_calls(l) || has_initialized_local_memory(l) ||
           has_flat_kernel_pointers(l) || has_dynamic_local_memory(l);
}

void lower_function(Lowering *l, Symbol *function) {
    refuse_unsupported(l, function);
    expand_constants(l, function);
    lower_blocks(l, function);
    lower_builtin_variables(l, function);
    repair_calls(l, function);
    lower_handle_choices(l, function);
    legalize_allocas(l, function);
    infer_address_spaces(l, function);
    override_contraction(l, function);
    if (function->traits & HAS_DECORATED_CAST)
        expand_decorated_casts(l, function);
    expand_intrinsics(l, function);
    expand_atomics(l, function);
    end_swap_loops_in_helpers(function);
    fit_ordering(l, function);
    guard_poison(l, function);
    legalize_types(l, function);
    if (target_has(l->target, LOOSE_ARITHMETIC))
        make_arithmetic_exact(l, function);
}

void lower_module(Lowering *l) {
    FOR_EACH_ENTRY_POINT (function, l->module)
        l->has_graphics_stage |= function->entry_point->stage > STAGE_COMPUTE;
    refuse_unsupported_symbols(l);
    run_constructors(l);
    if (has_c_library_calls(l))
        replace_c_library_calls(l);
    if (has_handles_as_pointers(l))
        recover_handles(l);
    if (target_has(l->target, LOGICAL_POINTERS)) {
        prepare_shaders(l);
    } else {
        lower_kernel_pointers(l);
        lower_traps(l);
        lower_dynamic_local_memory(l);
        fill_local_memory(l);
    }
    prepare_builtins(l);
    legalize_symbols(l);
    if (!target_has(l->target, LOGICAL_POINTERS))
        return;
    request_float_controls(l);
    // A shader's variables take their types from the accesses in all functions.
    FOR_EACH_SYMBOL (function, l->module)
        if (symbol_is_function(function) && function_is_defined(function))
            lower_function(l, function);
    lower_shader_memory(l);
    choose_how_to_discard(l);
}
