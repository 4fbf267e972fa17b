// What is known of a shader module's interface. It all lives in the result's arena.
#pragma once

#include "target/kernel.h"

typedef struct SpryMembers {
    const SpryMember *items;
    uint32_t count;
} SpryMembers;

struct SpryMember {
    const char *name, *type_name;
    uint32_t offset, size, count, stride;
    SpryNumberType number_type;
    uint32_t bits, components;
    bool is_array_of_arrays;
    SpryMembers members;
};

struct SpryVariable {
    const char *name;
    SpryVariableKind kind;
    SpryDescriptorType descriptor_type;
    SpryNumberType number_type;
    uint32_t set, binding, count;
    uint32_t bits, components, format;
    int32_t location, built_in, id;
    uint64_t size, default_bits;
    SpryMembers members;
    bool is_writable, is_counter, is_signed;
};

enum { VARIABLE_KIND_COUNT = SPRY_VARIABLE_OUTPUT + 1 };

struct SpryEntryPoint {
    const char *name;
    SpryStage stage;
    uint32_t workgroup_size[3];
    VEC(const SpryVariable *) variables[VARIABLE_KIND_COUNT];
    // Of a kernel.
    uint32_t subgroup_size;
    KernelArguments arguments;
    const KernelArguments *shared; // null for a shader
};

// Its own come first. Null past the last.
static inline const SpryArgument *entry_point_argument(const SpryEntryPoint *entry, size_t index) {
    if (index < entry->arguments.count)
        return entry->arguments.items[index];
    index -= entry->arguments.count;
    return entry->shared && index < entry->shared->count ? entry->shared->items[index] : NULL;
}

typedef struct Reflection {
    VEC(SpryEntryPoint) entry_points;
    VEC(const char *) features;
    KernelProgram *program; // null for shaders; without its kernels
    const char *json;
} Reflection;

const char *reflection_to_json(Arena *arena, const Reflection *reflection);
// Two digits for each byte.
Str in_hexadecimal(Arena *arena, Str bytes);
