// Small steps on typed operands, from which the handlers of builtins are made.
#include "spirv/builtins/call.h"

// ---- Checks

void fail_call(Call *c, const char *problem) {
    fail_at(c->ctx, c->e->w.op, "builtin '%.*s' %s", STR_ARG(c->builtin->name), problem);
}

void fail_signature(Call *c) {
    const Op *call = c->e->w.op;
    fail_at(c->ctx, call, "builtin '%.*s' has no form of type %s", STR_ARG(c->builtin->name),
            type_text(c->ctx, call->function_type));
}

bool holds_integers(Type *type) {
    return type_is_integer(type_scalar(type)) && !type_is_bool(type_scalar(type));
}

bool holds_floats(Type *type) {
    return type_is_float(type_scalar(type));
}

bool holds_numbers(Type *type) {
    return holds_integers(type) || holds_floats(type);
}

bool is_scalar_integer(Type *type) {
    return type_is_integer(type) && !type_is_bool(type);
}

bool is_unsigned(Operand operand) {
    return operand.mangled && operand.mangled->is_unsigned;
}

const Attr *as_number(Operand operand) {
    return operand.value ? value_as(operand.value, ATTR_INTEGER) : NULL;
}

uint32_t expect_constant(Call *c, Operand operand) {
    const Attr *number = as_number(operand);
    if (!number || number->number > UINT32_MAX)
        fail_call(c, "has an argument that must be a constant 32-bit integer, and is not");
    return (uint32_t)number->number;
}

uint32_t chosen_code(Call *c) {
    const uint16_t *codes = c->builtin->codes;
    if (!codes[FOR_UNSIGNED])
        return codes[0];
    expect(c, c->count > 0);
    Type *type = type_is_pointer(c->args[0].type) ? c->result : c->args[0].type;
    if (holds_floats(type) && codes[FOR_FLOAT])
        return codes[FOR_FLOAT];
    return codes[is_unsigned(c->args[0]) ? FOR_UNSIGNED : FOR_SIGNED];
}

// ---- Operands

Operand constant(Call *c, Type *type, uint64_t number) {
    return of_value(&const_int(c->ctx, type, number)->value);
}

Operand word(Call *c, uint32_t number) {
    return constant(c, c->ctx->i32, number);
}

Type *size_type(Call *c) {
    return c->e->target->pointer_bits == 32 ? c->ctx->i32 : c->ctx->i64;
}

Type *with_lanes(Call *c, Type *element, uint32_t lanes) {
    return lanes == 1 ? element : type_vector(c->ctx, element, lanes);
}

Id id_of(Call *c, Operand operand) {
    return operand.value ? emit_value(c->e, operand.value) : operand.id;
}

void insert_argument(Call *c, uint32_t position, Operand operand) {
    expect(c, position <= c->count);
    memmove(&c->args[position + 1], &c->args[position], (c->count++ - position) * sizeof operand);
    c->args[position] = operand;
}

static const Id *ids_of(Call *c, uint32_t count, const Operand *operands) {
    Id *ids = arena_alloc_raw(c->e->local, count * sizeof(Id));
    for (uint32_t i = 0; i < count; i++)
        ids[i] = id_of(c, operands[i]);
    return ids;
}

static Id result_type(Call *c, Type *type) {
    return type_is_pointer(type) ? emit_pointer_type(c->e, type, c->pointee)
                                 : emit_type(c->e, type);
}

Operand compute(Call *c, SpvOp opcode, Type *type, uint32_t count, const Operand *operands) {
    const Id *ids = ids_of(c, count, operands);
    if (type->kind != TYPE_VOID)
        return of_id(type, emit(c->e, opcode, result_type(c, type), count, ids));
    emit_void(c->e, opcode, count, ids);
    return of_id(type, 0);
}

Operand compute_extended(Call *c, uint32_t instruction, Type *type, uint32_t count,
                         const Operand *operands) {
    const Id *ids = ids_of(c, count, operands);
    return of_id(type, emit_extended(c->e, instruction, emit_type(c->e, type), count, ids));
}

Operand binary(Call *c, SpvOp opcode, Operand left, Operand right) {
    return compute(c, opcode, left.type, OPERANDS(left, right));
}

Operand binary_constant(Call *c, SpvOp opcode, Operand left, uint64_t right) {
    return binary(c, opcode, left, constant(c, left.type, right));
}

Operand compare(Call *c, SpvOp opcode, Operand left, uint64_t right) {
    return compute(c, opcode, type_shaped_like(c->ctx, left.type, c->ctx->i1),
                   OPERANDS(left, constant(c, left.type, right)));
}

Operand choose(Call *c, Operand condition, Operand if_true, Operand if_false) {
    condition = splat(c, condition, type_shaped_like(c->ctx, if_true.type, c->ctx->i1));
    return compute(c, SpvOpSelect, if_true.type, OPERANDS(condition, if_true, if_false));
}

Operand resize(Call *c, Operand integer, Type *type, bool is_signed) {
    const Attr *number = as_number(integer);
    if (integer.type == type)
        return integer;
    if (number)
        return constant(c, type, is_signed ? (uint64_t)const_signed_value(number) : number->number);
    return compute(c, is_signed ? SpvOpSConvert : SpvOpUConvert, type, OPERANDS(integer));
}

Operand reinterpret(Call *c, Operand operand, Type *type) {
    return operand.type == type ? operand : compute(c, SpvOpBitcast, type, OPERANDS(operand));
}

Operand splat(Call *c, Operand operand, Type *type) {
    if (operand.type == type)
        return operand;
    if (operand.value &&
        (value_as(operand.value, ATTR_INTEGER) || value_as(operand.value, ATTR_FLOAT)))
        return of_value(&const_splat(c->ctx, type, value_as_constant(operand.value))->value);
    return of_id(type, emit_splat(c->e, type, id_of(c, operand)));
}

Operand lane(Call *c, Operand operand, uint32_t position) {
    if (!type_is_vector(operand.type))
        return operand;
    return compute(c, SpvOpCompositeExtract, operand.type->element,
                   OPERANDS(operand, literal(position)));
}

Operand first_lanes(Call *c, Operand operand, uint32_t count) {
    expect(c, count <= MIN(type_lanes(operand.type), 4));
    if (count == type_lanes(operand.type))
        return operand;
    if (count == 1)
        return lane(c, operand, 0);
    const Operand operands[] = {operand, operand, literal(0), literal(1), literal(2), literal(3)};
    return compute(c, SpvOpVectorShuffle, with_lanes(c, operand.type->element, count), 2 + count,
                   operands);
}

Operand from_truth(Call *c, Operand truth, Type *type) {
    if (truth.type == type)
        return truth;
    expect(c, holds_integers(type) && type_lanes(type) == type_lanes(truth.type));
    return of_id(type, emit_from_bool(c->e, id_of(c, truth), type, type_is_vector(type)));
}

// ---- Pointers

Operand pointer_to(Call *c, Operand pointer, Type *pointee) {
    expect(c, type_is_pointer(pointer.type));
    return pointer.value ? of_id(pointer.type, emit_pointer(c->e, pointer.value, pointee))
                         : pointer;
}

Operand writable_pointer_to(Call *c, Operand pointer, Type *pointee) {
    expect(c, type_is_pointer(pointer.type));
    SpvStorageClass storage = storage_class(c->e, pointer.type->number);
    if (storage == SpvStorageClassDeviceOnlyINTEL || storage == SpvStorageClassHostOnlyINTEL) {
        pointer = pointer_to(c, pointer, pointee);
        c->pointee = pointee;
        return compute(c, SpvOpPtrCastToCrossWorkgroupINTEL, c->ctx->pointers[SPACE_GLOBAL],
                       OPERANDS(pointer));
    }
    expect(c, storage == SpvStorageClassFunction || storage == SpvStorageClassCrossWorkgroup ||
                  storage == SpvStorageClassWorkgroup || storage == SpvStorageClassGeneric);
    return pointer_to(c, pointer, pointee);
}

Operand atomic_pointer_to(Call *c, Operand pointer, Type *pointee) {
    Value *origin = pointer.value ? strip_casts(pointer.value) : NULL;
    if (origin && pointer.type == c->ctx->pointers[SPACE_GENERIC] &&
        (origin->type == c->ctx->pointers[SPACE_GLOBAL] ||
         origin->type == c->ctx->pointers[SPACE_LOCAL]))
        pointer = of_value(origin);
    return writable_pointer_to(c, pointer, pointee);
}

Operand generic_pointer_to(Call *c, Operand pointer, Type *pointee) {
    pointer = writable_pointer_to(c, pointer, pointee);
    if (pointer.type->number == SPACE_GENERIC)
        return pointer;
    c->pointee = pointee;
    return compute(c, SpvOpPtrCastToGeneric, c->ctx->pointers[SPACE_GENERIC], OPERANDS(pointer));
}

Type *declared_pointee(Call *c, Operand pointer) {
    expect(c, type_is_pointer(pointer.type));
    return pointer.mangled && pointer.mangled->pointee ? pointer.mangled->pointee
                                                       : pointee_of(c->e, pointer.value);
}

static bool keeps_address(const Op *op) {
    if (op->code != OP_GEP)
        return op->code == OP_ADDRSPACECAST || op->code == OP_BITCAST;
    for (uint32_t i = 1; i < op->operand_count; i++) {
        const Attr *index = value_as_constant(op_operand(op, i));
        if (!index || !const_is_zero(index))
            return false;
    }
    return true;
}

Value *strip_casts(Value *pointer) {
    // The limit keeps the cost of a call constant.
    for (int steps = 0; steps < 8; steps++) {
        const Op *op = value_as_op(pointer);
        if (!op || !keeps_address(op))
            break;
        pointer = op_operand(op, 0);
    }
    return pointer;
}
