// Makes a trap of each call to a function that never returns and that the program lacks, and drops
// what only fed the call. That is how front ends report a failed check, with a message.
//
//   store ptr @text, ptr %message         =>   call void @llvm.trap()
//   call void @panic(ptr %message)             unreachable
#include "intrinsics/intrinsics.h"
#include "ir/access.h"
#include "lower/builtins/call.h"
#include "lower/program/program.h"
#include "lower/summaries.h"

// A function that is left with nothing but a trap is a panic too, up to this depth.
enum { MOST_ROUNDS = 8 };

static bool is_missing(Lowering *l, const Symbol *symbol) {
    return symbol_is_function(symbol) && !function_is_defined(symbol) && !symbol->is_intrinsic &&
           !builtin_named_by(l, symbol);
}

bool is_missing_panic(Lowering *l, const Symbol *function) {
    return is_missing(l, function) && (function_attribute(function, "noreturn") ||
                                       str_is(symbol_name(function), "__cxa_pure_virtual"));
}

static bool has_missing_functions(Lowering *l) {
    FOR_EACH_SYMBOL (symbol, l->module)
        if (is_missing(l, symbol))
            return true;
    return false;
}

static bool is_trap_call(const Op *op) {
    return op->code == OP_CALL && call_callee(op) && is_trap(call_callee(op));
}

static bool only_traps(const Symbol *function) {
    const Op *op = function_body(function)->first->first;
    while (op->code == OP_DEBUG)
        op = op->next;
    return is_trap_call(op) && !is_abort(call_callee(op));
}

static bool is_panic(Lowering *l, const Op *op) {
    const Symbol *callee = op->code == OP_CALL ? resolved_callee(op) : NULL;
    if (!callee)
        return false;
    if (function_is_defined(callee))
        return only_traps(callee);
    if (attributes_find(op_extra(op)->attributes, ATTRIBUTES_OF_FUNCTION, "noreturn"))
        return is_missing(l, callee);
    return is_missing_panic(l, callee);
}

void build_trap(Builder *b) {
    build_call(b, intrinsic_declare(b->function->module, INTRINSIC_trap, 0, NULL), 0, NULL);
    build_op(b, OP_UNREACHABLE, b->ctx->void_type, NULL, 0, NULL);
}

// ---- What only fed it

// An object is needed if something that is needed uses its address. Only then are writes to it.
typedef struct Sweep {
    Arena *arena;
    const uint32_t *leaves_marks; // by a function's index
    Map doomed;                   // the blocks that lead straight to a trap
    bool *is_needed;              // by a value's index
    Op **objects;                 // likewise: what it points into, if that is known
    Ops *writes;                  // likewise, for an object
    VEC(Value *) work;
} Sweep;

static bool allocates_exception(const Op *op) {
    const Symbol *callee = op && op->code == OP_CALL ? call_callee(op) : NULL;
    return callee && str_is(symbol_name(callee), "__cxa_allocate_exception");
}

static bool is_doomed(const Sweep *s, const Op *op) {
    return map_get(&s->doomed, KEY(op->block)).number;
}

static void find_doomed_blocks(Sweep *s, Symbol *function) {
    Blocks work = {0};
    FOR_EACH_BLOCK (block, function_body(function))
        if (block->last->previous && is_trap_call(block->last->previous))
            vec_push(s->arena, &work, block);
    while (work.count) {
        Block *block = vec_pop(&work);
        map_slot(s->arena, &s->doomed, KEY(block))->number = true;
        FOR_EACH_PREDECESSOR (edge, block)
            if (edge->from->code == OP_BR && !is_doomed(s, edge->from))
                vec_push(s->arena, &work, edge->from->block);
    }
}

// Such as a box for a message's argument, from the host's run-time system.
static bool allocates_for_trap(const Sweep *s, const Op *op) {
    const Symbol *callee = op->code == OP_CALL ? call_callee(op) : NULL;
    if (!callee || function_is_defined(callee) || !type_is_pointer(op->type) || !is_doomed(s, op))
        return false;
    return !call_arg_count(op) || !type_is_pointer(call_arg(op, 0)->type);
}

static bool keeps_object(const Op *op) {
    return op->code == OP_GEP || op->code == OP_BITCAST || op->code == OP_ADDRSPACECAST;
}

static Op *object_of(const Sweep *s, Value *pointer) {
    return value_as_constant(pointer) ? NULL : s->objects[pointer->index];
}

// Null if the operation may do more than write there.
static Value *only_destination(const Op *op) {
    if (op->code == OP_STORE)
        return op->flags & FLAG_VOLATILE ? NULL : access_pointer(op);
    const Symbol *callee = op->code == OP_CALL ? call_callee(op) : NULL;
    uint32_t id = callee ? callee->intrinsic : INTRINSIC_NONE;
    bool writes = (id >= INTRINSIC_memcpy && id <= INTRINSIC_memset_inline) ||
                  id == INTRINSIC_lifetime_start || id == INTRINSIC_lifetime_end;
    // Its constructor.
    if (callee && call_arg_count(op) && allocates_exception(value_as_op(call_arg(op, 0))))
        writes = true;
    return writes ? call_arg(op, 0) : NULL;
}

static bool has_effects(const Op *op) {
    if (op->code == OP_LOAD)
        return op->ordering || op->flags & FLAG_VOLATILE;
    return op_has(op, HAS_EFFECTS) && op->code != OP_DEBUG;
}

static bool has_result_in_memory(const Symbol *function) {
    return attributes_find(function->attributes, ATTRIBUTES_OF_PARAMS, "sret") != NULL;
}

static bool is_own_memory(const Symbol *function, Value *pointer) {
    for (uint32_t step = 0; step < LIMIT_NESTING; step++) {
        const Op *op = value_as_op(pointer);
        if (!op || !keeps_object(op))
            break;
        pointer = op_operand(op, 0);
    }
    const Block *entry = function_body(function)->first;
    return value_defined_by(pointer, OP_ALLOCA) ||
           (has_result_in_memory(function) && pointer == &entry->args[0]->value);
}

// Whether it does anything but compute its function's result, or trap.
static uint32_t leaves_mark(const Op *op) {
    const Symbol *function = op_parent(op)->symbol;
    const Symbol *callee = op->code == OP_CALL ? call_callee(op) : NULL;
    Value *destination = only_destination(op);
    if (callee && function_is_defined(callee))
        return has_result_in_memory(callee) && call_arg_count(op) &&
               !is_own_memory(function, call_arg(op, 0));
    if (callee && (is_trap(callee) || function_attribute(callee, "noreturn") ||
                   function_attribute(callee, "speculatable")))
        return false;
    return destination ? !is_own_memory(function, destination) : has_effects(op);
}

// Null unless the call prepares a panic's message, as far as its callee shows.
static const Symbol *message_maker(const Sweep *s, const Op *op) {
    const Symbol *callee = op->code == OP_CALL && is_doomed(s, op) ? resolved_callee(op) : NULL;
    bool is_quiet = callee && function_is_defined(callee) && !s->leaves_marks[callee->index];
    return is_quiet && callee->value_type == op->function_type ? callee : NULL;
}

static void need(Sweep *s, Value *value) {
    if (!value || value_as_constant(value) || s->is_needed[value->index])
        return;
    s->is_needed[value->index] = true;
    vec_push(s->arena, &s->work, value);
}

static void need_use(Use *use, void *sweep) {
    need(sweep, use->value);
}

static void survey(Sweep *s, Op *op) {
    const Symbol *maker = message_maker(s, op);
    if (maker && !has_result_in_memory(maker))
        return;
    Value *destination = maker ? call_arg(op, 0) : only_destination(op);
    Op *written = destination ? object_of(s, destination) : NULL;
    if (op->code == OP_ALLOCA || allocates_exception(op) || allocates_for_trap(s, op))
        s->objects[op->index] = op;
    else if (keeps_object(op))
        s->objects[op->index] = object_of(s, op_operand(op, 0));
    else if (written)
        vec_push(s->arena, &s->writes[written->index], op);
    else if (op_has(op, IS_TERMINATOR) || has_effects(op))
        need(s, &op->value);
}

static void follow_needs(Sweep *s) {
    while (s->work.count) {
        Op *op = value_as_op(vec_pop(&s->work));
        if (!op)
            continue;
        visit_uses(op, need_use, s);
        const Ops *writes = &s->writes[op->index];
        for (uint32_t i = 0; i < writes->count; i++)
            need(s, &writes->items[i]->value);
    }
}

static void drop_unneeded(Context *ctx, Symbol *function, const uint32_t *leaves_marks) {
    remove_dead_code(function, NULL);
    Sweep s = {arena_open(ctx->host), leaves_marks};
    find_doomed_blocks(&s, function);
    s.is_needed = NEW_ARRAY(s.arena, bool, function->value_count);
    s.objects = NEW_ARRAY(s.arena, Op *, function->value_count);
    s.writes = NEW_ARRAY(s.arena, Ops, function->value_count);
    FOR_EACH_BLOCK (block, function_body(function))
        FOR_EACH_OP (op, block)
            survey(&s, op);
    follow_needs(&s);
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP_SAFE (op, block) {
            if (s.is_needed[op->index] || op->code == OP_DEBUG)
                continue;
            if (op->first_use)
                value_replace_uses(&op->value, &const_poison(ctx, op->type)->value);
            op_erase(ctx, op);
        }
    }
    arena_close(s.arena);
    function_refresh(function);
}

// ---- The calls

static bool replace_panics(Lowering *l, Symbol *function, const uint32_t *leaves_marks) {
    bool has_panics = false;
    FOR_EACH_BLOCK (block, function_body(function)) {
        Op *op = block->first;
        while (op && !is_panic(l, op))
            op = op->next;
        if (!op)
            continue;
        Builder b = builder_before(function, op);
        Block *rest = build_split(&b);
        build_trap(&b);
        block = rest;
        has_panics = true;
    }
    if (has_panics)
        drop_unneeded(l->ctx, function, leaves_marks);
    return has_panics;
}

void trap_on_panics(Lowering *l) {
    if (!l->is_whole_program || !has_missing_functions(l))
        return;
    lower_all_bodies(l);
    const uint32_t *leaves_marks = summarize_functions(l->module, l->arena, leaves_mark);
    bool has_new_panics = true;
    for (uint32_t round = 0; round < MOST_ROUNDS && has_new_panics; round++) {
        has_new_panics = false;
        FOR_EACH_BODY (function, l->module)
            has_new_panics |= replace_panics(l, function, leaves_marks) && only_traps(function);
    }
    link_drop_unreached(l->linker);
}
