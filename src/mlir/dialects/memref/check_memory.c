// The checks of the memref operations that make storage or access it.
#include "mlir/builtin/affine.h"
#include "mlir/dialects/memref/memref.h"

void check_alignment(Verifier *v, const Op *op) {
    const Attr *alignment = attribute_of(op, "alignment");
    REQUIRE(v, op,
            !alignment || (attr_signed_value(alignment) > 0 && is_power_of_two(alignment->number)),
            "needs its alignment to be a power of two");
}

// ---- Accesses

void check_access(Verifier *v, const Op *op) {
    uint32_t rank = type_as_shaped(operand_of(op, "memref")->type).rank;
    REQUIRE(v, op, operands_of(op, "indices").count == rank, "needs %u indices", rank);
    check_alignment(v, op);
}

void check_locality(Verifier *v, const Op *op) {
    REQUIRE(v, op, number_of(op, "localityHint") <= 3, "needs a locality from 0 to 3");
}

void check_prefetch(Verifier *v, const Op *op) {
    check_access(v, op);
    check_locality(v, op);
}

void check_distinct(Verifier *v, const Op *op) {
    REQUIRE(v, op, op->operand_count, "needs at least one operand");
}

// ---- Allocations

void check_allocation(Verifier *v, const Op *op) {
    Shaped shaped = type_as_shaped(op->type);
    uint32_t symbols = affine_map_symbols(memref_layout_map(v->ctx, &shaped));
    REQUIRE(v, op, operands_of(op, "sizes").count == dynamic_size_count(op->type),
            "needs an operand for each dynamic size");
    check_alignment(v, op);
    REQUIRE(v, op, operands_of(op, "symbols").count == symbols,
            "needs an operand for each symbol of its layout");
}

void check_scope(Verifier *v, const Op *op) {
    REQUIRE(v, op, !body_of(op, 0)->arg_count, "cannot have arguments in its region");
}

void check_scope_return(Verifier *v, const Op *op) {
    require_like_results(v, op, "the returned values", all_operands(op), op_parent(op));
}

// ---- Globals

static bool is_contents_of(const Attr *value, const Type *memref) {
    if (!value->type || value->type->kind != TYPE_TENSOR || value->code == ATTR_TYPE)
        return false;
    Shaped given = type_as_shaped(value->type), wanted = type_as_shaped(memref);
    bool is_same = given.element == wanted.element && given.rank == wanted.rank;
    for (uint32_t i = 0; is_same && i < wanted.rank; i++)
        is_same = given.sizes[i] == wanted.sizes[i];
    return is_same;
}

void check_global(Verifier *v, const Op *op) {
    const Type *type = attribute_of(op, "type")->type;
    const Attr *value = attribute_of(op, "initial_value");
    const Attr *visibility = attribute_of(op, "sym_visibility");
    REQUIRE(v, op, type->kind == TYPE_MEMREF && !dynamic_size_count(type),
            "needs a memref of static shape");
    REQUIRE(v, op, !value || value == v->ctx->unit || is_contents_of(value, type),
            "needs its initial value to be elements of its own shape and type");
    REQUIRE(v, op, !visibility || words_include("public private nested", attr_str(visibility)),
            "needs its visibility to be public, private or nested");
    check_alignment(v, op);
}

void check_get_global(Verifier *v, const Op *op) {
    const Op *global = find_symbol(v, op, attribute_of(op, "name"));
    REQUIRE(v, op, !global || op_is(global, "memref.global"), "must name a memref.global");
    const Attr *type = op_form(global) ? attribute_of(global, "type") : NULL;
    if (attr_is(type, ATTR_TYPE))
        require_same_type(v, op, "the result", type->type, op->type);
}
