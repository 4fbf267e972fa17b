// What the files of the core back end share, beyond emitter.h.
#pragma once

#include "spirv/debug/debug.h"
#include "spirv/emitter.h"

// types.c
// With i8* for each pointer, unless `info` has the pointees.
Id emit_function_type(Emitter *e, Type *type, const SymbolInfo *info);
Id emit_type_with_pointee(Emitter *e, Type *type, Type *pointee);

// constants.c
// Images, samplers and pipes have no null value.
bool type_can_be_null(const Type *type);

// signatures.c
// Gives a function its id, its type, and the pointees of its parameters and result.
SymbolInfo *function_info(Emitter *e, Symbol *function);
// The type of a parameter or result; a value as that type; and the value that such an id holds.
// `pointee` may be null.
Id emit_passed_type(Emitter *e, Type *type, Type *pointee);
Id emit_passed(Emitter *e, Value *value, Type *pointee);
Id emit_received(Emitter *e, Type *type, Id id);

// globals.c
// The variable that a global is, written with those that it refers to if it is not yet.
ValueInfo *global_variable(Emitter *e, Symbol *global);

// values.c
ValueInfo *value_info(Emitter *e, Value *value);

// operations.c
// The instruction that does what an opcode does to numbers or pointers, or 0.
SpvOp plain_opcode(Opcode code);

// atomics.c
// As emit_atomic, where `pointee` may be the signed twin of the value's type.
void emit_atomic_on(Emitter *e, Op *op, Id pointer, Id pointee);

// memory.c
// The instruction that casts between two pointer types of different storage classes, or 0.
SpvOp address_space_cast(Emitter *e, const Type *from, const Type *to);
void emit_alloca(Emitter *e, Op *op);
void emit_gep(Emitter *e, Op *op);
void emit_access(Emitter *e, Op *op);
void emit_pointer_cast(Emitter *e, Op *op);
// All of a block but its terminator.
void emit_kernel_ops(Emitter *e, const Block *block);

// calls.c
void emit_call(Emitter *e, Op *call);
// A constant that points to the function, in the storage class CodeSectionINTEL.
Id emit_function_pointer(Emitter *e, Symbol *function);

// assembly.c
void emit_assembly(Emitter *e, Op *op);

// cache_controls.c
// Whether the pointer that an operation gives has some to be written; and writes them, for this id.
bool has_cache_controls(Emitter *e, const Op *op);
void decorate_with_cache_controls(Emitter *e, Id id, const Op *op);

// matrices.c
Id emit_matrix_type(Emitter *e, Type *type);
// Says whether it has written the OP_SPIRV, which is else written like any other.
bool emit_matrix_instruction(Emitter *e, Op *op);

// instructions.c
void emit_chosen_instruction(Emitter *e, Op *op);
void emit_system_value(Emitter *e, Op *op);
Id declare_spec_constant(Emitter *e, uint32_t spec_id, const Attr *value);

// functions.c
// Writes a declaration, if it is one and is not written yet.
SymbolInfo *function_use(Emitter *e, Symbol *function);
// Writes OpFunction and its parameters, whose ids follow each other from the one returned.
Id write_function_head(Emitter *e, Section section, Id id, Symbol *function);
// For OpName; it may be empty.
Str function_debug_name(Emitter *e, const Symbol *function);
// For LinkageAttributes.
Str symbol_linkage_name(Emitter *e, const Symbol *symbol);

// call_graph.c
void note_call(Emitter *e, Symbol *callee);
void warn_of_recursion(Emitter *e, Symbol *kernel);
// Calls `visit` for the function and enough of those that it reaches to show all that they use.
void visit_callees(Emitter *e, Symbol *function, void (*visit)(Emitter *, SymbolInfo *, void *),
                   void *argument);

// labels.c
void write_phis(Emitter *e, const Label *label);

// blocks.c
void emit_blocks(Emitter *e, Symbol *function);

// vulkan/function.c
// In the place of emit_op.
void emit_shader_op(Emitter *e, Op *op);

// decorations.c
void decorate_linkage(Emitter *e, Id id, const Symbol *symbol, bool is_defined);
void decorate_function(Emitter *e, Id id, Symbol *function);
void decorate_parameter(Emitter *e, Id id, Symbol *function, uint32_t position);
SpvFunctionControlMask function_control(Emitter *e, const Symbol *function);
// The declaration of an operation's "!alias.scope" or "!noalias" list, or 0.
Id alias_scope_list(Emitter *e, const Op *op, const char *attachment);

// metadata.c
// What is being decorated.
enum {
    ON_FUNCTION = 1 << 0,
    ON_PARAMETER = 1 << 1,
    ON_GLOBAL = 1 << 2,
    ON_STAGE_VARIABLE = 1 << 3,
    ON_OBJECT = 1 << 4, // a variable, or a parameter that points to memory
    ON_POINTER = 1 << 5,
    ON_RESULT = 1 << 6,
    ON_FLOAT_CONVERSION = 1 << 7,
    ON_CONVERSION_TO_INTEGER = 1 << 8,
    ON_WRAPPING = 1 << 9,
};
// From a list of the form that spirv.Decorations has, which may be null.
void decorate_from_metadata(Emitter *e, Id id, uint32_t place, const Attr *list);
// The same for an operation whose code starts at this word.
void decorate_result(Emitter *e, const Op *op, uint32_t start);
// Writes the items of `node` after its first `skip` as the operands of a decoration or mode.
void write_with_metadata(Emitter *e, Section section, Id id, uint32_t enumerant, const Attr *node,
                         uint32_t skip);

// entry_points.c
void emit_entry_points(Emitter *e);
