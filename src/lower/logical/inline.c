// Inlines the functions that Vulkan cannot have as such, from the entry points downwards, so that
// the cost is that of the result. One that only follows its pointers is left to instances.c, unless
// inlining it adds no code.
//
//   call void @set(ptr addrspace(3) @w)   =>   store i32 7, ptr addrspace(3) @w
#include "ir/analysis/dominators.h"
#include "lower/logical/references.h"

enum { MOST_OPS_OF_SMALL = 16, LONGEST_TRACE = 16 };

typedef enum Progress { UNSEEN, ON_PATH, FINISHED } Progress;

typedef struct Node {
    uint8_t progress;
    bool needs_entry; // whether it or a callee uses what only an entry point can resolve
    // Whether its pointers may lead to other pointers or to handles, which stay known only if the
    // caller's variables are promoted.
    bool needs_caller;
    bool may_trap; // itself or in a callee; if it is not inlined, lower_traps gives it a pointer
    bool has_indirect_call, is_kept;
    bool is_copied_once; // whether it has one call, and so has each caller up to an entry point
    uint32_t call_count, op_count;
    VEC(Op *) calls; // of defined functions
    uint32_t next_call;
} Node;

typedef struct Inliner {
    Lowering *l;
    Context *ctx;
    Arena *arena;
    Node *nodes; // by a symbol's index
    Node *scanned;
    bool has_fragment_entry;
    bool has_constant_buffers;
    // Whether a struct or array holds one. No function may get its address, whatever part it uses.
    bool has_handles_in_aggregates;
    Symbols kept, finished;
} Inliner;

static Symbol *defined_function(Value *value) {
    Symbol *function = resolved_function(value_as_constant(value));
    return function && function_is_defined(function) ? function : NULL;
}

// Vulkan sizes neither the work-group's variables nor push constants at the launch.
static void refuse_open_array(Context *ctx, const Symbol *global, const Op *user) {
    uint64_t space = global->address.type->number;
    if (global->initializer && global->value_type->kind == TYPE_STRUCT) // it has its size
        return;
    if (global->op->code == OP_GLOBAL && (space == SPACE_LOCAL || space == SPACE_PUSH_CONSTANT) &&
        open_array(global->value_type))
        fail_at(ctx, user,
                "'%.*s' has an array of no length, but Vulkan cannot size %s at the launch" NOTE
                "declare the array with the greatest length that it needs",
                STR_ARG(symbol_name(global)),
                space == SPACE_LOCAL ? "work-group memory" : "push constants");
}

// A function's address is known at a call only if all between the two is inlined.
static void note_global(Use *use, void *argument) {
    Inliner *in = argument;
    const Symbol *global = value_as_symbol(use->value);
    bool is_callee = use->user->code == OP_CALL && use == use->user->operands;
    if (global)
        refuse_open_array(in->ctx, global, use->user);
    if (global && is_callee)
        in->scanned->may_trap |= is_trap(global);
    else if (global)
        in->scanned->needs_entry |= is_reference_global(in->ctx, global) ||
                                    defined_function(use->value) ||
                                    is_misshapen_stage_variable(in->ctx, global);
}

// Whether a pointer leads into a variable that holds neither pointers nor handles.
static bool leads_to_numbers(Context *ctx, Value *pointer) {
    for (int steps = 0; steps < LONGEST_TRACE && (value_defined_by(pointer, OP_GEP) ||
                                                  value_defined_by(pointer, OP_ADDRSPACECAST));
         steps++)
        pointer = op_operand(value_as_op(pointer), 0);
    const Op *alloca = value_defined_by(pointer, OP_ALLOCA);
    const Symbol *global = value_as_symbol(pointer);
    if (alloca || global)
        return !holds_reference(ctx, alloca ? alloca->element_type : global->value_type);
    return false;
}

// Those are never promoted.
static bool is_in_shared_memory(const Value *pointer) {
    uint64_t space = pointer->type->number;
    return space == SPACE_GLOBAL || space == SPACE_LOCAL || space == SPACE_STORAGE_BUFFER;
}

static bool may_move_reference(Context *ctx, const Op *op) {
    if (is_access(op))
        return holds_reference(ctx, access_type(op)) && !is_in_shared_memory(access_pointer(op)) &&
               !value_defined_by(access_pointer(op), OP_ALLOCA);
    uint32_t id = called_intrinsic(op);
    if (id != INTRINSIC_memcpy && id != INTRINSIC_memcpy_inline && id != INTRINSIC_memmove)
        return false;
    for (uint32_t i = 0; i < 2; i++)
        if (is_in_shared_memory(call_arg(op, i)) || leads_to_numbers(ctx, call_arg(op, i)))
            return false;
    return true;
}

static void scan(Inliner *in, Symbol *function) {
    Node *node = in->scanned = &in->nodes[function->index];
    node->progress = ON_PATH;
    // Only a fragment shader's own code can ask whether an atomic runs in a helper invocation.
    node->needs_entry |= in->has_fragment_entry && function->traits & HAS_ATOMIC;
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP (op, block) {
            visit_uses(op, note_global, in);
            node->op_count += op->code != OP_DEBUG;
            node->needs_caller |= may_move_reference(in->ctx, op);
            if (op->code == OP_ALLOCA && type_is_aggregate(op->element_type))
                in->has_handles_in_aggregates |=
                    type_traits(in->ctx, op->element_type) & HAS_HANDLE;
            if (op->code != OP_CALL)
                continue;
            node->has_indirect_call |= !resolved_callee(op);
            if (defined_function(op_operand(op, 0)))
                vec_push(in->arena, &node->calls, op);
        }
    }
    node->needs_caller |= node->has_indirect_call || function->traits & HAS_HANDLE;
}

void fail_recursive(Context *ctx, const Op *call, const Symbol *callee) {
    fail_at(ctx, call,
            "this call to '%.*s' is recursive, which a Vulkan shader cannot be" NOTE
            "write it as a loop, with an array for the stack",
            STR_ARG(symbol_name(callee)));
}

static void walk_calls(Inliner *in, Symbol *entry) {
    VEC(Symbol *) path = {0};
    vec_push(in->arena, &path, entry);
    scan(in, entry);
    while (path.count) {
        Node *node = &in->nodes[vec_last(&path)->index];
        if (node->next_call == node->calls.count) {
            node->progress = FINISHED;
            vec_push(in->arena, &in->finished, vec_pop(&path));
            continue;
        }
        const Op *call = node->calls.items[node->next_call];
        Symbol *callee = defined_function(op_operand(call, 0));
        Node *below = &in->nodes[callee->index];
        if (below->progress == ON_PATH)
            fail_recursive(in->ctx, call, callee);
        if (below->progress == UNSEEN) {
            vec_push(in->arena, &path, callee);
            scan(in, callee);
            continue;
        }
        node->needs_entry |= below->needs_entry;
        node->needs_caller |= below->needs_caller && holds_reference(in->ctx, callee->value_type);
        node->op_count = MIN(node->op_count + below->op_count, MOST_OPS_OF_SMALL + 1U);
        node->may_trap |= below->may_trap;
        below->call_count++;
        node->next_call++;
    }
}

static void find_single_copies(Inliner *in) {
    for (uint32_t i = in->finished.count; i-- > 0;) {
        const Symbol *function = in->finished.items[i];
        Node *node = &in->nodes[function->index];
        node->is_copied_once |= function->entry_point && !node->call_count;
        for (uint32_t k = 0; node->is_copied_once && k < node->calls.count; k++) {
            Node *below = &in->nodes[defined_function(op_operand(node->calls.items[k], 0))->index];
            below->is_copied_once = below->call_count == 1;
        }
    }
}

static bool has_only_pointer_params(Context *ctx, const Type *type) {
    for (uint32_t i = 0; i < type->count; i++)
        if (holds_reference(ctx, type->members[i]) && !type_is_pointer(type->members[i]))
            return false;
    return !holds_reference(ctx, type->element) && !(type->flags & TYPE_IS_VARARG);
}

// repack_offsets cannot follow a pointer into a constant buffer through a call.
static bool must_inline(const Inliner *in, Symbol *callee) {
    const Node *node = &in->nodes[callee->index];
    if (node->needs_entry || callee->entry_point)
        return true;
    bool adds_no_code = node->is_copied_once || node->op_count <= MOST_OPS_OF_SMALL;
    if (!holds_reference(in->ctx, callee->value_type))
        return node->may_trap && adds_no_code;
    return adds_no_code || node->needs_caller || in->has_constant_buffers ||
           in->has_handles_in_aggregates || !has_only_pointer_params(in->ctx, callee->value_type);
}

static void keep(Inliner *in, Symbol *function) {
    if (!in->nodes[function->index].is_kept)
        vec_push(in->arena, &in->kept, function);
    in->nodes[function->index].is_kept = true;
}

static Symbol *inlined_callee(void *inliner, const Op *call, Value *target) {
    Inliner *in = inliner;
    Symbol *callee = defined_function(target);
    if (!callee && !resolved_callee(call))
        fail_at(in->ctx, call,
                "Vulkan has no indirect calls" NOTE "choose among direct calls with a switch");
    if (!callee)
        return NULL;
    if (in->nodes[callee->index].progress == UNSEEN)
        walk_calls(in, callee);
    if (must_inline(in, callee) || target != op_operand(call, 0))
        return callee;
    keep(in, callee);
    return NULL;
}

static void inline_into(Inliner *in, Symbol *function) {
    const Node *node = &in->nodes[function->index];
    bool has_work = node->has_indirect_call;
    for (uint32_t i = 0; !has_work && i < node->calls.count; i++)
        has_work = inlined_callee(in, node->calls.items[i], op_operand(node->calls.items[i], 0));
    if (has_work)
        splice_calls(function, inlined_callee, in);
}

void inline_for_shaders(Lowering *l) {
    Inliner in = {l, l->ctx, .arena = arena_open(l->ctx->host)};
    uint32_t count = l->module->symbol_count;
    in.nodes = NEW_ARRAY(in.arena, Node, count);
    FOR_EACH_SYMBOL (symbol, l->module) {
        in.has_fragment_entry |= is_entry_point_of(symbol, STAGE_FRAGMENT);
        in.has_constant_buffers |= symbol->address.type->number == SPACE_UNIFORM;
        if (symbol->initializer && type_is_aggregate(symbol->value_type))
            in.has_handles_in_aggregates |= type_traits(in.ctx, symbol->value_type) & HAS_HANDLE;
    }
    FOR_EACH_SYMBOL (symbol, l->module) {
        if (!symbol->entry_point)
            continue;
        if (in.nodes[symbol->index].progress == UNSEEN)
            walk_calls(&in, symbol);
        keep(&in, symbol);
    }
    find_single_copies(&in);
    for (uint32_t i = 0; i < in.kept.count; i++)
        inline_into(&in, in.kept.items[i]);
    for (uint32_t i = 0; i < in.kept.count; i++)
        if (!in.kept.items[i]->entry_point)
            copy_byval_params(in.kept.items[i]);
    FOR_EACH_SYMBOL (symbol, l->module) {
        if (!symbol_is_function(symbol) || symbol->index >= count ||
            in.nodes[symbol->index].is_kept)
            continue;
        function_forget_dominators(symbol);
        region_clear(l->ctx, function_body(symbol));
    }
    arena_close(in.arena);
}
