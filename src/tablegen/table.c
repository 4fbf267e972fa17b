// Gathers the intrinsics of a TableGen file into a table.
#include "support/map.h"
#include "tablegen/table_parts.h"

#include <stdio.h>
#include <stdlib.h>

static const char vocabulary[] =
#include "tablegen/vocabulary.gen.h"
    ;

// An array of items of one size, in which equal runs are stored once.
typedef struct Pool {
    Text bytes;
    StrMap starts;
} Pool;

typedef struct Entry {
    Str text;
    int64_t release;
    const TdRecord *record;
    uint32_t index; // of the record, or of a key's row
} Entry;

typedef struct TableBuilder {
    RowDraft draft;
    IntrinsicFile file;
    Pool descriptors, marks;
    Text strings;
    VEC(Entry) keys;
} TableBuilder;

void row_fail(const RowDraft *draft, const char *format, ...) {
    char problem[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    td_fail(draft->reader, td_record_location(draft->record), "'%.*s' %s",
            STR_ARG(td_record_name(draft->record)), problem);
}

const TdValue *row_field(const RowDraft *draft, const char *name, TdKind kind) {
    const TdValue *value = td_field(draft->record, name);
    if (!value || value->kind == TD_UNSET)
        return NULL;
    if (value->kind != kind)
        row_fail(draft, "has a field '%s' of the wrong type", name);
    return value;
}

const TdValue *row_item(const RowDraft *draft, const TdValue *list, uint32_t index, TdKind kind) {
    if (!list || index >= list->count || list->items[index]->kind != kind)
        row_fail(draft, "has a type or property that is unset or malformed");
    return list->items[index];
}

int64_t row_number(const RowDraft *draft, const TdValue *list, uint32_t index, int64_t least,
                   int64_t most) {
    int64_t number = row_item(draft, list, index, TD_INT)->integer;
    if (number < least || number > most)
        row_fail(draft, "has %lld where a number from %lld to %lld belongs", (long long)number,
                 (long long)least, (long long)most);
    return number;
}

static Str text_field(const RowDraft *draft, const char *name) {
    const TdValue *value = row_field(draft, name, TD_STRING);
    Str text = value ? td_text(value) : STR("");
    if (text.length > INTRINSIC_NAME_LIMIT)
        row_fail(draft, "has a %s of more than %d bytes", name, INTRINSIC_NAME_LIMIT);
    return text;
}

static bool has_only(Str text, const char *punctuation) {
    for (size_t i = 0; i < text.length; i++) {
        int c = (unsigned char)text.data[i];
        if (!((c | 32) >= 'a' && (c | 32) <= 'z') && !(c >= '0' && c <= '9') &&
            !(c && strchr(punctuation, c)))
            return false;
    }
    return true;
}

static Str intrinsic_name(const RowDraft *draft) {
    Str stem = td_record_name(draft->record), name = text_field(draft, "LLVMName");
    if (!str_take_prefix(&stem, "int_") || !stem.length || !has_only(stem, "_"))
        row_fail(draft, "is an intrinsic, so its name must be 'int_' and an identifier");
    if (!name.length) {
        Text dotted = {.arena = draft->arena};
        text_put(&dotted, "llvm.");
        for (size_t i = 0; i < stem.length; i++)
            text_put_char(&dotted, stem.data[i] == '_' ? (char)'.' : stem.data[i]);
        name = text_str(&dotted);
    }
    Str rest = name, prefix = text_field(draft, "TargetPrefix");
    if (!str_take_prefix(&rest, "llvm.") || !rest.length || !has_only(rest, "_.") ||
        name.length > INTRINSIC_NAME_LIMIT)
        row_fail(draft, "must have a name of 'llvm.' and at most 250 letters, digits, '_' or '.'");
    if (prefix.length && !(str_take_prefix(&rest, prefix.data) && str_starts_with(rest, ".")))
        row_fail(draft, "has the TargetPrefix '%s', so its name must start with 'llvm.%s.'",
                 prefix.data, prefix.data);
    return name;
}

static int compare_entries(const void *first, const void *second) {
    const Entry *a = first, *b = second;
    if (a->release != b->release)
        return a->release < b->release ? -1 : 1;
    int order = str_compare(a->text, b->text);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

static uint32_t pool_add(Pool *pool, const void *items, uint32_t count, size_t item_size) {
    Arena *arena = pool->bytes.arena;
    Str run = {items, count * item_size};
    uint64_t end = strmap_get(&pool->starts, run).number;
    if (!end) {
        text_put_str(&pool->bytes, run);
        end = pool->bytes.length / item_size;
        strmap_slot(arena, &pool->starts, arena_copy_str(arena, run))->number = end;
    }
    return (uint32_t)end - count;
}

// The strings start with the empty one.
static uint32_t add_string(TableBuilder *builder, Str text) {
    uint32_t start = (uint32_t)builder->strings.length;
    if (start && !text.length)
        return 0;
    text_put_str(&builder->strings, text);
    text_put_char(&builder->strings, '\0');
    return start;
}

static uint32_t add_signature(TableBuilder *builder, const TdValue *results, const TdValue *params,
                              uint8_t *overload_count) {
    RowDraft *draft = &builder->draft;
    *overload_count = (uint8_t)row_describe_signature(draft, results, params);
    return pool_add(&builder->descriptors, draft->descriptors.items, draft->descriptors.count,
                    sizeof(Descriptor));
}

static void describe_row(TableBuilder *builder, const Entry *entry) {
    RowDraft *draft = &builder->draft;
    IntrinsicRow *row = &draft->row;
    draft->record = entry->record;
    *row = (IntrinsicRow){.name = add_string(builder, entry->text)};
    row->lowering = add_string(builder, text_field(draft, "LoweredName"));
    row->is_target = text_field(draft, "TargetPrefix").length != 0;

    const TdValue *results = row_field(draft, "RetTypes", TD_LIST);
    const TdValue *params = row_field(draft, "ParamTypes", TD_LIST);
    const TdValue *later_params = row_field(draft, "LaterParamTypes", TD_LIST);
    row->signature = row->later_signature =
        add_signature(builder, results, params, &row->overload_count);
    if (later_params)
        row->later_signature = add_signature(builder, row_field(draft, "LaterRetTypes", TD_LIST),
                                             later_params, &(uint8_t){0});

    row_describe_properties(draft, params ? params->count : 0);
    row->marks =
        pool_add(&builder->marks, draft->marks.items, draft->marks.count, sizeof(IntrinsicMark));
}

static void add_builtin_key(TableBuilder *builder, const char *kind, const char *field) {
    RowDraft *draft = &builder->draft;
    Str name = text_field(draft, field);
    if (!name.length)
        return;
    Str text = arena_format(draft->arena, "%s:%s:%s", kind, text_field(draft, "TargetPrefix").data,
                            name.data);
    vec_push(draft->arena, &builder->keys,
             (Entry){text, 0, draft->record, builder->file.table.row_count});
}

static void update_table(TableBuilder *builder) {
    IntrinsicTable *table = &builder->file.table;
    table->descriptors = (const Descriptor *)(void *)builder->descriptors.bytes.data;
    table->descriptor_count = (uint32_t)(builder->descriptors.bytes.length / sizeof(Descriptor));
    table->marks = (const IntrinsicMark *)(void *)builder->marks.bytes.data;
    table->mark_count = (uint32_t)(builder->marks.bytes.length / sizeof(IntrinsicMark));
    table->strings = builder->strings.data;
    table->string_size = (uint32_t)builder->strings.length;
}

static void finish_keys(TableBuilder *builder) {
    IntrinsicTable *table = &builder->file.table;
    Entry *entries = builder->keys.items;
    IntrinsicKey *keys = NEW_ARRAY(builder->draft.arena, IntrinsicKey, builder->keys.count);
    if (entries)
        qsort(entries, builder->keys.count, sizeof(Entry), compare_entries);
    for (uint32_t i = 0; entries && i < builder->keys.count; i++) {
        const Entry *entry = &entries[i];
        builder->draft.record = entry->record;
        if (i && str_equal(entry->text, entry[-1].text))
            row_fail(&builder->draft, "and '%.*s' are both '%s'",
                     STR_ARG(td_record_name(entry[-1].record)), entry->text.data);
        bool is_name = str_starts_with(entry->text, "llvm.");
        keys[i] = (IntrinsicKey){is_name ? table->rows[entry->index].name
                                         : add_string(builder, entry->text),
                                 entry->index};
    }
    table->keys = keys;
    table->key_count = builder->keys.count;
    update_table(builder);
}

static uint32_t list_intrinsics(RowDraft *draft, Entry *entries) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < td_record_count(draft->reader); i++) {
        draft->record = td_record_at(draft->reader, i);
        if (!td_arguments(draft->record, "Intrinsic"))
            continue;
        const TdValue *release = row_field(draft, "Release", TD_INT);
        entries[count++] =
            (Entry){intrinsic_name(draft), release ? release->integer : 0, draft->record, i};
    }
    qsort(entries, count, sizeof(Entry), compare_entries);
    return count;
}

IntrinsicFile intrinsic_file_read(Arena *arena, const TdInput *input, IntrinsicFilter *filter,
                                  void *user) {
    TdDialect dialect = {.prelude_name = STR("<Spry's Vocabulary.td>"),
                         .prelude = {vocabulary, sizeof vocabulary - 1},
                         .optional_include = STR("llvm/IR/Intrinsics.td"),
                         .integer_class = STR("ArgIndex")};
    TdReader *reader = td_read(arena, input, &dialect);
    TableBuilder builder = {.draft = {.reader = reader, .arena = arena},
                            .file.reader = reader,
                            .descriptors.bytes.arena = arena,
                            .marks.bytes.arena = arena,
                            .strings.arena = arena};
    Entry *entries = NEW_ARRAY(arena, Entry, td_record_count(reader));
    uint32_t count = list_intrinsics(&builder.draft, entries);

    IntrinsicTable *table = &builder.file.table;
    IntrinsicRow *rows = NEW_ARRAY(arena, IntrinsicRow, count);
    table->rows = rows;
    builder.file.records = NEW_ARRAY(arena, const TdRecord *, count);
    add_string(&builder, STR(""));
    for (const Entry *entry = entries; entry < entries + count; entry++) {
        describe_row(&builder, entry);
        update_table(&builder);
        if (filter && !filter(user, &builder.file, &builder.draft.row, entry->record))
            continue;
        vec_push(arena, &builder.keys, (Entry){entry->text, 0, entry->record, table->row_count});
        add_builtin_key(&builder, "clang", "ClangBuiltinName");
        add_builtin_key(&builder, "clang", "GCCBuiltinName");
        add_builtin_key(&builder, "ms", "MSBuiltinName");
        builder.file.records[table->row_count] = entry->record;
        rows[table->row_count++] = builder.draft.row;
    }
    finish_keys(&builder);
    return builder.file;
}
