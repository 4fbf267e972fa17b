// Makes a work-group array of no length, as CUDA's `extern __shared__`, the last parameter of each
// kernel and function that can reach it. Only a kernel's argument gets its size from the host. All
// these arrays start at the same address.
//
//   @s = external addrspace(3) global [0 x i32]
//   define spir_kernel void @k() {        =>   define spir_kernel void @k(ptr addrspace(3) %s) {
//     store i32 1, ptr addrspace(3) @s           store i32 1, ptr addrspace(3) %s
#include "ir/rewrite/cleanup.h"
#include "lower/lower.h"

typedef struct Rewrite {
    Lowering *l;
    Map old_types;  // of the symbols that lead to an array
    Map checked;    // constants
    Value *address; // the parameter of the function being rewritten
} Rewrite;

static bool is_dynamic_array(const Symbol *symbol) {
    return symbol && symbol->op->code == OP_GLOBAL && symbol->address.type->number == SPACE_LOCAL &&
           symbol->value_type->kind == TYPE_ARRAY && symbol->value_type->number == 0;
}

bool has_dynamic_local_memory(const Lowering *l) {
    FOR_EACH_SYMBOL (symbol, l->module)
        if (is_dynamic_array(symbol))
            return true;
    return false;
}

static void refuse_addresses(Rewrite *r, const Op *user, Attr *constant) {
    if (!constant || !(constant->flags & HAS_ADDRESS) ||
        map_slot(r->l->arena, &r->checked, KEY(constant))->number++)
        return;
    const Symbol *symbol = value_as_symbol(&constant->value);
    if (symbol && map_get(&r->old_types, KEY(symbol)).pointer)
        fail_at(r->l->ctx, user,
                "'%.*s' cannot be used in this way, because it depends on local memory whose size "
                "the host sets" NOTE "pass the array's address as an argument",
                STR_ARG(symbol_name(symbol)));
    for (uint32_t i = 0; !symbol && constant->payload == PAYLOAD_ITEMS && i < constant->count; i++)
        refuse_addresses(r, user, constant->items[i]);
}

static void add_parameter(Lowering *l, Symbol *function) {
    Type *pointer = l->ctx->pointers[SPACE_LOCAL];
    function->value_type = with_extra_param(l, function->value_type, pointer);
    Builder b = {.ctx = l->ctx, .function = function};
    build_block_arg(&b, function_body(function)->first, pointer);
}

static void replace_use(Use *use, void *rewrite) {
    Rewrite *r = rewrite;
    if (!use->value)
        return;
    if (is_dynamic_array(value_as_symbol(use->value)))
        use_set(use, r->address);
    else if (use->user->code != OP_DEBUG)
        refuse_addresses(r, use->user, value_as_constant(use->value));
}

static void rewrite_op(Rewrite *r, Op *op) {
    Symbol *callee = op->code == OP_CALL ? resolved_callee(op) : NULL;
    const Type *old = callee ? map_get(&r->old_types, KEY(callee)).pointer : NULL;
    if (!old || old != op->function_type || old->flags & TYPE_IS_VARARG) {
        visit_uses(op, replace_use, r);
        return;
    }
    for (uint32_t i = 1; i < op->operand_count; i++)
        replace_use(&op->operands[i], r);
    call_with_extra_arg(r->l, op, callee, r->address);
}

static void rewrite_function(Rewrite *r, Symbol *function) {
    const Block *entry = function_body(function)->first;
    r->address = &entry->args[entry->arg_count - 1]->value;
    FOR_EACH_BLOCK (block, function_body(function))
        FOR_EACH_OP (op, block)
            rewrite_op(r, op);
}

void lower_dynamic_local_memory(Lowering *l) {
    Symbols users = {0};
    FOR_EACH_SYMBOL (symbol, l->module) {
        if (is_dynamic_array(symbol)) {
            vec_push(l->arena, &users, symbol);
            symbol->linkage = LINKAGE_INTERNAL;
        }
    }
    if (!users.count)
        return;
    stop_exporting(l, &users, "local memory that only this module's kernels are given");
    Rewrite r = {.l = l};
    for (uint32_t i = 0; i < users.count; i++) {
        Symbol *user = users.items[i];
        map_slot(l->arena, &r.old_types, KEY(user))->pointer = user->value_type;
        if (symbol_is_function(user))
            add_parameter(l, user);
    }
    for (uint32_t i = 0; i < users.count; i++) {
        Symbol *user = users.items[i];
        if (symbol_is_function(user))
            rewrite_function(&r, user);
        else if (is_dynamic_array(user))
            symbol_remove(user);
        else if (user->op->code == OP_GLOBAL)
            refuse_addresses(&r, user->op, user->initializer);
    }
}
