// Dense arrays and dense elements: numbers packed as bytes, lowest byte first.
#include "mlir/builtin/builtin.h"

#include "support/bigint.h"

uint32_t dense_element_size(const Type *element) {
    if (element->kind == TYPE_COMPLEX)
        return 2 * dense_element_size(element->element);
    if (!type_is_integer_or_index(element) && !type_is_mlir_float(element))
        return 0;
    return MAX((type_number_bits(element) + 7) / 8, 1);
}

static uint32_t byte_count(Context *ctx, size_t count, uint32_t size) {
    if (count > LIMIT_INPUT_BYTES / size)
        fail_at(ctx, NULL, "a dense attribute is larger than %d bytes", LIMIT_INPUT_BYTES);
    return (uint32_t)count * size;
}

Attr *attr_dense_array(Context *ctx, Type *element, size_t count, const void *elements) {
    uint32_t bytes = byte_count(ctx, count, dense_element_size(element));
    if (element == ctx->i32)
        return attr_int_list(ctx, (uint32_t)count, elements);
    return attr_get(ctx, ATTR_DENSE_ARRAY, element, 0, PAYLOAD_BYTES, bytes, elements);
}

Type *dense_array_type(Context *ctx, const Attr *array) {
    return array->code == ATTR_INT_LIST ? ctx->i32 : array->type;
}

uint32_t dense_array_count(const Attr *array) {
    uint32_t size = array->code == ATTR_INT_LIST ? 1 : dense_element_size(array->type);
    return size ? array->count / size : 0;
}

const char *dense_type_problem(const Type *shaped) {
    if (!type_is_shaped(shaped) || shaped_element_count(shaped) < 0)
        return "dense elements need a vector, tensor or memref type with a static shape";
    return NULL;
}

// Whether each item of this size equals the next.
static bool repeats(const void *items, size_t count, size_t size) {
    return count > 1 && memcmp(items, (const char *)items + size, (count - 1) * size) == 0;
}

Attr *attr_dense(Context *ctx, Type *shaped, size_t count, const void *elements) {
    uint32_t size = dense_element_size(shaped->element);
    uint32_t bytes = repeats(elements, count, size) ? size : byte_count(ctx, count, size);
    return attr_get(ctx, ATTR_DENSE, shaped, 0, PAYLOAD_BYTES, bytes, elements);
}

static void store_element(char *to, const Attr *element, uint32_t size) {
    if (element->code == ATTR_ARRAY) {
        store_element(to, element->items[0], size / 2);
        store_element(to + size / 2, element->items[1], size / 2);
    } else {
        memcpy(to, const_words(element), size);
    }
}

Attr *attr_dense_from_items(Context *ctx, Type *shaped, size_t count, Attr *const *items) {
    uint32_t size = dense_element_size(shaped->element);
    if (repeats(items, count, sizeof(Attr *)))
        count = 1;
    if (!size)
        return attr_with_items(ctx, ATTR_DENSE_STRINGS, shaped, 0, (uint32_t)count, items);
    ArenaMark mark = arena_mark(&ctx->scratch);
    char *bytes = arena_alloc_raw(&ctx->scratch, byte_count(ctx, count, size));
    for (size_t i = 0; i < count; i++)
        store_element(bytes + i * size, items[i], size);
    Attr *dense = attr_dense(ctx, shaped, count, bytes);
    arena_rewind(&ctx->scratch, mark);
    return dense;
}

Attr *attr_dense_from_raw(Context *ctx, Type *shaped, Str raw) {
    uint64_t count = (uint64_t)shaped_element_count(shaped);
    uint32_t size = dense_element_size(shaped->element);
    if (!type_is_bool(shaped->element)) {
        bool fits =
            size && raw.length % size == 0 && (raw.length == size || raw.length / size == count);
        return fits ? attr_dense(ctx, shaped, raw.length / size, raw.data) : NULL;
    }
    const uint8_t *packed = (const uint8_t *)raw.data;
    if (raw.length == 1 && (packed[0] == 0 || packed[0] == UINT8_MAX))
        count = 1;
    if (raw.length != (count + 7) / 8)
        return NULL;
    ArenaMark mark = arena_mark(&ctx->scratch);
    uint8_t *truths = arena_alloc_raw(&ctx->scratch, count);
    for (size_t i = 0; i < count; i++)
        truths[i] = packed[i / 8] >> (i % 8) & 1;
    Attr *dense = attr_dense(ctx, shaped, count, truths);
    arena_rewind(&ctx->scratch, mark);
    return dense;
}

Str dense_raw_bytes(Context *ctx, const Attr *dense) {
    if (!type_is_bool(dense->type->element))
        return (Str){dense->bytes, dense->count};
    if (dense_is_splat(dense))
        return (Str){dense->bytes[0] ? "\xFF" : "", 1};
    ArenaMark mark = arena_mark(&ctx->scratch);
    size_t size = (dense->count + 7) / 8;
    uint8_t *packed = NEW_ARRAY(&ctx->scratch, uint8_t, size);
    for (uint32_t i = 0; i < dense->count; i++)
        packed[i / 8] |= (uint8_t)(dense->bytes[i] << (i % 8));
    const Attr *kept = attr_string(ctx, (Str){(const char *)packed, size});
    arena_rewind(&ctx->scratch, mark);
    return attr_str(kept);
}

bool dense_is_splat(const Attr *dense) {
    return dense->count == MAX(dense_element_size(dense->type->element), 1);
}

Attr *attr_from_element(Context *ctx, Type *type, const char *bytes) {
    uint32_t size = dense_element_size(type);
    if (type->kind == TYPE_COMPLEX) {
        Attr *real = attr_from_element(ctx, type->element, bytes);
        Attr *imaginary = attr_from_element(ctx, type->element, bytes + size / 2);
        return attr_array(ctx, LIST(Attr *, real, imaginary));
    }
    ArenaMark mark = arena_mark(&ctx->scratch);
    uint32_t count = bigint_word_count((uint64_t)size * 8);
    uint64_t *words = memcpy(NEW_ARRAY(&ctx->scratch, uint64_t, count), bytes, size);
    Attr *number = attr_from_bits(ctx, type, count, words);
    arena_rewind(&ctx->scratch, mark);
    return number;
}

const char *dense_element_bytes(const Attr *dense, uint64_t position) {
    uint32_t size = dense_element_size(dense->type->element);
    return dense->bytes + (dense->count == size ? 0 : position * size);
}

Attr *dense_element(Context *ctx, const Attr *dense, uint64_t position) {
    if (dense->code == ATTR_DENSE_STRINGS)
        return dense->items[dense_is_splat(dense) ? 0 : position];
    return attr_from_element(ctx, dense->type->element, dense_element_bytes(dense, position));
}

// ---- Resources

Attr *resource_create(Context *ctx, Str name) {
    Attr *resource = attr_create(ctx, ATTR_RESOURCE, sizeof(Attr) + 2 * sizeof(Attr *));
    resource->payload = PAYLOAD_ITEMS;
    resource->items = (Attr **)(resource + 1);
    resource->items[0] = attr_string(ctx, name);
    resource->items[1] = NULL;
    resource->count = 2;
    return resource;
}

void resource_fill(Context *ctx, Attr *resource, Str bytes, uint32_t alignment) {
    resource->items[1] = attr_string(ctx, bytes);
    resource->number = alignment;
}

Attr *dense_from_resource(Context *ctx, const Attr *dense_resource) {
    const Attr *bytes = dense_resource->items[0]->items[1];
    Type *element = dense_resource->type->element;
    uint32_t size = dense_element_size(element);
    if (!bytes || !size || bytes->count % size ||
        bytes->count / size != shaped_element_count(dense_resource->type))
        return NULL;
    if (type_number_bits(element) % 8 == 0)
        return attr_dense(ctx, dense_resource->type, bytes->count / size, bytes->bytes);
    // Bits past the width must be zero.
    ArenaMark mark = arena_mark(&ctx->scratch);
    char *clean = arena_copy(&ctx->scratch, bytes->bytes, bytes->count);
    for (uint32_t last = size - 1; last < bytes->count; last += size)
        clean[last] = (char)(clean[last] & low_bits_mask(type_number_bits(element) % 8));
    Attr *dense = attr_dense(ctx, dense_resource->type, bytes->count / size, clean);
    arena_rewind(&ctx->scratch, mark);
    return dense;
}
