// The custom forms of the memref dialect that a format cannot express.
#include "mlir/dialects/memref/memref.h"
#include "mlir/text/builtin_text.h"

// ---- Prefetches

static Attr *parse_either(Parser *p, const char *if_true, const char *if_false) {
    parser_expect(p, ',');
    bool is_true = parser_take_keyword(p, if_true);
    if (!is_true && !parser_take_keyword(p, if_false))
        parser_expected(p, arena_format(p->arena, "'%s' or '%s'", if_true, if_false).data);
    return attr_bool(p->ctx, is_true);
}

void parse_prefetch_hints(FormReader *f, const char *const *parts) {
    Parser *p = f->p;
    give_attribute(f, parts[0], parse_either(p, "write", "read"));
    parser_expect(p, ',');
    parser_expect_keyword(p, "locality");
    parser_expect(p, '<');
    give_attribute(f, parts[1], parse_integer_of_type(p, f->ctx->i32));
    parser_expect(p, '>');
    give_attribute(f, parts[2], parse_either(p, "data", "instr"));
}

void print_prefetch_hints(Writer *w, const Op *op, const char *const *parts) {
    text_format(&w->p->out, ", %s, locality<%u>, %s", number_of(op, parts[0]) ? "write" : "read",
                (unsigned)number_of(op, parts[1]), number_of(op, parts[2]) ? "data" : "instr");
}

// ---- Globals: memref<2xf32> = dense<[1.0, 2.0]>

static Attr *parse_initial_value(Parser *p, const Type *memref) {
    if (parser_take_keyword(p, "uninitialized"))
        return p->ctx->unit;
    if (parser_peek(p) == '#')
        return parse_attr(p);
    Shaped shaped = type_as_shaped(memref);
    shaped = (Shaped){TYPE_TENSOR, shaped.element, shaped.rank, shaped.sizes};
    if (shaped_problem(&shaped))
        parser_fail(p, "%s", shaped_problem(&shaped));
    Type *tensor = type_shaped(p->ctx, &shaped);
    if (dense_type_problem(tensor))
        parser_fail(p, "%s", dense_type_problem(tensor));
    if (parser_take_keyword(p, "dense"))
        return parse_dense_literal(p, tensor);
    if (!parser_take_keyword(p, "dense_resource"))
        parser_expected(p, "'dense', 'dense_resource' or 'uninitialized'");
    parser_expect(p, '<');
    Attr *resource = parser_find_resource(p, parse_word_or_string(p));
    parser_expect(p, '>');
    return attr_dense_resource(p->ctx, tensor, resource);
}

static void parse_contents(FormReader *f, const char *const *parts) {
    const char *where = f->p->cursor;
    Type *type = parse_type(f->p);
    if (type->kind != TYPE_MEMREF || dynamic_size_count(type))
        parser_fail_at(f->p, where, "a global needs a memref of static shape");
    give_attribute(f, parts[0], attr_type(f->ctx, type));
    if (parser_take(f->p, '='))
        give_attribute(f, parts[1], parse_initial_value(f->p, type));
}

static void print_contents(Writer *w, const Op *op, const char *const *parts) {
    const Attr *value = attribute_of(op, parts[1]);
    print_type(w->p, attribute_of(op, parts[0])->type);
    if (!value)
        return;
    print_text(w->p, " = ");
    if (value->code == ATTR_DENSE_RESOURCE)
        print_resource_use(w->p, value->items[0]);
    else if (value->code == ATTR_DENSE)
        print_dense_elements(w->p, value);
    else
        print_text(w->p, "uninitialized");
}

// ---- Results

// The types of all the results of memref.extract_strided_metadata.
static void parse_metadata(FormReader *f, const char *const *parts) {
    (void)parts;
    give_type(f, "base_buffer", parse_type(f->p));
    parser_expect(f->p, ',');
    give_type(f, "offset", parse_type(f->p));
    if (parser_take(f->p, ','))
        read_types(f, "sizes"); // and the strides, which are told apart by their number
}

static void print_metadata(Writer *w, const Op *op, const char *const *parts) {
    (void)parts;
    for (uint32_t i = 0; i < operation_result_count(op); i++) {
        print_text(w->p, i ? ", " : "");
        print_type(w->p, result_at(op, i)->type);
    }
}

// ---- Maps

bool spells_any_map(const Attr *map) {
    (void)map;
    return true;
}

static void parse_bare_map(FormReader *f, const char *const *parts) {
    give_attribute(f, parts[0], parse_bare_affine_map(f->p));
}

static void print_bare_map(Writer *w, const Op *op, const char *const *parts) {
    print_affine_map(w->p, attribute_of(op, parts[0]));
}

const Directive memref_directives[] = {
    {"Hints", parse_prefetch_hints, print_prefetch_hints},
    {"Contents", parse_contents, print_contents},
    {"Metadata", parse_metadata, print_metadata},
    {"BareMap", parse_bare_map, print_bare_map},
    {0},
};
