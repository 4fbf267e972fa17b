// File locations that take no memory, for the MLIR C API, whose callers give each operation its
// own.
//
// A line and column are split into a location that their neighbours share, and an offset from it.
// An operation may hold the two as its location and origin. The C API unpacks them before it hands
// the operation to code that reads locations.
#pragma once

#include "ir/op.h"

enum { PACKED_COLUMNS = 1 << 9, PACKED_LINES = 1 << 7 };
#define ORIGIN_IS_PACKED 0x80000000U

typedef struct PackedLocation {
    Attr *base; // any location, if the offset is zero
    uint16_t offset;
} PackedLocation;

static inline PackedLocation location_pack(Context *ctx, Attr *file, uint32_t line,
                                           uint32_t column) {
    uint32_t lines = line % PACKED_LINES, columns = column % PACKED_COLUMNS;
    return (PackedLocation){attr_file_location(ctx, file, line - lines, column - columns),
                            (uint16_t)(lines * PACKED_COLUMNS + columns)};
}

static inline uint32_t packed_line(PackedLocation packed) {
    return (uint32_t)(packed.base->number >> 32) + packed.offset / PACKED_COLUMNS;
}

static inline uint32_t packed_column(PackedLocation packed) {
    return (uint32_t)packed.base->number + packed.offset % PACKED_COLUMNS;
}

static inline Attr *location_unpack(Context *ctx, PackedLocation packed) {
    if (!packed.offset)
        return packed.base;
    return attr_file_location(ctx, packed.base->items[0], packed_line(packed),
                              packed_column(packed));
}

static inline PackedLocation op_packed_location(const Op *op) {
    return (PackedLocation){op->location, op->origin & ORIGIN_IS_PACKED ? (uint16_t)op->origin : 0};
}

static inline void op_set_packed_location(Op *op, PackedLocation packed) {
    op->location = packed.base;
    op->origin = packed.offset ? ORIGIN_IS_PACKED | packed.offset : 0;
}
