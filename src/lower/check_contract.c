// Checks that lowering has kept the promise that lower.h makes to the writer.
#include "ir/analysis/dominators.h"
#include "ir/traits.h"
#include "lower/lower.h"

static void require(Lowering *l, const Op *op, bool holds, const char *problem) {
    if (!holds)
        fail_at(l->ctx, op, "lowering has left %s" NOTE "this is a fault in Spry", problem);
}

// The types of resources describe memory, and may hold anything.
static void check_type(Lowering *l, const Op *op, Type *type) {
    uint32_t illegal = target_odd_numbers(l->target) | HAS_ODD_VECTOR | HAS_EMPTY | HAS_SCALABLE;
    if (!target_has(l->target, LONG_VECTORS))
        illegal |= HAS_LONG_VECTOR;
    require(l, op, !(type_traits(l->ctx, type) & illegal) || type->kind == TYPE_TARGET,
            "a type that SPIR-V lacks");
}

static void check_operand(Lowering *l, const Op *op, Value *value) {
    check_type(l, op, value->type);
    // A function's address reaches another space only as a constant.
    Attr *inner = value_as_constant(value);
    while (attr_is(inner, ATTR_EXPRESSION))
        inner = inner->items[0];
    require(l, op, !value_as(value, ATTR_EXPRESSION) || resolved_function(inner),
            "a constant expression");
    const Symbol *symbol = value_as_symbol(value);
    require(l, op, !symbol || symbol->op->code != OP_ALIAS, "an alias");
}

static void check_op(Lowering *l, const Op *op) {
    require(l, op, !op_has(op, NEEDS_CPU) && op->code != OP_FENCE && !is_odd_select(op),
            "an operation that SPIR-V lacks");
    check_type(l, op, op->type);
    const Symbol *callee = op->code == OP_CALL ? call_callee(op) : NULL;
    for (uint32_t i = callee != NULL; i < op->operand_count; i++)
        check_operand(l, op, op_operand(op, i));
    if (callee && callee->is_intrinsic)
        require(l, op,
                function_may_be_builtin(callee) || str_contains(symbol_name(callee), "convergence"),
                "a call to an intrinsic");
    if (op->ordering) {
        const Type *type =
            op->code == OP_LOAD ? op->type : op_operand(op, op->code != OP_STORE)->type;
        require(l, op,
                type_is_float(type) || type == l->ctx->i32 || type == l->ctx->i64 ||
                    (type == l->ctx->i16 && target_allows(l->target, SPV_INTEL_16bit_atomics)),
                "an atomic of a type that SPIR-V has none for");
    }
    if (target_has(l->target, LOGICAL_POINTERS) && type_is_pointer(op->type))
        require(l, op, op->code == OP_ALLOCA || op->code == OP_SPIRV,
                "a pointer that logical addressing lacks");
}

static bool is_below(const Dominators *tree, const Block *header, const Block *block) {
    return block->region == header->region && block->index > header->index &&
           block_dominates(tree, header, block);
}

static void check_structure(Lowering *l, Symbol *function) {
    Dominators tree = function_dominators(function);
    FOR_EACH_BLOCK_IN_ORDER (block, &tree) {
        const Op *op = block->last;
        const Block *parent = tree.nodes[block->index].parent;
        require(l, op, !parent || parent->index < block->index, "a block before its dominator");
        const Construct *own = op_edge_count(op) ? op->construct : NULL;
        require(l, op, own || op->code != OP_SWITCH, "a switch with no merge block");
        require(l, op, !own || is_below(&tree, block, own->merge), "a misplaced merge block");
        require(l, op, !own || !own->latch || is_below(&tree, block, own->latch),
                "a misplaced continue target");
        for (uint32_t i = 0; i < op_edge_count(op); i++) {
            const Block *target = op_edge(op, i)->target;
            const Construct *loop = op_edge_count(target->last) ? target->last->construct : NULL;
            require(l, op, target->index > block->index || (loop && loop->latch == block),
                    "a branch back that is not from its loop's continue target");
        }
    }
}

void check_contract(Lowering *l, Symbol *function) {
    if (target_has(l->target, STRUCTURED_FLOW))
        check_structure(l, function);
    FOR_EACH_BLOCK (block, function_body(function)) {
        for (uint32_t i = 0; i < block->arg_count; i++)
            check_type(l, block->first, block->args[i]->type);
        FOR_EACH_OP (op, block)
            if (op->code != OP_DEBUG)
                check_op(l, op);
    }
}
