// Holds each i64 as its low and high words, where the type is forbidden or needless. A vector of
// them is a vector of each. A division calls a function that works a bit at a time.
//
//   %r = add i64 %a, %b   =>   %low = add i32 %a.low, %b.low
//                              %high = add i32 (add %a.high, %b.high), (zext (%low < %a.low))
#include "lower/expand/high_product.h"
#include "lower/fit/retyping.h"
#include "lower/legalize/splitter.h"
#include "target/grammar.h"
#include "target/shader.h"

enum { WORD_BITS = 32, FLOAT_BIAS = 127, FLOAT_FRACTION_BITS = 23 };
static const double word_range = 0x1p32;

typedef struct Pair {
    Value *low, *high;
} Pair;

static Type *pair_type(Context *ctx, Type *shape) {
    return type_array(ctx, type_shaped_like(ctx, shape, ctx->i32), 2);
}

static Attr *pair_constant(Context *ctx, Attr *constant) {
    Type *shape = constant->type, *type = pair_type(ctx, shape);
    Attr *words[2], *lanes[4] = {0};
    for (uint32_t k = 0; k < 2; k++) {
        for (uint32_t i = 0; i < type_lanes(shape); i++) {
            const Attr *lane = type_is_vector(shape) ? const_part(ctx, constant, i) : constant;
            lanes[i] = const_int(ctx, ctx->i32,
                                 const_is_undefined(lane) ? 0 : lane->number >> k * WORD_BITS);
        }
        words[k] = type_is_vector(shape) ? const_aggregate(ctx, type->element, lanes) : lanes[0];
    }
    return const_aggregate(ctx, type, words);
}

// It looks into what `joined` made, so that words which nothing needs are dead.
static Value *word_of(Builder *b, Value *whole, int32_t position) {
    for (Op *op; (op = value_defined_by(whole, OP_INSERTVALUE)); whole = op_operand(op, 0))
        if (op->positions->ints[0] == position)
            return op_operand(op, 1);
    return build_extract(b, whole, (uint32_t)position);
}

static Pair pair_of(Builder *b, Value *whole) {
    Value *low = word_of(b, whole, 0);
    return (Pair){low, word_of(b, whole, 1)};
}

static Value *joined(Builder *b, Pair x) {
    return build_composite(b, pair_type(b->ctx, x.low->type), (Value *[]){x.low, x.high});
}

// ---- Arithmetic

static Pair extended(Builder *b, Value *word, bool is_signed) {
    if (is_signed)
        return (Pair){word, fold_binary_int(b, OP_ASHR, word, WORD_BITS - 1)};
    return (Pair){word, build_zero(b, word->type)};
}

static Pair chosen(Builder *b, Value *condition, Pair x, Pair y) {
    Value *low = fold_select(b, condition, x.low, y.low);
    return (Pair){low, fold_select(b, condition, x.high, y.high)};
}

static Value *is_negative(Builder *b, Pair x) {
    return build_compare(b, ICMP_SLT, x.high, build_zero(b, x.high->type));
}

static Value *compared(Builder *b, Predicate predicate, Pair x, Pair y) {
    Predicate of_low = predicate >= ICMP_SGT ? predicate - (ICMP_SGT - ICMP_UGT) : predicate;
    Value *low = build_compare(b, of_low, x.low, y.low);
    if (x.high == y.high)
        return low;
    Value *high = build_compare(b, predicate, x.high, y.high);
    if (predicate == ICMP_EQ || predicate == ICMP_NE)
        return build_binary(b, predicate == ICMP_EQ ? OP_AND : OP_OR, low, high);
    return build_select(b, build_compare(b, ICMP_EQ, x.high, y.high), low, high);
}

static Pair added(Builder *b, Opcode code, Pair x, Pair y) {
    Value *low = fold_binary(b, code, x.low, y.low), *high = fold_binary(b, code, x.high, y.high);
    Value *carry = build_compare(b, ICMP_ULT, code == OP_ADD ? low : x.low, y.low);
    return (Pair){low, fold_binary(b, code, high, build_resize(b, carry, low->type, false))};
}

static Pair negated_if(Builder *b, Value *condition, Pair x) {
    Value *zero = build_zero(b, x.low->type);
    return chosen(b, condition, added(b, OP_SUB, (Pair){zero, zero}, x), x);
}

static Pair multiplied(Builder *b, const Target *target, Pair x, Pair y) {
    Value *high = build_high_product(b, target, x.low, y.low, false);
    high = fold_binary(b, OP_ADD, high, fold_binary(b, OP_MUL, x.low, y.high));
    high = fold_binary(b, OP_ADD, high, fold_binary(b, OP_MUL, x.high, y.low));
    return (Pair){fold_binary(b, OP_MUL, x.low, y.low), high};
}

// Bits cross from one word to the other in two steps, since a shift by 32 is undefined.
static Pair shifted(Builder *b, Opcode code, Pair x, Value *distance) {
    Value *amount = fold_binary_int(b, OP_AND, distance, WORD_BITS - 1);
    Value *rest = fold_binary_int(b, OP_XOR, amount, WORD_BITS - 1);
    Value *is_far =
        fold_compare_int(b, ICMP_NE, fold_binary_int(b, OP_AND, distance, WORD_BITS), 0);
    if (code == OP_SHL) {
        Value *crossing = fold_binary(b, OP_LSHR, fold_binary_int(b, OP_LSHR, x.low, 1), rest);
        Value *low = fold_binary(b, OP_SHL, x.low, amount);
        Value *high = fold_binary(b, OP_OR, fold_binary(b, OP_SHL, x.high, amount), crossing);
        return chosen(b, is_far, (Pair){build_zero(b, low->type), low}, (Pair){low, high});
    }
    Value *crossing = fold_binary(b, OP_SHL, fold_binary_int(b, OP_SHL, x.high, 1), rest);
    Value *high = fold_binary(b, code, x.high, amount);
    Value *low = fold_binary(b, OP_OR, fold_binary(b, OP_LSHR, x.low, amount), crossing);
    return chosen(b, is_far, extended(b, high, code == OP_ASHR), (Pair){low, high});
}

static Pair extreme(Builder *b, Predicate predicate, Pair x, Pair y) {
    return chosen(b, compared(b, predicate, x, y), x, y);
}

// ---- Conversions

static Value *word_to_float(Builder *b, Value *word, Type *type, bool is_signed) {
    return build_cast(b, is_signed ? OP_SITOFP : OP_UITOFP, word, type);
}

// The lowest of 32 digits stands for all that is cut off, so the result is rounded once.
static Value *magnitude_to_float(Builder *b, Pair x, Type *type) {
    Value *cut = &build_extended(b, GLSLstd450FindUMsb, x.high->type, 1, &x.high)->value;
    cut = build_binary_int(b, OP_ADD, cut, 1);
    Pair digits = shifted(b, OP_LSHR, x, cut);
    Value *is_inexact = build_compare(b, ICMP_NE, shifted(b, OP_SHL, digits, cut).low, x.low);
    Value *word = build_binary(b, OP_OR, digits.low, build_resize(b, is_inexact, cut->type, false));
    Value *scale = build_binary_int(b, OP_SHL, build_binary_int(b, OP_ADD, cut, FLOAT_BIAS),
                                    FLOAT_FRACTION_BITS);
    scale = build_cast(b, OP_BITCAST, scale, type);
    return build_binary(b, OP_FMUL, word_to_float(b, word, type, false), scale);
}

static Value *to_float(Builder *b, Pair x, Type *type, bool is_signed) {
    if (type_scalar(type) == b->ctx->f64) {
        Value *high = word_to_float(b, x.high, type, is_signed);
        high = build_binary(b, OP_FMUL, high, build_float(b, type, word_range));
        return build_binary(b, OP_FADD, high, word_to_float(b, x.low, type, false));
    }
    if (type_scalar(type) == b->ctx->f16) { // all that does not fit a word overflows it alike
        Value *fits = build_compare(b, ICMP_EQ, x.high, extended(b, x.low, is_signed).high);
        // With its top bits 01 or 110, a word is far from zero and keeps its sign.
        Value *huge = build_binary_int(b, OP_OR, x.high, 1U << (WORD_BITS - 2));
        huge = build_binary_int(b, OP_AND, huge, ~(1U << (WORD_BITS - 3)));
        return word_to_float(b, build_select(b, fits, x.low, huge), type, is_signed);
    }
    if (!is_signed)
        return magnitude_to_float(b, x, type);
    Value *sign = is_negative(b, x), *size = magnitude_to_float(b, negated_if(b, sign, x), type);
    return build_select(b, sign, &build_op(b, OP_FNEG, type, NULL, 1, &size)->value, size);
}

// Each step is exact.
static Pair from_float(Builder *b, Value *number, bool is_signed) {
    Type *type = number->type, *words = type_shaped_like(b->ctx, type, b->ctx->i32);
    if (type_scalar(type) == b->ctx->f16)
        return extended(b, build_cast(b, OP_FPTOSI, number, words), is_signed);
    Value *size = &build_extended(b, GLSLstd450FAbs, type, 1, &number)->value;
    Value *high = build_binary(b, OP_FMUL, size, build_float(b, type, 1 / word_range));
    high = build_cast(b, OP_FPTOUI, high, words);
    Value *taken = word_to_float(b, high, type, false);
    taken = build_binary(b, OP_FMUL, taken, build_float(b, type, word_range));
    Pair x = {build_cast(b, OP_FPTOUI, build_binary(b, OP_FSUB, size, taken), words), high};
    if (!is_signed)
        return x;
    return negated_if(b, build_compare(b, FCMP_OLT, number, build_zero(b, type)), x);
}

// With smaller lanes, `type` has at most four words.
static Value *to_bits(Builder *b, Pair x, Type *type) {
    Value *words[8] = {0}, *doubles[4] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < type_lanes(x.low->type); i++) {
        words[count++] = build_lane(b, x.low, i);
        words[count++] = build_lane(b, x.high, i);
    }
    if (type_scalar(type) != b->ctx->f64)
        return build_cast(b, OP_BITCAST,
                          build_composite(b, type_vector(b->ctx, b->ctx->i32, count), words), type);
    for (uint32_t i = 0; i < count; i += 2) {
        Value *two = build_composite(b, type_vector(b->ctx, b->ctx->i32, 2), words + i);
        doubles[i / 2] = build_cast(b, OP_BITCAST, two, b->ctx->f64);
    }
    return build_from_lanes(b, type, doubles);
}

static Pair from_bits(Builder *b, Value *value, Type *words) {
    Value *low[4] = {0}, *high[4] = {0};
    bool has_doubles = type_scalar(value->type) == b->ctx->f64;
    Type *flat = type_vector(b->ctx, b->ctx->i32, has_doubles ? 2 : 2 * type_lanes(words));
    for (uint32_t i = 0; i < type_lanes(words); i++) {
        Value *bits =
            build_cast(b, OP_BITCAST, has_doubles ? build_lane(b, value, i) : value, flat);
        uint32_t first = has_doubles ? 0 : 2 * i;
        low[i] = build_extract(b, bits, first);
        high[i] = build_extract(b, bits, first + 1);
    }
    Value *lows = build_from_lanes(b, words, low);
    return (Pair){lows, build_from_lanes(b, words, high)};
}

// ---- Operations

typedef struct Splitting {
    Retyper r;
    const Target *target;
} Splitting;

// For an operation that treats each bit alike.
static Pair word_by_word(Builder *b, const Op *op, const Pair *in) {
    Value *words[2], *operands[MOST_RETYPED_OPERANDS];
    bool has_index = op->code == OP_EXTRACTELEMENT || op->code == OP_INSERTELEMENT;
    for (uint32_t k = 0; k < 2; k++) {
        for (uint32_t i = 0; i < op->operand_count; i++) {
            bool is_index = has_index && i == op->operand_count - 1;
            operands[i] = k && in[i].high && !is_index ? in[i].high : in[i].low;
        }
        Op *copy = op_create_like(b->ctx, op, op->type->element, op->operand_count, operands);
        words[k] = &build_insert(b, copy)->value;
    }
    return (Pair){words[0], words[1]};
}

static bool only_moves_bits(SpvOp opcode) {
    return opcode == SpvOpGroupNonUniformBroadcast ||
           opcode == SpvOpGroupNonUniformBroadcastFirst ||
           (opcode >= SpvOpGroupNonUniformShuffle && opcode <= SpvOpGroupNonUniformShuffleDown) ||
           (opcode >= SpvOpGroupNonUniformBitwiseAnd && opcode <= SpvOpGroupNonUniformBitwiseXor) ||
           opcode == SpvOpGroupNonUniformQuadBroadcast || opcode == SpvOpGroupNonUniformQuadSwap ||
           opcode == SpvOpGroupNonUniformRotateKHR;
}

static Pair split_extended(Retyper *r, const Change *c, const Pair *in) {
    Builder *b = &r->b;
    switch (c->op->instruction) {
    case GLSLstd450SAbs:
        return negated_if(b, is_negative(b, in[0]), in[0]);
    case GLSLstd450SSign: {
        Pair one = extended(b, build_int(b, in->low->type, 1), false);
        Pair least = extended(b, build_signed(b, in->low->type, -1), true);
        return extreme(b, ICMP_SLT, extreme(b, ICMP_SGT, in[0], least), one);
    }
    case GLSLstd450SMin:
        return extreme(b, ICMP_SLT, in[0], in[1]);
    case GLSLstd450SMax:
        return extreme(b, ICMP_SGT, in[0], in[1]);
    case GLSLstd450UMin:
        return extreme(b, ICMP_ULT, in[0], in[1]);
    case GLSLstd450UMax:
        return extreme(b, ICMP_UGT, in[0], in[1]);
    case GLSLstd450SClamp:
        return extreme(b, ICMP_SLT, extreme(b, ICMP_SGT, in[0], in[1]), in[2]);
    case GLSLstd450UClamp:
        return extreme(b, ICMP_ULT, extreme(b, ICMP_UGT, in[0], in[1]), in[2]);
    default:
        fail_without_type(r, c);
    }
}

// For an operation whose result is an i64, or a vector of them.
static Pair split_result(Splitting *s, const Change *c, const Pair *in) {
    Builder *b = &s->r.b;
    Op *op = c->op;
    switch (op->code) {
    case OP_ADD:
    case OP_SUB:
        return added(b, op->code, in[0], in[1]);
    case OP_MUL:
        return multiplied(b, s->target, in[0], in[1]);
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR:
        return shifted(b, op->code, in[0], in[1].low);
    case OP_AND:
    case OP_OR:
    case OP_XOR: {
        Value *low = fold_binary(b, op->code, in[0].low, in[1].low);
        return (Pair){low, fold_binary(b, op->code, in[0].high, in[1].high)};
    }
    case OP_ZEXT:
    case OP_SEXT:
        return extended(b, build_resize(b, in->low, op->type->element, op->code == OP_SEXT),
                        op->code == OP_SEXT);
    case OP_FPTOUI:
    case OP_FPTOSI:
        return from_float(b, in->low, op->code == OP_FPTOSI);
    case OP_BITCAST:
        return in->high ? *in : from_bits(b, in->low, op->type->element);
    case OP_EXTENDED:
        return split_extended(&s->r, c, in);
    default:
        if (op->code == OP_SYSTEM_VALUE ||
            (op->code == OP_SPIRV && !only_moves_bits(op->instruction)))
            fail_without_type(&s->r, c);
        return word_by_word(b, op, in);
    }
}

// The selector becomes the position of the case that it matches.
static void split_switch(Builder *b, Op *op, Pair x) {
    Value *selector = build_zero(b, b->ctx->i32);
    for (uint32_t i = 1; i < op_edge_count(op); i++) {
        Edge *edge = op_edge(op, i);
        Value *matches = compared(b, ICMP_EQ, x, pair_of(b, &edge->label->value));
        edge->label = const_int(b->ctx, b->ctx->i32, i);
        selector = build_select(b, matches, &edge->label->value, selector);
    }
    use_set(&op->operands[0], selector);
}

static Value *split_user(Retyper *r, const Change *c, const Pair *in) {
    Builder *b = &r->b;
    Op *op = c->op;
    switch (op->code) {
    case OP_ICMP:
        return compared(b, op->mode, in[0], in[1]);
    case OP_TRUNC:
        return build_resize(b, in->low, op->type, false);
    case OP_UITOFP:
    case OP_SITOFP:
        return to_float(b, *in, op->type, op->code == OP_SITOFP);
    case OP_BITCAST:
        return to_bits(b, *in, op->type);
    case OP_SWITCH:
        split_switch(b, op, *in);
        return NULL;
    case OP_EXTRACTELEMENT:
    case OP_INSERTELEMENT:
        use_set(&op->operands[op->operand_count - 1], in[op->operand_count - 1].low);
        return NULL;
    case OP_SPIRV:
    case OP_EXTENDED:
        if (op->code == OP_EXTENDED || op->instruction != SpvOpConvertUToPtr)
            fail_without_type(r, c);
        use_set(&op->operands[0], to_bits(b, *in, type_vector(b->ctx, b->ctx->i32, 2)));
        return NULL;
    default:
        return NULL;
    }
}

static Value *split(Retyper *r, const Change *c) {
    Op *op = c->op;
    if (op->code == OP_EXTRACTVALUE || op->code == OP_INSERTVALUE)
        return NULL;
    // An operand of any other type has no high word.
    Pair in[MOST_RETYPED_OPERANDS] = {0};
    for (uint32_t i = 0; i < op->operand_count; i++) {
        Value *value = op_operand(op, i);
        in[i] = is_retyped(r, c->operands[i]) ? pair_of(&r->b, value) : (Pair){value};
    }
    if (is_retyped(r, c->result))
        return joined(&r->b, split_result((Splitting *)r, c, in));
    return split_user(r, c, in);
}

// ---- Divisions, which become calls before the types change

static Symbol *create_divider(Lowering *l, const Op *user, bool wants_remainder) {
    Context *ctx = l->ctx;
    Type *signature = type_function(ctx, ctx->i64, LIST(Type *, ctx->i64, ctx->i64), false);
    Str name = str_from(wants_remainder ? "spry.urem.i64" : "spry.udiv.i64");
    Symbol *function =
        module_add(l->module, OP_FUNC, name, signature, l->module->layout.program_space);
    function->linkage = LINKAGE_INTERNAL;
    function->convention = CONVENTION_SPIR_FUNC;
    function->next_pass = l->next_pass;
    Block *entry = function_add_entry(ctx, function);
    Builder b = {.ctx = ctx, .function = function, .block = entry, .origin = user->origin};
    write_long_division(&b, ctx->i32, &entry->args[0]->value, &entry->args[1]->value,
                        wants_remainder);
    return function;
}

// `sign` is -1 to negate, or else 0.
static Value *with_sign(Builder *b, Value *value, Value *sign) {
    return fold_binary(b, OP_SUB, fold_binary(b, OP_XOR, value, sign), sign);
}

static Value *divided_lane(Builder *b, Opcode code, Symbol *divider, Value *left, Value *right) {
    if (code == OP_UDIV || code == OP_UREM)
        return &build_call(b, divider, LIST(Value *, left, right))->value;
    Value *sign = fold_binary_int(b, OP_ASHR, left, 2 * WORD_BITS - 1);
    Value *right_sign = fold_binary_int(b, OP_ASHR, right, 2 * WORD_BITS - 1);
    left = with_sign(b, left, sign);
    right = with_sign(b, right, right_sign);
    if (code == OP_SDIV)
        sign = fold_binary(b, OP_XOR, sign, right_sign);
    return with_sign(b, &build_call(b, divider, LIST(Value *, left, right))->value, sign);
}

static void call_divider(Lowering *l, Symbol *function, Op *op, Symbol *dividers[2]) {
    bool wants_remainder = op->code == OP_UREM || op->code == OP_SREM;
    if (type_scalar(op->type) != l->ctx->i64 ||
        (!wants_remainder && op->code != OP_UDIV && op->code != OP_SDIV))
        return;
    Symbol **divider = wants_remainder ? &dividers[1] : &dividers[0];
    if (!*divider)
        *divider = create_divider(l, op, wants_remainder);
    Builder b = builder_before(function, op);
    Value *lanes[4] = {0};
    for (uint32_t i = 0; i < type_lanes(op->type); i++) {
        Value *left = build_lane(&b, op_operand(op, 0), i);
        lanes[i] = divided_lane(&b, op->code, *divider, left, build_lane(&b, op_operand(op, 1), i));
    }
    op_replace(l->ctx, op, build_from_lanes(&b, op->type, lanes));
}

void split_long_integers(Lowering *l) {
    if (!target_forbids(l->target, SpvCapabilityInt64) &&
        !(l->module->shader->needless_widths & 64))
        return;
    Symbol *dividers[2] = {0};
    FOR_EACH_SYMBOL (function, l->module) {
        if (!symbol_is_function(function))
            continue;
        FOR_EACH_BLOCK (block, function_body(function))
            FOR_EACH_OP_SAFE (op, block)
                call_divider(l, function, op, dividers);
    }
    Splitting s = {{l->ctx, 2 * WORD_BITS, pair_type, pair_constant, split}, l->target};
    retype_module(&s.r, l->module);
}
