// Imports the operations that move vectors from and to memory. A row that is contiguous and wanted
// whole is one access. Any other lane has its own, behind a branch if it may be masked or outside.
#include "mlir/dialects/vector/vector.h"

// An operation's lanes on their way, in the order that memory has them.
typedef struct Access {
    const Memref *memref;
    Value **indices;
    Value *address;     // at those
    Type *unit;         // what offsets count: an element, or a row of one that has several
    Type *type;         // of all the lanes
    uint64_t alignment; // of the address, or 0
    bool writes;
    Value *stored;
    Value *mask;     // null if all are wanted
    Value *fallback; // for those that are not read: an element, or a lane for each
    Value **loaded;  // the lanes
    Value *whole;    // instead, if one load gave them all
} Access;

static Access open_access(Importer *im, const Op *op) {
    const Value *base = operand_of(op, "base");
    if (base->type->kind != TYPE_MEMREF)
        import_type(im, base->type); // which refuses a tensor
    Access access = {import_memref(im, base), import_operands(im, operands_of(op, "indices")),
                     .type = import_type(im, accessed_type(op)),
                     .writes = op_row(op)->code == WRITES, .mask = import_masking(im, op, "mask")};
    access.address = memref_address(im, access.memref, access.indices);
    access.alignment = number_of(op, "alignment");
    Type *element = access.memref->element;
    access.unit = element->kind == TYPE_ARRAY ? element->element : element;
    access.loaded = NEW_ARRAY(im->arena, Value *, type_lanes(access.type));
    if (access.writes)
        access.stored = import_value(im, operand_of(op, "stored"));
    if (operand_of(op, "mask"))
        access.mask = build_both(im, access.mask, import_value(im, operand_of(op, "mask")));
    const Value *fallback = operand_of(op, "pass_thru");
    if (fallback || (fallback = operand_of(op, "padding")))
        access.fallback = import_value(im, fallback);
    return access;
}

static Value *close_access(Importer *im, const Access *access) {
    if (access->writes || access->whole)
        return access->whole;
    return build_composite(&im->b, access->type, access->loaded);
}

// The part of a vector from lane `first` on; or `value` itself, if it has the type.
static Value *build_run(Importer *im, Value *value, Type *type, uint32_t first) {
    if (value->type == type)
        return value;
    const int32_t *positions = lane_positions(im, 1, &(int64_t){type_lanes(type)}, &(int64_t){1});
    return build_picked(im, value, type, positions, (int32_t)first);
}

// Moves a `type` at `offset` units from the address, if `condition` holds or is null. It stands
// for the lanes from `first` on.
static void move_run(Importer *im, Access *access, Type *type, uint32_t first, Value *offset,
                     Value *condition) {
    Builder *b = &im->b;
    if (access->mask)
        condition = build_both(im, condition, build_extract(b, access->mask, first));
    Value *value = NULL;
    if (condition && !access->writes)
        value = build_run(im, access->fallback, type, first % type_lanes(access->fallback->type));
    const Attr *known = condition ? value_as_constant(condition) : NULL;
    if (!known || (known->code == ATTR_INTEGER && known->number)) {
        Block *join = condition && !known ? condition_begin(b, condition, value) : NULL;
        Value *address = build_offset(b, access->address, access->unit, offset);
        uint64_t alignment = layout_alignment(&im->module->layout, type_scalar(type));
        if (type == access->type && access->alignment)
            alignment = access->alignment;
        if (access->writes)
            build_store(b, build_run(im, access->stored, type, first), address, alignment);
        else
            value = &build_load(b, type, address, alignment)->value;
        if (join)
            value = condition_end(b, join, value);
    }
    if (type == access->type)
        access->whole = value;
    for (uint32_t i = 0; value && !access->whole && i < type_lanes(type); i++)
        access->loaded[first + i] = build_lane(&im->b, value, i);
}

// ---- Tiles

// Some of a memref's dimensions, in their order.
typedef struct Tile {
    uint32_t rank;
    int64_t *sizes;
    uint32_t *dimensions;
    bool *may_leave; // the memref
} Tile;

static Tile tile_create(Importer *im, uint32_t rank) {
    return (Tile){0, NEW_ARRAY(im->arena, int64_t, rank), NEW_ARRAY(im->arena, uint32_t, rank),
                  NEW_ARRAY(im->arena, bool, rank)};
}

static void tile_add(Tile *tile, uint32_t dimension, int64_t size, bool may_leave) {
    tile->sizes[tile->rank] = size;
    tile->dimensions[tile->rank] = dimension;
    tile->may_leave[tile->rank++] = may_leave;
}

// Whether the last dimension can be moved as one vector. The lanes of one are packed to the bit.
static bool has_plain_rows(Importer *im, const Access *access, const Tile *tile) {
    Type *element = access->unit;
    Layout *layout = &im->module->layout;
    if (!tile->rank || access->mask || type_is_vector(element))
        return false;
    uint32_t last = tile->rank - 1;
    return !tile->may_leave[last] && tile->sizes[last] > 1 &&
           access->memref->strides[tile->dimensions[last]] == build_index(im, 1) &&
           layout_bits(layout, element) == 8 * layout_size(layout, element);
}

typedef struct Spot {
    Value *offset, *is_inside;
} Spot;

// Each of `count` spots, followed by its neighbours along one more of the tile's dimensions.
static Spot *spread_spots(Importer *im, const Access *access, const Tile *tile, uint32_t which,
                          const Spot *spots, uint32_t count) {
    uint32_t size = (uint32_t)tile->sizes[which], dimension = tile->dimensions[which];
    Spot *spread = NEW_ARRAY(im->arena, Spot, (size_t)count * size);
    for (uint32_t step = 0; step < size; step++) {
        Value *distance = build_index(im, step), *is_inside = NULL;
        if (tile->may_leave[which])
            is_inside =
                build_less(im, ICMP_ULT, build_sum(im, access->indices[dimension], distance),
                           access->memref->sizes[dimension]);
        Value *offset = build_product(im, distance, access->memref->strides[dimension]);
        for (uint32_t i = 0; i < count; i++)
            spread[i * size + step] = (Spot){build_sum(im, spots[i].offset, offset),
                                             build_both(im, spots[i].is_inside, is_inside)};
    }
    return spread;
}

static Value *move_tile(Importer *im, Access *access, const Tile *tile) {
    Type *run = access->unit;
    const Type *element = access->memref->element;
    uint32_t rows = element == run ? 1 : (uint32_t)element->number;
    uint32_t rank = tile->rank, count = 1;
    if (has_plain_rows(im, access, tile))
        run = type_vector(im->ctx, run, (uint64_t)tile->sizes[--rank]);
    const Spot *spots = &(Spot){build_index(im, 0)};
    for (uint32_t i = 0; i < rank; count *= (uint32_t)tile->sizes[i++])
        spots = spread_spots(im, access, tile, i, spots, count);
    for (uint32_t i = 0; i < count * rows; i++) {
        Spot spot = spots[i / rows];
        Value *offset = build_sum(im, build_product(im, spot.offset, build_index(im, rows)),
                                  build_index(im, i % rows));
        move_run(im, access, run, i * type_lanes(run), offset, spot.is_inside);
    }
    return close_access(im, access);
}

Value *vector_import_access(Importer *im, const Op *op) {
    Access access = open_access(im, op);
    Shaped vector = shape_of(accessed_type(op));
    uint32_t rank = type_is_vector(access.unit) ? 0 : vector.rank;
    if (rank > access.memref->rank)
        import_fail(im, "'%s' needs a memref of at least rank %u", operation_name(op).data, rank);
    Tile tile = tile_create(im, rank);
    for (uint32_t i = 0; i < rank; i++)
        tile_add(&tile, access.memref->rank - rank + i, vector.sizes[i], false);
    return move_tile(im, &access, &tile);
}

// ---- Transfers

// For each lane of a transfer's vector, the one of its tile. `order` has the tile's dimension for
// each of the memref's.
static const int32_t *tile_positions(Importer *im, const Op *op, const Tile *tile,
                                     const uint32_t *order, uint32_t element_lanes) {
    const Attr *map = attribute_of(op, "permutation_map");
    Shaped vector = shape_of(accessed_type(op));
    const int64_t *strides = lane_strides(im, (Shaped){.rank = tile->rank, .sizes = tile->sizes});
    int64_t *steps = lane_strides(im, vector);
    for (uint32_t i = 0; i < map->count; i++)
        steps[i] = affine_is_constant(map->items[i])
                       ? 0
                       : strides[order[map->items[i]->number]] * element_lanes;
    return lane_positions(im, vector.rank, vector.sizes, steps);
}

static Value *read_transfer(Importer *im, const Op *op, Access *access, const Tile *tile,
                            const int32_t *positions) {
    Type *type = access->type;
    // The last lane is the tile's last too, and a broadcast makes that shorter.
    access->type = type_vector(im->ctx, type->element, positions[type->number - 1] + 1U);
    Value *vector = build_picked(im, move_tile(im, access, tile), type, positions, 0);
    Value *passthru = import_masking(im, op, "passthru");
    if (!passthru)
        return vector;
    Type *mask_type = type_shaped_like(im->ctx, type, im->ctx->i1);
    Value *mask = build_picked(im, import_masking(im, op, "mask"), mask_type, positions, 0);
    return build_select(&im->b, mask, vector, passthru);
}

Value *vector_import_transfer(Importer *im, const Op *op) {
    Access access = open_access(im, op);
    const Attr *map = attribute_of(op, "permutation_map");
    Shaped vector = shape_of(accessed_type(op));
    const Type *element_type = operand_of(op, "base")->type->element;
    Shaped element = shape_of(element_type);
    if (element.element != vector.element || !shape_ends_with(vector, element))
        import_fail(im,
                    "Spry does not compile a '%s' that reinterprets the memref's elements" NOTE
                    "transfer them as they are, and use vector.bitcast",
                    operation_name(op).data);
    Tile tile = tile_create(im, map->count);
    uint32_t *order = NEW_ARRAY(im->arena, uint32_t, access.memref->rank);
    for (uint32_t dimension = 0; dimension < access.memref->rank; dimension++) {
        order[dimension] = tile.rank;
        for (uint32_t i = 0; i < map->count; i++)
            if (!affine_is_constant(map->items[i]) && map->items[i]->number == dimension)
                tile_add(&tile, dimension, vector.sizes[i],
                         !attribute_of(op, "in_bounds")->items[i]->number);
    }
    const int32_t *positions =
        tile_positions(im, op, &tile, order, type_lanes(import_type(im, element_type)));
    if (!access.writes)
        return read_transfer(im, op, &access, &tile, positions);
    int32_t *inverse = NEW_ARRAY(im->arena, int32_t, access.type->number);
    for (int32_t i = 0; i < (int32_t)access.type->number; i++)
        inverse[positions[i]] = i;
    access.stored = build_picked(im, access.stored, access.type, inverse, 0);
    return move_tile(im, &access, &tile);
}

// ---- Lanes that have places of their own, along the last dimension

static void move_lane(Importer *im, Access *access, uint32_t lane, Value *distance) {
    const Memref *memref = access->memref;
    if (memref->rank)
        distance = build_product(im, distance, memref->strides[memref->rank - 1]);
    move_run(im, access, memref->element, lane, distance, NULL);
}

Value *vector_import_gather(Importer *im, const Op *op) {
    Access access = open_access(im, op);
    const Value *written = operand_of(op, "offsets");
    Value *offsets = import_value(im, written);
    bool is_signed = !(written->type->element->flags & TYPE_IS_UNSIGNED);
    for (uint32_t i = 0; i < access.type->number; i++) {
        Value *offset = build_extract(&im->b, offsets, i);
        move_lane(im, &access, i, build_resize(&im->b, offset, im->index_type, is_signed));
    }
    return close_access(im, &access);
}

// vector.expandload and vector.compressstore
Value *vector_import_packed(Importer *im, const Op *op) {
    Access access = open_access(im, op);
    Value *distance = build_index(im, 0);
    for (uint32_t i = 0; i < access.type->number; i++) {
        move_lane(im, &access, i, distance);
        Value *is_moved = build_extract(&im->b, access.mask, i);
        distance = build_sum(im, distance, build_cast(&im->b, OP_ZEXT, is_moved, im->index_type));
    }
    return close_access(im, &access);
}

// ---- vector.type_cast

// Whether its scalars lie as they would in a memref of scalars.
static bool is_unpadded(Importer *im, const Type *memref) {
    Layout *layout = &im->module->layout;
    Type *element = import_stored_type(im, memref->element);
    Type *row = element->kind == TYPE_ARRAY ? element->element : element;
    if (!type_is_vector(row))
        return true;
    uint64_t dense_bits = 8 * layout_size(layout, row->element) * row->number;
    bool is_alone = row == element && shaped_element_count(memref) == 1;
    return layout_bits(layout, row) == dense_bits &&
           (is_alone || 8 * layout_size(layout, row) == dense_bits);
}

Value *vector_import_type_cast(Importer *im, const Op *op) {
    if (!is_unpadded(im, op->type) || !is_unpadded(im, op_operand(op, 0)->type))
        import_fail(im, "'vector.type_cast' needs vectors that memory holds without padding" NOTE
                        "use vector.load and vector.store on the memref of scalars");
    Memref *memref = memref_of_type(im, op->type);
    memref->base = import_memref(im, op_operand(op, 0))->base;
    bind_memref(im, &op->value, memref);
    return NULL;
}
