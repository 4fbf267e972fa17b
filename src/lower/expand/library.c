// Calls the maths library in src/library/, which is scalar. link_maths_library supplies the
// callees.
//
//   %r = call <2 x half> @llvm.sin(%x)   =>   %a = fpext half %x0 to float      ; for each lane
//                                             %s = call float @maths.__spry_sin_f32(%a)
//                                             %r0 = fptrunc float %s to half
#include "lower/expand/library.h"

#include <stdio.h>

typedef struct Row {
    char name[12];
    uint8_t device_bits; // of the widest type that the device has the function for
    uint8_t instruction;
    bool has_half;
} Row;

enum { UP_TO_FLOAT = 32, UP_TO_DOUBLE = 64, GLSLstd450None = GLSLstd450Bad, PADDED_LANES = 4 };

static const Row rows[] = {
#define FOR_INTRINSIC(name, id, types) [MATHS_##name] = {#name, types},
#define FOR_BUILTIN(name, glsl) [MATHS_##name] = {#name, UP_TO_FLOAT, GLSLstd450##glsl},
#define FOR_EACH_TYPE(name) [MATHS_##name] = {#name, .has_half = true},
#include "lower/expand/library.def"
#undef FOR_INTRINSIC
#undef FOR_BUILTIN
#undef FOR_EACH_TYPE
};

MathsFunction maths_of_intrinsic(Operation intrinsic) {
    switch (intrinsic) {
#define FOR_INTRINSIC(name, id, types)                                                             \
    case INTRINSIC_##id:                                                                           \
        return MATHS_##name;
#define FOR_BUILTIN(name, glsl)
#define FOR_EACH_TYPE(name)
#include "lower/expand/library.def"
    default:
        return MATHS_NONE;
    }
}

bool is_maths_function(Str name) {
    for (size_t i = MATHS_NONE + 1; i < COUNT_OF(rows); i++)
        if (str_is(name, rows[i].name))
            return true;
    return false;
}

static bool is_geometric(MathsFunction function) {
    return function == MATHS_length || function == MATHS_distance || function == MATHS_normalize;
}

bool may_approximate(const Expansion *x, MathsFunction function) {
    if (x->fast_math & FLAG_AFN || (function == MATHS_fma && x->fast_math & FLAG_REASSOC))
        return true;
    if (x->l->target->has_exact_divide_sqrt && (function == MATHS_divide || function == MATHS_sqrt))
        return false;
    const Strings *names = &x->l->target->native_builtins;
    for (uint32_t i = 0; i < names->count; i++)
        if (str_is(names->items[i], rows[function].name))
            return true;
    return false;
}

// OpenCL has no lengths of longer vectors, so those are computed as they are written.
bool needs_library(const Expansion *x, MathsFunction function) {
    if (is_geometric(function) && type_lanes(x->args[0]->type) > PADDED_LANES)
        return false;
    return bits_of(x->args[0]) > rows[function].device_bits || !may_approximate(x, function);
}

// ---- Calls

static Value *call(const Expansion *x, MathsFunction function, Type *result, uint32_t count,
                   Value *const *args) {
    char name[48];
    snprintf(name, sizeof name, MATHS_PLACEHOLDER "__spry_%s_f%u", rows[function].name,
             bits_of(args[0]));
    Type *params[3];
    for (uint32_t i = 0; i < count; i++)
        params[i] = args[i]->type;
    Type *type = type_function(x->b->ctx, result, count, params, false);
    x->l->calls_maths_library = true;
    Op *op = build_call(x->b, module_declare(x->l->module, str_from(name), type), count, args);
    return &op->value;
}

static Value *widened(const Expansion *x, MathsFunction function, Value *value) {
    if (!type_is_float(type_scalar(value->type)) || rows[function].has_half)
        return value;
    return build_at_least_float(x, value);
}

// From what the library computed in. A pair holds even an integer as a float.
static Value *converted(const Expansion *x, Value *value, Type *type) {
    if (value->type == type)
        return value;
    return build_cast(x->b, type_is_float(type_scalar(type)) ? OP_FPTRUNC : OP_FPTOSI, value, type);
}

static Value *call_for_lane(const Expansion *x, MathsFunction function, uint32_t lane,
                            bool gives_pair) {
    Value *args[3] = {widened(x, function, build_lane(x->b, x->args[0], lane))};
    for (uint32_t i = 1; i < x->count; i++)
        args[i] = widened(x, function, build_lane(x->b, x->args[i], lane));
    Type *result = args[0]->type;
    if (gives_pair)
        result = type_vector(x->b->ctx, result, 2);
    else if (!type_is_float(type_scalar(x->type)))
        result = x->b->ctx->i32;
    return call(x, function, result, x->count, args);
}

Value *build_maths_call(const Expansion *x, MathsFunction function, Type *type, uint32_t count,
                        Value *const *args) {
    Expansion step = {x->b, x->l, x->op, type, args, count};
    Value **lanes = scratch_values(x, type_lanes(type));
    for (uint32_t i = 0; i < type_lanes(type); i++)
        lanes[i] = converted(x, call_for_lane(&step, function, i, false), type_scalar(type));
    return build_from_lanes(x->b, type, lanes);
}

typedef struct Results {
    Value *first, *second;
} Results;

// The first result has the first argument's type.
static Results two_results(const Expansion *x, MathsFunction function, Type *second_type) {
    Type *type = x->args[0]->type;
    Value **firsts = scratch_values(x, type_lanes(type));
    Value **seconds = scratch_values(x, type_lanes(type));
    for (uint32_t i = 0; i < type_lanes(type); i++) {
        Value *both = call_for_lane(x, function, i, true);
        firsts[i] = converted(x, build_extract(x->b, both, 0), type_scalar(type));
        seconds[i] = converted(x, build_extract(x->b, both, 1), type_scalar(second_type));
    }
    Value *first = build_from_lanes(x->b, type, firsts);
    return (Results){first, build_from_lanes(x->b, second_type, seconds)};
}

// ---- Intrinsics

// The library takes vectors of four, whose other lanes are zeros.
static Value *geometric(const Expansion *x, MathsFunction function) {
    Value *vector = build_at_least_float(x, x->args[0]), *lanes[PADDED_LANES];
    if (function == MATHS_distance)
        vector = build_binary(x->b, OP_FSUB, vector, build_at_least_float(x, x->args[1]));
    Type *real = type_scalar(vector->type);
    for (uint32_t i = 0; i < PADDED_LANES; i++)
        lanes[i] =
            i < type_lanes(vector->type) ? build_lane(x->b, vector, i) : build_zero(x->b, real);
    Value *padded = build_composite(x->b, type_vector(x->b->ctx, real, PADDED_LANES), lanes);
    if (function != MATHS_normalize)
        return converted(x, call(x, MATHS_length, real, 1, &padded), x->type);
    Value *unit = call(x, function, padded->type, 1, &padded);
    for (uint32_t i = 0; i < type_lanes(vector->type); i++)
        lanes[i] = build_extract(x->b, unit, i);
    return converted(x, build_from_lanes(x->b, vector->type, lanes), x->type);
}

Value *build_exact_fma(const Expansion *x, Value *const args[3]) {
    Expansion step = {x->b, x->l, x->op, args[0]->type, args, 3};
    bool is_bfloat = step.type->traits & HAS_BFLOAT;
    if (is_bfloat && !can_use(x, BFLOAT_ARITHMETIC))
        return expand_narrow_fma(&step);
    if (!is_bfloat && target_allows(x->l->target, SPV_KHR_fma))
        return &build_spirv(x->b, SpvOpFmaKHR, step.type, 3, args)->value;
    if (can_use(x, OPENCL_INSTRUCTIONS))
        return &build_extended(x->b, OpenCLstd_Fma, step.type, 3, args)->value;
    if (bits_of(args[0]) == 16)
        return expand_narrow_fma(&step);
    return build_maths_call(x, MATHS_fma, step.type, 3, args);
}

Value *build_precise_intrinsic(const Expansion *x, MathsFunction function) {
    if (function == MATHS_fma)
        return build_exact_fma(x, x->args);
    if (is_geometric(function))
        return geometric(x, function);
    if (function != MATHS_sincos && function != MATHS_sincospi)
        return build_maths_call(x, function, x->type, x->count, x->args);
    Results both = two_results(x, function, x->args[0]->type);
    return build_pair(x, both.first, both.second);
}

// ---- OpenCL's builtins

Value *expand_from_library(const Expansion *x) {
    uint32_t instruction = rows[x->variant].instruction;
    if (instruction == GLSLstd450None || needs_library(x, x->variant))
        return build_maths_call(x, x->variant, x->type, x->count, x->args);
    Op *op = build_extended(x->b, instruction, x->type, x->count, x->args);
    op->flags |= x->fast_math;
    return &op->value;
}

Value *expand_nan(const Expansion *x) {
    Builder *b = x->b;
    uint32_t payload_bits = type_float_format(type_scalar(x->type)).fraction_bits - 1U;
    Value *payload = build_binary_int(b, OP_AND, x->args[0], low_bits_mask(payload_bits));
    Value *quiet = build_bit_range(b, payload->type, payload_bits, bits_of(payload) - 1);
    return build_cast(b, OP_BITCAST, build_binary(b, OP_OR, payload, quiet), x->type);
}

// In these three, a second result goes through the last argument.
Value *expand_fract(const Expansion *x) {
    build_store(x->b, expand_unary(x, INTRINSIC_floor, x->args[0]), x->args[1], 0);
    return build_maths_call(x, MATHS_fract, x->type, 1, x->args);
}

Value *expand_lgamma_r(const Expansion *x) {
    Value *sign = build_maths_call(x, MATHS_lgamma_sign, integers_like(x, x->type, 32), 1, x->args);
    build_store(x->b, sign, x->args[1], 0);
    return build_maths_call(x, MATHS_lgamma, x->type, 1, x->args);
}

Value *expand_remquo(const Expansion *x) {
    Expansion numbers = *x;
    numbers.count = 2;
    Results both = two_results(&numbers, MATHS_remquo, integers_like(x, x->type, 32));
    build_store(x->b, both.second, x->args[2], 0);
    return both.first;
}
