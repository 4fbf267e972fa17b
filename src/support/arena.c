// Arenas: a list of chunks for small objects, and a list of blocks for large ones.
#include "support/arena.h"

#include <stdio.h>

struct ArenaChunk {
    ArenaChunk *next, **previous; // only large blocks are linked both ways
    size_t size;                  // with this header
    _Alignas(8) uint64_t serial;  // on 32-bit hosts too, as what follows must be
};

enum { FIRST_CHUNK = 2 * ARENA_LARGE, LARGEST_CHUNK = 1 << 20 };

static char *chunk_start(ArenaChunk *chunk) {
    return (char *)(chunk + 1);
}

static char *chunk_end(ArenaChunk *chunk) {
    return (char *)chunk + chunk->size;
}

static ArenaChunk *resize_chunk(Arena *arena, ArenaChunk *old, size_t payload) {
    if (payload > SIZE_MAX / 2)
        host_out_of_memory(arena->host);
    size_t size = sizeof *old + payload;
    ArenaChunk *chunk = allocator_resize(&arena->host->allocator, old, old ? old->size : 0, size);
    if (!chunk)
        host_out_of_memory(arena->host);
    chunk->size = size;
    return chunk;
}

static void free_chunk(Arena *arena, ArenaChunk *chunk) {
    ASAN_UNPOISON_MEMORY_REGION(chunk, chunk->size);
    allocator_resize(&arena->host->allocator, chunk, chunk->size, 0);
}

static void relink_large(ArenaChunk *block) {
    *block->previous = block;
    if (block->next)
        block->next->previous = &block->next;
}

static void free_large(Arena *arena, ArenaChunk *block) {
    *block->previous = block->next;
    if (block->next)
        block->next->previous = block->previous;
    free_chunk(arena, block);
}

void *arena_alloc_slow(Arena *arena, size_t size) {
    if (size >= ARENA_LARGE) {
        ArenaChunk *block = resize_chunk(arena, NULL, size);
        block->serial = ++arena->large_serial;
        block->next = arena->large;
        block->previous = &arena->large;
        relink_large(block);
        return chunk_start(block);
    }
    ArenaChunk *chunk = arena->spare;
    if (chunk) {
        arena->spare = chunk->next;
    } else {
        size_t wanted = arena->chunks ? MIN(2 * arena->chunks->size, LARGEST_CHUNK) : FIRST_CHUNK;
        chunk = resize_chunk(arena, NULL, wanted);
        ASAN_POISON_MEMORY_REGION(chunk_start(chunk), wanted);
    }
    chunk->next = arena->chunks;
    arena->chunks = chunk;
    arena->cursor = chunk_start(chunk);
    arena->end = chunk_end(chunk);
    return arena_alloc_raw(arena, size);
}

ArenaMark arena_mark(const Arena *arena) {
    return (ArenaMark){arena->cursor, arena->chunks, arena->large_serial};
}

void arena_rewind(Arena *arena, ArenaMark mark) {
    while (arena->large && arena->large->serial > mark.large_serial)
        free_large(arena, arena->large);
    while (arena->chunks != mark.chunk) {
        ArenaChunk *chunk = arena->chunks;
        ASAN_POISON_MEMORY_REGION(chunk_start(chunk), chunk->size - sizeof *chunk);
        arena->chunks = chunk->next;
        chunk->next = arena->spare;
        arena->spare = chunk;
    }
    arena->cursor = mark.cursor;
    arena->end = mark.chunk ? chunk_end(mark.chunk) : NULL;
    ASAN_POISON_MEMORY_REGION(arena->cursor, (uintptr_t)arena->end - (uintptr_t)arena->cursor);
}

void arena_release(Arena *arena) {
    arena_rewind(arena, (ArenaMark){0});
    while (arena->spare) {
        ArenaChunk *chunk = arena->spare;
        arena->spare = chunk->next;
        free_chunk(arena, chunk);
    }
}

Arena *arena_open(Host *host) {
    Arena *arena = allocator_resize(&host->allocator, NULL, 0, sizeof *arena);
    if (!arena)
        host_out_of_memory(host);
    Arena **list = &host->guard->arenas;
    *arena = (Arena){.host = host, .next_open = *list, .previous_open = list};
    if (*list)
        (*list)->previous_open = &arena->next_open;
    *list = arena;
    return arena;
}

void arena_close(Arena *arena) {
    arena_release(arena);
    *arena->previous_open = arena->next_open;
    if (arena->next_open)
        arena->next_open->previous_open = arena->previous_open;
    allocator_resize(&arena->host->allocator, arena, sizeof *arena, 0);
}

void *arena_grow(Arena *arena, void *block, size_t old_size, size_t new_size) {
    if (old_size >= ARENA_LARGE) {
        ArenaChunk *moved = resize_chunk(arena, (ArenaChunk *)block - 1, new_size);
        relink_large(moved);
        return chunk_start(moved);
    }
    void *grown = arena_alloc_raw(arena, new_size);
    copy_bytes(grown, block, old_size);
    arena_discard(arena, block, old_size);
    return grown;
}

void arena_discard(Arena *arena, void *block, size_t size) {
    if (size >= ARENA_LARGE)
        free_large(arena, (ArenaChunk *)block - 1);
    else
        ASAN_POISON_MEMORY_REGION(block, size);
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = arena_alloc_raw(arena, size);
    copy_bytes(copy, bytes, size);
    return copy;
}

Str arena_copy_str(Arena *arena, Str s) {
    char *copy = arena_alloc_raw(arena, s.length + 1);
    copy_bytes(copy, s.data, s.length);
    copy[s.length] = '\0';
    return (Str){copy, s.length};
}

Str arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = arena_alloc_raw(arena, length + 1);
    va_start(arguments, format);
    (void)vsnprintf(text, length + 1, format, arguments);
    va_end(arguments);
    return (Str){text, length};
}

void *vec_grow(Arena *arena, void *items, uint32_t *capacity, size_t needed, size_t item_size) {
    size_t grown = MAX(needed, MAX((size_t)*capacity * 2, (size_t)8));
    size_t size;
    if (grown > UINT32_MAX || __builtin_mul_overflow(grown, item_size, &size))
        host_out_of_memory(arena->host);
    items = arena_grow(arena, items, *capacity * item_size, size);
    *capacity = (uint32_t)grown;
    return items;
}
