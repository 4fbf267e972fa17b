// What the files of the gpu dialect share.
#pragma once

#include "mlir/import/handlers.h"

// ---- functions.c

extern const Directive gpu_directives[];

void check_gpu_function(Verifier *v, const Op *op);
SymbolFacts describe_gpu_function(Importer *im, const Op *op);
Value *import_gpu_function(Importer *im, const Op *op);
// A variable of the module in workgroup memory. `name` may be taken already.
Symbol *add_workgroup_variable(Importer *im, const char *name, Type *type);
