// Gives any control flow the structure that Vulkan demands, without copying a block. Afterwards the
// blocks are in order, and each branch that heads a construct names its merge block.
//
//   br i1 %c, label %then, label %join   =>   br i1 %c, label %then, label %join, merge label %join
//
// It nests the blocks by one walk of the dominator tree, as in Ramsey's "Beyond Relooper".
// A block with one predecessor goes inside the branch to it. Any other follows a scope that starts
// at its immediate dominator, or at the header of the outermost loop that the way to it leaves.
#include "ir/metadata.h"
#include "ir/rewrite/cleanup.h"
#include "lower/structure/scopes.h"
#include "target/entry_points.h"

// Past this depth, a chain of conditions is written as breaks, which do not nest.
enum { COMFORTABLE_DEPTH = 32 };

typedef struct Node {
    Blocks followers, exits; // in reverse postorder; the exits follow the loop that it heads
    bool is_header, is_nested, is_queued;
    uint32_t size; // of its subtree of dominators
    Scope *scope;  // that it follows
    Block *stand_in;
    Block **in_order; // its place in reverse postorder, which the walk roughly follows
} Node;

typedef struct Structurer {
    Arena *arena;
    Context *ctx;
    Symbol *function;
    VEC(Node *) nodes; // by a block's index
    Block **order_end;
    Steps steps, pending;
    Scope *current;
    uint32_t scope_count;
    bool has_new_args;
    bool has_dispatch; // whether a loop had several entries
} Structurer;

// The indices are those that the dominator tree gives.
static void start_nodes(Structurer *s, uint32_t count) {
    Node *nodes = NEW_ARRAY(s->arena, Node, count);
    vec_extend_to(s->arena, &s->nodes, count);
    for (uint32_t i = 0; i < count; i++)
        s->nodes.items[i] = &nodes[i];
}

// A new block has the index 0, as otherwise only the entry has.
static Node *node(Structurer *s, Block *block) {
    if (!block->index && block->previous) {
        block->index = s->nodes.count;
        Node *added = NEW(s->arena, Node);
        vec_push(s->arena, &s->nodes, added);
    }
    return s->nodes.items[block->index];
}

// ---- Where each block goes

static void place_blocks(Structurer *s) {
    Dominators tree = function_dominators(s->function);
    Loop **loops = find_natural_loops(s->arena, s->function, &tree);
    if (!loops) {
        loops = untangle_loops(s->arena, s->function, &tree);
        s->has_dispatch = true;
    }
    start_nodes(s, tree.block_count);
    s->order_end = tree.order + tree.reachable_count;
    FOR_EACH_LISTED_BLOCK (block, tree.order + 1, tree.reachable_count - 1) {
        const DominatorNode *place = &tree.nodes[block->index];
        const Loop *around = loops[block->index];
        const Loop *left = loops[place->parent->index];
        Node *n = node(s, block);
        n->in_order = tree.order + place->order;
        n->size = place->leave - place->enter;
        n->is_header = around && around->header == block;
        around = n->is_header ? around->parent : around;
        while (left != around && left->parent != around)
            left = left->parent;
        n->is_nested = left == around && !place->is_join;
        Blocks *list =
            left != around ? &node(s, left->header)->exits : &node(s, place->parent)->followers;
        if (!n->is_nested)
            vec_push(s->arena, list, block);
    }
}

// ---- The walk

static void add_step(Structurer *s, Step step) {
    vec_push(s->arena, &s->steps, step);
}

static void queue_block(Structurer *s, Block *block) {
    if (!node(s, block)->is_queued)
        vec_push(s->arena, &s->pending, (Step){STEP_BLOCK, .block = block});
    node(s, block)->is_queued = true;
}

static Scope *open_scope(Structurer *s, ScopeKind kind, Block *follower, Op *terminator) {
    Scope *scope = NEW(s->arena, Scope), *parent = s->current;
    *scope = (Scope){kind,
                     parent,
                     .id = ++s->scope_count,
                     .level = parent ? parent->level + 1 : 1,
                     .follower = follower,
                     .terminator = terminator,
                     .is_breakable = kind != SCOPE_SELECTION,
                     .depth = (parent ? parent->depth : 0) + (kind != SCOPE_BLOCK)};
    s->current = node(s, follower)->scope = scope;
    add_step(s, (Step){STEP_OPEN, .scope = scope});
    if (kind != SCOPE_ITERATION)
        queue_block(s, follower);
    vec_push(s->arena, &s->pending, (Step){STEP_CLOSE, .scope = scope});
    return scope;
}

// Opens a scope whose follower is a new block that passes its arguments on to `target`, if any.
static Scope *open_stand_in(Structurer *s, ScopeKind kind, Block *target, Op *terminator) {
    Builder b = builder_before(s->function, terminator);
    builder_move_to_end(&b, build_block(&b));
    Scope *scope = open_scope(s, kind, b.block, terminator);
    if (!target) {
        build_op(&b, OP_UNREACHABLE, s->ctx->void_type, NULL, 0, NULL);
        return scope;
    }
    Edge *edge = op_edge(build_branch(&b, target, 0, NULL), 0);
    for (uint32_t i = 0; i < target->arg_count; i++)
        edge_add_arg(s->ctx, edge, build_block_arg(&b, b.block, target->args[i]->type));
    s->has_new_args |= target->arg_count > 0;
    scope->stands_for = target;
    scope->earlier_stand_in = node(s, target)->stand_in;
    node(s, target)->stand_in = b.block;
    return scope;
}

// A construct that nothing follows ends by going where the scope around it goes.
static Scope *open_scopes(Structurer *s, ScopeKind kind, const Blocks *followers, Op *terminator) {
    const Scope *around = s->current;
    if (!followers->count) {
        Block *onward = NULL;
        if (around)
            onward = around->stands_for ? around->stands_for : around->follower;
        return open_stand_in(s, kind, onward, terminator);
    }
    Scope *scope = NULL;
    for (uint32_t i = followers->count; i-- > 0;) {
        Scope *outer = scope;
        scope = open_scope(s, i ? SCOPE_BLOCK : kind, followers->items[i], terminator);
        if (outer)
            outer->inner = scope;
    }
    return scope;
}

// Only the back edges have not been visited yet.
static uint32_t loop_hint(Structurer *s, const Block *header) {
    FOR_EACH_PREDECESSOR (edge, header) {
        const Attr *options = op_attachment(edge->from, "!llvm.loop");
        bool is_back = edge->from->block == header || !node(s, edge->from->block)->is_queued;
        for (uint32_t i = 0; is_back && i < tuple_count(options); i++) {
            Str name = attr_str(tuple_item(options->items[i], 0));
            if (str_take_prefix(&name, "llvm.loop.unroll.") && !str_starts_with(name, "runtime"))
                return str_is(name, "disable") ? SpvLoopControlDontUnrollMask
                                               : SpvLoopControlUnrollMask;
        }
    }
    return 0;
}

// The header keeps only its arguments. Returns the block that has the rest.
static Block *open_loop(Structurer *s, Block *header) {
    uint32_t hint = loop_hint(s, header);
    Builder b = builder_before(s->function, header->first);
    Block *body = build_split(&b);
    Op *terminator = build_branch(&b, body, 0, NULL);
    open_scopes(s, SCOPE_LOOP, &node(s, header)->exits, terminator)->hint = hint;
    open_stand_in(s, SCOPE_ITERATION, header, terminator);
    add_step(s, (Step){STEP_BLOCK, .block = body});
    node(s, body)->is_queued = true;
    return body;
}

// Null if the edge's target is nested in it.
static Scope *scope_of(Structurer *s, const Edge *edge) {
    const Node *target = node(s, edge->target);
    if (target->stand_in)
        return node(s, target->stand_in)->scope;
    return target->is_nested ? NULL : target->scope;
}

static void give_own_block(Structurer *s, Edge *edge) {
    node(s, split_edge(s->function, edge))->is_nested = true;
}

// Whether the edge can be taken without a selection around it.
static bool is_break(Structurer *s, const Edge *edge) {
    Scope *scope = scope_of(s, edge);
    if (scope && scope->depth >= COMFORTABLE_DEPTH)
        scope->is_breakable = true;
    return scope && (scope != s->current || scope->is_breakable);
}

static bool ends_function(Structurer *s, Block *block) {
    return !op_edge_count(block->last) && !node(s, block)->is_header;
}

// For a condition that no block follows. Says whether it needs no construct; if it does, it may
// choose one arm to follow it.
static bool arrange_condition(Structurer *s, Op *terminator, Blocks *followers) {
    Edge *first = op_edge(terminator, 0), *second = op_edge(terminator, 1);
    if (is_break(s, first) || is_break(s, second)) {
        Edge *other = scope_of(s, first) == s->current || !scope_of(s, first) ? first : second;
        const Scope *scope = scope_of(s, other);
        if (scope_of(s, first) && scope_of(s, second) &&
            !(scope == s->current && scope->kind == SCOPE_ITERATION))
            give_own_block(s, other);
        return true;
    }
    if (scope_of(s, first) || scope_of(s, second))
        return false;
    bool is_deep = s->current && s->current->depth >= COMFORTABLE_DEPTH;
    if (is_deep || ends_function(s, first->target) || ends_function(s, second->target)) {
        uint32_t first_size = node(s, first->target)->size;
        Block *larger = (first_size > node(s, second->target)->size ? first : second)->target;
        node(s, larger)->is_nested = false;
        vec_push(s->arena, followers, larger);
    }
    return false;
}

// A construct's header branches only into the construct, or to its end.
static void keep_edges_inside(Structurer *s, Op *terminator) {
    Map blocks = {0};
    for (uint32_t i = 0; i < op_edge_count(terminator); i++) {
        Edge *edge = op_edge(terminator, i);
        if (!scope_of(s, edge) || scope_of(s, edge) == s->current)
            continue;
        MapValue *shared = map_slot(s->arena, &blocks, KEY(edge->target));
        if (shared->pointer)
            join_detour(edge, shared->pointer);
        else
            give_own_block(s, edge);
        shared->pointer = edge->target;
    }
}

static void visit(Structurer *s, Block *block) {
    Node *n = node(s, block);
    if (n->in_order)
        block_read_ahead(n->in_order, s->order_end);
    add_step(s, (Step){STEP_BLOCK, .block = block});
    if (block->previous && !block->incoming) {
        Builder b = builder_before(s->function, block->last);
        build_op(&b, OP_UNREACHABLE, s->ctx->void_type, NULL, 0, NULL);
        op_erase(s->ctx, block->last);
    }
    Op *terminator = (n->is_header ? open_loop(s, block) : block)->last;
    if (terminator->code == OP_SWITCH ||
        (terminator->code == OP_COND_BR &&
         (n->followers.count || !arrange_condition(s, terminator, &n->followers)))) {
        ScopeKind kind = terminator->code == OP_SWITCH ? SCOPE_SWITCH : SCOPE_SELECTION;
        open_scopes(s, kind, &n->followers, terminator)->hint = hlsl_selection_hint(terminator);
        keep_edges_inside(s, terminator);
    }
    for (uint32_t i = op_edge_count(terminator); i-- > 0;) {
        Edge *edge = op_edge(terminator, i);
        Scope *scope = scope_of(s, edge);
        if (!scope) {
            queue_block(s, edge->target);
            continue;
        }
        scope->is_breakable |= scope != s->current;
        edge_set_target(edge, scope->follower);
        add_step(s, (Step){STEP_JUMP, scope, .edge = edge});
    }
}

static void close_scope(Structurer *s, Scope *scope) {
    if (scope->stands_for)
        node(s, scope->stands_for)->stand_in = scope->earlier_stand_in;
    s->current = scope->parent;
    add_step(s, (Step){STEP_CLOSE, .scope = scope});
}

void structure_flow(Lowering *l, Symbol *function) {
    Arena *arena = arena_open(l->ctx->host);
    Structurer s = {arena, l->ctx, .function = function};
    split_at_token_changes(function);
    remove_unreachable_blocks(function);
    place_blocks(&s);
    queue_block(&s, function_body(function)->first);
    while (s.pending.count) {
        Step next = vec_pop(&s.pending);
        if (next.kind == STEP_BLOCK)
            visit(&s, next.block);
        else
            close_scope(&s, next.scope);
    }
    Routes routes = route_jumps(l, arena, function, &s.steps);
    Blocks order = routes.order;
    if (s.has_new_args || routes.has_sorter)
        FOR_EACH_LISTED_BLOCK (block, order.items, order.count)
            remove_trivial_args(s.ctx, block);
    if (s.has_dispatch || routes.has_sorter)
        repair_dominance(arena, function, order);
    arena_close(arena);
}
