// Imports the affine dialect: its maps as arithmetic, its loops and conditions as blocks. Parallel
// loops run in order, in the one work-item.
//
//   affine.load %m[%i floordiv 4 + 1]  =>  load (base of %m + (%i >> 2) + 1)
#include "mlir/dialects/affine/affine.h"

// ---- Expressions. A divisor is positive.

// Null unless the divisor is a power of two.
static Value *shift_for(Importer *im, Value *divisor) {
    const Attr *known = value_as(divisor, ATTR_INTEGER);
    if (!known || attr_signed_value(known) < 1 || !is_power_of_two(known->number))
        return NULL;
    return build_index(im, floor_log2(known->number));
}

static Value *build_floor_quotient(Importer *im, Value *left, Value *divisor) {
    Value *shift = shift_for(im, divisor);
    if (shift)
        return build_binary(&im->b, OP_ASHR, left, shift);
    return build_rounded_quotient(&im->b, left, divisor, true);
}

// It is never negative.
static Value *build_modulo(Importer *im, Value *left, Value *divisor) {
    Builder *b = &im->b;
    if (shift_for(im, divisor))
        return build_binary(b, OP_AND, left, build_sum(im, divisor, build_index(im, -1)));
    Value *rest = build_binary(b, OP_SREM, left, divisor);
    Value *is_negative = build_compare(b, ICMP_SLT, rest, build_index(im, 0));
    return build_select(b, is_negative, build_binary(b, OP_ADD, rest, divisor), rest);
}

// A map or set, with the values of its dimensions and then its symbols.
typedef struct Applied {
    const Attr *map;
    Value **inputs;
} Applied;

static Applied applied_of(Importer *im, const Op *op, const char *map, const char *operands) {
    return (Applied){attribute_of(op, map), import_operands(im, operands_of(op, operands))};
}

static Value *build_expr(Importer *im, Applied applied, const Attr *expr) {
    if (affine_is_constant(expr))
        return build_index(im, affine_value(expr));
    if (expr->code == ATTR_AFFINE_DIM)
        return applied.inputs[expr->number];
    if (expr->code == ATTR_AFFINE_SYMBOL)
        return applied.inputs[affine_map_dims(applied.map) + expr->number];
    Value *left = build_expr(im, applied, expr->items[0]);
    Value *right = build_expr(im, applied, expr->items[1]);
    if (expr->code == ATTR_AFFINE_ADD)
        return build_sum(im, left, right);
    if (expr->code == ATTR_AFFINE_MUL)
        return build_product(im, left, right);
    if (affine_is_constant(expr->items[1]) && affine_value(expr->items[1]) < 1)
        import_fail(im, "an affine map can divide only by a positive number");
    if (expr->code == ATTR_AFFINE_MOD)
        return build_modulo(im, left, right);
    if (expr->code == ATTR_AFFINE_FLOOR_DIV)
        return build_floor_quotient(im, left, right);
    return build_rounded_quotient(&im->b, left, right, false);
}

// The least or greatest of some results.
static Value *build_extreme(Importer *im, Combiner combiner, Applied applied, uint32_t first,
                            uint32_t count) {
    Value *extreme = build_expr(im, applied, applied.map->items[first]);
    for (uint32_t i = first + 1; i < first + count; i++)
        extreme =
            build_combined(im, combiner, extreme, build_expr(im, applied, applied.map->items[i]));
    return extreme;
}

static Value *build_map(Importer *im, Combiner combiner, Applied applied) {
    return build_extreme(im, combiner, applied, 0, applied.map->count);
}

Value *import_map_result(Importer *im, const Op *op) {
    return build_map(im, op_row(op)->code, applied_of(im, op, "map", "inputs"));
}

// The sizes of all the indices but the first.
static Value **inner_basis(Importer *im, const Op *op, uint32_t index_count) {
    Value **basis = import_mixed_list(im, op, "basis", "static_basis");
    return dense_array_count(attribute_of(op, "static_basis")) == index_count ? basis + 1 : basis;
}

Value *import_delinearize(Importer *im, const Op *op) {
    Value **sizes = inner_basis(im, op, operation_result_count(op));
    Value *rest = import_operand(im, op, 0);
    for (uint32_t i = operation_result_count(op) - 1; i; i--) {
        bind_import(im, result_at(op, i), build_modulo(im, rest, sizes[i - 1]));
        rest = build_floor_quotient(im, rest, sizes[i - 1]);
    }
    bind_import(im, result_at(op, 0), rest);
    return NULL;
}

Value *import_linearize(Importer *im, const Op *op) {
    uint32_t count = operands_of(op, "indices").count;
    Value **sizes = inner_basis(im, op, count);
    Value *linear = import_operand(im, op, 0);
    for (uint32_t i = 1; i < count; i++)
        linear = build_sum(im, build_product(im, linear, sizes[i - 1]), import_operand(im, op, i));
    return linear;
}

// ---- Accesses

static Value **build_subscripts(Importer *im, const Op *op) {
    Applied applied = applied_of(im, op, "map", "indices");
    Value **indices = NEW_ARRAY(im->arena, Value *, applied.map->count);
    for (uint32_t i = 0; i < applied.map->count; i++)
        indices[i] = build_expr(im, applied, applied.map->items[i]);
    return indices;
}

static const Memref *accessed_memref(Importer *im, const Op *op) {
    return import_memref(im, operand_of(op, "memref"));
}

static Value *subscripted_address(Importer *im, const Op *op) {
    return memref_address(im, accessed_memref(im, op), build_subscripts(im, op));
}

Value *import_affine_load(Importer *im, const Op *op) {
    return load_element(im, op->type, subscripted_address(im, op), 0);
}

Value *import_affine_store(Importer *im, const Op *op) {
    store_element(im, op_operand(op, 0), subscripted_address(im, op), 0);
    return NULL;
}

// A vector lies along the last dimensions of the memref. This gives the address of each lane.
static Value **lane_addresses(Importer *im, const Op *op, const Type *vector) {
    const Memref *memref = accessed_memref(im, op);
    Shaped shaped = type_as_shaped(vector);
    if (shaped.rank > MAX(memref->rank, 1))
        import_fail(im, "the vector has more dimensions than the memref");
    uint32_t count = (uint32_t)type_lanes(import_type(im, vector));
    Value *start = subscripted_address(im, op), **addresses = NEW_ARRAY(im->arena, Value *, count);
    for (uint32_t lane = 0; lane < count; lane++) {
        Value *offset = build_index(im, 0);
        int64_t rest = lane;
        for (uint32_t i = 1; i <= shaped.rank; rest /= shaped.sizes[shaped.rank - i++]) {
            Value *index = build_index(im, rest % shaped.sizes[shaped.rank - i]);
            if (memref->rank)
                index = build_product(im, index, memref->strides[memref->rank - i]);
            offset = build_sum(im, offset, index);
        }
        addresses[lane] = build_offset(&im->b, start, memref->element, offset);
    }
    return addresses;
}

Value *import_affine_vector_load(Importer *im, const Op *op) {
    Type *type = import_result_type(im, op);
    Value **lanes = lane_addresses(im, op, op->type);
    for (uint32_t i = 0; i < type_lanes(type); i++)
        lanes[i] = &build_load(&im->b, type->element, lanes[i], 0)->value;
    return build_composite(&im->b, type, lanes);
}

Value *import_affine_vector_store(Importer *im, const Op *op) {
    Value *vector = import_operand(im, op, 0);
    Value **addresses = lane_addresses(im, op, op_operand(op, 0)->type);
    for (uint32_t i = 0; i < type_lanes(vector->type); i++)
        build_store(&im->b, build_extract(&im->b, vector, i), addresses[i], 0);
    return NULL;
}

// ---- Regions

Value *import_affine_for(Importer *im, const Op *op) {
    Value *lower = build_map(im, COMBINE_MAXSI, applied_of(im, op, "lowerBoundMap", "lower"));
    Value *upper = build_map(im, COMBINE_MINSI, applied_of(im, op, "upperBoundMap", "upper"));
    import_loop(im, op, lower, upper, build_index(im, (int64_t)number_of(op, "step")), ICMP_SLT);
    return NULL;
}

Value *import_affine_if(Importer *im, const Op *op) {
    Applied set = applied_of(im, op, "condition", "inputs");
    Value *holds = build_int(&im->b, im->ctx->i1, 1);
    for (uint32_t i = 0; i < integer_set_count(set.map); i++) {
        Value *distance = build_expr(im, set, integer_set_expr(set.map, i));
        Value *is_met =
            build_compare(&im->b, integer_set_is_equality(set.map, i) ? ICMP_EQ : ICMP_SGE,
                          distance, build_index(im, 0));
        holds = i ? build_binary(&im->b, OP_AND, holds, is_met) : is_met;
    }
    import_choice(im, op, holds);
    return NULL;
}

static Value **build_bounds(Importer *im, Combiner combiner, GroupedBounds bounds, uint32_t rank) {
    Applied applied = {bounds.map, import_operands(im, bounds.inputs)};
    Value **values = NEW_ARRAY(im->arena, Value *, rank);
    for (uint32_t i = 0, first = 0; i < rank; first += group_size(&bounds, i++))
        values[i] = build_extreme(im, combiner, applied, first, group_size(&bounds, i));
    return values;
}

Value *import_affine_parallel(Importer *im, const Op *op) {
    const Attr *kinds = attribute_of(op, "reductions");
    Bounds bounds = {.rank = body_of(op, 0)->arg_count};
    bounds.lower = build_bounds(im, COMBINE_MAXSI, lower_bounds(op), bounds.rank);
    bounds.upper = build_bounds(im, COMBINE_MINSI, upper_bounds(op), bounds.rank);
    bounds.step = NEW_ARRAY(im->arena, Value *, bounds.rank);
    for (uint32_t i = 0; i < bounds.rank; i++)
        bounds.step[i] = build_index(im, attr_signed_value(attribute_of(op, "steps")->items[i]));
    ValueList initial = {0}, next = {0};
    for (uint32_t i = 0; i < kinds->count; i++) {
        const AtomicKind *kind = &atomic_kinds[kinds->items[i]->number];
        Type *type = import_type(im, result_at(op, i)->type);
        require_arithmetic(im, kind, type);
        Value *identity = build_neutral(&im->b, kind->combiner, type);
        vec_push(im->arena, &initial, identity);
    }
    ForLoop *loops = begin_nest(im, op, bounds, initial);
    const Op *yield = import_inline(im, body_of(op, 0));
    for (uint32_t i = 0; i < kinds->count; i++) {
        const AtomicKind *kind = &atomic_kinds[kinds->items[i]->number];
        Value *value = import_operand(im, yield, i);
        if (bounds.rank && kind->update != ATOMIC_XCHG)
            value = build_combined(im, kind->combiner, loops[bounds.rank - 1].carried[i], value);
        vec_push(im->arena, &next, value);
    }
    end_nest(im, loops, bounds.rank, next);
    bind_carried_results(im, op, bounds.rank ? loops[0].carried : next.items);
    return NULL;
}
