// Imports the memref operations that touch no element, as arithmetic on the fields of a Memref.
//
//   memref.subview %m[%i, 0] [1, 4] [1, 1] : memref<?x4xi32> to memref<4xi32, strided<...>>
//     =>  base of %m, offset %i * 4, sizes [4], strides [1]
#include "mlir/dialects/memref/memref.h"

static Memref *new_view(Importer *im, const Memref *source, uint32_t rank) {
    Memref *view = NEW(im->arena, Memref);
    *view = *source;
    view->rank = rank;
    view->sizes = NEW_ARRAY(im->arena, Value *, rank);
    view->strides = NEW_ARRAY(im->arena, Value *, rank);
    return view;
}

const Memref *import_any_memref(Importer *im, const Value *value) {
    if (value->type->kind == TYPE_MEMREF)
        return import_memref(im, value);
    Value *fields = import_value(im, value);
    Memref *memref =
        new_view(im, &(Memref){import_stored_type(im, value->type->element)}, UNRANKED_RANK_LIMIT);
    memref->base = build_extract(&im->b, fields, UNRANKED_BASE);
    memref->offset = build_extract(&im->b, fields, UNRANKED_OFFSET);
    for (uint32_t i = 0; i < UNRANKED_RANK_LIMIT; i++) {
        memref->sizes[i] = build_extract(&im->b, fields, UNRANKED_SIZES + i);
        memref->strides[i] = build_extract(&im->b, fields, UNRANKED_STRIDES + i);
    }
    return memref;
}

static const Memref *import_source(Importer *im, const Op *op) {
    return import_any_memref(im, op_operand(op, 0));
}

// LLVM casts between two named spaces only by way of the generic one.
static Value *cast_to_space(Importer *im, Value *pointer, uint64_t space) {
    if (pointer->type->number != space)
        pointer =
            build_cast(&im->b, OP_ADDRSPACECAST, pointer, type_pointer(im->ctx, SPACE_GENERIC));
    return build_cast(&im->b, OP_ADDRSPACECAST, pointer, type_pointer(im->ctx, space));
}

static void require_rank_in_limit(Importer *im, int64_t rank) {
    if (rank > UNRANKED_RANK_LIMIT)
        import_fail(im, "an unranked memref can have at most %d dimensions", UNRANKED_RANK_LIMIT);
}

static Value *pack_unranked(Importer *im, const Op *op, const Memref *view, Value *rank) {
    Type *type = import_result_type(im, op);
    Value *fields[UNRANKED_FIELD_COUNT];
    require_rank_in_limit(im, view->rank);
    fields[UNRANKED_RANK] = rank;
    fields[UNRANKED_BASE] = cast_to_space(im, view->base, type->members[UNRANKED_BASE]->number);
    fields[UNRANKED_OFFSET] = view->offset;
    for (uint32_t i = 0; i < UNRANKED_RANK_LIMIT; i++) {
        fields[UNRANKED_SIZES + i] = i < view->rank ? view->sizes[i] : build_index(im, 1);
        fields[UNRANKED_STRIDES + i] = i < view->rank ? view->strides[i] : build_index(im, 1);
    }
    return build_composite(&im->b, type, fields);
}

// The result is `view`, except that what its type gives as a number is a constant.
static Value *bind_view(Importer *im, const Op *op, const Memref *view) {
    Memref *result = memref_of_type(im, op->type);
    result->base =
        cast_to_space(im, view->base, memref_space(im, op->type, view->base->type->number));
    if (!result->offset)
        result->offset = view->offset;
    for (uint32_t i = 0; i < result->rank; i++) {
        if (!result->sizes[i])
            result->sizes[i] = view->sizes[i];
        if (!result->strides[i])
            result->strides[i] = view->strides[i];
    }
    bind_memref(im, &op->value, result);
    return NULL;
}

Value *lay_out_in_rows(Importer *im, Memref *memref) {
    Value *count = build_index(im, 1);
    for (uint32_t i = memref->rank; i--;) {
        memref->strides[i] = count;
        count = build_product(im, count, memref->sizes[i]);
    }
    return count;
}

Memref *memref_with_given_sizes(Importer *im, const Op *op) {
    Memref *memref = memref_of_type(im, op->type);
    Value **next = import_operands(im, operands_of(op, "sizes"));
    for (uint32_t i = 0; i < memref->rank; i++)
        if (!memref->sizes[i])
            memref->sizes[i] = *next++;
    return memref;
}

// ---- Questions

Value *import_dim(Importer *im, const Op *op) {
    const Memref *memref = import_source(im, op);
    Value *which = import_operand(im, op, 1), *size = memref->sizes[0];
    const Attr *known = value_as(which, ATTR_INTEGER);
    if (known && known->number < memref->rank)
        return memref->sizes[known->number];
    for (uint32_t i = 1; i < memref->rank; i++)
        size = build_select(&im->b, build_compare(&im->b, ICMP_EQ, which, build_index(im, i)),
                            memref->sizes[i], size);
    return size;
}

Value *import_rank(Importer *im, const Op *op) {
    const Type *type = op_operand(op, 0)->type;
    if (type->kind == TYPE_MEMREF)
        return build_index(im, type_as_shaped(type).rank);
    return build_extract(&im->b, import_operand(im, op, 0), UNRANKED_RANK);
}

Value *import_strided_metadata(Importer *im, const Op *op) {
    const Memref *source = import_source(im, op);
    bind_view(im, op, source);
    bind_import(im, result_at(op, 1), source->offset);
    for (uint32_t i = 0; i < source->rank; i++) {
        bind_import(im, result_at(op, 2 + i), source->sizes[i]);
        bind_import(im, result_at(op, 2 + source->rank + i), source->strides[i]);
    }
    return NULL;
}

Value *import_aligned_pointer(Importer *im, const Op *op) {
    return build_cast(&im->b, OP_PTRTOINT, import_source(im, op)->base, im->index_type);
}

// ---- Casts

Value *import_same_memrefs(Importer *im, const Op *op) {
    for (uint32_t i = 0; i < op->operand_count; i++)
        bind_alias(im, result_at(op, i), op_operand(op, i));
    return NULL;
}

Value *import_memref_cast(Importer *im, const Op *op) {
    const Memref *source = import_source(im, op);
    if (op->type->kind != TYPE_MEMREF)
        return pack_unranked(im, op, source, import_rank(im, op));
    if (op_operand(op, 0)->type->kind != TYPE_MEMREF)
        require_rank_in_limit(im, type_as_shaped(op->type).rank);
    return bind_view(im, op, source);
}

Value *import_reinterpret_cast(Importer *im, const Op *op) {
    Memref view = *import_source(im, op);
    view.offset = import_mixed_list(im, op, "offsets", "static_offsets")[0];
    view.sizes = import_mixed_list(im, op, "sizes", "static_sizes");
    view.strides = import_mixed_list(im, op, "strides", "static_strides");
    return bind_view(im, op, &view);
}

// ---- Parts

Value *import_subview(Importer *im, const Op *op) {
    const Memref *source = import_source(im, op);
    Value **starts = import_mixed_list(im, op, "offsets", "static_offsets");
    Value **sizes = import_mixed_list(im, op, "sizes", "static_sizes");
    Value **steps = import_mixed_list(im, op, "strides", "static_strides");
    Strided whole = whole_subview(im->ctx, im->arena, op);
    Strided part = strided_of(im->ctx, im->arena, op->type);
    const uint32_t *kept = kept_dimensions(im->arena, &whole, &part);
    Memref *view = new_view(im, source, part.rank);
    for (uint32_t i = 0; i < source->rank; i++)
        view->offset =
            build_sum(im, view->offset, build_product(im, starts[i], source->strides[i]));
    for (uint32_t i = 0; i < part.rank; i++) {
        view->sizes[i] = sizes[kept[i]];
        view->strides[i] = build_product(im, source->strides[kept[i]], steps[kept[i]]);
    }
    return bind_view(im, op, view);
}

Value *import_view(Importer *im, const Op *op) {
    Memref *view = memref_with_given_sizes(im, op);
    view->base = memref_address(im, import_source(im, op), (Value *[]){import_operand(im, op, 1)});
    lay_out_in_rows(im, view);
    return bind_view(im, op, view);
}

// ---- Other shapes

// It is 1 past the end of `shape`.
static Value *load_size(Importer *im, const Memref *shape, uint32_t position) {
    Builder *b = &im->b;
    Value *index = build_index(im, position);
    const Attr *length = value_as(shape->sizes[0], ATTR_INTEGER);
    if (length && position >= length->number)
        return build_index(im, 1);
    Block *join = NULL;
    if (!length)
        join = condition_begin(b, build_compare(b, ICMP_SLT, index, shape->sizes[0]),
                               build_index(im, 1));
    Op *load = build_load(b, shape->element, memref_address(im, shape, &index), 0);
    Value *size = build_resize(b, &load->value, im->index_type, true);
    return join ? condition_end(b, join, size) : size;
}

Value *import_reshape(Importer *im, const Op *op) {
    const Memref *shape = import_memref(im, op_operand(op, 1));
    bool is_ranked = op->type->kind == TYPE_MEMREF;
    Memref *view = new_view(im, import_source(im, op),
                            is_ranked ? type_as_shaped(op->type).rank : UNRANKED_RANK_LIMIT);
    if (is_ranked)
        view->sizes = memref_of_type(im, op->type)->sizes;
    for (uint32_t i = 0; i < view->rank; i++)
        if (!view->sizes[i])
            view->sizes[i] = load_size(im, shape, i);
    lay_out_in_rows(im, view);
    if (is_ranked)
        return bind_view(im, op, view);
    require_rank_in_limit(im, type_as_shaped(op_operand(op, 1)->type).sizes[0]);
    return pack_unranked(im, op, view, shape->sizes[0]);
}

Value *import_memref_transpose(Importer *im, const Op *op) {
    const Memref *source = import_source(im, op);
    Memref *view = new_view(im, source, source->rank);
    for (uint32_t i = 0; i < source->rank; i++) {
        uint64_t from = attribute_of(op, "permutation")->items[i]->number;
        view->sizes[i] = source->sizes[from];
        view->strides[i] = source->strides[from];
    }
    return bind_view(im, op, view);
}

Value *import_expand(Importer *im, const Op *op) {
    const Attr *groups = attribute_of(op, "reassociation");
    const Memref *source = import_source(im, op);
    Memref *view = new_view(im, source, type_as_shaped(op->type).rank);
    view->sizes = import_mixed_list(im, op, "output_shape", "static_output_shape");
    if (!source->rank)
        lay_out_in_rows(im, view);
    for (uint32_t i = source->rank, next = view->rank; i--;) {
        view->strides[--next] = source->strides[i];
        for (uint32_t j = 1; j < groups->items[i]->count; j++, next--)
            view->strides[next - 1] = build_product(im, view->strides[next], view->sizes[next]);
    }
    return bind_view(im, op, view);
}

// The stride of a dimension of size 1 may be anything, so a group has that of its last other one.
static Value *innermost_stride(Importer *im, Value *outer, Value *size, Value *stride) {
    const Attr *known = value_as(size, ATTR_INTEGER);
    if (known)
        return known->number == 1 ? outer : stride;
    return build_select(&im->b, build_compare(&im->b, ICMP_EQ, size, build_index(im, 1)), outer,
                        stride);
}

Value *import_collapse(Importer *im, const Op *op) {
    const Attr *groups = attribute_of(op, "reassociation");
    const Memref *source = import_source(im, op);
    Memref *view = new_view(im, source, groups->count);
    for (uint32_t i = 0, next = 0; i < view->rank; i++) {
        view->sizes[i] = source->sizes[next];
        view->strides[i] = source->strides[next++];
        for (uint32_t j = 1; j < groups->items[i]->count; j++, next++) {
            view->sizes[i] = build_product(im, view->sizes[i], source->sizes[next]);
            view->strides[i] =
                innermost_stride(im, view->strides[i], source->sizes[next], source->strides[next]);
        }
    }
    return bind_view(im, op, view);
}
