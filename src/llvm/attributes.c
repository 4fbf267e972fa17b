// Collects attributes, and brings those of older and newer LLVMs to the form of LLVM 22.
#include "llvm/attributes.h"

#include "support/map.h"

const AttributeInfo attribute_infos[ATTRIBUTE_LIMIT] = {
    {"", SYNTAX_NONE},
#define ATTRIBUTE(keyword, syntax) {#keyword, SYNTAX_##syntax},
#include "ir/tables/llvm_attributes.def"
#undef ATTRIBUTE
};

static void add_entry(AttributeSet *set, AttributeCode code, Attr *value) {
    if (!set->keywords[code])
        set->keywords[code] = attr_string(set->ctx, str_from(attribute_infos[code].keyword));
    vec_push(set->arena, &set->entries, (NamedAttr){set->keywords[code], value});
}

// What an attribute from before memory(...) lets a function touch.
static uint32_t allowed_memory(AttributeCode code) {
    switch (code) {
    case ATTRIBUTE_readnone:
        return 0;
    case ATTRIBUTE_readonly:
        return MEMORY_READ_ALL;
    case ATTRIBUTE_writeonly:
        return MEMORY_READ_ALL << 1;
    case ATTRIBUTE_argmemonly:
        return 0x3;
    case ATTRIBUTE_inaccessiblememonly:
        return 0xC;
    case ATTRIBUTE_inaccessiblemem_or_argmemonly:
        return 0xF;
    default:
        return MEMORY_ALL;
    }
}

void attribute_set_add(AttributeSet *set, AttributeCode code, Attr *value) {
    AttributeSyntax syntax = attribute_infos[code].syntax;
    if (set->of_function && allowed_memory(code) != MEMORY_ALL)
        set->denied_memory |= MEMORY_ALL & ~allowed_memory(code);
    else if (code == ATTRIBUTE_nocapture)
        add_entry(set, ATTRIBUTE_captures, const_int(set->ctx, set->ctx->i64, 0));
    else if (value)
        add_entry(set, code, value);
    else if (code == ATTRIBUTE_uwtable)
        add_entry(set, code, const_int(set->ctx, set->ctx->i64, 2));
    else if (syntax == SYNTAX_NONE || syntax == SYNTAX_EXTENT)
        add_entry(set, code, set->ctx->unit);
}

// `modes` has two bits for results, then two for inputs.
static void add_denormal_modes(AttributeSet *set, Str name, uint64_t modes) {
    static const char names[4][16] = {"ieee", "preserve-sign", "positive-zero", "dynamic"};
    Str value = arena_format(set->arena, "%s,%s", names[modes & 3], names[modes >> 2 & 3]);
    attribute_set_add_string(set, name, value);
}

void attribute_set_add_number(AttributeSet *set, AttributeCode code, uint64_t number) {
    switch (attribute_infos[code].syntax) {
    case SYNTAX_DENORMALS:
        if (number & 0xF)
            add_denormal_modes(set, STR("denormal-fp-math"), number);
        if ((number >> 4 & 0xF) != (number & 0xF))
            add_denormal_modes(set, STR("denormal-fp-math-f32"), number >> 4);
        break;
    case SYNTAX_EXTENT:
        // The bare keyword says more than one with an extent, which is therefore dropped.
        if (number == UINT64_MAX)
            attribute_set_add(set, code, NULL);
        break;
    case SYNTAX_NONE:
    case SYNTAX_TYPE:
    case SYNTAX_RANGE:
    case SYNTAX_RANGES:
        break;
    default:
        attribute_set_add(set, code, const_int(set->ctx, set->ctx->i64, number));
    }
}

void attribute_set_add_string(AttributeSet *set, Str name, Str value) {
    NamedAttr entry = {attr_string(set->ctx, name), attr_string(set->ctx, value)};
    vec_push(set->arena, &set->entries, entry);
}

void attribute_set_add_all(AttributeSet *set, const Attr *dictionary) {
    for (uint32_t i = 0; dictionary && i < dictionary->count; i += 2)
        vec_push(set->arena, &set->entries,
                 (NamedAttr){dictionary->items[i], dictionary->items[i + 1]});
}

// Of entries with one name, the last stays.
static void remove_repeats(AttributeSet *set) {
    ArenaMark mark = arena_mark(&set->ctx->scratch);
    Map positions = {0};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < set->entries.count; i++) {
        MapValue *position =
            map_slot(&set->ctx->scratch, &positions, KEY(set->entries.items[i].name));
        if (!position->number)
            position->number = ++kept;
        set->entries.items[position->number - 1] = set->entries.items[i];
    }
    set->entries.count = kept;
    arena_rewind(&set->ctx->scratch, mark);
}

Attr *attribute_set_finish(AttributeSet *set) {
    if (set->denied_memory)
        attribute_set_add_number(set, ATTRIBUTE_memory, MEMORY_ALL & ~set->denied_memory);
    if (set->entries.count > 1)
        remove_repeats(set);
    uint32_t count = set->entries.count;
    set->entries.count = set->denied_memory = 0;
    return count ? attr_dictionary(set->ctx, count, set->entries.items) : NULL;
}

Attr *attribute_list(Context *ctx, uint32_t count, Attr *const *dictionaries) {
    while (count && !dictionaries[count - 1])
        count--;
    return count ? attr_array(ctx, count, dictionaries) : NULL;
}
