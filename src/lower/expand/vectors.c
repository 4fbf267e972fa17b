// Reductions, rearrangements of lanes, and matrices held in vectors.
#include "lower/expand/expansion.h"

static Value *lane_number(Builder *b, uint64_t lane) {
    return build_int(b, b->ctx->i32, lane);
}

static Value *extract_at(Builder *b, Value *vector, Value *lane) {
    return &build_op(b, OP_EXTRACTELEMENT, vector->type->element, NULL, LIST(Value *, vector, lane))
                ->value;
}

// `count` lanes of the two vectors joined, starting at `first` and `step` apart.
static Value *lanes_from(const Expansion *x, Value *low, Value *high, uint32_t count, int64_t first,
                         int64_t step) {
    int32_t *mask = NEW_ARRAY(&x->b->ctx->scratch, int32_t, count);
    for (uint32_t i = 0; i < count; i++)
        mask[i] = (int32_t)(first + step * i);
    return build_shuffle(x->b, low, high ? high : build_poison(x->b, low->type), count, mask);
}

// The vector <0, 1, 2...>.
static Value *build_lane_numbers(const Expansion *x, Type *type) {
    Context *ctx = x->b->ctx;
    Attr **lanes = NEW_ARRAY(&ctx->scratch, Attr *, type_lanes(type));
    for (uint32_t i = 0; i < type_lanes(type); i++)
        lanes[i] = const_int(ctx, type->element, i);
    return &const_aggregate(ctx, type, lanes)->value;
}

Value *build_active_lanes(const Expansion *x, Value *mask, Value *length) {
    Builder *b = x->b;
    Attr *constant = value_as(length, ATTR_INTEGER);
    if (constant && constant->number >= type_lanes(mask->type))
        return mask;
    Type *type = type_shaped_like(b->ctx, mask->type, length->type);
    Value *within =
        build_compare(b, ICMP_ULT, build_lane_numbers(x, type), build_splat(b, type, length));
    return build_binary(b, OP_AND, mask, within);
}

// ---- Reductions. The variant is the operation that combines two lanes.

static void require_elements_for(const Expansion *x, Operation operation, Type *vector) {
    bool takes_floats = operation == INSTRUCTION(FADD) || operation == INSTRUCTION(FMUL) ||
                        operation == INTRINSIC_minnum || operation == INTRINSIC_maxnum ||
                        operation == INTRINSIC_minimum || operation == INTRINSIC_maximum;
    require_valid_call(x,
                       type_is_vector(vector) && (takes_floats ? type_is_float(vector->element)
                                                               : type_is_integer(vector->element)));
}

// In order, from the first argument if that is a scalar, and over the active lanes if a mask and a
// length follow the vector.
Value *expand_reduction(const Expansion *x) {
    Builder *b = x->b;
    Value *total = x->count > 1 ? x->args[0] : NULL, *vector = x->args[total != NULL];
    require_elements_for(x, x->variant, vector->type);
    Value *active = x->count > 2 ? build_active_lanes(x, x->args[2], x->args[3]) : NULL;
    for (uint32_t i = 0; i < type_lanes(vector->type); i++) {
        Value *lane = build_extract(b, vector, i);
        Value *next = total ? expand_binary(x, x->variant, total, lane) : lane;
        total = active ? build_select(b, build_extract(b, active, i), next, total) : next;
    }
    return total;
}

Value *expand_partial_reduction(const Expansion *x) {
    Value *total = x->args[0], *vector = x->args[1];
    uint32_t count = type_lanes(x->type);
    require_elements_for(x, x->variant, x->type);
    require_valid_call(x, type_is_vector(vector->type) &&
                              vector->type->element == x->type->element &&
                              type_lanes(vector->type) % count == 0);
    for (uint32_t first = 0; first < type_lanes(vector->type); first += count)
        total = expand_binary(x, x->variant, total, lanes_from(x, vector, NULL, count, first, 1));
    return total;
}

Value *expand_count_trailing_zero_lanes(const Expansion *x) {
    Builder *b = x->b;
    require_valid_call(x, type_is_integer(x->type) && type_is_integer(x->args[0]->type->element));
    uint32_t lanes = type_lanes(x->args[0]->type);
    Value *set = build_compare_int(b, ICMP_NE, x->args[0], 0);
    Value *count = build_int(b, x->type, lanes);
    if (x->variant & HAS_LENGTH) {
        set = build_binary(b, OP_AND, set, build_active_lanes(x, x->args[2], x->args[3]));
        count = build_resize(b, x->args[3], x->type, false);
    }
    for (uint32_t i = lanes; i-- > 0;)
        count = build_select(b, build_extract(b, set, i), build_int(b, x->type, i), count);
    return count;
}

Value *expand_last_active_lane(const Expansion *x) {
    Builder *b = x->b;
    Value *result = x->args[2];
    for (uint32_t i = 0; i < type_lanes(x->args[0]->type); i++) {
        Value *active = build_extract(b, x->args[1], i);
        result = build_select(b, active, build_extract(b, x->args[0], i), result);
    }
    return result;
}

// ---- Masks

Value *expand_lane_numbers(const Expansion *x) {
    require_valid_call(x, type_is_integer(x->type->element));
    return build_lane_numbers(x, x->type);
}

// As lane < limit - base, which cannot overflow.
Value *expand_lanes_below_limit(const Expansion *x) {
    Builder *b = x->b;
    require_valid_call(x, type_is_bool(x->type->element) && type_is_integer(x->args[0]->type));
    Value *room = expand_binary(x, INTRINSIC_usub_sat, x->args[1], x->args[0]);
    if (bits_of(room) < 32)
        room = build_resize(b, room, b->ctx->i32, false);
    Type *type = type_shaped_like(b->ctx, x->type, room->type);
    return build_compare(b, ICMP_ULT, build_lane_numbers(x, type), build_splat(b, type, room));
}

// LLVM 23 passes integers where LLVM 22 passes pointers.
static Value *as_address(Builder *b, Value *value) {
    return type_is_pointer(value->type) ? build_cast(b, OP_PTRTOINT, value, b->ctx->i64) : value;
}

// The lanes that lie wholly between two addresses. The variant says whether their order matters.
Value *expand_independent_lanes(const Expansion *x) {
    Builder *b = x->b;
    require_valid_call(x, type_is_bool(x->type->element) && !type_is_vector(x->args[0]->type));
    Value *first = as_address(b, x->args[0]);
    Value *gap = build_binary(b, OP_SUB, as_address(b, x->args[1]), first);
    if (!(x->variant & IS_SIGNED))
        gap = expand_unary(x, INTRINSIC_abs, gap);
    Value *count = build_binary(b, OP_SDIV, gap, build_resize(b, x->args[2], gap->type, false));
    count = build_select(b, build_compare_int(b, ICMP_SLE, count, 0),
                         build_int(b, count->type, type_lanes(x->type)), count);
    return expand_operation(x, INTRINSIC_get_active_lane_mask, x->type,
                            LIST(Value *, build_zero(b, count->type), count));
}

Value *expand_vector_length(const Expansion *x) {
    Builder *b = x->b;
    if (immediate_arg(x, 2))
        refuse_call(x, "is for scalable vectors, which SPIR-V does not have");
    Value *count = x->args[0];
    require_valid_call(x, type_is_integer(count->type));
    if (bits_of(count) < 32)
        count = build_resize(b, count, x->type, false);
    Value *lanes = build_int(b, count->type, immediate_arg(x, 1));
    return build_resize(b, expand_binary(x, INTRINSIC_umin, count, lanes), x->type, false);
}

Value *expand_match_any(const Expansion *x) {
    Builder *b = x->b;
    Value *values = x->args[0], *needles = x->args[1], *found = build_zero(b, x->type);
    require_valid_call(x, type_is_integer(values->type->element) &&
                              values->type->element == needles->type->element);
    for (uint32_t i = 0; i < type_lanes(needles->type); i++) {
        Value *needle = build_splat(b, values->type, build_extract(b, needles, i));
        found = build_binary(b, OP_OR, found, build_compare(b, ICMP_EQ, values, needle));
    }
    return build_binary(b, OP_AND, found, x->args[2]);
}

// ---- Rearrangements

Value *expand_reverse_lanes(const Expansion *x) {
    Builder *b = x->b;
    uint32_t count = type_lanes(x->type);
    if (!(x->variant & HAS_LENGTH))
        return lanes_from(x, x->args[0], NULL, count, (int64_t)count - 1, -1);
    Value **lanes = scratch_values(x, count);
    for (uint32_t i = 0; i < count; i++) {
        Value *lane = expand_binary(x, INTRINSIC_usub_sat, x->args[2], lane_number(b, i + 1));
        lanes[i] = extract_at(b, x->args[0], lane);
    }
    return build_composite(b, x->type, lanes);
}

// The lanes of the first vector from `start` up to `length`, and then those of the second.
static Value *splice_at(const Expansion *x, Value *start, Value *length) {
    Builder *b = x->b;
    uint32_t count = type_lanes(x->type);
    Value *last = lane_number(b, count - 1), **lanes = scratch_values(x, count);
    for (uint32_t i = 0; i < count; i++) {
        Value *lane = build_binary_int(b, OP_ADD, start, i);
        Value *first = extract_at(b, x->args[0], expand_binary(x, INTRINSIC_umin, lane, last));
        Value *beyond = expand_binary(x, INTRINSIC_usub_sat, lane, length);
        Value *second = extract_at(b, x->args[1], beyond);
        lanes[i] = build_select(b, build_compare(b, ICMP_ULT, lane, length), first, second);
    }
    return build_composite(b, x->type, lanes);
}

Value *expand_splice(const Expansion *x) {
    Builder *b = x->b;
    uint32_t count = type_lanes(x->type);
    Value *offset = x->args[2], *length = lane_number(b, count);
    bool from_end = x->variant & GOES_RIGHT;
    Attr *constant = value_as(offset, ATTR_INTEGER);
    if (x->variant & HAS_LENGTH) {
        bool is_negative = sign_extend(immediate_arg(x, 2), 32) < 0;
        length = x->args[4];
        return splice_at(x, is_negative ? build_binary(b, OP_ADD, length, offset) : offset, length);
    }
    if (!constant)
        return splice_at(x, from_end ? build_binary(b, OP_SUB, length, offset) : offset, length);
    if (constant->number > count)
        return build_poison(b, x->type);
    uint64_t first = from_end ? count - constant->number : constant->number;
    return lanes_from(x, x->args[0], x->args[1], count, (int64_t)first, 1);
}

static uint32_t subvector_start(const Expansion *x, uint32_t position, Type *whole, Type *part) {
    uint64_t first = immediate_arg(x, position);
    require_valid_call(x, whole->element == part->element && part->number <= whole->number &&
                              first <= whole->number - part->number);
    return (uint32_t)first;
}

Value *expand_extract_subvector(const Expansion *x) {
    uint32_t first = subvector_start(x, 1, x->args[0]->type, x->type);
    return lanes_from(x, x->args[0], NULL, type_lanes(x->type), first, 1);
}

Value *expand_insert_subvector(const Expansion *x) {
    Value *whole = x->args[0], *part = x->args[1];
    uint32_t first = subvector_start(x, 2, x->type, part->type);
    for (uint32_t i = 0; i < type_lanes(part->type); i++)
        whole = build_with_part(x->b, whole, first + i, build_extract(x->b, part, i));
    return whole;
}

Value *expand_interleave(const Expansion *x) {
    Value **lanes = scratch_values(x, type_lanes(x->type));
    for (uint32_t i = 0; i < type_lanes(x->type); i++)
        lanes[i] = build_extract(x->b, x->args[i % x->count], i / x->count);
    return build_composite(x->b, x->type, lanes);
}

Value *expand_deinterleave(const Expansion *x) {
    uint32_t factor = x->type->count;
    Value **parts = scratch_values(x, factor);
    for (uint32_t i = 0; i < factor; i++)
        parts[i] = lanes_from(x, x->args[0], NULL, type_lanes(x->type->members[i]), i, factor);
    return build_composite(x->b, x->type, parts);
}

Value *expand_compress(const Expansion *x) {
    Builder *b = x->b;
    Value *result = x->args[2], *next = lane_number(b, 0);
    for (uint32_t i = 0; i < type_lanes(x->type); i++) {
        Value *active = build_extract(b, x->args[1], i), *lane = build_extract(b, x->args[0], i);
        Op *with = build_op(b, OP_INSERTELEMENT, x->type, NULL, LIST(Value *, result, lane, next));
        result = build_select(b, active, &with->value, result);
        next = build_binary(b, OP_ADD, next, build_cast(b, OP_ZEXT, active, next->type));
    }
    return result;
}

// ---- Matrices, column by column

static void require_matrix(const Expansion *x, Type *type, uint64_t rows, uint64_t columns) {
    require_valid_call(x, type_lanes(type) == rows * columns && !type_is_pointer(type->element));
}

Value *expand_transpose(const Expansion *x) {
    uint64_t rows = immediate_arg(x, 1), columns = immediate_arg(x, 2);
    require_matrix(x, x->type, rows, columns);
    Value **lanes = scratch_values(x, rows * columns);
    for (uint64_t i = 0; i < rows * columns; i++)
        lanes[i] = build_extract(x->b, x->args[0], (uint32_t)(i % columns * rows + i / columns));
    return build_composite(x->b, x->type, lanes);
}

Value *expand_matrix_product(const Expansion *x) {
    Builder *b = x->b;
    uint64_t rows = immediate_arg(x, 2), inner = immediate_arg(x, 3), columns = immediate_arg(x, 4);
    Type *element = x->type->element;
    require_matrix(x, x->args[0]->type, rows, inner);
    require_matrix(x, x->args[1]->type, inner, columns);
    require_matrix(x, x->type, rows, columns);
    require_valid_call(x, x->args[0]->type->element == element &&
                              x->args[1]->type->element == element);
    Operation multiply = type_is_float(element) ? INSTRUCTION(FMUL) : INSTRUCTION(MUL);
    Operation add = type_is_float(element) ? INSTRUCTION(FADD) : INSTRUCTION(ADD);
    Value **lanes = scratch_values(x, rows * columns);
    for (uint64_t i = 0; i < rows * columns; i++)
        for (uint64_t k = 0; k < inner; k++) {
            Value *left = build_extract(b, x->args[0], (uint32_t)(k * rows + i % rows));
            Value *right = build_extract(b, x->args[1], (uint32_t)(i / rows * inner + k));
            Value *term = expand_binary(x, multiply, left, right);
            lanes[i] = k ? expand_binary(x, add, lanes[i], term) : term;
        }
    return build_composite(b, x->type, lanes);
}

// The arguments are [the matrix to store,] pointer, stride, volatile, rows and columns.
Value *expand_matrix_access(const Expansion *x) {
    Builder *b = x->b;
    uint32_t at = x->variant & STORES ? 1 : 0;
    Type *type = at ? x->args[0]->type : x->type, *element = type->element;
    uint64_t rows = immediate_arg(x, at + 3), columns = immediate_arg(x, at + 4);
    require_matrix(x, type, rows, columns);
    require_valid_call(x, type_is_integer(x->args[at + 1]->type));
    uint64_t alignment =
        alignment_at(arg_alignment(x, at), layout_size(&x->l->module->layout, element));
    Value *stride = build_resize(b, x->args[at + 1], offset_type(x, x->args[at]->type), false);
    Value *column = x->args[at], **lanes = scratch_values(x, rows * columns);
    for (uint32_t i = 0; i < rows * columns; i++) {
        if (i && i % rows == 0)
            column = build_offset(b, column, element, stride);
        Value *pointer = build_offset(b, column, element, build_int(b, stride->type, i % rows));
        Op *access = at ? build_store(b, build_extract(b, x->args[0], i), pointer, alignment)
                        : build_load(b, element, pointer, alignment);
        access->flags |= immediate_arg(x, at + 2) ? FLAG_VOLATILE : 0;
        lanes[i] = &access->value;
    }
    return at ? NULL : build_composite(b, type, lanes);
}
