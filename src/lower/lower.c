// The order of the passes.
#include "lower/lower.h"

bool lower_needs_all_bodies(const Lowering *l) {
    return target_is_vulkan(l->target) || has_traps(l) || has_handles_as_pointers(l);
}

void lower_module(Lowering *l) {
    refuse_unsupported_symbols(l);
    if (has_handles_as_pointers(l))
        recover_handles(l);
    if (has_traps(l))
        lower_traps(l);
    if (target_is_vulkan(l->target))
        prepare_shaders(l);
    prepare_builtins(l);
    legalize_symbols(l);
}

void lower_function(Lowering *l, Symbol *function) {
    refuse_unsupported(l, function);
    expand_constants(l, function);
    lower_blocks(l, function);
    lower_builtin_variables(l, function);
    repair_calls(l, function);
    legalize_allocas(l, function);
    infer_address_spaces(l, function);
    expand_intrinsics(l, function);
    expand_atomics(l, function);
    legalize_types(l, function);
    if (target_is_vulkan(l->target))
        lower_shader_memory(l, function);
}
