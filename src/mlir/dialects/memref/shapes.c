// The sizes, strides and offsets that the types of memrefs give, and arithmetic on them.
#include "mlir/builtin/affine.h"
#include "mlir/dialects/memref/memref.h"

Strided strided_of(Context *ctx, Arena *arena, const Type *memref) {
    Shaped shaped = type_as_shaped(memref);
    Strided strided = {shaped.rank, 0, shaped.sizes, NEW_ARRAY(arena, int64_t, shaped.rank + 1)};
    if (!memref_strides(ctx, &shaped, strided.strides, &strided.offset))
        strided.strides = NULL;
    return strided;
}

bool has_identity_layout(const Type *memref) {
    const Attr *layout = type_as_shaped(memref).layout;
    return !layout || (attr_is(layout, ATTR_STRIDED) && !layout->count && !layout->number);
}

uint32_t dynamic_size_count(const Type *memref) {
    Shaped shaped = type_as_shaped(memref);
    uint32_t count = 0;
    for (uint32_t i = 0; i < shaped.rank; i++)
        count += shaped.sizes[i] == DYNAMIC_SIZE;
    return count;
}

int64_t static_product(int64_t a, int64_t b) {
    int64_t product;
    if (!a || !b)
        return 0;
    if (a == DYNAMIC_SIZE || b == DYNAMIC_SIZE || __builtin_mul_overflow(a, b, &product))
        return DYNAMIC_SIZE;
    return product;
}

int64_t static_sum(int64_t a, int64_t b) {
    int64_t sum;
    if (a == DYNAMIC_SIZE || b == DYNAMIC_SIZE || __builtin_add_overflow(a, b, &sum))
        return DYNAMIC_SIZE;
    return sum;
}

Strided whole_subview(Context *ctx, Arena *arena, const Op *op) {
    Strided view = strided_of(ctx, arena, op_operand(op, 0)->type);
    int64_t *sizes = NEW_ARRAY(arena, int64_t, view.rank);
    for (uint32_t i = 0; i < view.rank; i++) {
        int64_t start = i64_at(attribute_of(op, "static_offsets"), i);
        int64_t step = i64_at(attribute_of(op, "static_strides"), i);
        sizes[i] = i64_at(attribute_of(op, "static_sizes"), i);
        view.offset = static_sum(view.offset, static_product(start, view.strides[i]));
        view.strides[i] = static_product(view.strides[i], step);
    }
    view.sizes = sizes;
    return view;
}

uint32_t *kept_dimensions(Arena *arena, const Strided *whole, const Strided *part) {
    uint32_t *kept = NEW_ARRAY(arena, uint32_t, part->rank + 1), count = 0;
    for (uint32_t i = 0; i < whole->rank; i++) {
        if (count < part->rank && whole->sizes[i] == part->sizes[count] &&
            whole->strides[i] == part->strides[count])
            kept[count++] = i;
        else if (whole->sizes[i] != 1)
            return NULL;
    }
    return count == part->rank ? kept : NULL;
}

bool infer_metadata(Context *ctx, const Op *op, Arena *arena, Types *results) {
    if (op_operand(op, 0)->type->kind != TYPE_MEMREF)
        return false;
    Shaped source = type_as_shaped(op_operand(op, 0)->type);
    Type *base = type_shaped(ctx, &(Shaped){TYPE_MEMREF, source.element, .space = source.space});
    vec_push(arena, results, base);
    for (uint32_t i = 0; i < 1 + 2 * source.rank; i++)
        vec_push(arena, results, type_simple(ctx, TYPE_INDEX));
    return true;
}
