// From the MLIR form to the compact form: which operations are compiled, and their symbols.
#include "mlir/import/importer.h"

#include "intrinsics/intrinsics.h"

// How many parts all constants together may be spread out into.
enum { PART_BUDGET = 1 << 24 };

typedef VEC(Table) Tables;

// For the dialects that Spry has no table of. Null if it knows of none.
static const char *pass_for_dialect(Str dialect) {
    static const LeftOut passes[] = {
        {"tensor bufferization linalg", BUFFERIZE},
        {"tosa", "--pass-pipeline=builtin.module(func.func(tosa-to-linalg-named,tosa-to-linalg,"
                 "tosa-to-arith,tosa-to-tensor))"},
        {"shape", "--convert-shape-to-std"},
        {"spirv", "--convert-spirv-to-llvm"},
    };
    for (size_t i = 0; i < COUNT_OF(passes); i++)
        if (words_include(passes[i].names, dialect))
            return passes[i].pass;
    return NULL;
}

void refuse_operation(Importer *im, const Op *op) {
    Str name = operation_unread_name(op).length ? operation_unread_name(op) : operation_name(op);
    Str rest = name;
    Str dialect = str_take_until(&rest, '.');
    const LeftOut *left_out = left_out_find(name);
    const char *pass = left_out ? left_out->pass : pass_for_dialect(dialect);
    if (pass && !*pass)
        fail_at(im->ctx, op, "Spry does not compile '%.*s'", STR_ARG(name));
    if (pass)
        fail_at(im->ctx, op, "Spry does not compile '%.*s'" NOTE "lower it first, with mlir-opt %s",
                STR_ARG(name), pass);
    if (left_out)
        fail_at(im->ctx, op, "'%.*s' has no meaning inside a kernel", STR_ARG(name));
    if (str_is(dialect, "llvm") || op_form(op))
        fail_at(im->ctx, op, "'%.*s' cannot be compiled here", STR_ARG(name));
    if (dialect_find(dialect))
        fail_at(im->ctx, op, "the %.*s dialect has no operation '%.*s'", STR_ARG(dialect),
                STR_ARG(name));
    fail_at(im->ctx, op, "'%.*s' is an operation of the %.*s dialect, which Spry does not compile",
            STR_ARG(name), STR_ARG(dialect));
}

static const Block *table_body(const Op *table) {
    return op_region(table, 0)->first;
}

// Outermost first.
static Tables find_tables(Importer *im, const Op *module) {
    Tables tables = {0};
    vec_push(im->lasting, &tables, (Table){.op = module});
    for (uint32_t i = 0; i < tables.count; i++)
        FOR_EACH_OP (op, table_body(tables.items[i].op))
            if (op->code == OP_MODULE || op_def_id(op) == DEF_GPU_MODULE)
                vec_push(im->lasting, &tables, (Table){.op = op});
    return tables;
}

static bool is_device_code(const Op *table) {
    while (table && op_def_id(table) != DEF_GPU_MODULE)
        table = op_parent(table);
    return table;
}

static bool has_foreign_code(const Op *table) {
    FOR_EACH_OP (op, table_body(table))
        if (op->code == OP_GENERIC || op->code == OP_STANDARD)
            return true;
    return false;
}

// Host code that is not in the LLVM dialect is left out in any case, since it has no compact form.
static void drop_host_code(Tables *tables, bool kernels_only) {
    bool has_device_code = false;
    for (uint32_t i = 0; i < tables->count; i++) {
        has_device_code |= is_device_code(tables->items[i].op);
        kernels_only |=
            !is_device_code(tables->items[i].op) && has_foreign_code(tables->items[i].op);
    }
    if (!has_device_code || !kernels_only)
        return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < tables->count; i++)
        if (is_device_code(tables->items[i].op))
            tables->items[kept++] = tables->items[i];
    tables->count = kept;
}

// A host module's triple and layout are not its kernels', unless it names a SPIR target.
static Str find_setting(const Op *table, const char *name) {
    for (const Op *op = table; op; op = op_parent(op)) {
        Str triple = attr_str(op_attachment(op, "llvm.target_triple"));
        if (op != table && is_device_code(table) && !str_starts_with(triple, "spir"))
            break;
        if (attr_str(op_attachment(op, name)).length)
            return attr_str(op_attachment(op, name));
    }
    return STR("");
}

static void import_settings(Importer *im, const Op *table) {
    Module *module = im->module;
    module->triple = find_setting(table, "llvm.target_triple");
    module->layout_text = find_setting(table, "llvm.data_layout");
    module->source_filename = attr_str(op_attachment(table, SPRY_SOURCE_FILENAME));
    module->triple_origin = module->layout_origin = table->origin;
    module_update_layout(module);
    const Attr *lines = op_attachment(table, "llvm.module_asm");
    Text assembly = {.arena = &im->ctx->arena};
    for (uint32_t i = 0; attr_is(lines, ATTR_ARRAY) && i < lines->count; i++) {
        text_put_str(&assembly, attr_str(lines->items[i]));
        text_put_char(&assembly, '\n');
    }
    module->assembly = (Str){assembly.data, assembly.length};
}

// ---- Declarations

static Type *value_type_of(const Op *op) {
    return inherent_type(op, op->code == OP_FUNC     ? INHERENT_FUNCTION_TYPE
                             : op->code == OP_GLOBAL ? INHERENT_GLOBAL_TYPE
                                                     : INHERENT_ALIAS_TYPE);
}

static bool is_declaration(const Op *op) {
    return !op_region(op, 0)->first && !inherent_attached(op, INHERENT_INITIAL_VALUE) &&
           (inherent_number(op, INHERENT_LINKAGE) == LINKAGE_EXTERNAL ||
            inherent_number(op, INHERENT_LINKAGE) == LINKAGE_EXTERN_WEAK);
}

static uint64_t address_space_of(Importer *im, const Op *op) {
    if (op->code == OP_GLOBAL)
        return inherent_number(op, INHERENT_ADDRESS_SPACE);
    if (op->code == OP_FUNC) {
        const Attr *given = op_attachment(op, SPRY_ADDRESS_SPACE);
        return given ? attr_number(given) & 0xFFFFFF : im->module->layout.program_space;
    }
    const Op *last = op_region(op, 0)->first->last;
    if (last->code != OP_RET || !last->operand_count || !type_is_pointer(op_operand(last, 0)->type))
        fail_at(im->ctx, op, "an alias must return a pointer");
    return op_operand(last, 0)->type->number;
}

static Attr *attached_string(const Op *op, InherentId id) {
    Attr *value = inherent_attached(op, id);
    return attr_is(value, ATTR_STRING) ? value : NULL;
}

static uint32_t convention_of(const Op *function) {
    if (op_attachment(function, "gpu.kernel"))
        return CONVENTION_SPIR_KERNEL;
    return (uint32_t)inherent_number(function, INHERENT_CONVENTION);
}

static bool is_symbol(const Op *op) {
    return op_info(op)->shape == SHAPE_SYMBOL || (op_form(op) && op_row(op)->describe);
}

static SymbolFacts facts_of(Importer *im, const Op *op) {
    im->op = op;
    if (op_form(op))
        return op_row(op)->describe(im, op);
    return (SymbolFacts){op->code,
                         value_type_of(op),
                         address_space_of(im, op),
                         (uint8_t)inherent_number(op, INHERENT_LINKAGE),
                         is_declaration(op),
                         op->code == OP_FUNC && convention_of(op) == CONVENTION_SPIR_KERNEL};
}

static void describe_symbol(Importer *im, const Op *op, const SymbolFacts *facts, Symbol *symbol) {
    const Attr *comdat = inherent_attached(op, INHERENT_COMDAT);
    symbol->op->origin = op->origin;
    symbol->op->location = op->location;
    symbol->linkage = facts->linkage;
    if (facts->is_kernel)
        symbol->convention = CONVENTION_SPIR_KERNEL;
    if (op_form(op))
        return;
    symbol->op->alignment = op->alignment;
    symbol->visibility = (uint8_t)inherent_number(op, INHERENT_VISIBILITY);
    symbol->unnamed_address = swap_unnamed_address(inherent_number(op, INHERENT_UNNAMED_ADDRESS));
    symbol->dso_local = inherent_attached(op, INHERENT_DSO_LOCAL);
    symbol->section = attached_string(op, INHERENT_SECTION);
    symbol->comdat = attr_is(comdat, ATTR_SYMBOL_REF) ? comdat->items[comdat->count - 1] : NULL;
    symbol->attributes =
        import_attributes(im->ctx, op, op->code == OP_FUNC ? symbol->value_type->count : 0);
    if (op->code == OP_FUNC) {
        symbol->gc = attached_string(op, INHERENT_COLLECTOR);
        symbol->convention = convention_of(op);
    } else {
        symbol->thread_local_mode = inherent_attached(op, INHERENT_THREAD_LOCAL) != NULL;
        symbol->is_constant = inherent_attached(op, INHERENT_IS_CONSTANT);
        symbol->externally_initialized = inherent_attached(op, INHERENT_EXTERNALLY_INITIALIZED);
    }
}

// How many tables define a name in a way that lets a host or another module ask for it.
typedef struct Claims {
    uint32_t kernels, exports;
} Claims;

static bool defines_kernel(const SymbolFacts *facts) {
    return facts->is_kernel && !facts->is_declaration;
}

static bool defines_export(const SymbolFacts *facts) {
    return !facts->is_declaration && facts->linkage == LINKAGE_EXTERNAL;
}

static void count_claims(Importer *im) {
    FOR_EACH_OP (op, table_body(im->table->op)) {
        if (!is_symbol(op))
            continue;
        SymbolFacts facts = facts_of(im, op);
        MapValue *slot = map_slot(im->lasting, &im->claims, KEY(operation_symbol_name(op)));
        Claims *claims = slot->pointer = slot->pointer ? slot->pointer : NEW(im->lasting, Claims);
        claims->kernels += defines_kernel(&facts);
        claims->exports += defines_export(&facts);
    }
}

// Whether asking for this name could have meant another table's definition. A kernel comes first.
static bool is_contested(const Importer *im, const Op *op, const SymbolFacts *facts) {
    const Claims *claims = map_get(&im->claims, KEY(operation_symbol_name(op))).pointer;
    if (defines_kernel(facts))
        return claims->kernels > 1;
    if (facts->is_declaration)
        return false;
    return claims->kernels || claims->exports > (defines_export(facts) ? 1 : 0);
}

// It is never a name that some table has.
static Str qualified_name(Importer *im, Str name) {
    Str table = attr_str(operation_symbol_name(im->table->op));
    Str qualified = arena_format(im->arena, "%.*s_%.*s", STR_ARG(table), STR_ARG(name));
    while (map_get(&im->claims, KEY(attr_string(im->ctx, qualified))).pointer)
        qualified = arena_format(im->arena, "%.*s_", STR_ARG(qualified));
    return qualified;
}

// All the tables become one module. There, what several of them declare is one symbol, and what
// several define gets its table's name in front.
static Symbol *declare_symbol(Importer *im, const Op *op) {
    Str name = attr_str(operation_symbol_name(op));
    SymbolFacts facts = facts_of(im, op);
    Symbol *known = module_find(im->module, name);
    const Op *earlier = known ? map_get(&im->sources, KEY(known)).pointer : NULL;
    bool contested = is_contested(im, op, &facts) && !str_starts_with(name, NAMELESS_PREFIX);
    if (!contested && earlier && known->op->code == facts.code && known->value_type == facts.type &&
        !symbol_is_local(known) && (facts.is_declaration || facts_of(im, earlier).is_declaration)) {
        if (facts.is_declaration)
            return known;
    } else {
        bool is_renamed = known || contested;
        Str unique = is_renamed ? qualified_name(im, name) : name;
        known = module_add(im->module, facts.code,
                           str_starts_with(name, NAMELESS_PREFIX) ? STR("") : unique, facts.type,
                           facts.space);
        if (is_renamed && (defines_kernel(&facts) || facts.linkage == LINKAGE_EXTERNAL))
            warn_at(im->ctx, op, "another module has a '@%.*s' too, so this one is named '%.*s'",
                    STR_ARG(name), STR_ARG(symbol_name(known)));
    }
    map_slot(im->lasting, &im->sources, KEY(known))->pointer = (void *)op;
    describe_symbol(im, op, &facts, known);
    return known;
}

static void declare_comdats(Importer *im, const Op *group) {
    FOR_EACH_OP (op, table_body(group)) {
        if (op_def_id(op) != DEF_COMDAT_SELECTOR)
            refuse_operation(im, op);
        Comdat comdat = {operation_symbol_name(op),
                         (uint32_t)inherent_number(op, INHERENT_SELECTION)};
        if (!map_slot(im->lasting, &im->sources, KEY(comdat.name))->number++)
            vec_push(&im->ctx->arena, &im->module->comdats, comdat);
    }
}

static void declare_symbols(Importer *im) {
    FOR_EACH_OP (op, table_body(im->table->op)) {
        if (is_symbol(op)) {
            Symbol *symbol = declare_symbol(im, op);
            map_slot(im->lasting, &im->table->symbols, KEY(operation_symbol_name(op)))->pointer =
                symbol;
        } else if (op_def_id(op) == DEF_COMDAT) {
            declare_comdats(im, op);
        } else if (op->code != OP_MODULE &&
                   (op->code != OP_DIALECT || op_def_id(op) >= DEF_CALL_INTRINSIC)) {
            refuse_operation(im, op);
        }
    }
}

Symbol *import_symbol_ref(Importer *im, const Op *user, const Attr *reference) {
    Symbol *symbol = attr_is_flat_symbol_ref(reference)
                         ? map_get(&im->table->symbols, KEY(reference->items[0])).pointer
                         : NULL;
    if (!symbol)
        fail_at(im->ctx, user, "this refers to a symbol that is not defined in its module");
    return symbol;
}

// ---- Definitions

static void define_global(Importer *im, const Op *op, Symbol *global) {
    Attr *value = op->code == OP_GLOBAL ? inherent_attached(op, INHERENT_INITIAL_VALUE) : NULL;
    if (value)
        global->initializer = import_constant(im, op, value, global->value_type);
    else if (op_region(op, 0)->first)
        global->initializer = import_initializer(im, op_region(op, 0));
    else if (!is_declaration(op))
        global->initializer = (global->linkage == LINKAGE_COMMON ? const_zero : const_undef)(
            im->ctx, global->value_type);
}

static void define_symbol(Importer *im, const Op *op) {
    Symbol *symbol = map_get(&im->table->symbols, KEY(operation_symbol_name(op))).pointer;
    if (map_get(&im->sources, KEY(symbol)).pointer != op)
        return;
    import_attachments(im, op, symbol->op);
    im->op = op;
    im->symbol = symbol;
    if (!symbol_is_function(symbol)) {
        if (op_form(op))
            op_row(op)->import(im, op);
        else
            define_global(im, op, symbol);
        return;
    }
    if (op_form(op))
        import_function_attributes(im, op);
    bool is_defined = op_region(op, 0)->first;
    im->subprogram = op_attachment(symbol->op, "!dbg");
    if (!im->subprogram && (im->subprogram = import_subprogram(im, op->location, is_defined)))
        op_attach(im->ctx, symbol->op, attr_string(im->ctx, STR("!dbg")), im->subprogram);
    if (is_defined)
        symbol->pending_body = 1 + (uint64_t)(im->table - im->tables);
    im->subprogram = NULL;
}

// A body's memory serves for the next one's copy.
static void forget_body(Importer *im, const Op *op) {
    im->imports.count = 0;
    im->moves_operations = false;
    im->blocks = im->open_aggregates = (Map){0};
    arena_rewind(im->arena, (ArenaMark){0});
    if (may_use_up_body(im))
        region_clear(im->ctx, op_region(op, 0));
}

static void load_body(void *importer, Symbol *function) {
    Importer *im = importer;
    im->table = &im->tables[function->pending_body - 1];
    im->subprogram = op_attachment(function->op, "!dbg");
    function->pending_body = 0;
    const Op *op = im->op = map_get(&im->sources, KEY(function)).pointer;
    im->symbol = function;
    im->b = (Builder){im->ctx, function, .origin = op->origin};
    im->record_values.count = 0;
    if (op_form(op))
        op_row(op)->import(im, op);
    else
        import_body(im, op);
    intrinsics_upgrade_calls(im->module, function);
    finish_debug_info(im);
    forget_body(im, op);
}

static void define_structors(Importer *im, const Op *op, InherentId id) {
    Context *ctx = im->ctx;
    const Attr *functions = inherent_attached(op, id);
    const Attr *priorities = inherent_attached(op, INHERENT_PRIORITIES);
    if (functions->count != priorities->count)
        fail_at(ctx, op, "there must be a priority for each function");
    Type *code = type_pointer(ctx, im->module->layout.program_space);
    Type *entry = type_struct(ctx, LIST(Type *, ctx->i32, code, ctx->pointers[0]), false);
    Attr **entries = NEW_ARRAY(im->arena, Attr *, functions->count);
    for (uint32_t i = 0; i < functions->count; i++) {
        Attr *parts[] = {const_int(ctx, ctx->i32, attr_number(priorities->items[i])),
                         import_constant(im, op, functions->items[i], code),
                         const_zero(ctx, ctx->pointers[0])};
        entries[i] = const_aggregate(ctx, entry, parts);
    }
    Symbol *list = module_add(im->module, OP_GLOBAL,
                              id == INHERENT_CONSTRUCTORS ? STR("llvm.global_ctors")
                                                          : STR("llvm.global_dtors"),
                              type_array(ctx, entry, functions->count), 0);
    list->linkage = LINKAGE_APPENDING;
    list->initializer = const_aggregate(ctx, list->value_type, entries);
}

static void define_symbols(Importer *im) {
    import_node_table(im);
    import_attachments(im, im->table->op, im->module->op);
    FOR_EACH_OP (op, table_body(im->table->op)) {
        uint32_t def = op_def_id(op);
        if (is_symbol(op))
            define_symbol(im, op);
        else if (def == DEF_MODULE_FLAGS)
            import_module_flags(im, inherent_attached(op, INHERENT_MODULE_FLAGS));
        else if (def == DEF_CONSTRUCTORS || def == DEF_DESTRUCTORS)
            define_structors(
                im, op, def == DEF_CONSTRUCTORS ? INHERENT_CONSTRUCTORS : INHERENT_DESTRUCTORS);
    }
}

Module *mlir_to_compact(Context *ctx, const Op *module, MlirImport options) {
    Arena *lasting = arena_open(ctx->host);
    Importer *im = NEW(lasting, Importer);
    *im = (Importer){
        ctx,         arena_open(ctx->host), lasting, .part_budget = PART_BUDGET, .options = options,
        .b.ctx = ctx};
    im->module = module_create(ctx);
    Tables tables = find_tables(im, module);
    drop_host_code(&tables, options.kernels_only);
    im->tables = tables.items;
    import_settings(im, tables.items[0].op);
    im->index_type = type_integer(ctx, layout_pointer_bits(&im->module->layout, SPACE_GLOBAL));
    im->mixed_space = SPACE_GLOBAL;
    for (uint32_t i = 0; i < tables.count && may_have_other_dialects(im); i++)
        if (carries_private_memref(tables.items[i].op))
            im->mixed_space = SPACE_GENERIC;
    for (im->table = tables.items; im->table < tables.items + tables.count; im->table++)
        count_claims(im);
    for (im->table = tables.items; im->table < tables.items + tables.count; im->table++)
        declare_symbols(im);
    intrinsics_resolve(im->module);
    for (im->table = tables.items; im->table < tables.items + tables.count; im->table++)
        define_symbols(im);
    finish_debug_info(im);
    im->module->load_body = load_body;
    im->module->reader = im;
    im->module->bodies_add_symbols = true;
    return im->module;
}
