// Runs functions at compile time, on the initialisers of the module's variables.
//
// A value is the bytes that it has in memory, so moving one is a copy whatever its type. The bytes
// of a pointer hold its offset, and each names the object that it points into.
#pragma once

#include "lower/lower.h"

typedef struct Cell {
    uint32_t object; // 0, or one more than a position among the objects
    uint8_t byte;
} Cell;

// A number of at most 64 bits, or a pointer.
typedef struct Scalar {
    uint64_t bits;
    uint32_t object;
} Scalar;

typedef struct Object {
    Symbol *symbol; // null for an alloca
    Cell *cells;    // of a variable, null until it is accessed
    uint64_t size;
    bool is_written;
} Object;

typedef struct Evaluator {
    Context *ctx;
    Layout *layout;
    Arena *arena;
    const Symbol *root; // the constructor or destructor
    const Op *op;       // where errors point
    bool is_at_exit;    // whether kernels may have changed the variables
    uint64_t steps;
    uint32_t depth;
    Cell **values; // of the current call, by index
    VEC(Object) objects;
    Map symbols;   // to their objects' numbers
    Map constants; // to their cells
} Evaluator;

// ---- Memory and constants (memory.c)

// `reason` follows "because it".
_Noreturn void give_up(const Evaluator *e, const char *reason);
void spend_steps(Evaluator *e, uint64_t steps);
// Zeroed.
Cell *new_cells(Evaluator *e, uint64_t count);
void copy_cells(Evaluator *e, Cell *to, const Cell *from, uint64_t count);
// In a vector of such elements, or alone.
uint64_t lane_size(const Evaluator *e, Type *type);
Scalar read_lane(const Evaluator *e, const Cell *cells, Type *type, uint32_t lane);
void write_lane(const Evaluator *e, Cell *cells, Type *type, uint32_t lane, Scalar scalar);
Scalar new_object(Evaluator *e, uint64_t size);
Cell *access_memory(Evaluator *e, Scalar pointer, uint64_t size, bool writes);
const Cell *cells_of(Evaluator *e, Value *value);
// Makes what was written to each variable its initialiser.
void keep_variables(Evaluator *e);

// ---- Operations

// One that only computes. It fails for any other (compute.c).
void compute_op(Evaluator *e, const Op *op, Cell *result);
// One with no parameters (run.c).
void run_function(Evaluator *e, Symbol *function);
