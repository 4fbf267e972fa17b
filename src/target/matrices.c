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
