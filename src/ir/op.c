// Making, changing and freeing operations and their uses.
#include "ir/op_create.h"

Block *value_block(const Value *value) {
    switch (value->value_kind) {
    case VALUE_RESULT:
        return ((const Op *)value)->block;
    case VALUE_EXTRA_RESULT:
        return ((const ExtraResult *)value)->op->block;
    case VALUE_ARGUMENT:
        return ((const Argument *)value)->block;
    default:
        return NULL;
    }
}

Value *placeholder_create(Context *ctx, Type *type) {
    Value *placeholder = pool_alloc(ctx, sizeof *placeholder);
    *placeholder = (Value){.type = type, .value_kind = VALUE_PLACEHOLDER};
    return placeholder;
}

void placeholder_resolve(Context *ctx, Value *placeholder, Value *value) {
    value_replace_uses(placeholder, value);
    pool_free(ctx, placeholder, sizeof *placeholder);
}

void value_replace_uses(Value *old, Value *replacement) {
    while (old != replacement && old->first_use)
        use_set(old->first_use, replacement);
}

Op *op_create(Context *ctx, Opcode code, Type *type, uint32_t count, Value *const *operands) {
    size_t head = op_head_size(code);
    uint32_t inline_count = count <= MOST_INLINE_OPERANDS ? count : 0;
    Op *op = op_init(pool_alloc(ctx, head + inline_count * sizeof(Use)), code, type, inline_count);
    if (head > sizeof *op)
        memset(op_extra(op), 0, sizeof(OpExtra));
    Use *uses = (Use *)((char *)op + head);
    op_fill_uses(op, count == inline_count ? uses : pool_alloc(ctx, count * sizeof(Use)), count,
                 operands);
    return op;
}

static void free_operands(Context *ctx, Op *op) {
    for (uint32_t i = 0; i < op->operand_count; i++)
        use_set(&op->operands[i], NULL);
    if (op->operand_count > op->inline_operands)
        pool_free(ctx, op->operands, op->operand_count * sizeof(Use));
    op->operand_count = 0;
}

void op_set_operands(Context *ctx, Op *op, uint32_t count, Value *const *operands) {
    free_operands(ctx, op);
    Use *uses = count <= op->inline_operands ? (Use *)((char *)op + op_head_size(op->code))
                                             : pool_alloc(ctx, count * sizeof(Use));
    op_fill_uses(op, uses, count, operands);
}

void op_add_edges(Context *ctx, Op *op, uint32_t count) {
    OpExtra *extra = op_extra(op);
    extra->edges = pool_alloc(ctx, count * sizeof(Edge));
    extra->edge_count = count;
    for (uint32_t i = 0; i < count; i++)
        extra->edges[i] = (Edge){.from = op};
}

void op_add_regions(Context *ctx, Op *op, uint32_t count, Region *const *regions) {
    OpExtra *extra = op_extra(op);
    extra->regions = pool_alloc(ctx, count * sizeof(Region *));
    for (; extra->region_count < count; extra->region_count++) {
        Region *region = regions ? regions[extra->region_count] : region_create(ctx);
        region->op = op;
        extra->regions[extra->region_count] = region;
    }
}

void op_add_results(Context *ctx, Op *op, uint32_t count, Type *const *types) {
    OpExtra *extra = op_extra(op);
    if (count > 1)
        extra->extra_results = pool_alloc(ctx, (count - 1) * sizeof(ExtraResult));
    op->type = count ? types[0] : ctx->void_type;
    extra->result_count = count;
    for (uint32_t i = 1; i < count; i++)
        extra->extra_results[i - 1] =
            (ExtraResult){.value = {.type = types[i], .value_kind = VALUE_EXTRA_RESULT}, .op = op};
}

void op_detach(Op *op) {
    if (!op->block)
        return;
    *(op->previous ? &op->previous->next : &op->block->first) = op->next;
    *(op->next ? &op->next->previous : &op->block->last) = op->previous;
    op->block = NULL;
    op->next = op->previous = NULL;
}

static void free_extra(Context *ctx, Op *op) {
    OpExtra *extra = op_extra(op);
    for (uint32_t i = 0; i < extra->edge_count; i++) {
        Edge *edge = &extra->edges[i];
        edge_set_target(edge, NULL);
        for (uint32_t a = 0; a < edge->arg_count; a++)
            use_set(&edge->args[a], NULL);
        pool_free(ctx, edge->args, edge->arg_capacity * sizeof(Use));
    }
    pool_free(ctx, extra->edges, extra->edge_count * sizeof(Edge));
    if (op_info(op)->shape == SHAPE_CALL)
        return;
    for (uint32_t i = 0; i < extra->region_count; i++) {
        region_clear(ctx, extra->regions[i]);
        if (extra->regions[i]->ctx)
            pool_free(ctx, extra->regions[i], sizeof(Region));
    }
    pool_free(ctx, extra->regions, extra->region_count * sizeof(Region *));
    for (uint32_t i = 1; i < extra->result_count; i++)
        value_replace_uses(&extra->extra_results[i - 1].value, NULL);
    if (extra->result_count > 1)
        pool_free(ctx, extra->extra_results, (extra->result_count - 1) * sizeof(ExtraResult));
}

void op_erase(Context *ctx, Op *op) {
    op_detach(op);
    free_operands(ctx, op);
    if (op_has(op, HAS_EXTRA))
        free_extra(ctx, op);
    value_replace_uses(&op->value, NULL);
    while (op->attachments) {
        Attachment *attachment = op->attachments;
        op->attachments = attachment->next;
        pool_free(ctx, attachment, sizeof *attachment);
    }
    pool_free(ctx, op, op_head_size(op->code) + op->inline_operands * sizeof(Use));
}

void op_replace(Context *ctx, Op *op, Value *replacement) {
    value_replace_uses(&op->value, replacement);
    op_erase(ctx, op);
}

Attr *op_attachment(const Op *op, const char *name) {
    Str wanted = op->attachments ? str_from(name) : STR("");
    for (const Attachment *a = op->attachments; a; a = a->next)
        if (str_equal(attr_str(a->name), wanted))
            return a->value;
    return NULL;
}

// What hangs on a symbol or a module outlasts a streamed body.
Attachment **op_attach_at(Context *ctx, const Op *op, Attachment **link, Attr *name, Attr *value) {
    while (*link)
        link = &(*link)->next;
    bool outlasts = ctx->streamed && op_info(op)->shape >= SHAPE_MODULE;
    *link = outlasts ? NEW(&ctx->arena, Attachment) : pool_alloc(ctx, sizeof **link);
    **link = (Attachment){name, value, NULL};
    return link;
}

void op_attach(Context *ctx, Op *op, Attr *name, Attr *value) {
    op_attach_at(ctx, op, &op->attachments, name, value);
}

bool op_set_attachment(Context *ctx, Op *op, Attr *name, Attr *value) {
    Attachment **link = &op->attachments;
    while (*link && (*link)->name != name)
        link = &(*link)->next;
    Attachment *old = *link;
    if (old && value) {
        old->value = value;
    } else if (old) {
        *link = old->next;
        pool_free(ctx, old, sizeof *old);
    } else if (value) {
        op_attach_at(ctx, op, link, name, value);
    }
    return old != NULL;
}

void op_copy_notes(Context *ctx, Op *to, const Op *from) {
    to->location = from->location;
    to->origin = from->origin;
    Attachment **link = &to->attachments;
    for (const Attachment *a = from->attachments; a; a = a->next)
        link = op_attach_at(ctx, to, link, a->name, a->value);
}

Op *op_create_like(Context *ctx, const Op *model, Type *type, uint32_t count,
                   Value *const *operands) {
    Op *op = op_create(ctx, model->code, type, count, operands);
    op->flags = model->flags;
    op->slot = model->slot;
    op->mode = model->mode;
    op->alignment = model->alignment;
    op->ordering = model->ordering;
    op->failure_ordering = model->failure_ordering;
    op->listed = model->listed;
    op->instruction = model->instruction;
    op_copy_notes(ctx, op, model);
    return op;
}

uint32_t call_arg_count(const Op *call) {
    const Attr *bundles = op_extra(call)->bundles;
    uint32_t count = call->operand_count - 1;
    for (uint32_t i = 1; bundles && i < bundles->count; i += 2)
        count -= (uint32_t)bundles->items[i]->number;
    return count;
}

Value *call_bundle_operand(const Op *call, const char *tag) {
    const Attr *bundles = op_extra(call)->bundles;
    uint32_t position = call_arg_count(call);
    for (uint32_t i = 0; bundles && i < bundles->count; i += 2) {
        uint32_t count = (uint32_t)bundles->items[i + 1]->number;
        if (count && str_is(attr_str(bundles->items[i]), tag))
            return call_arg(call, position);
        position += count;
    }
    return NULL;
}
