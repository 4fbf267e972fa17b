// Replaces each array or struct value that holds pointers or handles by a value for each part, so
// that a reference is never hidden in another value. A round takes off one level of nesting.
//
//   %pair = insertvalue { ptr, i32 } %old, ptr @w, 0   =>   store i32 7, ptr @w
//   %p = extractvalue { ptr, i32 } %pair, 0
//   store i32 7, ptr %p
#include "ir/analysis/dominators.h"
#include "lower/logical/references.h"

typedef struct AggregateSplit {
    Context *ctx;
    Symbol *function;
    Arena *arena;
    Map parts; // from a value to an array of values
} AggregateSplit;

static bool needs_split(Context *ctx, Type *type) {
    if (!type_is_aggregate(type) || !holds_reference(ctx, type))
        return false;
    if (type_part_count(type) > ctx->op_budget)
        fail_at(ctx, NULL, "a value of type %s is too large to split", type_text(ctx, type));
    return true;
}

// A part is extracted from what has not been split in this round.
static Value *part_of(AggregateSplit *s, Builder *b, Value *whole, uint32_t position) {
    Value **parts = map_get(&s->parts, KEY(whole)).pointer;
    return parts ? parts[position] : build_extract(b, whole, position);
}

static Value **new_parts(AggregateSplit *s, Value *whole) {
    Value **parts = NEW_ARRAY(s->arena, Value *, type_part_count(whole->type));
    map_slot(s->arena, &s->parts, KEY(whole))->pointer = parts;
    return parts;
}

static Attr *inner_positions(Context *ctx, const Op *op) {
    return attr_int_list(ctx, op->positions->count - 1, op->positions->ints + 1);
}

static Value *part_pointer(Builder *b, Value *pointer, Type *type, uint32_t position) {
    return build_byte_offset(b, pointer,
                             layout_offset(&b->function->module->layout, type, position));
}

static uint64_t part_alignment(Builder *b, const Op *access, uint32_t position) {
    return alignment_at(op_alignment(access),
                        layout_offset(&b->function->module->layout, access_type(access), position));
}

static Value *make_part(AggregateSplit *s, Builder *b, const Op *op, uint32_t i) {
    Type *type = type_part(op->type, i);
    if (op->code == OP_LOAD)
        return &build_load(b, type, part_pointer(b, op_operand(op, 0), op->type, i),
                           part_alignment(b, op, i))
                    ->value;
    if (op->code == OP_SELECT) {
        Value *if_true = part_of(s, b, op_operand(op, 1), i);
        return build_select(b, op_operand(op, 0), if_true, part_of(s, b, op_operand(op, 2), i));
    }
    Value *old = part_of(s, b, op_operand(op, 0), i);
    if (op->code == OP_FREEZE || (uint32_t)op->positions->ints[0] != i)
        return old;
    if (op->positions->count == 1)
        return op_operand(op, 1);
    return &build_op(b, OP_INSERTVALUE, type, inner_positions(s->ctx, op),
                     LIST(Value *, old, op_operand(op, 1)))
                ->value;
}

static bool is_split(const AggregateSplit *s, Value *value) {
    return map_get(&s->parts, KEY(value)).pointer ||
           (value_as_constant(value) && !value_as(value, ATTR_EXPRESSION) &&
            needs_split(s->ctx, value->type));
}

// Says whether it changed anything.
static bool split_op(AggregateSplit *s, Op *op) {
    Builder b = builder_before(s->function, op);
    Value *first = op->operand_count ? op_operand(op, 0) : NULL;
    if (op->code == OP_STORE && is_split(s, first)) {
        for (uint32_t i = 0; i < type_part_count(first->type); i++) {
            Value *pointer = part_pointer(&b, op_operand(op, 1), first->type, i);
            build_store(&b, part_of(s, &b, first, i), pointer, part_alignment(&b, op, i));
        }
        op_erase(s->ctx, op);
    } else if (op->code == OP_EXTRACTVALUE && is_split(s, first)) {
        Value *part = part_of(s, &b, first, (uint32_t)op->positions->ints[0]);
        if (op->positions->count > 1)
            part = &build_op(&b, OP_EXTRACTVALUE, op->type, inner_positions(s->ctx, op), 1, &part)
                        ->value;
        op_replace(s->ctx, op, part);
    } else if ((op->code == OP_LOAD || op->code == OP_SELECT || op->code == OP_FREEZE ||
                op->code == OP_INSERTVALUE) &&
               needs_split(s->ctx, op->type)) {
        Value **parts = new_parts(s, &op->value);
        for (uint32_t i = 0; i < type_part_count(op->type); i++)
            parts[i] = make_part(s, &b, op, i);
    } else {
        return false;
    }
    return true;
}

static bool split_round(AggregateSplit *s) {
    Dominators tree = function_dominators(s->function);
    VEC(Argument *) args = {0};
    bool changed = false;
    for (uint32_t n = 0; n < tree.reachable_count; n++) {
        Block *block = tree.order[n];
        Builder b = builder_before(s->function, block->first);
        for (uint32_t a = 0, count = n ? block->arg_count : 0; a < count; a++) {
            Argument *arg = block->args[a];
            if (!needs_split(s->ctx, arg->type))
                continue;
            vec_push(s->arena, &args, arg);
            Value **parts = new_parts(s, &arg->value);
            for (uint32_t i = 0; i < type_part_count(arg->type); i++)
                parts[i] = build_block_arg(&b, block, type_part(arg->type, i));
        }
        FOR_EACH_OP_SAFE (op, block)
            changed |= split_op(s, op);
    }
    for (uint32_t a = 0; a < args.count; a++) {
        const Argument *arg = args.items[a];
        FOR_EACH_PREDECESSOR (edge, arg->block) {
            Builder b = builder_before(s->function, edge->from);
            for (uint32_t i = 0; i < type_part_count(arg->type); i++)
                edge_add_arg(s->ctx, edge, part_of(s, &b, edge->args[arg->position].value, i));
        }
    }
    return changed || args.count;
}

void split_aggregates(Lowering *l, Symbol *function) {
    bool changed = function->traits & HAS_AGGREGATE;
    // What a declared function takes or returns stays whole, and is refused later.
    for (int round = 0; changed && round < LIMIT_NESTING; round++) {
        AggregateSplit s = {l->ctx, function, .arena = arena_open(l->ctx->host)};
        changed = split_round(&s);
        arena_close(s.arena);
        if (changed)
            remove_dead_code(function, is_plain_load);
    }
}
