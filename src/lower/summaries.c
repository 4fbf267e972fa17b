// Passes facts from callees to callers. A function is visited again only when it gains one.
#include "lower/summaries.h"

typedef VEC(uint32_t) Indices;

uint32_t *summarize_functions(Module *module, Arena *arena, uint32_t (*facts_of)(const Op *)) {
    uint32_t *facts = NEW_ARRAY(arena, uint32_t, module->symbol_count);
    Indices *callers = NEW_ARRAY(arena, Indices, module->symbol_count);
    Indices changed = {0};
    FOR_EACH_SYMBOL (function, module) {
        if (!symbol_is_function(function))
            continue;
        FOR_EACH_BLOCK (block, function_body(function)) {
            FOR_EACH_OP (op, block) {
                facts[function->index] |= facts_of(op);
                const Symbol *callee = op->code == OP_CALL ? call_callee(op) : NULL;
                if (callee && function_is_defined(callee))
                    vec_push(arena, &callers[callee->index], function->index);
            }
        }
        if (facts[function->index])
            vec_push(arena, &changed, function->index);
    }
    while (changed.count) {
        uint32_t callee = vec_pop(&changed);
        for (uint32_t i = 0; i < callers[callee].count; i++) {
            uint32_t caller = callers[callee].items[i];
            if (facts[callee] & ~facts[caller])
                vec_push(arena, &changed, caller);
            facts[caller] |= facts[callee];
        }
    }
    return facts;
}
