// Makes a work-group array of no length, as CUDA's `extern __shared__`, the last argument of each
// kernel that can reach it. Only such an argument gets its size from the host. All these arrays
// start at the same address.
//
//   @s = external addrspace(3) global [0 x i32]
//   define spir_kernel void @k() {            =>   define spir_kernel void @k(ptr addrspace(3) %s)
//   {
//     store i32 1, ptr addrspace(3) @s               store i32 1, ptr addrspace(3) %s
//
// For the functions that it calls, the kernel leaves the address in a work-group variable.
#include "intrinsics/ids.gen.h"
#include "intrinsics/intrinsics.h"
#include "ir/cleanup.h"
#include "lower/lower.h"

typedef struct Rewrite {
    Lowering *l;
    Symbol *slot; // holds the address; null until a function needs it
    Symbol *function;
    Value *address; // in that function; null until it is needed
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

static Builder builder_at_start(Symbol *function) {
    return builder_before(function, function_body(function)->first->first);
}

static Value *add_parameter(Lowering *l, Symbol *kernel) {
    const Type *old = kernel->value_type;
    Type **params = NEW_ARRAY(l->arena, Type *, old->count + 1);
    copy_bytes(params, old->members, old->count * sizeof(Type *));
    params[old->count] = l->ctx->pointers[SPACE_LOCAL];
    kernel->value_type = type_function(l->ctx, old->element, old->count + 1, params, false);
    Builder b = builder_at_start(kernel);
    return build_block_arg(&b, b.block, params[old->count]);
}

static Value *load_address(Rewrite *r) {
    Context *ctx = r->l->ctx;
    Type *pointer = ctx->pointers[SPACE_LOCAL];
    if (!r->slot) {
        r->slot = module_add(r->l->module, OP_GLOBAL, STR("dynamic.local"), pointer, SPACE_LOCAL);
        r->slot->linkage = LINKAGE_INTERNAL;
        r->slot->initializer = const_poison(ctx, pointer);
    }
    Builder b = builder_at_start(r->function);
    return &build_load(&b, pointer, symbol_value(r->slot), 0)->value;
}

static void replace_use(Use *use, void *rewrite) {
    Rewrite *r = rewrite;
    if (!use->value || !is_dynamic_array(value_as_symbol(use->value)))
        return;
    if (use->user->code == OP_DEBUG) {
        use_set(use, &const_poison(r->l->ctx, use->value->type)->value);
        return;
    }
    if (!r->address)
        r->address = load_address(r);
    use_set(use, r->address);
}

static void replace_uses(Rewrite *r, Symbol *function, const Map *extended) {
    expand_constants(r->l, function);
    r->function = function;
    r->address = is_kernel(function) ? add_parameter(r->l, function) : NULL;
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP (op, block) {
            const Symbol *callee = op->code == OP_CALL ? resolved_callee(op) : NULL;
            if (callee && map_get(extended, KEY(callee)).number)
                fail_at(r->l->ctx, op,
                        "'%.*s' uses local memory whose size the host sets, so it cannot be "
                        "called" NOTE "move the kernel's body to a function",
                        STR_ARG(symbol_name(callee)));
            visit_uses(op, replace_use, r);
        }
    }
}

// The first work-item stores it, and the others wait.
static void publish_address(Symbol *kernel, Symbol *slot) {
    Builder b = builder_at_start(kernel);
    Block *entry = b.block;
    while (b.before->code == OP_ALLOCA)
        b.before = b.before->next;
    Block *rest = build_split(&b), *wait = build_block(&b), *store = build_block(&b);
    Symbol *query =
        intrinsic_declare(kernel->module, INTRINSIC_spv_thread_id_in_group, 1, &b.ctx->i32);
    Value *ids = build_zero(&b, b.ctx->i32);
    for (uint32_t i = 0; i < 3; i++) {
        Value *dimension = build_int(&b, b.ctx->i32, i);
        ids = build_binary(&b, OP_OR, ids, &build_call(&b, query, 1, &dimension)->value);
    }
    build_cond_branch(&b, build_compare(&b, ICMP_EQ, ids, build_zero(&b, ids->type)), store, wait);
    builder_move_to_end(&b, store);
    build_store(&b, &entry->args[entry->arg_count - 1]->value, symbol_value(slot), 0);
    build_branch(&b, wait, 0, NULL);
    builder_move_to_end(&b, wait);
    uint32_t barrier = INTRINSIC_spv_group_memory_barrier_with_group_sync;
    build_call(&b, intrinsic_declare(kernel->module, barrier, 0, NULL), 0, NULL);
    build_branch(&b, rest, 0, NULL);
}

static Symbols find_arrays(Lowering *l) {
    Symbols arrays = {0};
    FOR_EACH_SYMBOL (symbol, l->module)
        if (is_dynamic_array(symbol))
            vec_push(l->arena, &arrays, symbol);
    return arrays;
}

static void remove_arrays(Lowering *l) {
    Symbols symbols = find_arrays(l);
    uint32_t count = symbols.count;
    add_dependents(l, &symbols);
    if (symbols.count > count)
        fail_at(l->ctx, symbols.items[count]->op,
                "a constant of '%.*s' holds the address of a local array of no length, which is "
                "known only when a kernel starts",
                STR_ARG(symbol_name(symbols.items[count])));
    for (uint32_t i = 0; i < count; i++)
        symbol_remove(symbols.items[i]);
}

void lower_dynamic_local_memory(Lowering *l) {
    Symbols users = find_arrays(l);
    if (!users.count)
        return;
    for (uint32_t i = 0; i < users.count; i++)
        users.items[i]->linkage = LINKAGE_INTERNAL;
    stop_exporting(l, &users, "local memory that only this module's kernels are given");
    Map kernels = {0};
    for (uint32_t i = 0; i < users.count; i++)
        map_slot(l->arena, &kernels, KEY(users.items[i]))->number = is_kernel(users.items[i]);
    Rewrite r = {.l = l};
    for (uint32_t i = 0; i < users.count; i++)
        if (symbol_is_function(users.items[i]))
            replace_uses(&r, users.items[i], &kernels);
    remove_arrays(l);
    if (!r.slot)
        return;
    Symbols readers = {0};
    vec_push(l->arena, &readers, r.slot);
    add_dependents(l, &readers);
    for (uint32_t i = 0; i < readers.count; i++)
        if (is_kernel(readers.items[i]))
            publish_address(readers.items[i], r.slot);
}
