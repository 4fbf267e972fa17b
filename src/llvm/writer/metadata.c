// Writes metadata. The nodes of debug info are written by their rows in metadata.def.
#include "llvm/writer/writer.h"

static void put_named_number(LlvmWriter *w, Names family, uint64_t number) {
    Str name = lw_name_of(w, family, number);
    if (name.length) {
        lw_put(w, names_of(family).prefix);
        text_put_str(w->out, name);
    } else {
        text_put_unsigned(w->out, number);
    }
}

static void put_expression(LlvmWriter *w, const Attr *node) {
    uint64_t operation = 0;
    uint32_t operands = 0; // that are still to come
    lw_put(w, "!DIExpression(");
    for (uint32_t i = 0; i < node->count; i++) {
        uint64_t number = attr_number(node->items[i]);
        lw_put(w, i ? ", " : "");
        if (!operands) {
            put_named_number(w, NAMES_OPERATION, operation = number);
            operands = dwarf_operand_count(operation);
        } else if (!--operands && operation == DW_OP_LLVM_CONVERT) {
            put_named_number(w, NAMES_ENCODING, number);
        } else {
            text_put_unsigned(w->out, number);
        }
    }
    lw_put(w, ")");
}

void lw_metadata(LlvmWriter *w, const Attr *metadata) {
    if (attr_is(metadata, ATTR_STRING)) {
        lw_put(w, "!");
        text_put_quoted(w->out, attr_str(metadata));
    } else if (node_is(metadata, NODE_EXPRESSION)) {
        put_expression(w, metadata);
    } else if (attr_is(metadata, ATTR_NODE)) {
        lw_put(w, "!");
        text_put_unsigned(w->out, lw_number(w, &w->nodes, metadata));
    } else if (metadata && metadata->code < ATTR_METADATA && !lw_needs_code(w, metadata)) {
        lw_typed_value(w, &metadata->value);
    } else {
        lw_put(w, "null");
    }
}

// Whether it must be written even if it is null, since it is required or its default is not zero.
static bool is_always_written(const Attr *node, Field field) {
    static const uint8_t fields[NODE_KIND_COUNT][4] = {
        [NODE_LOCATION] = {FIELD_LINE, FIELD_SCOPE},
        [NODE_FILE] = {FIELD_FILENAME, FIELD_DIRECTORY},
        [NODE_COMPILE_UNIT] = {FIELD_FILE, FIELD_SPLIT_DEBUG_INLINING},
        [NODE_SUBPROGRAM] = {FIELD_SP_FLAGS},
        [NODE_LEXICAL_BLOCK_FILE] = {FIELD_DISCRIMINATOR},
        [NODE_NAMESPACE] = {FIELD_SCOPE},
        [NODE_MODULE] = {FIELD_SCOPE, FIELD_NAME},
        [NODE_COMMON_BLOCK] = {FIELD_SCOPE},
        [NODE_DERIVED_TYPE] = {FIELD_TAG, FIELD_BASE_TYPE},
        [NODE_COMPOSITE_TYPE] = {FIELD_TAG},
        [NODE_SUBROUTINE_TYPE] = {FIELD_TYPES},
        [NODE_ENUMERATOR] = {FIELD_NAME, FIELD_VALUE},
        [NODE_TEMPLATE_TYPE_PARAMETER] = {FIELD_TYPE},
        [NODE_TEMPLATE_VALUE_PARAMETER] = {FIELD_VALUE},
        [NODE_GLOBAL_VARIABLE] = {FIELD_IS_DEFINITION},
        [NODE_LABEL] = {FIELD_NAME, FIELD_FILE, FIELD_LINE},
        [NODE_IMPORTED_ENTITY] = {FIELD_TAG, FIELD_SCOPE},
        [NODE_MACRO] = {FIELD_MACRO_TYPE, FIELD_NAME},
        [NODE_MACRO_FILE] = {FIELD_FILE},
    };
    if (field == FIELD_LANGUAGE)
        return !node_field(node, FIELD_SOURCE_LANGUAGE_NAME);
    if (field == FIELD_CHECKSUM)
        return node_field(node, FIELD_CHECKSUM_KIND);
    return memchr(fields[node_kind(node)], (int)field, sizeof fields[0]);
}

static void put_flags(LlvmWriter *w, Names family, uint64_t flags) {
    if (!flags)
        lw_put(w, "0");
    for (; flags; flags &= flags - 1) {
        put_named_number(w, family, flags & (0 - flags));
        lw_put(w, flags & (flags - 1) ? " | " : "");
    }
}

static void put_number_or_node(LlvmWriter *w, const Attr *node, Field field, const Attr *value) {
    if (node_kind(node) == NODE_TEMPLATE_VALUE_PARAMETER || (value && value->code != ATTR_INTEGER))
        lw_metadata(w, value);
    else if (!value || field == FIELD_SIZE || field == FIELD_OFFSET ||
             node_number(node, FIELD_IS_UNSIGNED))
        text_put_unsigned(w->out, attr_number(value));
    else
        text_put_signed(w->out, const_signed_value(value));
}

static void put_field(LlvmWriter *w, const Attr *node, Field field, const Attr *value) {
    switch (field_infos[field].kind) {
    case AS_NODE:
        lw_metadata(w, value);
        break;
    case AS_STRING:
        text_put_quoted(w->out, attr_str(value));
        break;
    case AS_BOOL:
        lw_put(w, attr_number(value) ? "true" : "false");
        break;
    case AS_DWARF:
        put_named_number(w, names_of_field(field), attr_number(value));
        break;
    case AS_FLAGS:
        put_flags(w, names_of_field(field), attr_number(value));
        break;
    case AS_NUMBER_OR_NODE:
        put_number_or_node(w, node, field, value);
        break;
    default:
        text_put_unsigned(w->out, attr_number(value));
    }
}

static void put_tuple(LlvmWriter *w, const Attr *node) {
    lw_put(w, "!{");
    for (uint32_t i = 0; i < node->count; i++) {
        lw_put(w, i ? ", " : "");
        lw_metadata(w, node->items[i]);
    }
    lw_put(w, "}");
}

static void put_node(LlvmWriter *w, const Attr *node) {
    const NodeSchema *schema = &node_schemas[node_kind(node)];
    lw_put(w, node_is_distinct(node) ? "distinct " : "");
    if (node_kind(node) == NODE_TUPLE || node_kind(node) == NODE_ARG_LIST) {
        put_tuple(w, node);
        return;
    }
    const char *before = "";
    text_format(w->out, "!%s(", schema->name);
    for (uint32_t i = 0; schema->fields[i]; i++) {
        Field field = schema->fields[i];
        if (!node->items[i] && !is_always_written(node, field))
            continue;
        lw_put(w, before);
        lw_put(w, field_infos[field].name);
        lw_put(w, ": ");
        put_field(w, node, field, node->items[i]);
        before = ", ";
    }
    lw_put(w, ")");
}

// Whether it is LLVM's metadata, and not an attribute of MLIR.
static bool is_metadata(const Attachment *attachment) {
    Str name = attr_str(attachment->name);
    return name.length > 1 && name.data[0] == '!' && attr_is(attachment->value, ATTR_NODE);
}

// Such a name takes escapes, but no quotes.
static void put_kind(LlvmWriter *w, Str name) {
    text_put_char(w->out, '!');
    for (size_t i = 1; i < name.length; i++) {
        char c = name.data[i];
        if (((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c && strchr("-$._", c)) ||
            (i > 1 && c >= '0' && c <= '9'))
            text_put_char(w->out, c);
        else
            text_format(w->out, "\\%02X", (unsigned char)c);
    }
}

void lw_attachments(LlvmWriter *w, const Op *op, const char *separator) {
    for (const Attachment *a = op->attachments; a; a = a->next) {
        if (is_metadata(a)) {
            lw_put(w, separator);
            put_kind(w, attr_str(a->name));
            lw_put(w, " ");
            lw_metadata(w, a->value);
        }
    }
}

void lw_all_metadata(LlvmWriter *w) {
    for (const Attachment *a = w->module->op->attachments; a; a = a->next) {
        if (is_metadata(a)) {
            put_kind(w, attr_str(a->name));
            lw_put(w, " = ");
            put_tuple(w, a->value);
            lw_put(w, "\n");
        }
    }
    for (uint32_t i = 0; i < w->nodes.objects.count; i++) {
        lw_put(w, "!");
        text_put_unsigned(w->out, i);
        lw_put(w, " = ");
        put_node(w, w->nodes.objects.items[i]);
        lw_put(w, "\n");
    }
}
