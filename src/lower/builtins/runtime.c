// What compilers call where a processor has no instruction, and the functions of C on numbers that
// are more than one operation. Their prototypes have been checked.
#include "intrinsics/intrinsics.h"
#include "lower/builtins/call.h"

#include <math.h>

// The code is an Operation, for which all arguments are converted to the result's type.
Value *as_integer_operation(Call *c) {
    for (uint32_t i = 0; i < c->count; i++)
        c->args[i] = build_resize(c->b, c->args[i], c->result, false);
    return as_operation(c);
}

// The code is an intrinsic that counts bits.
Value *as_bit_count(Call *c) {
    return build_resize(c->b, expand_unary(c->x, c->builtin->codes[0], c->args[0]), c->result,
                        false);
}

Value *as_first_set_bit(Call *c) {
    Value *position = build_binary_int(c->b, OP_ADD, as_bit_count(c), 1);
    return build_select(c->b, build_compare_int(c->b, ICMP_EQ, c->args[0], 0),
                        build_zero(c->b, c->result), position);
}

// (x, where the sine goes, where the cosine goes)
Value *as_sine_and_cosine(Call *c) {
    Type *real = c->args[0]->type;
    Type *pair = type_struct(c->ctx, LIST(Type *, real, real), false);
    Value *both = expand_operation(c->x, c->builtin->codes[0], pair, 1, c->args);
    for (uint32_t i = 0; i < 2; i++) {
        Value *pointer = writable_pointer(c, c->args[1 + i]);
        build_store(c->b, build_extract(c->b, both, i), pointer, 0);
    }
    return NULL;
}

// ---- Complex numbers, with the infinities that annex G of the C standard asks for

typedef struct Complex {
    Value *real, *imaginary;
} Complex;

static Value *arithmetic(Call *c, Opcode code, Value *left, Value *right) {
    return build_binary(c->b, code, left, right);
}

static Value *is_infinite(Call *c, Value *value) {
    return build_compare_float(c->b, FCMP_OEQ, expand_unary(c->x, INTRINSIC_fabs, value), INFINITY);
}

static Value *has_infinity(Call *c, Complex z) {
    Value *first = is_infinite(c, z.real);
    return arithmetic(c, OP_OR, first, is_infinite(c, z.imaginary));
}

static Value *is_finite(Call *c, Complex z) {
    Value *first = expand_operation(c->x, INTRINSIC_spv_isfinite, c->ctx->i1, 1, &z.real);
    return arithmetic(c, OP_AND, first,
                      expand_operation(c->x, INTRINSIC_spv_isfinite, c->ctx->i1, 1, &z.imaginary));
}

static Complex choose(Call *c, Value *condition, Complex if_true, Complex if_false) {
    Value *real = build_select(c->b, condition, if_true.real, if_false.real);
    return (Complex){real, build_select(c->b, condition, if_true.imaginary, if_false.imaginary)};
}

static Complex scaled(Call *c, Operation operation, Complex z, Value *factor) {
    Value *real = expand_binary(c->x, operation, z.real, factor);
    return (Complex){real, expand_binary(c->x, operation, z.imaginary, factor)};
}

static Complex times(Call *c, Complex z, double factor) {
    return scaled(c, INSTRUCTION(FMUL), z, build_float(c->b, z.real->type, factor));
}

static Complex product(Call *c, Complex left, Complex right) {
    Complex by_real = scaled(c, INSTRUCTION(FMUL), left, right.real);
    Complex by_imaginary = scaled(c, INSTRUCTION(FMUL), left, right.imaginary);
    Value *real = arithmetic(c, OP_FSUB, by_real.real, by_imaginary.imaginary);
    return (Complex){real, arithmetic(c, OP_FADD, by_imaginary.real, by_real.imaginary)};
}

// A part of an infinite number becomes 1 if it is infinite and else 0. Any other NaN becomes 0.
static Value *tamed_part(Call *c, Value *part, Value *is_of_infinity) {
    Value *unit = build_cast(c->b, OP_UITOFP, is_infinite(c, part), part->type);
    Value *changes =
        arithmetic(c, OP_OR, is_of_infinity, build_compare(c->b, FCMP_UNO, part, part));
    return build_select(c->b, changes, expand_binary(c->x, INTRINSIC_copysign, unit, part), part);
}

static Complex tamed(Call *c, Complex z) {
    Value *is_infinity = has_infinity(c, z), *real = tamed_part(c, z.real, is_infinity);
    return (Complex){real, tamed_part(c, z.imaginary, is_infinity)};
}

// The repair is taken only if both parts of the plain result are NaN.
static Value *repaired(Call *c, Complex plain, Complex repair) {
    Value *is_number = build_compare(c->b, FCMP_ORD, plain.real, plain.real);
    is_number = arithmetic(c, OP_OR, is_number,
                           build_compare(c->b, FCMP_ORD, plain.imaginary, plain.imaginary));
    Complex z = choose(c, is_number, plain, repair);
    return build_composite(c->b, c->result, (Value *[]){z.real, z.imaginary});
}

// Processors differ in how they return the two parts.
static void expect_complex(Call *c) {
    expect(c, c->count == 4 && (type_is_vector(c->result) || type_is_aggregate(c->result)) &&
                  type_part_count(c->result) == 2);
    Type *real = type_part(c->result, 0);
    for (uint32_t i = 0; i < c->count; i++)
        expect(c,
               type_is_float(real) && c->args[i]->type == real && type_part(c->result, 1) == real);
    c->x->fast_math = 0;
}

Value *as_complex_product(Call *c) {
    expect_complex(c);
    Complex left = {c->args[0], c->args[1]}, right = {c->args[2], c->args[3]};
    Complex plain = product(c, left, right);
    Value *is_infinity = has_infinity(c, left);
    is_infinity = arithmetic(c, OP_OR, is_infinity, has_infinity(c, right));
    for (uint32_t i = 2; i < 4; i++) {
        Value *overflows = has_infinity(c, scaled(c, INSTRUCTION(FMUL), left, c->args[i]));
        is_infinity = arithmetic(c, OP_OR, is_infinity, overflows);
    }
    left = tamed(c, left);
    Complex infinity = times(c, product(c, left, tamed(c, right)), INFINITY);
    return repaired(c, plain, choose(c, is_infinity, infinity, plain));
}

// The divisor is brought near 1 first, so that its square neither overflows nor vanishes.
static Complex quotient(Call *c, Complex left, Complex conjugate) {
    Value *size = expand_unary(c->x, INTRINSIC_fabs, conjugate.real);
    size = expand_binary(c->x, INTRINSIC_maxnum, size,
                         expand_unary(c->x, INTRINSIC_fabs, conjugate.imaginary));
    Type *pair = type_struct(c->ctx, LIST(Type *, size->type, c->ctx->i32), false);
    Value *exponent =
        build_extract(c->b, expand_operation(c->x, INTRINSIC_frexp, pair, 1, &size), 1);
    exponent = build_select(c->b, is_finite(c, conjugate), exponent, word(c, 1));
    Value *scale = arithmetic(c, OP_SUB, word(c, 1), exponent);
    conjugate = scaled(c, INTRINSIC_ldexp, conjugate, scale);
    Value *square = arithmetic(c, OP_FMUL, conjugate.real, conjugate.real);
    square = arithmetic(c, OP_FADD, square,
                        arithmetic(c, OP_FMUL, conjugate.imaginary, conjugate.imaginary));
    Complex result = scaled(c, INSTRUCTION(FDIV), product(c, left, conjugate), square);
    return scaled(c, INTRINSIC_ldexp, result, scale);
}

Value *as_complex_quotient(Call *c) {
    expect_complex(c);
    Builder *b = c->b;
    Complex left = {c->args[0], c->args[1]};
    Complex conjugate = {c->args[2], expand_unary(c->x, INSTRUCTION(FNEG), c->args[3])};
    Complex plain = quotient(c, left, conjugate);

    Value *vanishes = has_infinity(c, conjugate);
    vanishes = arithmetic(c, OP_AND, vanishes, is_finite(c, left));
    Complex repair = choose(c, vanishes, times(c, product(c, left, tamed(c, conjugate)), 0), plain);

    Value *stays_infinite = has_infinity(c, left);
    stays_infinite = arithmetic(c, OP_AND, stays_infinite, is_finite(c, conjugate));
    Complex infinity = times(c, product(c, tamed(c, left), conjugate), INFINITY);
    repair = choose(c, stays_infinite, infinity, repair);

    Value *is_zero = build_compare_float(b, FCMP_OEQ, conjugate.real, 0);
    is_zero = arithmetic(c, OP_AND, is_zero, build_compare_float(b, FCMP_OEQ, c->args[3], 0));
    Value *pole = expand_binary(c->x, INTRINSIC_copysign,
                                build_float(b, conjugate.real->type, INFINITY), conjugate.real);
    return repaired(c, plain, choose(c, is_zero, scaled(c, INSTRUCTION(FMUL), left, pole), repair));
}

Value *spirv_abort(Call *c) {
    expect(c, c->count == 1);
    Symbol *abort = intrinsic_declare(c->x->l->module, INTRINSIC_spv_abort, 1, &c->args[0]->type);
    return &build_call(c->b, abort, 1, c->args)->value;
}
