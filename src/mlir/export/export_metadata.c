// Writes the metadata that the LLVM dialect lacks, cycles included, as attributes of the builtin
// dialect. Of a node that has a debug-info attribute, that is only the fields that would be lost.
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

// ---- SPRY_METADATA

typedef struct Dictionary {
    uint32_t count;
    NamedAttr entries[sizeof node_schemas->fields + 4];
} Dictionary;

static void add_entry(Exporter *ex, Dictionary *to, const char *name, Attr *value) {
    to->entries[to->count++] = (NamedAttr){attr_string(ex->ctx, str_from(name)), value};
}

// Whether `back`, which the importer made of attributes, will be `original`.
static bool comes_back(const Exporter *ex, const Attr *original, const Attr *back) {
    if (!node_is(back, NODE_TUPLE) && !node_is(back, NODE_EXPRESSION))
        return original == back ||
               (back && original && map_get(&ex->owners, KEY(back)).pointer == original);
    if (!attr_is(original, ATTR_NODE) || original->number != back->number ||
        original->count != back->count)
        return false;
    for (uint32_t i = 0; i < back->count; i++)
        if (!comes_back(ex, original->items[i], back->items[i]))
            return false;
    return true;
}

// `base` shows some of it, or is null.
static void add_field(Exporter *ex, Dictionary *to, const Attr *node, Field field,
                      const Attr *base) {
    Attr *value = export_metadata(ex, node_field(node, field));
    Attr *shown = base ? shown_field(base, field) : NULL;
    if (shown) {
        value = dictionary_with(ex->ctx, NULL, STR(FIELD_KEY_EXACT), value);
        value = dictionary_with(ex->ctx, value, STR(FIELD_KEY_SHOWN), shown);
    }
    add_entry(ex, to, field_infos[field].name, value);
}

// What the node has and `base` has not.
static void add_differences(Exporter *ex, Dictionary *to, const Attr *node, const Attr *base) {
    const Attr *draft = import_draft(&ex->back, base);
    if (node_is_distinct(node) != (draft && node_is_distinct(draft)))
        add_entry(ex, to, NODE_KEY_DISTINCT,
                  node_is_distinct(node) ? ex->ctx->unit : attr_bool(ex->ctx, false));
    const uint8_t *fields = node_schemas[node_kind(node)].fields;
    for (uint32_t i = 0; fields[i]; i++)
        if (!comes_back(ex, node->items[i], draft ? draft->items[i] : NULL))
            add_field(ex, to, node, fields[i], base);
}

static Attr *export_table_node(Exporter *ex, const Attr *node) {
    const NodeSchema *schema = &node_schemas[node_kind(node)];
    const NodeState *state = node_state(ex, node);
    Dictionary entry = {0};
    if (state->base)
        add_entry(ex, &entry, state->is_owner ? NODE_KEY_EXTENDS : NODE_KEY_COPIES, state->base);
    else if (*schema->name)
        add_entry(ex, &entry, NODE_KEY_KIND, attr_string(ex->ctx, str_from(schema->name)));
    if (!*schema->fields)
        add_entry(ex, &entry, NODE_KEY_ITEMS, export_items(ex, node));
    if (attr_is_location(state->base)) {
        if (node_is_distinct(node))
            add_entry(ex, &entry, NODE_KEY_DISTINCT, ex->ctx->unit);
        if (!state->has_exact_scope)
            add_field(ex, &entry, node, FIELD_SCOPE, state->base);
        if (node_field(node, FIELD_IS_IMPLICIT_CODE))
            add_field(ex, &entry, node, FIELD_IS_IMPLICIT_CODE, state->base);
    } else {
        add_differences(ex, &entry, node, state->base);
    }
    return attr_dictionary(ex->ctx, entry.count, entry.entries);
}

// Where several attributes have one id, the entry says which of them counts. A global variable's
// keeps it from being added to its unit's list.
static bool needs_entry(Exporter *ex, const Attr *node) {
    const NodeState *state = node_state(ex, node);
    Dictionary differences = {0};
    add_differences(ex, &differences, node, state->base);
    return differences.count || state->rec_id || (state->id && state->visits > 1) ||
           node_is(node, NODE_GLOBAL_VARIABLE_EXPRESSION);
}

Attr *export_node_table(Exporter *ex) {
    for (uint32_t i = 0; i < ex->shown.count; i++)
        claim_attribute(ex, ex->shown.items[i]);
    for (uint32_t i = 0; i < ex->shown.count; i++)
        if (node_state(ex, ex->shown.items[i])->is_owner && needs_entry(ex, ex->shown.items[i]))
            export_node_reference(ex, ex->shown.items[i]);
    VEC(Attr *) entries = {0};
    while (entries.count < ex->table.count) {
        Attr *entry = export_table_node(ex, ex->table.items[entries.count]);
        vec_push(ex->arena, &entries, entry);
    }
    return entries.count ? attr_array(ex->ctx, entries.count, entries.items) : NULL;
}
