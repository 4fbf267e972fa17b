// What every file needs: fixed-width types, small macros and the borrowed string.
#pragma once

#include "support/platform.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define FORCE_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define PRINTF_LIKE(format_index)                                                                  \
    __attribute__((format(PRINTF_STYLE, format_index, (format_index) + 1)))

// Passes its arguments as a count and an array: f(LIST(Type *, a, b)).
#define LIST(T, ...) (uint32_t)(sizeof((T[]){__VA_ARGS__}) / sizeof(T)), ((T[]){__VA_ARGS__})

// Bytes that someone else owns. They need not end in a NUL.
typedef struct Str {
    const char *data;
    size_t length;
} Str;

#define STR(literal) ((Str){"" literal, sizeof(literal) - 1})
// The arguments for "%.*s". Messages show at most this much of a user's name.
#define STR_ARG(s) (int)MIN((s).length, (size_t)300), ((s).data ? (s).data : "")

enum { CACHE_LINE = 64 };

// Without the assembly, GCC drops calls to a function that does nothing else.
static inline void prefetch(const void *address) {
    __builtin_prefetch(address);
    __asm__ volatile("");
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline Str str_from(const char *text) {
    return (Str){text, strlen(text)};
}

static inline bool str_equal(Str a, Str b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

static inline bool str_is(Str s, const char *text) {
    return str_equal(s, str_from(text));
}

static inline int str_compare(Str a, Str b) {
    size_t shared = MIN(a.length, b.length);
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

static inline bool str_starts_with(Str s, const char *prefix) {
    size_t length = strlen(prefix);
    return s.length >= length && str_equal((Str){s.data, length}, (Str){prefix, length});
}

static inline bool str_ends_with(Str s, const char *suffix) {
    size_t length = strlen(suffix);
    return s.length >= length && str_is((Str){s.data + s.length - length, length}, suffix);
}

// Removes the prefix if it is there, and says whether it was.
static inline bool str_take_prefix(Str *s, const char *prefix) {
    if (!str_starts_with(*s, prefix))
        return false;
    *s = (Str){s->data + strlen(prefix), s->length - strlen(prefix)};
    return true;
}

static inline bool str_take_suffix(Str *s, const char *suffix) {
    if (!str_ends_with(*s, suffix))
        return false;
    s->length -= strlen(suffix);
    return true;
}

// Removes a leading decimal number, which saturates. False if there is no digit.
static inline bool str_take_number(Str *s, uint64_t *number) {
    size_t before = s->length;
    for (*number = 0; s->length && *s->data >= '0' && *s->data <= '9'; s->data++, s->length--) {
        uint64_t digit = (uint64_t)(*s->data - '0');
        *number = *number > (UINT64_MAX - digit) / 10 ? UINT64_MAX : *number * 10 + digit;
    }
    return s->length != before;
}

// Removes and returns all that stands before the next separator, which is dropped.
static inline Str str_take_until(Str *s, char separator) {
    const char *end = s->length ? memchr(s->data, separator, s->length) : NULL;
    Str head = {s->data, end ? (size_t)(end - s->data) : s->length};
    *s = end ? (Str){end + 1, s->length - head.length - 1} : (Str){"", 0};
    return head;
}

static inline const char *end_of_line(const char *from, const char *end) {
    while (from < end && *from != '\n' && *from != '\r')
        from++;
    return from;
}

static inline bool str_contains(Str s, const char *part) {
    return s.length && memmem(s.data, s.length, part, strlen(part)) != NULL;
}

// memcpy that accepts a null pointer beside a size of zero.
static inline void copy_bytes(void *to, const void *from, size_t size) {
    if (size)
        memcpy(to, from, size);
}

static inline bool is_power_of_two(uint64_t n) {
    return n && !(n & (n - 1));
}

// `n` must not be zero.
static inline unsigned floor_log2(uint64_t n) {
    return 63U - (unsigned)__builtin_clzll(n);
}

static inline uint64_t next_power_of_two(uint64_t n) {
    return n <= 1 ? 1 : (uint64_t)2 << floor_log2(n - 1);
}

static inline uint64_t align_up(uint64_t n, uint64_t power_of_two) {
    return (n + power_of_two - 1) & ~(power_of_two - 1);
}

static inline uint64_t low_bits_mask(uint64_t bits) {
    return bits >= 64 ? UINT64_MAX : ((uint64_t)1 << bits) - 1;
}

static inline int64_t sign_extend(uint64_t n, uint64_t bits) {
    return bits >= 64 || bits == 0 ? (int64_t)n : (int64_t)(n << (64 - bits)) >> (64 - bits);
}
