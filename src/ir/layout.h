// The data layout: the sizes, alignments and offsets of types in memory, in bytes.
#pragma once

#include "ir/type.h"
#include "support/map.h"

typedef struct AlignmentRule {
    char kind;    // 'i', 'f', 'v' or 'p'
    uint32_t key; // the width, or a pointer's address space
    uint32_t pointer_bits, index_bits;
    uint32_t alignment, preferred;
} AlignmentRule;

typedef struct Layout {
    Context *ctx;
    VEC(AlignmentRule) rules;
    uint32_t aggregate_alignment;
    uint32_t alloca_space, global_space, program_space;
    bool big_endian, vectors_align_as_elements;
    Map aggregates; // from a type to its size and offsets
} Layout;

// Returns false if `text` is malformed. Parts that mean nothing to Spry are passed over.
bool layout_parse(Layout *layout, Context *ctx, Str text);
// Gives all pointers the size of those in space 0, where allocas and code then are.
void layout_unify_spaces(Layout *layout);

// The type must be sized. One that is too large for 2^60 bytes is an error.
// The distance between elements of an array.
uint64_t layout_size(Layout *layout, Type *type);
// The bytes that a load or store touches.
uint64_t layout_store_size(Layout *layout, Type *type);
uint64_t layout_bits(Layout *layout, Type *type);
uint64_t layout_alignment(Layout *layout, Type *type);
// Of a member of a struct, an element of an array, or a lane of a vector, which has no padding.
uint64_t layout_offset(Layout *layout, Type *type, uint64_t position);
uint32_t layout_pointer_bits(const Layout *layout, uint64_t address_space);
uint32_t layout_index_bits(const Layout *layout, uint64_t address_space);
