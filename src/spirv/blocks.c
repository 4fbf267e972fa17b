// The blocks of a function. Structured ones are in order already. Others are written in reverse
// postorder, which puts each after its dominators and leaves out those never reached.
#include "spirv/core.h"

#include "ir/analysis/dominators.h"
#include "ir/metadata.h"

// The specification's universal limit.
enum { MOST_CASES = 16383 };

typedef struct Body {
    Emitter *e;
    bool is_structured;
    Dominators tree; // unless it is
    Label **labels;  // by a block's index
} Body;

// The label that the current block must branch to for this edge.
static Id follow(Body *body, const Edge *edge) {
    Emitter *e = body->e;
    Label *label = label_of(e, body->labels, edge->target);
    if (label->last_from != e->label)
        label_add_incoming(e, label, edge);
    return label->id;
}

static uint32_t unroll_hint(Emitter *e, const Attr *loop, uint32_t *count) {
    for (uint32_t i = 0; i < tuple_count(loop); i++) {
        Str name = attr_str(tuple_item(loop->items[i], 0));
        *count = (uint32_t)attr_number(tuple_item(loop->items[i], 1));
        if (!str_take_prefix(&name, "llvm.loop.unroll."))
            continue;
        if (str_is(name, "disable") || (str_is(name, "count") && *count == 1))
            return SpvLoopControlDontUnrollMask;
        // A hint is no reason for a newer version.
        if (str_is(name, "count") && e->w.version >= SPIRV_VERSION(1, 4))
            return SpvLoopControlPartialCountMask;
        if (str_is(name, "enable") || str_is(name, "full") || str_is(name, "count"))
            return SpvLoopControlUnrollMask;
    }
    return 0;
}

// If the block heads a loop that has a hint, writes OpLoopMerge and returns the merge block that
// it names. A loop may have any number of exits, so that is a new block which nothing reaches.
static Id emit_loop_control(Body *body, const Block *header) {
    Emitter *e = body->e;
    const Block *latch = NULL;
    uint32_t control = 0, count = 0;
    if (!body->tree.nodes[header->index].is_reentered)
        return 0;
    FOR_EACH_PREDECESSOR (edge, header) {
        const Block *from = edge->from->block;
        if (!block_is_reachable(&body->tree, from) || !block_dominates(&body->tree, header, from))
            continue;
        if (latch && latch != from)
            return 0;
        latch = from;
        control = unroll_hint(e, op_attachment(edge->from, "!llvm.loop"), &count);
    }
    if (!control || e->label != label_of(e, body->labels, header)->id)
        return 0;
    const uint32_t words[] = {new_id(&e->w), label_of(e, body->labels, latch)->id, control, count};
    emit_void(e, SpvOpLoopMerge, control == SpvLoopControlPartialCountMask ? 4 : 3, words);
    return words[0];
}

static void emit_merge(Body *body, const Construct *construct) {
    Emitter *e = body->e;
    Id merge = label_of(e, body->labels, construct->merge)->id;
    if (construct->latch)
        emit_void(e, SpvOpLoopMerge,
                  WORDS(merge, label_of(e, body->labels, construct->latch)->id, construct->hint));
    else
        emit_void(e, SpvOpSelectionMerge, WORDS(merge, construct->hint));
}

static void emit_branch(Body *body, const Op *op) {
    Emitter *e = body->e;
    Id ids[3] = {0};
    uint32_t count = 0;
    if (op->code == OP_COND_BR)
        ids[count++] = emit_value(e, op_operand(op, 0));
    for (uint32_t i = 0; i < op_edge_count(op); i++)
        ids[count++] = follow(body, op_edge(op, i));
    Id merge = 0;
    if (op->construct)
        emit_merge(body, op->construct);
    else if (!body->is_structured)
        merge = emit_loop_control(body, op->block);
    // SPIR-V 1.6 forbids two equal targets.
    if (count == 3 && (ids[1] != ids[2] || op->construct))
        emit_void(e, SpvOpBranchConditional, count, ids);
    else
        emit_void(e, SpvOpBranch, 1, &ids[count - 1]);
    if (merge) {
        emit_void(e, SpvOpLabel, 1, &merge);
        emit_void(e, SpvOpUnreachable, 0, NULL);
    }
}

// Too many cases for one instruction go on in the default's block.
static void emit_switch(Body *body, const Op *op) {
    Emitter *e = body->e;
    Id selector = emit_value(e, op_operand(op, 0));
    bool is_wide = op_operand(op, 0)->type == e->ctx->i64;
    if (op->construct && op_edge_count(op) > MOST_CASES)
        fail_at(e->ctx, op, "this switch has more than %d cases, which is SPIR-V's limit",
                MOST_CASES);
    for (uint32_t next = 1;;) {
        uint32_t end = MIN(op_edge_count(op), next + MOST_CASES);
        Label *rest = end < op_edge_count(op) ? label_create(e, NULL) : NULL;
        uint32_t *words = NEW_ARRAY(e->local, uint32_t, 2 + 3 * (end - next)), count = 0;
        words[count++] = selector;
        words[count++] = rest ? rest->id : follow(body, op_edge(op, 0));
        for (; next < end; next++) {
            const Edge *edge = op_edge(op, next);
            words[count++] = (uint32_t)edge->label->number;
            if (is_wide)
                words[count++] = (uint32_t)(edge->label->number >> 32);
            words[count++] = follow(body, edge);
        }
        if (op->construct)
            emit_merge(body, op->construct);
        emit_void(e, SpvOpSwitch, count, words);
        if (!rest)
            return;
        label_begin(e, rest, NULL);
    }
}

static void emit_return(Emitter *e, const Op *op) {
    if (!op->operand_count) {
        emit_void(e, SpvOpReturn, 0, NULL);
        return;
    }
    Type *pointee = symbol_info(e, e->function)->result_pointee;
    Value *value = op_operand(op, 0);
    Id id = emit_passed(e, value, pointee);
    emit_void(e, SpvOpReturnValue, 1, &id);
}

// It ends its block in SPIR-V, so the `unreachable` after it is not written.
static bool is_kill(const Op *op) {
    return op && op->code == OP_SPIRV &&
           (op->instruction == SpvOpKill || op->instruction == SpvOpAbortKHR);
}

static void emit_terminator(Body *body, const Op *op) {
    Emitter *e = body->e;
    e->w.op = op;
    if (e->debug_info)
        debug_note_op(e, op);
    if (op->code == OP_BR || op->code == OP_COND_BR)
        emit_branch(body, op);
    else if (op->code == OP_SWITCH)
        emit_switch(body, op);
    else if (op->code == OP_RET)
        emit_return(e, op);
    else if (op->code != OP_UNREACHABLE)
        fail_at(e->ctx, op, "SPIR-V has nothing like '%s'", op_info(op)->llvm_name);
    else if (!is_kill(op->previous))
        emit_void(e, SpvOpUnreachable, 0, NULL);
}

static void emit_block(Body *body, Block *block) {
    Emitter *e = body->e;
    label_begin(e, label_of(e, body->labels, block), block);
    for (uint32_t i = 0; !block->previous && i < block->arg_count; i++) {
        ValueInfo *param = &e->values[block->args[i]->index];
        param->id = emit_received(e, block->args[i]->type, param->id);
    }
    if (!e->shaders)
        emit_kernel_ops(e, block);
    for (Op *op = block->first; e->shaders && op != block->last; op = op->next) {
        op_read_ahead(op);
        emit_shader_op(e, op);
    }
    emit_terminator(body, block->last);
}

void emit_blocks(Emitter *e, Symbol *function) {
    Body body = {e, .is_structured = target_has(e->target, STRUCTURED_FLOW)};
    if (body.is_structured) {
        body.labels = NEW_ARRAY(e->local, Label *, function_body(function)->last->index + 1);
        FOR_EACH_BLOCK (block, function_body(function))
            emit_block(&body, block);
        return;
    }
    body.tree = function_dominators(function);
    body.labels = NEW_ARRAY(e->local, Label *, body.tree.block_count);
    e->dominators = &body.tree;
    FOR_EACH_BLOCK_IN_ORDER (block, &body.tree)
        emit_block(&body, block);
    e->dominators = NULL;
}
