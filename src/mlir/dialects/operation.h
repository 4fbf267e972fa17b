// Operations as MLIR shows them: a name, flat lists of operands and results, and attributes.
//
// Underneath, an operation of the LLVM dialect has its opcode, its inherent attributes are in the
// fields of Op where there is one, and a branch's operands are on its edges. One of arith, scf and
// the like is an OP_STANDARD. Any other, and one whose shape does not fit its opcode, is an
// OP_GENERIC. A mistake is kept as it was given and reported by operation_verify.
#pragma once

#include "ir/op.h"

// The arrays are only read, and hold no nulls.
typedef struct OperationState {
    Str name;
    Attr *location; // null is the unknown location
    Value *const *operands;
    Type *const *results;
    const NamedAttr *attributes;
    Region *const *regions; // the operation takes these; null for new empty ones
    Block *const *successors;
    uint32_t operand_count, result_count, attribute_count, region_count, successor_count;
    bool infers_results; // fails if the operation's results cannot be inferred
} OperationState;

// In no block. Erase it with op_erase, and copy it with ir/rewrite/clone.h.
Op *operation_create(Context *ctx, const OperationState *state);
// The attributes of `state`, of an operation that has none yet.
void operation_attach_all(Context *ctx, Op *op, const OperationState *state);
// Whether Spry knows the operation of this name.
bool operation_is_registered(Str name);
// Whether it belongs to a dialect that Spry has, but is not among the operations that it reads.
bool operation_is_left_out(Str name);
// The operation in its text that could not be read; empty if it was read.
Str operation_unread_name(const Op *op);
// It ends in a NUL, and lives as long as the context.
Str operation_name(const Op *op);
bool operation_is_terminator(const Op *op);

// ---- Operands and results. Successors are op_edge(op, i)->target, and regions op_region(op, i).

// The arguments of edges come after the operation's own operands.
static inline uint32_t operation_operand_count(const Op *op) {
    uint32_t count = op->operand_count;
    for (uint32_t i = 0; i < op_edge_count(op); i++)
        count += op_edge(op, i)->arg_count;
    return count;
}

// Null if there is none at this position.
static inline Use *operation_operand(const Op *op, size_t position) {
    if (position < op->operand_count)
        return &op->operands[position];
    position -= op->operand_count;
    for (uint32_t i = 0; i < op_edge_count(op); position -= op_edge(op, i++)->arg_count)
        if (position < op_edge(op, i)->arg_count)
            return &op_edge(op, i)->args[position];
    return NULL;
}

uint32_t operation_operand_position(const Use *use);
void operation_set_operands(Context *ctx, Op *op, uint32_t count, Value *const *operands);

static inline uint32_t operation_result_count(const Op *op) {
    bool is_listed = op->code == OP_GENERIC || op->code == OP_STANDARD;
    return is_listed ? op_extra(op)->result_count : op_has_result(op);
}

static inline Value *operation_result(Op *op, uint32_t position) {
    return position ? &op_extra(op)->extra_results[position - 1].value : &op->value;
}

// ---- Attributes

typedef enum AttributeSet {
    INHERENT_ATTRIBUTES = 1,
    DISCARDABLE_ATTRIBUTES = 2,
    ALL_ATTRIBUTES = 3,
} AttributeSet;

// Whether operations of this kind have an inherent attribute of this name, set or not.
bool operation_has_inherent(const Op *op, Str name);
// Null if it is not set. As in MLIR, some inherent attributes have a default.
Attr *operation_attribute(Context *ctx, const Op *op, AttributeSet set, Str name);
// The name decides whether it is inherent. A null `value` removes it. Says whether it was set.
// overflowFlags and noWrapFlags can be read and set, as i32 or as #llvm.overflow, but as in MLIR
// they are not listed.
bool operation_set_attribute(Context *ctx, Op *op, Str name, Attr *value);
// As a dictionary, so sorted by name.
Attr *operation_attributes(Context *ctx, const Op *op, AttributeSet set);

// ---- Symbols

// Its sym_name as a string attribute, or null.
Attr *operation_symbol_name(const Op *op);
// Whether it is a module, a gpu.module or an llvm.comdat.
bool operation_is_symbol_table(const Op *op);
// Among the operations directly inside `table`; null if there is none. It takes time for each.
Op *operation_find_symbol(const Op *table, Str name);

// ---- Verification

// The operation and all inside it. What breaks a rule is an error through fail_at.
void operation_verify(Context *ctx, Op *op);
