// Affine expressions and maps. The constructors fold by MLIR's rules, so that the text is the same.
#include "mlir/builtin/affine.h"

static Attr *left_of(const Attr *expr) {
    return expr->items[0];
}

static Attr *right_of(const Attr *expr) {
    return expr->items[1];
}

// ---- Questions

bool affine_uses(const Attr *expr, AttrKind kind, uint64_t first, uint64_t last) {
    if (!affine_is_binary(expr))
        return expr->code == kind && expr->number >= first && expr->number <= last;
    return affine_uses(left_of(expr), kind, first, last) ||
           affine_uses(right_of(expr), kind, first, last);
}

bool affine_is_pure(const Attr *expr) {
    if (!affine_is_binary(expr))
        return true;
    return (expr->code == ATTR_AFFINE_ADD || affine_is_constant(right_of(expr))) &&
           affine_is_pure(left_of(expr)) && affine_is_pure(right_of(expr));
}

static uint64_t magnitude(int64_t n) {
    return n < 0 ? -(uint64_t)n : (uint64_t)n;
}

int64_t affine_common_divisor(int64_t a, int64_t b) {
    uint64_t divisor = magnitude(a), rest = magnitude(b);
    while (rest) {
        uint64_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return divisor > INT64_MAX ? (int64_t)1 << 62 : (int64_t)divisor;
}

static bool divides(int64_t factor, int64_t n) {
    return factor && magnitude(n) % magnitude(factor) == 0;
}

int64_t affine_largest_divisor(const Attr *expr) {
    if (!affine_is_binary(expr))
        return affine_is_constant(expr) ? affine_common_divisor(affine_value(expr), 0) : 1;
    int64_t left = affine_largest_divisor(left_of(expr));
    int64_t right = affine_largest_divisor(right_of(expr)), product;
    if (expr->code == ATTR_AFFINE_MUL)
        return __builtin_mul_overflow(left, right, &product) ? MAX(left, right) : product;
    if (expr->code == ATTR_AFFINE_ADD || expr->code == ATTR_AFFINE_MOD)
        return affine_common_divisor(left, right);
    return affine_is_constant(right_of(expr)) && right && left % right == 0 ? left / right : 1;
}

bool affine_is_multiple_of(const Attr *expr, int64_t factor) {
    return divides(factor, affine_largest_divisor(expr));
}

// ---- Folding. Each function returns null if no rule applies.

Attr *affine_leaf(Context *ctx, AttrKind kind, int64_t number) {
    return attr_with_items(ctx, kind, NULL, (uint64_t)number, 0, NULL);
}

static Attr *by_constant(Context *ctx, AttrKind kind, Attr *left, int64_t right) {
    return affine_binary(ctx, kind, left, affine_constant(ctx, right));
}

// Whether it is `x OP constant`.
static bool ends_in_constant(const Attr *expr, AttrKind kind) {
    return expr->code == kind && affine_is_constant(right_of(expr));
}

// The `x` of `x * factor`.
static Attr *split_factor(Attr *expr, int64_t *factor) {
    bool is_scaled = ends_in_constant(expr, ATTR_AFFINE_MUL);
    *factor = is_scaled ? affine_value(right_of(expr)) : 1;
    return is_scaled ? left_of(expr) : expr;
}

static Attr *fold_commutative(Context *ctx, AttrKind kind, Attr *left, Attr *right);

// x - (x floordiv q) * q is x mod q, also where x is the last term of a sum.
static Attr *fold_remainder(Context *ctx, Attr *left, Attr *right) {
    int64_t factor;
    Attr *quotient = split_factor(right, &factor), *divisor = NULL;
    if (factor == -1 && quotient->code == ATTR_AFFINE_MUL) {
        divisor = right_of(quotient);
        quotient = left_of(quotient);
    } else if (factor < 0 && factor != INT64_MIN) {
        divisor = affine_constant(ctx, -factor);
    }
    if (quotient->code == ATTR_AFFINE_FLOOR_DIV && left_of(quotient) == left &&
        right_of(quotient) == divisor)
        return affine_binary(ctx, ATTR_AFFINE_MOD, left, divisor);
    if (left->code != ATTR_AFFINE_ADD || right->code != ATTR_AFFINE_MUL ||
        left_of(right)->code != ATTR_AFFINE_FLOOR_DIV)
        return NULL;
    Attr *last = fold_commutative(ctx, ATTR_AFFINE_ADD, right_of(left), right);
    return last ? affine_binary(ctx, ATTR_AFFINE_ADD, left_of(left), last) : NULL;
}

static bool combine(AttrKind kind, int64_t a, int64_t b, int64_t *result) {
    return !(kind == ATTR_AFFINE_ADD ? __builtin_add_overflow(a, b, result)
                                     : __builtin_mul_overflow(a, b, result));
}

// Sums and products gather their constants at the right.
static Attr *fold_commutative(Context *ctx, AttrKind kind, Attr *left, Attr *right) {
    bool is_sum = kind == ATTR_AFFINE_ADD;
    int64_t number, other;
    if (affine_is_constant(left) && affine_is_constant(right))
        return combine(kind, affine_value(left), affine_value(right), &number)
                   ? affine_constant(ctx, number)
                   : NULL;
    if (affine_is_constant(left) || (!affine_is_symbolic(right) && affine_is_symbolic(left)))
        return affine_binary(ctx, kind, right, left);
    if (!is_sum && !affine_is_symbolic(right))
        return NULL;
    if (affine_is_constant(right)) {
        if (affine_value(right) == (is_sum ? 0 : 1))
            return left;
        if (affine_value(right) == 0)
            return right;
        bool merges = ends_in_constant(left, kind) &&
                      combine(kind, affine_value(right_of(left)), affine_value(right), &number);
        return merges ? by_constant(ctx, kind, left_of(left), number) : NULL;
    }
    Attr *term = split_factor(left, &number);
    if (is_sum && term == split_factor(right, &other) && combine(kind, number, other, &number))
        return by_constant(ctx, ATTR_AFFINE_MUL, term, number);
    if (ends_in_constant(left, kind))
        return affine_binary(ctx, kind, affine_binary(ctx, kind, left_of(left), right),
                             right_of(left));
    return is_sum ? fold_remainder(ctx, left, right) : NULL;
}

static Attr *fold_quotient(Context *ctx, AttrKind kind, Attr *left, int64_t divisor) {
    int64_t number = affine_value(left);
    if (divisor == 1)
        return left;
    if (affine_is_constant(left)) {
        if (!divisor || (number == INT64_MIN && divisor == -1))
            return NULL;
        bool is_negative = (number < 0) != (divisor < 0);
        int64_t away = kind == ATTR_AFFINE_FLOOR_DIV ? -(int64_t)is_negative : !is_negative;
        return affine_constant(ctx, number / divisor + (number % divisor ? away : 0));
    }
    Attr *term = split_factor(left, &number);
    if (term != left && number != INT64_MIN && divides(divisor, number))
        return by_constant(ctx, ATTR_AFFINE_MUL, term, number / divisor);
    if (kind != ATTR_AFFINE_FLOOR_DIV || left->code != ATTR_AFFINE_ADD ||
        !(affine_is_multiple_of(left_of(left), divisor) ||
          affine_is_multiple_of(right_of(left), divisor)))
        return NULL;
    Attr *first = by_constant(ctx, kind, left_of(left), divisor);
    return affine_binary(ctx, ATTR_AFFINE_ADD, first,
                         by_constant(ctx, kind, right_of(left), divisor));
}

static Attr *fold_modulo(Context *ctx, Attr *left, int64_t divisor) {
    if (divisor < 1)
        return NULL;
    if (affine_is_constant(left)) {
        int64_t rest = affine_value(left) % divisor;
        return affine_constant(ctx, rest < 0 ? rest + divisor : rest);
    }
    if (affine_is_multiple_of(left, divisor))
        return affine_constant(ctx, 0);
    for (int side = 0; side < 2 && left->code == ATTR_AFFINE_ADD; side++)
        if (affine_is_multiple_of(left->items[side], divisor))
            return by_constant(ctx, ATTR_AFFINE_MOD, left->items[!side], divisor);
    if (ends_in_constant(left, ATTR_AFFINE_MOD) && affine_value(right_of(left)) >= 1 &&
        divides(divisor, affine_value(right_of(left))))
        return by_constant(ctx, ATTR_AFFINE_MOD, left_of(left), divisor);
    return NULL;
}

Attr *affine_binary(Context *ctx, AttrKind kind, Attr *left, Attr *right) {
    Attr *folded = NULL;
    bool swaps = false;
    if (kind == ATTR_AFFINE_ADD || kind == ATTR_AFFINE_MUL) {
        folded = fold_commutative(ctx, kind, left, right);
        swaps = left->code == right->code && left->code <= ATTR_AFFINE_SYMBOL &&
                left->number > right->number;
    } else if (affine_is_constant(right)) {
        folded = kind == ATTR_AFFINE_MOD ? fold_modulo(ctx, left, affine_value(right))
                                         : fold_quotient(ctx, kind, left, affine_value(right));
    }
    Attr *items[] = {swaps ? right : left, swaps ? left : right};
    return folded ? folded : attr_with_items(ctx, kind, NULL, 0, COUNT_OF(items), items);
}

Attr *affine_replace(Context *ctx, Attr *expr, AffineReplacer *replacer, void *argument) {
    Attr *replacement = replacer(ctx, expr, argument);
    if (replacement || !affine_is_binary(expr))
        return replacement ? replacement : expr;
    Attr *left = affine_replace(ctx, left_of(expr), replacer, argument);
    Attr *right = affine_replace(ctx, right_of(expr), replacer, argument);
    return affine_binary(ctx, expr->code, left, right);
}

// ---- Maps

Attr *affine_map(Context *ctx, uint32_t dims, uint32_t symbols, uint32_t count,
                 Attr *const *results) {
    uint64_t inputs = (uint64_t)dims << 32 | symbols;
    return attr_with_items(ctx, ATTR_AFFINE_MAP, NULL, inputs, count, results);
}

Attr *affine_minor_identity(Context *ctx, uint32_t dims, uint32_t count) {
    Arena *arena = arena_open(ctx->host);
    Attr **results = NEW_ARRAY(arena, Attr *, count);
    for (uint32_t i = 0; i < count; i++)
        results[i] = affine_leaf(ctx, ATTR_AFFINE_DIM, dims - count + i);
    Attr *map = affine_map(ctx, dims, 0, count, results);
    arena_close(arena);
    return map;
}

bool affine_map_is_minor_identity(const Attr *map) {
    uint32_t dims = affine_map_dims(map);
    for (uint32_t i = 0; i < map->count; i++)
        if (map->items[i]->code != ATTR_AFFINE_DIM ||
            map->items[i]->number + map->count != (uint64_t)dims + i)
            return false;
    return true;
}

// ---- Layouts

// A constant, or the next symbol if it is dynamic.
static Attr *layout_number(Context *ctx, uint64_t number, uint32_t *symbols) {
    if ((int64_t)number == DYNAMIC_SIZE)
        return affine_leaf(ctx, ATTR_AFFINE_SYMBOL, (*symbols)++);
    return affine_constant(ctx, (int64_t)number);
}

Attr *memref_layout_map(Context *ctx, const Shaped *memref) {
    Attr *layout = memref->layout;
    if (!attr_is(layout, ATTR_STRIDED))
        return layout ? layout : affine_minor_identity(ctx, memref->rank, memref->rank);
    uint32_t symbols = 0;
    Attr *sum = layout_number(ctx, layout->number, &symbols);
    for (uint32_t i = 0; i < layout->count; i++) {
        Attr *stride = layout_number(ctx, layout->words[i], &symbols);
        Attr *dim = affine_leaf(ctx, ATTR_AFFINE_DIM, i);
        sum = affine_binary(ctx, ATTR_AFFINE_ADD, sum,
                            affine_binary(ctx, ATTR_AFFINE_MUL, dim, stride));
    }
    return affine_map(ctx, layout->count, symbols, 1, &sum);
}

// What is dynamic, or does not fit, makes the result dynamic.
static int64_t combine_dynamic(AttrKind kind, int64_t a, int64_t b) {
    int64_t result;
    bool is_static = a != DYNAMIC_SIZE && b != DYNAMIC_SIZE && combine(kind, a, b, &result);
    return is_static ? result : DYNAMIC_SIZE;
}

static int64_t constant_or_dynamic(const Attr *expr) {
    return affine_is_constant(expr) ? affine_value(expr) : DYNAMIC_SIZE;
}

static bool add_strides(const Attr *expr, int64_t factor, int64_t *strides, int64_t *offset) {
    if (expr->code == ATTR_AFFINE_ADD)
        return add_strides(left_of(expr), factor, strides, offset) &&
               add_strides(right_of(expr), factor, strides, offset);
    if (expr->code == ATTR_AFFINE_MUL) {
        factor = combine_dynamic(ATTR_AFFINE_MUL, factor, constant_or_dynamic(right_of(expr)));
        return affine_is_symbolic(right_of(expr)) &&
               add_strides(left_of(expr), factor, strides, offset);
    }
    int64_t *sum = expr->code == ATTR_AFFINE_DIM ? &strides[expr->number] : offset;
    if (sum == offset)
        factor = combine_dynamic(ATTR_AFFINE_MUL, factor, constant_or_dynamic(expr));
    *sum = combine_dynamic(ATTR_AFFINE_ADD, *sum, factor);
    return !affine_is_binary(expr);
}

bool memref_strides(Context *ctx, const Shaped *memref, int64_t *strides, int64_t *offset) {
    const Attr *layout = memref->layout;
    bool is_strided = attr_is(layout, ATTR_STRIDED);
    *offset = is_strided ? (int64_t)layout->number : 0;
    int64_t row = layout ? 0 : 1;
    for (uint32_t i = memref->rank; i--;) {
        strides[i] = is_strided ? (int64_t)layout->words[i] : row;
        int64_t size = memref->sizes[i] ? memref->sizes[i] : DYNAMIC_SIZE;
        row = layout ? 0 : combine_dynamic(ATTR_AFFINE_MUL, row, size);
    }
    if (!layout || is_strided)
        return true;
    return layout->count == 1 &&
           add_strides(affine_simplify(ctx, layout->items[0]), 1, strides, offset);
}
