// Reads the table of types. Typed pointers become opaque here.
#include "llvm/bitcode/bitcode.h"

typedef enum TypeRecord {
    RECORD_COUNT = 1,
    RECORD_OPAQUE_STRUCT = 6,
    RECORD_INTEGER,
    RECORD_TYPED_POINTER,
    RECORD_ARRAY = 11,
    RECORD_VECTOR,
    RECORD_X86_MMX = 17,
    RECORD_STRUCT,
    RECORD_NAME,
    RECORD_NAMED_STRUCT,
    RECORD_FUNCTION,
    RECORD_POINTER = 25,
    RECORD_TARGET,
    RECORD_BYTE,
} TypeRecord;

typedef struct TypeTable {
    Bitcode *b;
    Str name; // for the next type
    VEC(Type *) members;
    VEC(int32_t) numbers;
} TypeTable;

// Takes the records that are not types.
static bool next_type(TypeTable *t, BitBlock *block) {
    Stream *s = &t->b->s;
    t->name = STR("");
    while (bits_next_record(s, block)) {
        if (s->code == RECORD_NAME)
            t->name = bits_take_string(s, bits_left(s));
        else if (s->code != RECORD_COUNT)
            return true;
    }
    return false;
}

static void take_types(TypeTable *t, uint64_t count, bool of_struct) {
    Reader *r = &t->b->r;
    for (t->members.count = 0; count--;) {
        Type *type = bc_take_type(t->b);
        vec_push(r->arena, &t->members, of_struct ? reader_member_type(r, type) : type);
    }
}

static Type *read_struct(TypeTable *t, Type *named) {
    Bitcode *b = t->b;
    bool packed = bits_take(&b->s);
    take_types(t, bits_left(&b->s), true);
    if (!named)
        return type_struct(b->ctx, t->members.count, t->members.items, packed);
    if (!(named->flags & TYPE_IS_OPAQUE))
        reader_fail(&b->r, "the type '%s' is defined twice", type_text(b->ctx, named));
    type_set_body(b->ctx, named, t->members.count, t->members.items, packed);
    return named;
}

static Type *read_target(TypeTable *t) {
    Bitcode *b = t->b;
    take_types(t, bits_take(&b->s), false);
    for (t->numbers.count = 0; bits_left(&b->s);)
        vec_push(b->r.arena, &t->numbers, (int32_t)bits_take(&b->s));
    return type_target(b->ctx, t->name, t->members.count, t->members.items, t->numbers.count,
                       t->numbers.items);
}

static Type *read_simple(Bitcode *b) {
    // Each is one more than its kind.
    static const uint8_t kinds[] = {
        [2] = 1 + TYPE_VOID,   [3] = 1 + TYPE_FLOAT,      [4] = 1 + TYPE_DOUBLE,
        [5] = 1 + TYPE_LABEL,  [10] = 1 + TYPE_HALF,      [13] = 1 + TYPE_X86_FP80,
        [14] = 1 + TYPE_FP128, [15] = 1 + TYPE_PPC_FP128, [16] = 1 + TYPE_METADATA,
        [22] = 1 + TYPE_TOKEN, [23] = 1 + TYPE_BFLOAT,    [24] = 1 + TYPE_X86_AMX,
    };
    if (b->s.code >= COUNT_OF(kinds) || !kinds[b->s.code])
        bc_fail_missing(b, "kind of type", b->s.code);
    return type_simple(b->ctx, (TypeKind)(kinds[b->s.code] - 1));
}

// `named` is the struct that the first pass made for this record, if any.
static Type *read_type(TypeTable *t, Type *named) {
    Bitcode *b = t->b;
    Stream *s = &b->s;
    uint64_t number;
    Type *type;
    switch (s->code) {
    case RECORD_BYTE:
    case RECORD_INTEGER:
        b->r.has_byte_types |= s->code == RECORD_BYTE;
        return reader_integer_type(&b->r, bits_take(s));
    case RECORD_POINTER:
        return reader_pointer_type(&b->r, bits_take(s));
    case RECORD_TYPED_POINTER:
        type = bc_take_type(b);
        return reader_typed_pointer(&b->r, type, bits_take_optional(s));
    case RECORD_ARRAY:
        number = bits_take(s);
        return type_array(b->ctx, reader_member_type(&b->r, bc_take_type(b)), number);
    case RECORD_VECTOR:
        number = bits_take(s);
        type = bc_take_type(b);
        return reader_vector_type(&b->r, type, number, bits_take_optional(s));
    case RECORD_X86_MMX:
        return type_vector(b->ctx, b->ctx->i64, 1);
    case RECORD_OPAQUE_STRUCT:
        return named;
    case RECORD_STRUCT:
    case RECORD_NAMED_STRUCT:
        return read_struct(t, named);
    case RECORD_FUNCTION:
        number = bits_take(s);
        type = bc_take_type(b);
        take_types(t, bits_left(s), false);
        return reader_function_type(&b->r, type, t->members.count, t->members.items, number);
    case RECORD_TARGET:
        return read_target(t);
    default:
        return read_simple(b);
    }
}

// A named struct may be used before its record, so a first pass makes those.
void bc_read_types(Bitcode *b) {
    Stream *s = &b->s;
    TypeTable t = {.b = b};
    uint32_t id = b->types.count;
    uint64_t start = s->position;
    for (BitBlock block = bits_enter(s, BLOCK_TYPES); next_type(&t, &block);) {
        bool is_named = s->code == RECORD_OPAQUE_STRUCT || s->code == RECORD_NAMED_STRUCT;
        vec_push(b->r.arena, &b->types, is_named ? reader_new_struct(&b->r, t.name) : NULL);
    }
    s->position = start;
    for (BitBlock block = bits_enter(s, BLOCK_TYPES); next_type(&t, &block); id++)
        b->types.items[id] = reader_merged_type(&b->r, read_type(&t, b->types.items[id]));
}
