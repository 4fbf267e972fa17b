// Writes an operation's custom form by following the steps of its syntax.
#include "mlir/text/aliases.h"
#include "mlir/text/writer.h"

#include "mlir/builtin/builtin.h"

static void print_number_list(Printer *p, const Attr *list, bool is_unsigned) {
    print_char(p, '[');
    for (uint32_t i = 0; i < list->count; i++) {
        print_text(p, i ? ", " : "");
        text_put_signed(&p->out, is_unsigned ? (int64_t)(uint32_t)list->ints[i] : list->ints[i]);
    }
    print_char(p, ']');
}

static void print_inherent(Printer *p, InherentId id, const Attr *value) {
    const Inherent *row = &inherents[id];
    if (row->holds == HOLDS_ENUMERATOR || row->holds == HOLDS_FLAGS)
        print_enumerator(p, row->detail, value->number);
    else if (row->holds == HOLDS_INTEGER)
        print_integer_value(p, value);
    else if (id == INHERENT_NAME || id == INHERENT_MODULE_NAME)
        print_symbol_name(p, attr_str(value));
    else if (row->holds == HOLDS_ANYTHING || id == INHERENT_EXPRESSION)
        print_attr(p, value);
    else if (value->code == ATTR_INT_LIST)
        print_number_list(p, value, id == INHERENT_POSITION);
    else if (attr_is_llvm(value))
        print_stripped_attr(p, value);
    else if (row->holds != HOLDS_UNIT)
        print_attr_briefly(p, value);
}

static void print_attribute_step(Printer *p, const Op *op, const Step *step) {
    InherentId id = step->argument;
    const Attr *value = id == INHERENT_POSITION ? op->positions : inherent_get(p->ctx, op, id);
    const char *quote = step->kind == STEP_QUOTED_ATTRIBUTE ? "\"" : "";
    print_text(p, quote);
    if (!value || step->kind == STEP_QUALIFIED_ATTRIBUTE)
        print_attr(p, value);
    else
        print_inherent(p, id, value);
    print_text(p, quote);
}

static void print_optional(Printer *p, const Op *op, const char *text, InherentId id) {
    const Attr *value = inherent_if_set(p->ctx, op, id);
    if (!value || inherent_is_default(id, value))
        return;
    print_text(p, text);
    print_inherent(p, id, value);
    char last = text[strlen(text) - 1];
    print_text(p, last == '(' ? ")" : last == '<' ? ">" : "");
}

static void print_indices(Writer *w, const Op *op) {
    const Attr *indices = inherent_attached(op, INHERENT_INDICES);
    print_char(w->p, '[');
    for (uint32_t i = 0, next = 1; attr_is(indices, ATTR_INT_LIST) && i < indices->count; i++) {
        if (i)
            print_text(w->p, ", ");
        if (indices->ints[i] == DYNAMIC_INDEX && next < op->operand_count)
            print_value_name(w, op_operand(op, next++));
        else
            text_put_signed(&w->p->out, indices->ints[i]);
    }
    print_char(w->p, ']');
}

static void print_typed_operands(Writer *w, const Use *uses, uint32_t count) {
    print_operand_names(w, uses, count);
    print_text(w->p, count ? " : " : "");
    print_operand_types(w, uses, count);
}

static void print_successor(Writer *w, const Edge *edge) {
    print_block_name(w, edge->target);
    if (edge->arg_count) {
        print_char(w->p, '(');
        print_typed_operands(w, edge->args, edge->arg_count);
        print_char(w->p, ')');
    }
}

static void print_cases(Writer *w, const Op *op) {
    const Attr *values = inherent_attached(op, INHERENT_CASE_VALUES);
    int64_t count = attr_is(values, ATTR_DENSE) ? shaped_element_count(values->type) : 0;
    print_text(w->p, " [");
    for (uint32_t i = 1; i < op_edge_count(op) && i <= count; i++) {
        print_text(w->p, i > 1 ? "," : "");
        print_new_line(w);
        print_text(w->p, "  ");
        print_integer_value(w->p, dense_element(w->p->ctx, values, i - 1));
        print_text(w->p, ": ");
        print_successor(w, op_edge(op, i));
    }
    print_new_line(w);
    print_char(w->p, ']');
}

void print_bundles(Writer *w, const Op *op) {
    const Attr *tags = inherent_attached(op, INHERENT_BUNDLE_TAGS);
    const Attr *sizes = inherent_attached(op, INHERENT_BUNDLE_SIZES);
    uint32_t bundled = operation_bundled_count(op);
    if (!attr_is(tags, ATTR_ARRAY) || !attr_is(sizes, ATTR_INT_LIST) || !tags->count ||
        tags->count != sizes->count || bundled > op->operand_count)
        return;
    const Use *next = op->operands + op->operand_count - bundled;
    for (uint32_t i = 0; i < tags->count; next += sizes->ints[i++]) {
        print_text(w->p, i ? ", " : " [");
        print_attr(w->p, tags->items[i]);
        print_char(w->p, '(');
        print_typed_operands(w, next, (uint32_t)sizes->ints[i]);
        print_char(w->p, ')');
    }
    print_char(w->p, ']');
}

static void print_rare_step(Writer *w, const Op *op, const Step *step) {
    switch (step->kind) {
    case STEP_KEYWORD_DICTIONARY:
        print_attributes(w, op, GATHER_OTHERS | GATHER_DISCARDABLE, " attributes ");
        break;
    case STEP_PROPERTIES:
        print_properties(w, op);
        break;
    case STEP_RETURNED:
        print_text(w->p, op->operand_count ? " " : "");
        print_typed_operands(w, op->operands, op->operand_count);
        break;
    case STEP_CASES:
        print_cases(w, op);
        break;
    case STEP_BUNDLES:
        print_bundles(w, op);
        break;
    case STEP_BODY:
        print_region(w, op_region(op, 0), false);
        break;
    case STEP_CALL:
        print_call(w, op);
        break;
    case STEP_FUNCTION:
        print_function(w, op);
        break;
    default:
        print_global(w, op);
    }
}

void print_custom_form(Writer *w, Op *op) {
    static const Use missing = {0};
    Printer *p = w->p;
    for (const Step *step = op_def(op)->syntax; step->kind != STEP_END; step++) {
        const Use *use =
            step->argument < op->operand_count ? &op->operands[step->argument] : &missing;
        switch (step->kind) {
        case STEP_TEXT:
            for (const char *c = step->text; *c; c++)
                print_char(p, *c);
            break;
        case STEP_OPERAND:
            print_value_name(w, use->value);
            break;
        case STEP_OPERANDS:
            print_operand_names(w, op->operands, op->operand_count);
            break;
        case STEP_OPERAND_TYPE:
            print_operand_types(w, use, 1);
            break;
        case STEP_RESULT_TYPE:
            print_type(p, op->type);
            break;
        case STEP_SIGNATURE:
            print_signature(w, op);
            break;
        case STEP_DICTIONARY:
            print_attributes(w, op, GATHER_OTHERS | GATHER_DISCARDABLE, " ");
            break;
        case STEP_ATTRIBUTE:
        case STEP_QUALIFIED_ATTRIBUTE:
        case STEP_QUOTED_ATTRIBUTE:
            print_attribute_step(p, op, step);
            break;
        case STEP_OPTIONAL:
            print_optional(p, op, step->text, step->argument);
            break;
        case STEP_ATOMIC:
            if (op->ordering) {
                print_text(p, " atomic");
                print_optional(p, op, " syncscope(", INHERENT_SYNCSCOPE);
                print_optional(p, op, " ", INHERENT_ACCESS_ORDERING);
            }
            break;
        case STEP_INDICES:
            print_indices(w, op);
            break;
        case STEP_SUCCESSOR:
            print_successor(w, op_edge(op, step->argument));
            break;
        default:
            print_rare_step(w, op, step);
        }
    }
}
