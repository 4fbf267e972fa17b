// Gives allocas a constant size, so that the back end can make each a variable of the function.
//
// A size that is known only at run time is replaced by a bound on it.
//
//   %count = and i32 %n, 7
//   %v = alloca i32, i32 %count   =>   %v = alloca i32, i32 7
#include "ir/analysis/known_bits.h"
#include "lower/legalize/escapes.h"
#include "lower/legalize/legalizer.h"
#include "target/shader.h"
#include "target/system_values.h"

enum { BOUND_BYTES = 128 << 10 }; // the largest bound that is taken

// ---- Sizes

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
    uint64_t count = size ? known_upper_bound(l->ctx, op_operand(alloca, 0)) : 1;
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
