// What the SPIR-V is for, and what it may use.
#pragma once

#include "target/enums.gen.h"
#include "target/machines.h"

// As in a module's header.
#define SPIRV_VERSION(major, minor) ((uint32_t)(major) << 16 | (uint32_t)(minor) << 8)

typedef enum Feature {
    ALWAYS,
#define FEATURE(name, platforms) name,
#include "target/features.def"
#undef FEATURE
    FEATURE_COUNT
} Feature;

// A version of OpenCL or Vulkan.
typedef struct Platform {
    char name[12], api_name[8];
    uint8_t family;       // its column in features.def
    uint8_t newest_minor; // of SPIR-V
    uint8_t widest_scope;
    uint16_t buffer_memory;          // the bit of memory semantics for buffers
    uint16_t ordered_memory;         // those for all that an atomic or a fence orders
    uint16_t lacked_capabilities[3]; // and so it lacks those that imply them
} Platform;

// Null if there is none, as --target-env names them.
const Platform *platform_named(Str name);

// As SpryDebugInfo.
typedef enum DebugFormat {
    DEBUG_FORMAT_DEFAULT,
    DEBUG_FORMAT_OPENCL,
    DEBUG_FORMAT_SHADER,
    DEBUG_FORMAT_NONE
} DebugFormat;

// As SpryContraction.
typedef enum Contraction { CONTRACTION_ON, CONTRACTION_OFF, CONTRACTION_FAST } Contraction;

typedef VEC(Str) Strings;

typedef struct Target {
    const Platform *platform; // null until it is resolved, if the triple decides
    const Machine *machine;   // that the IR was made for
    uint64_t features;
    uint32_t max_version; // of SPIR-V
    bool allowed[EXTENSION_COUNT];
    bool named[EXTENSION_COUNT]; // whether it was allowed by its name, and not as one of all
    uint64_t forbidden[8];       // a bit for each capability, in the grammar's order
    DebugFormat debug_format;
    uint32_t pointer_bits;
    Contraction contraction;
    Strings native_builtins;     // the maths functions for which the device's own precision will do
    Strings imported_intrinsics; // the starts of the names of those that the driver may define
    // For kernels on Vulkan
    uint32_t push_constant_bytes, printf_buffer_bytes;
    uint32_t uniform_buffer_bytes; // 0 for no limit
    uint32_t kernel_interface;     // a set of SpryKernelInterface
    // Sets of 16, 32 and 64: the floats to round to even, and whose subnormals to keep or flush.
    uint8_t even_widths, kept_widths, flushed_widths;
    bool has_exact_divide_sqrt;
    bool has_device_addresses;
    bool splits_fmuladd;
    bool is_amd, records_argument_types;
} Target;

// Completes what the options asked for from the module's triple. Another machine's needs a
// platform.
void target_resolve(Target *target, const Module *module);

static inline bool target_has(const Target *target, Feature feature) {
    return target->features >> feature & 1;
}

static inline bool target_allows(const Target *target, Extension extension) {
    return target->allowed[extension];
}

// The traits of the numbers that the target has no type for.
static inline uint32_t target_odd_numbers(const Target *target) {
    return HAS_ODD_INTEGER | (target_has(target, BFLOAT_TYPE) ? HAS_WIDE_FLOAT : HAS_ODD_FLOAT);
}

// Whether an invocation can become a helper with no more than the options allow.
static inline bool target_has_demotion(const Target *target) {
    return target->max_version >= SPIRV_VERSION(1, 6) ||
           target_allows(target, SPV_EXT_demote_to_helper_invocation);
}
