// Conversion between double and the bits of each of MLIR's float types.
#include "mlir/builtin/builtin.h"

#include <math.h>

// What a narrow format does with the encodings that IEEE 754 sets apart.
typedef enum Specials {
    LIKE_IEEE,
    ALL_FINITE,
    NAN_IS_ALL_ONES,
    NAN_IS_MINUS_ZERO,
} Specials;

typedef struct Narrow {
    FloatFormat format;
    uint8_t bias, specials;
} Narrow;

static const Narrow narrow_formats[TYPE_KIND_COUNT] = {
    [TYPE_F4E2M1FN] = {{2, 1}, 1, ALL_FINITE},
    [TYPE_F6E2M3FN] = {{2, 3}, 1, ALL_FINITE},
    [TYPE_F6E3M2FN] = {{3, 2}, 3, ALL_FINITE},
    [TYPE_F8E5M2] = {{5, 2}},
    [TYPE_F8E4M3] = {{4, 3}},
    [TYPE_F8E4M3FN] = {{4, 3}, 7, NAN_IS_ALL_ONES},
    [TYPE_F8E5M2FNUZ] = {{5, 2}, 16, NAN_IS_MINUS_ZERO},
    [TYPE_F8E4M3FNUZ] = {{4, 3}, 8, NAN_IS_MINUS_ZERO},
    [TYPE_F8E4M3B11FNUZ] = {{4, 3}, 11, NAN_IS_MINUS_ZERO},
    [TYPE_F8E3M4] = {{3, 4}},
    [TYPE_F8E8M0FNU] = {{8, 0}},
    [TYPE_TF32] = {{8, 10}},
};

static Narrow narrow_format(const Type *type) {
    return type_is_float(type) ? (Narrow){.format = type_float_format(type)}
                               : narrow_formats[type->kind];
}

static uint64_t sign_bit(FloatFormat format) {
    return (uint64_t)1 << (format.exponent_bits + format.fraction_bits);
}

static uint64_t narrow_from_double(Narrow narrow, double value) {
    if (narrow.specials == LIKE_IEEE)
        return float_from_double(narrow.format, value);
    uint64_t sign = sign_bit(narrow.format);
    uint64_t largest = sign - 1 - (narrow.specials == NAN_IS_ALL_ONES);
    uint64_t magnitude = UINT64_MAX;
    if (isfinite(value)) {
        int lowest = 1 - narrow.bias, fraction_bits = narrow.format.fraction_bits;
        int exponent = value == 0 ? lowest : MAX(ilogb(value), lowest);
        // A significand that rounds up to the next power of two carries into the exponent.
        magnitude = ((uint64_t)(exponent - lowest) << fraction_bits) +
                    (uint64_t)nearbyint(ldexp(fabs(value), fraction_bits - exponent));
    }
    if (narrow.specials == NAN_IS_MINUS_ZERO && (magnitude == 0 || magnitude > largest))
        return magnitude ? sign : 0;
    return (signbit(value) ? sign : 0) | MIN(magnitude, sign - 1);
}

static double narrow_to_double(Narrow narrow, uint64_t bits) {
    if (narrow.specials == LIKE_IEEE)
        return float_to_double(narrow.format, bits);
    uint64_t sign = sign_bit(narrow.format), magnitude = bits & (sign - 1);
    if ((narrow.specials == NAN_IS_ALL_ONES && magnitude == sign - 1) ||
        (narrow.specials == NAN_IS_MINUS_ZERO && bits == sign))
        return NAN;
    int fraction_bits = narrow.format.fraction_bits;
    int exponent = MAX((int)(magnitude >> fraction_bits), 1);
    uint64_t significand = magnitude - ((uint64_t)(exponent - 1) << fraction_bits);
    double value = ldexp((double)significand, exponent - narrow.bias - fraction_bits);
    return bits & sign ? -value : value;
}

// f8E8M0FNU is a power of two, with no sign and no zero.
enum { POWER_BIAS = 127, POWER_NAN = 255 };

static uint64_t power_from_double(double value) {
    if (!isfinite(value))
        return POWER_NAN;
    int exponent = 0;
    double fraction = frexp(fabs(value), &exponent);
    exponent += POWER_BIAS - (fraction < 0.75);
    return value == 0 ? 0 : (uint64_t)MIN(MAX(exponent, 0), POWER_NAN);
}

// f80 and f128 have the same sign and exponent, in 16 bits.
enum { WIDE_BIAS = 16383, WIDE_SPECIAL = 0x7FFF, WIDE_SIGN = 0x8000 };
#define TOP_BIT ((uint64_t)1 << 63)

// The significand has its leading one in the top bit.
typedef struct Wide {
    uint64_t sign_and_exponent, significand;
} Wide;

static Wide wide_from_double(double value) {
    uint64_t sign = signbit(value) ? WIDE_SIGN : 0;
    if (!isfinite(value))
        return (Wide){sign | WIDE_SPECIAL, TOP_BIT | double_to_bits(value) << 11};
    if (value == 0)
        return (Wide){sign, 0};
    int exponent = ilogb(value);
    return (Wide){sign | (uint64_t)(exponent + WIDE_BIAS),
                  (uint64_t)ldexp(fabs(value), 63 - exponent)};
}

static double wide_to_double(Wide wide) {
    int exponent = (int)(wide.sign_and_exponent & WIDE_SPECIAL);
    double value = ldexp((double)wide.significand, exponent - WIDE_BIAS - 63);
    if (exponent == WIDE_SPECIAL)
        value = wide.significand << 1 ? NAN : INFINITY;
    return wide.sign_and_exponent & WIDE_SIGN ? -value : value;
}

void float_bits_from_double(const Type *type, double value, uint64_t words[2]) {
    words[1] = 0;
    if (type->kind == TYPE_DOUBLE || type->kind == TYPE_PPC_FP128) {
        words[0] = double_to_bits(value);
    } else if (type->kind == TYPE_X86_FP80) {
        Wide wide = wide_from_double(value);
        words[0] = wide.significand;
        words[1] = wide.sign_and_exponent;
    } else if (type->kind == TYPE_FP128) {
        Wide wide = wide_from_double(value);
        words[0] = wide.significand << 49;
        words[1] = wide.sign_and_exponent << 48 | wide.significand << 1 >> 16;
    } else if (type->kind == TYPE_F8E8M0FNU) {
        words[0] = power_from_double(value);
    } else {
        words[0] = narrow_from_double(narrow_format(type), value);
    }
}

double float_bits_to_double(const Type *type, const uint64_t *words) {
    switch (type->kind) {
    case TYPE_PPC_FP128:
        return double_from_bits(words[0]) + double_from_bits(words[1]);
    case TYPE_X86_FP80:
        return wide_to_double((Wide){words[1], words[0]});
    case TYPE_FP128: {
        // The lowest bit stands for all that were cut off, so that rounding sees them.
        uint64_t fraction = words[1] << 16 >> 1 | words[0] >> 49 | (words[0] << 15 != 0);
        return wide_to_double((Wide){words[1] >> 48, TOP_BIT | fraction});
    }
    case TYPE_F8E8M0FNU:
        return words[0] == POWER_NAN ? NAN : ldexp(1, (int)words[0] - POWER_BIAS);
    default:
        return narrow_to_double(narrow_format(type), words[0]);
    }
}

uint32_t float_precision(const Type *type) {
    switch (type->kind) {
    case TYPE_X86_FP80:
        return 64;
    case TYPE_FP128:
        return 113;
    case TYPE_PPC_FP128:
        return 106;
    default:
        return narrow_format(type).format.fraction_bits + 1U;
    }
}

Attr *attr_float(Context *ctx, Type *type, double value) {
    uint64_t words[2];
    host_use_floats(ctx->host);
    float_bits_from_double(type, value, words);
    return attr_from_bits(ctx, type, 2, words);
}
