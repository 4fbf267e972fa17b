// Inlines the functions that Vulkan cannot have as such, from the entry points downwards, so that
// the cost is that of the result.
#include "ir/clone.h"
#include "lower/shader/passes.h"

typedef enum Progress { UNSEEN, ON_PATH, FINISHED } Progress;

typedef struct Node {
    uint8_t progress;
    bool needs_entry; // whether it or a callee uses a global that lives in the entry point
    bool is_kept;
    VEC(Op *) calls; // of defined functions
    uint32_t next_call;
} Node;

typedef struct Inliner {
    Context *ctx;
    Arena *arena;
    Node *nodes; // by a symbol's index
    Node *scanned;
    VEC(Op *) calls; // that are yet to be looked at, each block's in order
    VEC(Symbol *) kept;
} Inliner;

static Symbol *defined_callee(const Op *op) {
    Symbol *callee = op->code == OP_CALL ? value_as_symbol(op_operand(op, 0)) : NULL;
    for (int i = 0; callee && callee->op->code == OP_ALIAS && i < LIMIT_NESTING; i++)
        callee = value_as_symbol(&callee->initializer->value);
    return callee && symbol_is_function(callee) && function_is_defined(callee) ? callee : NULL;
}

static void note_global(Use *use, void *argument) {
    Inliner *in = argument;
    const Symbol *global = value_as_symbol(use->value);
    in->scanned->needs_entry |= global && is_reference_global(in->ctx, global);
}

static void scan(Inliner *in, Lowering *l, Symbol *function) {
    Node *node = in->scanned = &in->nodes[function->index];
    node->progress = ON_PATH;
    remove_unreachable_blocks(function);
    refuse_unsupported(l, function);
    expand_constants(l, function);
    repair_calls(l, function);
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP (op, block) {
            visit_uses(op, note_global, in);
            if (defined_callee(op))
                vec_push(in->arena, &node->calls, op);
        }
    }
}

static void walk_calls(Inliner *in, Lowering *l, Symbol *entry) {
    VEC(Symbol *) path = {0};
    vec_push(in->arena, &path, entry);
    scan(in, l, entry);
    while (path.count) {
        Node *node = &in->nodes[vec_last(&path)->index];
        if (node->next_call == node->calls.count) {
            node->progress = FINISHED;
            path.count--;
            continue;
        }
        const Op *call = node->calls.items[node->next_call];
        Symbol *callee = defined_callee(call);
        const Node *below = &in->nodes[callee->index];
        if (below->progress == ON_PATH)
            fail_at(in->ctx, call,
                    "this call to '%.*s' is recursive, which a Vulkan shader cannot be" NOTE
                    "write it as a loop, with an array for the stack",
                    STR_ARG(symbol_name(callee)));
        if (below->progress == UNSEEN) {
            vec_push(in->arena, &path, callee);
            scan(in, l, callee);
            continue;
        }
        node->needs_entry |= below->needs_entry;
        node->next_call++;
    }
}

static bool must_inline(const Inliner *in, Symbol *callee) {
    return in->nodes[callee->index].needs_entry || is_shader_entry(callee) ||
           holds_reference(in->ctx, callee->value_type);
}

static Value *pass_argument(Builder *b, const Op *call, const Symbol *callee, uint32_t position) {
    Value *value = call_arg(call, position);
    const Attr *byval =
        attributes_find(callee->attributes, ATTRIBUTES_OF_PARAMS + position, "byval");
    if (!byval)
        return value;
    Module *module = callee->module;
    Value *copy = build_cast(b, OP_ADDRSPACECAST, build_alloca(b, byval->type, 0), value->type);
    Value *size = build_int(b, b->ctx->i32, layout_size(&module->layout, byval->type));
    Symbol *copier = intrinsic_declare(module, INTRINSIC_memcpy,
                                       LIST(Type *, value->type, value->type, size->type));
    build_call(b, copier, LIST(Value *, copy, value, size, build_zero(b, b->ctx->i1)));
    return copy;
}

// Ties one of the copied operations to its new surroundings.
static void adopt(Inliner *in, Symbol *caller, Op *op, Block *rest, Value *token) {
    if (in->ctx->op_budget-- == 0)
        fail_at(in->ctx, op,
                "inlining makes more instructions than Spry's limit for this input" NOTE
                "Vulkan needs each function that takes a pointer or uses a resource inlined");
    if (op->code == OP_RET) {
        Builder b = builder_before(caller, op);
        build_branch(&b, rest, op->operand_count,
                     op->operand_count ? &op->operands[0].value : NULL);
        op_erase(in->ctx, op);
    } else if (token && called_intrinsic(op) == INTRINSIC_experimental_convergence_entry) {
        op_replace(in->ctx, op, token);
    } else if (defined_callee(op)) {
        vec_push(in->arena, &in->calls, op);
    }
}

static void inline_call(Inliner *in, Symbol *caller, Op *call, Symbol *callee) {
    Context *ctx = in->ctx;
    if (call->function_type != callee->value_type)
        fail_at(ctx, call, "this call's type is not that of '%.*s'", STR_ARG(symbol_name(callee)));
    Builder b = builder_before(caller, call);
    Block *rest = build_split(&b);
    Cloner cloner = {ctx, .arena = arena_open(ctx->host)};
    clone_blocks(&cloner, function_body(callee), function_body(caller), rest);
    const Block *entry = function_body(callee)->first;
    Block *start = b.block->next;
    for (uint32_t i = 0; i < entry->arg_count; i++)
        clone_map(&cloner, entry->args[i], pass_argument(&b, call, callee, i));
    clone_finish(&cloner);
    arena_close(cloner.arena);
    while (start->arg_count)
        block_remove_arg(ctx, start, start->arg_count - 1);
    build_branch(&b, start, 0, NULL);
    if (op_has_result(call))
        value_replace_uses(&call->value, build_block_arg(&b, rest, call->type));
    Value *token = call_bundle_operand(call, "convergencectrl");
    for (Block *block = start; block != rest; block = block->next)
        FOR_EACH_OP_SAFE (op, block)
            adopt(in, caller, op, rest, token);
    op_erase(ctx, call);
}

static void keep(Inliner *in, Symbol *function) {
    if (!in->nodes[function->index].is_kept)
        vec_push(in->arena, &in->kept, function);
    in->nodes[function->index].is_kept = true;
}

// The last call comes first, so that splitting a block moves each operation once.
static void inline_into(Inliner *in, Symbol *function) {
    const Node *node = &in->nodes[function->index];
    for (uint32_t i = 0; i < node->calls.count; i++)
        vec_push(in->arena, &in->calls, node->calls.items[i]);
    bool has_changed = false;
    while (in->calls.count) {
        Op *call = vec_pop(&in->calls);
        Symbol *callee = defined_callee(call);
        bool inlines = must_inline(in, callee);
        if (inlines)
            inline_call(in, function, call, callee);
        else
            keep(in, callee);
        has_changed |= inlines;
    }
    if (has_changed) {
        remove_unreachable_blocks(function);
        function_refresh(function);
    }
}

void inline_for_shaders(Lowering *l) {
    Inliner in = {l->ctx, .arena = arena_open(l->ctx->host)};
    uint32_t count = l->module->symbol_count;
    in.nodes = NEW_ARRAY(in.arena, Node, count);
    FOR_EACH_SYMBOL (symbol, l->module) {
        if (!symbol_is_function(symbol) || !is_shader_entry(symbol))
            continue;
        if (in.nodes[symbol->index].progress == UNSEEN)
            walk_calls(&in, l, symbol);
        keep(&in, symbol);
    }
    for (uint32_t i = 0; i < in.kept.count; i++)
        inline_into(&in, in.kept.items[i]);
    FOR_EACH_SYMBOL (symbol, l->module)
        if (symbol_is_function(symbol) && symbol->index < count && !in.nodes[symbol->index].is_kept)
            region_clear(l->ctx, function_body(symbol));
    arena_close(in.arena);
}
