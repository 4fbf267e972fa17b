// Arithmetic on words, in 32-bit halves so that it needs no wider type.
#include "support/bigint.h"

uint64_t bigint_extract(const uint64_t *words, uint32_t count, uint64_t position) {
    uint64_t word = position / 64, shift = position % 64;
    uint64_t low = word < count ? words[word] >> shift : 0;
    return shift && word + 1 < count ? low | words[word + 1] << (64 - shift) : low;
}

uint64_t bigint_multiply_add(uint64_t *words, uint32_t count, uint32_t factor, uint32_t addend) {
    uint64_t carry = addend;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t low = (words[i] & UINT32_MAX) * factor + carry;
        uint64_t high = (words[i] >> 32) * factor + (low >> 32);
        words[i] = high << 32 | (low & UINT32_MAX);
        carry = high >> 32;
    }
    return carry;
}

void bigint_negate(uint64_t *words, uint32_t count) {
    bool carry = true;
    for (uint32_t i = 0; i < count; i++) {
        words[i] = ~words[i] + carry;
        carry = carry && words[i] == 0;
    }
}

bool bigint_parse(uint64_t *words, uint32_t count, Str digits, uint32_t base) {
    memset(words, 0, count * sizeof *words);
    uint32_t used = 0;
    for (size_t i = 0; i < digits.length; i++) {
        char c = digits.data[i];
        uint32_t digit = (uint32_t)(c <= '9' ? c - '0' : (c | ' ') - 'a' + 10);
        uint64_t carry = bigint_multiply_add(words, used, base, digit);
        if (carry && used == count)
            return false;
        if (carry)
            words[used++] = carry;
    }
    return true;
}

// Divides in place, and returns the remainder.
static uint32_t divide(uint64_t *words, uint32_t count, uint32_t divisor) {
    uint64_t rest = 0;
    for (uint32_t i = count; i--;) {
        uint64_t high = rest << 32 | words[i] >> 32;
        uint64_t low = (high % divisor) << 32 | (words[i] & UINT32_MAX);
        words[i] = (high / divisor) << 32 | low / divisor;
        rest = low % divisor;
    }
    return (uint32_t)rest;
}

void bigint_print(Text *text, const uint64_t *words, uint64_t bits, bool is_signed) {
    if (bits <= 64) {
        if (is_signed)
            text_put_signed(text, sign_extend(words[0], bits));
        else
            text_put_unsigned(text, words[0]);
        return;
    }
    Arena *arena = arena_open(text->arena->host);
    uint32_t count = bigint_word_count(bits);
    uint64_t *rest = arena_copy(arena, words, count * sizeof *words);
    if (is_signed && bigint_bit(words, bits - 1)) {
        text_put_char(text, '-');
        bigint_negate(rest, count);
        rest[count - 1] &= low_bits_mask((bits - 1) % 64 + 1);
    }
    VEC(uint32_t) groups = {0};
    do {
        vec_push(arena, &groups, divide(rest, count, 1000000000));
        while (count && !rest[count - 1])
            count--;
    } while (count);
    text_put_unsigned(text, vec_pop(&groups));
    while (groups.count)
        text_format(text, "%09u", vec_pop(&groups));
    arena_close(arena);
}
