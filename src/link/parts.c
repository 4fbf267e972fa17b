// The modules that are linked: where each came from, whether it fits, and reading from it.
//
// Each source has its own range of origins, so an operation still knows its file after inlining.
// Readers count from zero, so what they make is moved into the range afterwards.
#include "link/linker.h"

#include "ir/verify.h"
#include "llvm/llvm.h"

Linker *link_create(Context *ctx, bool is_for_text) {
    Arena *arena = arena_open(ctx->host);
    Linker *k = NEW(arena, Linker);
    *k = (Linker){ctx, arena, .is_for_text = is_for_text};
    return k;
}

Part *part_of(const Linker *k, const Symbol *symbol) {
    return map_get(&k->parts_by_module, KEY(symbol->home)).pointer;
}

const char *file_of(Linker *k, const Symbol *symbol) {
    return arena_copy_str(k->arena, part_of(k, symbol)->source.name).data;
}

static void move_origins(Symbol *function, uint32_t start) {
    FOR_EACH_BLOCK (block, function_body(function)) {
        for (uint32_t i = 0; i < block->arg_count; i++)
            block->args[i]->origin += start;
        FOR_EACH_OP (op, block)
            op->origin += start;
    }
}

void load_from_part(Linker *k, Symbol *function) {
    if (!function->pending_body || function->home == k->module) {
        function_load(function);
        return;
    }
    const Source *source = &part_of(k, function)->source;
    k->ctx->source = (Source){source->name, source->text};
    function->op->origin -= source->start;
    function_load(function);
    function->op->origin += source->start;
    move_origins(function, source->start);
    k->ctx->source = k->parts.items[0]->source;
}

static bool states_layout(const Module *module) {
    return module->triple.length || module->layout_text.length;
}

// LLVM's releases spell one layout in several ways, so the texts cannot be compared.
static bool have_same_layout(Module *a, Module *b) {
    Context *ctx = a->ctx;
    Type *samples[] = {ctx->pointers[SPACE_PRIVATE], ctx->pointers[SPACE_GLOBAL], ctx->i64,
                       ctx->f64, type_vector(ctx, ctx->f32, 3)};
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        if (layout_size(&a->layout, samples[i]) != layout_size(&b->layout, samples[i]) ||
            layout_alignment(&a->layout, samples[i]) != layout_alignment(&b->layout, samples[i]))
            return false;
    return a->layout.big_endian == b->layout.big_endian;
}

static void fit_layout(Linker *k, const Part *part) {
    Module *program = k->module, *module = part->module;
    if (!states_layout(module))
        return;
    if (!states_layout(program) && part->role == ROLE_INPUT) {
        program->triple = module->triple;
        program->layout_text = module->layout_text;
        program->triple_origin = module->triple_origin + part->source.start;
        program->layout_origin = module->layout_origin + part->source.start;
        module_update_layout(program);
    } else if (!have_same_layout(program, module)) {
        const Source *stating = source_of_origin(k->ctx, program->layout_origin);
        fail_at(
            k->ctx,
            &(Op){.value.code = OP_MODULE, .origin = module->layout_origin + part->source.start},
            "'%.*s' and '%.*s' have different data layouts" NOTE "compile both for one target",
            STR_ARG(stating->name), STR_ARG(part->source.name));
    }
}

static Part *add_part(Linker *k, Module *module, size_t size, Role role) {
    Context *ctx = k->ctx;
    if (size > LIMIT_LINKED_BYTES - k->next_origin)
        fail_at(ctx, NULL, "the inputs are larger than 2 GiB together, which is Spry's limit");
    Part *part = NEW(k->arena, Part);
    *part = (Part){module, {ctx->source.name, ctx->source.text, k->next_origin}, role};
    k->next_origin = (uint32_t)MIN(k->next_origin + size + 2, (size_t)LIMIT_LINKED_BYTES);
    ctx->op_budget += LIMIT_EXPANSION_PER_BYTE * size;
    ctx->merges_structs = true;
    map_slot(k->arena, &k->parts_by_module, KEY(module))->pointer = part;
    if (!k->module) {
        k->module = module;
        vec_push(k->arena, &k->parts, part);
        return part;
    }
    vec_last(&k->parts)->source.next = &part->source;
    vec_push(k->arena, &k->parts, part);
    ctx->source = k->parts.items[0]->source;
    FOR_EACH_SYMBOL (symbol, module) {
        symbol->is_unreached = true;
        symbol->op->origin += part->source.start;
        move_origins(symbol, part->source.start);
    }
    if (role != ROLE_BUILT_IN)
        fit_layout(k, part);
    return part;
}

void link_add_input(Linker *k, Module *module, size_t size) {
    add_part(k, module, size, ROLE_INPUT);
}

void link_add_library(Linker *k, Module *module, size_t size) {
    add_part(k, module, size, ROLE_LIBRARY);
}

static const Part *built_in_part(Linker *k, Str bitcode) {
    MapValue *slot = map_slot(k->arena, &k->built_in_parts, KEY(bitcode.data));
    if (!slot->pointer) {
        k->ctx->source = (Source){STR("<Spry's library>")};
        Module *module = llvm_read_bitcode(k->ctx, bitcode);
        verify_symbols(module);
        slot->pointer = add_part(k, module, bitcode.length, ROLE_BUILT_IN);
    }
    return slot->pointer;
}

Symbol *link_library_function(Linker *k, Str bitcode, Str name) {
    Symbol *function = find_in_libraries(k, attr_string(k->ctx, name));
    if (!function && bitcode.length)
        function = module_find(built_in_part(k, bitcode)->module, name);
    if (!function || !symbol_is_function(function) || !function_is_defined(function))
        return NULL;
    // While a lone input streams, its own functions on the worklist must stay pending.
    Worklist streamed = k->functions;
    k->functions = (Worklist){0};
    k->user = NULL;
    reach_symbol(k, function);
    follow_all(k);
    k->functions = streamed;
    return function;
}
