// Writes attributes and calling conventions.
#include "llvm/writer/writer.h"

#include "llvm/attributes.h"

#include <inttypes.h>

static void put_name(LlvmWriter *w, Names family, uint64_t number) {
    text_put_str(w->out, lw_name_of(w, family, number));
}

// The names of the sets of bits that make up `bits`, in the family's order. Zero has the first.
static void put_parts(LlvmWriter *w, Names family, uint64_t bits, const char *separator) {
    const char *before = "";
    if (!bits)
        put_name(w, family, 0);
    for (NameCursor part = names_of(family); bits && names_next(&part);) {
        if (part.number && (bits & part.number) == part.number) {
            lw_put(w, before);
            text_put_str(w->out, part.name);
            bits &= ~part.number;
            before = separator;
        }
    }
}

static void put_memory(LlvmWriter *w, uint64_t effects) {
    uint64_t usual = effects >> 2 * MEMORY_OTHER & 3;
    bool is_first = !usual && effects;
    if (!is_first)
        put_name(w, NAMES_ACCESS, usual);
    for (uint32_t kind = 0; kind < MEMORY_KINDS; kind++) {
        uint64_t access = effects >> 2 * kind & 3;
        if (access == usual)
            continue;
        lw_put(w, is_first ? "" : ", ");
        put_name(w, NAMES_MEMORY, kind);
        lw_put(w, ": ");
        put_name(w, NAMES_ACCESS, access);
        is_first = false;
    }
}

static void put_captures(LlvmWriter *w, uint64_t ways) {
    uint64_t other = ways >> 4 & 0xF;
    uint64_t by_result = ways & 0xF;
    if (other || !by_result)
        put_parts(w, NAMES_CAPTURE, other, ", ");
    if (by_result != other) {
        lw_put(w, other ? ", ret: " : "ret: ");
        put_parts(w, NAMES_CAPTURE, by_result, ", ");
    }
}

// `ends` is an array of pairs of integers.
static void put_ranges(LlvmWriter *w, const Attr *ends, bool is_list) {
    for (uint32_t i = 0; i + 1 < ends->count; i += 2) {
        lw_put(w, !is_list ? "" : i ? ", (" : "(");
        if (!is_list) {
            lw_type(w, ends->items[i]->type);
            lw_put(w, " ");
        }
        for (uint32_t j = i; j < i + 2; j++) {
            // Even an i1 is a number here.
            if (type_is_bool(ends->items[j]->type))
                text_put_unsigned(w->out, ends->items[j]->number);
            else
                lw_value(w, &ends->items[j]->value);
            lw_put(w, j == i ? ", " : is_list ? ")" : "");
        }
    }
}

// What stands in the parentheses.
static void put_argument(LlvmWriter *w, AttributeSyntax syntax, const Attr *value) {
    uint64_t number = value->number;
    if (value->code == ATTR_TYPE) {
        lw_type(w, value->type);
    } else if (value->code == ATTR_ARRAY) {
        put_ranges(w, value, syntax == SYNTAX_RANGES);
    } else if (syntax == SYNTAX_MEMORY) {
        put_memory(w, number);
    } else if (syntax == SYNTAX_CAPTURES) {
        put_captures(w, number);
    } else if (syntax == SYNTAX_FLOAT_CLASS) {
        put_parts(w, NAMES_FLOAT_CLASS, number, " ");
    } else if (syntax == SYNTAX_UNWIND_TABLE) {
        put_name(w, NAMES_UNWIND_TABLE, number);
    } else if (syntax == SYNTAX_ALLOC_KIND) {
        lw_put(w, "\"");
        put_parts(w, NAMES_ALLOC_KIND, number, ",");
        lw_put(w, "\"");
    } else if (syntax == SYNTAX_ALLOC_SIZE || syntax == SYNTAX_VSCALE) {
        text_put_unsigned(w->out, number >> 32);
        if ((uint32_t)number != UINT32_MAX)
            text_format(w->out, ", %" PRIu32, (uint32_t)number);
    } else {
        text_put_unsigned(w->out, number);
    }
}

static AttributeCode find_keyword(LlvmWriter *w, Str name) {
    if (!w->attribute_codes.table.count)
        for (uint32_t code = 1; code < ATTRIBUTE_LIMIT; code++)
            strmap_slot(w->arena, &w->attribute_codes, str_from(attribute_infos[code].keyword))
                ->number = code;
    return (AttributeCode)strmap_get(&w->attribute_codes, name).number;
}

static void put_attribute(LlvmWriter *w, Str name, const Attr *value, bool in_group) {
    AttributeCode code = value->code == ATTR_STRING ? ATTRIBUTE_UNKNOWN : find_keyword(w, name);
    if (code == ATTRIBUTE_UNKNOWN) {
        text_put_quoted(w->out, name);
        if (attr_str(value).length) {
            lw_put(w, "=");
            text_put_quoted(w->out, attr_str(value));
        }
        return;
    }
    text_put_str(w->out, name);
    if (value->code == ATTR_UNIT)
        return;
    bool is_bare = code == ATTRIBUTE_align || (in_group && code == ATTRIBUTE_alignstack);
    lw_put(w, !is_bare ? "(" : in_group ? "=" : " ");
    put_argument(w, attribute_infos[code].syntax, value);
    lw_put(w, is_bare ? "" : ")");
}

// Keywords come before strings, as LLVM has them.
void lw_attributes(LlvmWriter *w, const Attr *dictionary, bool in_group) {
    for (int strings = 0; dictionary && strings < 2; strings++) {
        for (uint32_t i = 0; i < dictionary->count; i += 2) {
            if ((dictionary->items[i + 1]->code == ATTR_STRING) == strings) {
                put_attribute(w, attr_str(dictionary->items[i]), dictionary->items[i + 1],
                              in_group);
                lw_put(w, " ");
            }
        }
    }
}

void lw_group_use(LlvmWriter *w, const Attr *list) {
    const Attr *group = attributes_at(list, ATTRIBUTES_OF_FUNCTION);
    if (group) {
        lw_put(w, " #");
        text_put_unsigned(w->out, lw_number(w, &w->groups, group));
    }
}

void lw_convention(LlvmWriter *w, uint32_t convention) {
    if (convention == CONVENTION_C)
        return;
    Str name = lw_name_of(w, NAMES_CONVENTION, convention);
    if (name.length)
        lw_word(w, name);
    else
        text_format(w->out, "cc %" PRIu32 " ", convention);
}
