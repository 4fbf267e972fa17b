// The loads and stores of cooperative matrices, among the other accesses to a root.
#pragma once

#include "lower/logical/references.h"
#include "target/matrices.h"

static inline bool follows_pointer(const Op *op) {
    return is_access(op) || is_matrix_access(op);
}

static inline bool is_any_load(const Op *op) {
    return op->code == OP_LOAD || is_matrix_load(op);
}

// Gives a load or store of a matrix its pointer, into an array of `unit`, which its stride counts.
void aim_matrix_access(Builder *b, Op *op, Value *pointer, Type *unit);
