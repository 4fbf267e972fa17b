// The math dialect. A row's `word` is an intrinsic of LLVM's, or else a builtin of OpenCL's.
#include "mlir/dialects/arith.h"

// The bits of llvm.is.fpclass.
enum { IS_NAN = 0x003, IS_INFINITE = 0x204, IS_NORMAL = 0x108, IS_FINITE = 0x1F8 };

static Value **import_numbers(Importer *im, const Op *op) {
    import_number_operand(im, op, 0);
    return import_operands(im, all_operands(op));
}

static Value *import_as_intrinsic(Importer *im, const Op *op) {
    Value **args = import_numbers(im, op);
    return call_intrinsic(im, op_row(op)->word, args[0]->type, op->operand_count, args);
}

// These intrinsics have a flag that would make some results poison.
static Value *import_as_total_intrinsic(Importer *im, const Op *op) {
    Value *value = import_operand(im, op, 0), *never = build_int(&im->b, im->ctx->i1, 0);
    return call_intrinsic(im, op_row(op)->word, value->type, LIST(Value *, value, never));
}

static Value *build_builtin(Importer *im, const Op *op, Value *const *args) {
    Value *wide = build_at_least_f32(im, args[0]);
    Op *call = call_builtin(im, op_row(op)->word, wide->type, 0, 1, &wide);
    return build_cast(&im->b, OP_FPTRUNC, &call->value, args[0]->type);
}

static Value *import_as_builtin(Importer *im, const Op *op) {
    Value **args = import_numbers(im, op);
    return build_by_lane(im, op, build_builtin, args[0]->type, 1, args);
}

static Value *import_class_test(Importer *im, const Op *op) {
    Value *classes = build_int(&im->b, im->ctx->i32, op_row(op)->code);
    return call_intrinsic(im, "llvm.is.fpclass", import_result_type(im, op),
                          LIST(Value *, import_number_operand(im, op, 0), classes));
}

static Value *import_clamp(Importer *im, const Op *op) {
    Value **args = import_numbers(im, op);
    Value *capped = build_combined(im, COMBINE_MINIMUMF, args[0], args[2]);
    return build_combined(im, COMBINE_MAXIMUMF, capped, args[1]);
}

static Value *import_sine_and_cosine(Importer *im, const Op *op) {
    Value *angle = import_number_operand(im, op, 0);
    bind_import(im, result_at(op, 1), call_intrinsic(im, "llvm.cos", angle->type, 1, &angle));
    return call_intrinsic(im, "llvm.sin", angle->type, 1, &angle);
}

// ---- Powers

// By squaring. `exponent` is unsigned.
static Value *build_power(Importer *im, Value *base, Value *exponent, Value *one) {
    Builder *b = &im->b;
    Value *zero = build_zero(b, exponent->type);
    BuiltLoop loop = loop_begin(b, NULL, LIST(Value *, one, base, exponent));
    Value *product = loop.carried[0], *square = loop.carried[1], *rest = loop.carried[2];
    Value *is_odd = build_compare(b, ICMP_NE, build_binary_int(b, OP_AND, rest, 1), zero);
    Value *next[3];
    next[0] = build_select(b, is_odd, build_combined(im, COMBINE_MUL, product, square), product);
    next[1] = build_combined(im, COMBINE_MUL, square, square);
    next[2] = type_is_bool(rest->type) ? zero : build_binary_int(b, OP_LSHR, rest, 1);
    loop_end_if(b, &loop, build_compare(b, ICMP_EQ, next[2], zero), next);
    return next[0];
}

static Value *is_negative(Builder *b, Value *number) {
    return build_compare(b, ICMP_SLT, number, build_zero(b, number->type));
}

static Value *build_integer_power(Importer *im, const Op *op, Value *const *args) {
    (void)op;
    Builder *b = &im->b;
    Type *type = args[0]->type;
    // Of a negative exponent, only whether it is odd counts, and only for 1 and -1.
    Value *power = build_power(im, args[0], args[1], build_int(b, type, 1));
    Value *is_large =
        build_compare(b, ICMP_UGT, build_binary_int(b, OP_ADD, args[0], 1), build_int(b, type, 2));
    Value *vanishes = build_binary(b, OP_AND, is_negative(b, args[1]), is_large);
    return build_select(b, vanishes, build_zero(b, type), power);
}

static Value *build_float_power(Importer *im, const Op *op, Value *const *args) {
    (void)op;
    Builder *b = &im->b;
    Value *base = build_at_least_f32(im, args[0]), *one = build_float(b, base->type, 1);
    Value *inverts = is_negative(b, args[1]);
    Value *negated = build_binary(b, OP_SUB, build_zero(b, args[1]->type), args[1]);
    Value *power = build_power(im, base, build_select(b, inverts, negated, args[1]), one);
    power = build_select(b, inverts, build_binary(b, OP_FDIV, one, power), power);
    return build_cast(b, OP_FPTRUNC, power, args[0]->type);
}

static Value *import_power(Importer *im, const Op *op) {
    Value **args = import_numbers(im, op);
    bool is_float = type_is_float(type_scalar(args[0]->type));
    return build_by_lane(im, op, is_float ? build_float_power : build_integer_power, args[0]->type,
                         2, args);
}

// ---- Rows

#define ONE "%a: like(float), " FAST_MATH
#define TWO "%a: like(float), %b: =a, " FAST_MATH
#define THREE "%a: like(float), %b: =a, %c: =a, " FAST_MATH
#define SAME " -> %result: =a"
#define TAIL " " FAST_MATH_CLAUSE " attr-dict `:` type($a)"

#define UNARY(name, intrinsic)                                                                     \
    { name, ONE SAME, "$a" TAIL, import_as_intrinsic, 0, "llvm." intrinsic }
#define BINARY(name, intrinsic)                                                                    \
    { name, TWO SAME, "$a `,` $b" TAIL, import_as_intrinsic, 0, "llvm." intrinsic }
#define BUILTIN(name)                                                                              \
    { name, ONE SAME, "$a" TAIL, import_as_builtin, 0, name }
#define CLASS_TEST(name, classes)                                                                  \
    { name, ONE " -> %result: bool(a)", "$a attr-dict `:` type($a)", import_class_test, classes }
#define BITS(name, import, intrinsic)                                                              \
    { name, "%a: like(int|index)" SAME, "$a attr-dict `:` type($a)", import, 0, "llvm." intrinsic }

static const Row rows[] = {
    UNARY("absf", "fabs"),
    UNARY("ceil", "ceil"),
    UNARY("floor", "floor"),
    UNARY("round", "round"),
    UNARY("roundeven", "roundeven"),
    UNARY("trunc", "trunc"),
    UNARY("sqrt", "sqrt"),
    UNARY("exp", "exp"),
    UNARY("exp2", "exp2"),
    UNARY("log", "log"),
    UNARY("log2", "log2"),
    UNARY("log10", "log10"),
    UNARY("sin", "sin"),
    UNARY("cos", "cos"),
    UNARY("tan", "tan"),
    UNARY("asin", "asin"),
    UNARY("acos", "acos"),
    UNARY("atan", "atan"),
    UNARY("sinh", "sinh"),
    UNARY("cosh", "cosh"),
    UNARY("tanh", "tanh"),
    BINARY("atan2", "atan2"),
    BINARY("copysign", "copysign"),
    BINARY("powf", "pow"),
    BUILTIN("asinh"),
    BUILTIN("acosh"),
    BUILTIN("atanh"),
    BUILTIN("cbrt"),
    BUILTIN("erf"),
    BUILTIN("erfc"),
    BUILTIN("expm1"),
    BUILTIN("log1p"),
    BUILTIN("rsqrt"),
    CLASS_TEST("isnan", IS_NAN),
    CLASS_TEST("isinf", IS_INFINITE),
    CLASS_TEST("isnormal", IS_NORMAL),
    CLASS_TEST("isfinite", IS_FINITE),
    BITS("absi", import_as_total_intrinsic, "abs"),
    BITS("ctlz", import_as_total_intrinsic, "ctlz"),
    BITS("cttz", import_as_total_intrinsic, "cttz"),
    BITS("ctpop", import_as_intrinsic, "ctpop"),
    {"fma", THREE SAME, "$a `,` $b `,` $c" TAIL, import_as_intrinsic, 0, "llvm.fma"},
    {"clampf", THREE SAME, "$a `to` ` ` `[` $b `,` $c `]`" TAIL, import_clamp},
    {"sincos", ONE " -> %sin: =a, %cos: =a", "$a" TAIL, import_sine_and_cosine,
     .flags = NAMES_RESULTS},
    {"ipowi", "%a: like(int|index), %b: =a" SAME, "$a `,` $b attr-dict `:` type($a)", import_power},
    {"fpowi", "%a: like(float), %b: like(int|index), " FAST_MATH SAME,
     "$a `,` $b" TAIL " `,` type($b)", import_power, .check = check_same_shape},
    {0},
};

const Dialect math_dialect = {"math", rows};
