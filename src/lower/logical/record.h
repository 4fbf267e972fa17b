// Gives untyped memory a type, from the accesses to it.
//
// The bytes are cut wherever a number that is accessed begins or ends, so each access is a row of
// whole pieces. A piece is a slot of a record, or a lane of one. Memory that has run-time indices
// is an array of such records, with a stride that divides each index's.
#pragma once

#include "lower/logical/references.h"

typedef struct Slot {
    uint64_t offset;
    Type *type;
} Slot;

typedef struct Piece {
    uint64_t offset, size;
    Type *type;
    uint32_t slot, lane;
} Piece;

// Set the first group of fields, note each access, then call record_finish.
typedef struct Record {
    Layout *layout;
    Arena *arena;
    uint64_t stride;     // or 0 for a single record
    bool is_aligned;     // whether each slot must have its natural alignment
    uint32_t piece_size; // the largest, if no vectors are wanted; else 0

    VEC(Slot) noted; // the numbers and vectors that are accessed; earlier ones decide types
    Map seen;        // from the hash of one of those, to one more than its position
    VEC(Piece) pieces;
    VEC(Slot) slots;
} Record;

void record_note(Record *record, int64_t offset, Type *type);
void record_finish(Record *record);
// The piece that starts at an offset, or null.
const Piece *record_piece(const Record *record, int64_t offset);
// The record that an offset is in, counted from the one at 0.
int64_t record_number(const Record *record, int64_t offset);

// How slots are reached. `number` is a record's, and `lane` may be WHOLE_SLOT.
enum { WHOLE_SLOT = -1 };
typedef struct Memory {
    const Record *record;
    Builder *b;
    Value *(*load)(struct Memory *memory, int64_t number, uint32_t slot, int lane);
    void (*store)(struct Memory *memory, int64_t number, uint32_t slot, int lane, Value *value);
} Memory;

// For accesses that were noted.
Value *memory_read(Memory *memory, int64_t offset, Type *type);
void memory_write(Memory *memory, int64_t offset, Value *value);
