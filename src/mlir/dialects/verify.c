// Verifies the structure of the MLIR form: blocks, branches, dominance and symbol tables.
#include "mlir/dialects/verifier.h"

#include "ir/analysis/dominators.h"
#include "mlir/forms/form.h"

// A region that the walk is in.
typedef struct Frame {
    const Region *region;
    const Block *block; // the one that it has reached
    const struct Frame *outer;
    bool is_ordered; // false where a value may be used above its definition
    Dominators tree; // if there are several blocks
} Frame;

static void verify_operation(Verifier *v, const Frame *frame, Op *op);

static void define(Verifier *v, Value *value) {
    value->index = v->seen.count;
    vec_push(v->arena, &v->seen, value);
}

static bool is_defined_above(const Verifier *v, const Frame *frame, const Value *value,
                             const Block *home) {
    bool has_branches = frame->tree.nodes != NULL;
    if (home != frame->block)
        return has_branches && block_dominates(&frame->tree, home, frame->block);
    if (value->value_kind == VALUE_EXTRA_RESULT)
        value = &((const ExtraResult *)value)->op->value;
    return (value->index < v->seen.count && v->seen.items[value->index] == value) ||
           (has_branches && !block_is_reachable(&frame->tree, home));
}

static void verify_use(Verifier *v, const Frame *frame, const Op *user, const Value *value) {
    if (UNLIKELY(!value))
        fail_at(v->ctx, user, "an operand of '%s' was erased", operation_name(user).data);
    const Block *home =
        value->value_kind == VALUE_RESULT ? ((const Op *)value)->block : value_block(value);
    for (; frame && (!home || home->region != frame->region); frame = frame->outer)
        if (operation_is_isolated(frame->region->op))
            fail_at(v->ctx, user, "an operand of '%s' is not defined inside '%s'",
                    operation_name(user).data, operation_name(frame->region->op).data);
    if (frame && frame->is_ordered && !is_defined_above(v, frame, value, home))
        fail_at(v->ctx, user,
                "an operand of '%s' is used where its definition does not dominate it",
                operation_name(user).data);
}

static void verify_edge(Verifier *v, const Frame *frame, const Op *op, const Edge *edge) {
    const Block *target = edge->target;
    if (!target || (op->block && target->region != op->block->region))
        fail_at(v->ctx, op, "a branch's target is not a block of this region");
    if (target->region && target == target->region->first)
        fail_at(v->ctx, op, "the entry block cannot be the target of a branch");
    if (op_has(op, IS_TERMINATOR) && edge->arg_count != target->arg_count)
        fail_at(v->ctx, op, "the branch gives %u values to a block that has %u arguments",
                edge->arg_count, target->arg_count);
    for (uint32_t i = 0; i < edge->arg_count; i++) {
        const Value *value = edge->args[i].value;
        verify_use(v, frame, op, value);
        if (value->type != target->args[i]->type)
            fail_at(v->ctx, op, "the branch gives %s to an argument of type %s",
                    type_text(v->ctx, value->type), type_text(v->ctx, target->args[i]->type));
    }
}

static void verify_block(Verifier *v, Frame *frame, const Block *block) {
    const Op *owner = frame->region->op;
    const Op *last = block->last;
    bool needs_terminator =
        frame->tree.nodes || (frame->is_ordered && !op_has_flag(owner, HAS_NO_TERMINATOR));
    if (needs_terminator && !(last && (operation_is_terminator(last) || last->code == OP_GENERIC)))
        fail_at(v->ctx, last ? last : owner,
                "a block must end in a terminator, such as llvm.return or llvm.br");
    frame->block = block;
    for (uint32_t i = 0; i < block->arg_count; i++)
        define(v, &block->args[i]->value);
    FOR_EACH_OP (op, block) {
        verify_operation(v, frame, op);
        define(v, &op->value);
    }
}

static void verify_region(Verifier *v, const Frame *outer, Region *region) {
    const Op *owner = region->op;
    if (++v->depth > LIMIT_NESTING)
        fail_at(v->ctx, owner, "regions are nested deeper than the limit of %d", LIMIT_NESTING);
    ArenaMark mark = arena_mark(&v->ctx->scratch);
    uint32_t seen = v->seen.count;
    Frame frame = {.region = region, .outer = outer};
    if (region->first != region->last)
        frame.tree = dominators_compute(&v->ctx->scratch, region);
    frame.is_ordered =
        frame.tree.nodes || (owner->code != OP_GENERIC && !operation_is_symbol_table(owner));
    FOR_EACH_BLOCK (block, region) {
        verify_block(v, &frame, block);
        v->seen.count = seen;
    }
    arena_rewind(&v->ctx->scratch, mark);
    v->depth--;
}

const Map *table_symbols(Verifier *v, const Op *table) {
    Map *symbols = map_get(&v->tables, KEY(table)).pointer;
    if (symbols)
        return symbols;
    map_slot(v->arena, &v->tables, KEY(table))->pointer = symbols = NEW(v->arena, Map);
    const Block *body = op_region(table, 0)->first;
    for (Op *op = body ? body->first : NULL; op; op = op->next) {
        const Attr *name = operation_symbol_name(op);
        if (op->code == OP_GENERIC && op_attachment(op, UNREAD_TEXT))
            map_slot(v->arena, symbols, HAS_UNREAD_SYMBOLS)->number = true;
        if (!name)
            continue;
        MapValue *slot = map_slot(v->arena, symbols, KEY(name));
        if (slot->pointer)
            fail_at(v->ctx, op, "the symbol '@%.*s' is defined twice", STR_ARG(attr_str(name)));
        slot->pointer = op;
    }
    return symbols;
}

static void verify_operation(Verifier *v, const Frame *frame, Op *op) {
    for (uint32_t i = 0; i < op->operand_count; i++)
        verify_use(v, frame, op, op_operand(op, i));
    if (op->next && (op_edge_count(op) || operation_is_terminator(op)))
        fail_at(v->ctx, op, "'%s' must be the last operation in its block",
                operation_name(op).data);
    for (uint32_t i = 0; i < op_edge_count(op); i++)
        verify_edge(v, frame, op, op_edge(op, i));
    if (op_form(op))
        verify_form(v, op);
    else
        verify_rules(v, op);
    for (uint32_t i = 0; i < op_region_count(op); i++)
        verify_region(v, frame, op_region(op, i));
}

void operation_verify(Context *ctx, Op *op) {
    Verifier v = {.ctx = ctx, .arena = arena_open(ctx->host)};
    verify_operation(&v, NULL, op);
    arena_close(v.arena);
}
