// Finds the loops of a function whose cycles all have one entry, in linear time: each loop is
// collected backwards from its back edges, inner ones first, and then stands for all its blocks.
#include "intrinsics/ids.gen.h"
#include "lower/structure/structure.h"
#include "target/shader.h"

typedef struct Collector {
    Arena *arena;
    const Dominators *tree;
    Loop **loops;
    VEC(Block *) pending;
} Collector;

static Loop *outermost(Loop *loop) {
    while (loop->ancestor) {
        if (loop->ancestor->ancestor)
            loop->ancestor = loop->ancestor->ancestor;
        loop = loop->ancestor;
    }
    return loop;
}

// Says whether all the edges that go back to the block come from below it.
static bool queue_back_edges(Collector *c, const Block *header) {
    const DominatorNode *nodes = c->tree->nodes;
    FOR_EACH_PREDECESSOR (edge, header) {
        if (nodes[edge->from->block->index].order < nodes[header->index].order)
            continue;
        if (!block_dominates(c->tree, header, edge->from->block))
            return false;
        vec_push(c->arena, &c->pending, edge->from->block);
    }
    return true;
}

static void queue_token_users(Collector *c, const Block *header) {
    FOR_EACH_OP (op, header)
        if (called_intrinsic(op) == INTRINSIC_experimental_convergence_loop)
            FOR_EACH_USE (use, &op->value)
                if (use->user->block != header)
                    vec_push(c->arena, &c->pending, use->user->block);
}

static void collect(Collector *c, Block *header) {
    Loop *loop = c->loops[header->index] = NEW(c->arena, Loop);
    loop->header = header;
    while (c->pending.count) {
        Block *block = vec_pop(&c->pending);
        Loop *inner = c->loops[block->index] ? outermost(c->loops[block->index]) : NULL;
        if (inner == loop)
            continue;
        if (inner) {
            inner->parent = inner->ancestor = loop;
            block = inner->header;
        } else {
            c->loops[block->index] = loop;
        }
        FOR_EACH_PREDECESSOR (edge, block)
            vec_push(c->arena, &c->pending, edge->from->block);
    }
}

Loop **find_natural_loops(Arena *arena, const Symbol *function, const Dominators *tree) {
    Collector c = {arena, tree, .loops = NEW_ARRAY(arena, Loop *, tree->block_count)};
    for (uint32_t i = tree->reachable_count; tree->has_cycle && i-- > 1;) {
        if (tree->nodes[tree->order[i]->index].is_reentered &&
            !queue_back_edges(&c, tree->order[i]))
            return NULL;
        if (function_may_call(function, INTRINSIC_experimental_convergence_loop))
            queue_token_users(&c, tree->order[i]);
        if (c.pending.count)
            collect(&c, tree->order[i]);
    }
    return c.loops;
}
