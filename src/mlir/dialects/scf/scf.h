// What the files of the scf dialect share.
#pragma once

#include "mlir/forms/syntax.h"

// ---- syntax.c

extern const Directive scf_directives[];

// ---- import.c

Value *import_for(Importer *im, const Op *op);
Value *import_if(Importer *im, const Op *op);
Value *import_while(Importer *im, const Op *op);
Value *import_execute_region(Importer *im, const Op *op);
Value *import_index_switch(Importer *im, const Op *op);
Value *import_parallel(Importer *im, const Op *op);
Value *import_forall(Importer *im, const Op *op);
