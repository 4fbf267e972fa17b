// Maths within the error that a call asks for. With SPV_INTEL_fp_max_error that is the driver's
// task. Otherwise, what the target does not promise for a type is computed in a wider one.
//
//   call float @llvm.fpbuiltin.sin(%x) "fpbuiltin-max-error"="1.0"
//       =>   fptrunc (sin (fpext %x to double)) to float
#include "lower/builtins/call.h"
#include "lower/expand/library.h"

#include <math.h>

// What is left of a wider type's error after rounding, at most: half an ulp, and 16 of its own.
#define ERROR_BY_WAY_OF_FLOAT (0.5 + 0x1p-9)
#define ERROR_BY_WAY_OF_DOUBLE (0.5 + 0x1p-25)

static Str asked_text(Call *c) {
    const Op *call = c->x->op;
    const char *name = "fpbuiltin-max-error";
    const Attr *text = attributes_find(op_extra(call)->attributes, ATTRIBUTES_OF_FUNCTION, name);
    return attr_str(text ? text : function_attribute(call_callee(call), name));
}

// In ulp, and infinite if the call does not say.
static double asked_error(Call *c) {
    double error = INFINITY;
    Str text = asked_text(c);
    if (text.length && (!parse_double(&c->ctx->scratch, text, &error) || !(error >= 0)))
        fail_call(c, "has an \"fpbuiltin-max-error\" that is no number of ulp");
    return error;
}

void note_asked_error(Call *c, Value *result) {
    double error = target_allows(c->target, SPV_INTEL_fp_max_error) ? asked_error(c) : INFINITY;
    Op *op = isfinite(error) && result ? value_as_op(result) : NULL;
    if (op && (op->code == OP_EXTENDED || op_info(op)->shape == SHAPE_FLOAT_BINARY))
        op_set_attachment(
            c->ctx, op, attr_string(c->ctx, STR("!fpmath")),
            node_tuple(c->ctx, LIST(Attr *, const_float(c->ctx, c->ctx->f32, error))));
}

// The first code is a core instruction if the second is set, and else one of OpenCL.std.
static bool is_core(const Builtin *builtin) {
    return builtin->codes[1];
}

// The library's function for those two that are exact for doubles, and else none.
static MathsFunction exact_function(const Builtin *builtin) {
    if (is_core(builtin))
        return builtin->codes[0] == SpvOpFDiv ? MATHS_divide : MATHS_NONE;
    return builtin->codes[0] == OpenCLstd_Sqrt ? MATHS_sqrt : MATHS_NONE;
}

static Value *build_plainly(Call *c, uint32_t code) {
    return is_core(c->builtin) ? pass_to(c, code) : pass_to_extended(c, code);
}

static Value *build_in(Call *c, uint32_t code, Type *wider) {
    Call step = call_in_type(c, type_scalar(c->result), wider);
    return result_in_type(c, build_plainly(&step, code));
}

static Value *build_bounded(Call *c, uint32_t code) {
    expect(c, holds_floats(c->result));
    double asked = MAX(asked_error(c), 0.5), promised = c->builtin->detail / 2.0;
    // The bound is all that the call allows, whatever its flags say.
    if (isfinite(asked))
        c->x->fast_math &= (uint16_t) ~(FLAG_AFN | FLAG_ARCP);
    uint32_t bits = type_scalar_bits(c->result);
    MathsFunction exact = exact_function(c->builtin);
    if (asked >= promised || (exact && bits == 64) ||
        target_allows(c->target, SPV_INTEL_fp_max_error))
        return build_plainly(c, code);
    if (bits == 16 && asked >= ERROR_BY_WAY_OF_FLOAT)
        return build_in(c, code, c->ctx->f32);
    if (exact && !target_has(c->target, OPENCL_INSTRUCTIONS)) {
        expect(c, c->count == (exact == MATHS_divide ? 2U : 1U) && c->args[0]->type == c->result &&
                      c->args[c->count - 1]->type == c->result);
        return build_maths_call(c->x, exact, c->result, c->count, c->args);
    }
    if (bits < 64 && (exact || asked >= ERROR_BY_WAY_OF_DOUBLE) &&
        !target_forbids(c->target, SpvCapabilityFloat64))
        return build_in(c, code, c->ctx->f64);
    fail_at(c->ctx, c->x->op,
            "'%.*s' asks for an error of at most %.*s ulp, which the target does not promise" NOTE
            "ask for %u ulp%s",
            STR_ARG(c->builtin->name), STR_ARG(asked_text(c)), (unsigned)ceil(promised),
            target_has(c->target, OPENCL_INSTRUCTIONS)
                ? ", or leave it to the driver with --spirv-ext=+SPV_INTEL_fp_max_error"
                : "");
}

Value *as_bounded(Call *c) {
    return build_bounded(c, c->builtin->codes[0]);
}

// (x, the place of the sine, the place of the cosine)
Value *as_bounded_sine_and_cosine(Call *c) {
    expect(c, c->count == 3);
    Call step = *c;
    step.count = 1;
    step.result = c->args[0]->type;
    for (uint32_t i = 1; i < c->count; i++) {
        Value *value = build_bounded(&step, i == 1 ? OpenCLstd_Sin : OpenCLstd_Cos);
        note_asked_error(c, value);
        build_store(c->b, value, writable_pointer(c, c->args[i]), 0);
    }
    return NULL;
}
