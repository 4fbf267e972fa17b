// What the Khronos grammar says of instructions, enumerants and extensions, and which of them a
// target can have.
//
// A `kind` is the grammar's name for an enumeration, such as "Decoration", or else "Op" for the
// core instructions, whose names lack their "Op", or "OpenCL.std".
#pragma once

#include "target/target.h"

// The name starts with "SPV_".
const char *extension_name(Extension extension);

// Null if the grammar has no such value.
const char *grammar_name(const char *kind, uint32_t value);
bool grammar_find(const char *kind, Str name, uint32_t *value);
// A letter for each operand: 'l' for a literal word, 's' for a string, 'i' for an id, 'm' for
// memory operands and 'o' for image operands. '?' follows one that may be left out, and '*' one
// that repeats. '=' comes first if an instruction has a result with a type, and '!' is all that one
// has for which no call can stand. Null if the grammar has no such value.
const char *grammar_operands(const char *kind, uint32_t value);

// Says whether there is a capability of that name.
bool target_forbid(Target *target, Str capability, bool is_forbidden);
// The capability, or one that it implies, if the options forbid it; else null.
const char *target_forbids(const Target *target, uint32_t capability);
_Noreturn void fail_forbidden(Context *ctx, const Op *op, const char *capability);

// Whether the options and the platform allow it.
bool target_can_use(const Target *target, const char *kind, uint32_t value);

// Where something comes from: an extension, or else a version of SPIR-V.
typedef struct Origin {
    Extension extension; // EXTENSION_COUNT for none
    uint32_t version;
} Origin;

enum { NO_CAPABILITY = 0xFFFF };

typedef struct Needs {
    uint32_t capability;
    Origin of_capability, own;
} Needs;

// What a module with these capabilities must declare in order to use it. It fails
// at `op`, with `what` as the subject, if no option would help.
Needs grammar_needs(Context *ctx, const Op *op, const Target *target, const Map *declared,
                    const char *kind, uint32_t value, const char *what);
