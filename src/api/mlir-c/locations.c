// Locations, and their handles. See ir/packed_location.h.
#include "api/mlir-c/capi.h"

// Where addresses leave no room for an offset, the handle is the location itself.
static MlirLocation handle_of(Context *ctx, PackedLocation packed) {
    uint64_t address = (uintptr_t)packed.base;
    if (!packed.offset || sizeof(void *) < sizeof address || address >> ADDRESS_BITS)
        return (MlirLocation){location_unpack(ctx, packed)};
    return (MlirLocation){
        (void *)(uintptr_t)((uint64_t)packed.offset << ADDRESS_BITS | address | 1)};
}

MlirLocation wrap_location(Context *ctx, const Attr *location) {
    if (!attr_is(location, ATTR_LOCATION_FILE) || location->count > 1)
        return (MlirLocation){location ? location : location_unknown(ctx)};
    FileRange range = location_as_range(location);
    return handle_of(ctx, location_pack(ctx, range.file, range.line, range.column));
}

MlirLocation wrap_packed_location(Context *ctx, PackedLocation packed) {
    return packed.offset ? handle_of(ctx, packed) : wrap_location(ctx, packed.base);
}

Place capi_place(MlirLocation location) {
    PackedLocation packed = unwrap_location(location.ptr);
    if (!packed.offset)
        return (Place){.location = packed.base};
    return (Place){attr_str(packed.base->items[0]), packed_line(packed),
                   .column = packed_column(packed)};
}

static MlirWalkResult unpack(MlirOperation handle, void *ctx) {
    Op *op = handle.ptr;
    if (op->origin & ORIGIN_IS_PACKED)
        op_set_packed_location(op,
                               (PackedLocation){location_unpack(ctx, op_packed_location(op)), 0});
    return MlirWalkResultAdvance;
}

void capi_unpack_locations(Op *op) {
    mlirOperationWalk((MlirOperation){op}, unpack, context_of_value(op), MlirWalkPreOrder);
}

// ---- Any location

// It has the kind of the location, and its items.
static const Attr *base_of(MlirLocation location) {
    return unwrap_location(location.ptr).base;
}

#define READ_LOCATION(location, kind) capi_read_attr(base_of(location), kind, __func__)
#define LOCATION_KIND(Name, kind)                                                                  \
    ID_GETTER(mlirLocation##Name##GetTypeID, capi_attr_id(kind))                                   \
    bool mlirLocationIsA##Name(MlirLocation location) {                                            \
        return PRESENT(location) && attr_is(base_of(location), kind);                              \
    }

LOCATION_KIND(FileLineColRange, ATTR_LOCATION_FILE)
LOCATION_KIND(CallSite, ATTR_LOCATION_CALL)
LOCATION_KIND(Fused, ATTR_LOCATION_FUSED)
LOCATION_KIND(Name, ATTR_LOCATION_NAME)
CONTEXT_GETTER(mlirLocationGetContext, MlirLocation)
EQUALITY(mlirLocationEqual, MlirLocation)

MlirAttribute mlirLocationGetAttribute(MlirLocation location) {
    ENTER(location, NO_ATTR);
    return wrap_attr(need_location(ctx, location));
}

MlirLocation mlirLocationFromAttribute(MlirAttribute attribute) {
    ENTER(attribute, NO_LOCATION);
    capi_refuse(ctx, attr_is_location(attribute.ptr) ? NULL : "the attribute is not a location");
    return wrap_location(ctx, attribute.ptr);
}

MlirLocation mlirLocationUnknownGet(MlirContext context) {
    ENTER(context, NO_LOCATION);
    return wrap_location(ctx, NULL);
}

// ---- Places in files

// A front end names the same file again and again.
static Attr *file_named(Context *ctx, MlirStringRef filename) {
    ApiContext *api = api_of(ctx);
    Str name = need_str(ctx, filename);
    if (!api->last_file || !str_equal(attr_str(api->last_file), name))
        api->last_file = attr_string(ctx, name);
    return api->last_file;
}

MlirLocation mlirLocationFileLineColGet(MlirContext context, MlirStringRef filename, unsigned line,
                                        unsigned col) {
    ENTER(context, NO_LOCATION);
    return handle_of(ctx, location_pack(ctx, file_named(ctx, filename), line, col));
}

MlirLocation mlirLocationFileLineColRangeGet(MlirContext context, MlirStringRef filename,
                                             unsigned start_line, unsigned start_col,
                                             unsigned end_line, unsigned end_col) {
    ENTER(context, NO_LOCATION);
    FileRange range = {file_named(ctx, filename), start_line, start_col, end_line, end_col};
    return wrap_location(ctx, location_range(ctx, range));
}

MlirIdentifier mlirLocationFileLineColRangeGetFilename(MlirLocation location) {
    return (MlirIdentifier){item_or_null(READ_LOCATION(location, ATTR_LOCATION_FILE), 0)};
}

// As in MLIR, another kind of location is no mistake, and gives -1.
#define RANGE_GETTER(Name, field)                                                                  \
    int mlirLocationFileLineColRangeGet##Name(MlirLocation location) {                             \
        ENTER(location, 0);                                                                        \
        const Attr *attr = need_location(ctx, location);                                           \
        return attr->code == ATTR_LOCATION_FILE ? (int)location_as_range(attr).field : -1;         \
    }

RANGE_GETTER(StartLine, line)
RANGE_GETTER(StartColumn, column)
RANGE_GETTER(EndLine, end_line)
RANGE_GETTER(EndColumn, end_column)

// ---- Locations made of others

#define PART_GETTER(Name, kind, position)                                                          \
    MlirLocation mlirLocation##Name(MlirLocation location) {                                       \
        ENTER(location, NO_LOCATION);                                                              \
        return wrap_location(                                                                      \
            ctx, need_attr_of(ctx, wrap_attr(base_of(location)), kind)->items[position]);          \
    }

PART_GETTER(CallSiteGetCallee, ATTR_LOCATION_CALL, 0)
PART_GETTER(CallSiteGetCaller, ATTR_LOCATION_CALL, 1)
PART_GETTER(NameGetChildLoc, ATTR_LOCATION_NAME, 1)

MlirLocation mlirLocationCallSiteGet(MlirLocation callee, MlirLocation caller) {
    ENTER_EITHER(callee, caller, NO_LOCATION);
    Attr *inner = need_location(ctx, callee);
    return wrap_location(ctx, location_call(ctx, inner, need_location(ctx, caller)));
}

MlirLocation mlirLocationFusedGet(MlirContext context, intptr_t nLocations,
                                  const MlirLocation *locations, MlirAttribute metadata) {
    ENTER(context, NO_LOCATION);
    uint32_t count = need_count(ctx, nLocations, locations);
    Attr **parts = TEMPORARY(ctx, Attr *, count);
    for (uint32_t i = 0; i < count; i++)
        parts[i] = need_location(ctx, locations[i]);
    return wrap_location(ctx, location_fused(ctx, count, parts, optional_attr(ctx, metadata)));
}

// As in MLIR, another kind of location is no mistake, and has none.
static uint32_t fused_count(const Attr *location) {
    return location->code == ATTR_LOCATION_FUSED ? location->count - 1 : 0;
}

unsigned mlirLocationFusedGetNumLocations(MlirLocation location) {
    return PRESENT(location) ? fused_count(base_of(location)) : 0;
}

void mlirLocationFusedGetLocations(MlirLocation location, MlirLocation *locationsCPtr) {
    ENTER(location, NOTHING);
    const Attr *fused = base_of(location);
    uint32_t count = need_count(ctx, fused_count(fused), locationsCPtr);
    for (uint32_t i = 0; i < count; i++)
        locationsCPtr[i] = wrap_location(ctx, fused->items[i + 1]);
}

MlirAttribute mlirLocationFusedGetMetadata(MlirLocation location) {
    return wrap_attr(item_or_null(READ_LOCATION(location, ATTR_LOCATION_FUSED), 0));
}

MlirLocation mlirLocationNameGet(MlirContext context, MlirStringRef name, MlirLocation childLoc) {
    ENTER(context, NO_LOCATION);
    Attr *child = childLoc.ptr ? need_location(ctx, childLoc) : NULL;
    return wrap_location(ctx, location_name(ctx, attr_string(ctx, need_str(ctx, name)), child));
}

MlirIdentifier mlirLocationNameGetName(MlirLocation location) {
    return (MlirIdentifier){item_or_null(READ_LOCATION(location, ATTR_LOCATION_NAME), 0)};
}
