// Makes and checks the types of cooperative matrices.
#include "target/matrices.h"

Type *matrix_type(Context *ctx, Type *component, const int32_t params[MATRIX_PARAM_COUNT]) {
    return type_target(ctx, STR(MATRIX_TYPE_NAME), 1, &component, MATRIX_PARAM_COUNT, params);
}

Type *matrix_like(Context *ctx, const Type *matrix, Type *component) {
    int32_t params[MATRIX_PARAM_COUNT];
    for (uint32_t i = 0; i < MATRIX_PARAM_COUNT; i++)
        params[i] = (int32_t)handle_param(matrix, i);
    return matrix_type(ctx, component, params);
}

// These names are older than SPIR-V's bfloat, so a matrix of those holds their bits.
static Type *component_named(Context *ctx, Str name) {
    const struct {
        const char *name;
        Type *type;
    } components[] = {
        {"char", ctx->i8},      {"short", ctx->i16},  {"int", ctx->i32},    {"long", ctx->i64},
        {"uchar", ctx->i8},     {"ushort", ctx->i16}, {"uint", ctx->i32},   {"ulong", ctx->i64},
        {"half", ctx->f16},     {"float", ctx->f32},  {"double", ctx->f64}, {"tf32", ctx->f32},
        {"bfloat16", ctx->i16},
    };
    for (size_t i = 0; i < COUNT_OF(components); i++)
        if (str_is(name, components[i].name))
            return components[i].type;
    return NULL;
}

Type *matrix_type_from_name(Context *ctx, Str name) {
    Type *component = component_named(ctx, str_take_until(&name, '_'));
    int32_t params[MATRIX_PARAM_COUNT];
    for (uint32_t i = 0; i < MATRIX_PARAM_COUNT; i++) {
        Str digits = str_take_until(&name, '_');
        uint64_t number;
        if (!str_take_number(&digits, &number) || digits.length || number > INT32_MAX)
            return NULL;
        params[i] = (int32_t)number;
    }
    return component && !name.length ? matrix_type(ctx, component, params) : NULL;
}

static bool can_be_component(const Type *type) {
    uint32_t bits = type_is_integer(type) || type_is_float(type) ? type_scalar_bits(type) : 0;
    return bits >= 4 && bits <= 64 && is_power_of_two(bits);
}

void check_matrix_type(Context *ctx, const Op *op, const Type *matrix) {
    if (matrix->count != 1 || type_target_numbers(matrix)->count != MATRIX_PARAM_COUNT ||
        !can_be_component(matrix_component(matrix)) ||
        handle_param(matrix, MATRIX_SCOPE) > SpvScopeInvocation ||
        !handle_param(matrix, MATRIX_ROWS) || !handle_param(matrix, MATRIX_COLUMNS) ||
        handle_param(matrix, MATRIX_USE) > SpvCooperativeMatrixUseMatrixAccumulatorKHR)
        fail_at(ctx, op,
                "the type %s is no matrix that SPIR-V has" NOTE
                "give it a number of 4 to 64 bits, a scope, rows, columns, and a use from 0 to 2",
                type_text(ctx, matrix));
}
