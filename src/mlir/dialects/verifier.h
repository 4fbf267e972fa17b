// What the two parts of the verifier of the MLIR form share.
#pragma once

#include "mlir/dialects/op_table.h"

typedef struct Verifier {
    Context *ctx;
    Arena *arena;
    VEC(const Value *) seen; // by index; a value's index is stale until the walk reaches it
    Map tables;              // from a symbol table to a Map from names to operations
    Map affine_inputs;       // from a value to the ways in which affine maps may take it
    uint32_t depth;
    bool requires_nothing[OPCODE_COUNT]; // is known of the opcode's inherent attributes
} Verifier;

// The rules of one operation, whose operands are all set.
void verify_rules(Verifier *v, const Op *op);
// What a flat reference names. Null if the user is in no module yet, or the symbol may be one that
// could not be read.
const Op *find_symbol(Verifier *v, const Op *user, const Attr *reference);
// A key that table_symbols sets beside the names.
enum { HAS_UNREAD_SYMBOLS = 1 };
// Among the operations in `table`. It fails if a name is there twice.
const Map *table_symbols(Verifier *v, const Op *table);
