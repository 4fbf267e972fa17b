// What the steps of lower_kernel_interfaces share.
#pragma once

#include "ir/rewrite/cleanup.h"
#include "lower/lower.h"
#include "target/shader.h"

enum { SUPPLY_KIND_COUNT = SPRY_SUPPLY_WORK_DIM + 1, NO_ORDINAL = -1, WORD_BYTES = 4 };

// A kernel, while it is being turned into a shader.
typedef struct Entry {
    Kernel *kernel;
    Symbol *push_constants;
    uint32_t push_size;
    Builder b; // before all that the body had
} Entry;

typedef struct Interfaces {
    Lowering *l;
    Context *ctx;
    Arena *arena; // for this pass alone
    KernelProgram *program;
    Symbols functions;  // those with bodies
    Map entries;        // from a function to its Entry
    bool has_addresses; // whether buffers are passed as device addresses
    uint32_t argument_set;
    uint32_t data_set;  // the next one, for what all kernels share
    uint32_t push_size; // of the push constants that they share
    uint32_t next_constant_id;
    SpryArgument *launch_values[SUPPLY_KIND_COUNT];
    Symbol *launch_copies[SUPPLY_KIND_COUNT];
    Map loaded_values;
    Map literal_samplers; // from a mask to its argument
} Interfaces;

static inline bool is_instruction(const Op *op, SpvOp opcode) {
    return op->code == OP_SPIRV && op->instruction == opcode;
}

static inline bool is_chosen(const Interfaces *in, SpryKernelInterface choice) {
    return in->l->target->kernel_interface & choice;
}

// ---- resources.c

// For one kernel, or with a null `entry` for all.
SpryArgument *add_argument(Interfaces *in, Entry *entry, SpryArgument argument);
// A global that stands for the memory which the host gives for `argument`.
Symbol *add_bound_global(Interfaces *in, const SpryArgument *argument, uint64_t space,
                         const Op *source);
// The same for a global that exists already.
BoundGlobal *bind_global(Interfaces *in, Symbol *global, const SpryArgument *argument);
// A value that all kernels get in their push constants: three sizes, or an address.
Value *launch_value(Interfaces *in, Symbol *function, SprySupplyKind kind);
// Once no more of those will be asked for.
void copy_launch_values(Interfaces *in, Entry *entry);
Value *load_word_at(Builder *b, Type *type, Symbol *block, uint32_t offset);

// ---- The steps, in order

void lower_printf_calls(Interfaces *in);
void place_variables(Interfaces *in);
void lower_launch_values(Interfaces *in, Symbol *function);
void lower_images(Interfaces *in, Entry *entry);
void lower_parameters(Interfaces *in, Entry *entry);

// ---- images.c, parameters.c, properties.c

// Empty if it has none.
Str parameter_name(const Symbol *function, uint32_t ordinal);

// Leaves each image and sampler that an instruction takes a parameter or a literal. Says whether
// the function has a literal.
bool trace_handles(Lowering *l, Symbol *function);
// The sizes that each kernel requires.
void read_properties(Interfaces *in);
