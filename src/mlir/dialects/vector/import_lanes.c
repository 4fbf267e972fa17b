// Imports the operations that only move lanes about. Most are one shuffle of the flat vector.
#include "mlir/dialects/vector/vector.h"

int64_t *lane_strides(Importer *im, Shaped shape) {
    int64_t *strides = NEW_ARRAY(im->arena, int64_t, shape.rank), stride = 1;
    for (uint32_t i = shape.rank; i--; stride *= shape.sizes[i])
        strides[i] = stride;
    return strides;
}

int32_t *lane_positions(Importer *im, uint32_t rank, const int64_t *sizes, const int64_t *steps) {
    int64_t total = 1, filled = 1;
    for (uint32_t i = 0; i < rank; i++)
        total *= sizes[i];
    int32_t *positions = NEW_ARRAY(im->arena, int32_t, (size_t)total);
    for (uint32_t i = rank; i--; filled *= sizes[i])
        for (int64_t lane = filled; lane < filled * sizes[i]; lane++)
            positions[lane] = positions[lane - filled] + (int32_t)steps[i];
    return positions;
}

Value *build_picked(Importer *im, Value *source, Type *type, const int32_t *positions,
                    int32_t first) {
    if (!type_is_vector(source->type))
        return build_splat(&im->b, type, source);
    if (!type_is_vector(type))
        return build_extract(&im->b, source, (uint32_t)(first + positions[0]));
    int32_t *mask = NEW_ARRAY(im->arena, int32_t, type->number);
    bool is_whole = type == source->type;
    for (int32_t i = 0; i < (int32_t)type->number; i++) {
        mask[i] = first + positions[i];
        is_whole &= mask[i] == i;
    }
    if (is_whole)
        return source;
    return build_shuffle(&im->b, source, build_poison(&im->b, source->type), type_lanes(type),
                         mask);
}

// 0, step, 2 * step...
static int32_t *counting(Importer *im, int64_t count, int64_t step) {
    return lane_positions(im, 1, &count, &step);
}

// `whole`, with the lanes of `part` at `first` + `positions`.
static Value *build_placed(Importer *im, Value *whole, Value *part, const int32_t *positions,
                           int32_t first) {
    if (!type_is_vector(part->type))
        return build_with_part(&im->b, whole, (uint32_t)first, part);
    int32_t count = (int32_t)type_lanes(whole->type), *mask = counting(im, count, 1);
    int32_t *padding = NEW_ARRAY(im->arena, int32_t, count);
    for (int32_t i = 0; i < (int32_t)type_lanes(part->type); i++) {
        padding[i] = i;
        mask[first + positions[i]] = count + i;
    }
    Value *padded = build_picked(im, part, whole->type, padding, 0);
    return build_shuffle(&im->b, whole, padded, (uint32_t)count, mask);
}

static Shaped operand_shape(const Op *op, uint32_t position) {
    return shape_of(op_operand(op, position)->type);
}

// The result, whose neighbours along each dimension are `steps` apart in the first operand.
static Value *import_walk(Importer *im, const Op *op, const int64_t *steps, int32_t first) {
    Type *type = import_result_type(im, op);
    Shaped to = shape_of(op->type);
    const int32_t *positions = lane_positions(im, to.rank, to.sizes, steps);
    return build_picked(im, import_operand(im, op, 0), type, positions, first);
}

// ---- Whole vectors

Value *vector_import_broadcast(Importer *im, const Op *op) {
    Shaped from = operand_shape(op, 0), to = shape_of(op->type);
    const int64_t *strides = lane_strides(im, from);
    int64_t *steps = NEW_ARRAY(im->arena, int64_t, to.rank);
    for (uint32_t i = 0; i < from.rank; i++)
        steps[to.rank - from.rank + i] = from.sizes[i] == 1 ? 0 : strides[i];
    return import_walk(im, op, steps, 0);
}

Value *vector_import_transpose(Importer *im, const Op *op) {
    Shaped from = operand_shape(op, 0);
    const int64_t *strides = lane_strides(im, from);
    int64_t *steps = numbers_in(im->arena, attribute_of(op, "permutation"));
    for (uint32_t i = 0; i < from.rank; i++)
        steps[i] = strides[steps[i]];
    return import_walk(im, op, steps, 0);
}

Value *vector_import_cast(Importer *im, const Op *op) {
    Value *source = import_operand(im, op, 0);
    Type *type = import_result_type(im, op);
    if (layout_bits(&im->module->layout, type) != layout_bits(&im->module->layout, source->type))
        import_fail(im, "'vector.bitcast' cannot change the number of bits, as it does on this "
                        "target");
    return build_cast(&im->b, OP_BITCAST, source, type);
}

// With more lanes, whose values do not matter.
static Value *build_lengthened(Importer *im, Value *vector, Type *type) {
    int32_t *positions = counting(im, type_lanes(type), 1);
    for (uint32_t i = type_lanes(vector->type); i < type_lanes(type); i++)
        positions[i] = POISON_POSITION;
    return build_picked(im, vector, type, positions, 0);
}

Value *vector_import_shuffle(Importer *im, const Op *op) {
    Value *first = import_operand(im, op, 0), *second = import_operand(im, op, 1);
    const Attr *rows = attribute_of(op, "mask");
    uint32_t count = type_lanes(import_result_type(im, op));
    uint32_t row_length = count / dense_array_count(rows), split = type_lanes(first->type);
    Type *common = split > type_lanes(second->type) ? first->type : second->type;
    int32_t *mask = NEW_ARRAY(im->arena, int32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        int64_t row = i64_at(rows, i / row_length), lane = row * row_length + i % row_length;
        if (lane >= split)
            lane += type_lanes(common) - split;
        mask[i] = row == POISON_POSITION ? POISON_POSITION : (int32_t)lane;
    }
    first = build_lengthened(im, first, common);
    return build_shuffle(&im->b, first, build_lengthened(im, second, common), count, mask);
}

Value *vector_import_interleave(Importer *im, const Op *op) {
    uint32_t count = type_lanes(import_result_type(im, op));
    const int32_t *mask =
        lane_positions(im, 2, (int64_t[]){count / 2, 2}, (int64_t[]){1, count / 2});
    return build_shuffle(&im->b, import_operand(im, op, 0), import_operand(im, op, 1), count, mask);
}

Value *vector_import_deinterleave(Importer *im, const Op *op) {
    Type *type = import_result_type(im, op);
    const int32_t *evens = counting(im, type_lanes(type), 2);
    for (uint32_t i = 0; i < 2; i++)
        bind_import(im, result_at(op, i),
                    build_picked(im, import_operand(im, op, 0), type, evens, (int32_t)i));
    return NULL;
}

Value *vector_import_step(Importer *im, const Op *op) {
    Type *type = import_result_type(im, op);
    Value **lanes = NEW_ARRAY(im->arena, Value *, type->number);
    for (uint32_t i = 0; i < type->number; i++)
        lanes[i] = build_index(im, i);
    return build_composite(&im->b, type, lanes);
}

// ---- Parts of vectors

Value *vector_import_to_elements(Importer *im, const Op *op) {
    Value *vector = import_operand(im, op, 0);
    for (uint32_t i = 0; i < type_lanes(vector->type); i++)
        bind_import(im, result_at(op, i), build_extract(&im->b, vector, i));
    return NULL;
}

Value *vector_import_from_elements(Importer *im, const Op *op) {
    return build_composite(&im->b, import_result_type(im, op),
                           import_operands(im, all_operands(op)));
}

// The first lane of what is extracted or inserted; null if a position is known to be out of range.
static Value *import_position(Importer *im, const Op *op, Shaped whole) {
    Value **positions = import_mixed_list(im, op, "dynamic_position", "static_position");
    const int64_t *strides = lane_strides(im, whole);
    Value *lane = build_index(im, 0);
    for (uint32_t i = 0; i < dense_array_count(attribute_of(op, "static_position")); i++) {
        const Attr *known = value_as(positions[i], ATTR_INTEGER);
        if (known && known->number >= (uint64_t)whole.sizes[i])
            return NULL;
        lane = build_sum(im, lane, build_product(im, positions[i], build_index(im, strides[i])));
    }
    return lane;
}

Value *vector_import_extract(Importer *im, const Op *op) {
    Value *source = import_operand(im, op, 0),
          *first = import_position(im, op, operand_shape(op, 0));
    Type *type = import_result_type(im, op);
    if (!first)
        return build_poison(&im->b, type);
    const Attr *known = value_as(first, ATTR_INTEGER);
    if (known)
        return build_picked(im, source, type, counting(im, type_lanes(type), 1),
                            (int32_t)known->number);
    Value **lanes = NEW_ARRAY(im->arena, Value *, type_lanes(type));
    for (uint32_t i = 0; i < type_lanes(type); i++) {
        Value *lane = build_sum(im, first, build_index(im, i));
        lanes[i] = &build_op(&im->b, OP_EXTRACTELEMENT, type_scalar(type), NULL,
                             LIST(Value *, source, lane))
                        ->value;
    }
    return build_from_lanes(&im->b, type, lanes);
}

Value *vector_import_insert(Importer *im, const Op *op) {
    Value *part = import_operand(im, op, 0), *whole = import_operand(im, op, 1);
    Value *first = import_position(im, op, shape_of(op->type));
    if (!first)
        return build_poison(&im->b, whole->type);
    const Attr *known = value_as(first, ATTR_INTEGER);
    if (known)
        return build_placed(im, whole, part, counting(im, type_lanes(part->type), 1),
                            (int32_t)known->number);
    for (uint32_t i = 0; i < type_lanes(part->type); i++) {
        Value *value = build_lane(&im->b, part, i),
              *lane = build_sum(im, first, build_index(im, i));
        whole = &build_op(&im->b, OP_INSERTELEMENT, whole->type, NULL,
                          LIST(Value *, whole, value, lane))
                     ->value;
    }
    return whole;
}

static int32_t first_lane_of_slice(const Op *op, const int64_t *strides) {
    const Attr *offsets = attribute_of(op, "offsets");
    int64_t first = 0;
    for (uint32_t i = 0; i < offsets->count; i++)
        first += attr_signed_value(offsets->items[i]) * strides[i];
    return (int32_t)first;
}

Value *vector_import_extract_slice(Importer *im, const Op *op) {
    const int64_t *strides = lane_strides(im, operand_shape(op, 0));
    return import_walk(im, op, strides, first_lane_of_slice(op, strides));
}

Value *vector_import_insert_slice(Importer *im, const Op *op) {
    Shaped part = operand_shape(op, 0), whole = shape_of(op->type);
    const int64_t *strides = lane_strides(im, whole);
    const int32_t *positions =
        lane_positions(im, part.rank, part.sizes, strides + whole.rank - part.rank);
    return build_placed(im, import_operand(im, op, 1), import_operand(im, op, 0), positions,
                        first_lane_of_slice(op, strides));
}
