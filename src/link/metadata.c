// The metadata of a linked program.
#include "ir/metadata.h"
#include "link/linker.h"

typedef VEC(Attr *) Nodes;

// The first definition of a module's flag stays, unless a later one has a behaviour that wins.
static bool flag_wins(const Attr *flag, const Attr *held) {
    enum { OVERRIDE = 4, MOST = 7, LEAST = 8 };
    uint64_t behaviour = attr_number(tuple_item(flag, 0));
    uint64_t value = attr_number(tuple_item(flag, 2)), old = attr_number(tuple_item(held, 2));
    return behaviour == OVERRIDE || (behaviour == MOST && value > old) ||
           (behaviour == LEAST && value < old);
}

static Attr *joined_list(Linker *k, Str name, const Attr *held, const Attr *added) {
    bool has_flags = str_is(name, "!llvm.module.flags");
    Nodes nodes = {0};
    Map positions = {0};
    for (uint32_t i = 0; i < tuple_count(held) + tuple_count(added); i++) {
        Attr *node = i < tuple_count(held) ? held->items[i] : added->items[i - tuple_count(held)];
        MapValue *seen =
            map_slot(k->arena, &positions, KEY(has_flags ? tuple_item(node, 1) : node));
        if (!seen->number) {
            vec_push(k->arena, &nodes, node);
            seen->number = nodes.count;
        } else if (has_flags && flag_wins(node, nodes.items[seen->number - 1])) {
            nodes.items[seen->number - 1] = node;
        }
    }
    return node_tuple(k->ctx, nodes.count, nodes.items);
}

void merge_metadata(Linker *k, const Part *part) {
    Op *program = k->module->op;
    for (const Attachment *list = part->module->op->attachments; list; list = list->next) {
        Str name = attr_str(list->name);
        // A library does not decide the program's language.
        if (part->role != ROLE_INPUT &&
            (str_starts_with(name, "!opencl.") || str_is(name, "!spirv.Source")))
            continue;
        op_set_attachment(k->ctx, program, list->name,
                          joined_list(k, name, op_attachment(program, name.data), list->value));
    }
}

typedef struct Mender {
    Linker *k;
    Map seen;
    Nodes work;
} Mender;

// Passes read addresses from plain lists alone, so only text needs the walk through debug info.
static void note_node(Mender *m, Attr *node) {
    if (!attr_is(node, ATTR_NODE) || !(m->k->is_for_text || node_kind(node) == NODE_TUPLE))
        return;
    if (!map_slot(m->k->arena, &m->seen, KEY(node))->number++)
        vec_push(m->k->arena, &m->work, node);
}

static void note_attachments(Mender *m, const Op *op) {
    note_node(m, op->location);
    for (const Attachment *note = op->attachments; note; note = note->next)
        note_node(m, note->value);
}

// Null if it holds the address of a symbol that has gone.
static Attr *mended(Linker *k, Attr *constant) {
    if (!constant || !(constant->flags & HAS_ADDRESS))
        return constant;
    Symbol *symbol = value_as_symbol(&constant->value);
    if (symbol) {
        symbol = successor_of(k, symbol);
        return symbol->module == k->module && symbol->op->block ? &symbol->address : NULL;
    }
    Attr *known = map_get(&k->mended, KEY(constant)).pointer;
    if (known)
        return known;
    Attr **items = arena_copy(k->arena, constant->items, constant->count * sizeof *items);
    for (uint32_t i = 0; i < constant->count; i++) {
        items[i] = mended(k, items[i]);
        if (constant->items[i] && (!items[i] || items[i]->type != constant->items[i]->type))
            return NULL;
    }
    known = attr_with_items(k->ctx, constant->code, constant->type, constant->number,
                            constant->count, items);
    return map_slot(k->arena, &k->mended, KEY(constant))->pointer = known;
}

void mend_metadata(Linker *k) {
    Mender m = {k};
    k->mended = (Map){0};
    note_attachments(&m, k->module->op);
    FOR_EACH_SYMBOL (symbol, k->module) {
        if (!k->is_for_text)
            break;
        note_attachments(&m, symbol->op);
        FOR_EACH_BLOCK (block, function_body(symbol)) {
            FOR_EACH_OP (op, block) {
                note_attachments(&m, op);
                for (uint32_t i = 0; op->code == OP_DEBUG && i < op->attr->count; i++)
                    note_node(&m, op->attr->items[i]);
            }
        }
    }
    while (m.work.count) {
        Attr *node = vec_pop(&m.work);
        for (uint32_t i = 0; i < node->count; i++) {
            node->items[i] = mended(k, node->items[i]);
            note_node(&m, node->items[i]);
        }
    }
}
