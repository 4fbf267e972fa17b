// Finds the addresses that constants, operations and symbols lead to.
#include "ir/analysis/reach.h"

#include "ir/rewrite/cleanup.h"

// LIMIT_NESTING bounds the depth of a constant.
void reach_value(Reach *r, Value *value) {
    const Attr *constant = value ? value_as_constant(value) : NULL;
    if (!constant || !(constant->flags & HAS_ADDRESS) ||
        map_slot(r->arena, &r->seen, KEY(constant))->number++)
        return;
    if (constant->code == ATTR_ADDRESS)
        vec_push(r->arena, &r->symbols, value_as_symbol(value));
    else if (constant->payload == PAYLOAD_ITEMS)
        for (uint32_t i = 0; i < constant->count; i++)
            reach_value(r, (Value *)constant->items[i]);
}

static void reach_use(Use *use, void *r) {
    reach_value(r, use->value);
}

void reach_inside(Reach *r, const Symbol *symbol) {
    reach_value(r, (Value *)symbol->initializer);
    FOR_EACH_BLOCK (block, function_body(symbol))
        FOR_EACH_OP (op, block)
            visit_uses(op, reach_use, r);
}

bool is_reached(const Reach *r, const Symbol *symbol) {
    return map_get(&r->seen, KEY(symbol)).number != 0;
}
