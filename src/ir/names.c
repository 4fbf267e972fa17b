// Looking up names in the lists of names.def and debug_names.def.
#include "ir/names.h"

NameCursor names_of(Names family) {
    static const char *const families[NAMES_COUNT][2] = {
#define AS_ENTRY(name, number) #name "=" #number " "
#define NAMES(family, prefix, list) {prefix, list},
#include "ir/tables/debug_names.def"
#include "ir/tables/names.def"
#undef NAMES
    };
    return (NameCursor){families[family][0], str_from(families[family][1]), STR(""), UINT64_MAX};
}

bool names_next(NameCursor *cursor) {
    Str entry = str_take_until(&cursor->rest, ' ');
    cursor->name = str_take_until(&entry, '=');
    if (entry.length)
        str_take_number(&entry, &cursor->number);
    else
        cursor->number++;
    return cursor->name.length;
}

bool names_find(Names family, Str name, uint64_t *number) {
    NameCursor cursor = names_of(family);
    if (!str_take_prefix(&name, cursor.prefix))
        return false;
    while (names_next(&cursor)) {
        if (str_equal(cursor.name, name)) {
            *number = cursor.number;
            return true;
        }
    }
    return false;
}

Str names_at(Names family, uint64_t number) {
    for (NameCursor cursor = names_of(family); names_next(&cursor);)
        if (cursor.number == number)
            return cursor.name;
    return STR("");
}

Names names_of_field(Field field) {
    static const uint8_t families[FIELD_LIMIT] = {
        [FIELD_CC] = NAMES_DWARF_CONVENTION,
        [FIELD_CHECKSUM_KIND] = NAMES_CHECKSUM,
        [FIELD_EMISSION_KIND] = NAMES_EMISSION,
        [FIELD_ENCODING] = NAMES_ENCODING,
        [FIELD_FLAGS] = NAMES_DEBUG_FLAG,
        [FIELD_KIND] = NAMES_FIXED_POINT,
        [FIELD_LANGUAGE] = NAMES_LANGUAGE,
        [FIELD_MACRO_TYPE] = NAMES_MACRO,
        [FIELD_NAME_TABLE_KIND] = NAMES_NAME_TABLE,
        [FIELD_RUNTIME_LANG] = NAMES_LANGUAGE,
        [FIELD_SOURCE_LANGUAGE_NAME] = NAMES_LANGUAGE_NAME,
        [FIELD_SP_FLAGS] = NAMES_SUBPROGRAM_FLAG,
        [FIELD_TAG] = NAMES_TAG,
    };
    return (Names)families[field];
}

uint32_t dwarf_operand_count(uint64_t operation) {
    static const struct {
        uint16_t first, last, count;
    } ranges[] = {
        {0x10, 0x11, 1},     // constu, consts
        {0x23, 0x23, 1},     // plus_uconst
        {0x70, 0x90, 1},     // breg0 to breg31, regx
        {0x92, 0x92, 2},     // bregx
        {0x94, 0x94, 1},     // deref_size
        {0x1000, 0x1001, 2}, // LLVM_fragment, LLVM_convert
        {0x1002, 0x1003, 1}, // LLVM_tag_offset, LLVM_entry_value
        {0x1005, 0x1005, 1}, // LLVM_arg
        {0x1006, 0x1007, 2}, // LLVM_extract_bits_sext and _zext
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (operation >= ranges[i].first && operation <= ranges[i].last)
            return ranges[i].count;
    return 0;
}
