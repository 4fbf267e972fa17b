// The custom forms of the vector dialect that a format cannot express.
#include "mlir/dialects/vector/vector.h"

static void parse_notes(FormReader *f, const char *const *parts) {
    (void)parts;
    parse_attributes(f->r);
}

// For a directive that only fills in what the text implies.
static void print_nothing(Writer *w, const Op *op, const char *const *parts) {
    (void)w, (void)op, (void)parts;
}

// ---- Transfers

static void parse_transfer_defaults(FormReader *f, const char *const *parts) {
    Parser *p = f->p;
    Type *base = given_type(f, "base", 0), *vector = given_type(f, parts[0], 0);
    if ((base->kind != TYPE_MEMREF && base->kind != TYPE_TENSOR) || !is_any_vector(vector))
        return; // the verifier says so
    Attr *map = given_attribute(f, "permutation_map");
    if (!map) {
        uint32_t dims = type_as_shaped(base).rank;
        int64_t rank = MAX(transfer_rank(base, vector), 0);
        map = affine_minor_identity(f->ctx, dims, (uint32_t)MIN(rank, dims));
        give_attribute(f, "permutation_map", map);
    }
    if (map->code != ATTR_AFFINE_MAP)
        return;
    if (!given_attribute(f, "in_bounds")) {
        uint32_t first = p->attrs.count;
        for (uint32_t i = 0; i < map->count; i++)
            parser_push_attr(p, attr_bool(f->ctx, false));
        give_attribute(f, "in_bounds", parser_pop_array(p, first));
    }
    if (given_operand_count(f, "mask") && affine_map_dims(map) == given_operand_count(f, "indices"))
        give_type(f, "mask", transfer_mask_type(f->ctx, p->arena, vector, map));
    if (base->kind == TYPE_TENSOR && f->form->row->code == WRITES)
        give_type(f, "result", base);
}

static bool is_transfer_default(Entry entry) {
    if (str_is(entry.name, "permutation_map"))
        return affine_map_is_minor_identity(entry.value);
    if (!str_is(entry.name, "in_bounds"))
        return false;
    for (uint32_t i = 0; i < entry.value->count; i++)
        if (entry.value->items[i]->number)
            return false;
    return true;
}

static void print_transfer_notes(Writer *w, const Op *op, const char *const *parts) {
    (void)parts;
    Printer *p = w->p;
    operation_gather(p->ctx, op, GATHER_OTHERS | GATHER_DISCARDABLE, p->arena, &w->entries);
    bool is_open = false;
    for (uint32_t i = 0; i < w->entries.count; i++) {
        Entry entry = w->entries.items[i];
        if (is_transfer_default(entry))
            continue;
        print_text(p, is_open ? ", " : " {");
        print_named_attr(p, entry.name, entry.value);
        is_open = true;
    }
    print_text(p, is_open ? "}" : "");
}

// ---- vector.outerproduct and vector.contract

static void print_product_notes(Writer *w, const Op *op, const char *const *parts) {
    (void)parts;
    if (operand_of(op, "acc"))
        print_attributes(
            w, op, GATHER_SPELLED | GATHER_OTHERS | GATHER_DISCARDABLE | GATHER_DEFAULTS, " ");
}

static void parse_product_type(FormReader *f, const char *const *parts) {
    (void)parts;
    Type *lhs = given_type(f, "lhs", 0);
    Type *product = outer_product_type(f->ctx, lhs, given_type(f, "rhs", 0));
    give_type(f, "result", product ? product : lhs);
}

// The custom form has strings. Anything else is left for the verifier to refuse.
static Attr *as_iterator_types(Parser *p, Attr *written) {
    if (written->code != ATTR_ARRAY)
        return written;
    uint32_t first = p->attrs.count;
    for (uint32_t i = 0; i < written->count; i++) {
        Attr *item = written->items[i];
        bool reduces = str_is(attr_str(item), "reduction");
        if (reduces || str_is(attr_str(item), "parallel"))
            item = enum_attr(p->ctx, enum_find(STR("iterator_type")), reduces);
        parser_push_attr(p, item);
    }
    return parser_pop_array(p, first);
}

static void parse_loops(FormReader *f, const char *const *parts) {
    const char *where = f->p->cursor;
    const Attr *traits = parse_attr(f->p);
    if (traits->code != ATTR_DICTIONARY)
        parser_fail_at(f->p, where, "expected a dictionary with '%s' and '%s'", parts[0], parts[1]);
    for (uint32_t i = 0; i < traits->count; i += 2) {
        Attr *value = traits->items[i + 1];
        if (str_is(attr_str(traits->items[i]), parts[1]))
            value = as_iterator_types(f->p, value);
        give_attribute(f, traits->items[i]->bytes, value);
    }
}

static void print_loops(Writer *w, const Op *op, const char *const *parts) {
    Printer *p = w->p;
    print_char(p, '{');
    print_named_attr(p, str_from(parts[0]), attribute_of(op, parts[0]));
    text_format(&p->out, ", %s = [", parts[1]);
    for (uint32_t i = 0; i < attribute_of(op, parts[1])->count; i++) {
        print_text(p, i ? ", " : "");
        print_string(p, is_reduction_loop(op, i) ? STR("reduction") : STR("parallel"));
    }
    print_text(p, "], ");
    print_named_attr(p, str_from(parts[2]), attribute_of(op, parts[2]));
    print_char(p, '}');
}

// ---- vector.mask

// The terminator that is left out yields the results of the masked operation.
static void parse_masked(FormReader *f, const char *const *parts) {
    (void)parts;
    Position position = current_position(f->r);
    Region *region = read_region(f);
    if (!region->first)
        region_insert(region, NULL, block_create(f->ctx));
    const Op *masked = region->last->last;
    if (op_is(masked, "vector.yield"))
        return;
    uint32_t count = masked ? operation_result_count(masked) : 0;
    Value **results = NEW_ARRAY(f->p->arena, Value *, count);
    for (uint32_t i = 0; i < count; i++)
        results[i] = result_at(masked, i);
    OperationState state = {
        .location = location_at(f->r, position), .operand_count = count, .operands = results};
    Op *yield = form_create(f->ctx, form_find(f->ctx, STR("vector.yield")), &state);
    yield->origin = position.origin;
    block_insert(region->last, NULL, yield);
}

static void print_masked(Writer *w, const Op *op, const char *const *parts) {
    (void)parts;
    print_text(w->p, "{ ");
    print_form(w, body_of(op, 0)->first);
    print_text(w->p, " }");
}

static void parse_masked_results(FormReader *f, const char *const *parts) {
    (void)parts;
    if (parser_take_text(f->p, "->") && read_result_types(f, "results") &&
        given_operand_count(f, "passthru"))
        give_type(f, "passthru", given_type(f, "results", 0));
}

static void print_masked_results(Writer *w, const Op *op, const char *const *parts) {
    (void)parts;
    if (!operation_result_count(op))
        return;
    print_text(w->p, " -> ");
    write_result_types(w, op, "results");
}

// ---- vector.print

static void parse_print_clauses(FormReader *f, const char *const *parts) {
    Parser *p = f->p;
    for (;;) {
        if (!given_attribute(f, parts[0]) && parser_take_keyword(p, "str")) {
            give_attribute(f, parts[0], attr_string(f->ctx, parse_string(p)));
        } else if (!given_attribute(f, parts[1]) && parser_take_keyword(p, "punctuation")) {
            bool is_bare = parser_take(p, '<');
            give_attribute(f, parts[1],
                           is_bare ? parse_enum_case(p, enum_find(STR("punctuation")))
                                   : parse_attr(p));
            if (is_bare)
                parser_expect(p, '>');
        } else {
            return;
        }
    }
}

static void print_print_clauses(Writer *w, const Op *op, const char *const *parts) {
    const Attr *text = attribute_of(op, parts[0]), *punctuation = attribute_of(op, parts[1]);
    if (text) {
        print_text(w->p, " str ");
        print_string(w->p, attr_str(text));
    }
    if (punctuation != form_part(op_form(op), str_from(parts[1]))->fallback) {
        print_text(w->p, " punctuation <");
        print_enum_case(w->p, enum_of(punctuation), punctuation->number);
        print_char(w->p, '>');
    }
}

const Directive vector_directives[] = {
    {"TransferNotes", parse_notes, print_transfer_notes},
    {"TransferDefaults", parse_transfer_defaults, print_nothing},
    {"ProductNotes", parse_notes, print_product_notes},
    {"ProductType", parse_product_type, print_nothing},
    {"Loops", parse_loops, print_loops},
    {"Masked", parse_masked, print_masked},
    {"MaskedResults", parse_masked_results, print_masked_results},
    {"PrintClauses", parse_print_clauses, print_print_clauses},
    {0},
};
