// What the text and bitcode readers share, so that both make the same IR of one module.
//
// The operations that only CPUs run are held thus. An invoke's edges are normal, then unwind. A
// landingpad's operands are its clauses, of which arrays are filters, and its mode says "cleanup".
// A pad's first operand is its parent. A catchswitch's mode says that its last edge unwinds.
#pragma once

#include "ir/metadata.h"
#include "ir/module.h"
#include "llvm/attributes.h"

enum { MAX_CONVENTION = 1023 };

typedef struct Incoming {
    Use use; // so that it follows a forward reference to its definition
    Block *from;
} Incoming;

typedef struct Phi {
    Argument *argument;
    Incoming *incoming;
    uint32_t count;
} Phi;

typedef struct Reader {
    Context *ctx;
    Module *module;
    Arena *arena;      // lasts until the last body is read
    Arena *body_arena; // emptied after each body
    ArenaMark body_mark;
    bool is_text;
    bool has_intrinsics;
    bool has_old_handles; // whether a typed pointer became a target type
    bool has_byte_types;  // which are read as integers
    uint32_t origin;      // of what is being read, as an operation's
    uint64_t budget;      // for constants that are larger than their source, in words
    Map masks;            // from a shuffle's constant to its positions
    Map merged_types;     // see reader_merged_type
    AttributeSet attributes;
    Op *attaching;          // the operation that got the last attachment
    Attachment *attachment; // that one

    Symbol *function;
    Block *block;
    VEC(Phi) phis;
    VEC(Value *) operands;
} Reader;

// ---- reader.c: types, constants and the module

void reader_init(Reader *r, Context *ctx, size_t input_size, bool is_text);
// An error at r->origin.
_Noreturn void reader_fail(const Reader *r, const char *format, ...) PRINTF_LIKE(2);
void reader_spend(Reader *r, uint64_t words);

// After a change of the triple or the data layout.
void reader_update_layout(Reader *r);

static inline bool reader_is_value_type(const Type *type) {
    return type->kind != TYPE_VOID && type->kind != TYPE_FUNCTION && type->kind != TYPE_LABEL;
}

// These check their arguments.
Type *reader_integer_type(Reader *r, uint64_t bits);
Type *reader_pointer_type(Reader *r, uint64_t address_space);
Type *reader_typed_pointer(Reader *r, Type *pointee, uint64_t address_space);
Type *reader_vector_type(Reader *r, Type *element, uint64_t length, bool scalable);
Type *reader_function_type(Reader *r, Type *result, uint32_t count, Type *const *params,
                           bool vararg);
// A named struct with no body yet. Where an earlier input may have the name, it is a stand-in.
Type *reader_new_struct(Reader *r, Str name);
// The type with each stand-in replaced by the struct of its name and body.
Type *reader_merged_type(Reader *r, Type *type);
// Returns `type` if an array or struct can hold it.
Type *reader_member_type(Reader *r, Type *type);

// The result types of operations. That of a GEP is found by folding over its indices' types.
Type *reader_compare_type(Reader *r, Type *operand);
Type *reader_gep_type(Reader *r, Type *pointer, Type *index);
Type *reader_element_type(Reader *r, Type *vector);
Type *reader_shuffle_type(Reader *r, Type *vector, Value *mask, Attr **positions);
Type *reader_part_type(Reader *r, Type *aggregate, const Attr *positions);

// An integer or float, or a splat of one. Missing words repeat `fill`.
Attr *reader_number(Reader *r, Type *type, uint32_t count, const uint64_t *words, uint64_t fill);
// ATTR_ZERO, ATTR_UNDEF or ATTR_POISON.
Attr *reader_filler(Reader *r, AttrKind kind, Type *type);
Attr *reader_aggregate(Reader *r, Type *type, uint32_t count, Attr *const *parts);
// `type` is that of a cast. A shuffle's mask is its third operand.
Attr *reader_expression(Reader *r, Expression expression, Type *type);
Attr *reader_wrapped(Reader *r, Str keyword, uint32_t count, Attr *const *operands);
Attr *reader_assembly(Reader *r, Str text, Str constraints, uint64_t flags);
// Sets a field from any of its forms; `value` is a number as an integer of any width.
void reader_set_field(Reader *r, Attr *node, Field field, Attr *value);
void reader_set_alignment(Reader *r, Op *op, uint64_t bytes);
void reader_attach(Reader *r, Op *op, Attr *name, Attr *node);
// Puts the symbols in LLVM's order, drops those of debug intrinsics, and resolves the others.
void reader_finish_symbols(Reader *r);

// ---- body.c: the body of a function

// Returns the entry block.
Block *reader_begin_body(Reader *r, Symbol *function);
// Turns the phis' incoming values into the arguments of edges.
void reader_end_body(Reader *r);
// Once the symbols are finished, rewrites what is old in a body.
void reader_upgrade_body(Reader *r, Symbol *function);

static inline void reader_push(Reader *r, Value *operand) {
    vec_push(r->arena, &r->operands, operand);
}

// Adds an operation to the current block.
FORCE_INLINE Op *reader_op(Reader *r, Opcode code, Type *type, uint32_t count,
                           Value *const *operands) {
    Op *op = op_create(r->ctx, code, type, count, operands);
    op->origin = r->origin;
    block_insert(r->block, NULL, op);
    return op;
}

// The same with the operands that were pushed.
static inline Op *reader_op_of_pushed(Reader *r, Opcode code, Type *type) {
    uint32_t count = r->operands.count;
    r->operands.count = 0;
    return reader_op(r, code, type, count, r->operands.items);
}

// Null if the cast is between typed pointers and does nothing now.
Op *reader_cast(Reader *r, Opcode code, Value *value, Type *type);
// The caller fills the incoming values.
Phi reader_phi(Reader *r, Type *type, uint32_t count, uint16_t flags);
// Gives a memory access that names no alignment the one that LLVM would.
void reader_default_alignment(Reader *r, Op *op);
// A DebugKind for the callees llvm.dbg.*, or else -1. Calls to llvm.dbg.addr describe an address.
int reader_debug_kind(Value *callee);
// Takes the operands that were pushed. `nodes` are as many as ops.def says.
Op *reader_debug_op(Reader *r, DebugKind kind, Attr *const *nodes);

// ---- old_handles.c: images, samplers and events as typed pointers

// The target type that a pointer to the struct of this name stands for, or null.
Type *old_handle_type(Context *ctx, Str name);
// Drops from a list the attributes that a function type's handles had as pointers.
Attr *old_handles_attributes(Context *ctx, const Type *type, Attr *list);
// Rewrites what a function does to handles that only pointers allow.
void old_handles_upgrade(Symbol *function);
