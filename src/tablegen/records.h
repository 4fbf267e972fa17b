// The TableGen reader, as its clients see it: text goes in and finished records come out.
//
// The text is parsed to a tree, which is then run like a program. Values are uniqued, so two are
// equal exactly when their pointers are.
#pragma once

#include "support/text.h"

typedef struct TdReader TdReader;
typedef struct TdRecord TdRecord;

// A byte of any file that was read: the files are numbered through, end to end.
typedef uint32_t TdLocation;

typedef enum TdKind {
    TD_UNSET,
    TD_INT,
    TD_STRING,
    TD_BITS, // the items are 0, 1 or unset, lowest bit first
    TD_LIST,
    TD_DAG, // the items are pairs of value and name, and the first pair is the operator
    TD_RECORD,
    TD_MISSING, // an element past a list's end, which is a mistake only once it is used
} TdKind;

typedef struct TdValue TdValue;
struct TdValue {
    TdKind kind;
    uint32_t count; // of bytes or items
    union {
        int64_t integer;
        const char *text;
        const TdValue *const *items;
        TdRecord *record;
    };
};

typedef struct TdInput {
    Str name;
    Str text; // if its data is null, the file `name` is read
    uint32_t directory_count;
    const Str *directories; // searched for includes, after the including file's own
} TdInput;

typedef struct TdDialect {
    // Read first. The input may define any of its names anew.
    Str prelude_name, prelude;
    // A file that the prelude stands in for, if no directory holds it.
    Str optional_include;
    // Where this class of one parameter is wanted, a bare integer is taken as its argument.
    Str integer_class;
} TdDialect;

// All that it returns lives in the arena.
TdReader *td_read(Arena *arena, const TdInput *input, const TdDialect *dialect);

// In the order of their definition.
uint32_t td_record_count(const TdReader *reader);
const TdRecord *td_record_at(const TdReader *reader, uint32_t index);

Str td_record_name(const TdRecord *record);
TdLocation td_record_location(const TdRecord *record);
// Null if the record has no such field.
const TdValue *td_field(const TdRecord *record, const char *name);
// The list of arguments that the record gave to a class, or null if it does not derive from it.
const TdValue *td_arguments(const TdRecord *record, const char *class_name);

static inline Str td_text(const TdValue *string) {
    return (Str){string->text, string->count};
}

// Both add the chain of includes.
_Noreturn void td_fail(TdReader *reader, TdLocation at, const char *format, ...) PRINTF_LIKE(3);
void td_warn(TdReader *reader, TdLocation at, const char *format, ...) PRINTF_LIKE(3);
