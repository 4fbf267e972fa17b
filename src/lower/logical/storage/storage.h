// What the steps share that make a root's type from its accesses: a record, or an array of them.
#pragma once

#include "lower/logical/memory.h"
#include "lower/logical/record.h"

// An array in a uniform buffer has rows of 16 bytes.
enum { ROW = 16, WORD = 4 };
// An initialiser is one instruction for each array, so a longer table is an array of pages.
enum { MOST_CONSTITUENTS = 0xFFFF - 3, PAGE_BITS = 8, PAGE = 1 << PAGE_BITS };

typedef struct Storage {
    Memory memory;
    Root *root;
    Layout *layout;
    Record record;
    uint64_t size, element_size; // the second only if the number of elements is open
    bool is_rows;    // whether it is <4 x i32> rows, in which the records are found by shifts
    bool has_struct; // whether a record is more than its only slot
    bool has_pages, has_matrices;
    bool is_shaders_block; // a buffer or the push constants, and not a kernel's
    bool is_words;         // whether all accesses have been made ones of whole words
    Value *variable;
    Value *directory;   // null, or for each page of a table the one that holds its contents
    const RootUse *use; // the one being rewritten
    Value *index;       // its record, where its constant is zero
} Storage;

static inline const RootUse *use_at(const Root *root, uint32_t position) {
    if (position + LOOK_AHEAD < root->uses.count)
        op_prefetch(root->uses.items[position + LOOK_AHEAD].op);
    return &root->uses.items[position];
}

// Such an access is never reached, or the shader has no meaning.
static inline bool is_outside(const Storage *s, const RootUse *use) {
    return is_access(use->op) && !use->at.stride &&
           (use->at.constant < 0 || (!s->element_size && (uint64_t)use->at.constant >= s->size));
}

// Only other invocations could tell the difference.
static inline bool is_atomic(const Storage *s, const Op *op) {
    return op->ordering &&
           (s->root->space == SPACE_LOCAL || s->root->space == SPACE_STORAGE_BUFFER);
}

static inline uint64_t record_count(const Storage *s) {
    return MAX((s->size + s->record.stride - 1) / s->record.stride, 1U);
}

static inline bool is_only_read(const Root *root) {
    for (uint32_t i = 0; i < root->uses.count; i++)
        if (!is_any_load(root->uses.items[i].op))
            return false;
    return true;
}

// records.c. It may rewrite the root's uses, or move some to a twin.
void choose_records(Roots *roots, Storage *s, Arena *arena);
// variables.c
Value *make_storage_variable(Roots *roots, Storage *s, Arena *arena);
// accesses.c
void rewrite_root_uses(Storage *s);
