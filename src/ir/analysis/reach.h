// Finds the addresses that constants, operations and symbols lead to.
#pragma once

#include "ir/module.h"

// Start one as (Reach){arena}.
typedef struct Reach {
    Arena *arena;
    Map seen;
    VEC(Symbol *) symbols; // each once, in the order in which they were found
} Reach;

// Adds the symbols whose addresses are in a value, which may be null.
void reach_value(Reach *r, Value *value);
// Does that for a symbol's initialiser and for each use in its body.
void reach_inside(Reach *r, const Symbol *symbol);
bool is_reached(const Reach *r, const Symbol *symbol);
