// Reads an operation's custom form by following the pieces of its format.
#include "mlir/forms/syntax.h"

#define FOR_EACH_GIVEN(item, vec, first, wanted)                                                   \
    for (__typeof__((vec).items) item = (vec).count > (first) ? (vec).items + (first) : NULL;      \
         item && item < (vec).items + (vec).count; item++)                                         \
        if (item->part == (wanted))

static uint8_t part_named(const FormReader *f, const char *name) {
    const Part *part = form_part(f->form, str_from(name));
    if (!part)
        parser_fail(f->p, "'%s' has no part '%s'", f->form->name->bytes, name);
    return (uint8_t)(part - f->form->parts);
}

// ---- Operands and types

static ValueName *push_operand(FormReader *f, uint8_t part, ValueName name) {
    name.part = part;
    vec_push(f->r->arena, &f->r->operands, name);
    return &vec_last(&f->r->operands);
}

ValueName *give_operand(FormReader *f, const char *part, ValueName name) {
    return push_operand(f, part_named(f, part), name);
}

ValueName *read_operand(FormReader *f, const char *part) {
    return give_operand(f, part, parse_value_name(f->r));
}

static bool take_comma_before_value(Parser *p) {
    const char *comma = p->cursor;
    if (parser_take(p, ',') && parser_peek(p) != '%')
        p->cursor = comma;
    return p->cursor != comma;
}

static uint32_t read_operand_list(FormReader *f, uint8_t part) {
    uint32_t count = 0;
    for (bool more = parser_peek(f->p) == '%'; more; more = take_comma_before_value(f->p), count++)
        push_operand(f, part, parse_value_name(f->r));
    return count;
}

uint32_t read_operands(FormReader *f, const char *part) {
    return read_operand_list(f, part_named(f, part));
}

uint32_t read_typed_operands(FormReader *f, const char *part) {
    uint32_t first = f->r->operands.count, count = read_operands(f, part);
    for (uint32_t i = 0; i < count; i++) {
        parser_expect(f->p, i ? ',' : ':');
        f->r->operands.items[first + i].type = parse_type(f->p);
    }
    return count;
}

static void push_type(FormReader *f, uint8_t part, Type *type) {
    vec_push(f->r->arena, &f->r->part_types, (PartType){type, part});
}

void give_type(FormReader *f, const char *part, Type *type) {
    push_type(f, part_named(f, part), type);
}

static uint32_t read_type_list(FormReader *f, uint8_t part) {
    uint32_t count = 0;
    do {
        push_type(f, part, parse_type(f->p));
        count++;
    } while (parser_take(f->p, ','));
    return count;
}

uint32_t read_types(FormReader *f, const char *part) {
    return read_type_list(f, part_named(f, part));
}

static uint32_t read_bracketed_types(FormReader *f, uint8_t part) {
    if (!parser_take(f->p, '(')) {
        push_type(f, part, parse_type(f->p));
        return 1;
    }
    uint32_t count = parser_peek(f->p) == ')' ? 0 : read_type_list(f, part);
    parser_expect(f->p, ')');
    return count;
}

uint32_t read_result_types(FormReader *f, const char *part) {
    return read_bracketed_types(f, part_named(f, part));
}

// Asking for a part's types in order takes one pass over them all.
static Type *written_type(FormReader *f, uint8_t part, uint32_t position) {
    uint32_t *count = &f->passed[part].count, *place = &f->passed[part].place;
    if (position < *count)
        *count = *place = 0;
    for (; f->first_type + *place < f->r->part_types.count; ++*place) {
        PartType given = f->r->part_types.items[f->first_type + *place];
        if (given.part == part && *count == position)
            return given.type;
        *count += given.part == part;
    }
    return NULL;
}

Type *given_type(FormReader *f, const char *part, uint32_t position) {
    return written_type(f, part_named(f, part), position);
}

static uint32_t operand_count(const FormReader *f, uint8_t part) {
    uint32_t count = 0;
    FOR_EACH_GIVEN(operand, f->r->operands, f->draft.operands, part)
    count++;
    return count;
}

uint32_t given_operand_count(const FormReader *f, const char *part) {
    return operand_count(f, part_named(f, part));
}

// ---- Attributes

static void push_attribute(FormReader *f, Attr *name, Attr *value) {
    vec_push(f->r->arena, &f->r->attributes, (NamedAttr){name, value});
}

void give_attribute(FormReader *f, const char *name, Attr *value) {
    push_attribute(f, attr_string(f->ctx, str_from(name)), value);
}

Attr *given_attribute(const FormReader *f, const char *name) {
    for (uint32_t i = f->r->attributes.count; i-- > f->draft.attributes;)
        if (str_is(attr_str(f->r->attributes.items[i].name), name))
            return f->r->attributes.items[i].value;
    return NULL;
}

static bool is_bracketed(const Enum *cases) {
    return str_ends_with(str_from(cases->spelling), "<");
}

static Attr *parse_stripped_enum(Parser *p, const Enum *cases) {
    if (parser_peek(p) == '#')
        return parse_attr(p);
    if (!is_bracketed(cases))
        return parse_enum_case(p, cases);
    parser_expect(p, '<');
    Attr *attr = parse_enum_case(p, cases);
    parser_expect(p, '>');
    return attr;
}

static Attr *parse_part_attribute(Parser *p, const Part *part) {
    Context *ctx = p->ctx;
    switch (part->kind) {
    case KIND_UNIT:
        return ctx->unit;
    case KIND_I32:
        return parse_integer_of_type(p, ctx->i32);
    case KIND_I64:
        return parse_integer_of_type(p, ctx->i64);
    case KIND_INDEX:
        return attr_integer(ctx, type_simple(ctx, TYPE_INDEX), parse_signed(p));
    case KIND_STRING:
        return attr_string(ctx, parse_string(p));
    case KIND_NAME:
        return attr_string(ctx, parse_symbol_name(p));
    case KIND_I32S:
        return parse_number_list(p, ctx->i32);
    case KIND_I64S:
        return parse_number_list(p, ctx->i64);
    case KIND_ENUM:
        return parse_stripped_enum(p, part->cases);
    default:
        return parse_attr(p);
    }
}

static bool attribute_is_next(const Parser *p, const Part *part) {
    char next = parser_peek(p);
    switch (part->kind) {
    case KIND_STRING:
        return next == '"';
    case KIND_NAME:
    case KIND_SYMBOL:
        return next == '@';
    case KIND_I32S:
    case KIND_I64S:
    case KIND_ARRAY:
        return next == '[';
    case KIND_ENUM:
        return is_bracketed(part->cases) ? next == '<' || next == '#'
                                         : enum_case_is_next(p, part->cases);
    default:
        return next == '#' || next == '-' || (next >= '0' && next <= '9');
    }
}

// ---- Regions and successors

Argument *read_argument(FormReader *f, Type *type) {
    Reader *r = f->r;
    Position position = current_position(r);
    ValueName name = {.name = parse_suffix_name(f->p, '%')};
    vec_push(r->arena, &r->arguments, name);
    if (!f->entry)
        f->entry = block_create(f->ctx);
    Argument *argument = block_add_arg(f->ctx, f->entry, type);
    argument->origin = position.origin;
    argument->location = location_at(r, position);
    return argument;
}

static void add_terminator(FormReader *f, Region *region, Position position) {
    Context *ctx = f->ctx;
    if (!region->first)
        region_insert(region, NULL, block_create(ctx));
    const Op *last = region->last->last;
    if (last && operation_is_terminator(last))
        return;
    const Form *form = form_find(ctx, str_from(f->form->row->terminator));
    Op *op = form_create(ctx, form, &(OperationState){.location = location_at(f->r, position)});
    op->origin = position.origin;
    uint32_t regions = form->counts[ROLE_REGION] - form->varying[ROLE_REGION];
    if (regions)
        op_add_regions(ctx, op, regions, NULL);
    for (uint32_t i = 0; i < regions; i++)
        region_insert(op_region(op, i), NULL, block_create(ctx));
    block_insert(region->last, NULL, op);
}

Region *read_region(FormReader *f) {
    Reader *r = f->r;
    Position position = current_position(r);
    for (uint32_t i = f->first_argument; i < r->arguments.count; i++) {
        if (!f->entry->args[i - f->first_argument]->type)
            parser_fail_at(f->p, r->arguments.items[i].name.data - 1, "this is given no type");
        vec_push(r->arena, &r->operands, r->arguments.items[i]);
    }
    r->arguments.count = f->first_argument;
    parse_region(r, form_region_def(f->form), f->entry);
    f->entry = NULL;
    Region *region = vec_last(&r->regions);
    if (f->form->row->terminator)
        add_terminator(f, region, position);
    return region;
}

void give_empty_region(FormReader *f) {
    Reader *r = f->r;
    // The block stays, since a location of its arguments may still be filled in.
    f->entry = NULL;
    r->arguments.count = f->first_argument;
    Region *region = region_create(f->ctx);
    vec_push(r->arena, &r->regions, region);
}

void read_successor(FormReader *f) {
    Block *target = parse_label(f->r);
    vec_push(f->r->arena, &f->r->successors, target);
    vec_push(f->r->arena, &f->r->edge_sizes, 0);
}

// ---- Pieces

static void read_part(FormReader *f, uint8_t index) {
    const Part *part = &f->form->parts[index];
    Parser *p = f->p;
    if (part->role == ROLE_ATTRIBUTE) {
        push_attribute(f, part->name, parse_part_attribute(p, part));
    } else if (part->role == ROLE_SUCCESSOR) {
        read_successor(f);
    } else if (part->role == ROLE_REGION && part->arity != ARITY_ANY) {
        read_region(f);
    } else if (part->role == ROLE_REGION) {
        for (bool more = parser_peek(p) == '{'; more; more = parser_take(p, ','))
            read_region(f);
    } else if (part->arity == ARITY_ANY) {
        read_operand_list(f, index);
    } else if (part->arity == ARITY_ONE || parser_peek(p) == '%') {
        push_operand(f, index, parse_value_name(f->r));
    }
}

static void read_part_types(FormReader *f, uint8_t index) {
    const Part *part = &f->form->parts[index];
    if (part->arity != ARITY_ONE && part->role == ROLE_OPERAND && !operand_count(f, index))
        return;
    if (part->arity == ARITY_ANY)
        read_type_list(f, index);
    else
        push_type(f, index, parse_type(f->p));
}

static bool literal_is_next(const Parser *p, Str text) {
    return parser_peek(p) == *text.data && (size_t)(p->end - p->cursor) >= text.length &&
           !memcmp(p->cursor, text.data, text.length) &&
           !(is_word_start(*text.data) && is_word_character(parser_peek_at(p, text.length)));
}

static bool piece_is_next(const FormReader *f, const Piece *piece) {
    while (piece->kind == PIECE_SPACE)
        piece++;
    if (piece->kind == PIECE_LITERAL)
        return literal_is_next(f->p, piece->text);
    const Part *part = &f->form->parts[piece->part];
    if (part->role == ROLE_ATTRIBUTE)
        return attribute_is_next(f->p, part);
    return parser_peek(f->p) == (part->role == ROLE_REGION ? '{' : '%');
}

static void read_piece(FormReader *f, const Piece *piece) {
    Parser *p = f->p;
    switch (piece->kind) {
    case PIECE_LITERAL:
        if (!literal_is_next(p, piece->text))
            parser_expected(p, arena_format(p->arena, "'%.*s'", STR_ARG(piece->text)).data);
        parser_advance(p, piece->text.length);
        break;
    case PIECE_PART:
    case PIECE_QUALIFIED:
        read_part(f, piece->part);
        break;
    case PIECE_TYPE:
        read_part_types(f, piece->part);
        break;
    case PIECE_FUNCTIONAL_TYPE:
        if (parser_peek(p) != '(')
            parser_expected(p, "'('");
        read_bracketed_types(f, piece->part);
        parser_expect_text(p, "->");
        read_bracketed_types(f, piece->other_part);
        break;
    case PIECE_KEYWORD_DICTIONARY:
        if (parser_take_keyword(p, "attributes"))
            parse_attributes(f->r);
        break;
    case PIECE_DICTIONARY:
        parse_attributes(f->r);
        break;
    case PIECE_DIRECTIVE:
        piece->directive->parse(f, piece->names);
        break;
    default:
        break;
    }
}

static void read_pieces(FormReader *f) {
    const Piece *pieces = f->form->pieces;
    for (const Piece *piece = pieces; piece->kind != PIECE_END;) {
        if (piece->kind == PIECE_GROUP && !piece_is_next(f, piece + 1)) {
            const Part *anchor = &f->form->parts[piece->part];
            if (anchor->role == ROLE_REGION && anchor->arity != ARITY_ANY)
                give_empty_region(f);
            piece = pieces + piece->jump;
        } else if (piece->kind == PIECE_JUMP) {
            piece = pieces + piece->jump;
        } else {
            read_piece(f, piece++);
        }
    }
}

// ---- The operation

// What the text and the signature say of a part's type, or null.
static Type *implied_type(FormReader *f, uint8_t index, uint32_t position) {
    const Form *form = f->form;
    const Part *part = &form->parts[index];
    if (part->role == ROLE_ATTRIBUTE) {
        const Attr *attr = given_attribute(f, part->name->bytes);
        return attr ? attr->type : NULL;
    }
    Type *type = part->fixed ? part->fixed : written_type(f, index, position);
    if (!type && part->rule) {
        bool is_paired = form->parts[part->source].arity == ARITY_ANY;
        type = implied_type(f, part->source, is_paired ? position : 0);
        return apply_type_rule(f->ctx, part->rule, type);
    }
    for (uint8_t i = 0; !type && i < form->part_count; i++)
        if (form->parts[i].rule == RULE_SAME && form->parts[i].source == index)
            type = written_type(f, i, position);
    return type;
}

// Pushes the values of a part.
static void resolve_operands(FormReader *f, uint8_t part, const char *where) {
    Reader *r = f->r;
    uint32_t position = 0, next = f->first_type, written = 0;
    FOR_EACH_GIVEN(given, r->part_types, f->first_type, part)
    written++;
    FOR_EACH_GIVEN(operand, r->operands, f->draft.operands, part) {
        while (position < written && r->part_types.items[next].part != part)
            next++;
        if (position < written)
            operand->type = r->part_types.items[next++].type;
        else if (!operand->type)
            operand->type = implied_type(f, part, position);
        Value *value = lookup_value(r, *operand);
        if (!value->type && !r->unread.length)
            parser_fail_at(f->p, operand->name.data - 1, "the type of this value is not known");
        vec_push(r->arena, &r->values, value);
        position++;
    }
    if (written && written != position)
        parser_fail_at(f->p, where, "there are %u types for %u operands", written, position);
}

// False if those of some part are neither written nor implied.
static bool resolve_results(FormReader *f, const Op *op, Types *results) {
    Arena *arena = f->r->arena;
    for (uint8_t i = 0; i < f->form->part_count; i++) {
        const Part *part = &f->form->parts[i];
        uint32_t before = results->count;
        if (part->role != ROLE_RESULT)
            continue;
        FOR_EACH_GIVEN(given, f->r->part_types, f->first_type, i)
        vec_push(arena, results, given->type);
        if (results->count > before || infer_part(f->ctx, op, part, arena, results) ||
            part->arity != ARITY_ONE)
            continue;
        Type *type = implied_type(f, i, 0);
        if (!type)
            return false;
        vec_push(arena, results, type);
    }
    return true;
}

static void add_results(FormReader *f, Op *op, const char *where) {
    Types *results = &f->r->result_types;
    results->count = 0;
    bool is_complete = resolve_results(f, op, results);
    if (is_complete && (results->count || !f->form->row->infer))
        op_add_results(f->ctx, op, results->count, results->items);
    else if (!form_infer_results(f->ctx, op) && !is_complete)
        parser_fail_at(f->p, where, "the result type of '%s' does not follow from its operands",
                       f->form->name->bytes);
}

Op *parse_form(Reader *r, const Form *form, const Draft *draft, const char *where) {
    FormReader f = {r, r->p, r->ctx, form, *draft, r->part_types.count, r->arguments.count, NULL};
    read_pieces(&f);
    int32_t sizes[MAX_PARTS];
    r->values.count = 0;
    for (uint8_t i = 0; i < form->part_count; i++) {
        if (form->parts[i].role != ROLE_OPERAND)
            continue;
        uint32_t before = r->values.count;
        resolve_operands(&f, i, where);
        sizes[form->parts[i].position] = (int32_t)(r->values.count - before);
    }
    if (form->segments)
        push_attribute(&f, form->segments->name,
                       attr_int_list(r->ctx, form->counts[ROLE_OPERAND], sizes));
    OperationState state = draft_state(r, draft);
    Op *op = form_create(r->ctx, form, &state);
    if (state.region_count)
        op_add_regions(r->ctx, op, state.region_count, state.regions);
    if (r->unread.length) {
        op_erase(r->ctx, op);
        op = NULL;
    } else {
        add_results(&f, op, where);
    }
    r->part_types.count = f.first_type;
    return op;
}
