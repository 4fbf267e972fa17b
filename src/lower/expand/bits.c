// Counting, reversing and moving the bits of integers of any width.
#include "lower/expand/expansion.h"

// An integer cut into pieces that the target's bit instructions take.
typedef struct Pieces {
    Type *type;
    uint32_t bits, count;
    uint32_t padding; // the bits of the top piece that the integer does not fill
} Pieces;

// Vulkan has these instructions for 32 bits alone.
static Pieces pieces_of(const Expansion *x) {
    uint32_t width = type_scalar_bits(x->type);
    uint32_t bits = !can_use(x, BIT_INSTRUCTIONS_OF_ANY_WIDTH)
                        ? 32
                        : (uint32_t)MIN(next_power_of_two(MAX(width, 8)), 64);
    uint32_t count = (width + bits - 1) / bits;
    return (Pieces){integers_like(x, x->type, bits), bits, count, count * bits - width};
}

static Value *piece_at(const Expansion *x, const Pieces *pieces, uint32_t position) {
    Value *shifted = build_shift(x->b, OP_LSHR, x->args[0], (uint64_t)position * pieces->bits);
    return build_resize(x->b, shifted, pieces->type, false);
}

Value *expand_population_count(const Expansion *x) {
    Pieces pieces = pieces_of(x);
    Value *sum = NULL;
    for (uint32_t i = 0; i < pieces.count; i++) {
        Value *piece = piece_at(x, &pieces, i);
        Value *ones = &build_spirv(x->b, SpvOpBitCount, pieces.type, 1, &piece)->value;
        sum = sum ? build_binary(x->b, OP_ADD, sum, ones) : ones;
    }
    return build_resize(x->b, sum, x->type, false);
}

static Value *zeros_of_piece(const Expansion *x, Value *piece, bool trailing) {
    Builder *b = x->b;
    if (can_use(x, OPENCL_INSTRUCTIONS))
        return &build_extended(b, trailing ? OpenCLstd_Ctz : OpenCLstd_Clz, piece->type, 1, &piece)
                    ->value;
    // These give -1 for zero.
    uint32_t instruction = trailing ? GLSLstd450FindILsb : GLSLstd450FindUMsb;
    Value *position = &build_extended(b, instruction, piece->type, 1, &piece)->value;
    return trailing ? expand_binary(x, INTRINSIC_umin, position, build_int(b, piece->type, 32))
                    : build_binary(b, OP_SUB, build_int(b, piece->type, 31), position);
}

// Works from the far end: each piece that is not zero starts the count anew.
Value *expand_count_zeros(const Expansion *x) {
    Builder *b = x->b;
    bool trailing = x->variant & GOES_RIGHT;
    Pieces pieces = pieces_of(x);
    Value *count = NULL;
    for (uint32_t i = 0; i < pieces.count; i++) {
        Value *piece = piece_at(x, &pieces, trailing ? pieces.count - 1 - i : i);
        if (trailing && i == 0 && pieces.padding)
            piece =
                build_binary_int(b, OP_OR, piece, (uint64_t)1 << (pieces.bits - pieces.padding));
        Value *zeros = zeros_of_piece(x, piece, trailing);
        if (count) {
            Value *continued = build_binary_int(b, OP_ADD, count, pieces.bits);
            zeros = build_select(b, build_compare_int(b, ICMP_EQ, piece, 0), continued, zeros);
        }
        count = zeros;
    }
    if (!trailing && pieces.padding)
        count = build_binary_int(b, OP_SUB, count, pieces.padding);
    return build_resize(b, count, x->type, false);
}

// Swaps neighbouring groups of bits, from groups of `unit` up to halves.
static Value *reverse_piece(const Expansion *x, Value *piece, uint32_t unit) {
    Builder *b = x->b;
    uint32_t bits = bits_of(piece);
    if (unit == 1 && (can_use(x, SHADERS) || target_allows(x->l->target, SPV_KHR_bit_instructions)))
        return &build_spirv(b, SpvOpBitReverse, piece->type, 1, &piece)->value;
    for (; unit < bits; unit *= 2) {
        Value *down = build_shift(b, OP_LSHR, piece, unit);
        if (unit * 2 < bits) {
            uint64_t even_groups = UINT64_MAX / (((uint64_t)1 << unit) + 1);
            down = build_binary_int(b, OP_AND, down, even_groups);
            piece = build_binary_int(b, OP_AND, piece, even_groups);
        }
        piece = build_binary(b, OP_OR, build_shift(b, OP_SHL, piece, unit), down);
    }
    return piece;
}

// The variant is the number of bits that keep their order: 1 or 8.
Value *expand_reverse_bits(const Expansion *x) {
    Builder *b = x->b;
    uint32_t width = type_scalar_bits(x->type);
    require_valid_call(x, x->variant == 1 || width % 16 == 0);
    Pieces pieces = pieces_of(x);
    Value *result = NULL;
    for (uint32_t i = 0; i < pieces.count; i++) {
        Value *piece = reverse_piece(x, piece_at(x, &pieces, i), x->variant);
        bool is_top = i + 1 == pieces.count;
        piece = build_shift(b, OP_LSHR, piece, is_top ? pieces.padding : 0);
        piece = build_resize(b, piece, x->type, false);
        piece = build_shift(b, OP_SHL, piece, is_top ? 0 : width - (i + 1) * pieces.bits);
        result = result ? build_binary(b, OP_OR, result, piece) : piece;
    }
    return result;
}

static Value *funnel_by_constant(const Expansion *x, uint64_t amount) {
    Builder *b = x->b;
    uint32_t bits = type_scalar_bits(x->type);
    bool goes_right = x->variant & GOES_RIGHT;
    if (amount == 0)
        return x->args[goes_right];
    uint64_t left = goes_right ? bits - amount : amount;
    Value *high = build_shift(b, OP_SHL, x->args[0], left);
    return build_binary(b, OP_OR, high, build_shift(b, OP_LSHR, x->args[1], bits - left));
}

Value *expand_funnel_shift(const Expansion *x) {
    Builder *b = x->b;
    uint32_t bits = type_scalar_bits(x->type);
    bool goes_right = x->variant & GOES_RIGHT;
    Value *high = x->args[0], *low = x->args[1], *amount = x->args[2];
    Attr *constant = uniform_constant(x, amount);
    if (!goes_right && high == low && can_use(x, OPENCL_INSTRUCTIONS) && is_native_width(bits))
        return &build_extended(b, OpenCLstd_Rotate, x->type, LIST(Value *, high, amount))->value;
    if (bits == 1 || (constant && bits <= 64))
        return funnel_by_constant(x, constant ? constant->number % bits : 0);

    amount = is_power_of_two(bits) ? build_binary_int(b, OP_AND, amount, bits - 1)
                                   : build_binary_int(b, OP_UREM, amount, bits);
    // The other half moves in two steps, since one step might be the whole width.
    Value *rest = build_binary(b, OP_SUB, build_int(b, x->type, bits - 1), amount);
    high = build_binary(b, OP_SHL, build_shift(b, OP_SHL, high, goes_right),
                        goes_right ? rest : amount);
    low = build_binary(b, OP_LSHR, build_shift(b, OP_LSHR, low, !goes_right),
                       goes_right ? amount : rest);
    return build_binary(b, OP_OR, high, low);
}

static Value *doubled(Builder *b, Value *value) {
    return build_binary(b, OP_ADD, value, value);
}

// `value` where `left` and `right` share a bit, and otherwise zero.
static Value *if_they_meet(Builder *b, Value *left, Value *right, Value *value) {
    Value *meet = build_compare_int(b, ICMP_NE, build_binary(b, OP_AND, left, right), 0);
    return build_select(b, meet, value, build_zero(b, value->type));
}

// Carries a result, the current bit, and `extra`.
static BuiltLoop loop_over_bits(const Expansion *x, Value *extra) {
    Builder *b = x->b;
    Value *count = build_int(b, b->ctx->i32, type_scalar_bits(x->type));
    return counted_loop_begin(
        b, count, LIST(Value *, build_zero(b, x->type), build_int(b, x->type, 1), extra));
}

Value *expand_carryless_product(const Expansion *x) {
    Builder *b = x->b;
    BuiltLoop loop = loop_over_bits(x, x->args[0]);
    Value *bit = loop.carried[1], *shifted = loop.carried[2];
    Value *sum =
        build_binary(b, OP_XOR, loop.carried[0], if_they_meet(b, x->args[1], bit, shifted));
    Value *next_bit = doubled(b, bit);
    loop_end(b, &loop, (Value *[]){sum, next_bit, doubled(b, shifted)});
    return loop.carried[0];
}

// Pairs each bit of the mask with the next of the low bits. Extraction goes right.
Value *expand_move_masked_bits(const Expansion *x) {
    Builder *b = x->b;
    BuiltLoop loop = loop_over_bits(x, build_int(b, x->type, 1));
    Value *bit = loop.carried[1], *low_bit = loop.carried[2];
    Value *mask_bit = build_binary(b, OP_AND, x->args[1], bit);
    Value *moved = x->variant & GOES_RIGHT ? if_they_meet(b, x->args[0], mask_bit, low_bit)
                                           : if_they_meet(b, x->args[0], low_bit, mask_bit);
    Value *result = build_binary(b, OP_OR, loop.carried[0], moved);
    Value *next_low = build_binary(b, OP_ADD, low_bit, if_they_meet(b, x->args[1], bit, low_bit));
    loop_end(b, &loop, (Value *[]){result, doubled(b, bit), next_low});
    return loop.carried[0];
}
