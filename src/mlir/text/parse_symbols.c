// Reads the custom forms of functions, globals, aliases and calls.
#include "mlir/text/reader.h"

#include "mlir/builtin/builtin.h"

// An optional keyword, whose attribute is set in any case.
static void parse_keyword_or_default(Reader *r, InherentId id, Enumeration which) {
    uint64_t value = 0;
    parser_take_enumerator(r->p, which, &value);
    const Inherent *row = &inherents[id];
    if (row->holds == HOLDS_ENUMERATOR)
        push_inherent(r, id, const_int(r->ctx, r->ctx->i64, value));
    else if (value)
        push_inherent(r, id, llvm_enum_attr(r->ctx, row->detail, value));
}

static void parse_unit_keyword(Reader *r, const char *keyword, InherentId id) {
    if (parser_take_keyword(r->p, keyword))
        push_inherent(r, id, r->ctx->unit);
}

// keyword(attribute), if it is next.
static void parse_clause(Reader *r, const char *keyword, InherentId id) {
    if (!parser_take_keyword(r->p, keyword))
        return;
    parser_expect(r->p, '(');
    push_inherent(r, id, parse_attr(r->p));
    parser_expect(r->p, ')');
}

// Pushes the dictionary after a parameter's type, or an empty one.
static void parse_param_attributes(Parser *p) {
    parser_push_attr(p, parser_peek(p) == '{' ? parse_dictionary(p)
                                              : attr_dictionary(p->ctx, 0, NULL));
}

static void finish_param_attributes(Reader *r, InherentId id, uint32_t base) {
    Parser *p = r->p;
    for (uint32_t i = base; i < p->attrs.count; i++)
        if (p->attrs.items[i]->count)
            push_inherent(r, id, parser_pop_array(p, base));
    p->attrs.count = base;
}

// What follows "->". Void if there is no result.
static Type *parse_result(Reader *r) {
    Parser *p = r->p;
    if (!parser_take(p, '('))
        return parse_type(p);
    Type *type = r->ctx->void_type;
    if (parser_peek(p) != ')') {
        uint32_t base = p->attrs.count;
        type = parse_type(p);
        parse_param_attributes(p);
        finish_param_attributes(r, INHERENT_RES_ATTRS, base);
    }
    if (parser_peek(p) == ',')
        parser_fail(p, "a function of the LLVM dialect has at most one result");
    parser_expect(p, ')');
    return type;
}

// ---- Calls

static void parse_argument_types(Reader *r, uint32_t first, uint32_t end) {
    Parser *p = r->p;
    const char *where = p->cursor;
    uint32_t base = p->attrs.count;
    uint32_t next = first;
    parser_expect(p, '(');
    FOR_EACH_ITEM(p, ')') {
        Type *type = parse_type(p);
        parse_param_attributes(p);
        if (next++ < end)
            r->operands.items[next - 1].type = type;
    }
    if (next != end)
        parser_fail_at(p, where, "there are %u types for %u arguments", next - first, end - first);
    finish_param_attributes(r, INHERENT_ARG_ATTRS, base);
}

void parse_call(Reader *r, const Draft *draft) {
    Parser *p = r->p;
    if (draft->def == DEF_CALL_INTRINSIC) {
        push_inherent(r, INHERENT_INTRINSIC, attr_string(r->ctx, parse_string(p)));
    } else {
        parse_keyword_or_default(r, INHERENT_CONVENTION, ENUM_CCONV);
        parse_keyword_or_default(r, INHERENT_TAIL, ENUM_TAIL_CALL);
        if (parser_peek(p) == '%') {
            ValueName callee = parse_value_name(r);
            vec_push(r->arena, &r->operands, callee);
        } else {
            push_inherent(r, INHERENT_CALLEE, parse_flat_symbol(p));
        }
    }
    uint32_t first = r->operands.count;
    parser_expect(p, '(');
    parse_operands(r);
    parser_expect(p, ')');
    uint32_t end = r->operands.count;
    parse_clause(r, "vararg", INHERENT_VARARG_TYPE);
    parse_bundles(r);
    parse_attributes(r);
    parser_expect(p, ':');
    if (first > draft->operands) {
        r->operands.items[draft->operands].type = parse_type(p);
        parser_expect(p, ',');
    }
    parse_argument_types(r, first, end);
    parser_expect_text(p, "->");
    Type *result = parse_result(r);
    if (result->kind != TYPE_VOID)
        push_result_type(r, result);
}

// ---- Functions

// Pushes its type and attributes. A named one is also added to `entry`.
static void parse_parameter(Reader *r, Block *entry) {
    Parser *p = r->p;
    Position position = current_position(r);
    bool is_named = parser_peek(p) == '%';
    if (is_named) {
        ValueName name = {.name = parse_suffix_name(p, '%')};
        vec_push(r->arena, &r->operands, name);
        parser_expect(p, ':');
    }
    Type *type = parse_type(p);
    vec_push(r->arena, &p->types, type);
    parse_param_attributes(p);
    Argument *argument = is_named ? block_add_arg(r->ctx, entry, type) : NEW(r->arena, Argument);
    parse_trailing_location(r, &argument->location, position);
}

static Type *parse_function_type(Reader *r, Block *entry) {
    Parser *p = r->p;
    uint32_t first_type = p->types.count;
    uint32_t first_attr = p->attrs.count;
    bool vararg = false;
    parser_expect(p, '(');
    FOR_EACH_ITEM(p, ')') {
        if (vararg)
            parser_fail(p, "nothing may follow '...'");
        if (!(vararg = parser_take_text(p, "...")))
            parse_parameter(r, entry);
    }
    uint32_t count = p->types.count - first_type;
    if (entry->arg_count && entry->arg_count != count)
        parser_fail(p, "either all parameters have names, or none");
    finish_param_attributes(r, INHERENT_ARG_ATTRS, first_attr);
    Type *result = parser_take_text(p, "->") ? parse_result(r) : r->ctx->void_type;
    p->types.count = first_type;
    return type_function(r->ctx, result, count, parser_types_from(p, first_type), vararg);
}

static void parse_vscale_range(Reader *r) {
    Parser *p = r->p;
    parser_expect(p, '(');
    Attr *least = parse_integer_of_type(p, r->ctx->i32);
    parser_expect(p, ',');
    Attr *most = parse_integer_of_type(p, r->ctx->i32);
    parser_expect(p, ')');
    push_inherent(
        r, INHERENT_VSCALE_RANGE,
        llvm_attr_get(r->ctx, ATTR_VSCALE_RANGE,
                      LIST(Param, ATTR_PARAM("minRange", least), ATTR_PARAM("maxRange", most))));
}

static void push_empty_region(Reader *r) {
    Region *region = region_create(r->ctx);
    vec_push(r->arena, &r->regions, region);
}

void parse_function(Reader *r) {
    Parser *p = r->p;
    parse_keyword_or_default(r, INHERENT_LINKAGE, ENUM_LINKAGE);
    parse_keyword_or_default(r, INHERENT_VISIBILITY, ENUM_VISIBILITY);
    parse_keyword_or_default(r, INHERENT_UNNAMED_ADDRESS, ENUM_UNNAMED_ADDRESS);
    parse_keyword_or_default(r, INHERENT_CONVENTION, ENUM_CCONV);
    push_inherent(r, INHERENT_NAME, attr_string(r->ctx, parse_symbol_name(p)));
    uint32_t first_late = r->late_locations.count;
    Block *entry = block_create(r->ctx);
    push_inherent(r, INHERENT_FUNCTION_TYPE, attr_type(r->ctx, parse_function_type(r, entry)));
    if (parser_take_keyword(p, "vscale_range"))
        parse_vscale_range(r);
    parse_clause(r, "comdat", INHERENT_COMDAT);
    if (parser_take_keyword(p, "attributes"))
        parse_attributes(r);
    bool has_body = parser_peek(p) == '{' && parser_peek_at(p, 1) != '-';
    if (has_body && entry->arg_count) {
        parse_region(r, OP_FUNC, entry);
        return;
    }
    r->operands.count -= entry->arg_count;
    r->late_locations.count = first_late;
    block_erase(r->ctx, entry);
    if (has_body)
        parse_region(r, OP_FUNC, NULL);
    else
        push_empty_region(r);
}

// ---- Globals and aliases

// The value, or null.
static Attr *parse_initial_value(Reader *r) {
    parser_expect(r->p, '(');
    Attr *value = parser_peek(r->p) == ')' ? NULL : parse_attr(r->p);
    if (value)
        push_inherent(r, INHERENT_INITIAL_VALUE, value);
    parser_expect(r->p, ')');
    return value;
}

void parse_global(Reader *r, const Draft *draft) {
    Parser *p = r->p;
    bool is_variable = draft->def == OP_GLOBAL;
    parse_keyword_or_default(r, INHERENT_LINKAGE, ENUM_LINKAGE);
    parse_keyword_or_default(r, INHERENT_VISIBILITY, ENUM_VISIBILITY);
    parse_unit_keyword(r, "thread_local", INHERENT_THREAD_LOCAL);
    parse_keyword_or_default(r, INHERENT_UNNAMED_ADDRESS, ENUM_UNNAMED_ADDRESS);
    if (is_variable)
        parse_unit_keyword(r, "constant", INHERENT_IS_CONSTANT);
    push_inherent(r, INHERENT_NAME, attr_string(r->ctx, parse_symbol_name(p)));
    Attr *value = is_variable ? parse_initial_value(r) : NULL;
    parse_clause(r, "comdat", INHERENT_COMDAT);
    parse_attributes(r);
    bool type_is_implied = attr_is(value, ATTR_STRING) && parser_peek(p) != ':';
    if (!type_is_implied)
        parser_expect(p, ':');
    Type *type = type_is_implied ? type_array(r->ctx, r->ctx->i8, value->count) : parse_type(p);
    push_inherent(r, is_variable ? INHERENT_GLOBAL_TYPE : INHERENT_ALIAS_TYPE,
                  attr_type(r->ctx, type));
    if (parser_peek(p) == '{' && parser_peek_at(p, 1) != '-')
        parse_region(r, draft->def, NULL);
    else
        push_empty_region(r);
}
