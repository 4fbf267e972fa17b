// Removes the casts between named address spaces, which SPIR-V does not have.
//
// Pointers that GEPs, selects, phis and comparisons connect form a web. If all in a web come from
// casts out of one space, the web is put in that space, and its accesses need no cast. The casts
// that remain go by way of the generic space.
//
//   %f = addrspacecast ptr addrspace(1) %g to ptr   =>   store i32 1, ptr addrspace(1) %g
//   store i32 1, ptr %f
//
// If other memory still has an address in space 0 after that, the module is flat: every pointer of
// that space becomes generic.
#include "intrinsics/ids.gen.h"
#include "intrinsics/intrinsics.h"
#include "ir/traits.h"
#include "lower/legalize/legalizer.h"

typedef struct Web {
    uint32_t parent;        // one more than a value's index, or 0 for the web's root
    Type *source, *written; // the types before and after the casts that feed it
    Value *origin;          // what those casts take, if that is one value
    bool is_mixed;          // whether anything else feeds it
    bool is_recast, escapes, is_stored_to;
    bool may_be_accessed;
} Web;

typedef struct Webs {
    Legalizer *z;
    Symbol *function;
    Arena *arena;
    Web *items; // by a value's index
    uint32_t count;
    VEC(Op *) casts; // of all kinds
} Webs;

// Whether a GPU may have no address in one space for what is in the other.
static bool are_disjoint(const Legalizer *z, uint64_t from, uint64_t to) {
    if (MAX(from, to) > SPACE_LOCAL || (z->lowering->is_flat && MIN(from, to) == SPACE_PRIVATE))
        return false;
    return MIN(from, to) == SPACE_PRIVATE || MAX(from, to) == SPACE_LOCAL;
}

void refuse_disjoint_cast(Legalizer *z, const Op *user, const Type *from, const Type *to) {
    if (are_disjoint(z, from->number, to->number))
        fail_at(z->ctx, user,
                "a pointer is cast from address space %u to %u, which on most GPUs do not "
                "overlap" NOTE "use the generic address space, 4, for pointers to either",
                (unsigned)from->number, (unsigned)to->number);
}

// Functions that are written already have private pointers, so the compile starts again.
static void require_flat(Legalizer *z) {
    if (z->lowering->is_flat)
        return;
    z->lowering->restart = RESTART_FOR_FLATNESS;
    host_unwind(z->ctx->host);
}

// Before OpenCL 2.0, a device has no generic pointers.
static bool may_be_flat(const Legalizer *z) {
    return !has_private_space_zero(z->lowering->module) && target_has(z->target, GENERIC_POINTERS);
}

static bool makes_flat_pointer(const Legalizer *z, uint64_t from, uint64_t to) {
    if (to != SPACE_PRIVATE || from > SPACE_HOST || from == z->layout->program_space)
        return false;
    return from != SPACE_GENERIC || may_be_flat(z);
}

static Value *build_unchecked_cast(Legalizer *z, Builder *b, Value *pointer, Type *type) {
    if (pointer->type == type || target_has(z->target, LOGICAL_POINTERS))
        return build_cast(b, OP_ADDRSPACECAST, pointer, type);
    if (makes_flat_pointer(z, pointer->type->number, type->number))
        require_flat(z);
    // The generic space does not include constant memory.
    if (pointer->type->number == SPACE_CONSTANT || type->number == SPACE_CONSTANT) {
        Type *integer = type_integer(z->ctx, z->target->pointer_bits);
        return build_cast(b, OP_INTTOPTR, build_cast(b, OP_PTRTOINT, pointer, integer), type);
    }
    pointer = build_cast(b, OP_ADDRSPACECAST, pointer, z->ctx->pointers[SPACE_GENERIC]);
    return build_cast(b, OP_ADDRSPACECAST, pointer, type);
}

Value *build_space_cast(Legalizer *z, Builder *b, Value *pointer, Type *type) {
    Value *cast = build_unchecked_cast(z, b, pointer, type);
    if (pointer->type != type && !target_has(z->target, LOGICAL_POINTERS))
        refuse_disjoint_cast(z, b->before, pointer->type, type);
    return cast;
}

// ---- Finding the webs

static bool is_direct_cast(const Legalizer *z, const Op *op) {
    if (op->code != OP_ADDRSPACECAST || !type_is_pointer(op->type))
        return false;
    uint64_t from = op_operand(op, 0)->type->number, to = op->type->number;
    return from == SPACE_CONSTANT || makes_flat_pointer(z, from, to) ||
           (from != SPACE_GENERIC && to != SPACE_GENERIC);
}

// Null for what is in none.
static Web *web_of(Webs *webs, Value *value) {
    if (!value || value_as_constant(value) || value->index >= webs->count)
        return NULL;
    Web *web = &webs->items[value->index];
    while (web->parent) {
        Web *parent = &webs->items[web->parent - 1];
        if (parent->parent)
            web->parent = parent->parent;
        web = parent;
    }
    return web;
}

static bool is_pure(const Web *web) {
    return web && web->source && !web->is_mixed;
}

static void add_source(Web *web, Type *source, Type *written, Value *origin) {
    web->is_mixed |= web->source && web->source != source;
    web->origin = !web->source || web->origin == origin ? origin : NULL;
    web->source = source;
    web->written = written;
}

static void join(Webs *webs, Value *member, Value *other) {
    Web *web = web_of(webs, member), *joined = web_of(webs, other);
    if (!joined) {
        const Attr *constant = value_as_constant(other);
        web->is_mixed |= !const_is_zero(constant) && !const_is_undefined(constant);
    } else if (joined != web) {
        joined->parent = (uint32_t)(web - webs->items) + 1;
        web->is_mixed |= joined->is_mixed;
        if (joined->source)
            add_source(web, joined->source, joined->written, joined->origin);
    }
}

// Whether the operand is in the web of the operation.
static bool connects(const Op *op, uint32_t position) {
    if (!type_is_pointer(op_operand(op, position)->type))
        return false;
    return op->code == OP_ICMP ||
           (type_is_pointer(op->type) && (op->code == OP_GEP || op->code == OP_SELECT ||
                                          op->code == OP_FREEZE || op->code == OP_BITCAST));
}

static bool is_memory_intrinsic(const Symbol *function) {
    return function->is_intrinsic && function->intrinsic >= INTRINSIC_memcpy &&
           function->intrinsic <= INTRINSIC_memset_inline;
}

// Whether the operation takes a pointer of any space there.
static bool takes_any_space(const Op *op, uint32_t position) {
    const Symbol *callee = op->code == OP_CALL ? call_callee(op) : NULL;
    if (op->code == OP_EXTENDED_ACCESS)
        return true;
    if (callee)
        return is_memory_intrinsic(callee) || callee->intrinsic == INTRINSIC_lifetime_start ||
               callee->intrinsic == INTRINSIC_lifetime_end ||
               callee->intrinsic == INTRINSIC_prefetch;
    if (op->code == OP_STORE)
        return position == 1;
    return op->code == OP_DEBUG || op->code == OP_ADDRSPACECAST ||
           (position == 0 &&
            (op->code == OP_LOAD || op->code == OP_ATOMICRMW || op->code == OP_CMPXCHG));
}

static void connect_op(Webs *webs, Op *op) {
    bool is_connected = false;
    for (uint32_t i = 0; i < op->operand_count && op->code != OP_DEBUG; i++) {
        if (connects(op, i)) {
            join(webs, &op->value, op_operand(op, i));
            is_connected = true;
        }
    }
    if (is_direct_cast(webs->z, op))
        add_source(web_of(webs, &op->value), op_operand(op, 0)->type, op->type, op_operand(op, 0));
    else if (!is_connected)
        web_of(webs, &op->value)->is_mixed = true;
    if (op->code == OP_ADDRSPACECAST && type_is_pointer(op->type))
        vec_push(webs->arena, &webs->casts, op);
    for (uint32_t i = 0; i < op_edge_count(op); i++) {
        const Edge *edge = op_edge(op, i);
        for (uint32_t k = 0; k < edge->arg_count; k++)
            if (type_is_pointer(edge->args[k].value->type))
                join(webs, &edge->target->args[k]->value, edge->args[k].value);
    }
}

static Webs find_webs(Legalizer *z, Symbol *function) {
    Webs webs = {.z = z, .function = function, .count = function->value_count};
    webs.arena = arena_open(z->ctx->host);
    webs.items = NEW_ARRAY(webs.arena, Web, webs.count);
    Region *body = function_body(function);
    for (uint32_t i = 0; i < body->first->arg_count; i++)
        webs.items[body->first->args[i]->index].is_mixed = true;
    FOR_EACH_BLOCK (block, body)
        FOR_EACH_OP (op, block)
            connect_op(&webs, op);
    // A cast out of a web that may change its space feeds nothing that is known.
    for (uint32_t i = 0; i < webs.casts.count; i++) {
        Web *from = web_of(&webs, op_operand(webs.casts.items[i], 0));
        if (from && from->source) {
            from->is_recast = true;
            web_of(&webs, &webs.casts.items[i]->value)->is_mixed = true;
        }
    }
    return webs;
}

static bool needs_written_space(const Op *op, uint32_t position) {
    return !takes_any_space(op, position) && !connects(op, position);
}

static bool writes_through(const Op *op, uint32_t position) {
    const Symbol *callee = op->code == OP_CALL ? call_callee(op) : NULL;
    if (op->code == OP_EXTENDED_ACCESS)
        return op->instruction != OpenCLstd_Printf && op->instruction != OpenCLstd_Vloadn;
    if (callee)
        return is_memory_intrinsic(callee) && op_operand(op, position) == call_arg(op, 0);
    return op->code == OP_STORE ? position == 1
                                : op->code == OP_ATOMICRMW || op->code == OP_CMPXCHG;
}

// Whether the operation needs no more of the pointer than its bits.
static bool only_inspects(const Op *op) {
    return op->code == OP_PTRTOINT || op->code == OP_PTRTOADDR || op->code == OP_DEBUG;
}

static void note_uses(Webs *webs) {
    FOR_EACH_BLOCK (block, function_body(webs->function)) {
        FOR_EACH_OP (op, block) {
            for (uint32_t i = 0; i < op->operand_count; i++) {
                Web *web = web_of(webs, op_operand(op, i));
                if (web && type_is_pointer(op_operand(op, i)->type)) {
                    web->escapes |= needs_written_space(op, i);
                    web->is_stored_to |= writes_through(op, i);
                    web->may_be_accessed |= !connects(op, i) && !only_inspects(op);
                }
            }
        }
    }
}

void survey_moved_variables(Legalizer *z, Symbol *function, const Map *moved, Map *pinned) {
    Webs webs = find_webs(z, function);
    note_uses(&webs);
    for (uint32_t i = 0; i < webs.casts.count; i++) {
        Value *variable = op_operand(webs.casts.items[i], 0);
        if (!map_get(moved, KEY(variable)).number)
            continue;
        const Web *web = web_of(&webs, &webs.casts.items[i]->value);
        bool is_lost = web->is_mixed || web->escapes;
        z->lowering->is_flat |= is_lost;
        if (is_lost || web->is_recast || web->is_stored_to || !web->origin)
            map_slot(z->arena, pinned, KEY(variable))->number = true;
    }
    arena_close(webs.arena);
}

// ---- Rewriting

static void retype(Webs *webs, Value *value) {
    const Web *web = web_of(webs, value);
    if (type_is_pointer(value->type) && is_pure(web))
        value->type = web->source;
}

// The only constants that feed a pure web are null, undef and poison.
static void retype_constant(Webs *webs, Use *use, const Web *web) {
    const Attr *constant = value_as_constant(use->value);
    if (constant && is_pure(web))
        use_set(use, &const_zero(webs->z->ctx, web->source)->value);
}

static void retype_call(Webs *webs, Op *call) {
    const Type *old = call->function_type;
    Type **params = NEW_ARRAY(webs->arena, Type *, old->count);
    for (uint32_t i = 0; i < old->count; i++)
        params[i] = call_arg(call, i)->type;
    call->function_type = type_function(webs->z->ctx, old->element, old->count, params, false);
    Str name = intrinsic_base_name(webs->z->ctx, call_callee(call)->intrinsic);
    Symbol *callee = intrinsic_declare_by_type(webs->function->module, name, call->function_type);
    use_set(&call->operands[0], symbol_value(callee));
}

// Whether an integer is plainly the address of private memory, with some arithmetic.
static bool is_private_address(Webs *webs, Value *integer) {
    // No memory is so low. Such a number stands for a function, or for an empty slice.
    if (value_as(integer, ATTR_INTEGER))
        return value_as(integer, ATTR_INTEGER)->number < 1 << 16;
    Op *op = value_as_op(integer);
    for (uint32_t step = 0; op && step < LIMIT_NESTING; step++) {
        if (op->code == OP_PTRTOINT)
            return op_operand(op, 0)->type == webs->z->ctx->pointers[SPACE_PRIVATE];
        Shape shape = op_info(op)->shape;
        if (shape != SHAPE_INTEGER_BINARY && shape != SHAPE_CAST)
            break;
        op = value_as_op(op_operand(op, 0));
    }
    return false;
}

static void check_untraced_pointer(Webs *webs, const Op *op) {
    Legalizer *z = webs->z;
    if (!(op->type->traits & HAS_POINTER) || z->lowering->is_flat || !is_untraced_pointer(op) ||
        !may_be_flat(z) || (op->code == OP_INTTOPTR && is_private_address(webs, op_operand(op, 0))))
        return;
    if (holds_flat_pointer(z->lowering, op->type))
        require_flat(z);
}

static void mend_operands(Webs *webs, Op *op) {
    bool has_changed = false;
    check_untraced_pointer(webs, op);
    for (uint32_t i = 0; i < op->operand_count && op->code != OP_DEBUG; i++) {
        Value *operand = op_operand(op, i);
        const Web *web = web_of(webs, operand);
        if (connects(op, i)) {
            retype_constant(webs, &op->operands[i], web_of(webs, &op->value));
        } else if (is_pure(web) && type_is_pointer(operand->type)) {
            Builder b = builder_before(webs->function, op);
            if (only_inspects(op))
                use_set(&op->operands[i], build_unchecked_cast(webs->z, &b, operand, web->written));
            else if (needs_written_space(op, i))
                use_set(&op->operands[i], build_space_cast(webs->z, &b, operand, web->written));
            else
                has_changed = true;
        }
    }
    if (has_changed && op->code == OP_CALL)
        retype_call(webs, op);
    for (uint32_t i = 0; i < op_edge_count(op); i++) {
        Edge *edge = op_edge(op, i);
        for (uint32_t k = 0; k < edge->arg_count; k++)
            retype_constant(webs, &edge->args[k], web_of(webs, &edge->target->args[k]->value));
    }
}

void infer_address_spaces(Lowering *l, Symbol *function) {
    Webs webs = find_webs(legalizer_of(l), function);
    note_uses(&webs);
    FOR_EACH_BLOCK (block, function_body(function)) {
        for (uint32_t i = 0; i < block->arg_count; i++)
            retype(&webs, &block->args[i]->value);
        FOR_EACH_OP (op, block)
            retype(&webs, &op->value);
    }
    FOR_EACH_BLOCK (block, function_body(function))
        FOR_EACH_OP (op, block)
            mend_operands(&webs, op);
    for (uint32_t i = 0; i < webs.casts.count; i++) {
        Op *cast = webs.casts.items[i];
        Builder b = builder_before(function, cast);
        Value *source = op_operand(cast, 0);
        op_replace(l->ctx, cast,
                   web_of(&webs, &cast->value)->may_be_accessed
                       ? build_space_cast(webs.z, &b, source, cast->type)
                       : build_unchecked_cast(webs.z, &b, source, cast->type));
    }
    arena_close(webs.arena);
}
