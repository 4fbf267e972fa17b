// Turns kernels into compute shaders with clspv's interface. Nothing after it but the reflection
// knows that there was a kernel.
//
//   define spir_kernel void @k(ptr addrspace(1) %out, i32 %n)
//   =>  @out = external addrspace(1) global i8       ; the storage buffer at set 0, binding 0
//       define void @k() {
//         %n = load i32, ptr addrspace(13) getelementptr (i8, @push_constants, i32 12)
//
// Descriptor sets come in the order in which clvk makes them, each only if it is needed: literal
// samplers, arguments, the program's data, and the buffer for printf.
#include "lower/kernels/kernels.h"

bool has_kernels(const Lowering *l) {
    FOR_EACH_ENTRY_POINT (function, l->module)
        if (is_entry_point_of(function, STAGE_KERNEL))
            return true;
    return false;
}

// The IDs of the program's own specialisation constants stay as they are.
static uint32_t first_free_constant_id(const Interfaces *in) {
    uint32_t id = 0;
    for (uint32_t i = 0; i < in->functions.count; i++) {
        const Symbol *function = in->functions.items[i];
        if (!function_has_op(function, OP_SPIRV))
            continue;
        FOR_EACH_BLOCK (block, function_body(function))
            FOR_EACH_OP (op, block)
                if (is_instruction(op, SpvOpSpecConstant))
                    id = MAX(id, op_literal(op, 0) + 1);
    }
    return id;
}

static void list_functions(Interfaces *in) {
    FOR_EACH_SYMBOL (function, in->l->module) {
        if (!symbol_is_function(function) || !function_body(function)->first)
            continue;
        vec_push(in->arena, &in->functions, function);
        if (!function->entry_point)
            continue;
        if (!symbol_name(function).length)
            fail_at(in->ctx, function->op, "a kernel needs a name");
        if (function->value_type->element->kind != TYPE_VOID)
            fail_at(in->ctx, function->op, "the kernel '%.*s' has a result",
                    STR_ARG(symbol_name(function)));
        vec_push(in->l->arena, &in->program->kernels,
                 (Kernel){function, function->value_type->count});
    }
}

static Entry *begin_entries(Interfaces *in) {
    Entry *entries = NEW_ARRAY(in->arena, Entry, in->program->kernels.count);
    for (uint32_t i = 0; i < in->program->kernels.count; i++) {
        Kernel *kernel = &in->program->kernels.items[i];
        if (trace_handles(in->l, kernel->function))
            in->argument_set = 1;
        Symbol *block =
            module_add(in->l->module, OP_GLOBAL, STR(""), in->ctx->i32, SPACE_PUSH_CONSTANT);
        block->op->origin = kernel->function->op->origin;
        entries[i] = (Entry){kernel, block};
        map_slot(in->arena, &in->entries, KEY(kernel->function))->pointer = &entries[i];
    }
    in->data_set = in->argument_set + 1;
    return entries;
}

static void finish_entry(Interfaces *in, Entry *entry) {
    Symbol *function = entry->kernel->function;
    copy_launch_values(in, entry);
    entry->push_size = in->push_size;
    lower_images(in, entry);
    entry->b = builder_before(function, function_body(function)->first->first);
    lower_parameters(in, entry);
    entry->push_constants->value_type =
        type_array(in->ctx, in->ctx->i32, entry->push_size / WORD_BYTES);
    function->convention = CONVENTION_SPIR_FUNC;
    function->entry_point->stage = STAGE_COMPUTE;
    const uint32_t *size =
        entry->kernel->required_size[0] ? entry->kernel->required_size : in->program->default_size;
    memcpy(function->entry_point->size, size, sizeof function->entry_point->size);
}

void lower_kernel_interfaces(Lowering *l) {
    Interfaces in = {l, l->ctx, arena_open(l->ctx->host), NEW(l->arena, KernelProgram),
                     .has_addresses = target_has(l->target, DEVICE_ADDRESSES)};
    if (in.has_addresses && l->target->pointer_bits != 64)
        fail_at(l->ctx, NULL,
                "--physical-storage-buffers needs pointers of 64 bits" NOTE
                "compile the source for spir64 or spirv64");
    l->module->shader = NEW(l->arena, ShaderInterface);
    l->module->shader->program = in.program;
    list_functions(&in);
    read_properties(&in);
    Entry *entries = begin_entries(&in);

    in.program->size_id = first_free_constant_id(&in);
    in.next_constant_id = in.program->size_id + 3;
    add_argument(&in, NULL,
                 (SpryArgument){SPRY_SUPPLY_LOCAL_SIZE, SPRY_PLACE_SPECIALIZATION, NO_ORDINAL,
                                .constant_id = in.program->size_id});
    // A host splits a launch only for a module that asks where each part starts.
    if (!is_chosen(&in, SPRY_INTERFACE_ONE_DISPATCH))
        launch_value(&in, NULL, SPRY_SUPPLY_REGION_OFFSET);
    for (uint32_t i = 0; i < in.functions.count; i++)
        lower_launch_values(&in, in.functions.items[i]);
    lower_printf_calls(&in);
    place_variables(&in);
    for (uint32_t i = 0; i < in.program->kernels.count; i++)
        finish_entry(&in, &entries[i]);
    arena_close(in.arena);
}
