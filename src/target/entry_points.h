// The functions that a host can start, whichever way their front end marks them.
#pragma once

#include "target/target.h"

typedef enum Stage { STAGE_KERNEL, STAGE_COMPUTE, STAGE_VERTEX, STAGE_FRAGMENT } Stage;

typedef struct EntryPoint {
    Stage stage;
    uint32_t size[3]; // of a compute shader's work-group
    bool reconverges_maximally;
} EntryPoint;

// Gives each its `entry_point`, and fails for one that the target cannot have.
void find_entry_points(Module *module, const Target *target);
void check_workgroup_size(Context *ctx, const Op *op, const uint32_t size[3]);

#define FOR_EACH_ENTRY_POINT(function, module)                                                     \
    for (Symbol *function = next_entry_point((module)->body->first); function;                     \
         function = next_entry_point(function->op->next))

static inline Symbol *next_entry_point(const Op *op) {
    while (op && !op->symbol->entry_point)
        op = op->next;
    return symbol_from(op);
}

static inline bool is_entry_point_of(const Symbol *function, Stage stage) {
    return function->entry_point && function->entry_point->stage == stage;
}

// ---- What clang writes for HLSL (hlsl.c)

bool is_hlsl_shader(const Symbol *function);
void unmark_hlsl_shader(Symbol *function);
EntryPoint read_hlsl_entry_point(const Symbol *function);
// A tuple for each constant buffer: its handle, then a global or null for each of its members.
const Attr *hlsl_constant_buffers(const Module *module);
// The SelectionControl that [branch] or [flatten] asks of a terminator.
uint32_t hlsl_selection_hint(const Op *terminator);

// In lanes, or 0 if the kernel asks for none, or for one by name.
uint32_t required_sub_group_size(const Symbol *kernel);
// Whether it asks for the size that all of the device's kernels can have.
bool asks_for_primary_sub_groups(const Symbol *kernel);
