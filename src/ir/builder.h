// Makes operations at a place in a function. Passes use it, so that the function's indices and
// traits stay right and each new operation has the location of the one that it stands for.
#pragma once

#include "ir/module.h"

typedef struct Builder {
    Context *ctx;
    Symbol *function;
    Block *block;
    Op *before; // null for the end of the block
    Attr *location;
    uint32_t origin;
    uint16_t fast_math; // given to each operation that takes such flags
} Builder;

// Before `op`, with its location.
Builder builder_before(Symbol *function, Op *op);
void builder_move_to_end(Builder *b, Block *block);

// Inserts an operation whose slot and other fields are set already.
Op *build_insert(Builder *b, Op *op);
// `slot` may be null.
Op *build_op(Builder *b, Opcode code, Type *type, void *slot, uint32_t count,
             Value *const *operands);

// Constants as values; a splat for a vector type.
Value *build_int(Builder *b, Type *type, uint64_t number);
Value *build_signed(Builder *b, Type *type, int64_t number);
Value *build_float(Builder *b, Type *type, double number);
Value *build_zero(Builder *b, Type *type);
Value *build_poison(Builder *b, Type *type);

Value *build_binary(Builder *b, Opcode code, Value *left, Value *right);
// With a constant on the right.
Value *build_binary_int(Builder *b, Opcode code, Value *left, uint64_t right);
Value *build_not(Builder *b, Value *value);
// An icmp or fcmp, as the predicate says.
Value *build_compare(Builder *b, Predicate predicate, Value *left, Value *right);
Value *build_select(Builder *b, Value *condition, Value *if_true, Value *if_false);
// The value itself if it has the type already.
Value *build_cast(Builder *b, Opcode code, Value *value, Type *type);
// Truncates or extends an integer.
Value *build_resize(Builder *b, Value *value, Type *type, bool is_signed);
// A part of a vector, array or struct.
Value *build_extract(Builder *b, Value *whole, uint32_t position);
Value *build_with_part(Builder *b, Value *whole, uint32_t position, Value *part);
// A vector, array or struct from all its parts.
Value *build_composite(Builder *b, Type *type, Value *const *parts);
// As build_extract and build_composite, where a scalar counts as a vector of one lane.
Value *build_lane(Builder *b, Value *value, uint32_t lane);
Value *build_from_lanes(Builder *b, Type *type, Value *const *lanes);
// `value` itself if `type` is no vector.
Value *build_splat(Builder *b, Type *type, Value *value);
Value *build_shuffle(Builder *b, Value *first, Value *second, uint32_t count, const int32_t *mask);

// At the start of the function. An alignment of 0 is the type's own, here and below.
Value *build_alloca(Builder *b, Type *type, uint64_t alignment);
Op *build_load(Builder *b, Type *type, Value *pointer, uint64_t alignment);
Op *build_store(Builder *b, Value *value, Value *pointer, uint64_t alignment);
// A sequentially consistent one.
Op *build_full_fence(Builder *b, Attr *scope);
// pointer + index * sizeof(element)
Value *build_offset(Builder *b, Value *pointer, Type *element, Value *index);
Value *build_byte_offset(Builder *b, Value *pointer, uint64_t bytes);
Op *build_call(Builder *b, Symbol *callee, uint32_t count, Value *const *args);
// Set the result's element_type where there are pointers.
Op *build_spirv(Builder *b, uint32_t opcode, Type *type, uint32_t count, Value *const *operands);
Op *build_extended(Builder *b, uint32_t instruction, Type *type, uint32_t count,
                   Value *const *operands);
Value *build_system_value(Builder *b, uint32_t which, Type *type);

// A new block after the current one.
Block *build_block(Builder *b);
Value *build_block_arg(Builder *b, Block *block, Type *type);
// Moves all from the builder's place onwards to a new block, which it returns. The builder is left
// at the end of the old block, which needs a terminator. It takes time for each operation moved,
// so a pass that splits often walks each block backwards.
Block *build_split(Builder *b);
Op *build_branch(Builder *b, Block *target, uint32_t count, Value *const *args);
// Add the targets' arguments with edge_add_arg.
Op *build_cond_branch(Builder *b, Value *condition, Block *if_true, Block *if_false);
// `value` may be null.
Op *build_return(Builder *b, Value *value);
