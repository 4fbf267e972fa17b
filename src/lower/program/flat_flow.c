// Follows flat pointers from the kernels through calls, results and the slots of unoptimised code.
// It is sparse and optimistic, as in Wegman and Zadeck's constant propagation: a value changes at
// most twice in each variant of its function.

#include "ir/access.h"
#include "ir/analysis/dominators.h"
#include "lower/program/flat_calls.h"

// Past these, copies cost more than generic pointers do.
enum { MOST_VARIANTS = 32, MOST_GROWTH = 4, FREE_VALUES = 1 << 16 };

typedef struct Flow {
    Lowering *l;
    Arena *arena;
    Type *flat;
    Variant **variants; // by a symbol's index
    Variants unseeded;
    VEC(Site) changed, calls; // a call waits, so that its arguments settle first
    Map destinations;         // from a use on an edge
    uint64_t budget;
    bool has_given_up;
} Flow;

static Whereabouts joined(Whereabouts a, Whereabouts b) {
    if (a == NOWHERE || b == NOWHERE)
        return MAX(a, b);
    return a == b ? a : IN_SEVERAL;
}

Whereabouts whereabouts_of(const Variant *variant, Value *value) {
    const Attr *constant = value_as_constant(value);
    if (!constant)
        return variant->is_slot[value->index] ? IN_PRIVATE : variant->places[value->index];
    if (const_is_zero(constant) || const_is_undefined(constant))
        return NOWHERE;
    // legalize_symbols moves it there.
    const Symbol *variable = value_as_symbol(value);
    bool is_global = variable && variable->op->code == OP_GLOBAL && !value->type->number;
    return is_global ? SPACE_GLOBAL + 1 : IN_PRIVATE;
}

static void add_place(Flow *f, Variant *v, Value *value, Whereabouts place) {
    place = joined(v->places[value->index], place);
    if (place == v->places[value->index])
        return;
    f->has_given_up |= place == IN_SEVERAL;
    v->places[value->index] = place;
    vec_push(f->arena, &f->changed, (Site){v, value});
}

// ---- Calls

static Variant *variant_of(Flow *f, Symbol *function, const Whereabouts *params) {
    uint32_t count = 0, size = function->value_type->count;
    for (Variant *v = f->variants[function->index]; v; v = v->next, count++)
        if (!size || !memcmp(v->params, params, size))
            return v;
    f->has_given_up |= count == MOST_VARIANTS || function->value_count > f->budget;
    f->budget -= function->value_count;
    Variant *v = NEW(f->arena, Variant);
    *v = (Variant){function,
                   arena_copy(f->arena, params, size),
                   NEW_ARRAY(f->arena, Whereabouts, function->value_count),
                   NEW_ARRAY(f->arena, bool, function->value_count),
                   NEW_ARRAY(f->arena, Variant *, function->value_count),
                   .next = f->variants[function->index]};
    vec_push(f->arena, &f->unseeded, v);
    return f->variants[function->index] = v;
}

// Null unless its body is the one that will run.
static Symbol *known_callee(const Op *call) {
    Symbol *callee = resolved_callee(call);
    if (!callee || !function_is_defined(callee) || callee->value_type != call->function_type ||
        callee->linkage == LINKAGE_WEAK || callee->linkage == LINKAGE_LINKONCE || is_kernel(callee))
        return NULL;
    return callee;
}

static void follow_call(Flow *f, Variant *v, Op *call) {
    Symbol *function = known_callee(call);
    const Type *type = function->value_type;
    ArenaMark mark = arena_mark(&f->l->ctx->scratch);
    Whereabouts *params = NEW_ARRAY(&f->l->ctx->scratch, Whereabouts, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        bool is_followed = type->members[i] == f->flat && !byval_type(function, i);
        params[i] = is_followed ? whereabouts_of(v, call_arg(call, i)) : IN_PRIVATE;
    }
    Variant *callee = variant_of(f, function, params);
    arena_rewind(&f->l->ctx->scratch, mark);
    if (callee == v->callees[call->index])
        return;
    v->callees[call->index] = callee;
    vec_push(f->arena, &callee->callers, (Site){v, &call->value});
    add_place(f, v, &call->value, callee->result);
}

static void follow_return(Flow *f, Variant *v, Whereabouts place) {
    place = joined(v->result, place);
    if (place == v->result)
        return;
    v->result = place;
    for (uint32_t i = 0; i < v->callers.count; i++)
        add_place(f, v->callers.items[i].variant, v->callers.items[i].value, place);
}

// ---- Other operations

static bool is_slot(const Variant *v, Value *pointer) {
    return !value_as_constant(pointer) && v->is_slot[pointer->index];
}

static Whereabouts place_of_cast(const Op *cast) {
    uint64_t from = op_operand(cast, 0)->type->number;
    return from <= SPACE_LOCAL ? (Whereabouts)(from + 1) : IN_SEVERAL;
}

static Whereabouts place_of_result(Variant *v, Op *op) {
    switch (op->code) {
    case OP_GEP:
    case OP_BITCAST:
    case OP_FREEZE:
        return whereabouts_of(v, op_operand(op, 0));
    case OP_SELECT:
        return joined(whereabouts_of(v, op_operand(op, 1)), whereabouts_of(v, op_operand(op, 2)));
    case OP_ADDRSPACECAST:
        return place_of_cast(op);
    case OP_LOAD:
        if (is_slot(v, access_pointer(op)))
            return v->places[access_pointer(op)->index];
        return is_shared(whereabouts_of(v, access_pointer(op))) ? IN_SEVERAL : IN_PRIVATE;
    default:
        return IN_PRIVATE;
    }
}

// `op` takes a flat pointer at `position`.
static void follow_operand(Flow *f, Variant *v, Op *op, uint32_t position) {
    Whereabouts place = whereabouts_of(v, op_operand(op, position));
    bool is_stored = op->code == OP_STORE && position == 0;
    if (op->code == OP_RET)
        follow_return(f, v, place);
    else if (is_stored && is_slot(v, access_pointer(op)))
        add_place(f, v, access_pointer(op), place);
    else if (is_stored || op->code == OP_INSERTVALUE || op->code == OP_INSERTELEMENT)
        f->has_given_up |= is_shared(place);
}

static void follow_use(Flow *f, Variant *v, Use *use) {
    Op *op = use->user;
    if (op->code == OP_CALL && known_callee(op)) {
        vec_push(f->arena, &f->calls, (Site){v, &op->value});
    } else if (op_edge_count(op)) {
        add_place(f, v, map_get(&f->destinations, KEY(use)).pointer, whereabouts_of(v, use->value));
    } else {
        follow_operand(f, v, op, (uint32_t)(use - op->operands));
        if (op->type == f->flat)
            add_place(f, v, &op->value, place_of_result(v, op));
    }
}

static void seed_edge(Flow *f, Variant *v, const Edge *edge) {
    for (uint32_t i = 0; i < edge->arg_count; i++) {
        Value *destination = &edge->target->args[i]->value;
        if (destination->type != f->flat)
            continue;
        map_slot(f->arena, &f->destinations, KEY(&edge->args[i]))->pointer = destination;
        add_place(f, v, destination, whereabouts_of(v, edge->args[i].value));
    }
}

static void seed_op(Flow *f, Variant *v, Op *op) {
    if (op->code == OP_ALLOCA && op->element_type == f->flat && is_pointer_slot(op)) {
        v->is_slot[op->index] = true;
        return;
    }
    if (op->code == OP_CALL && known_callee(op)) {
        vec_push(f->arena, &f->calls, (Site){v, &op->value});
        return;
    }
    for (uint32_t i = 0; i < op->operand_count && op->code != OP_DEBUG; i++)
        if (op_operand(op, i)->type == f->flat)
            follow_operand(f, v, op, i);
    for (uint32_t i = 0; i < op_edge_count(op); i++)
        seed_edge(f, v, op_edge(op, i));
    if (op->type == f->flat)
        add_place(f, v, &op->value, place_of_result(v, op));
}

static void seed(Flow *f, Variant *v) {
    const Block *entry = function_body(v->function)->first;
    for (uint32_t i = 0; i < entry->arg_count; i++)
        if (entry->args[i]->type == f->flat)
            add_place(f, v, &entry->args[i]->value, v->params[i]);
    // A slot is known before its uses are.
    Dominators tree = function_dominators(v->function);
    FOR_EACH_BLOCK_IN_ORDER (block, &tree)
        FOR_EACH_OP (op, block)
            seed_op(f, v, op);
}

static bool take_step(Flow *f) {
    if (f->changed.count) {
        Site site = vec_pop(&f->changed);
        FOR_EACH_USE (use, site.value)
            follow_use(f, site.variant, use);
    } else if (f->unseeded.count) {
        seed(f, vec_pop(&f->unseeded));
    } else if (f->calls.count) {
        Site site = vec_pop(&f->calls);
        follow_call(f, site.variant, value_as_op(site.value));
    } else {
        return false;
    }
    return !f->has_given_up;
}

static bool is_address_in(const Variant *v, Value *number, Whereabouts place) {
    const Op *conversion = value_defined_by(number, OP_PTRTOINT);
    return conversion && whereabouts_of(v, op_operand(conversion, 0)) == place;
}

bool only_measures(const Variant *variant, const Op *conversion) {
    enum { MOST_ALIGNMENT = 4096 };
    Whereabouts place = whereabouts_of(variant, op_operand(conversion, 0));
    FOR_EACH_USE (use, conversion) {
        const Op *user = use->user;
        const Attr *mask =
            user->code == OP_AND ? value_as(op_operand(user, 1), ATTR_INTEGER) : NULL;
        bool is_distance = user->code == OP_SUB &&
                           is_address_in(variant, op_operand(user, 0), place) &&
                           is_address_in(variant, op_operand(user, 1), place);
        if (!is_distance && !(mask && mask->number < MOST_ALIGNMENT) && user->code != OP_DEBUG)
            return false;
    }
    return true;
}

Variants follow_flat_pointers(Lowering *l, Arena *arena) {
    Flow f = {l, arena, l->ctx->pointers[SPACE_PRIVATE], .budget = FREE_VALUES};
    f.variants = NEW_ARRAY(arena, Variant *, l->module->symbol_count);
    Variants roots = {0};
    FOR_EACH_SYMBOL (symbol, l->module)
        if (symbol->op->code == OP_GLOBAL && symbol->initializer &&
            symbol->initializer->flags & HAS_ADDRESS && holds_flat_pointer(l, symbol->value_type))
            return roots;
    FOR_EACH_BODY (function, l->module)
        f.budget += (uint64_t)MOST_GROWTH * function->value_count;
    FOR_EACH_BODY (function, l->module) {
        if (!function->entry_point &&
            (symbol_is_local(function) || is_repeated_elsewhere(function)))
            continue;
        Whereabouts *params = NEW_ARRAY(arena, Whereabouts, function->value_type->count + 1);
        memset(params, IN_PRIVATE, function->value_type->count);
        vec_push(arena, &roots, variant_of(&f, function, params));
    }
    while (take_step(&f))
        continue;
    for (uint32_t i = 0; i < roots.count; i++)
        f.has_given_up |= is_shared(roots.items[i]->result);
    return f.has_given_up ? (Variants){0} : roots;
}
