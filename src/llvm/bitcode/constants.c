// Reads a block of constants. One may refer to a later one, so those with operands are noted
// first and made at the end of the block.
#include "llvm/bitcode/bitcode.h"

typedef enum ConstantRecord {
    RECORD_SET_TYPE = 1,
    RECORD_NULL,
    RECORD_UNDEF,
    RECORD_INTEGER,
    RECORD_WIDE_INTEGER,
    RECORD_FLOAT,
    RECORD_AGGREGATE,
    RECORD_STRING,
    RECORD_TERMINATED_STRING,
    RECORD_OF_BINARY,
    RECORD_OF_CAST,
    RECORD_OF_OLD_GEP,
    RECORD_OF_SELECT,
    RECORD_OF_EXTRACT_ELEMENT,
    RECORD_OF_INSERT_ELEMENT,
    RECORD_OF_SHUFFLE,
    RECORD_OF_COMPARE,
    RECORD_OF_TYPED_SHUFFLE = 19,
    RECORD_OF_INBOUNDS_GEP,
    RECORD_BLOCK_ADDRESS,
    RECORD_DATA,
    RECORD_OF_OLD_INRANGE_GEP = 24,
    RECORD_OF_UNARY,
    RECORD_POISON,
    RECORD_DSO_LOCAL_EQUIVALENT,
    RECORD_OLD_ASSEMBLY,
    RECORD_NO_CFI,
    RECORD_ASSEMBLY,
    RECORD_OF_INRANGE_GEP,
    RECORD_OF_GEP,
    RECORD_PTRAUTH,
    RECORD_LONGER_PTRAUTH,
    RECORD_BYTE,
    RECORD_WIDE_BYTE,
} ConstantRecord;

typedef struct Compound {
    ConstantRecord record;
    Type *type;
    Expression expression;
    uint32_t *operands;
    uint32_t id, count;
    uint32_t ready; // how many operands are known to be made
    bool is_open;   // whether it waits for one
} Compound;

typedef struct ConstantBlock {
    Bitcode *b;
    Arena *arena;
    Type *type;
    Map compounds; // by number
} ConstantBlock;

Attr *bc_constant(const Bitcode *b, uint64_t id) {
    if (id >= b->values.count || !value_as_constant(b->values.items[id]))
        bc_fail_missing(b, "constant", id);
    return value_as_constant(b->values.items[id]);
}

// ---- Numbers and data

static Attr *take_integer(Bitcode *b, Type *type, uint64_t count, bool is_wide) {
    if (!type_is_integer(type_scalar(type)) || count > bits_left(&b->s))
        reader_fail(&b->r, "an integer constant does not fit '%s'", type_text(b->ctx, type));
    // The words are decoded where they stand.
    uint64_t *words = b->s.fields.items + (b->s.next - b->s.fields.items);
    for (uint64_t i = 0; i < count; i++)
        words[i] = bits_take_signed(&b->s);
    uint64_t fill = !is_wide && words[0] >> 63 ? UINT64_MAX : 0;
    return reader_number(&b->r, type, (uint32_t)count, words, fill);
}

void bc_take_range(Bitcode *b, uint64_t bits, Attr *ends[2]) {
    Type *type = reader_integer_type(&b->r, bits);
    uint64_t counts = bits > 64 ? bits_take(&b->s) : (uint64_t)1 << 32 | 1;
    ends[0] = take_integer(b, type, (uint32_t)counts, bits > 64);
    ends[1] = take_integer(b, type, counts >> 32, bits > 64);
}

static Attr *take_float(Bitcode *b, Type *type) {
    if (!type_is_float(type_scalar(type)))
        reader_fail(&b->r, "a floating-point constant cannot be of type '%s'",
                    type_text(b->ctx, type));
    uint64_t first = bits_take(&b->s);
    uint64_t second = bits_take_optional(&b->s);
    if (type_scalar(type)->kind == TYPE_X86_FP80) // the top 64 bits come first
        return reader_number(&b->r, type,
                             LIST(uint64_t, first << 16 | (second & 0xFFFF), first >> 48), 0);
    return reader_number(&b->r, type, LIST(uint64_t, first, second), 0);
}

static Attr *take_data(ConstantBlock *c, bool add_zero) {
    Bitcode *b = c->b;
    Type *type = c->type;
    uint32_t count = bits_left(&b->s) + add_zero;
    if ((type->kind != TYPE_ARRAY && !type_is_vector(type)) || type->number != count ||
        type_is_vector(type->element) || type_scalar_bits(type->element) - 1 >= 64)
        reader_fail(&b->r, "a constant's data does not fit '%s'", type_text(b->ctx, type));
    size_t size = const_data_element_size(type);
    if (size) {
        char *bytes = arena_alloc(c->arena, count, size);
        for (size_t i = 0; bits_left(&b->s); i++)
            memcpy(bytes + i * size, b->s.next++, size);
        return const_data(b->ctx, type, bytes);
    }
    Attr **parts = NEW_ARRAY(c->arena, Attr *, count);
    for (uint32_t i = 0; i < count; i++)
        parts[i] = const_int(b->ctx, type->element, bits_take_optional(&b->s));
    return reader_aggregate(&b->r, type, count, parts);
}

static Attr *take_assembly(Bitcode *b) {
    Stream *s = &b->s;
    if (s->code == RECORD_ASSEMBLY)
        bc_take_type(b);
    uint64_t flags = bits_take(s);
    Str text = bits_take_string(s, bits_take(s));
    return reader_assembly(&b->r, text, bits_take_string(s, bits_take(s)), flags);
}

// Null for a constant that has operands.
static Attr *read_simple(ConstantBlock *c) {
    Bitcode *b = c->b;
    switch (b->s.code) {
    case RECORD_NULL:
        return reader_filler(&b->r, ATTR_ZERO, c->type);
    case RECORD_UNDEF:
        return reader_filler(&b->r, ATTR_UNDEF, c->type);
    case RECORD_POISON:
        return reader_filler(&b->r, ATTR_POISON, c->type);
    case RECORD_INTEGER:
    case RECORD_BYTE:
        return take_integer(b, c->type, 1, false);
    case RECORD_WIDE_INTEGER:
    case RECORD_WIDE_BYTE:
        return take_integer(b, c->type, bits_left(&b->s), true);
    case RECORD_FLOAT:
        return take_float(b, c->type);
    case RECORD_STRING:
    case RECORD_TERMINATED_STRING:
    case RECORD_DATA:
        return take_data(c, b->s.code == RECORD_TERMINATED_STRING);
    case RECORD_OLD_ASSEMBLY:
    case RECORD_ASSEMBLY:
        return take_assembly(b);
    case RECORD_BLOCK_ADDRESS: {
        bc_take_type(b);
        uint64_t id = bits_take(&b->s);
        Symbol *function = id < b->values.count && b->values.items[id]
                               ? value_as_symbol(b->values.items[id])
                               : NULL;
        if (!function)
            bc_fail_missing(b, "function", id);
        return attr_with_items(b->ctx, ATTR_BLOCK_ADDRESS, function->address.type, bits_take(&b->s),
                               LIST(Attr *, &function->address));
    }
    default:
        return NULL;
    }
}

// ---- Constants with operands

// Each letter of `pattern` stands for a field: 'v' for an operand, and 't' for a type to pass over.
static void take_operands(Stream *s, Compound *compound, const char *pattern) {
    for (; *pattern; pattern++) {
        uint64_t field = bits_take(s);
        if (*pattern == 'v')
            compound->operands[compound->count++] = (uint32_t)MIN(field, UINT32_MAX);
    }
}

static void take_gep(Bitcode *b, Compound *compound) {
    Stream *s = &b->s;
    compound->expression.code = OP_GEP;
    compound->expression.slot = attr_type(b->ctx, bc_take_type(b));
    uint64_t flags = s->code == RECORD_OF_INBOUNDS_GEP;
    if (s->code != RECORD_OF_OLD_GEP && s->code != RECORD_OF_INBOUNDS_GEP)
        flags = bits_take(s) & (s->code == RECORD_OF_OLD_INRANGE_GEP ? 1 : 7);
    compound->expression.flags = bc_flags(OP_GEP, flags);
    // Dropping inrange only forgets what would be undefined.
    if (s->code == RECORD_OF_INRANGE_GEP)
        bc_take_range(b, bits_take(s), (Attr *[2]){0});
    while (bits_left(s))
        take_operands(s, compound, "tv");
}

static void take_compound(Bitcode *b, Compound *compound) {
    static const struct {
        uint8_t code;
        char pattern[5];
    } plain[RECORD_NO_CFI + 1] = {
        [RECORD_OF_SELECT] = {OP_SELECT, "vvv"},
        [RECORD_OF_EXTRACT_ELEMENT] = {OP_EXTRACTELEMENT, "tvtv"},
        [RECORD_OF_INSERT_ELEMENT] = {OP_INSERTELEMENT, "vvtv"},
        [RECORD_OF_SHUFFLE] = {OP_SHUFFLEVECTOR, "vvv"},
        [RECORD_OF_TYPED_SHUFFLE] = {OP_SHUFFLEVECTOR, "tvvv"},
        [RECORD_OF_UNARY] = {OP_FNEG, "tv"},
        [RECORD_DSO_LOCAL_EQUIVALENT] = {0, "tv"},
        [RECORD_NO_CFI] = {0, "tv"},
    };
    Stream *s = &b->s;
    Expression *e = &compound->expression;
    switch (s->code) {
    case RECORD_AGGREGATE:
    case RECORD_PTRAUTH:
    case RECORD_LONGER_PTRAUTH:
        while (bits_left(s))
            take_operands(s, compound, "v");
        break;
    case RECORD_OF_BINARY:
        e->code = (uint8_t)bc_binary_opcode(b, bits_take(s), compound->type);
        take_operands(s, compound, "vv");
        e->flags = bc_flags(e->code, bits_take_optional(s));
        break;
    case RECORD_OF_CAST:
        e->code = (uint8_t)bc_cast_opcode(b, bits_take(s));
        take_operands(s, compound, "tv");
        break;
    case RECORD_OF_COMPARE:
        take_operands(s, compound, "tvv");
        e->code = (uint8_t)bc_compare_opcode(b, bits_take(s));
        e->mode = (uint8_t)s->next[-1];
        break;
    case RECORD_OF_OLD_GEP:
    case RECORD_OF_INBOUNDS_GEP:
    case RECORD_OF_OLD_INRANGE_GEP:
    case RECORD_OF_INRANGE_GEP:
    case RECORD_OF_GEP:
        take_gep(b, compound);
        break;
    default:
        if (s->code >= COUNT_OF(plain) || !plain[s->code].pattern[0])
            bc_fail_missing(b, "kind of constant", s->code);
        e->code = plain[s->code].code;
        take_operands(s, compound, plain[s->code].pattern);
    }
}

static void note_compound(ConstantBlock *c) {
    Bitcode *b = c->b;
    Compound *compound = NEW(c->arena, Compound);
    compound->type = c->type;
    compound->id = b->values.count;
    compound->operands = NEW_ARRAY(c->arena, uint32_t, bits_left(&b->s));
    take_compound(b, compound);
    compound->record = (ConstantRecord)b->s.code;
    map_slot(c->arena, &c->compounds, compound->id)->pointer = compound;
}

static Attr *make_compound(ConstantBlock *c, Compound *compound) {
    Reader *r = &c->b->r;
    Attr **operands = NEW_ARRAY(c->arena, Attr *, compound->count);
    for (uint32_t i = 0; i < compound->count; i++)
        operands[i] = bc_constant(c->b, compound->operands[i]);
    switch (compound->record) {
    case RECORD_AGGREGATE:
        return reader_aggregate(r, compound->type, compound->count, operands);
    case RECORD_PTRAUTH:
    case RECORD_LONGER_PTRAUTH:
        return reader_wrapped(r, STR("ptrauth"), compound->count, operands);
    case RECORD_DSO_LOCAL_EQUIVALENT:
        return reader_wrapped(r, STR("dso_local_equivalent"), 1, operands);
    case RECORD_NO_CFI:
        return reader_wrapped(r, STR("no_cfi"), 1, operands);
    default:
        compound->expression.operand_count = compound->count;
        compound->expression.operands = operands;
        return reader_expression(r, compound->expression, compound->type);
    }
}

// Makes the compounds from this number on, each after its operands.
static void make_compounds(ConstantBlock *c, uint32_t first) {
    Bitcode *b = c->b;
    VEC(Compound *) open = {0};
    for (uint32_t next = first; next < b->values.count || open.count;) {
        Compound *top = open.count ? vec_last(&open) : NULL;
        if (top && top->ready == top->count) {
            b->values.items[top->id] = &make_compound(c, vec_pop(&open))->value;
            continue;
        }
        uint32_t id = top ? top->operands[top->ready++] : next++;
        if (id >= b->values.count || b->values.items[id])
            continue;
        Compound *compound = map_get(&c->compounds, id).pointer;
        if (compound->is_open)
            reader_fail(&b->r, "a constant contains itself");
        compound->is_open = true;
        vec_push(c->arena, &open, compound);
    }
}

void bc_read_constants(Bitcode *b) {
    ConstantBlock c = {.b = b, .arena = b->r.body_arena, .type = b->ctx->i32};
    ArenaMark mark = arena_mark(c.arena);
    uint32_t first = b->values.count;
    if (b->forward_count)
        reader_fail(&b->r, "constants follow the instructions");
    for (BitBlock block = bits_enter(&b->s, BLOCK_CONSTANTS); bits_next_record(&b->s, &block);) {
        if (b->s.code == RECORD_SET_TYPE) {
            c.type = bc_take_type(b);
            continue;
        }
        Attr *constant = read_simple(&c);
        if (!constant)
            note_compound(&c);
        vec_push(b->r.arena, &b->values, constant ? &constant->value : NULL);
    }
    if (c.compounds.count)
        make_compounds(&c, first);
    arena_rewind(c.arena, mark);
}
