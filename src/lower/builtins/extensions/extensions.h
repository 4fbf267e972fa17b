// The builtins that are only what an extension makes them: no other IR can take their place.
#pragma once

#include "lower/builtins/call.h"
#include "target/matrices.h"

// ---- by_grammar.c

// Fails unless the platform can have the instruction, and Spry does not leave it out.
void expect_instruction(Call *c, SpvOp opcode);
// The instruction with the call's arguments, as many as the grammar says, of which it makes
// literals where it has to. `pointee` is as for build_instruction.
Value *build_by_grammar(Call *c, SpvOp opcode, Type *pointee);
Handler spirv_by_grammar, spirv_access_chain;

// ---- matrices.c

// Whether a function of this type takes or gives one.
bool mentions_matrix(const Type *function);
// Fails unless the target has each that the call takes or gives.
void check_matrices(Call *c);
// For any instruction that a call to such a function names.
Handler spirv_on_matrices;
Handler spirv_matrix_prefetch;

// ---- components.c

// The matrix that the first argument points to, or null.
Type *matrix_pointee(Call *c);

// ---- intel.c

// For the names that hold sizes and types.
bool find_sized_intel_builtin(Str name, Builtin *builtin);
Handler spirv_matrix_product, spirv_block_2d, spirv_from_handle, as_media_block_io;

// ---- missing.c

// Finds a handler that refuses, if an extension defines a name for which Spry has no other.
bool find_missing_builtin(Builtin *builtin);
// Whether the options name the builtin as one that stays an import.
bool is_named_as_import(const Target *target, const Builtin *builtin);
