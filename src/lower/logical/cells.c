// Reaches work-group memory as 64-bit cells, where an atomic of that size overlaps smaller
// accesses. Such memory has one type, so a word is half of a cell, and changes by a swap of the
// cell.
//
//   store i32 %v, ptr %p   =>   until it succeeds: cmpxchg ptr %cell, i64 %old, (%old with %v in
//   it)
#include "ir/rewrite/control_flow.h"
#include "lower/logical/words.h"
#include "target/scopes.h"

enum { WORD = 4, CELL = 8 };

typedef struct Cells {
    WordAccess w;
    Roots *roots;
    Root *root;
    Position next; // of the word that is about to be accessed
    VEC(RootUse) words;
} Cells;

static Value *aim_at_word(WordAccess *w, Value *address, int64_t offset) {
    (void)address;
    ((Cells *)w)->next.constant = offset;
    return build_poison(&w->b, w->b.ctx->pointers[SPACE_LOCAL]);
}

static void list_word(WordAccess *w, Op *op) {
    Cells *c = (Cells *)w;
    vec_push(c->roots->arena, &c->words, (RootUse){w->b.function, op, c->next});
}

// What the operation leaves in a word that held `old`.
static Value *updated_word(Builder *b, const Op *op, Value *old) {
    static const uint8_t operations[] = {[ATOMIC_ADD] = OP_ADD,
                                         [ATOMIC_SUB] = OP_SUB,
                                         [ATOMIC_AND] = OP_AND,
                                         [ATOMIC_OR] = OP_OR,
                                         [ATOMIC_XOR] = OP_XOR};
    static const uint8_t wins[] = {[ATOMIC_MAX] = ICMP_SGT,
                                   [ATOMIC_MIN] = ICMP_SLT,
                                   [ATOMIC_UMAX] = ICMP_UGT,
                                   [ATOMIC_UMIN] = ICMP_ULT};
    Value *operand = access_operand(op);
    if (op->code == OP_CMPXCHG)
        return build_select(b, build_compare(b, ICMP_EQ, old, operand), op_operand(op, 2), old);
    if (op->code == OP_STORE || op->mode == ATOMIC_XCHG)
        return operand;
    if (op->mode <= ATOMIC_XOR)
        return build_binary(b, operations[op->mode], old, operand);
    return build_select(b, build_compare(b, wins[op->mode], operand, old), operand, old);
}

// The root's storage gives it its pointer.
static Op *access_cell(Cells *c, Builder *b, Position at, Opcode code, Value *expected,
                       Value *desired) {
    Context *ctx = b->ctx;
    Value *operands[] = {build_poison(b, ctx->pointers[SPACE_LOCAL]), expected, desired};
    Op *op = code == OP_LOAD
                 ? op_create(ctx, code, ctx->i64, 1, operands)
                 : op_create(ctx, code, type_struct(ctx, LIST(Type *, ctx->i64, ctx->i1), false), 3,
                             operands);
    op->ordering = ORDERING_MONOTONIC;
    op->failure_ordering = code == OP_CMPXCHG ? ORDERING_MONOTONIC : ORDERING_NONE;
    op->scope = scope_name(ctx, SpvScopeWorkgroup);
    op_set_alignment(op, CELL);
    vec_push(c->roots->arena, &c->root->uses, (RootUse){b->function, op, at});
    return build_insert(b, op);
}

static Value *word_in(Builder *b, Value *cell, Value *shift) {
    return build_resize(b, build_binary(b, OP_LSHR, cell, shift), b->ctx->i32, false);
}

static void access_half(Cells *c, const RootUse *use) {
    Op *op = use->op;
    Builder b = builder_before(use->function, op);
    Value *byte = build_scaled(&b, use->at.index, use->at.stride, use->at.constant);
    Position at = {.index = build_binary_int(&b, OP_LSHR, byte, 3), .stride = CELL};
    Value *shift = build_binary_int(&b, OP_SHL, build_binary_int(&b, OP_AND, byte, WORD), 3);
    shift = build_resize(&b, shift, b.ctx->i64, false);
    Op *first = access_cell(c, &b, at, OP_LOAD, NULL, NULL);
    if (op->code == OP_LOAD) {
        first->ordering = MAX(op->ordering, ORDERING_MONOTONIC);
        op_replace(b.ctx, op, word_in(&b, &first->value, shift));
        return;
    }
    BuiltLoop retry = loop_begin(&b, NULL, LIST(Value *, &first->value));
    Value *old = word_in(&b, retry.carried[0], shift);
    Value *change = build_binary(&b, OP_XOR, old, updated_word(&b, op, old));
    change = build_binary(&b, OP_SHL, build_resize(&b, change, b.ctx->i64, false), shift);
    Op *swap = access_cell(c, &b, at, OP_CMPXCHG, retry.carried[0],
                           build_binary(&b, OP_XOR, retry.carried[0], change));
    swap->ordering = MAX(op->ordering, ORDERING_MONOTONIC);
    Value *found = build_extract(&b, &swap->value, 0);
    loop_end_if(&b, &retry, build_extract(&b, &swap->value, 1), &found);
    if (op->code == OP_CMPXCHG)
        old = build_composite(&b, op->type,
                              (Value *[]){old, build_compare(&b, ICMP_EQ, old, op_operand(op, 1))});
    build_branch(&b, op->block, 0, NULL);
    op_replace(b.ctx, op, op_has_result(op) ? old : NULL);
}

void reach_root_through_cells(Roots *roots, Root *root) {
    const RootUse *uses = root->uses.items;
    uint32_t count = root->uses.count;
    Cells c = {.roots = roots, .root = root};
    memset(&root->uses, 0, sizeof root->uses);
    for (const RootUse *use = uses; use < uses + count; use++) {
        if (is_matrix_access(use->op))
            fail_at(roots->l->ctx, use->op, "'%.*s' cannot have both matrices and 64-bit atomics",
                    STR_ARG(root->name));
        if (!use->op->ordering) {
            c.w = (WordAccess){builder_before(use->function, use->op), aim_at_word, list_word, WORD,
                               SpvScopeWorkgroup};
            c.next = use->at;
            access_through_words(&c.w, use->op, use->at.constant);
        } else if (access_type(use->op) == roots->l->ctx->i32) {
            vec_push(roots->arena, &c.words, *use);
        } else {
            vec_push(roots->arena, &root->uses, *use);
        }
    }
    for (uint32_t i = 0; i < c.words.count; i++)
        access_half(&c, &c.words.items[i]);
}
