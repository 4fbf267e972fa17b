// The tokens of MLIR text.
#include "mlir/text/parser.h"

#include "support/bigint.h"
#include "support/digits.h"

#define IS_LETTER(c) ((((c) | 0x20) >= 'a' && ((c) | 0x20) <= 'z') || (c) == '_')
#define CLASS(c)                                                                                   \
    (IS_LETTER(c)               ? STARTS_WORD | IN_WORD | IN_NAME                                  \
     : (c) >= '0' && (c) <= '9' ? IS_DIGIT | IN_WORD | IN_NAME                                     \
     : (c) == '.' || (c) == '$' ? IN_WORD | IN_NAME                                                \
     : (c) == '-'               ? IN_NAME                                                          \
                                : 0)
#define CLASSES_4(c) CLASS(c), CLASS((c) + 1), CLASS((c) + 2), CLASS((c) + 3)
#define CLASSES_16(c) CLASSES_4(c), CLASSES_4((c) + 4), CLASSES_4((c) + 8), CLASSES_4((c) + 12)
#define CLASSES_64(c)                                                                              \
    CLASSES_16(c), CLASSES_16((c) + 16), CLASSES_16((c) + 32), CLASSES_16((c) + 48)
const uint8_t byte_classes[256] = {CLASSES_64(0), CLASSES_64(64)};

void parser_open(Parser *p, Context *ctx, Str name, Str text) {
    if (!text.length)
        text = STR("");
    *p = (Parser){.ctx = ctx, .name = name, .text = text};
    p->arena = arena_open(ctx->host);
    p->end = text.data + text.length;
    str_take_prefix(&text, "\xEF\xBB\xBF");
    p->cursor = text.data;
    if (text.length > LIMIT_INPUT_BYTES)
        host_fail(ctx->host, NULL, "the text is longer than the limit of %d bytes",
                  LIMIT_INPUT_BYTES);
    parser_skip_space(p);
}

void parser_close(Parser *p) {
    if (p->cursor != p->end)
        parser_expected(p, "the end of the text");
    arena_close(p->arena);
}

void parser_fail_at(Parser *p, const char *where, const char *format, ...) {
    Place place = place_in_text(p->name, p->text, (size_t)(where - p->text.data));
    place.location =
        attr_file_location(p->ctx, attr_string(p->ctx, p->name), place.line, place.column);
    va_list arguments;
    va_start(arguments, format);
    host_report_list(p->ctx->host, SEVERITY_ERROR, &place, format, arguments);
    va_end(arguments);
    host_unwind(p->ctx->host);
}

void parser_expected(Parser *p, const char *what) {
    unsigned char next = (unsigned char)parser_peek(p);
    if (p->cursor == p->end)
        parser_fail(p, "expected %s, but the text ends", what);
    if (next < ' ' || next > '~')
        parser_fail(p, "expected %s, but found the byte 0x%02X", what, next);
    Str found = {p->cursor, 1};
    while (is_word_character(parser_peek_at(p, found.length)))
        found.length++;
    parser_fail(p, "expected %s, but found '%.*s'", what, STR_ARG(found));
}

void parser_enter(Parser *p) {
    if (++p->depth > LIMIT_NESTING)
        parser_fail(p, "this is nested deeper than the limit of %d", LIMIT_NESTING);
}

void parser_skip_space(Parser *p) {
    const char *at = p->cursor;
    while (at < p->end) {
        if (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r')
            at++;
        else if (*at == '/' && p->end - at > 1 && at[1] == '/')
            at = end_of_line(at, p->end);
        else
            break;
    }
    p->cursor = at;
}

// The length of `text` if it is next, or else 0.
static size_t match(const Parser *p, const char *text) {
    size_t length = 0;
    for (; text[length]; length++)
        if (parser_peek_at(p, length) != text[length])
            return 0;
    return length;
}

bool parser_take_text(Parser *p, const char *punctuation) {
    size_t length = match(p, punctuation);
    if (length)
        parser_advance(p, length);
    return length;
}

bool parser_take_keyword(Parser *p, const char *keyword) {
    size_t length = match(p, keyword);
    if (!length || is_word_character(parser_peek_at(p, length)))
        return false;
    parser_advance(p, length);
    return true;
}

static _Noreturn void expected_token(Parser *p, const char *token) {
    parser_expected(p, arena_format(p->arena, "'%s'", token).data);
}

void parser_expect(Parser *p, char punctuation) {
    if (!parser_take(p, punctuation))
        expected_token(p, (char[]){punctuation, '\0'});
}

void parser_expect_text(Parser *p, const char *punctuation) {
    if (!parser_take_text(p, punctuation))
        expected_token(p, punctuation);
}

void parser_expect_keyword(Parser *p, const char *keyword) {
    if (!parser_take_keyword(p, keyword))
        expected_token(p, keyword);
}

bool parser_next_item(Parser *p, char closer, bool first) {
    if (parser_take(p, closer))
        return false;
    if (!first && !parser_take(p, ','))
        parser_expected(p, arena_format(p->arena, "',' or '%c'", closer).data);
    return true;
}

Str parser_peek_word(const Parser *p) {
    const char *at = p->cursor;
    if (is_word_start(parser_peek(p)))
        while (at < p->end && is_word_character(*at))
            at++;
    return (Str){p->cursor, (size_t)(at - p->cursor)};
}

Str parse_word(Parser *p) {
    Str word = parser_peek_word(p);
    if (!word.length)
        parser_expected(p, "a word");
    parser_advance(p, word.length);
    return word;
}

Str parse_suffix_name(Parser *p, char sigil) {
    if (parser_peek(p) != sigil)
        parser_expected(p, arena_format(p->arena, "a name that starts with '%c'", sigil).data);
    Str name = suffix_name_at(p->cursor + 1, p->end);
    if (!name.length)
        parser_fail(p, "expected a name after '%c'", sigil);
    parser_advance(p, 1 + name.length);
    return name;
}

// The closing quote of the string that opens at `quote`.
static const char *find_string_end(Parser *p, const char *quote) {
    for (const char *at = quote + 1; at < p->end && *at != '\n'; at++) {
        if (*at == '"')
            return at;
        if (*at == '\\' && p->end - at > 1)
            at++;
    }
    parser_fail_at(p, quote, "this string has no closing quote");
}

static Str unescape(Parser *p, const char *at, const char *end) {
    char *bytes = arena_alloc_raw(p->arena, (size_t)(end - at));
    size_t length = 0;
    for (; at < end; at++) {
        char c = *at;
        if (c == '\\' && end - at > 2 && hex_digit(at[1]) >= 0 && hex_digit(at[2]) >= 0) {
            c = (char)(hex_digit(at[1]) * 16 + hex_digit(at[2]));
            at += 2;
        } else if (c == '\\') {
            c = *++at;
            if (c == 'n' || c == 't')
                c = c == 'n' ? '\n' : '\t';
            else if (c != '"' && c != '\\')
                parser_fail_at(p, at - 1, "unknown escape in a string");
        }
        bytes[length++] = c;
    }
    return (Str){bytes, length};
}

Str parse_string(Parser *p) {
    if (parser_peek(p) != '"')
        parser_expected(p, "a string");
    const char *start = p->cursor + 1;
    const char *end = find_string_end(p, p->cursor);
    Str raw = {start, (size_t)(end - start)};
    parser_advance(p, raw.length + 2);
    return memchr(raw.data, '\\', raw.length) ? unescape(p, start, end) : raw;
}

Str parse_word_or_string(Parser *p) {
    return parser_peek(p) == '"' ? parse_string(p) : parse_word(p);
}

Str parse_symbol_name(Parser *p) {
    if (parser_peek(p) != '@')
        parser_expected(p, "a symbol's name, such as @main");
    p->cursor++;
    return parse_word_or_string(p);
}

Str parse_balanced(Parser *p) {
    const char *start = p->cursor;
    size_t open = 0;
    for (const char *at = start; at < p->end; at++) {
        char next = at + 1 < p->end ? at[1] : '\0';
        // Angle brackets count only around the whole, since inside they may be operators.
        bool angles = *start == '<';
        if (*at == '"')
            at = find_string_end(p, at);
        else if (*at == '/' && next == '/' && !angles)
            at = end_of_line(at, p->end) - 1;
        else if ((*at == '-' && next == '>') || ((*at == '>' || *at == '<') && next == '='))
            at++;
        else if (*at == '(' || *at == '[' || *at == '{' || (*at == '<' && angles))
            open++;
        else if (*at == ')' || *at == ']' || *at == '}' || (*at == '>' && angles))
            open--;
        if (open == 0 || open == SIZE_MAX) {
            parser_advance(p, (size_t)(at + 1 - start));
            return (Str){start, (size_t)(at + 1 - start)};
        }
    }
    parser_fail(p, "this bracket is never closed");
}

static size_t skip_digits(const Parser *p, size_t distance) {
    while (is_digit(parser_peek_at(p, distance)))
        distance++;
    return distance;
}

static size_t skip_fraction(const Parser *p, size_t point) {
    size_t length = skip_digits(p, point + 1);
    if ((parser_peek_at(p, length) | 0x20) != 'e')
        return length;
    char sign = parser_peek_at(p, length + 1);
    size_t exponent = length + 1 + (sign == '+' || sign == '-');
    return is_digit(parser_peek_at(p, exponent)) ? skip_digits(p, exponent) : length;
}

NumberToken parse_number(Parser *p) {
    NumberToken number = {.start = p->cursor};
    number.is_negative = parser_take(p, '-');
    if (!is_digit(parser_peek(p)))
        parser_expected(p, "a number");
    size_t length = 0;
    number.is_hex = match(p, "0x") && hex_digit(parser_peek_at(p, 2)) >= 0;
    if (number.is_hex) {
        p->cursor += 2;
        while (hex_digit(parser_peek_at(p, length)) >= 0)
            length++;
    } else {
        length = skip_digits(p, 0);
        number.is_float = parser_peek_at(p, length) == '.';
        if (number.is_float)
            length = skip_fraction(p, length);
    }
    number.digits = (Str){p->cursor, length};
    parser_advance(p, length);
    return number;
}

static uint64_t magnitude(Parser *p, NumberToken number, uint64_t limit) {
    uint64_t value = 0;
    if (number.is_float)
        parser_fail_at(p, number.start, "expected an integer");
    if (!bigint_parse(&value, 1, number.digits, number.is_hex ? 16 : 10) || value > limit)
        parser_fail_at(p, number.start, "this number is out of range");
    return value;
}

uint64_t parse_unsigned(Parser *p, uint64_t limit) {
    NumberToken number = parse_number(p);
    return magnitude(p, number, number.is_negative ? 0 : limit);
}

int64_t parse_signed(Parser *p) {
    NumberToken number = parse_number(p);
    uint64_t value = magnitude(p, number, (uint64_t)INT64_MAX + number.is_negative);
    return (int64_t)(number.is_negative ? 0 - value : value);
}

uint64_t parse_dimension(Parser *p) {
    NumberToken number = {.start = p->cursor, .digits = {p->cursor, skip_digits(p, 0)}};
    if (!number.digits.length)
        parser_expected(p, "a size");
    parser_advance(p, number.digits.length);
    return magnitude(p, number, INT64_MAX);
}
