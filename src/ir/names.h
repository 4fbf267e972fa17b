// The words that LLVM's text has for numbers, DWARF's among them.
#pragma once

#include "ir/metadata.h"
#include "ir/opcode.h"

// The flags of debug info that LLVM and MLIR spell alike. X(name, bits)
// clang-format off
#define LOW_DEBUG_FLAGS(X) X(FwdDecl, 4) X(AppleBlock, 8) X(ReservedBit4, 16) X(Virtual, 32) \
    X(Artificial, 64) X(Explicit, 128) X(Prototyped, 256) X(ObjcClassComplete, 512) \
    X(ObjectPointer, 1024) X(Vector, 2048) X(StaticMember, 4096) X(LValueReference, 8192) \
    X(RValueReference, 16384) X(ExportSymbols, 32768) X(SingleInheritance, 65536)
#define HIGH_DEBUG_FLAGS(X) X(IntroducedVirtual, 262144) X(BitField, 524288) X(NoReturn, 1048576) \
    X(TypePassByValue, 4194304) X(TypePassByReference, 8388608) X(EnumClass, 16777216) \
    X(Thunk, 33554432) X(NonTrivial, 67108864) X(BigEndian, 134217728) X(LittleEndian, 268435456) \
    X(AllCallsDescribed, 536870912)
#define SUBPROGRAM_FLAGS(X) X(Virtual, 1) X(PureVirtual, 2) X(LocalToUnit, 4) X(Definition, 8) \
    X(Optimized, 16) X(Pure, 32) X(Elemental, 64) X(Recursive, 128) X(MainSubprogram, 256) \
    X(Deleted, 512) X(ObjCDirect, 2048)
// clang-format on

typedef enum Names {
#define NAMES(family, prefix, list) NAMES_##family,
#include "ir/tables/debug_names.def"
    NAMES_DEBUG_COUNT,
    NAMES_LAST_DEBUG = NAMES_DEBUG_COUNT - 1,
#include "ir/tables/names.def"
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
