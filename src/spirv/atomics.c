// LLVM's atomic operations, of the kinds that lowering leaves.
#include "ir/access.h"
#include "spirv/core.h"

#include "target/scopes.h"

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

Id emit_atomic_scope(Emitter *e, const Op *op) {
    return emit_u32(e, scope_of_name(op->scope));
}

// LLVM's orderings hold for all memory.
Id emit_atomic_semantics(Emitter *e, Ordering ordering) {
    uint32_t order = semantics_of_ordering(ordering);
    return emit_u32(e, order ? order | e->target->platform->ordered_memory : 0);
}

static Id emit_update(Emitter *e, const Op *op, Id pointer, Id scope) {
    if (!updates[op->mode])
        fail_at(e->ctx, op, "SPIR-V has no atomic %s", atomic_op_names[op->mode]);
    require_for_atomic(e, updates[op->mode], op->type);
    Id order = emit_atomic_semantics(e, op->ordering);
    Id value = emit_value(e, op_operand(op, 1));
    return emit(e, updates[op->mode], emit_type(e, op->type), WORDS(pointer, scope, order, value));
}

static Id emit_compare_exchange(Emitter *e, const Op *op, Id pointer, Id scope) {
    Id success = emit_atomic_semantics(e, op->ordering);
    Id failure = emit_atomic_semantics(e, op->failure_ordering);
    Id expected = emit_value(e, op_operand(op, 1)), desired = emit_value(e, op_operand(op, 2));
    Id old = emit(e, SpvOpAtomicCompareExchange, emit_type(e, op->type->members[0]),
                  WORDS(pointer, scope, success, failure, desired, expected));
    Id exchanged = emit(e, SpvOpIEqual, emit_type(e, e->ctx->i1), WORDS(old, expected));
    return emit(e, SpvOpCompositeConstruct, emit_type(e, op->type), WORDS(old, exchanged));
}

void emit_atomic(Emitter *e, Op *op, Id pointer) {
    Id scope = emit_atomic_scope(e, op);
    Type *type = access_type(op);
    if (type == e->ctx->i64)
        require_capability(&e->w, SpvCapabilityInt64Atomics);
    if (op->code == OP_STORE) {
        Id order = emit_atomic_semantics(e, op->ordering);
        emit_void(e, SpvOpAtomicStore,
                  WORDS(pointer, scope, order, emit_value(e, op_operand(op, 0))));
    } else if (op->code == OP_LOAD) {
        Id order = emit_atomic_semantics(e, op->ordering);
        define_value(e, &op->value,
                     emit(e, SpvOpAtomicLoad, emit_type(e, type), WORDS(pointer, scope, order)));
    } else {
        define_value(e, &op->value,
                     op->code == OP_CMPXCHG ? emit_compare_exchange(e, op, pointer, scope)
                                            : emit_update(e, op, pointer, scope));
    }
}
