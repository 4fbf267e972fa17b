// The names that printed values and blocks get. A value's number is kept in its index.
#include "mlir/text/writer.h"

#include "mlir/forms/form.h"

enum { IS_PARAMETER = 1 << 30 };

// A region that waits for its numbers, and where they start.
typedef struct Pending {
    Region *region;
    uint32_t values, parameters, depth, clashes, taken;
} Pending;

// Of an argument, or of a run of an operation's results.
typedef struct Name {
    const char *text;
    uint32_t position, count; // in the run, and of it
} Name;

typedef struct Numbering {
    Writer *w;
    uint32_t values, parameters;
    VEC(Pending) pending;
    StrMap is_taken;
    VEC(Str) taken; // by this region and those around it
    uint32_t clashes;
} Numbering;

static const char *take_name(Numbering *n, Str wanted) {
    Arena *arena = n->w->p->arena;
    Str unique = wanted;
    while (strmap_get(&n->is_taken, unique).number)
        unique = arena_format(arena, "%.*s_%u", STR_ARG(wanted), n->clashes++);
    strmap_slot(arena, &n->is_taken, unique)->number = true;
    vec_push(arena, &n->taken, unique);
    return unique.data;
}

static void set_name(Numbering *n, const Value *value, Name name) {
    Arena *arena = n->w->p->arena;
    map_slot(arena, &n->w->names, KEY(value))->pointer = arena_copy(arena, &name, sizeof name);
}

static void name_results(Numbering *n, Op *op, Span span, const char *text) {
    for (uint32_t i = 0; i < span.count; i++)
        set_name(n, result_at(op, span.first + i), (Name){text, i, span.count});
}

// Null if it gives none.
static const char *name_from_location(Numbering *n, const Attr *location) {
    Printer *p = n->w->p;
    if (!p->flags.names_from_locations || !attr_is(location, ATTR_LOCATION_NAME))
        return NULL;
    Str given = attr_str(location->items[0]);
    Text name = {.arena = p->arena};
    bool looks_numbered = !given.length || !is_word_start(*given.data);
    text_put(&name, looks_numbered || str_starts_with(given, "arg") ? "_" : "");
    for (size_t i = 0; i < given.length; i++)
        text_put_char(&name, is_word_character(given.data[i]) ? given.data[i] : '_');
    return take_name(n, text_str(&name));
}

static bool name_from_row(Numbering *n, Op *op) {
    const Form *form = op_form(op);
    if (!form || n->w->p->flags.generic)
        return false;
    if (form->row->suggest_name) {
        Str name = form->row->suggest_name(n->w->p->arena, op);
        if (name.length)
            name_results(n, op, (Span){0, operation_result_count(op)}, take_name(n, name));
        return name.length;
    }
    if (!op_has_flag(op, NAMES_RESULTS))
        return false;
    for (const Part *part = form->parts; part < form->parts + form->part_count; part++)
        if (part->role == ROLE_RESULT && part_span(op, part).count)
            name_results(n, op, part_span(op, part), take_name(n, attr_str(part->name)));
    return true;
}

static void number_results(Numbering *n, Op *op) {
    uint32_t count = operation_result_count(op);
    const char *name = count ? name_from_location(n, op->location) : NULL;
    if (name)
        name_results(n, op, (Span){0, count}, name);
    else if (count && !name_from_row(n, op))
        op->index = n->values++;
}

static void queue_regions(Numbering *n, const Op *op, uint32_t depth) {
    Printer *p = n->w->p;
    if (depth > LIMIT_NESTING && op_region_count(op))
        fail_at(p->ctx, op, "regions are nested deeper than the limit of %d", LIMIT_NESTING);
    for (uint32_t i = 0; i < op_region_count(op); i++)
        vec_push(p->arena, &n->pending, (Pending){op_region(op, i), .depth = depth});
}

// The regions inside wait until this one is done, and then all count on from its end.
static void number_region(Numbering *n, Region *region, uint32_t depth) {
    region_number_blocks(region);
    FOR_EACH_BLOCK (block, region) {
        for (uint32_t i = 0; i < block->arg_count; i++) {
            Argument *argument = block->args[i];
            const char *name = name_from_location(n, argument->location);
            if (name)
                set_name(n, &argument->value, (Name){name, 0, 1});
            else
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
            n.pending.items[settled].clashes = n.clashes;
            n.pending.items[settled].taken = n.taken.count;
        }
        Pending next = vec_pop(&n.pending);
        // In the generic form no number is used twice.
        if (!flags->generic) {
            n.values = next.values;
            n.parameters = next.parameters;
            n.clashes = next.clashes;
            while (n.taken.count > next.taken)
                strmap_slot(w->p->arena, &n.is_taken, vec_pop(&n.taken))->number = false;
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

static const Name *name_of(const Writer *w, const Value *value) {
    return w->names.count ? map_get(&w->names, KEY(value)).pointer : NULL;
}

static void print_group_name(Writer *w, const Value *value) {
    const Name *name = name_of(w, value);
    print_char(w->p, '%');
    if (name) {
        print_text(w->p, name->text);
        return;
    }
    if (value->index & IS_PARAMETER)
        print_text(w->p, "arg");
    text_put_unsigned(&w->p->out, value->index & ~(uint32_t)IS_PARAMETER);
}

void print_value_name(Writer *w, const Value *value) {
    const Name *name = value ? name_of(w, value) : NULL;
    if (name) {
        print_group_name(w, value);
        if (name->count > 1)
            text_format(&w->p->out, "#%u", name->position);
        return;
    }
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
    for (uint32_t first = 0; first < count;) {
        const Name *name = name_of(w, result_at(op, first));
        uint32_t run = name ? name->count : count;
        print_group_name(w, result_at(op, first));
        if (run > 1)
            text_format(&w->p->out, ":%u", run);
        first += run;
        print_text(w->p, first < count ? ", " : " = ");
    }
}

void print_block_name(Writer *w, const Block *block) {
    if (!block || !block->region) {
        print_text(w->p, "^INVALIDBLOCK");
        return;
    }
    print_text(w->p, "^bb");
    text_put_unsigned(&w->p->out, block->index);
}
