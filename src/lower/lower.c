// Runs the passes of passes.def, and shows or checks the IR after each if it is asked to.
#include "lower/lower.h"

#include "ir/verify.h"
#include "llvm/llvm.h"

typedef struct Pass {
    const char *name;
    Feature feature;
    void (*on_function)(Lowering *, Symbol *);
    uint32_t traits;
    void (*on_module)(Lowering *);
    bool (*needs_bodies)(const Lowering *);
} Pass;

static bool always(const Lowering *l) {
    return l != NULL;
}

enum { ANY = 0 };

static const Pass passes[] = {
#define FUNCTION(pass, traits, feature) {#pass, feature, pass, traits},
#define MODULE(pass, has_work, feature) {#pass, feature, .on_module = (pass), has_work},
#define SYMBOLS(pass, feature) {#pass, feature, .on_module = (pass)},
#include "lower/passes.def"
};

const char *pass_name(size_t index) {
    return index < COUNT_OF(passes) ? passes[index].name : NULL;
}

// ---- Watching

static void verify_body(Lowering *l, Symbol *function) {
    if (!symbol_is_function(function) || !function_body(function)->first)
        return;
    // The verifier works out the traits anew, and later passes are to do what they do without it.
    Symbol before = *function;
    function->value_type = type_of_body(l, function);
    verify_function(l->ctx, function);
    function->value_type = before.value_type;
    function->traits = before.traits;
    memcpy(function->opcodes, before.opcodes, sizeof before.opcodes);
}

// `function` is null after a pass over the module.
static void print(Lowering *l, const Pass *pass, Symbol *function) {
    Text text = {.arena = arena_open(l->ctx->host)};
    text_format(&text, "; After %s\n", pass->name);
    llvm_write_lowered(l->module, function, l->target, &text);
    l->watch.print(text_str(&text).data, l->watch.user);
    arena_close(text.arena);
}

static void watch(Lowering *l, const Pass *pass, Symbol *function) {
    if (l->watch.prints_after[pass - passes])
        print(l, pass, function);
    if (!l->watch.verifies)
        return;
    l->ctx->verified_pass = pass->name;
    if (function) {
        verify_body(l, function);
    } else {
        FOR_EACH_SYMBOL (symbol, l->module)
            verify_body(l, symbol);
    }
    l->ctx->verified_pass = NULL;
}

_Static_assert(COUNT_OF(passes) <= PASS_LIMIT, "Watch has a flag for each pass");

// ---- Running

static void advance(Lowering *l, Symbol *function) {
    function_load(function);
    while (function->next_pass < l->next_pass) {
        const Pass *pass = &passes[function->next_pass++];
        if (!pass->on_function || !target_has(l->target, pass->feature))
            continue;
        if (!pass->traits || function->traits & pass->traits)
            pass->on_function(l, function);
        if (UNLIKELY(l->watch.verifies || l->watch.print))
            watch(l, pass, function);
    }
}

void lower_body(Lowering *l, Symbol *function) {
    if (function->pending_body)
        link_load(l->linker, function);
    advance(l, function);
}

void lower_all_bodies(Lowering *l) {
    link_load_all(l->linker);
    FOR_EACH_SYMBOL (function, l->module)
        if (symbol_is_function(function) && function_is_defined(function))
            advance(l, function);
}

static bool current_pass_has_work(void *lowering) {
    const Lowering *l = lowering;
    return passes[l->next_pass].needs_bodies(l);
}

void lower_module(Lowering *l) {
    FOR_EACH_ENTRY_POINT (function, l->module)
        l->has_graphics_stage |= function->entry_point->stage > STAGE_COMPUTE;
    for (; l->next_pass < COUNT_OF(passes); l->next_pass++) {
        const Pass *pass = &passes[l->next_pass];
        if (!pass->on_module || !target_has(l->target, pass->feature))
            continue;
        bool has_work =
            !pass->needs_bodies ||
            (pass->needs_bodies(l) && link_holds_for_reached(l->linker, current_pass_has_work, l));
        if (has_work && pass->needs_bodies)
            lower_all_bodies(l);
        if (has_work)
            pass->on_module(l);
        watch(l, pass, NULL);
    }
}

void lower_function(Lowering *l, Symbol *function) {
    advance(l, function);
    if (l->watch.verifies)
        check_contract(l, function);
}
