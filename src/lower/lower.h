// The passes that turn any legal IR into IR that maps straight to SPIR-V.
//
// Afterwards a function holds only:
// - i8 to i64, half, float, double, pointers, target types, and vectors of 2, 3, 4, 8 or 16 (for
//   Vulkan, at most 4) numbers or bools;
// - arrays and structs of those, none of them empty. Those in memory hold no i1, and OpenCL C's
//   layout of them is the data layout's;
// - i1 only as a truth value: in operations with TAKES_BOOL, compared only for equality;
// - no constant expression outside initialisers, no alias and no call to an intrinsic;
// - allocas of constant size, which the back end moves to the function's start;
// - atomics that the target has, on 32 and 64-bit integers and, with their extensions, floats.
#pragma once

#include "ir/builder.h"
#include "target/entry_points.h"

typedef struct Lowering {
    Context *ctx;
    Module *module;
    const Target *target;
    Arena *arena; // lasts for the whole module
    bool host_runs_constructors;
    bool is_flat; // whether all pointers of address space 0 become generic
    // Set before unwinding, by a pass that learnt too late of `is_flat`. The compile starts again.
    bool must_restart;
    bool has_graphics_stage; // whether an entry point has no work-group
    // What a pass keeps between functions.
    struct Legalizer *legalizer;
    Map unflat_types; // those that holds_flat_pointer has cleared
    bool has_blocks, has_builtin_variables, has_warned_of_counters;
} Lowering;

// Whether all bodies must be loaded before lower_module. It is told from the symbols alone.
bool lower_needs_all_bodies(const Lowering *l);
// Before any function is lowered. Bodies may still be pending.
void lower_module(Lowering *l);
// For each defined function in turn, those that passes add included. For Vulkan, lower_module does
// that.
void lower_function(Lowering *l, Symbol *function);

// ---- Shared by passes (symbols.c, dependents.c)

typedef VEC(Symbol *) Symbols;

// These look through aliases and casts. Null for any other constant, and for an indirect call.
Symbol *resolved_function(Attr *target);
Symbol *resolved_callee(const Op *call);
// Turns a call into one of `callee`, which has one more parameter at the end.
void call_with_extra_arg(Lowering *l, Op *call, Symbol *callee, Value *arg);
// Moves the blocks to a new internal function of the same type.
Symbol *move_body(Lowering *l, Symbol *function);
// Whether there is a pointer of address space 0 in the type, at any depth.
bool holds_flat_pointer(Lowering *l, Type *type);
// Appends each symbol that leads to one in the list, which is in l->arena. It needs all bodies.
void add_dependents(Lowering *l, Symbols *symbols);
// Does that, and hides them all from other modules, except kernels. `reason` follows "depends on".
void stop_exporting(Lowering *l, Symbols *symbols, const char *reason);

// ---- Passes over the module. Each that needs all bodies comes with the test for that.

void refuse_unsupported_symbols(Lowering *l);
// Turns what global constructors do into initialisers.
void run_constructors(Lowering *l);
// Expands strlen, tanf and the others that the optimiser brings in.
bool has_c_library_calls(const Lowering *l);
void replace_c_library_calls(Lowering *l);
// Gives images, samplers and events that old front ends pass as pointers their target types.
bool has_handles_as_pointers(const Lowering *l);
void recover_handles(Lowering *l);
// Finds out whether lower_blocks and lower_builtin_variables have work, and does that in globals.
void prepare_builtins(Lowering *l);
// Puts a kernel's pointer arguments of address space 0 or 4 in global memory.
bool has_flat_kernel_pointers(const Lowering *l);
void lower_kernel_pointers(Lowering *l);
// Makes llvm.trap return from each caller up to the kernel.
bool is_trap(const Symbol *symbol);
bool has_traps(const Lowering *l);
void lower_traps(Lowering *l);
// Has each entry point fill the work-group's variables that have initialisers.
bool has_initialized_local_memory(const Lowering *l);
void fill_local_memory(Lowering *l);
// Makes a work-group's array of no length an argument of the kernels.
bool has_dynamic_local_memory(const Lowering *l);
void lower_dynamic_local_memory(Lowering *l);
// Inlining and whatever else logical addressing needs of the whole module.
void prepare_shaders(Lowering *l);
// After all else. Leaves only the pointers that logical addressing has: see target/shader.h.
void lower_shader_memory(Lowering *l);
// Adds the execution modes that keep NaNs, infinities and signed zeros. It needs all bodies.
void request_float_controls(Lowering *l);
// Decides whether a discard ends the invocation or makes it a helper. After lower_shader_memory.
void choose_how_to_discard(Lowering *l);
// Resolves aliases, and gives globals and functions legal types and address spaces.
void legalize_symbols(Lowering *l);

// ---- Passes over a function. Each returns at once if the function's traits show nothing to do.

void refuse_unsupported(Lowering *l, Symbol *function);
// Turns constant expressions into operations, and follows what legalize_symbols replaced.
void expand_constants(Lowering *l, Symbol *function);
// Leaves the address of a block's function only in the builtins that take it.
void lower_blocks(Lowering *l, Symbol *function);
// Turns what reads a global such as __spirv_BuiltInWorkgroupId into a call of that name.
void lower_builtin_variables(Lowering *l, Symbol *function);
// Makes each direct call agree with its callee's type.
void repair_calls(Lowering *l, Symbol *function);
// Leaves no image or sampler in a select or phi.
void lower_handle_choices(Lowering *l, Symbol *function);
void legalize_allocas(Lowering *l, Symbol *function);
void infer_address_spaces(Lowering *l, Symbol *function);
void override_contraction(Lowering *l, Symbol *function);
void expand_intrinsics(Lowering *l, Symbol *function);
void expand_atomics(Lowering *l, Symbol *function);
void end_swap_loops_in_helpers(Symbol *function);
// After the expansions, which may leave poison for a select to discard.
void guard_poison(Lowering *l, Symbol *function);
void expand_decorated_casts(Lowering *l, Symbol *function);
void fit_ordering(Lowering *l, Symbol *function);
void legalize_types(Lowering *l, Symbol *function);
void make_arithmetic_exact(Lowering *l, Symbol *function);
