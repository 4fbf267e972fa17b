// Constants as the bits that they are in memory, in words with the lowest first.
#pragma once

#include "ir/constant.h"
#include "ir/layout.h"

// Room for so many bits, all zero.
uint64_t *constant_bits_create(Arena *arena, uint64_t bits);
// Sets the constant's bits from position `at`. Returns null, or else a part that is no number.
Attr *constant_bits_write(Layout *layout, uint64_t *words, uint64_t at, Attr *constant);
// A number of at most 64 bits, or a vector or array of them.
Attr *constant_bits_read(Layout *layout, const uint64_t *words, uint64_t at, Type *type);
