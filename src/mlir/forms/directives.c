// The pieces of syntax that several dialects have.
#include "mlir/forms/syntax.h"

// ---- Lists

uint32_t read_mixed_list(FormReader *f, const char *operands, const char *numbers, char closer) {
    Parser *p = f->p;
    VEC(int64_t) list = {0};
    FOR_EACH_ITEM(p, closer) {
        int64_t number = DYNAMIC_SIZE;
        if (parser_peek(p) == '%')
            read_operand(f, operands);
        else
            number = parse_signed(p);
        vec_push(p->arena, &list, number);
    }
    give_attribute(f, numbers, attr_dense_array(f->ctx, f->ctx->i64, list.count, list.items));
    return list.count;
}

void write_mixed_list(Writer *w, Operands operands, const Attr *numbers) {
    for (uint32_t i = 0, next = 0; i < dense_array_count(numbers); i++) {
        print_text(w->p, i ? ", " : "");
        if (i64_at(numbers, i) == DYNAMIC_SIZE && next < operands.count)
            print_value_name(w, operands.uses[next++].value);
        else
            text_put_signed(&w->p->out, i64_at(numbers, i));
    }
}

static void parse_mixed_list(FormReader *f, const char *const *parts) {
    parser_expect(f->p, '[');
    read_mixed_list(f, parts[0], parts[1], ']');
}

static void print_mixed_list(Writer *w, const Op *op, const char *const *parts) {
    print_char(w->p, '[');
    write_mixed_list(w, operands_of(op, parts[0]), attribute_of(op, parts[1]));
    print_char(w->p, ']');
}

uint32_t read_assignments(FormReader *f, const char *part) {
    Parser *p = f->p;
    uint32_t count = 0;
    parser_expect(p, '(');
    FOR_EACH_ITEM(p, ')') {
        read_argument(f, NULL);
        parser_expect(p, '=');
        read_operand(f, part);
        count++;
    }
    return count;
}

void write_assignments(Writer *w, const Block *block, uint32_t first, Operands operands) {
    print_char(w->p, '(');
    for (uint32_t i = 0; i < operands.count; i++) {
        print_text(w->p, i ? ", " : "");
        print_value_name(w, &block->args[first + i]->value);
        print_text(w->p, " = ");
        print_value_name(w, operands.uses[i].value);
    }
    print_char(w->p, ')');
}

void type_assignments(FormReader *f, uint32_t first, const char *operands, const char *typed) {
    uint32_t count = given_operand_count(f, operands);
    for (uint32_t i = 0; i < count; i++)
        f->entry->args[first + i]->type = given_type(f, typed, i);
    if (given_type(f, typed, count))
        parser_fail(f->p, "there are more types before this than values");
}

// ---- Results

void write_arrow(Writer *w, const Op *op) {
    if (!operation_result_count(op))
        return;
    print_text(w->p, " -> (");
    write_types(w, op, "results");
    print_char(w->p, ')');
}

static void parse_arrow(FormReader *f, const char *const *parts) {
    if (parser_take_text(f->p, "->"))
        read_result_types(f, parts[0]);
}

static void print_bracketed_arrow(Writer *w, const Op *op, const char *const *parts) {
    (void)parts;
    write_arrow(w, op);
}

static void print_arrow(Writer *w, const Op *op, const char *const *parts) {
    if (!operation_result_count(op))
        return;
    print_text(w->p, " -> ");
    write_result_types(w, op, parts[0]);
}

// ---- Functions

static void push_dictionary(Parser *p, bool may_be_next) {
    bool is_next = may_be_next && parser_peek(p) == '{';
    parser_push_attr(p, is_next ? parse_dictionary(p) : attr_dictionary(p->ctx, 0, NULL));
}

void give_dictionaries(FormReader *f, const char *name, uint32_t base) {
    Parser *p = f->p;
    for (uint32_t i = base; i < p->attrs.count; i++)
        if (p->attrs.items[i]->count)
            give_attribute(f, name, parser_pop_array(p, base));
    p->attrs.count = base;
}

Type *read_parameter(FormReader *f) {
    Parser *p = f->p;
    Position position = current_position(f->r);
    bool is_named = parser_peek(p) == '%';
    Argument *argument = is_named ? read_argument(f, NULL) : NEW(p->arena, Argument);
    if (is_named)
        parser_expect(p, ':');
    argument->type = parse_type(p);
    push_dictionary(p, true);
    parse_trailing_location(f->r, &argument->location, position);
    return argument->type;
}

void write_parameter_notes(Writer *w, const Argument *argument, const Attr *attributes,
                           uint32_t position) {
    const Attr *dictionary = attributes_at(attributes, position);
    if (attr_is(dictionary, ATTR_DICTIONARY) && dictionary->count) {
        print_char(w->p, ' ');
        print_dictionary(w->p, dictionary);
    }
    if (argument)
        print_argument_location(w, argument);
}

static void push_result(Parser *p, bool is_bracketed) {
    Type *type = parse_type(p);
    vec_push(p->arena, &p->types, type);
    push_dictionary(p, is_bracketed);
}

static void parse_function_type(FormReader *f, const char *const *parts) {
    Parser *p = f->p;
    uint32_t first = p->types.count, base = p->attrs.count;
    parser_expect(p, '(');
    FOR_EACH_ITEM(p, ')') {
        Type *type = read_parameter(f);
        vec_push(p->arena, &p->types, type);
    }
    uint32_t inputs = p->types.count - first;
    if (f->entry && f->entry->arg_count != inputs)
        parser_fail(p, "either all parameters have names, or none");
    give_dictionaries(f, parts[1], base);
    if (parser_take_text(p, "->")) {
        if (parser_take(p, '(')) {
            FOR_EACH_ITEM(p, ')') {
                push_result(p, true);
            }
        } else {
            push_result(p, false);
        }
    }
    give_dictionaries(f, parts[2], base);
    Type *type =
        type_signature(f->ctx, inputs, p->types.count - first, parser_types_from(p, first));
    p->types.count = first;
    give_attribute(f, parts[0], attr_type(f->ctx, type));
}

static void print_function_type(Writer *w, const Op *op, const char *const *parts) {
    Printer *p = w->p;
    const Type *type = attribute_of(op, parts[0])->type;
    const Block *entry = body_of(op, 0);
    uint32_t inputs = (uint32_t)type->number;
    print_char(p, '(');
    for (uint32_t i = 0; i < inputs; i++) {
        print_text(p, i ? ", " : "");
        if (entry) {
            print_value_name(w, &entry->args[i]->value);
            print_text(p, ": ");
        }
        print_type(p, type->members[i]);
        write_parameter_notes(w, entry ? entry->args[i] : NULL, attribute_of(op, parts[1]), i);
    }
    print_char(p, ')');
    if (type->count == inputs)
        return;
    const Attr *attributes = attribute_of(op, parts[2]);
    bool is_bare = type->count == inputs + 1 && type->members[inputs]->kind != TYPE_SIGNATURE &&
                   !(attributes && attributes->items[0]->count);
    print_text(p, is_bare ? " -> " : " -> (");
    for (uint32_t i = inputs; i < type->count; i++) {
        print_text(p, i > inputs ? ", " : "");
        print_type(p, type->members[i]);
        write_parameter_notes(w, NULL, attributes, i - inputs);
    }
    print_text(p, is_bare ? "" : ")");
}

static void parse_body(FormReader *f, const char *const *parts) {
    (void)parts;
    if (parser_peek(f->p) != '{' || parser_peek_at(f->p, 1) == '-')
        give_empty_region(f);
    else if (!read_region(f)->first)
        parser_fail(f->p, "a function's body cannot be empty");
}

static void print_body(Writer *w, const Op *op, const char *const *parts) {
    uint32_t position = span_of(op, parts[0]).first;
    if (!body_of(op, position))
        return;
    print_char(w->p, ' ');
    write_region(w, op, position, 0);
}

const Directive shared_directives[] = {
    {"MixedList", parse_mixed_list, print_mixed_list},
    {"Signature", parse_function_type, print_function_type},
    {"BracketedArrow", parse_arrow, print_bracketed_arrow},
    {"Arrow", parse_arrow, print_arrow},
    {"Body", parse_body, print_body},
    {0},
};
