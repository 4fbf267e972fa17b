// The table of machines, and their marks of kernels.
#include "target/machines.h"

#include "ir/metadata.h"

// A CPU has one space, so a front end that names others means SPIR's. Julia's 10 to 13 are for its
// garbage collector.
#define CPU_SPACES "01234567890000"
// CUDA and HIP cast their constant and private memory to space 0, which is flat.
#define GPU_SPACES "01-300"

static const Machine machines[] = {
    {"spir", "", NULL, LIST_POINTER, 1, 128, true},
    {"x86_64", "windows", CPU_SPACES, LIST_POINTER, 8, 8},
    {"x86_64", "", CPU_SPACES, LIST_SYSTEM_V, 8, 64},
    {"aarch64", "windows", CPU_SPACES, LIST_POINTER, 8, 8},
    {"aarch64", "apple", CPU_SPACES, LIST_POINTER, 8, 16},
    {"aarch64", "", CPU_SPACES, LIST_AAPCS, 8, 16},
    {"arm64", "apple", CPU_SPACES, LIST_POINTER, 8, 16},
    {"arm64", "", CPU_SPACES, LIST_AAPCS, 8, 16},
    {"wasm", "", CPU_SPACES, LIST_POINTER, 4, 16, true},
    {"nvptx", "", GPU_SPACES, LIST_POINTER, 1, 128},
    {"amdgcn", "", GPU_SPACES, LIST_POINTER, 4, 4},
};

const Machine *machine_of_triple(Str triple) {
    if (!triple.length)
        return &machines[0];
    for (size_t i = 0; i < COUNT_OF(machines); i++)
        if (str_starts_with(triple, machines[i].architecture) &&
            str_contains(triple, machines[i].system))
            return &machines[i];
    return NULL;
}

enum { CONVENTION_PTX_KERNEL = 71, CONVENTION_AMDGPU_KERNEL = 91 };

// !{ptr @function, !"name", i32 value, !"name", i32 value...}
static void read_annotation(const Attr *annotation) {
    Attr *subject = tuple_item(annotation, 0);
    Symbol *function = subject ? value_as_symbol(&subject->value) : NULL;
    for (uint32_t i = 1; function && i < tuple_count(annotation); i += 2)
        if (str_is(attr_str(tuple_item(annotation, i)), "kernel") &&
            attr_number(tuple_item(annotation, i + 1)) && symbol_is_function(function))
            function->convention = CONVENTION_SPIR_KERNEL;
}

void mark_foreign_kernels(Module *module) {
    const Attr *annotations = op_attachment(module->op, "!nvvm.annotations");
    for (uint32_t i = 0; i < tuple_count(annotations); i++)
        read_annotation(tuple_item(annotations, i));
    FOR_EACH_SYMBOL (symbol, module)
        if (symbol->convention == CONVENTION_PTX_KERNEL ||
            symbol->convention == CONVENTION_AMDGPU_KERNEL)
            symbol->convention = CONVENTION_SPIR_KERNEL;
}
