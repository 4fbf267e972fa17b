// The rows of the complex dialect. A complex number is a struct of its two parts.
#include "mlir/dialects/complex/complex.h"

// ---- Checks

static void check_constant(Verifier *v, const Op *op) {
    const Attr *parts = attribute_of(op, "value");
    REQUIRE(v, op, parts->count == 2, "needs a real and an imaginary part");
    for (uint32_t i = 0; i < 2; i++)
        REQUIRE(v, op,
                parts->items[i]->code <= ATTR_FLOAT && parts->items[i]->type == op->type->element,
                "needs its parts to be numbers of type %s",
                mlir_type_text(v->ctx, op->type->element));
}

static uint32_t bits_of(Type *type) {
    return type_number_bits(element_of(type)) * (type->kind == TYPE_COMPLEX ? 2 : 1);
}

static void check_bitcast(Verifier *v, const Op *op) {
    Type *from = op_operand(op, 0)->type;
    REQUIRE(v, op,
            from == op->type || (from->kind == TYPE_COMPLEX) != (op->type->kind == TYPE_COMPLEX),
            "needs a complex number on just one side");
    REQUIRE(v, op, bits_of(from) == bits_of(op->type),
            "needs its result to be as wide as its operand");
}

static Str name_constant(Arena *arena, const Op *op) {
    (void)arena;
    (void)op;
    return STR("cst");
}

// ---- Import

static Value *import_complex_constant(Importer *im, const Op *op) {
    return import_attribute(im, attribute_of(op, "value"), import_result_type(im, op));
}

static Value *import_create(Importer *im, const Op *op) {
    return build_composite(&im->b, import_result_type(im, op),
                           import_operands(im, all_operands(op)));
}

static Value *import_part(Importer *im, const Op *op) {
    return build_extract(&im->b, import_operand(im, op, 0), op_row(op)->code);
}

static Complex import_complex(Importer *im, const Op *op, uint32_t position) {
    Value *whole = import_number_operand(im, op, position);
    Value *re = build_at_least_f32(im, build_extract(&im->b, whole, 0));
    return (Complex){re, build_at_least_f32(im, build_extract(&im->b, whole, 1))};
}

static Value *build_result(Importer *im, const Op *op, Complex z) {
    Type *part = element_of(op->type);
    Value *re = build_cast(&im->b, OP_FPTRUNC, z.re, part);
    if (part == op->type)
        return re;
    Value *parts[] = {re, build_cast(&im->b, OP_FPTRUNC, z.im, part)};
    return build_composite(&im->b, import_result_type(im, op), parts);
}

static Value *import_function(Importer *im, const Op *op) {
    Complex z = import_complex(im, op, 0);
    Complex w = op->operand_count > 1 ? import_complex(im, op, 1) : z;
    return build_result(im, op, build_complex_function(im, op_row(op)->code, z, w));
}

static Value *import_integer_power(Importer *im, const Op *op) {
    Complex z = import_complex(im, op, 0);
    Complex w = {build_cast(&im->b, OP_SITOFP, import_operand(im, op, 1), z.re->type),
                 build_float(&im->b, z.re->type, 0)};
    return build_result(im, op, build_complex_function(im, COMPLEX_POW, z, w));
}

static Value *import_equality(Importer *im, const Op *op) {
    Builder *b = &im->b;
    Complex z = import_complex(im, op, 0), w = import_complex(im, op, 1);
    Predicate predicate = op_row(op)->code;
    Value *of_real = build_compare(b, predicate, z.re, w.re);
    return build_binary(b, predicate == FCMP_OEQ ? OP_AND : OP_OR, of_real,
                        build_compare(b, predicate, z.im, w.im));
}

// The real part is in the low bits.
static Value *import_bitcast(Importer *im, const Op *op) {
    Builder *b = &im->b;
    Value *value = import_operand(im, op, 0);
    Type *type = import_result_type(im, op);
    if (value->type == type)
        return value;
    uint32_t bits = bits_of(op->type) / 2;
    Type *half = type_integer(im->ctx, bits), *whole = type_integer(im->ctx, 2 * (uint64_t)bits);
    Value *parts[2];
    if (op->type->kind == TYPE_COMPLEX) {
        parts[0] = build_cast(b, OP_BITCAST, value, whole);
        parts[1] = build_binary_int(b, OP_LSHR, parts[0], bits);
        for (uint32_t i = 0; i < 2; i++)
            parts[i] = build_cast(b, OP_BITCAST, build_cast(b, OP_TRUNC, parts[i], half),
                                  type->members[0]);
        return build_composite(b, type, parts);
    }
    for (uint32_t i = 0; i < 2; i++)
        parts[i] = build_cast(b, OP_ZEXT,
                              build_cast(b, OP_BITCAST, build_extract(b, value, i), half), whole);
    Value *joined = build_binary(b, OP_OR, parts[0], build_binary_int(b, OP_SHL, parts[1], bits));
    return build_cast(b, OP_BITCAST, joined, type);
}

// ---- Rows

#define ONE "%z: complex(float), " FAST_MATH
#define TWO "%z: complex(float), %w: =z"
#define TAIL " " FAST_MATH_CLAUSE " attr-dict `:` type($z)"

#define UNARY(name, code)                                                                          \
    { name, ONE " -> %result: =z", "$z" TAIL, import_function, code }
#define BINARY(name, code)                                                                         \
    { name, TWO ", " FAST_MATH " -> %result: =z", "$z `,` $w" TAIL, import_function, code }
#define REAL(name, import, code)                                                                   \
    { name, ONE " -> %result: element(z)", "$z" TAIL, import, code }
#define EQUALITY(name, code)                                                                       \
    { name, TWO " -> %result: i1", "$z `,` $w attr-dict `:` type($z)", import_equality, code }

static const Row rows[] = {
    {"constant", "#value: array -> %result: complex", "$value attr-dict `:` type($result)",
     import_complex_constant, .check = check_constant, .suggest_name = name_constant},
    {"create", "%re: element(result), %im: element(result) -> %result: complex(float)",
     "$re `,` $im attr-dict `:` type($result)", import_create},
    {"bitcast", "%operand: anyint|float|complex -> %result: anyint|float|complex",
     "$operand attr-dict `:` type($operand) `to` type($result)", import_bitcast,
     .check = check_bitcast},
    REAL("re", import_part, 0),
    REAL("im", import_part, 1),
    REAL("abs", import_function, COMPLEX_ABS),
    REAL("angle", import_function, COMPLEX_ANGLE),
    EQUALITY("eq", FCMP_OEQ),
    EQUALITY("neq", FCMP_UNE),
    BINARY("add", COMPLEX_ADD),
    BINARY("sub", COMPLEX_SUB),
    BINARY("mul", COMPLEX_MUL),
    BINARY("div", COMPLEX_DIV),
    BINARY("pow", COMPLEX_POW),
    BINARY("atan2", COMPLEX_ATAN2),
    {"powi", "%z: complex(float), %n: int, #fastmath?: fastmath -> %result: =z",
     "$z `,` $n" TAIL " `,` type($n)", import_integer_power},
    UNARY("neg", COMPLEX_NEG),
    UNARY("conj", COMPLEX_CONJ),
    UNARY("sign", COMPLEX_SIGN),
    UNARY("exp", COMPLEX_EXP),
    UNARY("expm1", COMPLEX_EXPM1),
    UNARY("log", COMPLEX_LOG),
    UNARY("log1p", COMPLEX_LOG1P),
    UNARY("sqrt", COMPLEX_SQRT),
    UNARY("rsqrt", COMPLEX_RSQRT),
    UNARY("sin", COMPLEX_SIN),
    UNARY("cos", COMPLEX_COS),
    UNARY("tan", COMPLEX_TAN),
    UNARY("tanh", COMPLEX_TANH),
    {0},
};

const Dialect complex_dialect = {"complex", rows};
