// Gives a function that takes pointers a copy for each set of roots that its callers pass. The
// copy takes only what is not known of the addresses, and its parameters join the calls'
// arguments as a phi does.
//
//   call @f(ptr %a_at_i)         call @f(i32 %i)        ; reaches %a
//   call @f(ptr %a_at_j)    =>   call @f(i32 %j)
//   call @f(ptr %b)              call @f.1()            ; reaches %b
//
// What a number may lead to depends on the entry point, so a function that has numbers also gets
// a copy for each of those.
#include "ir/analysis/dominators.h"
#include "ir/rewrite/clone.h"
#include "lower/logical/memory.h"

#include <stdlib.h>

typedef struct Instance Instance;

typedef struct Site {
    Instance *caller;
    Op *call;
} Site;

struct Instance {
    Resolver resolver;
    VEC(Site) sites;
};

typedef struct Original {
    Symbols callees;       // one for each call
    uint32_t callers_left; // the calls to it from functions that are not yet in order
    bool has_numbers;      // itself or in a callee
    VEC(Instance *) instances;
} Original;

typedef struct Instancer {
    Roots *roots;
    Context *ctx;
    Arena *arena;
    Original *originals; // by a symbol's index
    Symbols order;       // callers first
    StrMap by_key;
    VEC(uint64_t) key;
    VEC(Instance *) all;
} Instancer;

static Symbol *defined_callee(const Op *op) {
    Symbol *callee = op->code == OP_CALL ? call_callee(op) : NULL;
    return callee && function_is_defined(callee) ? callee : NULL;
}

static bool takes_pointers(const Symbol *function) {
    return function->value_type->traits & HAS_POINTER;
}

// ---- The order

static bool makes_or_takes_number(const Op *op) {
    return converts_pointer(op) || op->code == OP_INTTOPTR ||
           (is_access(op) && access_type(op)->traits & HAS_POINTER);
}

static uint32_t count_pointer_choices(const Op *op) {
    uint32_t count = op->code == OP_SELECT && type_is_pointer(op->type);
    for (uint32_t e = 0; e < op_edge_count(op); e++)
        for (uint32_t i = 0; i < op_edge(op, e)->arg_count; i++)
            count += type_is_pointer(op_edge(op, e)->args[i].value->type);
    return count;
}

static void survey(Instancer *in, Symbol *function) {
    Original *original = &in->originals[function->index];
    uint32_t choices = 0;
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP (op, block) {
            choices += count_pointer_choices(op);
            original->has_numbers |= makes_or_takes_number(op) || choices >= MOST_KNOWN_VARIABLES;
            Symbol *callee = defined_callee(op);
            if (!callee)
                continue;
            vec_push(in->arena, &original->callees, callee);
            in->originals[callee->index].callers_left++;
        }
    }
}

static void order_functions(Instancer *in, Module *module) {
    FOR_EACH_SYMBOL (function, module)
        if (symbol_is_function(function) && function_is_defined(function))
            survey(in, function);
    FOR_EACH_SYMBOL (function, module)
        if (symbol_is_function(function) && function_is_defined(function) &&
            !in->originals[function->index].callers_left)
            vec_push(in->arena, &in->order, function);
    for (uint32_t i = 0; i < in->order.count; i++) {
        const Symbols *callees = &in->originals[in->order.items[i]->index].callees;
        for (uint32_t k = 0; k < callees->count; k++)
            if (!--in->originals[callees->items[k]->index].callers_left)
                vec_push(in->arena, &in->order, callees->items[k]);
    }
    for (uint32_t i = in->order.count; i-- > 0;) {
        Original *original = &in->originals[in->order.items[i]->index];
        for (uint32_t k = 0; k < original->callees.count; k++)
            original->has_numbers |= in->originals[original->callees.items[k]->index].has_numbers;
    }
}

// ---- Choosing an instance

static Instance *add_instance(Instancer *in, Symbol *function, Scope *scope) {
    Instance *instance = NEW(in->roots->arena, Instance);
    instance->resolver = (Resolver){{in->roots, function, scope, in->arena}, in->ctx};
    vec_push(in->roots->arena, &in->originals[function->index].instances, instance);
    return instance;
}

static int compare_words(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

static void add_to_key(Instancer *in, const Address *address) {
    Arena *arena = in->roots->arena;
    vec_push(arena, &in->key, (uint64_t)address->memories << 32 | address->root_count);
    uint32_t first = in->key.count;
    for (uint32_t i = 0; i < address->root_count; i++)
        vec_push(arena, &in->key, address->roots[i]->id);
    qsort(in->key.items + first, address->root_count, sizeof(uint64_t), compare_words);
}

static void note_call(Instancer *in, Instance *caller, Op *call, Symbol *callee) {
    Addresses *a = &caller->resolver.a;
    Arena *arena = in->roots->arena;
    bool has_numbers = in->originals[callee->index].has_numbers;
    in->key.count = 0;
    vec_push(arena, &in->key, callee->index);
    for (uint32_t i = 0; i < call_arg_count(call); i++) {
        if (!type_is_pointer(call_arg(call, i)->type))
            continue;
        const Address *address = address_of(a, call_arg(call, i), call);
        add_to_key(in, address);
        has_numbers |= address->memories != 0;
    }
    Scope *scope = has_numbers ? a->scope : NULL;
    vec_push(arena, &in->key, KEY(scope));
    Str key = {(const char *)in->key.items, in->key.count * sizeof(uint64_t)};
    Instance *instance = strmap_get(&in->by_key, key).pointer;
    if (!instance) {
        instance = add_instance(in, callee, scope);
        strmap_slot(arena, &in->by_key, arena_copy_str(arena, key))->pointer = instance;
    }
    vec_push(arena, &instance->sites, (Site){caller, call});
}

// ---- Copying

static Op *alloca_behind(Value *pointer) {
    Op *op = value_as_op(pointer);
    while (op && (op->code == OP_GEP || op->code == OP_ADDRSPACECAST))
        op = value_as_op(op_operand(op, 0));
    return op && op->code == OP_ALLOCA ? op : NULL;
}

// No two copies run at once. If they pass the same roots on, they can share their callees too.
static void share_passed_allocas(Instancer *in, Symbol *function) {
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP (op, block) {
            for (uint32_t i = 0; defined_callee(op) && i < call_arg_count(op); i++) {
                Op *alloca = alloca_behind(call_arg(op, i));
                if (!alloca || holds_reference(in->ctx, alloca->element_type))
                    continue;
                Type *type = root_of_alloca(in->roots, function, alloca)->declared;
                Symbol *global =
                    module_add(function->module, OP_GLOBAL, STR(""), type, SPACE_PRIVATE);
                global->initializer = const_undef(in->ctx, type);
                global->op->alignment = alloca->alignment;
                global->op->origin = alloca->origin;
                op_replace(in->ctx, alloca, symbol_value(global));
            }
        }
    }
}

static Symbol *copy_function(Instancer *in, Symbol *model) {
    Context *ctx = in->ctx;
    if (ctx->op_budget <= model->value_count)
        fail_at(ctx, model->op,
                "the copies of '%.*s' have more instructions than Spry's limit for this input" NOTE
                "Vulkan needs one for each set of objects that the function is given pointers to",
                STR_ARG(symbol_name(model)));
    ctx->op_budget -= model->value_count;
    Symbol *copy = module_add(model->module, OP_FUNC, symbol_name(model), model->value_type,
                              model->address.type->number);
    copy->linkage = LINKAGE_INTERNAL;
    copy->convention = model->convention;
    copy->attributes = model->attributes;
    copy->next_pass = model->next_pass;
    copy->op->origin = model->op->origin;
    copy->op->location = model->op->location;
    Cloner cloner = {ctx, .arena = arena_open(ctx->host)};
    clone_blocks(&cloner, function_body(model), function_body(copy), NULL);
    clone_finish(&cloner);
    arena_close(cloner.arena);
    function_refresh(copy);
    return copy;
}

// ---- Parameters

// Those of parameters go, since positions change.
static Attr *own_attributes(Context *ctx, Attr *attributes) {
    Attr *own = attributes_at(attributes, ATTRIBUTES_OF_FUNCTION);
    return own ? attr_array(ctx, 1, &own) : NULL;
}

// The pointers stay in the first block until nothing needs their addresses.
static Address *receive_parts(Instancer *in, Instance *instance) {
    Addresses *a = &instance->resolver.a;
    Block *entry = function_body(a->function)->first;
    Builder b = builder_before(a->function, entry->first);
    uint32_t count = entry->arg_count;
    Address *params = NEW_ARRAY(in->arena, Address, count);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; type_is_pointer(entry->args[i]->type) && k < instance->sites.count;
             k++) {
            const Site *site = &instance->sites.items[k];
            widen_address(
                a, &params[i],
                address_of(&site->caller->resolver.a, call_arg(site->call, i), site->call),
                site->call);
        }
        for (Part part = 0; part < PART_COUNT; part++)
            if (address_has_part(&params[i], part))
                params[i].parts[part] =
                    build_block_arg(&b, entry, address_part_type(in->roots, part));
    }
    VEC(Type *) types = {0};
    for (uint32_t i = 0; i < entry->arg_count; i++)
        if (!type_is_pointer(entry->args[i]->type))
            vec_push(in->arena, &types, entry->args[i]->type);
    a->function->value_type =
        type_function(in->ctx, a->function->value_type->element, types.count, types.items, false);
    a->function->attributes = own_attributes(in->ctx, a->function->attributes);
    return params;
}

static void pass_parts(Instancer *in, const Site *site, const Symbol *callee,
                       const Address *params) {
    Addresses *a = &site->caller->resolver.a;
    Op *call = site->call;
    Builder b = builder_before(a->function, call);
    uint32_t count = call_arg_count(call);
    VEC(Value *) operands = {0};
    vec_push(in->arena, &operands, op_operand(call, 0));
    for (uint32_t i = 0; i < count; i++)
        if (!type_is_pointer(call_arg(call, i)->type))
            vec_push(in->arena, &operands, call_arg(call, i));
    for (uint32_t i = 0; i < count; i++)
        for (Part part = 0; part < PART_COUNT; part++)
            if (address_has_part(&params[i], part))
                vec_push(in->arena, &operands,
                         part_within(a, &b, &params[i], call_arg(call, i), part));
    for (uint32_t i = 1 + count; i < call->operand_count; i++)
        vec_push(in->arena, &operands, op_operand(call, i));
    op_set_operands(in->ctx, call, operands.count, operands.items);
    call->function_type = callee->value_type;
    op_extra(call)->attributes = own_attributes(in->ctx, op_extra(call)->attributes);
}

// ---- Driving

static void trace_instance(Instancer *in, Instance *instance, bool has_calls) {
    Symbol *function = instance->resolver.a.function;
    Address *params = takes_pointers(function) ? receive_parts(in, instance) : NULL;
    for (uint32_t i = 0; i < instance->sites.count; i++) {
        use_set(&instance->sites.items[i].call->operands[0], symbol_value(function));
        if (params)
            pass_parts(in, &instance->sites.items[i], function, params);
    }
    trace_pointers(&instance->resolver, params);
    vec_push(in->roots->arena, &in->all, instance);
    if (!has_calls)
        return;
    remove_unreachable_blocks(function);
    FOR_EACH_BLOCK (block, function_body(function))
        FOR_EACH_OP (op, block)
            if (defined_callee(op))
                note_call(in, instance, op, defined_callee(op));
}

static void trace_instances(Instancer *in, Symbol *function) {
    const Original *original = &in->originals[function->index];
    if (!original->instances.count) {
        function_forget_dominators(function);
        region_clear(in->ctx, function_body(function));
    }
    if (original->instances.count > 1 && original->callees.count)
        share_passed_allocas(in, function);
    for (uint32_t i = 1; i < original->instances.count; i++)
        original->instances.items[i]->resolver.a.function = copy_function(in, function);
    for (uint32_t i = 0; i < original->instances.count; i++)
        trace_instance(in, original->instances.items[i], original->callees.count);
}

static Type *choose_number_type(const Lowering *l) {
    const Layout *layout = &l->module->layout;
    bool is_wide = target_has(l->target, DEVICE_ADDRESSES) || layout_pointer_bits(layout, 0) > 32;
    for (uint32_t i = 0; i < layout->rules.count; i++)
        is_wide |= layout->rules.items[i].kind == 'p' && layout->rules.items[i].pointer_bits > 32;
    return is_wide ? l->ctx->i64 : l->ctx->i32;
}

void resolve_functions(Roots *roots) {
    Module *module = roots->l->module;
    Instancer in = {roots, module->ctx, arena_open(module->ctx->host)};
    roots->null.memory = MEMORY_NULL;
    roots->number.kind = ROOT_NUMBER;
    roots->device.kind = ROOT_DEVICE;
    roots->number_type = choose_number_type(roots->l);
    in.originals = NEW_ARRAY(in.arena, Original, module->symbol_count);
    order_functions(&in, module);
    Scope *scopes = NEW_ARRAY(in.arena, Scope, in.order.count);
    uint32_t scope_count = 0;
    FOR_EACH_ENTRY_POINT (entry, module)
        add_instance(&in, entry,
                     in.originals[entry->index].has_numbers ? &scopes[scope_count++] : NULL);
    for (uint32_t i = 0; i < in.order.count; i++)
        trace_instances(&in, in.order.items[i]);
    pool_escapes(roots, scopes, scope_count);
    for (uint32_t i = 0; i < in.all.count; i++)
        resolve_pointers(&in.all.items[i]->resolver);
    move_uses_to_pools(roots);
    arena_close(in.arena);
}
