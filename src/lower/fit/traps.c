// Makes llvm.trap end the work-item, which SPIR-V can do only by returning from the kernel.
//
// A function that may trap and has callers gets one more parameter: the address of a flag. A trap
// sets the flag and returns, and each caller that finds it set returns too. If the function is also
// reached from outside, its symbol keeps its type, and passes a flag of its own to the new body.
// An indirect call that may reach such a function compares the address, and calls it directly.
//
// A CPU's driver may resume all work-items after a barrier, even those that have returned. So the
// flag is tested after each barrier too, and is volatile then, as the driver must not reason it
// away.
//
// In a large module, only the bodies that lead to a trap or follow from one are loaded.
//
//   call void @fail()            =>   call void @fail(ptr %flag)
//                                     if (load %flag) ret void
//   define void @fail() {             define void @fail(ptr %flag) {
//     call void @llvm.trap()            store i32 1, ptr %flag
//     unreachable                       ret void
#include "ir/analysis/reach.h"
#include "ir/rewrite/cleanup.h"
#include "lower/expand/expansion.h"
#include "target/grammar.h"

typedef struct Trapper {
    Ops calls;     // to the function
    bool may_trap; // or return after a barrier
    bool is_searched, is_noted;
    Symbols callers; // while bodies are pending
    Symbol *body;    // the function that has the flag, if it is a parameter
    Value *flag;
} Trapper;

typedef struct Traps {
    Lowering *l;
    Arena *arena;
    Map trappers; // from a symbol
    Ops traps;
    Symbols trapping;
    Reach taken;        // the symbols whose addresses are used, other than to call them
    Map indirect_calls; // from a function type to Calls
    Trapper *caller;    // whose calls are being rewritten
    bool has_barriers;
} Traps;

bool is_trap(const Symbol *symbol) {
    return symbol->intrinsic == INTRINSIC_trap || symbol->intrinsic == INTRINSIC_ubsantrap ||
           symbol->intrinsic == INTRINSIC_spv_abort;
}

static bool has_traps(const Lowering *l) {
    FOR_EACH_SYMBOL (symbol, l->module)
        if (is_trap(symbol) || is_abort(symbol))
            return true;
    return false;
}

static Symbol *function_of(const Op *op) {
    return op_parent(op)->symbol;
}

static Trapper *trapper_of(Traps *t, const Symbol *function) {
    MapValue *slot = map_slot(t->arena, &t->trappers, KEY(function));
    if (!slot->pointer)
        slot->pointer = NEW(t->arena, Trapper);
    return slot->pointer;
}

static Ops *indirect_calls_of(Traps *t, Type *function_type) {
    MapValue *slot = map_slot(t->arena, &t->indirect_calls, KEY(function_type));
    if (!slot->pointer)
        slot->pointer = NEW(t->arena, Ops);
    return slot->pointer;
}

static void note_addresses(Use *use, void *traps) {
    Traps *t = traps;
    if (use->user->code != OP_CALL || use != use->user->operands || !resolved_callee(use->user))
        reach_value(&t->taken, use->value);
}

static void note_op(Traps *t, Op *op) {
    visit_uses(op, note_addresses, t);
    if (op->code != OP_CALL)
        return;
    Symbol *callee = resolved_callee(op);
    if (!callee) {
        Ops *indirect = indirect_calls_of(t, op->function_type);
        vec_push(t->arena, indirect, op);
    } else if (is_trap(callee)) {
        vec_push(t->arena, &t->traps, op);
    } else {
        Ops *calls = &trapper_of(t, callee)->calls;
        vec_push(t->arena, calls, op);
    }
}

static void note_as_caller(void *traps, Symbol *function) {
    Traps *t = traps;
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP (op, block) {
            Symbol *callee = op->code == OP_CALL ? resolved_callee(op) : NULL;
            Symbols *callers = callee ? &trapper_of(t, callee)->callers : NULL;
            if (callers && (!callers->count || vec_last(callers) != function))
                vec_push(t->arena, callers, function);
        }
    }
}

static void note_body(Traps *t, Symbol *function) {
    Trapper *trapper = trapper_of(t, function);
    if (trapper->is_noted || !symbol_is_function(function) || !function_is_defined(function))
        return;
    trapper->is_noted = true;
    lower_body(t->l, function);
    FOR_EACH_BLOCK (block, function_body(function))
        FOR_EACH_OP (op, block)
            note_op(t, op);
}

static void note_callers(Traps *t, const Symbol *function) {
    const Symbols *callers = &trapper_of(t, function)->callers;
    for (uint32_t i = 0; i < callers->count; i++)
        note_body(t, callers->items[i]);
}

static void mark_trapping(Traps *t, Symbol *function) {
    if (!trapper_of(t, function)->may_trap)
        vec_push(t->arena, &t->trapping, function);
    trapper_of(t, function)->may_trap = true;
}

// Returns the direct call that runs in place of `call` when its callee is `function`.
static Op *add_direct_call(Traps *t, Op *call, Symbol *function) {
    Builder b = builder_before(function_of(call), call);
    Block *join = block_split(b.ctx, call->block, call->next);
    Block *indirect = build_split(&b), *direct = build_block(&b);
    Value *callee = op_operand(call, 0);
    Value *address = build_cast(&b, OP_ADDRSPACECAST, symbol_value(function), callee->type);
    build_cond_branch(&b, build_compare(&b, ICMP_EQ, callee, address), direct, indirect);
    if (op_has_result(call))
        value_replace_uses(&call->value, build_block_arg(&b, join, call->type));
    builder_move_to_end(&b, indirect);
    build_branch(&b, join, join->arg_count, (Value *[]){&call->value});

    Value **args = NEW_ARRAY(t->arena, Value *, call_arg_count(call));
    for (uint32_t i = 0; i < call_arg_count(call); i++)
        args[i] = call_arg(call, i);
    builder_move_to_end(&b, direct);
    Op *copy = build_call(&b, function, call_arg_count(call), args);
    op_extra(copy)->attributes = op_extra(call)->attributes;
    build_branch(&b, join, join->arg_count, (Value *[]){&copy->value});
    return copy;
}

// Last first, so that no operation is moved by more than one split of its block.
static void add_direct_calls(Traps *t, Symbol *function) {
    Ops *indirect = indirect_calls_of(t, function->value_type);
    for (uint32_t i = indirect->count; i-- > 0;) {
        Op *direct = add_direct_call(t, indirect->items[i], function);
        Ops *calls = &trapper_of(t, function)->calls;
        vec_push(t->arena, calls, direct);
    }
}

static void mark_callers(Traps *t, uint32_t first) {
    for (uint32_t i = first; i < t->trapping.count; i++) {
        Trapper *callee = trapper_of(t, t->trapping.items[i]);
        note_callers(t, t->trapping.items[i]);
        if (is_reached(&t->taken, t->trapping.items[i]))
            add_direct_calls(t, t->trapping.items[i]);
        for (uint32_t k = 0; k < callee->calls.count; k++)
            mark_trapping(t, function_of(callee->calls.items[k]));
    }
}

// Whether some bodies are pending, and no call can arise or be hidden in one.
static bool can_load_on_demand(const Lowering *l) {
    bool has_pending = false;
    FOR_EACH_SYMBOL (symbol, l->module)
        has_pending |= symbol->pending_body != 0;
    return has_pending && !link_takes_function_addresses(l->linker) && !l->ctx->loaded_intrinsics;
}

static void find_trapping_functions(Traps *t) {
    if (can_load_on_demand(t->l)) {
        FOR_EACH_SYMBOL (symbol, t->l->module)
            note_as_caller(t, symbol);
        FOR_EACH_SYMBOL (symbol, t->l->module)
            if (is_trap(symbol) || is_abort(symbol))
                note_callers(t, symbol);
    } else {
        lower_all_bodies(t->l);
        FOR_EACH_SYMBOL (symbol, t->l->module) {
            if (symbol->initializer)
                reach_value(&t->taken, &symbol->initializer->value);
            note_body(t, symbol);
        }
    }
    for (uint32_t i = 0; i < t->traps.count; i++)
        mark_trapping(t, function_of(t->traps.items[i]));
    mark_callers(t, 0);
}

// Whether it may make a work-item wait for others.
static bool is_barrier(const Op *op) {
    if (op->code != OP_SPIRV)
        return false;
    Str name = str_from(grammar_name("Op", op->instruction));
    return str_contains(name, "Barrier") ||
           (str_starts_with(name, "Group") && !str_contains(name, "NonUniform"));
}

static void search_for_barriers(Traps *t, Symbol *function, Symbols *work) {
    note_body(t, function);
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP (op, block) {
            Symbol *callee = op->code == OP_CALL ? resolved_callee(op) : NULL;
            if (is_barrier(op)) {
                t->has_barriers = true;
                mark_trapping(t, function);
            } else if (callee) {
                vec_push(t->arena, work, callee);
            }
        }
    }
}

// Each barrier that may come after a trap needs the flag.
static void find_barriers(Traps *t) {
    uint32_t count = t->trapping.count;
    Symbols work = {0};
    for (uint32_t i = 0; i < count; i++)
        vec_push(t->arena, &work, t->trapping.items[i]);
    while (work.count) {
        Symbol *function = vec_pop(&work);
        if (!trapper_of(t, function)->is_searched)
            search_for_barriers(t, function, &work);
        trapper_of(t, function)->is_searched = true;
    }
    mark_callers(t, count);
}

// A caller in another module would go on after the trap.
static void hide_trapping_functions(Traps *t) {
    Symbols hidden = {0};
    for (uint32_t i = 0; i < t->trapping.count; i++)
        vec_push(t->l->arena, &hidden, t->trapping.items[i]);
    stop_exporting(t->l, &hidden, "a trap, which cannot end a caller in another module");
}

static bool is_entry_point(const Symbol *function) {
    return function->convention == CONVENTION_SPIR_KERNEL || function->entry_point;
}

// Attributes that setting the flag and returning would make untrue.
static Attr *without_promises(Context *ctx, Attr *attributes) {
    static const char names[][24] = {"noreturn",  "memory",     "readnone",           "readonly",
                                     "writeonly", "argmemonly", "inaccessiblememonly"};
    for (uint32_t i = 0; i < COUNT_OF(names); i++)
        attributes = attributes_with(ctx, attributes, ATTRIBUTES_OF_FUNCTION, names[i], NULL);
    return attributes;
}

static void store_flag(const Traps *t, Builder *b, Value *flag, bool is_set) {
    Op *store = build_store(b, build_int(b, b->ctx->i32, is_set), flag, 0);
    if (t->has_barriers)
        store->flags |= FLAG_VOLATILE;
}

// Of the function whose calls are being rewritten.
static Value *flag_of(Traps *t, Symbol *body) {
    if (!t->caller->flag) {
        Builder b = builder_before(body, function_body(body)->first->first);
        t->caller->flag = build_alloca(&b, b.ctx->i32, 0);
        store_flag(t, &b, t->caller->flag, false);
    }
    return t->caller->flag;
}

static void build_wrapper(Traps *t, Symbol *function, Symbol *body) {
    Builder b = {.ctx = t->l->ctx, .function = function, .origin = function->op->origin};
    Block *entry = function_add_entry(b.ctx, function);
    builder_move_to_end(&b, entry);
    Value **args = NEW_ARRAY(t->arena, Value *, entry->arg_count + 1);
    for (uint32_t i = 0; i < entry->arg_count; i++) {
        entry->args[i]->name = function_body(body)->first->args[i]->name;
        args[i] = &entry->args[i]->value;
    }
    args[entry->arg_count] = build_alloca(&b, b.ctx->i32, 0);
    store_flag(t, &b, args[entry->arg_count], false);
    Op *call = build_call(&b, body, entry->arg_count + 1, args);
    build_return(&b, op_has_result(call) ? &call->value : NULL);
    function_refresh(function);
}

static void check_callers(Traps *t, Symbol *function) {
    Trapper *trapper = trapper_of(t, function);
    for (uint32_t i = 0; i < trapper->calls.count; i++)
        if (trapper->calls.items[i]->function_type != function->value_type ||
            function->value_type->flags & TYPE_IS_VARARG)
            fail_at(t->l->ctx, trapper->calls.items[i],
                    "'%.*s' may trap, so a call must pass exactly its parameters",
                    STR_ARG(symbol_name(function)));
}

static void give_flag(Traps *t, Symbol *function) {
    Trapper *trapper = trapper_of(t, function);
    function->attributes = without_promises(t->l->ctx, function->attributes);
    if (!trapper->calls.count) {
        trapper->body = function;
        return;
    }
    bool keeps_type =
        !symbol_is_local(function) || is_reached(&t->taken, function) || is_entry_point(function);
    Symbol *body = trapper->body = keeps_type ? move_body(t->l, function) : function;
    body->value_type =
        with_extra_param(t->l, function->value_type, t->l->ctx->pointers[SPACE_PRIVATE]);
    Builder b = {.ctx = t->l->ctx, .function = body};
    trapper->flag = build_block_arg(&b, function_body(body)->first, b.ctx->pointers[SPACE_PRIVATE]);
    if (keeps_type)
        build_wrapper(t, function, body);
}

static void build_early_return(Builder *b) {
    Type *result = b->function->value_type->element;
    build_return(b, result->kind == TYPE_VOID ? NULL : build_poison(b, result));
}

// Leaves what follows the trap unreachable.
static void replace_trap(Traps *t, Symbol *body, Op *trap) {
    Builder b = builder_before(body, trap);
    if (t->caller->calls.count || t->has_barriers)
        store_flag(t, &b, flag_of(t, body), true);
    build_split(&b);
    build_early_return(&b);
    op_erase(b.ctx, trap);
}

static void return_if_trapped(Traps *t, Symbol *body, Op *call) {
    Value *flag = flag_of(t, body);
    Builder b = builder_before(body, call);
    b.before = call->next;
    Block *rest = build_split(&b);
    Block *leave = build_block(&b);
    Op *load = build_load(&b, b.ctx->i32, flag, 0);
    if (t->has_barriers)
        load->flags |= FLAG_VOLATILE;
    build_cond_branch(&b, build_compare_int(&b, ICMP_NE, &load->value, 0), leave, rest);
    builder_move_to_end(&b, leave);
    build_early_return(&b);
}

static void pass_flag(Traps *t, Symbol *body, Op *call, Symbol *callee) {
    Context *ctx = t->l->ctx;
    call_with_extra_arg(t->l, call, callee, flag_of(t, body));
    call->mode = TAIL_NONE;
    op_extra(call)->convention = callee->convention;
    op_extra(call)->attributes = without_promises(ctx, op_extra(call)->attributes);
    return_if_trapped(t, body, call);
}

static void rewrite_call(void *traps, Symbol *body, Op *op) {
    Traps *t = traps;
    Symbol *callee = op->code == OP_CALL ? resolved_callee(op) : NULL;
    if (callee && is_trap(callee))
        replace_trap(t, body, op);
    else if (callee && trapper_of(t, callee)->may_trap)
        pass_flag(t, body, op, trapper_of(t, callee)->body);
    else if (t->has_barriers && is_barrier(op))
        return_if_trapped(t, body, op);
}

static void rewrite_traps(Traps *t) {
    find_trapping_functions(t);
    hide_trapping_functions(t);
    if (target_has(t->l->target, QUIRK_RESUMES_AT_BARRIERS))
        find_barriers(t);
    for (uint32_t i = 0; i < t->trapping.count; i++)
        check_callers(t, t->trapping.items[i]);
    for (uint32_t i = 0; i < t->trapping.count; i++)
        give_flag(t, t->trapping.items[i]);
    for (uint32_t i = 0; i < t->trapping.count; i++) {
        t->caller = trapper_of(t, t->trapping.items[i]);
        visit_ops_backwards(t->caller->body, rewrite_call, t);
    }
}

void lower_traps(Lowering *l) {
    if (!has_traps(l))
        return;
    Traps t = {.l = l, .arena = arena_open(l->ctx->host)};
    t.taken.arena = t.arena;
    link_survey(l->linker, note_as_caller, &t);
    if (has_traps(l))
        rewrite_traps(&t);
    arena_close(t.arena);
}
