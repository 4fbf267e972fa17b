// Cooperative matrices: their types, and what their instructions need beyond the grammar's word.
#include "target/matrices.h"
#include "spirv/core.h"

static Id emit_component_type(Emitter *e, const Type *matrix) {
    if (!matrix_has_nibbles(matrix))
        return emit_type(e, matrix_component(matrix));
    require_feature(e, SpvCapabilityInt4CooperativeMatrixINTEL, "a matrix of i4");
    return intern(&e->w, SpvOpTypeInt, 0, WORDS(4, 0));
}

static Id emit_as_component(Emitter *e, const Type *matrix, Value *value) {
    Id id = emit_value(e, value);
    if (matrix_has_nibbles(matrix))
        id = emit(e, SpvOpUConvert, emit_component_type(e, matrix), 1, &id);
    return id;
}

Id emit_matrix_type(Emitter *e, Type *type) {
    Type *component = type->count ? matrix_component(type) : NULL;
    // Only lowering makes a matrix of float8.
    bool has_float8 = component && handle_kind(component) == HANDLE_FLOAT8;
    if (!has_float8)
        check_matrix_type(e->ctx, e->w.op, type);
    require_feature(e, SpvCapabilityCooperativeMatrixKHR, "a cooperative matrix");
    if (target_has(e->target, SHADERS) && handle_param(type, MATRIX_SCOPE) != SpvScopeSubgroup)
        fail_at(e->ctx, e->w.op,
                "on Vulkan, the scope of a cooperative matrix is the sub-group, 3");
    if (has_float8)
        require_feature(e, SpvCapabilityFloat8CooperativeMatrixEXT, "a matrix of float8");
    if (component->kind == TYPE_BFLOAT)
        require_feature(e, SpvCapabilityBFloat16CooperativeMatrixKHR, "a matrix of bfloat");
    if (component == e->ctx->f16)
        require_capability(&e->w, SpvCapabilityFloat16);
    Id operands[1 + MATRIX_PARAM_COUNT] = {emit_component_type(e, type)};
    for (uint32_t i = 0; i < MATRIX_PARAM_COUNT; i++)
        operands[1 + i] = emit_u32(e, handle_param(type, i));
    return intern(&e->w, SpvOpTypeCooperativeMatrixKHR, 0, COUNT_OF(operands), operands);
}

// An index that is not constant selects a component only in a variable.
static Id emit_component(Emitter *e, const Op *op) {
    bool inserts = op->instruction == SpvOpVectorInsertDynamic;
    Type *matrix = op_operand(op, 0)->type, *private = e->ctx->pointers[SPACE_PRIVATE];
    Value *index = op_operand(op, 1U + inserts);
    Id whole = emit_value(e, op_operand(op, 0)), component = emit_component_type(e, matrix);
    Id type = inserts ? emit_type(e, matrix) : component;
    Id part = inserts ? emit_as_component(e, matrix, op_operand(op, 1)) : 0;
    if (value_as(index, ATTR_INTEGER)) {
        uint32_t position = (uint32_t)value_as_constant(index)->number;
        return inserts ? emit(e, SpvOpCompositeInsert, type, WORDS(part, whole, position))
                       : emit(e, SpvOpCompositeExtract, type, WORDS(whole, position));
    }
    Id variable = emit_local_variable(e, emit_pointer_type(e, private, matrix), 0);
    Id position = emit_value(e, index);
    emit_void(e, SpvOpStore, WORDS(variable, whole));
    Id pointer_type = intern(&e->w, SpvOpTypePointer, 0, WORDS(SpvStorageClassFunction, component));
    Id pointer = emit(e, SpvOpAccessChain, pointer_type, WORDS(variable, position));
    if (inserts)
        emit_void(e, SpvOpStore, WORDS(pointer, part));
    return emit(e, SpvOpLoad, type, WORDS(inserts ? variable : pointer));
}

static Id emit_extracted(Emitter *e, const Op *op) {
    Id id = emit_component(e, op);
    if (matrix_has_nibbles(op_operand(op, 0)->type))
        id = emit(e, SpvOpUConvert, emit_type(e, op->type), 1, &id);
    return id;
}

// The component is the last of at most five operands.
static Id emit_filled(Emitter *e, const Op *op) {
    Id operands[5];
    uint32_t count = op->instruction == SpvOpCompositeConstruct ? 1 : COUNT_OF(operands);
    require_for_opcode(e, op->instruction);
    for (uint32_t i = 0; i + 1 < count; i++)
        operands[i] = emit_value(e, op_operand(op, i));
    operands[count - 1] = emit_as_component(e, op->type, op_operand(op, count - 1));
    return emit(e, op->instruction, emit_type(e, op->type), count, operands);
}

static void emit_component_address(Emitter *e, Op *op) {
    Type *component = matrix_component(op->element_type);
    Id matrix = emit_pointer(e, op_operand(op, 0), op->element_type);
    Id index = emit_value(e, op_operand(op, 1));
    Id id =
        emit(e, SpvOpAccessChain, emit_pointer_type(e, op->type, component), WORDS(matrix, index));
    define_pointer(e, &op->value, id, component);
}

// SPV_INTEL_joint_matrix lets a matrix of floats hold TF32, and one of integers bfloats.
static void require_for_components(Emitter *e, const Op *op) {
    enum { TF32_OPERAND = 0x20, BFLOAT_OPERANDS = 0x1C0, KNOWN_OPERANDS = 0x1FF };
    SpvOp opcode = op->instruction;
    uint32_t mask = opcode == SpvOpCooperativeMatrixMulAddKHR ? op_literal(op, 3) : 0;
    if (mask & ~(uint32_t)KNOWN_OPERANDS)
        fail_at(e->ctx, op, "SPIR-V has no cooperative matrix operands 0x%x", mask);
    if (opcode == SpvOpRoundFToTF32INTEL || mask & TF32_OPERAND)
        require_feature(e, SpvCapabilityCooperativeMatrixTF32ComponentTypeINTEL,
                        "a matrix of TF32");
    if (opcode == SpvOpConvertFToBF16INTEL || opcode == SpvOpConvertBF16ToFINTEL ||
        mask & BFLOAT_OPERANDS)
        require_feature(e, SpvCapabilityCooperativeMatrixBFloat16ComponentTypeINTEL,
                        "a matrix that holds bfloats as integers");
}

// These extensions have no capabilities.
static void require_for_product(Emitter *e, uint32_t mask) {
    enum { FLOAT8_OPERANDS = 0x3C000, FLOAT4_OPERANDS = 0xC0000 };
    if (mask & FLOAT8_OPERANDS)
        require_extension(&e->w, SPV_INTEL_subgroup_matrix_multiply_accumulate_float8,
                          "a product of float8");
    if (mask & FLOAT4_OPERANDS)
        require_extension(&e->w, SPV_INTEL_subgroup_matrix_multiply_accumulate_float4,
                          "a product of float4");
}

bool emit_matrix_instruction(Emitter *e, Op *op) {
    if (op->instruction == SpvOpSubgroupMatrixMultiplyAccumulateINTEL ||
        op->instruction == SpvOpSubgroupScaledMatrixMultiplyAccumulateINTEL)
        require_for_product(e, op_literal(op, op->operand_count - 1));
    if (is_matrix(op->type) && (op->instruction == SpvOpCompositeConstruct ||
                                op->instruction == SpvOpCooperativeMatrixConstructCheckedINTEL)) {
        define_value(e, &op->value, emit_filled(e, op));
        return true;
    }
    if (op->instruction == SpvOpAccessChain && op->element_type && is_matrix(op->element_type)) {
        emit_component_address(e, op);
        return true;
    }
    Type *matrix = op->operand_count ? op_operand(op, 0)->type : NULL;
    if (!matrix || !is_matrix(matrix))
        return false;
    switch (op->instruction) {
    case SpvOpVectorExtractDynamic:
        define_value(e, &op->value, emit_extracted(e, op));
        return true;
    case SpvOpVectorInsertDynamic:
        define_value(e, &op->value, emit_component(e, op));
        return true;
    case SpvOpCooperativeMatrixLengthKHR: {
        Id type = emit_type(e, matrix);
        define_value(e, &op->value, emit(e, op->instruction, emit_type(e, op->type), 1, &type));
        return true;
    }
    default:
        require_for_components(e, op);
        return false;
    }
}
