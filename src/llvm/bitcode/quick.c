// Unoptimised code is mostly loads, stores and address computations. Their usual records are read
// here from one word of bits, with no array of fields in between. Whatever is unusual about a
// record, an error included, leaves it untouched for the general code.
#include "ir/op_create.h"
#include "llvm/bitcode/bitcode.h"

// The bits that bits_peek is sure to give.
enum { WORD_BITS = 57, MAX_TYPE_BITS = 16, MAX_QUICK_OPERANDS = 4 };

// ---- Which abbreviations are the usual ones

// `pattern` has a letter for each encoding after the code: 'f' for a fixed width, or the digit of a
// variable one.
static bool matches(const Abbreviation *a, uint64_t code, const char *pattern, Tail tail) {
    size_t count = a->count + (tail == ENDS_IN_ARRAY);
    if (a->tail != tail || count != strlen(pattern) + 1 || a->encodings[0].literal != code)
        return false;
    for (size_t i = 1; i < count; i++) {
        const Encoding *e = &a->encodings[i];
        bool is_fixed = !e->more && !e->is_char6 && e->width && e->width <= MAX_TYPE_BITS;
        if (pattern[i - 1] == 'f' ? !is_fixed : !e->more || e->width != pattern[i - 1] - '0')
            return false;
    }
    return true;
}

QuickForms bc_quick_forms(const BitBlock *block) {
    QuickForms forms = {.load = UINT64_MAX, .store = UINT64_MAX, .gep = UINT64_MAX};
    for (uint32_t i = 0; i < MIN(block->shared.count, 32U); i++) {
        const Abbreviation *a = block->shared.items[i];
        uint64_t id = ID_FIRST_ABBREVIATION + i;
        if (matches(a, RECORD_LOAD, "6f4f", ENDS_PLAINLY) && a->encodings[4].width == 1) {
            forms.load = id;
            forms.load_type_width = a->encodings[2].width;
        } else if (matches(a, RECORD_STORE, "664f", ENDS_PLAINLY) && a->encodings[4].width == 1) {
            forms.store = id;
        } else if (matches(a, RECORD_GEP, "ff6", ENDS_IN_ARRAY)) {
            forms.gep = id;
            forms.gep_flags_width = a->encodings[1].width;
            forms.gep_type_width = a->encodings[2].width;
        }
    }
    return forms;
}

// ---- Reading them

typedef struct Word {
    uint64_t bits;
    uint32_t used; // more than WORD_BITS once anything is unusual
} Word;

static inline uint64_t take_fixed(Word *word, uint32_t width) {
    uint64_t number = word->bits & (((uint64_t)1 << width) - 1);
    word->bits >>= width;
    word->used += width;
    return number;
}

static inline uint64_t take_vbr6(Word *word) {
    uint32_t length = short_vbr6_length(word->bits);
    word->used += length > SHORT_VBR6_BITS ? WORD_BITS : 0;
    return short_vbr6(take_fixed(word, length), length);
}

// Null for a value that is not defined yet.
static inline Value *take_operand(const Bitcode *b, Word *word) {
    uint64_t id = b->values.count - take_vbr6(word);
    return id < b->values.count ? b->values.items[id] : NULL;
}

static inline Type *take_type(const Bitcode *b, Word *word, uint32_t width) {
    uint64_t id = take_fixed(word, width);
    return id < b->types.count ? b->types.items[id] : NULL;
}

FORCE_INLINE Op *accept(Bitcode *b, const Word *word, Opcode code, Type *type, uint32_t count,
                        Value *const *operands) {
    b->s.position += word->used;
    Op *op = op_create_inline(b->ctx, code, type, count, operands);
    op_read_ahead(op);
    op->origin = ++b->r.origin;
    block_insert(b->r.block, NULL, op);
    return op;
}

// Whether it is given, and has one chunk of this width.
static inline bool is_usual_alignment(uint64_t field, uint32_t width) {
    return field - 1 < ((uint64_t)1 << (width - 1)) - 1;
}

static inline Op *read_load(Bitcode *b, const QuickForms *forms, Word word) {
    Value *pointer = take_operand(b, &word);
    Type *type = take_type(b, &word, forms->load_type_width);
    uint64_t alignment = take_fixed(&word, 5); // with the bit for volatile
    if (word.used > WORD_BITS || !pointer || !type || !reader_is_value_type(type) ||
        !is_usual_alignment(alignment, 4))
        return NULL;
    Op *op = accept(b, &word, OP_LOAD, type, 1, &pointer);
    op->alignment = (uint8_t)alignment;
    return op;
}

// The alignment and the volatile flag have these widths.
FORCE_INLINE Op *read_store(Bitcode *b, Word word, uint32_t alignment_width, uint32_t flag_width) {
    Value *operands[2];
    operands[1] = take_operand(b, &word);
    operands[0] = take_operand(b, &word);
    uint64_t alignment = take_fixed(&word, alignment_width + flag_width);
    if (word.used > WORD_BITS || !operands[0] || !operands[1] ||
        !is_usual_alignment(alignment, alignment_width))
        return NULL;
    Op *op = accept(b, &word, OP_STORE, b->ctx->void_type, 2, operands);
    op->alignment = (uint8_t)alignment;
    return op;
}

// Before LLVM 21, a store has no abbreviation. It starts with its code and its count of fields.
static inline Op *read_plain_store(Bitcode *b, Word word) {
    enum { START = (RECORD_STORE % 32 | 32) | RECORD_STORE / 32 << 6 | 4 << 12, START_BITS = 18 };
    if (take_fixed(&word, START_BITS) != START)
        return NULL;
    uint64_t start = b->s.position;
    b->s.position += word.used;
    Op *op = read_store(b, (Word){bits_peek(&b->s, b->s.position), 0}, 6, 6);
    if (!op)
        b->s.position = start;
    return op;
}

static inline Op *read_gep(Bitcode *b, const QuickForms *forms, Word word) {
    uint64_t flags = take_fixed(&word, forms->gep_flags_width);
    Type *element = take_type(b, &word, forms->gep_type_width);
    uint64_t count = take_fixed(&word, 6);
    if (word.used > WORD_BITS || !element || count - 1 >= MAX_QUICK_OPERANDS)
        return NULL;
    Word rest = {bits_peek(&b->s, b->s.position + word.used), 0};
    Value *operands[MAX_QUICK_OPERANDS];
    for (uint32_t i = 0; i < count; i++) {
        operands[i] = take_operand(b, &rest);
        if (rest.used > WORD_BITS || !operands[i] || type_is_vector(operands[i]->type))
            return NULL;
    }
    word.used += rest.used;
    Op *op = accept(b, &word, OP_GEP, operands[0]->type, (uint32_t)count, operands);
    op->flags = bc_flags(OP_GEP, flags);
    op->element_type = element;
    return op;
}

Op *bc_read_quick_run(Bitcode *b, const BitBlock *block, const QuickForms *forms) {
    Op *last = NULL;
    while (b->s.position < block->end) {
        Word word = {bits_peek(&b->s, b->s.position), 0};
        uint64_t id = take_fixed(&word, block->width);
        Op *op = id == forms->load        ? read_load(b, forms, word)
                 : id == forms->gep       ? read_gep(b, forms, word)
                 : id == ID_UNABBREVIATED ? read_plain_store(b, word)
                 : id == forms->store     ? read_store(b, word, 4, 1)
                                          : NULL;
        if (!op)
            break;
        last = op;
        if (op->code != OP_STORE)
            bc_define_value(b, &op->value);
    }
    return last;
}
