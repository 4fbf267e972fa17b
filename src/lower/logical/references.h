// What the passes share that take pointers and handles out of calls and out of memory.
#pragma once

#include "intrinsics/ids.gen.h"
#include "intrinsics/intrinsics.h"
#include "ir/access.h"
#include "ir/analysis/gep.h"
#include "ir/analysis/known_bits.h"
#include "ir/rewrite/cleanup.h"
#include "lower/lower.h"
#include "target/shader.h"

// Whether it is or holds a pointer or handle, which Vulkan cannot keep in memory or pass around.
static inline bool holds_reference(Context *ctx, Type *type) {
    return type_traits(ctx, type) & (HAS_POINTER | HAS_HANDLE);
}

static inline bool deals_in_references(const Symbol *function) {
    return function->traits & (HAS_POINTER | HAS_HANDLE);
}

// A global that each entry point gets its own copy of, or that stands for part of a resource.
bool is_reference_global(Context *ctx, const Symbol *global);
// An input or output whose type Vulkan has only in another shape.
bool is_misshapen_stage_variable(Context *ctx, const Symbol *global);

// Removes the bitcasts between handles and integers that promotion has left.
void restore_handle_copies(Symbol *function);
_Noreturn void fail_handle_as_bits(Context *ctx, const Op *op, Type *held, Type *wanted);

// Inlines the calls for which `choose` names a function, and so on in what that brings in. `target`
// is what the call's first operand has become.
typedef Symbol *InlinedCallee(void *user, const Op *call, Value *target);
void splice_calls(Symbol *function, InlinedCallee *choose, void *user);
// Has a function that is not inlined make the copies that `byval` asks for.
void copy_byval_params(Symbol *function);
_Noreturn void fail_recursive(Context *ctx, const Op *call, const Symbol *callee);
void simplify_shader_intrinsic(Symbol *function, Op *call);
// Turns memcpy, memmove and memset into loads and stores. Unless `all` is set, it leaves those
// whose pointers still come from memory. Says whether it changed anything.
bool expand_transfers(Symbol *function, bool all);

// The size and member offsets of a type in a constant buffer, where a vector has no padding.
uint64_t packed_size(Layout *layout, Type *type);
uint64_t packed_offset(Layout *layout, Type *type, uint32_t position);
// Makes the offsets from a pointer to a `type` in a constant buffer follow that packing.
void repack_offsets(Symbol *function, Value *pointer, Type *type);

// The array of no length that a type is or ends in, or null.
Type *open_array(Type *type);
// The member or element that covers an offset, or else the last that starts before it.
uint64_t part_at_offset(Layout *layout, Type *aggregate, uint64_t offset);
// Likewise at every depth. It leaves the offset in what it returns.
Type *leaf_at_offset(Layout *layout, Type *type, uint64_t *offset);

// Of what lies `offset` bytes after an address with this alignment, which may be 0 for none.
static inline uint64_t alignment_at(uint64_t alignment, uint64_t offset) {
    uint64_t bits = MAX(alignment, 1U) | offset;
    return bits & -bits;
}

static inline bool is_plain_load(const Op *op) {
    return op->code == OP_LOAD && !op->ordering;
}
