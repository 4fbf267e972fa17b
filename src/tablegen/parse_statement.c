// Parses TableGen's statements and the bodies of its records.
#include "tablegen/parser.h"

typedef struct StatementList {
    TdStatement *first, *last;
} StatementList;

static TdStatement *parse_statement(TdParser *parser);

static TdStatement *new_statement(TdParser *parser, TdStatementKind kind, TdLocation at) {
    TdStatement *statement = NEW(parser->arena, TdStatement);
    statement->kind = kind;
    statement->at = at;
    return statement;
}

static void append(StatementList *list, TdStatement *statement) {
    if (!statement)
        return;
    *(list->last ? &list->last->next : &list->first) = statement;
    list->last = statement;
}

static void append_enclosing_lets(TdParser *parser, StatementList *list) {
    td_spend(parser->reader, 8 * (uint64_t)parser->lets.count);
    for (uint32_t i = 0; i < parser->lets.count; i++)
        append(list, arena_copy(parser->arena, &parser->lets.items[i], sizeof(TdStatement)));
}

static TdStatement *parse_check(TdParser *parser, TdStatementKind kind, TdLocation at) {
    TdStatement *check = new_statement(parser, kind, at);
    check->value = td_parse_value(parser);
    if (kind == TD_DO_ASSERT) {
        td_expect(parser, ',');
        check->extra = td_parse_value(parser);
    }
    td_expect(parser, ';');
    return check;
}

static TdStatement *parse_defvar(TdParser *parser, bool is_global) {
    TdStatement *defvar = new_statement(parser, TD_DO_DEFVAR, parser->token.at);
    defvar->name = td_expect_name(parser);
    td_expect(parser, '=');
    defvar->value = td_parse_value(parser);
    td_expect(parser, ';');
    if (!is_global)
        defvar->variable = td_declare_variable(parser, defvar->name);
    return defvar;
}

// The bits that it sets stand in braces in a body, and in angle brackets outside one.
static TdStatement parse_assignment(TdParser *parser) {
    TdStatement let = {.kind = TD_DO_LET, .at = parser->token.at};
    let.name = td_expect_name(parser);
    if (td_accept(parser, '{'))
        let.extra = td_parse_ranges(parser, '}');
    else if (td_accept(parser, '<'))
        let.extra = td_parse_ranges(parser, '>');
    td_expect(parser, '=');
    let.value = td_parse_value(parser);
    return let;
}

static void declare_field(TdParser *parser, TdSymbol *name) {
    if (name->variable != &parser->field)
        td_declare(parser, name, &parser->field);
}

static TdStatement *parse_body_item(TdParser *parser) {
    TdLocation at = parser->token.at;
    if (td_accept(parser, TD_KEY_ASSERT))
        return parse_check(parser, TD_DO_ASSERT, at);
    if (td_accept(parser, TD_KEY_DUMP))
        return parse_check(parser, TD_DO_DUMP, at);
    if (td_accept(parser, TD_KEY_DEFVAR))
        return parse_defvar(parser, false);
    TdStatement *item = new_statement(parser, TD_DO_DECLARE, at);
    if (td_accept(parser, TD_KEY_LET)) {
        *item = parse_assignment(parser);
    } else {
        td_accept(parser, TD_KEY_FIELD);
        item->type = td_parse_type(parser);
        item->name = td_expect_name(parser);
        if (td_accept(parser, '='))
            item->value = td_parse_value(parser);
        declare_field(parser, item->name);
    }
    td_expect(parser, ';');
    return item;
}

static TdStatement *parse_parent(TdParser *parser, bool is_multiclass) {
    TdStatement *parent = new_statement(parser, TD_DO_INHERIT, parser->token.at);
    const TdSymbol *name = td_expect_name(parser);
    TdClass *class = is_multiclass ? name->multiclass : td_require_class(parser, name, parent->at);
    if (!class)
        td_fail(parser->reader, parent->at, "there is no multiclass '%.*s'", TD_NAME(name));
    parent->value = td_parse_instance(parser, class, parent->at);
    return parent;
}

// Declares the fields in the current scope.
static TdStatement *parse_record_body(TdParser *parser) {
    StatementList body = {0};
    for (char separator = ':'; td_accept(parser, separator); separator = ',') {
        append(&body, parse_parent(parser, false));
        const TdClass *class = body.last->value->class;
        td_spend(parser->reader, class->fields.count);
        for (uint32_t i = 0; i < class->fields.count; i++)
            declare_field(parser, class->fields.items[i]);
    }
    append_enclosing_lets(parser, &body);
    if (td_accept(parser, ';'))
        return body.first;
    if (!td_accept(parser, '{'))
        td_fail_expected(parser, "';' or '{'");
    while (!td_accept(parser, '}'))
        append(&body, parse_body_item(parser));
    td_accept(parser, ';');
    return body.first;
}

static void parse_parameters(TdParser *parser, TdClass *class) {
    class->name_variable = td_declare_variable(parser, td_symbol(parser->reader, STR("NAME")));
    if (!td_accept(parser, '<'))
        return;
    do {
        const TdType *type = td_parse_type(parser);
        TdSymbol *name = td_expect_name(parser);
        const TdExpr *initial = td_accept(parser, '=') ? td_parse_value(parser) : NULL;
        TdVariable *parameter = td_declare_variable(parser, name);
        parameter->type = type;
        parameter->initial = initial;
        vec_push(parser->arena, &class->parameters, parameter);
    } while (td_accept(parser, ','));
    td_expect(parser, '>');
}

// One statement, or several in braces, in a scope of their own.
static TdStatement *parse_block(TdParser *parser) {
    StatementList block = {0};
    uint32_t scope = parser->shadows.count;
    parser->block_depth++;
    if (!td_accept(parser, '{'))
        append(&block, parse_statement(parser));
    else
        while (!td_accept(parser, '}'))
            append(&block, parse_statement(parser));
    parser->block_depth--;
    td_leave_scope(parser, scope);
    return block.first;
}

static TdStatement *parse_repeatable_block(TdParser *parser) {
    parser->loop_depth++;
    TdStatement *block = parse_block(parser);
    parser->loop_depth--;
    return block;
}

static TdStatement *parse_multiclass_body(TdParser *parser) {
    StatementList body = {0};
    for (char separator = ':'; td_accept(parser, separator); separator = ',')
        append(&body, parse_parent(parser, true));
    if (body.first && td_accept(parser, ';'))
        return body.first;
    if (parser->token.kind != '{')
        td_fail_expected(parser, "'{'");
    TdStatement *block = new_statement(parser, TD_DO_BLOCK, parser->token.at);
    block->body = parse_repeatable_block(parser);
    append(&body, block);
    td_accept(parser, ';');
    return body.first;
}

static void require_top_level(TdParser *parser, const char *keyword, TdLocation at) {
    if (parser->loop_depth)
        td_fail(parser->reader, at, "'%s' is not allowed in a multiclass, foreach or if", keyword);
}

// A class without parameters or body may be a forward declaration. Classes are compared by name,
// so the later one simply takes its place.
static TdStatement *parse_class(TdParser *parser, bool is_multiclass, TdLocation at) {
    require_top_level(parser, is_multiclass ? "multiclass" : "class", at);
    TdStatement *statement = new_statement(parser, TD_DO_CLASS, parser->token.at);
    TdSymbol *name = td_expect_name(parser);
    TdClass **slot = is_multiclass ? &name->multiclass : &name->class;
    if (*slot && !(*slot)->is_from_prelude && ((*slot)->body || (*slot)->parameters.count))
        td_fail(parser->reader, statement->at, "'%.*s' is already defined", TD_NAME(name));
    TdClass *class = NEW(parser->arena, TdClass);
    class->name = name;
    class->is_from_prelude = parser->reader->in_prelude;
    statement->class = parser->open_class = *slot = class;

    uint32_t scope = parser->shadows.count;
    parse_parameters(parser, class);
    class->body = is_multiclass ? parse_multiclass_body(parser) : parse_record_body(parser);
    for (uint32_t i = scope; i < parser->shadows.count; i++)
        if (parser->shadows.items[i].name->variable == &parser->field)
            vec_push(parser->arena, &class->fields, parser->shadows.items[i].name);
    td_leave_scope(parser, scope);
    parser->open_class = NULL;
    return statement;
}

static TdStatement *parse_def(TdParser *parser) {
    TdStatement *def = new_statement(parser, TD_DO_DEF, parser->token.at);
    uint32_t scope = parser->shadows.count;
    def->value = td_parse_record_name(parser);
    def->body = parse_record_body(parser);
    td_leave_scope(parser, scope);
    return def;
}

static TdStatement *parse_defm(TdParser *parser) {
    TdStatement *defm = new_statement(parser, TD_DO_DEFM, parser->token.at);
    StatementList multiclasses = {0}, additions = {0};
    defm->value = td_parse_record_name(parser);
    td_expect(parser, ':');
    append(&multiclasses, parse_parent(parser, true));
    while (td_accept(parser, ',')) {
        bool is_class = additions.first || (parser->token.kind == TD_TOKEN_NAME &&
                                            td_symbol_of(parser->token.value)->class);
        append(is_class ? &additions : &multiclasses, parse_parent(parser, !is_class));
    }
    td_expect(parser, ';');
    append_enclosing_lets(parser, &additions);
    defm->body = multiclasses.first;
    defm->otherwise = additions.first;
    return defm;
}

// Its braces open no scope.
static TdStatement *parse_defset(TdParser *parser, TdLocation at) {
    require_top_level(parser, "defset", at);
    TdStatement *defset = new_statement(parser, TD_DO_DEFSET, parser->token.at);
    defset->type = td_parse_type(parser);
    if (defset->type->kind != TD_TYPE_LIST)
        td_fail(parser->reader, defset->at, "the type of a defset must be a list");
    defset->name = td_expect_name(parser);
    td_expect(parser, '=');
    td_expect(parser, '{');
    StatementList body = {0};
    while (!td_accept(parser, '}'))
        append(&body, parse_statement(parser));
    defset->body = body.first;
    return defset;
}

static void parse_deftype(TdParser *parser) {
    TdLocation at = parser->token.at;
    TdSymbol *name = td_expect_name(parser);
    if (name->type || name->class)
        td_fail(parser->reader, at, "'%.*s' is already a type", TD_NAME(name));
    td_expect(parser, '=');
    name->type = td_parse_type(parser);
    td_expect(parser, ';');
}

static void expect_keyword(TdParser *parser, int keyword, const char *spelling) {
    if (!td_accept(parser, keyword))
        td_fail_expected(parser, spelling);
}

static TdStatement *parse_foreach(TdParser *parser, TdLocation at) {
    TdStatement *loop = new_statement(parser, TD_DO_FOREACH, at);
    uint32_t scope = parser->shadows.count;
    TdSymbol *name = td_expect_name(parser);
    td_expect(parser, '=');
    loop->value = td_parse_loop_list(parser);
    expect_keyword(parser, TD_KEY_IN, "'in'");
    loop->variable = td_declare_variable(parser, name);
    loop->body = parse_repeatable_block(parser);
    td_leave_scope(parser, scope);
    return loop;
}

static TdStatement *parse_if(TdParser *parser, TdLocation at) {
    TdStatement *choice = new_statement(parser, TD_DO_IF, at);
    choice->value = td_parse_value(parser);
    expect_keyword(parser, TD_KEY_THEN, "'then'");
    choice->body = parse_repeatable_block(parser);
    if (td_accept(parser, TD_KEY_ELSE))
        choice->otherwise = parse_repeatable_block(parser);
    return choice;
}

static TdStatement *parse_let(TdParser *parser, TdLocation at) {
    TdStatement *block = new_statement(parser, TD_DO_BLOCK, at);
    uint32_t outer_count = parser->lets.count;
    do
        vec_push(parser->arena, &parser->lets, parse_assignment(parser));
    while (td_accept(parser, ','));
    expect_keyword(parser, TD_KEY_IN, "'in'");
    block->body = parse_block(parser);
    parser->lets.count = outer_count;
    return block;
}

static TdStatement *dispatch_statement(TdParser *parser) {
    TdLocation at = parser->reader->at = parser->token.at;
    if (td_accept(parser, TD_KEY_DEF))
        return parse_def(parser);
    if (td_accept(parser, TD_KEY_DEFM))
        return parse_defm(parser);
    if (td_accept(parser, TD_KEY_CLASS))
        return parse_class(parser, false, at);
    if (td_accept(parser, TD_KEY_MULTICLASS))
        return parse_class(parser, true, at);
    if (td_accept(parser, TD_KEY_LET))
        return parse_let(parser, at);
    if (td_accept(parser, TD_KEY_FOREACH))
        return parse_foreach(parser, at);
    if (td_accept(parser, TD_KEY_IF))
        return parse_if(parser, at);
    if (td_accept(parser, TD_KEY_DEFVAR))
        return parse_defvar(parser, parser->block_depth == 0);
    if (td_accept(parser, TD_KEY_DEFSET))
        return parse_defset(parser, at);
    if (td_accept(parser, TD_KEY_ASSERT))
        return parse_check(parser, TD_DO_ASSERT, at);
    if (td_accept(parser, TD_KEY_DUMP))
        return parse_check(parser, TD_DO_DUMP, at);
    expect_keyword(parser, TD_KEY_DEFTYPE, "a statement, such as 'def' or 'class'");
    parse_deftype(parser);
    return NULL;
}

// Null for a statement that leaves nothing to run.
static TdStatement *parse_statement(TdParser *parser) {
    td_enter_nesting(parser);
    TdStatement *statement = dispatch_statement(parser);
    parser->depth--;
    return statement;
}

TdStatement *td_parse(TdReader *reader, const TdSource *source) {
    TdParser parser = {.reader = reader, .arena = reader->arena};
    td_lexer_start(&parser.lexer, reader, source);
    td_advance(&parser);
    td_advance(&parser);
    StatementList file = {0};
    while (parser.token.kind != TD_TOKEN_END)
        append(&file, parse_statement(&parser));
    return file.first;
}
