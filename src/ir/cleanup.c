// Removes what a function does not need.
#include "ir/cleanup.h"

#include "ir/dominators.h"

void visit_uses(Op *op, void (*visit)(Use *use, void *argument), void *argument) {
    for (uint32_t i = 0; i < op->operand_count; i++)
        visit(&op->operands[i], argument);
    for (uint32_t e = 0; e < op_edge_count(op); e++)
        for (uint32_t i = 0; i < op_edge(op, e)->arg_count; i++)
            visit(&op_edge(op, e)->args[i], argument);
}

// Whether each block is branched to from an earlier one, which is usual and quick to see.
static bool is_plainly_reachable(Region *body) {
    region_number_blocks(body);
    for (const Block *block = body->first->next; block; block = block->next) {
        const Edge *edge = block->incoming;
        while (edge && edge->from->block->index >= block->index)
            edge = edge->next;
        if (!edge)
            return false;
    }
    return true;
}

void remove_unreachable_blocks(Symbol *function) {
    Context *ctx = function->module->ctx;
    if (is_plainly_reachable(function_body(function)))
        return;
    Arena *arena = arena_open(ctx->host);
    Dominators tree = dominators_compute(arena, function_body(function));
    for (Block *block = function_body(function)->first, *next; block; block = next) {
        next = block->next;
        if (!block_is_reachable(&tree, block))
            block_erase(ctx, block);
    }
    arena_close(arena);
}

typedef struct Marking {
    Arena *arena;
    bool *is_live; // by a value's index
    uint32_t live_count;
    VEC(Value *) pending;
} Marking;

static void mark(Marking *m, Value *value) {
    if (!value || value_as_constant(value) || m->is_live[value->index])
        return;
    m->is_live[value->index] = true;
    m->live_count++;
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
    uint32_t count = 0;
    FOR_EACH_BLOCK (block, function_body(function)) {
        count += block->arg_count;
        FOR_EACH_OP (op, block) {
            count++;
            if (op_has(op, IS_TERMINATOR) || (op_has(op, HAS_EFFECTS) && !(is_pure && is_pure(op))))
                mark(&m, &op->value);
            while (m.pending.count)
                mark_inputs(&m, vec_pop(&m.pending));
        }
    }
    for (Block *block = function_body(function)->first; block && m.live_count < count;
         block = block->next) {
        for (uint32_t i = block->arg_count; block->previous && i-- > 0;)
            if (!m.is_live[block->args[i]->index])
                block_remove_arg(ctx, block, i);
        FOR_EACH_OP_SAFE (op, block)
            if (!m.is_live[op->index])
                op_erase(ctx, op);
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

bool remove_trivial_args(Symbol *function) {
    Context *ctx = function->module->ctx;
    bool changed = false;
    FOR_EACH_BLOCK (block, function_body(function)) {
        for (uint32_t i = block->arg_count; block->previous && i-- > 0;) {
            Value *only = only_value(ctx, block->args[i]);
            if (!only)
                continue;
            value_replace_uses(&block->args[i]->value, only);
            block_remove_arg(ctx, block, i);
            changed = true;
        }
    }
    return changed;
}

void function_refresh(Symbol *function) {
    Context *ctx = function->module->ctx;
    function->value_count = 0;
    function->traits = type_traits(ctx, function->value_type);
    memset(function->opcodes, 0, sizeof function->opcodes);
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
