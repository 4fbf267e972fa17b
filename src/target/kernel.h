// What the host of a kernel on Vulkan has to supply, as lowering leaves it for the back end.
#pragma once

#include "spry/reflection.h"
#include "target/entry_points.h"

struct SpryArgument {
    SprySupplyKind kind;
    SpryPlace place;
    int32_t ordinal; // of the parameter, or -1
    SpryDescriptorType descriptor_type;
    uint32_t set, binding, offset, size, constant_id;
    uint32_t number; // a literal sampler's mask, or the size of the buffer for printf
    Str name, data;
};

typedef VEC(SpryArgument *) KernelArguments;

typedef struct Kernel {
    Symbol *function;
    uint32_t parameter_count;
    uint32_t required_size[3], required_subgroup_size; // zeros if the host chooses
    KernelArguments arguments;
} Kernel;

// A format, or a string that one prints. Its id is its position.
typedef struct PrintfString {
    Str text;
    uint32_t count;
    const uint32_t *sizes; // of a format's arguments
} PrintfString;

// A pointer among the program's variables, to another place in them.
typedef struct Relocation {
    uint32_t pointer, target;
} Relocation;

typedef struct KernelProgram {
    VEC(Kernel) kernels;
    KernelArguments shared; // what every kernel is given
    VEC(PrintfString) strings;
    VEC(Relocation) relocations;
    uint32_t size_id; // the first of three specialisation constants, for the work-group's size
    uint32_t default_size[3];
} KernelProgram;
