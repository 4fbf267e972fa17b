// Hash maps in an arena; all zero is empty. They cannot be iterated, so that no output depends on
// addresses or hash order.
#pragma once

#include "support/arena.h"

uint64_t hash_bytes(const void *bytes, size_t size);

static inline uint64_t hash_mix(uint64_t seed, uint64_t word) {
    uint64_t mixed = (seed ^ word) * 0x9E3779B97F4A7C15U;
    return mixed ^ (mixed >> 32);
}

// All zero until it is set.
typedef union MapValue {
    void *pointer;
    uint64_t number;
} MapValue;

// From a number, or from a pointer through KEY.
typedef struct Map {
    struct MapSlot *slots;
    uint32_t count, capacity;
} Map;
#define KEY(pointer) ((uint64_t)(uintptr_t)(pointer))

MapValue map_get(const Map *map, uint64_t key);
// Adds the key if it is new. The result is valid until the next addition.
MapValue *map_slot(Arena *arena, Map *map, uint64_t key);

// From a string, whose bytes must outlive the map.
typedef struct StrMap {
    Map table;
} StrMap;

MapValue strmap_get(const StrMap *map, Str key);
// Makes a look-up of this key cheaper, if other work comes first.
void strmap_prefetch(const StrMap *map, Str key);
MapValue *strmap_slot(Arena *arena, StrMap *map, Str key);
