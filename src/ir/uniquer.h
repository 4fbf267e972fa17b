// The hash set that makes equal types, and equal attributes, one object.
#pragma once

#include "ir/context.h"

static inline uint32_t uniquer_hash(uint64_t hash) {
    return (uint32_t)hash | 1U << 31;
}

static inline void *uniquer_find(const Uniquer *set, uint32_t hash, const void *key,
                                 bool (*equal)(const void *object, const void *key)) {
    uint32_t mask = set->capacity - 1;
    for (uint32_t i = hash & mask; set->count && set->hashes[i]; i = (i + 1) & mask)
        if (set->hashes[i] == hash && equal(set->objects[i], key))
            return set->objects[i];
    return NULL;
}

void uniquer_add(Arena *arena, Uniquer *set, uint32_t hash, void *object);
_Noreturn void fail_nesting(Context *ctx, const char *what);
