// What a whole work-group does together, for a target that has no instructions for it: reductions,
// scans, broadcasts and copies, from local memory and barriers.
//
// Nothing here uses sub-groups, since Vulkan does not say which work-items make one up.
#include "lower/builtins/call.h"

#include <math.h>

// A scan takes this many work-items at a time, so that its memory suits a work-group of any size.
enum { CHUNK_BITS = 7, CHUNK = 1 << CHUNK_BITS };

static const struct Reduction {
    uint16_t instruction, operation;
    enum { ZERO, ONE, ALL_ONES, LOWEST, HIGHEST } identity;
} reductions[] = {
    {SpvOpGroupNonUniformIAdd, INSTRUCTION(ADD), ZERO},
    {SpvOpGroupNonUniformFAdd, INSTRUCTION(FADD), ZERO},
    {SpvOpGroupNonUniformIMul, INSTRUCTION(MUL), ONE},
    {SpvOpGroupNonUniformFMul, INSTRUCTION(FMUL), ONE},
    {SpvOpGroupNonUniformSMin, INTRINSIC_smin, HIGHEST},
    {SpvOpGroupNonUniformUMin, INTRINSIC_umin, ALL_ONES},
    {SpvOpGroupNonUniformFMin, INTRINSIC_minnum, HIGHEST},
    {SpvOpGroupNonUniformSMax, INTRINSIC_smax, LOWEST},
    {SpvOpGroupNonUniformUMax, INTRINSIC_umax, ZERO},
    {SpvOpGroupNonUniformFMax, INTRINSIC_maxnum, LOWEST},
    {SpvOpGroupNonUniformBitwiseAnd, INSTRUCTION(AND), ALL_ONES},
    {SpvOpGroupNonUniformBitwiseOr, INSTRUCTION(OR), ZERO},
    {SpvOpGroupNonUniformBitwiseXor, INSTRUCTION(XOR), ZERO},
    {SpvOpGroupNonUniformLogicalAnd, INSTRUCTION(AND), ONE},
    {SpvOpGroupNonUniformLogicalOr, INSTRUCTION(OR), ZERO},
    {SpvOpGroupNonUniformLogicalXor, INSTRUCTION(XOR), ZERO},
    {SpvOpGroupNonUniformAll, INSTRUCTION(AND), ONE},
    {SpvOpGroupNonUniformAny, INSTRUCTION(OR), ZERO},
};

static Value *identity_of(Builder *b, const struct Reduction *reduction, Type *type) {
    static const double floats[] = {[ONE] = 1, [LOWEST] = -INFINITY, [HIGHEST] = INFINITY};
    if (holds_floats(type))
        return build_float(b, type, floats[reduction->identity]);
    if (reduction->identity == LOWEST)
        return build_integer_min(b, type, true);
    if (reduction->identity >= ALL_ONES)
        return build_integer_max(b, type, reduction->identity == HIGHEST);
    return build_int(b, type, reduction->identity == ONE);
}

// A work-item's place in its work-group, and the size of that.
typedef struct Team {
    Value *id, *size;
} Team;

static Team find_team(const Expansion *x) {
    Builder *b = x->b;
    Value *id = build_work_item_query(x->l, b, SpvBuiltInLocalInvocationIndex, 0);
    Value *size = build_work_item_query(x->l, b, SpvBuiltInWorkgroupSize, 0);
    for (uint32_t axis = 1; axis < 3; axis++)
        size = build_binary(b, OP_MUL, size,
                            build_work_item_query(x->l, b, SpvBuiltInWorkgroupSize, axis));
    return (Team){id, size};
}

static Value *scratch_element(const Expansion *x, Type *type, Value *index) {
    Lowering *l = x->l;
    MapValue *known = map_slot(l->arena, &l->scratch_arrays, KEY(type));
    if (!known->pointer) {
        Type *array = type_array(l->ctx, type, CHUNK);
        Symbol *scratch = module_add(l->module, OP_GLOBAL, STR("spry.scratch"), array, SPACE_LOCAL);
        scratch->linkage = LINKAGE_INTERNAL;
        scratch->initializer = const_undef(l->ctx, array);
        known->pointer = symbol_value(scratch);
    }
    return build_offset(x->b, known->pointer, type,
                        build_binary_int(x->b, OP_AND, index, CHUNK - 1));
}

// The first barrier lets all finish reading what was there.
static void publish(const Expansion *x, Value *condition, Value *value, Value *index) {
    build_local_barrier(x->b);
    Block *join = condition_begin(x->b, condition, NULL);
    build_store(x->b, value, scratch_element(x, value->type, index), 0);
    condition_end(x->b, join, NULL);
    build_local_barrier(x->b);
}

static Value *published(const Expansion *x, Type *type, Value *index) {
    return &build_load(x->b, type, scratch_element(x, type, index), 0)->value;
}

// Hillis and Steele's scan, which leaves the inclusive results of one chunk in the scratch array.
static void scan_chunk(const Expansion *x, Operation combine, Value *value, Value *id,
                       Value *is_inside) {
    Builder *b = x->b;
    Value *place = build_binary_int(b, OP_AND, id, CHUNK - 1);
    BuiltLoop steps = counted_loop_begin(b, build_int(b, id->type, CHUNK_BITS + 1), 1, &value);
    Value *sum = steps.carried[0];
    publish(x, is_inside, sum, id);
    Value *distance = build_binary(b, OP_SHL, build_int(b, id->type, 1), steps.index);
    Value *before = published(x, value->type, build_binary(b, OP_SUB, id, distance));
    Value *longer = expand_binary(x, combine, before, sum);
    sum = build_select(b, build_compare(b, ICMP_UGE, place, distance), longer, sum);
    loop_end(b, &steps, &sum);
}

static Value *scan(const Expansion *x, const struct Reduction *reduction, SpvGroupOperation kind,
                   Value *value) {
    Builder *b = x->b;
    Type *type = value->type;
    Team team = find_team(x);
    Value *identity = identity_of(b, reduction, type);
    Value *last = build_binary_int(b, OP_SUB, team.size, 1);
    Value *count = build_binary_int(b, OP_ADD, build_shift(b, OP_LSHR, last, CHUNK_BITS), 1);
    BuiltLoop chunks = counted_loop_begin(b, count, VALUES(identity, identity));
    Value *total = chunks.carried[0], *own = chunks.carried[1];
    Value *start = build_shift(b, OP_SHL, chunks.index, CHUNK_BITS);
    Value *place = build_binary(b, OP_SUB, team.id, start);
    Value *is_inside = build_compare_int(b, ICMP_ULT, place, CHUNK);
    scan_chunk(x, reduction->operation, value, team.id, is_inside);
    if (kind != SpvGroupOperationReduce) {
        bool is_exclusive = kind == SpvGroupOperationExclusiveScan;
        Value *end = build_binary_int(b, OP_SUB, place, is_exclusive);
        Value *sum = expand_binary(x, reduction->operation, total, published(x, type, end));
        sum = build_select(b, build_is_negative(b, end), total, sum);
        own = build_select(b, is_inside, sum, own);
    }
    Value *end =
        expand_binary(x, INTRINSIC_umin, last, build_binary_int(b, OP_OR, start, CHUNK - 1));
    total = expand_binary(x, reduction->operation, total, published(x, type, end));
    loop_end(b, &chunks, (Value *[]){total, own});
    return chunks.carried[kind == SpvGroupOperationReduce ? 0 : 1];
}

static Value *broadcast(const Expansion *x, Value *value, Value *source) {
    Builder *b = x->b;
    Value *zero = build_zero(b, b->ctx->i32), *differences = zero;
    for (uint32_t axis = 0; axis < 3; axis++) {
        Value *id = build_work_item_query(x->l, b, SpvBuiltInLocalInvocationId, axis),
              *wanted = zero;
        if (axis < type_lanes(source->type))
            wanted = build_lane(b, source, axis);
        id = build_binary(b, OP_XOR, id, build_resize(b, wanted, id->type, false));
        differences = build_binary(b, OP_OR, differences, id);
    }
    publish(x, build_compare_int(b, ICMP_EQ, differences, 0), value, zero);
    return published(x, value->type, zero);
}

// (scope, [group operation,] value[, local id]). The variant is the instruction that does the same
// for the active part of a sub-group.
Value *expand_as_non_uniform(const Expansion *x) {
    if (attr_number(value_as(x->args[0], ATTR_INTEGER)) == SpvScopeSubgroup)
        return &build_spirv(x->b, x->variant, x->type, x->count, x->args)->value;
    bool has_operation = value_as(x->args[1], ATTR_LITERAL);
    Value *value = x->args[1 + has_operation];
    if (type_is_bool(type_scalar(x->type)))
        value = build_resize(x->b, value, integers_like(x, x->type, 32), false);
    if (x->variant == SpvOpGroupNonUniformShuffle)
        return build_cast(x->b, OP_TRUNC, broadcast(x, value, x->args[2]), x->type);
    const struct Reduction *reduction = reductions;
    while (reduction->instruction != x->variant)
        reduction++;
    uint64_t kind = has_operation ? value_as_constant(x->args[1])->number : SpvGroupOperationReduce;
    return build_cast(x->b, OP_TRUNC, scan(x, reduction, kind, value), x->type);
}

// ---- Asynchronous copies, which are done at once. To wait for one is a barrier.

void build_group_copy(const Expansion *x, Type *element, Value *to, Value *from, Value *count,
                      Value *stride) {
    Builder *b = x->b;
    Team team = find_team(x);
    count = build_resize(b, count, team.id->type, false);
    BuiltLoop loop = loop_begin(b, team.id, 0, NULL);
    loop.step = team.size;
    loop_leave_if(b, &loop, build_compare(b, ICMP_UGE, loop.index, count), NULL);
    Value *far = build_binary(b, OP_MUL, build_resize(b, loop.index, stride->type, false), stride);
    bool gathers = to->type->number == SPACE_LOCAL;
    if (type_lanes(element) == 3)
        element = type_vector(b->ctx, element->element, 4);
    Op *load =
        build_load(b, element, build_offset(b, from, element, gathers ? far : loop.index), 0);
    build_store(b, &load->value, build_offset(b, to, element, gathers ? loop.index : far), 0);
    loop_end(b, &loop, NULL);
}

Value *expand_wait_for_copies(const Expansion *x) {
    uint32_t semantics = LOCAL_MEMORY | GLOBAL_MEMORY | semantics_of_ordering(ORDERING_SEQ_CST);
    Value *flags = build_int(x->b, x->b->ctx->i32, semantics);
    return &build_spirv(x->b, SpvOpControlBarrier, x->type, VALUES(x->args[0], x->args[0], flags))
                ->value;
}
