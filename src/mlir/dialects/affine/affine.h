// What the files of the affine dialect share.
#pragma once

#include "mlir/builtin/affine.h"
#include "mlir/dialects/memref/memref.h"
#include "mlir/dialects/scf/scf.h"

static inline uint32_t input_count(const Attr *map) {
    return affine_map_dims(map) + affine_map_symbols(map);
}

// The lower or the upper bounds of an affine.parallel.
typedef struct GroupedBounds {
    const Attr *map;
    const Attr *groups; // how many of the map's results each counter has
    Operands inputs;
} GroupedBounds;

static inline GroupedBounds lower_bounds(const Op *op) {
    const Attr *map = attribute_of(op, "lowerBoundsMap");
    return (GroupedBounds){
        map, attribute_of(op, "lowerBoundsGroups"), {op->operands, input_count(map)}};
}

static inline GroupedBounds upper_bounds(const Op *op) {
    const Attr *map = attribute_of(op, "upperBoundsMap");
    uint32_t first = lower_bounds(op).inputs.count;
    return (GroupedBounds){map,
                           attribute_of(op, "upperBoundsGroups"),
                           {first ? op->operands + first : op->operands, input_count(map)}};
}

static inline uint32_t group_size(const GroupedBounds *bounds, uint32_t counter) {
    uint32_t size;
    memcpy(&size, dense_element_bytes(bounds->groups, counter), sizeof size);
    return size;
}

// ---- syntax.c

extern const Directive affine_directives[];

// Whether affine.for writes it as a number or a value.
bool is_plain_bound(const Attr *map);

// ---- checks.c

void check_apply(Verifier *v, const Op *op);
void check_extreme(Verifier *v, const Op *op);
void check_affine_access(Verifier *v, const Op *op);
void check_affine_prefetch(Verifier *v, const Op *op);
void check_affine_for(Verifier *v, const Op *op);
void check_affine_if(Verifier *v, const Op *op);
void check_affine_parallel(Verifier *v, const Op *op);
void check_affine_yield(Verifier *v, const Op *op);
void check_delinearize(Verifier *v, const Op *op);
void check_linearize(Verifier *v, const Op *op);

// ---- import.c

// The row's `code` is the Combiner of the map's results.
Value *import_map_result(Importer *im, const Op *op);
Value *import_affine_load(Importer *im, const Op *op);
Value *import_affine_store(Importer *im, const Op *op);
Value *import_affine_vector_load(Importer *im, const Op *op);
Value *import_affine_vector_store(Importer *im, const Op *op);
Value *import_affine_for(Importer *im, const Op *op);
Value *import_affine_if(Importer *im, const Op *op);
Value *import_affine_parallel(Importer *im, const Op *op);
Value *import_delinearize(Importer *im, const Op *op);
Value *import_linearize(Importer *im, const Op *op);
