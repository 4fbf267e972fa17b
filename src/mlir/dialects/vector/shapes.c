// The shapes and types that follow from the operands of the vector dialect's operations.
#include "mlir/dialects/vector/vector.h"

bool is_any_vector(const Type *type) {
    return type->kind == TYPE_VECTOR || type->kind == TYPE_ND_VECTOR;
}

Shaped shape_of(const Type *type) {
    return is_any_vector(type) ? type_as_shaped(type) : (Shaped){TYPE_VECTOR, (Type *)type};
}

bool shape_ends_with(Shaped whole, Shaped part) {
    if (part.rank > whole.rank)
        return false;
    for (uint32_t i = 0; i < part.rank; i++)
        if (part.sizes[i] != whole.sizes[whole.rank - part.rank + i])
            return false;
    return true;
}

bool same_sizes(Shaped a, Shaped b) {
    return a.rank == b.rank && shape_ends_with(a, b);
}

Type *vector_of_dimensions(Context *ctx, Arena *arena, Shaped shape, uint32_t count,
                           const int64_t *dimensions) {
    int64_t *sizes = NEW_ARRAY(arena, int64_t, count);
    bool *scalable = NEW_ARRAY(arena, bool, count);
    for (uint32_t i = 0; i < count; i++) {
        sizes[i] = shape.sizes[dimensions[i]];
        scalable[i] = shape.scalable && shape.scalable[dimensions[i]];
    }
    return type_shaped(ctx, &(Shaped){TYPE_VECTOR, shape.element, count, sizes, scalable});
}

int64_t *numbers_in(Arena *arena, const Attr *list) {
    bool is_dense = list->code == ATTR_DENSE_ARRAY;
    uint32_t count = is_dense ? dense_array_count(list) : list->count;
    int64_t *numbers = NEW_ARRAY(arena, int64_t, count);
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = is_dense ? i64_at(list, i) : attr_signed_value(list->items[i]);
    return numbers;
}

// ---- Memory

Type *accessed_type(const Op *op) {
    return op_row(op)->code == WRITES ? operand_of(op, "stored")->type : op->type;
}

int64_t transfer_rank(const Type *base, const Type *vector) {
    return (int64_t)shape_of(vector).rank - shape_of(base->element).rank;
}

Type *transfer_mask_type(Context *ctx, Arena *arena, const Type *vector, const Attr *map) {
    Shaped shape = shape_of(vector);
    VEC(int64_t) dimensions = {0};
    for (uint32_t in_memory = 0; in_memory < affine_map_dims(map); in_memory++)
        for (uint32_t i = 0; i < MIN(map->count, shape.rank); i++)
            if (map->items[i]->code == ATTR_AFFINE_DIM && map->items[i]->number == in_memory)
                vec_push(arena, &dimensions, i);
    if (!dimensions.count)
        return type_vector(ctx, ctx->i1, 1);
    shape.element = ctx->i1;
    return vector_of_dimensions(ctx, arena, shape, dimensions.count, dimensions.items);
}

// ---- Products

Type *outer_product_type(Context *ctx, const Type *lhs, const Type *rhs) {
    if (!type_is_vector(lhs) || rhs->kind == TYPE_ND_VECTOR)
        return NULL;
    if (!type_is_vector(rhs))
        return (Type *)lhs;
    int64_t sizes[] = {(int64_t)lhs->number, (int64_t)rhs->number};
    bool scalable[] = {lhs->flags & TYPE_IS_SCALABLE, rhs->flags & TYPE_IS_SCALABLE};
    return type_shaped(ctx, &(Shaped){TYPE_VECTOR, lhs->element, 2, sizes, scalable});
}

int64_t *contraction_bounds(Arena *arena, const Op *op) {
    int64_t *bounds = NEW_ARRAY(arena, int64_t, attribute_of(op, "iterator_types")->count);
    for (uint32_t operand = 0; operand < 2; operand++) {
        const Attr *map = attribute_of(op, "indexing_maps")->items[operand];
        Shaped shape = shape_of(op_operand(op, operand)->type);
        for (uint32_t i = 0; i < map->count; i++)
            bounds[map->items[i]->number] = shape.sizes[i];
    }
    return bounds;
}

bool is_reduction_loop(const Op *contraction, uint64_t loop) {
    return attribute_of(contraction, "iterator_types")->items[loop]->number;
}

// ---- Result types

static bool is_i64_list(const Attr *attr) {
    return attr_is(attr, ATTR_DENSE_ARRAY) && type_number_bits(attr->type) == 64;
}

bool vector_infer_shuffle(Context *ctx, const Op *op, Arena *arena, Types *results) {
    const Type *first = op_operand(op, 0)->type;
    const Attr *mask = attribute_of(op, "mask");
    if (!is_any_vector(first) || !is_i64_list(mask) || !dense_array_count(mask))
        return false;
    Shaped shape = shape_of(first);
    int64_t *sizes = NEW_ARRAY(arena, int64_t, shape.rank + 1);
    sizes[0] = dense_array_count(mask);
    for (uint32_t i = 1; i < shape.rank; i++)
        sizes[i] = shape.sizes[i];
    Type *type = type_shaped(ctx, &(Shaped){TYPE_VECTOR, shape.element, MAX(shape.rank, 1), sizes});
    vec_push(arena, results, type);
    return true;
}

bool vector_infer_extract(Context *ctx, const Op *op, Arena *arena, Types *results) {
    const Attr *position = attribute_of(op, "static_position");
    if (!is_i64_list(position))
        return false;
    Shaped shape = shape_of(op_operand(op, 0)->type);
    VEC(int64_t) rest = {0};
    for (uint32_t i = dense_array_count(position); i < shape.rank; i++)
        vec_push(arena, &rest, i);
    Type *type = shape.element;
    if (rest.count)
        type = vector_of_dimensions(ctx, arena, shape, rest.count, rest.items);
    vec_push(arena, results, type);
    return true;
}

bool vector_infer_elements(Context *ctx, const Op *op, Arena *arena, Types *results) {
    (void)ctx;
    const Type *type = op_operand(op, 0)->type;
    int64_t count = is_any_vector(type) ? shaped_element_count(type) : -1;
    if (count < 0 || count > UINT16_MAX)
        return false;
    while (count--)
        vec_push(arena, results, type->element);
    return true;
}
