// Turns allocas into values. One that is accessed only at constant offsets is split into a variable
// for each slot, and the variables get SSA form as in Cytron et al.
//
//   store ptr addrspace(3) @w, ptr %slot    =>   store i32 7, ptr addrspace(3) @w
//   %p = load ptr addrspace(3), ptr %slot
//   store i32 7, ptr addrspace(3) %p
#include "ir/analysis/dominators.h"
#include "lower/logical/record.h"

typedef struct Variable {
    Op *alloca;
    Value *current;
    const Op *store; // the only one, unless `is_stored_again`
    bool is_stored_again;
    Blocks setters; // the blocks that store to it
} Variable;

typedef struct Promoter {
    Context *ctx;
    Symbol *function;
    Arena *arena, *scratch; // the second is for one alloca
    VEC(Variable) variables;
    // By the index of an alloca or a new block argument: one more than its variable's position.
    VEC(uint32_t) variable_of;
    bool may_cast_handles;
} Promoter;

// ---- Splitting

typedef struct Derived {
    Op *op;
    int64_t offset;
    Type *type; // of an access
} Derived;
typedef VEC(Derived) DerivedList;

static bool add_constant_offset(Layout *layout, const Op *op, int64_t *offset) {
    uint64_t sum = (uint64_t)*offset;
    if (!type_is_pointer(op->type) || (op->code == OP_GEP && !gep_add_offset(layout, op, &sum)))
        return false;
    *offset = (int64_t)sum;
    return true;
}

// False if the alloca has any other use than loads and stores that lie within it.
static bool find_accesses(Promoter *p, Op *alloca, DerivedList *accesses) {
    Layout *layout = &p->function->module->layout;
    const Attr *count = value_as(op_operand(alloca, 0), ATTR_INTEGER);
    uint64_t size = count ? count->number * layout_size(layout, alloca->element_type) : 0;
    DerivedList pointers = {0};
    vec_push(p->scratch, &pointers, (Derived){alloca, 0});
    while (pointers.count) {
        Derived pointer = vec_pop(&pointers);
        FOR_EACH_USE (use, &pointer.op->value) {
            Derived user = {use->user, pointer.offset};
            Op *op = use->user;
            if ((op->code == OP_GEP || op->code == OP_ADDRSPACECAST) &&
                add_constant_offset(layout, op, &user.offset))
                vec_push(p->scratch, &pointers, user);
            else if ((op->code == OP_LOAD || op->code == OP_STORE) &&
                     use == &op->operands[access_pointer_position(op)] && user.offset >= 0 &&
                     (uint64_t)user.offset + layout_store_size(layout, access_type(op)) <= size)
                vec_push(p->scratch, accesses, (Derived){op, user.offset, access_type(op)});
            else
                return false;
        }
    }
    return true;
}

typedef struct Variables {
    Memory memory;
    Arena *arena;
    Variable *of_slots;
    // Of the access that is being replaced. The loads and stores of slots take it, so that their
    // order is known for as long as they last.
    uint32_t index;
} Variables;

static void note_store(Variables *slots, uint32_t slot, const Op *store) {
    Variable *variable = &slots->of_slots[slot];
    variable->is_stored_again = variable->store != NULL;
    if (!variable->store || variable->store->block != store->block)
        vec_push(slots->arena, &variable->setters, store->block);
    variable->store = store;
}

static Value *load_slot(Memory *memory, int64_t number, uint32_t slot, int lane) {
    (void)number;
    Op *alloca = ((Variables *)memory)->of_slots[slot].alloca;
    Value *whole = &build_load(memory->b, alloca->element_type, &alloca->value, 1)->value;
    whole->index = ((Variables *)memory)->index;
    return lane == WHOLE_SLOT ? whole : build_extract(memory->b, whole, (uint32_t)lane);
}

static void store_slot(Memory *memory, int64_t number, uint32_t slot, int lane, Value *value) {
    if (lane != WHOLE_SLOT)
        value = build_with_part(memory->b, load_slot(memory, number, slot, WHOLE_SLOT),
                                (uint32_t)lane, value);
    Variables *slots = (Variables *)memory;
    Op *store = build_store(memory->b, value, &slots->of_slots[slot].alloca->value, 1);
    store->index = slots->index;
    note_store(slots, slot, store);
}

// Says whether the access had to be made anew from its slots.
static bool redirect(Variables *slots, const Derived *access) {
    Op *op = access->op;
    const Piece *piece = record_piece(slots->memory.record, access->offset);
    Op *whole = piece && !piece->lane ? slots->of_slots[piece->slot].alloca : NULL;
    if (whole && whole->element_type == access->type) {
        use_set(&op->operands[access_pointer_position(op)], &whole->value);
        if (op->code == OP_STORE)
            note_store(slots, piece->slot, op);
        return false;
    }
    Builder *b = slots->memory.b;
    *b = builder_before(b->function, op);
    slots->index = op->index;
    if (op->code == OP_LOAD)
        value_replace_uses(&op->value, memory_read(&slots->memory, access->offset, op->type));
    else
        memory_write(&slots->memory, access->offset, op_operand(op, 0));
    op_erase(b->ctx, op);
    return true;
}

// Says whether it could.
static bool split(Promoter *p, Op *alloca) {
    DerivedList accesses = {0};
    if (!find_accesses(p, alloca, &accesses) || !accesses.count)
        return false;
    Record record = {.layout = &p->function->module->layout, .arena = p->scratch};
    bool has_handles = false;
    for (uint32_t i = 0; i < accesses.count; i++) {
        record_note(&record, accesses.items[i].offset, accesses.items[i].type);
        has_handles |= type_traits(p->ctx, accesses.items[i].type) & HAS_HANDLE;
    }
    record_finish(&record);
    Builder b = builder_before(p->function, alloca);
    uint32_t first = p->variables.count;
    for (uint32_t i = 0; i < record.slots.count; i++) {
        Type *type = record.slots.items[i].type;
        Value *slot = build_alloca(&b, type, 1);
        // Parts of what was never written may be joined with parts that were, so it is no poison.
        Attr *initial =
            holds_reference(p->ctx, type) ? const_poison(p->ctx, type) : const_zero(p->ctx, type);
        vec_push(p->arena, &p->variables, (Variable){value_as_op(slot), &initial->value});
    }
    Variables slots = {{&record, &b, load_slot, store_slot},
                       p->arena,
                       first ? p->variables.items + first : p->variables.items};
    for (uint32_t i = 0; i < accesses.count; i++) {
        if (i + LOOK_AHEAD < accesses.count)
            op_prefetch(accesses.items[i + LOOK_AHEAD].op);
        p->may_cast_handles |= redirect(&slots, &accesses.items[i]) && has_handles;
    }
    return true;
}

// ---- SSA form

static Variable *variable_of(const Promoter *p, const Value *value) {
    bool is_listed = value->value_kind != VALUE_CONSTANT && value->index < p->variable_of.count;
    uint32_t position = is_listed ? p->variable_of.items[value->index] : 0;
    return position ? &p->variables.items[position - 1] : NULL;
}

static void set_variable(Promoter *p, const Value *value, uint32_t position) {
    vec_extend_to(p->arena, &p->variable_of, value->index + 1);
    p->variable_of.items[value->index] = position;
}

static Blocks *dominance_frontiers(Promoter *p, const Dominators *tree) {
    Blocks *frontiers = NEW_ARRAY(p->arena, Blocks, tree->block_count);
    FOR_EACH_BLOCK_IN_ORDER (join, tree) {
        FOR_EACH_PREDECESSOR (edge, join) {
            for (Block *above = edge->from->block; above != tree->nodes[join->index].parent;
                 above = tree->nodes[above->index].parent) {
                Blocks *frontier = &frontiers[above->index];
                if (frontier->count && vec_last(frontier) == join)
                    break;
                vec_push(p->arena, frontier, join);
            }
        }
    }
    return frontiers;
}

// One that is stored once, before all its loads, needs no block arguments.
static bool is_set_once(const Dominators *tree, const Variable *variable) {
    const Op *store = variable->store;
    if (!store || variable->is_stored_again)
        return !store;
    FOR_EACH_USE (use, &variable->alloca->value)
        if (use->user != store && (use->user->block == store->block
                                       ? use->user->index <= store->index
                                       : !block_dominates(tree, store->block, use->user->block)))
            return false;
    return true;
}

static void place_args(Promoter *p, const Dominators *tree) {
    const Blocks *frontiers = NULL;
    uint32_t *has_arg = NEW_ARRAY(p->arena, uint32_t, tree->block_count);
    uint32_t *was_queued = NEW_ARRAY(p->arena, uint32_t, tree->block_count);
    Blocks pending = {0};
    for (uint32_t v = 1; v <= p->variables.count; v++) {
        const Variable *variable = &p->variables.items[v - 1];
        Op *alloca = variable->alloca;
        set_variable(p, &alloca->value, v);
        if (is_set_once(tree, variable))
            continue;
        frontiers = frontiers ? frontiers : dominance_frontiers(p, tree);
        for (uint32_t i = 0; i < variable->setters.count; i++)
            vec_push(p->arena, &pending, variable->setters.items[i]);
        while (pending.count) {
            uint32_t index = vec_pop(&pending)->index;
            for (uint32_t i = 0; was_queued[index] != v && i < frontiers[index].count; i++) {
                Block *join = frontiers[index].items[i];
                if (has_arg[join->index] == v)
                    continue;
                has_arg[join->index] = v;
                if (p->ctx->op_budget-- == 0)
                    fail_at(p->ctx, p->function->op,
                            "this function needs more phis than Spry's limit");
                Argument *arg = block_add_arg(p->ctx, join, alloca->element_type);
                arg->index = p->function->value_count++;
                set_variable(p, &arg->value, v);
                vec_push(p->arena, &pending, join);
            }
            was_queued[index] = v;
        }
    }
}

// What a variable was before a block set it.
typedef struct Shadowed {
    const Block *block;
    Variable *variable;
    Value *value;
} Shadowed;
typedef VEC(Shadowed) History;

static void assign(Promoter *p, History *history, const Block *block, Variable *variable,
                   Value *value) {
    vec_push(p->arena, history, (Shadowed){block, variable, variable->current});
    variable->current = value;
}

// A pointer that was loaded from a variable may by now be that variable's block argument, but an
// access through it is none of the variable itself.
static Variable *accessed_variable(const Promoter *p, const Op *op) {
    if (!is_access(op))
        return NULL;
    Value *pointer = access_pointer(op);
    return value_defined_by(pointer, OP_ALLOCA) ? variable_of(p, pointer) : NULL;
}

static void rename_in(Promoter *p, History *history, Block *block) {
    for (uint32_t i = 0; i < block->arg_count; i++) {
        Variable *variable = variable_of(p, &block->args[i]->value);
        if (variable)
            assign(p, history, block, variable, &block->args[i]->value);
    }
    FOR_EACH_OP_SAFE (op, block) {
        Variable *variable = accessed_variable(p, op);
        if (variable && op->code == OP_STORE)
            assign(p, history, block, variable, op_operand(op, 0));
        if (variable)
            op_replace(p->ctx, op, variable->current);
    }
    for (uint32_t i = 0; i < op_edge_count(block->last); i++) {
        Edge *edge = op_edge(block->last, i);
        while (edge->arg_count < edge->target->arg_count)
            edge_add_arg(p->ctx, edge,
                         variable_of(p, &edge->target->args[edge->arg_count]->value)->current);
    }
}

static void make_ssa(Promoter *p, const Dominators *tree) {
    place_args(p, tree);
    Dominators preorder = *tree;
    preorder.order = NEW_ARRAY(p->arena, Block *, tree->reachable_count);
    for (uint32_t i = 0; i < tree->block_count; i++)
        preorder.order[tree->nodes[i].enter - 1] = tree->order[tree->nodes[i].order];
    History history = {0};
    FOR_EACH_BLOCK_IN_ORDER (block, &preorder) {
        while (history.count && !block_dominates(tree, vec_last(&history).block, block)) {
            Shadowed old = vec_pop(&history);
            old.variable->current = old.value;
        }
        rename_in(p, &history, block);
    }
}

static bool promote_round(Lowering *l, Symbol *function) {
    Promoter p = {l->ctx, function, arena_open(l->ctx->host), .scratch = arena_open(l->ctx->host)};
    VEC(Op *) allocas = {0};
    remove_unreachable_blocks(function);
    Dominators tree = function_dominators(function);
    function->value_count = 0;
    FOR_EACH_BLOCK_IN_ORDER (block, &tree) {
        for (uint32_t i = 0; i < block->arg_count; i++)
            block->args[i]->index = function->value_count++;
        FOR_EACH_OP (op, block) {
            op->index = function->value_count++;
            if (op->code == OP_ALLOCA)
                vec_push(p.arena, &allocas, op);
        }
    }
    uint32_t split_count = 0;
    for (uint32_t i = 0; i < allocas.count; i++) {
        split_count += split(&p, allocas.items[i]);
        arena_rewind(p.scratch, (ArenaMark){0});
    }
    arena_close(p.scratch);
    if (split_count) {
        make_ssa(&p, &tree);
        remove_dead_code(function, is_plain_load);
    }
    if (p.may_cast_handles)
        restore_handle_copies(function);
    if (split_count == allocas.count)
        function_forget_op(function, OP_ALLOCA);
    arena_close(p.arena);
    return split_count;
}

// A pointer that was only carried by an integer keeps its root.
static bool undo_round_trips(Symbol *function) {
    if (!function_has_op(function, OP_INTTOPTR) || !function_has_op(function, OP_PTRTOINT))
        return false;
    Layout *layout = &function->module->layout;
    bool changed = false;
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP_SAFE (op, block) {
            const Op *first =
                op->code == OP_INTTOPTR ? value_defined_by(op_operand(op, 0), OP_PTRTOINT) : NULL;
            if (!first || !type_is_pointer(op->type))
                continue;
            Value *pointer = op_operand(first, 0);
            uint64_t bits = layout_bits(layout, op->type);
            if (layout_bits(layout, pointer->type) != bits || first->type->number < bits)
                continue;
            Builder b = builder_before(function, op);
            op_replace(b.ctx, op, build_cast(&b, OP_ADDRSPACECAST, pointer, op->type));
            changed = true;
        }
    }
    if (changed)
        remove_dead_code(function, is_plain_load);
    return changed;
}

// A round frees the allocas whose addresses were kept in those that the round before promoted.
static void promote_until_none_is_left(Lowering *l, Symbol *function) {
    bool changed = deals_in_references(function);
    for (int round = 0; changed && round < LIMIT_NESTING; round++) {
        changed = false;
        Dominators tree = function_dominators(function);
        FOR_EACH_BLOCK_IN_ORDER (block, &tree)
            changed |= remove_trivial_args(l->ctx, block);
        changed |= undo_round_trips(function);
        changed |= expand_transfers(function, false);
        changed |= function_has_op(function, OP_ALLOCA) && promote_round(l, function);
    }
}

void promote_stack_slots(Lowering *l, Symbol *function) {
    promote_until_none_is_left(l, function);
    if (expand_transfers(function, true))
        promote_until_none_is_left(l, function);
    function_refresh(function);
}
