// What several passes over the module do with symbols and their types.
#include "lower/lower.h"

Symbol *resolved_function(Attr *target) {
    for (uint32_t depth = 0; target && depth < LIMIT_NESTING; depth++) {
        Symbol *symbol = value_as_symbol(&target->value);
        if (symbol && symbol->op->code != OP_ALIAS)
            return symbol_is_function(symbol) ? symbol : NULL;
        bool is_cast = target->code == ATTR_EXPRESSION &&
                       (const_as_expression(target).code == OP_ADDRSPACECAST ||
                        const_as_expression(target).code == OP_BITCAST);
        if (!symbol && !is_cast)
            break;
        target = symbol ? symbol->initializer : target->items[0];
    }
    return NULL;
}

Symbol *resolved_callee(const Op *call) {
    return resolved_function(value_as_constant(op_operand(call, 0)));
}

void call_with_extra_arg(Lowering *l, Op *call, Symbol *callee, Value *arg) {
    uint32_t position = 1 + call_arg_count(call);
    Value **operands = NEW_ARRAY(l->arena, Value *, call->operand_count + 1);
    for (uint32_t i = 1; i < call->operand_count; i++)
        operands[i + (i >= position)] = op_operand(call, i);
    operands[0] = symbol_value(callee);
    operands[position] = arg;
    op_set_operands(l->ctx, call, call->operand_count + 1, operands);
    call->function_type = callee->value_type;
}

Symbol *move_body(Lowering *l, Symbol *function) {
    Context *ctx = l->ctx;
    Str name = arena_format(l->arena, "%.*s.body", STR_ARG(symbol_name(function)));
    Symbol *body =
        module_add(l->module, OP_FUNC, name, function->value_type, function->address.type->number);
    body->linkage = LINKAGE_INTERNAL;
    body->convention = CONVENTION_SPIR_FUNC;
    body->attributes = function->attributes;
    body->value_count = function->value_count;
    body->traits = function->traits;
    body->next_pass = function->next_pass;
    memcpy(body->opcodes, function->opcodes, sizeof body->opcodes);
    body->op->origin = function->op->origin;
    body->op->location = function->op->location;
    Attr *debug = attr_string(ctx, STR("!dbg"));
    op_set_attachment(ctx, body->op, debug, op_attachment(function->op, "!dbg"));
    op_set_attachment(ctx, function->op, debug, NULL);
    region_move_blocks(function_body(function), function_body(body));
    return body;
}

bool holds_flat_pointer(Lowering *l, Type *type) {
    if (type_is_pointer(type))
        return type->number == SPACE_PRIVATE;
    if (!(type_traits(l->ctx, type) & HAS_POINTER) || map_get(&l->unflat_types, KEY(type)).number)
        return false;
    for (uint32_t i = 0; i < type->count; i++)
        if (holds_flat_pointer(l, type->members[i]))
            return true;
    if (type->element && holds_flat_pointer(l, type->element))
        return true;
    map_slot(l->arena, &l->unflat_types, KEY(type))->number = true;
    return false;
}

Type *with_extra_param(Lowering *l, const Type *type, Type *param) {
    Type **params = NEW_ARRAY(l->arena, Type *, type->count + 1);
    copy_bytes(params, type->members, type->count * sizeof(Type *));
    params[type->count] = param;
    return type_function(l->ctx, type->element, type->count + 1, params, false);
}

bool has_private_space_zero(const Module *module) {
    return op_attachment(module->op, "!opencl.ocl.version") || module_flag(module, "sycl-device");
}

Type *byval_type(const Symbol *function, uint32_t position) {
    const Attr *type =
        attributes_find(function->attributes, ATTRIBUTES_OF_PARAMS + position, "byval");
    return attr_is(type, ATTR_TYPE) ? type->type : NULL;
}

void require_core_types(Lowering *l, const Op *call, const char *subject) {
    enum { CHANGED = HAS_ODD_INTEGER | HAS_ODD_FLOAT | HAS_ODD_VECTOR | HAS_EMPTY | HAS_SCALABLE };
    for (uint32_t i = 0; i <= call_arg_count(call); i++) {
        Type *type = i < call_arg_count(call) ? call_arg(call, i)->type : call->type;
        if (type_traits(l->ctx, type) & CHANGED || type->kind == TYPE_METADATA ||
            type->kind == TYPE_TOKEN)
            fail_at(l->ctx, call, "%s cannot be passed on with %s, which is no type of core SPIR-V",
                    subject, type_text(l->ctx, type));
    }
}
