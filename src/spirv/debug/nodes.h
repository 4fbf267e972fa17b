// Turns metadata nodes into instructions of OpenCL.DebugInfo.100 or
// NonSemantic.Shader.DebugInfo.100. The two number their instructions alike, and differ mostly in
// that the first has literals where the second has constants, and allows forward references.
#pragma once

#include "ir/metadata.h"
#include "spirv/debug/debug.h"

#define DEBUG_INSTRUCTION(name) NonSemanticShaderDebugInfo100Debug##name
#define DEBUG_ENUM(name) NonSemanticShaderDebugInfo100##name

// Deeper nodes are left out, which keeps the stack small.
enum { DEEPEST = 100 };

typedef struct DebugInfo {
    Emitter *e;
    DebugFormat format; // DEBUG_FORMAT_DEFAULT for lines alone
    Id set, none, unknown_type;
    const Attr *unit; // for what names none
    Map ids;          // from a node and a Role
    Map functions;    // from a subprogram to where its function's id goes
    Map typedefs;     // from a nameless type to one that names it
    Map globals;      // those that are written
    StrMap interned;
    const Attr *source_file; // the last that was asked for
    Id source;
    uint32_t depth;
    // What was written last in the current function.
    const Symbol *function;
    const Attr *location;
    SourcePosition position;
    Id label, scope, inlined_at;
    Id path; // of the position's scope, or 0 until it is needed
} DebugInfo;

// Bad metadata can use one node in several ways.
typedef enum Role {
    AS_SCOPE,
    AS_TYPE,
    AS_DECLARATION,
    AS_VARIABLE,
    AS_CALL_SITE,
    AS_PATH,
    AS_EXPRESSION
} Role;

// The id of a node in a role, which `make` writes at the first call. The result is 0 if the node
// is null, leads back to itself, is too deep, or if `make` gives 0.
Id debug_node(DebugInfo *d, const Attr *node, Role role, Id (*make)(DebugInfo *, const Attr *));
// For a `make` whose result the nodes inside it refer to.
void debug_publish(DebugInfo *d, const Attr *node, Role role, Id id);

typedef Words Operands;
void add_id(DebugInfo *d, Operands *operands, Id id);
// A literal or a constant, as the format has it.
void add_number(DebugInfo *d, Operands *operands, uint64_t number);
void add_constant(DebugInfo *d, Operands *operands, uint64_t number);
void add_string(DebugInfo *d, Operands *operands, const Attr *node, Field field);
// The node's source, line and column.
void add_place(DebugInfo *d, Operands *operands, const Attr *node);
void add_parent(DebugInfo *d, Operands *operands, const Attr *node);
// `id` may be 0, for a new one.
Id debug_write(DebugInfo *d, Id id, uint32_t instruction, const Operands *operands);
// The one instruction with these operands.
Id debug_intern(DebugInfo *d, uint32_t instruction, Operands *operands);

uint32_t debug_flags(const Attr *node);
Id debug_none(DebugInfo *d);
// The OpString and the DebugSource of a node's file.
Id debug_path(DebugInfo *d, const Attr *node);
Id debug_source(DebugInfo *d, const Attr *node);
// Never 0: these fall back on the compilation unit and on a type named void.
Id debug_scope(DebugInfo *d, const Attr *scope);
Id debug_type(DebugInfo *d, const Attr *type);
Id debug_function_type(DebugInfo *d, const Attr *type);
// 0 unless the node is a struct, class or union.
Id debug_composite(DebugInfo *d, const Attr *type);
