// Gives each root a type that its accesses fit, and turns those into access chains. blocks/ does so
// where a shader's buffer can keep its declared type, and storage/ for all others.
//
//   @w = global [8 x i8]                    =>   @w = global { i32, float }
//   store i32 2, ptr @w                          store i32 2, ptr (spirv AccessChain @w, 0)
//   %p = getelementptr i8, ptr @w, i32 4         %p = spirv AccessChain (ptr @w, i32 1)
//   store float 1.0, ptr %p                      store float 1.0, ptr %p
#include "lower/logical/blocks/blocks.h"
#include "lower/logical/storage/storage.h"

static void measure(Storage *s) {
    Type *open = open_array(s->root->declared);
    s->size =
        (s->root->space == SPACE_UNIFORM ? packed_size : layout_size)(s->layout, s->root->declared);
    if ((s->root->space == SPACE_STORAGE_BUFFER || s->root->bound) && open)
        s->element_size = MAX(layout_size(s->layout, open->element), 1U);
    if (s->size > INT32_MAX)
        fail_at(s->layout->ctx, &s->root->source, "this variable is larger than 2 GiB");
}

static bool has_matrices(const Root *root) {
    for (uint32_t i = 0; i < root->uses.count; i++)
        if (is_matrix_access(root->uses.items[i].op))
            return true;
    return false;
}

static void settle_bound_root(Root *root) {
    root->descriptor.is_writable = !is_only_read(root);
    for (uint32_t i = 0; i < root->uses.count; i++)
        root->uses.items[i].at.constant += root->bound->offset;
}

static void build_records(Roots *roots, Storage *s) {
    Arena *arena = arena_open(roots->l->ctx->host);
    choose_records(roots, s, arena);
    s->variable = make_storage_variable(roots, s, arena);
    rewrite_root_uses(s);
    arena_close(arena);
}

static void build_storage(Roots *roots, Root *root) {
    if (root->bound && !root->descriptor.is_twin)
        settle_bound_root(root);
    Storage s = {.root = root, .layout = &roots->l->module->layout};
    s.has_matrices = has_vulkan_memory_model(roots->l->module) && has_matrices(root);
    measure(&s);
    s.is_shaders_block =
        space_has_explicit_layout(root->space) && !roots->l->module->shader->program;
    bool is_bytes = s.element_size == 1 && !s.size; // as a byte-address buffer is
    const BlockPart *members = s.is_shaders_block && !is_bytes ? declared_block(roots, root) : NULL;
    if (!members || root->descriptor.is_twin || s.has_matrices ||
        !build_declared_storage(roots, root, members))
        build_records(roots, &s);
    if (root->function)
        return;
    root->variable->members = members;
    root->variable->size = s.element_size ? s.element_size : s.size;
}

static bool only_reads(const Op *op) {
    return (is_plain_load(op) && !(op->flags & FLAG_VOLATILE)) || derives_address(op) ||
           (op->code == OP_SPIRV && op->instruction == SpvOpAccessChain);
}

static void remove_pointers(Symbol *function) {
    remove_dead_code(function, only_reads);
    Block *entry = function_body(function)->first;
    for (uint32_t i = entry->arg_count; i-- > 0;)
        if (type_is_pointer(entry->args[i]->type))
            block_remove_arg(function->module->ctx, entry, i);
}

void lower_shader_memory(Lowering *l) {
    Roots roots = {l, .arena = arena_open(l->ctx->host)};
    if (!l->module->shader)
        l->module->shader = NEW(l->arena, ShaderInterface);
    resolve_functions(&roots);
    for (uint32_t i = 0; i < roots.all.count; i++)
        if (roots.all.items[i]->uses.count)
            build_storage(&roots, roots.all.items[i]);
    assign_bindings(&roots);
    remove_pins(&roots, 0);
    FOR_EACH_SYMBOL (function, l->module)
        if (symbol_is_function(function) && function_is_defined(function))
            remove_pointers(function);
    arena_close(roots.arena);
}
