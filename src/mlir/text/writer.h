// What the parts of the printer of operations share.
#pragma once

#include "mlir/dialects/op_table.h"

typedef struct Writer {
    Printer *p;
    uint32_t indent;
    Entries entries;
    // The operation whose values are numbered, unless it is known to use no others.
    const Op *open_root;
    Map names; // from a value to its Name, if it is printed under one
} Writer;

// ---- print_names.c

// Numbers the values and blocks in `op`, as MLIR does.
void number_values(Writer *w, Op *op);
void print_value_name(Writer *w, const Value *value);
// %0:2 = , or nothing.
void print_result_names(Writer *w, Op *op);
void print_block_name(Writer *w, const Block *block);

// ---- print_op.c

void print_new_line(Writer *w);
void print_operand_names(Writer *w, const Use *uses, uint32_t count);
void print_operand_types(Writer *w, const Use *uses, uint32_t count);
// (operand types) -> result types
void print_signature(Writer *w, Op *op);
// `before`, and the dictionary of these attributes; nothing if there are none.
bool print_attributes(Writer *w, const Op *op, unsigned what, const char *before);
// <{...}>, after a space.
void print_properties(Writer *w, const Op *op);
// The location of a block's argument, after a space.
void print_argument_location(Writer *w, const Argument *argument);
// In a custom form it follows a space, and the entry block has no label.
void print_region(Writer *w, const Region *region, bool is_generic);

typedef enum RegionStyle {
    SHOWS_ARGUMENTS = 1 << 0,       // the entry block has a label if it has arguments
    SHOWS_EMPTY_ENTRY = 1 << 1,     // or if it has no operations
    HIDES_BARE_TERMINATOR = 1 << 2, // one with no operands or attributes
} RegionStyle;

void print_styled_region(Writer *w, const Region *region, unsigned style);

// ---- print_syntax.c and print_symbols.c

void print_custom_form(Writer *w, Op *op);
void print_bundles(Writer *w, const Op *op);
void print_call(Writer *w, const Op *op);
void print_function(Writer *w, const Op *op);
void print_global(Writer *w, const Op *op);
