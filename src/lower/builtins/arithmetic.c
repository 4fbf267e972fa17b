// The builtins on numbers whose instruction depends on their types: any, all, dot products and
// bitwise functions.
#include "lower/builtins/call.h"

// These test the top bit of each lane.
Value *as_any_or_all(Call *c) {
    expect(c, c->count == 1 && holds_integers(c->args[0]->type));
    Value *signs = build_is_negative(c->b, c->args[0]);
    return from_truth(c, expand_operation(c->x, c->builtin->codes[0], c->ctx->i1, 1, &signs),
                      c->result);
}

// A scalar factor is four bytes, packed.
static Value *widen_factor(Call *c, Value *factor, bool is_signed) {
    if (!type_is_vector(factor->type))
        factor = build_cast(c->b, OP_BITCAST, factor, type_vector(c->ctx, c->ctx->i8, 4));
    return build_resize(c->b, factor, type_shaped_like(c->ctx, factor->type, c->result), is_signed);
}

static Value *expand_integer_dot(Call *c, SpvOp opcode) {
    Value *left = widen_factor(c, c->args[0], opcode != SpvOpUDot);
    Value *right = widen_factor(c, c->args[1], opcode == SpvOpSDot);
    Value *sum = expand_operation(c->x, INTRINSIC_spv_udot, c->result, VALUES(left, right));
    if (c->count == 2)
        return sum;
    return expand_binary(c->x, opcode == SpvOpUDot ? INTRINSIC_uadd_sat : INTRINSIC_sadd_sat, sum,
                         c->args[2]);
}

// The arguments are two factors, and maybe a number to add with saturation.
static Value *integer_dot(Call *c, bool left_unsigned, bool right_unsigned) {
    expect(c, (c->count == 2 || (c->count == 3 && c->args[2]->type == c->result)) &&
                  c->args[0]->type == c->args[1]->type && is_scalar_integer(c->result));
    Value *left = c->args[0];
    bool is_packed = left->type == c->ctx->i32;
    expect(c, is_packed || (type_is_vector(left->type) && holds_integers(left->type) &&
                            bits_of(left) <= c->result->number));
    SpvOp opcode = left_unsigned ? SpvOpUDot : SpvOpSDot;
    if (left_unsigned != right_unsigned)
        opcode = SpvOpSUDot;
    if (left_unsigned && !right_unsigned) {
        c->args[0] = c->args[1];
        c->args[1] = left;
    }
    bool lacks_lanes = !is_packed && (target_forbids(c->target, SpvCapabilityInt8) ||
                                      target_forbids(c->target, SpvCapabilityInt16));
    if (lacks_lanes || !target_allows(c->target, SPV_KHR_integer_dot_product))
        return expand_integer_dot(c, opcode);
    if (c->count == 3)
        opcode += SpvOpSDotAccSat - SpvOpSDot;
    if (is_packed)
        insert_argument(c, c->count, literal(c, SpvPackedVectorFormatPackedVectorFormat4x8Bit));
    return build_instruction(c, opcode, c->result, NULL, c->count, c->args);
}

Value *as_dot(Call *c) {
    expect(c, c->count >= 2);
    if (holds_floats(c->result))
        return pass_to(c, type_is_vector(c->args[0]->type) ? SpvOpDot : SpvOpFMul);
    expect(c, type_is_vector(c->args[0]->type));
    return integer_dot(c, kind_of_argument(c, 0) == NUMBER_UNSIGNED,
                       kind_of_argument(c, 1) == NUMBER_UNSIGNED);
}

Value *as_packed_dot(Call *c) {
    return integer_dot(c, c->builtin->detail & 1, c->builtin->detail & 2);
}

Value *spirv_integer_dot(Call *c) {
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

// Bit i of the table is the result where the inputs are the bits of i.
// With x as the last input, f = f(x = 0) ^ (x & (f(x = 0) ^ f(x = 1))).
static Value *build_truth_table(Call *c, uint32_t table, uint32_t inputs) {
    if (!inputs)
        return build_signed(c->b, c->result, -(int64_t)table);
    uint32_t half = 1U << (inputs - 1), low = table & ((1U << half) - 1);
    uint32_t changes = low ^ table >> half;
    if (!changes)
        return build_truth_table(c, low, inputs - 1);
    Value *flips = c->args[inputs - 1];
    if (changes != (1U << half) - 1)
        flips = build_binary(c->b, OP_AND, flips, build_truth_table(c, changes, inputs - 1));
    return low ? build_binary(c->b, OP_XOR, flips, build_truth_table(c, low, inputs - 1)) : flips;
}

Value *spirv_bitwise_function(Call *c) {
    static const Signature signature = {INTEGERS, T, {T, T, T, WORD}};
    match_signature(c, &signature, c->result, c->count, c->args);
    uint32_t table = expect_constant(c, c->args[3]);
    if (table > UINT8_MAX)
        fail_call(c, "is given a table of more than 8 bits");
    if (target_can_use(c->target, "Op", SpvOpBitwiseFunctionINTEL) &&
        is_core_number(c->ctx, c->result))
        return build_instruction(c, SpvOpBitwiseFunctionINTEL, c->result, NULL, c->count, c->args);
    return build_truth_table(c, table, 3);
}
