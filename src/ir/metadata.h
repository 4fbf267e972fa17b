// LLVM's metadata nodes, debug info included.
//
// A node has an identity and can be filled after it is made, so nodes can form cycles. Its items
// are nodes, strings, constants or null. Numbers in fields are i64 constants.
#pragma once

#include "ir/attr.h"

typedef enum Field {
    FIELD_NONE,
#define FIELD(field, name, kind) FIELD_##field,
#include "ir/tables/metadata.def"
    FIELD_LIMIT
} Field;

typedef enum NodeKind {
#define NODE(kind, name, fields) NODE_##kind,
#include "ir/tables/metadata.def"
    NODE_KIND_COUNT
} NodeKind;

typedef enum FieldKind {
    AS_NODE, // any metadata
    AS_STRING,
    AS_BOOL,
    AS_UNSIGNED,
    AS_OPTIONAL_UNSIGNED, // absent differs from 0
    AS_NUMBER_OR_NODE,
    AS_DWARF, // a number with a name
    AS_FLAGS,
} FieldKind;

typedef struct FieldInfo {
    char name[28];
    uint8_t kind;
} FieldInfo;

typedef struct NodeSchema {
    char name[28];
    uint8_t fields[32]; // in the order of the node's items, up to FIELD_NONE
} NodeSchema;

extern const FieldInfo field_infos[FIELD_LIMIT];
extern const NodeSchema node_schemas[NODE_KIND_COUNT];

// An empty tuple, to be referred to now and defined later.
Attr *node_create(Context *ctx);
// Gives the node its kind and null items: one for each field, or `count` for a plain list.
Attr *node_define(Context *ctx, Attr *node, NodeKind kind, bool distinct, uint32_t count);
Attr *node_tuple(Context *ctx, uint32_t count, Attr *const *items);

static inline NodeKind node_kind(const Attr *node) {
    return (NodeKind)(node->number & 0xFF);
}

static inline bool node_is_distinct(const Attr *node) {
    return node->number >> 8 & 1;
}

static inline void node_set_distinct(Attr *node, bool distinct) {
    node->number = node_kind(node) | (uint64_t)distinct << 8;
}

// Metadata is not verified, so the readers below accept anything, null included, and give null,
// zero or an empty string for what is not there.
static inline bool node_is(const Attr *attr, NodeKind kind) {
    return attr_is(attr, ATTR_NODE) && node_kind(attr) == kind;
}

static inline uint32_t tuple_count(const Attr *tuple) {
    return node_is(tuple, NODE_TUPLE) ? tuple->count : 0;
}

static inline Attr *tuple_item(const Attr *tuple, uint32_t position) {
    return position < tuple_count(tuple) ? tuple->items[position] : NULL;
}

static inline uint64_t attr_number(const Attr *attr) {
    return attr_is(attr, ATTR_INTEGER) ? attr->number : 0;
}

Attr *node_field(const Attr *node, Field field);

static inline uint64_t node_number(const Attr *node, Field field) {
    return attr_number(node_field(node, field));
}

static inline Str node_string(const Attr *node, Field field) {
    return attr_str(node_field(node, field));
}

// Does nothing if the node's kind has no such field.
void node_set(Attr *node, Field field, Attr *value);

// What an operation's location says. Nearly each operation has one of its own, so where no text is
// written, a reader makes an ATTR_POSITION in place of a NODE_LOCATION. That is not uniqued, and is
// freed with its function. Its number is line << 32 | column, and its items are the two nodes.
typedef struct SourcePosition {
    const Attr *scope, *inlined_at;
    uint32_t line, column;
    bool is_known;
} SourcePosition;

SourcePosition source_position_of_node(const Attr *location);

static inline SourcePosition source_position(const Attr *location) {
    if (!attr_is(location, ATTR_POSITION))
        return source_position_of_node(location);
    return (SourcePosition){location->items[0], location->items[1],
                            (uint32_t)(location->number >> 32), (uint32_t)location->number, true};
}
