// What the SPIR-V is for, and what it may use.
#pragma once

#include "ir/module.h"

typedef enum Extension {
#define EXTENSION(name) SPV_##name,
#include "ir/extensions.def"
#undef EXTENSION
    EXTENSION_COUNT
} Extension;

extern const char extension_names[EXTENSION_COUNT][48];

// As in a module's header.
#define SPIRV_VERSION(major, minor) ((uint32_t)(major) << 16 | (uint32_t)(minor) << 8)

typedef enum ClientApi { API_FROM_TRIPLE, API_OPENCL, API_VULKAN } ClientApi;
// As SpryDebugInfo.
typedef enum DebugFormat {
    DEBUG_FORMAT_DEFAULT,
    DEBUG_FORMAT_OPENCL,
    DEBUG_FORMAT_SHADER,
    DEBUG_FORMAT_NONE
} DebugFormat;

// As SpryContraction.
typedef enum Contraction { CONTRACTION_ON, CONTRACTION_OFF, CONTRACTION_FAST } Contraction;

typedef struct Target {
    ClientApi api;
    uint32_t api_version; // 12 for OpenCL or Vulkan 1.2; 0 if any will do
    uint32_t max_version; // of SPIR-V
    uint64_t extensions;  // a bit for each that is allowed
    DebugFormat debug_format;
    uint32_t pointer_bits;
    Contraction contraction;
    bool splits_fmuladd;
    bool is_amd, records_argument_types;
} Target;

// Completes what the options asked for from the module's triple. Fails for another machine's.
void target_resolve(Target *target, const Module *module);

static inline bool target_is_vulkan(const Target *target) {
    return target->api == API_VULKAN;
}

static inline bool target_allows(const Target *target, Extension extension) {
    return target->extensions >> extension & 1;
}

// Whether remainders, narrowing and special floats are defined more loosely than in LLVM.
static inline bool target_has_loose_arithmetic(const Target *target) {
    return target_is_vulkan(target);
}

// Whether an invocation can become a helper with no more than the options allow.
static inline bool target_has_demotion(const Target *target) {
    return target->max_version >= SPIRV_VERSION(1, 6) ||
           target_allows(target, SPV_EXT_demote_to_helper_invocation);
}

static inline bool target_has_sequential_consistency(const Target *target) {
    return !target_is_vulkan(target);
}
