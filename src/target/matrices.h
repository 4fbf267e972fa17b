// Cooperative matrices, which the work-items of a scope hold between them:
//
//   target("spirv.CooperativeMatrixKHR", COMPONENT, SCOPE, ROWS, COLUMNS, USE)
//
// Only OP_SPIRV works on them. Beside SPV_KHR_cooperative_matrix's own instructions, OpAccessChain
// gives the address of a component, with the matrix as its pointee, and OpVectorExtractDynamic and
// OpVectorInsertDynamic take a matrix for the vector.
#pragma once

#include "ir/op.h"
#include "target/handles.h"
#include "target/target.h"

// For handle_param.
typedef enum MatrixParam {
    MATRIX_SCOPE,
    MATRIX_ROWS,
    MATRIX_COLUMNS,
    MATRIX_USE,
    MATRIX_PARAM_COUNT
} MatrixParam;

#define MATRIX_TYPE_NAME "spirv.CooperativeMatrixKHR"

static inline bool is_matrix(const Type *type) {
    return type->kind == TYPE_TARGET && str_is(type_name(type), MATRIX_TYPE_NAME);
}

static inline bool may_have_matrices(const Context *ctx, const Target *target) {
    return target_allows(target, SPV_KHR_cooperative_matrix) &&
           context_has_string(ctx, STR(MATRIX_TYPE_NAME));
}

// Of a type that has been checked.
static inline Type *matrix_component(const Type *matrix) {
    return matrix->members[0];
}

// The legaliser leaves no i4, so such a component comes and goes as an i32.
static inline bool matrix_has_nibbles(const Type *matrix) {
    return type_scalar_bits(matrix_component(matrix)) == 4;
}

Type *matrix_type(Context *ctx, Type *component, const int32_t params[MATRIX_PARAM_COUNT]);
Type *matrix_like(Context *ctx, const Type *matrix, Type *component);
// From the end of a struct's name, such as "half_3_8_16_0". Null if it is no such name.
Type *matrix_type_from_name(Context *ctx, Str name);
// Fails at `op` unless SPIR-V has this matrix.
void check_matrix_type(Context *ctx, const Op *op, const Type *matrix);

// The pointer is its first operand. With logical pointers, the last but for a token are a layout, a
// stride, and memory operands with an alignment; until it has a root, the stride is in bytes.
static inline bool is_matrix_access(const Op *op) {
    return op->code == OP_SPIRV && (op->instruction == SpvOpCooperativeMatrixLoadKHR ||
                                    op->instruction == SpvOpCooperativeMatrixStoreKHR);
}

static inline bool is_matrix_load(const Op *op) {
    return op->code == OP_SPIRV && op->instruction == SpvOpCooperativeMatrixLoadKHR;
}

static inline uint32_t matrix_stride_position(const Op *access) {
    return is_matrix_load(access) ? 2 : 3;
}
