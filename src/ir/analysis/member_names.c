// Walks the graph of debug info from its compile units.
#include "ir/analysis/member_names.h"

#include "ir/metadata.h"

enum { TAG_MEMBER = 0x0D, TAG_INHERITANCE = 0x1C };

// A base is a member with no name.
static Attr *names_in(Context *ctx, Arena *arena, const Attr *elements) {
    VEC(Attr *) names = {0};
    for (uint32_t i = 0; i < tuple_count(elements); i++) {
        uint64_t tag = node_number(elements->items[i], FIELD_TAG);
        if (tag == TAG_MEMBER || tag == TAG_INHERITANCE)
            vec_push(arena, &names, node_field(elements->items[i], FIELD_NAME));
    }
    return node_tuple(ctx, names.count, names.items);
}

static bool are_same_names(const Attr *a, const Attr *b) {
    return a->count == b->count &&
           (!a->count || memcmp(a->items, b->items, a->count * sizeof(Attr *)) == 0);
}

StrMap find_member_names(Arena *arena, const Module *module) {
    StrMap found = {0};
    Map seen = {0};
    VEC(const Attr *) pending = {0};
    vec_push(arena, &pending, op_attachment(module->op, "!llvm.dbg.cu"));
    while (pending.count) {
        const Attr *node = vec_pop(&pending);
        if (!attr_is(node, ATTR_NODE) || map_slot(arena, &seen, KEY(node))->number++)
            continue;
        for (uint32_t i = 0; i < node->count; i++)
            vec_push(arena, &pending, node->items[i]);
        Str name = node_is(node, NODE_COMPOSITE_TYPE) ? node_string(node, FIELD_NAME) : STR("");
        if (!name.length || !node_field(node, FIELD_ELEMENTS))
            continue;
        Attr *names = names_in(module->ctx, arena, node_field(node, FIELD_ELEMENTS));
        MapValue *known = strmap_slot(arena, &found, name);
        bool is_ambiguous = known->pointer && !are_same_names(known->pointer, names);
        known->pointer = is_ambiguous ? node_tuple(module->ctx, 0, NULL) : names;
    }
    return found;
}
