// A call to a builtin while it is being written, and what the files of this folder share.
//
// A handler turns a Call into its result. Nothing about the call is trusted: a handler checks the
// types that it relies on, or leaves that to emit_checked, and its result's type is checked for it.
#pragma once

#include "ir/mangling.h"
#include "spirv/emitter.h"
#include "target/handles.h"

#include <spirv/unified1/OpenCL.std.h>

// A value of the IR, which is emitted only when it is used, or else an id or a literal word.
typedef struct Operand {
    Type *type;
    Value *value;
    Id id;
    const MangledType *mangled; // of an argument, if the name says
} Operand;

#define OPERANDS(...) LIST(Operand, __VA_ARGS__)

typedef struct Call Call;
typedef Operand Handler(Call *c);

// What a name may have besides its stem.
typedef enum Suffix {
    TAKES_WIDTH = 1 << 0,
    TAKES_SATURATION = 1 << 1,
    TAKES_ROUNDING = 1 << 2,
    TAKES_EXPLICIT = 1 << 3,
    TAKES_SCAN = 1 << 4, // scan_inclusive or scan_exclusive in the place of reduce
} Suffix;

enum { FOR_SIGNED, FOR_UNSIGNED, FOR_FLOAT };

// What a declaration names.
typedef struct Builtin {
    Str name;
    Handler *handler;
    uint16_t codes[3]; // opcodes or the like; the first argument chooses, or there is one alone
    uint16_t detail;   // its meaning is the handler's
    uint8_t suffixes;  // those that the name has
    uint8_t width, rounding, group_operation;
    bool is_opencl_c;
    uint32_t param_count;
    const MangledType *params;
} Builtin;

enum { SPARE_ARGUMENTS = 6 };

struct Call {
    Emitter *e;
    Context *ctx;
    const Builtin *builtin;
    Type *result;  // a result in memory is stored for the handler
    Type *pointee; // which the handler sets, for a pointer result
    uint32_t count;
    Operand *args; // with room for SPARE_ARGUMENTS more
};

// What is made once for a module.
typedef struct Builtins {
    Map variables, strings;
    Map spec_constants; // by their SpecId and default
    Map spec_ids;       // a set of the ids of those and of their composites
} Builtins;

// ---- Checks (call.c)

// The message follows the builtin's name.
_Noreturn void fail_call(Call *c, const char *problem);
_Noreturn void fail_signature(Call *c);

static inline void expect(Call *c, bool condition) {
    if (UNLIKELY(!condition))
        fail_signature(c);
}

// These look at the element of a vector. A bool is no integer.
bool holds_integers(Type *type);
bool holds_floats(Type *type);
bool holds_numbers(Type *type);
bool is_scalar_integer(Type *type);
bool is_unsigned(Operand operand);
// The constant if the operand is a scalar integer one, or else null.
const Attr *as_number(Operand operand);
uint32_t expect_constant(Call *c, Operand operand);
// The builtin's code for the type of its first argument.
uint32_t chosen_code(Call *c);

// ---- Operands (call.c)

static inline Operand of_value(Value *value) {
    return (Operand){.type = value->type, .value = value};
}

static inline Operand of_id(Type *type, Id id) {
    return (Operand){.type = type, .id = id};
}

static inline Operand literal(uint32_t word) {
    return (Operand){.id = word};
}

Operand constant(Call *c, Type *type, uint64_t number);
Operand word(Call *c, uint32_t number);
Type *size_type(Call *c);
// Of any number of lanes; one gives a scalar.
Type *with_lanes(Call *c, Type *element, uint32_t lanes);
Id id_of(Call *c, Operand operand);
void insert_argument(Call *c, uint32_t position, Operand operand);

// An instruction whose operands the caller has checked. The void type gives one with no result.
Operand compute(Call *c, SpvOp opcode, Type *type, uint32_t count, const Operand *operands);
Operand compute_extended(Call *c, uint32_t instruction, Type *type, uint32_t count,
                         const Operand *operands);
// With the type of `left`.
Operand binary(Call *c, SpvOp opcode, Operand left, Operand right);
Operand binary_constant(Call *c, SpvOp opcode, Operand left, uint64_t right);
Operand compare(Call *c, SpvOp opcode, Operand left, uint64_t right);
// A scalar condition serves for all lanes.
Operand choose(Call *c, Operand condition, Operand if_true, Operand if_false);
Operand resize(Call *c, Operand integer, Type *type, bool is_signed);
Operand reinterpret(Call *c, Operand operand, Type *type);
Operand splat(Call *c, Operand operand, Type *type);
// A scalar is its own only lane.
Operand lane(Call *c, Operand operand, uint32_t position);
Operand first_lanes(Call *c, Operand operand, uint32_t count);
// Truth as OpenCL C has it: 1 in a scalar and -1 in a vector. A bool stays as it is.
Operand from_truth(Call *c, Operand truth, Type *type);

// ---- Pointers (call.c)

// The pointer, cast to this pointee. It keeps no value, so it can be cast only once.
Operand pointer_to(Call *c, Operand pointer, Type *pointee);
// The same, in memory that can be written.
Operand writable_pointer_to(Call *c, Operand pointer, Type *pointee);
// The same, from before a cast to the generic space, where some drivers have no atomics.
Operand atomic_pointer_to(Call *c, Operand pointer, Type *pointee);
Operand generic_pointer_to(Call *c, Operand pointer, Type *pointee);
// What the name says that the argument points to, or else what the pointer was made with.
Type *declared_pointee(Call *c, Operand pointer);
// What a pointer is a cast of, or an offset of zero from.
Value *strip_casts(Value *pointer);

// ---- Instructions whose types are checked (signatures.c)

bool has_signature(SpvOp opcode);
Operand emit_checked(Call *c, SpvOp opcode, Type *result, uint32_t count, const Operand *operands);
// Checks that it is a work-group or a sub-group.
Operand to_group_scope(Call *c, Operand scope);
// With the call's result and arguments.
Operand pass_to(Call *c, SpvOp opcode);
Operand pass_to_extended(Call *c, uint32_t instruction);

// ---- Names

// These fill in what they know of the builtin, and return false for a name that is none.
bool find_opencl_builtin(Str name, Builtin *builtin);
bool find_friendly_builtin(Str name, Builtin *builtin);
// Removes "_rte" or the like, and then "_sat".
void take_conversion_suffixes(Str *name, Builtin *builtin);

// ---- Handlers, by file. Those named spirv_* take the operands of the instruction in `codes`.

// signatures.c
Handler call_core, call_extended;
// work_items.c
Handler call_work_item;
// conversions.c
Handler call_convert, call_from_bfloat16, call_to_bfloat16, spirv_convert, spirv_bitcast;
// arithmetic.c
Handler call_any_all, call_dot, call_packed_dot, spirv_integer_dot, call_bit_operation;
// memory.c
Handler call_vload, call_vstore, spirv_vload, spirv_vstore, spirv_memory_access, call_prefetch,
    call_hint, call_async_copy, spirv_async_copy, call_get_fence, spirv_pointer_cast,
    spirv_pointer_comparison, spirv_copy_memory, spirv_size_of;
// composites.c
Handler spirv_extract, spirv_insert, spirv_shuffle, spirv_undefined;
// printf.c
Handler call_printf;
// atomics.c
Handler call_barrier, call_fence, call_work_item_fence, call_old_atomic, call_atomic,
    call_atomic_init, call_compare_exchange;
// groups.c
Handler call_in_scope, call_collective, call_broadcast, call_non_uniform_broadcast,
    call_ballot_count, call_block_io;
// images.c
Handler call_sampler, call_read_image, call_write_image, call_image_size, call_image_dim,
    call_image_property, spirv_sampler, spirv_sampled_image, spirv_image_access, spirv_image_query;
// enqueue.c
Handler call_ndrange, spirv_ndrange, call_enqueue_kernel, call_kernel_query, spirv_block_call;
