// Metadata nodes, and the tables that describe them.
#include "ir/metadata.h"

const FieldInfo field_infos[FIELD_LIMIT] = {
    {"", AS_NODE},
#define FIELD(field, name, kind) {name, kind},
#include "ir/tables/metadata.def"
};

const NodeSchema node_schemas[NODE_KIND_COUNT] = {
#define NODE(kind, name, fields) {name, {fields FIELD_NONE}},
#include "ir/tables/metadata.def"
};

Attr *node_create(Context *ctx) {
    return attr_create(ctx, ATTR_NODE, sizeof(Attr));
}

Attr *node_define(Context *ctx, Attr *node, NodeKind kind, bool distinct, uint32_t count) {
    size_t field_count = strlen((const char *)node_schemas[kind].fields);
    count = field_count ? (uint32_t)field_count : count;
    node->items = NEW_ARRAY(&ctx->arena, Attr *, count);
    node->count = count;
    node->number = kind | (uint64_t)distinct << 8;
    return node;
}

Attr *node_tuple(Context *ctx, uint32_t count, Attr *const *items) {
    Attr *tuple = node_define(ctx, node_create(ctx), NODE_TUPLE, false, count);
    copy_bytes(tuple->items, items, count * sizeof(Attr *));
    return tuple;
}

static Attr **find_field(const Attr *node, Field field) {
    if (!attr_is(node, ATTR_NODE))
        return NULL;
    const uint8_t *fields = node_schemas[node_kind(node)].fields;
    const uint8_t *found = memchr(fields, field, sizeof node_schemas->fields);
    return found ? &node->items[found - fields] : NULL;
}

Attr *node_field(const Attr *node, Field field) {
    Attr **item = find_field(node, field);
    return item ? *item : NULL;
}

void node_set(Attr *node, Field field, Attr *value) {
    Attr **item = find_field(node, field);
    if (item)
        *item = value;
}

SourcePosition source_position_of_node(const Attr *location) {
    if (!node_is(location, NODE_LOCATION))
        return (SourcePosition){0};
    return (SourcePosition){node_field(location, FIELD_SCOPE),
                            node_field(location, FIELD_INLINED_AT),
                            (uint32_t)node_number(location, FIELD_LINE),
                            (uint32_t)node_number(location, FIELD_COLUMN), true};
}
