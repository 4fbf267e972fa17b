// Parses the top level of LLVM text: variables, functions' headers, and what else stands there.
#include "llvm/llvm.h"
#include "llvm/text/parser.h"

// What stands between a symbol's name and its kind, or between "define" and the result type.
typedef struct Qualifiers {
    uint64_t linkage, visibility, dll_storage, thread_local_mode, unnamed_address;
    bool has_linkage, dso_local;
} Qualifiers;

static Qualifiers parse_qualifiers(Parser *p) {
    Qualifiers q = {0};
    Word word = ll_word(p);
    q.has_linkage = word.class == WORD_LINKAGE || ll_is_word(p, "weak");
    if (q.has_linkage) {
        q.linkage = word.class == WORD_LINKAGE ? word.number : LINKAGE_WEAK;
        ll_next(p);
    }
    q.dso_local = ll_accept_word(p, "dso_local");
    ll_accept_word(p, "dso_preemptable");
    ll_accept_name(p, NAMES_VISIBILITY, &q.visibility);
    ll_accept_name(p, NAMES_DLL_STORAGE, &q.dll_storage);
    q.thread_local_mode = ll_accept_word(p, "thread_local");
    if (q.thread_local_mode && ll_accept(p, '(')) {
        q.thread_local_mode = ll_name(p, NAMES_THREAD_LOCAL, "a model, such as 'localexec'");
        ll_expect(p, ')');
    }
    ll_accept_name(p, NAMES_UNNAMED_ADDRESS, &q.unnamed_address);
    return q;
}

static Symbol *define_symbol(Parser *p, const Token *name, Opcode code, Type *type, uint64_t space,
                             const Qualifiers *q) {
    Definition *definition = ll_define(p, &p->globals, name);
    Symbol *symbol = definition->object;
    if (!symbol) {
        symbol = module_add(p->r.module, code, name->numbered ? STR("") : name->text, type, space);
        definition->object = symbol;
    } else {
        // Constants refer to it already, so it stays, with a new operation at the module's end.
        if (symbol->address.type->number != space)
            ll_fail(p, &definition->first_use, "this is of type '%s', but '%s' is expected",
                    type_text(p->ctx, type_pointer(p->ctx, space)),
                    type_text(p->ctx, symbol->address.type));
        op_detach(symbol->op);
        symbol->op = symbol_create(p->ctx, code)->op;
        symbol->op->symbol = symbol;
        symbol->value_type = type;
        block_insert(p->r.module->body, NULL, symbol->op);
    }
    symbol->op->origin = name->offset + 1;
    symbol->linkage = (uint8_t)q->linkage;
    symbol->visibility = (uint8_t)q->visibility;
    symbol->dll_storage = (uint8_t)q->dll_storage;
    symbol->thread_local_mode = (uint8_t)q->thread_local_mode;
    symbol->unnamed_address = (uint8_t)q->unnamed_address;
    symbol->dso_local = q->dso_local;
    return symbol;
}

static Attr *parse_string_attr(Parser *p) {
    Str text = ll_string(p);
    return text.length ? attr_string(p->ctx, text) : NULL;
}

static Attr *parse_comdat_use(Parser *p, const Symbol *symbol) {
    if (!ll_accept(p, '('))
        return symbol->name;
    if (p->token.kind != TOKEN_COMDAT)
        ll_expected(p, "the name of a comdat");
    ll_lookup(p, &p->comdats, &p->token);
    Attr *name = attr_string(p->ctx, p->token.text);
    ll_next(p);
    ll_expect(p, ')');
    return name;
}

static void parse_attachment(Parser *p, Op *op) {
    Attr *name = ll_attachment_name(p);
    reader_attach(&p->r, op, name, ll_node(p));
}

static bool accept_property(Parser *p, Symbol *symbol) {
    if (ll_accept_word(p, "section")) {
        symbol->section = parse_string_attr(p);
    } else if (ll_accept_word(p, "partition")) {
        symbol->partition = parse_string_attr(p);
    } else if (ll_accept_word(p, "comdat")) {
        symbol->comdat = parse_comdat_use(p, symbol);
    } else if (ll_accept_word(p, "align")) {
        Reader *r = ll_at(p, &p->token);
        reader_set_alignment(r, symbol->op, ll_unsigned(p));
    } else if (ll_accept_word(p, "gc")) {
        symbol->gc = parse_string_attr(p);
    } else if (ll_accept_word(p, "prefix")) {
        symbol->prefix = ll_typed_constant(p);
    } else if (ll_accept_word(p, "prologue")) {
        symbol->prologue = ll_typed_constant(p);
    } else if (ll_accept_word(p, "personality")) {
        symbol->personality = ll_typed_constant(p);
    } else if (ll_accept_word(p, "prefalign") && p->token.kind == '(') {
        ll_skip_parentheses(p);
    } else {
        return false;
    }
    return true;
}

// ---- Variables, aliases and ifuncs

static void parse_properties(Parser *p, Symbol *symbol) {
    while (ll_accept(p, ',')) {
        if (p->token.kind == TOKEN_METADATA) {
            parse_attachment(p, symbol->op);
        } else if (!accept_property(p, symbol)) {
            // Code models and sanitizers mean nothing to SPIR-V.
            if (p->token.kind != TOKEN_WORD)
                ll_expected(p, "a property, such as 'align'");
            if (!ll_is_word(p, "code_model") && !str_contains(p->token.text, "sanitize"))
                ll_warn_unknown(p, "property");
            ll_next(p);
            ll_accept(p, TOKEN_STRING);
        }
    }
}

static void parse_alias(Parser *p, const Token *name, Opcode code, const Qualifiers *q) {
    Type *type = ll_type(p);
    ll_expect(p, ',');
    Token at = p->token;
    // An expression stands here without its type.
    Attr *target = ll_word(p).class == WORD_OPCODE ? ll_expression(p) : ll_typed_constant(p);
    if (!type_is_pointer(target->type))
        ll_fail(p, &at, "the target of an alias must be a pointer");
    Symbol *symbol = define_symbol(p, name, code, type, target->type->number, q);
    symbol->initializer = target;
    parse_properties(p, symbol);
}

static void defer_attributes(Parser *p, FunctionText text) {
    vec_push(p->r.arena, &p->functions, text);
    map_slot(p->r.arena, &p->function_texts, KEY(text.symbol))->number = p->functions.count;
}

static void parse_variable(Parser *p) {
    Token name = p->token;
    ll_next(p);
    ll_expect(p, '=');
    Qualifiers q = parse_qualifiers(p);
    if (ll_is_word(p, "alias") || ll_is_word(p, "ifunc")) {
        Opcode code = ll_is_word(p, "alias") ? OP_ALIAS : OP_IFUNC;
        ll_next(p);
        parse_alias(p, &name, code, &q);
        return;
    }
    uint64_t space = ll_address_space(p, 0);
    bool externally_initialized = ll_accept_word(p, "externally_initialized");
    bool is_constant = ll_accept_word(p, "constant");
    if (!is_constant && !ll_accept_word(p, "global"))
        ll_expected(p, "'global' or 'constant'");
    Symbol *symbol = define_symbol(p, &name, OP_GLOBAL, ll_value_type(p), space, &q);
    symbol->is_constant = is_constant;
    symbol->externally_initialized = externally_initialized;
    if (!q.has_linkage || (q.linkage != LINKAGE_EXTERNAL && q.linkage != LINKAGE_EXTERN_WEAK))
        symbol->initializer = ll_constant(p, symbol->value_type);
    parse_properties(p, symbol);
    if (p->token.kind == TOKEN_HASH || p->token.kind == TOKEN_STRING) {
        defer_attributes(p, (FunctionText){.symbol = symbol, .attributes = p->token.offset});
        ll_function_attributes(p, NULL);
    }
}

// ---- Functions

bool ll_params(Parser *p, void (*define)(Parser *p, uint32_t position, const Token *name)) {
    bool vararg = false;
    ll_expect(p, '(');
    for (bool first = true; ll_more(p, ')', &first);) {
        vararg = ll_accept(p, TOKEN_ELLIPSIS);
        if (vararg)
            break;
        uint32_t offset = p->token.offset;
        Type *type = ll_value_type(p);
        Attr *attributes = ll_param_attributes(p, p->pointee);
        Token name = p->token;
        if (!ll_accept(p, TOKEN_LOCAL))
            name = (Token){.kind = TOKEN_END, .offset = offset};
        if (define)
            define(p, p->type_stack.count, &name);
        vec_push(p->r.arena, &p->type_stack, type);
        vec_push(p->r.arena, &p->attr_stack, attributes);
    }
    if (vararg)
        ll_expect(p, ')');
    return vararg;
}

// From the calling convention to the address space.
static Symbol *parse_signature(Parser *p, Qualifiers *q, FunctionText *text) {
    uint32_t convention = ll_convention(p);
    Attr *result_attributes = ll_param_attributes(p, NULL);
    Type *result = ll_type(p);
    Token name = p->token;
    if (!ll_accept(p, TOKEN_GLOBAL))
        ll_expected(p, "the function's name");
    vec_push(p->r.arena, &p->attr_stack, NULL);
    vec_push(p->r.arena, &p->attr_stack, result_attributes);
    text->params = p->token.offset;
    bool vararg = ll_params(p, NULL);
    Type *type = reader_function_type(ll_at(p, &name), result, p->type_stack.count,
                                      p->type_stack.items, vararg);
    ll_accept_name(p, NAMES_UNNAMED_ADDRESS, &q->unnamed_address);
    uint64_t space = ll_address_space(p, p->r.module->layout.program_space);
    Symbol *function = define_symbol(p, &name, OP_FUNC, type, space, q);
    function->convention = convention;
    function->attributes = attribute_list(p->ctx, p->attr_stack.count, p->attr_stack.items);
    p->attr_stack.count = p->type_stack.count = 0;
    return function;
}

static void parse_function(Parser *p, bool is_definition) {
    // A declaration's attachments come first.
    Op early = {0};
    while (!is_definition && p->token.kind == TOKEN_METADATA)
        parse_attachment(p, &early);
    Qualifiers q = parse_qualifiers(p);
    FunctionText text = {0};
    Symbol *function = text.symbol = parse_signature(p, &q, &text);
    function->op->attachments = early.attachments;
    p->r.attaching = NULL;
    text.attributes = p->previous_end;
    ll_function_attributes(p, NULL);
    while (accept_property(p, function))
        continue;
    while (is_definition && p->token.kind == TOKEN_METADATA)
        parse_attachment(p, function->op);
    if (is_definition && p->token.kind != '{')
        ll_expected(p, "'{' and the function's body");
    text.body = is_definition ? p->token.offset : 0;
    defer_attributes(p, text);
    if (is_definition) {
        function->pending_body = p->functions.count;
        ll_skip_body(p);
    }
}

// ---- The rest of the top level

static Str parse_assigned_string(Parser *p, uint32_t *origin) {
    ll_expect(p, '=');
    *origin = p->token.offset + 1;
    return arena_copy_str(&p->ctx->arena, ll_string(p));
}

static void parse_target(Parser *p) {
    Module *module = p->r.module;
    if (ll_accept_word(p, "triple"))
        module->triple = parse_assigned_string(p, &module->triple_origin);
    else if (ll_accept_word(p, "datalayout"))
        module->layout_text = parse_assigned_string(p, &module->layout_origin);
    else
        ll_expected(p, "'triple' or 'datalayout'");
    reader_update_layout(ll_at(p, &p->token));
}

static void parse_comdat(Parser *p) {
    ll_define(p, &p->comdats, &p->token);
    Attr *name = attr_string(p->ctx, p->token.text);
    ll_next(p);
    ll_expect(p, '=');
    ll_expect_word(p, "comdat");
    uint64_t selection = ll_name(p, NAMES_COMDAT, "a kind of selection, such as 'any'");
    vec_push(&p->ctx->arena, &p->r.module->comdats, (Comdat){name, (uint32_t)selection});
}

// Summaries and the order of uses say nothing about what the module means.
static void skip_line(Parser *p) {
    do
        ll_next(p);
    while (p->token.kind != TOKEN_END && !ll_starts_line(p));
}

static void parse_keyword_entity(Parser *p, Text *assembly) {
    uint32_t origin;
    if (ll_accept_word(p, "define")) {
        parse_function(p, true);
    } else if (ll_accept_word(p, "declare")) {
        parse_function(p, false);
    } else if (ll_accept_word(p, "attributes")) {
        ll_attribute_group(p);
    } else if (ll_accept_word(p, "target")) {
        parse_target(p);
    } else if (ll_accept_word(p, "source_filename")) {
        p->r.module->source_filename = parse_assigned_string(p, &origin);
    } else if (ll_accept_word(p, "module")) {
        ll_expect_word(p, "asm");
        text_put_str(assembly, ll_string(p));
        text_put_char(assembly, '\n');
    } else if (p->token.kind == TOKEN_SUMMARY || ll_is_word(p, "uselistorder") ||
               ll_is_word(p, "uselistorder_bb")) {
        skip_line(p);
    } else {
        ll_expected(p, "a definition or declaration of LLVM IR");
    }
}

static void parse_top_level(Parser *p) {
    Text assembly = {.arena = &p->ctx->arena};
    while (p->token.kind != TOKEN_END) {
        p->in_type_definition = p->token.kind == TOKEN_LOCAL;
        if (p->token.kind == TOKEN_METADATA)
            ll_metadata_definition(p);
        else if (p->token.kind == TOKEN_GLOBAL)
            parse_variable(p);
        else if (p->token.kind == TOKEN_LOCAL)
            ll_type_definition(p);
        else if (p->token.kind == TOKEN_COMDAT)
            parse_comdat(p);
        else
            parse_keyword_entity(p, &assembly);
    }
    p->in_type_definition = false;
    p->r.module->assembly = text_str(&assembly);
}

static void check_defined(Parser *p, const Namespace *space) {
    for (uint32_t i = 0; i < space->used_early.count; i++) {
        const Definition *definition = space->used_early.items[i];
        if (!definition->defined)
            ll_fail(p, &definition->first_use, "'%c%.*s' is not defined",
                    NAME_ARG(p, &definition->first_use));
    }
}

// The groups that they name stand at the end of a file.
static void add_function_attributes(Parser *p, const FunctionText *text) {
    ll_seek(p, text->attributes);
    Attr *earlier = text->symbol->attributes;
    Attr *dictionary = ll_function_attributes(p, text->symbol);
    vec_push(p->r.arena, &p->attr_stack, dictionary);
    for (uint32_t i = 1; earlier && i < earlier->count; i++)
        vec_push(p->r.arena, &p->attr_stack, earlier->items[i]);
    text->symbol->attributes = attribute_list(p->ctx, p->attr_stack.count, p->attr_stack.items);
    p->attr_stack.count = 0;
}

// A call may declare an intrinsic, so the bodies that have such calls are read before the rest.
static void finish_symbols(Parser *p) {
    for (uint32_t i = 0; i < p->intrinsic_uses.count; i++) {
        const Token *use = &p->intrinsic_uses.items[i];
        const FunctionText *text = &p->functions.items[use->number];
        if (!ll_lookup(p, &p->globals, use)->defined && text->symbol->pending_body)
            ll_load_body(p, text);
    }
    reader_finish_symbols(&p->r);
    for (uint32_t i = 0; i < p->functions.count; i++) {
        const FunctionText *text = &p->functions.items[i];
        if (text->body && !text->symbol->pending_body)
            reader_upgrade_body(&p->r, text->symbol);
    }
}

static void load_body(void *reader, Symbol *function) {
    Parser *p = reader;
    uint64_t position = map_get(&p->function_texts, KEY(function)).number;
    ll_load_body(p, &p->functions.items[position - 1]);
    reader_upgrade_body(&p->r, function);
}

Module *llvm_read_text(Context *ctx) {
    Arena *arena = arena_open(ctx->host);
    Parser *p = NEW(arena, Parser);
    p->ctx = ctx;
    p->r.arena = arena;
    reader_init(&p->r, ctx, ctx->source.text.length, true);
    p->r.module->load_body = load_body;
    p->r.module->reader = p;
    // Lists are taken from the stacks by address, even empty ones.
    vec_reserve(arena, &p->type_stack, 1);
    vec_reserve(arena, &p->attr_stack, 1);
    vec_reserve(arena, &p->int_stack, 1);
    ll_start(p, ctx->source.text);
    parse_top_level(p);
    check_defined(p, &p->types);
    check_defined(p, &p->globals);
    check_defined(p, &p->metadata);
    check_defined(p, &p->comdats);
    p->in_bodies = true;
    ll_resolve_block_addresses(p);
    for (uint32_t i = 0; i < p->functions.count; i++)
        add_function_attributes(p, &p->functions.items[i]);
    finish_symbols(p);
    return p->r.module;
}
