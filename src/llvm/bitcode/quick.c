// Most of a function is loads, stores, addresses, arithmetic and their locations. Their usual
// records are read here from a word or two of bits, with no array of fields in between. Whatever is
// unusual about a record, an error included, leaves it untouched for the general code.
#include "ir/op_create.h"
#include "llvm/bitcode/bitcode.h"

// The bits that bits_peek is sure to give.
enum { WORD_BITS = 57, MAX_TYPE_BITS = 16 };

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

QuickForms bc_quick_forms(Abbreviations shared) {
    QuickForms forms = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    for (uint32_t i = 0; i < MIN(shared.count, 32U); i++) {
        const Abbreviation *a = shared.items[i];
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
        } else if (matches(a, RECORD_BINARY, "66f", ENDS_PLAINLY) && a->encodings[3].width == 4) {
            forms.binary = id;
        } else if (matches(a, RECORD_BINARY, "66ff", ENDS_PLAINLY) && a->encodings[3].width == 4 &&
                   a->encodings[4].width == 8) {
            forms.flagged_binary = id;
        }
    }
    return forms;
}

// ---- Reading them

// The state that changes with each record. It is apart from the reader's, to stay in registers.
typedef struct Run {
    Bitcode *b;
    uint64_t position;
    Value **values;
    uint32_t value_count;
    Op *latest; // that a location belongs to, or null
} Run;

typedef struct Word {
    uint64_t bits;
    uint32_t used; // more than WORD_BITS once anything is unusual
} Word;

FORCE_INLINE Word peek(const Run *run, uint32_t offset) {
    return (Word){bits_peek_inside(&run->b->s, run->position + offset), 0};
}

FORCE_INLINE uint64_t take_fixed(Word *word, uint32_t width) {
    uint64_t number = word->bits & (((uint64_t)1 << width) - 1);
    word->bits >>= width;
    word->used += width;
    return number;
}

FORCE_INLINE uint64_t take_vbr6(Word *word) {
    uint64_t ends = ~word->bits & SHORT_VBR6_ENDS;
    uint64_t number = short_vbr6(word->bits & (ends ^ (ends - 1)));
    uint32_t length = (uint32_t)__builtin_ctzll(ends | (uint64_t)1 << WORD_BITS) + 1;
    word->bits >>= length;
    word->used += length;
    return number;
}

// Null for a value that is not defined yet.
FORCE_INLINE Value *take_operand(const Run *run, Word *word) {
    uint64_t id = run->value_count - take_vbr6(word);
    return id < run->value_count ? run->values[id] : NULL;
}

FORCE_INLINE Type *take_type(const Run *run, Word *word, uint32_t width) {
    uint64_t id = take_fixed(word, width);
    return id < run->b->types.count ? run->b->types.items[id] : NULL;
}

// Takes fresh memory, so that a walk over the function goes straight through it.
FORCE_INLINE Op *append(Run *run, Opcode code, Type *type, uint32_t count, Value *const *operands) {
    Bitcode *b = run->b;
    Op *op = arena_alloc_raw(&b->ctx->pool, sizeof(Op) + count * sizeof(Use));
    op_init(op, code, type, count);
    op->origin = ++b->r.origin;
    block_insert(b->r.block, NULL, run->latest = op);
    op_fill_uses(op, (Use *)(op + 1), count, operands);
    op_read_ahead(op);
    if (code != OP_STORE)
        run->values[run->value_count++] = &op->value;
    return op;
}

// Whether it is given, and has one chunk of this width.
FORCE_INLINE bool is_usual_alignment(uint64_t field, uint32_t width) {
    return field - 1 < ((uint64_t)1 << (width - 1)) - 1;
}

// These return the number of bits that they took, or 0.

FORCE_INLINE uint32_t read_load(Run *run, const QuickForms *forms, Word word) {
    Value *pointer = take_operand(run, &word);
    Type *type = take_type(run, &word, forms->load_type_width);
    uint64_t alignment = take_fixed(&word, 5); // with the bit for volatile
    if (word.used > WORD_BITS || !pointer || !type || type->traits & HAS_UNSIZED ||
        !is_usual_alignment(alignment, 4))
        return 0;
    append(run, OP_LOAD, type, 1, &pointer)->alignment = (uint8_t)alignment;
    return word.used;
}

// The fields start after `head` bits. The alignment and the volatile flag have these widths.
FORCE_INLINE uint32_t read_store(Run *run, uint32_t head, uint32_t alignment_width,
                                 uint32_t flag_width) {
    Word word = peek(run, head);
    Value *pointer = take_operand(run, &word);
    Value *value = take_operand(run, &word);
    uint64_t alignment = take_fixed(&word, alignment_width + flag_width);
    if (word.used > WORD_BITS || !pointer || !value ||
        !is_usual_alignment(alignment, alignment_width))
        return 0;
    append(run, OP_STORE, run->b->ctx->void_type, LIST(Value *, value, pointer))->alignment =
        (uint8_t)alignment;
    return head + word.used;
}

FORCE_INLINE uint32_t read_gep_with(Run *run, uint32_t head, uint32_t count, Type *element,
                                    uint64_t flags) {
    Word word = peek(run, head);
    Value *operands[3];
    for (uint32_t i = 0; i < count; i++) {
        operands[i] = take_operand(run, &word);
        if (!operands[i] || type_is_vector(operands[i]->type))
            return 0;
    }
    if (word.used > WORD_BITS)
        return 0;
    Op *op = append(run, OP_GEP, operands[0]->type, count, operands);
    op->flags = bc_gep_flags(flags);
    op->element_type = element;
    return head + word.used;
}

FORCE_INLINE uint32_t read_gep(Run *run, const QuickForms *forms, Word word) {
    uint64_t flags = take_fixed(&word, forms->gep_flags_width);
    Type *element = take_type(run, &word, forms->gep_type_width);
    uint64_t count = take_fixed(&word, 6);
    if (word.used > WORD_BITS || !element)
        return 0;
    if (count == 2)
        return read_gep_with(run, word.used, 2, element, flags);
    return count == 3 ? read_gep_with(run, word.used, 3, element, flags) : 0;
}

FORCE_INLINE uint32_t read_binary(Run *run, Word word, bool has_flags) {
    Value *left = take_operand(run, &word);
    Value *right = take_operand(run, &word);
    uint64_t operation = take_fixed(&word, 4);
    uint64_t flags = take_fixed(&word, has_flags ? 8 : 0);
    if (word.used > WORD_BITS || !left || !right || operation >= BINARY_OPERATIONS)
        return 0;
    Opcode code = bc_binary_opcode(run->b, operation, left->type);
    append(run, code, left->type, LIST(Value *, left, right))->flags =
        flags ? bc_flags(code, flags) : 0;
    return word.used;
}

FORCE_INLINE uint32_t read_alloca(Run *run, uint32_t head) {
    enum { HAS_EXPLICIT_TYPE = 1 << 6 };
    Bitcode *b = run->b;
    Word word = peek(run, head);
    uint64_t element = take_vbr6(&word);
    uint64_t count_type = take_vbr6(&word);
    uint64_t count = take_vbr6(&word);
    uint64_t alignment = take_vbr6(&word) - HAS_EXPLICIT_TYPE;
    if (word.used > WORD_BITS || MAX(element, count_type) >= b->types.count ||
        !b->types.items[element] || count >= run->value_count ||
        !is_usual_alignment(alignment, 6) || b->r.module->layout.alloca_space != SPACE_PRIVATE)
        return 0;
    Op *op = append(run, OP_ALLOCA, b->ctx->pointers[SPACE_PRIVATE], 1, &run->values[count]);
    op->element_type = b->types.items[element];
    op->alignment = (uint8_t)alignment;
    return head + word.used;
}

FORCE_INLINE uint32_t read_location(Run *run, uint32_t head) {
    Bitcode *b = run->b;
    Word place = peek(run, head);
    uint64_t line = take_vbr6(&place);
    uint64_t column = take_vbr6(&place);
    if (place.used > WORD_BITS || !run->latest || !b->ctx->writes_no_text)
        return 0;
    Word nodes = peek(run, head + place.used);
    uint64_t scope = take_vbr6(&nodes);
    uint64_t inlined_at = take_vbr6(&nodes);
    if (take_fixed(&nodes, 6) > 1 || nodes.used > WORD_BITS)
        return 0;
    b->latest.location = bc_position(b, line, column, scope, inlined_at);
    run->latest->location = b->latest.location;
    return head + place.used + nodes.used;
}

// A record with no abbreviation starts with its code, of one chunk or two, and its count of fields.
// Before LLVM 21, stores and locations have none.
#define SHORT_HEAD(code, count) ((code) | (count) << 6)
#define LONG_HEAD(code, count) (((code) % 32 | 32) | SHORT_HEAD((code) / 32, count) << 6)

FORCE_INLINE uint32_t read_unabbreviated(Run *run, Word word) {
    if ((word.bits & low_bits_mask(12)) == SHORT_HEAD(RECORD_ALLOCA, 4))
        return read_alloca(run, word.used + 12);
    switch (take_fixed(&word, 18)) {
    case LONG_HEAD(RECORD_STORE, 4):
        return read_store(run, word.used, 6, 6);
    case LONG_HEAD(RECORD_LOCATION, 5):
        return read_location(run, word.used);
    case LONG_HEAD(RECORD_SAME_LOCATION, 0):
        if (!run->latest)
            return 0;
        run->latest->location = run->b->latest.location;
        return word.used;
    default:
        return 0;
    }
}

// Where a record may start whose words all lie inside the input.
static uint64_t safe_end(const Stream *s, const BitBlock *block) {
    enum { MOST_RECORD_BYTES = 32 };
    return MIN(block->end, 8 * (s->size - MIN(s->size, MOST_RECORD_BYTES)));
}

void bc_read_quick_run(Bitcode *b, const BitBlock *block) {
    const QuickForms *forms = &b->forms;
    // A run has a bounded length, so no step checks for room.
    enum { MOST_VALUES = 1024 };
    vec_reserve(b->r.arena, &b->values, (size_t)b->values.count + MOST_VALUES);
    uint64_t end = MIN(safe_end(&b->s, block), b->s.position + 8 * (uint64_t)MOST_VALUES);
    Run run = {b, b->s.position, b->values.items, b->values.count, b->latest.op};
    while (run.position < end && !bc_is_awaited(b, run.value_count)) {
        Word word = peek(&run, 0);
        uint64_t id = take_fixed(&word, block->width);
        uint32_t length = 0;
        if (id == forms->load)
            length = read_load(&run, forms, word);
        else if (id == ID_UNABBREVIATED)
            length = read_unabbreviated(&run, word);
        else if (id == forms->gep)
            length = read_gep(&run, forms, word);
        else if (id == forms->store)
            length = read_store(&run, word.used, 4, 1);
        else if (id == forms->binary || id == forms->flagged_binary)
            length = read_binary(&run, word, id == forms->flagged_binary);
        if (!length)
            break;
        run.position += length;
    }
    b->s.position = run.position;
    b->values.count = run.value_count;
    if (run.latest != b->latest.op)
        b->latest = (Latest){b->r.block, run.latest, .location = b->latest.location};
}

void bc_skip_ignored_attachments(Bitcode *b, const BitBlock *block) {
    Run run = {b, b->s.position};
    for (uint64_t end = safe_end(&b->s, block); run.position < end;) {
        Word head = peek(&run, 0);
        if (take_fixed(&head, block->width) != ID_UNABBREVIATED ||
            take_fixed(&head, 12) != SHORT_HEAD(RECORD_ATTACHMENTS, 3))
            break;
        Word fields = peek(&run, head.used);
        take_vbr6(&fields); // the instruction
        uint64_t kind = take_fixed(&fields, 6);
        take_vbr6(&fields); // the node
        if (fields.used > WORD_BITS || !((uint64_t)b->ignored_kinds >> kind & 1))
            break;
        run.position += head.used + fields.used;
    }
    b->s.position = run.position;
}
