// Decodes the bitstream. Reading past the end gives zeros, and is noticed at the next record.
#include "llvm/bitcode/stream.h"

#include <inttypes.h>

enum { FIXED = 1, VARIABLE, ARRAY, CHAR6, BLOB };
enum { SET_BLOCK_KIND = 1 };

uint64_t bits_peek_near_end(const Stream *s, uint64_t position) {
    uint64_t word = 0;
    if (position / 8 < s->size)
        memcpy(&word, s->bytes + position / 8, s->size - position / 8);
    return word >> position % 8;
}

static uint64_t read_fixed(Stream *s, uint32_t width) {
    uint64_t bits = bits_peek(s, s->position) & (((uint64_t)1 << width) - 1);
    s->position += width;
    return bits;
}

uint64_t bits_vbr(Stream *s, uint32_t width) {
    uint64_t more = (uint64_t)1 << (width - 1);
    uint64_t number = 0;
    for (uint32_t shift = 0; shift < 64; shift += width - 1) {
        uint64_t chunk = read_fixed(s, width);
        number |= (chunk & (more - 1)) << shift;
        if (!(chunk & more))
            return number;
    }
    reader_fail(s->r, "a number has more than 64 bits");
}

// The position stays in a register while a record is read, so these take it apart from the stream.
static uint64_t read_long_vbr(Stream *s, uint64_t position, uint32_t width) {
    s->position = position;
    return bits_vbr(s, width);
}

static inline uint64_t read_vbr6(Stream *s, uint64_t *position) {
    uint64_t bits = bits_peek(s, *position);
    uint64_t ends = ~bits & SHORT_VBR6_ENDS;
    if (UNLIKELY(!ends)) {
        uint64_t number = read_long_vbr(s, *position, 6);
        *position = s->position;
        return number;
    }
    *position += (uint32_t)__builtin_ctzll(ends) + 1;
    return short_vbr6(bits & (ends ^ (ends - 1)));
}

// Drops the sixth bit of each of eight chunks.
static inline uint64_t squeeze(uint64_t chunks) {
    chunks = (chunks & 0x01F01F01F01F) | (chunks >> 1 & 0x3E03E03E03E0);
    chunks = (chunks & 0x0003FF0003FF) | (chunks >> 2 & 0x0FFC000FFC00);
    return (chunks & 0xFFFFF) | (chunks >> 4 & 0xFFFFF00000);
}

// Finds the ends of all the numbers in a word at once, so that none waits for the one before it.
static inline uint64_t *read_vbr6_run(Stream *s, uint64_t *position, uint64_t *field,
                                      uint64_t count) {
    for (const uint64_t *end = field + count; field != end;) {
        uint64_t bits = bits_peek(s, *position);
        uint64_t digits = squeeze(bits), ends = squeeze(~bits >> 1 & 0x410410410410);
        if (UNLIKELY(!ends)) {
            *field++ = read_vbr6(s, position);
            continue;
        }
        uint32_t start = 0;
        do {
            *field++ = (digits & (ends ^ (ends - 1))) >> start;
            start = (uint32_t)__builtin_ctzll(ends) + 1;
            ends &= ends - 1;
        } while (ends && field != end);
        *position += start / 5 * 6;
    }
    return field;
}

static inline uint64_t read_encoded(Stream *s, uint64_t *position, const Encoding *encoding) {
    if (encoding->more == 1 << 5)
        return read_vbr6(s, position);
    uint64_t number = bits_peek(s, *position) & encoding->mask;
    if (UNLIKELY(number & encoding->more)) {
        number = read_long_vbr(s, *position, encoding->width);
        *position = s->position;
        return number;
    }
    *position += encoding->width;
    if (UNLIKELY(encoding->is_char6))
        return (uint8_t) "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"[number];
    return number | encoding->literal;
}

static inline uint64_t *read_array(Stream *s, uint64_t *position, uint64_t *field, uint64_t count,
                                   const Encoding *encoding) {
    if (encoding->more == 1 << 5)
        return read_vbr6_run(s, position, field, count);
    for (const uint64_t *end = field + count; field != end; field++)
        *field = read_encoded(s, position, encoding);
    return field;
}

static _Noreturn void fail_truncated(const Stream *s) {
    reader_fail(s->r, "it is cut short or damaged, near byte %" PRIu64,
                MIN(s->position / 8, s->size));
}

void bits_fail_short(const Stream *s) {
    reader_fail(s->r, "a record with the code %" PRIu64 " is too short", s->code);
}

// ---- Blocks

BitBlock bits_enter(Stream *s, uint64_t kind) {
    uint64_t width = bits_vbr(s, 4);
    s->position = align_up(s->position, 32);
    uint64_t words = read_fixed(s, 32);
    BitBlock block = {.end = s->position + 32 * words, .width = (uint32_t)width};
    if (width < 2 || width > 32 || block.end > 8 * s->size)
        fail_truncated(s);
    if (kind < KNOWN_BLOCKS)
        block.shared = s->shared[kind];
    return block;
}

void bits_skip_block(Stream *s) {
    s->position = bits_enter(s, KNOWN_BLOCKS).end;
}

// Returns ARRAY or BLOB, or else fills `encoding`.
static uint64_t read_encoding(Stream *s, Encoding *encoding) {
    if (read_fixed(s, 1)) {
        encoding->literal = bits_vbr(s, 8);
        return FIXED;
    }
    uint64_t kind = read_fixed(s, 3);
    if (kind == ARRAY || kind == BLOB)
        return kind;
    uint64_t width = kind == CHAR6 ? 6 : bits_vbr(s, 5);
    if (!kind || kind > BLOB || width > 32 || (kind == VARIABLE && width == 1))
        fail_truncated(s);
    encoding->width = (uint8_t)width;
    encoding->mask = (uint32_t)low_bits_mask(width);
    encoding->more = kind == VARIABLE && width ? 1U << (width - 1) : 0;
    encoding->is_char6 = kind == CHAR6;
    return kind;
}

// As in LLVM, a misplaced array or blob is an error only in a record that uses the abbreviation.
// Zig defines one with two arrays.
static void define_abbreviation(Stream *s, Abbreviations *list) {
    uint64_t count = bits_vbr(s, 5);
    if (count > MAX_ABBREVIATION_FIELDS)
        fail_truncated(s);
    Abbreviation *a = arena_alloc(s->r->arena, 1, sizeof *a + count * sizeof(Encoding));
    for (; a->count < count; a->count++) {
        Encoding *encoding = &a->encodings[a->count];
        uint64_t kind = read_encoding(s, encoding);
        if (kind != ARRAY && kind != BLOB)
            continue;
        a->tail = kind == ARRAY ? ENDS_IN_ARRAY : ENDS_IN_BLOB;
        uint64_t left = count - a->count - 1;
        bool is_last = left == (kind == ARRAY);
        while (left--)
            read_encoding(s, encoding);
        if (!is_last || (kind == ARRAY && !encoding->width))
            a->tail = ENDS_BADLY;
        break;
    }
    if (!a->count)
        fail_truncated(s);
    vec_push(s->r->arena, list, a);
}

// ---- Records

// Makes room for `count` more fields, each of which takes a bit at least.
static inline uint64_t *reserve_fields(Stream *s, const BitBlock *block, uint64_t position,
                                       uint32_t used, uint64_t count) {
    if (UNLIKELY(count > s->fields.capacity - used)) {
        if (position > block->end || count > block->end - position || count > INT32_MAX)
            fail_truncated(s);
        vec_reserve(s->r->arena, &s->fields, used + count);
    }
    return s->fields.items + used;
}

static inline void finish_record(Stream *s, const BitBlock *block, uint64_t position,
                                 const uint64_t *end) {
    s->position = position;
    s->code = s->fields.items[0];
    s->next = s->fields.items + 1;
    s->end = end;
    if (UNLIKELY(position > block->end))
        fail_truncated(s);
}

static inline void read_unabbreviated(Stream *s, const BitBlock *block, uint64_t position) {
    s->fields.items[0] = read_vbr6(s, &position);
    uint64_t count = read_vbr6(s, &position);
    uint64_t *field = reserve_fields(s, block, position, 1, count);
    field = read_vbr6_run(s, &position, field, count);
    finish_record(s, block, position, field);
}

static uint64_t read_blob(Stream *s, const BitBlock *block, uint64_t position) {
    uint64_t length = read_long_vbr(s, position, 6);
    position = align_up(s->position, 32);
    if (position > block->end || length > (block->end - position) / 8)
        fail_truncated(s);
    s->blob = (Str){(const char *)s->bytes + position / 8, length};
    return align_up(position + 8 * length, 32);
}

static inline void read_abbreviated(Stream *s, const BitBlock *block, uint64_t position,
                                    const Abbreviation *a) {
    uint64_t *field = s->fields.items;
    const Encoding *encoding = a->encodings;
    for (const Encoding *end = encoding + a->count; encoding != end; encoding++)
        *field++ = read_encoded(s, &position, encoding);
    if (a->tail == ENDS_IN_ARRAY) {
        uint64_t count = read_vbr6(s, &position);
        field = reserve_fields(s, block, position, a->count, count);
        field = read_array(s, &position, field, count, encoding);
    } else if (a->tail == ENDS_IN_BLOB) {
        position = read_blob(s, block, position);
    } else if (UNLIKELY(a->tail == ENDS_BADLY)) {
        fail_truncated(s);
    }
    finish_record(s, block, position, field);
}

static inline const Abbreviation *find_abbreviation(const Stream *s, const BitBlock *block,
                                                    uint64_t id) {
    id -= ID_FIRST_ABBREVIATION;
    if (LIKELY(id < block->shared.count))
        return block->shared.items[id];
    if (id - block->shared.count >= block->own.count)
        fail_truncated(s);
    return block->own.items[id - block->shared.count];
}

// New abbreviations go to `definitions`.
static inline Entry next_entry(Stream *s, BitBlock *block, Abbreviations *definitions) {
    for (;;) {
        uint64_t id = read_fixed(s, block->width);
        if (LIKELY(id >= ID_FIRST_ABBREVIATION)) {
            read_abbreviated(s, block, s->position, find_abbreviation(s, block, id));
            return ENTRY_RECORD;
        }
        if (LIKELY(id == ID_UNABBREVIATED)) {
            read_unabbreviated(s, block, s->position);
            return ENTRY_RECORD;
        }
        if (s->position > block->end || (id == ID_END && align_up(s->position, 32) != block->end))
            fail_truncated(s);
        if (id == ID_END) {
            s->position = block->end;
            return ENTRY_END;
        }
        if (id == ID_BLOCK) {
            s->code = bits_vbr(s, 8);
            return ENTRY_BLOCK;
        }
        define_abbreviation(s, definitions);
    }
}

Entry bits_next(Stream *s, BitBlock *block) {
    return next_entry(s, block, &block->own);
}

bool bits_next_record(Stream *s, BitBlock *block) {
    Entry entry;
    while ((entry = bits_next(s, block)) == ENTRY_BLOCK)
        bits_skip_block(s);
    return entry == ENTRY_RECORD;
}

void bits_read_block_info(Stream *s) {
    BitBlock block = bits_enter(s, KNOWN_BLOCKS);
    Abbreviations unused = {0};
    Abbreviations *target = &unused;
    for (Entry entry; (entry = next_entry(s, &block, target)) != ENTRY_END;) {
        if (entry == ENTRY_BLOCK) {
            bits_skip_block(s);
        } else if (s->code == SET_BLOCK_KIND) {
            uint64_t kind = bits_take(s);
            target = kind < KNOWN_BLOCKS ? &s->shared[kind] : &unused;
        }
    }
}

Str bits_take_string(Stream *s, uint64_t length) {
    if (length > bits_left(s))
        bits_fail_short(s);
    char *text = arena_alloc_raw(s->r->arena, length + 1);
    const uint64_t *fields = s->next;
    s->next += length;
    for (uint64_t i = 0; i < length; i++)
        text[i] = (char)fields[i];
    return (Str){text, length};
}
