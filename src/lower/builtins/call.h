// A call to a builtin while it is being lowered, and what the files of this folder share.
//
// A handler builds the IR that a Call stands for, and returns its result. Nothing about the call is
// trusted: a handler checks the types that it relies on, or leaves that to build_checked.
#pragma once

#include "ir/metadata.h"
#include "lower/builtins/mangling.h"
#include "lower/expand/expansion.h"
#include "target/grammar.h"
#include "target/handles.h"
#include "target/system_values.h"

#define VALUES(...) LIST(Value *, __VA_ARGS__)

typedef struct Call Call;
// Null if there is no result.
typedef Value *Handler(Call *c);

// What a name may have besides its stem.
typedef enum Suffix {
    TAKES_WIDTH = 1 << 0,
    TAKES_SATURATION = 1 << 1,
    TAKES_ROUNDING = 1 << 2,
    TAKES_EXPLICIT = 1 << 3,
    TAKES_SCAN = 1 << 4, // scan_inclusive or scan_exclusive in the place of reduce
} Suffix;

// What a declaration names.
typedef struct Builtin {
    Str name;
    Handler *handler;
    uint16_t codes[3]; // by NumberKind, which the first argument chooses; or there is one alone
    uint16_t detail;   // its meaning is the handler's
    uint8_t suffixes;  // those that the name has
    uint8_t width, rounding, group_operation;
    bool has_unsigned_result; // if its name says so
    bool has_prototype;       // which the declaration fits, and the handler relies on
    uint32_t param_count;
    const MangledType *params;
} Builtin;

enum { SPARE_ARGUMENTS = 6 };

struct Call {
    Expansion *x; // for the expansions that intrinsics have too
    Builder *b;
    Context *ctx;
    const Target *target;
    const Builtin *builtin;
    Type *result; // a result in memory is stored for the handler
    uint32_t count;
    Value **args; // with room for SPARE_ARGUMENTS more
};

// Null for a function that is none. (names.c)
const Builtin *builtin_named_by(Lowering *l, const Symbol *function);

// ---- Halves as 16-bit integers (floats/half_bits.c)

Value *build_from_half_bits(const Expansion *x, Value *half, Type *floats);
Value *build_to_half_bits(const Expansion *x, Value *value, SpvFPRoundingMode rounding);

// ---- Other narrow floats, and bounds on errors (floats/)

// The name is what follows "__builtin_spirv_" or "__spirv_". (narrow.c)
bool find_narrow_conversion(Str name, Builtin *builtin);
// Leaves the call's "fpbuiltin-max-error" to the driver, where that is allowed. (accuracy.c)
void note_asked_error(Call *c, Value *result);
// The call with numbers of another type: wider floats, or the integers of their bits. (bfloats.c)
Call call_in_type(const Call *c, Type *from, Type *to);
// From the result of such a call to that of `c`.
Value *result_in_type(Call *c, Value *value);
// As their bits, unless the builtin computes.
Call without_bfloats(const Call *c, bool computes);
bool takes_bfloats(const Target *target, SpvOp opcode);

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
bool holds_bfloats(Type *type);
bool holds_numbers(Type *type);
bool is_scalar_integer(Type *type);
// Of the argument that the name lists at this position.
NumberKind kind_of_argument(Call *c, uint32_t position);
uint32_t expect_constant(Call *c, Value *value);
// The builtin's code for the type of its first argument.
uint32_t chosen_code(Call *c);

// ---- Values (call.c)

Value *word(Call *c, uint32_t number);
Value *literal(Call *c, uint32_t number);
Type *size_type(Call *c);
Value *to_size(Call *c, Value *integer);
// Of any number of lanes; one gives a scalar.
Type *with_lanes(Call *c, Type *element, uint32_t lanes);
void insert_argument(Call *c, uint32_t position, Value *value);
Value *first_lanes(Call *c, Value *value, uint32_t count);
// Truth as OpenCL C has it: 1 in a scalar and -1 in a vector. A bool stays as it is.
Value *from_truth(Call *c, Value *truth, Type *type);

// An instruction whose operands the caller has checked, with the call's convergence token.
// `pointee` is what its pointers point to; with null they stay as they are.
Value *build_instruction(Call *c, SpvOp opcode, Type *type, Type *pointee, uint32_t count,
                         Value *const *operands);
// The same for one of OpenCL.std.
Value *build_opencl_instruction(Call *c, uint32_t instruction, Type *type, Type *pointee,
                                uint32_t count, Value *const *operands);

// ---- Pointers (call.c)

// Checks that it points to memory that can be written.
Value *writable_pointer(Call *c, Value *pointer);
Value *generic_pointer(Call *c, Value *pointer);
// For an instruction whose pointers have different pointees.
Value *with_pointee(Call *c, Value *pointer, Type *pointee);
// What the name says that the argument points to, or else what it was made to point to, or null.
Type *declared_pointee(Call *c, Value *pointer);
// What a pointer is a cast of, or an offset of zero from.
Value *strip_casts(Value *pointer);

// A call to llvm.memcpy or its kin, for the first argument. (strings.c)
Value *build_transfer(Call *c, uint32_t intrinsic, Value *source, Value *size, bool is_volatile);

// ---- Instructions by their rows (instructions.c)

// What lowers a call that names this instruction.
Handler *handler_of_core(uint32_t opcode);
Handler *handler_of_extended(uint32_t instruction);
Value *build_checked(Call *c, SpvOp opcode, Type *result, uint32_t count, Value *const *operands);
// With the call's result and arguments.
Value *pass_to(Call *c, SpvOp opcode);
Value *pass_to_extended(Call *c, uint32_t instruction);

// ---- What the rows of instructions.def say of types (signatures.c)

// What an instruction's type T may be. These include vectors, unless they say otherwise.
typedef enum TypeClass {
    NO_T,
    FLOATS,
    SINGLES, // 32-bit floats
    INTEGERS,
    NUMBERS,
    NUMBERS_OR_BOOLS,
    INTEGERS_OR_BOOLS,
    NUMBERS_BOOLS_OR_POINTERS,
    WORDS, // 32-bit integers
    VECTORS,
    FLOAT_VECTORS,
    AT_MOST_4_FLOATS,
    THREE_OR_4_FLOATS,
    SHUFFLED_VECTORS, // of 2, 4, 8 or 16 numbers
} TypeClass;

// The type of a result or operand. T is that of the result, or else of the first operand, for which
// the row says T or T_AS_TRUTHS. A truth is a bool, or an integer as OpenCL C has it.
typedef enum Role {
    NOTHING,
    OPTIONAL, // what follows may be left out
    T,
    T_OR_ELEMENT, // an element is copied to each lane
    T_AS_TRUTHS,
    ELEMENT,
    PAIR_OF_T,
    VECTOR_OF_ELEMENTS,
    AS_BEFORE, // the type of the operand before
    // With T's lanes
    TRUTHS,
    ANY_INTEGERS,
    INTEGERS_AS_WIDE,
    INTEGERS_HALF_AS_WIDE,
    WORDS_OR_WORD,
    // Of one type
    TRUTH,
    WORD,
    INTEGER,
    LOCAL_ID,
    BALLOT,
    TIME,
    TWO_COORDINATES,
    // Constants and enumerations
    SCOPE,
    GROUP_SCOPE,
    SUB_GROUP_SCOPE,
    CLOCK_SCOPE,
    SEMANTICS,
    GROUP_OPERATION,
    CLUSTERED_OPERATION, // or any other group operation
    CLUSTER_SIZE,
    LANE_INDEX, // a constant before SPIR-V 1.5
    // Pointers
    POINTER_TO_T,
    POINTER_TO_WORDS,
    POINTER_TO_ELEMENT,
    GENERIC_BYTES,
    GLOBAL_BYTES,
    EVENTS,
    DEVICE_EVENTS,
    // Handles
    PIPE_TO_READ,
    PIPE_TO_WRITE,
    HANDLE, // plus a HandleKind
} Role;

enum { OPERAND_LIMIT = 7 };

typedef struct Signature {
    uint8_t types;                       // a TypeClass
    uint8_t result;                      // a Role
    uint8_t operands[OPERAND_LIMIT + 1]; // likewise
} Signature;

// A call as its instruction takes it.
typedef struct Match {
    Type *t, *result, *pointee;
    Value *operands[OPERAND_LIMIT];
    bool is_clustered;
} Match;

// Fails unless the result and the operands fit.
Match match_signature(Call *c, const Signature *signature, Type *result, uint32_t count,
                      Value *const *operands);
// An instruction of OpenCL.std on bfloat, for a target that has no such form. (floats/bfloats.c)
Value *extended_without_bfloats(Call *c, uint32_t instruction, const Match *match, bool computes);
// Checks that it is a work-group or a sub-group.
Value *to_group_scope(Call *c, Value *scope);

// ---- Handlers, by file. Those named spirv_* take the operands of the instruction in `codes`.

// instructions.c
Handler as_core, as_extended, as_operation, as_nothing;
// work_items.c
Handler as_system_value, as_wave_size;
// conversions.c
Handler as_conversion, as_sized_core, spirv_convert, spirv_bitcast;
// floats/
Handler as_narrow_conversion, as_bounded, as_bounded_sine_and_cosine;
// arithmetic.c
Handler as_any_or_all, as_dot, as_packed_dot, spirv_integer_dot, spirv_bitwise_function;
// memory.c
Handler as_vload, as_vstore, spirv_vload, spirv_vstore, spirv_memory_access,
    spirv_predicated_access, as_prefetch, as_block_prefetch, spirv_block_prefetch, as_async_copy,
    spirv_async_copy, as_get_fence, spirv_pointer_cast, spirv_pointer_comparison, spirv_copy_memory,
    spirv_size_of;
// composites.c
Handler spirv_extract, spirv_insert, spirv_shuffle, spirv_undefined, spirv_spec_constant,
    spirv_composite;
// printf.c
Handler as_printf, as_puts;
// strings.c
Handler as_string_length, as_memory_comparison, as_memory_search, as_transfer, as_copy_to_end;
// runtime.c
Handler as_integer_operation, as_bit_count, as_first_set_bit, as_sine_and_cosine,
    as_complex_product, as_complex_quotient, spirv_abort;
// warps.c
Handler as_warp_size, as_warp_value, as_launch_packet, as_device_barrier, as_device_fence,
    as_counting_barrier, as_ballot, as_vote, as_lanes_below, as_warp_shuffle, as_read_lane,
    as_backward_permutation, as_device_atomic, as_cached_load;
// atomics.c
Handler as_barrier, as_fence, as_work_item_fence, as_group_barrier, as_old_atomic, as_atomic,
    as_atomic_init, as_compare_exchange, spirv_atomic, spirv_split_barrier;
// groups.c
Handler as_in_scope, as_collective, as_broadcast, as_non_uniform_broadcast, as_ballot_count,
    as_block_io;
// waves.c
Handler as_wave, as_wave_reduction, as_wave_all_equal, as_wave_count, as_quad_swap, as_derivative;
// images.c
Handler as_sampler, as_read_image, as_write_image, as_image_size, as_image_dim, as_image_property,
    spirv_sampler, spirv_sampled_image, spirv_image_access, spirv_image_query;
// enqueue.c
Handler as_ndrange, spirv_ndrange, as_enqueue_kernel, as_kernel_query, spirv_block_call;

// ---- What instructions become where the target lacks them

// work_groups.c
Expand expand_as_non_uniform, expand_wait_for_copies;
void build_group_copy(const Expansion *x, Type *element, Value *to, Value *from, Value *count,
                      Value *stride);
// shuffles.c
Expand expand_with_intel_shuffle, expand_with_core_shuffle;
// floats/instructions.c
Expand expand_from_bfloat_bits, expand_to_bfloat_bits, expand_round_to_tf32, expand_sigmoid,
    expand_exact_fma;
// portable.c
Expand expand_plain, expand_native, expand_comparison, expand_negation, expand_complement,
    expand_choice, expand_scaled_vector, expand_shift, expand_lane_access, expand_is_negative,
    expand_bit_field, expand_bit_count, expand_distance_between, expand_half_sum,
    expand_high_product, expand_saturating_product_sum, expand_product_sum, expand_rotation,
    expand_upsample, expand_reciprocal, expand_unit_sign, expand_cross_product, expand_bit_select,
    expand_select_by_sign, expand_shuffle_by_vector, expand_with_stored_result;
