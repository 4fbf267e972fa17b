// Writes integers and floats, alone and in dense arrays and dense elements, digit for digit as
// MLIR.
#include "mlir/text/builtin_text.h"

#include "support/bigint.h"

#include <math.h>

enum { SHORT_DIGITS = 6, MOST_PADDING = 3, MOST_LISTED_ELEMENTS = 100 };
static const char hex_digits[] = "0123456789ABCDEF";

// ---- Floats

// digits * 10^exponent
typedef struct Decimal {
    char *digits;
    int count, exponent;
    uint32_t bits; // of the digits as an integer
} Decimal;

static Decimal exact_decimal(Arena *arena, double magnitude) {
    enum { WORDS = 42 }; // holds 2^53 * 5^1074
    int exponent = 0;
    uint64_t words[WORDS] = {(uint64_t)ldexp(frexp(magnitude, &exponent), 53)};
    int zeros = __builtin_ctzll(words[0]);
    words[0] >>= zeros;
    exponent += zeros - 53;
    uint32_t count = 1;
    for (int left = exponent < 0 ? -exponent : exponent; left; left--) {
        words[count] = bigint_multiply_add(words, count, exponent < 0 ? 5 : 2, 0);
        count += words[count] != 0;
    }
    Text text = {.arena = arena};
    bigint_print(&text, words, (uint64_t)count * 64, false);
    return (Decimal){text.data, (int)text.length, MIN(exponent, 0),
                     (count - 1) * 64 + floor_log2(words[count - 1]) + 1};
}

// 59/196 is a little under log10(2).
static int digits_in_bits(int bits) {
    return bits * 59 / 196;
}

// LLVM first cuts off the digits that the bit count shows to be spare, then rounds half up.
static Decimal round_decimal(Arena *arena, Decimal exact, int precision) {
    int spare_bits = (int)exact.bits - (precision * 196 + 58) / 59;
    int known = exact.count - digits_in_bits(MAX(spare_bits, 0));
    Decimal d = {.count = MIN(known, precision)};
    d.digits = arena_copy(arena, exact.digits, (size_t)d.count);
    bool rounds_up = known > precision && exact.digits[precision] >= '5';
    while (d.count && d.digits[d.count - 1] == (rounds_up ? '9' : '0'))
        d.count--;
    d.exponent = exact.exponent + exact.count - d.count;
    if (!d.count)
        d.digits[d.count++] = '0';
    if (rounds_up)
        d.digits[d.count - 1]++;
    return d;
}

static void put_zeros(Text *text, int count) {
    memset(text_extend(text, (size_t)count), '0', (size_t)count);
}

static void put_short_form(Text *text, Decimal d) {
    text_format(text, "%c.%.*s", d.digits[0], d.count - 1, d.digits + 1);
    put_zeros(text, SHORT_DIGITS + 1 - d.count);
    text_format(text, "e%+03d", d.exponent + d.count - 1);
}

// False if it would have no point, and so be taken for an integer.
static bool put_long_form(Text *text, Decimal d, int precision) {
    int whole = d.exponent + d.count;
    if (d.exponent > MOST_PADDING || whole > precision || 1 - whole > MOST_PADDING) {
        text_format(text, "%c.%.*s%sE%+d", d.digits[0], d.count - 1, d.digits + 1,
                    d.count == 1 ? "0" : "", whole - 1);
    } else if (d.exponent >= 0) {
        return false;
    } else if (whole > 0) {
        text_format(text, "%.*s.%.*s", whole, d.digits, -d.exponent, d.digits + whole);
    } else {
        text_put(text, "0.");
        put_zeros(text, -whole);
        text_put_str(text, (Str){d.digits, (size_t)d.count});
    }
    return true;
}

static bool has_bits(const Type *type, double value, const uint64_t *words) {
    uint64_t bits[2];
    float_bits_from_double(type, value, bits);
    return bits[0] == words[0] && (type_number_bits(type) <= 64 || bits[1] == words[1]);
}

// Floats are read by way of a double, so only what a double holds can be written in decimal.
static bool put_decimal(Text *text, const Type *type, const uint64_t *words) {
    double value = float_bits_to_double(type, words), read_back;
    if (!isfinite(value) || !has_bits(type, value, words))
        return false;
    text_put(text, signbit(value) ? "-" : "");
    if (value == 0) {
        text_put(text, "0.000000e+00");
        return true;
    }
    size_t start = text->length;
    Decimal exact = exact_decimal(text->arena, fabs(value));
    int precision = 2 + digits_in_bits((int)float_precision(type));
    Decimal full = round_decimal(text->arena, exact, precision);
    put_short_form(text, round_decimal(text->arena, exact, SHORT_DIGITS));
    Str digits = {text->data + start, text->length - start};
    if ((type_number_bits(type) <= 64 || full.count <= SHORT_DIGITS) &&
        parse_double(text->arena, digits, &read_back) &&
        has_bits(type, copysign(read_back, value), words))
        return true;
    text->length = start;
    return put_long_form(text, full, precision);
}

static bool print_float(Printer *p, const Type *type, const uint64_t *words) {
    ArenaMark mark = arena_mark(&p->ctx->scratch);
    Text text = {.arena = &p->ctx->scratch};
    host_use_floats(p->ctx->host);
    bool is_decimal = put_decimal(&text, type, words);
    if (is_decimal)
        text_put_str(&p->out, text_str(&text));
    else if (type_number_bits(type) > 64 && words[1])
        text_format(&p->out, "0x%jX%016jX", (uintmax_t)words[1], (uintmax_t)words[0]);
    else
        text_format(&p->out, "0x%jX", (uintmax_t)words[0]);
    arena_rewind(&p->ctx->scratch, mark);
    return is_decimal;
}

// ---- Any number

static bool print_bits(Printer *p, const Type *type, const uint64_t *words) {
    if (type_is_mlir_float(type))
        return print_float(p, type, words);
    uint32_t bits = type_number_bits(type);
    bool is_signed = !(type->flags & TYPE_IS_UNSIGNED);
    if (bits == 1 && type_is_signless(type))
        print_text(p, words[0] & 1 ? "true" : "false");
    else if (bits > 64)
        bigint_print(&p->out, words, bits, is_signed);
    else if (is_signed)
        text_put_signed(&p->out, sign_extend(words[0], bits));
    else
        text_put_unsigned(&p->out, words[0] & low_bits_mask(bits));
    return true;
}

bool print_number(Printer *p, const Attr *number) {
    return print_bits(p, number->type, const_words(number));
}

// ---- Lists

static void print_element(Printer *p, Type *type, const char *bytes) {
    uint64_t words[2] = {0};
    uint32_t size = dense_element_size(type);
    if (type->kind == TYPE_COMPLEX) {
        print_char(p, '(');
        print_element(p, type->element, bytes);
        print_char(p, ',');
        print_element(p, type->element, bytes + size / 2);
        print_char(p, ')');
    } else if (size > sizeof words) {
        print_number(p, attr_from_element(p->ctx, type, bytes));
    } else {
        print_bits(p, type, memcpy(words, bytes, size));
    }
}

void print_dense_array(Printer *p, const Attr *array) {
    Type *type = dense_array_type(p->ctx, array);
    size_t size = dense_element_size(type);
    print_text(p, "array<");
    print_type(p, type);
    for (uint32_t i = 0, count = dense_array_count(array); i < count; i++) {
        print_text(p, i ? ", " : ": ");
        print_element(p, type, array->bytes + i * size);
    }
    print_char(p, '>');
}

static void print_dense_element(Printer *p, const Attr *dense, uint64_t position) {
    if (dense->code == ATTR_DENSE_STRINGS)
        print_string(p, attr_str(dense->items[position]));
    else
        print_element(p, dense->type->element, dense_element_bytes(dense, position));
}

// One for each list that starts at this position, and so for each that ends before it.
static void print_brackets(Printer *p, const Shaped *shaped, uint64_t position, char bracket) {
    for (uint32_t dim = shaped->rank; dim-- && position % (uint64_t)shaped->sizes[dim] == 0;) {
        position /= (uint64_t)shaped->sizes[dim];
        print_char(p, bracket);
    }
}

void print_hex_bytes(Printer *p, Str bytes) {
    char *digits = text_extend(&p->out, 2 * bytes.length);
    for (size_t i = 0; i < bytes.length; i++) {
        *digits++ = hex_digits[(uint8_t)bytes.data[i] >> 4];
        *digits++ = hex_digits[bytes.data[i] & 15];
    }
}

void print_dense_elements(Printer *p, const Attr *dense) {
    Shaped shaped = type_as_shaped(dense->type);
    uint64_t count = (uint64_t)shaped_element_count(dense->type);
    bool is_splat = dense_is_splat(dense);
    if (!is_splat && p->flags.elides_elements && count > p->flags.element_limit) {
        print_text(p, "dense_resource<__elided__>");
        return;
    }
    print_text(p, "dense<");
    if (is_splat) {
        print_dense_element(p, dense, 0);
    } else if (count > MOST_LISTED_ELEMENTS && dense->code == ATTR_DENSE) {
        print_text(p, "\"0x");
        print_hex_bytes(p, dense_raw_bytes(p->ctx, dense));
        print_char(p, '"');
    } else {
        for (uint64_t i = 0; i < count; i++) {
            print_text(p, i ? ", " : "");
            print_brackets(p, &shaped, i, '[');
            print_dense_element(p, dense, i);
            print_brackets(p, &shaped, i + 1, ']');
        }
    }
    print_char(p, '>');
}
