// What the expansions of intrinsics and atomics share: the operation being replaced, the table of
// rules, and ways to build values.
//
// Expansions come before type legalisation, so they may use integers of any width and vectors of
// any length. They build on each other through expand_operation, and nothing is visited twice.
#pragma once

#include "intrinsics/ids.gen.h"
#include "ir/rewrite/control_flow.h"
#include "lower/lower.h"
#include "target/scopes.h"

// An intrinsic's ID, or an opcode through INSTRUCTION.
typedef uint32_t Operation;
#define INSTRUCTION(name) (INTRINSIC_COUNT + OP_##name)

typedef struct Expansion {
    Builder *b;
    Lowering *l;
    Op *op; // what is being replaced: it has the location, and a call's attributes
    // The operation to build, which is `op` itself or a step of its expansion.
    Type *type;
    Value *const *args;
    uint32_t count;
    uint32_t variant; // from the rule
    uint16_t fast_math;
} Expansion;

// Returns the result, or null if there is none.
typedef Value *Expand(const Expansion *x);

// The variants that rules.def gives to expansions.
enum {
    IS_SIGNED = 1,
    SUBTRACTS = 2,
    DIVIDES = 2,
    SATURATES = 4,
    IS_MAXIMUM = 2,
    PROPAGATES_NAN = 4,
    IGNORES_SIGNALING_NAN = 8,
    GOES_RIGHT = 1,
    MAY_OVERLAP = 1,
    BY_ATOMIC_ELEMENTS = 2,
    ROUNDS_UP = 2,
};

// Where the lanes of a masked access lie.
enum { LANES_ADJACENT, LANES_PACKED, LANES_ANYWHERE, LANES_STRIDED, LANES_MASK = 3, STORES = 4 };
enum { HAS_LENGTH = 8 };

// integers.c
Expand expand_abs, expand_integer_extreme, expand_three_way_compare, expand_sum_with_overflow,
    expand_saturating_sum, expand_saturating_shift, expand_product_with_overflow,
    expand_fixed_point;
// bits.c
Expand expand_population_count, expand_count_zeros, expand_reverse_bits, expand_funnel_shift,
    expand_carryless_product, expand_move_masked_bits;
// floats.c
Expand expand_clear_sign, expand_copy_sign, expand_canonicalize, expand_is_class,
    expand_float_extreme, expand_round_inwards, expand_round_to_even, expand_round_away,
    expand_round_to_integer, expand_split_fraction, expand_split_exponent, expand_scale_by_exponent,
    expand_saturating_conversion, expand_from_half_bits, expand_to_half_bits,
    expand_product_and_sum;
// math.c
Expand expand_exp10, expand_log10, expand_power, expand_atan2, expand_sine_and_cosine,
    expand_sine_and_cosine_of_half_turns, expand_integer_power;
// rounding.c
Expand expand_narrow_with_rounding, expand_constrained, expand_named_compare, expand_set_rounding,
    expand_narrow_fma;
// small_floats.c
Expand expand_from_small_float, expand_to_small_float;
// vectors.c
Expand expand_reduction, expand_partial_reduction, expand_count_trailing_zero_lanes,
    expand_last_active_lane, expand_lane_numbers, expand_lanes_below_limit,
    expand_independent_lanes, expand_vector_length, expand_match_any, expand_reverse_lanes,
    expand_splice, expand_extract_subvector, expand_insert_subvector, expand_interleave,
    expand_deinterleave, expand_compress, expand_transpose, expand_matrix_product,
    expand_matrix_access;
// masked.c
Expand expand_predicated, expand_masked_division, expand_merge, expand_masked_access,
    expand_first_faulting_load, expand_histogram;
// memory.c
Expand expand_fill, expand_fill_with_pattern, expand_copy, expand_mask_pointer,
    expand_load_relative, expand_object_size, expand_array_access, expand_member_access,
    expand_structured_access, expand_structured_alloca, expand_save_stack, expand_restore_stack;
// hints.c
Expand expand_nothing, expand_counter, expand_first_argument, expand_known_answer,
    expand_is_constant, expand_assume, expand_expect, expand_read_clock, expand_arithmetic_fence;
// geometry.c
Expand expand_any_or_all, expand_dot, expand_length, expand_normalize, expand_fast_normalize,
    expand_degrees, expand_radians, expand_reflect, expand_face_forward, expand_fraction,
    expand_saturate, expand_has_class;

// ---- Driving

// Offers each operation of the function to `visit`, which may replace it and split its block.
void visit_ops_backwards(Symbol *function, void (*visit)(void *state, Symbol *function, Op *op),
                         void *state);
// Replaces x->op by `result`, and joins the blocks that the expansion made to what follows.
void expansion_finish(const Expansion *x, Value *result);

Value *expand_operation(const Expansion *x, Operation operation, Type *type, uint32_t count,
                        Value *const *args);
// The same, where the result has the type of the first argument.
Value *expand_unary(const Expansion *x, Operation operation, Value *value);
Value *expand_binary(const Expansion *x, Operation operation, Value *left, Value *right);

// For an intrinsic that has no rule.
_Noreturn void refuse_intrinsic(const Expansion *x, const Symbol *callee);
// Fails if the result or an argument is a float wider than double.
void refuse_wide_floats(const Expansion *x);
// Fails with "'llvm.name' " and then `what`.
_Noreturn void refuse_call(const Expansion *x, const char *what);
// For what LLVM's verifier demands of a call beyond its signature.
void require_valid_call(const Expansion *x, bool is_valid);
void require_same_lanes(const Expansion *x, const Type *first, const Type *second);

// ---- Arguments

uint64_t immediate_arg(const Expansion *x, uint32_t position);
// Empty unless the argument is a metadata string.
Str string_arg(const Expansion *x, uint32_t position);
// The intrinsic that rounds to a whole number in the mode that the argument names.
Operation rounding_to_whole(const Expansion *x, uint32_t position);
// The call's `align` attribute, or 1.
uint64_t arg_alignment(const Expansion *x, uint32_t position);
// The integer or float that all lanes of `value` are, or null.
Attr *uniform_constant(const Expansion *x, Value *value);

static inline bool can_use(const Expansion *x, Feature feature) {
    return target_has(x->l->target, feature);
}

static inline uint32_t bits_of(const Value *value) {
    return type_scalar_bits(value->type);
}

static inline bool is_native_width(uint32_t bits) {
    return bits >= 8 && bits <= 64 && is_power_of_two(bits);
}

// Whether OpenCL has each number and vector in the type, so that the legaliser leaves them alone.
static inline bool is_core_number(Context *ctx, Type *type) {
    return !(type_traits(ctx, type) & (HAS_ODD_INTEGER | HAS_ODD_FLOAT | HAS_ODD_VECTOR));
}

// What is left of an alignment at an offset.
static inline uint64_t alignment_at(uint64_t alignment, uint64_t offset) {
    return offset ? MIN(alignment, offset & -offset) : alignment;
}

// ---- Values. Those that take a type give a splat for a vector.

// Integers of `bits` bits, as many as `shape` has lanes.
Type *integers_like(const Expansion *x, const Type *shape, uint64_t bits);
// The bits from `from` up to `to` are set.
Value *build_bit_range(Builder *b, Type *type, uint32_t from, uint32_t to);
Value *build_integer_max(Builder *b, Type *type, bool is_signed);
Value *build_integer_min(Builder *b, Type *type, bool is_signed);
Value *build_compare_int(Builder *b, Predicate predicate, Value *left, uint64_t right);
Value *build_compare_float(Builder *b, Predicate predicate, Value *left, double right);
Value *build_is_negative(Builder *b, Value *integer);
// Nothing for a shift by zero.
Value *build_shift(Builder *b, Opcode code, Value *value, uint64_t amount);
Value *build_float_bits(const Expansion *x, Value *value);
// Widens half and bfloat, which have too few bits for steps in between.
Value *build_at_least_float(const Expansion *x, Value *value);
Value *build_sign_bit(const Expansion *x, Value *value);
// The float, clamped to where its conversion to `integer` is defined.
Value *build_convertible(Builder *b, Value *value, const Type *integer, bool is_signed);
// The same value, by way of volatile memory, so that a driver knows nothing of it.
Value *build_opaque_copy(Builder *b, Value *value);
Value *build_pair(const Expansion *x, Value *first, Value *second);
// The lanes of `mask` that are set and below `length`.
Value *build_active_lanes(const Expansion *x, Value *mask, Value *length);
// The integer type of the offsets from a pointer, or from a vector of them.
Type *offset_type(const Expansion *x, Type *pointer);
// Room for values, until the expansion is finished.
Value **scratch_values(const Expansion *x, uint64_t count);

// ---- Conversions (conversions.c)

typedef enum NumberKind { NUMBER_SIGNED, NUMBER_UNSIGNED, NUMBER_FLOAT } NumberKind;

typedef struct Conversion {
    NumberKind from, to;
    bool saturates, rounds;
    SpvFPRoundingMode rounding;
} Conversion;

Conversion conversion_of_instruction(uint32_t instruction);
// With the saturation and rounding that the operation's !spirv.Decorations ask for.
Conversion with_decorations(Context *ctx, const Op *op, Conversion conversion);
// The intrinsic that rounds so.
Operation whole_number_by(SpvFPRoundingMode rounding);
Value *build_conversion(const Expansion *x, Value *value, Type *type, Conversion conversion);
// An fptrunc, sitofp or uitofp, computed. (rounding.c)
Value *build_rounded_cast(const Expansion *x, Opcode code, Value *value, Type *type,
                          SpvFPRoundingMode mode);
