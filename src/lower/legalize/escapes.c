// Follows an address along its uses, through the function's allocas, and into callees.
#include "lower/legalize/escapes.h"

#include "intrinsics/ids.gen.h"
#include "ir/rewrite/cleanup.h"
#include "lower/builtins/mangling.h"
#include "lower/legalize/legalizer.h"
#include "target/shader.h"

enum { DEEPEST = 3, LONGEST_TRACE = 16 };

typedef struct Param {
    Symbol *function;
    uint32_t position;
} Param;
typedef VEC(Param) Params;

// What a function itself does with a parameter.
typedef struct Summary {
    bool is_known_safe; // if not, it may keep it
    bool is_cleared;    // whether all that it passes it to are safe too
    uint32_t passed_count;
    const Param *passed_to;
} Summary;

typedef struct Tracer {
    Context *ctx;
    Arena *arena;
    Escapes found;
    Params passed_to;
    Map seen; // from a value, to a bit for each depth
    bool is_param;
} Tracer;

static void add_carrier(Tracer *t, Value *value, uint32_t depth) {
    MapValue *seen = map_slot(t->arena, &t->seen, KEY(value));
    if (seen->number >> depth & 1)
        return;
    seen->number |= 1U << depth;
    vec_push(t->arena, &t->found.carriers, (Carrier){value, depth});
}

// A result that has no other source is met once, which spares most values the map.
static void add_result(Tracer *t, const Use *use, uint32_t depth) {
    Op *op = use->user;
    for (const Use *other = op->operands; other < op->operands + op->operand_count; other++) {
        if (other != use && !value_as_constant(other->value)) {
            add_carrier(t, &op->value, depth);
            return;
        }
    }
    vec_push(t->arena, &t->found.carriers, (Carrier){&op->value, depth});
}

static void follow_store(Tracer *t, Value *pointer, uint32_t depth) {
    Op *op = value_as_op(pointer);
    for (int i = 0; i < LONGEST_TRACE && op && (op->code == OP_GEP || op->code == OP_ADDRSPACECAST);
         i++)
        op = value_as_op(op_operand(op, 0));
    if (op && op->code == OP_ALLOCA && depth < DEEPEST)
        add_carrier(t, &op->value, depth + 1);
    else
        t->found.is_kept = true;
}

// OpenCL's functions that take private pointers. None keeps one.
static bool is_builtin(const Symbol *function) {
    static const char prefixes[][20] = {
        "__spirv_",
        "__to_",
        "__enqueue_kernel",
        "__get_kernel_",
        "__read_pipe",
        "__write_pipe",
        "atomic_",
        "fract",
        "frexp",
        "get_fence",
        "lgamma_r",
        "modf",
        "ndrange_",
        "printf",
        "remquo",
        "sincos",
        "vload",
        "vstore",
        "wait_group_events",
        "enqueue_marker",
    };
    Str name = unmangled_name(symbol_name(function));
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (str_take_prefix(&name, prefixes[i]))
            return true;
    return function->is_intrinsic;
}

static bool promises_not_to_keep(const Attr *attributes, uint32_t position) {
    const Attr *captures = attributes_find(attributes, ATTRIBUTES_OF_PARAMS + position, "captures");
    return (captures && captures->number == 0) ||
           attributes_find(attributes, ATTRIBUTES_OF_PARAMS + position, "byval");
}

static void follow_call(Tracer *t, Op *call, const Use *use, uint32_t depth) {
    uint32_t id = called_intrinsic(call), position = (uint32_t)(use - call->operands) - 1;
    if (id == INTRINSIC_lifetime_start || id == INTRINSIC_lifetime_end || id == INTRINSIC_assume)
        return;
    Symbol *callee = call_callee(call);
    if (!callee || depth || !type_is_pointer(use->value->type)) {
        t->found.is_kept = true;
        return;
    }
    if (promises_not_to_keep(op_extra(call)->attributes, position) ||
        promises_not_to_keep(callee->attributes, position))
        return;
    if (function_is_defined(callee))
        vec_push(t->arena, &t->passed_to, (Param){callee, position});
    else
        t->found.is_kept |= !is_builtin(callee);
    if (type_traits(t->ctx, call->type) & HAS_POINTER)
        add_carrier(t, &call->value, 0);
}

static void follow_use(Tracer *t, const Use *use, uint32_t depth) {
    Op *op = use->user;
    switch (op->code) {
    case OP_ICMP:
    case OP_DEBUG:
        return;
    case OP_LOAD:
        if (depth)
            add_result(t, use, depth - 1);
        return;
    case OP_GEP:
    case OP_ADDRSPACECAST:
        add_result(t, use, depth);
        return;
    case OP_STORE:
        if (use == op->operands)
            follow_store(t, op_operand(op, 1), depth);
        return;
    case OP_ATOMICRMW:
    case OP_CMPXCHG:
        t->found.is_kept |= depth || use != op->operands;
        return;
    case OP_CALL:
        follow_call(t, op, use, depth);
        return;
    case OP_SPIRV:
    case OP_EXTENDED_ACCESS:
        t->found.is_kept |= depth > 0;
        if (type_is_pointer(op->type))
            add_carrier(t, &op->value, 0);
        return;
    case OP_RET: // a caller follows a result that holds pointers
        t->found.is_kept |= t->is_param && !(type_traits(t->ctx, use->value->type) & HAS_POINTER);
        return;
    default: {
        Value *onward = op_has_result(op) ? &op->value : use_destination(use);
        if (onward)
            add_carrier(t, onward, depth);
    }
    }
}

static Tracer trace(Context *ctx, Arena *arena, Value *address) {
    Tracer t = {ctx, arena, .is_param = value_as_argument(address) != NULL};
    add_carrier(&t, address, 0);
    for (uint32_t i = 0; i < t.found.carriers.count && !t.found.is_kept; i++) {
        Carrier carrier = t.found.carriers.items[i];
        FOR_EACH_USE (use, carrier.value)
            follow_use(&t, use, carrier.depth);
    }
    return t;
}

static bool may_be_private(const Type *type) {
    return type_is_pointer(type) &&
           (type->number == SPACE_PRIVATE || type->number == SPACE_GENERIC);
}

// Those of a function's parameters, by position.
typedef struct Summaries {
    uint32_t count;
    Summary of_params[];
} Summaries;

static Summaries *summarize(Lowering *l, Symbol *function) {
    Map *known = &legalizer_of(l)->param_summaries;
    Summaries *all = map_get(known, KEY(function)).pointer;
    const Block *entry = function_body(function)->first;
    if (all || !entry)
        return all;
    all = arena_alloc(l->arena, 1, sizeof *all + entry->arg_count * sizeof(Summary));
    all->count = entry->arg_count;
    map_slot(l->arena, known, KEY(function))->pointer = all;
    Arena *scratch = arena_open(l->ctx->host);
    for (uint32_t i = 0; i < all->count; i++) {
        if (!may_be_private(entry->args[i]->type))
            continue;
        Tracer t = trace(l->ctx, scratch, &entry->args[i]->value);
        Summary *summary = &all->of_params[i];
        summary->is_known_safe = !t.found.is_kept;
        summary->passed_count = t.passed_to.count;
        if (t.passed_to.count)
            summary->passed_to =
                arena_copy(l->arena, t.passed_to.items, t.passed_to.count * sizeof(Param));
    }
    arena_close(scratch);
    return all;
}

void summarize_params(Lowering *l, Symbol *function) {
    const Block *entry = function_body(function)->first;
    for (uint32_t i = 0; l->summarizes_params && i < entry->arg_count; i++) {
        if (may_be_private(entry->args[i]->type) &&
            !promises_not_to_keep(function->attributes, i)) {
            summarize(l, function);
            return;
        }
    }
}

static bool is_kept_by_callees(Lowering *l, Arena *arena, Params pending) {
    VEC(Summary *) visited = {0};
    bool is_kept = false;
    while (pending.count && !is_kept) {
        Param param = vec_pop(&pending);
        if (param.function->body_discarded && !l->summarizes_params) {
            l->restart = RESTART_FOR_SUMMARIES;
            host_unwind(l->ctx->host);
        }
        function_load(param.function);
        Summaries *all = summarize(l, param.function);
        Summary *summary =
            all && param.position < all->count ? &all->of_params[param.position] : NULL;
        is_kept = !summary || !summary->is_known_safe;
        if (is_kept || summary->is_cleared)
            continue;
        summary->is_cleared = true;
        vec_push(arena, &visited, summary);
        for (uint32_t i = 0; i < summary->passed_count; i++)
            vec_push(arena, &pending, summary->passed_to[i]);
    }
    for (uint32_t i = 0; is_kept && i < visited.count; i++)
        visited.items[i]->is_cleared = false;
    return is_kept;
}

Escapes find_escapes(Lowering *l, Arena *arena, Op *alloca) {
    Tracer t = trace(l->ctx, arena, &alloca->value);
    t.found.is_kept = t.found.is_kept || is_kept_by_callees(l, arena, t.passed_to);
    return t.found;
}
