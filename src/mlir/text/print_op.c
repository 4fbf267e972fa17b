// Writes operations, blocks and regions, and the generic form.
#include "mlir/text/aliases.h"
#include "mlir/text/builtin_text.h"
#include "mlir/text/writer.h"

#include "mlir/forms/syntax.h"

#include <stdlib.h>

enum { INDENT = 2 };

static void print_indent(Writer *w) {
    memset(text_extend(&w->p->out, w->indent), ' ', w->indent);
}

void print_new_line(Writer *w) {
    print_line_end(w->p);
    print_indent(w);
}

void print_operand_names(Writer *w, const Use *uses, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (i)
            print_text(w->p, ", ");
        print_value_name(w, uses[i].value);
    }
}

void print_operand_types(Writer *w, const Use *uses, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (i)
            print_text(w->p, ", ");
        if (uses[i].value)
            print_type(w->p, uses[i].value->type);
        else
            print_text(w->p, "<<NULL TYPE>>");
    }
}

// The operation's own operands, then those of its edges, in parentheses.
static void print_all_operands(Writer *w, const Op *op,
                               void (*print)(Writer *, const Use *, uint32_t)) {
    bool any = op->operand_count;
    print_char(w->p, '(');
    print(w, op->operands, op->operand_count);
    for (uint32_t i = 0; i < op_edge_count(op); i++) {
        const Edge *edge = op_edge(op, i);
        print_text(w->p, any && edge->arg_count ? ", " : "");
        print(w, edge->args, edge->arg_count);
        any |= edge->arg_count > 0;
    }
    print_char(w->p, ')');
}

void print_signature(Writer *w, Op *op) {
    uint32_t count = operation_result_count(op);
    bool bracketed = count != 1 || op->type->kind == TYPE_SIGNATURE;
    print_all_operands(w, op, print_operand_types);
    print_text(w->p, bracketed ? " -> (" : " -> ");
    for (uint32_t i = 0; i < count; i++) {
        if (i)
            print_text(w->p, ", ");
        print_type(w->p, operation_result(op, i)->type);
    }
    if (bracketed)
        print_char(w->p, ')');
}

bool print_attributes(Writer *w, const Op *op, unsigned what, const char *before) {
    if (!op->attachments && !op_def(op)->others && !(what & GATHER_SPELLED))
        return false;
    operation_gather(w->p->ctx, op, what, w->p->arena, &w->entries);
    if (!w->entries.count)
        return false;
    print_text(w->p, before);
    for (uint32_t i = 0; i < w->entries.count; i++) {
        print_text(w->p, i ? ", " : "{");
        print_named_attr(w->p, w->entries.items[i].name, w->entries.items[i].value);
    }
    print_char(w->p, '}');
    return true;
}

void print_properties(Writer *w, const Op *op) {
    const Attr *unknown = op->code == OP_GENERIC ? op_attachment(op, PROPERTIES) : NULL;
    if (unknown) {
        print_text(w->p, " <");
        print_attr(w->p, unknown);
    }
    unsigned what = GATHER_SPELLED | GATHER_OTHERS | GATHER_DEFAULTS | GATHER_PROPERTIES;
    if (unknown || print_attributes(w, op, what, " <"))
        print_char(w->p, '>');
}

static void print_trailing_location(Printer *p, const Attr *location, bool may_use_alias) {
    if (!p->flags.locations)
        return;
    print_text(p, p->flags.pretty_locations ? " " : " loc(");
    if (may_use_alias && !p->flags.pretty_locations)
        print_location(p, location);
    else
        print_builtin_location(p, location);
    print_text(p, p->flags.pretty_locations ? "" : ")");
}

void print_argument_location(Writer *w, const Argument *argument) {
    print_trailing_location(w->p, argument->location, false);
}

static void print_generic_form(Writer *w, Op *op) {
    Printer *p = w->p;
    print_string(p, operation_name(op));
    print_all_operands(w, op, print_operand_names);
    for (uint32_t i = 0; i < op_edge_count(op); i++) {
        print_text(p, i ? ", " : "[");
        print_block_name(w, op_edge(op, i)->target);
    }
    if (op_edge_count(op))
        print_char(p, ']');
    print_properties(w, op);
    for (uint32_t i = 0; i < op_region_count(op); i++) {
        print_text(p, i ? ", " : " (");
        print_region(w, op_region(op, i), true);
    }
    if (op_region_count(op))
        print_char(p, ')');
    print_attributes(w, op, GATHER_DISCARDABLE, " ");
    print_text(p, " : ");
    print_signature(w, op);
}

static void print_unread_text(Printer *p, const Attr *pieces) {
    for (uint32_t i = 0; i < pieces->count; i++) {
        if (i % 2 == 0)
            text_put_str(&p->out, attr_str(pieces->items[i]));
        else if (attr_is_location(pieces->items[i]))
            print_location(p, pieces->items[i]);
        else if (!print_kept_alias(p, pieces->items[i]))
            print_attr(p, pieces->items[i]);
    }
}

static void write_operation(Writer *w, Op *op) {
    Printer *p = w->p;
    const Attr *unread = op->code == OP_GENERIC ? op_attachment(op, UNREAD_TEXT) : NULL;
    if (attr_is(unread, ATTR_ARRAY)) {
        print_unread_text(p, unread);
        return;
    }
    print_result_names(w, op);
    if (!p->flags.generic && op_form(op) && op_form(op)->pieces) {
        print_form(w, op);
    } else if (p->flags.generic || !op_def(op)->syntax) {
        print_generic_form(w, op);
    } else {
        const Op *parent = op_parent(op);
        bool is_implied = op->code == OP_MODULE && (!parent || parent->code == OP_MODULE);
        print_text(p, is_implied ? "module" : op_def_name(op_def_id(op)));
        print_custom_form(w, op);
    }
    print_trailing_location(p, op->location, true);
}

// ---- Blocks and regions

static int compare_numbers(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first;
    uint32_t b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

static void print_predecessors(Writer *w, const Block *block) {
    Printer *p = w->p;
    ArenaMark mark = arena_mark(&p->ctx->scratch);
    VEC(uint32_t) numbers = {0};
    FOR_EACH_PREDECESSOR (edge, block)
        if (edge->from->block)
            vec_push(&p->ctx->scratch, &numbers, edge->from->block->index);
    if (!block->region) {
        print_text(p, "  // block is not in a region!");
    } else if (numbers.count > 1) {
        qsort(numbers.items, numbers.count, sizeof(uint32_t), compare_numbers);
        text_format(&p->out, "  // %u preds: ", numbers.count);
    } else if (numbers.count || block->previous) {
        print_text(p, numbers.count ? "  // pred: " : "  // no predecessors");
    }
    for (uint32_t i = 0; i < numbers.count && block->region; i++) {
        print_text(p, i ? ", ^bb" : "^bb");
        text_put_unsigned(&p->out, numbers.items[i]);
    }
    arena_rewind(&p->ctx->scratch, mark);
}

static void print_block_header(Writer *w, const Block *block) {
    print_indent(w);
    print_block_name(w, block);
    for (uint32_t i = 0; i < block->arg_count; i++) {
        print_text(w->p, i ? ", " : "(");
        print_value_name(w, &block->args[i]->value);
        print_text(w->p, ": ");
        print_type(w->p, block->args[i]->type);
        print_argument_location(w, block->args[i]);
    }
    print_text(w->p, block->arg_count ? "):" : ":");
    print_predecessors(w, block);
    print_line_end(w->p);
}

static bool is_bare_terminator(const Op *op) {
    bool is_empty = true;
    for (uint32_t i = 0; i < op_region_count(op); i++)
        is_empty &= !body_of(op, i) || !body_of(op, i)->first;
    return operation_is_terminator(op) && !op->operand_count && !op->attachments && is_empty;
}

static void write_block(Writer *w, const Block *block, bool with_header, unsigned style) {
    if (with_header)
        print_block_header(w, block);
    w->indent += INDENT;
    FOR_EACH_OP (op, block) {
        if (!op->next && (style & HIDES_BARE_TERMINATOR) && is_bare_terminator(op))
            break;
        print_indent(w);
        write_operation(w, op);
        print_line_end(w->p);
    }
    w->indent -= INDENT;
}

void print_styled_region(Writer *w, const Region *region, unsigned style) {
    print_char(w->p, '{');
    if (w->p->flags.skip_regions) {
        print_text(w->p, "...}");
        return;
    }
    print_line_end(w->p);
    FOR_EACH_BLOCK (block, region) {
        bool has_label = block->previous || ((style & SHOWS_ARGUMENTS) && block->arg_count) ||
                         ((style & SHOWS_EMPTY_ENTRY) && !block->first);
        write_block(w, block, has_label, style);
    }
    print_indent(w);
    print_char(w->p, '}');
}

void print_region(Writer *w, const Region *region, bool is_generic) {
    print_text(w->p, is_generic ? "" : " ");
    print_styled_region(w, region, is_generic ? SHOWS_ARGUMENTS | SHOWS_EMPTY_ENTRY : 0);
}

// ---- Entry points

typedef struct Attempt {
    Context *ctx;
    Op *op;
} Attempt;

static void try_to_verify(void *argument) {
    operation_verify(((Attempt *)argument)->ctx, ((Attempt *)argument)->op);
}

static void ignore_diagnostic(void *user, const Diagnostic *diagnostic) {
    (void)user;
    (void)diagnostic;
}

static bool is_valid(Context *ctx, Op *op) {
    Host *host = ctx->host;
    void (*report)(void *, const Diagnostic *) = host->report;
    ArenaMark mark = arena_mark(&ctx->scratch);
    host->report = ignore_diagnostic;
    bool valid = host_try(host, try_to_verify, &(Attempt){ctx, op});
    host->report = report;
    arena_rewind(&ctx->scratch, mark);
    return valid;
}

// Custom forms assume a valid operation.
static Writer start_writing(Printer *p, Op *op) {
    Writer w = {.p = p};
    Op *scope = op;
    while (op_parent(scope) && !(p->flags.local_scope && operation_is_isolated(scope)))
        scope = op_parent(scope);
    if (!p->flags.assume_verified && !p->flags.generic && !is_valid(p->ctx, scope))
        p->flags.generic = true;
    number_values(&w, scope);
    return w;
}

void print_operation(Printer *p, Op *op) {
    Writer w = start_writing(p, op);
    bool is_whole = !op->block && !p->flags.local_scope;
    if (is_whole) {
        aliases_collect(p, op);
        print_alias_definitions(p, false);
    }
    write_operation(&w, op);
    if (is_whole) {
        print_line_end(p);
        print_alias_definitions(p, true);
        print_file_metadata(p);
    }
}

void print_block(Printer *p, Block *block) {
    if (!block->region || !block->region->op) {
        print_text(p, "<<UNLINKED BLOCK>>\n");
        return;
    }
    Writer w = start_writing(p, block->region->op);
    write_block(&w, block, true, 0);
}

static Op *defining_operation(Value *value) {
    return value->value_kind == VALUE_EXTRA_RESULT ? ((ExtraResult *)value)->op
                                                   : value_as_op(value);
}

void print_value(Printer *p, Value *value) {
    if (defining_operation(value)) {
        print_operation(p, defining_operation(value));
        return;
    }
    print_text(p, "<block argument> of type '");
    print_type(p, value->type);
    text_format(&p->out, "' at index: %u", value_as_argument(value)->position);
}

void print_value_as_operand(Printer *p, Value *value) {
    Op *op = defining_operation(value);
    const Block *block = value_block(value);
    if (!op && block->region)
        op = block->region->op;
    if (!op) {
        print_text(p, "<<UNKNOWN SSA VALUE>>");
        return;
    }
    Writer w = start_writing(p, op);
    print_value_name(&w, value);
}
