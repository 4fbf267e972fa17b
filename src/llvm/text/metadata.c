// Parses metadata. The nodes of debug info are read by their rows in metadata.def.
#include "llvm/text/parser.h"

enum { SP_LOCAL = 1 << 2, SP_DEFINITION = 1 << 3, SP_OPTIMIZED = 1 << 4 };

static Attr *number_attr(Parser *p, uint64_t number) {
    return const_int(p->ctx, p->ctx->i64, number);
}

// A name such as DW_TAG_member, or a number. An unknown name counts as zero.
static uint64_t parse_debug_number(Parser *p) {
    if (p->token.kind != TOKEN_WORD)
        return ll_signed(p);
    // The look-up is slow, so its result is kept, plus one.
    MapValue *known = strmap_slot(p->r.arena, &p->debug_words, p->token.text);
    for (uint32_t family = 0; family < NAMES_DEBUG_COUNT && !known->number; family++)
        if (names_find(family, p->token.text, &known->number))
            known->number++;
    uint64_t number = known->number == UINT64_MAX ? 0 : known->number;
    if (!number)
        ll_warn_unknown(p, "debug-info constant");
    ll_next(p);
    return number ? number - 1 : 0;
}

static bool parse_bool(Parser *p) {
    if (ll_accept_word(p, "true"))
        return true;
    if (!ll_accept_word(p, "false"))
        ll_expected(p, "'true' or 'false'");
    return false;
}

static Attr *parse_field_value(Parser *p, FieldKind kind) {
    uint64_t flags = 0;
    switch (kind) {
    case AS_STRING:
        return attr_string(p->ctx, ll_string(p));
    case AS_BOOL:
        return number_attr(p, parse_bool(p));
    case AS_UNSIGNED:
    case AS_OPTIONAL_UNSIGNED:
        return number_attr(p, ll_unsigned(p));
    case AS_DWARF:
    case AS_FLAGS:
        do
            flags |= parse_debug_number(p);
        while (ll_accept(p, '|'));
        return number_attr(p, flags);
    default:
        return p->token.kind == TOKEN_INTEGER ? ll_integer(p, p->ctx->i64) : ll_metadata(p);
    }
}

static void skip_field_value(Parser *p) {
    for (uint32_t depth = 0; depth || (p->token.kind != ',' && p->token.kind != ')'); ll_next(p)) {
        int kind = p->token.kind;
        if (kind == TOKEN_END)
            ll_expected_char(p, ')');
        depth += (uint32_t)((kind == '(' || kind == '{') - (kind == ')' || kind == '}'));
    }
}

static void set_number(Parser *p, Attr *node, Field field, uint64_t number) {
    reader_set_field(&p->r, node, field, number_attr(p, number));
}

static void set_defaults(Parser *p, Attr *node) {
    static const struct {
        uint8_t kind, field, number;
    } defaults[] = {
        {NODE_BASIC_TYPE, FIELD_TAG, 0x24},
        {NODE_FIXED_POINT_TYPE, FIELD_TAG, 0x24},
        {NODE_STRING_TYPE, FIELD_TAG, 0x12},
        {NODE_TEMPLATE_VALUE_PARAMETER, FIELD_TAG, 0x30},
        {NODE_GLOBAL_VARIABLE, FIELD_IS_DEFINITION, 1},
        {NODE_COMPILE_UNIT, FIELD_SPLIT_DEBUG_INLINING, 1},
        {NODE_SUBPROGRAM, FIELD_SP_FLAGS, SP_DEFINITION},
        {NODE_MACRO_FILE, FIELD_MACRO_TYPE, 3},
    };
    for (size_t i = 0; i < COUNT_OF(defaults); i++)
        if (defaults[i].kind == node_kind(node))
            set_number(p, node, defaults[i].field, defaults[i].number);
}

// The fields that came before spFlags.
static bool parse_old_subprogram_field(Parser *p, Attr *node, Str name) {
    uint64_t flags = node_number(node, FIELD_SP_FLAGS);
    uint64_t flag = str_is(name, "isLocal")        ? SP_LOCAL
                    : str_is(name, "isDefinition") ? SP_DEFINITION
                    : str_is(name, "isOptimized")  ? SP_OPTIMIZED
                                                   : 0;
    if (flag)
        flags = parse_bool(p) ? flags | flag : flags & ~flag;
    else if (str_is(name, "virtuality"))
        flags |= parse_debug_number(p);
    else
        return false;
    set_number(p, node, FIELD_SP_FLAGS, flags);
    return true;
}

static void parse_field(Parser *p, Attr *node) {
    Str name = p->token.text;
    if (!ll_accept(p, TOKEN_LABEL))
        ll_expected(p, "the name of a field");
    for (const uint8_t *field = node_schemas[node_kind(node)].fields; *field; field++) {
        const FieldInfo *info = &field_infos[*field];
        if (name.length && info->name[0] == name.data[0] && str_is(name, info->name)) {
            reader_set_field(&p->r, node, *field, parse_field_value(p, info->kind));
            return;
        }
    }
    if (node_kind(node) != NODE_SUBPROGRAM || !parse_old_subprogram_field(p, node, name))
        skip_field_value(p);
}

static Attr *parse_list(Parser *p, Attr *node, NodeKind kind, bool distinct) {
    uint32_t base = p->attr_stack.count;
    ll_expect(p, kind == NODE_TUPLE ? '{' : '(');
    for (bool first = true; ll_more(p, kind == NODE_TUPLE ? '}' : ')', &first);) {
        Attr *item =
            kind == NODE_EXPRESSION ? number_attr(p, parse_debug_number(p)) : ll_metadata(p);
        vec_push(p->r.arena, &p->attr_stack, item);
    }
    uint32_t count = p->attr_stack.count - base;
    p->attr_stack.count = base;
    node_define(p->ctx, node, kind, distinct, count);
    copy_bytes((void *)node->items, (void *)(p->attr_stack.items + base), count * sizeof(Attr *));
    return node;
}

static Attr *parse_node_body(Parser *p, Attr *node, bool distinct) {
    if (ll_accept(p, '!'))
        return parse_list(p, node, NODE_TUPLE, distinct);
    if (p->token.kind != TOKEN_METADATA || p->token.numbered)
        ll_expected(p, "a metadata node");
    uint32_t kind = NODE_TUPLE + 1;
    while (kind < NODE_KIND_COUNT && !str_is(p->token.text, node_schemas[kind].name))
        kind++;
    if (kind == NODE_KIND_COUNT)
        ll_warn_unknown(p, "kind of metadata");
    ll_next(p);
    if (p->token.kind != '(')
        ll_expected_char(p, '(');
    if (kind == NODE_KIND_COUNT) {
        ll_skip_parentheses(p);
        return node_define(p->ctx, node, NODE_TUPLE, distinct, 0);
    }
    if (!node_schemas[kind].fields[0])
        return parse_list(p, node, kind, distinct);
    set_defaults(p, node_define(p->ctx, node, kind, distinct, 0));
    ll_next(p);
    for (bool first = true; ll_more(p, ')', &first);)
        parse_field(p, node);
    return node;
}

// Expressions are written in place, and most are the same few. Equal text gives one node.
static Attr *parse_shared_expression(Parser *p) {
    const char *end = p->cursor;
    while (*end != ')' && *end != '\n' && *end != ';' && *end != '/')
        end++;
    if (*end != ')')
        return parse_node_body(p, node_create(p->ctx), false);
    MapValue *known =
        strmap_slot(p->r.arena, &p->expressions, (Str){p->cursor, (size_t)(end - p->cursor)});
    if (known->pointer)
        ll_seek(p, (uint32_t)(end + 1 - p->start));
    else
        known->pointer = parse_node_body(p, node_create(p->ctx), false);
    return known->pointer;
}

Attr *ll_node(Parser *p) {
    if (p->token.kind == TOKEN_METADATA && p->token.numbered) {
        Definition *definition = ll_lookup(p, &p->metadata, &p->token);
        if (!definition->object) {
            if (p->in_bodies)
                ll_fail(p, &p->token, "'%c%.*s' is not defined", NAME_ARG(p, &p->token));
            definition->object = node_create(p->ctx);
        }
        ll_next(p);
        return definition->object;
    }
    if (p->token.kind == TOKEN_METADATA && str_is(p->token.text, "DIExpression"))
        return parse_shared_expression(p);
    ll_descend(p);
    Attr *node = parse_node_body(p, node_create(p->ctx), false);
    p->depth--;
    return node;
}

Attr *ll_metadata(Parser *p) {
    if (p->token.kind == '!' && *p->cursor == '"') {
        ll_next(p);
        return attr_string(p->ctx, ll_string(p));
    }
    if (p->token.kind == '!' || p->token.kind == TOKEN_METADATA)
        return ll_node(p);
    return ll_accept_word(p, "null") ? NULL : ll_typed_constant(p);
}

Attr *ll_attachment_name(Parser *p) {
    Str name = p->token.text;
    if (p->token.kind != TOKEN_METADATA || p->token.numbered)
        ll_expected(p, "a kind of metadata, such as '!dbg'");
    // Without escapes, the source has the name as it is wanted.
    Str whole = {p->start + p->token.offset, name.length + 1};
    if (name.data != whole.data + 1) {
        char *bytes = arena_alloc_raw(p->r.arena, whole.length);
        bytes[0] = '!';
        copy_bytes(bytes + 1, name.data, name.length);
        whole.data = bytes;
    }
    ll_next(p);
    return attr_string(p->ctx, whole);
}

static void parse_named_metadata(Parser *p) {
    Definition *definition = ll_lookup(p, &p->metadata, &p->token);
    Attr *name = ll_attachment_name(p);
    ll_expect(p, '=');
    ll_expect(p, '!');
    Attr *list = parse_list(p, node_create(p->ctx), NODE_TUPLE, false);
    Attr *earlier = definition->object;
    definition->defined = true;
    if (!earlier) {
        definition->object = list;
        reader_attach(&p->r, p->r.module->op, name, list);
        return;
    }
    // A second definition adds to the first.
    Attr old = *earlier;
    reader_spend(ll_at(p, &p->token), old.count);
    node_define(p->ctx, earlier, NODE_TUPLE, false, old.count + list->count);
    for (uint32_t i = 0; i < earlier->count; i++)
        earlier->items[i] = i < old.count ? old.items[i] : list->items[i - old.count];
}

void ll_metadata_definition(Parser *p) {
    if (!p->token.numbered) {
        parse_named_metadata(p);
        return;
    }
    Definition *definition = ll_define(p, &p->metadata, &p->token);
    if (!definition->object)
        definition->object = node_create(p->ctx);
    ll_next(p);
    ll_expect(p, '=');
    bool distinct = ll_accept_word(p, "distinct");
    parse_node_body(p, definition->object, distinct);
}
