// Runs global constructors at compile time, since nothing on a GPU would call them.
//
//   @v = global i32 0                      =>   @v = global i32 7
//   define void @init() { store 7, @v }
//
// Destructors are run too, only to show that they have no effect that outlasts the variables.
#include "lower/upgrade/evaluate/evaluator.h"

#include <stdlib.h>

typedef struct Entry {
    uint64_t priority;
    uint32_t position;
    Symbol *function;
} Entry;

typedef VEC(Entry) Entries;

static int compare_entries(const void *left, const void *right) {
    const Entry *x = left, *y = right;
    if (x->priority != y->priority)
        return x->priority < y->priority ? -1 : 1;
    return (x->position > y->position) - (x->position < y->position);
}

// In the order in which constructors run.
static Entries entries_of(Lowering *l, const Symbol *list) {
    Entries entries = {0};
    const Attr *items = list ? list->initializer : NULL;
    for (uint32_t i = 0; attr_is(items, ATTR_AGGREGATE) && i < items->count; i++) {
        const Attr *item = items->items[i];
        if (!attr_is(item, ATTR_AGGREGATE) || item->count < 2 || const_is_zero(item->items[1]))
            continue;
        Symbol *function = resolved_function(item->items[1]);
        if (!function || !function_is_defined(function) || function->value_type->count)
            fail_at(l->ctx, list->op,
                    "each function in '@%.*s' must be defined in the module, with no parameters",
                    STR_ARG(symbol_name(list)));
        vec_push(l->arena, &entries, (Entry){item->items[0]->number, i, function});
    }
    if (entries.count)
        qsort(entries.items, entries.count, sizeof *entries.items, compare_entries);
    return entries;
}

static void check_for_host(Lowering *l, const Entries *entries) {
    for (uint32_t i = 0; i < entries->count; i++) {
        const Symbol *function = entries->items[i].function;
        if (!is_entry_point_of(function, STAGE_KERNEL))
            fail_at(l->ctx, function->op, "the host cannot run '%.*s', which is no OpenCL kernel",
                    STR_ARG(symbol_name(function)));
    }
}

static void run_all(Evaluator *e, const Entries *entries) {
    for (uint32_t i = 0; i < entries->count; i++) {
        Symbol *function = entries->items[i].function;
        e->root = function;
        e->op = function->op;
        run_function(e, function);
        // A host that still enqueued it would repeat its work.
        if (is_kernel(function)) {
            function->convention = CONVENTION_SPIR_FUNC;
            function->entry_point = NULL;
            function->linkage = LINKAGE_INTERNAL;
        }
    }
}

void run_constructors(Lowering *l) {
    Entries constructors = entries_of(l, module_find(l->module, STR("llvm.global_ctors")));
    Entries destructors = entries_of(l, module_find(l->module, STR("llvm.global_dtors")));
    if (!constructors.count && !destructors.count)
        return;
    // Those kernels get no Initializer or Finalizer mode, on which Intel's runtime crashes.
    if (l->host_runs_constructors) {
        check_for_host(l, &constructors);
        check_for_host(l, &destructors);
        return;
    }
    Evaluator e = {.ctx = l->ctx, .layout = &l->module->layout, .arena = arena_open(l->ctx->host)};
    run_all(&e, &constructors);
    keep_variables(&e);
    e.is_at_exit = true;
    run_all(&e, &destructors);
    arena_close(e.arena);
    if (l->is_whole_program && !next_entry_point(l->module->body->first))
        fail_at(l->ctx, NULL,
                "no entry point is left, since each is a global constructor or destructor" NOTE
                "those are run at compile time");
}
