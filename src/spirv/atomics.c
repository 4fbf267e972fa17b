// LLVM's atomic operations and fences, of the kinds that lowering leaves.
#include "spirv/core.h"

#include "spirv/builtins/grammar.h"

static const struct {
    char name[16];
    SpvScope scope;
} scopes[] = {
    {"singlethread", SpvScopeInvocation},
    {"work_item", SpvScopeInvocation},
    {"subgroup", SpvScopeSubgroup},
    {"sub_group", SpvScopeSubgroup},
    {"wavefront", SpvScopeSubgroup},
    {"workgroup", SpvScopeWorkgroup},
    {"work_group", SpvScopeWorkgroup},
    {"device", SpvScopeDevice},
    {"agent", SpvScopeDevice},
};

static const uint16_t updates[ATOMIC_OP_COUNT] = {
    [ATOMIC_XCHG] = SpvOpAtomicExchange, [ATOMIC_ADD] = SpvOpAtomicIAdd,
    [ATOMIC_SUB] = SpvOpAtomicISub,      [ATOMIC_AND] = SpvOpAtomicAnd,
    [ATOMIC_OR] = SpvOpAtomicOr,         [ATOMIC_XOR] = SpvOpAtomicXor,
    [ATOMIC_MAX] = SpvOpAtomicSMax,      [ATOMIC_MIN] = SpvOpAtomicSMin,
    [ATOMIC_UMAX] = SpvOpAtomicUMax,     [ATOMIC_UMIN] = SpvOpAtomicUMin,
    [ATOMIC_FADD] = SpvOpAtomicFAddEXT,  [ATOMIC_FMAX] = SpvOpAtomicFMaxEXT,
    [ATOMIC_FMIN] = SpvOpAtomicFMinEXT,
};

SpvOp atomic_update_opcode(AtomicOp update) {
    return updates[update];
}

static bool has_scope(const Emitter *e, SpvScope scope) {
    return scope == SpvScopeWorkgroup
               ? !e->has_graphics_stage
               : scope != SpvScopeInvocation || target_has(e->target, SEQUENTIAL_CONSISTENCY);
}

// Any other scope is taken as the widest, which is never wrong.
Id emit_atomic_scope(Emitter *e, const Op *op) {
    for (size_t i = 0; op->scope && i < COUNT_OF(scopes); i++)
        if (str_is(attr_str(op->scope), scopes[i].name) && has_scope(e, scopes[i].scope))
            return emit_u32(e, scopes[i].scope);
    return emit_u32(e, !target_has(e->target, SEQUENTIAL_CONSISTENCY) ? SpvScopeDevice
                                                                      : SpvScopeCrossDevice);
}

// LLVM's orderings hold for all memory.
Id emit_atomic_semantics(Emitter *e, Ordering ordering) {
    static const uint32_t orders[ORDERING_COUNT] = {
        [ORDERING_ACQUIRE] = SpvMemorySemanticsAcquireMask,
        [ORDERING_RELEASE] = SpvMemorySemanticsReleaseMask,
        [ORDERING_ACQ_REL] = SpvMemorySemanticsAcquireReleaseMask,
        [ORDERING_SEQ_CST] = SpvMemorySemanticsSequentiallyConsistentMask,
    };
    uint32_t memory = SpvMemorySemanticsWorkgroupMemoryMask |
                      (!target_has(e->target, SEQUENTIAL_CONSISTENCY)
                           ? SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsImageMemoryMask
                           : SpvMemorySemanticsCrossWorkgroupMemoryMask);
    return emit_u32(e, orders[ordering] ? orders[ordering] | memory : 0);
}

// Vulkan has no sequential consistency; `strongest` is the most that the operation can have there.
static Id semantics(Emitter *e, Ordering ordering, Ordering strongest) {
    bool weakens = ordering == ORDERING_SEQ_CST && !target_has(e->target, SEQUENTIAL_CONSISTENCY);
    return emit_atomic_semantics(e, weakens ? strongest : ordering);
}

static Id emit_update(Emitter *e, const Op *op, Id pointer, Id scope) {
    if (!updates[op->mode])
        fail_at(e->ctx, op, "SPIR-V has no atomic %s", atomic_op_names[op->mode]);
    require_for_atomic(e, updates[op->mode], op->type);
    Id order = semantics(e, op->ordering, ORDERING_ACQ_REL);
    Id value = emit_value(e, op_operand(op, 1));
    return emit(e, updates[op->mode], emit_type(e, op->type), WORDS(pointer, scope, order, value));
}

// SPIR-V wants success to be ordered at least as strongly as failure.
static Ordering success_ordering(const Op *op) {
    if (op->failure_ordering == ORDERING_ACQUIRE && op->ordering == ORDERING_RELEASE)
        return ORDERING_ACQ_REL;
    return MAX(op->ordering, op->failure_ordering);
}

static Id emit_compare_exchange(Emitter *e, const Op *op, Id pointer, Id scope) {
    Id success = semantics(e, success_ordering(op), ORDERING_ACQ_REL);
    Id failure = semantics(e, op->failure_ordering, ORDERING_ACQUIRE);
    Id expected = emit_value(e, op_operand(op, 1)), desired = emit_value(e, op_operand(op, 2));
    Id old = emit(e, SpvOpAtomicCompareExchange, emit_type(e, op->type->members[0]),
                  WORDS(pointer, scope, success, failure, desired, expected));
    Id exchanged = emit(e, SpvOpIEqual, emit_type(e, e->ctx->i1), WORDS(old, expected));
    return emit(e, SpvOpCompositeConstruct, emit_type(e, op->type), WORDS(old, exchanged));
}

void emit_atomic(Emitter *e, Op *op, Id pointer) {
    Id scope = emit_atomic_scope(e, op);
    if (op->code == OP_FENCE) {
        emit_void(e, SpvOpMemoryBarrier,
                  WORDS(scope, semantics(e, op->ordering, ORDERING_ACQ_REL)));
        return;
    }
    Type *type = op->code == OP_LOAD ? op->type : op_operand(op, op->code != OP_STORE)->type;
    if (type == e->ctx->i64)
        require_capability(&e->w, SpvCapabilityInt64Atomics);
    if (op->code == OP_STORE) {
        Id order = semantics(e, op->ordering, ORDERING_RELEASE);
        emit_void(e, SpvOpAtomicStore,
                  WORDS(pointer, scope, order, emit_value(e, op_operand(op, 0))));
    } else if (op->code == OP_LOAD) {
        Id order = semantics(e, op->ordering, ORDERING_ACQUIRE);
        define_value(e, &op->value,
                     emit(e, SpvOpAtomicLoad, emit_type(e, type), WORDS(pointer, scope, order)));
    } else {
        define_value(e, &op->value,
                     op->code == OP_CMPXCHG ? emit_compare_exchange(e, op, pointer, scope)
                                            : emit_update(e, op, pointer, scope));
    }
}
