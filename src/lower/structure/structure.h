// What the files of the structuriser share.
#pragma once

#include "ir/analysis/dominators.h"
#include "lower/lower.h"

// The specification's limit on constructs within each other.
enum { DEEPEST_NESTING = 1023 };

typedef struct Loop {
    Block *header;
    struct Loop *parent;
    // While loops are being found.
    struct Loop *ancestor;
    uint32_t depth;
} Loop;

// These give the innermost loop of each block, by its index in the dominator tree. The first gives
// null if a cycle has several entries. The second gives such a cycle one, and renews the tree.
Loop **find_natural_loops(Arena *arena, const Symbol *function, const Dominators *tree);
Loop **untangle_loops(Arena *arena, Symbol *function, Dominators *tree);
// Ends a block after the last use of a loop's convergence token, if other convergent calls follow.
void split_at_token_changes(Symbol *function);
// Puts a new block on an edge, which takes over its arguments.
Block *split_edge(Symbol *function, Edge *edge);
// Leads an edge through the block that was put on another with the same target and arguments.
void join_detour(Edge *edge, Block *detour);
// Passes a block's arguments through variables instead.
void demote_args(Symbol *function, Block *block);
// Passes each value through a variable to the uses that it does not dominate.
void repair_dominance(Arena *arena, Symbol *function, Blocks order);
_Noreturn void fail_too_deep(Context *ctx, const Op *op);
