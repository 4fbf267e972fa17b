// Making and releasing a context, and growing its sets of uniqued objects.
#include "ir/attr.h"
#include "ir/uniquer.h"

static void make_common_objects(Context *ctx) {
    ctx->void_type = type_simple(ctx, TYPE_VOID);
    Type **integers[] = {&ctx->i1, &ctx->i8, &ctx->i16, &ctx->i32, &ctx->i64};
    for (uint32_t i = 0; i < COUNT_OF(integers); i++)
        *integers[i] = type_get(ctx, &(Type){.kind = TYPE_INTEGER, .number = i ? 4U << i : 1});
    ctx->f16 = type_simple(ctx, TYPE_HALF);
    ctx->f32 = type_simple(ctx, TYPE_FLOAT);
    ctx->f64 = type_simple(ctx, TYPE_DOUBLE);
    for (uint32_t space = 0; space < COMMON_ADDRESS_SPACES; space++)
        ctx->pointers[space] = type_get(ctx, &(Type){.kind = TYPE_POINTER, .number = space});
    ctx->unit = attr_with_items(ctx, ATTR_UNIT, NULL, 0, 0, NULL);
}

void context_init(Context *ctx, Host *host, const Context *parent) {
    *ctx = (Context){.host = host, .parent = parent, .op_budget = UINT64_MAX};
    ctx->arena.host = ctx->scratch.host = ctx->pool.host = host;
    if (parent) {
        ctx->type_count = parent->type_count;
        ctx->attr_count = parent->attr_count;
        ctx->struct_epoch = parent->struct_epoch;
        ctx->loaded_intrinsics = parent->loaded_intrinsics;
    }
    make_common_objects(ctx);
}

void context_release(Context *ctx) {
    arena_release(&ctx->scratch);
    arena_release(&ctx->pool);
    arena_release(&ctx->arena);
}

static void place(Uniquer *set, uint32_t hash, void *object) {
    uint32_t i = hash & (set->capacity - 1);
    while (set->hashes[i])
        i = (i + 1) & (set->capacity - 1);
    set->hashes[i] = hash;
    set->objects[i] = object;
}

void uniquer_add(Arena *arena, Uniquer *set, uint32_t hash, void *object) {
    if (set->count >= set->capacity / 4 * 3) {
        Uniquer grown = {.count = set->count, .capacity = MAX(2 * set->capacity, 256U)};
        grown.hashes = NEW_ARRAY(arena, uint32_t, grown.capacity);
        grown.objects = arena_alloc_raw(arena, grown.capacity * sizeof(void *));
        for (uint32_t i = 0; i < set->capacity; i++)
            if (set->hashes[i])
                place(&grown, set->hashes[i], set->objects[i]);
        arena_discard(arena, set->hashes, set->capacity * sizeof(uint32_t));
        arena_discard(arena, set->objects, set->capacity * sizeof(void *));
        *set = grown;
    }
    place(set, hash, object);
    set->count++;
}

void fail_nesting(Context *ctx, const char *what) {
    fail_at(ctx, NULL, "%s is nested more than %d deep, which is Spry's limit", what,
            LIMIT_NESTING);
}
