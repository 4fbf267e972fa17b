// Writes a function's body anew, with the bodies of some callees in place of the calls to them.
//
// Each operation is copied once, in the order that it will run, so later walks read memory in order
// too. A callee's first block joins its caller's, and so does that of its only return.
#include "ir/analysis/dominators.h"
#include "ir/metadata.h"
#include "lower/logical/references.h"

// So many operands take about the memory of an operation.
enum { USES_PER_OP = 4 };

// A body that is being copied.
typedef struct Frame {
    const Symbol *function;
    Dominators tree;
    uint32_t next_block; // in reverse postorder, where each definition comes before its uses
    const Op *next_op;
    Value **values; // the copies, by the originals' indices
    Block **blocks;
    bool has_one_return;
    Block *exit; // where the caller goes on, once a return is seen
    Value *result, *token;
    const Op *call; // in the frame below
    ArenaMark mark;
} Frame;

typedef struct Splicer {
    Builder b;
    InlinedCallee *choose;
    void *user;
    Arena *arena, *tables; // the second is rewound as frames end
    VEC(Frame) frames;
    Map is_open; // from a function: whether it has a frame
} Splicer;

static Value *copy_of(const Frame *frame, Value *value) {
    return value_as_constant(value) ? value : frame->values[value->index];
}

// It is in no region until its turn comes.
static Block *block_copy(Splicer *s, Frame *frame, const Block *block) {
    if (frame->blocks[block->index])
        return frame->blocks[block->index];
    Block *copy = frame->blocks[block->index] = block_create(s->b.ctx);
    for (uint32_t i = 0; i < block->arg_count; i++) {
        const Argument *model = block->args[i];
        Argument *arg = value_as_argument(build_block_arg(&s->b, copy, model->type));
        arg->flags = model->flags;
        arg->name = model->name;
        arg->location = model->location;
        arg->origin = model->origin;
        frame->values[model->index] = &arg->value;
    }
    return copy;
}

static void move_to(Splicer *s, Block *block) {
    if (!block->region)
        region_insert(function_body(s->b.function), NULL, block);
    builder_move_to_end(&s->b, block);
}

static Frame *push_frame(Splicer *s, Symbol *function, const Op *call) {
    if (map_slot(s->arena, &s->is_open, KEY(function))->number++)
        fail_recursive(s->b.ctx, call, function);
    Dominators tree = function_dominators(function);
    Frame frame = {
        function, tree, 1, tree.order[0]->first, .call = call, .mark = arena_mark(s->tables)};
    frame.values = NEW_ARRAY(s->tables, Value *, function->value_count);
    frame.blocks = NEW_ARRAY(s->tables, Block *, tree.block_count);
    uint32_t return_count = 0;
    for (uint32_t i = 0; i < tree.reachable_count; i++)
        return_count += tree.order[i]->last->code == OP_RET;
    frame.has_one_return = return_count == 1;
    vec_push(s->arena, &s->frames, frame);
    return &vec_last(&s->frames);
}

static Value *pass_argument(Builder *b, Value *value, const Symbol *callee, uint32_t position) {
    const Attr *byval =
        attributes_find(callee->attributes, ATTRIBUTES_OF_PARAMS + position, "byval");
    if (!byval)
        return value;
    Module *module = callee->module;
    Attr *alignment = attributes_find(callee->attributes, ATTRIBUTES_OF_PARAMS + position, "align");
    Value *copy = build_alloca(b, byval->type, attr_number(alignment));
    copy = build_cast(b, OP_ADDRSPACECAST, copy, value->type);
    Value *size = build_int(b, b->ctx->i32, layout_size(&module->layout, byval->type));
    Symbol *copier = intrinsic_declare(module, INTRINSIC_memcpy,
                                       LIST(Type *, value->type, value->type, size->type));
    Op *call = build_call(b, copier, LIST(Value *, copy, value, size, build_zero(b, b->ctx->i1)));
    for (uint32_t i = 0; alignment && i < 2; i++)
        op_extra(call)->attributes = attributes_with(b->ctx, op_extra(call)->attributes,
                                                     ATTRIBUTES_OF_PARAMS + i, "align", alignment);
    return copy;
}

void copy_byval_params(Symbol *function) {
    const Block *entry = function_body(function)->first;
    for (uint32_t i = 0; i < entry->arg_count; i++) {
        Value *param = &entry->args[i]->value;
        if (!attributes_find(function->attributes, ATTRIBUTES_OF_PARAMS + i, "byval"))
            continue;
        Builder b = builder_before(function, entry->first);
        Value *users = placeholder_create(b.ctx, param->type);
        value_replace_uses(param, users);
        placeholder_resolve(b.ctx, users, pass_argument(&b, param, function, i));
    }
}

static void enter(Splicer *s, const Op *call, Symbol *callee) {
    if (call->function_type != callee->value_type)
        fail_at(s->b.ctx, call, "this call's type is not that of '%.*s'",
                STR_ARG(symbol_name(callee)));
    Frame *frame = push_frame(s, callee, call);
    const Frame *caller = frame - 1;
    Value *token = call_bundle_operand(call, "convergencectrl");
    frame->token = token ? copy_of(caller, token) : NULL;
    const Block *entry = function_body(callee)->first;
    for (uint32_t i = 0; i < entry->arg_count; i++)
        frame->values[entry->args[i]->index] =
            pass_argument(&s->b, copy_of(caller, call_arg(call, i)), callee, i);
}

// Only `dereferenceable` tells how wide a texel of unknown format is, and clang states it on the
// function that returns the texel's address.
static void keep_texel_size(Context *ctx, const Frame *frame, Op *address) {
    if (!address || called_intrinsic(address) != INTRINSIC_spv_resource_getpointer)
        return;
    const char *name = "dereferenceable";
    Attr **own = &op_extra(address)->attributes;
    const Attr *lists[] = {op_extra(frame->call)->attributes, frame->function->attributes};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        Attr *size = attributes_find(lists[i], ATTRIBUTES_OF_RESULT, name);
        if (attr_number(size) > attr_number(attributes_find(*own, ATTRIBUTES_OF_RESULT, name)))
            *own = attributes_with(ctx, *own, ATTRIBUTES_OF_RESULT, name, size);
    }
}

static void copy_return(Splicer *s, Frame *frame, const Op *op) {
    Value *value = op->operand_count ? copy_of(frame, op_operand(op, 0)) : NULL;
    if (value)
        keep_texel_size(s->b.ctx, frame, value_as_op(value));
    if (frame->has_one_return) {
        frame->exit = s->b.block;
        frame->result = value;
        return;
    }
    if (!frame->exit) {
        frame->exit = block_create(s->b.ctx);
        frame->result = value ? build_block_arg(&s->b, frame->exit, value->type) : NULL;
    }
    build_branch(&s->b, frame->exit, value != NULL, &value);
}

// What follows a call that never returns goes to a block that nothing reaches.
static void leave(Splicer *s) {
    const Frame *frame = &vec_pop(&s->frames);
    map_slot(s->arena, &s->is_open, KEY(frame->function))->number = 0;
    if (frame->call) {
        move_to(s, frame->exit ? frame->exit : block_create(s->b.ctx));
        if (op_has_result(frame->call))
            vec_last(&s->frames).values[frame->call->index] =
                frame->result ? frame->result : build_poison(&s->b, frame->call->type);
    }
    arena_rewind(s->tables, frame->mark);
}

// A callee's allocas end with it, so those that it runs once are the same memory for each call.
static bool is_hoisted(const Frame *frame, const Op *op, const Op *copy) {
    return op->code == OP_ALLOCA && frame->call && value_as(op_operand(copy, 0), ATTR_INTEGER) &&
           (op->block == frame->tree.order[0] || !frame->tree.has_cycle);
}

static Value *copy_op(Splicer *s, Frame *frame, const Op *op) {
    Context *ctx = s->b.ctx;
    Op *copy = op_create_like(ctx, op, op->type, op->operand_count, NULL);
    for (uint32_t i = 0; i < op->operand_count; i++)
        use_set(&copy->operands[i], copy_of(frame, op_operand(op, i)));
    if (op->code == OP_CALL)
        *op_extra(copy) = *op_extra(op);
    if (op_edge_count(op))
        op_add_edges(ctx, copy, op_edge_count(op));
    for (uint32_t i = 0; i < op_edge_count(op); i++) {
        const Edge *edge = op_edge(op, i);
        op_edge(copy, i)->label = edge->label;
        edge_set_target(op_edge(copy, i), block_copy(s, frame, edge->target));
        for (uint32_t k = 0; k < edge->arg_count; k++)
            edge_add_arg(ctx, op_edge(copy, i), copy_of(frame, edge->args[k].value));
    }
    Builder b = s->b;
    if (is_hoisted(frame, op, copy)) {
        b.block = function_body(b.function)->first;
        b.before = b.block->first;
    }
    return &build_insert(&b, copy)->value;
}

// The builder counts each copy too, so this is for what it does not see.
static void spend(Context *ctx, const Op *op, uint64_t cost) {
    if (ctx->op_budget <= cost)
        fail_at(ctx, op,
                "inlining makes more instructions than Spry's limit for this input" NOTE
                "Vulkan needs each function that takes a pointer or uses a resource inlined");
    ctx->op_budget -= cost;
}

static uint64_t use_count(const Op *op) {
    uint64_t count = op->operand_count;
    for (uint32_t i = 0; i < op_edge_count(op); i++)
        count += 1 + op_edge(op, i)->arg_count;
    return count;
}

static void take(Splicer *s, Frame *frame, const Op *op) {
    s->b.location = op->location;
    s->b.origin = op->origin;
    Symbol *callee =
        op->code == OP_CALL ? s->choose(s->user, op, copy_of(frame, op_operand(op, 0))) : NULL;
    bool returns = op->code == OP_RET && frame->call;
    bool is_token =
        frame->token && called_intrinsic(op) == INTRINSIC_experimental_convergence_entry;
    // Shaders do not keep debug records, whose operands may come later.
    bool is_copied = !callee && !returns && !is_token && op->code != OP_DEBUG;
    spend(s->b.ctx, op, !is_copied + use_count(op) / USES_PER_OP);
    if (callee)
        enter(s, op, callee);
    else if (returns)
        copy_return(s, frame, op);
    else if (is_token || is_copied)
        frame->values[op->index] = is_token ? frame->token : copy_op(s, frame, op);
}

void splice_calls(Symbol *function, InlinedCallee *choose, void *user) {
    Context *ctx = function->module->ctx;
    Splicer s = {{ctx, function}, choose, user, arena_open(ctx->host), arena_open(ctx->host)};
    Frame *first = push_frame(&s, function, NULL);
    Region old = {0};
    region_move_blocks(function_body(function), &old);
    function_reset_summary(function);
    move_to(&s, block_copy(&s, first, old.first));
    while (s.frames.count) {
        Frame *frame = &vec_last(&s.frames);
        const Op *op = frame->next_op;
        if (op) {
            frame->next_op = op->next;
            take(&s, frame, op);
        } else if (frame->next_block < frame->tree.reachable_count) {
            const Block *block = frame->tree.order[frame->next_block++];
            move_to(&s, block_copy(&s, frame, block));
            frame->next_op = block->first;
        } else {
            leave(&s);
        }
    }
    region_clear(ctx, &old);
    arena_close(s.tables);
    arena_close(s.arena);
    remove_unreachable_blocks(function);
}
