// The types of the system values.
#include "target/system_values.h"

SystemValueShape system_value_shape(uint32_t which) {
    switch (which) {
    case SpvBuiltInGlobalInvocationId:
    case SpvBuiltInLocalInvocationId:
    case SpvBuiltInWorkgroupId:
    case SpvBuiltInGlobalOffset:
        return THREE_IDS;
    case SpvBuiltInGlobalSize:
    case SpvBuiltInWorkgroupSize:
    case SpvBuiltInEnqueuedWorkgroupSize:
    case SpvBuiltInNumWorkgroups:
        return THREE_SIZES;
    case SpvBuiltInGlobalLinearId:
    case SpvBuiltInLocalInvocationIndex:
        return ONE_SIZE;
    case SpvBuiltInWorkDim:
    case SpvBuiltInSubDeviceIDINTEL:
    case SpvBuiltInGlobalHWThreadIDINTEL:
        return ONE_WORD;
    default:
        if (which >= SpvBuiltInSubgroupSize && which <= SpvBuiltInSubgroupLocalInvocationId)
            return ONE_WORD;
        bool is_mask = which >= SpvBuiltInSubgroupEqMask && which <= SpvBuiltInSubgroupLtMask;
        return is_mask ? FOUR_WORDS : NO_SYSTEM_VALUE;
    }
}

Type *system_value_type(Context *ctx, const Target *target, uint32_t which) {
    SystemValueShape shape = system_value_shape(which);
    Type *number = ctx->i32;
    if (shape >= ONE_SIZE && target_has(target, KERNEL_SYSTEM_VALUES))
        number = type_integer(ctx, target->pointer_bits);
    if (shape == ONE_WORD || shape == ONE_SIZE)
        return number;
    return type_vector(ctx, number, shape == FOUR_WORDS ? 4 : 3);
}
