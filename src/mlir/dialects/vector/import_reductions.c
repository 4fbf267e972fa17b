// Imports reductions, scans and products. Each is a nest of loops, unrolled: the loops that the
// result keeps are the lanes of a vector, and each trip of the others combines one more term into
// it.
#include "mlir/dialects/vector/vector.h"

#include "mlir/dialects/arith.h"

// The terms of a contraction.
enum { MAX_TERMS = 1 << 20 };

// The loops of an operation, over which its mask runs too.
typedef struct Nest {
    Shaped loops;
    uint32_t kept_count; // how many the result keeps
    const int64_t *kept; // which, in its order
    uint32_t trips;      // of the others
} Nest;

// Where a value's lanes are for trip t: at firsts[t] + positions.
typedef struct Term {
    Value *value;
    const int32_t *positions, *firsts;
} Term;

static Nest nest_of(Importer *im, Shaped loops, uint32_t kept_count, const int64_t *kept) {
    int64_t trips = 1;
    for (uint32_t i = 0; i < loops.rank; i++)
        if ((trips *= loops.sizes[i]) > MAX_TERMS)
            import_fail(im, "'%s' has more than %u terms, which is Spry's limit",
                        operation_name(im->op).data, MAX_TERMS);
    for (uint32_t i = 0; i < kept_count; i++)
        trips /= loops.sizes[kept[i]];
    return (Nest){loops, kept_count, kept, (uint32_t)trips};
}

// `steps` says how far each loop moves in `value`, which may be null.
static Term term_of(Importer *im, const Nest *nest, Value *value, const int64_t *steps) {
    int64_t *kept_sizes = NEW_ARRAY(im->arena, int64_t, nest->kept_count);
    int64_t *kept_steps = NEW_ARRAY(im->arena, int64_t, nest->kept_count);
    int64_t *other_sizes = NEW_ARRAY(im->arena, int64_t, nest->loops.rank);
    for (uint32_t i = 0; i < nest->loops.rank; i++)
        other_sizes[i] = nest->loops.sizes[i];
    for (uint32_t i = 0; i < nest->kept_count; i++) {
        kept_sizes[i] = nest->loops.sizes[nest->kept[i]];
        kept_steps[i] = steps[nest->kept[i]];
        other_sizes[nest->kept[i]] = 1;
    }
    return (Term){value, lane_positions(im, nest->kept_count, kept_sizes, kept_steps),
                  lane_positions(im, nest->loops.rank, other_sizes, steps)};
}

// Of a value that has a lane for each point of the nest.
static Term dense_term(Importer *im, const Nest *nest, Value *value) {
    return term_of(im, nest, value, lane_strides(im, nest->loops));
}

static Value *build_term(Importer *im, const Term *term, uint32_t trip, const Type *shape) {
    Type *type = type_shaped_like(im->ctx, shape, type_scalar(term->value->type));
    return build_picked(im, term->value, type, term->positions, term->firsts[trip]);
}

static Combiner combiner_of(const Op *op) {
    return (Combiner)number_of(op, "kind");
}

static Value *build_with_product(Importer *im, Combiner combiner, Value *so_far, Value *left,
                                 Value *right) {
    if (so_far && combiner == COMBINE_ADD && type_is_float(type_scalar(left->type)))
        return call_intrinsic(im, "llvm.fmuladd", left->type, LIST(Value *, left, right, so_far));
    Value *product = build_combined(im, COMBINE_MUL, left, right);
    return so_far ? build_combined(im, combiner, so_far, product) : product;
}

// Combines `term`, or its product with `factor`, into `so_far`. That may be null, unless the
// operation is masked.
static Value *build_nest(Importer *im, const Op *op, const Nest *nest, Value *so_far,
                         const Term *term, const Term *factor) {
    Type *type = import_result_type(im, op);
    Term mask = dense_term(im, nest, import_masking(im, op, "mask"));
    for (uint32_t trip = 0; trip < nest->trips; trip++) {
        Value *next = build_term(im, term, trip, type);
        if (factor)
            next = build_with_product(im, combiner_of(op), so_far, next,
                                      build_term(im, factor, trip, type));
        else if (so_far)
            next = build_combined(im, combiner_of(op), so_far, next);
        if (mask.value && so_far)
            next = build_select(&im->b, build_term(im, &mask, trip, type), next, so_far);
        so_far = next;
    }
    return so_far;
}

// ---- Reductions

// Null if there is none.
static Value *import_accumulator(Importer *im, const Op *op) {
    Span span = span_of(op, "acc");
    return span.count ? import_number_operand(im, op, span.first) : NULL;
}

Value *vector_import_reduction(Importer *im, const Op *op) {
    Value *source = import_number_operand(im, op, 0), *start = import_accumulator(im, op);
    if (!start && import_masking(im, op, "mask"))
        start = build_neutral(&im->b, combiner_of(op), source->type->element);
    Nest nest = nest_of(im, shape_of(op_operand(op, 0)->type), 0, NULL);
    Term term = dense_term(im, &nest, source);
    return build_nest(im, op, &nest, start, &term, NULL);
}

static Nest nest_without(Importer *im, const Op *op, uint32_t count, const int64_t *reduced) {
    Shaped source = shape_of(op_operand(op, 0)->type);
    bool *is_reduced = NEW_ARRAY(im->arena, bool, source.rank);
    for (uint32_t i = 0; i < count; i++)
        is_reduced[reduced[i]] = true;
    VEC(int64_t) kept = {0};
    for (uint32_t i = 0; i < source.rank; i++)
        if (!is_reduced[i])
            vec_push(im->arena, &kept, i);
    return nest_of(im, source, kept.count, kept.items);
}

Value *vector_import_multi_reduction(Importer *im, const Op *op) {
    const Attr *reduced = attribute_of(op, "reduction_dims");
    Nest nest = nest_without(im, op, dense_array_count(reduced), numbers_in(im->arena, reduced));
    Term term = dense_term(im, &nest, import_number_operand(im, op, 0));
    return build_nest(im, op, &nest, import_accumulator(im, op), &term, NULL);
}

// As in MLIR's lowering, an inclusive scan leaves out the initial value, and the second result is
// the last step of the first.
Value *vector_import_scan(Importer *im, const Op *op) {
    Nest nest = nest_without(im, op, 1, &(int64_t){(int64_t)number_of(op, "reduction_dim")});
    Term term = dense_term(im, &nest, import_number_operand(im, op, 0));
    Value **lanes = NEW_ARRAY(im->arena, Value *, type_lanes(term.value->type));
    Value *so_far = import_operand(im, op, 1);
    bool is_inclusive = number_of(op, "inclusive");
    if (is_inclusive)
        so_far = build_term(im, &term, 0, so_far->type);
    for (uint32_t trip = 0; trip < nest.trips; trip++) {
        if (trip) {
            Value *next = build_term(im, &term, is_inclusive ? trip : trip - 1, so_far->type);
            so_far = build_combined(im, combiner_of(op), so_far, next);
        }
        for (uint32_t i = 0; i < type_lanes(so_far->type); i++)
            lanes[term.firsts[trip] + term.positions[i]] = build_extract(&im->b, so_far, i);
    }
    bind_import(im, result_at(op, 0), build_composite(&im->b, term.value->type, lanes));
    bind_import(im, result_at(op, 1), so_far);
    return NULL;
}

// ---- Products

Value *vector_import_fma(Importer *im, const Op *op) {
    Type *type = import_number_operand(im, op, 0)->type;
    return call_intrinsic(im, "llvm.fma", type, 3, import_operands(im, all_operands(op)));
}

Value *vector_import_outer_product(Importer *im, const Op *op) {
    Shaped result = shape_of(op->type);
    Nest nest = nest_of(im, result, result.rank, (const int64_t[]){0, 1});
    Term left = term_of(im, &nest, import_number_operand(im, op, 0), (const int64_t[]){1, 0});
    Term right = term_of(im, &nest, import_operand(im, op, 1), (const int64_t[]){0, 1});
    return build_nest(im, op, &nest, import_accumulator(im, op), &left, &right);
}

// A factor of a contraction, with the elements of the result.
static Value *import_promoted(Importer *im, const Op *op, uint32_t position) {
    Value *factor = import_number_operand(im, op, position);
    Type *from = factor->type->element, *to = type_scalar(import_result_type(im, op));
    Type *type = type_shaped_like(im->ctx, factor->type, to);
    const Type *written = op_operand(op, position)->type->element;
    bool is_signed = !(written->flags & TYPE_IS_UNSIGNED);
    if (type_is_integer(from) && type_is_integer(to))
        return build_resize(&im->b, factor, type, is_signed);
    if (type_is_integer(from))
        return build_cast(&im->b, is_signed ? OP_SITOFP : OP_UITOFP, factor, type);
    if (from != to && !(type_is_float(from) && type_is_float(to) &&
                        type_scalar_bits(from) < type_scalar_bits(to)))
        import_fail(im, "'vector.contract' cannot promote %s to %s",
                    mlir_type_text(im->ctx, written),
                    mlir_type_text(im->ctx, element_of(op->type)));
    return build_cast(&im->b, OP_FPEXT, factor, type);
}

static Term import_factor(Importer *im, const Op *op, const Nest *nest, uint32_t position) {
    const Attr *map = attribute_of(op, "indexing_maps")->items[position];
    const int64_t *strides = lane_strides(im, shape_of(op_operand(op, position)->type));
    int64_t *steps = NEW_ARRAY(im->arena, int64_t, nest->loops.rank);
    for (uint32_t i = 0; i < map->count; i++)
        steps[map->items[i]->number] = strides[i];
    return term_of(im, nest, import_promoted(im, op, position), steps);
}

Value *vector_import_contraction(Importer *im, const Op *op) {
    const Attr *result_map = attribute_of(op, "indexing_maps")->items[2];
    Shaped loops = {.rank = affine_map_dims(result_map),
                    .sizes = contraction_bounds(im->arena, op)};
    int64_t *kept = NEW_ARRAY(im->arena, int64_t, result_map->count);
    for (uint32_t i = 0; i < result_map->count; i++)
        kept[i] = (int64_t)result_map->items[i]->number;
    Nest nest = nest_of(im, loops, result_map->count, kept);
    Term left = import_factor(im, op, &nest, 0), right = import_factor(im, op, &nest, 1);
    return build_nest(im, op, &nest, import_accumulator(im, op), &left, &right);
}
