// Verifies reductions, scans and products.
#include "mlir/dialects/vector/vector.h"

static void check_kind(Verifier *v, const Op *op) {
    const Attr *kind = attribute_of(op, "kind");
    const Type *element = shape_of(op->type).element;
    Str name = enum_case_name(enum_of(kind), kind->number);
    bool takes_both = kind->number <= COMBINE_MUL, is_for_floats = str_ends_with(name, "f");
    bool fits = type_is_mlir_float(element) ? takes_both || is_for_floats
                                            : type_is_integer_or_index(element) && !is_for_floats;
    REQUIRE(v, op, fits, "cannot use '%.*s' on %s", STR_ARG(name), mlir_type_text(v->ctx, element));
}

void vector_check_reduction(Verifier *v, const Op *op) {
    REQUIRE(v, op, shape_of(op_operand(op, 0)->type).rank <= 1, "needs a vector of rank 0 or 1");
    check_kind(v, op);
}

// The source without these dimensions.
static Type *reduced_type(Verifier *v, const Op *op, uint32_t count, const int64_t *dimensions) {
    Shaped source = shape_of(op_operand(op, 0)->type);
    bool *is_reduced = NEW_ARRAY(v->arena, bool, source.rank);
    for (uint32_t i = 0; i < count; i++) {
        REQUIRE(v, op, dimensions[i] >= 0 && dimensions[i] < source.rank,
                "has no dimension %lld to reduce", (long long)dimensions[i]);
        is_reduced[dimensions[i]] = true;
    }
    VEC(int64_t) kept = {0};
    for (uint32_t i = 0; i < source.rank; i++)
        if (!is_reduced[i])
            vec_push(v->arena, &kept, i);
    return vector_of_dimensions(v->ctx, v->arena, source, kept.count, kept.items);
}

void vector_check_multi_reduction(Verifier *v, const Op *op) {
    const Attr *dimensions = attribute_of(op, "reduction_dims");
    require_some_rank(v, op, op_operand(op, 0)->type);
    Type *type =
        reduced_type(v, op, dense_array_count(dimensions), numbers_in(v->arena, dimensions));
    require_same_type(v, op, "the result", shape_of(type).rank ? type : type->element, op->type);
    check_kind(v, op);
}

void vector_check_scan(Verifier *v, const Op *op) {
    int64_t dimension = (int64_t)number_of(op, "reduction_dim");
    require_same_type(v, op, "the initial value", reduced_type(v, op, 1, &dimension),
                      op_operand(op, 1)->type);
    check_kind(v, op);
}

void vector_check_outer_product(Verifier *v, const Op *op) {
    Type *lhs = op_operand(op, 0)->type, *rhs = op_operand(op, 1)->type;
    const Type *product = outer_product_type(v->ctx, lhs, rhs);
    REQUIRE(v, op, product, "needs a vector of rank 1, and another or a scalar");
    require_same_element(v, op, lhs, rhs);
    require_same_type(v, op, "the result", product, op->type);
    check_kind(v, op);
}

// ---- vector.contract

enum { IN_LHS = 1 << 0, IN_RHS = 1 << 1 };

// For each loop, the operands that it runs through.
static const uint8_t *check_indexing_maps(Verifier *v, const Op *op, uint32_t loops) {
    const Attr *maps = attribute_of(op, "indexing_maps");
    uint8_t *users = NEW_ARRAY(v->arena, uint8_t, loops);
    REQUIRE(v, op, maps->count == 3, "needs three indexing maps");
    for (uint32_t operand = 0; operand < 3; operand++) {
        const Attr *map = maps->items[operand];
        uint32_t rank = shape_of(op_operand(op, operand)->type).rank;
        REQUIRE(v, op,
                map->code == ATTR_AFFINE_MAP && affine_map_dims(map) == loops &&
                    !affine_map_symbols(map) && map->count == rank,
                "needs map %u to go from %u dimensions to %u", operand, loops, rank);
        for (uint32_t i = 0; i < rank; i++) {
            const Attr *loop = map->items[i];
            REQUIRE(v, op, loop->code == ATTR_AFFINE_DIM && !(users[loop->number] >> operand & 1),
                    "needs map %u to give distinct dimensions", operand);
            users[loop->number] |= (uint8_t)(1 << operand);
        }
    }
    return users;
}

static void check_loop_bounds(Verifier *v, const Op *op) {
    const int64_t *bounds = contraction_bounds(v->arena, op);
    for (uint32_t operand = 0; operand < 3; operand++) {
        const Attr *map = attribute_of(op, "indexing_maps")->items[operand];
        Shaped shape = shape_of(op_operand(op, operand)->type);
        for (uint32_t i = 0; i < map->count; i++)
            REQUIRE(v, op, shape.sizes[i] == bounds[map->items[i]->number],
                    "has operands that disagree on the size of d%u",
                    (unsigned)map->items[i]->number);
    }
}

void vector_check_contraction(Verifier *v, const Op *op) {
    const Attr *iterators = attribute_of(op, "iterator_types");
    require_same_element(v, op, op_operand(op, 0)->type, op_operand(op, 1)->type);
    if (is_any_vector(op->type))
        require_some_rank(v, op, op->type);
    const uint8_t *users = check_indexing_maps(v, op, iterators->count);
    bool contracts = false;
    for (uint32_t i = 0; i < iterators->count; i++) {
        REQUIRE(v, op, enum_of(iterators->items[i]) == enum_find(STR("iterator_type")),
                "needs each iterator to be parallel or a reduction");
        REQUIRE(v, op, users[i] & (IN_LHS | IN_RHS), "needs a factor to use d%u", i);
        REQUIRE(v, op, is_reduction_loop(op, i) || users[i] != (IN_LHS | IN_RHS),
                "needs the parallel d%u in its result", i);
        contracts |= is_reduction_loop(op, i) && users[i] == (IN_LHS | IN_RHS);
    }
    REQUIRE(v, op, contracts, "needs a reduction that runs through both factors");
    check_loop_bounds(v, op);
    check_kind(v, op);
}
