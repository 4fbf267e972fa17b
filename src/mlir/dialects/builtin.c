// builtin.unrealized_conversion_cast, where the LLVM dialect meets the others. It compiles between
// a type and what MLIR lowers it to. The module is among the rows of op_table.c.
#include "mlir/import/handlers.h"

// MLIR's: the allocated and aligned pointers, the offset, and arrays of the sizes and strides.
static bool is_descriptor_of(const Type *type, const Type *memref) {
    uint32_t rank = type_as_shaped(memref).rank;
    if (type->kind != TYPE_STRUCT || type->count != (rank ? 5 : 3))
        return false;
    Type *const *members = type->members;
    return members[0] == members[1] && type_is_pointer(members[1]) && type_is_integer(members[2]) &&
           (!rank || (members[3] == members[4] && members[3]->kind == TYPE_ARRAY &&
                      members[3]->number == rank && members[3]->element == members[2]));
}

static Value *build_numbers(Importer *im, Type *array, Value *const *numbers) {
    Value **parts = NEW_ARRAY(im->arena, Value *, array->number);
    for (uint64_t i = 0; i < array->number; i++)
        parts[i] = build_resize(&im->b, numbers[i], array->element, true);
    return build_composite(&im->b, array, parts);
}

static Value *pack_descriptor(Importer *im, const Memref *memref, Type *type) {
    Value *parts[5];
    parts[0] = parts[1] = build_cast(&im->b, OP_ADDRSPACECAST, memref->base, type->members[1]);
    parts[2] = build_resize(&im->b, memref->offset, type->members[2], true);
    if (memref->rank) {
        parts[3] = build_numbers(im, type->members[3], memref->sizes);
        parts[4] = build_numbers(im, type->members[4], memref->strides);
    }
    return build_composite(&im->b, type, parts);
}

static void fill_in(Importer *im, Value **field, Value *whole, uint32_t position) {
    if (!*field)
        *field = build_resize(&im->b, build_extract(&im->b, whole, position), im->index_type, true);
}

static const Memref *unpack_descriptor(Importer *im, Value *descriptor, const Type *type) {
    Memref *memref = memref_of_type(im, type);
    memref->base = build_extract(&im->b, descriptor, 1);
    fill_in(im, &memref->offset, descriptor, 2);
    for (uint32_t i = 0; i < memref->rank; i++) {
        fill_in(im, &memref->sizes[i], build_extract(&im->b, descriptor, 3), i);
        fill_in(im, &memref->strides[i], build_extract(&im->b, descriptor, 4), i);
    }
    return memref;
}

static Value *import_cast(Importer *im, const Op *op) {
    if (op->operand_count == 1 && operation_result_count(op) == 1) {
        const Value *input = op_operand(op, 0);
        Type *from = input->type, *to = op->type;
        if (from->kind == TYPE_MEMREF && is_descriptor_of(to, from))
            return pack_descriptor(im, import_memref(im, input), to);
        if (to->kind == TYPE_MEMREF && is_descriptor_of(from, to)) {
            bind_memref(im, &op->value, unpack_descriptor(im, import_value(im, input), to));
            return NULL;
        }
        if ((from->kind == TYPE_INDEX && type_is_integer(to)) ||
            (to->kind == TYPE_INDEX && type_is_integer(from)))
            return build_resize(&im->b, import_value(im, input), import_type(im, to), true);
        if (from == to || (from->kind != TYPE_MEMREF && to->kind != TYPE_MEMREF &&
                           import_type(im, from) == import_type(im, to))) {
            bind_alias(im, &op->value, input);
            return NULL;
        }
    }
    import_fail(im, "Spry does not know what this cast means" NOTE
                    "remove pairs of them first, with mlir-opt --reconcile-unrealized-casts");
}

static void check_cast(Verifier *v, const Op *op) {
    REQUIRE(v, op, operation_result_count(op), "needs a result");
}

static const Row rows[] = {
    {"unrealized_conversion_cast", "%inputs*: any -> %outputs*: any",
     "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict", import_cast,
     .check = check_cast},
    {0},
};

const Dialect builtin_dialect = {"builtin", rows};
