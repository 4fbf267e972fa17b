// The steps that turn one intrinsic's record into the parts of its row.
#pragma once

#include "tablegen/table.h"

typedef struct RowDraft {
    TdReader *reader;
    Arena *arena;
    const TdRecord *record;
    IntrinsicRow row;
    VEC(Descriptor) descriptors;
    VEC(IntrinsicMark) marks;
} RowDraft;

_Noreturn void row_fail(const RowDraft *draft, const char *format, ...) PRINTF_LIKE(2);
// A field of the record, which must be of this kind. Null if it is absent or unset.
const TdValue *row_field(const RowDraft *draft, const char *name, TdKind kind);
// An item of a list or of a class's arguments, which must be there and of this kind.
const TdValue *row_item(const RowDraft *draft, const TdValue *list, uint32_t index, TdKind kind);
int64_t row_number(const RowDraft *draft, const TdValue *list, uint32_t index, int64_t least,
                   int64_t most);

// Fills `descriptors`, and returns the number of overloaded types. The lists may be null.
uint32_t row_describe_signature(RowDraft *draft, const TdValue *results, const TdValue *params);
// Fills `marks` and the row's flags and memory.
void row_describe_properties(RowDraft *draft, uint32_t param_count);
