// Reads a row's format into pieces, and works out where the printer puts spaces.
#include "mlir/forms/syntax.h"

typedef struct Reading {
    Context *ctx;
    Form *form;
    Str text;
    VEC(Piece) pieces;
    uint32_t group; // the piece that opens the current one
    bool wants_space, follows_punctuation;
} Reading;

static _Noreturn void malformed(const Reading *r) {
    fail_at(r->ctx, NULL, "the format of '%s' is wrong at '%.*s'", r->form->name->bytes,
            STR_ARG(r->text));
}

static bool take(Reading *r, const char *token) {
    while (str_take_prefix(&r->text, " "))
        continue;
    return str_take_prefix(&r->text, token);
}

static void expect(Reading *r, const char *token) {
    if (!take(r, token))
        malformed(r);
}

static Piece *add_piece(Reading *r, PieceKind kind) {
    vec_push(&r->ctx->arena, &r->pieces, (Piece){.kind = kind});
    return &vec_last(&r->pieces);
}

static Piece *add_spaced_piece(Reading *r, PieceKind kind) {
    Piece *piece = add_piece(r, kind);
    piece->follows_space = r->wants_space || !r->follows_punctuation;
    r->wants_space = true;
    r->follows_punctuation = false;
    return piece;
}

static uint8_t read_part(Reading *r) {
    expect(r, "$");
    Str name = {r->text.data, strcspn(r->text.data, " ,()^`")};
    Part *part = (Part *)form_part(r->form, name);
    if (!part)
        malformed(r);
    r->text = (Str){name.data + name.length, r->text.length - name.length};
    part->is_spelled = true;
    return (uint8_t)(part - r->form->parts);
}

static void read_literal(Reading *r) {
    Str text = str_take_until(&r->text, '`');
    if (!text.length || str_is(text, " ")) {
        if (text.length)
            add_piece(r, PIECE_SPACE)->follows_space = true;
        r->wants_space = false;
        r->follows_punctuation = !text.length;
        return;
    }
    const char *unspaced = r->follows_punctuation ? ">)}]," : "<>(){}[],";
    Piece *piece = add_piece(r, PIECE_LITERAL);
    piece->text = text;
    piece->follows_space = r->wants_space && (text.length > 1 || !strchr(unspaced, *text.data));
    r->wants_space = text.length > 1 || !strchr("<({[", *text.data);
    r->follows_punctuation = !is_word_start(*text.data);
}

static const Directive *find_directive(const Directive *list, Str name) {
    for (; list && list->name; list++)
        if (str_is(name, list->name))
            return list;
    return NULL;
}

static void read_directive(Reading *r) {
    Str name = str_take_until(&r->text, '>');
    Piece *piece = add_spaced_piece(r, PIECE_DIRECTIVE);
    piece->directive = find_directive(r->form->dialect->directives, name);
    if (!piece->directive && !(piece->directive = find_directive(shared_directives, name)))
        malformed(r);
    piece->names = NEW_ARRAY(&r->ctx->arena, const char *, MAX_PARTS + 1);
    expect(r, "(");
    for (uint32_t i = 0; !take(r, ")"); i++, take(r, ",")) {
        uint8_t part = read_part(r);
        piece->names[i] = r->form->parts[part].name->bytes;
        if (!i)
            piece->part = part;
    }
}

static void read_pieces(Reading *r);

static void read_group(Reading *r) {
    uint32_t outer = r->group;
    uint32_t open = r->group = r->pieces.count;
    add_piece(r, PIECE_GROUP);
    read_pieces(r);
    if (take(r, ":")) {
        add_piece(r, PIECE_JUMP);
        r->pieces.items[open].jump = (uint8_t)r->pieces.count;
        open = r->pieces.count - 1;
        expect(r, "(");
        read_pieces(r);
    }
    r->pieces.items[open].jump = (uint8_t)r->pieces.count;
    expect(r, "?");
    r->group = outer;
}

static void read_applied(Reading *r, PieceKind kind) {
    Piece *piece = add_spaced_piece(r, kind);
    piece->part = read_part(r);
    if (take(r, ","))
        piece->other_part = read_part(r);
    expect(r, ")");
}

// Up to the end of the text or of the group.
static void read_pieces(Reading *r) {
    while (!take(r, ")") && r->text.length) {
        if (take(r, "`")) {
            read_literal(r);
        } else if (take(r, "(")) {
            read_group(r);
        } else if (take(r, "^")) {
            r->pieces.items[r->group].part = vec_last(&r->pieces).part;
        } else if (take(r, "attr-dict")) {
            add_piece(r, take(r, "-with-keyword") ? PIECE_KEYWORD_DICTIONARY : PIECE_DICTIONARY);
            r->follows_punctuation = false;
        } else if (take(r, "custom<")) {
            read_directive(r);
        } else if (take(r, "type(")) {
            read_applied(r, PIECE_TYPE);
        } else if (take(r, "qualified(")) {
            read_applied(r, PIECE_QUALIFIED);
        } else if (take(r, "functional-type(")) {
            read_applied(r, PIECE_FUNCTIONAL_TYPE);
        } else {
            uint8_t part = read_part(r);
            const Part *named = &r->form->parts[part];
            // A unit that is a group's anchor is shown by the group's being there.
            bool is_silent = named->role == ROLE_ATTRIBUTE && named->kind == KIND_UNIT;
            (is_silent ? add_piece : add_spaced_piece)(r, PIECE_PART)->part = part;
        }
    }
}

void form_read_format(Context *ctx, Form *form) {
    Reading r = {ctx, form, str_from(form->row->format), .wants_space = true};
    read_pieces(&r);
    add_piece(&r, PIECE_END);
    form->pieces = r.pieces.items;
}
