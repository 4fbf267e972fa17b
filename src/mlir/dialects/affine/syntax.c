// The custom forms of the affine dialect that a format cannot express.
#include "mlir/dialects/affine/affine.h"
#include "mlir/text/builtin_text.h"

// ---- A map or set with its inputs: #map(%i)[%n]

static Attr *read_applied(FormReader *f, const char *attribute, const char *operands) {
    Parser *p = f->p;
    const char *where = p->cursor;
    Attr *map = parse_attr(p);
    if (map->code != ATTR_AFFINE_MAP && map->code != ATTR_INTEGER_SET)
        parser_fail_at(p, where, "expected an affine map or set");
    give_attribute(f, attribute, map);
    parser_expect(p, '(');
    uint32_t dims = read_operands(f, operands), symbols = 0;
    parser_expect(p, ')');
    if (parser_take(p, '[')) {
        symbols = read_operands(f, operands);
        parser_expect(p, ']');
    }
    if (dims != affine_map_dims(map) || symbols != affine_map_symbols(map))
        parser_fail_at(p, where, "this takes %u dimensions and %u symbols", affine_map_dims(map),
                       affine_map_symbols(map));
    return map;
}

static void write_applied(Writer *w, const Attr *map, Operands inputs) {
    uint32_t dims = affine_map_dims(map);
    print_attr(w->p, map);
    print_char(w->p, '(');
    write_operands(w, (Operands){inputs.uses, dims});
    print_char(w->p, ')');
    if (inputs.count == dims)
        return;
    print_char(w->p, '[');
    write_operands(w, (Operands){inputs.uses + dims, inputs.count - dims});
    print_char(w->p, ']');
}

static void parse_applied(FormReader *f, const char *const *parts) {
    read_applied(f, parts[0], parts[1]);
}

static void print_applied(Writer *w, const Op *op, const char *const *parts) {
    write_applied(w, attribute_of(op, parts[0]), operands_of(op, parts[1]));
}

// ---- A map that is written in terms of values: %i + symbol(%n)

typedef struct InputList {
    VEC(ValueName) names;
    StrMap leaves; // from a name to its dimension or symbol
} InputList;

typedef struct MapReader {
    FormReader *f;
    InputList dims, symbols;
    StrMap current; // as in MLIR, a value is the same leaf in all of one list of expressions
    VEC(Attr *) results;
} MapReader;

static Attr *parse_value_input(Parser *p, void *state) {
    MapReader *m = state;
    bool is_symbol = parser_take_keyword(p, "symbol");
    if (is_symbol)
        parser_expect(p, '(');
    ValueName name = parse_value_name(m->f->r);
    if (is_symbol)
        parser_expect(p, ')');
    Str key = value_name_key(m->f->r, name);
    MapValue *leaf = strmap_slot(p->arena, &m->current, key);
    if (leaf->pointer)
        return leaf->pointer;
    InputList *list = is_symbol ? &m->symbols : &m->dims;
    MapValue *listed = strmap_slot(p->arena, &list->leaves, key);
    if (!listed->pointer) {
        listed->pointer = affine_leaf(p->ctx, is_symbol ? ATTR_AFFINE_SYMBOL : ATTR_AFFINE_DIM,
                                      list->names.count);
        vec_push(p->arena, &list->names, name);
    }
    return leaf->pointer = listed->pointer;
}

static void read_result(MapReader *m) {
    Attr *expr = parse_affine_expr(m->f->p, &(AffineNames){parse_value_input, .state = m});
    vec_push(m->f->p->arena, &m->results, expr);
}

static void read_results(MapReader *m, char opener, char closer) {
    Parser *p = m->f->p;
    parser_expect(p, opener);
    FOR_EACH_ITEM(p, closer) {
        read_result(m);
    }
}

static void give_map(const MapReader *m, const char *attribute, const char *operands) {
    for (uint32_t i = 0; i < m->dims.names.count; i++)
        give_operand(m->f, operands, m->dims.names.items[i]);
    for (uint32_t i = 0; i < m->symbols.names.count; i++)
        give_operand(m->f, operands, m->symbols.names.items[i]);
    give_attribute(m->f, attribute,
                   affine_map(m->f->ctx, m->dims.names.count, m->symbols.names.count,
                              m->results.count, m->results.items));
}

typedef struct MapWriter {
    Writer *w;
    const Attr *map;
    Operands inputs;
} MapWriter;

static void print_value_input(Printer *p, const Attr *input, void *state) {
    const MapWriter *m = state;
    if (input->code == ATTR_AFFINE_DIM) {
        print_value_name(m->w, m->inputs.uses[input->number].value);
        return;
    }
    print_text(p, "symbol(");
    print_value_name(m->w, m->inputs.uses[affine_map_dims(m->map) + input->number].value);
    print_char(p, ')');
}

static void write_results(MapWriter m, uint32_t first, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        print_text(m.w->p, i ? ", " : "");
        print_named_affine_expr(m.w->p, m.map->items[first + i],
                                &(AffineNames){NULL, print_value_input, &m});
    }
}

static void parse_subscripts(FormReader *f, const char *const *parts) {
    MapReader m = {f};
    read_results(&m, '[', ']');
    give_map(&m, parts[0], parts[1]);
}

static void print_subscripts(Writer *w, const Op *op, const char *const *parts) {
    const Attr *map = attribute_of(op, parts[0]);
    print_char(w->p, '[');
    write_results((MapWriter){w, map, operands_of(op, parts[1])}, 0, map->count);
    print_char(w->p, ']');
}

// ---- affine.for

bool is_plain_bound(const Attr *map) {
    if (map->count != 1 || affine_map_dims(map))
        return false;
    return affine_is_constant(map->items[0]) ||
           (map->items[0]->code == ATTR_AFFINE_SYMBOL && affine_map_symbols(map) == 1);
}

// `extreme` is "min" or "max".
static void read_bound(FormReader *f, const char *extreme, const char *map, const char *operands) {
    Parser *p = f->p;
    bool has_extreme = parser_take_keyword(p, extreme);
    const char *where = p->cursor;
    if (parser_peek(p) == '#' || is_word_start(parser_peek(p))) {
        if (read_applied(f, map, operands)->count > 1 && !has_extreme)
            parser_fail_at(p, where, "a bound with several results needs '%s' before it", extreme);
    } else if (parser_peek(p) == '%') {
        read_operand(f, operands);
        Attr *symbol = affine_leaf(f->ctx, ATTR_AFFINE_SYMBOL, 0);
        give_attribute(f, map, affine_map(f->ctx, 0, 1, 1, &symbol));
    } else {
        Attr *number = affine_constant(f->ctx, parse_signed(p));
        give_attribute(f, map, affine_map(f->ctx, 0, 0, 1, &number));
    }
}

static void write_bound(Writer *w, const char *extreme, const Attr *map, Operands inputs) {
    if (map->count > 1)
        text_format(&w->p->out, "%s ", extreme);
    if (!is_plain_bound(map))
        write_applied(w, map, inputs);
    else if (affine_is_constant(map->items[0]))
        print_affine_expr(w->p, map->items[0]);
    else
        write_operands(w, inputs);
}

static void parse_for(FormReader *f, const char *const *parts) {
    Parser *p = f->p;
    Type *index = type_simple(f->ctx, TYPE_INDEX);
    read_argument(f, index);
    parser_expect(p, '=');
    read_bound(f, "max", parts[0], "lower");
    parser_expect_keyword(p, "to");
    read_bound(f, "min", parts[1], "upper");
    int64_t step = parser_take_keyword(p, "step") ? parse_signed(p) : 1;
    give_attribute(f, parts[2], attr_integer(f->ctx, index, step));
    if (parser_take_keyword(p, "iter_args")) {
        read_assignments(f, "inits");
        parser_expect_text(p, "->");
        read_result_types(f, "results");
        type_assignments(f, 1, "inits", "results");
    }
    read_region(f);
}

static void print_for(Writer *w, const Op *op, const char *const *parts) {
    const Block *body = body_of(op, 0);
    print_value_name(w, &body->args[0]->value);
    print_text(w->p, " = ");
    write_bound(w, "max", attribute_of(op, parts[0]), operands_of(op, "lower"));
    print_text(w->p, " to ");
    write_bound(w, "min", attribute_of(op, parts[1]), operands_of(op, "upper"));
    if (number_of(op, parts[2]) != 1)
        text_format(&w->p->out, " step %lld", (long long)number_of(op, parts[2]));
    if (operation_result_count(op)) {
        print_text(w->p, " iter_args");
        write_assignments(w, body, 1, operands_of(op, "inits"));
        write_arrow(w, op);
    }
    print_char(w->p, ' ');
    write_region(w, op, 0, HIDES_BARE_TERMINATOR);
}

// ---- affine.parallel

static void read_groups(FormReader *f, const char *extreme, const char *map, const char *groups) {
    Parser *p = f->p;
    MapReader m = {f};
    VEC(uint32_t) sizes = {0};
    parser_expect(p, '(');
    FOR_EACH_ITEM(p, ')') {
        uint32_t before = m.results.count;
        m.current = (StrMap){0};
        if (parser_take_keyword(p, extreme))
            read_results(&m, '(', ')');
        else
            read_result(&m);
        vec_push(p->arena, &sizes, m.results.count - before);
    }
    give_map(&m, map, "inputs");
    Type *type =
        type_shaped(f->ctx, &(Shaped){TYPE_TENSOR, f->ctx->i32, 1, &(int64_t){sizes.count}});
    give_attribute(f, groups, attr_dense(f->ctx, type, sizes.count, sizes.items));
}

static void write_groups(Writer *w, const char *extreme, GroupedBounds bounds, uint32_t rank) {
    for (uint32_t i = 0, first = 0; i < rank; first += group_size(&bounds, i++)) {
        bool has_extreme = group_size(&bounds, i) > 1;
        print_text(w->p, i ? ", " : "");
        if (has_extreme)
            text_format(&w->p->out, "%s(", extreme);
        write_results((MapWriter){w, bounds.map, bounds.inputs}, first, group_size(&bounds, i));
        print_text(w->p, has_extreme ? ")" : "");
    }
}

static Attr *parse_steps(Parser *p, uint32_t rank) {
    uint32_t base = p->attrs.count;
    if (parser_take_keyword(p, "step")) {
        parser_expect(p, '(');
        FOR_EACH_ITEM(p, ')') {
            parser_push_attr(p, parse_integer_of_type(p, p->ctx->i64));
        }
    } else {
        for (uint32_t i = 0; i < rank; i++)
            parser_push_attr(p, const_int(p->ctx, p->ctx->i64, 1));
    }
    return parser_pop_array(p, base);
}

static void print_steps(Printer *p, const Attr *steps) {
    bool are_ones = true;
    for (uint32_t i = 0; i < steps->count; i++)
        are_ones = are_ones && steps->items[i]->number == 1;
    if (are_ones)
        return;
    for (uint32_t i = 0; i < steps->count; i++) {
        print_text(p, i ? ", " : " step (");
        print_number(p, steps->items[i]);
    }
    print_char(p, ')');
}

static Attr *parse_reductions(Parser *p) {
    uint32_t base = p->attrs.count;
    if (parser_take_keyword(p, "reduce")) {
        parser_expect(p, '(');
        FOR_EACH_ITEM(p, ')') {
            parser_push_attr(p, parse_enum_case(p, enum_find(STR("atomic_kind"))));
        }
    }
    return parser_pop_array(p, base);
}

static void print_reductions(Printer *p, const Attr *kinds) {
    for (uint32_t i = 0; i < kinds->count; i++) {
        print_text(p, i ? ", " : " reduce (");
        print_string(p, enum_case_name(enum_find(STR("atomic_kind")), kinds->items[i]->number));
    }
    print_text(p, kinds->count ? ")" : "");
}

static void parse_parallel(FormReader *f, const char *const *parts) {
    Parser *p = f->p;
    uint32_t rank = read_counters(f);
    parser_expect(p, '=');
    read_groups(f, "max", parts[0], parts[1]);
    parser_expect_keyword(p, "to");
    read_groups(f, "min", parts[2], parts[3]);
    give_attribute(f, parts[4], parse_steps(p, rank));
    give_attribute(f, parts[5], parse_reductions(p));
    if (parser_take_text(p, "->"))
        read_result_types(f, "results");
    read_region(f);
}

static void print_parallel(Writer *w, const Op *op, const char *const *parts) {
    uint32_t rank = body_of(op, 0)->arg_count;
    write_counters(w, op, rank);
    print_text(w->p, " = (");
    write_groups(w, "max", lower_bounds(op), rank);
    print_text(w->p, ") to (");
    write_groups(w, "min", upper_bounds(op), rank);
    print_char(w->p, ')');
    print_steps(w->p, attribute_of(op, parts[4]));
    print_reductions(w->p, attribute_of(op, parts[5]));
    write_arrow(w, op);
    print_char(w->p, ' ');
    write_region(w, op, 0, HIDES_BARE_TERMINATOR);
}

// ---- A MixedList in round brackets

static void parse_basis(FormReader *f, const char *const *parts) {
    parser_expect(f->p, '(');
    read_mixed_list(f, parts[0], parts[1], ')');
}

static void print_basis(Writer *w, const Op *op, const char *const *parts) {
    print_char(w->p, '(');
    write_mixed_list(w, operands_of(op, parts[0]), attribute_of(op, parts[1]));
    print_char(w->p, ')');
}

const Directive affine_directives[] = {
    {"Applied", parse_applied, print_applied},
    {"Subscripts", parse_subscripts, print_subscripts},
    {"Hints", parse_prefetch_hints, print_prefetch_hints},
    {"For", parse_for, print_for},
    {"Parallel", parse_parallel, print_parallel},
    {"Basis", parse_basis, print_basis},
    {0},
};
