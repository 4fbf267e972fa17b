// Builtins that compute on numbers and are more than one instruction, at least without an
// extension.
#include "spirv/builtins/call.h"

// These test the top bit of each lane.
Operand call_any_all(Call *c) {
    expect(c, c->count == 1 && holds_integers(c->args[0].type));
    Operand truth = compare(c, SpvOpSLessThan, c->args[0], 0);
    if (type_is_vector(truth.type))
        truth = compute(c, c->builtin->codes[0], c->ctx->i1, OPERANDS(truth));
    return from_truth(c, truth, c->result);
}

// ---- Dot products

// A scalar factor is four bytes, packed.
static Operand widen_factor(Call *c, Operand factor, bool is_signed) {
    if (!type_is_vector(factor.type))
        factor = reinterpret(c, factor, type_vector(c->ctx, c->ctx->i8, 4));
    return resize(c, factor, type_shaped_like(c->ctx, factor.type, c->result), is_signed);
}

static Operand expand_dot(Call *c, Operand left, Operand right, SpvOp opcode) {
    left = widen_factor(c, left, opcode != SpvOpUDot);
    right = widen_factor(c, right, opcode == SpvOpSDot);
    Operand products = binary(c, SpvOpIMul, left, right), sum = lane(c, products, 0);
    for (uint32_t i = 1; i < type_lanes(products.type); i++)
        sum = binary(c, SpvOpIAdd, sum, lane(c, products, i));
    if (c->count == 2)
        return sum;
    return compute_extended(c, opcode == SpvOpUDot ? OpenCLstd_UAdd_sat : OpenCLstd_SAdd_sat,
                            c->result, OPERANDS(sum, c->args[2]));
}

// The arguments are two factors, and maybe a number to add with saturation.
static Operand integer_dot(Call *c, bool left_unsigned, bool right_unsigned) {
    expect(c, (c->count == 2 || (c->count == 3 && c->args[2].type == c->result)) &&
                  c->args[0].type == c->args[1].type && is_scalar_integer(c->result));
    Type *type = c->args[0].type;
    bool is_packed = type == c->ctx->i32, swaps = left_unsigned && !right_unsigned;
    expect(c, is_packed || (type_is_vector(type) && holds_integers(type) &&
                            type_scalar_bits(type) <= c->result->number));
    Operand left = c->args[swaps], right = c->args[!swaps];
    SpvOp opcode = left_unsigned != right_unsigned ? SpvOpSUDot
                   : left_unsigned                 ? SpvOpUDot
                                                   : SpvOpSDot;
    if (!target_allows(c->e->target, SPV_KHR_integer_dot_product) &&
        !target_has(c->e->target, SHADERS))
        return expand_dot(c, left, right, opcode);

    if (c->count == 3)
        opcode += SpvOpSDotAccSat - SpvOpSDot;
    require_for_opcode(c->e, opcode);
    require_feature(c->e,
                    is_packed ? SpvCapabilityDotProductInput4x8BitPacked
                    : type == type_vector(c->ctx, c->ctx->i8, 4)
                        ? SpvCapabilityDotProductInput4x8Bit
                        : SpvCapabilityDotProductInputAll,
                    "an integer dot product");
    c->args[0] = left;
    c->args[1] = right;
    if (is_packed)
        insert_argument(c, c->count, literal(SpvPackedVectorFormatPackedVectorFormat4x8Bit));
    return compute(c, opcode, c->result, c->count, c->args);
}

Operand call_dot(Call *c) {
    expect(c, c->count >= 2);
    if (holds_floats(c->result))
        return pass_to(c, type_is_vector(c->args[0].type) ? SpvOpDot : SpvOpFMul);
    expect(c, type_is_vector(c->args[0].type));
    return integer_dot(c, is_unsigned(c->args[0]), is_unsigned(c->args[1]));
}

Operand call_packed_dot(Call *c) {
    return integer_dot(c, c->builtin->detail & 1, c->builtin->detail & 2);
}

Operand spirv_integer_dot(Call *c) {
    SpvOp opcode = c->builtin->codes[0];
    bool accumulates = opcode >= SpvOpSDotAccSat;
    uint32_t count = 2U + accumulates;
    // The only format of a packed vector is 0.
    expect(c,
           c->count == count || (c->count == count + 1 && expect_constant(c, c->args[count]) == 0));
    c->count = count;
    if (accumulates)
        opcode -= SpvOpSDotAccSat - SpvOpSDot;
    return integer_dot(c, opcode == SpvOpUDot, opcode != SpvOpSDot);
}

// ---- cl_khr_extended_bit_ops

static Operand reverse_bits(Call *c, Operand x) {
    uint64_t mask = UINT64_MAX;
    for (uint32_t distance = 32; distance; distance /= 2) {
        mask ^= mask << distance;
        if (distance >= type_scalar_bits(x.type))
            continue;
        Operand high = binary_constant(c, SpvOpShiftRightLogical, x, distance);
        high = binary_constant(c, SpvOpBitwiseAnd, high, mask);
        Operand low = binary_constant(c, SpvOpBitwiseAnd, x, mask);
        x = binary(c, SpvOpBitwiseOr, high,
                   binary_constant(c, SpvOpShiftLeftLogical, low, distance));
    }
    return x;
}

static Operand to_shift(Call *c, Operand amount) {
    expect(c, is_scalar_integer(amount.type));
    return splat(c, resize(c, amount, type_scalar(c->result), false), c->result);
}

// A field of no bits is chosen apart, since it would need a shift by the whole width.
static Operand expand_bit_field(Call *c, SpvOp opcode) {
    Operand base = c->args[0];
    Operand offset = to_shift(c, c->args[c->count - 2]);
    Operand count = to_shift(c, c->args[c->count - 1]);
    Operand is_empty = compare(c, SpvOpIEqual, count, 0);
    Operand rest = binary(c, SpvOpISub, constant(c, base.type, type_scalar_bits(base.type)), count);
    if (opcode != SpvOpBitFieldInsert) {
        Operand top = binary(c, SpvOpShiftLeftLogical, base, binary(c, SpvOpISub, rest, offset));
        SpvOp shift =
            opcode == SpvOpBitFieldSExtract ? SpvOpShiftRightArithmetic : SpvOpShiftRightLogical;
        return choose(c, is_empty, constant(c, base.type, 0), binary(c, shift, top, rest));
    }
    Operand mask = binary(c, SpvOpShiftRightLogical, constant(c, base.type, UINT64_MAX), rest);
    mask = binary(c, SpvOpShiftLeftLogical, mask, offset);
    Operand change =
        binary(c, SpvOpBitwiseXor, base, binary(c, SpvOpShiftLeftLogical, c->args[1], offset));
    change = binary(c, SpvOpBitwiseAnd, change, mask);
    return choose(c, is_empty, base, binary(c, SpvOpBitwiseXor, base, change));
}

Operand call_bit_operation(Call *c) {
    SpvOp opcode = c->builtin->codes[0];
    if (target_can_use(c->e->target, "Op", opcode))
        return pass_to(c, opcode);
    uint32_t count = opcode == SpvOpBitReverse ? 1 : opcode == SpvOpBitFieldInsert ? 4 : 3;
    expect(c, c->count == count && holds_integers(c->result) && c->args[0].type == c->result &&
                  (opcode != SpvOpBitFieldInsert || c->args[1].type == c->result));
    return opcode == SpvOpBitReverse ? reverse_bits(c, c->args[0]) : expand_bit_field(c, opcode);
}
