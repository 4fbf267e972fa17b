// The contents of a buffer or of the push constants, as a tree with explicit offsets.
#pragma once

#include "ir/type.h"

// A number has no parts, and a struct has no stride. An array or a vector has one part, which
// stands for all its elements.
typedef struct BlockPart {
    Str name, type_name; // each is empty unless the IR has it
    Type *type;          // of a number or vector; else null
    uint32_t offset;     // in the struct that holds it
    uint32_t size;       // 0 for an array whose length is open
    uint32_t alignment;  // by Vulkan's rules; set only in a block that follows them
    uint32_t count, stride;
    const struct BlockPart *parts;
} BlockPart;

// Of arrays and structs.
enum { MOST_BLOCK_DEPTH = 16 };

static inline bool part_is_array(const BlockPart *part) {
    return part->stride && !part->type;
}

static inline bool part_is_open(const BlockPart *part) {
    return part->stride && !part->count;
}
