// What the steps share that give a buffer or the push constants their declared type.
#pragma once

#include "lower/logical/memory.h"
#include "lower/ranges.h"

// ---- declared.c

// A struct of the members as the source has them. Null if they are too many or too deep.
// The root has at most 2 GiB.
const BlockPart *declared_block(Roots *roots, const Root *root);
// The last member of a struct that starts at or before an offset, or else the first.
const BlockPart *member_at(const BlockPart *whole, int64_t offset);

// ---- layout.c

typedef struct Fitted {
    BlockPart block;    // it may have no members
    bool has_omissions; // whether a gap may stand for a declared member
} Fitted;

// The nearest to a declared block that Vulkan allows. `fills_gaps` gives its padding members too.
Fitted block_for_vulkan(Roots *roots, const Root *root, const BlockPart *declared, bool fills_gaps);

// ---- subscripts.c

// `index * stride` bytes.
typedef struct Term {
    Value *index;
    int64_t stride;
    Range range; // of the index
} Term;

enum { MOST_TERMS = 4 };

typedef struct Offset {
    int64_t constant;
    Term terms[MOST_TERMS];
    uint32_t count;
    Range window; // what else is known of the sum
    int64_t room; // where the next member or element starts
} Offset;

// Where an access is in its root, with all that can be known of each index. `block` is the one
// for Vulkan, and has members.
Offset offset_of_use(const Root *root, const BlockPart *declared, const BlockPart *block,
                     const RootUse *use);

// ---- members.c

// Gives the root a variable with its declared members, and rewrites the accesses to it. False,
// with nothing changed, if one of those does not fit.
bool build_declared_storage(Roots *roots, Root *root, const BlockPart *declared);

static inline int64_t floor_quotient(int64_t number, int64_t divisor) {
    return number / divisor - (number % divisor < 0);
}

static inline int64_t floor_remainder(int64_t number, int64_t divisor) {
    return number - floor_quotient(number, divisor) * divisor;
}
