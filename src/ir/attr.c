// Making attributes, and reading dictionaries and the attribute lists of functions.
#include "ir/attr.h"
#include "ir/uniquer.h"
#include "support/map.h"
#include "support/sort.h"

static size_t payload_size(const Attr *attr) {
    static const uint8_t sizes[] = {sizeof(Attr *), 1, sizeof(int32_t), sizeof(uint64_t)};
    return (size_t)attr->count * sizes[attr->payload];
}

static bool same_attr(const void *object, const void *key) {
    const Attr *a = object, *b = key;
    return a->code == b->code && a->type == b->type && a->number == b->number &&
           a->count == b->count &&
           (!a->count ||
            (a->payload == b->payload && !memcmp(a->bytes, b->bytes, payload_size(a))));
}

Attr *attr_create(Context *ctx, AttrKind kind, size_t size) {
    Attr *attr = arena_alloc(&ctx->arena, 1, size);
    attr->code = (uint8_t)kind;
    attr->index = ctx->attr_count++;
    attr->ctx = ctx;
    return attr;
}

static void inherit_from_items(Context *ctx, Attr *attr) {
    uint32_t depth = 0;
    for (uint32_t i = 0; i < attr->count; i++) {
        const Attr *item = attr->items[i];
        if (item) {
            attr->flags |= item->flags & (HAS_EXPRESSION | HAS_ADDRESS);
            depth = MAX(depth, item->depth + 1U);
        }
    }
    if (depth > LIMIT_NESTING)
        fail_nesting(ctx, "a constant or attribute");
    attr->depth = MAX(attr->depth, (uint8_t)depth);
}

static Attr *create_from_key(Context *ctx, const Attr *key) {
    size_t size = payload_size(key);
    Attr *attr = attr_create(ctx, key->code, sizeof *attr + size + (key->payload == PAYLOAD_BYTES));
    copy_bytes(attr + 1, key->bytes, size);
    attr->type = key->type;
    attr->number = key->number;
    attr->bytes = (const char *)(attr + 1);
    attr->count = key->count;
    attr->payload = key->payload;
    attr->depth = key->type ? key->type->depth : 0;
    if (key->code >= ATTR_EXPRESSION && key->code <= ATTR_WRAPPED)
        attr->flags = HAS_EXPRESSION;
    if (key->payload == PAYLOAD_ITEMS)
        inherit_from_items(ctx, attr);
    return attr;
}

static uint64_t hash_head(AttrKind kind, const Type *type, uint64_t number) {
    return hash_mix(hash_mix(kind, KEY(type)), number);
}

static inline uint32_t hash_key(const Attr *key) {
    uint64_t mixed = hash_head(key->code, key->type, key->number);
    return uniquer_hash(key->count ? mixed ^ hash_bytes(key->bytes, payload_size(key)) : mixed);
}

static inline Attr *find_key(const Context *ctx, const Attr *key, uint32_t hash) {
    for (const Context *owner = ctx; owner; owner = owner->parent) {
        Attr *known = uniquer_find(&owner->attrs, hash, key, same_attr);
        if (known)
            return known;
    }
    return NULL;
}

Attr *attr_get(Context *ctx, AttrKind kind, Type *type, uint64_t number, Payload payload,
               uint32_t count, const void *data) {
    Attr key = {.number = number, .bytes = data, .count = count, .payload = (uint8_t)payload};
    key.code = (uint8_t)kind;
    key.type = type;
    uint32_t hash = hash_key(&key);
    Attr *attr = find_key(ctx, &key, hash);
    if (attr)
        return attr;
    attr = create_from_key(ctx, &key);
    uniquer_add(&ctx->arena, &ctx->attrs, hash, attr);
    return attr;
}

bool context_has_string(const Context *ctx, Str text) {
    Attr key = {.bytes = text.data, .count = (uint32_t)text.length, .payload = PAYLOAD_BYTES};
    key.code = ATTR_STRING;
    return find_key(ctx, &key, hash_key(&key)) != NULL;
}

static bool same_number(const void *object, const void *key) {
    const Attr *a = object, *b = key;
    return a->number == b->number && a->type == b->type && a->code == b->code && !a->count;
}

Attr *attr_without_items(Context *ctx, AttrKind kind, Type *type, uint64_t number) {
    Attr key;
    key.code = (uint8_t)kind;
    key.type = type;
    key.number = number;
    uint32_t hash = uniquer_hash(hash_head(kind, type, number));
    Attr *known = uniquer_find(&ctx->attrs, hash, &key, same_number);
    return known ? known : attr_get(ctx, kind, type, number, PAYLOAD_ITEMS, 0, NULL);
}

Attr *attr_string(Context *ctx, Str text) {
    return attr_get(ctx, ATTR_STRING, NULL, 0, PAYLOAD_BYTES, (uint32_t)text.length, text.data);
}

Attr *attr_type(Context *ctx, Type *type) {
    return attr_with_items(ctx, ATTR_TYPE, type, 0, 0, NULL);
}

Attr *attr_array(Context *ctx, uint32_t count, Attr *const *items) {
    return attr_with_items(ctx, ATTR_ARRAY, NULL, 0, count, items);
}

Attr *attr_int_list(Context *ctx, uint32_t count, const int32_t *ints) {
    return attr_get(ctx, ATTR_INT_LIST, NULL, 0, PAYLOAD_INTS, count, ints);
}

Attr *attr_file_location(Context *ctx, Attr *file, uint32_t line, uint32_t column) {
    return attr_with_items(ctx, ATTR_LOCATION_FILE, NULL, (uint64_t)line << 32 | column, 1, &file);
}

// A keyword and a string attribute may share a name; the kind of the value then orders them.
static int compare_entries(const void *first, const void *second) {
    const NamedAttr *a = first, *b = second;
    int order = str_compare(attr_str(a->name), attr_str(b->name));
    return order ? order : attr_is(a->value, ATTR_STRING) - attr_is(b->value, ATTR_STRING);
}

Attr *attr_dictionary(Context *ctx, uint32_t count, NamedAttr *entries) {
    if (count > 1)
        sort_stably(entries, count, sizeof *entries, compare_entries);
    return attr_get(ctx, ATTR_DICTIONARY, NULL, 0, PAYLOAD_ITEMS, 2 * count, entries);
}

Attr *dictionary_find(const Attr *dictionary, Str name) {
    for (uint32_t i = 0; dictionary && i < dictionary->count; i += 2)
        if (str_equal(attr_str(dictionary->items[i]), name))
            return dictionary->items[i + 1];
    return NULL;
}

Attr *dictionary_with(Context *ctx, Attr *dictionary, Str name, Attr *value) {
    ArenaMark mark = arena_mark(&ctx->scratch);
    uint32_t old_count = dictionary ? dictionary->count : 0, count = 0;
    NamedAttr *entries = NEW_ARRAY(&ctx->scratch, NamedAttr, old_count / 2 + 1);
    for (uint32_t i = 0; i < old_count; i += 2)
        if (!str_equal(attr_str(dictionary->items[i]), name))
            entries[count++] = (NamedAttr){dictionary->items[i], dictionary->items[i + 1]};
    if (value)
        entries[count++] = (NamedAttr){attr_string(ctx, name), value};
    Attr *result = attr_dictionary(ctx, count, entries);
    arena_rewind(&ctx->scratch, mark);
    return result;
}

Attr *attributes_at(const Attr *list, uint32_t position) {
    return list && position < list->count ? list->items[position] : NULL;
}

Attr *attributes_find(const Attr *list, uint32_t position, const char *name) {
    return dictionary_find(attributes_at(list, position), str_from(name));
}

Attr *attributes_with(Context *ctx, Attr *list, uint32_t position, const char *name, Attr *value) {
    Attr *set = dictionary_with(ctx, attributes_at(list, position), str_from(name), value);
    ArenaMark mark = arena_mark(&ctx->scratch);
    uint32_t count = MAX(list ? list->count : 0, position + 1);
    Attr **sets = NEW_ARRAY(&ctx->scratch, Attr *, count);
    for (uint32_t i = 0; i < count; i++)
        sets[i] = attributes_at(list, i);
    sets[position] = set->count ? set : NULL;
    while (count && !sets[count - 1])
        count--;
    Attr *result = count ? attr_array(ctx, count, sets) : NULL;
    arena_rewind(&ctx->scratch, mark);
    return result;
}
