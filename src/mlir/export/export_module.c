// From the compact form to the MLIR form: the module and its symbols.
#include "ir/analysis/dominators.h"
#include "mlir/export/exporter.h"

#define COMDAT_GROUP "__llvm_global_comdat"

static Attr *name_of(Exporter *ex, const Symbol *symbol) {
    if (symbol_name(symbol).length)
        return symbol->name;
    return attr_string(ex->ctx, arena_format(ex->arena, NAMELESS_PREFIX "%u", symbol->index));
}

Attr *export_reference(Exporter *ex, const Symbol *symbol) {
    Attr **reference = &ex->references[symbol->index];
    if (!*reference)
        *reference = attr_symbol_ref(ex->ctx, LIST(Attr *, name_of(ex, symbol)));
    return *reference;
}

static void set_number(Exporter *ex, Op *op, InherentId id, uint64_t number) {
    Type *type = inherents[id].holds == HOLDS_ENUMERATOR ? ex->ctx->i64 : ex->ctx->i32;
    inherent_set(ex->ctx, op, id, const_int(ex->ctx, type, number));
}

// Only where this kind of symbol has the attribute.
static void set_if_known(Exporter *ex, Op *op, InherentId id, Attr *value) {
    if (value && op_def_has_inherent(op_def(op), id))
        inherent_set(ex->ctx, op, id, value);
}

static void set_flag(Exporter *ex, Op *op, InherentId id, bool is_set) {
    set_if_known(ex, op, id, is_set ? ex->ctx->unit : NULL);
}

static Op *declare(Exporter *ex, const Symbol *symbol) {
    Context *ctx = ex->ctx;
    Opcode code = symbol->op->code;
    Op *op = operation_create_bare(ctx, code, ctx->void_type, 0, NULL);
    op->alignment = symbol->op->alignment;
    op->origin = symbol->op->origin;
    inherent_set(ctx, op, INHERENT_NAME, name_of(ex, symbol));
    inherent_set(ctx, op,
                 code == OP_FUNC     ? INHERENT_FUNCTION_TYPE
                 : code == OP_GLOBAL ? INHERENT_GLOBAL_TYPE
                                     : INHERENT_ALIAS_TYPE,
                 attr_type(ctx, symbol->value_type));
    inherent_set(ctx, op, INHERENT_LINKAGE, llvm_enum_attr(ctx, ATTR_LINKAGE, symbol->linkage));
    set_number(ex, op, INHERENT_VISIBILITY, symbol->visibility);
    set_number(ex, op, INHERENT_UNNAMED_ADDRESS, swap_unnamed_address(symbol->unnamed_address));
    set_flag(ex, op, INHERENT_DSO_LOCAL, symbol->dso_local);
    set_flag(ex, op, INHERENT_THREAD_LOCAL, symbol->thread_local_mode);
    set_flag(ex, op, INHERENT_IS_CONSTANT, symbol->is_constant);
    set_flag(ex, op, INHERENT_EXTERNALLY_INITIALIZED, symbol->externally_initialized);
    set_if_known(ex, op, INHERENT_SECTION, symbol->section);
    set_if_known(ex, op, INHERENT_COLLECTOR, symbol->gc);
    if (symbol->comdat)
        set_if_known(ex, op, INHERENT_COMDAT,
                     attr_symbol_ref(
                         ctx, LIST(Attr *, attr_string(ctx, STR(COMDAT_GROUP)), symbol->comdat)));
    export_attributes(ctx, op, symbol->attributes, code == OP_FUNC ? symbol->value_type->count : 0);
    return op;
}

// Turns metadata such as !reqd_work_group_size into the attribute of the same name.
static void export_kernel_size(Exporter *ex, Op *from, Op *to, InherentId id) {
    Context *ctx = ex->ctx;
    Str name = arena_format(ex->arena, "!%s", inherents[id].name.data);
    const Attr *tuple = op_attachment(from, name.data);
    int32_t sizes[3];
    uint32_t count = id == INHERENT_SUB_GROUP_SIZE ? 1 : 3;
    if (tuple_count(tuple) != count)
        return;
    for (uint32_t i = 0; i < count; i++) {
        if (!attr_is(tuple->items[i], ATTR_INTEGER) || tuple->items[i]->type != ctx->i32)
            return;
        sizes[i] = (int32_t)tuple->items[i]->number;
    }
    inherent_set(ctx, to, id, count == 1 ? tuple->items[0] : attr_int_list(ctx, count, sizes));
    op_set_attachment(ctx, from, attr_string(ctx, name), NULL);
}

static void export_function(Exporter *ex, Symbol *function, Op *op) {
    Context *ctx = ex->ctx;
    uint64_t space = function->address.type->number;
    inherent_set(ctx, op, INHERENT_CONVENTION,
                 llvm_enum_attr(ctx, ATTR_CCONV, function->convention));
    if (space != ex->module->layout.program_space)
        attach_named(ex, op, SPRY_ADDRESS_SPACE, const_int(ctx, ctx->i32, space));
    export_kernel_size(ex, function->op, op, INHERENT_GROUP_SIZE);
    export_kernel_size(ex, function->op, op, INHERENT_GROUP_SIZE_HINT);
    export_kernel_size(ex, function->op, op, INHERENT_SUB_GROUP_SIZE);
    Attr *subprogram = op_attachment(function->op, "!dbg");
    bool is_exact = false;
    op->location = export_subprogram(ex, subprogram, &is_exact);
    export_attachments(ex, function->op, op, is_exact ? subprogram : NULL);
    function_forget_dominators(function);
    region_move_blocks(function_body(function), op_region(op, 0));
    if (op_region(op, 0)->first)
        export_body(ex, op_region(op, 0));
}

static void export_variable_debug_info(Exporter *ex, Op *from, Op *to) {
    Attr *name = attr_string(ex->ctx, STR("!dbg"));
    VEC(Attr *) expressions = {0};
    bool all_exact = true;
    for (const Attachment *a = from->attachments; a; a = a->next) {
        bool is_exact = true;
        Attr *attr =
            a->name == name
                ? export_debug_node(ex, a->value, ATTR_DI_GLOBAL_VARIABLE_EXPRESSION, &is_exact)
                : NULL;
        all_exact &= is_exact;
        if (attr)
            vec_push(ex->arena, &expressions, attr);
    }
    if (expressions.count)
        inherent_set(ex->ctx, to, INHERENT_DEBUG_EXPRESSIONS,
                     attr_array(ex->ctx, expressions.count, expressions.items));
    while (all_exact && op_set_attachment(ex->ctx, from, name, NULL)) {
    }
}

static void export_global(Exporter *ex, Symbol *global, Op *op) {
    Attr *initializer = global->initializer;
    Attr *literal = NULL;
    if (op->code == OP_GLOBAL) {
        set_number(ex, op, INHERENT_ADDRESS_SPACE, global->address.type->number);
        export_variable_debug_info(ex, global->op, op);
        if (attr_is(initializer, ATTR_DATA) && initializer->type->element == ex->ctx->i8)
            literal = attr_string(ex->ctx, (Str){initializer->bytes, initializer->count});
        else if (initializer)
            literal = export_literal(ex, initializer);
    }
    export_attachments(ex, global->op, op, NULL);
    if (literal)
        inherent_set(ex->ctx, op, INHERENT_INITIAL_VALUE, literal);
    else if (initializer)
        export_initializer(ex, op, initializer);
}

// With an empty body.
static Op *create_table(Exporter *ex, uint32_t def) {
    Op *op = operation_create_bare(ex->ctx, def, ex->ctx->void_type, 0, NULL);
    region_insert(op_region(op, 0), NULL, block_create(ex->ctx));
    return op;
}

static Op *export_comdats(Exporter *ex) {
    Context *ctx = ex->ctx;
    Op *group = create_table(ex, DEF_COMDAT);
    inherent_set(ctx, group, INHERENT_NAME, attr_string(ctx, STR(COMDAT_GROUP)));
    for (uint32_t i = 0; i < ex->module->comdats.count; i++) {
        Op *selector = operation_create_bare(ctx, DEF_COMDAT_SELECTOR, ctx->void_type, 0, NULL);
        inherent_set(ctx, selector, INHERENT_NAME, ex->module->comdats.items[i].name);
        set_number(ex, selector, INHERENT_SELECTION, ex->module->comdats.items[i].selection);
        block_insert(op_region(group, 0)->first, NULL, selector);
    }
    return group;
}

static void attach_text(Exporter *ex, Op *op, const char *name, Str text) {
    if (text.length)
        attach_named(ex, op, name, attr_string(ex->ctx, text));
}

static void export_settings(Exporter *ex, Op *op) {
    const Module *module = ex->module;
    attach_text(ex, op, "llvm.target_triple", module->triple);
    attach_text(ex, op, "llvm.data_layout", module->layout_text);
    attach_text(ex, op, SPRY_SOURCE_FILENAME, module->source_filename);
    VEC(Attr *) lines = {0};
    for (Str rest = module->assembly; rest.length;) {
        Attr *line = attr_string(ex->ctx, str_take_until(&rest, '\n'));
        vec_push(ex->arena, &lines, line);
    }
    if (lines.count)
        attach_named(ex, op, "llvm.module_asm", attr_array(ex->ctx, lines.count, lines.items));
}

Op *mlir_from_compact(Module *module) {
    Context *ctx = module->ctx;
    Exporter ex = {.ctx = ctx, .arena = arena_open(ctx->host), .module = module};
    ex.back = (Importer){.ctx = ctx, .arena = ex.arena, .lasting = ex.arena};
    ex.references = NEW_ARRAY(ex.arena, Attr *, module->symbol_count);
    Op **ops = NEW_ARRAY(ex.arena, Op *, module->symbol_count);
    Op *result = create_table(&ex, OP_MODULE);
    Block *body = op_region(result, 0)->first;
    if (module->comdats.count)
        block_insert(body, NULL, export_comdats(&ex));
    FOR_EACH_SYMBOL (symbol, module) {
        if (symbol->op->code == OP_IFUNC)
            fail_at(ctx, symbol->op, "an ifunc cannot be written as MLIR");
        Op *op = ops[symbol->index] = declare(&ex, symbol);
        block_insert(body, NULL, op);
        (symbol_is_function(symbol) ? export_function : export_global)(&ex, symbol, op);
    }
    export_settings(&ex, result);
    export_attachments(&ex, module->op, result, NULL);
    Attr *table = export_node_table(&ex);
    if (table)
        attach_named(&ex, result, SPRY_METADATA, table);
    // Where the calls have become llvm.intr.*, the declaration is not needed.
    FOR_EACH_SYMBOL (symbol, module)
        if (symbol->intrinsic && !ex.references[symbol->index])
            op_erase(ctx, ops[symbol->index]);
    arena_close(ex.arena);
    return result;
}
