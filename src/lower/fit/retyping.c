// Gives values, constants and signatures their new types.
#include "lower/fit/retyping.h"

#include "ir/access.h"
#include "ir/rewrite/cleanup.h"
#include "target/grammar.h"

bool is_retyped(const Retyper *r, Type *type) {
    return type && type_is_integer(type_scalar(type)) && r->widths & type_scalar_bits(type);
}

Type *retyped(Retyper *r, Type *type) {
    if (is_retyped(r, type))
        return r->new_type(r->ctx, type);
    if (!type || (!type_is_aggregate(type) && type->kind != TYPE_FUNCTION))
        return type;
    Type *result = map_get(&r->types, KEY(type)).pointer;
    if (result)
        return result;
    Type *element = retyped(r, type->element);
    Type **members = NEW_ARRAY(r->arena, Type *, type->count);
    bool changed = element != type->element;
    for (uint32_t i = 0; i < type->count; i++) {
        members[i] = retyped(r, type->members[i]);
        changed |= members[i] != type->members[i];
    }
    if (!changed)
        result = type;
    else if (type->kind == TYPE_ARRAY)
        result = type_array(r->ctx, element, type->number);
    else if (type->kind == TYPE_STRUCT)
        result = type_struct(r->ctx, type->count, members, false);
    else
        result = type_function(r->ctx, element, type->count, members, false);
    return map_slot(r->arena, &r->types, KEY(type))->pointer = result;
}

// What is undefined becomes zero, so that it has no stray bits.
static Attr *retyped_constant(Retyper *r, Attr *constant) {
    Type *type = retyped(r, constant->type);
    if (type == constant->type)
        return constant;
    if (const_is_zero(constant) || const_is_undefined(constant))
        return const_zero(r->ctx, type);
    if (is_retyped(r, constant->type))
        return r->new_constant(r->ctx, constant);
    Attr *result = map_get(&r->constants, KEY(constant)).pointer;
    if (result)
        return result;
    Attr **parts = NEW_ARRAY(r->arena, Attr *, type_part_count(type));
    for (uint64_t i = 0; i < type_part_count(type); i++)
        parts[i] = retyped_constant(r, const_part(r->ctx, constant, i));
    result = const_aggregate(r->ctx, type, parts);
    return map_slot(r->arena, &r->constants, KEY(constant))->pointer = result;
}

static void retype_constant_use(Use *use, void *retyper) {
    Attr *constant = use->value ? value_as_constant(use->value) : NULL;
    if (constant)
        use_set(use, &retyped_constant(retyper, constant)->value);
}

void fail_without_type(const Retyper *r, const Change *change) {
    Type *type = change->result;
    for (uint32_t i = 0; i < MOST_RETYPED_OPERANDS && !is_retyped(r, type); i++)
        type = change->operands[i];
    uint32_t bits = is_retyped(r, type) ? type_scalar_bits(type) : 1U << floor_log2(r->widths);
    fail_forbidden(r->ctx, change->op, arena_format(r->arena, "Int%u", bits).data);
}

// A debugger is told that such a value is optimised out.
static void mend_debug_record(Retyper *r, Op *record) {
    for (uint32_t i = 0; i < record->operand_count; i++) {
        const Value *value = op_operand(record, i);
        if (value && retyped(r, value->type) != value->type)
            use_set(&record->operands[i], &const_poison(r->ctx, r->ctx->i32)->value);
    }
}

static void note_change(Retyper *r, Op *op) {
    Change change = {op, op->type};
    bool changes = retyped(r, op->type) != op->type;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        Type *type = op_operand(op, i)->type;
        if (i < MOST_RETYPED_OPERANDS)
            change.operands[i] = type;
        changes |= retyped(r, type) != type;
    }
    const Symbol *callee = op->code == OP_CALL ? call_callee(op) : NULL;
    if (!changes || (callee && function_is_defined(callee)) ||
        (op->code == OP_SPIRV && op->instruction == SpvOpCompositeConstruct))
        return;
    if (op->code == OP_CALL || is_access(op) || op->operand_count > MOST_RETYPED_OPERANDS)
        fail_without_type(r, &change);
    vec_push(r->arena, &r->changes, change);
}

static void retype_block(Retyper *r, Block *block) {
    for (uint32_t i = 0; i < block->arg_count; i++)
        block->args[i]->type = retyped(r, block->args[i]->type);
    FOR_EACH_OP (op, block) {
        op->type = retyped(r, op->type);
        visit_uses(op, retype_constant_use, r);
        if (op->code == OP_CALL)
            op->function_type = retyped(r, op->function_type);
        for (uint32_t i = 1; op->code == OP_SWITCH && i < op_edge_count(op); i++)
            op_edge(op, i)->label = retyped_constant(r, op_edge(op, i)->label);
    }
}

static void retype_function(Retyper *r, Symbol *function) {
    remove_unreachable_blocks(function); // their operations may feed themselves
    r->changes.count = 0;
    FOR_EACH_BLOCK (block, function_body(function))
        FOR_EACH_OP (op, block) {
            if (op->code == OP_DEBUG)
                mend_debug_record(r, op);
            else
                note_change(r, op);
        }
    function->value_type = retyped(r, function->value_type);
    FOR_EACH_BLOCK (block, function_body(function))
        retype_block(r, block);
    for (uint32_t i = 0; i < r->changes.count; i++) {
        const Change *change = &r->changes.items[i];
        r->b = builder_before(function, change->op);
        Value *result = r->mend(r, change);
        if (result)
            op_replace(r->ctx, change->op, result);
    }
    if (r->changes.count) {
        remove_dead_code(function, NULL);
        function_refresh(function);
    }
}

void retype_module(Retyper *r, Module *module) {
    r->arena = arena_open(r->ctx->host);
    FOR_EACH_SYMBOL (function, module)
        if (symbol_is_function(function) && function_is_defined(function))
            retype_function(r, function);
    arena_close(r->arena);
}
