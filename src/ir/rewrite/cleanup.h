// Tidying a function after it has been rewritten.
#pragma once

#include "ir/module.h"

void remove_unreachable_blocks(Symbol *function);
// Removes operations and block arguments that nothing needs, cycles of them included. `is_pure`,
// which may be null, tells which operations with HAS_EFFECTS may go too.
void remove_dead_code(Symbol *function, bool (*is_pure)(const Op *));
// Replaces those of a block's arguments that can have only one value. Says whether there were any.
bool remove_trivial_args(Context *ctx, Block *block);
// Gives the function the indices, traits and opcodes of one with no body.
void function_reset_summary(Symbol *function);
// Works out the function's indices, traits and opcodes anew.
void function_refresh(Symbol *function);

// The block argument that a use on an edge is passed to. Null for an operand.
Value *use_destination(const Use *use);
// Calls `visit` for each operand of an operation and each argument on its edges.
void visit_uses(Op *op, void (*visit)(Use *use, void *argument), void *argument);
