// What the files of the vector dialect share.
#pragma once

#include "mlir/builtin/affine.h"
#include "mlir/forms/syntax.h"
#include "mlir/import/handlers.h"

// A position, in a shuffle or the like, that gives poison.
enum { POISON_POSITION = -1 };

// The `code` of the rows that access memory.
enum { READS, WRITES };

// ---- shapes.c

// A scalar has rank 0.
Shaped shape_of(const Type *type);
bool is_any_vector(const Type *type);
// Whether the sizes of `part` are the last ones of `whole`.
bool shape_ends_with(Shaped whole, Shaped part);
bool same_sizes(Shaped a, Shaped b);
// The vector whose dimensions are these of `shape`. Without any, it has rank 0.
Type *vector_of_dimensions(Context *ctx, Arena *arena, Shaped shape, uint32_t count,
                           const int64_t *dimensions);
// Of an array of integers or an array<i64>.
int64_t *numbers_in(Arena *arena, const Attr *list);
// The vector that is loaded or stored.
Type *accessed_type(const Op *op);
// How many of a vector's dimensions run through a memref, whose elements may be vectors too.
// Negative if it has too few.
int64_t transfer_rank(const Type *base, const Type *vector);
// A mask has the dimensions that are not broadcast, in the order that memory has them.
Type *transfer_mask_type(Context *ctx, Arena *arena, const Type *vector, const Attr *map);
// Null unless `lhs` has rank 1, and `rhs` is a scalar or has too.
Type *outer_product_type(Context *ctx, const Type *lhs, const Type *rhs);
// The size of each of a contraction's loops; 0 if no operand has it.
int64_t *contraction_bounds(Arena *arena, const Op *op);
bool is_reduction_loop(const Op *contraction, uint64_t loop);

bool vector_infer_shuffle(Context *ctx, const Op *op, Arena *arena, Types *results);
bool vector_infer_extract(Context *ctx, const Op *op, Arena *arena, Types *results);
bool vector_infer_elements(Context *ctx, const Op *op, Arena *arena, Types *results);

// ---- syntax.c

extern const Directive vector_directives[];

// ---- check_lanes.c

typedef void VectorCheck(Verifier *v, const Op *op);

void require_same_element(Verifier *v, const Op *op, Type *first, Type *second);
void require_some_rank(Verifier *v, const Op *op, const Type *vector);

VectorCheck vector_check_broadcast, vector_check_shuffle, vector_check_interleave,
    vector_check_deinterleave, vector_check_extract, vector_check_insert, vector_check_elements,
    vector_check_extract_slice, vector_check_insert_slice, vector_check_shape_cast,
    vector_check_bitcast, vector_check_transpose, vector_check_step;

// ---- check_reductions.c

VectorCheck vector_check_reduction, vector_check_multi_reduction, vector_check_scan,
    vector_check_contraction, vector_check_outer_product;

// ---- check_memory.c

VectorCheck vector_check_access, vector_check_masked_access, vector_check_transfer,
    vector_check_type_cast;

// ---- import_lanes.c

typedef Value *VectorImport(Importer *im, const Op *op);

// How far apart the neighbours along each dimension are, in a flat vector.
int64_t *lane_strides(Importer *im, Shaped shape);
// For each point of a box in row-major order: the sum of its coordinates times `steps`.
int32_t *lane_positions(Importer *im, uint32_t rank, const int64_t *sizes, const int64_t *steps);
// A scalar or vector of type `type`, from the lanes of `source` at `first` + `positions`.
Value *build_picked(Importer *im, Value *source, Type *type, const int32_t *positions,
                    int32_t first);

VectorImport vector_import_broadcast, vector_import_shuffle, vector_import_interleave,
    vector_import_deinterleave, vector_import_extract, vector_import_insert,
    vector_import_to_elements, vector_import_from_elements, vector_import_extract_slice,
    vector_import_insert_slice, vector_import_cast, vector_import_transpose, vector_import_step;

// ---- import_reductions.c

VectorImport vector_import_reduction, vector_import_multi_reduction, vector_import_scan,
    vector_import_contraction, vector_import_outer_product, vector_import_fma;

// ---- import_memory.c

VectorImport vector_import_access, vector_import_transfer, vector_import_gather,
    vector_import_packed, vector_import_type_cast;

// ---- masks.c

// These fold constants. A null condition always holds.
Value *build_both(Importer *im, Value *first, Value *second);
Value *build_less(Importer *im, Predicate less, Value *left, Value *right);
// The "mask" or "passthru" of the vector.mask around an operation; null if there is none.
Value *import_masking(Importer *im, const Op *op, const char *part);

VectorCheck vector_check_mask_bounds, vector_check_mask;
VectorImport vector_import_mask_bounds, vector_import_mask;

// ---- print.c

VectorCheck vector_check_print;
VectorImport vector_import_print;
