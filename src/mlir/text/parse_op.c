// Reads operations, blocks and regions, the generic form, and the top level of a text.
#include "mlir/text/reader.h"

#include "ir/packed_location.h"
#include "ir/verify.h"
#include "mlir/forms/syntax.h"
#include "mlir/text/builtin_text.h"

#define ITEMS_FROM(vec, first) ((vec).items ? (vec).items + (first) : NULL)

// ---- Locations

Position current_position(Reader *r) {
    const char *where = r->p->cursor;
    uint32_t origin = r->has_origins ? (uint32_t)(where - r->p->text.data) + 1 : 0;
    if (!r->file)
        return (Position){origin};
    for (const char *end; (end = memchr(r->counted, '\n', (size_t)(where - r->counted)));) {
        r->line++;
        r->line_start = r->counted = end + 1;
    }
    r->counted = where;
    return (Position){origin, r->line, (uint32_t)(where - r->line_start) + 1};
}

Attr *location_at(Reader *r, Position position) {
    return r->file ? attr_file_location(r->ctx, r->file, position.line, position.column) : NULL;
}

static bool location_is_next(const Parser *p) {
    return parser_peek_at(p, 1) == 'o' && str_is(parser_peek_word(p), "loc");
}

void parse_trailing_location(Reader *r, Attr **slot, Position position) {
    Parser *p = r->p;
    if (!location_is_next(p)) {
        *slot = location_at(r, position);
        return;
    }
    parser_expect_keyword(p, "loc");
    parser_expect(p, '(');
    const char *start = p->cursor;
    Str alias = parser_peek(p) == '#' ? parse_suffix_name(p, '#') : STR("");
    if (alias.length && parser_peek(p) == ')') {
        vec_push(r->arena, &r->late_locations, (LateLocation){slot, alias});
    } else {
        p->cursor = start;
        *slot = parse_location(p);
    }
    parser_expect(p, ')');
}

static void resolve_late_locations(Reader *r) {
    for (uint32_t i = 0; i < r->late_locations.count; i++) {
        LateLocation late = r->late_locations.items[i];
        Attr *location = strmap_get(&r->p->attr_aliases, late.alias).pointer;
        if (!attr_is_location(location))
            parser_fail_at(r->p, late.alias.data - 1, "no location has the alias #%.*s",
                           STR_ARG(late.alias));
        *late.slot = location;
    }
}

// ---- The parts of an operation

static void push_entries(Reader *r, const Attr *dictionary) {
    for (uint32_t i = 0; i < dictionary->count; i += 2)
        vec_push(r->arena, &r->attributes,
                 (NamedAttr){dictionary->items[i], dictionary->items[i + 1]});
}

void parse_attributes(Reader *r) {
    if (parser_peek(r->p) == '{' && parser_peek_at(r->p, 1) != '-')
        push_entries(r, parse_dictionary(r->p));
}

void parse_properties(Reader *r, const Draft *draft) {
    if (!parser_take(r->p, '<'))
        return;
    Attr *properties = parse_attr(r->p);
    parser_expect(r->p, '>');
    if (draft->def != OP_GENERIC && attr_is(properties, ATTR_DICTIONARY)) {
        push_entries(r, properties);
    } else {
        NamedAttr entry = {attr_string(r->ctx, STR(PROPERTIES)), properties};
        vec_push(r->arena, &r->attributes, entry);
    }
}

void parse_operands(Reader *r) {
    if (parser_peek(r->p) != '%')
        return;
    do {
        ValueName operand = parse_value_name(r);
        vec_push(r->arena, &r->operands, operand);
    } while (parser_take(r->p, ','));
}

void parse_signature(Reader *r, uint32_t first) {
    Parser *p = r->p;
    const char *where = p->cursor;
    uint32_t next = first;
    parser_expect(p, '(');
    FOR_EACH_ITEM(p, ')') {
        Type *type = parse_type(p);
        if (next++ < r->operands.count)
            r->operands.items[next - 1].type = type;
    }
    if (next != r->operands.count)
        parser_fail_at(p, where, "there are %u types for %u operands", next - first,
                       r->operands.count - first);
    parser_expect_text(p, "->");
    if (!parser_take(p, '('))
        push_result_type(r, parse_type(p));
    else
        FOR_EACH_ITEM(p, ')')
    push_result_type(r, parse_type(p));
}

static void parse_generic_form(Reader *r, const Draft *draft, const Form *form) {
    Parser *p = r->p;
    parser_expect(p, '(');
    parse_operands(r);
    parser_expect(p, ')');
    if (parser_take(p, '[')) {
        FOR_EACH_ITEM(p, ']') {
            Block *target = parse_label(r);
            vec_push(r->arena, &r->successors, target);
            vec_push(r->arena, &r->edge_sizes, 0);
        }
    }
    parse_properties(r, draft);
    if (parser_take(p, '('))
        FOR_EACH_ITEM(p, ')')
    parse_region(r, form ? form_region_def(form) : draft->def, NULL);
    parse_attributes(r);
    parser_expect(p, ':');
    parse_signature(r, draft->operands);
}

// The type of an operand that the custom form leaves out.
static Type *implied_type(Reader *r, const Draft *draft, uint32_t position) {
    const ValueName *operands = r->operands.items + draft->operands;
    if (position == 0)
        return draft->def == OP_COND_BR ? r->ctx->i1 : r->ctx->pointers[0];
    Type *previous = operands[position - 1].type;
    if (draft->def == OP_INSERTELEMENT)
        return type_scalar(previous);
    if (draft->def != OP_INSERTVALUE)
        return previous;
    // The position is the first attribute that its syntax spells.
    Op *probe = operation_create_bare(r->ctx, OP_INSERTVALUE, previous, 0, NULL);
    inherent_set(r->ctx, probe, INHERENT_POSITION, r->attributes.items[draft->attributes].value);
    Type *part = type_at_positions(previous, probe->positions);
    op_erase(r->ctx, probe);
    if (!part)
        parser_fail_at(r->p, operands->name.data - 1, "%s has no part at this position",
                       type_text(r->ctx, previous));
    return part;
}

OperationState draft_state(const Reader *r, const Draft *draft) {
    return (OperationState){
        .operands = r->values.items,
        .operand_count = r->values.count,
        .results = parser_types_from(r->p, draft->result_types),
        .result_count = r->p->types.count - draft->result_types,
        .attributes = ITEMS_FROM(r->attributes, draft->attributes),
        .attribute_count = r->attributes.count - draft->attributes,
        .regions = ITEMS_FROM(r->regions, draft->regions),
        .region_count = r->regions.count - draft->regions,
        .successors = ITEMS_FROM(r->successors, draft->successors),
        .successor_count = r->successors.count - draft->successors,
    };
}

static Op *build_draft(Reader *r, const Draft *draft, Str name) {
    uint32_t count = r->operands.count - draft->operands;
    vec_reserve(r->arena, &r->values, count);
    r->values.count = count;
    for (uint32_t i = 0; i < count; i++) {
        ValueName *operand = &r->operands.items[draft->operands + i];
        if (!operand->type)
            operand->type = implied_type(r, draft, i);
        r->values.items[i] = lookup_value(r, *operand);
    }
    OperationState state = draft_state(r, draft);
    state.name = name;
    if (draft->def == OP_STANDARD)
        return operation_create(r->ctx, &state);
    return operation_create_as(r->ctx, draft->def, &state);
}

static void finish_custom_form(Reader *r, const Draft *draft, Op *op, const char *where) {
    if (op_edge_count(op) > 1 || op->code == OP_SWITCH)
        operation_share_operands(r->ctx, op, r->edge_sizes.items + draft->successors);
    if (op_has_result(op) || op_def(op)->result < RESULT_LIKE_ALL)
        return;
    Type *type = operation_infer_result(r->ctx, op);
    if (!type)
        parser_fail_at(r->p, where, "the result type of '%s' does not follow from its operands",
                       operation_name(op).data);
    op->type = type;
}

// What a name stands for.
typedef struct Known {
    uint32_t def;
    const Form *form; // of an OP_STANDARD
} Known;

static const Form *find_form(Reader *r, Str name) {
    if (memchr(name.data, '.', name.length))
        return form_find(r->ctx, name);
    const Form *form = form_find(r->ctx, arena_format(r->arena, "func.%.*s", STR_ARG(name)));
    return form ? form : form_find(r->ctx, arena_format(r->arena, "builtin.%.*s", STR_ARG(name)));
}

static Known find_known(Reader *r, Str name) {
    MapValue *slot = strmap_slot(r->arena, &r->known, name);
    if (!slot->pointer) {
        Known *known = slot->pointer = NEW(r->arena, Known);
        known->def = str_is(name, "module") ? OP_MODULE : op_def_find(name);
        if (known->def == OP_GENERIC && (known->form = find_form(r, name)))
            known->def = OP_STANDARD;
    }
    return *(Known *)slot->pointer;
}

// Null if something inside it could not be read.
static Op *parse_known(Reader *r, const Draft *draft, const Form *form, Str name,
                       const char *where) {
    if (*where == '"') {
        parse_generic_form(r, draft, form);
        return build_draft(r, draft, name);
    }
    if (form)
        return parse_form(r, form, draft, where);
    parse_custom_form(r, draft);
    Op *op = build_draft(r, draft, name);
    finish_custom_form(r, draft, op, where);
    return op;
}

// Null for one whose custom form is unknown, which is passed over.
static Op *parse_new_operation(Reader *r, Str *name, Position position) {
    Parser *p = r->p;
    const char *where = p->cursor;
    bool is_generic = parser_peek(p) == '"';
    *name = parse_word_or_string(p);
    Known known = find_known(r, *name);
    if (known.form)
        *name = attr_str(known.form->name);
    Draft draft = {known.def,           r->operands.count, r->attributes.count,
                   r->successors.count, r->regions.count,  p->types.count};
    bool is_readable = op_defs[draft.def].syntax || (known.form && known.form->pieces);
    if (is_generic)
        is_readable = draft.def != OP_GENERIC || str_starts_with(*name, "llvm.");
    if (!is_generic && !is_readable && draft.def != OP_GENERIC)
        parser_fail_at(p, where, "'%.*s' has only the generic form", STR_ARG(*name));
    if (!is_readable && ((p->rejects_unknown_dialects && !left_out_find(*name)) ||
                         !memchr(name->data, '.', name->length)))
        parser_fail_at(p, where, "Spry does not know the operation '%.*s'", STR_ARG(*name));
    if (!is_generic && !is_readable) {
        if (!r->unread.length) {
            r->unread = *name;
            r->unread_position = position;
        }
        skip_operation(p, r->code_depth);
        return NULL;
    }
    Op *op = parse_known(r, &draft, known.form, *name, where);
    r->operands.count = draft.operands;
    r->attributes.count = draft.attributes;
    r->successors.count = r->edge_sizes.count = draft.successors;
    r->regions.count = draft.regions;
    p->types.count = draft.result_types;
    if (!op)
        parse_trailing_location(r, NEW(r->arena, Attr *), position);
    return op;
}

static Op *parse_operation_body(Reader *r, Str *name) {
    Parser *p = r->p;
    Position position = current_position(r);
    if (parser_peek(p) != '"' && !is_word_start(parser_peek(p)))
        parser_expected(p, "an operation");
    Line line;
    Op *op = parse_repeat(r, &line, name);
    if (!op) {
        if (!(op = parse_new_operation(r, name, position)))
            return NULL;
        remember_line(r, &line, *name, op);
    }
    op->origin = position.origin;
    if (p->packs_locations && r->file && !location_is_next(p))
        op_set_packed_location(op, location_pack(r->ctx, r->file, position.line, position.column));
    else
        parse_trailing_location(r, &op->location, position);
    return op;
}

// %a, %b:2 = ; each is pushed with its count as its `result`. Returns the sum of the counts.
static uint64_t parse_result_names(Reader *r) {
    Parser *p = r->p;
    uint64_t total = 0;
    do {
        ValueName group = {.name = parse_suffix_name(p, '%'), .result = 1};
        if (parser_take(p, ':'))
            group.result = (uint32_t)parse_unsigned(p, UINT16_MAX);
        vec_push(r->arena, &r->results, group);
        total += group.result;
    } while (parser_take(p, ','));
    parser_expect(p, '=');
    return total;
}

static void define_results(Reader *r, uint32_t first, Op *op) {
    for (uint32_t g = first, position = 0; g < r->results.count; g++) {
        ValueName group = r->results.items[g];
        for (uint32_t i = 0; i < group.result; i++) {
            // What cannot be read gives values of whatever type they are used as.
            Value *value = op ? operation_result(op, position++) : NEW(r->arena, Value);
            if (!op)
                value->value_kind = VALUE_EXTRA_RESULT;
            bind_value(r, (ValueName){group.name, i}, value);
            // An earlier use may be in an operation that is kept, and the value will not last.
            if (!op)
                value_replace_uses(value, NULL);
        }
    }
    r->results.count = first;
}

// `holds_symbols` is true in the body of a module. There, an operation with something inside that
// cannot be read is kept as text.
static void parse_operation(Reader *r, Block *block, bool holds_symbols) {
    const char *start = r->p->cursor;
    uint32_t first_result = r->results.count;
    uint32_t first_late = r->late_locations.count;
    uint64_t named = parser_peek(r->p) == '%' ? parse_result_names(r) : 0;
    Str name;
    Op *op = parse_operation_body(r, &name);
    if (op && named && named != operation_result_count(op))
        parser_fail_at(r->p, start, "'%.*s' has %u results, but %llu are named", STR_ARG(name),
                       operation_result_count(op), (unsigned long long)named);
    if (r->unread.length && holds_symbols) {
        if (op)
            op_erase(r->ctx, op);
        r->late_locations.count = first_late;
        r->results.count = first_result;
        op = unread_operation(r, name, start);
        op->origin = r->unread_position.origin;
        op->location = location_at(r, r->unread_position);
        r->unread = STR("");
    }
    define_results(r, first_result, op);
    if (op)
        block_insert(block, NULL, op);
}

// ---- Blocks and regions

static Block *parse_block_header(Reader *r, Region *region) {
    Parser *p = r->p;
    const char *where = p->cursor;
    Block *block = parse_label(r);
    if (block->region)
        parser_fail_at(p, where, "this block is defined twice");
    region_insert(region, NULL, block);
    if (parser_take(p, '(')) {
        FOR_EACH_ITEM(p, ')') {
            Position position = current_position(r);
            ValueName name = {.name = parse_suffix_name(p, '%')};
            parser_expect(p, ':');
            Argument *argument = block_add_arg(r->ctx, block, parse_type(p));
            argument->origin = position.origin;
            parse_trailing_location(r, &argument->location, position);
            bind_value(r, name, &argument->value);
        }
    }
    parser_expect(p, ':');
    return block;
}

void parse_region(Reader *r, uint32_t def, Block *entry) {
    Parser *p = r->p;
    bool holds_symbols = (def == OP_MODULE || def == DEF_GPU_MODULE) && !r->code_depth;
    r->code_depth += !holds_symbols;
    Region *region = region_create(r->ctx);
    vec_push(r->arena, &r->regions, region);
    parser_enter(p);
    parser_expect(p, '{');
    Scope outer = scope_open(r, op_defs[def].regions);
    if (entry) {
        r->operands.count -= entry->arg_count;
        for (uint32_t i = 0; i < entry->arg_count; i++)
            bind_value(r, r->operands.items[r->operands.count + i], &entry->args[i]->value);
        if (parser_peek(p) == '^')
            parser_fail(p, "the entry block has no label when its arguments are named");
    }
    Block *block = entry;
    if (!block && parser_peek(p) != '^' && parser_peek(p) != '}')
        block = block_create(r->ctx);
    if (block)
        region_insert(region, NULL, block);
    while (!parser_take(p, '}')) {
        if (r->unread.length && p->cursor != p->end)
            skip_operation(p, true);
        else if (parser_peek(p) == '^')
            block = parse_block_header(r, region);
        else
            parse_operation(r, block, holds_symbols);
    }
    scope_close(r, outer);
    r->code_depth -= !holds_symbols;
    parser_leave(p);
}

// ---- The top level

static void parse_alias_definition(Parser *p) {
    const char *where = p->cursor;
    bool is_type = *where == '!';
    Str name = parse_suffix_name(p, *where);
    parser_expect(p, '=');
    void *meaning = is_type ? (void *)parse_type(p) : (void *)parse_attr(p);
    MapValue *slot = strmap_slot(p->arena, is_type ? &p->type_aliases : &p->attr_aliases, name);
    if (slot->pointer)
        parser_fail_at(p, where, "this alias is defined twice");
    if (memchr(name.data, '.', name.length))
        parser_fail_at(p, where, "an alias cannot have a '.' in its name");
    slot->pointer = meaning;
}

Op *parse_operations(Parser *p, bool wants_module) {
    Context *ctx = p->ctx;
    Reader r = {.p = p, .ctx = ctx, .arena = p->arena, .line = 1};
    r.counted = r.line_start = p->text.data;
    r.has_origins = p->text.data == ctx->source.text.data;
    if (!r.has_origins || p->locates_all)
        r.file = attr_string(ctx, p->name);
    Op *module = operation_create_bare(ctx, OP_MODULE, ctx->void_type, 0, NULL);
    module->location = r.file ? attr_file_location(ctx, r.file, 0, 0) : NULL;
    Block *body = block_create(ctx);
    region_insert(op_region(module, 0), NULL, body);

    open_repeats(&r);
    Scope outer = scope_open(&r, true);
    while (p->cursor != p->end) {
        if (parser_peek(p) == '#' || parser_peek(p) == '!')
            parse_alias_definition(p);
        else if (parser_peek(p) == '{' && parser_peek_at(p, 1) == '-')
            parse_file_metadata(p);
        else
            parse_operation(&r, body, true);
    }
    scope_close(&r, outer);
    close_repeats(&r);
    resolve_late_locations(&r);
    link_unread_operations(&r);

    Op *only = body->first == body->last ? body->first : NULL;
    if (!only || (wants_module && only->code != OP_MODULE))
        return module;
    op_detach(only);
    op_erase(ctx, module);
    return only;
}
