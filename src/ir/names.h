// The words that LLVM's text has for numbers, DWARF's among them.
#pragma once

#include "ir/metadata.h"
#include "ir/opcode.h"

typedef enum Names {
#define NAMES(family, prefix, list) NAMES_##family,
#include "ir/debug_names.def"
    NAMES_DEBUG_COUNT,
    NAMES_LAST_DEBUG = NAMES_DEBUG_COUNT - 1,
#include "ir/names.def"
#undef NAMES
    NAMES_COUNT
} Names;

// Walks a family's names in order: for (NameCursor c = names_of(f); names_next(&c);).
typedef struct NameCursor {
    const char *prefix;
    Str rest;
    Str name; // without the prefix
    uint64_t number;
} NameCursor;

NameCursor names_of(Names family);
bool names_next(NameCursor *cursor);
// `name` has the family's prefix.
bool names_find(Names family, Str name, uint64_t *number);
// Without the prefix; empty if the number has no name.
Str names_at(Names family, uint64_t number);
// The family of a field of AS_DWARF or AS_FLAGS.
Names names_of_field(Field field);

enum {
    DW_OP_DEREF = 0x06,
    DW_OP_LLVM_FRAGMENT = 0x1000,
    DW_OP_LLVM_CONVERT = 0x1001,
    DW_OP_LLVM_ARG = 0x1005,
};

// How many numbers follow an operation in a DIExpression.
uint32_t dwarf_operand_count(uint64_t operation);
