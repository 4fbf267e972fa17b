// LLVM's atomic operations, of the kinds that lowering leaves.
#include "ir/access.h"
#include "spirv/core.h"

#include "target/scopes.h"
#include "target/shader.h"

static const uint16_t updates[ATOMIC_OP_COUNT] = {
    [ATOMIC_XCHG] = SpvOpAtomicExchange, [ATOMIC_ADD] = SpvOpAtomicIAdd,
    [ATOMIC_SUB] = SpvOpAtomicISub,      [ATOMIC_AND] = SpvOpAtomicAnd,
    [ATOMIC_OR] = SpvOpAtomicOr,         [ATOMIC_XOR] = SpvOpAtomicXor,
    [ATOMIC_MAX] = SpvOpAtomicSMax,      [ATOMIC_MIN] = SpvOpAtomicSMin,
    [ATOMIC_UMAX] = SpvOpAtomicUMax,     [ATOMIC_UMIN] = SpvOpAtomicUMin,
    [ATOMIC_FADD] = SpvOpAtomicFAddEXT,  [ATOMIC_FMAX] = SpvOpAtomicFMaxEXT,
    [ATOMIC_FMIN] = SpvOpAtomicFMinEXT,
};

// LLVM's orderings hold for all memory.
static Id emit_atomic_semantics(Emitter *e, Ordering ordering) {
    uint32_t order = semantics_of_ordering(ordering);
    if (has_vulkan_memory_model(e->module))
        order = with_availability(order);
    return emit_u32(e, order ? order | e->target->platform->ordered_memory : 0);
}

// Where an atomic works, and the type of the number there, which may differ from the IR's in sign.
typedef struct Cell {
    Id pointer, scope, type, own_type;
} Cell;

static Id to_cell(Emitter *e, const Cell *cell, Value *value) {
    Id id = emit_value(e, value);
    return cell->type == cell->own_type ? id : emit(e, SpvOpBitcast, cell->type, 1, &id);
}

static Id from_cell(Emitter *e, const Cell *cell, Id id) {
    return cell->type == cell->own_type ? id : emit(e, SpvOpBitcast, cell->own_type, 1, &id);
}

static Id emit_update(Emitter *e, const Op *op, const Cell *cell) {
    if (!updates[op->mode])
        fail_at(e->ctx, op, "SPIR-V has no atomic %s", atomic_op_names[op->mode]);
    require_for_atomic(e, updates[op->mode], op->type);
    Id order = emit_atomic_semantics(e, op->ordering);
    Id value = to_cell(e, cell, op_operand(op, 1));
    return from_cell(
        e, cell,
        emit(e, updates[op->mode], cell->type, WORDS(cell->pointer, cell->scope, order, value)));
}

static Id emit_compare_exchange(Emitter *e, const Op *op, const Cell *cell) {
    Id success = emit_atomic_semantics(e, op->ordering);
    Id failure = emit_atomic_semantics(e, op->failure_ordering);
    Id expected = to_cell(e, cell, op_operand(op, 1));
    Id desired = to_cell(e, cell, op_operand(op, 2));
    Id old = emit(e, SpvOpAtomicCompareExchange, cell->type,
                  WORDS(cell->pointer, cell->scope, success, failure, desired, expected));
    Id exchanged = emit(e, SpvOpIEqual, emit_type(e, e->ctx->i1), WORDS(old, expected));
    old = from_cell(e, cell, old);
    return emit(e, SpvOpCompositeConstruct, emit_type(e, op->type), WORDS(old, exchanged));
}

void emit_atomic_on(Emitter *e, Op *op, Id pointer, Id pointee) {
    Type *type = access_type(op);
    Cell cell = {pointer, emit_u32(e, scope_of_name(op->scope)), pointee};
    cell.own_type = emit_type(e, type);
    if (type == e->ctx->i64)
        require_capability(&e->w, SpvCapabilityInt64Atomics);
    if (type == e->ctx->i16)
        require_feature(e, SpvCapabilityAtomicInt16CompareExchangeINTEL, "an atomic on i16");
    if (op->code == OP_STORE) {
        Id order = emit_atomic_semantics(e, op->ordering);
        emit_void(e, SpvOpAtomicStore,
                  WORDS(pointer, cell.scope, order, to_cell(e, &cell, op_operand(op, 0))));
    } else if (op->code == OP_LOAD) {
        Id order = emit_atomic_semantics(e, op->ordering);
        Id value = emit(e, SpvOpAtomicLoad, cell.type, WORDS(pointer, cell.scope, order));
        define_value(e, &op->value, from_cell(e, &cell, value));
    } else {
        define_value(e, &op->value,
                     op->code == OP_CMPXCHG ? emit_compare_exchange(e, op, &cell)
                                            : emit_update(e, op, &cell));
    }
}

void emit_atomic(Emitter *e, Op *op, Id pointer) {
    emit_atomic_on(e, op, pointer, emit_type(e, access_type(op)));
}
