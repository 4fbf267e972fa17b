// Most lines of a large text differ from an earlier one only in the names of their values:
//
//   %7 = llvm.load %3 {alignment = 4 : i64} : !llvm.ptr -> i32
//   %9 = llvm.load %8 {alignment = 4 : i64} : !llvm.ptr -> i32
//
// So the reader remembers what recent lines became, and copies that operation when the same text
// comes again with operands of the same types. Every other line, and so every mistake, is left to
// the parser.
#include "mlir/text/reader.h"

enum { BYTES_FOR_A_SLOT = 512, FEWEST_SLOTS = 16, MOST_SLOTS = 4096, LONGEST_LINE = 4096 };

struct Repeat {
    uint64_t hash;
    Str name;
    Op *model; // in no block, and without operands
    uint32_t count;
    char next_kind;
    Str pieces[MOST_NAMES_IN_A_LINE + 1];
    Type *types[MOST_NAMES_IN_A_LINE];       // for each name
    uint8_t positions[MOST_NAMES_IN_A_LINE]; // likewise, among the operands
};

// Where an operation ends also depends on the token after it. This is all that the parser can tell
// of one that it does not take; 0 if it might tell more.
static char kind_of_next_token(const Parser *p) {
    char next = parser_peek(p);
    if (next == '%' || next == '}' || next == '^' || next == '"')
        return next;
    Str word = parser_peek_word(p);
    if (str_is(word, "loc"))
        return 'l';
    return word.length && memchr(word.data, '.', word.length) ? '.' : 0;
}

// Before its location, if it has one. Null if it opens a region, or has no end in sight.
static const char *find_end(const Parser *p) {
    const char *end = memchr(p->cursor, '\n', MIN((size_t)(p->end - p->cursor), LONGEST_LINE));
    if (!end)
        return NULL;
    end -= end[-1] == '\r';
    if (end[-1] != ')')
        return end[-1] == '{' ? NULL : end;
    const char *location = memmem(p->cursor, (size_t)(end - p->cursor), " loc(", 5);
    return location ? location : end;
}

// Finds the values that are named up to `end`, and the text around them.
static bool split_at_names(Reader *r, const char *end, Line *line) {
    const char *piece = r->p->cursor;
    for (const char *sigil; (sigil = memchr(piece, '%', (size_t)(end - piece)));) {
        if (line->count == MOST_NAMES_IN_A_LINE)
            return false;
        Str name = suffix_name_at(sigil + 1, end);
        Value *value = name.length && name.data[name.length] != '#' ? visible_value(r, name) : NULL;
        if (!value || !value->type)
            return false;
        // A name that stands twice may be one operand, as in an affine map.
        for (uint32_t i = 0; i < line->count; i++)
            if (line->values[i] == value)
                return false;
        line->values[line->count] = value;
        line->pieces[line->count++] = (Str){piece, (size_t)(sigil - piece)};
        piece = name.data + name.length;
    }
    line->pieces[line->count] = (Str){piece, (size_t)(end - piece)};
    return true;
}

static void scan_line(Reader *r, Line *line) {
    Parser *p = r->p;
    line->count = 0;
    line->next = NULL;
    const char *start = p->cursor, *end = find_end(p);
    if (!end || r->unread.length || !split_at_names(r, end, line))
        return;
    parser_advance(p, (size_t)(end - start));
    line->next_kind = kind_of_next_token(p);
    line->next = line->next_kind ? p->cursor : NULL;
    p->cursor = start;

    Str first = line->pieces[0], last = line->pieces[line->count];
    line->hash = hash_mix(hash_bytes(last.data, last.length), (uint64_t)line->next_kind);
    if (line->count)
        line->hash = hash_mix(line->hash, hash_bytes(first.data, first.length));
    for (uint32_t i = 1; i < line->count; i++)
        line->hash = hash_mix(line->hash, line->pieces[i].length);
}

static bool is_repeated_by(const Repeat *repeat, const Line *line) {
    if (repeat->hash != line->hash || repeat->count != line->count ||
        repeat->next_kind != line->next_kind)
        return false;
    for (uint32_t i = 0; i < line->count; i++)
        if (repeat->types[i] != line->values[i]->type ||
            !str_equal(repeat->pieces[i], line->pieces[i]))
            return false;
    return str_equal(repeat->pieces[line->count], line->pieces[line->count]);
}

static Op *copy_operation(Context *ctx, const Op *model, uint32_t count, Value *const *operands) {
    Op *op = op_create_like(ctx, model, model->type, count, operands);
    if (op->code == OP_STANDARD)
        op_add_results(ctx, op, operation_result_count(model), &model->type);
    return op;
}

static Repeat **slot_for(Reader *r, const Line *line) {
    return &r->repeats.items[line->hash & (r->repeats.count - 1)];
}

void open_repeats(Reader *r) {
    uint32_t slots = FEWEST_SLOTS;
    while (slots < MOST_SLOTS && slots < r->p->text.length / BYTES_FOR_A_SLOT)
        slots *= 2;
    vec_extend_to(r->arena, &r->repeats, slots);
}

void close_repeats(Reader *r) {
    for (uint32_t i = 0; i < r->repeats.count; i++)
        if (r->repeats.items[i])
            op_erase(r->ctx, r->repeats.items[i]->model);
}

Op *parse_repeat(Reader *r, Line *line, Str *name) {
    scan_line(r, line);
    const Repeat *repeat = line->next ? *slot_for(r, line) : NULL;
    if (!repeat || !is_repeated_by(repeat, line))
        return NULL;
    Value *operands[MOST_NAMES_IN_A_LINE];
    for (uint32_t i = 0; i < line->count; i++)
        operands[repeat->positions[i]] = line->values[i];
    r->p->cursor = line->next;
    *name = repeat->name;
    return copy_operation(r->ctx, repeat->model, line->count, operands);
}

// False unless the named values are just the operands.
static bool find_positions(const Op *op, const Line *line, uint8_t *positions) {
    for (uint32_t i = 0; i < line->count; i++) {
        uint8_t position = 0;
        while (position < op->operand_count && op_operand(op, position) != line->values[i])
            position++;
        if (position == op->operand_count)
            return false;
        positions[i] = position;
    }
    return true;
}

void remember_line(Reader *r, const Line *line, Str name, const Op *op) {
    uint8_t positions[MOST_NAMES_IN_A_LINE];
    if (r->p->cursor != line->next || op->code == OP_GENERIC || op_region_count(op) ||
        op_edge_count(op) || operation_result_count(op) > 1 || op->operand_count != line->count ||
        !find_positions(op, line, positions))
        return;
    Op *model = copy_operation(r->ctx, op, 0, NULL);
    Repeat **slot = slot_for(r, line);
    if (*slot)
        op_erase(r->ctx, (*slot)->model);
    else
        *slot = arena_alloc_raw(r->arena, sizeof **slot);
    Repeat *repeat = *slot;
    repeat->hash = line->hash;
    repeat->name = name;
    repeat->model = model;
    repeat->count = line->count;
    repeat->next_kind = line->next_kind;
    memcpy(repeat->pieces, line->pieces, (line->count + 1) * sizeof(Str));
    for (uint32_t i = 0; i < line->count; i++) {
        repeat->types[i] = line->values[i]->type;
        repeat->positions[i] = positions[i];
    }
}
