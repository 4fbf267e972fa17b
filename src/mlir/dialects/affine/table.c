// The rows of the affine dialect.
#include "mlir/dialects/affine/affine.h"

#define APPLIED "#map: map, %inputs*: index -> %result: index"
#define APPLIED_FORMAT "custom<Applied>($map, $inputs) attr-dict"
#define ACCESS "%memref: memref, %indices*: index, #map: map"
#define SUBSCRIPTED "$memref ``custom<Subscripts>($map, $indices) "
#define ELEMENT SUBSCRIPTED "attr-dict `:` type($memref)"
#define ACCESSES .check = check_affine_access, .spells_map = spells_any_map
#define BASIS "%basis*: index, #static_basis: i64s"
#define BASIS_FORMAT "custom<Basis>($basis, $static_basis) attr-dict `:` "
#define YIELDS .terminator = "affine.yield"

static const Row rows[] = {
    {"apply", APPLIED, APPLIED_FORMAT, import_map_result, .check = check_apply},
    {"min", APPLIED, APPLIED_FORMAT, import_map_result, COMBINE_MINSI, .check = check_extreme},
    {"max", APPLIED, APPLIED_FORMAT, import_map_result, COMBINE_MAXSI, .check = check_extreme},
    {"delinearize_index", "%linear: index, " BASIS " -> %results*: index",
     "$linear `into` " BASIS_FORMAT "type($results)", import_delinearize,
     .check = check_delinearize},
    {"linearize_index", "%indices*: index, " BASIS ", #disjoint=: unit -> %result: index",
     "(`disjoint` $disjoint^)? ` ` `[` $indices `]` `by` " BASIS_FORMAT "type($result)",
     import_linearize, .check = check_linearize},

    {"load", ACCESS " -> %result: element(memref)", ELEMENT, import_affine_load, ACCESSES},
    {"store", "%value: element(memref), " ACCESS, "$value `,` " ELEMENT, import_affine_store,
     ACCESSES},
    {"vector_load", ACCESS " -> %vector: vector", ELEMENT " `,` type($vector)",
     import_affine_vector_load, ACCESSES},
    {"vector_store", "%vector: vector, " ACCESS, "$vector `,` " ELEMENT " `,` type($vector)",
     import_affine_vector_store, ACCESSES},
    {"prefetch", ACCESS ", " PREFETCH_HINTS,
     SUBSCRIPTED PREFETCH_HINTS_FORMAT " attr-dict `:` type($memref)", import_as_nothing,
     .check = check_affine_prefetch, .spells_map = spells_any_map},

    {"for",
     "%lower*: index, %upper*: index, %inits*: any, #lowerBoundMap: map, #upperBoundMap: map, "
     "#step: index, {body} -> %results*: =inits",
     "custom<For>($lowerBoundMap, $upperBoundMap, $step) attr-dict", import_affine_for,
     .check = check_affine_for, .spells_map = is_plain_bound, YIELDS},
    {"if", "%inputs*: index, #condition: set, {then}, {else?} -> %results*: any",
     "custom<Applied>($condition, $inputs) ``custom<Arrow>($results) $then (`else` $else^)? "
     "attr-dict",
     import_affine_if, .check = check_affine_if, YIELDS},
    {"parallel",
     "%inputs*: index, #reductions: array, #lowerBoundsMap: map, #lowerBoundsGroups: dense, "
     "#upperBoundsMap: map, #upperBoundsGroups: dense, #steps: array, {body} -> %results*: any",
     "custom<Parallel>($lowerBoundsMap, $lowerBoundsGroups, $upperBoundsMap, $upperBoundsGroups, "
     "$steps, $reductions) attr-dict",
     import_affine_parallel, .check = check_affine_parallel, .spells_map = spells_any_map, YIELDS},
    {"yield", "%values*: any", "attr-dict ($values^ `:` type($values))?",
     .check = check_affine_yield, .flags = ENDS_BLOCK,
     .parents = "affine.for affine.if affine.parallel"},
    {0},
};

static const LeftOut left_out[] = {{"dma_start dma_wait", ""}, {0}};

const Dialect affine_dialect = {"affine", rows, NULL, affine_directives, left_out};
