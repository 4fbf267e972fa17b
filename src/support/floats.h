// Binary floating-point formats no wider than double, and their text whatever the locale.
#pragma once

#include "support/text.h"

// An IEEE 754 format, with infinities, NaNs and subnormals.
typedef struct FloatFormat {
    uint8_t exponent_bits, fraction_bits;
} FloatFormat;

static inline uint64_t double_to_bits(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline double double_from_bits(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// Rounds to nearest even. A NaN keeps the top of its payload.
uint64_t float_from_double_bits(FloatFormat format, uint64_t bits);
uint64_t float_to_double_bits(FloatFormat format, uint64_t bits);

// On 32-bit x86, a signalling NaN turns quiet when a function returns it. The two above keep it.
static inline uint64_t float_from_double(FloatFormat format, double value) {
    return float_from_double_bits(format, double_to_bits(value));
}

static inline double float_to_double(FloatFormat format, uint64_t bits) {
    return double_from_bits(float_to_double_bits(format, bits));
}

// False unless the whole of `digits` is a decimal number.
bool parse_double(Arena *scratch, Str digits, double *value);
// A finite number, as in -1.500000e+03.
void text_put_scientific(Text *text, double value);
