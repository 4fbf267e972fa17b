// Computes in 32 bits what needs only the low word of an i64, or is proved to fit in it. That is
// nearly all that LLVM's optimiser widens: indices, and the counters of loops.
//
//   %n = zext i32 %count to i64               %i = phi i32 [0, ...], [%next, ...]
//   %i = phi i64 [0, ...], [%next, ...]  =>   %next = add i32 %i, 1
//   %next = add i64 %i, 1                     %more = icmp ult i32 %next, %count
//   %more = icmp ult i64 %next, %n
//
// Each i64 gets a twin that is its low word. What is then left unused goes.
#include "ir/rewrite/cleanup.h"
#include "lower/fit/retyping.h"
#include "lower/ranges.h"

enum { WORD_BITS = 32 };

// How an operation's operands are extensions of their low words.
typedef enum Fit { FITS_NOT, FITS_UNSIGNED, FITS_SIGNED } Fit;

typedef struct Narrower {
    Context *ctx;
    Symbol *function;
    Dominators tree;
    Arena *arena;
    Map fits, twins; // from an operation, and from a value
} Narrower;

// The least word is left out, since its division by -1 overflows.
static const Range unsigned_words = {0, UINT32_MAX}, signed_words = {-INT32_MAX, INT32_MAX};

static bool is_long(const Narrower *n, const Value *value) {
    return value->type == n->ctx->i64;
}

static Fit find_fit(const Narrower *n, const Op *op) {
    bool is_signed = op->code == OP_SDIV || op->code == OP_ASHR || op->code == OP_SITOFP;
    bool is_unsigned =
        op->code == OP_UDIV || op->code == OP_UREM || op->code == OP_LSHR || op->code == OP_UITOFP;
    if ((!is_signed && !is_unsigned && op->code != OP_ICMP) || !is_long(n, op_operand(op, 0)))
        return FITS_NOT;
    Range all = known_range(&n->tree, op_operand(op, 0), op->block);
    if (op->operand_count > 1) {
        Range right = known_range(&n->tree, op_operand(op, 1), op->block);
        if ((op->code == OP_LSHR || op->code == OP_ASHR) &&
            !range_is_within(right, (Range){0, WORD_BITS - 1}))
            return FITS_NOT;
        all = range_hull(all, right);
    }
    if (!is_unsigned && range_is_within(all, signed_words))
        return FITS_SIGNED;
    return !is_signed && range_is_within(all, unsigned_words) ? FITS_UNSIGNED : FITS_NOT;
}

static Value *twin_of(const Narrower *n, Builder *b, Value *value) {
    const Attr *known = value_as(value, ATTR_INTEGER);
    Value *twin = map_get(&n->twins, KEY(value)).pointer;
    if (value_as_constant(value))
        return build_int(b, n->ctx->i32, known ? known->number : 0);
    return twin ? twin : build_resize(b, value, n->ctx->i32, false);
}

static Op *on_twins(const Narrower *n, Builder *b, const Op *op) {
    Value *operands[3];
    for (uint32_t i = 0; i < op->operand_count; i++) {
        Value *operand = op_operand(op, i);
        operands[i] = is_long(n, operand) ? twin_of(n, b, operand) : operand;
    }
    Type *type = is_long(n, &op->value) ? n->ctx->i32 : op->type;
    Op *copy = op_create_like(n->ctx, op, type, op->operand_count, operands);
    copy->flags = 0;
    return build_insert(b, copy);
}

static uint64_t shift_amount(const Op *shift) {
    const Attr *amount = value_as(op_operand(shift, 1), ATTR_INTEGER);
    return amount ? amount->number : UINT64_MAX;
}

// Null if the low word depends on high ones.
static Value *low_word_of_result(const Narrower *n, Builder *b, const Op *op) {
    switch (op->code) {
    case OP_ZEXT:
    case OP_SEXT:
        return build_resize(b, op_operand(op, 0), n->ctx->i32, op->code == OP_SEXT);
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_SELECT:
        return &on_twins(n, b, op)->value;
    case OP_SHL:
        return shift_amount(op) < WORD_BITS ? &on_twins(n, b, op)->value : NULL;
    case OP_ASHR: { // up by 32 and down again is how LLVM extends a low word, and scales it
        const Op *up = value_defined_by(op_operand(op, 0), OP_SHL);
        if (!up || shift_amount(up) != WORD_BITS || shift_amount(op) - 1 >= WORD_BITS)
            return NULL;
        return build_binary_int(b, OP_SHL, twin_of(n, b, op_operand(up, 0)),
                                WORD_BITS - shift_amount(op));
    }
    default:
        return NULL;
    }
}

static void set_twin(Narrower *n, const Value *value, Value *twin) {
    map_slot(n->arena, &n->twins, KEY(value))->pointer = twin;
}

// The old operation stays until the end, so that no other takes its address.
static void narrow(Narrower *n, Op *op) {
    Builder b = builder_before(n->function, op);
    Fit fit = (Fit)map_get(&n->fits, KEY(op)).number;
    bool has_lane = op->code == OP_EXTRACTELEMENT || op->code == OP_INSERTELEMENT;
    Use *last = has_lane || op->code == OP_TRUNC ? &op->operands[op->operand_count - 1] : NULL;
    if (fit) {
        Op *copy = on_twins(n, &b, op);
        Value *result = &copy->value;
        if (op->code == OP_ICMP && fit == FITS_UNSIGNED && op->mode >= ICMP_SGT)
            copy->mode -= ICMP_SGT - ICMP_UGT;
        if (is_long(n, &op->value)) {
            result = build_resize(&b, result, op->type, fit == FITS_SIGNED);
            set_twin(n, result, &copy->value);
        }
        value_replace_uses(&op->value, result);
    } else if (last && is_long(n, last->value)) {
        Value *twin = twin_of(n, &b, last->value);
        if (has_lane)
            use_set(last, twin);
        else
            value_replace_uses(&op->value, build_resize(&b, twin, op->type, false));
    } else if (is_long(n, &op->value)) {
        set_twin(n, &op->value, low_word_of_result(n, &b, op));
    }
}

static void add_twin_args(Narrower *n, Block *block) {
    Builder b = builder_before(n->function, block->first);
    for (uint32_t i = 0, count = block->arg_count; block->incoming && i < count; i++)
        if (is_long(n, &block->args[i]->value))
            set_twin(n, &block->args[i]->value, build_block_arg(&b, block, n->ctx->i32));
}

static void pass_twins(const Narrower *n, Edge *edge) {
    Builder b = builder_before(n->function, edge->from);
    for (uint32_t i = 0, count = edge->arg_count; i < count; i++)
        if (is_long(n, edge->args[i].value))
            edge_add_arg(n->ctx, edge, twin_of(n, &b, edge->args[i].value));
}

void use_low_words(Symbol *function) {
    Context *ctx = function->module->ctx;
    remove_unreachable_blocks(function);
    Narrower n = {ctx, function, function_dominators(function), .arena = arena_open(ctx->host)};
    // The proofs rest on the comparisons as they are.
    FOR_EACH_BLOCK (block, function_body(function))
        FOR_EACH_OP (op, block) {
            Fit fit = find_fit(&n, op);
            if (fit)
                map_slot(n.arena, &n.fits, KEY(op))->number = fit;
        }
    FOR_EACH_BLOCK_IN_ORDER (block, &n.tree) {
        add_twin_args(&n, block);
        FOR_EACH_OP (op, block)
            narrow(&n, op);
    }
    FOR_EACH_BLOCK (block, function_body(function))
        FOR_EACH_PREDECESSOR (edge, block)
            pass_twins(&n, edge);
    remove_dead_code(function, NULL);
    arena_close(n.arena);
}
