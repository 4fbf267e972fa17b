// Unsigned integers of any width, as arrays of 64-bit words with the lowest first.
#pragma once

#include "support/text.h"

static inline uint32_t bigint_word_count(uint64_t bits) {
    return (uint32_t)((bits + 63) / 64);
}

static inline bool bigint_bit(const uint64_t *words, uint64_t position) {
    return words[position / 64] >> (position % 64) & 1;
}

// The 64 bits from `position` up; those past the end are zero.
uint64_t bigint_extract(const uint64_t *words, uint32_t count, uint64_t position);
// words = words * factor + addend. Returns what did not fit.
uint64_t bigint_multiply_add(uint64_t *words, uint32_t count, uint32_t factor, uint32_t addend);
void bigint_negate(uint64_t *words, uint32_t count);
// Reads digits of base 10 or 16, which the caller has checked. False if they do not fit.
bool bigint_parse(uint64_t *words, uint32_t count, Str digits, uint32_t base);
void bigint_print(Text *text, const uint64_t *words, uint64_t bits, bool is_signed);
