// Gives an edge a block of its own where one terminator has several to one target that SPIR-V
// cannot tell apart: a phi has one value for each predecessor.
//
//   br i1 %c, ^join(1), ^join(2)   =>   br i1 %c, ^join(1), ^detour
//                                       ^detour: br ^join(2)
#include "lower/structure/structure.h"

Block *split_edge(Symbol *function, Edge *edge) {
    Builder b = builder_before(function, edge->from);
    builder_move_to_end(&b, build_block(&b));
    Edge *onward = op_edge(build_branch(&b, edge->target, 0, NULL), 0);
    for (uint32_t i = 0; i < edge->arg_count; i++)
        edge_add_arg(b.ctx, onward, edge->args[i].value);
    join_detour(edge, b.block);
    return b.block;
}

void join_detour(Edge *edge, Block *detour) {
    while (edge->arg_count)
        edge_remove_arg(edge, edge->arg_count - 1);
    edge_set_target(edge, detour);
}

// The ways from the latest terminator that branches to a block.
typedef struct Ways {
    const Edge *first;
    Block *detour; // the latest
} Ways;

static bool needs_detour(const Target *target, const Edge *first, const Edge *edge) {
    if (edge->from->code == OP_COND_BR && target_has(target, STRUCTURED_FLOW))
        return true;
    // Intel's GPU compiler crashes if several cases lead straight to one phi.
    if (edge->from->code == OP_SWITCH && target_has(target, QUIRK_CASES_TO_PHIS))
        return edge->arg_count > 0;
    return !edges_have_same_args(first, edge);
}

void separate_edges(Lowering *l, Symbol *function) {
    Dominators tree = function_dominators(function);
    if (!tree.has_twin_edges)
        return;
    ArenaMark mark = arena_mark(&l->ctx->scratch);
    Ways *all_ways = NEW_ARRAY(&l->ctx->scratch, Ways, tree.block_count);
    FOR_EACH_BLOCK_IN_ORDER (block, &tree) {
        for (uint32_t i = 0; i < op_edge_count(block->last); i++) {
            Edge *edge = op_edge(block->last, i);
            Ways *ways = &all_ways[edge->target->index];
            if (!ways->first || ways->first->from != block->last)
                *ways = (Ways){.first = edge};
            if (edge == ways->first || !needs_detour(l->target, ways->first, edge))
                continue;
            if (ways->detour && edges_have_same_args(op_edge(ways->detour->last, 0), edge))
                join_detour(edge, ways->detour);
            else
                ways->detour = split_edge(function, edge);
        }
    }
    arena_rewind(&l->ctx->scratch, mark);
}
