// Bump allocation, freed all at once. Running out of memory unwinds, so no result is ever null.
#pragma once

#include "support/host.h"

#if defined(__SANITIZE_ADDRESS__)
#define SPRY_ASAN 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SPRY_ASAN 1
#endif
#endif
#ifdef SPRY_ASAN
#include <sanitizer/asan_interface.h>
enum { ARENA_REDZONE = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
enum { ARENA_REDZONE = 0 };
#endif

typedef struct ArenaChunk ArenaChunk;

// An allocation of this size gets a block of its own, which can grow without leaving a copy.
enum { ARENA_LARGE = 16 << 10 };

struct Arena {
    char *cursor, *end;
    Host *host;
    ArenaChunk *chunks, *spare, *large;
    uint64_t large_serial;
    Arena *next_open, **previous_open;
};

typedef struct ArenaMark {
    char *cursor;
    ArenaChunk *chunk;
    uint64_t large_serial;
} ArenaMark;

// An arena inside a longer-lived object starts as (Arena){.host = host}, and its owner releases it.
void arena_release(Arena *arena);
// A temporary arena. It is closed when the current guard is left, if not before.
Arena *arena_open(Host *host);
void arena_close(Arena *arena);

// Rewinding frees all that came after the mark, including what an older vector grew into since.
ArenaMark arena_mark(const Arena *arena);
void arena_rewind(Arena *arena, ArenaMark mark);

void *arena_alloc_slow(Arena *arena, size_t size);

// Aligned to 8 bytes, and not cleared.
static inline void *arena_alloc_raw(Arena *arena, size_t size) {
    size_t padded = align_up(size, 8) + ARENA_REDZONE;
    if (UNLIKELY(size >= ARENA_LARGE || padded >= (uintptr_t)arena->end - (uintptr_t)arena->cursor))
        return arena_alloc_slow(arena, size);
    char *block = arena->cursor;
    arena->cursor += padded;
    ASAN_UNPOISON_MEMORY_REGION(block, size);
    return block;
}

static inline void *arena_alloc(Arena *arena, uint64_t count, size_t size) {
    size_t total;
    if (UNLIKELY(__builtin_mul_overflow(count, size, &total)))
        host_out_of_memory(arena->host);
    return memset(arena_alloc_raw(arena, total), 0, total);
}

// Cleared.
#define NEW(arena, T) ((T *)arena_alloc(arena, 1, sizeof(T)))
#define NEW_ARRAY(arena, T, count) ((T *)arena_alloc(arena, count, sizeof(T)))

// `old_size` is the size that `block` was allocated with. The added bytes are not cleared.
void *arena_grow(Arena *arena, void *block, size_t old_size, size_t new_size);
// Frees a large block early. A small one stays until the arena goes.
void arena_discard(Arena *arena, void *block, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
// The copy ends in a NUL.
Str arena_copy_str(Arena *arena, Str s);
Str arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);

// A growable array in an arena. All zero is empty.
#define VEC(T)                                                                                     \
    struct {                                                                                       \
        T *items;                                                                                  \
        uint32_t count, capacity;                                                                  \
    }

void *vec_grow(Arena *arena, void *items, uint32_t *capacity, size_t needed, size_t item_size);

#define vec_reserve(arena, vec, needed)                                                            \
    ((size_t)(needed) > (vec)->capacity                                                            \
         ? (void)((vec)->items = vec_grow(arena, (vec)->items, &(vec)->capacity, needed,           \
                                          sizeof *(vec)->items))                                   \
         : (void)0)
// The item must not change the vector while it is evaluated.
#define vec_push(arena, vec, ...)                                                                  \
    (vec_reserve(arena, vec, (size_t)(vec)->count + 1),                                            \
     (vec)->items[(vec)->count] = (__VA_ARGS__), (void)(vec)->count++)
#define vec_pop(vec) ((vec)->items[--(vec)->count])
#define vec_last(vec) ((vec)->items[(vec)->count - 1])
// Grows the vector with cleared items until it has `size` of them.
#define vec_extend_to(arena, vec, size)                                                            \
    ((size_t)(size) > (vec)->count                                                                 \
         ? (vec_reserve(arena, vec, size),                                                         \
            memset((vec)->items + (vec)->count, 0,                                                 \
                   ((size_t)(size) - (vec)->count) * sizeof *(vec)->items),                        \
            (void)((vec)->count = (uint32_t)(size)))                                               \
         : (void)0)
