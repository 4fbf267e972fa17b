// Turns scopes into SPIR-V's constructs, and jumps into the breaks that those allow.
//
// A scope that is left from inside another becomes a switch with only a default. A jump that must
// leave several breakable scopes passes a selector to the end of the innermost, where a test breaks
// out of the next. Each scope has one such test, so the output is linear.
#include "lower/structure/scopes.h"

typedef struct Router {
    Arena *arena, *lasting; // the second holds the constructs
    Context *ctx;
    Symbol *function;
    VEC(Construct *) constructs;
    Blocks order;
    Scope *current;
    uint32_t depth;
    bool has_sorter;
} Router;

static Block *place(Router *r, Block *block) {
    vec_push(r->arena, &r->order, block);
    return block;
}

static Construct *add_construct(Router *r, Block *header, uint32_t hint) {
    Construct *construct = NEW(r->lasting, Construct);
    *construct = (Construct){header, .hint = hint};
    vec_push(r->arena, &r->constructs, construct);
    if (++r->depth > DEEPEST_NESTING)
        fail_too_deep(r->ctx, header->last);
    return construct;
}

// Ends the builder's block with a switch that has only a default.
static void start_breakable(Router *r, Builder *b, Scope *scope, Block *body) {
    Op *choice =
        build_op(b, OP_SWITCH, r->ctx->void_type, NULL, LIST(Value *, build_zero(b, r->ctx->i32)));
    op_add_edges(r->ctx, choice, 1);
    edge_set_target(op_edge(choice, 0), place(r, body));
    scope->construct = add_construct(r, b->block, 0);
    builder_move_to_end(b, body);
}

// Such a scope can start where the one inside it ends, so many followers do not nest deeply.
static bool starts_late(const Scope *scope) {
    return scope && scope->inner && scope->inner->is_breakable;
}

static void open_scope(Router *r, Scope *scope) {
    const Scope *parent = scope->parent;
    Op *terminator = scope->terminator;
    r->current = scope;
    scope->outermost = scope->level;
    scope->loop = parent ? parent->loop : NULL;
    scope->exit = parent ? parent->exit : NULL;
    if (scope->kind == SCOPE_LOOP)
        scope->loop = scope;
    if (scope->is_breakable && scope->kind != SCOPE_ITERATION)
        scope->exit = scope;
    if (scope->kind == SCOPE_ITERATION) {
        parent->construct->latch = scope->follower;
        return;
    }
    if (starts_late(scope))
        return;
    if (scope->kind != SCOPE_BLOCK && !(scope->kind == SCOPE_SELECTION && scope->is_breakable)) {
        scope->construct = add_construct(r, terminator->block, scope->hint);
        return;
    }
    Builder b = builder_before(r->function, terminator);
    start_breakable(r, &b, scope, build_split(&b));
    if (scope->kind == SCOPE_SELECTION && op_edge(terminator, 0)->target != scope->follower &&
        op_edge(terminator, 1)->target != scope->follower) {
        builder_move_to_end(&b, scope->dead_merge = build_block(&b));
        build_op(&b, OP_UNREACHABLE, r->ctx->void_type, NULL, 0, NULL);
        add_construct(r, terminator->block, scope->hint)->merge = scope->dead_merge;
    }
}

static Value *selector_of(Router *r, const Scope *scope) {
    return &const_int(r->ctx, r->ctx->i32, scope->id)->value;
}

static void jump(Router *r, Edge *edge, Scope *target) {
    Scope *loop = r->current->loop, *goal = target;
    if (target->kind == SCOPE_ITERATION) {
        if (target->parent == loop)
            return;
        for (goal = loop; goal->parent->loop != target->parent;)
            goal = goal->parent->loop;
        goal->continues = target;
    }
    Scope *exit = goal;
    if (goal != r->current)
        exit = loop && goal->level <= loop->level ? loop : r->current->exit;
    exit->outermost = MIN(exit->outermost, goal->level);
    if (exit != target)
        demote_args(r->function, target->follower);
    vec_push(r->arena, &exit->arrivals, (Arrival){edge, selector_of(r, target)});
}

// Returns the edge that is taken if the selector compares so, and leaves the builder on the other.
static Edge *test(Router *r, Builder *b, Predicate predicate, Value *selector, const Scope *scope,
                  Block *target) {
    Block *next = place(r, build_block(b));
    Op *branch = build_cond_branch(b, build_compare(b, predicate, selector, selector_of(r, scope)),
                                   target, next);
    builder_move_to_end(b, next);
    return op_edge(branch, 0);
}

// Sends the arrivals that are meant for other scopes on their way.
static Block *add_sorter(Router *r, Scope *scope) {
    r->has_sorter = true;
    demote_args(r->function, scope->follower);
    Builder b = builder_before(r->function, scope->terminator);
    Block *sorter = place(r, build_block(&b));
    builder_move_to_end(&b, sorter);
    Value *selector = build_block_arg(&b, sorter, r->ctx->i32);
    for (uint32_t i = 0; i < scope->arrivals.count; i++) {
        edge_set_target(scope->arrivals.items[i].edge, sorter);
        edge_add_arg(r->ctx, scope->arrivals.items[i].edge, scope->arrivals.items[i].selector);
    }
    if (starts_late(scope->parent) && scope->parent->inner == scope)
        start_breakable(r, &b, scope->parent, build_block(&b));
    if (scope->continues)
        test(r, &b, ICMP_EQ, selector, scope->continues, scope->continues->follower);
    if (scope->outermost < scope->level) {
        Scope *outer = scope->parent->exit;
        outer->outermost = MIN(outer->outermost, scope->outermost);
        Edge *onward = test(r, &b, ICMP_NE, selector, scope, outer->follower);
        // Until that scope is closed, the edge must not count among its follower's.
        edge_set_target(onward, NULL);
        vec_push(r->arena, &outer->arrivals, (Arrival){onward, selector});
    }
    build_branch(&b, scope->follower, 0, NULL);
    return sorter;
}

static void close_scope(Router *r, Scope *scope) {
    r->current = scope->parent;
    if (scope->kind == SCOPE_ITERATION) {
        place(r, scope->follower);
        return;
    }
    r->depth -= 1 + (scope->dead_merge != NULL);
    if (scope->dead_merge)
        place(r, scope->dead_merge);
    if (scope->continues || scope->outermost < scope->level ||
        (starts_late(scope->parent) && scope->parent->inner == scope)) {
        scope->construct->merge = add_sorter(r, scope);
        return;
    }
    scope->construct->merge = scope->follower;
    for (uint32_t i = 0; i < scope->arrivals.count; i++)
        edge_set_target(scope->arrivals.items[i].edge, scope->follower);
}

Routes route_jumps(Lowering *l, Arena *arena, Symbol *function, const Steps *steps) {
    Router r = {arena, l->arena, l->ctx, .function = function};
    for (uint32_t i = 0; i < steps->count; i++) {
        const Step *step = &steps->items[i];
        if (i + 2 * LOOK_AHEAD < steps->count) {
            prefetch(step[2 * LOOK_AHEAD].scope);
            prefetch(step[2 * LOOK_AHEAD].block);
        }
        if (step->kind == STEP_BLOCK)
            place(&r, step->block);
        else if (step->kind == STEP_OPEN)
            open_scope(&r, step->scope);
        else if (step->kind == STEP_JUMP)
            jump(&r, step->edge, step->scope);
        else
            close_scope(&r, step->scope);
    }
    for (uint32_t i = 0; i < r.order.count; i++) {
        if (i + LOOK_AHEAD < r.order.count)
            block_prefetch(r.order.items[i + LOOK_AHEAD]);
        block_detach(r.order.items[i]);
        region_insert(function_body(function), NULL, r.order.items[i]);
        r.order.items[i]->index = i;
    }
    for (uint32_t i = 0; i < r.constructs.count; i++)
        r.constructs.items[i]->header->last->construct = r.constructs.items[i];
    return (Routes){r.order, r.has_sorter};
}
