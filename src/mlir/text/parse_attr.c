// Reads attributes: aliases, dictionaries and those of the LLVM dialect. The rest go to the builtin
// dialect.
#include "mlir/dialects/schema.h"

#include "mlir/forms/syntax.h"
#include "support/bigint.h"

static Attr *parse_llvm_attr_body(Parser *p, AttrKind kind);

Attr *parse_stripped_attr(Parser *p, AttrKind kind) {
    const char *where = p->cursor;
    Attr *attr = parser_peek(p) == '#' ? parse_attr(p) : parse_llvm_attr_body(p, kind);
    if (attr->code != kind)
        parser_fail_at(p, where, "expected #llvm.%s", llvm_attr_mnemonic(kind));
    return attr;
}

static Attr *parse_param_item(Parser *p, const ParamSchema *param) {
    const char *where = p->cursor;
    if (param->kind == PARAM_KIND || param->kind == PARAM_KIND_LIST)
        return parse_stripped_attr(p, param->detail);
    Attr *attr = parse_attr(p);
    if (!param_accepts(param, attr))
        parser_fail_at(p, where, "this kind of attribute cannot be '%s'", param->name);
    return attr;
}

// A list has no brackets: it ends before the next parameter's name, if not at the '>'.
static bool take_list_comma(Parser *p) {
    const char *comma = p->cursor;
    if (!parser_take(p, ','))
        return false;
    if (is_word_start(parser_peek(p)))
        p->cursor = comma;
    return p->cursor != comma;
}

static Attr *parse_param_list(Parser *p, const ParamSchema *param) {
    uint32_t base = p->attrs.count;
    if (parser_take(p, '{')) {
        FOR_EACH_ITEM(p, '}')
        parser_push_attr(p, parse_param_item(p, param));
    } else {
        do
            parser_push_attr(p, parse_param_item(p, param));
        while (take_list_comma(p));
    }
    return parser_pop_array(p, base);
}

static uint64_t parse_param_number(Parser *p, const ParamSchema *param) {
    if (param->kind == PARAM_ENUM || param->kind == PARAM_FLAGS)
        return parse_enumerator(p, param->detail);
    if (param->kind == PARAM_BOOL) {
        if (parser_take_keyword(p, "true"))
            return true;
        if (!parser_take_keyword(p, "false"))
            parser_expected(p, "true or false");
        return false;
    }
    if (parser_peek(p) == '-')
        return (uint64_t)parse_signed(p);
    return parse_unsigned(p, low_bits_mask(param->detail));
}

static Attr *parse_param(Parser *p, const ParamSchema *param) {
    if (param_is_number(param))
        return param_from_number(p->ctx, param, parse_param_number(p, param));
    return param_is_list(param) ? parse_param_list(p, param) : parse_param_item(p, param);
}

static void parse_keyed_params(Parser *p, const AttrSchema *schema, Attr **items) {
    uint32_t seen = 0;
    for (bool first = true; parser_peek(p) != '>'; first = false) {
        if (!first)
            parser_expect(p, ',');
        const char *where = p->cursor;
        Str name = parse_word(p);
        int position = schema_find_param(schema, name);
        if (position < 0 || (seen >> position & 1))
            parser_fail_at(p, where, "#llvm.%s has %s parameter '%.*s'", schema->mnemonic,
                           position < 0 ? "no" : "only one", STR_ARG(name));
        seen |= 1U << position;
        parser_expect(p, '=');
        items[position] = parse_param(p, &schema->params[position]);
    }
}

static Attr *parse_expression_element(Parser *p) {
    Context *ctx = p->ctx;
    uint64_t opcode = parse_enumerator(p, ENUM_DW_OP);
    uint32_t base = p->attrs.count;
    if (parser_take(p, '(')) {
        FOR_EACH_ITEM(p, ')') {
            uint64_t argument = 0;
            if (!parser_take_enumerator(p, ENUM_DW_ATE, &argument))
                argument = parser_peek(p) == '-' ? (uint64_t)parse_signed(p)
                                                 : parse_unsigned(p, UINT64_MAX);
            parser_push_attr(p, const_int(ctx, ctx->i64, argument));
        }
    }
    Attr *arguments = parser_pop_array(p, base);
    return llvm_attr_get(
        ctx, ATTR_DI_EXPRESSION_ELEM,
        LIST(Param, NUMBER_PARAM("opcode", opcode), ATTR_PARAM("arguments", arguments)));
}

static Attr *parse_bracketed_list(Parser *p, Attr *(*parse_item)(Parser *p)) {
    uint32_t base = p->attrs.count;
    if (parser_take(p, '['))
        FOR_EACH_ITEM(p, ']')
    parser_push_attr(p, parse_item(p));
    return parser_pop_array(p, base);
}

Attr *parse_integer_of_type(Parser *p, Type *type) {
    NumberToken number = parse_number(p);
    uint32_t count = MAX(bigint_word_count(type_number_bits(type)), 1);
    // Short numbers are the rule, however wide the type.
    if (!number.is_negative)
        count = (uint32_t)MIN(count, number.digits.length / 16 + 1);
    ArenaMark mark = arena_mark(&p->ctx->scratch);
    uint64_t *words = NEW_ARRAY(&p->ctx->scratch, uint64_t, count);
    if (number.is_float || !type_is_integer(type) ||
        !bigint_parse(words, count, number.digits, number.is_hex ? 16 : 10) ||
        bigint_extract(words, count, type->number))
        parser_fail_at(p, number.start, "this is no number of type %s", type_text(p->ctx, type));
    if (number.is_negative)
        bigint_negate(words, count);
    Attr *integer = attr_from_bits(p->ctx, type, count, words);
    arena_rewind(&p->ctx->scratch, mark);
    return integer;
}

static void parse_params(Parser *p, AttrKind kind, Attr **items) {
    const AttrSchema *schema = attr_schema(kind);
    if (kind == ATTR_DI_FILE || kind == ATTR_MMRA_TAG) {
        items[0] = attr_string(p->ctx, parse_string(p));
        parser_expect_text(p, kind == ATTR_DI_FILE ? "in" : ":");
        items[1] = attr_string(p->ctx, parse_string(p));
    } else if (kind == ATTR_DI_EXPRESSION) {
        items[0] = parse_bracketed_list(p, parse_expression_element);
    } else if (kind == ATTR_TARGET_FEATURES) {
        items[0] = parse_bracketed_list(p, parse_attr);
    } else if (kind == ATTR_CONSTANT_RANGE) {
        Type *type = parse_type(p);
        for (uint32_t i = 0; i < 2; i++) {
            parser_expect(p, ',');
            items[i] = parse_integer_of_type(p, type);
        }
    } else if (schema->syntax == SYNTAX_POSITIONAL) {
        for (uint32_t i = 0; i < schema->param_count; i++) {
            if (i)
                parser_expect(p, ',');
            items[i] = parse_param(p, &schema->params[i]);
        }
    } else {
        parse_keyed_params(p, schema, items);
    }
}

// What follows the mnemonic.
static Attr *parse_llvm_attr_body(Parser *p, AttrKind kind) {
    const AttrSchema *schema = attr_schema(kind);
    const char *where = p->cursor;
    if (kind == ATTR_DI_EXPRESSION_ELEM)
        return parse_expression_element(p);
    bool bracketed = parser_take(p, '<');
    if (!bracketed && schema->param_count && kind != ATTR_TBAA_ROOT && kind != ATTR_COMDAT)
        parser_expect(p, '<');
    parser_enter(p);
    Attr *attr = NULL;
    const char *missing = NULL;
    if (schema->syntax == SYNTAX_ENUMERATOR) {
        attr = llvm_enum_attr(p->ctx, kind, parse_enumerator(p, schema->params[0].detail));
    } else {
        Attr *items[MAX_PARAMS] = {0};
        if (bracketed)
            parse_params(p, kind, items);
        attr = llvm_attr_from_items(p->ctx, kind, items, &missing);
    }
    if (!attr)
        parser_fail_at(p, where, "#llvm.%s needs '%s'", schema->mnemonic, missing);
    if (bracketed)
        parser_expect(p, '>');
    parser_leave(p);
    return attr;
}

// The cursor is at the mnemonic. Null if Spry does not know it.
static Attr *parse_llvm_attr(Parser *p) {
    Str mnemonic = parser_peek_word(p);
    // An element of an expression follows its mnemonic with nothing in between.
    if (str_starts_with(mnemonic, llvm_attr_mnemonic(ATTR_DI_EXPRESSION_ELEM)))
        mnemonic.length = strlen(llvm_attr_mnemonic(ATTR_DI_EXPRESSION_ELEM));
    for (AttrKind kind = ATTR_CCONV; kind < ATTR_KIND_COUNT && mnemonic.length; kind++) {
        const char *known = llvm_attr_mnemonic(kind);
        if (*known == *mnemonic.data && str_is(mnemonic, known)) {
            parser_advance(p, mnemonic.length);
            return parse_llvm_attr_body(p, kind);
        }
    }
    return NULL;
}

// What starts with '#'. Null, with the cursor unmoved, if it is for the builtin dialect to read.
static Attr *parse_named_attr(Parser *p) {
    const char *where = p->cursor;
    Attr *attr = NULL;
    if (parser_take_text(p, "#llvm.")) {
        attr = parse_llvm_attr(p);
    } else if (parser_take_text(p, "#llvm<")) {
        if ((attr = parse_llvm_attr(p)))
            parser_expect(p, '>');
    } else {
        Str name = parse_suffix_name(p, '#');
        if (!names_an_alias(p, name)) {
            p->cursor = where;
            return parse_enum_attr(p);
        }
        if (!(attr = strmap_get(&p->attr_aliases, name).pointer))
            parser_fail_at(p, where, "no attribute has the alias #%.*s", STR_ARG(name));
    }
    if (!attr)
        p->cursor = where;
    return attr;
}

Attr *parse_attr(Parser *p) {
    Attr *attr = parser_peek(p) == '#' ? parse_named_attr(p) : NULL;
    if (attr)
        return attr;
    parser_enter(p);
    attr = parse_builtin_attr(p);
    parser_leave(p);
    return attr;
}

Attr *parse_location(Parser *p) {
    const char *where = p->cursor;
    parser_enter(p);
    Attr *location = parser_peek(p) == '#' ? parse_attr(p) : parse_builtin_location(p);
    parser_leave(p);
    if (!attr_is_location(location))
        parser_fail_at(p, where, "this is no location");
    return location;
}

Attr *parse_dictionary(Parser *p) {
    const char *where = p->cursor;
    uint32_t base = p->attrs.count;
    parser_expect(p, '{');
    FOR_EACH_ITEM(p, '}') {
        Str name = parse_word_or_string(p);
        if (!name.length)
            parser_fail(p, "an attribute needs a name");
        parser_push_attr(p, attr_string(p->ctx, name));
        parser_push_attr(p, parser_take(p, '=') ? parse_attr(p) : p->ctx->unit);
    }
    uint32_t count = (p->attrs.count - base) / 2;
    ArenaMark mark = arena_mark(&p->ctx->scratch);
    NamedAttr *entries = NEW_ARRAY(&p->ctx->scratch, NamedAttr, count);
    for (uint32_t i = 0; i < count; i++)
        entries[i] = (NamedAttr){p->attrs.items[base + 2 * i], p->attrs.items[base + 2 * i + 1]};
    p->attrs.count = base;
    Attr *dictionary = attr_dictionary(p->ctx, count, entries);
    for (uint32_t i = 1; i < count; i++)
        if (entries[i].name == entries[i - 1].name)
            parser_fail_at(p, where, "'%.*s' is given twice", STR_ARG(attr_str(entries[i].name)));
    arena_rewind(&p->ctx->scratch, mark);
    return dictionary;
}
