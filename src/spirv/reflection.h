// What is known of a shader module's interface. It all lives in the result's arena.
#pragma once

#include "spry/reflection.h"
#include "support/arena.h"

struct SpryVariable {
    const char *name;
    SpryVariableKind kind;
    SpryDescriptorType descriptor_type;
    SpryNumberType number_type;
    uint32_t set, binding, count;
    uint32_t bits, components, format;
    int32_t location, built_in, id;
    uint64_t size, default_bits;
    bool is_writable, is_counter;
};

enum { VARIABLE_KIND_COUNT = SPRY_VARIABLE_OUTPUT + 1 };

struct SpryEntryPoint {
    const char *name;
    SpryStage stage;
    uint32_t workgroup_size[3];
    VEC(const SpryVariable *) variables[VARIABLE_KIND_COUNT];
};

typedef struct Reflection {
    VEC(SpryEntryPoint) entry_points;
    const char *json;
} Reflection;

const char *reflection_to_json(Arena *arena, const Reflection *reflection);
