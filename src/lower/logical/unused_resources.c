// Removes the uses of resources that an optimiser would: those whose results nothing needs, and
// those behind a constant condition. An implicit binding depends on which resources are used, so
// without this it would depend on the level of optimisation.
//
//   br i1 (icmp eq 2, 1), label %never, label %next   =>   br label %next
#include "ir/analysis/dominators.h"
#include "ir/analysis/evaluate.h"
#include "lower/logical/references.h"

// Each finds the constants that the branches folded by the one before have left in phis.
enum { MOST_ROUNDS = 16 };

static const Attr *known_operand(const Op *op, uint32_t position) {
    const Attr *known =
        position < op->operand_count ? value_as(op_operand(op, position), ATTR_INTEGER) : NULL;
    return known && known->type->number <= 64 ? known : NULL;
}

// Null if its value is not known.
static Value *folded(Builder *b, const Op *op) {
    const Attr *left = known_operand(op, 0), *right = known_operand(op, 1);
    uint64_t number = 0;
    if (!left)
        return NULL;
    if (op->code == OP_SELECT)
        return op_operand(op, left->number ? 1 : 2);
    if (!type_is_integer(op->type) || op->type->number > 64)
        return NULL;
    if (op->code == OP_TRUNC || op->code == OP_ZEXT || op->code == OP_SEXT)
        return build_cast(b, op->code, op_operand(op, 0), op->type);
    if (right && op->code == OP_ICMP)
        return build_int(
            b, op->type,
            evaluate_comparison(op->mode, left->type->number, left->number, right->number));
    if (right && op_info(op)->shape == SHAPE_INTEGER_BINARY &&
        evaluate_binary(op->code, op->type->number, left->number, right->number, &number))
        return build_int(b, op->type, number);
    return NULL;
}

static bool fold_branch(Symbol *function, Op *branch) {
    const Attr *selector =
        branch->code == OP_COND_BR || branch->code == OP_SWITCH ? known_operand(branch, 0) : NULL;
    if (!selector)
        return false;
    const Edge *taken = op_edge(branch, branch->code == OP_COND_BR && !selector->number);
    for (uint32_t i = 1; branch->code == OP_SWITCH && i < op_edge_count(branch); i++)
        if (op_edge(branch, i)->label == selector)
            taken = op_edge(branch, i);
    Builder b = builder_before(function, branch);
    Op *jump = build_branch(&b, taken->target, 0, NULL);
    for (uint32_t i = 0; i < taken->arg_count; i++)
        edge_add_arg(b.ctx, op_edge(jump, 0), taken->args[i].value);
    op_erase(b.ctx, branch);
    return true;
}

// Says whether any branch went.
static bool fold_constants(Context *ctx, Symbol *function) {
    Dominators tree = function_dominators(function);
    FOR_EACH_BLOCK_IN_ORDER (block, &tree) {
        remove_trivial_args(ctx, block);
        FOR_EACH_OP_SAFE (op, block) {
            Builder b = builder_before(function, op);
            Value *value = folded(&b, op);
            if (value)
                op_replace(ctx, op, value);
        }
    }
    bool changed = false;
    FOR_EACH_BLOCK (block, function_body(function))
        changed |= fold_branch(function, block->last);
    remove_unreachable_blocks(function);
    return changed;
}

static bool only_gives_a_result(const Op *op) {
    // The attribute has two bits for each kind of memory, of which the higher is for writing.
    const uint64_t writes = 0xAAAAAAAAAAAAAAAA;
    if (op->code == OP_SPIRV)
        return op->instruction == SpvOpDot ||
               (op->instruction >= SpvOpDPdx && op->instruction <= SpvOpFwidthCoarse);
    const Attr *memory =
        called_intrinsic(op) ? function_attribute(call_callee(op), "memory") : NULL;
    if (attr_is(memory, ATTR_INTEGER))
        return !(memory->number & writes) && op_has_result(op) && op->type->kind != TYPE_TOKEN;
    return is_plain_load(op) && !(op->flags & FLAG_VOLATILE);
}

void drop_needless_resource_uses(Lowering *l, Symbol *function) {
    if (!function_may_call(function, INTRINSIC_spv_resource_handlefromimplicitbinding) &&
        !function_may_call(function, INTRINSIC_spv_resource_counterhandlefromimplicitbinding))
        return;
    remove_unreachable_blocks(function);
    for (int round = 0; round < MOST_ROUNDS; round++)
        if (!fold_constants(l->ctx, function))
            break;
    remove_dead_code(function, only_gives_a_result);
}
