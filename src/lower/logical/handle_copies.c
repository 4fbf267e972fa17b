// Gives the type back to handles that were copied as integers, which is what InstCombine makes of a
// memcpy of one. Promotion leaves a bitcast wherever the two meet, and this moves each bitcast to a
// handle backwards until it meets its opposite.
//
//   %bits = bitcast %handle to i64
//   %which = select i1 %c, i64 %bits, i64 %more   =>   %copy = select i1 %c, %handle, %other
//   %copy = bitcast i64 %which to a handle
#include "lower/logical/references.h"

typedef struct Restorer {
    Symbol *function;
    Arena *arena;
    VEC(Op *) casts; // to handles, which are still to be moved
    Map handles;     // from a phi, select or load of an integer to its twin
} Restorer;

void fail_handle_as_bits(Context *ctx, const Op *op, Type *held, Type *wanted) {
    fail_at(ctx, op, "memory that holds %s is accessed as %s, but a handle has no bits",
            type_text(ctx, held), type_text(ctx, wanted));
}

static bool is_cast_from_handle(const Op *op) {
    return op->code == OP_BITCAST && op_operand(op, 0)->type->kind == TYPE_TARGET;
}

static Value *cast_later(Restorer *r, Op *user, Value *integer, Type *type) {
    Builder b = builder_before(r->function, user);
    Op *cast = build_op(&b, OP_BITCAST, type, NULL, 1, &integer);
    vec_push(r->arena, &r->casts, cast);
    return &cast->value;
}

// A store to memory that is not yet promoted stores the handle itself.
static void restore_stores(Restorer *r, Op *cast, Map *seen) {
    VEC(Value *) pending = {0};
    VEC(Op *) stores = {0};
    vec_push(r->arena, &pending, &cast->value);
    while (pending.count) {
        Value *bits = vec_pop(&pending);
        FOR_EACH_USE (use, bits) {
            Op *user = use->user;
            Value *copy = user->code == OP_SELECT || user->code == OP_FREEZE ? &user->value
                                                                             : use_destination(use);
            if (copy && !map_slot(r->arena, seen, KEY(copy))->number++)
                vec_push(r->arena, &pending, copy);
            if (user->code == OP_STORE)
                vec_push(r->arena, &stores, user);
        }
    }
    while (stores.count) {
        Op *store = vec_pop(&stores);
        use_set(&store->operands[0],
                cast_later(r, store, op_operand(store, 0), op_operand(cast, 0)->type));
    }
}

// Null if the integer is computed, and so no copy.
static Value *make_twin(Restorer *r, Value *integer, Type *type) {
    const Argument *arg = value_as_argument(integer);
    Op *op = value_as_op(integer);
    Builder b = builder_before(r->function, arg ? arg->block->first : op);
    if (arg && arg->block->previous) {
        Value *twin = build_block_arg(&b, arg->block, type);
        FOR_EACH_PREDECESSOR (edge, arg->block)
            edge_add_arg(b.ctx, edge,
                         cast_later(r, edge->from, edge->args[arg->position].value, type));
        return twin;
    }
    if (op && op->code == OP_SELECT) {
        Value *if_true = cast_later(r, op, op_operand(op, 1), type);
        Value *if_false = cast_later(r, op, op_operand(op, 2), type);
        return &build_op(&b, OP_SELECT, type, NULL,
                         LIST(Value *, op_operand(op, 0), if_true, if_false))
                    ->value;
    }
    if (op && is_plain_load(op))
        return &build_load(&b, type, op_operand(op, 0), op_alignment(op))->value;
    return NULL;
}

static Value *handle_behind(Restorer *r, Value *integer, Type *type) {
    while (value_defined_by(integer, OP_FREEZE))
        integer = op_operand(value_as_op(integer), 0);
    const Attr *constant = value_as_constant(integer);
    if (constant && (const_is_zero(constant) || const_is_undefined(constant)))
        return &const_poison(r->function->module->ctx, type)->value;
    if (constant)
        return NULL;
    if (value_as_op(integer) && is_cast_from_handle(value_as_op(integer)))
        return op_operand(value_as_op(integer), 0);
    MapValue *twin = map_slot(r->arena, &r->handles, KEY(integer));
    if (!twin->pointer)
        twin->pointer = make_twin(r, integer, type);
    return twin->pointer;
}

void restore_handle_copies(Symbol *function) {
    Context *ctx = function->module->ctx;
    Restorer r = {function, arena_open(ctx->host)};
    VEC(Op *) sources = {0};
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP (op, block) {
            if (is_cast_from_handle(op))
                vec_push(r.arena, &sources, op);
            else if (op->code == OP_BITCAST && op->type->kind == TYPE_TARGET)
                vec_push(r.arena, &r.casts, op);
        }
    }
    Map seen = {0};
    for (uint32_t i = 0; i < sources.count; i++)
        restore_stores(&r, sources.items[i], &seen);
    while (r.casts.count) {
        Op *cast = vec_pop(&r.casts);
        Value *handle = handle_behind(&r, op_operand(cast, 0), cast->type);
        if (!handle || handle->type != cast->type)
            fail_handle_as_bits(ctx, cast, (handle ? handle : op_operand(cast, 0))->type,
                                cast->type);
        op_replace(ctx, cast, handle);
    }
    arena_close(r.arena);
    remove_dead_code(function, is_plain_load);
    FOR_EACH_BLOCK (block, function_body(function))
        FOR_EACH_OP (op, block)
            if (is_cast_from_handle(op))
                fail_handle_as_bits(ctx, op, op_operand(op, 0)->type, op->type);
}
