// What the files of the gpu dialect share.
#pragma once

#include "mlir/import/handlers.h"

// Values of #gpu.address_space.
enum { NAMED_WORKGROUP = 2, NAMED_PRIVATE = 3 };

// ---- table.c

// Such as get_local_id(dimension).
Value *build_work_item_value(Importer *im, const char *builtin, uint64_t dimension);
void build_barrier(Importer *im);

// ---- collectives.c

Value *import_shuffle(Importer *im, const Op *op);
Value *import_rotate(Importer *im, const Op *op);
Value *import_broadcast(Importer *im, const Op *op);
Value *import_subgroup_reduce(Importer *im, const Op *op);
Value *import_all_reduce(Importer *im, const Op *op);

// ---- functions.c

void parse_attributions(FormReader *f, const char *const *parts);
void print_attributions(Writer *w, const Op *op, const char *const *parts);
void check_gpu_function(Verifier *v, const Op *op);
SymbolFacts describe_gpu_function(Importer *im, const Op *op);
Value *import_gpu_function(Importer *im, const Op *op);
Value *import_dynamic_shared_memory(Importer *im, const Op *op);
// A variable of the module in workgroup memory. `name` may be taken already.
Symbol *add_workgroup_variable(Importer *im, const char *name, Type *type);
