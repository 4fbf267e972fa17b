// The vector dialect. A vector of any rank is imported as one flat vector, in row-major order.
#include "mlir/dialects/vector/vector.h"

#include "mlir/dialects/arith.h"

#define CONVERSION "%source: vector -> %result: vector"
#define CONVERSION_FORMAT "$source attr-dict `:` type($source) `to` type($result)"
#define POSITION "%dynamic_position*: index, #static_position: i64s"
#define POSITION_FORMAT "custom<MixedList>($dynamic_position, $static_position) attr-dict `:` "

#define PLACE "%base: memref, %indices*: index, "
#define SHAPED_PLACE "%base: memref|tensor, %indices*: index, "
#define PLACE_FORMAT "$base `[` $indices `]` "
#define HINTS "#nontemporal?: bool, #alignment?: i64"
#define TRANSFER "%mask?: vector(i1), #permutation_map: map, #in_bounds: array"
#define TRANSFER_FORMAT "(`,` $mask^)? ``custom<TransferNotes>() `:` "

#define MASKED_LOAD "%mask: vector(i1), %pass_thru: vector, #alignment?: i64 -> %result: =pass_thru"
#define MASKED_STORE "%mask: vector(i1), %stored: vector, #alignment?: i64"
#define MASKED_LOAD_FORMAT                                                                         \
    PLACE_FORMAT "`,` $mask `,` $pass_thru attr-dict `:` type($base) `,` type($mask) `,` "         \
                 "type($pass_thru) `into` type($result)"
#define MASKED_STORE_FORMAT                                                                        \
    PLACE_FORMAT "`,` $mask `,` $stored attr-dict `:` type($base) `,` type($mask) `,` "            \
                 "type($stored)"

static const Row rows[] = {
    // Lanes
    {"broadcast", "%source: any -> %result: vector", CONVERSION_FORMAT, vector_import_broadcast,
     .check = vector_check_broadcast},
    {"shape_cast", CONVERSION, CONVERSION_FORMAT, vector_import_cast,
     .check = vector_check_shape_cast},
    {"bitcast", CONVERSION, CONVERSION_FORMAT, vector_import_cast, .check = vector_check_bitcast},
    {"transpose", "#permutation: i64s, " CONVERSION,
     "$source `,` $permutation attr-dict `:` type($source) `to` type($result)",
     vector_import_transpose, .check = vector_check_transpose},
    {"shuffle", "%v1: vector, %v2: vector, #mask: i64s -> %result: vector",
     "$v1 `,` $v2 $mask attr-dict `:` type($v1) `,` type($v2)", vector_import_shuffle,
     .check = vector_check_shuffle, .infer = vector_infer_shuffle},
    {"interleave", "%lhs: vector, %rhs: =lhs -> %result: vector",
     "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)", vector_import_interleave,
     .check = vector_check_interleave},
    {"deinterleave", "%source: vector -> %res1: vector, %res2: =res1",
     "$source attr-dict `:` type($source) `->` type($res1)", vector_import_deinterleave,
     .check = vector_check_deinterleave, .flags = NAMES_RESULTS},
    {"extract", "%source: vector, " POSITION " -> %result: any",
     "$source ``" POSITION_FORMAT "type($result) `from` type($source)", vector_import_extract,
     .check = vector_check_extract, .infer = vector_infer_extract},
    {"insert", "%stored: any, %dest: vector, " POSITION " -> %result: =dest",
     "$stored `,` $dest " POSITION_FORMAT "type($stored) `into` type($dest)", vector_import_insert,
     .check = vector_check_insert},
    {"extract_strided_slice", "#offsets: array, #sizes: array, #strides: array, " CONVERSION,
     CONVERSION_FORMAT, vector_import_extract_slice, .check = vector_check_extract_slice},
    {"insert_strided_slice",
     "%stored: vector, %dest: vector, #offsets: array, #strides: array -> %result: =dest",
     "$stored `,` $dest attr-dict `:` type($stored) `into` type($dest)", vector_import_insert_slice,
     .check = vector_check_insert_slice},
    {"to_elements", "%vector: vector -> %elements*: any", "$vector attr-dict `:` type($vector)",
     vector_import_to_elements, .check = vector_check_elements, .infer = vector_infer_elements},
    {"from_elements", "%elements*: element(vector) -> %vector: vector",
     "$elements attr-dict `:` type($vector)", vector_import_from_elements,
     .check = vector_check_elements},
    {"step", "-> %result: vector(index)", "attr-dict `:` type($result)", vector_import_step,
     .check = vector_check_step},

    // Products and reductions
    {"fma", "%lhs: vector(float), %rhs: =lhs, %acc: =lhs -> %result: =lhs",
     "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)", vector_import_fma},
    {"outerproduct",
     "%lhs: vector, %rhs: any, %acc?: =result, #kind=: combining_kind -> %result: vector",
     "$lhs `,` $rhs (`,` $acc^)? ``custom<ProductNotes>() `:` type($lhs) `,` type($rhs) "
     "``custom<ProductType>()",
     vector_import_outer_product, .check = vector_check_outer_product},
    {"contract",
     "%lhs: vector, %rhs: vector, %acc: any, #indexing_maps: array, #iterator_types: array, "
     "#kind=: combining_kind -> %result: =acc",
     "custom<Loops>($indexing_maps, $iterator_types, $kind) $lhs `,` $rhs `,` $acc attr-dict `:` "
     "type($lhs) `,` type($rhs) `into` type($result)",
     vector_import_contraction, .check = vector_check_contraction},
    {"reduction",
     "%source: vector, %acc?: element(source), #kind: combining_kind, " FAST_MATH
     " -> %result: element(source)",
     "$kind `,` $source (`,` $acc^)? " FAST_MATH_CLAUSE
     " attr-dict `:` type($source) `into` type($result)",
     vector_import_reduction, .check = vector_check_reduction},
    {"multi_reduction",
     "%source: vector, %acc: any, #kind: combining_kind, #reduction_dims: i64s -> %result: =acc",
     "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($result)",
     vector_import_multi_reduction, .check = vector_check_multi_reduction},
    {"scan",
     "%source: vector, %initial: vector, #kind: combining_kind, #reduction_dim: i64, "
     "#inclusive: bool -> %dest: =source, %accumulated_value: =initial",
     "$kind `,` $source `,` $initial attr-dict `:` type($source) `,` type($initial)",
     vector_import_scan, .check = vector_check_scan, .flags = NAMES_RESULTS},

    // Memory
    {"load", PLACE HINTS " -> %result: vector",
     PLACE_FORMAT "attr-dict `:` type($base) `,` type($result)", vector_import_access, READS,
     .check = vector_check_access},
    {"store", "%stored: vector, " PLACE HINTS,
     "$stored `,` " PLACE_FORMAT "attr-dict `:` type($base) `,` type($stored)",
     vector_import_access, WRITES, .check = vector_check_access},
    {"maskedload", PLACE MASKED_LOAD, MASKED_LOAD_FORMAT, vector_import_access, READS,
     .check = vector_check_masked_access},
    {"maskedstore", PLACE MASKED_STORE, MASKED_STORE_FORMAT, vector_import_access, WRITES,
     .check = vector_check_masked_access},
    {"expandload", PLACE MASKED_LOAD, MASKED_LOAD_FORMAT, vector_import_packed, READS,
     .check = vector_check_masked_access},
    {"compressstore", PLACE MASKED_STORE, MASKED_STORE_FORMAT, vector_import_packed, WRITES,
     .check = vector_check_masked_access},
    {"gather", SHAPED_PLACE "%offsets: vector(anyint|index), " MASKED_LOAD,
     PLACE_FORMAT "`[` $offsets `]` `,` $mask `,` $pass_thru attr-dict `:` type($base) `,` "
                  "type($offsets) `,` type($mask) `,` type($pass_thru) `into` type($result)",
     vector_import_gather, READS, .check = vector_check_masked_access},
    {"scatter", SHAPED_PLACE "%offsets: vector(anyint|index), " MASKED_STORE " -> %result?: tensor",
     PLACE_FORMAT "`[` $offsets `]` `,` $mask `,` $stored attr-dict `:` type($base) `,` "
                  "type($offsets) `,` type($mask) `,` type($stored) (`->` type($result)^)?",
     vector_import_gather, WRITES, .check = vector_check_masked_access},
    {"transfer_read", SHAPED_PLACE "%padding: element(base), " TRANSFER " -> %result: vector",
     PLACE_FORMAT "`,` $padding " TRANSFER_FORMAT
                  "type($base) `,` type($result) ``custom<TransferDefaults>($result)",
     vector_import_transfer, READS, .check = vector_check_transfer,
     .spells_map = affine_map_is_minor_identity},
    {"transfer_write", "%stored: vector, " SHAPED_PLACE TRANSFER " -> %result?: tensor",
     "$stored `,` " PLACE_FORMAT TRANSFER_FORMAT
     "type($stored) `,` type($base) ``custom<TransferDefaults>($stored)",
     vector_import_transfer, WRITES, .check = vector_check_transfer,
     .spells_map = affine_map_is_minor_identity},
    {"type_cast", "%source: memref -> %result: memref", CONVERSION_FORMAT, vector_import_type_cast,
     .check = vector_check_type_cast},

    // Masks
    {"create_mask", "%bounds*: index -> %result: vector(i1)", "$bounds attr-dict `:` type($result)",
     vector_import_mask_bounds, .check = vector_check_mask_bounds},
    {"constant_mask", "#mask_dim_sizes: i64s -> %result: vector(i1)",
     "$mask_dim_sizes attr-dict `:` type($result)", vector_import_mask_bounds,
     .check = vector_check_mask_bounds},
    {"mask", "%mask: vector(i1), %passthru?: any, {body} -> %results*: any",
     "$mask (`,` $passthru^)? custom<Masked>($body) attr-dict `:` type($mask) "
     "``custom<MaskedResults>()",
     vector_import_mask, .check = vector_check_mask, .flags = HAS_ONE_BLOCK},
    {"yield", "%values*: any", "attr-dict ($values^ `:` type($values))?", .flags = ENDS_BLOCK},

    {"print",
     "%source?: anyint|index|float|vector, #punctuation=1: punctuation, "
     "#stringLiteral?: string",
     "($source^ `:` type($source))? ``custom<PrintClauses>($stringLiteral, $punctuation) attr-dict",
     vector_import_print, .check = vector_check_print},
    {0},
};

static const Enum enums[] = {
    // In the order of Combiner.
    {"combining_kind", "vector.kind<",
     "add mul minui minsi minnumf maxui maxsi maxnumf and or xor minimumf maximumf"},
    {"iterator_type", "vector.iterator_type<", "parallel reduction"},
    {"punctuation", "vector.punctuation<", "no_punctuation newline comma open close"},
    {0},
};

static const LeftOut left_out[] = {{"vscale scalable.extract scalable.insert", ""}, {0}};

const Dialect vector_dialect = {"vector", rows, enums, vector_directives, left_out};
