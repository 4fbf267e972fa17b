// Reads metadata. A table gives the order in which each record of debug info has its fields.
#include "llvm/bitcode/bitcode.h"

typedef enum MetadataRecord {
    RECORD_VALUE = 2,
    RECORD_TUPLE,
    RECORD_NAME,
    RECORD_DISTINCT_TUPLE,
    RECORD_KIND,
    RECORD_LOCATION_NODE,
    RECORD_NAMED_LIST = 10,
    RECORD_ENUMERATOR = 14,
    RECORD_EXPRESSION = 29,
    RECORD_STRINGS = 35,
    RECORD_SYMBOL_ATTACHMENTS,
    RECORD_INDEX_OFFSET = 38,
    RECORD_INDEX,
    RECORD_VALUE_LIST = 46,
} MetadataRecord;

// A record starts with flags, of which the lowest says "distinct".
typedef struct NodeLayout {
    uint8_t kind;
    uint8_t sizes_are_nodes; // the flag that says so
    uint8_t flag_field;      // that the second flag sets
    uint8_t fields[26];
} NodeLayout;

#define F(field) FIELD_##field,
#define UNUSED FIELD_LIMIT,
// clang-format off
static const NodeLayout layouts[] = {
    [12] = {NODE_GENERIC, 0, 0, {F(TAG) UNUSED F(HEADER)}},
    [13] = {NODE_SUBRANGE, 0, 0, {F(COUNT) F(LOWER_BOUND) F(UPPER_BOUND) F(STRIDE)}},
    [14] = {NODE_ENUMERATOR, 0, FIELD_IS_UNSIGNED, {UNUSED F(NAME)}},
    [15] = {NODE_BASIC_TYPE, 2, 0, {F(TAG) F(NAME) F(SIZE) F(ALIGN) F(ENCODING) F(FLAGS)}},
    [16] = {NODE_FILE, 0, 0, {F(FILENAME) F(DIRECTORY) F(CHECKSUM_KIND) F(CHECKSUM) F(SOURCE)}},
    [17] = {NODE_DERIVED_TYPE, 2, 0,
            {F(TAG) F(NAME) F(FILE) F(LINE) F(SCOPE) F(BASE_TYPE) F(SIZE) F(ALIGN) F(OFFSET)
             F(FLAGS) F(EXTRA_DATA) F(DWARF_ADDRESS_SPACE) F(ANNOTATIONS)}},
    [18] = {NODE_COMPOSITE_TYPE, 4, 0,
            {F(TAG) F(NAME) F(FILE) F(LINE) F(SCOPE) F(BASE_TYPE) F(SIZE) F(ALIGN) F(OFFSET)
             F(FLAGS) F(ELEMENTS) F(RUNTIME_LANG) F(VTABLE_HOLDER) F(TEMPLATE_PARAMS) F(IDENTIFIER)
             F(DISCRIMINATOR) F(DATA_LOCATION) F(ASSOCIATED) F(ALLOCATED) F(RANK) F(ANNOTATIONS)
             UNUSED F(SPECIFICATION) UNUSED F(BIT_STRIDE)}},
    [19] = {NODE_SUBROUTINE_TYPE, 0, 0, {F(FLAGS) F(TYPES) F(CC)}},
    [20] = {NODE_COMPILE_UNIT, 0, 0,
            {F(LANGUAGE) F(FILE) F(PRODUCER) F(IS_OPTIMIZED) F(COMMAND_LINE) F(RUNTIME_VERSION)
             F(SPLIT_DEBUG_FILENAME) F(EMISSION_KIND) F(ENUMS) F(RETAINED_TYPES) UNUSED F(GLOBALS)
             F(IMPORTS) F(DWO_ID) F(MACROS) F(SPLIT_DEBUG_INLINING) F(DEBUG_INFO_FOR_PROFILING)
             F(NAME_TABLE_KIND) F(RANGES_BASE_ADDRESS) F(SYSROOT) F(SDK)
             F(SOURCE_LANGUAGE_VERSION)}},
    [21] = {NODE_SUBPROGRAM, 0, 0,
            {F(SCOPE) F(NAME) F(LINKAGE_NAME) F(FILE) F(LINE) F(TYPE) F(SCOPE_LINE)
             F(CONTAINING_TYPE) F(SP_FLAGS) F(VIRTUAL_INDEX) F(FLAGS) F(UNIT) F(TEMPLATE_PARAMS)
             F(DECLARATION) F(RETAINED_NODES) F(THIS_ADJUSTMENT) F(THROWN_TYPES) F(ANNOTATIONS)
             F(TARGET_FUNC_NAME)}},
    [22] = {NODE_LEXICAL_BLOCK, 0, 0, {F(SCOPE) F(FILE) F(LINE) F(COLUMN)}},
    [23] = {NODE_LEXICAL_BLOCK_FILE, 0, 0, {F(SCOPE) F(FILE) F(DISCRIMINATOR)}},
    [24] = {NODE_NAMESPACE, 0, FIELD_EXPORT_SYMBOLS, {F(SCOPE) F(NAME)}},
    [25] = {NODE_TEMPLATE_TYPE_PARAMETER, 0, 0, {F(NAME) F(TYPE) F(DEFAULTED)}},
    [26] = {NODE_TEMPLATE_VALUE_PARAMETER, 0, 0, {F(TAG) F(NAME) F(TYPE) F(DEFAULTED) F(VALUE)}},
    [27] = {NODE_GLOBAL_VARIABLE, 0, 0,
            {F(SCOPE) F(NAME) F(LINKAGE_NAME) F(FILE) F(LINE) F(TYPE) F(IS_LOCAL) F(IS_DEFINITION)
             F(DECLARATION) F(TEMPLATE_PARAMS) F(ALIGN) F(ANNOTATIONS)}},
    [28] = {NODE_LOCAL_VARIABLE, 0, 0,
            {F(SCOPE) F(NAME) F(FILE) F(LINE) F(TYPE) F(ARG) F(FLAGS) F(ALIGN) F(ANNOTATIONS)}},
    [30] = {NODE_OBJC_PROPERTY, 0, 0,
            {F(NAME) F(FILE) F(LINE) F(SETTER) F(GETTER) F(ATTRIBUTES) F(TYPE)}},
    [31] = {NODE_IMPORTED_ENTITY, 0, 0,
            {F(TAG) F(SCOPE) F(ENTITY) F(LINE) F(NAME) F(FILE) F(ELEMENTS)}},
    [32] = {NODE_MODULE, 0, 0,
            {F(FILE) F(SCOPE) F(NAME) F(CONFIG_MACROS) F(INCLUDE_PATH) F(APINOTES) F(LINE)
             F(IS_DECL)}},
    [33] = {NODE_MACRO, 0, 0, {F(MACRO_TYPE) F(LINE) F(NAME) F(MACRO_VALUE)}},
    [34] = {NODE_MACRO_FILE, 0, 0, {F(MACRO_TYPE) F(LINE) F(FILE) F(NODES)}},
    [37] = {NODE_GLOBAL_VARIABLE_EXPRESSION, 0, 0, {F(VAR) F(EXPR)}},
    [40] = {NODE_LABEL, 0, FIELD_IS_ARTIFICIAL, {F(SCOPE) F(NAME) F(FILE) F(LINE) F(COLUMN)}},
    [41] = {NODE_STRING_TYPE, 2, 0,
            {F(TAG) F(NAME) F(STRING_LENGTH) F(STRING_LENGTH_EXPRESSION)
             F(STRING_LOCATION_EXPRESSION) F(SIZE) F(ALIGN) F(ENCODING)}},
    [44] = {NODE_COMMON_BLOCK, 0, 0, {F(SCOPE) F(DECLARATION) F(NAME) F(FILE) F(LINE)}},
    [45] = {NODE_GENERIC_SUBRANGE, 0, 0, {F(COUNT) F(LOWER_BOUND) F(UPPER_BOUND) F(STRIDE)}},
    [47] = {NODE_ASSIGN_ID, 0, 0, {FIELD_NONE}},
    [48] = {NODE_SUBRANGE_TYPE, 2, 0,
            {F(NAME) F(FILE) F(LINE) F(SCOPE) F(SIZE) F(ALIGN) F(FLAGS) F(BASE_TYPE) F(LOWER_BOUND)
             F(UPPER_BOUND) F(STRIDE) F(BIAS)}},
    [49] = {NODE_FIXED_POINT_TYPE, 2, 0,
            {F(TAG) F(NAME) F(SIZE) F(ALIGN) F(ENCODING) F(FLAGS) F(KIND) F(FACTOR)}},
};
// clang-format on
#undef F
#undef UNUSED

// ---- References

const MetadataSlot *bc_metadata_slot(const Bitcode *b, uint64_t id) {
    if (id >= b->metadata_defined)
        bc_fail_missing(b, "metadata", id);
    return &b->metadata.items[id];
}

Attr *bc_metadata(const Bitcode *b, uint64_t id) {
    Attr *attr = bc_metadata_slot(b, id)->attr;
    if (!attr)
        reader_fail(&b->r, "only debug operations can take a function's value as metadata");
    return attr;
}

// `id` counts from 1, and 0 gives null. Only a node is referred to before it is defined.
static Attr *refer_to(Bitcode *b, uint64_t id) {
    if (!id--)
        return NULL;
    if (id < b->metadata_defined || id >= b->metadata_limit)
        return bc_metadata(b, id);
    vec_extend_to(b->r.arena, &b->metadata, id + 1);
    MetadataSlot *slot = &b->metadata.items[id];
    return slot->attr ? slot->attr : (slot->attr = node_create(b->ctx));
}

static MetadataSlot *next_slot(Bitcode *b) {
    vec_extend_to(b->r.arena, &b->metadata, (size_t)b->metadata_defined + 1);
    return &b->metadata.items[b->metadata_defined++];
}

static void define_other(Bitcode *b, MetadataSlot contents) {
    MetadataSlot *slot = next_slot(b);
    if (slot->attr)
        reader_fail(&b->r, "a string or value of metadata is used before its record");
    *slot = contents;
}

static Attr *define_node(Bitcode *b, NodeKind kind, bool distinct, uint32_t count) {
    MetadataSlot *slot = next_slot(b);
    if (!slot->attr)
        slot->attr = node_create(b->ctx);
    return node_define(b->ctx, slot->attr, kind, distinct, count);
}

// ---- Nodes

static Attr *number_attr(Bitcode *b, uint64_t number) {
    return const_int(b->ctx, b->ctx->i64, number);
}

static void take_field(Bitcode *b, Attr *node, Field field, bool sizes_are_nodes) {
    uint64_t stored = bits_take(&b->s);
    if (field == FIELD_LIMIT || !stored)
        return;
    FieldKind kind = field_infos[field].kind;
    bool is_node = kind == AS_NODE || kind == AS_STRING || kind == AS_NUMBER_OR_NODE;
    if (field == FIELD_SIZE || field == FIELD_OFFSET) {
        is_node = sizes_are_nodes;
    } else if (field == FIELD_THIS_ADJUSTMENT || field == FIELD_FACTOR) {
        is_node = false;
        stored = (uint64_t)sign_extend(stored, 32);
    } else if (field == FIELD_DISCRIMINATOR) {
        is_node = node_kind(node) == NODE_COMPOSITE_TYPE;
    } else if (field == FIELD_LANGUAGE && stored >> 63) {
        field = FIELD_SOURCE_LANGUAGE_NAME;
        stored &= INT64_MAX;
    } else if (kind == AS_OPTIONAL_UNSIGNED) {
        stored--;
    }
    reader_set_field(&b->r, node, field, is_node ? refer_to(b, stored) : number_attr(b, stored));
}

static void read_debug_node(Bitcode *b, const NodeLayout *layout) {
    Stream *s = &b->s;
    uint64_t flags = bits_take(s);
    Attr *node = define_node(b, layout->kind, flags & 1, 0);
    if (layout->flag_field && flags & 2)
        node_set(node, layout->flag_field, number_attr(b, 1));
    for (const uint8_t *field = layout->fields; *field && bits_left(s); field++)
        take_field(b, node, *field, flags & layout->sizes_are_nodes);
    if (s->code == RECORD_ENUMERATOR) {
        uint64_t bits = s->fields.items[2];
        uint64_t value = bits_left(s) ? bits_take_signed(s) : 0;
        node_set(node, FIELD_VALUE,
                 number_attr(b, flags & 2 ? value : (uint64_t)sign_extend(value, bits)));
    }
}

static void fill_location(Bitcode *b, Attr *node, const uint64_t fields[5]) {
    node_set(node, FIELD_LINE, fields[0] ? number_attr(b, fields[0]) : NULL);
    node_set(node, FIELD_COLUMN, fields[1] ? number_attr(b, fields[1]) : NULL);
    node_set(node, FIELD_SCOPE, refer_to(b, fields[2]));
    node_set(node, FIELD_INLINED_AT, refer_to(b, fields[3]));
    node_set(node, FIELD_IS_IMPLICIT_CODE, fields[4] ? number_attr(b, 1) : NULL);
}

typedef struct KnownLocation {
    uint64_t fields[5];
    Attr *node;
} KnownLocation;

// Text has one node for equal locations, and so has bitcode here. `node` is null to make one.
static Attr *take_location(Bitcode *b, Attr *node) {
    KnownLocation key = {.node = node};
    for (size_t i = 0; i < COUNT_OF(key.fields); i++)
        key.fields[i] = bits_take_optional(&b->s);
    if (node) {
        key.fields[2]++; // a node's scope cannot be absent, and counts from 0
        fill_location(b, node, key.fields);
        if (node_is_distinct(node) || b->ctx->writes_no_text)
            return node;
    }
    uint64_t hash = hash_bytes(key.fields, sizeof key.fields);
    const KnownLocation *known = map_get(&b->module_locations, hash).pointer;
    known = known ? known : map_get(&b->locations, hash).pointer;
    if (known && !memcmp(known->fields, key.fields, sizeof key.fields))
        return known->node;
    if (!node) {
        key.node = node_define(b->ctx, node_create(b->ctx), NODE_LOCATION, false, 0);
        fill_location(b, key.node, key.fields);
    }
    Arena *arena = b->r.function ? b->r.body_arena : b->r.arena;
    map_slot(arena, b->r.function ? &b->locations : &b->module_locations, hash)->pointer =
        arena_copy(arena, &key, sizeof key);
    return key.node;
}

void bc_change_scopes(Bitcode *b, uint64_t scope, uint64_t inlined_at) {
    b->scope_ids[0] = scope;
    b->scope_ids[1] = inlined_at;
    b->scopes = arena_alloc_raw(&b->ctx->pool, 2 * sizeof(Attr *));
    b->scopes[0] = refer_to(b, scope);
    b->scopes[1] = refer_to(b, inlined_at);
}

Attr *bc_take_location(Bitcode *b) {
    if (!b->ctx->writes_no_text)
        return take_location(b, NULL);
    uint64_t fields[4];
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        fields[i] = bits_take_optional(&b->s);
    return bc_position(b, fields[0], fields[1], fields[2], fields[3]);
}

static void read_list(Bitcode *b, NodeKind kind, bool distinct) {
    Attr *node = define_node(b, kind, distinct, bits_left(&b->s));
    for (uint32_t i = 0; i < node->count; i++) {
        uint64_t field = bits_take(&b->s);
        node->items[i] = kind == NODE_TUPLE ? refer_to(b, field) : number_attr(b, field);
    }
}

// ---- The other records

// The blob has their lengths, then from an offset their characters.
static void read_strings(Bitcode *b) {
    uint64_t count = bits_take(&b->s);
    uint64_t offset = bits_take(&b->s);
    Str blob = b->s.blob;
    b->s.blob = STR("");
    if (offset > blob.length || count > 2 * offset)
        bits_fail_short(&b->s);
    Stream lengths = {.r = &b->r, .bytes = (const uint8_t *)blob.data, .size = offset};
    for (; count; count--) {
        uint64_t length = bits_vbr(&lengths, 6);
        if (length > blob.length - offset)
            bits_fail_short(&b->s);
        define_other(
            b, (MetadataSlot){.attr = attr_string(b->ctx, (Str){blob.data + offset, length})});
        offset += length;
    }
}

static void read_value(Bitcode *b) {
    Type *type = bc_take_type(b);
    uint32_t id = (uint32_t)bits_take(&b->s);
    Attr *constant = id < b->values.count ? value_as_constant(b->values.items[id]) : NULL;
    define_other(b, (MetadataSlot){.attr = constant, .type = type, .first = id});
}

static void read_value_list(Bitcode *b) {
    MetadataSlot list = {.first = b->listed_values.count, .count = bits_left(&b->s)};
    while (bits_left(&b->s))
        vec_push(b->r.arena, &b->listed_values, (uint32_t)bits_take(&b->s));
    define_other(b, list);
}

// The rest of the record, after a '!'.
static Str take_name(Bitcode *b) {
    b->s.next--;
    Str name = bits_take_string(&b->s, bits_left(&b->s));
    *(char *)name.data = '!';
    return name;
}

static void read_named_list(Bitcode *b, BitBlock *block) {
    Attr *name = attr_string(b->ctx, take_name(b));
    if (!bits_next_record(&b->s, block) || b->s.code != RECORD_NAMED_LIST)
        reader_fail(&b->r, "the metadata '%.*s' has no list", STR_ARG(attr_str(name)));
    Attr *list = node_define(b->ctx, node_create(b->ctx), NODE_TUPLE, false, bits_left(&b->s));
    for (uint32_t i = 0; i < list->count; i++)
        list->items[i] = refer_to(b, bits_take(&b->s) + 1);
    reader_attach(&b->r, b->r.module->op, name, list);
}

// Every module lists all of LLVM's kinds, and uses few.
typedef struct Kind {
    Str text;
    Attr *name; // once it is used
} Kind;

static void read_kind(Bitcode *b) {
    uint64_t id = bits_take(&b->s);
    Kind kind = {take_name(b)};
    // Nearly each access in optimised code has one, and only LLVM's optimiser reads it.
    if (b->ctx->writes_no_text && id < 32 && str_starts_with(kind.text, "!tbaa"))
        b->ignored_kinds |= 1U << id;
    else
        map_slot(b->r.arena, &b->metadata_kinds, id)->pointer =
            arena_copy(b->r.arena, &kind, sizeof kind);
}

void bc_take_attachments(Bitcode *b, Op *op) {
    while (bits_left(&b->s)) {
        Kind *kind = map_get(&b->metadata_kinds, bits_take(&b->s)).pointer;
        Attr *node = refer_to(b, bits_take(&b->s) + 1);
        if (kind && !kind->name)
            kind->name = attr_string(b->ctx, kind->text);
        if (kind && attr_is(node, ATTR_NODE))
            reader_attach(&b->r, op, kind->name, node);
    }
}

static void read_record(Bitcode *b, BitBlock *block) {
    Stream *s = &b->s;
    switch (s->code) {
    case RECORD_VALUE:
        read_value(b);
        break;
    case RECORD_TUPLE:
    case RECORD_DISTINCT_TUPLE:
        read_list(b, NODE_TUPLE, s->code == RECORD_DISTINCT_TUPLE);
        break;
    case RECORD_EXPRESSION:
        read_list(b, NODE_EXPRESSION, bits_take(s) & 1);
        break;
    case RECORD_LOCATION_NODE:
        take_location(b, define_node(b, NODE_LOCATION, bits_take(s), 0));
        break;
    case RECORD_NAME:
        read_named_list(b, block);
        break;
    case RECORD_KIND:
        read_kind(b);
        break;
    case RECORD_STRINGS:
        read_strings(b);
        break;
    case RECORD_VALUE_LIST:
        read_value_list(b);
        break;
    case RECORD_SYMBOL_ATTACHMENTS: {
        Symbol *symbol = value_as_symbol(&bc_constant(b, bits_take(s))->value);
        if (symbol)
            bc_take_attachments(b, symbol->op);
        break;
    }
    case RECORD_INDEX_OFFSET:
    case RECORD_INDEX:
        break;
    default:
        if (s->code < COUNT_OF(layouts) && layouts[s->code].kind != NODE_TUPLE)
            read_debug_node(b, &layouts[s->code]);
        else // most likely a new kind of node, which takes a number
            define_node(b, NODE_TUPLE, false, 0);
    }
}

void bc_read_metadata(Bitcode *b) {
    BitBlock block = bits_enter(&b->s, BLOCK_METADATA);
    // No string or node takes less than this many bits.
    b->metadata_limit = b->metadata_defined + (block.end - b->s.position) / 4;
    while (bits_next_record(&b->s, &block))
        read_record(b, &block);
    if (b->metadata.count > b->metadata_defined)
        bc_fail_missing(b, "metadata", b->metadata.count - 1);
    b->metadata_limit = 0;
}

void bc_read_metadata_kinds(Bitcode *b) {
    for (BitBlock block = bits_enter(&b->s, BLOCK_METADATA_KINDS); bits_next_record(&b->s, &block);)
        if (b->s.code == RECORD_KIND)
            read_kind(b);
}
