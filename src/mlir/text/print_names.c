// The names that printed values and blocks get. A value's number is kept in its index.
#include "mlir/text/writer.h"

#include "mlir/builtin/builtin.h"

enum { IS_PARAMETER = 1 << 30 };

// A region that waits for its numbers, and where they start.
typedef struct Pending {
    Region *region;
    uint32_t values, parameters, depth;
} Pending;

typedef struct Numbering {
    Writer *w;
    uint32_t values, parameters;
    VEC(Pending) pending;
    StrMap taken;
    uint32_t clashes;
} Numbering;

static bool name_from_location(Numbering *n, const Value *value, const Attr *location) {
    Printer *p = n->w->p;
    if (!p->flags.names_from_locations || !attr_is(location, ATTR_LOCATION_NAME))
        return false;
    Str given = attr_str(location->items[0]);
    Text name = {.arena = p->arena};
    bool looks_numbered = !given.length || !is_word_start(*given.data);
    text_put(&name, looks_numbered || str_starts_with(given, "arg") ? "_" : "");
    for (size_t i = 0; i < given.length; i++)
        text_put_char(&name, is_word_character(given.data[i]) ? given.data[i] : '_');
    Str unique = text_str(&name);
    while (strmap_slot(p->arena, &n->taken, unique)->number++)
        unique = arena_format(p->arena, "%s_%u", name.data, n->clashes++);
    map_slot(p->arena, &n->w->names, KEY(value))->pointer = (void *)unique.data;
    return true;
}

static void number_results(Numbering *n, Op *op) {
    if (operation_result_count(op) && !name_from_location(n, &op->value, op->location))
        op->index = n->values++;
}

static void queue_regions(Numbering *n, const Op *op, uint32_t depth) {
    Printer *p = n->w->p;
    if (depth > LIMIT_NESTING && op_region_count(op))
        fail_at(p->ctx, op, "regions are nested deeper than the limit of %d", LIMIT_NESTING);
    for (uint32_t i = 0; i < op_region_count(op); i++)
        vec_push(p->arena, &n->pending, (Pending){op_region(op, i), 0, 0, depth});
}

// The regions inside wait until this one is done, and then all count on from its end.
static void number_region(Numbering *n, Region *region, uint32_t depth) {
    region_number_blocks(region);
    FOR_EACH_BLOCK (block, region) {
        for (uint32_t i = 0; i < block->arg_count; i++) {
            Argument *argument = block->args[i];
            if (!name_from_location(n, &argument->value, argument->location))
                argument->index = block->previous ? n->values++ : IS_PARAMETER | n->parameters++;
        }
        FOR_EACH_OP (op, block) {
            number_results(n, op);
            queue_regions(n, op, depth + 1);
        }
    }
}

void number_values(Writer *w, Op *op) {
    const PrintFlags *flags = &w->p->flags;
    w->open_root = operation_is_isolated(op) && !flags->generic ? NULL : op;
    Numbering n = {.w = w};
    number_results(&n, op);
    queue_regions(&n, op, 0);
    for (uint32_t settled = 0; n.pending.count; settled--) {
        for (; settled < n.pending.count; settled++) {
            n.pending.items[settled].values = n.values;
            n.pending.items[settled].parameters = n.parameters;
        }
        Pending next = vec_pop(&n.pending);
        // In the generic form no number is used twice.
        if (!flags->generic) {
            n.values = next.values;
            n.parameters = next.parameters;
        }
        number_region(&n, next.region, next.depth);
    }
}

static bool is_numbered(const Writer *w, const Value *value) {
    if (!w->open_root || value == &w->open_root->value)
        return true;
    const Block *block = value_block(value);
    const Op *op = block && block->region ? block->region->op : NULL;
    while (op && op != w->open_root)
        op = op_parent(op);
    return op;
}

static void print_group_name(Writer *w, const Value *value) {
    const char *name = w->names.count ? map_get(&w->names, KEY(value)).pointer : NULL;
    print_char(w->p, '%');
    if (name) {
        print_text(w->p, name);
        return;
    }
    if (value->index & IS_PARAMETER)
        print_text(w->p, "arg");
    text_put_unsigned(&w->p->out, value->index & ~(uint32_t)IS_PARAMETER);
}

void print_value_name(Writer *w, const Value *value) {
    uint64_t position = 0;
    if (value && value->value_kind == VALUE_EXTRA_RESULT) {
        const ExtraResult *extra = (const ExtraResult *)value;
        position = 1 + (uint64_t)(extra - op_extra(extra->op)->extra_results);
        value = &extra->op->value;
    }
    if (!value || !is_numbered(w, value)) {
        print_text(w->p, value ? "<<UNKNOWN SSA VALUE>>" : "<<NULL VALUE>>");
        return;
    }
    print_group_name(w, value);
    if (value->value_kind == VALUE_RESULT && operation_result_count((const Op *)value) > 1) {
        print_char(w->p, '#');
        text_put_unsigned(&w->p->out, position);
    }
}

void print_result_names(Writer *w, Op *op) {
    uint32_t count = operation_result_count(op);
    if (!count)
        return;
    print_group_name(w, &op->value);
    if (count > 1)
        text_format(&w->p->out, ":%u", count);
    print_text(w->p, " = ");
}

void print_block_name(Writer *w, const Block *block) {
    if (!block || !block->region) {
        print_text(w->p, "^INVALIDBLOCK");
        return;
    }
    print_text(w->p, "^bb");
    text_put_unsigned(&w->p->out, block->index);
}
