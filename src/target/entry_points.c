// Finds a module's entry points.
#include "target/entry_points.h"

#include "ir/metadata.h"

#define HOW_TO_MARK                                                                                \
    "a function with the attribute \"hlsl.shader\"=\"compute\", \"vertex\" or \"pixel\""

void check_workgroup_size(Context *ctx, const Op *op, const uint32_t size[3]) {
    uint64_t area = (uint64_t)size[0] * size[1];
    if (!area || !size[2] || area > UINT32_MAX / size[2])
        fail_at(ctx, op, "a work-group must have from 1 to 2^32 - 1 invocations");
}

static void add(Symbol *function, EntryPoint entry) {
    function->entry_point = arena_copy(&function->module->ctx->arena, &entry, sizeof entry);
}

static void add_shader(Symbol *function, const Target *target) {
    Context *ctx = function->module->ctx;
    if (!target_has(target, SHADERS))
        fail_at(ctx, function->op,
                "'%.*s' is a shader, but the target is %s" NOTE
                "use a triple such as spirv1.6-unknown-vulkan1.3-compute, or --target-env",
                STR_ARG(symbol_name(function)), target->platform->api_name);
    if (function->value_type->count || function->value_type->element->kind != TYPE_VOID)
        fail_at(ctx, function->op,
                "the entry point '%.*s' has parameters or a result" NOTE
                "a shader's inputs and outputs are globals in address spaces 7 and 8",
                STR_ARG(symbol_name(function)));
    add(function, read_hlsl_entry_point(function));
}

void find_entry_points(Module *module, const Target *target) {
    FOR_EACH_SYMBOL (function, module) {
        if (!symbol_is_function(function))
            continue;
        if (is_hlsl_shader(function))
            add_shader(function, target);
        else if (is_kernel(function) && target_has(target, KERNELS))
            add(function, (EntryPoint){STAGE_KERNEL});
        else if (is_kernel(function) && function_is_defined(function))
            warn_at(module->ctx, function->op,
                    "the kernel '%.*s' is no entry point, since the module has a shader" NOTE
                    "compile kernels and shaders apart",
                    STR_ARG(symbol_name(function)));
    }
    if (target_has(target, LINKAGE) || next_entry_point(module->body->first))
        return;
    fail_at(module->ctx, NULL,
            "a module for %s needs an entry point" NOTE "that is a spir_kernel, or " HOW_TO_MARK,
            target->platform->api_name);
}

static const Attr *asked_sub_group_size(const Symbol *kernel) {
    return tuple_item(op_attachment(kernel->op, "!intel_reqd_sub_group_size"), 0);
}

bool asks_for_primary_sub_groups(const Symbol *kernel) {
    const Attr *size = asked_sub_group_size(kernel);
    return (uint32_t)attr_number(size) == UINT32_MAX || str_is(attr_str(size), "primary");
}

uint32_t required_sub_group_size(const Symbol *kernel) {
    return asks_for_primary_sub_groups(kernel)
               ? 0
               : (uint32_t)attr_number(asked_sub_group_size(kernel));
}
