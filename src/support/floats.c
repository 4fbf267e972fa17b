// Conversions between float formats, on the bits, so that the host's rounding mode plays no part.
#include "support/floats.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { DOUBLE_FRACTION = 52, DOUBLE_BIAS = 1023, DOUBLE_TOP_EXPONENT = 0x7FF };

uint64_t float_from_double(FloatFormat format, double value) {
    uint64_t bits = double_to_bits(value);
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

double float_to_double(FloatFormat format, uint64_t bits) {
    if (format.fraction_bits == DOUBLE_FRACTION)
        return double_from_bits(bits);
    uint64_t sign = bits >> (format.exponent_bits + format.fraction_bits) & 1;
    uint64_t exponent = bits >> format.fraction_bits & low_bits_mask(format.exponent_bits);
    uint64_t fraction = bits & low_bits_mask(format.fraction_bits);
    if (exponent == low_bits_mask(format.exponent_bits))
        return double_from_bits(sign << 63 | (uint64_t)DOUBLE_TOP_EXPONENT << DOUBLE_FRACTION |
                                fraction << (DOUBLE_FRACTION - format.fraction_bits));
    int scale = (int)MAX(exponent, 1U) - (int)low_bits_mask(format.exponent_bits - 1);
    fraction |= (uint64_t)(exponent != 0) << format.fraction_bits;
    double size = ldexp((double)fraction, scale - format.fraction_bits);
    return sign ? -size : size;
}

static locale_t c_locale(Host *host) {
    locale_t locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!locale)
        host_out_of_memory(host);
    return locale;
}

bool parse_double(Arena *scratch, Str digits, double *value) {
    ArenaMark mark = arena_mark(scratch);
    const char *text = arena_copy_str(scratch, digits).data;
    char *end;
    locale_t locale = c_locale(scratch->host);
    *value = strtod_l(text, &end, locale);
    freelocale(locale);
    bool whole = digits.length && end == text + digits.length;
    arena_rewind(scratch, mark);
    return whole;
}

void text_put_double(Text *text, const char *format, int precision, double value) {
    char digits[512];
    locale_t locale = c_locale(text->arena->host);
    locale_t outer = uselocale(locale);
    (void)snprintf(digits, sizeof digits, format, precision, value);
    uselocale(outer);
    freelocale(locale);
    text_put(text, digits);
}
