// Imports the memref operations that read and write elements.
//
//   memref.load %m[%i, %j]  =>  load (base + offset + %i * stride0 + %j * stride1)
#include "mlir/dialects/memref/memref.h"

Value *indexed_address(Importer *im, const Op *op) {
    return memref_address(im, import_memref(im, operand_of(op, "memref")),
                          import_operands(im, operands_of(op, "indices")));
}

// The address of a row of a vector of rank 2 or more, which is stored as an array of them.
static Value *row_address(Importer *im, Value *address, const Type *rows, uint32_t row) {
    return build_offset(&im->b, address, rows->element, build_index(im, row));
}

Value *load_element(Importer *im, const Type *type, Value *address, uint64_t alignment) {
    Type *flat = import_type(im, type), *stored = import_stored_type(im, type);
    if (flat == stored)
        return &build_load(&im->b, flat, address, alignment)->value;
    Value **lanes = NEW_ARRAY(im->arena, Value *, type_lanes(flat)), **next = lanes;
    for (uint32_t i = 0; i < stored->number; i++) {
        Op *row = build_load(&im->b, stored->element, row_address(im, address, stored, i), 0);
        for (uint32_t j = 0; j < type_lanes(row->type); j++)
            *next++ = build_extract(&im->b, &row->value, j);
    }
    return build_composite(&im->b, flat, lanes);
}

void store_element(Importer *im, const Value *element, Value *address, uint64_t alignment) {
    Value *flat = import_value(im, element);
    Type *stored = import_stored_type(im, element->type);
    if (flat->type == stored) {
        build_store(&im->b, flat, address, alignment);
        return;
    }
    uint32_t width = (uint32_t)type_lanes(stored->element);
    int32_t *lanes = NEW_ARRAY(im->arena, int32_t, width);
    for (uint32_t i = 0; i < stored->number; i++) {
        for (uint32_t j = 0; j < width; j++)
            lanes[j] = (int32_t)(i * width + j);
        Value *row = build_shuffle(&im->b, flat, flat, width, lanes);
        build_store(&im->b, row, row_address(im, address, stored, i), 0);
    }
}

Value *import_memref_load(Importer *im, const Op *op) {
    return load_element(im, op->type, indexed_address(im, op), number_of(op, "alignment"));
}

Value *import_memref_store(Importer *im, const Op *op) {
    store_element(im, op_operand(op, 0), indexed_address(im, op), number_of(op, "alignment"));
    return NULL;
}

Value *import_copy(Importer *im, const Op *op) {
    Memref source = *import_any_memref(im, op_operand(op, 0));
    Memref target = *import_any_memref(im, op_operand(op, 1));
    uint32_t rank = source.rank = target.rank = MIN(source.rank, target.rank);
    BuiltLoop *loops = NEW_ARRAY(im->arena, BuiltLoop, rank);
    Value **indices = NEW_ARRAY(im->arena, Value *, rank);
    for (uint32_t i = 0; i < rank; i++) {
        Value *size = value_as_constant(target.sizes[i]) ? target.sizes[i] : source.sizes[i];
        loops[i] = counted_loop_begin(&im->b, size, 0, NULL);
        indices[i] = loops[i].index;
    }
    Op *element = build_load(&im->b, source.element, memref_address(im, &source, indices), 0);
    build_store(&im->b, &element->value, memref_address(im, &target, indices), 0);
    while (rank--)
        loop_end(&im->b, &loops[rank], NULL);
    return NULL;
}

Value *import_as_nothing(Importer *im, const Op *op) {
    (void)im;
    (void)op;
    return NULL;
}
