// Parses floating-point literals, in the syntax of LLVM 23 and of those before it.
#include "llvm/text/parser.h"

#include "support/bigint.h"

#include <math.h>

enum { WIDE_BIAS = 16383, WIDE_MAX_EXPONENT = 0x7FFF };

static bool parse_hex(Str digits, uint64_t words[2]) {
    for (size_t i = 0; i < digits.length; i++)
        if (!digits.data[i] || !strchr("0123456789abcdefABCDEF", digits.data[i]))
            return false;
    return digits.length && bigint_parse(words, 2, digits, 16);
}

static bool fits(const uint64_t words[2], uint32_t bits) {
    return bits >= 128 || !(bigint_extract(words, 2, bits) | bigint_extract(words, 2, bits + 64));
}

// Exact for the types that are wider than double.
static Attr *from_double_bits(Parser *p, Type *type, uint64_t bits) {
    if (type_scalar_bits(type) <= 64)
        return const_int(p->ctx, type,
                         float_from_double_bits(type_float_format(type_scalar(type)), bits));
    double value = double_from_bits(bits);
    if (type->kind == TYPE_PPC_FP128)
        return const_bits(p->ctx, type, 1, &bits);
    // The significand has its leading one in the top bit.
    int exponent = WIDE_MAX_EXPONENT;
    uint64_t significand = (uint64_t)1 << 63 | bits << 11;
    if (isfinite(value)) {
        significand = (uint64_t)ldexp(frexp(fabs(value), &exponent), 64);
        exponent = significand ? exponent - 1 + WIDE_BIAS : 0;
    }
    uint64_t head = bits >> 63 << 15 | (uint64_t)exponent;
    if (type->kind == TYPE_X86_FP80)
        return const_bits(p->ctx, type, LIST(uint64_t, significand, head));
    return const_bits(p->ctx, type,
                      LIST(uint64_t, significand << 49, head << 48 | significand << 1 >> 16));
}

static Attr *from_double(Parser *p, Type *type, double value) {
    return from_double_bits(p, type, double_to_bits(value));
}

// 0x and the bits of a double, or 0x, a letter for the type, and its bits.
static Attr *from_old_hex(Parser *p, Type *type, Str digits) {
    static const char letters[] = {[TYPE_HALF] = 'H',
                                   [TYPE_BFLOAT] = 'R',
                                   [TYPE_X86_FP80] = 'K',
                                   [TYPE_FP128] = 'L',
                                   [TYPE_PPC_FP128] = 'M'};
    uint64_t words[2] = {0};
    if (parse_hex(digits, words))
        return words[1] ? NULL : from_double_bits(p, type, words[0]);
    if (!digits.length || digits.data[0] != letters[type->kind] ||
        !parse_hex((Str){digits.data + 1, digits.length - 1}, words) ||
        !fits(words, type_scalar_bits(type)))
        return NULL;
    if (type_scalar_bits(type) == 128) // the low word is written first
        return const_bits(p->ctx, type, LIST(uint64_t, words[1], words[0]));
    return const_bits(p->ctx, type, 2, words);
}

// After nan or snan: the payload, in parentheses.
static Attr *from_nan(Parser *p, Type *type, double sign, bool quiet) {
    uint64_t words[2] = {0};
    ll_expect(p, '(');
    Str digits = p->token.text;
    if (p->token.kind != TOKEN_FLOAT || !str_take_prefix(&digits, "0x") ||
        !parse_hex(digits, words))
        ll_expected(p, "a payload in hexadecimal");
    ll_next(p);
    ll_expect(p, ')');
    Attr *base = from_double(p, type, copysign(quiet ? NAN : INFINITY, sign));
    uint32_t count = bigint_word_count(type_scalar_bits(type));
    for (uint32_t i = 0; i < count; i++)
        words[i] |= const_words(base)[i];
    return fits(words, type_scalar_bits(type)) ? const_bits(p->ctx, type, count, words) : NULL;
}

static Attr *from_decimal(Parser *p, Type *type, const Token *at) {
    double value;
    if (!memchr(at->text.data, '.', at->text.length) || !parse_double(p->r.arena, at->text, &value))
        return NULL;
    // A number that was rounded to a double would hardly end in so many zero bits.
    if (type_scalar_bits(type) > 64 && double_to_bits(value) & 0xFFFF)
        ll_fail(p, at, "Spry cannot round a decimal to '%s'" NOTE "write it in hexadecimal",
                type_text(p->ctx, type));
    return from_double(p, type, value);
}

static Attr *from_token(Parser *p, Type *type, const Token *at) {
    Str text = at->text;
    uint64_t words[2] = {0};
    if (str_take_prefix(&text, "f0x"))
        return parse_hex(text, words) && fits(words, type_scalar_bits(type))
                   ? const_bits(p->ctx, type, bigint_word_count(type_scalar_bits(type)), words)
                   : NULL;
    if (!str_contains(text, ".") && str_take_prefix(&text, "0x"))
        return from_old_hex(p, type, text);
    double sign = text.data[0] == '-' ? -1 : 1;
    text = (Str){text.data + 1, text.length - 1};
    if (str_is(text, "inf") || str_is(text, "qnan"))
        return from_double(p, type, copysign(text.data[0] == 'i' ? INFINITY : NAN, sign));
    if (str_is(text, "nan") || str_is(text, "snan"))
        return from_nan(p, type, sign, text.data[0] == 'n');
    return from_decimal(p, type, at);
}

Attr *ll_float(Parser *p, Type *type) {
    Token at = p->token;
    if (!type_is_float(type))
        ll_fail(p, &at, "a floating-point constant cannot be of type '%s'",
                type_text(p->ctx, type));
    ll_next(p);
    Attr *constant = from_token(p, type, &at);
    if (!constant)
        ll_fail(p, &at, "'%.*s' is not a constant of type '%s'", STR_ARG(at.text),
                type_text(p->ctx, type));
    return constant;
}
