// Keeps values flowing when branches are rerouted. Variables do that in linear space, where phis
// at each block on the way would not, and every driver turns them back into values.
#include "ir/analysis/dominators.h"
#include "ir/rewrite/cleanup.h"
#include "lower/structure/structure.h"

void demote_args(Symbol *function, Block *block) {
    while (block->arg_count) {
        Argument *arg = block->args[block->arg_count - 1];
        Builder b = builder_before(function, block->first);
        Value *variable = build_alloca(&b, arg->type, 0);
        value_replace_uses(&arg->value, &build_load(&b, arg->type, variable, 0)->value);
        FOR_EACH_PREDECESSOR (edge, block) {
            b = builder_before(function, edge->from);
            build_store(&b, edge->args[arg->position].value, variable, 0);
        }
        block_remove_arg(b.ctx, block, arg->position);
    }
}

typedef struct Repair {
    Arena *arena;
    Symbol *function;
    Dominators tree;
    Map variables; // from a value
} Repair;

static void repair_use(Use *use, void *argument) {
    Repair *r = argument;
    Value *value = use->value;
    Block *home = value_block(value);
    if (!home || block_dominates(&r->tree, home, use->user->block))
        return;
    // The constructs now say all that a token said.
    if (value->type->kind == TYPE_TOKEN) {
        use_set(use, &const_poison(r->function->module->ctx, value->type)->value);
        return;
    }
    if (value_defined_by(value, OP_ALLOCA)) {
        Block *entry = function_body(r->function)->first;
        op_detach(value_as_op(value));
        block_insert(entry, entry->first, value_as_op(value));
        return;
    }
    MapValue *variable = map_slot(r->arena, &r->variables, KEY(value));
    if (!variable->pointer) {
        Builder b = builder_before(r->function,
                                   value_as_op(value) ? value_as_op(value)->next : home->first);
        variable->pointer = build_alloca(&b, value->type, 0);
        build_store(&b, value, variable->pointer, 0);
    }
    Builder b = builder_before(r->function, use->user);
    use_set(use, &build_load(&b, value->type, variable->pointer, 0)->value);
}

void repair_dominance(Arena *arena, Symbol *function, Blocks order) {
    Repair r = {arena, function, .tree = dominators_of_list(arena, order)};
    FOR_EACH_BLOCK_IN_ORDER (block, &r.tree)
        FOR_EACH_OP (op, block)
            visit_uses(op, repair_use, &r);
}
