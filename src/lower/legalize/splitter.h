// The state of legalize_types in one function, and what its parts offer each other.
//
// All that is built here is legal at once, so each operation is visited only once.
#pragma once

#include "lower/legalize/legalizer.h"

enum { LIMB_BITS = 64 };

typedef struct Splitter {
    Legalizer *z;
    Context *ctx;
    Arena *arena;
    Builder *b;
    Op *op;             // the one that is being replaced
    Value ***parts;     // of each value of an illegal type, by its index
    uint32_t old_count; // values with a lower index were there before the pass
} Splitter;

static inline bool is_new(const Splitter *s, const Op *op) {
    return op->index >= s->old_count;
}

// ---- Parts (parts.c)

// Fails for an integer that is too wide.
const Form *checked_form(Splitter *s, Type *type);
// Counts parts against the limit on the code's growth.
void spend_parts(Splitter *s, uint64_t count);
Value **new_parts(Splitter *s, uint64_t count);
// A legal vector gives its lanes. The caller must not change the result.
Value **parts_of(Splitter *s, Value *value);
Value *whole_of(Splitter *s, Value *value);
Value *join_parts(Splitter *s, Type *type, Value *const *parts);
Value **split_whole(Splitter *s, Type *type, Value *whole);
// These say what stands for a value from now on.
void define_parts(Splitter *s, Value *value, Value **parts);
void define_whole(Splitter *s, Value *value, Value *whole);
// An operation like the current one, but for its type and operands.
Op *rebuild_op(Splitter *s, Type *type, uint32_t count, Value *const *operands);

// ---- Scalar integer operations that fold constants and identities (fold.c)

bool is_zero(Value *value);
Value *fold_binary(Builder *b, Opcode code, Value *left, Value *right);
Value *fold_binary_int(Builder *b, Opcode code, Value *left, uint64_t right);
Value *fold_compare(Builder *b, Predicate predicate, Value *left, Value *right);
Value *fold_compare_int(Builder *b, Predicate predicate, Value *left, uint64_t right);
Value *fold_select(Builder *b, Value *condition, Value *if_true, Value *if_false);
Value *fold_resize(Builder *b, Value *value, Type *type, bool is_signed);

// ---- Integers of any width (integers.c, multiply.c)

// Its limbs are of limb_type(bits), even for one bit.
typedef struct Number {
    Value **limbs;
    uint32_t count, bits;
} Number;

// From and to the parts of one lane, of this type.
Number number_from_parts(Splitter *s, Value **parts, const Type *type);
void number_to_parts(Splitter *s, Number n, Value **parts);
// A copy of `value` that has `bits` bits; any above those must be zero.
Number number_from_value(Splitter *s, Value *value, uint32_t bits);
Number number_zero(Splitter *s, uint32_t bits);
// Clears the spare bits in place.
Number number_masked(Splitter *s, Number n);
// The top limb, with the sign copied into the spare bits.
Value *number_signed_top(Splitter *s, Number n);
Value *number_is_negative(Splitter *s, Number n);
Number number_resize(Splitter *s, Number n, uint32_t bits, bool is_signed);
Number number_negate_if(Splitter *s, Value *condition, Number n);
Number number_binary(Splitter *s, Opcode code, Number left, Number right);
Value *number_compare(Splitter *s, Predicate predicate, Number left, Number right);
// An integer of a legal type of at least 8 bits, for use as an index.
Value *number_as_index(Splitter *s, Number n, bool is_signed);
// For numbers of several limbs.
Number wide_multiply(Splitter *s, Number left, Number right);
Number wide_divide(Splitter *s, Opcode code, Number left, Number right);
// The body of a function for an unsigned division. Numbers that fit in a `limb` are divided as
// such.
void write_long_division(Builder *b, Type *limb, Value *dividend, Value *divisor,
                         bool wants_remainder);

// ---- One lane of the current operation, from `in` to `out`

void lower_float_lane(Splitter *s, Value **const *in, Value **out); // floats.c
Value *lower_gep_lane(Splitter *s, Value **const *in);              // memory.c

// Whether the operation computes with bfloat in a way that the target has no instruction for.
bool lacks_bfloat_form(const Target *target, const Op *op);

// ---- Values as strings of bits, lowest first (bits.c)

typedef struct Piece {
    Value *value; // an integer whose spare bits are zero
    uint32_t bits;
} Piece;

typedef struct Bits {
    VEC(Piece) pieces;
    uint32_t next, used; // the piece to read next, and how many of its bits have been read
} Bits;

void bits_add(Splitter *s, Bits *bits, Value *integer);
// For a scalar or vector that holds no pointer.
Bits bits_from_parts(Splitter *s, Type *type, Value *const *parts);
// These read on from where the last stopped, and find zeros past the end.
Value *bits_take(Splitter *s, Bits *bits, uint32_t count, Type *integer);
Value **bits_take_parts(Splitter *s, Bits *bits, Type *type);

// ---- Memory (memory.c)

typedef struct MemoryPlace {
    Value *base;
    uint64_t offset, alignment; // the alignment is the base's
    const Op *model;            // the load or store whose flags and metadata apply, or null
} MemoryPlace;

Value **load_parts(Splitter *s, Type *type, MemoryPlace access);
void store_parts(Splitter *s, Type *type, Value **parts, MemoryPlace access);
void lower_load(Splitter *s);
void lower_store(Splitter *s);
void lower_alloca(Splitter *s);

// ---- Vectors (vectors.c)

// For an operation that treats each lane alike, or a scalar one.
void lower_lanes(Splitter *s);
void lower_element_access(Splitter *s);
void lower_shuffle(Splitter *s);
void lower_bitcast(Splitter *s);
// Whether the operation needs i1 to be more than a truth value, other than in memory.
bool uses_bool_as_number(const Op *op);

// ---- Calls (signatures.c)

bool call_is_legal(Legalizer *z, const Op *call);
void lower_call(Splitter *s);
// Defines `old`, which stands for a parameter as it was written, from the legal one.
void receive_param(Splitter *s, Value *old, Value *param, Passing passing);
