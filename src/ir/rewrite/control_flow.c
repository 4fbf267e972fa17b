// Builds loops, conditions and switches.
#include "ir/rewrite/control_flow.h"

#include "ir/rewrite/clone.h"

void open_block(Builder *b) {
    if (b->before)
        build_split(b);
}

// ---- Loops

static void pass_carried(Builder *b, const BuiltLoop *loop, Edge *edge, Value *const *values) {
    for (uint32_t i = 0; i < loop->carried_count; i++)
        edge_add_arg(b->ctx, edge, values[i]);
}

BuiltLoop loop_begin(Builder *b, Value *first, uint32_t carried_count, Value *const *initial) {
    open_block(b);
    BuiltLoop loop = {.exit = build_block(b), .carried_count = carried_count};
    loop.header = build_block(b);
    if (first) {
        loop.index = build_block_arg(b, loop.header, first->type);
        loop.step = build_int(b, first->type, 1);
    }
    for (uint32_t i = 0; i < carried_count; i++)
        loop.carried[i] = build_block_arg(b, loop.header, initial[i]->type);
    Op *enter = build_branch(b, loop.header, first ? 1 : 0, &first);
    pass_carried(b, &loop, op_edge(enter, 0), initial);
    builder_move_to_end(b, loop.header);
    return loop;
}

BuiltLoop counted_loop_begin(Builder *b, Value *count, uint32_t carried_count,
                             Value *const *initial) {
    BuiltLoop loop = loop_begin(b, build_zero(b, count->type), carried_count, initial);
    Block *body = build_block(b);
    build_cond_branch(b, build_compare(b, ICMP_ULT, loop.index, count), body, loop.exit);
    builder_move_to_end(b, body);
    return loop;
}

void loop_leave_if(Builder *b, const BuiltLoop *loop, Value *condition, Value *result) {
    Block *rest = build_block(b);
    Op *branch = build_cond_branch(b, condition, loop->exit, rest);
    if (result && !loop->exit->arg_count)
        build_block_arg(b, loop->exit, result->type);
    if (result)
        edge_add_arg(b->ctx, op_edge(branch, 0), result);
    builder_move_to_end(b, rest);
}

// Moves the builder to a block where ways meet, and returns what they bring, or null.
static Value *go_on_at(Builder *b, Block *join) {
    builder_move_to_end(b, join);
    return join->arg_count ? &join->args[0]->value : NULL;
}

Value *loop_end(Builder *b, const BuiltLoop *loop, Value *const *next) {
    Value *index = loop->index ? build_binary(b, OP_ADD, loop->index, loop->step) : NULL;
    pass_carried(b, loop, op_edge(build_branch(b, loop->header, index ? 1 : 0, &index), 0), next);
    return go_on_at(b, loop->exit);
}

void loop_end_if(Builder *b, const BuiltLoop *loop, Value *is_done, Value *const *next) {
    pass_carried(b, loop, op_edge(build_cond_branch(b, is_done, loop->exit, loop->header), 1),
                 next);
    builder_move_to_end(b, loop->exit);
}

// ---- Conditions

Block *condition_begin(Builder *b, Value *condition, Value *otherwise) {
    open_block(b);
    Block *join = build_block(b);
    Block *then = build_block(b);
    Op *branch = build_cond_branch(b, condition, then, join);
    if (otherwise) {
        build_block_arg(b, join, otherwise->type);
        edge_add_arg(b->ctx, op_edge(branch, 1), otherwise);
    }
    builder_move_to_end(b, then);
    return join;
}

Value *condition_end(Builder *b, Block *join, Value *value) {
    build_branch(b, join, join->arg_count, &value);
    return go_on_at(b, join);
}

// ---- Switches

void switch_among_copies(Symbol *function, Arena *arena, Op *op, uint32_t position, Value *selector,
                         uint32_t count, CopyCase *cases) {
    Builder b = builder_before(function, op);
    Block *join = build_split(&b);
    Op *choice = build_op(&b, OP_SWITCH, b.ctx->void_type, NULL, 1, &selector);
    op_add_edges(b.ctx, choice, count);
    for (uint32_t i = 0; i < count; i++) {
        builder_move_to_end(&b, build_block(&b));
        edge_set_target(op_edge(choice, i), b.block);
        op_edge(choice, i)->label = i ? cases[i].label : NULL;
        Cloner cloner = {b.ctx, arena};
        Op *copy = cases[i].copy = clone_op(&cloner, op);
        clone_finish(&cloner);
        use_set(&copy->operands[position], cases[i].operand);
        build_insert(&b, copy);
        build_branch(&b, join, op_has_result(op), (Value *[]){&copy->value});
    }
    if (op_has_result(op))
        value_replace_uses(&op->value, build_block_arg(&b, join, op->type));
    op_erase(b.ctx, op);
}
