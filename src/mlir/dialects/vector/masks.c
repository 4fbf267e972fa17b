// Verifies and imports the operations that make masks, and vector.mask.
#include "mlir/dialects/vector/vector.h"

Value *build_both(Importer *im, Value *first, Value *second) {
    if (!first || !second)
        return first ? first : second;
    if (type_is_vector(first->type))
        return build_select(&im->b, first, second, build_zero(&im->b, first->type));
    if (value_as(second, ATTR_INTEGER))
        return build_select(&im->b, second, first, second);
    return build_select(&im->b, first, second, build_zero(&im->b, first->type));
}

Value *build_less(Importer *im, Predicate less, Value *left, Value *right) {
    const Attr *a = value_as(left, ATTR_INTEGER), *b = value_as(right, ATTR_INTEGER);
    if (!a || !b)
        return build_compare(&im->b, less, left, right);
    if (less == ICMP_ULT)
        return build_int(&im->b, im->ctx->i1, a->number < b->number);
    return build_int(&im->b, im->ctx->i1, const_signed_value(a) < const_signed_value(b));
}

// ---- vector.create_mask and vector.constant_mask. A vector of rank 0 counts as one of one lane.

static Shaped mask_shape(const Op *op) {
    static const int64_t one = 1;
    Shaped shape = shape_of(op->type);
    return shape.rank ? shape : (Shaped){.rank = 1, .sizes = &one};
}

void vector_check_mask_bounds(Verifier *v, const Op *op) {
    Shaped shape = mask_shape(op);
    const Attr *bounds = attribute_of(op, "mask_dim_sizes");
    REQUIRE(v, op, (bounds ? dense_array_count(bounds) : op->operand_count) == shape.rank,
            "needs %u bounds", shape.rank);
    for (uint32_t i = 0; bounds && i < shape.rank; i++) {
        REQUIRE(v, op, i64_at(bounds, i) >= 0 && i64_at(bounds, i) <= shape.sizes[i],
                "has a bound outside dimension %u", i);
        REQUIRE(v, op, !i64_at(bounds, i) == !i64_at(bounds, 0),
                "needs all its bounds to be 0 if one is");
    }
}

Value *vector_import_mask_bounds(Importer *im, const Op *op) {
    Type *type = import_result_type(im, op);
    Shaped shape = mask_shape(op);
    const Attr *bounds = attribute_of(op, "mask_dim_sizes");
    Value **lanes = NEW_ARRAY(im->arena, Value *, type->number);
    int64_t filled = 1;
    for (uint32_t i = shape.rank; i--; filled *= shape.sizes[i]) {
        Value *bound = bounds ? build_index(im, i64_at(bounds, i)) : import_operand(im, op, i);
        // Backwards, since each step reads the lanes of the first.
        for (int64_t step = shape.sizes[i]; step--;) {
            Value *is_inside = build_less(im, ICMP_SLT, build_index(im, step), bound);
            for (int64_t lane = 0; lane < filled; lane++)
                lanes[step * filled + lane] = build_both(im, lanes[lane], is_inside);
        }
    }
    return build_composite(&im->b, type, lanes);
}

// ---- vector.mask

static bool is_maskable(const Op *op) {
    return op_form(op) && words_include("vector.contract vector.gather vector.multi_reduction "
                                        "vector.outerproduct vector.reduction vector.transfer_*",
                                        operation_name(op));
}

// Of a maskable operation that has been verified.
static Shaped expected_mask(Verifier *v, const Op *op) {
    const Attr *map = attribute_of(op, "permutation_map");
    if (map)
        return shape_of(transfer_mask_type(v->ctx, v->arena, accessed_type(op), map));
    if (op_is(op, "vector.contract"))
        return (Shaped){.rank = attribute_of(op, "iterator_types")->count,
                        .sizes = contraction_bounds(v->arena, op)};
    const Value *source = operand_of(op, "source");
    return shape_of(source ? source->type : op->type);
}

static void check_masked(Verifier *v, const Op *op, const Op *masked, const Op *yield) {
    REQUIRE(v, op, masked->next == yield, "can hold only one operation");
    REQUIRE(v, op, is_maskable(masked), "cannot mask '%s'", operation_name(masked).data);
    for (uint32_t i = 0; i < masked->operand_count; i++)
        REQUIRE(v, op, op_operand(masked, i), "holds an operation that lacks an operand");
    verify_form(v, masked);
    require_like_results(v, op, "the yielded values", all_operands(yield), masked);
    for (uint32_t i = 0; i < yield->operand_count; i++)
        REQUIRE(v, op, op_operand(yield, i) == result_at(masked, i),
                "needs to yield the results of the masked operation");
    REQUIRE(v, op, same_sizes(expected_mask(v, masked), shape_of(op_operand(op, 0)->type)),
            "needs a mask of the shape that '%s' runs over", operation_name(masked).data);
    const Value *base = operand_of(masked, "base");
    REQUIRE(v, op, !base || !is_any_vector(base->type->element),
            "cannot mask elements that are vectors");
    REQUIRE(v, op, !operand_of(op, "passthru") || op_is(masked, "vector.transfer_read"),
            "cannot have a passthru value for '%s'", operation_name(masked).data);
}

void vector_check_mask(Verifier *v, const Op *op) {
    const Block *body = body_of(op, 0);
    const Op *yield = body->last;
    const Value *passthru = operand_of(op, "passthru");
    require_some_rank(v, op, op_operand(op, 0)->type);
    REQUIRE(v, op, !body->arg_count && op_is(yield, "vector.yield"),
            "needs a block without arguments that ends in 'vector.yield'");
    for (uint32_t i = 0; i < yield->operand_count; i++)
        REQUIRE(v, op, op_operand(yield, i), "holds an operation that lacks an operand");
    require_like_results(v, op, "the yielded values", all_operands(yield), op);
    if (body->first != yield)
        check_masked(v, op, body->first, yield);
    if (!passthru)
        return;
    REQUIRE(v, op, yield->operand_count == 1, "needs one result for its passthru value");
    require_same_type(v, op, "the passthru value", op->type, passthru->type);
    REQUIRE(v, op,
            body->first != yield ||
                same_sizes(shape_of(op->type), shape_of(op_operand(op, 0)->type)),
            "needs a mask of its result's shape");
}

Value *import_masking(Importer *im, const Op *op, const char *part) {
    const Op *parent = op_parent(op);
    const Value *value = op_is(parent, "vector.mask") ? operand_of(parent, part) : NULL;
    return value ? import_value(im, value) : NULL;
}

// The masked operation applies the mask itself.
Value *vector_import_mask(Importer *im, const Op *op) {
    const Block *body = body_of(op, 0);
    const Op *yield = import_inline(im, body);
    if (body->first == yield && operand_of(op, "passthru"))
        return build_select(&im->b, import_operand(im, op, 0), import_operand(im, yield, 0),
                            import_operand(im, op, 1));
    for (uint32_t i = 0; i < yield->operand_count; i++)
        bind_alias(im, result_at(op, i), op_operand(yield, i));
    return NULL;
}
