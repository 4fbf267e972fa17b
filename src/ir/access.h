// What load, store, atomicrmw and cmpxchg have in common.
#pragma once

#include "ir/op.h"

static inline bool is_access(const Op *op) {
    return op->code == OP_LOAD || op->code == OP_STORE || op->code == OP_ATOMICRMW ||
           op->code == OP_CMPXCHG;
}

static inline uint32_t access_pointer_position(const Op *op) {
    return op->code == OP_STORE ? 1 : 0;
}

static inline Value *access_pointer(const Op *op) {
    return op_operand(op, access_pointer_position(op));
}

// What is stored, combined with memory, or compared with it. A load has none.
static inline Value *access_operand(const Op *op) {
    return op_operand(op, op->code == OP_STORE ? 0 : 1);
}

// The type in memory.
static inline Type *access_type(const Op *op) {
    return op->code == OP_LOAD ? op->type : access_operand(op)->type;
}
