// The arith dialect's conversions between floats, those of 4 to 8 bits included.
#include "mlir/dialects/arith.h"

Value *build_at_least_f32(Importer *im, Value *value) {
    if (type_scalar_bits(value->type) >= 32)
        return value;
    Type *wide = type_shaped_like(im->ctx, value->type, im->ctx->f32);
    return build_cast(&im->b, OP_FPEXT, value, wide);
}

static bool is_small_float(const Type *type) {
    return type_is_mlir_float(type) && !type_is_float(type);
}

static Value *build_word(Importer *im, const char *word) {
    Attr *string = attr_string(im->ctx, str_from(word));
    Type *metadata = type_simple(im->ctx, TYPE_METADATA);
    return &attr_with_items(im->ctx, ATTR_METADATA, metadata, 0, 1, &string)->value;
}

// LLVM's name for f8E5M2 is Float8E5M2.
static Value *build_format_name(Importer *im, const Type *format) {
    if (format->kind == TYPE_TF32)
        import_fail(im, "Spry does not convert to or from tf32");
    return build_word(im, arena_format(im->arena, "Float%s", type_keyword(format->kind) + 1).data);
}

// `format` is the element of the value's type in MLIR.
static Value *build_decoded(Importer *im, Value *value, const Type *format) {
    if (!is_small_float(format))
        return value;
    return call_intrinsic(im, "llvm.convert.from.arbitrary.fp",
                          type_shaped_like(im->ctx, value->type, im->ctx->f32),
                          LIST(Value *, value, build_format_name(im, format)));
}

// Gives a value of one of LLVM's floats another format, rounded by a `roundingmode`.
static Value *build_converted(Importer *im, Value *value, Type *format, uint64_t rounding) {
    static const char modes[][20] = {"round.tonearest", "round.downward", "round.upward",
                                     "round.towardzero", "round.tonearestaway"};
    Builder *b = &im->b;
    Type *type = type_shaped_like(im->ctx, value->type, import_type(im, format));
    Value *mode = build_word(im, modes[rounding]);
    if (is_small_float(format))
        return call_intrinsic(im, "llvm.convert.to.arbitrary.fp", type,
                              LIST(Value *, value, build_format_name(im, format), mode,
                                   build_int(b, im->ctx->i1, false)));
    if (type != value->type && type_scalar_bits(type) == type_scalar_bits(value->type))
        value = build_at_least_f32(im, value);
    if (type_scalar_bits(type) >= type_scalar_bits(value->type))
        return build_cast(b, OP_FPEXT, value, type);
    if (!rounding)
        return build_cast(b, OP_FPTRUNC, value, type);
    return call_intrinsic(im, "llvm.fptrunc.round", type, LIST(Value *, value, mode));
}

// As MLIR converts to f8E8M0FNU: the exponent of the nearest f32, whatever its sign and fraction.
static Value *build_exponent(Importer *im, Value *value) {
    enum { FRACTION_BITS = 23 };
    Builder *b = &im->b;
    Value *single = build_converted(im, value, im->ctx->f32, 0);
    Value *bits =
        build_cast(b, OP_BITCAST, single, type_shaped_like(im->ctx, value->type, im->ctx->i32));
    return build_cast(b, OP_TRUNC, build_binary_int(b, OP_LSHR, bits, FRACTION_BITS),
                      type_shaped_like(im->ctx, value->type, im->ctx->i8));
}

static Value *import_decoded(Importer *im, const Op *op, uint32_t position) {
    return build_decoded(im, import_operand(im, op, position),
                         element_of(op_operand(op, position)->type));
}

static Value *build_result(Importer *im, const Op *op, Value *value) {
    Type *format = element_of(op->type);
    if (format->kind == TYPE_F8E8M0FNU && !attribute_of(op, "roundingmode"))
        return build_exponent(im, value);
    return build_converted(im, value, format, number_of(op, "roundingmode"));
}

Value *import_float_conversion(Importer *im, const Op *op) {
    import_result_type(im, op);
    return build_result(im, op, import_decoded(im, op, 0));
}

Value *import_scaled_conversion(Importer *im, const Op *op) {
    Type *powers = type_simple(im->ctx, TYPE_F8E8M0FNU);
    Value *scale = import_decoded(im, op, 1);
    if (element_of(op_operand(op, 1)->type) != powers)
        scale = build_decoded(im, build_exponent(im, scale), powers);
    Value *value = build_at_least_f32(im, import_decoded(im, op, 0));
    Type *wide = type_scalar_bits(import_result_type(im, op)) > 32 ? element_of(op->type)
                                                                   : type_scalar(value->type);
    value = build_converted(im, value, wide, 0);
    scale = build_converted(im, scale, wide, 0);
    return build_result(im, op, build_binary(&im->b, op_row(op)->code, value, scale));
}

Value *import_integer_to_float(Importer *im, const Op *op) {
    if (!is_small_float(element_of(op->type)))
        return import_instruction(im, op);
    Type *wide = type_shaped_like(im->ctx, import_result_type(im, op), im->ctx->f32);
    return build_result(im, op,
                        build_cast(&im->b, op_row(op)->code, import_operand(im, op, 0), wide));
}
