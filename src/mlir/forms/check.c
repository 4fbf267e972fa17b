// Verifies an operation against its row, and has what the rows' own checks share.
#include "mlir/forms/form.h"

#include <stdio.h>

const char *mlir_type_text(Context *ctx, const Type *type) {
    Printer p;
    printer_open(&p, ctx, NULL);
    print_type(&p, type);
    const char *text = arena_copy_str(&ctx->scratch, text_str(&p.out)).data;
    printer_close(&p);
    return text;
}

void reject(Verifier *v, const Op *op, const char *format, ...) {
    char complaint[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(complaint, sizeof complaint, format, arguments);
    va_end(arguments);
    fail_at(v->ctx, op, "'%s' %s", operation_name(op).data, complaint);
}

void require_same_type(Verifier *v, const Op *op, const char *what, const Type *wanted,
                       const Type *found) {
    REQUIRE(v, op, wanted == found, "needs %s to be %s, not %s", what,
            mlir_type_text(v->ctx, wanted), mlir_type_text(v->ctx, found));
}

static void require_count(Verifier *v, const Op *op, const char *what, uint32_t wanted,
                          uint32_t found) {
    REQUIRE(v, op, wanted == found, "needs %s to number %u, not %u", what, wanted, found);
}

void require_types(Verifier *v, const Op *op, const char *what, Operands values, uint32_t count,
                   Type *const *types) {
    require_count(v, op, what, count, values.count);
    for (uint32_t i = 0; i < count; i++)
        require_same_type(v, op, what, types[i], values.uses[i].value->type);
}

void require_like_results(Verifier *v, const Op *op, const char *what, Operands values,
                          const Op *model) {
    require_count(v, op, what, operation_result_count(model), values.count);
    for (uint32_t i = 0; i < values.count; i++)
        require_same_type(v, op, what, result_at(model, i)->type, values.uses[i].value->type);
}

void require_like_arguments(Verifier *v, const Op *op, const char *what, Operands values,
                            const Block *block, uint32_t first) {
    REQUIRE(v, op, block && block->arg_count >= first, "has a block with too few arguments");
    require_count(v, op, what, block->arg_count - first, values.count);
    for (uint32_t i = 0; i < values.count; i++)
        require_same_type(v, op, what, block->args[first + i]->type, values.uses[i].value->type);
}

void require_mixed_list(Verifier *v, const Op *op, const char *operands, const char *numbers,
                        uint32_t length) {
    const Attr *list = attribute_of(op, numbers);
    uint32_t dynamic = 0;
    REQUIRE(v, op, dense_array_count(list) == length, "needs %u numbers in '%s'", length, numbers);
    for (uint32_t i = 0; i < length; i++)
        dynamic += i64_at(list, i) == DYNAMIC_SIZE;
    REQUIRE(v, op, operands_of(op, operands).count == dynamic,
            "needs an operand for each number that '%s' leaves out", numbers);
}

// ---- Functions

static void check_dictionaries(Verifier *v, const Op *op, const char *name, uint64_t count) {
    const Attr *list = attribute_of(op, name);
    for (uint32_t i = 0; list && i < MAX(list->count, count); i++)
        REQUIRE(v, op, list->count == count && attr_is(list->items[i], ATTR_DICTIONARY),
                "needs %u dictionaries in '%s'", (unsigned)count, name);
}

void check_function(Verifier *v, const Op *op) {
    const Type *type = attribute_of(op, "function_type")->type;
    const Block *entry = body_of(op, 0);
    REQUIRE(v, op, type->kind == TYPE_SIGNATURE, "needs a function type");
    check_dictionaries(v, op, "arg_attrs", type->number);
    check_dictionaries(v, op, "res_attrs", type->count - type->number);
    REQUIRE(v, op, !entry || entry->arg_count >= type->number,
            "needs an argument in its entry block for each parameter");
    for (uint32_t i = 0; entry && i < type->number; i++)
        require_same_type(v, op, "an argument of the entry block", type->members[i],
                          entry->args[i]->type);
}

void check_return(Verifier *v, const Op *op) {
    const Attr *written = attribute_of(op_parent(op), "function_type");
    const Type *type = attr_is(written, ATTR_TYPE) ? written->type : NULL;
    if (type && type->kind == TYPE_SIGNATURE)
        require_types(v, op, "the returned values", all_operands(op),
                      type->count - (uint32_t)type->number,
                      type->count ? type->members + type->number : NULL);
}

// ---- What the row says

static void verify_attribute(Verifier *v, const Op *op, const Part *part) {
    const Attr *attr = part_attribute(op, part);
    REQUIRE(v, op, attr || part->arity != ARITY_ONE, "needs the attribute '%s'", part->name->bytes);
    REQUIRE(v, op, !attr || attr == part->fallback || part_accepts_attr(part, attr),
            "needs the attribute '%s' to be of the kind %.*s", part->name->bytes,
            STR_ARG(part->constraint));
}

static void verify_classes(Verifier *v, const Op *op, const Part *part) {
    Span span = part_span(op, part);
    for (uint32_t i = 0; i < span.count; i++) {
        const Type *type = part_type(op, part, span.first + i);
        REQUIRE(v, op, part_accepts_type(part, type), "needs '%s' to be %.*s, not %s",
                part->name->bytes, STR_ARG(part->constraint), mlir_type_text(v->ctx, type));
    }
}

static void verify_type_rule(Verifier *v, const Op *op, const Part *part) {
    const Part *source = &op_form(op)->parts[part->source];
    Span span = part_span(op, part);
    Span from = source->role == ROLE_ATTRIBUTE ? (Span){0, 1} : part_span(op, source);
    bool is_paired = part->arity == ARITY_ANY && source->arity == ARITY_ANY;
    REQUIRE(v, op, !is_paired || span.count == from.count, "needs as many '%s' as '%s'",
            part->name->bytes, source->name->bytes);
    for (uint32_t i = 0; i < span.count && from.count; i++) {
        Type *model = part_type(op, source, from.first + (is_paired ? i : 0));
        const Type *wanted = apply_type_rule(v->ctx, part->rule, model);
        const Type *found = part_type(op, part, span.first + i);
        REQUIRE(v, op, !wanted || wanted == found, "needs '%s' to be %s, not %s", part->name->bytes,
                mlir_type_text(v->ctx, wanted), mlir_type_text(v->ctx, found));
    }
}

static void verify_regions(Verifier *v, const Op *op, const Part *part) {
    const Row *row = op_row(op);
    Span span = part_span(op, part);
    for (uint32_t i = 0; i < span.count; i++) {
        const Block *body = body_of(op, span.first + i);
        REQUIRE(v, op, body || part->arity == ARITY_OPTIONAL, "needs a block in the region '%s'",
                part->name->bytes);
        REQUIRE(v, op, !body || !body->next || !(row->terminator || (row->flags & HAS_ONE_BLOCK)),
                "can have only one block in the region '%s'", part->name->bytes);
        REQUIRE(v, op, !body || !row->terminator || op_is(body->last, row->terminator),
                "needs the region '%s' to end in '%s'", part->name->bytes, row->terminator);
    }
}

void verify_form(Verifier *v, const Op *op) {
    static const char roles[][12] = {"operands", "results", "", "regions", "successors"};
    const Form *form = op_form(op);
    const Part *end = form->parts + form->part_count;
    for (const Part *part = form->parts; part < end; part++)
        if (part->role == ROLE_ATTRIBUTE)
            verify_attribute(v, op, part);
    for (Role role = ROLE_OPERAND; role <= ROLE_SUCCESSOR; role++)
        REQUIRE(v, op, role == ROLE_ATTRIBUTE || parts_fit(op, role), "has the wrong number of %s",
                roles[role]);
    for (const Part *part = form->parts; part < end; part++) {
        if (part->role == ROLE_REGION)
            verify_regions(v, op, part);
        else if (part->role <= ROLE_RESULT && !part->rule)
            verify_classes(v, op, part);
    }
    for (const Part *part = form->parts; part < end; part++)
        if (part->rule)
            verify_type_rule(v, op, part);
    const Op *parent = op_parent(op);
    const char *parents = form->row->parents;
    REQUIRE(v, op, !parents || (parent && words_include(parents, operation_name(parent))),
            "can stand only directly in: %s", parents);
    if (form->row->check)
        form->row->check(v, op);
}
