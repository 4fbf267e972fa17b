// What the files of the scf dialect share, and what the affine dialect takes from them.
#pragma once

#include "mlir/forms/syntax.h"
#include "mlir/import/handlers.h"

// ---- syntax.c

extern const Directive scf_directives[];

// (%i, %j), as the first arguments of the region. It returns how many there are.
uint32_t read_counters(FormReader *f);
void write_counters(Writer *w, const Op *op, uint32_t count);

// ---- import.c

// Of an operation like scf.for, with the part "inits".
void import_loop(Importer *im, const Op *op, Value *lower, Value *upper, Value *step,
                 Predicate less);
// Of an operation like scf.if.
void import_choice(Importer *im, const Op *op, Value *condition);

typedef struct Bounds {
    Value **lower, **upper, **step;
    uint32_t rank;
} Bounds;

// It binds the counters of the operation's region, and returns the loops, outermost first.
ForLoop *begin_nest(Importer *im, const Op *op, Bounds bounds, ValueList carried);
void end_nest(Importer *im, const ForLoop *loops, uint32_t rank, ValueList next);

Value *import_for(Importer *im, const Op *op);
Value *import_if(Importer *im, const Op *op);
Value *import_while(Importer *im, const Op *op);
Value *import_execute_region(Importer *im, const Op *op);
Value *import_index_switch(Importer *im, const Op *op);
Value *import_parallel(Importer *im, const Op *op);
Value *import_forall(Importer *im, const Op *op);
