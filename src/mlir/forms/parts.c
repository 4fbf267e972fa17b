// The parts of an operation that has a Form, and making such an operation.
#include "mlir/forms/form.h"

static uint32_t total_of(const Op *op, Role role) {
    switch (role) {
    case ROLE_OPERAND:
        return op->operand_count;
    case ROLE_RESULT:
        return operation_result_count(op);
    case ROLE_REGION:
        return op_region_count(op);
    default:
        return op_edge_count(op);
    }
}

static bool varies(const Part *part) {
    return part->arity == ARITY_ANY || (part->arity == ARITY_OPTIONAL && part->role != ROLE_REGION);
}

// Finds the span of `wanted`, which may be null.
static bool share_out(const Op *op, Role role, const Part *wanted, Span *span) {
    const Form *form = op_form(op);
    uint32_t total = total_of(op, role), varying = form->varying[role];
    uint32_t single = form->counts[role] - varying;
    const Attr *sizes = NULL;
    if (role == ROLE_OPERAND && form->segments) {
        sizes = part_attribute(op, form->segments);
        if (!attr_is(sizes, ATTR_INT_LIST) || sizes->count != form->counts[role])
            return false;
    }
    if (total < single)
        return false;
    uint64_t next = 0;
    for (const Part *part = form->parts; part < form->parts + form->part_count; part++) {
        if (part->role != role)
            continue;
        uint32_t count = varies(part) ? (total - single) / varying : 1;
        if (sizes)
            count = (uint32_t)sizes->ints[part->position];
        if (part->arity != ARITY_ANY && (count > 1 || (!count && !varies(part))))
            return false;
        if (part == wanted)
            *span = (Span){(uint32_t)next, count};
        next += count;
    }
    return next == total;
}

// Whether one list takes all that the single parts leave, as in most rows.
static bool shares_out_simply(const Form *form, Role role) {
    return form->varying[role] == 1 && form->lists[role] &&
           !(role == ROLE_OPERAND && form->segments);
}

bool parts_fit(const Op *op, Role role) {
    if (!op_form(op)->varying[role])
        return total_of(op, role) == op_form(op)->counts[role];
    if (shares_out_simply(op_form(op), role))
        return total_of(op, role) + 1 >= op_form(op)->counts[role];
    return share_out(op, role, NULL, NULL);
}

Span part_span(const Op *op, const Part *part) {
    if (!op_form(op)->varying[part->role])
        return (Span){part->position, part->position < total_of(op, part->role)};
    Span span = {0};
    if (!shares_out_simply(op_form(op), part->role))
        return share_out(op, part->role, part, &span) ? span : (Span){0};
    if (!parts_fit(op, part->role))
        return span;
    const Part *list = op_form(op)->lists[part->role];
    uint32_t length = total_of(op, part->role) + 1 - op_form(op)->counts[part->role];
    if (part == list)
        return (Span){part->position, length};
    return (Span){part < list ? part->position : part->position + length - 1, 1};
}

Attr *part_attribute(const Op *op, const Part *part) {
    for (const Attachment *a = op->attachments; a; a = a->next)
        if (a->name == part->name)
            return a->value;
    return part->fallback;
}

Type *part_type(const Op *op, const Part *part, uint32_t position) {
    if (part->role == ROLE_RESULT)
        return result_at(op, position)->type;
    const Value *value = NULL;
    if (part->role == ROLE_OPERAND)
        value = op_operand(op, position);
    else if (part_attribute(op, part))
        value = &part_attribute(op, part)->value;
    return value ? value->type : NULL;
}

Span span_of(const Op *op, const char *name) {
    const Part *part = form_part(op_form(op), str_from(name));
    return part ? part_span(op, part) : (Span){0};
}

Operands operands_of(const Op *op, const char *name) {
    Span span = span_of(op, name);
    return (Operands){span.count ? op->operands + span.first : NULL, span.count};
}

Value *operand_of(const Op *op, const char *name) {
    Span span = span_of(op, name);
    return span.count ? op_operand(op, span.first) : NULL;
}

Attr *attribute_of(const Op *op, const char *name) {
    const Part *part = form_part(op_form(op), str_from(name));
    return part ? part_attribute(op, part) : NULL;
}

uint64_t number_of(const Op *op, const char *name) {
    const Attr *attr = attribute_of(op, name);
    return attr ? attr->number : 0;
}

void form_gather(const Op *op, unsigned what, Arena *arena, Entries *entries) {
    const Form *form = op_form(op);
    for (const Part *part = form->parts; part < form->parts + form->part_count; part++) {
        if (part->role != ROLE_ATTRIBUTE)
            continue;
        bool is_wanted = what & (part->is_spelled ? GATHER_SPELLED : GATHER_OTHERS);
        if (part->is_discardable)
            is_wanted = (what & GATHER_DISCARDABLE) &&
                        !(part->is_spelled && (what & GATHER_UNSPELLED_ONLY));
        Attr *value = part_attribute(op, part);
        if (is_wanted && value && (value != part->fallback || (what & GATHER_DEFAULTS)))
            vec_push(arena, entries, (Entry){attr_str(part->name), value});
    }
    for (const Attachment *a = op->attachments; a && (what & GATHER_DISCARDABLE); a = a->next) {
        const Part *part = form_part(form, attr_str(a->name));
        if (!part || part->role != ROLE_ATTRIBUTE)
            vec_push(arena, entries, (Entry){attr_str(a->name), a->value});
    }
}

const Attr *constant_value_of(const Value *value) {
    const Op *op = value_as_op((Value *)value);
    bool is_constant = op_form(op) && (op_is(op, "arith.constant") || op_is(op, "index.constant"));
    return is_constant ? attribute_of(op, "value") : NULL;
}

Type *element_of(Type *type) {
    return type_is_shaped(type) || type->kind == TYPE_COMPLEX ? type->element : type;
}

Type *shaped_like(Context *ctx, const Type *shape, Type *element) {
    if (!type_is_shaped(shape) || shape->kind >= TYPE_MEMREF)
        return element;
    Shaped shaped = type_as_shaped(shape);
    shaped.element = element;
    return type_shaped(ctx, &shaped);
}

// ---- Making

Op *form_create(Context *ctx, const Form *form, const OperationState *state) {
    Op *op = op_create(ctx, OP_STANDARD, ctx->void_type, state->operand_count, state->operands);
    op->slot = (void *)form;
    op->location = state->location;
    op_add_results(ctx, op, state->result_count, state->results);
    if (state->successor_count)
        op_add_edges(ctx, op, state->successor_count);
    for (uint32_t i = 0; i < state->successor_count; i++)
        edge_set_target(op_edge(op, i), state->successors[i]);
    operation_attach_all(ctx, op, state);
    return op;
}

bool infer_part(Context *ctx, const Op *op, const Part *part, Arena *arena, Types *results) {
    if (!part->rule) {
        if (part->arity == ARITY_ONE && part->fixed)
            vec_push(arena, results, part->fixed);
        return part->arity == ARITY_ONE && part->fixed;
    }
    const Part *source = &op_form(op)->parts[part->source];
    if (source->role == ROLE_RESULT)
        return false;
    Span span = source->role == ROLE_ATTRIBUTE ? (Span){0, 1} : part_span(op, source);
    if (part->arity == ARITY_ONE && !span.count)
        return false;
    for (uint32_t i = 0; i < (part->arity == ARITY_ONE ? 1 : span.count); i++) {
        Type *type = apply_type_rule(ctx, part->rule, part_type(op, source, span.first + i));
        if (!type)
            return false;
        vec_push(arena, results, type);
    }
    return true;
}

bool form_infer_results(Context *ctx, Op *op) {
    const Form *form = op_form(op);
    ArenaMark mark = arena_mark(&ctx->scratch);
    Arena *arena = form->row->infer ? arena_open(ctx->host) : &ctx->scratch;
    Types results = {0};
    bool is_known = parts_fit(op, ROLE_OPERAND);
    if (form->row->infer) {
        is_known = is_known && form->row->infer(ctx, op, arena, &results);
    } else {
        for (const Part *part = form->parts; part < form->parts + form->part_count; part++)
            if (part->role == ROLE_RESULT)
                is_known = is_known && infer_part(ctx, op, part, arena, &results);
    }
    if (is_known)
        op_add_results(ctx, op, results.count, results.items);
    if (form->row->infer)
        arena_close(arena);
    arena_rewind(&ctx->scratch, mark);
    return is_known;
}
