// Simplifies an affine expression by writing it as a sum of terms with constant factors.
#include "mlir/builtin/affine.h"

// A dimension, a symbol, or a part that is not linear. Factors wrap around, as indices do.
typedef struct Term {
    Attr *expr;
    uint64_t factor;
} Term;

typedef struct Sum {
    VEC(Term) terms; // dimensions, then symbols, then the rest as they came
    uint64_t constant;
} Sum;

static bool comes_before(const Attr *a, const Attr *b) {
    if (affine_is_binary(a))
        return false;
    return a->code != b->code ? a->code < b->code : a->number < b->number;
}

static void add_term(Context *ctx, Sum *sum, Attr *expr, uint64_t factor) {
    if (affine_is_constant(expr)) {
        sum->constant += expr->number * factor;
        return;
    }
    for (uint32_t i = 0; i < sum->terms.count; i++) {
        if (sum->terms.items[i].expr == expr) {
            sum->terms.items[i].factor += factor;
            return;
        }
    }
    vec_push(&ctx->scratch, &sum->terms, (Term){0});
    Term *slot = &vec_last(&sum->terms);
    for (; slot != sum->terms.items && comes_before(expr, slot[-1].expr); slot--)
        slot[0] = slot[-1];
    *slot = (Term){expr, factor};
}

// `divisor` divides each factor and the constant.
static Attr *build_sum(Context *ctx, const Sum *sum, int64_t divisor) {
    Attr *total = affine_constant(ctx, 0);
    for (uint32_t i = 0; i < sum->terms.count; i++) {
        Term term = sum->terms.items[i];
        Attr *factor = affine_constant(ctx, (int64_t)term.factor / divisor);
        total = affine_binary(ctx, ATTR_AFFINE_ADD, total,
                              affine_binary(ctx, ATTR_AFFINE_MUL, term.expr, factor));
    }
    Attr *constant = affine_constant(ctx, (int64_t)sum->constant / divisor);
    return affine_binary(ctx, ATTR_AFFINE_ADD, total, constant);
}

static void add_scaled(Context *ctx, Sum *sum, const Sum *other, int64_t divisor, uint64_t factor) {
    for (uint32_t i = 0; i < other->terms.count; i++) {
        Term term = other->terms.items[i];
        add_term(ctx, sum, term.expr, (uint64_t)((int64_t)term.factor / divisor) * factor);
    }
    sum->constant += (uint64_t)((int64_t)other->constant / divisor) * factor;
}

static void add_quotient(Context *ctx, Sum *sum, AttrKind kind, const Sum *dividend,
                         int64_t divisor, uint64_t factor) {
    int64_t common = affine_common_divisor(divisor, (int64_t)dividend->constant);
    for (uint32_t i = 0; i < dividend->terms.count; i++)
        common = affine_common_divisor(common, (int64_t)dividend->terms.items[i].factor);
    if (common == divisor) {
        add_scaled(ctx, sum, dividend, divisor, factor);
        return;
    }
    Attr *reduced = affine_constant(ctx, divisor / common);
    add_term(ctx, sum, affine_binary(ctx, kind, build_sum(ctx, dividend, common), reduced), factor);
}

static void add_expr(Context *ctx, Sum *sum, Attr *expr, uint64_t factor) {
    if (!affine_is_binary(expr)) {
        add_term(ctx, sum, expr, factor);
        return;
    }
    if (expr->code == ATTR_AFFINE_ADD) {
        add_expr(ctx, sum, expr->items[0], factor);
        add_expr(ctx, sum, expr->items[1], factor);
        return;
    }
    Sum left = {0};
    add_expr(ctx, &left, expr->items[0], 1);
    Attr *right = affine_simplify(ctx, expr->items[1]);
    if (!affine_is_constant(right) || (expr->code != ATTR_AFFINE_MUL && affine_value(right) < 1)) {
        add_term(ctx, sum, affine_binary(ctx, expr->code, build_sum(ctx, &left, 1), right), factor);
    } else if (expr->code == ATTR_AFFINE_MUL) {
        add_scaled(ctx, sum, &left, 1, factor * right->number);
    } else if (expr->code == ATTR_AFFINE_MOD) { // x - (x floordiv c) * c
        add_scaled(ctx, sum, &left, 1, factor);
        add_quotient(ctx, sum, ATTR_AFFINE_FLOOR_DIV, &left, affine_value(right),
                     -factor * right->number);
    } else {
        add_quotient(ctx, sum, expr->code, &left, affine_value(right), factor);
    }
}

Attr *affine_simplify(Context *ctx, Attr *expr) {
    ArenaMark mark = arena_mark(&ctx->scratch);
    Sum sum = {0};
    add_expr(ctx, &sum, expr, 1);
    Attr *simple = build_sum(ctx, &sum, 1);
    arena_rewind(&ctx->scratch, mark);
    return simple;
}
