// LLVM's syncscopes and orderings as SPIR-V's scopes and memory semantics, and back.
#pragma once

#include "ir/op.h"
#include "target/enums.gen.h"

// Lowering names buffers by OpenCL's bit, until fit_ordering puts the target's in its place.
enum {
    LOCAL_MEMORY = SpvMemorySemanticsWorkgroupMemoryMask,
    GLOBAL_MEMORY = SpvMemorySemanticsCrossWorkgroupMemoryMask,
    IMAGE_MEMORY = SpvMemorySemanticsImageMemoryMask,
    ALL_MEMORY = LOCAL_MEMORY | GLOBAL_MEMORY | IMAGE_MEMORY,
};

// A name that is not known is taken as the widest scope, which is never wrong. That one has no
// name.
SpvScope scope_of_name(const Attr *name);
Attr *scope_name(Context *ctx, SpvScope scope);
// The bit for the order alone.
uint32_t semantics_of_ordering(Ordering ordering);
Ordering ordering_of_semantics(uint32_t semantics);
// In Vulkan's own memory model, an order hands writes on only if it says so.
uint32_t with_availability(uint32_t semantics);

static inline bool is_barrier_instruction(uint32_t opcode) {
    return opcode == SpvOpControlBarrier || opcode == SpvOpMemoryBarrier ||
           opcode == SpvOpControlBarrierArriveINTEL || opcode == SpvOpControlBarrierWaitINTEL;
}
