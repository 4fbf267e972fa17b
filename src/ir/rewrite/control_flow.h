// Builds loops, conditions and switches.
#pragma once

#include "ir/builder.h"

// Leaves the builder at the end of a block of its own, to which branches can be added. What came
// after its place is then in another block, which the caller must branch to when it is done. All
// that begins below starts with this.
void open_block(Builder *b);

// ---- Loops

enum { LOOP_CARRIED_LIMIT = 3 };

typedef struct BuiltLoop {
    Block *header, *exit;
    Value *index; // null unless it counts
    Value *step;  // of the index
    Value *carried[LOOP_CARRIED_LIMIT];
    uint32_t carried_count;
} BuiltLoop;

// What is built until the loop's end is repeated. With a `first`, it has an index that counts.
BuiltLoop loop_begin(Builder *b, Value *first, uint32_t carried_count, Value *const *initial);
// One that runs for each index below `count`. Afterwards, `carried` holds its results.
BuiltLoop counted_loop_begin(Builder *b, Value *count, uint32_t carried_count,
                             Value *const *initial);
// Each way out has a `result`, or none has.
void loop_leave_if(Builder *b, const BuiltLoop *loop, Value *condition, Value *result);
// Returns the result that the loop was left with, or null.
Value *loop_end(Builder *b, const BuiltLoop *loop, Value *const *next);
// For a loop with no index and no other way out.
void loop_end_if(Builder *b, const BuiltLoop *loop, Value *is_done, Value *const *next);

// ---- Conditions

// What is built until condition_end runs only if `condition` holds. The result is `value` if it
// did, and else `otherwise`; both may be null.
Block *condition_begin(Builder *b, Value *condition, Value *otherwise);
Value *condition_end(Builder *b, Block *join, Value *value);

// ---- Switches

// A copy of an operation that runs for one label, with another value as an operand.
typedef struct CopyCase {
    Attr *label; // ignored in the first case, which is the default
    Value *operand;
    Op *copy; // the result
} CopyCase;

// Replaces `op` by a switch among copies of it, which differ in the operand at `position`.
void switch_among_copies(Symbol *function, Arena *arena, Op *op, uint32_t position, Value *selector,
                         uint32_t count, CopyCase *cases);
