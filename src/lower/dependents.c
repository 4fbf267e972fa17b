// Finds the symbols that lead to certain others, by calls, addresses, initialisers and aliases.
#include "ir/rewrite/cleanup.h"
#include "lower/lower.h"

typedef VEC(Attr *) Constants;

typedef struct Graph {
    Arena *arena;
    Map users;      // from a constant to the Constants that hold it; a symbol holds its contents
    Constants work; // those whose items are still to be linked, and later those to be followed
    Attr *user;
} Graph;

static void link_to_user(Graph *g, Attr *constant) {
    if (!constant || !(constant->flags & HAS_ADDRESS))
        return;
    MapValue *slot = map_slot(g->arena, &g->users, KEY(constant));
    if (!slot->pointer) {
        slot->pointer = NEW(g->arena, Constants);
        if (constant->code != ATTR_ADDRESS)
            vec_push(g->arena, &g->work, constant);
    }
    Constants *users = slot->pointer;
    vec_push(g->arena, users, g->user);
}

static void link_use(Use *use, void *graph) {
    if (use->value && use->user->code != OP_DEBUG)
        link_to_user(graph, value_as_constant(use->value));
}

static void link_module(Graph *g, Module *module) {
    FOR_EACH_SYMBOL (symbol, module) {
        if (symbol->is_intrinsic) // such as llvm.used, which no code reads
            continue;
        g->user = &symbol->address;
        link_to_user(g, symbol->initializer);
        FOR_EACH_BLOCK (block, function_body(symbol))
            FOR_EACH_OP (op, block)
                visit_uses(op, link_use, g);
    }
    while (g->work.count) {
        g->user = vec_pop(&g->work);
        for (uint32_t i = 0; g->user->payload == PAYLOAD_ITEMS && i < g->user->count; i++)
            link_to_user(g, g->user->items[i]);
    }
}

void add_dependents(Lowering *l, Symbols *symbols) {
    Graph g = {.arena = arena_open(l->ctx->host)};
    link_module(&g, l->module);
    Map seen = {0};
    for (uint32_t i = 0; i < symbols->count; i++) {
        map_slot(g.arena, &seen, KEY(symbols->items[i]))->number = true;
        vec_push(g.arena, &g.work, &symbols->items[i]->address);
    }
    while (g.work.count) {
        const Constants *users = map_get(&g.users, KEY(vec_pop(&g.work))).pointer;
        for (uint32_t i = 0; users && i < users->count; i++) {
            Attr *user = users->items[i];
            if (map_slot(g.arena, &seen, KEY(user))->number++)
                continue;
            vec_push(g.arena, &g.work, user);
            if (user->code == ATTR_ADDRESS)
                vec_push(l->arena, symbols, value_as_symbol(&user->value));
        }
    }
    arena_close(g.arena);
}

bool is_repeated_elsewhere(const Symbol *symbol) {
    return symbol_is_function(symbol) &&
           (symbol->linkage == LINKAGE_LINKONCE || symbol->linkage == LINKAGE_LINKONCE_ODR ||
            symbol->linkage == LINKAGE_AVAILABLE_EXTERNALLY);
}

void stop_exporting(Lowering *l, Symbols *symbols, const char *reason) {
    add_dependents(l, symbols);
    if (!target_has(l->target, LINKAGE))
        return;
    for (uint32_t i = 0; i < symbols->count; i++) {
        Symbol *symbol = symbols->items[i];
        if (symbol_is_local(symbol) || is_kernel(symbol))
            continue;
        if (!is_repeated_elsewhere(symbol))
            warn_at(l->ctx, symbol->op,
                    "'%.*s' is not exported, because it depends on %s" NOTE
                    "make it internal, or give all the modules to one compile",
                    STR_ARG(symbol_name(symbol)), reason);
        symbol->linkage = LINKAGE_INTERNAL;
    }
}
