// Barriers, fences, and both generations of OpenCL C's atomics.
#include "spirv/builtins/call.h"

// ---- OpenCL C's flags, scopes and orders as SPIR-V's. Any of them may be a variable.

enum { FIELD_BITS = 5 };
#define FIELD(position, value) ((uint32_t)(value) << FIELD_BITS * (position))

// The field of `table` at this position.
static Operand translate(Call *c, Operand position, uint32_t table) {
    expect(c, position.type == c->ctx->i32);
    const Attr *number = as_number(position);
    if (number && number->number >= 32 / FIELD_BITS)
        fail_call(c, "is given an unknown memory order or scope");
    if (number)
        return word(c, table >> FIELD_BITS * number->number & low_bits_mask(FIELD_BITS));
    Operand shift = binary_constant(c, SpvOpIMul, position, FIELD_BITS);
    Operand field = binary(c, SpvOpShiftRightLogical, word(c, table), shift);
    return binary_constant(c, SpvOpBitwiseAnd, field, low_bits_mask(FIELD_BITS));
}

static Operand translate_scope(Call *c, Operand scope) {
    return translate(c, scope,
                     FIELD(0, SpvScopeInvocation) | FIELD(1, SpvScopeWorkgroup) |
                         FIELD(2, SpvScopeDevice) | FIELD(3, SpvScopeCrossDevice) |
                         FIELD(4, SpvScopeSubgroup));
}

static Operand translate_order(Call *c, Operand order) {
    return translate(c, order,
                     FIELD(1, SpvMemorySemanticsAcquireMask) |
                         FIELD(2, SpvMemorySemanticsAcquireMask) |
                         FIELD(3, SpvMemorySemanticsReleaseMask) |
                         FIELD(4, SpvMemorySemanticsAcquireReleaseMask) |
                         FIELD(5, SpvMemorySemanticsSequentiallyConsistentMask));
}

static Operand combine(Call *c, Operand left, Operand right) {
    if (as_number(left) && as_number(right))
        return word(c, (uint32_t)(as_number(left)->number | as_number(right)->number));
    return binary(c, SpvOpBitwiseOr, left, right);
}

// The flags for local and global memory move up by 8 bits, and that for images by 9.
static Operand fence_semantics(Call *c, Operand flags, Operand order) {
    expect(c, flags.type == c->ctx->i32);
    const Attr *number = as_number(flags);
    if (number)
        return combine(c, word(c, (number->number & 3) << 8 | (number->number & 4) << 9), order);
    Operand buffers = binary_constant(c, SpvOpBitwiseAnd, flags, 3);
    buffers = binary_constant(c, SpvOpShiftLeftLogical, buffers, 8);
    Operand images = binary_constant(c, SpvOpBitwiseAnd, flags, 4);
    images = binary_constant(c, SpvOpShiftLeftLogical, images, 9);
    return combine(c, combine(c, buffers, images), order);
}

// ---- Barriers and fences

Operand call_barrier(Call *c) {
    expect(c, c->count == 1 || c->count == 2);
    Operand group = word(c, c->builtin->detail);
    Operand scope = c->count == 2 ? translate_scope(c, c->args[1]) : group;
    Operand order = word(c, SpvMemorySemanticsSequentiallyConsistentMask);
    return emit_checked(c, SpvOpControlBarrier, c->result,
                        OPERANDS(group, scope, fence_semantics(c, c->args[0], order)));
}

Operand call_fence(Call *c) {
    expect(c, c->count == 1);
    uint32_t order = target_has(c->e->target, MEMORY_SCOPES)
                         ? c->builtin->detail
                         : SpvMemorySemanticsSequentiallyConsistentMask;
    Operand semantics = fence_semantics(c, c->args[0], word(c, order));
    return emit_checked(c, SpvOpMemoryBarrier, c->result,
                        OPERANDS(word(c, SpvScopeWorkgroup), semantics));
}

Operand call_work_item_fence(Call *c) {
    expect(c, c->count == 3);
    Operand semantics = fence_semantics(c, c->args[0], translate_order(c, c->args[1]));
    return emit_checked(c, SpvOpMemoryBarrier, c->result,
                        OPERANDS(translate_scope(c, c->args[2]), semantics));
}

// ---- The atomics of OpenCL 1, which order nothing

Operand call_old_atomic(Call *c) {
    SpvOp opcode = chosen_code(c);
    expect(c, c->count > 0);
    if (opcode == SpvOpAtomicCompareExchange) {
        expect(c, c->count == 3);
        Operand comparator = c->args[1];
        c->args[1] = c->args[2];
        c->args[2] = comparator;
        insert_argument(c, 1, word(c, 0));
    }
    bool is_local =
        c->args[0].type == c->ctx->pointers[SPACE_LOCAL] && target_has(c->e->target, MEMORY_SCOPES);
    insert_argument(c, 1, word(c, 0));
    insert_argument(c, 1, word(c, is_local ? SpvScopeWorkgroup : SpvScopeDevice));
    return pass_to(c, opcode);
}

// ---- The atomics of OpenCL 2

typedef struct Synchronisation {
    Operand scope, semantics[2];
} Synchronisation;

// An atomic orders the memory that its object is in.
static uint32_t memory_of(Call *c, Operand pointer) {
    if (pointer.type == c->ctx->pointers[SPACE_LOCAL])
        return SpvMemorySemanticsWorkgroupMemoryMask;
    if (pointer.type == c->ctx->pointers[SPACE_GENERIC])
        return SpvMemorySemanticsWorkgroupMemoryMask | SpvMemorySemanticsCrossWorkgroupMemoryMask;
    return SpvMemorySemanticsCrossWorkgroupMemoryMask;
}

// Removes the orders and the scope that follow the first `count` arguments, if they are there.
static Synchronisation take_synchronisation(Call *c, uint32_t count, uint32_t orders) {
    bool is_explicit = c->builtin->suffixes & TAKES_EXPLICIT;
    bool has_scope = is_explicit && c->count == count + orders + 1;
    expect(c, has_scope || c->count == count + (is_explicit ? orders : 0));
    Synchronisation result = {.scope = has_scope ? translate_scope(c, c->args[c->count - 1])
                                                 : word(c, SpvScopeDevice)};
    for (uint32_t i = 0; i < orders; i++) {
        Operand order = is_explicit ? translate_order(c, c->args[count + i])
                                    : word(c, SpvMemorySemanticsSequentiallyConsistentMask);
        bool is_relaxed = as_number(order) && as_number(order)->number == 0;
        result.semantics[i] =
            is_relaxed ? order : combine(c, order, word(c, memory_of(c, c->args[0])));
    }
    c->count = count;
    return result;
}

static Type *bits_type(Call *c, Type *type) {
    expect(c, (type_is_float(type) || type_is_integer(type)) && type_scalar_bits(type) >= 32);
    return type_integer(c->ctx, type_scalar_bits(type));
}

static void branch(Call *c, Label *target) {
    emit_void(c->e, SpvOpBranch, WORDS(target->id));
    label_begin(c->e, target, NULL);
}

// Goes on in `next`, which is one of the targets.
static void branch_if(Call *c, Operand condition, Label *if_true, Label *if_false, Label *next) {
    emit_void(c->e, SpvOpBranchConditional, WORDS(condition.id, if_true->id, if_false->id));
    label_begin(c->e, next, NULL);
}

// Without its extension, an atomic on a float is a loop that exchanges the float's bits.
static Operand emit_float_loop(Call *c, SpvOp opcode, Synchronisation sync, Operand value) {
    Type *bits = bits_type(c, c->result);
    Operand pointer = atomic_pointer_to(c, c->args[0], bits), relaxed = word(c, 0);
    Label *loop = label_create(c->e, NULL), *done = label_create(c->e, NULL);
    branch(c, loop);
    Operand before = emit_checked(c, SpvOpAtomicLoad, bits, OPERANDS(pointer, sync.scope, relaxed));
    Operand old = reinterpret(c, before, c->result);
    Operand updated =
        opcode == SpvOpAtomicFAddEXT
            ? binary(c, SpvOpFAdd, old, value)
            : compute_extended(c, opcode == SpvOpAtomicFMinEXT ? OpenCLstd_Fmin : OpenCLstd_Fmax,
                               c->result, OPERANDS(old, value));
    Operand seen = emit_checked(c, SpvOpAtomicCompareExchange, bits,
                                OPERANDS(pointer, sync.scope, sync.semantics[0], relaxed,
                                         reinterpret(c, updated, bits), before));
    branch_if(c, compute(c, SpvOpIEqual, c->ctx->i1, OPERANDS(seen, before)), done, loop, done);
    return old;
}

static Operand emit_float_atomic(Call *c, SpvOp opcode, Synchronisation sync) {
    Operand value = c->args[1];
    expect(c, value.type == c->result && type_is_float(value.type));
    if (c->builtin->codes[FOR_SIGNED] == SpvOpAtomicISub)
        value = compute(c, SpvOpFNegate, value.type, OPERANDS(value));
    Extension extension = opcode == SpvOpAtomicFAddEXT ? SPV_EXT_shader_atomic_float_add
                                                       : SPV_EXT_shader_atomic_float_min_max;
    if (value.type != c->ctx->f16 && !target_allows(c->e->target, extension))
        return emit_float_loop(c, opcode, sync, value);
    return emit_checked(c, opcode, c->result,
                        OPERANDS(c->args[0], sync.scope, sync.semantics[0], value));
}

Operand call_atomic(Call *c) {
    SpvOp opcode = chosen_code(c);
    bool has_value = opcode != SpvOpAtomicLoad && opcode != SpvOpAtomicFlagTestAndSet &&
                     opcode != SpvOpAtomicFlagClear;
    Synchronisation sync = take_synchronisation(c, 1U + has_value, 1);
    if (opcode == c->builtin->codes[FOR_FLOAT])
        return emit_float_atomic(c, opcode, sync);
    insert_argument(c, 1, sync.scope);
    insert_argument(c, 2, sync.semantics[0]);
    return pass_to(c, opcode);
}

Operand call_atomic_init(Call *c) {
    expect(c, c->count == 2 && holds_numbers(c->args[1].type));
    Operand pointer = writable_pointer_to(c, c->args[0], c->args[1].type);
    return compute(c, SpvOpStore, c->ctx->void_type, OPERANDS(pointer, c->args[1]));
}

Operand call_compare_exchange(Call *c) {
    Synchronisation sync = take_synchronisation(c, 3, 2);
    Type *bits = bits_type(c, c->args[2].type);
    Operand desired = reinterpret(c, c->args[2], bits);
    Operand slot = writable_pointer_to(c, c->args[1], bits);
    Operand expected = compute(c, SpvOpLoad, bits, OPERANDS(slot));
    Operand seen = emit_checked(
        c, SpvOpAtomicCompareExchange, bits,
        OPERANDS(c->args[0], sync.scope, sync.semantics[0], sync.semantics[1], desired, expected));
    Operand succeeded = compute(c, SpvOpIEqual, c->ctx->i1, OPERANDS(seen, expected));
    // After a success, others may own the slot already, unless it is private.
    Label *done = NULL;
    if (strip_casts(c->args[1].value)->type != c->ctx->pointers[SPACE_PRIVATE]) {
        Label *failed = label_create(c->e, NULL);
        done = label_create(c->e, NULL);
        branch_if(c, succeeded, done, failed, failed);
    }
    compute(c, SpvOpStore, c->ctx->void_type, OPERANDS(slot, seen));
    if (done)
        branch(c, done);
    return from_truth(c, succeeded, c->result);
}
