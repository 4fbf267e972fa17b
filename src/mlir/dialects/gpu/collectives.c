// The gpu dialect's shuffles, broadcasts and reductions.
#include "mlir/dialects/arith.h"
#include "mlir/dialects/gpu/gpu.h"

enum { WORD_BITS = 32 };

// ---- Moving values between lanes

static Value *build_lane_id(Importer *im) {
    return &call_builtin(im, "get_sub_group_local_id", im->ctx->i32, 0, 0, NULL)->value;
}

// A word at a time, which every device can do. Without a `lane`, from the first active one.
static Value *build_from_lane(Importer *im, Value *value, Value *lane) {
    Builder *b = &im->b;
    Type *type = value->type;
    if (type_is_vector(type) || type_is_aggregate(type)) {
        Value **parts = NEW_ARRAY(im->arena, Value *, type_part_count(type));
        for (uint32_t i = 0; i < type_part_count(type); i++)
            parts[i] = build_from_lane(im, build_extract(b, value, i), lane);
        return build_composite(b, type, parts);
    }
    uint32_t bits = type_scalar_bits(type);
    if (!bits)
        import_fail(im, "Spry does not move an address between work-items");
    Type *integer = type_integer(im->ctx, bits);
    Value *whole = build_cast(b, OP_BITCAST, value, integer), *moved = NULL;
    for (uint32_t at = 0; at < bits; at += WORD_BITS) {
        Value *rest = at ? build_binary_int(b, OP_LSHR, whole, at) : whole;
        Value *args[] = {build_resize(b, rest, im->ctx->i32, false), lane};
        Op *call = lane ? call_builtin(im, "sub_group_shuffle", im->ctx->i32, 3, 2, args)
                        : call_builtin(im, "sub_group_broadcast_first", im->ctx->i32, 1, 1, args);
        Value *word = build_resize(b, &call->value, integer, false);
        moved = at ? build_binary(b, OP_OR, moved, build_binary_int(b, OP_SHL, word, at)) : word;
    }
    return build_cast(b, OP_BITCAST, moved, type);
}

// A lane that has no valid source reads its own value.
static Value *finish_shuffle(Importer *im, const Op *op, Value *lane, Value *source, Value *width) {
    Builder *b = &im->b;
    Value *is_inside = build_compare(b, ICMP_ULT, lane, width);
    Value *is_valid = build_binary(b, OP_AND, is_inside, build_compare(b, ICMP_ULT, source, width));
    bind_import(im, result_at(op, 1), is_valid);
    return build_from_lane(im, import_operand(im, op, 0), build_select(b, is_valid, source, lane));
}

Value *import_shuffle(Importer *im, const Op *op) {
    static const uint8_t steps[] = {OP_XOR, OP_ADD, OP_SUB};
    uint64_t mode = number_of(op, "mode");
    Value *lane = build_lane_id(im), *source = import_operand(im, op, 1);
    if (mode < COUNT_OF(steps))
        source = build_binary(&im->b, steps[mode], lane, source);
    return finish_shuffle(im, op, lane, source, import_operand(im, op, 2));
}

Value *import_rotate(Importer *im, const Op *op) {
    Builder *b = &im->b;
    uint64_t width = number_of(op, "width");
    Value *lane = build_lane_id(im);
    Value *ahead = build_binary_int(b, OP_ADD, lane, number_of(op, "offset"));
    return finish_shuffle(im, op, lane, build_binary_int(b, OP_AND, ahead, width - 1),
                          build_int(b, lane->type, width));
}

Value *import_broadcast(Importer *im, const Op *op) {
    Value *lane = op->operand_count > 1 ? import_operand(im, op, 1) : NULL;
    ValueList parts = import_carried(im, operands_of(op, "src"));
    for (uint32_t i = 0; i < parts.count; i++)
        parts.items[i] = build_from_lane(im, parts.items[i], lane);
    bind_carried_results(im, op, parts.items);
    return NULL;
}

// ---- Reductions by a builtin

// The cases of `op` are in the order of Combiner.
static Combiner combiner_of(const Op *op) {
    return (Combiner)number_of(op, "op");
}

static bool orders_floats(Combiner combiner) {
    return combiner == COMBINE_MINNUMF || combiner == COMBINE_MAXNUMF ||
           combiner >= COMBINE_MINIMUMF;
}

// OpenCL 2.0 has sums, minima and maxima; the others need extensions.
static bool is_in_core(Combiner combiner) {
    return combiner != COMBINE_MUL && (combiner < COMBINE_AND || combiner > COMBINE_XOR);
}

// Between the bits of a float and a signed integer that is ordered as the float is, both ways.
static Value *build_ordered(Builder *b, Value *bits) {
    Value *sign = build_binary_int(b, OP_ASHR, bits, bits->type->number - 1);
    return build_binary(b, OP_XOR, bits, build_binary_int(b, OP_LSHR, sign, 1));
}

static Value *call_reduction(Importer *im, const char *prefix, Combiner combiner, Value *value) {
    static const char names[][4] = {"add", "mul", "min", "min", "",   "max",
                                    "max", "",    "and", "or",  "xor"};
    bool is_signed = combiner == COMBINE_MINSI || combiner == COMBINE_MAXSI;
    const char *name = arena_format(im->arena, "%s_reduce_%s", prefix, names[combiner]).data;
    return &call_builtin(im, name, value->type, is_signed ? 0 : 1, 1, &value)->value;
}

// The builtins leave open what becomes of a NaN or of -0, so these compare integers. Both extremes
// of those stand for a NaN.
static Value *reduce_by_order(Importer *im, const char *prefix, Combiner combiner, Value *value) {
    Builder *b = &im->b;
    bool is_least = combiner == COMBINE_MINNUMF || combiner == COMBINE_MINIMUMF;
    bool nan_wins = combiner >= COMBINE_MINIMUMF;
    Type *integer = type_integer(im->ctx, type_scalar_bits(value->type));
    uint64_t highest = low_bits_mask(integer->number - 1);
    Value *nan = build_int(b, integer, is_least == nan_wins ? ~highest : highest);
    Value *ordered = build_ordered(b, build_cast(b, OP_BITCAST, value, integer));
    ordered = build_select(b, build_compare(b, FCMP_UNO, value, value), nan, ordered);
    ordered = call_reduction(im, prefix, is_least ? COMBINE_MINSI : COMBINE_MAXSI, ordered);
    return build_cast(b, OP_BITCAST, build_ordered(b, ordered), value->type);
}

static Value *reduce_by_builtin(Importer *im, const char *prefix, Combiner combiner, Value *value) {
    Builder *b = &im->b;
    Type *type = value->type;
    if (type_is_integer(type)) {
        Type *wide = type_integer(im->ctx, MAX(next_power_of_two(type->number), WORD_BITS));
        value =
            build_resize(b, value, wide, combiner == COMBINE_MINSI || combiner == COMBINE_MAXSI);
        return build_resize(b, call_reduction(im, prefix, combiner, value), type, false);
    }
    value = build_at_least_f32(im, value);
    value =
        (orders_floats(combiner) ? reduce_by_order : call_reduction)(im, prefix, combiner, value);
    return build_cast(b, OP_FPTRUNC, value, type);
}

static Value *reduce_in_subgroup(Importer *im, const Op *op, Value *const *args) {
    bool is_plain = attribute_of(op, "uniform") && is_in_core(combiner_of(op));
    return reduce_by_builtin(im, is_plain ? "sub_group" : "sub_group_non_uniform", combiner_of(op),
                             args[0]);
}

Value *import_subgroup_reduce(Importer *im, const Op *op) {
    Value *value = import_number_operand(im, op, 0);
    uint64_t size = number_of(op, "cluster_size"), stride = number_of(op, "cluster_stride");
    if (!size)
        return build_by_lane(im, op, reduce_in_subgroup, value->type, 1, &value);
    Value *lane = build_lane_id(im);
    for (uint64_t distance = stride; distance < size * stride; distance *= 2) {
        Value *other = build_from_lane(im, value, build_binary_int(&im->b, OP_XOR, lane, distance));
        value = build_combined(im, combiner_of(op), value, other);
    }
    return value;
}

// ---- Reductions over a work-group, through its memory

enum { SLOT_COUNT = 64 };

static Value *combine(Importer *im, const Op *op, Value *left, Value *right) {
    const Block *body = body_of(op, 0);
    if (!body)
        return build_combined(im, combiner_of(op), left, right);
    bind_import(im, &body->args[0]->value, left);
    bind_import(im, &body->args[1]->value, right);
    Block *exit = build_exit(im, op);
    import_region(im, op_region(op, 0), exit);
    builder_move_to_end(&im->b, exit);
    return &exit->args[0]->value;
}

static void combine_into(Importer *im, const Op *op, Value *slot, Value *value) {
    Value *old = &build_load(&im->b, value->type, slot, 0)->value;
    build_store(&im->b, combine(im, op, old, value), slot, 0);
}

// Returns the work-item's position in its group.
static Value *build_flat_id(Importer *im, Value **size) {
    Value *id = build_index(im, 0);
    *size = build_index(im, 1);
    for (uint32_t i = 0; i < 3; i++) {
        id = build_sum(im, id,
                       build_product(im, build_work_item_value(im, "get_local_id", i), *size));
        *size = build_product(im, *size, build_work_item_value(im, "get_local_size", i));
    }
    return id;
}

// The work-items go into the slots a round at a time, and then the slots are folded in halves.
static Value *reduce_in_memory(Importer *im, const Op *op, Value *value) {
    Builder *b = &im->b;
    Type *type = value->type;
    Value *slots = symbol_value(
        add_workgroup_variable(im, "reduction", type_array(im->ctx, type, SLOT_COUNT)));
    Value *size, *id = build_flat_id(im, &size), *count = build_index(im, SLOT_COUNT);
    Value *position = build_binary_int(b, OP_AND, id, SLOT_COUNT - 1);
    Value *slot = build_offset(b, slots, type, position),
          *turn = build_binary(b, OP_SUB, id, position);

    Block *join = condition_begin(b, build_compare(b, ICMP_ULT, id, count), NULL);
    build_store(b, value, slot, 0);
    condition_end(b, join, NULL);
    build_barrier(im);

    ForLoop rounds = begin_for(im, count, size, count, ICMP_ULT, (ValueList){0});
    join = condition_begin(b, build_compare(b, ICMP_EQ, turn, rounds.counter), NULL);
    combine_into(im, op, slot, value);
    condition_end(b, join, NULL);
    build_barrier(im);
    end_for(im, &rounds, (ValueList){0});

    Value *one = build_index(im, 1);
    ForLoop halves = begin_for(im, one, build_index(im, floor_log2(SLOT_COUNT) + 1), one, ICMP_ULT,
                               (ValueList){0});
    Value *distance = build_binary(b, OP_LSHR, count, halves.counter);
    Value *other = build_binary(b, OP_ADD, id, distance);
    Value *is_low = build_compare(b, ICMP_ULT, id, distance);
    join = condition_begin(
        b, build_binary(b, OP_AND, is_low, build_compare(b, ICMP_ULT, other, size)), NULL);
    combine_into(im, op, slot, &build_load(b, type, build_offset(b, slots, type, other), 0)->value);
    condition_end(b, join, NULL);
    build_barrier(im);
    end_for(im, &halves, (ValueList){0});

    Value *result = &build_load(b, type, slots, 0)->value;
    build_barrier(im);
    return result;
}

Value *import_all_reduce(Importer *im, const Op *op) {
    Value *value = import_number_operand(im, op, 0);
    if (body_of(op, 0) || !is_in_core(combiner_of(op)) || type_scalar_bits(value->type) > 64)
        return reduce_in_memory(im, op, value);
    return reduce_by_builtin(im, "work_group", combiner_of(op), value);
}
