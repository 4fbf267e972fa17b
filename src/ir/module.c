// Modules and their symbol tables.
#include "ir/module.h"

#include "ir/analysis/dominators.h"
#include "ir/metadata.h"
#include "ir/traits.h"
#include "ir/verify.h"

const char linkage_names[LINKAGE_COUNT][24] = {
    "external",  "available_externally",
    "linkonce",  "linkonce_odr",
    "weak",      "weak_odr",
    "appending", "internal",
    "private",   "extern_weak",
    "common",
};

#define SPIR_LAYOUT                                                                                \
    "i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"

Module *module_create(Context *ctx) {
    Module *module = NEW(&ctx->arena, Module);
    module->ctx = ctx;
    module->op = op_create(ctx, OP_MODULE, ctx->void_type, 0, NULL);
    op_add_regions(ctx, module->op, 1, NULL);
    module->body = block_create(ctx);
    region_insert(op_region(module->op, 0), NULL, module->body);
    module_update_layout(module);
    return module;
}

void module_update_layout(Module *module) {
    Str text = module->layout_text;
    if (!text.length) {
        Str triple = module->triple;
        Str machine = str_take_until(&triple, '-');
        bool narrow = str_is(machine, "spir") || str_starts_with(machine, "spirv32") ||
                      str_is(machine, "wasm32") || str_is(machine, "nvptx");
        text = narrow ? STR("e-p:32:32-" SPIR_LAYOUT) : STR("e-" SPIR_LAYOUT);
    }
    if (!layout_parse(&module->layout, module->ctx, text))
        fail_at(module->ctx, &(Op){.value.code = OP_MODULE, .origin = module->layout_origin},
                "the data layout \"%.*s\" is malformed", STR_ARG(text));
}

Symbol *module_find(const Module *module, Str name) {
    return map_get(&module->symbols, KEY(attr_string(module->ctx, name))).pointer;
}

Symbol *symbol_create(Context *ctx, Opcode code) {
    stream_note_change(ctx, NULL);
    Symbol *symbol = (Symbol *)attr_create(ctx, ATTR_ADDRESS, sizeof *symbol);
    symbol->address.type = ctx->pointers[0];
    symbol->address.flags = HAS_ADDRESS;
    symbol->op = op_create(ctx, code, ctx->void_type, 0, NULL);
    symbol->op->symbol = symbol;
    op_add_regions(ctx, symbol->op, 1, NULL);
    return symbol;
}

static void forget_name(Symbol *symbol) {
    Module *module = symbol->module;
    if (map_get(&module->symbols, KEY(symbol->name)).pointer == symbol)
        map_slot(&module->ctx->arena, &module->symbols, KEY(symbol->name))->pointer = NULL;
}

void symbol_rename(Symbol *symbol, Str name) {
    Module *module = symbol->module;
    Context *ctx = module->ctx;
    forget_name(symbol);
    symbol->is_intrinsic = str_starts_with(name, "llvm.");
    symbol->is_target_intrinsic =
        symbol->is_intrinsic &&
        (str_starts_with(name, "llvm.spv.") || str_starts_with(name, "llvm.fpbuiltin.") ||
         str_starts_with(name, "llvm.nvvm.") || str_starts_with(name, "llvm.amdgcn."));
    symbol->name = attr_string(ctx, name);
    if (!name.length)
        return;
    while (map_get(&module->symbols, KEY(symbol->name)).pointer)
        symbol->name = attr_string(ctx, arena_format(&ctx->arena, "%.*s.%u", (int)name.length,
                                                     name.data, ++module->rename_count));
    map_slot(&ctx->arena, &module->symbols, KEY(symbol->name))->pointer = symbol;
}

Symbol *module_add(Module *module, Opcode code, Str name, Type *value_type,
                   uint64_t address_space) {
    Symbol *symbol = symbol_create(module->ctx, code);
    symbol->address.type = type_pointer(module->ctx, address_space);
    symbol->module = symbol->home = module;
    symbol->value_type = value_type;
    symbol->index = module->symbol_count++;
    symbol_rename(symbol, name);
    block_insert(module->body, NULL, symbol->op);
    return symbol;
}

Attr *module_flag(const Module *module, const char *name) {
    const Attr *flags = op_attachment(module->op, "!llvm.module.flags");
    for (uint32_t i = 0; i < tuple_count(flags); i++)
        if (str_is(attr_str(tuple_item(flags->items[i], 1)), name))
            return tuple_item(flags->items[i], 2);
    return NULL;
}

Symbol *module_declare(Module *module, Str name, Type *function_type) {
    Symbol *known = module_find(module, name);
    if (known && symbol_is_function(known) && known->value_type == function_type)
        return known;
    return module_add(module, OP_FUNC, name, function_type, module->layout.program_space);
}

void symbol_make_internal(Symbol *symbol) {
    if (!symbol_is_local(symbol))
        symbol->linkage = LINKAGE_INTERNAL;
    symbol->visibility = symbol->dll_storage = 0;
    symbol->dso_local = true;
}

// The op keeps its link forward, so that a loop over the symbols may remove the one that it is at.
void symbol_remove(Symbol *symbol) {
    Op *next = symbol->op->next;
    forget_name(symbol);
    op_detach(symbol->op);
    symbol->op->next = next;
}

Value *convergence_token(const Op *op) {
    if (op->code == OP_CALL)
        return call_bundle_operand(op, "convergencectrl");
    Value *last =
        op->code == OP_SPIRV && op->operand_count ? op_operand(op, op->operand_count - 1) : NULL;
    return last && last->type->kind == TYPE_TOKEN ? last : NULL;
}

bool is_convergent(const Op *op) {
    if (op->code != OP_CALL)
        return op->code == OP_SPIRV && op->mode & INSTRUCTION_CONVERGES;
    const Symbol *callee = call_callee(op);
    return attributes_find(op_extra(op)->attributes, ATTRIBUTES_OF_FUNCTION, "convergent") ||
           (callee && function_attribute(callee, "convergent"));
}

void function_load(Symbol *function) {
    if (function->pending_body) {
        stream_note_change(function->module->ctx, function);
        function->home->load_body(function->home->reader, function);
        function->pending_body = 0;
        verify_function(function->module->ctx, function);
    }
}

ArenaMark stream_begin(Symbol *function) {
    Context *ctx = function->module->ctx;
    ArenaMark mark = arena_mark(&ctx->pool);
    ctx->streamed = function->pending_body ? function : NULL;
    function_load(function);
    return mark;
}

void stream_end(Symbol *function, ArenaMark mark) {
    Context *ctx = function->module->ctx;
    Region *body = function_body(function);
    function_forget_dominators(function);
    if (ctx->streamed == function) {
        body->first = body->last = NULL;
        memset(ctx->free_lists, 0, sizeof ctx->free_lists);
        arena_rewind(&ctx->pool, mark);
    }
    region_clear(ctx, body);
    ctx->streamed = NULL;
    function->body_discarded = true;
}

Block *function_add_entry(Context *ctx, Symbol *function) {
    Block *entry = block_create(ctx);
    region_insert(function_body(function), function_body(function)->first, entry);
    const Type *type = function->value_type;
    for (uint32_t i = 0; i < type->count; i++) {
        block_add_arg(ctx, entry, type->members[i])->index = function->value_count++;
        function->traits |= type->members[i]->traits;
    }
    return entry;
}

void function_note_op(Context *ctx, Symbol *function, const Op *op) {
    stream_note_change(ctx, function);
    uint32_t traits = 0;
    for (uint32_t i = 0; i < op->operand_count; i++)
        traits |= operand_traits(op_operand(op, i));
    function->traits |= op_traits(ctx, op, traits);
    function->opcodes[op->code / 64 % 2] |= (uint64_t)1 << op->code % 64;
}
