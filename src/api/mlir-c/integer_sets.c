// Integer sets, and the attributes that hold them, which are the same objects.
#include "api/mlir-c/capi.h"

#include "mlir-c/BuiltinAttributes.h"
#include "mlir/builtin/affine.h"

#define NO_SET ((MlirIntegerSet){NULL})
#define READ_SET(set) READ_ATTR(set, ATTR_INTEGER_SET)

CONTEXT_GETTER(mlirIntegerSetGetContext, MlirIntegerSet)
EQUALITY(mlirIntegerSetEqual, MlirIntegerSet)

// `pairs` are as for integer_set.
static MlirIntegerSet make_set(Context *ctx, int64_t dims, int64_t symbols, uint32_t count,
                               Attr *const *pairs) {
    uint32_t dim_count = need_position(ctx, dims, INT32_MAX);
    uint32_t symbol_count = need_position(ctx, symbols, INT32_MAX);
    for (size_t i = 0; i < count; i++)
        need_within(ctx, pairs[2 * i], dim_count, symbol_count);
    return (MlirIntegerSet){integer_set(ctx, dim_count, symbol_count, count, pairs)};
}

MlirIntegerSet mlirIntegerSetEmptyGet(MlirContext context, intptr_t numDims, intptr_t numSymbols) {
    ENTER(context, NO_SET);
    Attr *one_is_zero[] = {affine_constant(ctx, 1), attr_bool(ctx, true)};
    return make_set(ctx, numDims, numSymbols, 1, one_is_zero);
}

MlirIntegerSet mlirIntegerSetGet(MlirContext context, intptr_t numDims, intptr_t numSymbols,
                                 intptr_t numConstraints, const MlirAffineExpr *constraints,
                                 const bool *eqFlags) {
    ENTER(context, NO_SET);
    size_t count = need_count(ctx, need_count(ctx, numConstraints, constraints), eqFlags);
    capi_refuse(ctx, count ? NULL : "a set needs a constraint");
    Attr **pairs = TEMPORARY(ctx, Attr *, 2 * count);
    for (size_t i = 0; i < count; i++) {
        pairs[2 * i] = need_expr(ctx, constraints[i]);
        pairs[2 * i + 1] = attr_bool(ctx, eqFlags[i]);
    }
    return make_set(ctx, numDims, numSymbols, (uint32_t)count, pairs);
}

typedef struct Replacements {
    const MlirAffineExpr *dims, *symbols;
} Replacements;

static Attr *replacement(Context *ctx, Attr *expr, void *argument) {
    const Replacements *given = argument;
    if (expr->code == ATTR_AFFINE_DIM)
        return need_expr(ctx, given->dims[expr->number]);
    return expr->code == ATTR_AFFINE_SYMBOL ? need_expr(ctx, given->symbols[expr->number]) : NULL;
}

MlirIntegerSet mlirIntegerSetReplaceGet(MlirIntegerSet set, const MlirAffineExpr *dimReplacements,
                                        const MlirAffineExpr *symbolReplacements,
                                        intptr_t numResultDims, intptr_t numResultSymbols) {
    ENTER(set, NO_SET);
    const Attr *old = set.ptr;
    need_count(ctx, affine_map_dims(old), dimReplacements);
    need_count(ctx, affine_map_symbols(old), symbolReplacements);
    Replacements given = {dimReplacements, symbolReplacements};
    Attr **pairs = TEMPORARY(ctx, Attr *, old->count);
    for (size_t i = 0; i < integer_set_count(old); i++) {
        pairs[2 * i] = affine_replace(ctx, integer_set_expr(old, i), replacement, &given);
        pairs[2 * i + 1] = attr_bool(ctx, integer_set_is_equality(old, i));
    }
    return make_set(ctx, numResultDims, numResultSymbols, integer_set_count(old), pairs);
}

// ---- Questions

bool mlirIntegerSetIsCanonicalEmpty(MlirIntegerSet set) {
    const Attr *s = READ_SET(set);
    return integer_set_count(s) == 1 && integer_set_is_equality(s, 0) &&
           affine_is_constant(integer_set_expr(s, 0)) && affine_value(integer_set_expr(s, 0)) == 1;
}

static intptr_t count_equalities(const Attr *set) {
    intptr_t count = 0;
    for (uint32_t i = 0; i < integer_set_count(set); i++)
        count += integer_set_is_equality(set, i);
    return count;
}

#define COUNTER(Name, count)                                                                       \
    intptr_t mlirIntegerSetGetNum##Name(MlirIntegerSet set) {                                      \
        const Attr *s = READ_SET(set);                                                             \
        return (intptr_t)(count);                                                                  \
    }
COUNTER(Dims, affine_map_dims(s))
COUNTER(Symbols, affine_map_symbols(s))
COUNTER(Inputs, affine_map_dims(s) + affine_map_symbols(s))
COUNTER(Constraints, integer_set_count(s))
COUNTER(Equalities, count_equalities(s))
COUNTER(Inequalities, integer_set_count(s) - count_equalities(s))

MlirAffineExpr mlirIntegerSetGetConstraint(MlirIntegerSet set, intptr_t pos) {
    const Attr *s = READ_SET(set);
    bool is_there = IN_RANGE(s->ctx, pos, integer_set_count(s));
    return (MlirAffineExpr){is_there ? integer_set_expr(s, (size_t)pos) : NULL};
}

bool mlirIntegerSetIsConstraintEq(MlirIntegerSet set, intptr_t pos) {
    const Attr *s = READ_SET(set);
    return IN_RANGE(s->ctx, pos, integer_set_count(s)) && integer_set_is_equality(s, (size_t)pos);
}

// ---- As attributes

ATTR_TEST(mlirAttributeIsAIntegerSet, a->code == ATTR_INTEGER_SET)
NAME_GETTER(mlirIntegerSetAttrGetName, capi_attr_name(ATTR_INTEGER_SET))
ID_GETTER(mlirIntegerSetAttrGetTypeID, capi_attr_id(ATTR_INTEGER_SET))

MlirAttribute mlirIntegerSetAttrGet(MlirIntegerSet set) {
    return PRESENT(set) ? wrap_attr(set.ptr) : NO_ATTR;
}

MlirIntegerSet mlirIntegerSetAttrGetValue(MlirAttribute attr) {
    return (MlirIntegerSet){READ_SET(attr)->ctx ? attr.ptr : NULL};
}
