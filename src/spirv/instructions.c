// The instructions that lowering chose, and the system values.
#include "spirv/core.h"
#include "target/system_values.h"

// ---- What is declared outside the function

Id declare_spec_constant(Emitter *e, uint32_t spec_id, const Attr *value) {
    const uint32_t words[] = {(uint32_t)value->number, (uint32_t)(value->number >> 32)};
    uint32_t bits = type_scalar_bits(value->type);
    SpvOp opcode = SpvOpSpecConstant;
    if (bits == 1)
        opcode = value->number ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse;
    Id id =
        declare(&e->w, opcode, emit_type(e, value->type), bits > 1 ? (bits + 31) / 32 : 0, words);
    decorate(&e->w, id, SpvDecorationSpecId, WORDS(spec_id));
    return id;
}

static Id emit_spec_constant(Emitter *e, const Op *op) {
    uint32_t spec_id = (uint32_t)value_as_constant(op_operand(op, 0))->number;
    const Attr *value = value_as_constant(op_operand(op, 1));
    if (e->shaders)
        return use_specialization_constant(e, spec_id, value);
    uint64_t key = (uint64_t)spec_id << 32 | value->index;
    Id id = (Id)map_get(&e->spec_constants, key).number;
    if (!id)
        id = declare_spec_constant(e, spec_id, value);
    map_slot(e->w.arena, &e->spec_constants, key)->number = id;
    return id;
}

static Id load_system_value(Emitter *e, SpvBuiltIn which, Type *type) {
    Id variable = (Id)map_get(&e->system_values, which).number;
    if (!variable) {
        require_for_enumerant(e, "BuiltIn", which);
        Id pointer = emit_pointer_type(e, type_pointer(e->ctx, SPACE_INPUT), type);
        variable = declare(&e->w, SpvOpVariable, pointer, WORDS(SpvStorageClassInput));
        decorate(&e->w, variable, SpvDecorationBuiltIn, WORDS(which));
        decorate(&e->w, variable, SpvDecorationConstant, 0, NULL);
        map_slot(e->w.arena, &e->system_values, which)->number = variable;
    }
    note_global_use(e, variable);
    return emit(e, SpvOpLoad, emit_type(e, type), 1, &variable);
}

void emit_system_value(Emitter *e, Op *op) {
    define_value(e, &op->value,
                 e->shaders ? load_built_in(e, op->instruction, op->type)
                            : load_system_value(e, op->instruction, op->type));
}

// ---- What operands need, beyond their instruction

static void require_for_image_operands(Emitter *e, const Op *op, uint32_t position) {
    uint32_t mask = op_literal(op, position);
    uint32_t extension = mask & (SpvImageOperandsSignExtendMask | SpvImageOperandsZeroExtendMask);
    if (extension)
        require_for_enumerant(e, "ImageOperands", extension);
    if (e->shaders || !(mask & (SpvImageOperandsLodMask | SpvImageOperandsGradMask)))
        return;
    const Attr *level = value_as_constant(op_operand(op, position + 1));
    if (mask & SpvImageOperandsGradMask || !level || !const_is_zero(level))
        require_capability(&e->w, SpvCapabilityImageMipmap);
}

static SpvCapability dot_product_input(Emitter *e, const Type *factor) {
    if (!type_is_vector(factor))
        return SpvCapabilityDotProductInput4x8BitPacked;
    return factor == type_vector(e->ctx, e->ctx->i8, 4) ? SpvCapabilityDotProductInput4x8Bit
                                                        : SpvCapabilityDotProductInputAll;
}

static void require_for_operands(Emitter *e, const Op *op) {
    SpvOp opcode = op->instruction;
    if (opcode >= SpvOpGroupNonUniformIAdd && opcode <= SpvOpGroupNonUniformLogicalXor &&
        op_literal(op, 1) == SpvGroupOperationClusteredReduce)
        require_feature(e, SpvCapabilityGroupNonUniformClustered, "a clustered reduction");
    if ((opcode == SpvOpGroupNonUniformBroadcast || opcode == SpvOpGroupNonUniformQuadBroadcast) &&
        !value_as_constant(op_operand(op, 2)))
        require_version(&e->w, SPIRV_VERSION(1, 5), "a broadcast from a variable index");
    if (opcode >= SpvOpSDot && opcode <= SpvOpSUDotAccSat)
        require_feature(e, dot_product_input(e, op_operand(op, 0)->type), "an integer dot product");
    if (opcode == SpvOpImageSampleExplicitLod || opcode == SpvOpImageRead)
        require_for_image_operands(e, op, 2);
    if (opcode == SpvOpImageWrite)
        require_for_image_operands(e, op, 3);
}

// ---- Instructions

static Id emit_operand(Emitter *e, const Op *op, Value *value) {
    if (value_as(value, ATTR_LITERAL))
        return (uint32_t)value_as_constant(value)->number;
    if (!type_is_pointer(value->type))
        return emit_value(e, value);
    Symbol *symbol = value_as_symbol(value);
    if (symbol && symbol_is_function(symbol))
        return function_use(e, symbol)->value.id;
    return emit_pointer(e, value, op->element_type ? op->element_type : pointee_of(e, value));
}

static Id emit_core(Emitter *e, const Op *op, uint32_t count, const Id *words) {
    require_for_opcode(e, op->instruction);
    require_for_operands(e, op);
    if (op->instruction == SpvOpAbortKHR) {
        Value *message = op_operand(op, 0);
        Type *pointee = type_is_pointer(message->type) ? pointee_of(e, message) : NULL;
        emit_void(e, SpvOpAbortKHR,
                  WORDS(emit_type_with_pointee(e, message->type, pointee), words[0]));
        return 0;
    }
    if (!op_has_result(op)) {
        emit_void(e, op->instruction, count, words);
        return 0;
    }
    Id type = emit_type_with_pointee(e, op->type, op->element_type);
    if (op->instruction == SpvOpConstantSampler || op->instruction == SpvOpSpecConstantComposite)
        return intern(&e->w, op->instruction, type, count, words);
    Id id = emit(e, op->instruction, type, count, words);
    if (op->mode & INSTRUCTION_SATURATES)
        decorate(&e->w, id,
                 op->instruction == SpvOpFConvert
                     ? SpvDecorationSaturatedToLargestFloat8NormalConversionEXT
                     : SpvDecorationSaturatedConversion,
                 0, NULL);
    if (op->mode & INSTRUCTION_ROUNDS)
        decorate(&e->w, id, SpvDecorationFPRoundingMode, WORDS(op->mode >> ROUNDING_SHIFT));
    return id;
}

void emit_chosen_instruction(Emitter *e, Op *op) {
    if (op->code == OP_SPIRV && op->instruction == SpvOpSpecConstant) {
        define_value(e, &op->value, emit_spec_constant(e, op));
        return;
    }
    if (op->code == OP_SPIRV && op->instruction == SpvOpAsmCallINTEL &&
        op_attachment(op, "!spirv.Assembly")) {
        emit_assembly(e, op);
        return;
    }
    if (op->code == OP_SPIRV && emit_matrix_instruction(e, op))
        return;
    if (op->code == OP_EXTENDED_ACCESS && op->instruction == OpenCLstd_Printf &&
        op_operand(op, 0)->type->number != SPACE_CONSTANT)
        require_extension(&e->w, SPV_EXT_relaxed_printf_string_address_space,
                          "a printf format outside constant memory");
    uint32_t count = op->operand_count - (convergence_token(op) != NULL);
    Id *words = arena_alloc_raw(e->local, count * sizeof(Id));
    for (uint32_t i = 0; i < count; i++)
        words[i] = emit_operand(e, op, op_operand(op, i));
    Id id = op->code == OP_SPIRV
                ? emit_core(e, op, count, words)
                : emit_extended(e, op->instruction, emit_type(e, op->type), count, words);
    if (op->element_type && type_is_pointer(op->type))
        define_pointer(e, &op->value, id, op->element_type);
    else
        define_value(e, &op->value, id);
}
