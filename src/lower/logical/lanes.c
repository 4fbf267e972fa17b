// Wave operations and derivatives work on each element apart. One of a type that Vulkan lacks is
// done element by element, in a wider number.
#include "lower/logical/references.h"

static bool reads_other_lanes(uint32_t id) {
    switch (id) {
    case INTRINSIC_spv_ddx:
    case INTRINSIC_spv_ddx_coarse:
    case INTRINSIC_spv_ddx_fine:
    case INTRINSIC_spv_ddy:
    case INTRINSIC_spv_ddy_coarse:
    case INTRINSIC_spv_ddy_fine:
    case INTRINSIC_spv_fwidth:
    case INTRINSIC_spv_quad_read_across_diagonal:
    case INTRINSIC_spv_quad_read_across_x:
    case INTRINSIC_spv_quad_read_across_y:
    case INTRINSIC_spv_wave_all_equal:
    case INTRINSIC_spv_wave_prefix_product:
    case INTRINSIC_spv_wave_prefix_sum:
    case INTRINSIC_spv_wave_product:
    case INTRINSIC_spv_wave_readlane:
    case INTRINSIC_spv_wave_reduce_and:
    case INTRINSIC_spv_wave_reduce_max:
    case INTRINSIC_spv_wave_reduce_min:
    case INTRINSIC_spv_wave_reduce_or:
    case INTRINSIC_spv_wave_reduce_sum:
    case INTRINSIC_spv_wave_reduce_umax:
    case INTRINSIC_spv_wave_reduce_umin:
    case INTRINSIC_spv_wave_reduce_xor:
        return true;
    default:
        return false;
    }
}

Value *build_native_number(Builder *b, const Op *call, Value *value, bool is_signed) {
    Context *ctx = b->ctx;
    Type *scalar = type_scalar(value->type);
    uint32_t bits = type_scalar_bits(scalar);
    if (scalar->kind == TYPE_BFLOAT)
        return build_cast(b, OP_FPEXT, value, type_shaped_like(ctx, value->type, ctx->f32));
    if (!(type_is_integer(scalar) || type_is_float(scalar)) || bits > 64)
        fail_at(ctx, call,
                "'%.*s' takes only numbers of at most 64 bits and vectors of them, not %s",
                STR_ARG(symbol_name(call_callee(call))), type_text(ctx, value->type));
    if (!(type_traits(ctx, scalar) & HAS_ODD_INTEGER))
        return value;
    Type *wide = type_shaped_like(ctx, value->type, bits > 32 ? ctx->i64 : ctx->i32);
    return build_resize(b, value, wide, is_signed);
}

// The call for another first argument. It keeps the convergence token.
static Value *call_for(Builder *b, const Op *call, Value *value) {
    uint32_t id = called_intrinsic(call);
    Value *wide = build_native_number(
        b, call, value, id == INTRINSIC_spv_wave_reduce_min || id == INTRINSIC_spv_wave_reduce_max);
    Symbol *callee = intrinsic_declare(b->function->module, id, 1, &wide->type);
    Op *copy = op_create_like(b->ctx, call, callee->value_type->element, call->operand_count, NULL);
    for (uint32_t i = 0; i < call->operand_count; i++)
        use_set(&copy->operands[i], i == 0   ? symbol_value(callee)
                                    : i == 1 ? wide
                                             : op_operand(call, i));
    copy->function_type = callee->value_type;
    op_extra(copy)->bundles = op_extra(call)->bundles;
    Value *result = &build_insert(b, copy)->value;
    if (id == INTRINSIC_spv_wave_all_equal)
        return result;
    return build_cast(b, type_is_float(value->type) ? OP_FPTRUNC : OP_TRUNC, result, value->type);
}

Value *widen_lane_operation(Builder *b, const Op *call) {
    if (!reads_other_lanes(called_intrinsic(call)))
        return NULL;
    Value *value = call_arg(call, 0);
    Type *type = value->type;
    uint32_t traits = type_traits(b->ctx, type);
    if (!(traits & ~(uint32_t)HAS_BOOL))
        return NULL;
    if (!type_is_vector(type))
        return call_for(b, call, value);
    Value *whole = build_poison(b, call->type);
    for (uint32_t i = 0; i < type_lanes(type); i++)
        whole = build_with_part(b, whole, i, call_for(b, call, build_extract(b, value, i)));
    return whole;
}
