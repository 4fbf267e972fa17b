// Reads groups of attributes, and the lists of them that functions and calls have.
#include "llvm/bitcode/bitcode.h"

typedef enum ValueEncoding {
    STORED_KEYWORD,
    STORED_NUMBER,
    STORED_STRING = 3,
    STORED_STRING_PAIR,
    STORED_TYPE_LEFT_OUT,
    STORED_TYPE,
    STORED_RANGE,
    STORED_RANGES,
} ValueEncoding;

enum { RECORD_LIST = 2, RECORD_GROUP };

typedef struct Group {
    Attr *dictionary;
    uint32_t position;
} Group;

static Str take_terminated_string(Stream *s) {
    uint32_t length = 0;
    while (length < bits_left(s) && s->next[length])
        length++;
    Str text = bits_take_string(s, length);
    bits_take(s);
    return text;
}

// The top byte is a version. Version 0 has only three kinds of memory, of which "other" is last.
static uint64_t upgrade_memory(uint64_t effects) {
    if (effects >> 56)
        return effects & MEMORY_ALL;
    return (effects & 0xF) | ((effects >> 4 & 3) * MEMORY_READ_ALL & ~(uint64_t)0xF);
}

static Attr *take_ranges(Bitcode *b, uint64_t count) {
    uint64_t bits = bits_take(&b->s);
    if (count > bits_left(&b->s))
        bits_fail_short(&b->s);
    Attr **ends = NEW_ARRAY(b->r.arena, Attr *, 2 * count);
    for (uint64_t i = 0; i < count; i++)
        bc_take_range(b, bits, ends + 2 * i);
    return attr_array(b->ctx, 2 * (uint32_t)count, ends);
}

static void take_keyword(Bitcode *b, ValueEncoding form) {
    AttributeSet *set = &b->r.attributes;
    uint64_t key = bits_take(&b->s);
    AttributeCode code = key < ATTRIBUTE_LIMIT ? (AttributeCode)key : ATTRIBUTE_UNKNOWN;
    AttributeSyntax syntax = attribute_infos[code].syntax;
    if (form == STORED_NUMBER) {
        uint64_t number = bits_take(&b->s);
        if (syntax == SYNTAX_ALIGN && !is_power_of_two(number))
            reader_fail(&b->r, "an alignment must be a power of two");
        attribute_set_add_number(set, code,
                                 syntax == SYNTAX_MEMORY ? upgrade_memory(number) : number);
    } else if (form == STORED_TYPE) {
        Attr *type = attr_type(b->ctx, bc_take_type(b));
        if (code == ATTRIBUTE_UNKNOWN)
            reader_fail(&b->r, "attribute %llu is unknown, and " TYPED_ATTRIBUTE_MATTERS,
                        (unsigned long long)key);
        if (syntax == SYNTAX_TYPE)
            attribute_set_add(set, code, type);
    } else if (form == STORED_RANGE || form == STORED_RANGES) {
        Attr *ends = take_ranges(b, form == STORED_RANGE ? 1 : bits_take(&b->s));
        if (syntax == (form == STORED_RANGE ? SYNTAX_RANGE : SYNTAX_RANGES))
            attribute_set_add(set, code, ends);
    } else if (syntax == SYNTAX_TYPE) {
        reader_fail(
            &b->r, "'%s' has no type, as before LLVM 13" NOTE "pass the file through a newer 'opt'",
            attribute_infos[code].keyword);
    } else if (code != ATTRIBUTE_UNKNOWN) {
        attribute_set_add(set, code, NULL);
    }
}

static void read_group(Bitcode *b) {
    Stream *s = &b->s;
    uint64_t id = bits_take(s);
    Group *group = NEW(b->r.arena, Group);
    // The function's own position is stored as -1.
    group->position = (uint32_t)bits_take(s) + 1;
    b->r.attributes.of_function = group->position == ATTRIBUTES_OF_FUNCTION;
    // After a form that a later LLVM adds, the rest of the group cannot be told apart.
    while (bits_left(s) && *s->next <= STORED_RANGES) {
        ValueEncoding form = (ValueEncoding)bits_take(s);
        if (form == STORED_STRING || form == STORED_STRING_PAIR) {
            Str name = take_terminated_string(s);
            Str value = form == STORED_STRING ? STR("") : take_terminated_string(s);
            attribute_set_add_string(&b->r.attributes, name, value);
        } else {
            take_keyword(b, form);
        }
    }
    group->dictionary = attribute_set_finish(&b->r.attributes);
    map_slot(b->r.arena, &b->attribute_groups, id)->pointer = group;
}

void bc_read_attribute_groups(Bitcode *b) {
    for (BitBlock block = bits_enter(&b->s, BLOCK_ATTRIBUTE_GROUPS);
         bits_next_record(&b->s, &block);)
        if (b->s.code == RECORD_GROUP)
            read_group(b);
}

void bc_read_attribute_lists(Bitcode *b) {
    Stream *s = &b->s;
    AttrList list = {0};
    for (BitBlock block = bits_enter(s, BLOCK_ATTRIBUTE_LISTS); bits_next_record(s, &block);) {
        if (s->code != RECORD_LIST)
            continue;
        for (list.count = 0; bits_left(s);) {
            uint64_t id = bits_take(s);
            const Group *group = map_get(&b->attribute_groups, id).pointer;
            if (!group)
                bc_fail_missing(b, "group of attributes", id);
            reader_spend(&b->r, MAX(group->position, list.count) - list.count);
            vec_extend_to(b->r.arena, &list, (size_t)group->position + 1);
            list.items[group->position] = group->dictionary;
        }
        vec_push(b->r.arena, &b->attribute_lists, attribute_list(b->ctx, list.count, list.items));
    }
}
