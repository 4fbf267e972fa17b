// The passes that turn any legal IR into IR that maps straight to SPIR-V.
//
// Afterwards a function holds only:
// - i8 to i64, half, float, double, bfloat if the target has it, pointers, target types, and
//   vectors of 2, 3, 4, 8 or 16 (for Vulkan, at most 4) numbers or bools;
// - arrays and structs of those, none of them empty. Those in memory hold no i1, and OpenCL C's
//   layout of them is the data layout's;
// - i1 only as a truth value: in operations with TAKES_BOOL, compared only for equality;
// - no constant expression outside initialisers, no alias and no call to an intrinsic;
// - allocas of constant size, which the back end moves to the function's start;
// - atomics that the target has, on 32 and 64-bit integers and, with their extensions, others;
// - no select of aggregates or handles, and no two edges of a branch that give a phi two values;
// - if the target needs it, structured control flow: blocks in order, and constructs on branches.
#pragma once

#include "ir/builder.h"
#include "link/link.h"

enum { PASS_LIMIT = 128 };

// What a user who chases a wrong result asks to see.
typedef struct Watch {
    bool verifies;
    bool prints_after[PASS_LIMIT];               // by the row of passes.def
    void (*print)(const char *text, void *user); // null if it prints after none
    void *user;
} Watch;

// What is known of address space 0. Each restart learns more.
typedef enum Flatness {
    FLATNESS_UNKNOWN,
    FLATNESS_SUSPECTED, // a streamed function let a pointer to shared memory go
    FLATNESS_FOLLOWED,  // through all calls
} Flatness;

typedef VEC(Symbol *) Symbols;

typedef struct Lowering {
    Context *ctx;
    Module *module;
    const Target *target;
    Arena *arena; // lasts for the whole module
    Linker *linker;
    // Whether nothing will be linked to the output, so that every caller and definition is here.
    bool is_whole_program;
    Watch watch;
    uint32_t next_pass; // the row of passes.def that the module has reached
    bool host_runs_constructors;
    bool is_flat;           // whether all pointers of address space 0 become generic
    bool summarizes_params; // see summarize_params
    // Set before unwinding, by a pass that learnt too late of one of those. The compile starts
    // again.
    enum { NO_RESTART, RESTART_FOR_FLATNESS, RESTART_FOR_SUMMARIES } restart;
    Flatness flatness;
    bool has_flat_kernels;   // whether one took a buffer as a pointer of address space 0
    bool has_graphics_stage; // whether an entry point has no work-group
    // What a pass keeps between functions.
    struct Legalizer *legalizer;
    VEC(struct Builtin *) builtins; // what each declaration names, by its index
    VEC(Op *) builtin_calls;
    Symbols users_of_32_lanes, users_of_64_lanes; // see require_warp_sizes
    Map scratch_arrays;                           // of work-group functions, by their element
    Map constant_strings;                         // the copies that printf needs, by their text
    Map unflat_types;                             // those that holds_flat_pointer has cleared
    bool has_closures, calls_maths_library, has_system_variables, has_warned_of_counters;
} Lowering;

// Runs the passes over the module. Bodies may still be pending afterwards.
void lower_module(Lowering *l);
// Finishes a function. Call it for each defined one in turn, those that passes add included.
void lower_function(Lowering *l, Symbol *function);
// Null past the last.
const char *pass_name(size_t index);

// ---- Shared by passes (symbols.c, dependents.c)

// Loads each body that is reached, and brings it through the passes above the current one.
void lower_all_bodies(Lowering *l);
// The same for one, after link_survey.
void lower_body(Lowering *l, Symbol *function);
// It differs from the function's own between legalize_symbols and legalize_types.
Type *type_of_body(Lowering *l, const Symbol *function);
bool is_trap(const Symbol *symbol);
bool is_abort(const Symbol *symbol);
// A work-item's id along an axis, or the like, as an i32.
Value *build_work_item_query(Lowering *l, Builder *b, SpvBuiltIn which, uint32_t axis);
// Of three IDs among three sizes, and the product of those.
Value *build_linear_id(Builder *b, Value *ids, Value *sizes);
Value *build_volume(Builder *b, Value *sizes);
// A specialisation constant of type i32.
Value *build_specialized_word(Builder *b, uint32_t id, uint32_t fallback);
// Removes a format for printf up to its next conversion, and returns that one's letter, or else 0.
char take_conversion(Str *format);
// Waits for the work-group, and for its writes to local memory.
void build_local_barrier(Builder *b);
// A call's argument as a number that SPIR-V has, or a vector of them. Anything else is an error.
Value *build_native_number(Builder *b, const Op *call, Value *value, bool is_signed);
// Fails unless the call's types can reach the driver as they are. `subject` starts the message.
void require_core_types(Lowering *l, const Op *call, const char *subject);
// These look through aliases and casts. Null for any other constant, and for an indirect call.
Symbol *resolved_function(Attr *target);
Symbol *resolved_callee(const Op *call);
// Turns a call into one of `callee`, which has one more parameter at the end.
void call_with_extra_arg(Lowering *l, Op *call, Symbol *callee, Value *arg);
// Moves the blocks to a new internal function of the same type.
Symbol *move_body(Lowering *l, Symbol *function);
// Whether there is a pointer of address space 0 in the type, at any depth.
bool holds_flat_pointer(Lowering *l, Type *type);
// The function type with one more parameter at the end, and no variable ones.
Type *with_extra_param(Lowering *l, const Type *type, Type *param);
// Null unless the parameter is the address of a copy.
Type *byval_type(const Symbol *function, uint32_t position);
// OpenCL C and SYCL say so.
bool has_private_space_zero(const Module *module);
// Whether each module that needs the function has its own definition.
bool is_repeated_elsewhere(const Symbol *symbol);
// Turns an atomic on memory that no other work-item sees into plain accesses.
void expand_private_atomic(Lowering *l, Symbol *function, Op *op);
// Appends each symbol that leads to one in the list, which is in l->arena. It needs all bodies.
void add_dependents(Lowering *l, Symbols *symbols);
// Does that, and hides them all from other modules, except kernels. `reason` follows "depends on".
void stop_exporting(Lowering *l, Symbols *symbols, const char *reason);

// ---- The passes

#define FUNCTION(pass, traits, feature) void pass(Lowering *l, Symbol *function);
#define MODULE(pass, has_work, feature) void pass(Lowering *l);
#define SYMBOLS(pass, feature) void pass(Lowering *l);
#include "lower/passes.def"
#undef FUNCTION
#undef MODULE
#undef SYMBOLS

// The tests that give them work, which look at symbols alone.
bool has_handles_as_pointers(const Lowering *l);
bool has_kernel_pointers_to_lower(const Lowering *l);
bool has_spaces_to_map(const Lowering *l);
bool has_constructors_or_landing_pads(const Lowering *l);
bool has_variadic_functions(const Lowering *l);
bool has_function_pointers(const Lowering *l);
bool has_relative_tables(const Lowering *l);
bool has_flat_pointers_to_follow(const Lowering *l);
bool has_device_intrinsics(const Lowering *l);
bool has_dynamic_local_memory(const Lowering *l);
bool has_initialized_local_memory(const Lowering *l);
bool has_kernels(const Lowering *l);
bool has_reference_globals(const Lowering *l);
bool has_misshapen_stage_variables(const Lowering *l);

// What --use-native-builtins may name.
bool is_opencl_builtin(Str name);
bool is_maths_function(Str name);

// Fails if the function breaks the promise at the top of this file.
void check_contract(Lowering *l, Symbol *function);
