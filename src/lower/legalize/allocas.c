// Gives allocas a constant size, so that the back end can make each a variable of the function.
//
// A size that is known only at run time is replaced by a bound on it.
#include "intrinsics/ids.gen.h"
#include "lower/legalize/escapes.h"
#include "lower/legalize/legalizer.h"
#include "target/shader.h"
#include "target/system_values.h"

enum {
    BOUND_DEPTH = 8,         // how far to follow the operands of a size
    BOUND_BYTES = 128 << 10, // the largest bound that is taken
};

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
    uint32_t intrinsic = called_intrinsic(op);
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

bool stack_can_grow(const Target *target) {
    return !target_has(target, LOGICAL_POINTERS) &&
           target_allows(target, SPV_INTEL_variable_length_array);
}

bool has_fixed_size(const Op *alloca) {
    Value *count = op_operand(alloca, 0);
    return value_as(count, ATTR_INTEGER) || is_spec_constant(count);
}

static bool may_keep_size(const Target *target, Value *count) {
    return value_as(count, ATTR_INTEGER) || stack_can_grow(target) ||
           (!target_has(target, LOGICAL_POINTERS) && is_spec_constant(count));
}

static void bound_size(Lowering *l, Op *alloca) {
    uint64_t size = layout_size(&l->module->layout, alloca->element_type);
    uint64_t count = size ? upper_bound(op_operand(alloca, 0), BOUND_DEPTH) : 1;
    if (size && count > BOUND_BYTES / size)
        fail_at(l->ctx, alloca,
                "the size of this alloca is known only at run time, and has no "
                "bound of %d bytes or less" NOTE "limit the count, with llvm.umin for example%s",
                BOUND_BYTES,
                target_has(l->target, LOGICAL_POINTERS)
                    ? ""
                    : ", or allow it with --spirv-ext=+SPV_INTEL_variable_length_array");
    use_set(&alloca->operands[0], &const_int(l->ctx, l->ctx->i32, MAX(count, 1U))->value);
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
    if (!target_has(l->target, LOGICAL_POINTERS))
        summarize_params(l, function);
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
        separate_loop_allocas(l, function);
}
