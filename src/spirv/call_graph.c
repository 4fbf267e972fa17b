// What an entry point reaches through calls, once all functions are written.
#include "spirv/core.h"

// The most globals and callees that a function may have for its callers to take them over.
enum { MOST_TAKEN_OVER = 32 };

typedef struct Visit {
    SymbolInfo *info;
    uint32_t next; // the callee to go on with
} Visit;
typedef VEC(Visit) Path;

static void add_callee(Emitter *e, SymbolInfo *caller, SymbolInfo *callee) {
    if (callee->last_visit != e->visit_count)
        vec_push(e->w.arena, &caller->callees, callee);
    callee->last_visit = e->visit_count;
}

// Replaces each call of a function that uses little by what that function uses.
static void take_over_callees(Emitter *e, Arena *arena, SymbolInfo *caller) {
    const SymbolInfo before = *caller;
    memset(&caller->callees, 0, sizeof caller->callees);
    caller->last_visit = ++e->visit_count;
    ArenaMark mark = arena_mark(arena);
    Map listed = {0};
    for (uint32_t i = 0; before.callees.count && i < before.globals.count; i++)
        map_slot(arena, &listed, before.globals.items[i])->number = true;
    for (uint32_t i = 0; i < before.callees.count; i++) {
        SymbolInfo *callee = before.callees.items[i];
        if (callee == caller || callee->globals.count + callee->callees.count > MOST_TAKEN_OVER) {
            add_callee(e, caller, callee);
            continue;
        }
        caller->forbids_contraction |= callee->forbids_contraction;
        for (uint32_t j = 0; j < SHADER_STAGE_COUNT; j++)
            if (!caller->stage_needs[j])
                caller->stage_needs[j] = callee->stage_needs[j];
        if (!caller->first_derivative)
            caller->first_derivative = callee->first_derivative;
        for (uint32_t j = 0; j < callee->callees.count; j++)
            add_callee(e, caller, callee->callees.items[j]);
        for (uint32_t j = 0; j < callee->globals.count; j++)
            if (!map_slot(arena, &listed, callee->globals.items[j])->number++)
                vec_push(e->w.arena, &caller->globals, callee->globals.items[j]);
    }
    arena_rewind(arena, mark);
}

// Callees first, and each once, so that many kernels do not each walk the same long chain.
static void shorten_calls(Emitter *e, Arena *arena, SymbolInfo *root) {
    Path stack = {0};
    if (!root->is_shortened)
        vec_push(arena, &stack, ((Visit){root, 0}));
    root->is_shortened = true;
    while (stack.count) {
        Visit *top = &vec_last(&stack);
        if (top->next == top->info->callees.count) {
            take_over_callees(e, arena, vec_pop(&stack).info);
            continue;
        }
        SymbolInfo *callee = top->info->callees.items[top->next++];
        if (!callee->is_shortened)
            vec_push(arena, &stack, ((Visit){callee, 0}));
        callee->is_shortened = true;
    }
}

void visit_callees(Emitter *e, Symbol *function, void (*visit)(Emitter *, SymbolInfo *, void *),
                   void *argument) {
    Arena *arena = arena_open(e->ctx->host);
    shorten_calls(e, arena, symbol_info(e, function));
    VEC(SymbolInfo *) stack = {0};
    vec_push(arena, &stack, symbol_info(e, function));
    vec_last(&stack)->last_visit = ++e->visit_count;
    while (stack.count) {
        SymbolInfo *info = vec_pop(&stack);
        visit(e, info, argument);
        for (uint32_t i = 0; i < info->callees.count; i++) {
            SymbolInfo *callee = info->callees.items[i];
            if (callee->last_visit != e->visit_count)
                vec_push(arena, &stack, callee);
            callee->last_visit = e->visit_count;
        }
    }
    arena_close(arena);
}

typedef struct Interface {
    Words variables;
    Map listed;
} Interface;

static void list_all(Emitter *e, Interface *interface, uint32_t count, const Id *variables) {
    for (uint32_t i = 0; i < count; i++)
        if (!map_slot(e->w.arena, &interface->listed, variables[i])->number++)
            vec_push(e->w.arena, &interface->variables, variables[i]);
}

static void list_globals(Emitter *e, SymbolInfo *info, void *interface) {
    list_all(e, interface, info->globals.count, info->globals.items);
}

Words entry_point_globals(Emitter *e, Symbol *entry) {
    Interface interface = {0};
    visit_callees(e, entry, list_globals, &interface);
    list_all(e, &interface, e->shared_globals.count, e->shared_globals.items);
    return interface.variables;
}

void note_call(Emitter *e, Symbol *callee) {
    SymbolInfo *info = symbol_info(e, callee);
    if (info->last_caller != e->function->index + 1)
        vec_push(e->w.arena, &symbol_info(e, e->function)->called, callee);
    info->last_caller = e->function->index + 1;
}

// Not an error, since SPIR-V allows it and some drivers run it.
void warn_of_recursion(Emitter *e, Symbol *kernel) {
    Arena *arena = arena_open(e->ctx->host);
    Path path = {0};
    vec_push(arena, &path, ((Visit){symbol_info(e, kernel), 0}));
    while (path.count) {
        Visit *top = &vec_last(&path);
        if (top->info->recursion == RECURSION_UNSOUGHT)
            top->info->recursion = RECURSION_ON_PATH;
        if (top->next == top->info->called.count) {
            vec_pop(&path).info->recursion = RECURSION_SOUGHT;
            continue;
        }
        Symbol *callee = top->info->called.items[top->next++];
        SymbolInfo *info = symbol_info(e, callee);
        if (info->recursion == RECURSION_UNSOUGHT) {
            vec_push(arena, &path, ((Visit){info, 0}));
        } else if (info->recursion == RECURSION_ON_PATH) {
            info->recursion = RECURSION_SOUGHT; // one warning is enough
            warn_at(e->ctx, callee->op,
                    "'%.*s' is recursive, and OpenCL drivers may refuse the kernel '%.*s'" NOTE
                    "write it as a loop, with an array for the stack",
                    STR_ARG(symbol_name(callee)), STR_ARG(symbol_name(kernel)));
        }
    }
    arena_close(arena);
}
