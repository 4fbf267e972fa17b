// Entries lie in the order that they were added. They are found through a table of small slots,
// with linear probing, which stays in the cache for much larger maps than the entries would.
#include "support/map.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_bytes(const void *bytes, size_t size) {
    return XXH3_64bits(bytes, size);
}

// A number, or text and its length.
typedef struct Key {
    const char *text;
    uint64_t number;
} Key;

typedef struct MapEntry {
    Key key;
    MapValue value;
} MapEntry;

typedef struct MapSlot {
    uint32_t hash;
    uint32_t position; // one more than its entry's, or 0 if it is free
} MapSlot;

static uint32_t most_entries(uint32_t capacity) {
    return capacity / 4 * 3;
}

static size_t size_for(uint32_t capacity) {
    return capacity * sizeof(MapSlot) + most_entries(capacity) * sizeof(MapEntry);
}

static MapEntry *entries_of(const Map *map) {
    return (MapEntry *)(map->slots + map->capacity);
}

FORCE_INLINE MapSlot *probe(const Map *map, Key key, uint32_t hash) {
    for (uint32_t i = hash;; i++) {
        MapSlot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->position)
            return slot;
        if (slot->hash != hash)
            continue;
        const Key *known = &entries_of(map)[slot->position - 1].key;
        if (known->number == key.number &&
            (!key.text || !memcmp(known->text, key.text, key.number)))
            return slot;
    }
}

static void grow(Arena *arena, Map *map) {
    const Map old = *map;
    if (old.capacity > UINT32_MAX / 2)
        host_out_of_memory(arena->host);
    uint32_t capacity = MAX(2 * old.capacity, 16U);
    *map = (Map){arena_alloc_raw(arena, size_for(capacity)), old.count, capacity};
    memset(map->slots, 0, capacity * sizeof(MapSlot));
    if (!old.capacity)
        return;
    memcpy(entries_of(map), entries_of(&old), old.count * sizeof(MapEntry));
    for (const MapSlot *slot = old.slots; slot < old.slots + old.capacity; slot++) {
        uint32_t i = slot->hash & (capacity - 1);
        while (slot->position && map->slots[i].position)
            i = (i + 1) & (capacity - 1);
        if (slot->position)
            map->slots[i] = *slot;
    }
    arena_discard(arena, old.slots, size_for(old.capacity));
}

FORCE_INLINE MapValue get(const Map *map, Key key, uint32_t hash) {
    uint32_t position = map->count ? probe(map, key, hash)->position : 0;
    return position ? entries_of(map)[position - 1].value : (MapValue){.number = 0};
}

FORCE_INLINE MapValue *get_or_add(Arena *arena, Map *map, Key key, uint32_t hash) {
    if (map->count == most_entries(map->capacity))
        grow(arena, map);
    MapSlot *slot = probe(map, key, hash);
    if (!slot->position) {
        entries_of(map)[map->count] = (MapEntry){key, {.number = 0}};
        *slot = (MapSlot){hash, ++map->count};
    }
    return &entries_of(map)[slot->position - 1].value;
}

MapValue map_get(const Map *map, uint64_t key) {
    return get(map, (Key){NULL, key}, (uint32_t)hash_mix(0, key));
}

MapValue *map_slot(Arena *arena, Map *map, uint64_t key) {
    return get_or_add(arena, map, (Key){NULL, key}, (uint32_t)hash_mix(0, key));
}

static Key text_key(Str text) {
    return (Key){text.data ? text.data : "", text.length};
}

MapValue strmap_get(const StrMap *map, Str key) {
    return get(&map->table, text_key(key), (uint32_t)hash_bytes(key.data, key.length));
}

void strmap_prefetch(const StrMap *map, Str key) {
    enum { CACHED_SLOTS = 1 << 14 };
    const Map *table = &map->table;
    if (table->capacity > CACHED_SLOTS)
        prefetch(&table->slots[hash_bytes(key.data, key.length) & (table->capacity - 1)]);
}

MapValue *strmap_slot(Arena *arena, StrMap *map, Str key) {
    return get_or_add(arena, &map->table, text_key(key),
                      (uint32_t)hash_bytes(key.data, key.length));
}
