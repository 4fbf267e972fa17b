// The checks of the affine dialect.
#include "mlir/dialects/affine/affine.h"

// ---- Inputs. A symbol does not change while a function's loops run. A dimension is a symbol, the
// counter of an affine loop, or an affine function of dimensions.

typedef enum InputKind { AS_DIMENSION = 1, AS_SYMBOL = 2 } InputKind;

typedef struct Input {
    Value *value;
    InputKind kind;
} Input;

typedef VEC(Input) Inputs;

static bool is_one_of(const Op *op, const char *names) {
    return op && words_include(names, operation_name(op));
}

// If that rests on other values, it pushes them.
static bool may_be_input(Verifier *v, Input input, Inputs *pending) {
    const Op *op = value_as_op(input.value);
    const Argument *argument = value_as_argument(input.value);
    const Block *block = op ? op->block : NULL;
    if (argument)
        block = argument->block;
    const Op *around = block && block->region ? block->region->op : NULL;
    if (!is_one_of(around, "affine.* memref.* scf.*"))
        return true;
    if (!op)
        return input.kind == AS_DIMENSION && is_one_of(around, "affine.for affine.parallel");
    if (is_one_of(op, "memref.dim memref.rank"))
        return true;
    if (is_one_of(op, "affine.for affine.load affine.parallel func.call* memref.atomic_rmw "
                      "memref.generic_atomic_rmw memref.load scf.for scf.parallel scf.while"))
        return false;
    if (!is_one_of(op, "affine.apply affine.delinearize_index affine.linearize_index"))
        input.kind = AS_SYMBOL;
    for (uint32_t i = 0; i < op->operand_count; i++)
        if (op_operand(op, i))
            vec_push(v->arena, pending, (Input){op_operand(op, i), input.kind});
    return true;
}

static void require_input(Verifier *v, const Op *op, Input input, uint32_t position) {
    Inputs pending = {0};
    for (Input next = input;; next = pending.items[--pending.count]) {
        MapValue *known = map_slot(v->arena, &v->affine_inputs, KEY(next.value));
        bool is_known = known->number & next.kind;
        known->number |= next.kind;
        REQUIRE(v, op, is_known || may_be_input(v, next, &pending), "cannot take input %u as a %s",
                position, input.kind == AS_SYMBOL ? "symbol" : "dimension");
        if (!pending.count)
            return;
    }
}

static void require_input_count(Verifier *v, const Op *op, const Attr *map, Operands inputs) {
    REQUIRE(v, op, inputs.count == input_count(map), "needs %u inputs for its map",
            input_count(map));
}

static void require_inputs(Verifier *v, const Op *op, const Attr *map, Operands inputs) {
    require_input_count(v, op, map, inputs);
    for (uint32_t i = 0; i < inputs.count; i++) {
        InputKind kind = i < affine_map_dims(map) ? AS_DIMENSION : AS_SYMBOL;
        require_input(v, op, (Input){inputs.uses[i].value, kind}, i);
    }
}

// ---- Arithmetic

void check_apply(Verifier *v, const Op *op) {
    require_inputs(v, op, attribute_of(op, "map"), all_operands(op));
    REQUIRE(v, op, attribute_of(op, "map")->count == 1, "needs a map with one result");
}

void check_extreme(Verifier *v, const Op *op) {
    require_input_count(v, op, attribute_of(op, "map"), all_operands(op));
    REQUIRE(v, op, attribute_of(op, "map")->count, "needs a map with at least one result");
}

static void check_basis(Verifier *v, const Op *op, uint32_t index_count) {
    uint32_t count = dense_array_count(attribute_of(op, "static_basis"));
    REQUIRE(v, op, index_count && (index_count == count || index_count == count + 1),
            "needs a size for each index, or for each but the first");
    require_mixed_list(v, op, "basis", "static_basis", count);
}

void check_delinearize(Verifier *v, const Op *op) {
    const Attr *basis = attribute_of(op, "static_basis");
    check_basis(v, op, operation_result_count(op));
    for (uint32_t i = 0; i < dense_array_count(basis); i++)
        REQUIRE(v, op, i64_at(basis, i) > 0 || i64_at(basis, i) == DYNAMIC_SIZE,
                "needs its sizes to be positive");
}

void check_linearize(Verifier *v, const Op *op) {
    check_basis(v, op, operands_of(op, "indices").count);
}

// ---- Accesses

void check_affine_access(Verifier *v, const Op *op) {
    const Attr *map = attribute_of(op, "map");
    Shaped memref = type_as_shaped(operand_of(op, "memref")->type);
    Operands indices = operands_of(op, "indices");
    REQUIRE(v, op, map->count == memref.rank, "needs %u subscripts", memref.rank);
    require_input_count(v, op, map, indices);
    for (uint32_t i = 0; i < indices.count; i++)
        require_input(v, op, (Input){indices.uses[i].value, AS_DIMENSION}, i);
    if (!span_of(op, "vector").count)
        return;
    const Type *vector = operation_result_count(op) ? op->type : op_operand(op, 0)->type;
    REQUIRE(v, op, type_as_shaped(vector).rank, "needs a vector that has a dimension");
    require_same_type(v, op, "the vector's elements", memref.element, vector->element);
}

void check_affine_prefetch(Verifier *v, const Op *op) {
    check_affine_access(v, op);
    check_locality(v, op);
}

// ---- Regions

static void check_bound(Verifier *v, const Op *op, const char *map, const char *operands) {
    REQUIRE(v, op, attribute_of(op, map)->count, "needs each bound to have a result");
    require_inputs(v, op, attribute_of(op, map), operands_of(op, operands));
}

void check_affine_for(Verifier *v, const Op *op) {
    const Block *body = body_of(op, 0);
    require_like_arguments(v, op, "the initial values", operands_of(op, "inits"), body, 1);
    REQUIRE(v, op, body->args[0]->type->kind == TYPE_INDEX, "needs its counter to be index");
    REQUIRE(v, op, attr_signed_value(attribute_of(op, "step")) > 0, "needs a positive step");
    check_bound(v, op, "lowerBoundMap", "lower");
    check_bound(v, op, "upperBoundMap", "upper");
}

void check_affine_if(Verifier *v, const Op *op) {
    const Block *otherwise = body_of(op, 1);
    require_inputs(v, op, attribute_of(op, "condition"), all_operands(op));
    REQUIRE(v, op, !body_of(op, 0)->arg_count && !(otherwise && otherwise->arg_count),
            "cannot have arguments in its regions");
    REQUIRE(v, op, otherwise || !operation_result_count(op), "with results needs an else");
}

static void check_groups(Verifier *v, const Op *op, GroupedBounds bounds, uint32_t rank) {
    const Type *type = bounds.groups->type;
    uint64_t total = 0;
    REQUIRE(v, op,
            bounds.groups->code == ATTR_DENSE && type->element == v->ctx->i32 &&
                shaped_element_count(type) == rank,
            "needs a lower and an upper bound for each counter");
    for (uint32_t i = 0; i < rank; i++) {
        REQUIRE(v, op, group_size(&bounds, i), "needs each bound to have a result");
        total += group_size(&bounds, i);
    }
    REQUIRE(v, op, total == bounds.map->count, "needs its groups to share out its maps' results");
    require_inputs(v, op, bounds.map, bounds.inputs);
}

// MLIR 22 takes fewer here than in an atomic, and wants the type of an extreme to have a sign.
static bool may_reduce(Combiner combiner, const Type *type) {
    if (combiner == COMBINE_MINSI || combiner == COMBINE_MAXSI)
        return type->flags & TYPE_IS_SIGNED;
    if (combiner == COMBINE_MINUI || combiner == COMBINE_MAXUI)
        return type->flags & TYPE_IS_UNSIGNED;
    return combiner != COMBINE_XOR && combiner != COMBINE_MINNUMF && combiner != COMBINE_MAXNUMF;
}

void check_affine_parallel(Verifier *v, const Op *op) {
    const Block *body = body_of(op, 0);
    const Attr *steps = attribute_of(op, "steps"), *kinds = attribute_of(op, "reductions");
    REQUIRE(v, op,
            op->operand_count == (uint64_t)input_count(attribute_of(op, "lowerBoundsMap")) +
                                     input_count(attribute_of(op, "upperBoundsMap")),
            "needs an operand for each input of its maps");
    check_groups(v, op, lower_bounds(op), body->arg_count);
    check_groups(v, op, upper_bounds(op), body->arg_count);
    REQUIRE(v, op, steps->count == body->arg_count, "needs a step for each counter");
    for (uint32_t i = 0; i < steps->count; i++) {
        const Attr *step = steps->items[i];
        REQUIRE(v, op, body->args[i]->type->kind == TYPE_INDEX, "needs its counters to be index");
        REQUIRE(v, op,
                step->code == ATTR_INTEGER && step->type == v->ctx->i64 &&
                    attr_signed_value(step) > 0,
                "needs its steps to be positive");
    }
    REQUIRE(v, op, kinds->count == operation_result_count(op), "needs a reduction for each result");
    for (uint32_t i = 0; i < kinds->count; i++) {
        REQUIRE(v, op, enum_accepts(enum_find(STR("atomic_kind")), kinds->items[i]),
                "has a reduction of an unknown kind");
        const Type *type = result_at(op, i)->type;
        require_kind_takes(v, op, kinds->items[i]->number, type);
        REQUIRE(v, op, may_reduce(atomic_kinds[kinds->items[i]->number].combiner, type),
                "has no such reduction of %s", mlir_type_text(v->ctx, type));
    }
}

void check_affine_yield(Verifier *v, const Op *op) {
    require_like_results(v, op, "the yielded values", all_operands(op), op_parent(op));
}
