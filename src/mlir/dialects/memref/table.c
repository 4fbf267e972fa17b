// The memref dialect.
#include "mlir/import/handlers.h"

static void check_indices(Verifier *v, const Op *op) {
    uint32_t rank = type_as_shaped(operand_of(op, "memref")->type).rank;
    REQUIRE(v, op, operands_of(op, "indices").count == rank, "needs %u indices", rank);
}

static Value *element_address(Importer *im, const Op *op) {
    return memref_address(im, import_memref(im, operand_of(op, "memref")),
                          import_operands(im, operands_of(op, "indices")));
}

static Value *import_load(Importer *im, const Op *op) {
    Value *address = element_address(im, op);
    return &build_load(&im->b, import_result_type(im, op), address, number_of(op, "alignment"))
                ->value;
}

static Value *import_store(Importer *im, const Op *op) {
    Value *address = element_address(im, op);
    build_store(&im->b, import_operand(im, op, 0), address, number_of(op, "alignment"));
    return NULL;
}

static Value *import_dim(Importer *im, const Op *op) {
    const Memref *memref = import_memref(im, op_operand(op, 0));
    Value *which = import_operand(im, op, 1), *size = build_poison(&im->b, im->index_type);
    const Attr *known = value_as(which, ATTR_INTEGER);
    if (known)
        return known->number < memref->rank ? memref->sizes[known->number] : size;
    for (uint32_t i = 0; i < memref->rank; i++)
        size = build_select(&im->b, build_compare(&im->b, ICMP_EQ, which, build_index(im, i)),
                            memref->sizes[i], size);
    return size;
}

#define ACCESS "%memref: memref, %indices*: index, #nontemporal?: bool, #alignment?: i64"
#define ELEMENT "$memref `[` $indices `]` attr-dict `:` type($memref)"

static const Row rows[] = {
    {"load", ACCESS " -> %result: element(memref)", ELEMENT, import_load, .check = check_indices},
    {"store", "%value: element(memref), " ACCESS, "$value `,` " ELEMENT, import_store,
     .check = check_indices},
    {"dim", "%source: memref, %index: index -> %dim: index",
     "attr-dict $source `,` $index `:` type($source)", import_dim, .flags = NAMES_RESULTS},
    {0},
};

const Dialect memref_dialect = {"memref", rows};
