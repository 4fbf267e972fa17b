// Affine expressions and maps.
#include "api/mlir-c/capi.h"

#include "mlir/builtin/affine.h"

#define NO_EXPR ((MlirAffineExpr){NULL})
#define NO_MAP ((MlirAffineMap){NULL})

CONTEXT_GETTER(mlirAffineExprGetContext, MlirAffineExpr)
CONTEXT_GETTER(mlirAffineMapGetContext, MlirAffineMap)
EQUALITY(mlirAffineExprEqual, MlirAffineExpr)
EQUALITY(mlirAffineMapEqual, MlirAffineMap)

Attr *need_expr(Context *ctx, MlirAffineExpr expr) {
    return need_owned(ctx, expr.ptr, CONTEXT_OF(expr), "an affine expression");
}

static Attr *need_map(Context *ctx, MlirAffineMap map) {
    return need_owned(ctx, map.ptr, CONTEXT_OF(map), "an affine map");
}

// A position, or a count of dimensions or symbols.
static uint32_t need_small(Context *ctx, int64_t number) {
    return need_position(ctx, number, INT32_MAX);
}

// ---- Expressions

#define EXPR_TEST(Name, condition)                                                                 \
    bool mlirAffineExprIs##Name(MlirAffineExpr affineExpr) {                                       \
        const Attr *e = affineExpr.ptr;                                                            \
        return PRESENT(affineExpr) && (condition);                                                 \
    }
#define LEAF(Name, kind, T, Getter, checked)                                                       \
    EXPR_TEST(A##Name, e->code == (kind))                                                          \
    MlirAffineExpr mlirAffine##Name##ExprGet(MlirContext context, T number) {                      \
        ENTER(context, NO_EXPR);                                                                   \
        return (MlirAffineExpr){affine_leaf(ctx, kind, checked)};                                  \
    }                                                                                              \
    T mlirAffine##Name##Expr##Getter(MlirAffineExpr affineExpr) {                                  \
        return (T)READ_ATTR(affineExpr, kind)->number;                                             \
    }
#define BINARY(Name, kind)                                                                         \
    EXPR_TEST(A##Name, e->code == (kind))                                                          \
    MlirAffineExpr mlirAffine##Name##ExprGet(MlirAffineExpr lhs, MlirAffineExpr rhs) {             \
        ENTER_EITHER(lhs, rhs, NO_EXPR);                                                           \
        Attr *left = need_expr(ctx, lhs);                                                          \
        return (MlirAffineExpr){affine_binary(ctx, kind, left, need_expr(ctx, rhs))};              \
    }

LEAF(Dim, ATTR_AFFINE_DIM, intptr_t, GetPosition, need_small(ctx, number))
LEAF(Symbol, ATTR_AFFINE_SYMBOL, intptr_t, GetPosition, need_small(ctx, number))
LEAF(Constant, ATTR_AFFINE_CONSTANT, int64_t, GetValue, number)
BINARY(Add, ATTR_AFFINE_ADD)
BINARY(Mul, ATTR_AFFINE_MUL)
BINARY(Mod, ATTR_AFFINE_MOD)
BINARY(FloorDiv, ATTR_AFFINE_FLOOR_DIV)
BINARY(CeilDiv, ATTR_AFFINE_CEIL_DIV)
EXPR_TEST(ABinary, affine_is_binary(e))
EXPR_TEST(SymbolicOrConstant, affine_is_symbolic(e))
EXPR_TEST(PureAffine, affine_is_pure(e))

static MlirAffineExpr read_operand(const Attr *expr, uint32_t side, const char *function) {
    if (!expr || !affine_is_binary(expr))
        expr = capi_wrong_attr(expr, "a binary expression", function);
    return (MlirAffineExpr){item_or_null(expr, side)};
}

MlirAffineExpr mlirAffineBinaryOpExprGetLHS(MlirAffineExpr affineExpr) {
    return read_operand(affineExpr.ptr, 0, __func__);
}

MlirAffineExpr mlirAffineBinaryOpExprGetRHS(MlirAffineExpr affineExpr) {
    return read_operand(affineExpr.ptr, 1, __func__);
}

int64_t mlirAffineExprGetLargestKnownDivisor(MlirAffineExpr affineExpr) {
    return PRESENT(affineExpr) ? affine_largest_divisor(affineExpr.ptr) : 0;
}

bool mlirAffineExprIsMultipleOf(MlirAffineExpr affineExpr, int64_t factor) {
    return PRESENT(affineExpr) && affine_is_multiple_of(affineExpr.ptr, factor);
}

bool mlirAffineExprIsFunctionOfDim(MlirAffineExpr affineExpr, intptr_t position) {
    return PRESENT(affineExpr) &&
           affine_uses(affineExpr.ptr, ATTR_AFFINE_DIM, (uint64_t)position, (uint64_t)position);
}

static Attr *result_for_dim(Context *ctx, Attr *expr, void *map) {
    (void)ctx;
    return expr->code == ATTR_AFFINE_DIM ? item_or_null(map, (uint32_t)expr->number) : NULL;
}

MlirAffineExpr mlirAffineExprCompose(MlirAffineExpr affineExpr, MlirAffineMap affineMap) {
    ENTER_EITHER(affineExpr, affineMap, NO_EXPR);
    Attr *expr = need_expr(ctx, affineExpr);
    return (MlirAffineExpr){affine_replace(ctx, expr, result_for_dim, need_map(ctx, affineMap))};
}

typedef struct Shift {
    AttrKind kind;
    uint32_t first, end, distance;
} Shift;

static Attr *shifted(Context *ctx, Attr *expr, void *argument) {
    const Shift *shift = argument;
    if (expr->code != shift->kind || expr->number < shift->first || expr->number >= shift->end)
        return NULL;
    return affine_leaf(ctx, shift->kind, need_small(ctx, (uint32_t)expr->number + shift->distance));
}

MlirAffineExpr mlirAffineExprShiftDims(MlirAffineExpr affineExpr, uint32_t numDims, uint32_t shift,
                                       uint32_t offset) {
    ENTER(affineExpr, NO_EXPR);
    Shift dims = {ATTR_AFFINE_DIM, offset, numDims, shift};
    return (MlirAffineExpr){affine_replace(ctx, need_expr(ctx, affineExpr), shifted, &dims)};
}

MlirAffineExpr mlirAffineExprShiftSymbols(MlirAffineExpr affineExpr, uint32_t numSymbols,
                                          uint32_t shift, uint32_t offset) {
    ENTER(affineExpr, NO_EXPR);
    Shift symbols = {ATTR_AFFINE_SYMBOL, offset, numSymbols, shift};
    return (MlirAffineExpr){affine_replace(ctx, need_expr(ctx, affineExpr), shifted, &symbols)};
}

Attr *need_within(Context *ctx, Attr *expr, uint32_t dims, uint32_t symbols) {
    if (affine_uses(expr, ATTR_AFFINE_DIM, dims, UINT64_MAX) ||
        affine_uses(expr, ATTR_AFFINE_SYMBOL, symbols, UINT64_MAX))
        capi_fail(ctx, "an expression needs more than %u dimensions and %u symbols", dims, symbols);
    return expr;
}

MlirAffineExpr mlirSimplifyAffineExpr(MlirAffineExpr expr, uint32_t numDims, uint32_t numSymbols) {
    ENTER(expr, NO_EXPR);
    Attr *checked = need_within(ctx, need_expr(ctx, expr), numDims, numSymbols);
    return (MlirAffineExpr){affine_simplify(ctx, checked)};
}

// ---- Making maps

static MlirAffineMap make_map(Context *ctx, int64_t dims, int64_t symbols, uint32_t count,
                              Attr *const *results) {
    uint32_t dim_count = need_small(ctx, dims), symbol_count = need_small(ctx, symbols);
    for (uint32_t i = 0; i < count; i++)
        need_within(ctx, results[i], dim_count, symbol_count);
    return (MlirAffineMap){affine_map(ctx, dim_count, symbol_count, count, results)};
}

MlirAffineMap mlirAffineMapEmptyGet(MlirContext context) {
    ENTER(context, NO_MAP);
    return make_map(ctx, 0, 0, 0, NULL);
}

MlirAffineMap mlirAffineMapZeroResultGet(MlirContext context, intptr_t dimCount,
                                         intptr_t symbolCount) {
    ENTER(context, NO_MAP);
    return make_map(ctx, dimCount, symbolCount, 0, NULL);
}

MlirAffineMap mlirAffineMapGet(MlirContext context, intptr_t dimCount, intptr_t symbolCount,
                               intptr_t nAffineExprs, MlirAffineExpr *affineExprs) {
    ENTER(context, NO_MAP);
    uint32_t count = need_count(ctx, nAffineExprs, affineExprs);
    Attr **results = TEMPORARY(ctx, Attr *, count);
    for (uint32_t i = 0; i < count; i++)
        results[i] = need_expr(ctx, affineExprs[i]);
    return make_map(ctx, dimCount, symbolCount, count, results);
}

MlirAffineMap mlirAffineMapConstantGet(MlirContext context, int64_t val) {
    ENTER(context, NO_MAP);
    Attr *constant = affine_constant(ctx, val);
    return make_map(ctx, 0, 0, 1, &constant);
}

MlirAffineMap mlirAffineMapMultiDimIdentityGet(MlirContext context, intptr_t numDims) {
    ENTER(context, NO_MAP);
    uint32_t dims = need_small(ctx, numDims);
    return (MlirAffineMap){affine_minor_identity(ctx, dims, dims)};
}

MlirAffineMap mlirAffineMapMinorIdentityGet(MlirContext context, intptr_t dims, intptr_t results) {
    ENTER(context, NO_MAP);
    uint32_t count = need_position(ctx, results, need_small(ctx, dims) + 1);
    return (MlirAffineMap){affine_minor_identity(ctx, (uint32_t)dims, count)};
}

// Whether its results are dimensions, none of them twice.
static bool selects_dims(Context *ctx, const Attr *map) {
    Arena *arena = arena_open(ctx->host);
    Map seen = {0};
    for (uint32_t i = 0; i < map->count; i++)
        if (map->items[i]->code != ATTR_AFFINE_DIM ||
            map_slot(arena, &seen, map->items[i]->number)->number++)
            return false;
    return true;
}

MlirAffineMap mlirAffineMapPermutationGet(MlirContext context, intptr_t size,
                                          unsigned *permutation) {
    ENTER(context, NO_MAP);
    uint32_t count = need_count(ctx, size, permutation);
    Attr **results = TEMPORARY(ctx, Attr *, count);
    for (uint32_t i = 0; i < count; i++)
        results[i] = affine_leaf(ctx, ATTR_AFFINE_DIM, need_position(ctx, permutation[i], count));
    MlirAffineMap map = make_map(ctx, count, 0, count, results);
    capi_refuse(ctx, selects_dims(ctx, map.ptr) ? NULL : "the permutation repeats a position");
    return map;
}

// ---- Reading maps

#define MAP_READER(T, Name, result)                                                                \
    T mlirAffineMap##Name(MlirAffineMap affineMap) {                                               \
        const Attr *map = affineMap.ptr;                                                           \
        return PRESENT(affineMap) ? (result) : 0;                                                  \
    }

static bool is_single_constant(const Attr *map) {
    return map->count == 1 && affine_is_constant(map->items[0]);
}

MAP_READER(bool, IsIdentity, affine_map_is_identity(map))
MAP_READER(bool, IsMinorIdentity, !affine_map_symbols(map) && affine_map_is_minor_identity(map))
MAP_READER(bool, IsEmpty, !map->number && !map->count)
MAP_READER(bool, IsSingleConstant, is_single_constant(map))
MAP_READER(intptr_t, GetNumDims, affine_map_dims(map))
MAP_READER(intptr_t, GetNumSymbols, affine_map_symbols(map))
MAP_READER(intptr_t, GetNumResults, map->count)
MAP_READER(intptr_t, GetNumInputs, affine_map_dims(map) + affine_map_symbols(map))

int64_t mlirAffineMapGetSingleConstantResult(MlirAffineMap affineMap) {
    ENTER(affineMap, 0);
    const Attr *map = affineMap.ptr;
    capi_refuse(ctx, is_single_constant(map) ? NULL : "the map does not give one constant");
    return affine_value(map->items[0]);
}

MlirAffineExpr mlirAffineMapGetResult(MlirAffineMap affineMap, intptr_t pos) {
    const Attr *map = READ_ATTR(affineMap, ATTR_AFFINE_MAP);
    return (MlirAffineExpr){IN_RANGE(map->ctx, pos, map->count) ? map->items[pos] : NULL};
}

bool mlirAffineMapIsProjectedPermutation(MlirAffineMap affineMap) {
    ENTER(affineMap, false);
    return !affine_map_symbols(affineMap.ptr) && selects_dims(ctx, affineMap.ptr);
}

bool mlirAffineMapIsPermutation(MlirAffineMap affineMap) {
    ENTER(affineMap, false);
    const Attr *map = affineMap.ptr;
    return map->count == affine_map_dims(map) && !affine_map_symbols(map) && selects_dims(ctx, map);
}

// ---- Maps from maps

static MlirAffineMap with_results(Context *ctx, const Attr *map, uint32_t count,
                                  Attr *const *results) {
    return make_map(ctx, affine_map_dims(map), affine_map_symbols(map), count, results);
}

MlirAffineMap mlirAffineMapGetSubMap(MlirAffineMap affineMap, intptr_t size, intptr_t *resultPos) {
    ENTER(affineMap, NO_MAP);
    const Attr *map = affineMap.ptr;
    uint32_t count = need_count(ctx, size, resultPos);
    Attr **results = TEMPORARY(ctx, Attr *, count);
    for (uint32_t i = 0; i < count; i++)
        results[i] = map->items[need_position(ctx, resultPos[i], map->count)];
    return with_results(ctx, map, count, results);
}

static MlirAffineMap slice(Context *ctx, const Attr *map, intptr_t wanted, bool from_end) {
    uint32_t count = need_small(ctx, wanted);
    count = MIN(count, map->count);
    Attr *const *results = map->items + (from_end ? map->count - count : 0);
    return wanted ? with_results(ctx, map, count, results) : NO_MAP;
}

MlirAffineMap mlirAffineMapGetMajorSubMap(MlirAffineMap affineMap, intptr_t numResults) {
    ENTER(affineMap, NO_MAP);
    return slice(ctx, affineMap.ptr, numResults, false);
}

MlirAffineMap mlirAffineMapGetMinorSubMap(MlirAffineMap affineMap, intptr_t numResults) {
    ENTER(affineMap, NO_MAP);
    return slice(ctx, affineMap.ptr, numResults, true);
}

static Attr *looked_up(Context *ctx, Attr *expr, void *replacements) {
    (void)ctx;
    return map_get(replacements, KEY(expr)).pointer;
}

static MlirAffineMap replace_in(Context *ctx, const Attr *map, Map *replacements, int64_t dims,
                                int64_t symbols) {
    Attr **results = TEMPORARY(ctx, Attr *, map->count);
    for (uint32_t i = 0; i < map->count; i++)
        results[i] = affine_replace(ctx, map->items[i], looked_up, replacements);
    return make_map(ctx, dims, symbols, map->count, results);
}

MlirAffineMap mlirAffineMapReplace(MlirAffineMap affineMap, MlirAffineExpr expression,
                                   MlirAffineExpr replacement, intptr_t numResultDims,
                                   intptr_t numResultSyms) {
    ENTER_EITHER(affineMap, expression, NO_MAP);
    Map replacements = {0};
    MapValue *slot =
        map_slot(arena_open(ctx->host), &replacements, KEY(need_expr(ctx, expression)));
    slot->pointer = need_expr(ctx, replacement);
    return replace_in(ctx, need_map(ctx, affineMap), &replacements, numResultDims, numResultSyms);
}

static bool maps_use_symbol(const MlirAffineMap *maps, intptr_t count, uint32_t symbol) {
    for (intptr_t m = 0; m < count; m++) {
        const Attr *map = maps[m].ptr;
        for (uint32_t i = 0; i < map->count; i++)
            if (affine_uses(map->items[i], ATTR_AFFINE_SYMBOL, symbol, symbol))
                return true;
    }
    return false;
}

void mlirAffineMapCompressUnusedSymbols(MlirAffineMap *affineMaps, intptr_t size, void *result,
                                        void (*populateResult)(void *res, intptr_t idx,
                                                               MlirAffineMap m)) {
    if (!size || !PRESENT_POINTER(NULL, affineMaps))
        return;
    ENTER(affineMaps[0], NOTHING);
    capi_refuse(ctx, populateResult ? NULL : "the callback is null");
    uint32_t count = need_count(ctx, size, affineMaps), symbols = 0, kept = 0;
    for (uint32_t m = 0; m < count; m++) {
        uint32_t own = affine_map_symbols(need_map(ctx, affineMaps[m]));
        symbols = MAX(symbols, own);
    }
    Arena *arena = arena_open(ctx->host);
    Map replacements = {0};
    for (uint32_t symbol = 0; symbol < symbols; symbol++)
        if (maps_use_symbol(affineMaps, size, symbol))
            map_slot(arena, &replacements, KEY(affine_leaf(ctx, ATTR_AFFINE_SYMBOL, symbol)))
                ->pointer = affine_leaf(ctx, ATTR_AFFINE_SYMBOL, kept++);
    for (uint32_t m = 0; m < count; m++) {
        const Attr *map = affineMaps[m].ptr;
        populateResult(result, m, replace_in(ctx, map, &replacements, affine_map_dims(map), kept));
    }
}
