// Intrinsics as flat tables, made from TableGen records. The built-in ones are compiled in, and
// loaded ones have the same form. Parts refer to each other by index, so nothing needs relocating.
#pragma once

#include "tablegen/records.h"

enum { INTRINSIC_NAME_LIMIT = 255, INTRINSIC_TYPE_LIMIT = 64 };

// In the order of LLVM's IITDescriptor. The comments say which fields each kind uses.
typedef enum DescriptorKind {
    DESCRIPTOR_VOID,
    DESCRIPTOR_VARARG,
    DESCRIPTOR_MMX,
    DESCRIPTOR_TOKEN,
    DESCRIPTOR_METADATA,
    DESCRIPTOR_HALF,
    DESCRIPTOR_BFLOAT,
    DESCRIPTOR_FLOAT,
    DESCRIPTOR_DOUBLE,
    DESCRIPTOR_QUAD,
    DESCRIPTOR_INTEGER,      // number: the width
    DESCRIPTOR_VECTOR,       // number: the length; mode: scalable; the element follows
    DESCRIPTOR_POINTER,      // number: the address space
    DESCRIPTOR_STRUCT,       // number: how many members follow
    DESCRIPTOR_ARGUMENT,     // overload; mode: an OverloadKind, here and down to BITCASTS
    DESCRIPTOR_EXTENDED,     // overload
    DESCRIPTOR_TRUNCATED,    // overload
    DESCRIPTOR_ONE_NTH,      // overload; number: the divisor
    DESCRIPTOR_SAME_LENGTH,  // overload; the element follows
    DESCRIPTOR_ANY_POINTERS, // overload: gives the length; number: the overload that it is
    DESCRIPTOR_ELEMENT,      // overload
    DESCRIPTOR_SUBDIVIDE_2,  // overload
    DESCRIPTOR_SUBDIVIDE_4,  // overload
    DESCRIPTOR_BITCASTS,     // overload
    DESCRIPTOR_AMX,
    DESCRIPTOR_PPC_QUAD,
    DESCRIPTOR_SVCOUNT,
    DESCRIPTOR_POINTER_TO,          // overload; from the days of typed pointers, as is the next
    DESCRIPTOR_POINTERS_TO_ELEMENT, // overload
    DESCRIPTOR_END,
} DescriptorKind;

typedef enum OverloadKind {
    OVERLOAD_ANY,
    OVERLOAD_INTEGER,
    OVERLOAD_FLOAT,
    OVERLOAD_VECTOR,
    OVERLOAD_POINTER,
    OVERLOAD_MATCH = 7,
} OverloadKind;

// A signature is the result's descriptors, then each parameter's, then DESCRIPTOR_END.
typedef struct Descriptor {
    uint8_t kind, mode;
    uint16_t overload;
    uint32_t number;
} Descriptor;

// The property's name in TableGen, and the attribute's in LLVM IR.
#define INTRINSIC_FLAGS(X)                                                                         \
    X(Throws, "nounwind") /* the attribute is there unless the property is */                      \
    X(IntrNoCallback, "nocallback")                                                                \
    X(IntrNoSync, "nosync")                                                                        \
    X(IntrNoFree, "nofree")                                                                        \
    X(IntrWillReturn, "willreturn")                                                                \
    X(IntrNoReturn, "noreturn")                                                                    \
    X(IntrCold, "cold")                                                                            \
    X(IntrNoDuplicate, "noduplicate")                                                              \
    X(IntrNoMerge, "nomerge")                                                                      \
    X(IntrConvergent, "convergent")                                                                \
    X(IntrSpeculatable, "speculatable")                                                            \
    X(IntrStrictFP, "strictfp")                                                                    \
    X(IntrNoCreateUndefOrPoison, "nocreateundeforpoison")

// The same for a parameter or result, with how many numbers the property takes.
#define INTRINSIC_MARKS(X)                                                                         \
    X(ImmArg, "immarg", 0)                                                                         \
    X(NoCapture, "captures", 0)                                                                    \
    X(NoAlias, "noalias", 0)                                                                       \
    X(NoUndef, "noundef", 0)                                                                       \
    X(NonNull, "nonnull", 0)                                                                       \
    X(Returned, "returned", 0)                                                                     \
    X(ReadOnly, "readonly", 0)                                                                     \
    X(WriteOnly, "writeonly", 0)                                                                   \
    X(ReadNone, "readnone", 0)                                                                     \
    X(Align, "align", 1)                                                                           \
    X(Dereferenceable, "dereferenceable", 1)                                                       \
    X(Range, "range", 2)

#define AS_FLAG(property, keyword) PROPERTY_##property,
#define AS_MARK(property, keyword, numbers) MARK_##property,
enum { INTRINSIC_FLAGS(AS_FLAG) PROPERTY_COUNT };
enum { INTRINSIC_MARKS(AS_MARK) MARK_END };
#undef AS_FLAG
#undef AS_MARK

// LLVM's memory effects: a bit to read and a bit to write for each of six kinds of memory.
enum { MEMORY_ANY = 0xFFF };

typedef struct IntrinsicMark {
    uint32_t kind;
    uint32_t position; // 0 for the result, then the parameters
    int64_t numbers[2];
} IntrinsicMark;

typedef struct IntrinsicRow {
    uint32_t name, lowering;             // in the strings; most have an empty lowering
    uint32_t signature, later_signature; // in the descriptors; the second is mostly the first
    uint32_t marks;                      // up to MARK_END
    uint16_t flags;                      // a bit for each attribute of INTRINSIC_FLAGS
    uint16_t memory;
    uint8_t overload_count, is_target;
} IntrinsicRow;

// The text is an intrinsic's name, or "clang:PREFIX:BUILTIN" or "ms:PREFIX:BUILTIN".
typedef struct IntrinsicKey {
    uint32_t text, row;
} IntrinsicKey;

typedef struct IntrinsicTable {
    const IntrinsicRow *rows;
    const IntrinsicKey *keys; // sorted by text
    const Descriptor *descriptors;
    const IntrinsicMark *marks;
    const char *strings; // each ends in a NUL
    uint32_t row_count, key_count, descriptor_count, mark_count, string_size;
} IntrinsicTable;

typedef struct IntrinsicFile {
    IntrinsicTable table;
    TdReader *reader;
    const TdRecord **records; // for each row
} IntrinsicFile;

// Says whether the table is to have a row. The row's parts are in the table already.
typedef bool IntrinsicFilter(void *user, const IntrinsicFile *file, const IntrinsicRow *row,
                             const TdRecord *record);

// Reads a file in Spry's dialect of TableGen. The rows are in order of their Release, then of their
// names. `filter` may be null.
IntrinsicFile intrinsic_file_read(Arena *arena, const TdInput *input, IntrinsicFilter *filter,
                                  void *user);

// As C. The enumerators are the prefix and the records' names without "int_".
void intrinsic_file_write_ids(const IntrinsicFile *file, const char *prefix, Text *out);
void intrinsic_file_write_tables(const IntrinsicFile *file, Text *out);
// The types that the tables need, for a program that does not have this header.
void intrinsic_file_write_types(Text *out);
