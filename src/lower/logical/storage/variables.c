// Makes the variable that holds a root's records, with its initialiser in their terms.
#include "ir/analysis/constant_bits.h"
#include "lower/logical/storage/storage.h"

static Type *storage_type(Storage *s, Arena *arena) {
    Context *ctx = s->layout->ctx;
    if (s->is_rows)
        return type_array(ctx, type_vector(ctx, ctx->i32, 4), MAX((s->size + ROW - 1) / ROW, 1U));
    Type **members = NEW_ARRAY(arena, Type *, s->record.slots.count);
    for (uint32_t i = 0; i < s->record.slots.count; i++)
        members[i] = s->record.slots.items[i].type;
    Type *record =
        s->has_struct ? type_struct(ctx, s->record.slots.count, members, false) : members[0];
    if (!s->record.stride)
        return record;
    if (s->has_pages)
        return type_array(ctx, type_array(ctx, record, PAGE), (record_count(s) + PAGE - 1) / PAGE);
    return type_array(ctx, record, s->element_size ? 0 : record_count(s));
}

// ---- Initialisers

// `type` is a record, or an array of records or pages. It starts at byte `at`.
static Attr *records_from_bits(Storage *s, Arena *arena, Type *type, const uint64_t *words,
                               uint64_t at) {
    const Slot *slots = s->record.slots.items;
    if (!type_is_aggregate(type))
        return constant_bits_read(s->layout, words, 8 * (at + slots[0].offset), type);
    Attr **parts = NEW_ARRAY(arena, Attr *, type_part_count(type));
    for (uint64_t i = 0; i < type_part_count(type); i++) {
        if (type->kind == TYPE_STRUCT) {
            parts[i] =
                constant_bits_read(s->layout, words, 8 * (at + slots[i].offset), slots[i].type);
        } else {
            uint64_t stride = s->record.stride * (type->element->kind == TYPE_ARRAY ? PAGE : 1);
            parts[i] = records_from_bits(s, arena, type->element, words, at + i * stride);
        }
    }
    return const_aggregate(s->layout->ctx, type, parts);
}

static Attr *convert_initializer(Storage *s, Arena *arena, Attr *old, Type *type) {
    if (const_is_undefined(old))
        return NULL;
    if (const_is_zero(old))
        return const_zero(s->layout->ctx, type);
    const Piece *last = &vec_last(&s->record.pieces);
    uint64_t size = s->has_pages ? type->number * PAGE * s->record.stride : s->size;
    uint64_t *words = constant_bits_create(arena, 8 * (size + last->offset + last->size));
    if (constant_bits_write(s->layout, words, 0, old))
        fail_at(s->layout->ctx, &s->root->source,
                "the initialiser of '%.*s' holds an address, which Vulkan does not have",
                STR_ARG(s->root->name));
    return records_from_bits(s, arena, type, words, 0);
}

// A driver may take minutes over a long initialiser, so pages that are alike are kept once.
static Attr *share_pages(Roots *roots, Storage *s, Arena *arena, Attr *table) {
    Context *ctx = s->layout->ctx;
    uint64_t count = table->type->number;
    Attr **entries = NEW_ARRAY(arena, Attr *, count);
    VEC(Attr *) pages = {0};
    Map entry_of = {0};
    for (uint64_t i = 0; i < count; i++) {
        Attr *page = const_part(ctx, table, i);
        MapValue *entry = map_slot(arena, &entry_of, KEY(page));
        if (!entry->pointer) {
            entry->pointer = const_int(ctx, ctx->i32, pages.count);
            vec_push(arena, &pages, page);
        }
        entries[i] = entry->pointer;
    }
    if (pages.count == count)
        return table;
    Root root = {ROOT_VARIABLE, .source = s->root->source, .space = SPACE_SHADER_PRIVATE};
    Symbol *directory = root_add_variable(roots, &root, type_array(ctx, ctx->i32, count))->global;
    directory->initializer = const_aggregate(ctx, directory->value_type, entries);
    s->directory = symbol_value(directory);
    return const_aggregate(ctx, type_array(ctx, table->type->element, pages.count), pages.items);
}

// ---- The variable

Value *make_storage_variable(Roots *roots, Storage *s, Arena *arena) {
    Root *root = s->root;
    Type *type = storage_type(s, arena);
    if (root->function) {
        Builder b = builder_before(root->function, value_as_op(root->base));
        return build_alloca(&b, type, 0);
    }
    Attr *initializer = NULL;
    const Symbol *global = root->space == SPACE_SHADER_PRIVATE ? value_as_symbol(root->base) : NULL;
    if (global)
        initializer = convert_initializer(s, arena, global->initializer, type);
    if (initializer && s->has_pages && is_only_read(root))
        initializer = share_pages(roots, s, arena, initializer);
    ShaderVariable *variable =
        root_add_variable(roots, root, initializer ? initializer->type : type);
    variable->global->initializer = initializer;
    uint32_t *offsets = NEW_ARRAY(roots->l->arena, uint32_t, s->record.slots.count);
    for (uint32_t i = 0; i < s->record.slots.count; i++)
        offsets[i] = (uint32_t)s->record.slots.items[i].offset;
    variable->offsets = offsets;
    variable->stride = s->is_rows ? ROW : (uint32_t)s->record.stride;
    return symbol_value(variable->global);
}
