// Appending to a growing string.
#include "support/text.h"

#include <stdio.h>

void text_grow(Text *text, size_t extra) {
    size_t capacity = MAX(2 * text->capacity, text->length + extra + 64);
    text->data = arena_grow(text->arena, text->data, text->capacity, capacity);
    text->capacity = capacity;
}

void text_put_unsigned(Text *text, uint64_t number) {
    char digits[20];
    size_t start = sizeof digits;
    do {
        digits[--start] = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    text_put_str(text, (Str){digits + start, sizeof digits - start});
}

void text_put_signed(Text *text, int64_t number) {
    if (number < 0)
        text_put_char(text, '-');
    text_put_unsigned(text, number < 0 ? 0 - (uint64_t)number : (uint64_t)number);
}

void text_format(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t spare = text->capacity - text->length;
    size_t length =
        (size_t)vsnprintf(spare ? text->data + text->length : NULL, spare, format, arguments);
    va_end(arguments);
    char *room = text_extend(text, length);
    if (length < spare)
        return;
    va_start(arguments, format);
    (void)vsnprintf(room, length + 1, format, arguments);
    va_end(arguments);
}

void text_put_quoted(Text *text, Str s) {
    static const char hex[] = "0123456789ABCDEF";
    text_put_char(text, '"');
    for (size_t i = 0; i < s.length; i++) {
        unsigned char c = (unsigned char)s.data[i];
        if (c >= ' ' && c <= '~' && c != '"' && c != '\\')
            text_put_char(text, (char)c);
        else
            text_put_str(text, (Str){(char[]){'\\', hex[c >> 4], hex[c & 15]}, 3});
    }
    text_put_char(text, '"');
}

Str text_str(Text *text) {
    *text_extend(text, 0) = '\0';
    return (Str){text->data, text->length};
}

// The length of the character of several bytes at `c`, or 0 if it is ill-formed.
static size_t utf8_sequence_length(const uint8_t *c, size_t available) {
    static const uint32_t smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    size_t length = 0;
    while (*c << length & 0x80)
        length++;
    if (length < 2 || length > 4 || length > available)
        return 0;
    uint32_t code = *c & 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((c[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (c[i] & 0x3F);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < smallest[length] || code > 0x10FFFF || is_surrogate ? 0 : length;
}

size_t utf8_prefix_length(Str s) {
    size_t at = 0;
    for (size_t step = 1; at < s.length && step; at += step) {
        const uint8_t *c = (const uint8_t *)s.data + at;
        step = *c < 0x80 ? 1 : utf8_sequence_length(c, s.length - at);
    }
    return at;
}
