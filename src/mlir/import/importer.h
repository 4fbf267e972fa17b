// What the parts of the conversion from the MLIR form to the compact form share.
#pragma once

#include "ir/builder.h"
#include "mlir/dialects/convert.h"
#include "mlir/forms/form.h"

// A module or gpu.module whose symbols are taken.
typedef struct Table {
    const Op *op;
    Map symbols;         // from a name
    const Attr *entries; // its SPRY_METADATA
    Attr **nodes;        // one for each of those
    uint32_t node_count;
} Table;

// What is known of a function or global before it is defined.
struct SymbolFacts {
    Opcode code;
    Type *type; // of a function, or of a variable's contents
    uint64_t space;
    uint8_t linkage;
    bool is_declaration, is_kernel;
};

// What stands for a value of the MLIR form.
typedef struct Import {
    const Value *value;
    void *copy; // a Value or a Memref
} Import;

struct Importer {
    Context *ctx;
    Arena *arena;   // is emptied after each body
    Arena *lasting; // as long as the compile
    Module *module;
    Table *tables, *table;
    Map claims; // from a name that some table has, to its Claims

    Map sources; // from a symbol to the operation that it is made of; also has the comdats' names
    Map call_attributes; // from an array of a call's attributes to LLVM's list

    // Of the current body.
    VEC(Import) imports;   // by the value's index, which is stale until it has one
    Map blocks;            // from a block of the MLIR form to its copy
    Map open_aggregates;   // from an insertvalue in a constant to the parts so far
    bool moves_operations; // those that are the same in both forms

    uint64_t part_budget;

    Map nodes;  // from an attribute, or the id in one
    Map shapes; // from the kind and items of a node that is not distinct
    VEC(Attr *) units, global_variables, flags;
    Attr *subprogram;        // of the current function
    uint32_t location_steps; // taken for the current location
    VEC(Value *) operands, record_values;

    MlirImport options;
    Type *index_type;
    uint64_t mixed_space; // where a memref is that names no space, if its source is not known
    Symbol *symbol;       // that is being defined
    const Op *op;         // that is being imported
    Symbol *dynamic_shared_memory; // once it is used
    Builder b;
};

// False of a caller's module, and of a body that may be loaded again.
static inline bool may_use_up_body(const Importer *im) {
    return !im->ctx->parent && !im->ctx->streamed;
}

// False if there can be none but the builtin and LLVM dialects.
static inline bool may_have_other_dialects(const Importer *im) {
    return im->ctx->mlir_forms || im->ctx->parent;
}

// The options of mlir-opt that do away with tensors.
#define BUFFERIZE                                                                                  \
    "--convert-elementwise-to-linalg --one-shot-bufferize=bufferize-function-boundaries "          \
    "--convert-linalg-to-loops"

// ---- import_module.c

Symbol *import_symbol_ref(Importer *im, const Op *user, const Attr *reference);
_Noreturn void refuse_operation(Importer *im, const Op *op);

// ---- import_values.c

// Null if there is none yet.
static inline void *find_import(const Importer *im, const Value *value) {
    uint32_t index = value->index;
    bool is_bound = index < im->imports.count && im->imports.items[index].value == value;
    return is_bound ? im->imports.items[index].copy : NULL;
}

// Of a constant, or of a value that is defined further down.
Value *import_unbound_value(Importer *im, const Value *value);

static inline Value *import_value(Importer *im, const Value *value) {
    Value *copy = find_import(im, value);
    return copy ? copy : import_unbound_value(im, value);
}

void bind_import(Importer *im, const Value *value, Value *copy);
// LLVM's vectors may be scalable or huge, but handlers count and list the lanes.
void require_fixed_vectors(Importer *im, const Op *op);

// Whether a memref that names no space is made in private memory in here, and then used by more
// than loads and stores.
bool carries_private_memref(const Op *op);

// ---- import_functions.c

// Of a func.func or gpu.func, for im->symbol.
void import_function_attributes(Importer *im, const Op *op);

// ---- import_flow.c

// The blocks of a function, whose entry block is where the builder is.
void import_function_blocks(Importer *im, const Region *region);

// ---- import_body.c

// Of an llvm.func.
void import_body(Importer *im, const Op *from);
// Gives a block the arguments of one in a function of the LLVM dialect alone.
void import_llvm_arguments(Importer *im, const Block *block, Block *copy);
// At im->b.
void import_op(Importer *im, const Op *op);
// A phi has one value for each predecessor, so of a branch's edges to one block, those whose values
// differ from the first's get blocks of their own.
void separate_twin_edges(Importer *im, Op *branch);
// The constant that a region returns.
Attr *import_initializer(Importer *im, const Region *region);

// ---- import_constants.c

// From the value of a constant or a global, which has been verified.
Attr *import_constant(Importer *im, const Op *user, Attr *value, Type *type);
// Of llvm.mlir.constant and the like; null for any other operation.
Attr *import_leaf_constant(Importer *im, const Op *op);
// An insertvalue or insertelement whose other operands are these constants. The result is left open
// in `open_aggregates`, so that a chain of them takes linear time. False if it cannot be folded.
bool fold_insertion(Importer *im, const Op *op, Attr *whole, Attr *part, const Attr *positions);
// Null if the value is no open aggregate.
Attr *close_aggregate(Importer *im, const Value *value);

// ---- import_metadata.c

// Makes the nodes of the current table's SPRY_METADATA.
void import_node_table(Importer *im);
// From how SPRY_METADATA and SPRY_ATTACHMENTS write metadata. Accepts null.
Attr *import_metadata(Importer *im, Attr *written);
// The same, where MLIR shows the node as `shown`. Null if an edit has put something else there.
Attr *import_exact_node(Importer *im, Attr *written, const Attr *shown);
// The one node of this kind with these items.
Attr *unique_node(Importer *im, NodeKind kind, uint32_t count, Attr *const *items);
// The first node that had the same kind and items, which may be this one.
Attr *share_node(Importer *im, Attr *node);
// A new list. Accepts null for `old`.
Attr *append_nodes(Importer *im, const Attr *old, uint32_t count, Attr *const *nodes);
// SPRY_ATTACHMENTS, and the inherent attributes that are metadata in LLVM.
void import_attachments(Importer *im, const Op *from, Op *to);
void import_module_flags(Importer *im, const Attr *flags);
// What an inherent attribute of the LLVM dialect is in LLVM's metadata, if anything.
void import_inherent(Importer *im, Op *to, InherentId id, Attr *value);
// Adds to the module's named metadata.
void append_named_metadata(Importer *im, const char *name, uint32_t count, Attr *const *nodes);

// ---- import_debug.c

// Accepts null.
Attr *import_debug_attr(Importer *im, Attr *attr);
// A node to copy from, with what a debug-info attribute or a location with a scope says; else null.
Attr *import_draft(Importer *im, const Attr *attr);
// The part of such an attribute or location that an edit of the field would change, or null.
Attr *shown_field(const Attr *attr, Field field);
// A NODE_LOCATION, if the current function has a subprogram and the location a line; else null.
Attr *import_location(Importer *im, const Attr *location);
Attr *location_node(Importer *im, uint64_t line, uint64_t column, Attr *scope, Attr *inlined_at);
// The subprogram that a function's location has, or null.
Attr *import_subprogram(Importer *im, const Attr *location, bool is_defined);
// Lists the compile units and global variables that are new since the last call.
void finish_debug_info(Importer *im);
