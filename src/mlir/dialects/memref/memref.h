// What the files of the memref dialect share, and what the affine dialect takes from them.
#pragma once

#include "mlir/forms/syntax.h"
#include "mlir/import/handlers.h"

// ---- syntax.c

extern const Directive memref_directives[];

bool spells_any_map(const Attr *map);
// , read, locality<3>, data
void parse_prefetch_hints(FormReader *f, const char *const *parts);
void print_prefetch_hints(Writer *w, const Op *op, const char *const *parts);

#define PREFETCH_HINTS "#isWrite: bool, #localityHint: i32, #isDataCache: bool"
#define PREFETCH_HINTS_FORMAT "``custom<Hints>($isWrite, $localityHint, $isDataCache)"

// ---- shapes.c: what the types of memrefs say. Any number may be DYNAMIC_SIZE.

typedef struct Strided {
    uint32_t rank;
    int64_t offset;
    const int64_t *sizes;
    int64_t *strides; // null if the layout is not one of strides
} Strided;

Strided strided_of(Context *ctx, Arena *arena, const Type *memref);
bool has_identity_layout(const Type *memref);
uint32_t dynamic_size_count(const Type *memref);
int64_t static_product(int64_t a, int64_t b);
int64_t static_sum(int64_t a, int64_t b);
// What a memref.subview gives if it drops no dimension.
Strided whole_subview(Context *ctx, Arena *arena, const Op *op);
// For each dimension of `part`, the one of `whole` that it is. Null unless `part` is `whole` less
// some dimensions of size 1.
uint32_t *kept_dimensions(Arena *arena, const Strided *whole, const Strided *part);
bool infer_metadata(Context *ctx, const Op *op, Arena *arena, Types *results);

// ---- check_memory.c

void check_access(Verifier *v, const Op *op);
void check_locality(Verifier *v, const Op *op);
void check_prefetch(Verifier *v, const Op *op);
void check_allocation(Verifier *v, const Op *op);
void check_scope(Verifier *v, const Op *op);
void check_scope_return(Verifier *v, const Op *op);
void check_alignment(Verifier *v, const Op *op);
void check_distinct(Verifier *v, const Op *op);
void check_global(Verifier *v, const Op *op);
void check_get_global(Verifier *v, const Op *op);

// ---- check_views.c

void check_dim(Verifier *v, const Op *op);
void check_copy(Verifier *v, const Op *op);
void check_memref_cast(Verifier *v, const Op *op);
void check_space_cast(Verifier *v, const Op *op);
void check_reinterpret_cast(Verifier *v, const Op *op);
void check_subview(Verifier *v, const Op *op);
void check_view(Verifier *v, const Op *op);
void check_reshape(Verifier *v, const Op *op);
void check_memref_transpose(Verifier *v, const Op *op);
void check_expand(Verifier *v, const Op *op);
void check_collapse(Verifier *v, const Op *op);
void check_metadata(Verifier *v, const Op *op);

// ---- views.c

// An unranked one has UNRANKED_RANK_LIMIT dimensions.
const Memref *import_any_memref(Importer *im, const Value *value);
// Gives it the strides of the identity layout, and returns the number of its elements.
Value *lay_out_in_rows(Importer *im, Memref *memref);
// The sizes that the result's type leaves out are the operands of the part "sizes".
Memref *memref_with_given_sizes(Importer *im, const Op *op);

Value *import_dim(Importer *im, const Op *op);
Value *import_rank(Importer *im, const Op *op);
Value *import_same_memrefs(Importer *im, const Op *op);
Value *import_memref_cast(Importer *im, const Op *op);
Value *import_reinterpret_cast(Importer *im, const Op *op);
Value *import_subview(Importer *im, const Op *op);
Value *import_view(Importer *im, const Op *op);
Value *import_reshape(Importer *im, const Op *op);
Value *import_memref_transpose(Importer *im, const Op *op);
Value *import_expand(Importer *im, const Op *op);
Value *import_collapse(Importer *im, const Op *op);
Value *import_strided_metadata(Importer *im, const Op *op);
Value *import_aligned_pointer(Importer *im, const Op *op);

// ---- storage.c

Value *import_allocation(Importer *im, const Op *op);
Value *import_scope(Importer *im, const Op *op);
SymbolFacts describe_global(Importer *im, const Op *op);
Value *import_global(Importer *im, const Op *op);
Value *import_get_global(Importer *im, const Op *op);

// ---- accesses.c

// The element of the parts "memref" and "indices".
Value *indexed_address(Importer *im, const Op *op);
// `type` is the element's, before it is imported.
Value *load_element(Importer *im, const Type *type, Value *address, uint64_t alignment);
void store_element(Importer *im, const Value *element, Value *address, uint64_t alignment);

Value *import_memref_load(Importer *im, const Op *op);
Value *import_memref_store(Importer *im, const Op *op);
Value *import_copy(Importer *im, const Op *op);
// For hints, and for freeing what needs no freeing.
Value *import_as_nothing(Importer *im, const Op *op);

// ---- atomics.c

typedef struct AtomicKind {
    Combiner combiner;
    AtomicOp update; // ATOMIC_OP_COUNT if LLVM has none; ATOMIC_XCHG combines nothing
    bool takes_floats;
} AtomicKind;

#define ATOMIC_KIND_NAMES                                                                          \
    "addf addi andi assign maximumf maxnumf maxs maxu minimumf minnumf mins minu mulf muli ori "   \
    "xori"

// In the order of those names.
extern const AtomicKind atomic_kinds[];

void require_kind_takes(Verifier *v, const Op *op, uint64_t kind, const Type *type);
// Fails on a float that is imported as an integer.
void require_arithmetic(Importer *im, const AtomicKind *kind, const Type *imported);

void check_atomic(Verifier *v, const Op *op);
void check_generic_atomic(Verifier *v, const Op *op);
void check_atomic_yield(Verifier *v, const Op *op);
Value *import_atomic(Importer *im, const Op *op);
Value *import_generic_atomic(Importer *im, const Op *op);
