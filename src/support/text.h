// A growing string in an arena. Start one as (Text){.arena = arena}.
#pragma once

#include "support/arena.h"

typedef struct Text {
    Arena *arena;
    char *data;
    size_t length, capacity;
} Text;

void text_grow(Text *text, size_t extra);

// Adds `size` bytes for the caller to fill.
static inline char *text_extend(Text *text, size_t size) {
    if (UNLIKELY(size >= text->capacity - text->length))
        text_grow(text, size);
    text->length += size;
    return text->data + text->length - size;
}

static inline void text_put_str(Text *text, Str s) {
    copy_bytes(text_extend(text, s.length), s.data, s.length);
}

static inline void text_put(Text *text, const char *s) {
    text_put_str(text, str_from(s));
}

static inline void text_put_char(Text *text, char c) {
    *text_extend(text, 1) = c;
}

void text_put_unsigned(Text *text, uint64_t number);
void text_put_signed(Text *text, int64_t number);
// Not for floats, whose form depends on the locale: see floats.h.
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2);
// In double quotes, with \XX for quotes, backslashes and all but printable ASCII, as LLVM does.
void text_put_quoted(Text *text, Str s);
// How many bytes at the start are well-formed UTF-8.
size_t utf8_prefix_length(Str s);
// The contents so far, followed by a NUL.
Str text_str(Text *text);
