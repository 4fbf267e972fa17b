// What the Khronos grammar says of instructions, enumerants and extensions.
//
// A `kind` is the grammar's name for an enumeration, such as "Decoration", or else "Op" for the
// core instructions, whose names lack their "Op", or "OpenCL.std".
#pragma once

#include "spirv/emitter.h"

// Whether the extension exists, be it one that Spry never emits. The name starts with "SPV_".
bool is_known_extension(Str name);

// Null if the grammar has no such value.
const char *grammar_name(const char *kind, uint32_t value);
bool grammar_find(const char *kind, Str name, uint32_t *value);
// A letter for each operand of an enumerant or of OpenCL.std: 'l' for a literal word, 's' for a
// string and 'i' for an id. '*' follows one that repeats. Null if the grammar has no such value.
const char *grammar_operands(const char *kind, uint32_t value);

// Whether require_for_opcode and require_for_enumerant would succeed, for what may be dropped.
bool can_use_opcode(Emitter *e, SpvOp opcode);
bool can_use_enumerant(Emitter *e, const char *kind, uint32_t value);
// Declares a capability, with its extension or version. `what` is the subject of an error.
void require_feature(Emitter *e, SpvCapability capability, const char *what);
// Like require_for_opcode, for an atomic instruction on values of this type.
void require_for_atomic(Emitter *e, SpvOp opcode, const Type *type);

// Whether a builtin made the id as a specialisation constant.
bool is_spec_constant(const Emitter *e, Id id);
