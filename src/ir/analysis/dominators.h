// The dominator tree of a region.
#pragma once

#include "ir/module.h"

typedef struct DominatorNode {
    Block *parent;         // the immediate dominator; null for the entry and unreachable blocks
    uint32_t order;        // the position in reverse postorder
    uint32_t enter, leave; // the subtree's interval; both 0 for an unreachable block
    bool is_reentered;     // whether an edge to it goes back in that order
    bool is_join;          // whether one comes from neither its parent nor its subtree
} DominatorNode;

typedef struct Dominators {
    Block **order; // the reachable blocks, in reverse postorder
    uint32_t reachable_count, block_count;
    DominatorNode *nodes; // by a block's index
    bool has_cycle;
    bool has_twin_edges; // whether some block has several to one target
} Dominators;

// Numbers the region's blocks, of which there must be at least one.
Dominators dominators_compute(Arena *arena, Region *region);
// The same for all of a region's blocks, each at its index, and the entry first.
Dominators dominators_of_list(Arena *arena, Blocks blocks);
// The same for a function, which keeps the tree. It is valid until the next call after a change to
// the control flow.
Dominators function_dominators(Symbol *function);
void function_forget_dominators(Symbol *function);

#define FOR_EACH_BLOCK_IN_ORDER(b, tree)                                                           \
    FOR_EACH_LISTED_BLOCK (b, (tree)->order, (tree)->reachable_count)

static inline bool block_is_reachable(const Dominators *tree, const Block *block) {
    return tree->nodes[block->index].leave != 0;
}

// A block dominates itself, and every block dominates an unreachable one.
static inline bool block_dominates(const Dominators *tree, const Block *above, const Block *below) {
    const DominatorNode *a = &tree->nodes[above->index];
    const DominatorNode *b = &tree->nodes[below->index];
    return b->leave == 0 || (a->enter <= b->enter && b->leave <= a->leave);
}
