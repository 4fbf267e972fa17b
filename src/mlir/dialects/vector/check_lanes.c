// Verifies the operations that only move the lanes of vectors about.
#include "mlir/dialects/vector/vector.h"

void require_same_element(Verifier *v, const Op *op, Type *first, Type *second) {
    require_same_type(v, op, "the elements", shape_of(first).element, shape_of(second).element);
}

void require_some_rank(Verifier *v, const Op *op, const Type *vector) {
    REQUIRE(v, op, shape_of(vector).rank, "cannot work on a vector of rank 0");
}

static Type *source_type(const Op *op) {
    return op_operand(op, 0)->type;
}

static Shaped without_last(Shaped shape) {
    shape.rank -= shape.rank > 0;
    return shape;
}

static int64_t last_size(Shaped shape) {
    return shape.rank ? shape.sizes[shape.rank - 1] : 1;
}

// ---- Whole vectors

void vector_check_broadcast(Verifier *v, const Op *op) {
    Shaped from = shape_of(source_type(op)), to = shape_of(op->type);
    require_same_element(v, op, source_type(op), op->type);
    REQUIRE(v, op, from.rank <= to.rank, "cannot lower the rank");
    for (uint32_t i = 0; i < from.rank; i++)
        REQUIRE(v, op, from.sizes[i] == 1 || from.sizes[i] == to.sizes[to.rank - from.rank + i],
                "can stretch only dimensions of size 1");
}

void vector_check_shape_cast(Verifier *v, const Op *op) {
    require_same_element(v, op, source_type(op), op->type);
    REQUIRE(v, op, shaped_element_count(source_type(op)) == shaped_element_count(op->type),
            "cannot change the number of elements");
}

void vector_check_bitcast(Verifier *v, const Op *op) {
    Shaped from = shape_of(source_type(op)), to = shape_of(op->type);
    REQUIRE(v, op, from.rank == to.rank && same_sizes(without_last(from), without_last(to)),
            "can change only the last dimension");
    REQUIRE(v, op,
            (uint64_t)last_size(from) * type_number_bits(from.element) ==
                (uint64_t)last_size(to) * type_number_bits(to.element),
            "cannot change the number of bits");
}

void vector_check_transpose(Verifier *v, const Op *op) {
    Shaped from = shape_of(source_type(op));
    const Attr *permutation = attribute_of(op, "permutation");
    const int64_t *order = numbers_in(v->arena, permutation);
    bool *is_taken = NEW_ARRAY(v->arena, bool, from.rank);
    REQUIRE(v, op, dense_array_count(permutation) == from.rank, "needs to name %u dimensions",
            from.rank);
    for (uint32_t i = 0; i < from.rank; i++) {
        REQUIRE(v, op, order[i] >= 0 && order[i] < from.rank && !is_taken[order[i]],
                "needs to name each dimension once");
        is_taken[order[i]] = true;
    }
    require_same_type(v, op, "the result",
                      vector_of_dimensions(v->ctx, v->arena, from, from.rank, order), op->type);
}

static void require_position(Verifier *v, const Op *op, int64_t position, uint64_t size) {
    REQUIRE(v, op, position == POISON_POSITION || (position >= 0 && (uint64_t)position < size),
            "has the position %lld, which is out of range", (long long)position);
}

void vector_check_shuffle(Verifier *v, const Op *op) {
    Shaped first = shape_of(source_type(op)), second = shape_of(op_operand(op, 1)->type);
    const Attr *mask = attribute_of(op, "mask");
    require_same_element(v, op, source_type(op), op_operand(op, 1)->type);
    REQUIRE(v, op, first.rank == second.rank, "needs operands of one rank");
    for (uint32_t i = 1; i < first.rank; i++)
        REQUIRE(v, op, first.sizes[i] == second.sizes[i],
                "needs operands that differ only in their first dimension");
    Types inferred = {0};
    REQUIRE(v, op, vector_infer_shuffle(v->ctx, op, v->arena, &inferred), "needs a position");
    require_same_type(v, op, "the result", inferred.items[0], op->type);
    uint64_t rows = first.rank ? (uint64_t)first.sizes[0] + (uint64_t)second.sizes[0] : 2;
    for (uint32_t i = 0; i < dense_array_count(mask); i++)
        require_position(v, op, i64_at(mask, i), rows);
}

static void require_doubled(Verifier *v, const Op *op, Type *half, Type *whole) {
    Shaped narrow = shape_of(half), wide = shape_of(whole);
    require_same_element(v, op, half, whole);
    REQUIRE(v, op,
            same_sizes(without_last(narrow), without_last(wide)) && last_size(wide) % 2 == 0 &&
                last_size(wide) / 2 == last_size(narrow),
            "needs the last dimension of %s to be twice that of %s, and the others the same",
            mlir_type_text(v->ctx, whole), mlir_type_text(v->ctx, half));
}

void vector_check_interleave(Verifier *v, const Op *op) {
    require_doubled(v, op, source_type(op), op->type);
}

void vector_check_deinterleave(Verifier *v, const Op *op) {
    require_some_rank(v, op, op->type);
    require_doubled(v, op, op->type, source_type(op));
}

void vector_check_step(Verifier *v, const Op *op) {
    REQUIRE(v, op, shape_of(op->type).rank == 1, "needs a result of rank 1");
}

// ---- Parts of vectors

void vector_check_elements(Verifier *v, const Op *op) {
    const Value *source = op_is(op, "vector.to_elements") ? op_operand(op, 0) : NULL;
    const Type *vector = source ? source->type : op->type;
    Span elements = span_of(op, "elements");
    REQUIRE(v, op, elements.count == shaped_element_count(vector),
            "needs a value for each element of %s", mlir_type_text(v->ctx, vector));
    for (uint32_t i = 0; source && i < elements.count; i++)
        require_same_type(v, op, "the results", vector->element, result_at(op, i)->type);
}

static void check_position(Verifier *v, const Op *op, Type *vector, Type *part) {
    Shaped whole = shape_of(vector), rest = shape_of(part);
    const Attr *position = attribute_of(op, "static_position");
    uint32_t count = dense_array_count(position);
    require_mixed_list(v, op, "dynamic_position", "static_position", count);
    REQUIRE(v, op, count <= whole.rank, "can have at most %u positions", whole.rank);
    for (uint32_t i = 0; i < count; i++)
        if (i64_at(position, i) != DYNAMIC_SIZE)
            require_position(v, op, i64_at(position, i), (uint64_t)whole.sizes[i]);
    require_same_element(v, op, vector, part);
    REQUIRE(v, op, count + rest.rank == whole.rank && shape_ends_with(whole, rest),
            "finds no %s at this position", mlir_type_text(v->ctx, part));
}

static bool is_lone_lane(const Type *type) {
    return type->kind != TYPE_ND_VECTOR && type_lanes(type) == 1;
}

void vector_check_extract(Verifier *v, const Op *op) {
    Type *part = op->type;
    Types inferred = {0};
    if (is_any_vector(part))
        require_some_rank(v, op, part);
    // An element and a vector of one may stand for each other.
    if (vector_infer_extract(v->ctx, op, v->arena, &inferred) && is_lone_lane(part) &&
        is_lone_lane(inferred.items[0]) && type_scalar(part) == type_scalar(inferred.items[0]))
        part = inferred.items[0];
    check_position(v, op, source_type(op), part);
}

void vector_check_insert(Verifier *v, const Op *op) {
    if (is_any_vector(source_type(op)))
        require_some_rank(v, op, source_type(op));
    check_position(v, op, op->type, source_type(op));
}

static const int64_t *checked_numbers(Verifier *v, const Op *op, const char *name, uint32_t count) {
    const Attr *list = attribute_of(op, name);
    for (uint32_t i = 0; i < MAX(count, list->count); i++)
        REQUIRE(v, op,
                list->count == count && attr_is(list->items[i], ATTR_INTEGER) &&
                    list->items[i]->type == v->ctx->i64,
                "needs %u integers in '%s'", count, name);
    return numbers_in(v->arena, list);
}

// `count` offsets place the part, whose dimensions are the last ones of the whole.
static void check_slice(Verifier *v, const Op *op, Type *vector, Type *slice, uint32_t count,
                        uint32_t stride_count) {
    Shaped whole = shape_of(vector), part = shape_of(slice);
    require_some_rank(v, op, vector);
    require_same_element(v, op, vector, slice);
    REQUIRE(v, op, part.rank <= whole.rank && count <= whole.rank,
            "needs a slice of at most %u dimensions", whole.rank);
    const int64_t *offsets = checked_numbers(v, op, "offsets", count);
    const int64_t *strides = checked_numbers(v, op, "strides", stride_count);
    for (uint32_t i = 0; i < stride_count; i++)
        REQUIRE(v, op, strides[i] == 1, "needs strides of 1");
    for (uint32_t i = 0, outer = whole.rank - part.rank; i < count; i++) {
        int64_t size = i < outer ? 1 : part.sizes[i - outer];
        REQUIRE(v, op, offsets[i] >= 0 && offsets[i] <= whole.sizes[i] - size,
                "has a slice that leaves dimension %u", i);
    }
}

void vector_check_extract_slice(Verifier *v, const Op *op) {
    Shaped whole = shape_of(source_type(op)), part = shape_of(op->type);
    uint32_t count = attribute_of(op, "offsets")->count;
    const int64_t *sizes = checked_numbers(v, op, "sizes", count);
    for (uint32_t i = 0; i < MAX(whole.rank, part.rank); i++)
        REQUIRE(v, op,
                part.rank == whole.rank && part.sizes[i] == (i < count ? sizes[i] : whole.sizes[i]),
                "needs its result to have the shape that 'sizes' gives");
    check_slice(v, op, source_type(op), op->type, count, count);
}

void vector_check_insert_slice(Verifier *v, const Op *op) {
    require_some_rank(v, op, source_type(op));
    check_slice(v, op, op->type, source_type(op), shape_of(op->type).rank,
                shape_of(source_type(op)).rank);
}
