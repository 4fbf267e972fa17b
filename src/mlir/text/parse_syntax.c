// Reads an operation's custom form by following the steps of its syntax.
#include "mlir/text/reader.h"

#include "mlir/builtin/builtin.h"

// Passes over the tokens of a step's text. With `may_lack`, the first need not be there.
static bool take_tokens(Parser *p, const char *text, bool may_lack) {
    while (*text) {
        size_t length = 1 + (*text == '-');
        while (is_word_start(*text) && is_word_character(text[length]))
            length++;
        if (*text != ' ') {
            bool is_next = length == 1 ? parser_peek(p) == *text
                                       : (size_t)(p->end - p->cursor) >= length &&
                                             memcmp(p->cursor, text, length) == 0;
            if (!is_next ||
                (is_word_start(*text) && is_word_character(parser_peek_at(p, length)))) {
                if (may_lack)
                    return false;
                parser_expected(p, arena_format(p->arena, "'%.*s'", (int)length, text).data);
            }
            parser_advance(p, length);
            may_lack = false;
        }
        text += length;
    }
    return true;
}

Attr *parse_flat_symbol(Parser *p) {
    Attr *name = attr_string(p->ctx, parse_symbol_name(p));
    return attr_symbol_ref(p->ctx, 1, &name);
}

Attr *parse_number_list(Parser *p, Type *type) {
    Arena *scratch = &p->ctx->scratch;
    ArenaMark mark = arena_mark(scratch);
    Text bytes = {.arena = scratch};
    size_t size = type->number / 8;
    parser_expect(p, '[');
    FOR_EACH_ITEM(p, ']') {
        const char *where = p->cursor;
        int64_t number = parse_signed(p);
        if (size < sizeof number && (number < INT32_MIN || number > UINT32_MAX))
            parser_fail_at(p, where, "this number is out of range");
        memcpy(text_extend(&bytes, size), &number, size);
    }
    Attr *array = attr_dense_array(p->ctx, type, bytes.length / size, bytes.data);
    arena_rewind(scratch, mark);
    return array;
}

static Attr *parse_attr_of_kind(Parser *p, InherentId id) {
    AttrKind kind = inherents[id].detail;
    if (id == INHERENT_NAME || id == INHERENT_MODULE_NAME)
        return attr_string(p->ctx, parse_symbol_name(p));
    if (kind >= ATTR_CCONV)
        return parse_stripped_attr(p, kind);
    switch (kind) {
    case ATTR_STRING:
        return attr_string(p->ctx, parse_string(p));
    case ATTR_TYPE:
        return attr_type(p->ctx, parse_type(p));
    case ATTR_INT_LIST:
    case ATTR_DENSE_ARRAY:
        return parse_number_list(p, kind == ATTR_INT_LIST ? p->ctx->i32 : p->ctx->i64);
    case ATTR_FLOAT: {
        double value = 0;
        NumberToken number = parse_number(p);
        if (!parse_double(p->arena, number.digits, &value))
            parser_fail_at(p, number.start, "expected a float");
        return attr_float(p->ctx, p->ctx->f64, number.is_negative ? -value : value);
    }
    default:
        return parse_attr(p);
    }
}

static void parse_inherent(Reader *r, InherentId id) {
    Parser *p = r->p;
    const Inherent *row = &inherents[id];
    Attr *value = r->ctx->unit;
    if (row->holds == HOLDS_ENUMERATOR || row->holds == HOLDS_FLAGS)
        value = const_int(r->ctx, row->holds == HOLDS_FLAGS ? r->ctx->i32 : r->ctx->i64,
                          parse_enumerator(p, row->detail));
    else if (row->holds == HOLDS_INTEGER)
        value = parse_integer_of_type(p, type_integer(r->ctx, row->detail));
    else if (row->holds == HOLDS_SYMBOL)
        value = parse_flat_symbol(p);
    else if (row->holds == HOLDS_KIND)
        value = parse_attr_of_kind(p, id);
    else if (row->holds != HOLDS_UNIT)
        value = parse_attr(p);
    push_inherent(r, id, value);
}

// For an optional attribute that no word introduces.
static bool could_be_next(const Parser *p, InherentId id) {
    char next = parser_peek(p);
    if (id == INHERENT_GEP_FLAGS)
        return is_word_start(next);
    if (id == INHERENT_EXPRESSION)
        return next == '#' || next == '<';
    return next == (id == INHERENT_TARGETS ? '[' : '@');
}

static void parse_optional(Reader *r, const char *text, InherentId id) {
    if (text[1] ? !take_tokens(r->p, text, true) : !could_be_next(r->p, id))
        return;
    parse_inherent(r, id);
    char last = text[strlen(text) - 1];
    if (last == '(' || last == '<')
        parser_expect(r->p, last == '(' ? ')' : '>');
}

static void parse_indices(Reader *r) {
    Parser *p = r->p;
    ArenaMark mark = arena_mark(&r->ctx->scratch);
    VEC(int32_t) indices = {0};
    parser_expect(p, '[');
    FOR_EACH_ITEM(p, ']') {
        const char *where = p->cursor;
        int64_t index = DYNAMIC_INDEX;
        if (parser_peek(p) == '%') {
            ValueName operand = parse_value_name(r);
            vec_push(r->arena, &r->operands, operand);
        } else if ((index = parse_signed(p)) <= INT32_MIN || index > INT32_MAX) {
            parser_fail_at(p, where, "a constant index must fit in 32 bits");
        }
        vec_push(&r->ctx->scratch, &indices, (int32_t)index);
    }
    push_inherent(r, INHERENT_INDICES, attr_int_list(r->ctx, indices.count, indices.items));
    arena_rewind(&r->ctx->scratch, mark);
}

// %a, %b : i32, f32, if a value is next. Returns how many there are.
static int32_t parse_typed_operands(Reader *r) {
    uint32_t first = r->operands.count;
    parse_operands(r);
    for (uint32_t i = first; i < r->operands.count; i++) {
        parser_expect(r->p, i == first ? ':' : ',');
        r->operands.items[i].type = parse_type(r->p);
    }
    return (int32_t)(r->operands.count - first);
}

static void parse_successor(Reader *r) {
    Block *target = parse_label(r);
    int32_t size = 0;
    if (parser_take(r->p, '(')) {
        size = parse_typed_operands(r);
        parser_expect(r->p, ')');
    }
    vec_push(r->arena, &r->successors, target);
    vec_push(r->arena, &r->edge_sizes, size);
}

static void parse_cases(Reader *r, Type *selector) {
    Parser *p = r->p;
    uint32_t base = p->attrs.count;
    parser_expect(p, '[');
    FOR_EACH_ITEM(p, ']') {
        parser_push_attr(p, parse_integer_of_type(p, selector));
        parser_expect(p, ':');
        parse_successor(r);
    }
    uint32_t count = p->attrs.count - base;
    p->attrs.count = base;
    if (count)
        push_inherent(r, INHERENT_CASE_VALUES,
                      attr_dense_from_items(r->ctx, type_vector(r->ctx, selector, count), count,
                                            p->attrs.items + base));
}

void parse_bundles(Reader *r) {
    Parser *p = r->p;
    if (!parser_take(p, '['))
        return;
    uint32_t base = p->attrs.count;
    VEC(int32_t) sizes = {0};
    FOR_EACH_ITEM(p, ']') {
        parser_push_attr(p, attr_string(r->ctx, parse_string(p)));
        parser_expect(p, '(');
        int32_t size = parse_typed_operands(r);
        vec_push(r->arena, &sizes, size);
        parser_expect(p, ')');
    }
    push_inherent(r, INHERENT_BUNDLE_TAGS, parser_pop_array(p, base));
    push_inherent(r, INHERENT_BUNDLE_SIZES, attr_int_list(r->ctx, sizes.count, sizes.items));
}

static void parse_body(Reader *r, const Draft *draft) {
    parse_region(r, draft->def, NULL);
    if (!vec_last(&r->regions)->first)
        region_insert(vec_last(&r->regions), NULL, block_create(r->ctx));
}

static void parse_rare_step(Reader *r, const Draft *draft, const Step *step) {
    switch (step->kind) {
    case STEP_KEYWORD_DICTIONARY:
        if (parser_take_keyword(r->p, "attributes"))
            parse_attributes(r);
        break;
    case STEP_PROPERTIES:
        parse_properties(r, draft);
        break;
    case STEP_RETURNED:
        parse_typed_operands(r);
        break;
    case STEP_CASES:
        parse_cases(r, r->operands.items[draft->operands].type);
        break;
    case STEP_BUNDLES:
        parse_bundles(r);
        break;
    case STEP_BODY:
        parse_body(r, draft);
        break;
    case STEP_CALL:
        parse_call(r, draft);
        break;
    case STEP_FUNCTION:
        parse_function(r);
        break;
    default:
        parse_global(r, draft);
    }
}

void parse_custom_form(Reader *r, const Draft *draft) {
    Parser *p = r->p;
    for (const Step *step = op_defs[draft->def].syntax; step->kind != STEP_END; step++) {
        uint32_t position = draft->operands + step->argument;
        switch (step->kind) {
        case STEP_TEXT:
            take_tokens(p, step->text, false);
            break;
        case STEP_OPERAND:
            vec_extend_to(r->arena, &r->operands, position + 1);
            r->operands.items[position] = parse_value_name(r);
            break;
        case STEP_OPERANDS:
            parse_operands(r);
            break;
        case STEP_OPERAND_TYPE:
            r->operands.items[position].type = parse_type(p);
            break;
        case STEP_RESULT_TYPE:
            push_result_type(r, parse_type(p));
            break;
        case STEP_SIGNATURE:
            parse_signature(r, draft->operands);
            break;
        case STEP_DICTIONARY:
            parse_attributes(r);
            break;
        case STEP_ATTRIBUTE:
        case STEP_QUALIFIED_ATTRIBUTE:
        case STEP_QUOTED_ATTRIBUTE:
            parse_inherent(r, step->argument);
            break;
        case STEP_OPTIONAL:
            parse_optional(r, step->text, step->argument);
            break;
        case STEP_ATOMIC:
            if (parser_take_keyword(p, "atomic")) {
                parse_optional(r, " syncscope(", INHERENT_SYNCSCOPE);
                parse_inherent(r, INHERENT_ACCESS_ORDERING);
            }
            break;
        case STEP_INDICES:
            parse_indices(r);
            break;
        case STEP_SUCCESSOR:
            parse_successor(r);
            break;
        default:
            parse_rare_step(r, draft, step);
        }
    }
}
