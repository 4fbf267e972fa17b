// Locations.
#include "capi/capi.h"

#define LOCATION_KIND(Name, kind)                                                                  \
    ID_GETTER(mlirLocation##Name##GetTypeID, capi_attr_id(kind))                                   \
    bool mlirLocationIsA##Name(MlirLocation location) {                                            \
        return PRESENT(location) && attr_is(location.ptr, kind);                                   \
    }

LOCATION_KIND(FileLineColRange, ATTR_LOCATION_FILE)
LOCATION_KIND(CallSite, ATTR_LOCATION_CALL)
LOCATION_KIND(Fused, ATTR_LOCATION_FUSED)
LOCATION_KIND(Name, ATTR_LOCATION_NAME)
CONTEXT_GETTER(mlirLocationGetContext, MlirLocation)
EQUALITY(mlirLocationEqual, MlirLocation)

MlirAttribute mlirLocationGetAttribute(MlirLocation location) {
    return PRESENT(location) ? wrap_attr(location.ptr) : NO_ATTR;
}

MlirLocation mlirLocationFromAttribute(MlirAttribute attribute) {
    if (attr_is_location(attribute.ptr))
        return (MlirLocation){attribute.ptr};
    capi_wrong_attr(attribute.ptr, "a location", __func__);
    return NO_LOCATION;
}

MlirLocation mlirLocationUnknownGet(MlirContext context) {
    ENTER(context, NO_LOCATION);
    return (MlirLocation){location_unknown(ctx)};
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
    return (MlirLocation){attr_file_location(ctx, file_named(ctx, filename), line, col)};
}

MlirLocation mlirLocationFileLineColRangeGet(MlirContext context, MlirStringRef filename,
                                             unsigned start_line, unsigned start_col,
                                             unsigned end_line, unsigned end_col) {
    ENTER(context, NO_LOCATION);
    FileRange range = {file_named(ctx, filename), start_line, start_col, end_line, end_col};
    return (MlirLocation){location_range(ctx, range)};
}

MlirIdentifier mlirLocationFileLineColRangeGetFilename(MlirLocation location) {
    return (MlirIdentifier){item_or_null(READ_ATTR(location, ATTR_LOCATION_FILE), 0)};
}

// As in MLIR, another kind of location is no mistake, and gives -1.
#define RANGE_GETTER(Name, field)                                                                  \
    int mlirLocationFileLineColRangeGet##Name(MlirLocation location) {                             \
        bool has_range = PRESENT(location) && attr_is(location.ptr, ATTR_LOCATION_FILE);           \
        return has_range ? (int)location_as_range(location.ptr).field : -1;                        \
    }

RANGE_GETTER(StartLine, line)
RANGE_GETTER(StartColumn, column)
RANGE_GETTER(EndLine, end_line)
RANGE_GETTER(EndColumn, end_column)

// ---- Locations made of others

MlirLocation mlirLocationCallSiteGet(MlirLocation callee, MlirLocation caller) {
    ENTER_EITHER(callee, caller, NO_LOCATION);
    Attr *inner = need_location(ctx, callee);
    return (MlirLocation){location_call(ctx, inner, need_location(ctx, caller))};
}

MlirLocation mlirLocationCallSiteGetCallee(MlirLocation location) {
    return (MlirLocation){item_or_null(READ_ATTR(location, ATTR_LOCATION_CALL), 0)};
}

MlirLocation mlirLocationCallSiteGetCaller(MlirLocation location) {
    return (MlirLocation){item_or_null(READ_ATTR(location, ATTR_LOCATION_CALL), 1)};
}

MlirLocation mlirLocationFusedGet(MlirContext context, intptr_t nLocations,
                                  const MlirLocation *locations, MlirAttribute metadata) {
    ENTER(context, NO_LOCATION);
    uint32_t count = need_count(ctx, nLocations, locations);
    Attr **parts = TEMPORARY(ctx, Attr *, count);
    for (uint32_t i = 0; i < count; i++)
        parts[i] = need_location(ctx, locations[i]);
    return (MlirLocation){location_fused(ctx, count, parts, optional_attr(ctx, metadata))};
}

// As in MLIR, another kind of location is no mistake, and has none.
unsigned mlirLocationFusedGetNumLocations(MlirLocation location) {
    const Attr *fused = location.ptr;
    return PRESENT(location) && fused->code == ATTR_LOCATION_FUSED ? fused->count - 1 : 0;
}

void mlirLocationFusedGetLocations(MlirLocation location, MlirLocation *locationsCPtr) {
    const Attr *fused = location.ptr;
    unsigned count = mlirLocationFusedGetNumLocations(location);
    for (unsigned i = 0; i < count && PRESENT_POINTER(fused->ctx, locationsCPtr); i++)
        locationsCPtr[i].ptr = fused->items[i + 1];
}

MlirAttribute mlirLocationFusedGetMetadata(MlirLocation location) {
    return wrap_attr(item_or_null(READ_ATTR(location, ATTR_LOCATION_FUSED), 0));
}

MlirLocation mlirLocationNameGet(MlirContext context, MlirStringRef name, MlirLocation childLoc) {
    ENTER(context, NO_LOCATION);
    Attr *child = childLoc.ptr ? need_location(ctx, childLoc) : NULL;
    return (MlirLocation){location_name(ctx, attr_string(ctx, need_str(ctx, name)), child)};
}

MlirIdentifier mlirLocationNameGetName(MlirLocation location) {
    return (MlirIdentifier){item_or_null(READ_ATTR(location, ATTR_LOCATION_NAME), 0)};
}

MlirLocation mlirLocationNameGetChildLoc(MlirLocation location) {
    return (MlirLocation){item_or_null(READ_ATTR(location, ATTR_LOCATION_NAME), 1)};
}
