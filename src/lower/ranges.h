// The values that a Vulkan shader's integer can have at a place, from its operations, the branches
// that lead there, and the tests that end its loop.
#pragma once

#include "ir/analysis/dominators.h"

// Both ends are included. It is empty where the place is never reached.
typedef struct Range {
    int64_t low, high;
} Range;

// As a signed number, wherever `block` runs. The integer has at most 64 bits and is no vector.
Range known_range(const Dominators *tree, Value *value, const Block *block);

static inline Range range_overlap(Range a, Range b) {
    return (Range){MAX(a.low, b.low), MIN(a.high, b.high)};
}

static inline Range range_hull(Range a, Range b) {
    return (Range){MIN(a.low, b.low), MAX(a.high, b.high)};
}

static inline bool range_is_within(Range inner, Range outer) {
    return inner.low >= outer.low && inner.high <= outer.high;
}
