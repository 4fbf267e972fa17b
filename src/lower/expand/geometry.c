// The llvm.spv.* intrinsics that only compute: dot products, lengths and their kin.
#include "lower/expand/expansion.h"

#include <math.h>

static Value *combine_lanes(const Expansion *x, Operation combine, Value *value) {
    if (!type_is_vector(value->type))
        return value;
    Expansion reduction = *x;
    reduction.variant = combine;
    reduction.args = &value;
    reduction.count = 1;
    return expand_reduction(&reduction);
}

// The variant is the instruction that combines the lanes.
Value *expand_any_or_all(const Expansion *x) {
    Value *value = x->args[0];
    require_valid_call(x, bits_of(value) > 0);
    Predicate differs = type_is_float(type_scalar(value->type)) ? FCMP_UNE : ICMP_NE;
    return combine_lanes(x, x->variant,
                         build_compare(x->b, differs, value, build_zero(x->b, value->type)));
}

static Value *dot(const Expansion *x, Value *left, Value *right) {
    bool is_float = type_is_float(type_scalar(left->type));
    Value *products =
        expand_binary(x, is_float ? INSTRUCTION(FMUL) : INSTRUCTION(MUL), left, right);
    return combine_lanes(x, is_float ? INSTRUCTION(FADD) : INSTRUCTION(ADD), products);
}

static Value *length_of(const Expansion *x, Value *vector) {
    return expand_unary(x, INTRINSIC_sqrt, dot(x, vector, vector));
}

Value *expand_dot(const Expansion *x) {
    return dot(x, x->args[0], x->args[1]);
}

// Of the one argument, or of the difference of two.
Value *expand_length(const Expansion *x) {
    return length_of(x, x->count > 1 ? expand_binary(x, INSTRUCTION(FSUB), x->args[0], x->args[1])
                                     : x->args[0]);
}

Value *expand_normalize(const Expansion *x) {
    Value *length = build_splat(x->b, x->type, length_of(x, x->args[0]));
    return expand_binary(x, INSTRUCTION(FDIV), x->args[0], length);
}

// OpenCL's, which leaves a vector of zeros as it is.
Value *expand_fast_normalize(const Expansion *x) {
    Expansion rough = *x;
    rough.fast_math |= FLAG_AFN | FLAG_ARCP;
    Value *square = dot(&rough, x->args[0], x->args[0]);
    Value *inverse = expand_unary(&rough, INTRINSIC_spv_rsqrt, square);
    Value *factor =
        build_select(x->b, build_compare_float(x->b, FCMP_OEQ, square, 0), square, inverse);
    return expand_binary(&rough, INSTRUCTION(FMUL), x->args[0], build_splat(x->b, x->type, factor));
}

Value *expand_reflect(const Expansion *x) {
    Value *along = dot(x, x->args[0], x->args[1]);
    Value *twice = build_splat(x->b, x->type, expand_binary(x, INSTRUCTION(FADD), along, along));
    return expand_binary(x, INSTRUCTION(FSUB), x->args[0],
                         expand_binary(x, INSTRUCTION(FMUL), twice, x->args[1]));
}

Value *expand_face_forward(const Expansion *x) {
    Value *faces = build_compare_float(x->b, FCMP_OLT, dot(x, x->args[1], x->args[2]), 0);
    return build_select(x->b, faces, x->args[0], expand_unary(x, INSTRUCTION(FNEG), x->args[0]));
}

Value *expand_fraction(const Expansion *x) {
    Value *whole = expand_unary(x, INTRINSIC_floor, x->args[0]);
    return expand_binary(x, INSTRUCTION(FSUB), x->args[0], whole);
}

Value *expand_saturate(const Expansion *x) {
    Value *zero = build_zero(x->b, x->type), *one = build_float(x->b, x->type, 1);
    return expand_operation(x, INTRINSIC_spv_nclamp, x->type, LIST(Value *, x->args[0], zero, one));
}

// The variant is the class test.
Value *expand_has_class(const Expansion *x) {
    Value *test = build_int(x->b, x->b->ctx->i32, x->variant);
    return expand_operation(x, INTRINSIC_is_fpclass, x->type, LIST(Value *, x->args[0], test));
}

Value *expand_degrees(const Expansion *x) {
    return expand_binary(x, INSTRUCTION(FMUL), x->args[0], build_float(x->b, x->type, 180 / M_PI));
}

Value *expand_radians(const Expansion *x) {
    return expand_binary(x, INSTRUCTION(FMUL), x->args[0], build_float(x->b, x->type, M_PI / 180));
}
