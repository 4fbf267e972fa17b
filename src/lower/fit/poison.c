// Keeps code defined that makes poison and then does not use it. LLVM defers undefined behaviour,
// SPIR-V does not, and SPIR-V has no freeze.
//
// What a freeze is computed from makes no poison at all:
//
//   %s = shl nuw i32 %x, %n   =>   %m = and i32 %n, 31
//   %f = freeze i32 %s             %s = shl i32 %x, %m
//
// Poison from a load, a call or a parameter cannot be guarded, so the freeze then becomes a copy
// through volatile memory.
//
// SPIR-V makes three operations undefined in themselves. A lane's index is always kept in range. A
// conversion to an integer is clamped, and a wrap flag dropped, if the result may be discarded:
//
//   %i = fptosi float %x to i32             =>   %y = ...   ; %x, clamped
//   %r = select i1 %fits, i32 %i, i32 0          %i = fptosi float %y to i32
#include "ir/analysis/known_bits.h"
#include "lower/expand/expansion.h"
#include "target/decorations.h"

enum { WRAP_FLAGS = FLAG_NSW | FLAG_NUW };
enum { POISON_FLAGS = WRAP_FLAGS | FLAG_INBOUNDS | FLAG_NNAN | FLAG_NINF };

// What becomes of a poison result. With neither bit, it is only written to memory.
enum { MAY_BE_DISCARDED = 1, IS_FATAL = 2 };

typedef struct ValueState {
    VEC(struct ValueState *) dependents; // its users on the way to a freeze or an index
    bool may_be_foreign;
} ValueState;

typedef struct Mark {
    uint8_t fate;
    bool is_guarded;
} Mark;

typedef struct Dependency {
    Use *use;
    ValueState *dependent;
} Dependency;

typedef struct Pass {
    Lowering *l;
    Symbol *function;
    Arena *arena;
    Mark *marks; // by index, for the values that were there at the start
    uint32_t old_count;
    ValueState *states; // likewise, if there is a freeze or an index
    VEC(Dependency) pending;
    VEC(ValueState *) foreign;
    Map settled_constants;
} Pass;

static bool is_noundef(const Attr *attributes, uint32_t position) {
    return attributes_find(attributes, position, "noundef") != NULL;
}

// ---- Guards

static void keep_below(Builder *b, Use *use, uint64_t end) {
    Value *value = use->value;
    if (known_upper_bound(b->ctx, value) < end)
        return;
    if (is_power_of_two(end))
        value = build_binary_int(b, OP_AND, value, end - 1);
    else
        value = build_select(b, build_compare_int(b, ICMP_ULT, value, end), value,
                             build_zero(b, value->type));
    use_set(use, value);
}

// A conversion with SPIR-V's decorations has SPIR-V's meaning. Wide floats are refused later.
static void clamp_conversion(Builder *b, Op *op) {
    Value *value = op_operand(op, 0);
    if (bits_of(value) <= 64 && !op_attachment(op, DECORATIONS))
        use_set(&op->operands[0], build_convertible(b, value, op->type, op->code == OP_FPTOSI));
}

static bool converts_to_integer(const Op *op) {
    return op->code == OP_FPTOSI || op->code == OP_FPTOUI;
}

// Null unless the operation names a lane at run time.
static Use *lane_index(const Op *op) {
    if (op->code != OP_EXTRACTELEMENT && op->code != OP_INSERTELEMENT)
        return NULL;
    Use *index = &op->operands[op->operand_count - 1];
    return value_as(index->value, ATTR_INTEGER) ? NULL : index;
}

// Afterwards the operation gives poison only if an operand is poison.
static void guard(Pass *p, Op *op) {
    if (p->marks[op->index].is_guarded)
        return;
    p->marks[op->index].is_guarded = true;
    op->flags &= (uint16_t)~POISON_FLAGS;
    Builder b = builder_before(p->function, op);
    Use *index = lane_index(op);
    if (index)
        keep_below(&b, index, type_lanes(op_operand(op, 0)->type));
    else if (converts_to_integer(op))
        clamp_conversion(&b, op);
    else if (op->code == OP_SHL || op->code == OP_LSHR || op->code == OP_ASHR)
        keep_below(&b, &op->operands[1], next_power_of_two(bits_of(&op->value)));
}

// ---- Backwards from a value that must not be poison

// The writer does this for a constant that is undefined as a whole.
static Attr *without_undefined_parts(Pass *p, Attr *constant) {
    Context *ctx = p->l->ctx;
    if (const_is_undefined(constant) && !(constant->type->traits & (HAS_HANDLE | HAS_UNSIZED)))
        return const_zero(ctx, constant->type);
    if (constant->code != ATTR_AGGREGATE)
        return constant;
    Attr *settled = map_get(&p->settled_constants, KEY(constant)).pointer;
    if (settled)
        return settled;
    Attr **parts = NEW_ARRAY(p->arena, Attr *, constant->count);
    for (uint32_t i = 0; i < constant->count; i++)
        parts[i] = without_undefined_parts(p, constant->items[i]);
    settled = const_aggregate(ctx, constant->type, parts);
    map_slot(p->arena, &p->settled_constants, KEY(constant))->pointer = settled;
    return settled;
}

static bool can_be_stored(const Pass *p, const Type *type) {
    uint32_t pointers = target_has(p->l->target, LOGICAL_POINTERS) ? HAS_POINTER : 0;
    return !(type->traits & (HAS_HANDLE | HAS_UNSIZED | pointers));
}

// An intrinsic or import that is a function of its arguments, or that asks a constant question.
static bool is_plain_declaration(const Op *call) {
    const Symbol *callee = call_callee(call);
    if (!callee || function_is_defined(callee))
        return false;
    const Attr *memory = function_attribute(callee, "memory");
    if (callee->is_intrinsic || (attr_is(memory, ATTR_INTEGER) && memory->number == 0))
        return true;
    return call_arg_count(call) == 1 && value_as(call_arg(call, 0), ATTR_INTEGER);
}

static bool may_load_poison(const Op *load) {
    uint64_t space = op_operand(load, 0)->type->number;
    return !space_is_read_only(space) && space != SPACE_UNIFORM && space != SPACE_PUSH_CONSTANT &&
           !op_attachment(load, "!noundef");
}

// Whether it comes from memory or another function. A driver may see through both, to poison.
static bool is_foreign(const Pass *p, Value *value) {
    if (value_defined_by(value, OP_LOAD))
        return may_load_poison(value_as_op(value));
    const Argument *param = value_as_argument(value);
    if (param)
        return !param->block->previous && !is_kernel(p->function) &&
               !is_noundef(p->function->attributes, ATTRIBUTES_OF_PARAMS + param->position);
    const Op *call = value_defined_by(value, OP_CALL);
    return call && !is_plain_declaration(call) &&
           !is_noundef(op_extra(call)->attributes, ATTRIBUTES_OF_RESULT);
}

static void push_sources(Pass *p, Value *value, ValueState *dependent) {
    const Argument *arg = value_as_argument(value);
    if (arg) {
        FOR_EACH_PREDECESSOR (edge, arg->block)
            vec_push(p->arena, &p->pending, ((Dependency){&edge->args[arg->position], dependent}));
        return;
    }
    Op *op = value_as_op(value);
    if (op_has(op, HAS_EFFECTS) && op->code != OP_SPIRV &&
        !(op->code == OP_CALL && is_plain_declaration(op)))
        return;
    if (op->index < p->old_count)
        guard(p, op);
    for (uint32_t i = 0; i < op->operand_count; i++)
        vec_push(p->arena, &p->pending, ((Dependency){&op->operands[i], dependent}));
}

// Guards all that the operand is computed from, back to other freezes and to foreign values.
static void settle(Pass *p, Use *operand) {
    vec_push(p->arena, &p->pending, ((Dependency){operand, &p->states[operand->user->index]}));
    while (p->pending.count) {
        Dependency source = vec_pop(&p->pending);
        Value *value = source.use->value;
        if (value_as_constant(value)) {
            if (value->type)
                use_set(source.use, &without_undefined_parts(p, value_as_constant(value))->value);
        } else if (value->index >= p->old_count) { // a step of a guard
            push_sources(p, value, source.dependent);
        } else if (!value_defined_by(value, OP_FREEZE)) {
            ValueState *state = &p->states[value->index];
            bool is_new = !state->dependents.count;
            vec_push(p->arena, &state->dependents, source.dependent);
            if (is_new && is_foreign(p, value))
                vec_push(p->arena, &p->foreign, state);
            else if (is_new)
                push_sources(p, value, state);
        }
    }
}

static void spread_foreignness(Pass *p) {
    while (p->foreign.count) {
        ValueState *state = vec_pop(&p->foreign);
        for (uint32_t i = 0; !state->may_be_foreign && i < state->dependents.count; i++)
            vec_push(p->arena, &p->foreign, state->dependents.items[i]);
        state->may_be_foreign = true;
    }
}

static void hide_foreign_poison(Pass *p, Op *freeze) {
    if (!p->states[freeze->index].may_be_foreign || !can_be_stored(p, freeze->type))
        return;
    Builder b = builder_before(p->function, freeze);
    use_set(&freeze->operands[0], build_opaque_copy(&b, op_operand(freeze, 0)));
}

// ---- Forwards to where a result is used

// The fates of the later operations of the block are known.
static uint8_t fate_of_use(const Pass *p, const Op *op, const Use *use) {
    const Op *user = use->user;
    if (user->code == OP_DEBUG)
        return 0;
    if (user->block != op->block)
        return MAY_BE_DISCARDED;
    bool is_first = user->operand_count && use == &user->operands[0];
    uint8_t onward = user->index < p->old_count ? p->marks[user->index].fate : MAY_BE_DISCARDED;
    switch (op_info(user)->shape) {
    case SHAPE_INTEGER_BINARY:
    case SHAPE_FLOAT_BINARY:
    case SHAPE_FLOAT_UNARY:
    case SHAPE_CAST:
    case SHAPE_COMPARE:
    case SHAPE_GEP:
        return onward;
    case SHAPE_SELECT:
        return is_first ? onward : MAY_BE_DISCARDED;
    case SHAPE_STORE:
        return is_first ? 0 : IS_FATAL;
    case SHAPE_LOAD:
    case SHAPE_COND_BRANCH:
    case SHAPE_SWITCH:
        return is_first ? IS_FATAL : MAY_BE_DISCARDED;
    case SHAPE_CALL: {
        uint32_t position = ATTRIBUTES_OF_PARAMS + (uint32_t)(use - user->operands) - 1;
        return is_first || is_noundef(op_extra(user)->attributes, position) ? IS_FATAL
                                                                            : MAY_BE_DISCARDED;
    }
    case SHAPE_RETURN:
        return is_noundef(p->function->attributes, ATTRIBUTES_OF_RESULT) ? IS_FATAL
                                                                         : MAY_BE_DISCARDED;
    default:
        return MAY_BE_DISCARDED;
    }
}

static bool writes_wrap_flags(const Lowering *l) {
    return target_allows(l->target, SPV_KHR_no_integer_wrap_decoration);
}

static bool passes_fate_on(const Op *op) {
    return op && (op_info(op)->shape <= SHAPE_SELECT || op->code == OP_GEP);
}

// No other operation's fate is asked for.
static bool may_make_or_pass_poison(const Op *op) {
    if (!passes_fate_on(op))
        return false;
    for (uint32_t i = 0; i < op->operand_count; i++)
        if (passes_fate_on(value_as_op(op_operand(op, i))))
            return true;
    return op->code != OP_GEP && (converts_to_integer(op) || op->flags & WRAP_FLAGS);
}

static void guard_if_discarded(Pass *p, Op *op) {
    uint8_t fate = op->first_use ? 0 : MAY_BE_DISCARDED;
    FOR_EACH_USE (use, &op->value)
        fate |= fate_of_use(p, op, use);
    p->marks[op->index].fate = fate & IS_FATAL ? IS_FATAL : fate;
    if (fate != MAY_BE_DISCARDED)
        return;
    if (converts_to_integer(op))
        guard(p, op);
    else if (op_info(op)->shape == SHAPE_INTEGER_BINARY)
        op->flags &= (uint16_t)~WRAP_FLAGS;
}

// ---- The pass

static bool has_conversions(const Symbol *function) {
    return function_has_op(function, OP_FPTOSI) || function_has_op(function, OP_FPTOUI);
}

static bool needs_walk(const Lowering *l, const Symbol *function) {
    if (function_has_op(function, OP_FREEZE))
        return true;
    if (!has_conversions(function) && !function_has_op(function, OP_EXTRACTELEMENT) &&
        !function_has_op(function, OP_INSERTELEMENT) && !writes_wrap_flags(l))
        return false;
    // No optimiser has moved anything above the branch that guards it.
    return function_has_op(function, OP_SELECT) || !function_attribute(function, "optnone");
}

void guard_poison(Lowering *l, Symbol *function) {
    if (!needs_walk(l, function))
        return;
    Arena *arena = arena_open(l->ctx->host);
    Pass p = {l, function, arena, NEW_ARRAY(arena, Mark, function->value_count),
              function->value_count};
    bool follows_uses = has_conversions(function) || writes_wrap_flags(l);
    VEC(Op *) freezes = {0};
    VEC(Use *) indices = {0};
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP_BACKWARDS (op, block) {
            if (op->code == OP_FREEZE)
                vec_push(arena, &freezes, op);
            else if (lane_index(op))
                vec_push(arena, &indices, lane_index(op));
            if (follows_uses && may_make_or_pass_poison(op))
                guard_if_discarded(&p, op);
        }
    }
    if (freezes.count || indices.count)
        p.states = NEW_ARRAY(arena, ValueState, p.old_count);
    for (uint32_t i = 0; i < freezes.count; i++)
        settle(&p, &freezes.items[i]->operands[0]);
    for (uint32_t i = 0; i < indices.count; i++) {
        settle(&p, indices.items[i]);
        guard(&p, indices.items[i]->user);
    }
    spread_foreignness(&p);
    for (uint32_t i = 0; i < freezes.count; i++)
        hide_foreign_poison(&p, freezes.items[i]);
    arena_close(arena);
}
