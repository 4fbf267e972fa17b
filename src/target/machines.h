// The machines whose IR Spry takes, and what each means by an address space, a kernel and a
// variable argument list.
#pragma once

#include "ir/module.h"

// What a va_list is, beside the address of the next argument in memory.
typedef enum ListKind { LIST_POINTER, LIST_SYSTEM_V, LIST_AAPCS } ListKind;

typedef struct Machine {
    char architecture[8], system[8]; // how a triple starts, and a part of it
    // For each address space: SPIR's as a digit, or '-' if it has none. Null for SPIR itself.
    const char *spaces;
    ListKind list;
    uint8_t least_alignment, most_alignment; // of a variable argument
    bool passes_structs_by_address;          // there, even if they are byval
} Machine;

// Null if Spry takes no IR for it.
const Machine *machine_of_triple(Str triple);
// Gives the kernels of CUDA and HIP the convention spir_kernel.
void mark_foreign_kernels(Module *module);

static inline bool is_other_machine(const Machine *machine) {
    return machine->spaces != NULL;
}
