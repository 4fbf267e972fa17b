// A mutator for text. Changing bytes seldom leaves a program that parses, so half of the mutations
// change words and lines. Changing a type everywhere at once is what reaches the back end.
#pragma once

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

// A word may become another of its row.
static const char *const word_families[] = {
    " i1 i3 i8 i16 i24 i32 i33 i64 i65 i128 half bfloat float double f16 bf16 f32 f64 ptr ",
    " 0 1 2 3 4 5 7 8 10 11 12 13 16 17 32 64 255 65536 -1 4294967295 poison undef null ",
    " add sub mul udiv sdiv urem srem shl lshr ashr and or xor ",
    " fadd fsub fmul fdiv frem xchg nand min umax fmax uinc_wrap ",
    " trunc zext sext bitcast fptoui sitofp fpext fptrunc ptrtoint inttoptr addrspacecast ",
    " internal private external weak linkonce_odr available_externally dso_local ",
    " spir_kernel spir_func fastcc ",
    " compute vertex pixel ",
    " global constant ",
    " unordered monotonic acquire release acq_rel seq_cst ",
};

typedef struct Span {
    const char *start;
    size_t length;
} Span;

static inline bool is_in_word(char c) {
    return isalnum((unsigned char)c) || (c && strchr("_%@!#^-", c));
}

static inline bool is_in_line(char c) {
    return c != '\n';
}

static inline Span random_span(Span text, bool (*belongs)(char), unsigned *seed) {
    size_t start = (size_t)rand_r(seed) % text.length;
    while (start < text.length && !belongs(text.start[start]))
        start++;
    size_t end = start;
    while (start && belongs(text.start[start - 1]))
        start--;
    while (end < text.length && belongs(text.start[end]))
        end++;
    return (Span){text.start + start, end - start};
}

// Another word of the same family, or else one of the text that starts alike.
static inline Span similar_word(Span text, Span word, unsigned *seed) {
    for (size_t i = 0; i < sizeof word_families / sizeof *word_families; i++) {
        Span family = {word_families[i], strlen(word_families[i]) - 1};
        const char *found = memmem(family.start, family.length, word.start, word.length);
        if (found && found[-1] == ' ' && found[word.length] == ' ')
            return random_span(family, is_in_word, seed);
    }
    Span other = word;
    for (int tries = 0; tries < 20; tries++)
        if ((other = random_span(text, is_in_word, seed)).length && *other.start == *word.start)
            break;
    return other;
}

static inline bool has_word_at(Span text, size_t at, Span word) {
    size_t end = at + word.length;
    return end <= text.length && !memcmp(text.start + at, word.start, word.length) &&
           !(at && is_in_word(text.start[at - 1])) &&
           !(end < text.length && is_in_word(text.start[end]));
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    enum { ONE_WORD, EVERY_WORD, EVERY_WORD_AGAIN, COPY_LINE, DROP_LINE, KIND_COUNT };
    int kind = rand_r(&seed) % (2 * KIND_COUNT);
    if (kind >= KIND_COUNT || !size)
        return LLVMFuzzerMutate(data, size, capacity);
    Span text = {(const char *)data, size};
    Span old = random_span(text, kind >= COPY_LINE ? is_in_line : is_in_word, &seed);
    if (!old.length)
        return size;
    Span new = kind == DROP_LINE   ? (Span){"", 0}
               : kind == COPY_LINE ? random_span(text, is_in_line, &seed)
                                   : similar_word(text, old, &seed);
    bool everywhere = kind == EVERY_WORD || kind == EVERY_WORD_AGAIN;
    char *result = malloc(capacity);
    size_t length = 0;
    for (size_t at = 0; result && at < size;) {
        bool matches = text.start + at == old.start || (everywhere && has_word_at(text, at, old));
        Span piece = matches ? new : (Span){text.start + at, 1};
        if (length + piece.length > capacity)
            break;
        memcpy(result + length, piece.start, piece.length);
        length += piece.length;
        at += matches ? old.length : 1;
    }
    if (result)
        memcpy(data, result, length);
    free(result);
    return length;
}
