// Reads and writes affine maps and integer sets.
#include "mlir/text/builtin_text.h"

static const char operator_names[][9] = {"+", "*", "mod", "floordiv", "ceildiv"};

static const char *operator_name(AttrKind kind) {
    return operator_names[kind - ATTR_AFFINE_ADD];
}

// ---- Reading

// `inputs` is a StrMap from a name to its dimension or symbol.
static Attr *parse_declared_input(Parser *p, void *inputs) {
    const char *start = p->cursor;
    Attr *input = strmap_get(inputs, parse_word(p)).pointer;
    if (!input)
        parser_fail_at(p, start, "the map has no dimension or symbol of this name");
    return input;
}

static Attr *negated(Parser *p, Attr *expr) {
    return affine_binary(p->ctx, ATTR_AFFINE_MUL, expr, affine_constant(p->ctx, -1));
}

static Attr *parse_operand(Parser *p, const AffineNames *names) {
    Attr *operand;
    parser_enter(p);
    if (parser_take(p, '-')) {
        operand = negated(p, parse_operand(p, names));
    } else if (parser_take(p, '(')) {
        operand = parse_affine_expr(p, names);
        parser_expect(p, ')');
    } else if (parser_peek_word(p).length || parser_peek(p) == '%') {
        operand = names->parse(p, names->state);
    } else {
        operand = affine_constant(p->ctx, (int64_t)parse_unsigned(p, INT64_MAX));
    }
    parser_leave(p);
    return operand;
}

static bool take_product_operator(Parser *p, AttrKind *kind) {
    for (*kind = ATTR_AFFINE_MOD; *kind <= ATTR_AFFINE_CEIL_DIV; ++*kind)
        if (parser_take_keyword(p, operator_name(*kind)))
            return true;
    *kind = ATTR_AFFINE_MUL;
    return parser_take(p, '*');
}

static Attr *parse_product(Parser *p, const AffineNames *names) {
    Attr *product = parse_operand(p, names);
    for (AttrKind kind; take_product_operator(p, &kind);) {
        const char *start = p->cursor;
        Attr *right = parse_operand(p, names);
        if (!affine_is_symbolic(right) && !(kind == ATTR_AFFINE_MUL && affine_is_symbolic(product)))
            parser_fail_at(p, start, "this operand of '%s' has a dimension, which is not affine",
                           operator_name(kind));
        product = affine_binary(p->ctx, kind, product, right);
    }
    return product;
}

Attr *parse_affine_expr(Parser *p, const AffineNames *names) {
    Attr *sum = parse_product(p, names);
    for (bool subtracts; (subtracts = parser_take(p, '-')) || parser_take(p, '+');) {
        Attr *term = parse_product(p, names);
        sum = affine_binary(p->ctx, ATTR_AFFINE_ADD, sum, subtracts ? negated(p, term) : term);
    }
    return sum;
}

static uint32_t parse_inputs(Parser *p, StrMap *names, AttrKind kind, char closer) {
    uint32_t count = 0;
    FOR_EACH_ITEM(p, closer) {
        const char *start = p->cursor;
        MapValue *slot = strmap_slot(p->arena, names, parse_word(p));
        if (slot->pointer)
            parser_fail_at(p, start, "the map has this name already");
        slot->pointer = affine_leaf(p->ctx, kind, count++);
    }
    return count;
}

Attr *parse_bare_affine_map(Parser *p) {
    StrMap names = {0};
    VEC(Attr *) results = {0};
    parser_expect(p, '(');
    uint32_t dims = parse_inputs(p, &names, ATTR_AFFINE_DIM, ')');
    uint32_t symbols = parser_take(p, '[') ? parse_inputs(p, &names, ATTR_AFFINE_SYMBOL, ']') : 0;
    parser_expect_text(p, "->");
    parser_expect(p, '(');
    FOR_EACH_ITEM(p, ')')
    vec_push(p->arena, &results,
             parse_affine_expr(p, &(AffineNames){parse_declared_input, .state = &names}));
    return affine_map(p->ctx, dims, symbols, results.count, results.items);
}

Attr *parse_affine_map(Parser *p) {
    parser_expect(p, '<');
    Attr *map = parse_bare_affine_map(p);
    parser_expect(p, '>');
    return map;
}

static void parse_constraint(Parser *p, const AffineNames *names) {
    Attr *left = parse_affine_expr(p, names);
    bool is_at_most = parser_take(p, '<');
    bool is_equality = !is_at_most && !parser_take(p, '>');
    if (is_equality)
        parser_expect(p, '=');
    parser_expect(p, '=');
    Attr *right = parse_affine_expr(p, names);
    parser_push_attr(p, affine_binary(p->ctx, ATTR_AFFINE_ADD, is_at_most ? right : left,
                                      negated(p, is_at_most ? left : right)));
    parser_push_attr(p, attr_bool(p->ctx, is_equality));
}

Attr *parse_integer_set(Parser *p) {
    StrMap names = {0};
    uint32_t base = p->attrs.count;
    parser_expect(p, '<');
    parser_expect(p, '(');
    uint32_t dims = parse_inputs(p, &names, ATTR_AFFINE_DIM, ')');
    uint32_t symbols = parser_take(p, '[') ? parse_inputs(p, &names, ATTR_AFFINE_SYMBOL, ']') : 0;
    parser_expect(p, ':');
    parser_expect(p, '(');
    FOR_EACH_ITEM(p, ')') {
        parse_constraint(p, &(AffineNames){parse_declared_input, .state = &names});
    }
    parser_expect(p, '>');
    if (p->attrs.count == base) {
        parser_push_attr(p, affine_constant(p->ctx, 0));
        parser_push_attr(p, attr_bool(p->ctx, true));
    }
    uint32_t count = p->attrs.count - base;
    p->attrs.count = base;
    return integer_set(p->ctx, dims, symbols, count / 2, p->attrs.items + base);
}

// ---- Writing

static void print_operand(Printer *p, const Attr *expr, const AffineNames *names) {
    print_text(p, affine_is_binary(expr) ? "(" : "");
    print_named_affine_expr(p, expr, names);
    print_text(p, affine_is_binary(expr) ? ")" : "");
}

// The magnitude of a negative constant, or else 0.
static uint64_t negative_part(const Attr *expr) {
    return affine_is_constant(expr) && affine_value(expr) < 0 ? -expr->number : 0;
}

// Adding a negative constant or multiple is written as a subtraction.
static void print_addend(Printer *p, const Attr *addend, const AffineNames *names) {
    uint64_t factor = addend->code == ATTR_AFFINE_MUL ? negative_part(addend->items[1]) : 0;
    print_text(p, factor || negative_part(addend) ? " - " : " + ");
    if (negative_part(addend)) {
        text_put_unsigned(&p->out, negative_part(addend));
    } else if (!factor) {
        print_named_affine_expr(p, addend, names);
    } else if (factor == 1 && addend->items[0]->code != ATTR_AFFINE_ADD) {
        print_named_affine_expr(p, addend->items[0], names);
    } else {
        print_operand(p, addend->items[0], names);
        if (factor > 1) {
            print_text(p, " * ");
            text_put_unsigned(&p->out, factor);
        }
    }
}

void print_named_affine_expr(Printer *p, const Attr *expr, const AffineNames *names) {
    if (affine_is_constant(expr)) {
        text_put_signed(&p->out, affine_value(expr));
    } else if (!affine_is_binary(expr)) {
        names->print(p, expr, names->state);
    } else if (expr->code == ATTR_AFFINE_ADD) {
        print_named_affine_expr(p, expr->items[0], names);
        print_addend(p, expr->items[1], names);
    } else if (expr->code == ATTR_AFFINE_MUL && negative_part(expr->items[1]) == 1) {
        print_char(p, '-');
        print_operand(p, expr->items[0], names);
    } else {
        print_operand(p, expr->items[0], names);
        text_format(&p->out, " %s ", operator_name(expr->code));
        print_operand(p, expr->items[1], names);
    }
}

static void print_numbered_input(Printer *p, const Attr *input, void *state) {
    (void)state;
    print_char(p, input->code == ATTR_AFFINE_DIM ? 'd' : 's');
    text_put_unsigned(&p->out, input->number);
}

void print_affine_expr(Printer *p, const Attr *expr) {
    print_named_affine_expr(p, expr, &(AffineNames){.print = print_numbered_input});
}

static void print_inputs(Printer *p, char letter, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        text_format(&p->out, "%s%c%u", i ? ", " : "", letter, i);
}

static void print_all_inputs(Printer *p, const Attr *map) {
    uint32_t symbols = affine_map_symbols(map);
    print_char(p, '(');
    print_inputs(p, 'd', affine_map_dims(map));
    print_text(p, symbols ? ")[" : ")");
    print_inputs(p, 's', symbols);
    print_text(p, symbols ? "]" : "");
}

void print_integer_set(Printer *p, const Attr *set) {
    print_all_inputs(p, set);
    print_text(p, " : (");
    for (uint32_t i = 0; i < integer_set_count(set); i++) {
        print_text(p, i ? ", " : "");
        print_affine_expr(p, integer_set_expr(set, i));
        print_text(p, integer_set_is_equality(set, i) ? " == 0" : " >= 0");
    }
    print_char(p, ')');
}

void print_affine_map(Printer *p, const Attr *map) {
    print_all_inputs(p, map);
    print_text(p, " -> (");
    for (uint32_t i = 0; i < map->count; i++) {
        print_text(p, i ? ", " : "");
        print_affine_expr(p, map->items[i]);
    }
    print_char(p, ')');
}
