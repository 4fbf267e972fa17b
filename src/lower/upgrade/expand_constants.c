// Turns the constant expressions of a function into operations at its start, each only once.
//
//   store i64 ptrtoint (ptr @v to i64), ptr %p   =>   %n = ptrtoint ptr @v to i64
//                                                     store i64 %n, ptr %p
#include "lower/legalize/legalizer.h"

typedef struct ConstantExpander {
    Legalizer *z;
    Arena *arena;
    Builder b;
    Map values; // from a constant
    const Op *user;
} ConstantExpander;

static Value *expand(ConstantExpander *x, Attr *constant);

static Value **expand_all(ConstantExpander *x, uint32_t count, Attr *const *constants) {
    Value **values = NEW_ARRAY(x->arena, Value *, count);
    for (uint32_t i = 0; i < count; i++)
        values[i] = expand(x, constants[i]);
    return values;
}

static Value *expand_expression(ConstantExpander *x, const Attr *constant) {
    Expression expression = const_as_expression(constant);
    Value **operands = expand_all(x, expression.operand_count, expression.operands);
    Op *op =
        op_create(x->b.ctx, expression.code, constant->type, expression.operand_count, operands);
    op->mode = expression.mode;
    op->flags = expression.flags;
    if (expression.code == OP_GEP)
        op->element_type = expression.slot->type;
    else
        op->positions = expression.slot;
    return &build_insert(&x->b, op)->value;
}

// These two tell a linker how to refer to a function, and mean only its address.
static Value *expand_wrapped(ConstantExpander *x, const Attr *constant) {
    Str keyword = attr_str(constant->items[0]);
    if (!str_is(keyword, "no_cfi") && !str_is(keyword, "dso_local_equivalent"))
        fail_at(x->b.ctx, x->user, "SPIR-V has no '%.*s' constants", STR_ARG(keyword));
    return expand(x, constant->items[1]);
}

static Value *expand(ConstantExpander *x, Attr *constant) {
    if (!(constant->flags & HAS_EXPRESSION) && constant->code != ATTR_WRAPPED)
        return &constant->value;
    Value *value = map_get(&x->values, KEY(constant)).pointer;
    if (value)
        return value;
    if (constant->code == ATTR_EXPRESSION)
        value = expand_expression(x, constant);
    else if (constant->code == ATTR_AGGREGATE)
        value =
            build_composite(&x->b, constant->type, expand_all(x, constant->count, constant->items));
    else if (constant->code == ATTR_WRAPPED)
        value = expand_wrapped(x, constant);
    else
        value = &constant->value;
    map_slot(x->arena, &x->values, KEY(constant))->pointer = value;
    return value;
}

static void expand_use(ConstantExpander *x, Op *user, Use *use) {
    Attr *constant = use->value ? value_as_constant(use->value) : NULL;
    if (!constant || !(constant->flags & (HAS_EXPRESSION | HAS_ADDRESS)))
        return;
    constant = resolve_constant(x->z, constant, user);
    x->user = user;
    x->b.origin = user->origin;
    // Debug info must not change the code.
    bool is_dropped = user->code == OP_DEBUG && (constant->flags & HAS_EXPRESSION);
    use_set(use, is_dropped ? build_poison(&x->b, constant->type) : expand(x, constant));
    // What an alias or a cast hid may be a function of another type.
    if (user->code == OP_CALL && use == user->operands)
        function_note_op(x->b.ctx, x->b.function, user);
}

void expand_constants(Lowering *l, Symbol *function) {
    Legalizer *z = legalizer_of(l);
    if (!(function->traits & HAS_EXPRESSION) && !z->replacements.count)
        return;
    Region *body = function_body(function);
    ConstantExpander x = {.z = z,
                          .arena = arena_open(l->ctx->host),
                          .b = builder_before(function, body->first->first)};
    x.b.location = NULL;
    FOR_EACH_BLOCK (block, body) {
        FOR_EACH_OP (op, block) {
            for (uint32_t i = 0; i < op->operand_count; i++)
                expand_use(&x, op, &op->operands[i]);
            for (uint32_t i = 0; i < op_edge_count(op); i++)
                for (uint32_t k = 0; k < op_edge(op, i)->arg_count; k++)
                    expand_use(&x, op, &op_edge(op, i)->args[k]);
        }
    }
    arena_close(x.arena);
}

// What an alias hid may be a function of another type.
void follow_replaced_symbols(Lowering *l, Symbol *function) {
    if (!legalizer_of(l)->replacements.count)
        return;
    expand_constants(l, function);
    if (function->traits & HAS_ODD_CALL)
        repair_calls(l, function);
}
