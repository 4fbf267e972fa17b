// The values that the host or the device supplies: specialisation constants, and the system values
// that say where a work-item is, which are SPIR-V's BuiltIn variables.
#pragma once

#include "target/target.h"

static inline bool is_spec_constant(Value *value) {
    const Op *op = value_defined_by(value, OP_SPIRV);
    return op &&
           (op->instruction == SpvOpSpecConstant || op->instruction == SpvOpSpecConstantComposite);
}

typedef enum SystemValueShape {
    NO_SYSTEM_VALUE,
    ONE_WORD,
    FOUR_WORDS,
    ONE_SIZE,
    THREE_IDS,
    THREE_SIZES
} SystemValueShape;

SystemValueShape system_value_shape(uint32_t which);
// A size has 32 bits in a shader, and those of a pointer in a kernel.
Type *system_value_type(Context *ctx, const Target *target, uint32_t which);
