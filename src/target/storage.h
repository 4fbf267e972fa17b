// What memory with an explicit layout needs for numbers of 8 or 16 bits.
#pragma once

#include "target/target.h"

static inline SpvCapability narrow_storage_capability(uint64_t space, uint32_t bits) {
    static const SpvCapability capabilities[][2] = {
        {SpvCapabilityStorageBuffer8BitAccess, SpvCapabilityStorageBuffer16BitAccess},
        {SpvCapabilityUniformAndStorageBuffer8BitAccess,
         SpvCapabilityUniformAndStorageBuffer16BitAccess},
        {SpvCapabilityStoragePushConstant8, SpvCapabilityStoragePushConstant16},
    };
    return capabilities[space - SPACE_STORAGE_BUFFER][bits == 16];
}
