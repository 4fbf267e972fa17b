// Accesses to numbers of any size, made of accesses to words.
#pragma once

#include "lower/logical/memory.h"

// Set the first group of fields.
typedef struct WordAccess {
    Builder b;
    // To the word at `address`, or if that is null, at `offset` from the start.
    Value *(*pointer_to)(struct WordAccess *w, Value *address, int64_t offset);
    void (*note)(struct WordAccess *w, Op *op); // null, or told of the access that takes it
    uint64_t alignment;                         // of the start: 1, 2 or 4
    SpvScope scope;                             // of the invocations that may store to the memory
    Value *start;                               // an integer; it may be null if it is aligned to 4

    Layout *layout;
    uint16_t flags;
} WordAccess;

// Whether the options forbid what memory of this number or vector needs.
bool target_lacks_in_memory(const Target *target, uint64_t space, Type *type);
// Whether such a number is in the type. True for one that is too large to search.
bool may_hold(Type *type, const Type *number);
// Whether each number of the type is wanted and fills words, if it starts at `offset`.
bool is_whole_words(const Lowering *l, Type *type, uint64_t offset);
// Replaces a plain load or store, which is `offset` bytes from the start.
void access_through_words(WordAccess *w, Op *op, int64_t offset);
// Leaves the root only uses of whole words.
void reach_root_through_words(Roots *roots, Root *root, bool is_written);
// Leaves a root in work-group memory only uses of 64 bits. It is in cells.c.
void reach_root_through_cells(Roots *roots, Root *root);
