// The builtin dialect's numbers, simple attributes and locations.
#include "mlir/builtin/builtin.h"

#include "support/map.h"

Attr *attr_from_bits(Context *ctx, Type *type, uint32_t count, const uint64_t *words) {
    if (type->kind <= TYPE_LAST_LLVM_KIND)
        return const_bits(ctx, type, count, words);
    uint64_t bits = count ? words[0] & low_bits_mask(type_number_bits(type)) : 0;
    AttrKind kind = type->kind == TYPE_INDEX ? ATTR_INTEGER : ATTR_FLOAT;
    return attr_get(ctx, kind, type, bits, PAYLOAD_WORDS, 0, NULL);
}

Attr *attr_integer(Context *ctx, Type *type, int64_t number) {
    if (type->kind == TYPE_INDEX)
        return attr_from_bits(ctx, type, 1, &(uint64_t){(uint64_t)number});
    return const_signed(ctx, type, number);
}

int64_t attr_signed_value(const Attr *integer) {
    return sign_extend(integer->number, type_number_bits(integer->type));
}

Attr *attr_bool(Context *ctx, bool truth) {
    return const_int(ctx, ctx->i1, truth);
}

Attr *attr_typed_string(Context *ctx, Str text, Type *type) {
    if (type->kind == TYPE_NONE)
        return attr_string(ctx, text);
    return attr_get(ctx, ATTR_STRING, type, 0, PAYLOAD_BYTES, (uint32_t)text.length, text.data);
}

Attr *attr_symbol_ref(Context *ctx, uint32_t count, Attr *const *names) {
    return attr_with_items(ctx, ATTR_SYMBOL_REF, NULL, 0, count, names);
}

Attr *attr_distinct(Context *ctx, Attr *referenced) {
    if (referenced->depth >= LIMIT_NESTING)
        fail_at(ctx, NULL, "attributes are nested more than %d deep", LIMIT_NESTING);
    Attr *distinct = attr_create(ctx, ATTR_DISTINCT, sizeof(Attr) + sizeof(Attr *));
    distinct->payload = PAYLOAD_ITEMS;
    distinct->items = (Attr **)(distinct + 1);
    distinct->items[0] = referenced;
    distinct->count = 1;
    distinct->depth = (uint8_t)(referenced->depth + 1);
    return distinct;
}

Attr *attr_opaque(Context *ctx, Str dialect, Str data, Type *type) {
    Attr *items[] = {attr_string(ctx, dialect), attr_string(ctx, data)};
    bool is_typed = type && type->kind != TYPE_NONE;
    return attr_with_items(ctx, ATTR_OPAQUE, is_typed ? type : NULL, 0, COUNT_OF(items), items);
}

Attr *attr_strided(Context *ctx, int64_t offset, uint32_t count, const int64_t *strides) {
    return attr_get(ctx, ATTR_STRIDED, NULL, (uint64_t)offset, PAYLOAD_WORDS, count, strides);
}

// ---- Locations

Attr *location_unknown(Context *ctx) {
    return attr_with_items(ctx, ATTR_LOCATION_UNKNOWN, NULL, 0, 0, NULL);
}

Attr *location_range(Context *ctx, FileRange range) {
    if (range.end_line == range.line && range.end_column == range.column)
        return attr_file_location(ctx, range.file, range.line, range.column);
    int32_t end[] = {(int32_t)range.end_line, (int32_t)range.end_column};
    return attr_with_items(ctx, ATTR_LOCATION_FILE, NULL, (uint64_t)range.line << 32 | range.column,
                           LIST(Attr *, range.file, attr_int_list(ctx, COUNT_OF(end), end)));
}

FileRange location_as_range(const Attr *file_location) {
    uint32_t line = (uint32_t)(file_location->number >> 32);
    uint32_t column = (uint32_t)file_location->number;
    FileRange range = {file_location->items[0], line, column, line, column};
    if (file_location->count > 1) {
        range.end_line = (uint32_t)file_location->items[1]->ints[0];
        range.end_column = (uint32_t)file_location->items[1]->ints[1];
    }
    return range;
}

Attr *location_name(Context *ctx, Attr *name, Attr *child) {
    Attr *items[] = {name, child ? child : location_unknown(ctx)};
    return attr_with_items(ctx, ATTR_LOCATION_NAME, NULL, 0, COUNT_OF(items), items);
}

Attr *location_call(Context *ctx, Attr *callee, Attr *caller) {
    return attr_with_items(ctx, ATTR_LOCATION_CALL, NULL, 0, LIST(Attr *, callee, caller));
}

Attr *location_fused(Context *ctx, uint32_t count, Attr *const *locations, Attr *metadata) {
    ArenaMark mark = arena_mark(&ctx->scratch);
    VEC(Attr *) items = {0};
    Map seen = {0};
    vec_push(&ctx->scratch, &items, metadata);
    for (uint32_t i = 0; i < count; i++) {
        Attr *location = locations[i];
        if (!location || location->code == ATTR_LOCATION_UNKNOWN)
            continue;
        bool is_merged = location->code == ATTR_LOCATION_FUSED && location->items[0] == metadata;
        Attr *const *parts = is_merged ? location->items + 1 : &location;
        for (uint32_t k = 0; k < (is_merged ? location->count - 1 : 1); k++)
            if (count == 1 || !map_slot(&ctx->scratch, &seen, KEY(parts[k]))->number++)
                vec_push(&ctx->scratch, &items, parts[k]);
    }
    if (items.count == 1)
        vec_push(&ctx->scratch, &items, location_unknown(ctx));
    Attr *fused = items.count == 2 && !metadata ? items.items[1]
                                                : attr_with_items(ctx, ATTR_LOCATION_FUSED, NULL, 0,
                                                                  items.count, items.items);
    arena_rewind(&ctx->scratch, mark);
    return fused;
}

// Locations share their parts, so a search that fails could take exponential time without a budget.
static const Attr *find_file(const Attr *location, uint32_t *budget) {
    if (!attr_is_location(location) || location->code == ATTR_LOCATION_FILE)
        return attr_is_location(location) ? location : NULL;
    const Attr *found = NULL;
    for (uint32_t i = location->code != ATTR_LOCATION_CALL;
         !found && i < location->count && *budget; i++) {
        --*budget;
        found = find_file(location->items[i], budget);
    }
    return found;
}

const Attr *location_find_file(const Attr *location) {
    uint32_t budget = 4 * LIMIT_NESTING;
    return find_file(location, &budget);
}
