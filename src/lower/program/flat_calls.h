// Which memory each flat pointer leads to, for each way in which its function is called.
#pragma once

#include "lower/program/program.h"

// An address space plus one, or one of these. What cannot be followed counts as private, which
// stays right if the module turns out to be flat.
typedef uint8_t Whereabouts;
enum { NOWHERE, IN_PRIVATE = SPACE_PRIVATE + 1, IN_SEVERAL = UINT8_MAX };

static inline bool is_shared(Whereabouts place) {
    return place > IN_PRIVATE;
}

typedef struct Variant Variant;

typedef struct Site {
    Variant *variant;
    Value *value;
} Site;

// A function, with the whereabouts of its parameters.
struct Variant {
    Symbol *function;
    Whereabouts *params;
    Whereabouts *places; // by a value's index; for a pointer's slot, of what it holds
    bool *is_slot;       // likewise
    Variant **callees;   // likewise
    Whereabouts result;
    VEC(Site) callers;
    Variant *next; // of the same function
    Symbol *copy;  // the function that stands for it, once it is known to be called
};

typedef VEC(Variant *) Variants;

Whereabouts whereabouts_of(const Variant *variant, Value *value);
// Whether a ptrtoint's users need no more than an offset within the space.
bool only_measures(const Variant *variant, const Op *conversion);
// The variants of the kernels and exports. None if some pointer would need to be generic anyway.
Variants follow_flat_pointers(Lowering *l, Arena *arena);
