// Gives atomics, fences and barriers the scopes and orders that the target has. A fence becomes a
// barrier for all memory. OpenCL 1.2 orders memory only with fences:
//
//   atomicrmw add ptr %p, i32 1 release   =>   spirv MemoryBarrier
//                                              atomicrmw add ptr %p, i32 1 monotonic
#include "ir/metadata.h"
#include "lower/lower.h"
#include "target/scopes.h"
#include "target/shader.h"

static SpvScope fitted_scope(const Lowering *l, uint64_t scope) {
    if (scope == SpvScopeInvocation)
        scope = SpvScopeWorkgroup;
    if (scope == SpvScopeWorkgroup && l->has_graphics_stage)
        scope = SpvScopeDevice;
    return MAX((SpvScope)scope, l->target->platform->widest_scope);
}

// `strongest` is the most that the operation can have without sequential consistency.
static Ordering fitted_ordering(const Target *target, Ordering ordering, Ordering strongest) {
    if (ordering == ORDERING_SEQ_CST && !target_has(target, SEQUENTIAL_CONSISTENCY))
        return strongest;
    return ordering;
}

static uint32_t fitted_semantics(const Target *target, const Op *barrier, uint32_t semantics) {
    uint32_t memory = semantics & (LOCAL_MEMORY | IMAGE_MEMORY);
    if (semantics & (GLOBAL_MEMORY | SpvMemorySemanticsUniformMemoryMask))
        memory |= target->platform->buffer_memory;
    Ordering ordering = ordering_of_semantics(semantics);
    // The halves of a split barrier release and acquire, in any version of OpenCL.
    if (!target_has(target, MEMORY_SCOPES) && barrier->instruction <= SpvOpMemoryBarrier)
        ordering = ORDERING_SEQ_CST;
    // Vulkan takes neither an order with no memory nor memory with no order.
    if (!target_has(target, SEQUENTIAL_CONSISTENCY) && (!memory || ordering == ORDERING_MONOTONIC))
        return 0;
    return memory | semantics_of_ordering(fitted_ordering(target, ordering, ORDERING_ACQ_REL));
}

// The last two operands, before any token, are the memory's scope and semantics.
static void fit_barrier(Lowering *l, Op *barrier) {
    const Target *target = l->target;
    bool waits = barrier->instruction != SpvOpMemoryBarrier;
    Use *scope = &barrier->operands[waits], *semantics = scope + 1;
    const Attr *known_scope = value_as(scope->value, ATTR_INTEGER);
    const Attr *known_semantics = value_as(semantics->value, ATTR_INTEGER);
    bool needs_constants = !target_has(target, RUN_TIME_SCOPES);
    if (waits && needs_constants && !value_as(op_operand(barrier, 0), ATTR_INTEGER))
        fail_at(l->ctx, barrier, "a barrier's scope must be a constant for this target");
    uint32_t strongest = ALL_MEMORY | SpvMemorySemanticsSequentiallyConsistentMask;
    uint32_t fitted = fitted_semantics(
        target, barrier, known_semantics ? (uint32_t)known_semantics->number : strongest);
    if (has_vulkan_memory_model(l->module))
        fitted = with_availability(fitted);
    if (known_semantics || needs_constants)
        use_set(semantics, &const_int(l->ctx, l->ctx->i32, fitted)->value);
    if (!needs_constants)
        return;
    SpvScope chosen = fitted_scope(l, attr_number(known_scope));
    if (!target_has(target, MEMORY_SCOPES))
        chosen = SpvScopeWorkgroup;
    use_set(scope, &const_int(l->ctx, l->ctx->i32, chosen)->value);
    if (!waits && !fitted)
        op_erase(l->ctx, barrier);
}

static void build_fence(Lowering *l, Builder *b, const Op *model) {
    uint32_t semantics =
        l->target->platform->ordered_memory | semantics_of_ordering(model->ordering);
    Value *scope = build_int(b, l->ctx->i32, fitted_scope(l, scope_of_name(model->scope)));
    fit_barrier(l, build_spirv(b, SpvOpMemoryBarrier, l->ctx->void_type,
                               LIST(Value *, scope, build_int(b, l->ctx->i32, semantics))));
}

static void order_with_fences(Lowering *l, Symbol *function, Op *op) {
    Builder b = builder_before(function, op);
    if (op->ordering >= ORDERING_RELEASE)
        build_fence(l, &b, op);
    b.before = op->next;
    if (op->ordering >= ORDERING_ACQUIRE && op->ordering != ORDERING_RELEASE)
        build_fence(l, &b, op);
    op->scope = scope_name(l->ctx, SpvScopeDevice);
    op->ordering = ORDERING_MONOTONIC;
    op->failure_ordering = MIN(op->failure_ordering, ORDERING_MONOTONIC);
}

static void fit_atomic(Lowering *l, Symbol *function, Op *op) {
    // SPIR-V wants success to be ordered at least as strongly as failure.
    if (op->failure_ordering == ORDERING_ACQUIRE && op->ordering == ORDERING_RELEASE)
        op->ordering = ORDERING_ACQ_REL;
    op->ordering = MAX(op->ordering, op->failure_ordering);
    if (!target_has(l->target, MEMORY_SCOPES)) {
        order_with_fences(l, function, op);
        return;
    }
    // Where seq_cst is only an acquire, a load could pass an earlier store.
    if (op->code == OP_LOAD && op->ordering == ORDERING_SEQ_CST &&
        !target_has(l->target, SEQUENTIAL_CONSISTENCY)) {
        Builder b = builder_before(function, op);
        build_fence(l, &b, op);
    }
    Ordering strongest = ORDERING_ACQ_REL;
    if (op->code == OP_LOAD || op->code == OP_STORE)
        strongest = op->code == OP_LOAD ? ORDERING_ACQUIRE : ORDERING_RELEASE;
    op->ordering = fitted_ordering(l->target, op->ordering, strongest);
    op->failure_ordering = fitted_ordering(l->target, op->failure_ordering, ORDERING_ACQUIRE);
    op->scope = scope_name(l->ctx, fitted_scope(l, scope_of_name(op->scope)));
}

void fit_ordering(Lowering *l, Symbol *function) {
    if (!(function->traits & HAS_ATOMIC) && !function_has_op(function, OP_SPIRV))
        return;
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP_SAFE (op, block) {
            if (op->code == OP_FENCE) {
                Builder b = builder_before(function, op);
                build_fence(l, &b, op);
                op_erase(l->ctx, op);
            } else if (op->ordering) {
                fit_atomic(l, function, op);
            } else if (op->code == OP_SPIRV && is_barrier_instruction(op->instruction)) {
                fit_barrier(l, op);
            }
        }
    }
}
