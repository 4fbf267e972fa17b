// Deep copies of operations and blocks.
#pragma once

#include "ir/op.h"
#include "support/map.h"

// Start one as (Cloner){ctx, arena}. What is not copied or mapped is shared with the original.
typedef struct Cloner {
    Context *ctx;
    Arena *arena;
    Map copies;    // from a value or block
    VEC(Op *) ops; // each original and its copy, until clone_finish connects them
} Cloner;

// The copy is in no block. A function or global gets a copy of its symbol, in no module.
Op *clone_op(Cloner *cloner, const Op *op);
// Copies the blocks of `from` into `to`. With a null `before`, at the end.
void clone_blocks(Cloner *cloner, const Region *from, Region *to, Block *before);
// Gives the copies their operands and targets, which until now are null.
void clone_finish(Cloner *cloner);
