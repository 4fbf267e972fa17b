// Writes a table of intrinsics as C.
#include "tablegen/table.h"

void intrinsic_file_write_ids(const IntrinsicFile *file, const char *prefix, Text *out) {
    text_format(out, "enum {\n    %sNONE = 0,\n", prefix);
    for (uint32_t i = 0; i < file->table.row_count; i++) {
        Str name = td_record_name(file->records[i]);
        str_take_prefix(&name, "int_");
        text_format(out, "    %s%.*s = %u,\n", prefix, (int)name.length, name.data, i + 1);
    }
    text_format(out, "    %sCOUNT\n};\n", prefix);
}

void intrinsic_file_write_types(Text *out) {
    text_put(out, "#include <stdint.h>\n\n"
                  "typedef struct Descriptor {\n"
                  "    uint8_t kind, mode;\n    uint16_t overload;\n    uint32_t number;\n"
                  "} Descriptor;\n\n"
                  "typedef struct IntrinsicMark {\n"
                  "    uint32_t kind, position;\n    int64_t numbers[2];\n"
                  "} IntrinsicMark;\n\n"
                  "typedef struct IntrinsicRow {\n"
                  "    uint32_t name, lowering, signature, later_signature, marks;\n"
                  "    uint16_t flags, memory;\n    uint8_t overload_count, is_target;\n"
                  "} IntrinsicRow;\n\n"
                  "typedef struct IntrinsicKey {\n    uint32_t text, row;\n} IntrinsicKey;\n");
}

// One to a line. A '?' is escaped too, since two may start a trigraph.
static void write_strings(const IntrinsicTable *table, Text *out) {
    text_put(out, "static const char intrinsic_strings[] =\n    \"");
    for (uint32_t i = 0; i + 1 < table->string_size; i++) {
        unsigned char c = (unsigned char)table->strings[i];
        if (!c)
            text_put(out, "\\0\"\n    \"");
        else if (c < ' ' || c > '~' || c == '"' || c == '\\' || c == '?')
            text_format(out, "\\%03o", c);
        else
            text_put_char(out, (char)c);
    }
    text_put(out, "\";\n");
}

// C has no empty arrays.
static void open_array(Text *out, const char *type, const char *name, uint32_t count) {
    text_format(out, "\nstatic const %s intrinsic_%s[] = {%s", type, name, count ? "" : "{0}");
}

static void write_descriptors(const IntrinsicTable *table, Text *out) {
    open_array(out, "Descriptor", "descriptors", table->descriptor_count);
    for (uint32_t i = 0; i < table->descriptor_count; i++) {
        const Descriptor *d = &table->descriptors[i];
        text_format(out, "%s{%u, %u, %u, %u},", !i || d[-1].kind == DESCRIPTOR_END ? "\n    " : " ",
                    d->kind, d->mode, d->overload, d->number);
    }
    text_put(out, "\n};\n");
}

static void write_marks(const IntrinsicTable *table, Text *out) {
    open_array(out, "IntrinsicMark", "marks", table->mark_count);
    for (uint32_t i = 0; i < table->mark_count; i++) {
        const IntrinsicMark *mark = &table->marks[i];
        text_format(out, "%s{%u, %u, {%lld, %lld}},",
                    !i || mark[-1].kind == MARK_END ? "\n    " : " ", mark->kind, mark->position,
                    (long long)mark->numbers[0], (long long)mark->numbers[1]);
    }
    text_put(out, "\n};\n");
}

static void write_rows(const IntrinsicTable *table, Text *out) {
    open_array(out, "IntrinsicRow", "rows", table->row_count);
    for (uint32_t i = 0; i < table->row_count; i++) {
        const IntrinsicRow *row = &table->rows[i];
        text_format(out, "\n    {%u, %u, %u, %u, %u, 0x%x, 0x%x, %u, %u}, // %s", row->name,
                    row->lowering, row->signature, row->later_signature, row->marks, row->flags,
                    row->memory, row->overload_count, row->is_target, table->strings + row->name);
    }
    text_put(out, "\n};\n");
}

static void write_keys(const IntrinsicTable *table, Text *out) {
    open_array(out, "IntrinsicKey", "keys", table->key_count);
    for (uint32_t i = 0; i < table->key_count; i++)
        text_format(out, "%s{%u, %u},", i % 6 ? " " : "\n    ", table->keys[i].text,
                    table->keys[i].row);
    text_put(out, "\n};\n");
}

void intrinsic_file_write_tables(const IntrinsicFile *file, Text *out) {
    write_strings(&file->table, out);
    write_descriptors(&file->table, out);
    write_marks(&file->table, out);
    write_rows(&file->table, out);
    write_keys(&file->table, out);
}
