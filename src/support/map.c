// Open addressing with linear probing, at most half full.
#include "support/map.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_bytes(const void *bytes, size_t size) {
    return XXH3_64bits(bytes, size);
}

typedef struct MapEntry {
    uint64_t key;
    MapValue value;
    bool used;
} MapEntry;

typedef struct StrMapEntry {
    const char *key; // null when unused
    uint32_t length, hash;
    MapValue value;
} StrMapEntry;

static MapEntry *probe(const Map *map, uint64_t key) {
    for (uint64_t i = hash_mix(0, key);; i++) {
        MapEntry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->used || entry->key == key)
            return entry;
    }
}

MapValue map_get(const Map *map, uint64_t key) {
    return map->count ? probe(map, key)->value : (MapValue){.number = 0};
}

MapValue *map_slot(Arena *arena, Map *map, uint64_t key) {
    if (map->count >= map->capacity / 2) {
        Map old = *map;
        uint32_t capacity = MAX(2 * old.capacity, 16U);
        *map = (Map){NEW_ARRAY(arena, MapEntry, capacity), old.count, capacity};
        for (uint32_t i = 0; i < old.capacity; i++)
            if (old.entries[i].used)
                *probe(map, old.entries[i].key) = old.entries[i];
        arena_discard(arena, old.entries, old.capacity * sizeof(MapEntry));
    }
    MapEntry *entry = probe(map, key);
    map->count += !entry->used;
    entry->key = key;
    entry->used = true;
    return &entry->value;
}

static StrMapEntry *probe_str(const StrMap *map, Str key, uint32_t hash) {
    for (uint32_t i = hash;; i++) {
        StrMapEntry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->key ||
            (entry->hash == hash && str_equal((Str){entry->key, entry->length}, key)))
            return entry;
    }
}

MapValue strmap_get(const StrMap *map, Str key) {
    if (!map->count)
        return (MapValue){.number = 0};
    return probe_str(map, key, (uint32_t)hash_bytes(key.data, key.length))->value;
}

MapValue *strmap_slot(Arena *arena, StrMap *map, Str key) {
    if (map->count >= map->capacity / 2) {
        StrMap old = *map;
        uint32_t capacity = MAX(2 * old.capacity, 16U);
        *map = (StrMap){NEW_ARRAY(arena, StrMapEntry, capacity), old.count, capacity};
        for (uint32_t i = 0; i < old.capacity; i++) {
            const StrMapEntry *entry = &old.entries[i];
            if (entry->key)
                *probe_str(map, (Str){entry->key, entry->length}, entry->hash) = *entry;
        }
        arena_discard(arena, old.entries, old.capacity * sizeof(StrMapEntry));
    }
    uint32_t hash = (uint32_t)hash_bytes(key.data, key.length);
    StrMapEntry *entry = probe_str(map, key, hash);
    if (!entry->key) {
        *entry = (StrMapEntry){key.data ? key.data : "", (uint32_t)key.length, hash, {.number = 0}};
        map->count++;
    }
    return &entry->value;
}
