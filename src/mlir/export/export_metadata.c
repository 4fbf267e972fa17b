// Writes LLVM's metadata, with its cycles and all its fields, as attributes of the builtin dialect.
#include "mlir/export/exporter.h"

enum { MOST_INLINE_ITEMS = 64 };

NodeState *node_state(Exporter *ex, const Attr *node) {
    MapValue *slot = map_slot(ex->arena, &ex->states, KEY(node));
    if (!slot->pointer)
        slot->pointer = NEW(ex->arena, NodeState);
    return slot->pointer;
}

// Short lists are written where they are used. Equal ones are one node to LLVM, so none is lost.
static bool is_written_inline(const Attr *node) {
    if (!node_is(node, NODE_TUPLE) || node_is_distinct(node) || node->count > MOST_INLINE_ITEMS)
        return false;
    for (uint32_t i = 0; i < node->count; i++)
        if (node_is(node->items[i], NODE_TUPLE))
            return false;
    return true;
}

static Attr *export_items(Exporter *ex, const Attr *node) {
    ArenaMark mark = arena_mark(&ex->ctx->scratch);
    Attr **items = NEW_ARRAY(&ex->ctx->scratch, Attr *, node->count);
    for (uint32_t i = 0; i < node->count; i++)
        items[i] = export_metadata(ex, node->items[i]);
    Attr *list = attr_array(ex->ctx, node->count, items);
    arena_rewind(&ex->ctx->scratch, mark);
    return list;
}

static Attr *export_node_reference(Exporter *ex, Attr *node) {
    NodeState *state = node_state(ex, node);
    if (!state->position) {
        vec_push(ex->arena, &ex->table, node);
        state->position = ex->table.count;
    }
    return attr_integer(ex->ctx, type_simple(ex->ctx, TYPE_INDEX), state->position - 1);
}

Attr *export_metadata(Exporter *ex, Attr *metadata) {
    Context *ctx = ex->ctx;
    switch (metadata ? metadata->code : ATTR_UNIT) {
    case ATTR_NODE:
        return is_written_inline(metadata) ? export_items(ex, metadata)
                                           : export_node_reference(ex, metadata);
    case ATTR_INTEGER:
    case ATTR_FLOAT:
    case ATTR_STRING:
        return metadata;
    case ATTR_ADDRESS:
        return export_reference(ex, (Symbol *)metadata);
    case ATTR_ZERO:
    case ATTR_UNDEF:
    case ATTR_POISON: {
        const char *kind = metadata->code == ATTR_ZERO    ? "zero"
                           : metadata->code == ATTR_UNDEF ? "undef"
                                                          : "poison";
        return dictionary_with(ctx, NULL, str_from(kind), attr_type(ctx, metadata->type));
    }
    default:
        return ctx->unit;
    }
}

void export_attachments(Exporter *ex, Op *from, Op *to, const Attr *except) {
    Context *ctx = ex->ctx;
    VEC(NamedAttr) entries = {0};
    Map names = {0};
    while (from->attachments) {
        Attachment note = *from->attachments;
        op_set_attachment(ctx, from, note.name, NULL);
        Str name = attr_str(note.name);
        if (note.value == except || !str_take_prefix(&name, "!") || !name.length ||
            ((entries.count || from->attachments) &&
             map_slot(ex->arena, &names, KEY(note.name))->number++))
            continue;
        NamedAttr entry = {attr_string(ctx, name), from->code == OP_MODULE
                                                       ? export_items(ex, note.value)
                                                       : export_metadata(ex, note.value)};
        vec_push(ex->arena, &entries, entry);
    }
    if (entries.count)
        attach_named(ex, to, SPRY_ATTACHMENTS, attr_dictionary(ctx, entries.count, entries.items));
}

static NamedAttr entry_of(Exporter *ex, const char *name, Attr *value) {
    return (NamedAttr){attr_string(ex->ctx, str_from(name)), value};
}

static Attr *export_table_node(Exporter *ex, const Attr *node) {
    const NodeSchema *schema = &node_schemas[node_kind(node)];
    NamedAttr entries[COUNT_OF(schema->fields) + 4];
    uint32_t count = 0;
    if (*schema->name)
        entries[count++] =
            entry_of(ex, NODE_KEY_KIND, attr_string(ex->ctx, str_from(schema->name)));
    if (node_is_distinct(node))
        entries[count++] = entry_of(ex, NODE_KEY_DISTINCT, ex->ctx->unit);
    if (node_state(ex, node)->key)
        entries[count++] = entry_of(ex, NODE_KEY_ATTR, node_state(ex, node)->key);
    if (!*schema->fields)
        entries[count++] = entry_of(ex, NODE_KEY_ITEMS, export_items(ex, node));
    for (uint32_t i = 0; schema->fields[i]; i++)
        if (node->items[i])
            entries[count++] = entry_of(ex, field_infos[schema->fields[i]].name,
                                        export_metadata(ex, node->items[i]));
    return attr_dictionary(ex->ctx, count, entries);
}

Attr *export_node_table(Exporter *ex) {
    VEC(Attr *) entries = {0};
    while (entries.count < ex->table.count) {
        Attr *entry = export_table_node(ex, ex->table.items[entries.count]);
        vec_push(ex->arena, &entries, entry);
    }
    return entries.count ? attr_array(ex->ctx, entries.count, entries.items) : NULL;
}
