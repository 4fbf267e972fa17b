// The custom forms of the scf dialect that a format cannot express.
#include "mlir/dialects/scf/scf.h"

static Type *index_type(const FormReader *f) {
    return type_simple(f->ctx, TYPE_INDEX);
}

static void write_body(Writer *w, const Op *op, uint32_t region, unsigned style) {
    print_char(w->p, ' ');
    write_region(w, op, region, style);
}

// ---- scf.for

static void parse_for(FormReader *f, const char *const *parts) {
    (void)parts;
    Parser *p = f->p;
    Argument *counter = read_argument(f, NULL);
    parser_expect(p, '=');
    read_operand(f, "lower");
    parser_expect_keyword(p, "to");
    read_operand(f, "upper");
    parser_expect_keyword(p, "step");
    read_operand(f, "step");
    if (parser_take_keyword(p, "iter_args")) {
        read_assignments(f, "inits");
        parser_expect_text(p, "->");
        read_result_types(f, "results");
        type_assignments(f, 1, "inits", "results");
    }
    counter->type = parser_take(p, ':') ? parse_type(p) : index_type(f);
    give_type(f, "lower", counter->type);
    read_region(f);
}

static void print_for(Writer *w, const Op *op, const char *const *parts) {
    (void)parts;
    static const char words[][8] = {" = ", " to ", " step "};
    const Block *body = body_of(op, 0);
    print_value_name(w, &body->args[0]->value);
    for (uint32_t i = 0; i < COUNT_OF(words); i++) {
        print_text(w->p, words[i]);
        print_value_name(w, op_operand(op, i));
    }
    if (operation_result_count(op)) {
        print_text(w->p, " iter_args");
        write_assignments(w, body, 1, operands_of(op, "inits"));
        write_arrow(w, op);
    }
    if (body->args[0]->type->kind != TYPE_INDEX) {
        print_text(w->p, "  : ");
        print_type(w->p, body->args[0]->type);
    }
    write_body(w, op, 0, HIDES_BARE_TERMINATOR);
}

// ---- scf.index_switch

static void parse_cases(FormReader *f, const char *const *parts) {
    Parser *p = f->p;
    VEC(int64_t) values = {0};
    while (parser_take_keyword(p, "case")) {
        int64_t value = parse_signed(p);
        vec_push(p->arena, &values, value);
        read_region(f);
    }
    parser_expect_keyword(p, "default");
    Region *fallback = read_region(f);
    // The default is written last, but is the first region.
    Region **regions = f->r->regions.items + f->draft.regions;
    memmove(regions + 1, regions, values.count * sizeof(Region *));
    regions[0] = fallback;
    give_attribute(f, parts[0], attr_dense_array(f->ctx, f->ctx->i64, values.count, values.items));
}

static void print_cases(Writer *w, const Op *op, const char *const *parts) {
    for (uint32_t i = 1; i < op_region_count(op); i++) {
        print_new_line(w);
        text_format(&w->p->out, "case %lld", (long long)i64_at(attribute_of(op, parts[0]), i - 1));
        write_body(w, op, i, 0);
    }
    print_new_line(w);
    print_text(w->p, "default");
    write_body(w, op, 0, HIDES_BARE_TERMINATOR);
}

// ---- scf.while

static void parse_while(FormReader *f, const char *const *parts) {
    (void)parts;
    Parser *p = f->p;
    if (parser_peek(p) == '(')
        read_assignments(f, "inits");
    parser_expect(p, ':');
    if (parser_peek(p) != '(')
        parser_expected(p, "a function type");
    read_result_types(f, "inits");
    type_assignments(f, 0, "inits", "inits");
    parser_expect_text(p, "->");
    read_result_types(f, "results");
    read_region(f);
}

static void print_while(Writer *w, const Op *op, const char *const *parts) {
    (void)parts;
    if (op->operand_count) {
        print_char(w->p, ' ');
        write_assignments(w, body_of(op, 0), 0, all_operands(op));
    }
    print_text(w->p, " : ");
    print_signature(w, (Op *)op);
    write_body(w, op, 0, 0);
}

// ---- scf.parallel and scf.forall

uint32_t read_counters(FormReader *f) {
    Parser *p = f->p;
    parser_expect(p, '(');
    FOR_EACH_ITEM(p, ')') {
        read_argument(f, index_type(f));
    }
    return f->entry ? f->entry->arg_count : 0;
}

static void parse_counters(FormReader *f, const char *const *parts) {
    (void)parts;
    read_counters(f);
}

void write_counters(Writer *w, const Op *op, uint32_t count) {
    print_char(w->p, '(');
    for (uint32_t i = 0; i < count; i++) {
        print_text(w->p, i ? ", " : "");
        print_value_name(w, &body_of(op, 0)->args[i]->value);
    }
    print_char(w->p, ')');
}

static void print_counters(Writer *w, const Op *op, const char *const *parts) {
    (void)parts;
    write_counters(w, op, body_of(op, 0)->arg_count);
}

static void parse_parallel_body(FormReader *f, const char *const *parts) {
    (void)parts;
    read_region(f);
}

static void print_parallel_body(Writer *w, const Op *op, const char *const *parts) {
    (void)parts;
    write_region(w, op, 0, 0);
}

static Attr *repeated(Context *ctx, Arena *arena, uint32_t count, int64_t number) {
    int64_t *numbers = NEW_ARRAY(arena, int64_t, count);
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = number;
    return attr_dense_array(ctx, ctx->i64, count, numbers);
}

static uint32_t read_bounds(FormReader *f, const char *operands, const char *numbers) {
    parser_expect(f->p, '(');
    return read_mixed_list(f, operands, numbers, ')');
}

static void parse_forall(FormReader *f, const char *const *parts) {
    Parser *p = f->p;
    uint32_t rank = read_counters(f);
    if (parser_take_keyword(p, "in")) {
        read_bounds(f, "upper", parts[1]);
        give_attribute(f, parts[0], repeated(f->ctx, p->arena, rank, 0));
        give_attribute(f, parts[2], repeated(f->ctx, p->arena, rank, 1));
    } else {
        parser_expect(p, '=');
        read_bounds(f, "lower", parts[0]);
        parser_expect_keyword(p, "to");
        read_bounds(f, "upper", parts[1]);
        parser_expect_keyword(p, "step");
        read_bounds(f, "step", parts[2]);
    }
    if (parser_take_keyword(p, "shared_outs")) {
        read_assignments(f, "outputs");
        parser_expect_text(p, "->");
        read_result_types(f, "results");
        type_assignments(f, rank, "outputs", "results");
    }
    read_region(f);
}

static void write_bounds(Writer *w, const Op *op, const char *before, const char *operands,
                         const char *numbers) {
    print_text(w->p, before);
    write_mixed_list(w, operands_of(op, operands), attribute_of(op, numbers));
    print_char(w->p, ')');
}

static void print_forall(Writer *w, const Op *op, const char *const *parts) {
    uint32_t rank = dense_array_count(attribute_of(op, parts[0]));
    write_counters(w, op, rank);
    if (attribute_of(op, parts[0]) == repeated(w->p->ctx, w->p->arena, rank, 0) &&
        attribute_of(op, parts[2]) == repeated(w->p->ctx, w->p->arena, rank, 1)) {
        write_bounds(w, op, " in (", "upper", parts[1]);
    } else {
        write_bounds(w, op, " = (", "lower", parts[0]);
        write_bounds(w, op, " to (", "upper", parts[1]);
        write_bounds(w, op, " step (", "step", parts[2]);
    }
    if (operation_result_count(op)) {
        print_text(w->p, " shared_outs");
        write_assignments(w, body_of(op, 0), rank, operands_of(op, "outputs"));
        write_arrow(w, op);
    }
    write_body(w, op, 0, HIDES_BARE_TERMINATOR);
}

static void parse_one_block(FormReader *f, const char *const *parts) {
    (void)parts;
    Region *region = read_region(f);
    if (!region->first)
        region_insert(region, NULL, block_create(f->ctx));
}

const Directive scf_directives[] = {
    {"For", parse_for, print_for},
    {"Cases", parse_cases, print_cases},
    {"While", parse_while, print_while},
    {"Counters", parse_counters, print_counters},
    {"ParallelBody", parse_parallel_body, print_parallel_body},
    {"Forall", parse_forall, print_forall},
    {"OneBlock", parse_one_block, print_parallel_body},
    {0},
};
