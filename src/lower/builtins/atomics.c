// Barriers, fences and atomics. An atomic of any spelling becomes one of LLVM's.
//
// An order, a scope or a fence's flags may be known only at run time, as in an unoptimised wrapper.
// They are then taken as the strongest, which is never wrong.
#include "lower/builtins/call.h"

typedef struct Synchronisation {
    SpvScope scope;
    Ordering ordering, failure_ordering;
} Synchronisation;

// ---- OpenCL C's scopes, orders and flags

static uint32_t translate(Call *c, Value *value, uint32_t strongest, uint32_t count,
                          const uint8_t *table) {
    expect(c, value->type == c->ctx->i32);
    const Attr *number = value_as(value, ATTR_INTEGER);
    if (number && number->number >= count)
        fail_call(c, "is given an unknown memory order or scope");
    return number ? table[number->number] : strongest;
}

static SpvScope translate_scope(Call *c, Value *scope) {
    return translate(c, scope, SpvScopeCrossDevice,
                     LIST(uint8_t, SpvScopeInvocation, SpvScopeWorkgroup, SpvScopeDevice,
                          SpvScopeCrossDevice, SpvScopeSubgroup));
}

static Ordering translate_order(Call *c, Value *order) {
    return translate(c, order, ORDERING_SEQ_CST,
                     LIST(uint8_t, ORDERING_MONOTONIC, ORDERING_ACQUIRE, ORDERING_ACQUIRE,
                          ORDERING_RELEASE, ORDERING_ACQ_REL, ORDERING_SEQ_CST));
}

// The flags for local and global memory move up by 8 bits, and that for images by 9.
static Value *fence_semantics(Call *c, Value *flags, uint32_t order) {
    expect(c, flags->type == c->ctx->i32);
    const Attr *known = value_as(flags, ATTR_INTEGER);
    uint32_t memory = known ? (known->number & 3) << 8 | (known->number & 4) << 9 : ALL_MEMORY;
    return word(c, memory | order);
}

// ---- Barriers and fences

Value *as_barrier(Call *c) {
    expect(c, c->count == 1 || c->count == 2);
    SpvScope group = c->builtin->detail;
    SpvScope scope = c->count == 2 ? translate_scope(c, c->args[1]) : group;
    SpvOp opcode = c->builtin->codes[0];
    Ordering ordering = ORDERING_SEQ_CST;
    if (opcode != SpvOpControlBarrier)
        ordering = opcode == SpvOpControlBarrierWaitINTEL ? ORDERING_ACQUIRE : ORDERING_RELEASE;
    c->args[0] = fence_semantics(c, c->args[0], semantics_of_ordering(ordering));
    c->count = 1;
    insert_argument(c, 0, word(c, scope));
    insert_argument(c, 0, word(c, group));
    return handler_of_core(opcode)(c);
}

// Without the extension, to arrive is only to release. To wait is then a whole barrier, which must
// release too, since only there are the others known to have arrived.
Value *spirv_split_barrier(Call *c) {
    enum { ORDERS = 2 * SpvMemorySemanticsSequentiallyConsistentMask - 1 };
    static const Signature signature = {NO_T, NOTHING, {SCOPE, SCOPE, SEMANTICS}};
    SpvOp opcode = c->builtin->codes[0];
    Match match = match_signature(c, &signature, c->result, c->count, c->args);
    if (target_can_use(c->target, "Op", opcode))
        return build_instruction(c, opcode, c->result, NULL, c->count, match.operands);
    const Attr *known = value_as(match.operands[2], ATTR_INTEGER);
    if (opcode == SpvOpControlBarrierArriveINTEL) {
        if (known && !(known->number & ORDERS))
            return NULL;
        return build_checked(c, SpvOpMemoryBarrier, c->result, 2, match.operands + 1);
    }
    uint32_t memory = known ? (uint32_t)known->number & ~(uint32_t)ORDERS : ALL_MEMORY;
    match.operands[2] = word(c, memory | semantics_of_ordering(ORDERING_SEQ_CST));
    return build_checked(c, SpvOpControlBarrier, c->result, c->count, match.operands);
}

Value *as_fence(Call *c) {
    expect(c, c->count == 1);
    Value *semantics = fence_semantics(c, c->args[0], c->builtin->detail);
    return build_checked(c, SpvOpMemoryBarrier, c->result,
                         VALUES(word(c, SpvScopeWorkgroup), semantics));
}

Value *as_work_item_fence(Call *c) {
    expect(c, c->count == 3);
    uint32_t order = semantics_of_ordering(translate_order(c, c->args[1]));
    Value *semantics = fence_semantics(c, c->args[0], order);
    return build_checked(c, SpvOpMemoryBarrier, c->result,
                         VALUES(word(c, translate_scope(c, c->args[2])), semantics));
}

// The code has the kinds of memory.
Value *as_group_barrier(Call *c) {
    uint32_t memory = c->builtin->codes[0];
    insert_argument(c, 0, word(c, memory | SpvMemorySemanticsAcquireReleaseMask));
    insert_argument(c, 0, word(c, memory & GLOBAL_MEMORY ? SpvScopeDevice : SpvScopeWorkgroup));
    if (!c->builtin->detail)
        return pass_to(c, SpvOpMemoryBarrier);
    insert_argument(c, 0, word(c, SpvScopeWorkgroup));
    return pass_to(c, SpvOpControlBarrier);
}

void build_local_barrier(Builder *b) {
    Value *group = build_int(b, b->ctx->i32, SpvScopeWorkgroup);
    uint32_t semantics = LOCAL_MEMORY | semantics_of_ordering(ORDERING_SEQ_CST);
    build_spirv(b, SpvOpControlBarrier, b->ctx->void_type,
                VALUES(group, group, build_int(b, b->ctx->i32, semantics)));
}

// ---- Atomics, by the instructions that name them

static const struct {
    uint16_t opcode;
    uint8_t on_integers, on_floats; // ATOMIC_OP_COUNT where it takes none
} updates[] = {
    {SpvOpAtomicExchange, ATOMIC_XCHG, ATOMIC_XCHG},
    {SpvOpAtomicFlagTestAndSet, ATOMIC_XCHG, ATOMIC_OP_COUNT},
    {SpvOpAtomicIIncrement, ATOMIC_ADD, ATOMIC_OP_COUNT},
    {SpvOpAtomicIDecrement, ATOMIC_SUB, ATOMIC_OP_COUNT},
    {SpvOpAtomicIAdd, ATOMIC_ADD, ATOMIC_FADD},
    {SpvOpAtomicISub, ATOMIC_SUB, ATOMIC_FSUB},
    {SpvOpAtomicSMin, ATOMIC_MIN, ATOMIC_FMIN},
    {SpvOpAtomicUMin, ATOMIC_UMIN, ATOMIC_OP_COUNT},
    {SpvOpAtomicSMax, ATOMIC_MAX, ATOMIC_FMAX},
    {SpvOpAtomicUMax, ATOMIC_UMAX, ATOMIC_OP_COUNT},
    {SpvOpAtomicAnd, ATOMIC_AND, ATOMIC_OP_COUNT},
    {SpvOpAtomicOr, ATOMIC_OR, ATOMIC_OP_COUNT},
    {SpvOpAtomicXor, ATOMIC_XOR, ATOMIC_OP_COUNT},
    {SpvOpAtomicFAddEXT, ATOMIC_OP_COUNT, ATOMIC_FADD},
    {SpvOpAtomicFMinEXT, ATOMIC_OP_COUNT, ATOMIC_FMIN},
    {SpvOpAtomicFMaxEXT, ATOMIC_OP_COUNT, ATOMIC_FMAX},
};

static AtomicOp update_of(Call *c, SpvOp opcode, const Type *type) {
    size_t row = 0;
    while (updates[row].opcode != opcode)
        row++;
    AtomicOp update = type_is_float(type) ? updates[row].on_floats : updates[row].on_integers;
    expect(c, update != ATOMIC_OP_COUNT);
    return update;
}

// An order that an access cannot have gives way to the one that includes all others.
static Ordering unless(Ordering ordering, Ordering forbidden) {
    return ordering == forbidden || ordering == ORDERING_ACQ_REL ? ORDERING_SEQ_CST : ordering;
}

static Op *build_atomic(Call *c, Opcode code, Type *accessed, Synchronisation sync, uint32_t count,
                        Value *const *operands) {
    expect(c, holds_numbers(accessed) && !type_is_vector(accessed) &&
                  is_native_width(type_scalar_bits(accessed)));
    Type *type = code == OP_STORE ? c->ctx->void_type : accessed;
    if (code == OP_CMPXCHG)
        type = type_struct(c->ctx, LIST(Type *, accessed, c->ctx->i1), false);
    Op *op = op_create(c->ctx, code, type, count, operands);
    op->scope = scope_name(c->ctx, sync.scope);
    op->ordering = sync.ordering;
    if (code == OP_LOAD || code == OP_STORE)
        op->ordering = unless(sync.ordering, code == OP_LOAD ? ORDERING_RELEASE : ORDERING_ACQUIRE);
    if (code == OP_CMPXCHG)
        op->failure_ordering = unless(sync.failure_ordering, ORDERING_RELEASE);
    op_set_alignment(op, type_scalar_bits(accessed) / 8);
    return build_insert(c->b, op);
}

// Gives the old value and whether it was replaced.
static Value *build_swap(Call *c, Synchronisation sync, Value *expected, Value *desired) {
    expect(c, expected->type == desired->type);
    Value *pointer = writable_pointer(c, c->args[0]);
    return &build_atomic(c, OP_CMPXCHG, desired->type, sync, VALUES(pointer, expected, desired))
                ->value;
}

// The arguments are the pointer and then the instruction's values.
static Value *build_access(Call *c, SpvOp opcode, Synchronisation sync) {
    expect(c, c->count > 0);
    Value *pointer = writable_pointer(c, c->args[0]);
    if (opcode == SpvOpAtomicCompareExchange || opcode == SpvOpAtomicCompareExchangeWeak) {
        expect(c, c->count == 3 && is_scalar_integer(c->result));
        return build_extract(c->b, build_swap(c, sync, c->args[2], c->args[1]), 0);
    }
    if (opcode == SpvOpAtomicFlagTestAndSet || opcode == SpvOpAtomicFlagClear)
        insert_argument(c, 1, word(c, opcode == SpvOpAtomicFlagTestAndSet));
    if (opcode == SpvOpAtomicIIncrement || opcode == SpvOpAtomicIDecrement) {
        expect(c, is_scalar_integer(c->result));
        insert_argument(c, 1, build_int(c->b, c->result, 1));
    }
    expect(c, c->count == (opcode == SpvOpAtomicLoad ? 1U : 2U));
    if (opcode == SpvOpAtomicLoad)
        return &build_atomic(c, OP_LOAD, c->result, sync, 1, &pointer)->value;
    Value *value = c->args[1];
    if (opcode == SpvOpAtomicStore || opcode == SpvOpAtomicFlagClear)
        return &build_atomic(c, OP_STORE, value->type, sync, VALUES(value, pointer))->value;
    Op *update = build_atomic(c, OP_ATOMICRMW, value->type, sync, VALUES(pointer, value));
    update->mode = update_of(c, opcode, value->type);
    if (opcode == SpvOpAtomicFlagTestAndSet)
        return from_truth(c, build_compare_int(c->b, ICMP_NE, &update->value, 0), c->result);
    return &update->value;
}

static Ordering ordering_of(Call *c, Value *semantics) {
    expect(c, is_scalar_integer(semantics->type));
    const Attr *known = value_as(semantics, ATTR_INTEGER);
    return known ? ordering_of_semantics((uint32_t)known->number) : ORDERING_SEQ_CST;
}

// (pointer, scope, semantics[, semantics on failure], values...)
Value *spirv_atomic(Call *c) {
    SpvOp opcode = c->builtin->codes[0];
    bool compares =
        opcode == SpvOpAtomicCompareExchange || opcode == SpvOpAtomicCompareExchangeWeak;
    uint32_t first_value = compares ? 4 : 3;
    expect(c, c->count >= first_value && is_scalar_integer(c->args[1]->type));
    uint64_t scope = attr_number(value_as(c->args[1], ATTR_INTEGER));
    if (scope > SpvScopeQueueFamily)
        fail_call(c, "is given a scope that it cannot have");
    Synchronisation sync = {(SpvScope)scope, ordering_of(c, c->args[2]),
                            ordering_of(c, c->args[first_value - 1])};
    memmove(c->args + 1, c->args + first_value, (c->count - first_value) * sizeof(Value *));
    c->count -= first_value - 1;
    return build_access(c, opcode, sync);
}

// The atomics of OpenCL 1 order nothing.
Value *as_old_atomic(Call *c) {
    SpvOp opcode = chosen_code(c);
    expect(c, c->count > 0);
    if (opcode == SpvOpAtomicCompareExchange && c->count == 3) {
        Value *expected = c->args[1];
        c->args[1] = c->args[2];
        c->args[2] = expected;
    }
    bool is_local = c->args[0]->type == c->ctx->pointers[SPACE_LOCAL];
    SpvScope scope = is_local ? SpvScopeWorkgroup : SpvScopeDevice;
    return build_access(c, opcode,
                        (Synchronisation){scope, ORDERING_MONOTONIC, ORDERING_MONOTONIC});
}

// Removes the orders and the scope that follow the first `count` arguments, if they are there.
static Synchronisation take_synchronisation(Call *c, uint32_t count, uint32_t orders) {
    Synchronisation sync = {SpvScopeDevice, ORDERING_SEQ_CST, ORDERING_SEQ_CST};
    if (c->builtin->suffixes & TAKES_EXPLICIT) {
        if (c->count == count + orders + 1)
            sync.scope = translate_scope(c, c->args[--c->count]);
        expect(c, c->count == count + orders);
        sync.ordering = translate_order(c, c->args[count]);
        sync.failure_ordering = translate_order(c, c->args[c->count - 1]);
        c->count = count;
    }
    expect(c, c->count == count);
    return sync;
}

Value *as_atomic(Call *c) {
    SpvOp opcode = chosen_code(c);
    bool has_value = opcode != SpvOpAtomicLoad && opcode != SpvOpAtomicFlagTestAndSet &&
                     opcode != SpvOpAtomicFlagClear;
    return build_access(c, opcode, take_synchronisation(c, 1U + has_value, 1));
}

Value *as_atomic_init(Call *c) {
    expect(c, c->count == 2 && holds_numbers(c->args[1]->type));
    return &build_store(c->b, c->args[1], writable_pointer(c, c->args[0]), 0)->value;
}

// (object, the place of the expected value, the desired value)
Value *as_compare_exchange(Call *c) {
    Builder *b = c->b;
    Synchronisation sync = take_synchronisation(c, 3, 2);
    expect(c, holds_numbers(c->args[2]->type));
    Value *desired = build_float_bits(c->x, c->args[2]), *slot = writable_pointer(c, c->args[1]);
    Value *outcome = build_swap(c, sync, &build_load(b, desired->type, slot, 0)->value, desired);
    Value *succeeded = build_extract(b, outcome, 1);
    // After a success, others may own the slot already, unless it is private.
    Block *join = NULL;
    if (!value_defined_by(strip_casts(slot), OP_ALLOCA))
        join = condition_begin(b, build_not(b, succeeded), NULL);
    build_store(b, build_extract(b, outcome, 0), slot, 0);
    if (join)
        condition_end(b, join, NULL);
    return from_truth(c, succeeded, c->result);
}
