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
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *room = text_extend(text, length);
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
