// Gives a kernel's flat and generic pointer arguments the global address space, which is the only
// one that a host can pass for them.
//
//   define spir_kernel void @k(ptr %p)   =>   define spir_kernel void @k(ptr addrspace(1) %g)
//                                               %p = addrspacecast ptr addrspace(1) %g to ptr
//
// A function may pass a kernel any pointer, so calls go to a body that keeps the old type.
#include "lower/builtins/call.h"

// The device, not the host, passes a block to the kernel that clang wraps it in.
static bool is_started_by_host(const Symbol *symbol) {
    return symbol_is_function(symbol) && is_kernel(symbol) &&
           !str_contains(symbol_name(symbol), "_block_invoke");
}

static bool must_be_global(const Symbol *kernel, uint32_t position) {
    const Type *type = kernel->value_type->members[position];
    return type_is_pointer(type) &&
           (type->number == SPACE_PRIVATE || type->number == SPACE_GENERIC) &&
           !byval_type(kernel, position);
}

static bool needs_new_type(const Symbol *symbol) {
    for (uint32_t i = 0; is_started_by_host(symbol) && i < symbol->value_type->count; i++)
        if (must_be_global(symbol, i))
            return true;
    return false;
}

bool has_kernel_pointers_to_lower(const Lowering *l) {
    FOR_EACH_SYMBOL (symbol, l->module)
        if (needs_new_type(symbol))
            return true;
    return false;
}

// No pass can follow a pointer that arrives inside another value.
static bool takes_hidden_pointer(Lowering *l, const Symbol *kernel) {
    for (uint32_t i = 0; i < kernel->value_type->count; i++) {
        Type *type = kernel->value_type->members[i];
        if (type_is_pointer(type))
            type = byval_type(kernel, i);
        if (type && holds_flat_pointer(l, type))
            return true;
    }
    return false;
}

static Symbol *split_off_body(Lowering *l, Symbol *kernel) {
    Symbol *body = move_body(l, kernel);
    Block *entry = function_add_entry(l->ctx, kernel);
    Builder b = {.ctx = l->ctx, .function = kernel, .block = entry, .origin = kernel->op->origin};
    for (uint32_t i = 0; i < entry->arg_count; i++)
        entry->args[i]->name = function_body(body)->first->args[i]->name;
    build_call(&b, body, entry->arg_count, (Value *const *)entry->args);
    build_return(&b, NULL);
    return body;
}

static void redirect_calls(Lowering *l, Symbol *caller, Map *bodies) {
    // The caller's own blocks may move to a new function meanwhile.
    FOR_EACH_BLOCK (block, function_body(caller)) {
        FOR_EACH_OP (op, block) {
            Symbol *kernel = op->code == OP_CALL ? resolved_callee(op) : NULL;
            if (!kernel || !needs_new_type(kernel))
                continue;
            MapValue *body = map_slot(l->arena, bodies, KEY(kernel));
            if (!body->pointer)
                body->pointer = split_off_body(l, kernel);
            use_set(&op->operands[0], symbol_value(body->pointer));
            op_extra(op)->convention = CONVENTION_SPIR_FUNC;
            function_note_op(l->ctx, op_parent(op)->symbol, op);
        }
    }
}

static void make_params_global(Lowering *l, Symbol *kernel) {
    const Type *old = kernel->value_type;
    Block *entry = function_body(kernel)->first;
    Builder b = builder_before(kernel, entry->first);
    Type **types = NEW_ARRAY(l->arena, Type *, old->count);
    for (uint32_t i = 0; i < old->count; i++) {
        Value *param = &entry->args[i]->value;
        if (must_be_global(kernel, i)) {
            Value *unset = build_poison(&b, l->ctx->pointers[SPACE_GLOBAL]);
            Op *cast = build_op(&b, OP_ADDRSPACECAST, param->type, NULL, 1, &unset);
            value_replace_uses(param, &cast->value);
            param->type = unset->type;
            use_set(&cast->operands[0], param);
            if (!cast->first_use)
                op_erase(l->ctx, cast);
        }
        types[i] = param->type;
    }
    kernel->value_type =
        type_function(l->ctx, old->element, old->count, types, old->flags & TYPE_IS_VARARG);
}

// Another machine's code in another module may pass any address.
static bool shares_flat_pointers(Lowering *l, const Symbol *symbol) {
    return is_other_machine(l->target->machine) && !l->is_whole_program &&
           symbol_is_function(symbol) && !symbol->is_intrinsic && !symbol_is_local(symbol) &&
           !is_repeated_elsewhere(symbol) && holds_flat_pointer(l, symbol->value_type) &&
           !builtin_named_by(l, symbol);
}

void find_flat_arguments(Lowering *l) {
    FOR_EACH_SYMBOL (symbol, l->module)
        if (is_started_by_host(symbol) ? takes_hidden_pointer(l, symbol)
                                       : shares_flat_pointers(l, symbol))
            l->is_flat = true;
}

void lower_kernel_pointers(Lowering *l) {
    Map bodies = {0};
    l->has_flat_kernels = true;
    FOR_EACH_SYMBOL (symbol, l->module)
        if (symbol_is_function(symbol) && function_has_op(symbol, OP_CALL))
            redirect_calls(l, symbol, &bodies);
    FOR_EACH_SYMBOL (symbol, l->module)
        if (needs_new_type(symbol))
            make_params_global(l, symbol);
}
