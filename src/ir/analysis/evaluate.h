// Computes operations on integers of at most 64 bits.
#pragma once

#include "ir/op.h"

// The operands are zero-extended, and the result may have any bits above `bits`. False for a
// division by zero. Where LLVM gives poison, the result is some number.
bool evaluate_binary(Opcode code, uint64_t bits, uint64_t left, uint64_t right, uint64_t *result);
