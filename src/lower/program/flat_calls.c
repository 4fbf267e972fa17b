// Gives a function a copy for each combination of spaces that its flat pointers lead to, so that
// none needs to be generic. It leaves casts, which infer_address_spaces removes within each body.
//
//   %p = addrspacecast ptr addrspace(1) %g to ptr   =>   call void @f.1(ptr addrspace(1) %g)
//   call void @f(ptr %p)
#include "lower/program/flat_calls.h"

#include "ir/access.h"
#include "ir/metadata.h"
#include "ir/rewrite/clone.h"

typedef struct Copier {
    Lowering *l;
    Context *ctx;
    Arena *arena;
    Variants called;
} Copier;

// Each of these needs all bodies anyway.
bool has_flat_pointers_to_follow(const Lowering *l) {
    if (l->is_flat)
        return false;
    if (l->has_flat_kernels || l->flatness == FLATNESS_SUSPECTED ||
        is_other_machine(l->target->machine))
        return true;
    if (has_private_space_zero(l->module))
        return false;
    FOR_EACH_SYMBOL (symbol, l->module)
        if (symbol->initializer && symbol->address.type->number == SPACE_PRIVATE)
            return true;
    return l->is_whole_program;
}

static Type *type_for(const Copier *c, Whereabouts place, Type *written) {
    return is_shared(place) ? c->ctx->pointers[place - 1] : written;
}

// ---- Copies

static bool is_as_written(const Variant *v) {
    for (uint32_t i = 0; i < v->function->value_type->count; i++)
        if (v->params[i] != IN_PRIVATE)
            return false;
    return !is_shared(v->result);
}

// The values of the copy have the indices of the original's.
static Symbol *copy_function(Copier *c, const Variant *v) {
    const Symbol *old = v->function;
    const Type *written = old->value_type;
    Type **params = NEW_ARRAY(c->arena, Type *, written->count);
    for (uint32_t i = 0; i < written->count; i++)
        params[i] = type_for(c, v->params[i], written->members[i]);
    Type *type = type_function(c->ctx, type_for(c, v->result, written->element), written->count,
                               params, written->flags & TYPE_IS_VARARG);
    Symbol *copy =
        module_add(c->l->module, OP_FUNC, symbol_name(old), type, old->address.type->number);
    copy->linkage = LINKAGE_INTERNAL;
    copy->convention = old->convention;
    copy->attributes = old->attributes;
    copy->next_pass = old->next_pass;
    copy->value_count = old->value_count;
    op_copy_notes(c->ctx, copy->op, old->op);
    Cloner cloner = {c->ctx, c->arena};
    clone_blocks(&cloner, function_body(old), function_body(copy), NULL);
    for (uint32_t i = 0; i < cloner.ops.count; i += 2)
        cloner.ops.items[i + 1]->index = cloner.ops.items[i]->index;
    clone_finish(&cloner);
    return copy;
}

static void note_called(Copier *c, Variant *v) {
    if (!v || v->copy)
        return;
    v->copy = is_as_written(v) ? v->function : copy_function(c, v);
    vec_push(c->arena, &c->called, v);
}

// ---- Casts

static void cast_operand(Symbol *function, Op *op, uint32_t position, Type *type) {
    Builder b = builder_before(function, op);
    Value *operand = op_operand(op, position);
    const Attr *constant = value_as_constant(operand);
    if (operand->type == type)
        return;
    bool is_null = constant && (const_is_zero(constant) || const_is_undefined(constant));
    use_set(&op->operands[position],
            is_null ? build_zero(&b, type) : build_cast(&b, OP_ADDRSPACECAST, operand, type));
}

// Its users keep the old type.
static void retype(Symbol *function, Value *value, Type *type, Op *next) {
    if (value->type == type)
        return;
    Builder b = builder_before(function, next);
    Op *cast =
        build_op(&b, OP_ADDRSPACECAST, value->type, NULL, LIST(Value *, build_poison(&b, type)));
    value_replace_uses(value, &cast->value);
    value->type = type;
    use_set(&cast->operands[0], value);
}

// The type in which `op` takes or gives a pointer from now on, or null if it stays as it is.
static Type *new_pointer_type(const Copier *c, const Variant *v, const Op *op) {
    Whereabouts place = NOWHERE;
    if (op->code == OP_RET)
        place = v->result;
    else if (op->code == OP_ALLOCA && v->is_slot[op->index])
        place = v->places[op->index];
    else if (op->code == OP_PTRTOINT && only_measures(v, op))
        place = whereabouts_of(v, op_operand(op, 0));
    else if (is_access(op) && value_as_op(access_pointer(op)) &&
             v->is_slot[access_pointer(op)->index])
        place = v->places[access_pointer(op)->index];
    return type_for(c, place, NULL);
}

// The callee takes its copy from private memory.
static void stage_copy(const Variant *v, Op *call, uint32_t position, Type *type) {
    const Op *source = value_as_op(call_arg(call, position));
    if (source && source->code == OP_ALLOCA)
        return;
    Builder b = builder_before(v->copy, call);
    const Attr *alignment =
        attributes_find(op_extra(call)->attributes, ATTRIBUTES_OF_PARAMS + position, "align");
    Value *staged = build_alloca(&b, type, attr_number(alignment));
    build_copy(&b, staged, call_arg(call, position), type);
    use_set(&call->operands[1 + position], staged);
    call->mode = TAIL_NONE;
}

static void redirect_call(const Variant *v, Op *call) {
    Symbol *function = v->copy, *callee = v->callees[call->index]->copy;
    Type *type = call->function_type = callee->value_type;
    use_set(&call->operands[0], symbol_value(callee));
    for (uint32_t i = 0; i < type->count; i++) {
        if (byval_type(callee, i) && type->members[i]->number == SPACE_PRIVATE)
            stage_copy(v, call, i, byval_type(callee, i));
        cast_operand(function, call, 1 + i, type->members[i]);
    }
    retype(function, &call->value, type->element, call->next);
}

typedef struct Change {
    Op *op;
    Type *type;
} Change;

static void rewrite(Copier *c, const Variant *v) {
    Symbol *function = v->copy;
    VEC(Change) changes = {0};
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP (op, block) {
            Type *type = new_pointer_type(c, v, op);
            if (type || v->callees[op->index])
                vec_push(c->arena, &changes, (Change){op, type});
        }
    }
    for (uint32_t i = 0; i < changes.count; i++) {
        Op *op = changes.items[i].op;
        Type *type = changes.items[i].type;
        if (op->code == OP_CALL)
            redirect_call(v, op);
        else if (op->code == OP_ALLOCA)
            op->element_type = type;
        else if (op->code == OP_LOAD)
            retype(function, &op->value, type, op->next);
        else
            cast_operand(function, op, 0, type);
    }
    const Block *entry = function_body(function)->first;
    for (uint32_t i = 0; i < entry->arg_count; i++)
        retype(function, &entry->args[i]->value, function->value_type->members[i], entry->first);
    function_refresh(function);
}

void specialize_flat_calls(Lowering *l) {
    Copier c = {l, l->ctx, arena_open(l->ctx->host)};
    Variants roots = follow_flat_pointers(l, c.arena);
    l->is_flat = !roots.count && l->flatness == FLATNESS_SUSPECTED;
    l->flatness = FLATNESS_FOLLOWED;
    for (uint32_t i = 0; i < roots.count; i++)
        note_called(&c, roots.items[i]);
    bool has_copies = false;
    for (uint32_t i = 0; i < c.called.count; i++) {
        const Variant *v = c.called.items[i];
        has_copies |= v->copy != v->function;
        for (uint32_t k = 0; k < v->function->value_count; k++)
            note_called(&c, v->callees[k]);
    }
    for (uint32_t i = 0; i < c.called.count; i++)
        rewrite(&c, c.called.items[i]);
    arena_close(c.arena);
    if (has_copies)
        link_drop_unreached(l->linker);
}
