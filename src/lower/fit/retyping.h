// Changes the type of every value of some numbers, in place, and then mends the operations on them.
// It follows lower_shader_memory, which needs their sizes and leaves none of them in memory.
#pragma once

#include "lower/lower.h"

// No operation on numbers has more than a clustered reduction with its token.
enum { MOST_RETYPED_OPERANDS = 5 };

// An operation whose result or operands have new types, and their types as they were.
typedef struct Change {
    Op *op;
    Type *result, *operands[MOST_RETYPED_OPERANDS];
} Change;

// Set the first group of fields.
typedef struct Retyper {
    Context *ctx;
    uint32_t widths; // of the integers that change, as the bits of a set
    // These two are given such an integer, or a vector of them.
    Type *(*new_type)(Context *ctx, Type *type);
    Attr *(*new_constant)(Context *ctx, Attr *constant);
    // What replaces the operation, or null if it can stay.
    Value *(*mend)(struct Retyper *r, const Change *change);

    Builder b; // before the operation that is being mended
    Arena *arena;
    Map types, constants;
    VEC(Change) changes;
} Retyper;

void retype_module(Retyper *r, Module *module);
// Whether it is an integer that changes, or a vector of them. `type` may be null.
bool is_retyped(const Retyper *r, Type *type);
Type *retyped(Retyper *r, Type *type);
// Has 32-bit operations do what those on an i64 can leave to its low word. It is in low_words.c.
void use_low_words(Symbol *function);
// For an operation that only the forbidden type could serve.
_Noreturn void fail_without_type(const Retyper *r, const Change *change);
