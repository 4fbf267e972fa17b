// Multiplies and divides integers of several limbs. What would be long is a loop in a helper
// function, one for each width. A helper is written with the wide type, and legalised like any
// other.
#include "ir/rewrite/control_flow.h"
#include "lower/expand/high_product.h"
#include "lower/legalize/splitter.h"

// The most products of two limbs that are written out, unless one operand has only one limb.
enum { INLINE_PRODUCTS = 16 };

typedef enum Helper { HELPER_MULTIPLY, HELPER_DIVIDE, HELPER_REMAINDER, HELPER_COUNT } Helper;

static Value *low_limb(Builder *b, Value *wide) {
    return build_cast(b, OP_TRUNC, wide, b->ctx->i64);
}

// Adds a row of the product for each limb of `right`.
static void write_multiply(Builder *b, Value *left, Value *right) {
    Type *type = left->type;
    Value *zero = build_zero(b, type);
    BuiltLoop loop = loop_begin(b, NULL, LIST(Value *, zero, left, right));
    Value *sum = loop.carried[0], *row = loop.carried[1], *digits = loop.carried[2];
    Value *digit = build_cast(b, OP_ZEXT, low_limb(b, digits), type);
    sum = build_binary(b, OP_ADD, sum, build_binary(b, OP_MUL, row, digit));
    row = build_binary_int(b, OP_SHL, row, LIMB_BITS);
    digits = build_binary_int(b, OP_LSHR, digits, LIMB_BITS);
    loop_end_if(b, &loop, build_compare(b, ICMP_EQ, digits, zero), (Value *[]){sum, row, digits});
    build_return(b, sum);
}

// Long division, a bit at a time: the dividend shifts out as the quotient shifts in.
void write_long_division(Builder *b, Type *limb, Value *dividend, Value *divisor,
                         bool wants_remainder) {
    Type *type = dividend->type, *i32 = b->ctx->i32;
    Value *zero = build_zero(b, type);
    Block *wide = build_block(b), *narrow = build_block(b);
    Value *upper = build_binary(b, OP_OR, dividend, divisor);
    upper = build_binary_int(b, OP_LSHR, upper, limb->number);
    build_cond_branch(b, build_compare(b, ICMP_NE, upper, zero), wide, narrow);

    builder_move_to_end(b, narrow);
    Value *x = build_cast(b, OP_TRUNC, dividend, limb), *y = build_cast(b, OP_TRUNC, divisor, limb);
    Value *small = build_binary(b, wants_remainder ? OP_UREM : OP_UDIV, x, y);
    build_return(b, build_cast(b, OP_ZEXT, small, type));

    builder_move_to_end(b, wide);
    BuiltLoop loop =
        counted_loop_begin(b, build_int(b, i32, type->number), LIST(Value *, dividend, zero));
    Value *bits = loop.carried[0], *rest = loop.carried[1];
    Value *next_bit = build_binary_int(b, OP_LSHR, bits, type->number - 1);
    rest = build_binary(b, OP_OR, build_binary_int(b, OP_SHL, rest, 1), next_bit);
    Value *fits = build_compare(b, ICMP_UGE, rest, divisor);
    rest = build_select(b, fits, build_binary(b, OP_SUB, rest, divisor), rest);
    bits = build_binary_int(b, OP_SHL, bits, 1);
    bits = build_binary(b, OP_OR, bits, build_cast(b, OP_ZEXT, fits, type));
    loop_end(b, &loop, (Value *[]){bits, rest});
    build_return(b, wants_remainder ? loop.carried[1] : loop.carried[0]);
}

static Symbol *create_helper(Splitter *s, Helper helper, Type *type) {
    static const char names[HELPER_COUNT][8] = {"mul", "udiv", "urem"};
    Module *module = s->z->lowering->module;
    Str name = arena_format(s->arena, "spry.%s.i%u", names[helper], (unsigned)type->number);
    Type *signature = type_function(s->ctx, type, LIST(Type *, type, type), false);
    Symbol *function = module_add(module, OP_FUNC, name, signature, module->layout.program_space);
    function->linkage = LINKAGE_INTERNAL;
    function->convention = CONVENTION_SPIR_FUNC;
    Block *entry = function_add_entry(s->ctx, function);
    Builder b = {.ctx = s->ctx, .function = function, .block = entry, .origin = s->op->origin};
    Value *left = &entry->args[0]->value, *right = &entry->args[1]->value;
    if (helper == HELPER_MULTIPLY)
        write_multiply(&b, left, right);
    else
        write_long_division(&b, s->ctx->i64, left, right, helper == HELPER_REMAINDER);
    legalize_signature(s->z, function);
    legalize_types(s->z->lowering, function);
    return function;
}

static Number call_helper(Splitter *s, Helper helper, Number left, Number right) {
    Legalizer *z = s->z;
    Type *type = type_integer(s->ctx, (uint64_t)left.count * LIMB_BITS);
    uint64_t key = (uint64_t)left.count * HELPER_COUNT + helper;
    Symbol *function = map_get(&z->helpers, key).pointer;
    if (!function) {
        function = create_helper(s, helper, type);
        map_slot(z->arena, &z->helpers, key)->pointer = function;
    }
    Value *x = join_parts(s, type, left.limbs), *y = join_parts(s, type, right.limbs);
    Op *call = build_call(s->b, function, LIST(Value *, x, y));
    return (Number){split_whole(s, type, &call->value), left.count, left.bits};
}

Number wide_divide(Splitter *s, Opcode code, Number left, Number right) {
    Helper helper = code == OP_UDIV || code == OP_SDIV ? HELPER_DIVIDE : HELPER_REMAINDER;
    if (code == OP_UDIV || code == OP_UREM)
        return call_helper(s, helper, left, right);
    Value *negates = number_is_negative(s, left), *right_sign = number_is_negative(s, right);
    left = number_negate_if(s, negates, left);
    right = number_negate_if(s, right_sign, right);
    if (code == OP_SDIV)
        negates = fold_binary(s->b, OP_XOR, negates, right_sign);
    return number_negate_if(s, negates, call_helper(s, helper, left, right));
}

// Adds `term` to `*limb`, and what overflows to `*carry`.
static void accumulate(Builder *b, Value **limb, Value *term, Value **carry) {
    Value *sum = fold_binary(b, OP_ADD, *limb, term);
    Value *overflows = fold_compare(b, ICMP_ULT, sum, is_zero(*limb) ? *limb : term);
    *carry = fold_binary(b, OP_ADD, *carry, fold_resize(b, overflows, sum->type, false));
    *limb = sum;
}

static uint32_t count_nonzero(Number n) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < n.count; i++)
        count += !is_zero(n.limbs[i]);
    return count;
}

Number wide_multiply(Splitter *s, Number left, Number right) {
    bool left_is_sparser = count_nonzero(left) < count_nonzero(right);
    Number digits = left_is_sparser ? left : right, row = left_is_sparser ? right : left;
    uint32_t rows = count_nonzero(digits);
    if (rows > 1 && rows * count_nonzero(row) > INLINE_PRODUCTS)
        return number_masked(s, call_helper(s, HELPER_MULTIPLY, row, digits));
    Number product = number_zero(s, left.bits);
    for (uint32_t i = 0; i < digits.count; i++) {
        Value *digit = digits.limbs[i], *carry = build_zero(s->b, s->ctx->i64);
        for (uint32_t k = 0; i + k < row.count && !is_zero(digit); k++) {
            Value *low = fold_binary(s->b, OP_MUL, row.limbs[k], digit);
            Value *high = row.limbs[k];
            if (!is_zero(high))
                high = build_high_product(s->b, s->z->target, high, digit, false);
            accumulate(s->b, &product.limbs[i + k], low, &high);
            accumulate(s->b, &product.limbs[i + k], carry, &high);
            carry = high;
        }
    }
    return number_masked(s, product);
}
