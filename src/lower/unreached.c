// Drops the functions that no entry point leads to, and the blocks that no branch does, so that
// they cause no error.
#include "ir/cleanup.h"
#include "ir/dominators.h"
#include "lower/lower.h"

typedef struct Reach {
    Arena *arena;
    Map seen;
    VEC(Attr *) work;
} Reach;

static void reach(Reach *r, Attr *constant) {
    if (constant && constant->flags & HAS_ADDRESS &&
        !map_slot(r->arena, &r->seen, KEY(constant))->number++)
        vec_push(r->arena, &r->work, constant);
}

static void reach_use(Use *use, void *r) {
    reach(r, use->value ? value_as_constant(use->value) : NULL);
}

void drop_unreached_functions(Lowering *l) {
    Reach r = {arena_open(l->ctx->host)};
    FOR_EACH_SYMBOL (function, l->module)
        function_load(function);
    FOR_EACH_ENTRY_POINT (entry, l->module)
        reach(&r, &entry->address);
    while (r.work.count) {
        Attr *constant = vec_pop(&r.work);
        Symbol *symbol = value_as_symbol(&constant->value);
        for (uint32_t i = 0; !symbol && constant->payload == PAYLOAD_ITEMS && i < constant->count;
             i++)
            reach(&r, constant->items[i]);
        if (symbol)
            reach(&r, symbol->initializer);
        if (!symbol || !function_body(symbol)->first)
            continue;
        remove_unreachable_blocks(symbol);
        FOR_EACH_BLOCK (block, function_body(symbol))
            FOR_EACH_OP (op, block)
                visit_uses(op, reach_use, &r);
    }
    FOR_EACH_SYMBOL (function, l->module) {
        if (symbol_is_function(function) && !map_get(&r.seen, KEY(function)).number) {
            function_forget_dominators(function);
            region_clear(l->ctx, function_body(function));
        }
    }
    arena_close(r.arena);
}
