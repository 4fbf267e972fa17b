// Removes the two kinds of address that only builtins can use: those of the variables of SPIR-V
// friendly IR, and those of the functions of OpenCL C's blocks.
#include "lower/lower.h"

static bool is_builtin_variable(const Symbol *symbol) {
    return symbol && symbol->op->code == OP_GLOBAL && !symbol->initializer &&
           str_starts_with(symbol_name(symbol), "__spirv_BuiltIn");
}

static bool is_block_function(const Symbol *symbol) {
    return symbol && symbol_is_function(symbol) && str_starts_with(symbol_name(symbol), "__") &&
           str_contains(symbol_name(symbol), "_block_invoke");
}

// ---- Blocks

// Clang stores the function in the block's literal, but calls it directly. Nothing can call
// through that field unless there are function pointers.
static bool keeps_block_pointers(const Lowering *l) {
    return target_allows(l->target, SPV_INTEL_function_pointers);
}

static void clear_global_literal(Lowering *l, Symbol *global) {
    enum { SIZE, ALIGNMENT, FUNCTION, FIELD_COUNT };
    const Attr *literal = global->initializer;
    if (!attr_is(literal, ATTR_AGGREGATE) || literal->count != FIELD_COUNT)
        return;
    Attr *field = literal->items[FUNCTION], *address = field;
    while (address->code == ATTR_EXPRESSION)
        address = address->items[0];
    if (!is_block_function(value_as_symbol(&address->value)))
        return;
    Attr *fields[] = {literal->items[SIZE], literal->items[ALIGNMENT],
                      const_zero(l->ctx, field->type)};
    global->initializer = const_aggregate(l->ctx, literal->type, fields);
}

static bool calls_builtin(const Op *op) {
    const Symbol *callee = op->code == OP_CALL ? call_callee(op) : NULL;
    return callee && !function_is_defined(callee) && str_contains(symbol_name(callee), "__");
}

static void lower_block_cast(Lowering *l, Op *cast) {
    for (Use *use = cast->first_use, *next; use; use = next) {
        next = use->next;
        if (calls_builtin(use->user))
            use_set(use, op_operand(cast, 0));
        else if (use->user->code == OP_STORE && !keeps_block_pointers(l))
            use_set(use, &const_zero(l->ctx, cast->type)->value);
    }
    if (!cast->first_use)
        op_erase(l->ctx, cast);
}

void lower_closures(Lowering *l, Symbol *function) {
    if (!l->has_closures)
        return;
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP_SAFE (op, block) {
            if ((op->code != OP_ADDRSPACECAST && op->code != OP_BITCAST) ||
                !is_block_function(value_as_symbol(op_operand(op, 0))))
                continue;
            if (op->type == op_operand(op, 0)->type)
                op_replace(l->ctx, op, op_operand(op, 0));
            else
                lower_block_cast(l, op);
        }
    }
}

// ---- Variables

static Value *read_variable(Lowering *l, Builder *b, const Symbol *variable) {
    Str name = symbol_name(variable);
    if (!type_is_integer(type_scalar(variable->value_type)))
        fail_at(l->ctx, b->before, "the built-in variable '%.*s' cannot be of type %s",
                STR_ARG(name), type_text(l->ctx, variable->value_type));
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
    if (!is_builtin_variable(variable) ||
        (op->type != variable->value_type && op->type != type_scalar(variable->value_type)))
        return false;
    Builder b = builder_before(function, op);
    Value *value = read_variable(l, &b, variable);
    op_replace(l->ctx, op, value->type == op->type ? value : build_extract(&b, value, 0));
    return true;
}

static void lower_variable_use(Lowering *l, Symbol *function, Map *copies, Use *use) {
    const Symbol *variable = value_as_symbol(use->value);
    if (!is_builtin_variable(variable))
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

void clear_closure_literals(Lowering *l) {
    FOR_EACH_SYMBOL (symbol, l->module) {
        l->has_system_variables |= is_builtin_variable(symbol);
        l->has_closures |= is_block_function(symbol);
        if (symbol->op->code == OP_GLOBAL && !keeps_block_pointers(l))
            clear_global_literal(l, symbol);
    }
}
