// Writes an operation's custom form by following the pieces of its format.
#include "mlir/forms/syntax.h"
#include "mlir/text/builtin_text.h"

void write_typed_operands(Writer *w, Operands operands) {
    write_operands(w, operands);
    print_text(w->p, operands.count ? " : " : "");
    print_operand_types(w, operands.uses, operands.count);
}

static void print_types(Writer *w, const Op *op, const Part *part) {
    Span span = part_span(op, part);
    for (uint32_t i = 0; i < span.count; i++) {
        print_text(w->p, i ? ", " : "");
        print_type(w->p, part_type(op, part, span.first + i));
    }
}

static void print_bracketed_types(Writer *w, const Op *op, const Part *part) {
    Span span = part_span(op, part);
    bool is_bare = span.count == 1 && part_type(op, part, span.first)->kind != TYPE_SIGNATURE;
    print_text(w->p, is_bare ? "" : "(");
    print_types(w, op, part);
    print_text(w->p, is_bare ? "" : ")");
}

void write_types(Writer *w, const Op *op, const char *part) {
    print_types(w, op, form_part(op_form(op), str_from(part)));
}

void write_result_types(Writer *w, const Op *op, const char *part) {
    print_bracketed_types(w, op, form_part(op_form(op), str_from(part)));
}

// The attributes that the format does not name, after `before`; nothing if there are none.
static void write_dictionary(Writer *w, const Op *op, const char *before) {
    print_attributes(w, op, GATHER_OTHERS | GATHER_DISCARDABLE | GATHER_UNSPELLED_ONLY, before);
}

void write_region(Writer *w, const Op *op, uint32_t position, unsigned style) {
    print_styled_region(w, op_region(op, position), style);
}

static void print_numbers(Printer *p, const Attr *array) {
    print_char(p, '[');
    for (uint32_t i = 0; i < dense_array_count(array); i++) {
        print_text(p, i ? ", " : "");
        text_put_signed(&p->out, array->code == ATTR_INT_LIST ? array->ints[i] : i64_at(array, i));
    }
    print_char(p, ']');
}

static void print_stripped_enum(Printer *p, const Enum *cases, uint64_t value) {
    bool is_bracketed = str_ends_with(str_from(cases->spelling), "<");
    if (!enum_is_integer(cases))
        print_char(p, is_bracketed ? '<' : ' ');
    print_enum_case(p, cases, value);
    print_text(p, is_bracketed ? ">" : "");
}

static void print_part_attribute(Printer *p, const Part *part, const Attr *attr) {
    switch (part->kind) {
    case KIND_UNIT:
        break;
    case KIND_I32:
    case KIND_I64:
    case KIND_INDEX:
        print_number(p, attr);
        break;
    case KIND_NAME:
        print_symbol_name(p, attr_str(attr));
        break;
    case KIND_I32S:
    case KIND_I64S:
        print_numbers(p, attr);
        break;
    case KIND_ENUM:
        print_stripped_enum(p, part->cases, attr->number);
        break;
    default:
        print_attr(p, attr);
    }
}

static void print_part(Writer *w, const Op *op, const Part *part) {
    if (part->role == ROLE_ATTRIBUTE) {
        if (part_attribute(op, part))
            print_part_attribute(w->p, part, part_attribute(op, part));
        return;
    }
    Span span = part_span(op, part);
    for (uint32_t i = span.first; i < span.first + span.count; i++) {
        print_text(w->p, i > span.first ? ", " : "");
        if (part->role == ROLE_OPERAND)
            print_value_name(w, op_operand(op, i));
        else if (part->role == ROLE_SUCCESSOR)
            print_block_name(w, op_edge(op, i)->target);
        else
            write_region(w, op, i,
                         SHOWS_ARGUMENTS | (op_row(op)->terminator ? HIDES_BARE_TERMINATOR : 0));
    }
}

static bool is_present(const Op *op, const Part *part) {
    if (part->role == ROLE_ATTRIBUTE)
        return part_attribute(op, part) != part->fallback;
    Span span = part_span(op, part);
    return span.count && (part->role != ROLE_REGION || body_of(op, span.first));
}

static void print_piece(Writer *w, const Op *op, const Piece *piece) {
    Printer *p = w->p;
    const Part *part = &op_form(op)->parts[piece->part];
    if (piece->follows_space)
        print_char(p, ' ');
    switch (piece->kind) {
    case PIECE_LITERAL:
        text_put_str(&p->out, piece->text);
        break;
    case PIECE_PART:
        print_part(w, op, part);
        break;
    case PIECE_QUALIFIED:
        print_attr(p, part_attribute(op, part));
        break;
    case PIECE_TYPE:
        print_types(w, op, part);
        break;
    case PIECE_FUNCTIONAL_TYPE:
        print_char(p, '(');
        print_types(w, op, part);
        print_text(p, ") -> ");
        print_bracketed_types(w, op, &op_form(op)->parts[piece->other_part]);
        break;
    case PIECE_DICTIONARY:
        write_dictionary(w, op, " ");
        break;
    case PIECE_KEYWORD_DICTIONARY:
        write_dictionary(w, op, " attributes ");
        break;
    case PIECE_DIRECTIVE:
        piece->directive->print(w, op, piece->names);
        break;
    default:
        break;
    }
}

void print_form(Writer *w, const Op *op) {
    const Form *form = op_form(op);
    Str name = attr_str(form->name);
    const Op *parent = op_parent(op);
    if (op_is(parent, "func.func"))
        str_take_prefix(&name, "func.");
    else if (!parent || parent->code == OP_MODULE)
        str_take_prefix(&name, "builtin.");
    text_put_str(&w->p->out, name);
    for (const Piece *piece = form->pieces; piece->kind != PIECE_END;) {
        if (piece->kind == PIECE_JUMP ||
            (piece->kind == PIECE_GROUP && !is_present(op, &form->parts[piece->part])))
            piece = form->pieces + piece->jump;
        else
            print_piece(w, op, piece++);
    }
}
