// Turns the llvm.spv.* intrinsics that are only arithmetic or accesses into ordinary operations, so
// that the later passes treat them like any others.
#include "lower/logical/references.h"

static const uint8_t extended_instructions[INTRINSIC_COUNT] = {
    [INTRINSIC_spv_cross] = GLSLstd450Cross,
    [INTRINSIC_spv_distance] = GLSLstd450Distance,
    [INTRINSIC_spv_faceforward] = GLSLstd450FaceForward,
    [INTRINSIC_spv_frac] = GLSLstd450Fract,
    [INTRINSIC_spv_length] = GLSLstd450Length,
    [INTRINSIC_spv_normalize] = GLSLstd450Normalize,
    [INTRINSIC_spv_reflect] = GLSLstd450Reflect,
    [INTRINSIC_spv_refract] = GLSLstd450Refract,
};

static bool is_geometric(uint32_t instruction) {
    return instruction >= GLSLstd450Length && instruction <= GLSLstd450Refract;
}

static Value *extended(Builder *b, const Op *call, uint32_t instruction) {
    Value *args[3];
    uint32_t count = call_arg_count(call);
    for (uint32_t i = 0; i < count; i++)
        args[i] = call_arg(call, i);
    Type *type = args[0]->type;
    if (instruction == GLSLstd450Cross && type_lanes(type) != 3)
        fail_at(b->ctx, call, "llvm.spv.cross takes vectors of three elements");
    if (is_geometric(instruction) && type_lanes(type) > 4)
        return NULL;
    return &build_extended(b, instruction, call->type, count, args)->value;
}

// FindILsb, FindUMsb and FindSMsb take 32 bits, and give -1 if they find nothing.
static Value *find_bit(Builder *b, Value *value, Type *type, uint32_t instruction) {
    uint32_t bits = type_scalar_bits(value->type);
    bool is_signed = instruction == GLSLstd450FindSMsb;
    if (bits <= 32)
        return &build_extended(b, instruction, type,
                               LIST(Value *, build_resize(b, value, type, is_signed)))
                    ->value;
    if (bits > 64)
        fail_at(b->ctx, b->before, "a search for a bit takes integers of at most 64 bits");
    if (is_signed) {
        value = build_binary(b, OP_XOR, value, build_binary_int(b, OP_ASHR, value, bits - 1));
        instruction = GLSLstd450FindUMsb;
    }
    Value *low = find_bit(b, build_resize(b, value, type, false), type, instruction);
    Value *high = build_resize(b, build_binary_int(b, OP_LSHR, value, 32), type, false);
    high = build_binary_int(b, OP_OR, find_bit(b, high, type, instruction), 32);
    Value *first = instruction == GLSLstd450FindILsb ? low : high;
    return build_select(b, build_compare(b, ICMP_SLT, first, build_zero(b, type)),
                        first == low ? high : low, first);
}

static Value *sign(Builder *b, Value *value, Type *type) {
    bool is_float = type_is_float(type_scalar(value->type));
    if (type_is_bool(type_scalar(value->type)))
        return build_resize(b, value, type, true);
    Value *unit =
        &build_extended(b, is_float ? GLSLstd450FSign : GLSLstd450SSign, value->type, 1, &value)
             ->value;
    return is_float ? build_cast(b, OP_FPTOSI, unit, type) : build_resize(b, unit, type, true);
}

static Value *byte_of(Builder *b, Value *word, uint32_t position, bool is_signed) {
    return build_binary_int(b, is_signed ? OP_ASHR : OP_LSHR,
                            build_binary_int(b, OP_SHL, word, 24 - 8 * position), 24);
}

// The sum comes first, though it comes last in HLSL.
static Value *add_dot_of_bytes(Builder *b, const Op *call, bool is_signed) {
    Value *sum = call_arg(call, 0);
    for (uint32_t i = 0; i < 4; i++) {
        Value *left = byte_of(b, call_arg(call, 1), i, is_signed);
        Value *right = byte_of(b, call_arg(call, 2), i, is_signed);
        sum = build_binary(b, OP_ADD, sum, build_binary(b, OP_MUL, left, right));
    }
    return sum;
}

static Value *convert_halves(Builder *b, const Op *call, uint32_t instruction) {
    Type *pair = type_vector(b->ctx, b->ctx->f32, 2), *from = call_arg(call, 0)->type;
    if (instruction == GLSLstd450PackHalf2x16 ? from != pair || call->type != b->ctx->i32
                                              : call->type != pair)
        fail_at(b->ctx, call, "two halves convert only between i32 and <2 x float>");
    return extended(b, call, instruction);
}

static Value *update(Builder *b, AtomicOp kind, Value *pointer, Value *value) {
    Op *op = op_create(b->ctx, OP_ATOMICRMW, value->type, LIST(Value *, pointer, value));
    op->mode = kind;
    op->ordering = ORDERING_MONOTONIC;
    op_set_alignment(op, type_scalar_bits(value->type) / 8);
    if (pointer->type->number == SPACE_LOCAL)
        op->scope = attr_string(b->ctx, STR("workgroup"));
    return &build_insert(b, op)->value;
}

// Without an index, to the start of the resource.
static Value *resource_pointer(Builder *b, Value *handle, Value *index) {
    Module *module = b->function->module;
    Type *types[] = {type_pointer(b->ctx, SPACE_STORAGE_BUFFER), handle->type};
    Symbol *getter = intrinsic_declare(
        module, index ? INTRINSIC_spv_resource_getpointer : INTRINSIC_spv_resource_getbasepointer,
        2, types);
    return &build_call(b, getter, index ? 2 : 1, (Value *[]){handle, index})->value;
}

// It gives the element to use: the count before an increment, or after a decrement.
static Value *update_counter(Builder *b, const Op *call) {
    Value *step = build_resize(b, call_arg(call, 1), b->ctx->i32, true);
    Value *old = update(b, ATOMIC_ADD, resource_pointer(b, call_arg(call, 0), NULL), step);
    const Attr *known = value_as(step, ATTR_INTEGER);
    if (known && const_signed_value(known) >= 0)
        return old;
    Value *lower = build_binary(b, OP_ADD, old, step);
    return known ? lower
                 : build_select(b, build_compare(b, ICMP_SLT, step, build_zero(b, step->type)),
                                lower, old);
}

// Null if the call is to stay.
static Value *replacement(Builder *b, const Op *call, uint32_t id) {
    Value *first = call_arg_count(call) ? call_arg(call, 0) : NULL;
    switch (id) {
    case INTRINSIC_spv_saturate:
        return &build_extended(
                    b, GLSLstd450NClamp, call->type,
                    LIST(Value *, first, build_zero(b, call->type), build_float(b, call->type, 1)))
                    ->value;
    case INTRINSIC_spv_fdot:
        if (type_lanes(first->type) < 2 || type_lanes(first->type) > 4)
            return NULL;
        return &build_spirv(b, SpvOpDot, call->type, LIST(Value *, first, call_arg(call, 1)))
                    ->value;
    case INTRINSIC_spv_sign:
        return sign(b, build_native_number(b, call, first, true), call->type);
    case INTRINSIC_spv_firstbitlow:
        return find_bit(b, first, call->type, GLSLstd450FindILsb);
    case INTRINSIC_spv_firstbituhigh:
        return find_bit(b, first, call->type, GLSLstd450FindUMsb);
    case INTRINSIC_spv_firstbitshigh:
        return find_bit(b, first, call->type, GLSLstd450FindSMsb);
    case INTRINSIC_spv_dot4add_i8packed:
    case INTRINSIC_spv_dot4add_u8packed:
        return add_dot_of_bytes(b, call, id == INTRINSIC_spv_dot4add_i8packed);
    case INTRINSIC_spv_packhalf2x16:
        return convert_halves(b, call, GLSLstd450PackHalf2x16);
    case INTRINSIC_spv_unpackhalf2x16:
        return convert_halves(b, call, GLSLstd450UnpackHalf2x16);
    case INTRINSIC_spv_interlocked_add:
    case INTRINSIC_spv_interlocked_or:
        return update(b, id == INTRINSIC_spv_interlocked_or ? ATOMIC_OR : ATOMIC_ADD, first,
                      call_arg(call, 1));
    case INTRINSIC_spv_resource_updatecounter:
        return update_counter(b, call);
    case INTRINSIC_spv_resource_load_typedbuffer:
        return &build_load(b, call->type, resource_pointer(b, first, call_arg(call, 1)), 1)->value;
    case INTRINSIC_spv_resource_store_typedbuffer:
        return &build_store(b, call_arg(call, 2), resource_pointer(b, first, call_arg(call, 1)), 1)
                    ->value;
    default:
        return extended_instructions[id] ? extended(b, call, extended_instructions[id]) : NULL;
    }
}

void simplify_shader_intrinsic(Symbol *function, Op *call) {
    uint32_t id = called_intrinsic(call);
    Builder b = builder_before(function, call);
    b.fast_math = call->flags;
    Value *value = id < INTRINSIC_COUNT ? replacement(&b, call, id) : NULL;
    if (value)
        op_replace(b.ctx, call, value);
}
