// Small checks and steps, from which the handlers of builtins are made.
#include "lower/builtins/call.h"

// ---- Checks

void fail_call(Call *c, const char *problem) {
    fail_at(c->ctx, c->x->op, "builtin '%.*s' %s", STR_ARG(c->builtin->name), problem);
}

void fail_signature(Call *c) {
    fail_at(c->ctx, c->x->op, "builtin '%.*s' has no form of type %s", STR_ARG(c->builtin->name),
            type_text(c->ctx, c->x->op->function_type));
}

bool holds_integers(Type *type) {
    return type_is_integer(type_scalar(type)) && !type_is_bool(type_scalar(type));
}

bool holds_floats(Type *type) {
    return type_is_float(type_scalar(type));
}

bool holds_bfloats(Type *type) {
    return type_scalar(type)->kind == TYPE_BFLOAT;
}

bool holds_numbers(Type *type) {
    return holds_integers(type) || holds_floats(type);
}

bool is_scalar_integer(Type *type) {
    return type_is_integer(type) && !type_is_bool(type);
}

NumberKind kind_of_argument(Call *c, uint32_t position) {
    expect(c, position < c->count);
    Type *type = c->args[position]->type;
    if (holds_floats(type_is_pointer(type) ? c->result : type))
        return NUMBER_FLOAT;
    bool is_listed = position < c->builtin->param_count;
    return is_listed && c->builtin->params[position].is_unsigned ? NUMBER_UNSIGNED : NUMBER_SIGNED;
}

uint32_t expect_constant(Call *c, Value *value) {
    const Attr *number = value_as(value, ATTR_INTEGER);
    if (!number || number->number > UINT32_MAX)
        fail_call(c, "has an argument that must be a constant 32-bit integer, and is not");
    return (uint32_t)number->number;
}

uint32_t chosen_code(Call *c) {
    const uint16_t *codes = c->builtin->codes;
    if (!codes[NUMBER_UNSIGNED])
        return codes[0];
    NumberKind kind = kind_of_argument(c, 0);
    return codes[kind] ? codes[kind] : codes[0];
}

// ---- Values

Value *word(Call *c, uint32_t number) {
    return build_int(c->b, c->ctx->i32, number);
}

Value *literal(Call *c, uint32_t number) {
    return &const_literal(c->ctx, number)->value;
}

Type *size_type(Call *c) {
    return type_integer(c->ctx, c->target->pointer_bits);
}

Value *to_size(Call *c, Value *integer) {
    expect(c, is_scalar_integer(integer->type));
    return build_resize(c->b, integer, size_type(c), false);
}

Type *with_lanes(Call *c, Type *element, uint32_t lanes) {
    return lanes == 1 ? element : type_vector(c->ctx, element, lanes);
}

void insert_argument(Call *c, uint32_t position, Value *value) {
    expect(c, position <= c->count);
    memmove(&c->args[position + 1], &c->args[position], (c->count++ - position) * sizeof(Value *));
    c->args[position] = value;
}

Value *first_lanes(Call *c, Value *value, uint32_t count) {
    expect(c, count <= MIN(type_lanes(value->type), 4));
    if (count == type_lanes(value->type))
        return value;
    if (count == 1)
        return build_lane(c->b, value, 0);
    return build_shuffle(c->b, value, value, count, (int32_t[]){0, 1, 2, 3});
}

Value *from_truth(Call *c, Value *truth, Type *type) {
    if (truth->type == type)
        return truth;
    expect(c, holds_integers(type) && type_lanes(type) == type_lanes(truth->type));
    return build_resize(c->b, truth, type, type_is_vector(type));
}

// The legaliser splits an instruction only lane by lane, and only for a vector's length.
static void expect_writable_types(Call *c, Type *result, uint32_t count, Value *const *operands) {
    for (uint32_t i = 0; i <= count; i++) {
        Type *type = i < count ? operands[i]->type : result;
        uint32_t traits = type_scalar_bits(type) ? type_traits(c->ctx, type) : 0;
        bool is_split = (traits & HAS_LONG_VECTOR) && !target_has(c->target, LONG_VECTORS);
        if ((traits & (target_odd_numbers(c->target) | HAS_ODD_VECTOR)) ||
            (is_split && type_lanes(type) != type_lanes(result)))
            fail_at(c->ctx, c->x->op,
                    "'%.*s' cannot be used with %s, which is no type of core SPIR-V%s",
                    STR_ARG(c->builtin->name), type_text(c->ctx, type),
                    traits & target_odd_numbers(c->target) & HAS_BFLOAT ? NOTE
                        "allow it with --spirv-ext=+SPV_KHR_bfloat16"
                                                                        : "");
    }
}

Value *build_instruction(Call *c, SpvOp opcode, Type *type, Type *pointee, uint32_t count,
                         Value *const *operands) {
    expect_writable_types(c, type, count, operands);
    Value **all = scratch_values(c->x, count + 1);
    copy_bytes(all, operands, count * sizeof(Value *));
    bool is_structured = target_has(c->target, STRUCTURED_FLOW);
    all[count] = is_structured ? convergence_token(c->x->op) : NULL;
    Op *op = op_create(c->ctx, OP_SPIRV, type, count + (all[count] != NULL), all);
    op->instruction = (uint16_t)opcode;
    op->element_type = pointee;
    op->flags = c->x->fast_math;
    if (is_structured && is_convergent(c->x->op))
        op->mode = INSTRUCTION_CONVERGES;
    return &build_insert(c->b, op)->value;
}

Value *build_opencl_instruction(Call *c, uint32_t instruction, Type *type, Type *pointee,
                                uint32_t count, Value *const *operands) {
    if (!target_has(c->target, OPENCL_INSTRUCTIONS))
        fail_call(c, "is not available for this target");
    expect_writable_types(c, type, count, operands);
    Op *op =
        build_op(c->b, pointee ? OP_EXTENDED_ACCESS : OP_EXTENDED, type, pointee, count, operands);
    op->instruction = (uint16_t)instruction;
    op->flags = c->x->fast_math;
    return &op->value;
}

// ---- Pointers

Value *writable_pointer(Call *c, Value *pointer) {
    expect(c, type_is_pointer(pointer->type) && !space_is_read_only(pointer->type->number));
    uint64_t space = pointer->type->number;
    if ((space == SPACE_DEVICE || space == SPACE_HOST) &&
        target_allows(c->target, SPV_INTEL_usm_storage_classes))
        return build_instruction(c, SpvOpPtrCastToCrossWorkgroupINTEL,
                                 c->ctx->pointers[SPACE_GLOBAL], c->ctx->i8, 1, &pointer);
    return pointer;
}

Value *generic_pointer(Call *c, Value *pointer) {
    return build_cast(c->b, OP_ADDRSPACECAST, writable_pointer(c, pointer),
                      c->ctx->pointers[SPACE_GENERIC]);
}

Value *with_pointee(Call *c, Value *pointer, Type *pointee) {
    expect(c, type_is_pointer(pointer->type));
    return build_instruction(c, SpvOpCopyObject, pointer->type, pointee, 1, &pointer);
}

static Type *written_pointee(Call *c, Value *pointer) {
    expect(c, type_is_pointer(pointer->type));
    for (uint32_t i = 0; i < MIN(c->builtin->param_count, call_arg_count(c->x->op)); i++) {
        const MangledType *param = &c->builtin->params[i];
        if (call_arg(c->x->op, i) == pointer && (param->pointee || param->is_users))
            return param->pointee;
    }
    const Op *maker = value_as_op(pointer);
    if (maker && (maker->code == OP_ALLOCA || (maker->code == OP_GEP && maker->operand_count == 2)))
        return maker->element_type;
    return value_as_symbol(pointer) ? value_as_symbol(pointer)->value_type : NULL;
}

// Those who ask only move or measure it, which the bits of a bfloat allow on every target.
Type *declared_pointee(Call *c, Value *pointer) {
    Type *type = written_pointee(c, pointer);
    return type && holds_bfloats(type) ? integers_like(c->x, type, 16) : type;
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
