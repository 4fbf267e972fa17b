// The rows of the memref dialect.
#include "mlir/dialects/memref/memref.h"

#define ANY_RANK "memref|unranked"
#define ACCESS "%memref: memref, %indices*: index, #nontemporal?: bool, #alignment?: i64"
#define ELEMENT "$memref `[` $indices `]` attr-dict `:` type($memref)"
#define ATOMIC_ACCESS "%memref: memref(int|float), %indices*: index"
#define ALLOCATION "%sizes*: index, %symbols*: index, #alignment?: i64"
#define ALLOCATION_FORMAT(result)                                                                  \
    "`(` $sizes `)` (`` `[` $symbols^ `]`)? attr-dict `:` type($" result ")"
#define SLICE                                                                                      \
    "%offsets*: index, %sizes*: index, %strides*: index, #static_offsets: i64s, "                  \
    "#static_sizes: i64s, #static_strides: i64s"
#define LIST_OF(part) " custom<MixedList>($" part ", $static_" part ") "
#define TYPES(word, result) " attr-dict `:` type($source) `" word "` type($" result ")"
#define NAMED .flags = NAMES_RESULTS

static const Row rows[] = {
    // Storage
    {"alloca", ALLOCATION " -> %alloca: memref", ALLOCATION_FORMAT("alloca"), import_allocation,
     .check = check_allocation, NAMED},
    {"alloc", ALLOCATION " -> %alloc: memref", ALLOCATION_FORMAT("alloc"), import_allocation,
     .check = check_allocation, NAMED},
    {"dealloc", "%memref: " ANY_RANK, "$memref attr-dict `:` type($memref)", import_as_nothing},
    {"alloca_scope", "{body} -> %results*: any", "custom<BracketedArrow>($results) $body attr-dict",
     import_scope, .check = check_scope, .terminator = "memref.alloca_scope.return"},
    {"alloca_scope.return", "%values*: any", "attr-dict ($values^ `:` type($values))?",
     .check = check_scope_return, .flags = ENDS_BLOCK, .parents = "memref.alloca_scope"},
    {"global",
     "#sym_name: name, #sym_visibility?: string, #type: type, #initial_value?: any, "
     "#constant?: unit, #alignment?: i64",
     "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` "
     "custom<Contents>($type, $initial_value) attr-dict",
     import_global, .check = check_global, .describe = describe_global},
    {"get_global", "#name: symbol -> %result: memref", "$name `:` type($result) attr-dict",
     import_get_global, .check = check_get_global},

    // Accesses
    {"load", ACCESS " -> %result: element(memref)", ELEMENT, import_memref_load,
     .check = check_access},
    {"store", "%value: element(memref), " ACCESS, "$value `,` " ELEMENT, import_memref_store,
     .check = check_access},
    {"copy", "%source: " ANY_RANK ", %target: " ANY_RANK,
     "$source `,` $target" TYPES("to", "target"), import_copy, .check = check_copy},
    {"prefetch", "%memref: memref, %indices*: index, " PREFETCH_HINTS,
     "$memref `[` $indices `]` " PREFETCH_HINTS_FORMAT " attr-dict `:` type($memref)",
     import_as_nothing, .check = check_prefetch},
    {"atomic_rmw",
     "#kind: atomic_kind, %value: element(memref), " ATOMIC_ACCESS " -> %result: element(memref)",
     "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) "
     "`)` `->` type($result)",
     import_atomic, .check = check_atomic},
    {"generic_atomic_rmw", ATOMIC_ACCESS ", {body} -> %result: element(memref)",
     "$memref `[` $indices `]` `:` type($memref) $body attr-dict", import_generic_atomic,
     .check = check_generic_atomic, .terminator = "memref.atomic_yield"},
    {"atomic_yield", "%value: any", "$value attr-dict `:` type($value)",
     .check = check_atomic_yield, .flags = ENDS_BLOCK, .parents = "memref.generic_atomic_rmw"},

    // Questions
    {"dim", "%source: " ANY_RANK ", %index: index -> %dim: index",
     "attr-dict $source `,` $index `:` type($source)", import_dim, .check = check_dim, NAMED},
    {"rank", "%source: " ANY_RANK " -> %result: index", "$source attr-dict `:` type($source)",
     import_rank},
    {"extract_strided_metadata",
     "%source: memref -> %base_buffer: memref, %offset: index, %sizes*: index, %strides*: index",
     "$source `:` type($source) `->` custom<Metadata>() attr-dict", import_strided_metadata,
     .check = check_metadata, NAMED, .infer = infer_metadata},
    {"extract_aligned_pointer_as_index", "%source: " ANY_RANK " -> %intptr: index",
     "$source `:` type($source) `->` type($intptr) attr-dict", import_aligned_pointer, NAMED},

    // Views
    {"assume_alignment", "%memref: memref, #alignment: i32 -> %assume_align: =memref",
     "$memref `,` $alignment attr-dict `:` type($memref)", import_same_memrefs,
     .check = check_alignment, NAMED},
    {"distinct_objects", "%memrefs*: memref -> %results*: =memrefs",
     "$memrefs attr-dict `:` type($memrefs)", import_same_memrefs, .check = check_distinct},
    {"cast", "%source: " ANY_RANK " -> %cast: " ANY_RANK, "$source" TYPES("to", "cast"),
     import_memref_cast, .check = check_memref_cast, NAMED},
    {"memory_space_cast", "%source: " ANY_RANK " -> %memspacecast: " ANY_RANK,
     "$source" TYPES("to", "memspacecast"), import_memref_cast, .check = check_space_cast, NAMED},
    {"reinterpret_cast", "%source: " ANY_RANK ", " SLICE " -> %reinterpret_cast: memref",
     "$source `to` `offset` `` `:`" LIST_OF("offsets") "`` `,` `sizes` `` `:`" LIST_OF(
         "sizes") "`` `,` `strides` `` `:`" LIST_OF("strides") TYPES("to", "reinterpret_cast"),
     import_reinterpret_cast, .check = check_reinterpret_cast, NAMED},
    {"subview", "%source: memref, " SLICE " -> %subview: memref",
     "$source ``" LIST_OF("offsets") LIST_OF("sizes") LIST_OF("strides") TYPES("to", "subview"),
     import_subview, .check = check_subview, NAMED},
    {"view", "%source: memref(i8), %shift: index, %sizes*: index -> %view: memref",
     "$source `[` $shift `]` `` `[` $sizes `]`" TYPES("to", "view"), import_view,
     .check = check_view, NAMED},
    {"reshape", "%source: " ANY_RANK ", %shape: memref(int|index) -> %reshape: " ANY_RANK,
     "$source `(` $shape `)` attr-dict `:` `(` type($source) `,` type($shape) `)` `->` "
     "type($reshape)",
     import_reshape, .check = check_reshape, NAMED},
    {"transpose", "%source: memref, #permutation: map -> %transpose: memref",
     "$source custom<BareMap>($permutation)" TYPES("to", "transpose"), import_memref_transpose,
     .check = check_memref_transpose, NAMED, .spells_map = spells_any_map},
    {"expand_shape",
     "%source: memref, #reassociation: array, %output_shape*: index, #static_output_shape: i64s "
     "-> %expand_shape: memref",
     "$source $reassociation `output_shape`" LIST_OF("output_shape") TYPES("into", "expand_shape"),
     import_expand, .check = check_expand, NAMED},
    {"collapse_shape", "%source: memref, #reassociation: array -> %collapse_shape: memref",
     "$source $reassociation" TYPES("into", "collapse_shape"), import_collapse,
     .check = check_collapse, NAMED},
    {0},
};

static const Enum enums[] = {{"atomic_kind", "i64", ATOMIC_KIND_NAMES}, {0}};

static const LeftOut left_out[] = {
    {"realloc", "--expand-realloc"}, {"dma_start dma_wait", ""}, {0}};

const Dialect memref_dialect = {"memref", rows, enums, memref_directives, left_out};
