// Verifies the operations that move vectors from and to memory.
#include "mlir/dialects/vector/vector.h"

static Shaped check_place(Verifier *v, const Op *op) {
    Type *type = operand_of(op, "base")->type;
    Shaped base = type_as_shaped(type);
    REQUIRE(v, op, shaped_is_ranked(&base), "needs a base that has a rank");
    REQUIRE(v, op, operands_of(op, "indices").count == base.rank, "needs %u indices", base.rank);
    int64_t alignment = (int64_t)number_of(op, "alignment");
    REQUIRE(v, op,
            !attribute_of(op, "alignment") || (alignment > 0 && !(alignment & (alignment - 1))),
            "needs an alignment that is a power of two");
    if (op_row(op)->code == WRITES && operation_result_count(op))
        require_same_type(v, op, "the result", type, op->type);
    return base;
}

// Null if the layout is not one of strides.
static const int64_t *strides_of(Verifier *v, const Shaped *memref, int64_t *offset) {
    int64_t *strides = NEW_ARRAY(v->arena, int64_t, memref->rank + 1);
    return memref_strides(v->ctx, memref, strides, offset) ? strides : NULL;
}

void vector_check_access(Verifier *v, const Op *op) {
    Shaped base = check_place(v, op);
    Type *vector = accessed_type(op);
    int64_t offset;
    const int64_t *strides = strides_of(v, &base, &offset);
    REQUIRE(v, op,
            shaped_element_count(vector) == 1 ||
                (strides && (!base.rank || strides[base.rank - 1] == 1)),
            "needs the memref's last stride to be 1");
    if (is_any_vector(base.element))
        require_same_type(v, op, "the vector", base.element, vector);
    require_same_element(v, op, base.element, vector);
    REQUIRE(v, op, shape_of(vector).rank <= base.rank, "needs a memref of at least rank %u",
            shape_of(vector).rank);
}

void vector_check_masked_access(Verifier *v, const Op *op) {
    Shaped base = check_place(v, op), vector = shape_of(accessed_type(op));
    const Value *offsets = operand_of(op, "offsets");
    require_some_rank(v, op, accessed_type(op));
    require_same_type(v, op, "the elements", base.element, vector.element);
    REQUIRE(v, op, same_sizes(vector, shape_of(operand_of(op, "mask")->type)),
            "needs a mask of the vector's shape");
    REQUIRE(v, op, !offsets || same_sizes(vector, shape_of(offsets->type)),
            "needs indices of the vector's shape");
}

// ---- Transfers

static void check_permutation(Verifier *v, const Op *op, uint32_t dims, int64_t rank) {
    const Attr *map = attribute_of(op, "permutation_map");
    REQUIRE(v, op, affine_map_dims(map) == dims && !affine_map_symbols(map) && map->count == rank,
            "needs a permutation map from %u dimensions to %u", dims, (unsigned)rank);
    bool *is_taken = NEW_ARRAY(v->arena, bool, dims);
    for (uint32_t i = 0; i < map->count; i++) {
        const Attr *result = map->items[i];
        if (affine_is_constant(result) && !result->number) {
            REQUIRE(v, op, op_row(op)->code == READS, "cannot broadcast");
            continue;
        }
        REQUIRE(v, op, result->code == ATTR_AFFINE_DIM && !is_taken[result->number],
                "needs its permutation map to give distinct dimensions");
        is_taken[result->number] = true;
    }
    const Attr *in_bounds = attribute_of(op, "in_bounds");
    for (uint32_t i = 0; i < MAX(map->count, in_bounds->count); i++)
        REQUIRE(v, op, in_bounds->count == map->count && attr_is_bool(in_bounds->items[i]),
                "needs %u bools in 'in_bounds'", map->count);
}

static uint64_t row_bits(const Type *type) {
    Shaped shape = shape_of(type);
    return type_number_bits(shape.element) *
           (uint64_t)(shape.rank ? shape.sizes[shape.rank - 1] : 1);
}

void vector_check_transfer(Verifier *v, const Op *op) {
    Shaped base = check_place(v, op);
    const Type *vector = accessed_type(op);
    int64_t rank = transfer_rank(operand_of(op, "base")->type, vector);
    REQUIRE(v, op, rank >= 0, "needs a vector of at least the rank of the base's elements");
    REQUIRE(v, op, !row_bits(base.element) || row_bits(vector) % row_bits(base.element) == 0,
            "needs the vector's rows to hold whole elements of the base");
    check_permutation(v, op, base.rank, rank);
    const Value *mask = operand_of(op, "mask");
    if (!mask)
        return;
    REQUIRE(v, op, !is_any_vector(base.element), "cannot mask elements that are vectors");
    const Attr *map = attribute_of(op, "permutation_map");
    require_same_type(v, op, "the mask", transfer_mask_type(v->ctx, v->arena, vector, map),
                      mask->type);
}

// ---- vector.type_cast

// The memref's sizes, and then those of its elements.
static Shaped check_dense_memref(Verifier *v, const Op *op, const Type *type) {
    Shaped memref = type_as_shaped(type), inner = shape_of(memref.element);
    int64_t offset;
    const int64_t *strides = strides_of(v, &memref, &offset);
    bool is_dense = shaped_element_count(type) >= 0 && strides && !offset;
    uint64_t stride = 1;
    for (uint32_t i = memref.rank; is_dense && memref.layout && i--;) {
        is_dense = (uint64_t)strides[i] == stride;
        stride *= (uint64_t)memref.sizes[i];
    }
    REQUIRE(v, op, is_dense, "needs memrefs with static shapes and the identity layout");
    int64_t *sizes = NEW_ARRAY(v->arena, int64_t, memref.rank + inner.rank);
    for (uint32_t i = 0; i < memref.rank + inner.rank; i++)
        sizes[i] = i < memref.rank ? memref.sizes[i] : inner.sizes[i - memref.rank];
    return (Shaped){TYPE_MEMREF, inner.element, memref.rank + inner.rank, sizes,
                    .space = memref.space};
}

void vector_check_type_cast(Verifier *v, const Op *op) {
    Shaped from = check_dense_memref(v, op, op_operand(op, 0)->type);
    Shaped to = check_dense_memref(v, op, op->type);
    REQUIRE(v, op, from.space == to.space, "cannot change the memory space");
    require_same_element(v, op, from.element, to.element);
    REQUIRE(v, op, same_sizes(from, to), "cannot change the shape of all the scalars");
}
