// Chooses aliases. They are sorted by how deep their attributes nest, then by name, then by first
// use, so that each is defined before it is used.
#include "mlir/text/aliases.h"

#include "mlir/dialects/op_table.h"
#include "mlir/forms/form.h"

#include "mlir/builtin/builtin.h"

#include <stdlib.h>

typedef struct Alias {
    const Attr *attr;
    const char *name;
    uint32_t depth;
    uint32_t order; // of first use, and later the number after the name
} Alias;

// What is known of an attribute or a type.
typedef struct Visit {
    uint32_t alias; // one more than its position, or 0
    uint32_t kept;  // the same among the kept ones
    uint16_t depth;
    bool is_seen;
    bool is_needed_above; // by more than the location of an operation
} Visit;

typedef struct Aliases {
    Printer *p;
    VEC(Alias) list;
    Visit *attrs, *types; // by index
    uint32_t attr_count, type_count;
    Entries entries;
    VEC(const Attr *) kept; // what only unread text needs an alias for
} Aliases;

static uint32_t visit_attr(Aliases *a, const Attr *attr, bool above);

static uint32_t visit_type(Aliases *a, const Type *type) {
    if (!type || type->index >= a->type_count || type_is_llvm_dialect(type))
        return 0;
    Visit *visit = &a->types[type->index];
    if (!visit->is_seen) {
        visit->is_seen = true;
        uint32_t depth = visit_type(a, type->element);
        uint32_t of_params = visit_attr(a, type->params, true);
        depth = MAX(depth, of_params);
        for (uint32_t i = 0; i < type->count; i++) {
            uint32_t member = visit_type(a, type->members[i]);
            depth = MAX(depth, member);
        }
        visit->depth = (uint16_t)(depth + (depth > 0));
    }
    return visit->depth;
}

static const char *alias_name(const Attr *attr) {
    if (!attr_is_llvm(attr))
        return builtin_alias_name(attr);
    const AttrSchema *schema = attr_schema(attr->code);
    return schema->syntax == SYNTAX_ALIASED ? schema->mnemonic : NULL;
}

static uint32_t visit_items(Aliases *a, const Attr *attr, bool above) {
    uint32_t depth = 0;
    for (uint32_t i = 0; attr->payload == PAYLOAD_ITEMS && i < attr->count; i++) {
        const Attr *item = attr->items[i];
        // A parameter's list is no attribute to MLIR, nor is the missing child of a name.
        bool is_list = attr_is_llvm(attr) && param_is_list(&attr_schema(attr->code)->params[i]);
        if (!item || (attr->code == ATTR_LOCATION_NAME && item->code == ATTR_LOCATION_UNKNOWN))
            continue;
        uint32_t below = is_list ? visit_items(a, item, above) : visit_attr(a, item, above);
        depth = MAX(depth, below);
    }
    return depth;
}

// Returns the depth of the aliases in it, with its own.
static uint32_t visit_attr(Aliases *a, const Attr *attr, bool above) {
    if (!attr || attr->index >= a->attr_count)
        return 0;
    Visit *visit = &a->attrs[attr->index];
    if (visit->is_seen && (visit->is_needed_above || !above))
        return visit->depth;
    const char *name = alias_name(attr);
    if (name && !visit->is_seen) {
        vec_push(a->p->arena, &a->list, (Alias){attr, name, 0, a->list.count});
        visit->alias = a->list.count;
    }
    visit->is_seen = true;
    visit->is_needed_above = above;
    uint32_t depth = visit_items(a, attr, above);
    uint32_t of_type = visit_type(a, attr->type);
    depth = MAX(depth, of_type);
    visit->depth = (uint16_t)(depth + (depth || name));
    return visit->depth;
}

static void visit_location(Aliases *a, const Attr *location, bool above) {
    if (a->p->flags.locations)
        visit_attr(a, location ? location : location_unknown(a->p->ctx), above);
}

// Unread text is passed over by its brackets, lines and comments. What an alias stands for may have
// all three, so there an alias must stay one.
static void keep_aliases(Aliases *a, const Attr *pieces) {
    for (uint32_t i = 1; attr_is(pieces, ATTR_ARRAY) && i < pieces->count; i += 2) {
        const Attr *attr = pieces->items[i];
        if (!alias_name(attr) && attr->code != ATTR_RESOURCE && !a->attrs[attr->index].kept) {
            vec_push(a->p->arena, &a->kept, attr);
            a->attrs[attr->index].kept = a->kept.count;
        }
    }
}

static void visit_op(Aliases *a, const Op *op);

static void visit_regions(Aliases *a, const Op *op) {
    for (uint32_t r = 0; r < op_region_count(op) && !a->p->flags.skip_regions; r++) {
        FOR_EACH_BLOCK (block, op_region(op, r)) {
            for (uint32_t i = 0; i < block->arg_count; i++) {
                visit_type(a, block->args[i]->type);
                visit_location(a, block->args[i]->location, true);
            }
            FOR_EACH_OP (inner, block)
                visit_op(a, inner);
        }
    }
}

static bool is_spelled_map(const Op *op, const Attachment *note) {
    return op_form(op) && op_row(op)->spells_map && attr_is(note->value, ATTR_AFFINE_MAP) &&
           form_inherent(op_form(op), attr_str(note->name)) && op_row(op)->spells_map(note->value);
}

static void visit_op(Aliases *a, const Op *op) {
    Printer *p = a->p;
    bool is_generic = p->flags.generic || op->code == OP_GENERIC;
    visit_location(a, op->location, false);
    if (is_generic)
        visit_regions(a, op);
    for (uint32_t i = 0; i < operation_result_count(op); i++)
        visit_type(a, operation_result((Op *)op, i)->type);
    if (op->code == OP_CONSTANT)
        visit_attr(a, op->attr, true);
    if (op->code == OP_GENERIC)
        keep_aliases(a, op_attachment(op, UNREAD_TEXT));
    if (op->attachments) {
        a->entries.count = 0;
        for (const Attachment *note = op->attachments; note; note = note->next)
            if (is_generic || !is_spelled_map(op, note))
                vec_push(p->arena, &a->entries, (Entry){attr_str(note->name), note->value});
        entries_sort(&a->entries);
        for (uint32_t i = 0; i < a->entries.count; i++)
            visit_attr(a, a->entries.items[i].value, true);
    }
    if (!is_generic)
        visit_regions(a, op);
}

static int compare_aliases(const void *first, const void *second) {
    const Alias *a = first;
    const Alias *b = second;
    int names = a->name == b->name ? 0 : strcmp(a->name, b->name);
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    return names ? names : (a->order > b->order) - (a->order < b->order);
}

void aliases_collect(Printer *p, const Op *op) {
    Aliases *a = p->aliases = NEW(p->arena, Aliases);
    location_unknown(p->ctx); // so that it has an index below the count
    *a = (Aliases){.p = p, .attr_count = p->ctx->attr_count, .type_count = p->ctx->type_count};
    a->attrs = NEW_ARRAY(p->arena, Visit, a->attr_count);
    a->types = NEW_ARRAY(p->arena, Visit, a->type_count);
    visit_op(a, op);
    for (uint32_t i = 0; i < a->list.count; i++)
        a->list.items[i].depth = a->attrs[a->list.items[i].attr->index].depth;
    if (a->list.count)
        qsort(a->list.items, a->list.count, sizeof(Alias), compare_aliases);
    StrMap counts = {0};
    for (uint32_t i = 0; i < a->list.count; i++) {
        Alias *alias = &a->list.items[i];
        alias->order = (uint32_t)strmap_slot(p->arena, &counts, str_from(alias->name))->number++;
        a->attrs[alias->attr->index].alias = i + 1;
    }
}

bool print_alias(Printer *p, const Attr *attr) {
    const Aliases *a = p->aliases;
    if (!a || !a->list.count || attr->index >= a->attr_count || !a->attrs[attr->index].alias)
        return false;
    const Alias *alias = &a->list.items[a->attrs[attr->index].alias - 1];
    print_char(p, '#');
    print_text(p, alias->name);
    if (alias->order)
        text_put_unsigned(&p->out, alias->order);
    return true;
}

bool print_kept_alias(Printer *p, const Attr *attr) {
    const Aliases *a = p->aliases;
    if (!a || attr->index >= a->attr_count || !a->attrs[attr->index].kept)
        return false;
    print_text(p, attr->code == ATTR_TYPE ? "!type" : "#attr");
    text_put_unsigned(&p->out, a->attrs[attr->index].kept - 1);
    return true;
}

void print_alias_definitions(Printer *p, bool below) {
    const Aliases *a = p->aliases;
    for (uint32_t i = 0; i < a->list.count; i++) {
        const Attr *attr = a->list.items[i].attr;
        if (a->attrs[attr->index].is_needed_above == below)
            continue;
        print_alias(p, attr);
        print_text(p, " = ");
        if (attr_is_location(attr)) {
            print_text(p, "loc(");
            print_builtin_location(p, attr);
            print_char(p, ')');
        } else {
            print_attr_in_full(p, attr, false);
        }
        print_line_end(p);
    }
    for (uint32_t i = 0; i < a->kept.count && !below; i++) {
        print_kept_alias(p, a->kept.items[i]);
        print_text(p, " = ");
        print_attr(p, a->kept.items[i]);
        print_line_end(p);
    }
}
