// Evaluates TableGen's expressions, apart from the bang operators.
#include "tablegen/reader.h"

static const TdValue *evaluate_or_miss(TdReader *reader, const TdExpr *expr, TdBinding *scope);

// A missing element remembers where it was asked for, and its index.
const TdValue *td_present(TdReader *reader, const TdValue *value) {
    if (UNLIKELY(value->kind == TD_MISSING))
        td_fail(reader, value->count, "the index %lld is out of range", (long long)value->integer);
    return value;
}

const TdValue *td_evaluate(TdReader *reader, const TdExpr *expr, TdBinding *scope) {
    return td_present(reader, evaluate_or_miss(reader, expr, scope));
}

int64_t td_evaluate_integer(TdReader *reader, const TdExpr *expr, TdBinding *scope) {
    const TdValue *value = td_evaluate(reader, expr, scope);
    return value->kind == TD_INT ? value->integer : td_require_integer(reader, value, expr->at);
}

const TdValue *td_force(TdReader *reader, TdLazy *lazy) {
    if (lazy->value)
        return lazy->value;
    if (lazy->is_running)
        td_fail(reader, lazy->expr->at, "this value depends on itself");
    lazy->is_running = true;
    const TdValue *value = evaluate_or_miss(reader, lazy->expr, lazy->scope);
    lazy->value = lazy->type ? td_require_type(reader, value, lazy->type, lazy->expr->at) : value;
    return lazy->value;
}

static const TdValue *evaluate_local(TdReader *reader, const TdExpr *expr, TdBinding *scope) {
    uint32_t distance = 0;
    for (; scope && scope->variable != expr->variable; scope = scope->outer)
        distance++;
    td_spend(reader, distance / 8);
    if (!scope)
        td_fail(reader, expr->at, "'%.*s' has no value here", TD_NAME(expr->variable->name));
    return td_force(reader, &scope->lazy);
}

static const TdValue *evaluate_global(TdReader *reader, const TdExpr *expr) {
    if (expr->may_be_text)
        return &expr->name->string;
    if (!expr->name->global)
        td_fail(reader, expr->at, "'%.*s' is not defined", TD_NAME(expr->name));
    return expr->name->global;
}

static void push_range(TdReader *reader, int64_t first, int64_t last) {
    for (int64_t i = first; i != last; i += first < last ? 1 : -1)
        td_push(reader, td_integer(reader, i));
    td_push(reader, td_integer(reader, last));
}

static const TdValue *evaluate_ranges(TdReader *reader, const TdExpr *expr, TdBinding *scope) {
    uint32_t base = reader->stack.count;
    for (uint32_t i = 0; i < expr->count; i += 2) {
        const TdExpr *start = expr->operands[i], *end = expr->operands[i + 1];
        const TdValue *value = td_evaluate(reader, start, scope);
        if (!end && value->kind == TD_LIST) {
            td_push_items(reader, value);
            continue;
        }
        int64_t first = td_require_integer(reader, value, start->at);
        push_range(reader, first, end ? td_evaluate_integer(reader, end, scope) : first);
    }
    return td_pop_sequence(reader, TD_LIST, base);
}

static const TdValue *item_at(TdReader *reader, const TdValue *sequence, const TdValue *index,
                              TdLocation at) {
    int64_t position = td_require_integer(reader, index, at);
    if ((uint64_t)position < sequence->count)
        return sequence->items[position];
    TdValue missing = {TD_MISSING, at, .integer = position};
    td_spend(reader, 2);
    return arena_copy(reader->arena, &missing, sizeof missing);
}

// Bits are written from the highest to the lowest.
static const TdValue *pick_items(TdReader *reader, const TdValue *sequence, const TdValue *indices,
                                 TdLocation at) {
    uint32_t base = reader->stack.count;
    for (uint32_t i = 0; i < indices->count; i++) {
        const TdValue *index =
            indices->items[sequence->kind == TD_BITS ? indices->count - 1 - i : i];
        td_push(reader, td_present(reader, item_at(reader, sequence, index, at)));
    }
    return td_pop_sequence(reader, sequence->kind, base);
}

static const TdValue *evaluate_subscript(TdReader *reader, const TdExpr *expr, TdBinding *scope) {
    const TdValue *whole = td_evaluate(reader, expr->operands[0], scope);
    const TdValue *index = td_evaluate(reader, expr->operands[1], scope);
    if (expr->kind == TD_EXPR_BIT_PICK && whole->kind == TD_INT)
        whole = td_convert(reader, whole, &(TdType){.kind = TD_TYPE_BITS, .width = 64});
    td_require(reader, whole, expr->kind == TD_EXPR_BIT_PICK ? TD_BITS : TD_LIST, expr->at);
    return index->kind == TD_LIST ? pick_items(reader, whole, index, expr->at)
                                  : item_at(reader, whole, index, expr->at);
}

static const TdValue *evaluate_sequence(TdReader *reader, const TdExpr *expr, TdBinding *scope) {
    uint32_t base = reader->stack.count;
    for (uint32_t i = 0; i < expr->count; i++) {
        const TdExpr *operand = expr->operands[i];
        const TdValue *item = operand ? td_evaluate(reader, operand, scope) : NULL;
        const TdType *type =
            expr->kind == TD_EXPR_INSTANCE ? expr->class->parameters.items[i]->type : expr->type;
        td_push(reader, item && type ? td_require_type(reader, item, type, operand->at) : item);
    }
    return td_pop_sequence(reader, expr->kind == TD_EXPR_DAG ? TD_DAG : TD_LIST, base);
}

static const TdValue *evaluate_bits(TdReader *reader, const TdExpr *expr, TdBinding *scope) {
    static const TdType bit = {.kind = TD_TYPE_BIT};
    uint32_t base = reader->stack.count;
    for (uint32_t i = expr->count; i-- > 0;) {
        const TdValue *part = td_evaluate(reader, expr->operands[i], scope);
        if (part->kind == TD_BITS)
            td_push_items(reader, part);
        else
            td_push(reader, td_require_type(reader, part, &bit, expr->operands[i]->at));
    }
    return td_pop_sequence(reader, TD_BITS, base);
}

// After a list, a name is never plain text.
static const TdValue *paste_lists(TdReader *reader, const TdExpr *expr, const TdValue *first,
                                  TdBinding *scope) {
    uint32_t base = reader->stack.count;
    td_push_items(reader, first);
    for (uint32_t i = 1; i < expr->count; i++) {
        const TdExpr *operand = expr->operands[i];
        const TdValue *list = operand->kind == TD_EXPR_GLOBAL && operand->name->global
                                  ? operand->name->global
                                  : td_evaluate(reader, operand, scope);
        td_push_items(reader, td_require(reader, list, TD_LIST, operand->at));
    }
    return td_pop_sequence(reader, TD_LIST, base);
}

static const TdValue *evaluate_paste(TdReader *reader, const TdExpr *expr, TdBinding *scope) {
    const TdValue *first = td_evaluate(reader, expr->operands[0], scope);
    if (first->kind == TD_LIST)
        return paste_lists(reader, expr, first, scope);
    uint32_t base = reader->stack.count;
    for (uint32_t i = 0; i < expr->count; i++) {
        const TdValue *part = i ? td_evaluate(reader, expr->operands[i], scope) : first;
        td_push(reader, td_stringify(reader, part, expr->operands[i]->at));
    }
    return td_pop_joined(reader, base, STR(""));
}

static const TdValue *evaluate_field(TdReader *reader, const TdExpr *expr, TdBinding *scope) {
    const TdValue *owner = td_evaluate(reader, expr->operands[0], scope);
    if (owner->kind != TD_RECORD)
        td_fail(reader, expr->at, "%s is not a record, so it has no field '%.*s'",
                TD_SHOW(reader, owner), TD_NAME(expr->name));
    return td_get_field(reader, owner->record, expr->name, expr->at);
}

static const TdValue *dispatch(TdReader *reader, const TdExpr *expr, TdBinding *scope) {
    switch (expr->kind) {
    case TD_EXPR_VALUE:
        break;
    case TD_EXPR_LOCAL:
        return evaluate_local(reader, expr, scope);
    case TD_EXPR_OWN_FIELD:
        return td_get_field(reader, scope->self, expr->name, expr->at);
    case TD_EXPR_GLOBAL:
        return evaluate_global(reader, expr);
    case TD_EXPR_FIELD:
        return evaluate_field(reader, expr, scope);
    case TD_EXPR_ELEMENT:
    case TD_EXPR_BIT_PICK:
        return evaluate_subscript(reader, expr, scope);
    case TD_EXPR_RANGES:
        return evaluate_ranges(reader, expr, scope);
    case TD_EXPR_LIST:
    case TD_EXPR_DAG:
        return evaluate_sequence(reader, expr, scope);
    case TD_EXPR_BITS:
        return evaluate_bits(reader, expr, scope);
    case TD_EXPR_PASTE:
        return evaluate_paste(reader, expr, scope);
    case TD_EXPR_INSTANCE:
        return td_instantiate(reader, expr->class, evaluate_sequence(reader, expr, scope),
                              expr->at);
    case TD_EXPR_OPERATOR:
        return td_apply_operator(reader, expr, scope);
    }
    return expr->value;
}

static const TdValue *evaluate_or_miss(TdReader *reader, const TdExpr *expr, TdBinding *scope) {
    td_descend(reader, expr->at);
    const TdValue *value = dispatch(reader, expr, scope);
    reader->depth--;
    return value;
}
