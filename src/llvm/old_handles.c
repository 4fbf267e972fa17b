// Up to LLVM 14, an image, sampler, event or matrix was a pointer to an opaque struct whose name
// says what it is. Such pointers become the target types that clang uses now.
#include "llvm/reader.h"

#include "ir/builder.h"
#include "target/matrices.h"

Type *old_handle_type(Context *ctx, Str name) {
    // Linking adds a dot and a number to a name that is taken.
    size_t length = name.length;
    while (length && name.data[length - 1] >= '0' && name.data[length - 1] <= '9')
        length--;
    if (length && name.data[length - 1] == '.')
        name.length = length - 1;
    if (str_take_prefix(&name, "opencl."))
        return handle_type_from_opencl(ctx, name, ACCESS_READ);
    if (str_take_prefix(&name, MATRIX_TYPE_NAME "._"))
        return matrix_type_from_name(ctx, name);
    return str_take_prefix(&name, "spirv.") ? handle_type_from_spirv(ctx, name) : NULL;
}

static bool is_handle(const Type *type) {
    return type->kind == TYPE_TARGET;
}

Attr *old_handles_attributes(Context *ctx, const Type *type, Attr *list) {
    ArenaMark mark = arena_mark(&ctx->scratch);
    uint32_t count = list ? MIN(list->count, type->count + ATTRIBUTES_OF_PARAMS) : 0;
    Attr **sets = NULL;
    for (uint32_t i = ATTRIBUTES_OF_RESULT; i < count; i++) {
        if (!list->items[i] ||
            !is_handle(i == ATTRIBUTES_OF_RESULT ? type->element
                                                 : type->members[i - ATTRIBUTES_OF_PARAMS]))
            continue;
        sets = sets ? sets : arena_copy(&ctx->scratch, list->items, list->count * sizeof(Attr *));
        sets[i] = NULL;
    }
    list = sets ? attribute_list(ctx, list->count, sets) : list;
    arena_rewind(&ctx->scratch, mark);
    return list;
}

// No cast takes a target type, so its bits pass through memory.
static Value *reinterpret(Builder *b, Value *value, Type *type) {
    Value *slot = build_alloca(b, is_handle(type) ? type : value->type, 0);
    build_store(b, value, slot, 0);
    return &build_load(b, type, slot, 0)->value;
}

static Type *address_type(const Builder *b) {
    return type_integer(b->ctx, layout_pointer_bits(&b->function->module->layout, 0));
}

// Null if the cast is invalid even for pointers.
static Value *cast_handle(Builder *b, Value *value, Type *type) {
    Type *other = is_handle(type) ? value->type : type;
    if (value->type == type)
        return value;
    if (is_handle(other) || type_is_pointer(other))
        return reinterpret(b, value, type);
    if (!type_is_integer(other))
        return NULL;
    if (is_handle(type))
        return reinterpret(b, build_resize(b, value, address_type(b), false), type);
    return build_resize(b, reinterpret(b, value, address_type(b)), type, false);
}

// Such as CLK_NULL_EVENT, which is inttoptr (i64 -1).
static void upgrade_constant(Symbol *function, Op *user, Use *use) {
    Attr *constant = value_as(use->value, ATTR_EXPRESSION);
    if (!constant || !is_handle(constant->type))
        return;
    Expression cast = const_as_expression(constant);
    if (op_infos[cast.code].shape != SHAPE_CAST)
        return;
    Builder b = builder_before(function, user);
    Value *value = cast_handle(&b, &cast.operands[0]->value, constant->type);
    if (value)
        use_set(use, value);
}

static void upgrade_op(Symbol *function, Op *op) {
    for (uint32_t i = 0; i < op->operand_count; i++)
        upgrade_constant(function, op, &op->operands[i]);
    for (uint32_t i = 0; i < op_edge_count(op); i++)
        for (uint32_t j = 0; j < op_edge(op, i)->arg_count; j++)
            upgrade_constant(function, op, &op_edge(op, i)->args[j]);
    if (op->code == OP_CALL)
        op_extra(op)->attributes = old_handles_attributes(function->module->ctx, op->function_type,
                                                          op_extra(op)->attributes);
    bool is_cast = op_info(op)->shape == SHAPE_CAST;
    if ((!is_cast && op->code != OP_ICMP) ||
        (!is_handle(op->type) && !is_handle(op_operand(op, 0)->type)))
        return;
    Builder b = builder_before(function, op);
    if (is_cast) {
        Value *value = cast_handle(&b, op_operand(op, 0), op->type);
        if (value)
            op_replace(b.ctx, op, value);
        return;
    }
    for (uint32_t i = 0; i < 2; i++) {
        Value *operand = op_operand(op, i);
        if (is_handle(operand->type))
            use_set(&op->operands[i], value_as(operand, ATTR_ZERO)
                                          ? build_zero(&b, address_type(&b))
                                          : reinterpret(&b, operand, address_type(&b)));
    }
}

void old_handles_upgrade(Symbol *function) {
    FOR_EACH_BLOCK (block, function_body(function))
        FOR_EACH_OP_SAFE (op, block)
            upgrade_op(function, op);
}
