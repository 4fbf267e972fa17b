// What the parts of the conversion from the compact form to the MLIR form share.
#pragma once

#include "mlir/import/importer.h"

#include "ir/analysis/dominators.h"

// Deeper debug info is cut short in the attributes, and is whole only in SPRY_METADATA.
enum { MAX_DEBUG_DEPTH = 64 };

typedef struct Exporter {
    Context *ctx;
    Arena *arena;
    Module *module;
    Attr **references; // by a symbol's index; null until something refers to it

    Map constants; // from a constant to the value that makes it in the current region
    Block *entry;  // where such values go
    Op *before;
    Attr *location;
    bool in_function;
    VEC(Value *) operands;

    Map states;        // from a node
    Importer back;     // tells what the attributes come back as, and so what they lack
    Map owners;        // from a node that came back to the one that it stands for
    VEC(Attr *) shown; // the nodes that have a debug-info attribute
    VEC(Attr *) table; // the nodes of SPRY_METADATA
    // The nodes whose attributes are being made, and which can be referred to from inside them.
    uint32_t binders[MAX_DEBUG_DEPTH]; // a serial number for each
    uint32_t binder_count, binder_serial, depth;
    uint64_t unbound; // a bit for each binder that the current attribute refers to
} Exporter;

typedef struct NodeState {
    Attr *attr; // the debug-info attribute or location
    Attr *base; // the one of those that its entry in the table starts from
    Attr *id, *rec_id;
    uint64_t unbound;  // of `attr`, which holds only while the innermost of these is open
    uint32_t serial;   // of that binder
    uint32_t position; // one more than its place in the table, or 0
    uint8_t binder;    // one more than its place among the binders, or 0
    uint8_t visits;
    bool has_claimed;     // it has asked to be what `base` comes back as, which fixes `base`
    bool is_owner;        // and no other node had
    bool has_exact_scope; // of a location
} NodeState;

NodeState *node_state(Exporter *ex, const Attr *node);

static inline void attach_named(Exporter *ex, Op *op, const char *name, Attr *value) {
    op_attach(ex->ctx, op, attr_string(ex->ctx, str_from(name)), value);
}

// ---- export_module.c

// @name
Attr *export_reference(Exporter *ex, const Symbol *symbol);

// ---- export_body.c

// Rewrites the blocks, which are in the MLIR form's function already.
void export_body(Exporter *ex, Region *body);
// Fills an empty region with operations that return the constant.
void export_initializer(Exporter *ex, Op *owner, Attr *constant);
// The attribute that is the constant as the value of an operation; null if there is none.
Attr *export_literal(Exporter *ex, Attr *constant);

// ---- export_metadata.c

// As SPRY_METADATA and SPRY_ATTACHMENTS write it. Accepts null.
Attr *export_metadata(Exporter *ex, Attr *metadata);
// Moves the attachments of `from`, but for one with the value `except`, to SPRY_ATTACHMENTS of
// `to`.
void export_attachments(Exporter *ex, Op *from, Op *to, const Attr *except);
// Null if no node was referred to.
Attr *export_node_table(Exporter *ex);

// ---- export_debug.c

// Whether the node is what its attribute comes back as. Of those that look alike, the first is.
bool claim_attribute(Exporter *ex, Attr *node);
// Null if the node has no attribute of this kind. `is_exact` says whether it will come back from
// that attribute, which it does not if another node has the same.
Attr *export_debug_node(Exporter *ex, Attr *node, AttrKind kind, bool *is_exact);
Attr *export_expression(Exporter *ex, const Attr *node);
// Accepts null, and MLIR's own locations.
Attr *export_location(Exporter *ex, Attr *location);
// The location of a function with this subprogram, or null.
Attr *export_subprogram(Exporter *ex, Attr *node, bool *is_exact);
