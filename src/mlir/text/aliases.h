// The aliases that stand for attributes when a whole module is printed.
#pragma once

#include "mlir/text/printer.h"

// Finds the attributes inside `op` that get aliases, and names them in MLIR's order.
void aliases_collect(Printer *p, const Op *op);
// The definitions above the operation, or those below it, which only locations need.
void print_alias_definitions(Printer *p, bool below);
// False if it has no alias.
bool print_alias(Printer *p, const Attr *attr);
// The same for what had an alias in the text of an unread operation.
bool print_kept_alias(Printer *p, const Attr *attr);
// Without its own alias.
void print_attr_in_full(Printer *p, const Attr *attr, bool briefly);
