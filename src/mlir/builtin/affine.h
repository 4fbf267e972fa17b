// Affine expressions and maps, which describe the layout of a memref. Both are attributes.
#pragma once

#include "mlir/builtin/builtin.h"

// ---- Expressions

// `kind` is ATTR_AFFINE_DIM, ATTR_AFFINE_SYMBOL or ATTR_AFFINE_CONSTANT.
Attr *affine_leaf(Context *ctx, AttrKind kind, int64_t number);
// Folds what MLIR's constructors fold.
Attr *affine_binary(Context *ctx, AttrKind kind, Attr *left, Attr *right);

static inline Attr *affine_constant(Context *ctx, int64_t number) {
    return affine_leaf(ctx, ATTR_AFFINE_CONSTANT, number);
}

static inline bool affine_is_constant(const Attr *expr) {
    return expr->code == ATTR_AFFINE_CONSTANT;
}

static inline int64_t affine_value(const Attr *constant) {
    return (int64_t)constant->number;
}

static inline bool affine_is_binary(const Attr *expr) {
    return expr->code >= ATTR_AFFINE_ADD && expr->code <= ATTR_AFFINE_CEIL_DIV;
}

// Whether it has a dimension or symbol (by `kind`) at a position from `first` to `last`.
bool affine_uses(const Attr *expr, AttrKind kind, uint64_t first, uint64_t last);

static inline bool affine_is_symbolic(const Attr *expr) {
    return !affine_uses(expr, ATTR_AFFINE_DIM, 0, UINT64_MAX);
}

// Whether each product, quotient and remainder is by a constant.
bool affine_is_pure(const Attr *expr);
// Never negative.
int64_t affine_common_divisor(int64_t a, int64_t b);
int64_t affine_largest_divisor(const Attr *expr);
bool affine_is_multiple_of(const Attr *expr, int64_t factor);

// Returns what stands for an expression, or null to look inside it.
typedef Attr *AffineReplacer(Context *ctx, Attr *expr, void *argument);
Attr *affine_replace(Context *ctx, Attr *expr, AffineReplacer *replacer, void *argument);
// Gathers like terms.
Attr *affine_simplify(Context *ctx, Attr *expr);

// ---- Maps

Attr *affine_map(Context *ctx, uint32_t dims, uint32_t symbols, uint32_t count,
                 Attr *const *results);
// The map that gives the last `count` of its dimensions.
Attr *affine_minor_identity(Context *ctx, uint32_t dims, uint32_t count);

static inline uint32_t affine_map_dims(const Attr *map) {
    return (uint32_t)(map->number >> 32);
}

static inline uint32_t affine_map_symbols(const Attr *map) {
    return (uint32_t)map->number;
}

bool affine_map_is_minor_identity(const Attr *map);

static inline bool affine_map_is_identity(const Attr *map) {
    return map->count == affine_map_dims(map) && affine_map_is_minor_identity(map);
}

// ---- Integer sets. affine_map_dims and affine_map_symbols read these too.

// `pairs` has, for each constraint, its expression and a bool: whether that is 0, or at least 0.
static inline Attr *integer_set(Context *ctx, uint32_t dims, uint32_t symbols, uint32_t count,
                                Attr *const *pairs) {
    return attr_with_items(ctx, ATTR_INTEGER_SET, NULL, (uint64_t)dims << 32 | symbols, 2 * count,
                           pairs);
}

static inline uint32_t integer_set_count(const Attr *set) {
    return set->count / 2;
}

static inline Attr *integer_set_expr(const Attr *set, size_t position) {
    return set->items[2 * position];
}

static inline bool integer_set_is_equality(const Attr *set, size_t position) {
    return set->items[2 * position + 1]->number;
}

// ---- Layouts

// The layout of a ranked memref as a map.
Attr *memref_layout_map(Context *ctx, const Shaped *memref);
// Fills a stride for each dimension. False if the layout is not of that form.
bool memref_strides(Context *ctx, const Shaped *memref, int64_t *strides, int64_t *offset);
