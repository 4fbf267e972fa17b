// Operations of other dialects in their custom forms, which only their own dialects can read. Host
// code is full of them, so they are passed over by their brackets and lines, and kept as text.
#include "mlir/text/reader.h"

#include "mlir/text/builtin_text.h"

static bool starts_a_line(const Parser *p) {
    const char *at = p->cursor;
    while (at > p->text.data && (at[-1] == ' ' || at[-1] == '\t'))
        at--;
    return at > p->text.data && (at[-1] == '\n' || at[-1] == '\r');
}

static bool could_start_an_operation(const Parser *p) {
    Str word = parser_peek_word(p);
    if (word.length)
        return memchr(word.data, '.', word.length) || str_is(word, "module");
    if (parser_peek(p) == '{')
        return parser_peek_at(p, 1) == '-';
    return parser_peek(p) && strchr("%\"^#!", parser_peek(p));
}

void skip_operation(Parser *p, bool with_the_rest) {
    while (p->cursor != p->end && parser_peek(p) != '}' &&
           (with_the_rest || !(could_start_an_operation(p) && starts_a_line(p)))) {
        char next = parser_peek(p);
        if (next == '(' || next == '[' || next == '{')
            parse_balanced(p);
        else if (next == '"')
            parse_string(p);
        else
            parser_advance(p, MAX(parser_peek_word(p).length, 1));
    }
}

Op *unread_operation(Reader *r, Str name, const char *start) {
    Context *ctx = r->ctx;
    Str text = {start, (size_t)(r->p->cursor - start)};
    while (text.length && (unsigned char)text.data[text.length - 1] <= ' ')
        text.length--;
    Op *op = operation_create_as(ctx, OP_GENERIC, &(OperationState){.name = name});
    op_attach(ctx, op, attr_string(ctx, STR(UNREAD_TEXT)), attr_string(ctx, text));
    op_attach(ctx, op, attr_string(ctx, STR(UNREAD_NAME)), attr_string(ctx, r->unread));
    vec_push(r->arena, &r->unread_ops, op);
    return op;
}

// A word, or the inside of a string without escapes.
static Str take_resource_name(Str *text) {
    bool is_quoted = str_take_prefix(text, "\"");
    Str name = {text->data, 0};
    while (name.length < text->length && (is_quoted ? !strchr("\"\\\n", name.data[name.length])
                                                    : is_word_character(name.data[name.length])))
        name.length++;
    *text = (Str){text->data + name.length, text->length - name.length};
    return is_quoted && !str_take_prefix(text, "\"") ? STR("") : name;
}

// What the alias or resource at the start of `text` stands for, or null. It sets the length.
static Attr *alias_at(Parser *p, Str text, size_t *length) {
    Str rest = text;
    *length = 1;
    if (*text.data == 'd' && str_take_prefix(&rest, "dense_resource<")) {
        Str name = take_resource_name(&rest);
        if (!name.length || !str_take_prefix(&rest, ">"))
            return NULL;
        *length = text.length - rest.length;
        return parser_find_resource(p, name);
    }
    if (*text.data != '#' && *text.data != '!')
        return NULL;
    while (*length < text.length && is_word_character(text.data[*length]))
        ++*length;
    if (*length < text.length && text.data[*length] == '<')
        return NULL; // a dialect's name
    Str name = {text.data + 1, *length - 1};
    if (*text.data == '#')
        return strmap_get(&p->attr_aliases, name).pointer;
    Type *type = strmap_get(&p->type_aliases, name).pointer;
    return type ? attr_type(p->ctx, type) : NULL;
}

// The printer makes aliases of its own, so the text must not keep the old ones.
static Attr *split_at_aliases(Parser *p, Str text) {
    uint32_t base = p->attrs.count;
    size_t piece = 0;
    bool quoted = false;
    for (size_t at = 0, length = 1; at < text.length; at += length) {
        quoted = text.data[at] == '"' ? !quoted : quoted && text.data[at] != '\n';
        length = text.data[at] == '\\' ? 2 : 1;
        Attr *meaning =
            quoted ? NULL : alias_at(p, (Str){text.data + at, text.length - at}, &length);
        if (meaning) {
            parser_push_attr(p, attr_string(p->ctx, (Str){text.data + piece, at - piece}));
            parser_push_attr(p, meaning);
            piece = at + length;
        }
    }
    parser_push_attr(p, attr_string(p->ctx, (Str){text.data + piece, text.length - piece}));
    return parser_pop_array(p, base);
}

void link_unread_operations(Reader *r) {
    for (uint32_t i = 0; i < r->unread_ops.count; i++) {
        Attachment *text = r->unread_ops.items[i]->attachments;
        text->value = split_at_aliases(r->p, attr_str(text->value));
    }
}
