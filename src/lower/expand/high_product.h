// The upper half of the full product of two integers.
#pragma once

#include "lower/lower.h"

// For any width and any number of lanes. From 32 bits on, an even width needs no wider type.
Value *build_high_product(Builder *b, const Target *target, Value *left, Value *right,
                          bool is_signed);
