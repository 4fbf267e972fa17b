// The builder's operations. It folds only what would otherwise litter the output.
#include "ir/builder.h"

Builder builder_before(Symbol *function, Op *op) {
    return (Builder){function->module->ctx, function, op->block, op, op->location, op->origin, 0};
}

void builder_move_to_end(Builder *b, Block *block) {
    b->block = block;
    b->before = NULL;
}

Op *build_insert(Builder *b, Op *op) {
    op->location = b->location;
    op->origin = b->origin;
    op->index = b->function->value_count++;
    if (op_info(op)->allowed_flags & FLAGS_FAST &&
        (op->code == OP_FCMP || type_is_float(type_scalar(op->type))))
        op->flags |= b->fast_math & FLAGS_FAST;
    block_insert(b->block, b->before, op);
    function_note_op(b->ctx, b->function, op);
    if (b->ctx->op_budget-- == 0)
        fail_at(b->ctx, op,
                "this expands to more instructions than Spry's limit for an input of this size" NOTE
                "very wide integers, long vectors and large aggregates cost the most");
    return op;
}

Op *build_op(Builder *b, Opcode code, Type *type, void *slot, uint32_t count,
             Value *const *operands) {
    Op *op = op_create(b->ctx, code, type, count, operands);
    op->slot = slot;
    return build_insert(b, op);
}

Value *build_int(Builder *b, Type *type, uint64_t number) {
    return &const_int(b->ctx, type, number)->value;
}

Value *build_signed(Builder *b, Type *type, int64_t number) {
    return &const_signed(b->ctx, type, number)->value;
}

Value *build_float(Builder *b, Type *type, double number) {
    return &const_float(b->ctx, type, number)->value;
}

Value *build_zero(Builder *b, Type *type) {
    return &const_zero(b->ctx, type)->value;
}

Value *build_poison(Builder *b, Type *type) {
    return &const_poison(b->ctx, type)->value;
}

Value *build_binary(Builder *b, Opcode code, Value *left, Value *right) {
    return &build_op(b, code, left->type, NULL, LIST(Value *, left, right))->value;
}

Value *build_binary_int(Builder *b, Opcode code, Value *left, uint64_t right) {
    return build_binary(b, code, left, build_int(b, left->type, right));
}

Value *build_not(Builder *b, Value *value) {
    return build_binary(b, OP_XOR, value, build_signed(b, value->type, -1));
}

Value *build_compare(Builder *b, Predicate predicate, Value *left, Value *right) {
    Op *op =
        op_create(b->ctx, predicate >= ICMP_EQ ? OP_ICMP : OP_FCMP,
                  type_shaped_like(b->ctx, left->type, b->ctx->i1), LIST(Value *, left, right));
    op->mode = (uint8_t)predicate;
    return &build_insert(b, op)->value;
}

Value *build_select(Builder *b, Value *condition, Value *if_true, Value *if_false) {
    const Attr *known = value_as(condition, ATTR_INTEGER);
    if (known)
        return known->number ? if_true : if_false;
    return &build_op(b, OP_SELECT, if_true->type, NULL, LIST(Value *, condition, if_true, if_false))
                ->value;
}

Value *build_cast(Builder *b, Opcode code, Value *value, Type *type) {
    if (value->type == type)
        return value;
    const Attr *known = value_as(value, ATTR_INTEGER);
    if (known && !known->count && (code == OP_TRUNC || code == OP_ZEXT || code == OP_SEXT))
        return code == OP_SEXT ? build_signed(b, type, const_signed_value(known))
                               : build_int(b, type, known->number);
    return &build_op(b, code, type, NULL, 1, &value)->value;
}

Value *build_resize(Builder *b, Value *value, Type *type, bool is_signed) {
    bool narrows = type_scalar_bits(type) < type_scalar_bits(value->type);
    Opcode extension = is_signed ? OP_SEXT : OP_ZEXT;
    return build_cast(b, narrows ? OP_TRUNC : extension, value, type);
}

static Attr *one_position(Builder *b, uint32_t position) {
    return attr_int_list(b->ctx, 1, &(int32_t){(int32_t)position});
}

Value *build_extract(Builder *b, Value *whole, uint32_t position) {
    const Attr *constant = value_as_constant(whole);
    Attr *known = constant ? const_part(b->ctx, constant, position) : NULL;
    if (known)
        return &known->value;
    Type *type = type_part(whole->type, position);
    if (!type_is_vector(whole->type))
        return &build_op(b, OP_EXTRACTVALUE, type, one_position(b, position), 1, &whole)->value;
    Value *lane = build_int(b, b->ctx->i32, position);
    return &build_op(b, OP_EXTRACTELEMENT, type, NULL, LIST(Value *, whole, lane))->value;
}

Value *build_with_part(Builder *b, Value *whole, uint32_t position, Value *part) {
    if (!type_is_vector(whole->type))
        return &build_op(b, OP_INSERTVALUE, whole->type, one_position(b, position),
                         LIST(Value *, whole, part))
                    ->value;
    Value *lane = build_int(b, b->ctx->i32, position);
    return &build_op(b, OP_INSERTELEMENT, whole->type, NULL, LIST(Value *, whole, part, lane))
                ->value;
}

Value *build_composite(Builder *b, Type *type, Value *const *parts) {
    uint32_t count = (uint32_t)type_part_count(type), constants = 0;
    while (constants < count && value_as_constant(parts[constants]))
        constants++;
    if (constants == count)
        return &const_aggregate(b->ctx, type, (Attr *const *)parts)->value;
    Value *whole = build_poison(b, type);
    for (uint32_t i = 0; i < count; i++)
        whole = build_with_part(b, whole, i, parts[i]);
    return whole;
}

Value *build_lane(Builder *b, Value *value, uint32_t lane) {
    return type_is_vector(value->type) ? build_extract(b, value, lane) : value;
}

Value *build_from_lanes(Builder *b, Type *type, Value *const *lanes) {
    return type_is_vector(type) ? build_composite(b, type, lanes) : lanes[0];
}

Value *build_splat(Builder *b, Type *type, Value *value) {
    if (!type_is_vector(type))
        return value;
    if (value_as_constant(value))
        return &const_splat(b->ctx, type, value_as_constant(value))->value;
    ArenaMark mark = arena_mark(&b->ctx->scratch);
    Value *poison = build_poison(b, type);
    const int32_t *zeros = NEW_ARRAY(&b->ctx->scratch, int32_t, type->number);
    Value *splat =
        build_shuffle(b, build_with_part(b, poison, 0, value), poison, type_lanes(type), zeros);
    arena_rewind(&b->ctx->scratch, mark);
    return splat;
}

Value *build_shuffle(Builder *b, Value *first, Value *second, uint32_t count, const int32_t *mask) {
    return &build_op(b, OP_SHUFFLEVECTOR, type_vector(b->ctx, first->type->element, count),
                     attr_int_list(b->ctx, count, mask), LIST(Value *, first, second))
                ->value;
}

static Op *aligned(Builder *b, Op *op, Type *type, uint64_t alignment) {
    op_set_alignment(op,
                     alignment ? alignment : layout_alignment(&b->function->module->layout, type));
    return op;
}

Value *build_alloca(Builder *b, Type *type, uint64_t alignment) {
    Builder start = *b;
    start.block = function_body(b->function)->first;
    start.before = start.block->first;
    Value *one = build_int(b, b->ctx->i32, 1);
    Op *op = build_op(&start, OP_ALLOCA, b->ctx->pointers[SPACE_PRIVATE], type, 1, &one);
    return &aligned(b, op, type, alignment)->value;
}

Op *build_load(Builder *b, Type *type, Value *pointer, uint64_t alignment) {
    return aligned(b, build_op(b, OP_LOAD, type, NULL, 1, &pointer), type, alignment);
}

Op *build_store(Builder *b, Value *value, Value *pointer, uint64_t alignment) {
    Op *op = build_op(b, OP_STORE, b->ctx->void_type, NULL, LIST(Value *, value, pointer));
    return aligned(b, op, value->type, alignment);
}

Op *build_full_fence(Builder *b, Attr *scope) {
    Op *fence = op_create(b->ctx, OP_FENCE, b->ctx->void_type, 0, NULL);
    fence->ordering = ORDERING_SEQ_CST;
    fence->scope = scope;
    return build_insert(b, fence);
}

Value *build_offset(Builder *b, Value *pointer, Type *element, Value *index) {
    if (value_as_constant(index) && const_is_zero(value_as_constant(index)))
        return pointer;
    return &build_op(b, OP_GEP, pointer->type, element, LIST(Value *, pointer, index))->value;
}

Value *build_byte_offset(Builder *b, Value *pointer, uint64_t bytes) {
    uint32_t bits = layout_index_bits(&b->function->module->layout, pointer->type->number);
    return build_offset(b, pointer, b->ctx->i8, build_int(b, type_integer(b->ctx, bits), bytes));
}

Op *build_call(Builder *b, Symbol *callee, uint32_t count, Value *const *args) {
    Op *op = op_create(b->ctx, OP_CALL, callee->value_type->element, count + 1, NULL);
    use_set(&op->operands[0], symbol_value(callee));
    for (uint32_t i = 0; i < count; i++)
        use_set(&op->operands[i + 1], args[i]);
    op->function_type = callee->value_type;
    op_extra(op)->convention = callee->convention;
    return build_insert(b, op);
}

Op *build_spirv(Builder *b, uint32_t opcode, Type *type, uint32_t count, Value *const *operands) {
    Op *op = build_op(b, OP_SPIRV, type, NULL, count, operands);
    op->instruction = (uint16_t)opcode;
    return op;
}

Op *build_extended(Builder *b, uint32_t instruction, Type *type, uint32_t count,
                   Value *const *operands) {
    Op *op = build_op(b, OP_EXTENDED, type, NULL, count, operands);
    op->instruction = (uint16_t)instruction;
    return op;
}

Value *build_system_value(Builder *b, uint32_t which, Type *type) {
    Op *op = build_op(b, OP_SYSTEM_VALUE, type, NULL, 0, NULL);
    op->instruction = (uint16_t)which;
    return &op->value;
}

Block *build_block(Builder *b) {
    return block_split(b->ctx, b->block, NULL);
}

Value *build_block_arg(Builder *b, Block *block, Type *type) {
    Argument *arg = block_add_arg(b->ctx, block, type);
    arg->index = b->function->value_count++;
    b->function->traits |= type_traits(b->ctx, type);
    return &arg->value;
}

Block *build_split(Builder *b) {
    Block *rest = block_split(b->ctx, b->block, b->before);
    b->before = NULL;
    return rest;
}

Op *build_branch(Builder *b, Block *target, uint32_t count, Value *const *args) {
    Op *op = op_create(b->ctx, OP_BR, b->ctx->void_type, 0, NULL);
    op_add_edges(b->ctx, op, 1);
    edge_set_target(op_edge(op, 0), target);
    for (uint32_t i = 0; i < count; i++)
        edge_add_arg(b->ctx, op_edge(op, 0), args[i]);
    return build_insert(b, op);
}

Op *build_cond_branch(Builder *b, Value *condition, Block *if_true, Block *if_false) {
    Op *op = build_op(b, OP_COND_BR, b->ctx->void_type, NULL, 1, &condition);
    op_add_edges(b->ctx, op, 2);
    edge_set_target(op_edge(op, 0), if_true);
    edge_set_target(op_edge(op, 1), if_false);
    return op;
}

Op *build_return(Builder *b, Value *value) {
    return build_op(b, OP_RET, b->ctx->void_type, NULL, value != NULL, &value);
}
