// Removes what a function does not need.
#include "ir/rewrite/cleanup.h"

#include "ir/analysis/dominators.h"

void visit_uses(Op *op, void (*visit)(Use *use, void *argument), void *argument) {
    for (uint32_t i = 0; i < op->operand_count; i++)
        visit(&op->operands[i], argument);
    for (uint32_t e = 0; e < op_edge_count(op); e++)
        for (uint32_t i = 0; i < op_edge(op, e)->arg_count; i++)
            visit(&op_edge(op, e)->args[i], argument);
}

Value *use_destination(const Use *use) {
    for (uint32_t e = 0; e < op_edge_count(use->user); e++) {
        const Edge *edge = op_edge(use->user, e);
        for (uint32_t i = 0; i < edge->arg_count; i++)
            if (&edge->args[i] == use)
                return &edge->target->args[i]->value;
    }
    return NULL;
}

// A debug record may use a value that does not dominate it.
static void poison_values(Context *ctx, Block *block) {
    for (uint32_t i = 0; i < block->arg_count; i++)
        value_replace_uses(&block->args[i]->value, &const_poison(ctx, block->args[i]->type)->value);
    FOR_EACH_OP (op, block)
        if (op->first_use)
            value_replace_uses(&op->value, &const_poison(ctx, op->type)->value);
}

void remove_unreachable_blocks(Symbol *function) {
    Dominators tree = function_dominators(function);
    if (tree.reachable_count == tree.block_count)
        return;
    for (Block *block = function_body(function)->first, *next; block; block = next) {
        next = block->next;
        if (block_is_reachable(&tree, block))
            continue;
        if (function_has_op(function, OP_DEBUG))
            poison_values(function->module->ctx, block);
        block_erase(function->module->ctx, block);
    }
}

// The last takes its place, so that removing many of a block's arguments is linear.
static void remove_arg(Context *ctx, Block *block, uint32_t position) {
    uint32_t last = block->arg_count - 1;
    FOR_EACH_PREDECESSOR (edge, block)
        use_set(&edge->args[position], edge->args[last].value);
    Argument *removed = block->args[position];
    block->args[position] = block->args[last];
    block->args[position]->position = position;
    block->args[last] = removed;
    block_remove_arg(ctx, block, last);
}

typedef struct Marking {
    Arena *arena;
    bool *is_live; // by a value's index
    VEC(Value *) pending;
} Marking;

static void mark(Marking *m, Value *value) {
    if (!value || value_as_constant(value) || m->is_live[value->index])
        return;
    m->is_live[value->index] = true;
    vec_push(m->arena, &m->pending, value);
}

static void mark_inputs(Marking *m, Value *value) {
    const Argument *arg = value_as_argument(value);
    if (arg) {
        FOR_EACH_PREDECESSOR (edge, arg->block)
            mark(m, edge->args[arg->position].value);
        return;
    }
    const Op *op = value_as_op(value);
    for (uint32_t i = 0; i < op->operand_count; i++)
        mark(m, op_operand(op, i));
}

void remove_dead_code(Symbol *function, bool (*is_pure)(const Op *)) {
    Context *ctx = function->module->ctx;
    Marking m = {.arena = arena_open(ctx->host)};
    m.is_live = NEW_ARRAY(m.arena, bool, function->value_count);
    // So that the sweep touches only what it removes.
    Value **candidates = NEW_ARRAY(m.arena, Value *, function->value_count);
    remove_unreachable_blocks(function);
    Dominators tree = function_dominators(function);
    FOR_EACH_BLOCK_IN_ORDER (block, &tree) {
        for (uint32_t i = 0; block->previous && i < block->arg_count; i++)
            candidates[block->args[i]->index] = &block->args[i]->value;
        FOR_EACH_OP (op, block) {
            candidates[op->index] = &op->value;
            if (op_has(op, IS_TERMINATOR) || (op_has(op, HAS_EFFECTS) && !(is_pure && is_pure(op))))
                mark(&m, &op->value);
            while (m.pending.count)
                mark_inputs(&m, vec_pop(&m.pending));
        }
    }
    for (uint32_t i = function->value_count; i-- > 0;) {
        if (i >= LOOK_AHEAD && candidates[i - LOOK_AHEAD] && !m.is_live[i - LOOK_AHEAD])
            op_prefetch((const Op *)candidates[i - LOOK_AHEAD]);
        if (m.is_live[i] || !candidates[i])
            continue;
        const Argument *arg = value_as_argument(candidates[i]);
        if (arg)
            remove_arg(ctx, arg->block, arg->position);
        else
            op_erase(ctx, value_as_op(candidates[i]));
    }
    arena_close(m.arena);
}

// Whether it can be used anywhere in its function.
static bool is_everywhere(Value *value) {
    return value_as_constant(value) || !value_block(value)->previous;
}

static Value *only_value(Context *ctx, Argument *arg) {
    Value *only = NULL;
    bool may_be_poison = false;
    FOR_EACH_PREDECESSOR (edge, arg->block) {
        Value *value = edge->args[arg->position].value;
        if (value_as(value, ATTR_POISON))
            may_be_poison = true;
        else if (value != &arg->value && only && value != only)
            return NULL;
        else if (value != &arg->value)
            only = value;
    }
    if (!only)
        return &const_poison(ctx, arg->type)->value;
    return !may_be_poison || is_everywhere(only) ? only : NULL;
}

bool remove_trivial_args(Context *ctx, Block *block) {
    bool changed = false;
    for (uint32_t i = block->arg_count; i-- > 0 && block->previous;) {
        Value *only = only_value(ctx, block->args[i]);
        if (!only)
            continue;
        value_replace_uses(&block->args[i]->value, only);
        remove_arg(ctx, block, i);
        changed = true;
    }
    return changed;
}

void function_reset_summary(Symbol *function) {
    function->value_count = 0;
    function->traits = type_traits(function->module->ctx, function->value_type);
    memset(function->opcodes, 0, sizeof function->opcodes);
}

void function_refresh(Symbol *function) {
    Context *ctx = function->module->ctx;
    function_reset_summary(function);
    FOR_EACH_BLOCK (block, function_body(function)) {
        for (uint32_t i = 0; i < block->arg_count; i++) {
            block->args[i]->index = function->value_count++;
            function->traits |= type_traits(ctx, block->args[i]->type);
        }
        FOR_EACH_OP (op, block) {
            op->index = function->value_count++;
            function_note_op(ctx, function, op);
        }
    }
}
