// The calls and the arithmetic that the handlers of several dialects build.
#include "mlir/import/handlers.h"

#include "intrinsics/intrinsics.h"

#include <math.h>

enum { MAX_ARGUMENTS = 4 };

static Type *type_of_call(Importer *im, Type *result, uint32_t count, Value *const *args) {
    Type *params[MAX_ARGUMENTS];
    for (uint32_t i = 0; i < count; i++)
        params[i] = args[i]->type;
    return type_function(im->ctx, result, count, params, false);
}

Value *call_intrinsic(Importer *im, const char *name, Type *result, uint32_t count,
                      Value *const *args) {
    Type *type = type_of_call(im, result, count, args);
    Symbol *callee = intrinsic_declare_by_type(im->module, str_from(name), type);
    if (!callee)
        import_fail(im, "Spry does not compile '%s' on these types", operation_name(im->op).data);
    return &build_call(&im->b, callee, count, args)->value;
}

static const char *mangled_scalar(Importer *im, const Type *type, bool is_unsigned) {
    static const char integers[][2][2] = {{"c", "h"}, {"s", "t"}, {"i", "j"}, {"l", "m"}};
    if (type->kind == TYPE_HALF)
        return "Dh";
    if (type->kind == TYPE_FLOAT || type->kind == TYPE_DOUBLE)
        return type->kind == TYPE_FLOAT ? "f" : "d";
    if (!type_is_integer(type) || (type->traits & (HAS_ODD_INTEGER | HAS_BOOL)))
        import_fail(im, "Spry does not compile '%s' on %s", operation_name(im->op).data,
                    mlir_type_text(im->ctx, type));
    return integers[floor_log2(type->number / 8)][is_unsigned ? 1 : 0];
}

// It fails if the module has the name already, for something else.
static Symbol *declare_builtin(Importer *im, Str name, Type *type) {
    Symbol *callee = module_declare(im->module, name, type);
    if (!str_equal(symbol_name(callee), name))
        import_fail(im, "'%s' needs '%s', which this module declares with another type",
                    operation_name(im->op).data, name.data);
    return callee;
}

Op *call_builtin(Importer *im, const char *name, Type *result, unsigned unsigned_args,
                 uint32_t count, Value *const *args) {
    Text mangled = {.arena = im->arena};
    text_put(&mangled, "_Z");
    text_put_unsigned(&mangled, strlen(name));
    text_put(&mangled, name);
    if (!count)
        text_put_char(&mangled, 'v');
    for (uint32_t i = 0; i < count; i++)
        text_put(&mangled, mangled_scalar(im, args[i]->type, unsigned_args >> i & 1));
    Type *type = type_of_call(im, result, count, args);
    Symbol *callee = declare_builtin(im, text_str(&mangled), type);
    return build_call(&im->b, callee, count, args);
}

Value *build_by_lane(Importer *im, const Op *op, LaneBuilder *build, Type *result, uint32_t count,
                     Value *const *args) {
    if (!type_is_vector(result))
        return build(im, op, args);
    Value **lanes = NEW_ARRAY(im->arena, Value *, type_lanes(result));
    for (uint32_t lane = 0; lane < type_lanes(result); lane++) {
        Value *scalars[MAX_ARGUMENTS];
        for (uint32_t i = 0; i < count; i++)
            scalars[i] = build_lane(&im->b, args[i], lane);
        lanes[lane] = build(im, op, scalars);
    }
    return build_composite(&im->b, result, lanes);
}

// ---- Printing

// A float stays one, since a device may have no doubles.
Value *build_printed(Importer *im, Value *value, const Type *written) {
    Context *ctx = im->ctx;
    uint32_t bits = type_scalar_bits(value->type);
    if (type_is_float(value->type))
        return bits < 32 ? build_cast(&im->b, OP_FPEXT, value, ctx->f32) : value;
    bool is_signed = !type_is_bool(written) && !(written->flags & TYPE_IS_UNSIGNED);
    return build_resize(&im->b, value, bits > 32 ? ctx->i64 : ctx->i32, is_signed);
}

void build_printf(Importer *im, const Attr *text, uint32_t count, Value *const *args) {
    Type *bytes = type_array(im->ctx, im->ctx->i8, text->count + 1);
    Symbol *format = module_add(im->module, OP_GLOBAL, STR("format"), bytes, SPACE_CONSTANT);
    format->linkage = LINKAGE_PRIVATE;
    format->is_constant = true;
    format->initializer = const_data(im->ctx, bytes, text->bytes);
    Value **all = NEW_ARRAY(im->arena, Value *, count + 1);
    all[0] = symbol_value(format);
    for (uint32_t i = 0; i < count; i++)
        all[i + 1] = args[i];
    Type *type = type_function(im->ctx, im->ctx->i32, 1, &all[0]->type, true);
    build_call(&im->b, declare_builtin(im, STR("printf"), type), count + 1, all);
}

// ---- Arithmetic

static const Attr *as_small_integer(Value *value) {
    const Attr *constant = value_as(value, ATTR_INTEGER);
    return constant && !constant->count ? constant : NULL;
}

Value *build_sum(Importer *im, Value *left, Value *right) {
    const Attr *a = as_small_integer(left), *b = as_small_integer(right);
    if (a && b)
        return build_int(&im->b, left->type, a->number + b->number);
    if (a && !a->number)
        return right;
    return b && !b->number ? left : build_binary(&im->b, OP_ADD, left, right);
}

Value *build_product(Importer *im, Value *left, Value *right) {
    const Attr *a = as_small_integer(left), *b = as_small_integer(right);
    if (a && b)
        return build_int(&im->b, left->type, a->number * b->number);
    if (a && a->number <= 1)
        return a->number ? right : left;
    if (b && b->number <= 1)
        return b->number ? left : right;
    return build_binary(&im->b, OP_MUL, left, right);
}

Value *build_rounded_quotient(Builder *b, Value *left, Value *right, bool rounds_down) {
    Value *zero = build_zero(b, left->type);
    Value *quotient = build_binary(b, OP_SDIV, left, right);
    Value *is_inexact = build_compare(b, ICMP_NE, build_binary(b, OP_MUL, quotient, right), left);
    // The division went towards zero, which is the wrong way if the quotient has this sign.
    Value *signs = build_binary(b, OP_XOR, left, right);
    Value *went_wrong = build_compare(b, rounds_down ? ICMP_SLT : ICMP_SGE, signs, zero);
    Value *step =
        build_cast(b, OP_ZEXT, build_binary(b, OP_AND, is_inexact, went_wrong), left->type);
    return build_binary(b, rounds_down ? OP_SUB : OP_ADD, quotient, step);
}

Value *build_combined(Importer *im, Combiner combiner, Value *left, Value *right) {
    static const char intrinsics[][16] = {
        [COMBINE_MINUI] = "llvm.umin",       [COMBINE_MINSI] = "llvm.smin",
        [COMBINE_MAXUI] = "llvm.umax",       [COMBINE_MAXSI] = "llvm.smax",
        [COMBINE_MINNUMF] = "llvm.minnum",   [COMBINE_MAXNUMF] = "llvm.maxnum",
        [COMBINE_MINIMUMF] = "llvm.minimum", [COMBINE_MAXIMUMF] = "llvm.maximum"};
    bool is_float = type_is_float(type_scalar(left->type));
    switch (combiner) {
    case COMBINE_ADD:
        return build_binary(&im->b, is_float ? OP_FADD : OP_ADD, left, right);
    case COMBINE_MUL:
        return build_binary(&im->b, is_float ? OP_FMUL : OP_MUL, left, right);
    case COMBINE_AND:
        return build_binary(&im->b, OP_AND, left, right);
    case COMBINE_OR:
        return build_binary(&im->b, OP_OR, left, right);
    case COMBINE_XOR:
        return build_binary(&im->b, OP_XOR, left, right);
    default:
        return call_intrinsic(im, intrinsics[combiner], left->type, LIST(Value *, left, right));
    }
}

Value *build_neutral(Builder *b, Combiner combiner, Type *type) {
    switch (combiner) {
    case COMBINE_MUL:
        return type_is_float(type) ? build_float(b, type, 1) : build_int(b, type, 1);
    case COMBINE_MINUI:
    case COMBINE_AND:
        return build_signed(b, type, -1);
    case COMBINE_MINSI:
        return build_not(b, build_neutral(b, COMBINE_MAXSI, type));
    case COMBINE_MAXSI:
        return build_binary_int(b, OP_SHL, build_int(b, type, 1), type->number - 1);
    case COMBINE_MINNUMF:
    case COMBINE_MAXNUMF:
        return build_float(b, type, NAN);
    case COMBINE_MINIMUMF:
        return build_float(b, type, INFINITY);
    case COMBINE_MAXIMUMF:
        return build_float(b, type, -INFINITY);
    default:
        return build_zero(b, type);
    }
}
