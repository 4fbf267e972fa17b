// Replaces constants throughout a module, and finds the slots of pointers.
#include "intrinsics/intrinsics.h"
#include "ir/access.h"
#include "lower/program/program.h"

Attr *with_items(Context *ctx, const Attr *constant, Type *type, Attr *const *items) {
    if (constant->code == ATTR_AGGREGATE)
        return const_aggregate(ctx, type, items);
    return attr_with_items(ctx, constant->code, type, constant->number, constant->count, items);
}

typedef struct Replacer {
    Lowering *l;
    Map *replacements;
    Symbol *function;
} Replacer;

static Attr *replaced(Replacer *r, Attr *constant) {
    if (!constant || !(constant->flags & HAS_ADDRESS))
        return constant;
    Attr *result = map_get(r->replacements, KEY(constant)).pointer;
    if (result || constant->code == ATTR_ADDRESS)
        return result ? result : constant;
    Attr **items = NEW_ARRAY(r->l->arena, Attr *, constant->count);
    for (uint32_t i = 0; i < constant->count; i++)
        items[i] = replaced(r, constant->items[i]);
    result = with_items(r->l->ctx, constant, constant->type, items);
    return map_slot(r->l->arena, r->replacements, KEY(constant))->pointer = result;
}

static void replace_use(Use *use, void *replacer) {
    Replacer *r = replacer;
    if (use->user->code == OP_CALL && use == use->user->operands && call_callee(use->user))
        return;
    Attr *constant = use->value ? value_as_constant(use->value) : NULL;
    Attr *result = replaced(r, constant);
    if (result == constant)
        return;
    use_set(use, &result->value);
    r->function->traits |= result->flags;
}

void replace_constants(Lowering *l, Map *replacements) {
    Replacer r = {l, replacements};
    FOR_EACH_SYMBOL (symbol, l->module) {
        r.function = symbol;
        symbol->initializer = replaced(&r, symbol->initializer);
        if (symbol->traits & HAS_ADDRESS)
            FOR_EACH_BLOCK (block, function_body(symbol))
                FOR_EACH_OP (op, block)
                    visit_uses(op, replace_use, &r);
    }
}

void build_copy(Builder *b, Value *to, Value *from, Type *type) {
    Module *module = b->function->module;
    Symbol *copy = intrinsic_declare(module, INTRINSIC_memcpy,
                                     LIST(Type *, to->type, from->type, b->ctx->i32));
    Value *size = build_int(b, b->ctx->i32, layout_size(&module->layout, type));
    build_call(b, copy, LIST(Value *, to, from, size, build_zero(b, b->ctx->i1)));
}

static bool is_plain_slot_use(const Op *slot, const Use *use) {
    const Op *user = use->user;
    if (user->code == OP_LOAD || user->code == OP_STORE)
        return use == &user->operands[access_pointer_position(user)] &&
               access_type(user) == slot->element_type;
    const Symbol *callee = user->code == OP_CALL ? call_callee(user) : NULL;
    return user->code == OP_DEBUG ||
           (callee && str_starts_with(symbol_name(callee), "llvm.lifetime."));
}

bool is_pointer_slot(const Op *op) {
    if (op->code != OP_ALLOCA || !type_is_pointer(op->element_type))
        return false;
    FOR_EACH_USE (use, op)
        if (!is_plain_slot_use(op, use))
            return false;
    return true;
}
