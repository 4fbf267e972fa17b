// Keeps the allocations of an alloca in a loop distinct.
//
// The back end makes an alloca one variable, which is right if no address from one run of it is in
// use after the next. Any other needs a stack that grows, or is an error.
//
//   loop: %old = phi ptr [ %new, %loop ]...      loop: %old = phi ptr [ %new, %loop ]...
//         %new = alloca i32                  =>        %count = add i32 1, 0
//         load i32, ptr %old                           %new = alloca i32, i32 %count
#include "intrinsics/ids.gen.h"
#include "ir/analysis/dominators.h"
#include "lower/legalize/escapes.h"
#include "lower/legalize/legalizer.h"
#include "target/shader.h"

typedef struct Search {
    Lowering *l;
    Arena *arena;
    Dominators tree;
    Op *alloca;
    Value *carrier;
} Search;

// What an operation means to a search along the paths from the alloca.
typedef enum Verdict { GO_ON, END_PATH, FOUND } Verdict;
typedef Verdict Judge(const Search *s, const Op *op);

// Entering the block that has the carrier as an argument ends a path too.
static bool search(const Search *s, Judge *judge) {
    const Argument *arg = s->carrier ? value_as_argument(s->carrier) : NULL;
    Map seen = {0};
    VEC(const Op *) pending = {0};
    vec_push(s->arena, &pending, s->alloca->next);
    while (pending.count) {
        const Op *op = vec_pop(&pending);
        Verdict verdict;
        for (; (verdict = judge(s, op)) == GO_ON && op->next; op = op->next)
            if (s->l->ctx->op_budget-- == 0)
                fail_at(s->l->ctx, s->alloca, "too many allocas are in loops for Spry's limit");
        if (verdict == FOUND)
            return true;
        for (uint32_t i = 0; verdict == GO_ON && i < op_edge_count(op); i++) {
            const Block *target = op_edge(op, i)->target;
            if (!(arg && arg->block == target) && !map_slot(s->arena, &seen, KEY(target))->number++)
                vec_push(s->arena, &pending, target->first);
        }
    }
    return false;
}

// Whether all paths to the alloca pass `op`.
static bool comes_first(const Search *s, const Op *op) {
    if (op->block != s->alloca->block)
        return block_dominates(&s->tree, op->block, s->alloca->block);
    while (op && op != s->alloca)
        op = op->next;
    return op != NULL;
}

// ---- Whether it runs again before its memory is freed

// Unoptimised code keeps what llvm.stacksave gave in a slot of its own.
static Value *stored_once(Value *value) {
    const Op *load = value_defined_by(value, OP_LOAD);
    if (!load || !value_defined_by(op_operand(load, 0), OP_ALLOCA))
        return value;
    Value *stored = NULL;
    FOR_EACH_USE (use, op_operand(load, 0)) {
        if (use->user->code == OP_LOAD)
            continue;
        if (stored || use->user->code != OP_STORE || use == use->user->operands)
            return value;
        stored = op_operand(use->user, 0);
    }
    return stored ? stored : value;
}

static bool saves_stack_first(const Search *s, const Op *op) {
    return op && called_intrinsic(op) == INTRINSIC_stacksave && comes_first(s, op);
}

// A mark that is taken anew lies above the allocation, so restoring it would not free that.
static Verdict judge_repeat(const Search *s, const Op *op) {
    if (op == s->alloca || saves_stack_first(s, op))
        return FOUND;
    uint32_t id = called_intrinsic(op);
    if (id == INTRINSIC_stackrestore &&
        saves_stack_first(s, value_as_op(stored_once(call_arg(op, 0)))))
        return END_PATH;
    if (id == INTRINSIC_lifetime_end && call_arg(op, call_arg_count(op) - 1) == &s->alloca->value)
        return END_PATH;
    return GO_ON;
}

// ---- Whether an earlier address is still in use then

static bool uses_carrier(const Search *s, const Op *op) {
    for (uint32_t i = 0; i < op->operand_count; i++)
        if (op_operand(op, i) == s->carrier)
            return true;
    for (uint32_t i = 0; i < op_edge_count(op); i++)
        for (uint32_t k = 0; k < op_edge(op, i)->arg_count; k++)
            if (op_edge(op, i)->args[k].value == s->carrier)
                return true;
    return false;
}

static bool overwrites_carrier(const Search *s, const Op *op) {
    const Op *slot = value_defined_by(s->carrier, OP_ALLOCA);
    const Attr *count = slot ? value_as(op_operand(slot, 0), ATTR_INTEGER) : NULL;
    return count && count->number == 1 && op->code == OP_STORE && op_operand(op, 1) == s->carrier &&
           op_operand(op, 0)->type == slot->element_type;
}

static Verdict judge_use(const Search *s, const Op *op) {
    uint32_t id = called_intrinsic(op);
    if (&op->value == s->carrier || op == s->alloca || overwrites_carrier(s, op))
        return END_PATH;
    bool is_marker =
        op->code == OP_DEBUG || id == INTRINSIC_lifetime_start || id == INTRINSIC_lifetime_end;
    return !is_marker && uses_carrier(s, op) ? FOUND : GO_ON;
}

// In SSA form, a value is made anew between the alloca and any use if the alloca dominates it.
static bool may_outlive_iteration(Search *s) {
    Escapes escapes = find_escapes(s->l, s->arena, s->alloca);
    for (uint32_t i = 1; !escapes.is_kept && i < escapes.carriers.count; i++) {
        s->carrier = escapes.carriers.items[i].value;
        const Block *home = value_block(s->carrier);
        bool is_new = home != s->alloca->block && block_dominates(&s->tree, s->alloca->block, home);
        if (!is_new && search(s, judge_use))
            return true;
    }
    return escapes.is_kept;
}

static void separate(Search *s, Symbol *function, Op *alloca) {
    Lowering *l = s->l;
    s->alloca = alloca;
    if (!may_outlive_iteration(s))
        return;
    s->carrier = NULL;
    if (!search(s, judge_repeat))
        return;
    if (!stack_can_grow(l->target))
        fail_at(l->ctx, alloca,
                "this alloca is in a loop and its address may be kept, so each run needs new "
                "memory" NOTE "allocate all the memory before the loop%s",
                target_has(l->target, LOGICAL_POINTERS)
                    ? ""
                    : ", or allow it with --spirv-ext=+SPV_INTEL_variable_length_array");
    Builder b = builder_before(function, alloca);
    use_set(&alloca->operands[0], build_binary_int(&b, OP_ADD, op_operand(alloca, 0), 0));
}

// Each block of a cycle lies, in reverse postorder, between the ends of an edge that goes back.
void separate_loop_allocas(Lowering *l, Symbol *function) {
    Search s = {l, arena_open(l->ctx->host), function_dominators(function)};
    uint32_t loop_end = 0;
    for (uint32_t i = 1; s.tree.has_cycle && i < s.tree.reachable_count; i++) {
        FOR_EACH_PREDECESSOR (edge, s.tree.order[i])
            if (block_is_reachable(&s.tree, edge->from->block))
                loop_end = MAX(loop_end, s.tree.nodes[edge->from->block->index].order);
        FOR_EACH_OP (op, s.tree.order[i]) {
            if (i > loop_end || op->code != OP_ALLOCA || !has_fixed_size(op))
                continue;
            separate(&s, function, op);
            arena_rewind(s.arena, (ArenaMark){0});
        }
    }
    arena_close(s.arena);
}
