// Removes the addresses of the functions of OpenCL C's closures, which it calls blocks. Clang
// stores the function in the closure's literal but calls it directly, so nothing calls through that
// field unless there are function pointers.
//
//   store ptr addrspace(4) addrspacecast (ptr @__f_block_invoke), ptr %field   =>   store null
#include "lower/lower.h"

static bool is_closure_function(const Symbol *symbol) {
    return symbol && symbol_is_function(symbol) && str_starts_with(symbol_name(symbol), "__") &&
           str_contains(symbol_name(symbol), "_block_invoke");
}

static bool keeps_addresses(const Lowering *l) {
    return target_allows(l->target, SPV_INTEL_function_pointers);
}

static void clear_global_literal(Lowering *l, Symbol *global) {
    enum { SIZE, ALIGNMENT, FUNCTION, FIELD_COUNT };
    const Attr *literal = global->initializer;
    if (!attr_is(literal, ATTR_AGGREGATE) || literal->count != FIELD_COUNT)
        return;
    Attr *field = literal->items[FUNCTION], *address = field;
    while (address->code == ATTR_EXPRESSION)
        address = address->items[0];
    if (!is_closure_function(value_as_symbol(&address->value)))
        return;
    Attr *fields[] = {literal->items[SIZE], literal->items[ALIGNMENT],
                      const_zero(l->ctx, field->type)};
    global->initializer = const_aggregate(l->ctx, literal->type, fields);
}

static void lower_cast(Lowering *l, Op *cast) {
    for (Use *use = cast->first_use, *next; use; use = next) {
        next = use->next;
        if (use->user->code == OP_STORE && !keeps_addresses(l))
            use_set(use, &const_zero(l->ctx, cast->type)->value);
    }
    if (!cast->first_use)
        op_erase(l->ctx, cast);
}

void lower_closures(Lowering *l, Symbol *function) {
    if (!l->has_closures)
        return;
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP_SAFE (op, block) {
            if ((op->code != OP_ADDRSPACECAST && op->code != OP_BITCAST) ||
                !is_closure_function(value_as_symbol(op_operand(op, 0))))
                continue;
            if (op->type == op_operand(op, 0)->type)
                op_replace(l->ctx, op, op_operand(op, 0));
            else
                lower_cast(l, op);
        }
    }
}

void clear_closure_literals(Lowering *l) {
    FOR_EACH_SYMBOL (symbol, l->module) {
        l->has_closures |= is_closure_function(symbol);
        if (symbol->op->code == OP_GLOBAL && !keeps_addresses(l))
            clear_global_literal(l, symbol);
    }
}
