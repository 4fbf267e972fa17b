// Parses TableGen's types and values, and decides which names are local, fields or global.
#include "support/limits.h"
#include "tablegen/parser.h"

void td_advance(TdParser *parser) {
    parser->token = parser->next;
    parser->next = td_lex(&parser->lexer);
}

bool td_accept(TdParser *parser, int kind) {
    if (parser->token.kind != kind)
        return false;
    td_advance(parser);
    return true;
}

void td_fail_expected(TdParser *parser, const char *what) {
    if (parser->token.kind == TD_TOKEN_END)
        td_fail(parser->reader, parser->token.at, "expected %s, but the file ends", what);
    Str spelling = parser->token.spelling;
    spelling = str_take_until(&spelling, '\n');
    td_fail(parser->reader, parser->token.at, "expected %s, not '%.*s'", what, STR_ARG(spelling));
}

void td_expect(TdParser *parser, char punctuation) {
    if (!td_accept(parser, punctuation))
        td_fail_expected(parser, (char[]){'\'', punctuation, '\'', '\0'});
}

TdSymbol *td_expect_name(TdParser *parser) {
    const TdValue *name = parser->token.value;
    if (!td_accept(parser, TD_TOKEN_NAME))
        td_fail_expected(parser, "a name");
    return td_symbol_of(name);
}

void td_enter_nesting(TdParser *parser) {
    if (++parser->depth > LIMIT_NESTING)
        td_fail(parser->reader, parser->token.at, "this is nested more than %d deep",
                LIMIT_NESTING);
}

void td_declare(TdParser *parser, TdSymbol *name, TdVariable *variable) {
    vec_push(parser->arena, &parser->shadows, (TdShadow){name, name->variable});
    name->variable = variable;
}

TdVariable *td_declare_variable(TdParser *parser, TdSymbol *name) {
    TdVariable *variable = NEW(parser->arena, TdVariable);
    variable->name = name;
    td_declare(parser, name, variable);
    return variable;
}

void td_leave_scope(TdParser *parser, uint32_t scope) {
    while (parser->shadows.count > scope) {
        TdShadow shadow = vec_pop(&parser->shadows);
        shadow.name->variable = shadow.previous;
    }
}

TdClass *td_require_class(TdParser *parser, const TdSymbol *name, TdLocation at) {
    if (!name->class)
        td_fail(parser->reader, at, "there is no class '%.*s'", TD_NAME(name));
    return name->class;
}

static uint32_t parse_width(TdParser *parser) {
    const TdValue *width = parser->token.value;
    if (parser->token.kind != TD_TOKEN_NUMBER || width->kind != TD_INT || width->integer < 0 ||
        width->integer > TD_LIMIT_BITS)
        td_fail_expected(parser, "a width of at most 65536 bits");
    td_advance(parser);
    return (uint32_t)width->integer;
}

const TdType *td_parse_type(TdParser *parser) {
    TdToken token = parser->token;
    TdType type = {0};
    td_enter_nesting(parser);
    if (td_accept(parser, TD_KEY_BIT)) {
        type.kind = TD_TYPE_BIT;
    } else if (td_accept(parser, TD_KEY_INT)) {
        type.kind = TD_TYPE_INT;
    } else if (td_accept(parser, TD_KEY_STRING) || td_accept(parser, TD_KEY_CODE)) {
        type.kind = TD_TYPE_STRING;
    } else if (td_accept(parser, TD_KEY_DAG)) {
        type.kind = TD_TYPE_DAG;
    } else if (td_accept(parser, TD_KEY_BITS) || td_accept(parser, TD_KEY_LIST)) {
        td_expect(parser, '<');
        type = token.kind == TD_KEY_BITS
                   ? (TdType){.kind = TD_TYPE_BITS, .width = parse_width(parser)}
                   : (TdType){.kind = TD_TYPE_LIST, .element = td_parse_type(parser)};
        td_expect(parser, '>');
    } else if (td_accept(parser, TD_TOKEN_NAME)) {
        const TdSymbol *name = td_symbol_of(token.value);
        type = name->type ? *name->type
                          : (TdType){.kind = TD_TYPE_CLASS,
                                     .class_name = td_require_class(parser, name, token.at)->name};
    } else {
        td_fail_expected(parser, "a type");
    }
    parser->depth--;
    return arena_copy(parser->arena, &type, sizeof type);
}

static void push(TdParser *parser, const TdExpr *operand) {
    vec_push(parser->arena, &parser->operands, operand);
}

// Its operands are all that were pushed since their count was `base`.
static TdExpr *pop_expr(TdParser *parser, TdExprKind kind, TdLocation at, uint32_t base) {
    TdExpr *expr = NEW(parser->arena, TdExpr);
    *expr = (TdExpr){.kind = kind, .at = at, .count = parser->operands.count - base};
    if (expr->count)
        expr->operands = arena_copy(parser->arena, parser->operands.items + base,
                                    expr->count * sizeof(TdExpr *));
    parser->operands.count = base;
    return expr;
}

static TdExpr *new_leaf(TdParser *parser, TdExprKind kind, TdLocation at) {
    return pop_expr(parser, kind, at, parser->operands.count);
}

static TdExpr *new_pair(TdParser *parser, TdExprKind kind, TdLocation at, const TdExpr *first,
                        const TdExpr *second) {
    push(parser, first);
    push(parser, second);
    return pop_expr(parser, kind, at, parser->operands.count - 2);
}

static const TdExpr *new_constant(TdParser *parser, const TdValue *value, TdLocation at) {
    TdExpr *expr = new_leaf(parser, TD_EXPR_VALUE, at);
    expr->value = value;
    return expr;
}

static const TdExpr *new_local(TdParser *parser, TdVariable *variable, TdLocation at) {
    TdExpr *expr = new_leaf(parser, TD_EXPR_LOCAL, at);
    expr->variable = variable;
    return expr;
}

// Pushes values up to the closer. A last comma is allowed.
static void parse_values(TdParser *parser, char closer) {
    while (parser->token.kind != closer) {
        push(parser, td_parse_value(parser));
        if (!td_accept(parser, ','))
            break;
    }
    td_expect(parser, closer);
}

// The end of a range, or null. The lexer has read "1-3" as 1 and -3.
static const TdExpr *parse_range_end(TdParser *parser) {
    TdToken token = parser->token;
    if (td_accept(parser, TD_TOKEN_ELLIPSIS) || td_accept(parser, '-'))
        return td_parse_value(parser);
    if (token.kind != TD_TOKEN_NUMBER || *token.spelling.data != '-')
        return NULL;
    td_advance(parser);
    int64_t last = (int64_t)(0 - (uint64_t)token.value->integer);
    return new_constant(parser, td_integer(parser->reader, last), token.at);
}

static const TdExpr *parse_pieces(TdParser *parser, char closer, bool *is_one_value) {
    TdLocation at = parser->token.at;
    uint32_t base = parser->operands.count;
    *is_one_value = true;
    do {
        push(parser, td_parse_value(parser));
        push(parser, parse_range_end(parser));
        *is_one_value &= !vec_last(&parser->operands) && parser->token.kind != ',';
    } while (td_accept(parser, ',') && parser->token.kind != closer);
    td_expect(parser, closer);
    return pop_expr(parser, TD_EXPR_RANGES, at, base);
}

const TdExpr *td_parse_ranges(TdParser *parser, char closer) {
    bool is_one_value;
    return parse_pieces(parser, closer, &is_one_value);
}

const TdExpr *td_parse_loop_list(TdParser *parser) {
    if (td_accept(parser, '{'))
        return td_parse_ranges(parser, '}');
    const TdExpr *first = td_parse_value(parser), *last = parse_range_end(parser);
    return last ? new_pair(parser, TD_EXPR_RANGES, first->at, first, last) : first;
}

static uint32_t find_parameter(TdParser *parser, const TdClass *class) {
    TdLocation at = parser->token.at;
    const TdSymbol *name = td_expect_name(parser);
    td_expect(parser, '=');
    td_spend(parser->reader, class->parameters.count);
    for (uint32_t i = 0; i < class->parameters.count; i++)
        if (class->parameters.items[i]->name == name)
            return i;
    td_fail(parser->reader, at, "'%.*s' has no parameter '%.*s'", TD_NAME(class->name),
            TD_NAME(name));
}

static void parse_arguments(TdParser *parser, const TdClass *class, uint32_t base) {
    for (uint32_t position = 0; parser->token.kind != '>'; position++) {
        TdLocation at = parser->token.at;
        uint32_t index = parser->next.kind == '=' ? find_parameter(parser, class) : position;
        if (index >= class->parameters.count)
            td_fail(parser->reader, at, "too many arguments: '%.*s' takes %u", TD_NAME(class->name),
                    class->parameters.count);
        if (parser->operands.items[base + index])
            td_fail(parser->reader, at, "the argument '%.*s' is given twice",
                    TD_NAME(class->parameters.items[index]->name));
        const TdExpr *argument = td_parse_value(parser);
        parser->operands.items[base + index] = argument;
        if (!td_accept(parser, ','))
            break;
    }
    td_expect(parser, '>');
}

const TdExpr *td_parse_instance(TdParser *parser, TdClass *class, TdLocation at) {
    uint32_t base = parser->operands.count;
    td_spend(parser->reader, class->parameters.count);
    for (uint32_t i = 0; i < class->parameters.count; i++)
        push(parser, NULL);
    if (td_accept(parser, '<'))
        parse_arguments(parser, class, base);
    TdExpr *instance = pop_expr(parser, TD_EXPR_INSTANCE, at, base);
    instance->class = class;
    for (uint32_t i = 0; i < instance->count; i++)
        if (!instance->operands[i] && !class->parameters.items[i]->initial)
            td_fail(parser->reader, at, "'%.*s' needs an argument for '%.*s'", TD_NAME(class->name),
                    TD_NAME(class->parameters.items[i]->name));
    return instance;
}

static const TdExpr *parse_name(TdParser *parser, bool may_be_text) {
    TdLocation at = parser->token.at;
    TdSymbol *name = td_expect_name(parser);
    if (parser->token.kind == '<')
        return td_parse_instance(parser, td_require_class(parser, name, at), at);
    if (name->variable && name->variable != &parser->field) {
        name->variable->is_used = true;
        return new_local(parser, name->variable, at);
    }
    TdExpr *expr = new_leaf(parser, name->variable ? TD_EXPR_OWN_FIELD : TD_EXPR_GLOBAL, at);
    expr->name = name;
    expr->may_be_text = may_be_text && parser->token.kind != '.' && parser->token.kind != '[';
    if (parser->open_class && !name->variable && !expr->may_be_text)
        vec_push(parser->arena, &parser->open_class->globals, expr);
    return expr;
}

// Pushes a value and its name; either may be left out.
static void parse_dag_item(TdParser *parser) {
    const TdValue *unset = &parser->reader->unset;
    bool has_name = parser->token.kind == TD_TOKEN_DAG_NAME;
    push(parser, has_name ? new_constant(parser, unset, parser->token.at) : td_parse_value(parser));
    has_name = has_name || td_accept(parser, ':');
    push(parser, new_constant(parser, has_name ? parser->token.value : unset, parser->token.at));
    if (has_name && !td_accept(parser, TD_TOKEN_DAG_NAME))
        td_fail_expected(parser, "a $name");
}

static const TdExpr *parse_dag(TdParser *parser, TdLocation at) {
    uint32_t base = parser->operands.count;
    parse_dag_item(parser);
    if (parser->token.kind != ')') {
        do
            parse_dag_item(parser);
        while (td_accept(parser, ','));
    }
    td_expect(parser, ')');
    return pop_expr(parser, TD_EXPR_DAG, at, base);
}

static const TdType *parse_type_argument(TdParser *parser) {
    td_expect(parser, '<');
    const TdType *type = td_parse_type(parser);
    td_expect(parser, '>');
    return type;
}

static const TdExpr *parse_list(TdParser *parser, TdLocation at) {
    uint32_t base = parser->operands.count;
    parse_values(parser, ']');
    TdExpr *list = pop_expr(parser, TD_EXPR_LIST, at, base);
    if (parser->token.kind == '<')
        list->type = parse_type_argument(parser);
    return list;
}

static void push_value_and_comma(TdParser *parser) {
    push(parser, td_parse_value(parser));
    td_expect(parser, ',');
}

static TdSymbol *parse_name_and_comma(TdParser *parser) {
    TdSymbol *name = td_expect_name(parser);
    td_expect(parser, ',');
    return name;
}

static void push_iterator(TdParser *parser, TdSymbol *name) {
    push(parser, new_local(parser, td_declare_variable(parser, name), parser->token.at));
}

// Whatever order they are written in, the operands are the inputs, the variables and the body.
static void parse_iteration(TdParser *parser, TdOperatorForm form) {
    uint32_t scope = parser->shadows.count;
    if (form == TD_FORM_MAP) {
        TdSymbol *item = parse_name_and_comma(parser);
        push_value_and_comma(parser);
        push_iterator(parser, item);
    } else {
        push_value_and_comma(parser);
        push_value_and_comma(parser);
        push_iterator(parser, parse_name_and_comma(parser));
        push_iterator(parser, parse_name_and_comma(parser));
    }
    push(parser, td_parse_value(parser));
    td_leave_scope(parser, scope);
    td_expect(parser, ')');
}

static void parse_cases(TdParser *parser) {
    do {
        push(parser, td_parse_value(parser));
        td_expect(parser, ':');
        push(parser, td_parse_value(parser));
    } while (td_accept(parser, ',') && parser->token.kind != ')');
    td_expect(parser, ')');
}

static const TdExpr *parse_operator(TdParser *parser, const TdSymbol *name, TdLocation at) {
    const TdOperator *bang = td_find_operator(td_text(&name->string));
    if (!bang)
        td_fail(parser->reader, at, "Spry does not know the operator '!%.*s'", TD_NAME(name));
    bool is_typed = bang->form == TD_FORM_TYPED ||
                    (bang->form == TD_FORM_MAYBE_TYPED && parser->token.kind == '<');
    const TdType *type = is_typed ? parse_type_argument(parser) : NULL;
    uint32_t base = parser->operands.count;
    td_expect(parser, '(');
    if (bang->form == TD_FORM_MAP || bang->form == TD_FORM_FOLD)
        parse_iteration(parser, bang->form);
    else if (bang->form == TD_FORM_PAIRS)
        parse_cases(parser);
    else
        parse_values(parser, ')');
    TdExpr *expr = pop_expr(parser, TD_EXPR_OPERATOR, at, base);
    if (expr->count < bang->fewest || (bang->most && expr->count > bang->most))
        td_fail(parser->reader, at, "'!%s' has too %s operands", bang->name,
                expr->count < bang->fewest ? "few" : "many");
    expr->bang = bang;
    expr->type = type;
    return expr;
}

// Strings that follow each other are one.
static const TdExpr *parse_strings(TdParser *parser, const TdValue *first, TdLocation at) {
    if (parser->token.kind != TD_TOKEN_STRING)
        return new_constant(parser, first, at);
    Text text = {.arena = parser->arena};
    text_put_str(&text, td_text(first));
    for (; parser->token.kind == TD_TOKEN_STRING; td_advance(parser))
        text_put_str(&text, td_text(parser->token.value));
    return new_constant(parser, td_string(parser->reader, text_str(&text)), at);
}

static const TdExpr *parse_simple_value(TdParser *parser, bool may_be_text) {
    TdLocation at = parser->token.at;
    const TdValue *value = parser->token.value;
    uint32_t base = parser->operands.count;
    if (parser->token.kind == TD_TOKEN_NAME)
        return parse_name(parser, may_be_text);
    if (td_accept(parser, '['))
        return parse_list(parser, at);
    if (td_accept(parser, TD_TOKEN_NUMBER))
        return new_constant(parser, value, at);
    if (td_accept(parser, TD_TOKEN_STRING))
        return parse_strings(parser, value, at);
    if (td_accept(parser, TD_TOKEN_OPERATOR))
        return parse_operator(parser, td_symbol_of(value), at);
    if (td_accept(parser, TD_KEY_TRUE))
        return new_constant(parser, td_integer(parser->reader, 1), at);
    if (td_accept(parser, TD_KEY_FALSE))
        return new_constant(parser, td_integer(parser->reader, 0), at);
    if (td_accept(parser, '?'))
        return new_constant(parser, &parser->reader->unset, at);
    if (td_accept(parser, '('))
        return parse_dag(parser, at);
    if (!td_accept(parser, '{'))
        td_fail_expected(parser, "a value");
    parse_values(parser, '}');
    return pop_expr(parser, TD_EXPR_BITS, at, base);
}

// In a record's name a brace starts the body.
static const TdExpr *parse_suffixed(TdParser *parser, bool may_be_text) {
    const TdExpr *value = parse_simple_value(parser, may_be_text);
    for (;;) {
        TdLocation at = parser->token.at;
        if (td_accept(parser, '.')) {
            TdExpr *field = new_pair(parser, TD_EXPR_FIELD, at, value, NULL);
            field->name = td_expect_name(parser);
            value = field;
        } else if (td_accept(parser, '[')) {
            bool is_one_value;
            const TdExpr *ranges = parse_pieces(parser, ']', &is_one_value);
            value = new_pair(parser, TD_EXPR_ELEMENT, at, value,
                             is_one_value ? ranges->operands[0] : ranges);
        } else if (!may_be_text && td_accept(parser, '{')) {
            value = new_pair(parser, TD_EXPR_BIT_PICK, at, value, td_parse_ranges(parser, '}'));
        } else {
            return value;
        }
    }
}

static bool ends_paste(const TdParser *parser) {
    return parser->token.kind == ':' || parser->token.kind == ';' || parser->token.kind == '{';
}

static const TdExpr *parse_pasted(TdParser *parser, bool may_be_text) {
    td_enter_nesting(parser);
    const TdExpr *value = parse_suffixed(parser, may_be_text);
    if (parser->token.kind == '#') {
        uint32_t base = parser->operands.count;
        push(parser, value);
        while (td_accept(parser, '#') && !ends_paste(parser))
            push(parser, parse_suffixed(parser, true));
        value = pop_expr(parser, TD_EXPR_PASTE, value->at, base);
    }
    parser->depth--;
    return value;
}

const TdExpr *td_parse_value(TdParser *parser) {
    return parse_pasted(parser, false);
}

const TdExpr *td_parse_record_name(TdParser *parser) {
    if (ends_paste(parser))
        return NULL;
    TdVariable *prefix = parser->open_class ? parser->open_class->name_variable : NULL;
    if (prefix)
        prefix->is_used = false;
    const TdExpr *name = parse_pasted(parser, true);
    if (!prefix || prefix->is_used)
        return name;
    return new_pair(parser, TD_EXPR_PASTE, name->at, new_local(parser, prefix, name->at), name);
}
