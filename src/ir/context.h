// The context owns the types, attributes and operations of the IR, and knows where its input is.
#pragma once

#include "support/arena.h"
#include "support/limits.h"

typedef struct Attr Attr;
typedef struct Block Block;
typedef struct Context Context;
typedef struct Module Module;
typedef struct Op Op;
typedef struct Region Region;
typedef struct Symbol Symbol;
typedef struct Type Type;
typedef struct Use Use;

// A set of uniqued objects.
typedef struct Uniquer {
    void **objects;
    uint32_t *hashes; // zero marks a free slot
    uint32_t count, capacity;
} Uniquer;

// An input that operations' origins refer to. Those of a linked program form a list.
typedef struct Source {
    Str name;
    Str text;       // empty unless the input is text
    uint32_t start; // what has been added to its origins
    const struct Source *next;
} Source;

enum { POOL_CLASSES = 64, POOL_GRAIN = 8, COMMON_ADDRESS_SPACES = 5 };

struct Context {
    Host *host;
    // A context may extend another: it sees the parent's objects, and adds nothing to them.
    const Context *parent;
    Arena arena;   // lives as long as the context
    Arena scratch; // for one step at a time, between arena_mark and arena_rewind
    Arena pool;    // of operations, blocks and what hangs on them
    void *free_lists[POOL_CLASSES];
    // The function whose body alone has been allocated from the pool since stream_begin, or null.
    Symbol *streamed;
    Uniquer types, attrs;
    uint32_t type_count, attr_count; // bounds of the dense indices
    uint32_t struct_epoch;           // counts the structs that were given a body
    uint64_t op_budget;              // how many more operations builders may make
    Source source;
    bool writes_no_text;       // so readers may leave out what only text would show
    bool merges_structs;       // whether an earlier input may have taken a struct's name
    const char *verified_pass; // the pass whose result is being checked, or null
    struct LoadedIntrinsics *loaded_intrinsics;
    struct StrMap *mlir_forms; // see form_find

    Type *void_type, *i1, *i8, *i16, *i32, *i64, *f16, *f32, *f64;
    Type *pointers[COMMON_ADDRESS_SPACES];
    Attr *unit;
};

// Call it under a guard. Whether or not it fails, context_release frees all. `parent` may be null.
void context_init(Context *ctx, Host *host, const Context *parent);
void context_release(Context *ctx);

// Memory that can be given back singly, by size class. It is not cleared.
static inline void *pool_alloc(Context *ctx, size_t size) {
    size_t class = (size + POOL_GRAIN - 1) / POOL_GRAIN;
    if (class >= POOL_CLASSES || !ctx->free_lists[class])
        return arena_alloc_raw(&ctx->pool, class * POOL_GRAIN);
    void **block = ctx->free_lists[class];
    ASAN_UNPOISON_MEMORY_REGION(block, class * POOL_GRAIN);
    ctx->free_lists[class] = *block;
    return block;
}

static inline void pool_free(Context *ctx, void *block, size_t size) {
    size_t class = (size + POOL_GRAIN - 1) / POOL_GRAIN;
    if (UNLIKELY(class == 0 || class >= POOL_CLASSES)) {
        arena_discard(&ctx->pool, block, class * POOL_GRAIN);
        return;
    }
    *(void **)block = ctx->free_lists[class];
    ctx->free_lists[class] = block;
    ASAN_POISON_MEMORY_REGION(block, class * POOL_GRAIN);
}

// Reports an error at an operation, with its line or its function and number, and unwinds.
// With a null `op`, the error names only the file.
_Noreturn void fail_at(Context *ctx, const Op *op, const char *format, ...) PRINTF_LIKE(3);
void warn_at(Context *ctx, const Op *op, const char *format, ...) PRINTF_LIKE(3);
// For a symbol that nothing defines, with the calls that lead to it. `user` may be null.
_Noreturn void fail_undefined(const Op *op, const Symbol *symbol, const Symbol *user);
const Source *source_of_origin(const Context *ctx, uint32_t origin);
// As fail_at, at a byte of the source text.
_Noreturn void fail_at_offset(Context *ctx, size_t offset, const char *format, ...) PRINTF_LIKE(3);
