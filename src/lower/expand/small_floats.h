// The float formats that the IR holds as integers, for the intrinsics and builtins that convert.
#pragma once

#include "lower/expand/expansion.h"

typedef struct SmallFormat SmallFormat;

// What becomes of a number that is too large. Where there are two, the first that the format has.
typedef enum Overflow { TO_LARGEST, TO_INFINITY_OR_LARGEST, TO_INFINITY_OR_NAN } Overflow;

typedef struct Narrowing {
    Operation to_whole; // the intrinsic that rounds
    Overflow overflow;
    Value *noise; // null, or a random word for each lane, to add below the last digit beforehand
} Narrowing;

// By LLVM's name for it, such as "Float8E5M2". Null if there is none.
const SmallFormat *small_format_named(Str name);
// Gives floats, which hold every such number.
Value *build_from_small_float(const Expansion *x, const SmallFormat *format, Value *code);
Value *build_to_small_float(const Expansion *x, const SmallFormat *format, Value *value,
                            Narrowing how);
// Moves a number of `whole_bits` bits away from zero, by less than 1.
Value *build_with_noise(const Expansion *x, Value *value, Value *noise, uint32_t whole_bits);
