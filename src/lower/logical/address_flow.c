// Takes a function's pointers and handles through the steps of addresses.c: in one pass, and
// around loops by following each change.
#include "ir/analysis/dominators.h"
#include "lower/logical/memory.h"

// Marks all that is computed from a non-uniform index.
static void spread_non_uniform(Addresses *a, Value *index) {
    VEC(Value *) pending = {0};
    vec_push(a->arena, &pending, index);
    while (pending.count) {
        Value *value = vec_pop(&pending);
        if (map_slot(a->arena, &a->non_uniform, KEY(value))->number++)
            continue;
        FOR_EACH_USE (use, value) {
            if (type_is_integer(type_scalar(use->user->type)))
                vec_push(a->arena, &pending, &use->user->value);
            Value *arg = use_destination(use);
            if (arg)
                vec_push(a->arena, &pending, arg);
        }
    }
}

typedef struct References {
    VEC(Value *) all; // in reverse postorder
    VEC(Argument *) args;
    bool has_cycle;
} References;

// Lists a block's pointers and handles, and analyses each for the first time.
static void survey(Addresses *a, References *found, const Dominators *tree, Block *block) {
    uint32_t first = found->all.count, arg_count = found->args.count;
    for (uint32_t i = 0; block->previous && i < block->arg_count; i++) {
        if (is_reference(block->args[i]->type)) {
            vec_push(a->arena, &found->all, &block->args[i]->value);
            vec_push(a->arena, &found->args, block->args[i]);
        }
    }
    found->has_cycle |= found->args.count > arg_count && tree->nodes[block->index].is_reentered;
    FOR_EACH_OP (op, block)
        if (is_reference(op->type))
            vec_push(a->arena, &found->all, &op->value);
    for (uint32_t i = first; i < found->all.count; i++)
        analyze_address(a, found->all.items[i]);
}

// A value whose address comes from another's, which `user` passes to it.
typedef struct Flow {
    Value *to;
    const Op *user;
    struct Flow *next; // of those from the same value
} Flow;

static void add_flow(Addresses *a, Flow **flows, Value *from, Value *to, const Op *user) {
    if (value_as_constant(from) || !is_reference(from->type))
        return;
    Flow flow = {to, user, flows[from->index]};
    flows[from->index] = arena_copy(a->arena, &flow, sizeof flow);
}

// By the index of the value that they come from.
static Flow **list_flows(Addresses *a, const References *found) {
    Flow **flows = NEW_ARRAY(a->arena, Flow *, a->function->value_count);
    for (uint32_t i = 0; i < found->all.count; i++) {
        Value *value = found->all.items[i];
        const Argument *arg = value_as_argument(value);
        const Op *op = value_as_op(value);
        if (arg)
            FOR_EACH_PREDECESSOR (edge, arg->block)
                add_flow(a, flows, edge->args[arg->position].value, value, edge->from);
        for (uint32_t k = 0; op && k < op->operand_count; k++)
            add_flow(a, flows, op_operand(op, k), value, op);
    }
    return flows;
}

static bool is_same_analysis(const Address *a, const Address *b) {
    return a->root_count == b->root_count && (!a->root_count || a->roots[0] == b->roots[0]) &&
           a->stride == b->stride && a->constant == b->constant && a->part_mask == b->part_mask &&
           a->memories == b->memories && a->is_non_uniform == b->is_non_uniform;
}

// Passes each change on until there are no more. An address can widen only so often.
static void settle(Addresses *a, const References *found) {
    Flow **flows = list_flows(a, found);
    VEC(Value *) pending = {0};
    for (uint32_t i = found->all.count; i-- > 0;)
        vec_push(a->arena, &pending, found->all.items[i]);
    while (pending.count) {
        Value *from = vec_pop(&pending);
        for (const Flow *flow = flows[from->index]; flow; flow = flow->next) {
            Address *address = address_of(a, flow->to, flow->user), old = *address;
            if (value_as_argument(flow->to))
                widen_address(a, address, address_of(a, from, flow->user), flow->user);
            else
                analyze_address(a, flow->to);
            if (!is_same_analysis(address, &old))
                vec_push(a->arena, &pending, flow->to);
        }
    }
}

void find_addresses(Addresses *a) {
    Dominators tree = function_dominators(a->function);
    if (function_may_call(a->function, INTRINSIC_spv_resource_nonuniformindex))
        FOR_EACH_BLOCK (block, function_body(a->function))
            FOR_EACH_OP (op, block)
                if (called_intrinsic(op) == INTRINSIC_spv_resource_nonuniformindex)
                    spread_non_uniform(a, &op->value);
    References found = {0};
    FOR_EACH_BLOCK_IN_ORDER (block, &tree)
        survey(a, &found, &tree, block);
    if (found.has_cycle)
        settle(a, &found);
    for (uint32_t i = 0; i < found.all.count; i++)
        build_address_parts(a, found.all.items[i]);
    for (uint32_t i = 0; i < found.args.count; i++)
        pass_address_parts(a, found.args.items[i]);
}
