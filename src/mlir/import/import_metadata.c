// LLVM's metadata from the MLIR form: Spry's own attributes, and the dialect's that stand for some.
#include "mlir/import/importer.h"

static Attr *shape_of(Importer *im, NodeKind kind, uint32_t count, Attr *const *items) {
    return attr_with_items(im->ctx, ATTR_ARRAY, NULL, 1 + (uint64_t)kind, count, items);
}

Attr *unique_node(Importer *im, NodeKind kind, uint32_t count, Attr *const *items) {
    MapValue *slot = map_slot(im->lasting, &im->shapes, KEY(shape_of(im, kind, count, items)));
    if (!slot->pointer) {
        Attr *node = node_define(im->ctx, node_create(im->ctx), kind, false, count);
        copy_bytes(node->items, items, count * sizeof(Attr *));
        slot->pointer = node;
    }
    return slot->pointer;
}

Attr *share_node(Importer *im, Attr *node) {
    Attr *shape = shape_of(im, node_kind(node), node->count, node->items);
    MapValue *slot = map_slot(im->lasting, &im->shapes, KEY(shape));
    if (!slot->pointer)
        slot->pointer = node;
    return slot->pointer;
}

static Attr *text_attr(Importer *im, const char *text) {
    return attr_string(im->ctx, str_from(text));
}

// ---- SPRY_METADATA

static Attr *import_tuple(Importer *im, const Attr *list) {
    ArenaMark mark = arena_mark(&im->ctx->scratch);
    Attr **items = NEW_ARRAY(&im->ctx->scratch, Attr *, list->count);
    for (uint32_t i = 0; i < list->count; i++)
        items[i] = import_metadata(im, list->items[i]);
    Attr *tuple = unique_node(im, NODE_TUPLE, list->count, items);
    arena_rewind(&im->ctx->scratch, mark);
    return tuple;
}

// {undef = type}, {poison = type} or {zero = type}
static Attr *import_uniform_constant(Importer *im, const Attr *written) {
    if (written->count != 2 || !attr_is(written->items[1], ATTR_TYPE) ||
        (written->items[1]->type->traits & HAS_FOREIGN))
        return NULL;
    Str kind = attr_str(written->items[0]);
    return (str_is(kind, "zero")    ? const_zero
            : str_is(kind, "undef") ? const_undef
                                    : const_poison)(im->ctx, written->items[1]->type);
}

Attr *import_metadata(Importer *im, Attr *written) {
    switch (written ? written->code : ATTR_UNIT) {
    case ATTR_INTEGER:
    case ATTR_FLOAT:
        if (written->type->kind == TYPE_INDEX)
            return written->number < im->table->node_count ? im->table->nodes[written->number]
                                                           : NULL;
        return written->type->traits & HAS_FOREIGN ? NULL : written;
    case ATTR_STRING:
        return attr_string(im->ctx, attr_str(written));
    case ATTR_ARRAY:
        return import_tuple(im, written);
    case ATTR_SYMBOL_REF:
        return map_get(&im->table->symbols, KEY(written->items[0])).pointer;
    case ATTR_DICTIONARY:
        return import_uniform_constant(im, written);
    default:
        return NULL;
    }
}

static NodeKind find_node_kind(Str name) {
    for (NodeKind kind = 0; kind < NODE_KIND_COUNT; kind++)
        if (str_is(name, node_schemas[kind].name))
            return kind;
    return NODE_TUPLE;
}

// The attribute or location that shows a part of an entry's node; null if the entry is all of it.
static Attr *base_of(const Attr *entry) {
    Attr *base = dictionary_find(entry, STR(NODE_KEY_COPIES));
    if (attr_is_location(base))
        return base;
    base = base ? base : dictionary_find(entry, STR(NODE_KEY_EXTENDS));
    return debug_node_kind(base) == NODE_TUPLE ? NULL : base;
}

static Attr *declare_table_node(Importer *im, const Attr *entry) {
    Attr *base = base_of(entry);
    Attr *extended =
        dictionary_find(entry, STR(NODE_KEY_COPIES)) ? NULL : import_debug_attr(im, base);
    if (node_is(extended, debug_node_kind(base)))
        return extended;
    NodeKind kind = find_node_kind(attr_str(dictionary_find(entry, STR(NODE_KEY_KIND))));
    if (base)
        kind = attr_is_location(base) ? NODE_LOCATION : debug_node_kind(base);
    const Attr *items = dictionary_find(entry, STR(NODE_KEY_ITEMS));
    return node_define(im->ctx, node_create(im->ctx), kind, false,
                       attr_is(items, ATTR_ARRAY) ? items->count : 0);
}

static void define_field(Importer *im, Attr *node, Field field, const Attr *entry) {
    Attr *written = dictionary_find(entry, str_from(field_infos[field].name));
    if (!written)
        return;
    const Attr *shown = NULL;
    if (attr_is(written, ATTR_DICTIONARY) && dictionary_find(written, STR(FIELD_KEY_EXACT))) {
        shown = dictionary_find(written, STR(FIELD_KEY_SHOWN));
        written = dictionary_find(written, STR(FIELD_KEY_EXACT));
    }
    const Attr *base = base_of(entry);
    if (!base || shown_field(base, field) == shown)
        node_set(node, field, import_metadata(im, written));
}

static void define_table_node(Importer *im, Attr *node, const Attr *entry) {
    const Attr *draft = import_draft(im, base_of(entry));
    if (draft) {
        memmove(node->items, draft->items, node->count * sizeof(Attr *));
        node->number = draft->number;
    }
    const Attr *distinct = dictionary_find(entry, STR(NODE_KEY_DISTINCT));
    if (distinct)
        node_set_distinct(node, distinct != attr_bool(im->ctx, false));
    const uint8_t *fields = node_schemas[node_kind(node)].fields;
    const Attr *items = dictionary_find(entry, STR(NODE_KEY_ITEMS));
    for (uint32_t i = 0; i < node->count; i++) {
        if (*fields)
            define_field(im, node, fields[i], entry);
        else
            node->items[i] = import_metadata(im, items->items[i]);
    }
    const Attr *replaced = dictionary_find(entry, STR(NODE_KEY_REPLACES));
    if (replaced)
        map_slot(im->lasting, &im->nodes, KEY(replaced))->pointer = node;
    if (node_is(node, NODE_LOCATION) && !node_is_distinct(node))
        share_node(im, node);
}

static const Attr *table_entry(const Table *table, uint64_t position) {
    const Attr *entry = table->entries->items[position];
    return attr_is(entry, ATTR_DICTIONARY) ? entry : NULL;
}

void import_node_table(Importer *im) {
    Table *table = im->table;
    table->entries = op_attachment(table->op, SPRY_METADATA);
    table->node_count = attr_is(table->entries, ATTR_ARRAY) ? table->entries->count : 0;
    table->nodes = NEW_ARRAY(im->lasting, Attr *, table->node_count);
    uint32_t unit_count = im->units.count;
    uint32_t variable_count = im->global_variables.count;
    for (uint32_t i = 0; i < table->node_count; i++)
        table->nodes[i] = declare_table_node(im, table_entry(table, i));
    for (uint32_t i = 0; i < table->node_count; i++)
        define_table_node(im, table->nodes[i], table_entry(table, i));
    // The table lists its own units and their variables.
    im->units.count = unit_count;
    im->global_variables.count = variable_count;
}

Attr *import_exact_node(Importer *im, Attr *written, const Attr *shown) {
    if (attr_is(written, ATTR_INTEGER) && written->number < im->table->node_count) {
        const Attr *base = base_of(table_entry(im->table, written->number));
        if (base && base != shown)
            return NULL;
    }
    return import_metadata(im, written);
}

// ---- The dialect's attributes

static Attr *import_numbers(Importer *im, const char *label, const Attr *list) {
    Attr **items = NEW_ARRAY(im->arena, Attr *, list->count + 1);
    items[0] = label ? text_attr(im, label) : NULL;
    for (uint32_t i = 0; i < list->count; i++)
        items[i + 1] = const_int(im->ctx, im->ctx->i32, (uint32_t)list->ints[i]);
    return unique_node(im, NODE_TUPLE, list->count + (label != NULL), items + !label);
}

typedef enum HintStyle { IF_TRUE, IF_FALSE, AS_GIVEN, NEGATED } HintStyle;

static Attr *import_loop(Importer *im, const Attr *annotation) {
    static const struct {
        const char *group, *param, *name;
        HintStyle style;
    } hints[] = {
        {NULL, "mustProgress", "llvm.loop.mustprogress", IF_TRUE},
        {NULL, "disableNonforced", "llvm.loop.disable_nonforced", IF_TRUE},
        {"unroll", "disable", "llvm.loop.unroll.disable", IF_TRUE},
        {"unroll", "disable", "llvm.loop.unroll.enable", IF_FALSE},
        {"unroll", "count", "llvm.loop.unroll.count", AS_GIVEN},
        {"unroll", "full", "llvm.loop.unroll.full", IF_TRUE},
        {"unroll", "runtimeDisable", "llvm.loop.unroll.runtime.disable", IF_TRUE},
        {"vectorize", "disable", "llvm.loop.vectorize.enable", NEGATED},
        {"vectorize", "width", "llvm.loop.vectorize.width", AS_GIVEN},
        {"interleave", "count", "llvm.loop.interleave.count", AS_GIVEN},
        {"distribute", "disable", "llvm.loop.distribute.enable", NEGATED},
        {"pipeline", "disable", "llvm.loop.pipeline.disable", AS_GIVEN},
        {"pipeline", "initiationinterval", "llvm.loop.pipeline.initiationinterval", AS_GIVEN},
        {"peeled", "count", "llvm.loop.peeled.count", AS_GIVEN},
    };
    Attr *items[COUNT_OF(hints) + 1] = {node_create(im->ctx)};
    uint32_t count = 1;
    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        HintStyle style = hints[i].style;
        Attr *value = llvm_attr_param(hints[i].group ? llvm_attr_param(annotation, hints[i].group)
                                                     : annotation,
                                      hints[i].param);
        if (!value || (style <= IF_FALSE && !value->number != (style == IF_FALSE)))
            continue;
        Attr *hint[] = {text_attr(im, hints[i].name), style == NEGATED
                                                          ? attr_bool(im->ctx, !value->number)
                                                          : import_metadata(im, value)};
        items[count++] = unique_node(im, NODE_TUPLE, style <= IF_FALSE ? 1 : 2, hint);
    }
    node_define(im->ctx, items[0], NODE_TUPLE, true, count);
    copy_bytes(items[0]->items, items, count * sizeof(Attr *));
    return items[0];
}

static void attach(Importer *im, Op *op, const char *name, Attr *node) {
    op_attach(im->ctx, op, text_attr(im, name), node);
}

static void import_global_debug_info(Importer *im, Op *to, const Attr *expressions) {
    for (uint32_t i = 0; i < expressions->count; i++)
        if (attr_is(expressions->items[i], ATTR_DI_GLOBAL_VARIABLE_EXPRESSION))
            attach(im, to, "!dbg", import_debug_attr(im, expressions->items[i]));
}

void import_inherent(Importer *im, Op *to, InherentId id, Attr *value) {
    Context *ctx = im->ctx;
    switch (id) {
    case INHERENT_LOOP:
        attach(im, to, "!llvm.loop", import_loop(im, value));
        break;
    case INHERENT_BRANCH_WEIGHTS:
        attach(im, to, "!prof", import_numbers(im, "branch_weights", value));
        break;
    case INHERENT_NONTEMPORAL:
        attach(im, to, "!nontemporal",
               unique_node(im, NODE_TUPLE, LIST(Attr *, const_int(ctx, ctx->i32, 1))));
        break;
    case INHERENT_INVARIANT:
        attach(im, to, "!invariant.load", unique_node(im, NODE_TUPLE, 0, NULL));
        break;
    case INHERENT_GROUP_SIZE:
    case INHERENT_GROUP_SIZE_HINT:
    case INHERENT_SUB_GROUP_SIZE:
        attach(im, to, arena_format(im->arena, "!%s", inherents[id].name.data).data,
               value->code == ATTR_INT_LIST ? import_numbers(im, NULL, value)
                                            : unique_node(im, NODE_TUPLE, 1, &value));
        break;
    case INHERENT_VEC_TYPE_HINT:
        attach(im, to, "!vec_type_hint",
               unique_node(im, NODE_TUPLE,
                           LIST(Attr *, const_undef(ctx, llvm_attr_param(value, "hint")->type),
                                const_int(ctx, ctx->i32, llvm_attr_number(value, "is_signed")))));
        break;
    case INHERENT_DEBUG_EXPRESSIONS:
        if (!op_attachment(to, "!dbg"))
            import_global_debug_info(im, to, value);
        break;
    default:
        break;
    }
}

Attr *append_nodes(Importer *im, const Attr *old, uint32_t count, Attr *const *nodes) {
    Attr *all =
        node_define(im->ctx, node_create(im->ctx), NODE_TUPLE, false, tuple_count(old) + count);
    for (all->count = 0; all->count < tuple_count(old); all->count++)
        all->items[all->count] = old->items[all->count];
    for (uint32_t i = 0; i < count; i++)
        if (attr_is(nodes[i], ATTR_NODE))
            all->items[all->count++] = nodes[i];
    return all;
}

void append_named_metadata(Importer *im, const char *name, uint32_t count, Attr *const *nodes) {
    Attr *all = append_nodes(im, op_attachment(im->module->op, name), count, nodes);
    op_set_attachment(im->ctx, im->module->op, text_attr(im, name), all);
}

void import_attachments(Importer *im, const Op *from, Op *to) {
    const Attr *written = op_attachment(from, SPRY_ATTACHMENTS);
    for (uint32_t i = 0; attr_is(written, ATTR_DICTIONARY) && i < written->count; i += 2) {
        const char *name = arena_format(im->arena, "!%s", written->items[i]->bytes).data;
        Attr *node = import_metadata(im, written->items[i + 1]);
        if (to->code == OP_MODULE && node_is(node, NODE_TUPLE))
            append_named_metadata(im, name, node->count, node->items);
        else if (to->code != OP_MODULE && attr_is(node, ATTR_NODE))
            attach(im, to, name, node);
    }
    for (const Attachment *a = from->attachments; a; a = a->next)
        import_inherent(im, to, op_def_find_inherent(op_def(from), attr_str(a->name)), a->value);
    Attr *producer = to->code == OP_MODULE ? op_attachment(from, "llvm.ident") : NULL;
    if (attr_is(producer, ATTR_STRING))
        append_named_metadata(im, "!llvm.ident",
                              LIST(Attr *, unique_node(im, NODE_TUPLE, 1, &producer)));
}

void import_module_flags(Importer *im, const Attr *flags) {
    for (uint32_t i = 0; i < flags->count; i++) {
        const Attr *flag = flags->items[i];
        Attr *value = flag->code == ATTR_MODULE_FLAG ? llvm_attr_param(flag, "value") : NULL;
        if (!attr_is(value, ATTR_INTEGER) && !attr_is(value, ATTR_STRING))
            continue;
        Attr *key = llvm_attr_param(flag, "key");
        Attr *behavior = const_int(im->ctx, im->ctx->i32, llvm_attr_number(flag, "behavior"));
        Attr *node =
            unique_node(im, NODE_TUPLE, LIST(Attr *, behavior, key, import_metadata(im, value)));
        // Several modules may have become one, where a flag may stand only once.
        if (!map_slot(im->lasting, &im->nodes, KEY(key))->number++)
            vec_push(im->lasting, &im->flags, node);
    }
}
