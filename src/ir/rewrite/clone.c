// Copies in two steps, so that a use may come before its definition: first all that defines values
// and blocks, then the operands and edges.
#include "ir/rewrite/clone.h"

#include "ir/module.h"

static void clone_map(Cloner *cloner, const void *original, void *copy) {
    map_slot(cloner->arena, &cloner->copies, KEY(original))->pointer = copy;
}

static void *copy_of(const Cloner *cloner, void *original) {
    void *copy = map_get(&cloner->copies, KEY(original)).pointer;
    return copy ? copy : original;
}

static void clone_results(Cloner *cloner, Op *copy, const OpExtra *extra, Type *first) {
    Type **types = NEW_ARRAY(cloner->arena, Type *, extra->result_count);
    for (uint32_t i = 0; i < extra->result_count; i++)
        types[i] = i ? extra->extra_results[i - 1].type : first;
    op_add_results(cloner->ctx, copy, extra->result_count, types);
    for (uint32_t i = 1; i < extra->result_count; i++)
        clone_map(cloner, &extra->extra_results[i - 1], &op_extra(copy)->extra_results[i - 1]);
}

static void clone_extra(Cloner *cloner, Op *copy, const Op *op) {
    const OpExtra *extra = op_extra(op);
    if (op_info(op)->shape == SHAPE_CALL) {
        *op_extra(copy) = *extra;
    } else if (extra->result_count) {
        clone_results(cloner, copy, extra, op->type);
    }
    op_add_edges(cloner->ctx, copy, extra->edge_count);
    if (extra->region_count)
        op_add_regions(cloner->ctx, copy, extra->region_count, NULL);
    for (uint32_t i = 0; i < extra->region_count; i++)
        clone_blocks(cloner, op_region(op, i), op_region(copy, i), NULL);
}

static Symbol *clone_symbol(Context *ctx, const Symbol *symbol, Op *op) {
    Symbol *copy = (Symbol *)attr_create(ctx, ATTR_ADDRESS, sizeof *copy);
    uint32_t index = copy->address.index;
    *copy = *symbol;
    copy->address.index = index;
    copy->op = op;
    copy->module = NULL;
    return copy;
}

Op *clone_op(Cloner *cloner, const Op *op) {
    Op *copy = op_create_like(cloner->ctx, op, op->type, op->operand_count, NULL);
    if (op_info(op)->shape == SHAPE_SYMBOL && op->symbol)
        copy->symbol = clone_symbol(cloner->ctx, op->symbol, copy);
    clone_map(cloner, op, copy);
    vec_push(cloner->arena, &cloner->ops, (Op *)op);
    vec_push(cloner->arena, &cloner->ops, copy);
    if (op_has(op, HAS_EXTRA))
        clone_extra(cloner, copy, op);
    return copy;
}

void clone_blocks(Cloner *cloner, const Region *from, Region *to, Block *before) {
    FOR_EACH_BLOCK (block, from) {
        Block *copy = block_create(cloner->ctx);
        region_insert(to, before, copy);
        clone_map(cloner, block, copy);
        for (uint32_t i = 0; i < block->arg_count; i++) {
            Argument *arg = block_add_arg(cloner->ctx, copy, block->args[i]->type);
            *arg = *block->args[i];
            arg->first_use = NULL;
            arg->block = copy;
            clone_map(cloner, block->args[i], arg);
        }
        FOR_EACH_OP (op, block)
            block_insert(copy, NULL, clone_op(cloner, op));
    }
}

void clone_finish(Cloner *cloner) {
    for (uint32_t n = 0; n < cloner->ops.count; n += 2) {
        const Op *op = cloner->ops.items[n];
        Op *copy = cloner->ops.items[n + 1];
        for (uint32_t i = 0; i < op->operand_count; i++)
            use_set(&copy->operands[i], copy_of(cloner, op_operand(op, i)));
        for (uint32_t i = 0; i < op_edge_count(op); i++) {
            const Edge *edge = op_edge(op, i);
            op_edge(copy, i)->label = edge->label;
            edge_set_target(op_edge(copy, i), copy_of(cloner, edge->target));
            for (uint32_t a = 0; a < edge->arg_count; a++)
                edge_add_arg(cloner->ctx, op_edge(copy, i), copy_of(cloner, edge->args[a].value));
        }
    }
    cloner->ops.count = 0;
}
