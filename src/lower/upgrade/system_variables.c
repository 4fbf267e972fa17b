// Turns what reads a global of SPIR-V friendly IR into a call to the builtin of that name.
//
//   load <3 x i64>, ptr @__spirv_BuiltInWorkgroupId   =>   call @__spirv_BuiltInWorkgroupId()
#include "lower/lower.h"
#include "target/decorations.h"

static bool is_system_variable(const Symbol *symbol) {
    return symbol && symbol->op->code == OP_GLOBAL && !symbol->initializer &&
           str_starts_with(symbol_name(symbol), "__spirv_BuiltIn") &&
           !op_attachment(symbol->op, DECORATIONS);
}

static Value *read_variable(Lowering *l, Builder *b, const Symbol *variable) {
    Str name = symbol_name(variable);
    if (!type_is_integer(type_scalar(variable->value_type)))
        fail_at(l->ctx, b->before, "the system value '%.*s' cannot be of type %s", STR_ARG(name),
                type_text(l->ctx, variable->value_type));
    Str mangled = arena_format(l->arena, "_Z%zu%.*sv", name.length, STR_ARG(name));
    Type *type = type_function(l->ctx, variable->value_type, 0, NULL, false);
    return &build_call(b, module_declare(l->module, mangled, type), 0, NULL)->value;
}

// Any use but a plain load gets a private copy, whose cast infer_address_spaces removes.
static Value *copy_variable(Lowering *l, Symbol *function, const Symbol *variable, const Op *user) {
    Builder b = builder_before(function, function_body(function)->first->first);
    b.origin = user->origin;
    Value *copy = build_alloca(&b, variable->value_type, 0);
    build_store(&b, read_variable(l, &b, variable), copy, 0);
    return build_cast(&b, OP_ADDRSPACECAST, copy, variable->address.type);
}

static bool lower_plain_load(Lowering *l, Symbol *function, Op *op) {
    const Symbol *variable = op->code == OP_LOAD ? value_as_symbol(op_operand(op, 0)) : NULL;
    if (!is_system_variable(variable) ||
        (op->type != variable->value_type && op->type != type_scalar(variable->value_type)))
        return false;
    Builder b = builder_before(function, op);
    Value *value = read_variable(l, &b, variable);
    op_replace(l->ctx, op, value->type == op->type ? value : build_extract(&b, value, 0));
    return true;
}

static void lower_variable_use(Lowering *l, Symbol *function, Map *copies, Use *use) {
    const Symbol *variable = value_as_symbol(use->value);
    if (!is_system_variable(variable))
        return;
    MapValue *copy = map_slot(l->arena, copies, KEY(variable));
    if (!copy->pointer)
        copy->pointer = copy_variable(l, function, variable, use->user);
    use_set(use, copy->pointer);
}

void read_system_variables(Lowering *l, Symbol *function) {
    if (!l->has_system_variables)
        return;
    Map copies = {0};
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP_SAFE (op, block) {
            if (op->code == OP_DEBUG || lower_plain_load(l, function, op))
                continue;
            for (uint32_t i = 0; i < op->operand_count; i++)
                lower_variable_use(l, function, &copies, &op->operands[i]);
            for (uint32_t i = 0; i < op_edge_count(op); i++)
                for (uint32_t k = 0; k < op_edge(op, i)->arg_count; k++)
                    lower_variable_use(l, function, &copies, &op_edge(op, i)->args[k]);
        }
    }
}

void find_system_variables(Lowering *l) {
    FOR_EACH_SYMBOL (symbol, l->module)
        l->has_system_variables |= is_system_variable(symbol);
}
