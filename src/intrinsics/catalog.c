// Finds intrinsics by ID and by name, in the built-in table and in those that a context loaded.
#include "intrinsics/definition.h"
#include "intrinsics/tables.gen.h"

#include <stdio.h>

// A table, and through `earlier` all that were there before it.
typedef struct LoadedIntrinsics {
    IntrinsicTable table;
    uint32_t first_id;
    const struct LoadedIntrinsics *earlier;
} Catalog;

static const Catalog *latest_loaded(const Context *ctx) {
    while (ctx && !ctx->loaded_intrinsics)
        ctx = ctx->parent;
    return ctx ? ctx->loaded_intrinsics : NULL;
}

// Null means the built-in table. It is made here, since constant pointers would need relocating.
static Catalog open_catalog(const Catalog *loaded) {
    if (loaded)
        return *loaded;
    return (Catalog){.table = {intrinsic_rows, intrinsic_keys, intrinsic_descriptors,
                               intrinsic_marks, intrinsic_strings, COUNT_OF(intrinsic_rows),
                               COUNT_OF(intrinsic_keys)},
                     .first_id = 1};
}

uint32_t intrinsic_count(const Context *ctx) {
    Catalog catalog = open_catalog(latest_loaded(ctx));
    return catalog.first_id + catalog.table.row_count;
}

static Descriptors signature_at(const IntrinsicTable *table, uint32_t start) {
    Descriptors signature = {table->descriptors + start, table->descriptors + start};
    while (signature.end->kind != DESCRIPTOR_END)
        signature.end++;
    return signature;
}

Intrinsic intrinsic_get(const Context *ctx, uint32_t id) {
    const Catalog *loaded = latest_loaded(ctx);
    while (loaded && id < loaded->first_id)
        loaded = loaded->earlier;
    Catalog catalog = open_catalog(loaded);
    const IntrinsicTable *table = &catalog.table;
    const IntrinsicRow *row = &table->rows[id - catalog.first_id];
    return (Intrinsic){id,
                       row,
                       str_from(table->strings + row->name),
                       str_from(table->strings + row->lowering),
                       signature_at(table, row->signature),
                       signature_at(table, row->later_signature),
                       table->marks + row->marks};
}

Str intrinsic_base_name(const Context *ctx, uint32_t id) {
    return id && id < intrinsic_count(ctx) ? intrinsic_get(ctx, id).name : STR("");
}

// The first key that is not below the text, or null.
static const IntrinsicKey *first_key_from(const IntrinsicTable *table, Str text) {
    uint32_t low = 0, high = table->key_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (strncmp(table->strings + table->keys[middle].text, text.data, text.length) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < table->key_count ? &table->keys[low] : NULL;
}

typedef struct Found {
    uint32_t id;  // of the key that is the text
    bool is_stem; // whether some key is the text, maybe with a dot and more after it
} Found;

static Found find_key(const Context *ctx, Str text) {
    Found found = {0};
    for (const Catalog *loaded = latest_loaded(ctx);; loaded = loaded->earlier) {
        Catalog catalog = open_catalog(loaded);
        const IntrinsicKey *key = first_key_from(&catalog.table, text);
        Str next = key ? str_from(catalog.table.strings + key->text) : STR("");
        if (key && next.length >= text.length && str_equal((Str){next.data, text.length}, text)) {
            if (next.length == text.length)
                found.id = catalog.first_id + key->row;
            found.is_stem |= found.id || next.data[text.length] == '.';
        }
        if (!loaded)
            return found;
    }
}

// As in LLVM, what counts is the longest run of components that starts any intrinsic's name.
uint32_t intrinsic_lookup(const Context *ctx, Str name) {
    Str rest = name;
    if (!str_take_prefix(&rest, "llvm."))
        return INTRINSIC_NONE;
    uint32_t id = INTRINSIC_NONE;
    size_t matched = 0;
    while (rest.length) {
        Str component = str_take_until(&rest, '.');
        size_t length = (size_t)(component.data - name.data) + component.length;
        Found found = find_key(ctx, (Str){name.data, length});
        if (!found.is_stem)
            break;
        id = found.id;
        matched = length;
    }
    bool has_suffix = matched < name.length;
    return id && has_suffix && !intrinsic_get(ctx, id).row->overload_count ? INTRINSIC_NONE : id;
}

static uint32_t find_builtin(const Context *ctx, const char *kind, Str target, Str builtin) {
    char key[2 * INTRINSIC_NAME_LIMIT + 16];
    if (target.length > INTRINSIC_NAME_LIMIT || builtin.length > INTRINSIC_NAME_LIMIT)
        return INTRINSIC_NONE;
    int length = snprintf(key, sizeof key, "%s:%.*s:%.*s", kind, STR_ARG(target), STR_ARG(builtin));
    return find_key(ctx, (Str){key, (size_t)length}).id;
}

// A target-independent builtin belongs to every target.
uint32_t intrinsic_for_builtin(const Context *ctx, const char *kind, Str target, Str builtin) {
    uint32_t id = find_builtin(ctx, kind, STR(""), builtin);
    return id ? id : find_builtin(ctx, kind, target, builtin);
}

static bool same_signature(Descriptors a, Descriptors b) {
    return a.end - a.next == b.end - b.next &&
           memcmp(a.next, b.next, (size_t)(a.end - a.next) * sizeof(Descriptor)) == 0;
}

// An intrinsic keeps its first definition, so that its ID and meaning never change.
static bool is_new(void *ctx, const IntrinsicFile *file, const IntrinsicRow *row,
                   const TdRecord *record) {
    const char *name = file->table.strings + row->name;
    uint32_t id = find_key(ctx, str_from(name)).id;
    if (!id)
        return true;
    Intrinsic first = intrinsic_get(ctx, id);
    Descriptors signature = signature_at(&file->table, row->signature);
    bool is_same_type = same_signature(signature, first.signature) ||
                        same_signature(signature, first.later_signature);
    if (!is_same_type ||
        (row->lowering && !str_is(first.lowering, file->table.strings + row->lowering)))
        td_warn(file->reader, td_record_location(record),
                "this is ignored, since '%s' is already defined with another %s", name,
                is_same_type ? "lowering" : "signature");
    return false;
}

void intrinsics_load(Context *ctx, Str file_name, Str text, uint32_t folder_count,
                     const Str *include_folders) {
    Arena *temporary = arena_open(ctx->host), *lasting = &ctx->arena;
    TdInput input = {file_name, text, folder_count, include_folders};
    IntrinsicTable table = intrinsic_file_read(temporary, &input, is_new, ctx).table;
    if (table.row_count) {
        table.rows = arena_copy(lasting, table.rows, table.row_count * sizeof *table.rows);
        table.keys = arena_copy(lasting, table.keys, table.key_count * sizeof *table.keys);
        table.descriptors = arena_copy(lasting, table.descriptors,
                                       table.descriptor_count * sizeof *table.descriptors);
        table.marks = arena_copy(lasting, table.marks, table.mark_count * sizeof *table.marks);
        table.strings = arena_copy(lasting, table.strings, table.string_size);
        Catalog catalog = {table, intrinsic_count(ctx), latest_loaded(ctx)};
        ctx->loaded_intrinsics = arena_copy(lasting, &catalog, sizeof catalog);
    }
    arena_close(temporary);
}
