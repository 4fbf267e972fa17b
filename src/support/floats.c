// Conversions between float formats, on the bits, so that the host's rounding mode plays no part.
#include "support/floats.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { DOUBLE_FRACTION = 52, DOUBLE_BIAS = 1023, DOUBLE_TOP_EXPONENT = 0x7FF };

uint64_t float_from_double_bits(FloatFormat format, uint64_t bits) {
    if (format.fraction_bits == DOUBLE_FRACTION)
        return bits;
    uint64_t sign = bits >> 63 << (format.exponent_bits + format.fraction_bits);
    uint64_t infinity = low_bits_mask(format.exponent_bits) << format.fraction_bits;
    uint64_t fraction = bits & low_bits_mask(DOUBLE_FRACTION);
    int exponent = (int)(bits >> DOUBLE_FRACTION & DOUBLE_TOP_EXPONENT);
    int dropped = DOUBLE_FRACTION - format.fraction_bits;
    if (exponent == DOUBLE_TOP_EXPONENT) {
        uint64_t payload = fraction >> dropped;
        if (fraction && !payload)
            payload = (uint64_t)1 << (format.fraction_bits - 1);
        return sign | infinity | payload;
    }
    exponent += (int)low_bits_mask(format.exponent_bits - 1) - DOUBLE_BIAS;
    if (exponent < 1) {
        dropped += 1 - exponent;
        exponent = 1;
    }
    if (dropped > DOUBLE_FRACTION + 1)
        return sign;
    uint64_t significand = fraction | (uint64_t)1 << DOUBLE_FRACTION;
    significand += low_bits_mask((uint64_t)dropped - 1) + (significand >> dropped & 1);
    // The leading one, and any carry from rounding, add to the exponent.
    uint64_t size = ((uint64_t)(exponent - 1) << format.fraction_bits) + (significand >> dropped);
    return sign | MIN(size, infinity);
}

uint64_t float_to_double_bits(FloatFormat format, uint64_t bits) {
    if (format.fraction_bits == DOUBLE_FRACTION)
        return bits;
    uint64_t sign = bits >> (format.exponent_bits + format.fraction_bits) & 1;
    uint64_t exponent = bits >> format.fraction_bits & low_bits_mask(format.exponent_bits);
    uint64_t fraction = bits & low_bits_mask(format.fraction_bits);
    if (exponent == low_bits_mask(format.exponent_bits))
        return sign << 63 | (uint64_t)DOUBLE_TOP_EXPONENT << DOUBLE_FRACTION |
               fraction << (DOUBLE_FRACTION - format.fraction_bits);
    int scale = (int)MAX(exponent, 1U) - (int)low_bits_mask(format.exponent_bits - 1);
    fraction |= (uint64_t)(exponent != 0) << format.fraction_bits;
    double size = ldexp((double)fraction, scale - format.fraction_bits);
    return sign << 63 | double_to_bits(size);
}

// The host's locale may have another decimal point, so strtod is given none: 1.5e3 becomes 15e2.
bool parse_double(Arena *scratch, Str digits, double *value) {
    ArenaMark mark = arena_mark(scratch);
    Text plain = {.arena = scratch};
    int64_t scale = 0;
    bool has_point = false;
    bool is_hex = str_contains(digits, "0x");
    const char *mark_of_exponent = is_hex ? "p" : "e";
    for (; digits.length && (*digits.data | 0x20) != *mark_of_exponent;
         digits.data++, digits.length--) {
        if (*digits.data == '.' && !has_point) {
            has_point = true;
        } else {
            text_put_char(&plain, *digits.data);
            scale -= is_hex ? 4 * has_point : has_point;
        }
    }
    uint64_t exponent = 0;
    bool has_exponent =
        str_take_prefix(&digits, mark_of_exponent) || str_take_prefix(&digits, is_hex ? "P" : "E");
    bool is_negative = !str_take_prefix(&digits, "+") && str_take_prefix(&digits, "-");
    bool is_whole = !has_exponent || (str_take_number(&digits, &exponent) && !digits.length);
    int64_t bounded = (int64_t)MIN(exponent, (uint64_t)INT32_MAX);
    text_put(&plain, mark_of_exponent);
    text_put_signed(&plain, scale + (is_negative ? -bounded : bounded));
    char *end;
    *value = strtod(text_str(&plain).data, &end);
    is_whole &= end == plain.data + plain.length;
    arena_rewind(scratch, mark);
    return is_whole;
}

void text_put_scientific(Text *text, double value) {
    enum { PLACES = 6 };
    char digits[64];
    (void)snprintf(digits, sizeof digits, "%.*e", PLACES, value);
    text_put_str(text, (Str){digits, strspn(digits, "-") + 1});
    text_put_char(text, '.'); // whatever the locale has put there
    text_put(text, strrchr(digits, 'e') - PLACES);
}
