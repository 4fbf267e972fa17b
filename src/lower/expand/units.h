// Copies and fills a stretch of memory that is cut into equal units.
#pragma once

#include "ir/builder.h"

typedef struct Units {
    Type *type;
    uint64_t alignment;
    Value *count;
    uint16_t flags; // of each load and store
    Ordering ordering;
} Units;

// These two build a loop, unless the units are few. See open_block for where that ends.
void fill_units(Builder *b, const Units *units, Value *start, Value *value);
void copy_units(Builder *b, const Units *units, Value *to, Value *from, bool may_overlap);

// An integer, or a vector of them, each of whose bytes is `byte`. A known zero gives any type.
Value *build_repeated_byte(Builder *b, Value *byte, Type *type);
