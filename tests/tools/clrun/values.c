// Reads, compares and prints the numbers in a kernel's arguments.
#include "clrun.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t half_bits(double value) {
    uint64_t sign = signbit(value) ? 0x8000 : 0;
    if (isnan(value))
        return sign | 0x7e00;
    if (fabs(value) >= 65520)
        return sign | 0x7c00;
    int exponent = fabs(value) < 0x1p-14 ? -14 : ilogb(value);
    return sign | (uint64_t)((exponent + 14) * 1024 + rint(ldexp(fabs(value), 10 - exponent)));
}

static double half_value(uint64_t bits) {
    int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
    double size = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    if (exponent == 31)
        size = fraction ? NAN : INFINITY;
    return bits & 0x8000 ? -size : size;
}

static uint64_t float_bits(Scalar type, double value) {
    float single = (float)value;
    uint64_t bits = 0;
    memcpy(&bits, type.size == 4 ? (void *)&single : (void *)&value, type.size);
    return type.size == 2 ? half_bits(value) : bits;
}

static double float_value(Scalar type, uint64_t bits) {
    float single;
    double value;
    memcpy(&single, &bits, sizeof single);
    memcpy(&value, &bits, sizeof value);
    return type.size == 2 ? half_value(bits) : type.size == 4 ? single : value;
}

static int64_t signed_value(Scalar type, uint64_t bits) {
    size_t spare = 64 - 8 * type.size;
    return (int64_t)(bits << spare) >> spare;
}

// An integer may be written signed or unsigned, whatever its type.
static uint64_t parse_bits(Scalar type, const char *text) {
    char *end;
    uint64_t bits = type.kind == 'f' ? float_bits(type, strtod(text, &end))
                                     : strtoull(text, &end, strchr(text, 'x') ? 16 : 10);
    uint64_t kept = bits & UINT64_MAX >> (64 - 8 * type.size);
    if (end == text || *end || (kept != bits && signed_value(type, bits) != (int64_t)bits))
        fail("'%s' is not a value of type %c%zu", text, type.kind, 8 * type.size);
    return kept;
}

static uint64_t element(const Argument *argument, size_t index) {
    uint64_t bits = 0;
    memcpy(&bits, argument->bytes + index * argument->type.size, argument->type.size);
    return bits;
}

static void fill(Argument *argument, char *values) {
    Scalar type = argument->type;
    bool counts = strcmp(values, "iota") == 0;
    for (size_t i = 0; i < argument->count && values && *values; i++) {
        uint64_t bits = !counts            ? parse_bits(type, strsep(&values, ","))
                        : type.kind == 'f' ? float_bits(type, (double)i + 1)
                                           : i + 1;
        memcpy(argument->bytes + i * type.size, &bits, type.size);
    }
    if (!counts && values && *values)
        fail("more values than elements, from '%s'", values);
}

// What follows an image's width and its 'x'.
static char *parse_shape(Argument *image, char *rest) {
    image->passing = AS_IMAGE;
    image->height = strtoul(rest, &rest, 10);
    if (*rest == 'x')
        image->depth = strtoul(rest + 1, &rest, 10);
    else if (*rest == '*')
        image->layers = strtoul(rest + 1, &rest, 10);
    size_t slices = image->depth + image->layers;
    image->count *= 4 * (image->height ? image->height : 1) * (slices ? slices : 1);
    return rest;
}

// TYPE=V,V or TYPE[N] or TYPE[WxH] or local[BYTES] or sampler=BITS; a buffer or image may end in
// =V,V or =iota.
void parse_argument(Argument *argument, char *text) {
    *argument = (Argument){.type = {'u', 1}, .count = 1};
    char *rest = text + 1;
    if (strncmp(text, "local[", 6) == 0) {
        argument->passing = AS_LOCAL;
        argument->count = strtoul(text + 6, NULL, 10);
        return;
    }
    if (strncmp(text, "sampler=", 8) == 0) {
        argument->passing = AS_SAMPLER;
        argument->count = strtoul(text + 8, NULL, 0);
        return;
    }
    size_t bits = strtoul(rest, &rest, 10);
    if (!strchr("uifx", *text) || (bits != 8 && bits != 16 && bits != 32 && bits != 64))
        fail("'%s' does not start with a type such as u32, i8, x64 or f32", text);
    argument->type = (Scalar){*text, bits / 8};
    if (*rest == '[') {
        argument->passing = AS_BUFFER;
        argument->count = argument->width = strtoul(rest + 1, &rest, 10);
        if (*rest == 'x')
            rest = parse_shape(argument, rest + 1);
        rest += *rest == ']';
    } else {
        for (const char *c = rest; *c; c++)
            argument->count += *c == ',';
    }
    if ((*rest && *rest != '=') || !argument->count)
        fail("cannot read the argument '%s'", text);
    argument->bytes = calloc(argument->count, argument->type.size);
    if (!argument->bytes)
        fail("out of memory");
    fill(argument, rest + (*rest == '='));
}

bool element_matches(const Argument *argument, size_t index, const char *expected) {
    Scalar type = argument->type;
    uint64_t bits = element(argument, index);
    if (strcmp(expected, "_") == 0)
        return true;
    if (type.kind == 'f' && strcmp(expected, "nan") == 0)
        return isnan(float_value(type, bits));
    if (type.kind == 'f' && *expected == '~') {
        double wanted = float_value(type, parse_bits(type, expected + 1));
        double tolerance = (type.size == 2 ? 1e-2 : 1e-4) * (wanted == 0 ? 1 : fabs(wanted));
        return fabs(float_value(type, bits) - wanted) <= tolerance;
    }
    return bits == parse_bits(type, expected);
}

const char *element_text(const Argument *argument, size_t index) {
    static char text[40];
    Scalar type = argument->type;
    uint64_t bits = element(argument, index);
    if (type.kind == 'f')
        snprintf(text, sizeof text, "%.*g", type.size == 8 ? 17 : 9, float_value(type, bits));
    else if (type.kind == 'i')
        snprintf(text, sizeof text, "%" PRId64, signed_value(type, bits));
    else
        snprintf(text, sizeof text, type.kind == 'x' ? "0x%" PRIx64 : "%" PRIu64, bits);
    return text;
}
