// Where the address of an alloca goes: into which values, and whether beyond what Spry can follow.
#pragma once

#include "lower/lower.h"

// A value that may be the address, or at a depth above 0, lead to it through so many loads.
typedef struct Carrier {
    Value *value;
    uint32_t depth;
} Carrier;

typedef struct Escapes {
    VEC(Carrier) carriers;
    bool is_kept; // in other memory than the function's allocas, or by a callee
} Escapes;

Escapes find_escapes(Lowering *l, Arena *arena, Op *alloca);
// Notes what a function does with its pointer parameters. Bodies are freed one by one, so each
// needs this before its turn ends. Few modules ever ask, so it does nothing until one has, and the
// compile has started again.
void summarize_params(Lowering *l, Symbol *function);
