// Computes operations on integers of at most 64 bits.
#pragma once

#include "ir/op.h"

// The operands are zero-extended, and the result may have any bits above `bits`. False for a
// division by zero. Where LLVM gives poison, the result is some number.
bool evaluate_binary(Opcode code, uint64_t bits, uint64_t left, uint64_t right, uint64_t *result);
// A lane of an integer or vector that a few operations compute from constants, as unoptimised code
// does. False if it is not known.
bool evaluate_lane(Context *ctx, Value *value, uint32_t lane, uint64_t *result);
bool evaluate_comparison(Predicate predicate, uint64_t bits, uint64_t left, uint64_t right);
