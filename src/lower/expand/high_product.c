// OpSMulExtended would give the upper half of a product, but drivers fail on it.
#include "lower/expand/high_product.h"

#include "lower/expand/expansion.h"

// Long multiplication in halves, which needs no wider type. The width is even.
static Value *high_product_by_halves(Builder *b, Value *left, Value *right, bool is_signed) {
    uint32_t half = bits_of(left) / 2;
    Opcode shift = is_signed ? OP_ASHR : OP_LSHR;
    Value *mask = build_bit_range(b, left->type, 0, half);
    Value *left_low = build_binary(b, OP_AND, left, mask);
    Value *left_high = build_shift(b, shift, left, half);
    Value *right_low = build_binary(b, OP_AND, right, mask);
    Value *right_high = build_shift(b, shift, right, half);

    Value *carry = build_shift(b, OP_LSHR, build_binary(b, OP_MUL, left_low, right_low), half);
    Value *first = build_binary(b, OP_ADD, build_binary(b, OP_MUL, left_high, right_low), carry);
    carry = build_binary(b, OP_AND, first, mask);
    Value *second = build_binary(b, OP_ADD, build_binary(b, OP_MUL, left_low, right_high), carry);
    Value *high = build_binary(b, OP_MUL, left_high, right_high);
    high = build_binary(b, OP_ADD, high, build_shift(b, shift, first, half));
    return build_binary(b, OP_ADD, high, build_shift(b, shift, second, half));
}

Value *build_high_product(Builder *b, const Target *target, Value *left, Value *right,
                          bool is_signed) {
    uint32_t bits = bits_of(left);
    if (target_has(target, OPENCL_INSTRUCTIONS) && is_native_width(bits)) {
        uint32_t instruction = is_signed ? OpenCLstd_SMul_hi : OpenCLstd_UMul_hi;
        return &build_extended(b, instruction, left->type, LIST(Value *, left, right))->value;
    }
    if (bits > 16 && bits % 2 == 0)
        return high_product_by_halves(b, left, right, is_signed);
    Type *wide = type_shaped_like(b->ctx, left->type, type_integer(b->ctx, MAX(bits * 2, 32)));
    Value *wide_left = build_resize(b, left, wide, is_signed);
    Value *product = build_binary(b, OP_MUL, wide_left, build_resize(b, right, wide, is_signed));
    return build_resize(b, build_shift(b, OP_LSHR, product, bits), left->type, false);
}
