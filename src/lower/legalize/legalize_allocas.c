// Gives allocas a constant size, so that the back end can make each a variable of the function.
//
// A size that is known only at run time is replaced by a bound on it. An alloca in a loop gives new
// memory each time, so one whose address may outlive the iteration gets a ring of slots.
#include "intrinsics/ids.gen.h"
#include "ir/dominators.h"
#include "ir/mangling.h"
#include "lower/legalize/legalizer.h"

enum {
    BOUND_DEPTH = 8,         // how far to follow the operands of a size
    BOUND_BYTES = 128 << 10, // the largest bound that is taken
    RING_BYTES = 4 << 10,    // what a ring may take, if that makes at least two slots
    RING_SLOTS = 64,
};

static uint32_t intrinsic_called(const Op *op) {
    const Symbol *callee = op->code == OP_CALL ? call_callee(op) : NULL;
    return callee ? callee->intrinsic : 0;
}

// ---- Sizes

static uint64_t upper_bound(Value *value, uint32_t depth);

// Of a select that limits one of its own choices, as in n < 16 ? n : 16.
static uint64_t select_bound(const Op *select, uint32_t depth) {
    uint64_t bounds[2];
    const Op *test = value_defined_by(op_operand(select, 0), OP_ICMP);
    for (uint32_t i = 0; i < 2; i++) {
        Value *choice = op_operand(select, 1 + i);
        bounds[i] = upper_bound(choice, depth);
        bool is_below = test && (i == 0 ? test->mode == ICMP_ULT || test->mode == ICMP_ULE
                                        : test->mode == ICMP_UGT || test->mode == ICMP_UGE);
        const Attr *limit = is_below ? value_as(op_operand(test, 1), ATTR_INTEGER) : NULL;
        if (limit && op_operand(test, 0) == choice)
            bounds[i] = MIN(bounds[i], limit->number);
    }
    return MAX(bounds[0], bounds[1]);
}

static uint64_t binary_bound(Opcode code, uint64_t left, Value *right_value, uint64_t right) {
    bool is_exact = value_as(right_value, ATTR_INTEGER) != NULL;
    uint64_t result = 0;
    switch (code) {
    case OP_AND:
    case OP_UREM:
        return MIN(left, right);
    case OP_ADD:
    case OP_OR:
    case OP_XOR:
        return __builtin_add_overflow(left, right, &result) ? UINT64_MAX : result;
    case OP_MUL:
        return __builtin_mul_overflow(left, right, &result) ? UINT64_MAX : result;
    case OP_SHL:
        return right < 64 && left <= UINT64_MAX >> right ? left << right : UINT64_MAX;
    case OP_LSHR:
        return is_exact && right < 64 ? left >> right : left;
    case OP_UDIV:
        return is_exact && right ? left / right : left;
    default:
        return UINT64_MAX;
    }
}

static uint64_t result_bound(const Op *op, uint32_t depth) {
    if (op_info(op)->shape == SHAPE_INTEGER_BINARY)
        return binary_bound(op->code, upper_bound(op_operand(op, 0), depth), op_operand(op, 1),
                            upper_bound(op_operand(op, 1), depth));
    if (op->code == OP_SELECT)
        return select_bound(op, depth);
    if (op->code == OP_ZEXT || op->code == OP_TRUNC || op->code == OP_SEXT) {
        Value *source = op_operand(op, 0);
        uint64_t bound = upper_bound(source, depth);
        bool may_be_negative = bound > low_bits_mask(MIN(source->type->number, 64U) - 1);
        return op->code == OP_SEXT && may_be_negative ? UINT64_MAX : bound;
    }
    uint32_t intrinsic = intrinsic_called(op);
    if (intrinsic != INTRINSIC_umin && intrinsic != INTRINSIC_umax)
        return UINT64_MAX;
    uint64_t left = upper_bound(call_arg(op, 0), depth),
             right = upper_bound(call_arg(op, 1), depth);
    return intrinsic == INTRINSIC_umin ? MIN(left, right) : MAX(left, right);
}

// Only a phi of two values is followed, so that the cost is bounded.
static uint64_t phi_bound(const Argument *phi, uint32_t depth) {
    const Edge *first = phi->block->incoming, *second = first ? first->next : NULL;
    if (!second || second->next)
        return UINT64_MAX;
    uint64_t left = upper_bound(first->args[phi->position].value, depth);
    uint64_t right = upper_bound(second->args[phi->position].value, depth);
    return MAX(left, right);
}

// Of an unsigned integer.
static uint64_t upper_bound(Value *value, uint32_t depth) {
    uint64_t bound = UINT64_MAX;
    if (value->type->number > 64 || depth == 0)
        return low_bits_mask(value->type->number);
    if (value_as_constant(value)) // undef counts as zero
        bound = value_as_constant(value)->number;
    else if (value_as_op(value))
        bound = result_bound(value_as_op(value), depth - 1);
    else if (value_as_argument(value))
        bound = phi_bound(value_as_argument(value), depth - 1);
    return MIN(bound, low_bits_mask(value->type->number));
}

// SPIR-V takes one as the length of an array.
static bool is_specialization_constant(Value *count) {
    const Op *call = value_defined_by(count, OP_CALL);
    const Symbol *callee = call ? call_callee(call) : NULL;
    return callee && !function_is_defined(callee) &&
           str_is(unmangled_name(symbol_name(callee)), "__spirv_SpecConstant");
}

static bool may_keep_size(const Target *target, Value *count) {
    return value_as(count, ATTR_INTEGER) ||
           (!target_is_vulkan(target) && (target_allows(target, SPV_INTEL_variable_length_array) ||
                                          is_specialization_constant(count)));
}

static void bound_size(Lowering *l, Op *alloca) {
    uint64_t size = layout_size(&l->module->layout, alloca->element_type);
    uint64_t count = size ? upper_bound(op_operand(alloca, 0), BOUND_DEPTH) : 1;
    if (size && count > BOUND_BYTES / size)
        fail_at(l->ctx, alloca,
                "the size of this alloca is known only at run time, and has no "
                "bound of %d bytes or less" NOTE "limit the count, with llvm.umin for example%s",
                BOUND_BYTES,
                target_is_vulkan(l->target)
                    ? ""
                    : ", or allow it with --spirv-ext=+SPV_INTEL_variable_length_array");
    use_set(&alloca->operands[0], &const_int(l->ctx, l->ctx->i32, MAX(count, 1U))->value);
}

// ---- Loops

typedef struct Escapes {
    Arena *arena;
    bool *marks; // by a value's index
    VEC(Op *) pending;
} Escapes;

static void mark(Escapes *escapes, Value *value) {
    Op *op = value_as_op(value);
    if (op && !escapes->marks[op->index]) {
        escapes->marks[op->index] = true;
        vec_push(escapes->arena, &escapes->pending, op);
    }
}

// Marks the operations whose results may end up in memory or in a phi. Null if the function frees
// its allocas, for then no address outlives that.
static bool *find_escapes(Arena *arena, Symbol *function) {
    Escapes escapes = {.arena = arena, .marks = NEW_ARRAY(arena, bool, function->value_count)};
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP (op, block) {
            if (intrinsic_called(op) == INTRINSIC_stackrestore)
                return NULL;
            if (op->code == OP_STORE)
                mark(&escapes, op_operand(op, 0));
            for (uint32_t i = 0; i < op_edge_count(op); i++)
                for (uint32_t k = 0; k < op_edge(op, i)->arg_count; k++)
                    mark(&escapes, op_edge(op, i)->args[k].value);
        }
    }
    while (escapes.pending.count) {
        const Op *op = vec_pop(&escapes.pending);
        if (!op_has(op, HAS_EFFECTS) && op->code != OP_ICMP)
            for (uint32_t i = 0; i < op->operand_count; i++)
                mark(&escapes, op_operand(op, i));
    }
    return escapes.marks;
}

static void make_ring(Lowering *l, Symbol *function, Op *alloca) {
    Context *ctx = l->ctx;
    Layout *layout = &l->module->layout;
    uint64_t alignment = MAX(op_alignment(alloca), layout_alignment(layout, alloca->element_type));
    uint64_t count = value_as_constant(op_operand(alloca, 0))->number;
    uint64_t size = layout_size(layout, type_array(ctx, alloca->element_type, count));
    Type *slot = type_array(ctx, ctx->i8, align_up(MAX(size, 1U), alignment));
    uint64_t slots = MAX(MIN(RING_BYTES / slot->number, (uint64_t)RING_SLOTS), 2U);
    warn_at(ctx, alloca,
            "this alloca is in a loop and its address is kept, but only the last %u of its "
            "allocations are distinct" NOTE "allocate all the memory before the loop",
            (unsigned)slots);
    Builder b = builder_before(function, function_body(function)->first->first);
    Value *cursor = build_alloca(&b, ctx->i32, 0);
    build_store(&b, build_zero(&b, ctx->i32), cursor, 0);
    b = builder_before(function, alloca);
    Value *ring = build_alloca(&b, type_array(ctx, slot, slots), alignment);
    Value *position = &build_load(&b, ctx->i32, cursor, 0)->value;
    Value *next = build_binary_int(&b, OP_UREM, build_binary_int(&b, OP_ADD, position, 1), slots);
    build_store(&b, next, cursor, 0);
    op_replace(ctx, alloca, build_offset(&b, ring, slot, position));
}

// Each block of a cycle lies, in reverse postorder, between the ends of an edge that goes back.
static void separate_iterations(Lowering *l, Symbol *function) {
    Arena *arena = arena_open(l->ctx->host);
    const bool *escapes = find_escapes(arena, function);
    Dominators tree = function_dominators(function);
    uint32_t loop_end = 0;
    for (uint32_t i = 1; escapes && i < tree.reachable_count; i++) {
        FOR_EACH_PREDECESSOR (edge, tree.order[i])
            if (block_is_reachable(&tree, edge->from->block))
                loop_end = MAX(loop_end, tree.nodes[edge->from->block->index].order);
        FOR_EACH_OP_SAFE (op, tree.order[i])
            if (i <= loop_end && op->code == OP_ALLOCA && escapes[op->index] &&
                value_as(op_operand(op, 0), ATTR_INTEGER))
                make_ring(l, function, op);
    }
    arena_close(arena);
}

// ---- Address spaces

static void make_private(Symbol *function, Op *alloca) {
    Builder b = builder_before(function, alloca->next);
    Op *cast = build_op(&b, OP_ADDRSPACECAST, alloca->type, NULL,
                        LIST(Value *, build_poison(&b, b.ctx->pointers[SPACE_PRIVATE])));
    value_replace_uses(&alloca->value, &cast->value);
    alloca->type = b.ctx->pointers[SPACE_PRIVATE];
    use_set(&cast->operands[0], &alloca->value);
}

void legalize_allocas(Lowering *l, Symbol *function) {
    if (!(function->traits & (HAS_LATE_ALLOCA | HAS_ODD_CAST)))
        return;
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP (op, block) {
            if (op->code != OP_ALLOCA)
                continue;
            if (!may_keep_size(l->target, op_operand(op, 0)))
                bound_size(l, op);
            if (op->type->number != SPACE_PRIVATE)
                make_private(function, op);
        }
    }
    if (function->traits & HAS_LATE_ALLOCA)
        separate_iterations(l, function);
}
