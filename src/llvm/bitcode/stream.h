// LLVM's bitstream: blocks, records and abbreviations, with no regard to what they mean.
#pragma once

#include "llvm/reader.h"

enum { ID_END, ID_BLOCK, ID_DEFINE_ABBREVIATION, ID_UNABBREVIATED, ID_FIRST_ABBREVIATION };
enum { KNOWN_BLOCKS = 32, MAX_ABBREVIATION_FIELDS = 64 };

// How one number is stored. A literal has a width of zero.
typedef struct Encoding {
    uint64_t literal;
    uint32_t mask;
    uint32_t more; // the bit that continues a number of variable width, or zero
    uint8_t width;
    bool is_char6;
} Encoding;

typedef enum Tail { ENDS_PLAINLY, ENDS_IN_ARRAY, ENDS_IN_BLOB, ENDS_BADLY } Tail;

typedef struct Abbreviation {
    uint32_t count; // of scalars, the record's code included; an array's element follows them
    Tail tail;
    Encoding encodings[];
} Abbreviation;

typedef VEC(Abbreviation *) Abbreviations;

typedef struct BitBlock {
    uint64_t end;
    uint32_t width;
    Abbreviations shared, own;
} BitBlock;

typedef struct Stream {
    Reader *r;
    const uint8_t *bytes;
    uint64_t size;
    uint64_t position; // in bits
    Abbreviations shared[KNOWN_BLOCKS];

    // The current record, or in `code` the kind of the block that starts here.
    uint64_t code;
    const uint64_t *next, *end; // the fields that have not been taken
    Str blob;
    VEC(uint64_t) fields;
} Stream;

typedef enum Entry { ENTRY_END, ENTRY_BLOCK, ENTRY_RECORD } Entry;

uint64_t bits_peek_near_end(const Stream *s, uint64_t position);

// At least 57 bits, from a place that is eight bytes or more before the end.
static inline uint64_t bits_peek_inside(const Stream *s, uint64_t position) {
    uint64_t word;
    memcpy(&word, s->bytes + position / 8, sizeof word);
    return word >> position % 8;
}

// The same from anywhere. Those past the end are zero.
static inline uint64_t bits_peek(const Stream *s, uint64_t position) {
    if (UNLIKELY(position / 8 + sizeof(uint64_t) > s->size))
        return bits_peek_near_end(s, position);
    return bits_peek_inside(s, position);
}

// Most fields have chunks of 6 bits. Their lengths vary, so up to four chunks take no branch. A
// number ends at the first of these bits that is clear.
enum { SHORT_VBR6_ENDS = 0x820820 };

// `chunks` holds no bit of the next number.
static inline uint32_t short_vbr6(uint64_t chunks) {
    uint32_t pairs = (chunks & 0x01F01F) | (chunks >> 1 & 0x3E03E0);
    return (pairs & 0x3FF) | (pairs >> 2 & 0xFFC00);
}

uint64_t bits_vbr(Stream *s, uint32_t width);
// These follow ENTRY_BLOCK.
BitBlock bits_enter(Stream *s, uint64_t kind);
void bits_skip_block(Stream *s);
void bits_read_block_info(Stream *s);

Entry bits_next(Stream *s, BitBlock *block);
// Passes over inner blocks. False at the end of the block.
bool bits_next_record(Stream *s, BitBlock *block);
_Noreturn void bits_fail_short(const Stream *s);
// The next `length` fields as characters, in the reader's arena.
Str bits_take_string(Stream *s, uint64_t length);

static inline uint32_t bits_left(const Stream *s) {
    return (uint32_t)(s->end - s->next);
}

static inline uint64_t bits_take(Stream *s) {
    if (UNLIKELY(s->next == s->end))
        bits_fail_short(s);
    return *s->next++;
}

// Zero if the record has ended, as one of an older LLVM may have.
static inline uint64_t bits_take_optional(Stream *s) {
    return s->next == s->end ? 0 : *s->next++;
}

// A signed number has its sign in the lowest bit.
static inline uint64_t bits_take_signed(Stream *s) {
    uint64_t field = bits_take(s);
    return field == 1 ? (uint64_t)1 << 63 : field & 1 ? 0 - (field >> 1) : field >> 1;
}
