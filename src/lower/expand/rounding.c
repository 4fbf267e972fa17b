// The constrained intrinsics, and rounding in other directions than to the nearest.
//
// A device always rounds to the nearest, and raises no exceptions. For another direction, the sign
// of the error tells whether to step from that result to its neighbour.
#include "ir/verify.h"
#include "lower/expand/library.h"

#include <math.h>

typedef enum Rounding {
    ROUND_NEAREST,
    ROUND_UP,
    ROUND_DOWN,
    ROUND_TOWARDS_ZERO,
    ROUND_NEAREST_AWAY,
    ROUND_DYNAMIC,
} Rounding;

static const struct {
    char name[20];
    uint16_t to_whole; // the intrinsic that rounds to a whole number in this way
} roundings[] = {
    [ROUND_NEAREST] = {"round.tonearest", INTRINSIC_roundeven},
    [ROUND_UP] = {"round.upward", INTRINSIC_ceil},
    [ROUND_DOWN] = {"round.downward", INTRINSIC_floor},
    [ROUND_TOWARDS_ZERO] = {"round.towardzero", INTRINSIC_trunc},
    [ROUND_NEAREST_AWAY] = {"round.tonearestaway", INTRINSIC_round},
    [ROUND_DYNAMIC] = {"round.dynamic", INTRINSIC_roundeven},
};

static Rounding rounding_arg(const Expansion *x, uint32_t position) {
    Str name = string_arg(x, position);
    if (str_starts_with(name, "fpexcept."))
        return ROUND_NEAREST;
    for (uint32_t i = 0; i < COUNT_OF(roundings); i++)
        if (str_is(name, roundings[i].name))
            return i == ROUND_DYNAMIC ? ROUND_NEAREST : (Rounding)i;
    refuse_call(x, "names no rounding mode that LLVM has");
}

Operation rounding_to_whole(const Expansion *x, uint32_t position) {
    return roundings[rounding_arg(x, position)].to_whole;
}

// The nearest result, and on which side of the exact one it lies.
typedef struct Rounded {
    Value *value, *too_low, *too_high;
} Rounded;

static Value *is_inexact(Builder *b, Rounded rounded) {
    return build_binary(b, OP_OR, rounded.too_low, rounded.too_high);
}

static Value *negated(const Expansion *x, Value *value) {
    return expand_unary(x, INSTRUCTION(FNEG), value);
}

// Floats of one sign are ordered as their bits are, from zero to infinity.
static Value *step_if(const Expansion *x, Value *value, Value *steps, Value *outwards) {
    Builder *b = x->b;
    Value *bits = build_float_bits(x, value);
    Value *step =
        build_select(b, outwards, build_int(b, bits->type, 1), build_signed(b, bits->type, -1));
    Value *neighbour = build_cast(b, OP_BITCAST, build_binary(b, OP_ADD, bits, step), value->type);
    return build_select(b, steps, neighbour, value);
}

static Value *round_directed(const Expansion *x, Rounded nearest, Rounding rounding) {
    Builder *b = x->b;
    Value *negative = build_sign_bit(x, nearest.value);
    if (rounding == ROUND_UP)
        return step_if(x, nearest.value, nearest.too_low, build_not(b, negative));
    if (rounding == ROUND_DOWN)
        return step_if(x, nearest.value, nearest.too_high, negative);
    Value *too_far = build_select(b, negative, nearest.too_low, nearest.too_high);
    return step_if(x, nearest.value, too_far, build_zero(b, negative->type));
}

static Rounded compared_with(Builder *b, Value *nearest, Value *converted_back, Value *exact,
                             Predicate less) {
    Value *too_low = build_compare(b, less, converted_back, exact);
    return (Rounded){nearest, too_low, build_compare(b, less, exact, converted_back)};
}

static Value *narrow(const Expansion *x, Rounding rounding) {
    Builder *b = x->b;
    Value *exact = x->args[0];
    Value *nearest = expand_operation(x, INSTRUCTION(FPTRUNC), x->type, 1, &exact);
    if (rounding == ROUND_NEAREST)
        return nearest;
    Value *back = build_cast(b, OP_FPEXT, nearest, exact->type);
    if (rounding != ROUND_NEAREST_AWAY)
        return round_directed(x, compared_with(b, nearest, back, exact, FCMP_OLT), rounding);
    Value *always = build_int(b, integers_like(x, x->type, 1), 1);
    Value *outer = step_if(x, nearest, always, always);
    Value *error = build_binary(b, OP_FSUB, exact, back);
    Value *outer_error =
        build_binary(b, OP_FSUB, build_cast(b, OP_FPEXT, outer, exact->type), exact);
    return build_select(b, build_compare(b, FCMP_OEQ, error, outer_error), outer, nearest);
}

Value *expand_narrow_with_rounding(const Expansion *x) {
    return narrow(x, rounding_arg(x, 1));
}

static Rounded rounded_from_integer(const Expansion *x, bool is_signed) {
    Builder *b = x->b;
    Value *exact = x->args[0];
    Value *nearest = expand_operation(x, x->variant, x->type, 1, &exact);
    Operation convert = is_signed ? INTRINSIC_fptosi_sat : INTRINSIC_fptoui_sat;
    Value *back = expand_operation(x, convert, exact->type, 1, &nearest);
    Rounded rounded = compared_with(b, nearest, back, exact, is_signed ? ICMP_SLT : ICMP_ULT);
    // Saturation hides that the result is beyond the integer's range.
    uint32_t width = bits_of(exact) - is_signed;
    Value *above =
        build_compare_float(b, FCMP_OGE, nearest, width < 1024 ? ldexp(1, (int)width) : INFINITY);
    rounded.too_high = build_binary(b, OP_OR, rounded.too_high, above);
    Value *below = build_compare_float(b, FCMP_OEQ, nearest, -INFINITY);
    rounded.too_low = build_binary(b, OP_OR, rounded.too_low, below);
    return rounded;
}

// Dekker's sum, whose error is exact if the larger operand comes first.
static Rounded rounded_sum(const Expansion *x, Value *left, Value *right, Rounding rounding) {
    Builder *b = x->b;
    Value *sum;
    if (rounding == ROUND_DOWN) { // a difference of zero is -0
        Value *opposite = negated(x, left);
        Value *bits = build_float_bits(x, build_binary(b, OP_FSUB, opposite, right));
        bits = build_binary(b, OP_XOR, bits, build_integer_min(b, bits->type, true));
        sum = build_cast(b, OP_BITCAST, bits, x->type);
    } else {
        sum = build_binary(b, OP_FADD, left, right);
    }
    Value *left_size = expand_unary(x, INTRINSIC_fabs, left);
    Value *in_order = build_compare(b, FCMP_OGE, left_size, expand_unary(x, INTRINSIC_fabs, right));
    Value *added = build_binary(b, OP_FSUB, sum, build_select(b, in_order, left, right));
    return compared_with(b, sum, added, build_select(b, in_order, right, left), FCMP_OLT);
}

// Whether left * right < bound, exactly: a difference too small for the type keeps its sign.
static Value *product_is_less(const Expansion *x, Value *left, Value *right, Value *bound) {
    Builder *b = x->b;
    Value *args[] = {left, right, negated(x, bound)};
    Value *difference = build_exact_fma(x, args);
    Value *is_number = build_compare(b, FCMP_ORD, difference, difference);
    return build_binary(b, OP_AND, is_number, build_sign_bit(x, difference));
}

// Compares left * right with `bound`.
static Rounded compared_product(const Expansion *x, Value *nearest, Value *left, Value *right,
                                Value *bound) {
    Value *less = product_is_less(x, left, right, bound);
    Value *opposite = negated(x, left);
    return (Rounded){nearest, less, product_is_less(x, opposite, right, negated(x, bound))};
}

static Rounded rounded_product(const Expansion *x, Value *left, Value *right) {
    Value *product = build_binary(x->b, OP_FMUL, left, right);
    Rounded reversed = compared_product(x, product, left, right, product);
    return (Rounded){product, reversed.too_high, reversed.too_low};
}

// Compares an estimate of the operation's result with the exact one.
typedef Rounded Comparison(const Expansion *x, Value *estimate);

static Rounded compared_quotient(const Expansion *x, Value *quotient) {
    Value *left = x->args[0], *right = x->args[1];
    Value *opposite = negated(x, left);
    Value *dividend = build_select(x->b, build_sign_bit(x, right), opposite, left);
    return compared_product(x, quotient, quotient, expand_unary(x, INTRINSIC_fabs, right),
                            dividend);
}

static Rounded compared_root(const Expansion *x, Value *root) {
    return compared_product(x, root, root, root, expand_unary(x, INTRINSIC_fabs, x->args[0]));
}

// OpenCL lets a quotient or root of floats be off by 3 units in the last place, which is 6 steps
// just below a power of two. Steps towards the exact result end on one of its two neighbours.
static Rounded rounded_estimate(const Expansion *x, Comparison *compare) {
    enum { MOST_STEPS = 6 };
    Builder *b = x->b;
    uint32_t count = x->variant == INTRINSIC_sqrt ? 1 : 2;
    Value *estimate = expand_operation(x, x->variant, x->type, count, x->args);
    if (bits_of(estimate) == 64)
        return compare(x, estimate);
    BuiltLoop loop = counted_loop_begin(b, build_int(b, b->ctx->i32, MOST_STEPS), 1, &estimate);
    Rounded current = compare(x, loop.carried[0]);
    Value *outwards =
        build_select(b, build_sign_bit(x, current.value), current.too_high, current.too_low);
    Value *next = step_if(x, current.value, is_inexact(b, current), outwards);
    loop_end(b, &loop, &next);
    return compare(x, loop.carried[0]);
}

// For half and bfloat. A float holds the product, and the sum is rounded to odd so that it can be
// rounded again.
Value *expand_narrow_fma(const Expansion *x) {
    Builder *b = x->b;
    Expansion wide = *x;
    Value *args[3];
    for (uint32_t i = 0; i < COUNT_OF(args); i++)
        args[i] = build_at_least_float(x, x->args[i]);
    wide.type = args[0]->type;
    wide.fast_math = 0;
    Value *product = build_binary(b, OP_FMUL, args[0], args[1]);
    Rounded sum = rounded_sum(&wide, product, args[2], ROUND_NEAREST);
    // A product of bfloats may overflow where the whole does not, and that is then exact.
    if (type_scalar(x->type)->kind == TYPE_BFLOAT)
        sum.value = build_exact_fma(&wide, args);
    Value *bits = build_float_bits(x, round_directed(&wide, sum, ROUND_TOWARDS_ZERO));
    bits = build_binary(b, OP_OR, bits, build_resize(b, is_inexact(b, sum), bits->type, false));
    return build_cast(b, OP_FPTRUNC, build_cast(b, OP_BITCAST, bits, wide.type), x->type);
}

// Null for an operation whose error is not known.
static Value *directed_operation(const Expansion *x, Rounding rounding) {
    if (rounding == ROUND_NEAREST_AWAY)
        return NULL;
    Value *left = x->args[0], *right = x->args[1];
    switch (x->variant) {
    case INSTRUCTION(SITOFP):
    case INSTRUCTION(UITOFP):
        return round_directed(x, rounded_from_integer(x, x->variant == INSTRUCTION(SITOFP)),
                              rounding);
    case INSTRUCTION(FADD):
        return round_directed(x, rounded_sum(x, left, right, rounding), rounding);
    case INSTRUCTION(FSUB):
        return round_directed(x, rounded_sum(x, left, negated(x, right), rounding), rounding);
    case INSTRUCTION(FMUL):
        return round_directed(x, rounded_product(x, left, right), rounding);
    case INSTRUCTION(FDIV):
        return round_directed(x, rounded_estimate(x, compared_quotient), rounding);
    case INTRINSIC_sqrt:
        return round_directed(x, rounded_estimate(x, compared_root), rounding);
    case INTRINSIC_fmuladd:
        left = round_directed(x, rounded_product(x, left, right), rounding);
        return round_directed(x, rounded_sum(x, left, x->args[2], rounding), rounding);
    default:
        return NULL;
    }
}

Value *build_rounded_cast(const Expansion *x, Opcode code, Value *value, Type *type,
                          SpvFPRoundingMode mode) {
    static const uint8_t by_mode[] = {
        [SpvFPRoundingModeRTZ] = ROUND_TOWARDS_ZERO,
        [SpvFPRoundingModeRTP] = ROUND_UP,
        [SpvFPRoundingModeRTN] = ROUND_DOWN,
    };
    Expansion cast = {x->b, x->l, x->op, type, &value, 1, .variant = INTRINSIC_COUNT + code};
    if (code == OP_FPTRUNC)
        return narrow(&cast, by_mode[mode]);
    if (mode == SpvFPRoundingModeRTE)
        return build_cast(x->b, code, value, type);
    return round_directed(&cast, rounded_from_integer(&cast, code == OP_SITOFP), by_mode[mode]);
}

// The variant is the unconstrained operation.
Value *expand_constrained(const Expansion *x) {
    uint32_t count = 0;
    while (x->args[count]->type->kind != TYPE_METADATA)
        count++;
    Rounding rounding = rounding_arg(x, count);
    switch (x->variant) {
    case INSTRUCTION(FPTRUNC):
        return narrow(x, rounding);
    case INTRINSIC_rint:
    case INTRINSIC_nearbyint:
        return expand_unary(x, roundings[rounding].to_whole, x->args[0]);
    case INTRINSIC_lrint:
    case INTRINSIC_llrint: {
        Expansion step = *x;
        step.variant = roundings[rounding].to_whole;
        require_valid_call(x, cast_is_valid(OP_FPTOSI, x->args[0]->type, x->type));
        return expand_round_to_integer(&step);
    }
    default:
        break;
    }
    if (rounding == ROUND_NEAREST || x->variant == INSTRUCTION(FREM))
        return expand_operation(x, x->variant, x->type, count, x->args);
    Expansion exact = *x;
    exact.fast_math = 0;
    Value *result = directed_operation(&exact, rounding);
    if (!result)
        fail_at(x->b->ctx, x->op,
                "'%.*s' asks for %s, but the device can round it only to the nearest even" NOTE
                "use round.tonearest, or compute in a wider type and use llvm.fptrunc.round",
                STR_ARG(symbol_name(call_callee(x->op))), roundings[rounding].name);
    return result;
}

// The predicate is a string in the third argument.
Value *expand_named_compare(const Expansion *x) {
    Type *scalar = type_scalar(x->args[0]->type);
    bool is_float = type_is_float(scalar);
    for (uint32_t i = is_float ? FCMP_OEQ : ICMP_EQ; i <= (is_float ? FCMP_UNE : ICMP_SLE); i++)
        if (str_is(string_arg(x, 2), predicate_names[i]))
            return build_compare(x->b, i, x->args[0], x->args[1]);
    refuse_call(x, "names no predicate that LLVM has for its type");
}

Value *expand_set_rounding(const Expansion *x) {
    enum { TO_NEAREST = 1 };
    Attr *mode = value_as(x->args[0], ATTR_INTEGER);
    if (!mode || mode->number != TO_NEAREST)
        refuse_call(x, "changes the rounding mode, which is fixed on a GPU" NOTE
                       "give the mode to each operation, with llvm.fptrunc.round or "
                       "llvm.experimental.constrained.*");
    return NULL;
}
