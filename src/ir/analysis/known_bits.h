// What is known of an integer from the few operations that lead to it.
#pragma once

#include "ir/op.h"

// How many of its low bits are zero, up to 16.
uint32_t known_trailing_zeros(Value *value);
// The most that it, or any of its lanes, is as an unsigned number. Undef counts as zero, and
// UINT64_MAX stands for all larger numbers too.
uint64_t known_upper_bound(Context *ctx, Value *value);
