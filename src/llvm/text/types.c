// Parses types. Typed pointers become opaque here.
#include "llvm/text/parser.h"

// The width of a word such as i32, or of LLVM 23's b32; else 0.
static uint64_t integer_width(const Token *token) {
    Str rest = {token->text.data + 1, token->text.length - 1};
    uint64_t bits;
    if (token->text.data[0] != 'i' && token->text.data[0] != 'b')
        return 0;
    return str_take_number(&rest, &bits) && !rest.length ? bits + !bits * UINT64_MAX : 0;
}

bool ll_at_type(const Parser *p) {
    int kind = p->token.kind;
    if (kind == TOKEN_WORD)
        return integer_width(&p->token) || ll_word(p).class == WORD_TYPE;
    return kind == TOKEN_LOCAL || kind == '{' || kind == '[' || kind == '<';
}

uint64_t ll_address_space(Parser *p, uint64_t otherwise) {
    if (!ll_accept_word(p, "addrspace"))
        return otherwise;
    ll_expect(p, '(');
    Token at = p->token;
    const Layout *layout = &p->r.module->layout;
    uint64_t space;
    if (!ll_accept(p, TOKEN_STRING))
        space = ll_unsigned(p);
    else if (str_is(at.text, "A"))
        space = layout->alloca_space;
    else if (str_is(at.text, "G"))
        space = layout->global_space;
    else if (str_is(at.text, "P"))
        space = layout->program_space;
    else
        ll_fail(p, &at, "a named address space must be \"A\", \"G\" or \"P\"");
    ll_expect(p, ')');
    return reader_pointer_type(ll_at(p, &at), space)->number;
}

static Type *parse_member(Parser *p) {
    Token at = p->token;
    Type *type = ll_type(p);
    return reader_member_type(ll_at(p, &at), type);
}

// After the '{'. `named` gets the body, if it is not null.
static Type *parse_struct(Parser *p, bool packed, Type *named) {
    uint32_t base = p->type_stack.count;
    for (bool first = true; ll_more(p, '}', &first);) {
        Type *member = parse_member(p);
        vec_push(p->r.arena, &p->type_stack, member);
    }
    if (packed)
        ll_expect(p, '>');
    uint32_t count = p->type_stack.count - base;
    p->type_stack.count = base;
    if (!named)
        return type_struct(p->ctx, count, p->type_stack.items + base, packed);
    type_set_body(p->ctx, named, count, p->type_stack.items + base, packed);
    return named;
}

// After the '<'.
static Type *parse_vector(Parser *p) {
    Token at = p->token;
    bool scalable = ll_accept_word(p, "vscale");
    if (scalable)
        ll_expect_word(p, "x");
    uint64_t length = ll_unsigned(p);
    ll_expect_word(p, "x");
    Type *element = ll_type(p);
    ll_expect(p, '>');
    return reader_vector_type(ll_at(p, &at), element, length, scalable);
}

static Type *parse_array(Parser *p) {
    uint64_t length = ll_unsigned(p);
    ll_expect_word(p, "x");
    Type *element = parse_member(p);
    ll_expect(p, ']');
    return type_array(p->ctx, element, length);
}

static Type *parse_target(Parser *p) {
    ll_expect(p, '(');
    Str name = ll_string(p);
    uint32_t types = p->type_stack.count;
    uint32_t ints = p->int_stack.count;
    while (ll_accept(p, ',')) {
        if (p->token.kind == TOKEN_INTEGER || p->int_stack.count > ints) {
            if (p->token.number > UINT32_MAX)
                ll_expected(p, "an integer of 32 bits");
            vec_push(p->r.arena, &p->int_stack, (int32_t)ll_unsigned(p));
        } else {
            Type *parameter = ll_type(p);
            vec_push(p->r.arena, &p->type_stack, parameter);
        }
    }
    ll_expect(p, ')');
    Type *type = type_target(p->ctx, name, p->type_stack.count - types, p->type_stack.items + types,
                             p->int_stack.count - ints, p->int_stack.items + ints);
    p->type_stack.count = types;
    p->int_stack.count = ints;
    return type;
}

static Type *new_struct(Parser *p, const Token *name) {
    return reader_new_struct(&p->r, name->numbered ? STR("") : name->text);
}

static Type *parse_named(Parser *p) {
    Definition *definition = ll_lookup(p, &p->types, &p->token);
    if (!definition->object) {
        if (p->in_bodies)
            ll_fail(p, &p->token, "the type '%c%.*s' is not defined", NAME_ARG(p, &p->token));
        definition->object = new_struct(p, &p->token);
    }
    ll_next(p);
    // A definition may use structs that are defined after it.
    return p->in_type_definition ? definition->object
                                 : reader_merged_type(&p->r, definition->object);
}

static Type *parse_keyword(Parser *p) {
    if (ll_accept_word(p, "ptr"))
        return reader_pointer_type(&p->r, ll_address_space(p, 0));
    if (ll_accept_word(p, "i32"))
        return p->ctx->i32;
    uint64_t bits = integer_width(&p->token);
    if (bits) {
        Type *type = reader_integer_type(ll_at(p, &p->token), bits);
        p->r.has_byte_types |= p->token.text.data[0] == 'b';
        ll_next(p);
        return type;
    }
    Word word = ll_word(p);
    if (word.class != WORD_TYPE)
        ll_expected(p, "a type");
    ll_next(p);
    if (word.number == TYPE_VECTOR)
        return type_vector(p->ctx, p->ctx->i64, 1);
    return word.number == TYPE_TARGET ? parse_target(p) : type_simple(p->ctx, word.number);
}

static Type *parse_function(Parser *p, Type *result) {
    Token at = p->token;
    uint32_t base = p->type_stack.count;
    bool vararg = false;
    ll_next(p);
    for (bool first = true; ll_more(p, ')', &first);) {
        if (vararg)
            ll_expected(p, "no parameter after '...'");
        vararg = ll_accept(p, TOKEN_ELLIPSIS);
        if (!vararg) {
            Type *param = ll_type(p);
            vec_push(p->r.arena, &p->type_stack, param);
        }
    }
    uint32_t count = p->type_stack.count - base;
    p->type_stack.count = base;
    return reader_function_type(ll_at(p, &at), result, count, p->type_stack.items + base, vararg);
}

static Type *parse_typed_pointer(Parser *p, Type *pointee) {
    uint64_t space = ll_address_space(p, 0);
    ll_expect(p, '*');
    p->pointee = pointee;
    return reader_typed_pointer(&p->r, pointee, space);
}

static Type *parse_base(Parser *p) {
    if (p->token.kind == TOKEN_WORD)
        return parse_keyword(p);
    if (p->token.kind == TOKEN_LOCAL)
        return parse_named(p);
    if (ll_accept(p, '['))
        return parse_array(p);
    if (ll_accept(p, '{'))
        return parse_struct(p, false, NULL);
    if (!ll_accept(p, '<'))
        ll_expected(p, "a type");
    return ll_accept(p, '{') ? parse_struct(p, true, NULL) : parse_vector(p);
}

Type *ll_type(Parser *p) {
    ll_descend(p);
    Type *type = parse_base(p);
    p->pointee = NULL;
    for (;;) {
        if (p->token.kind == '(')
            type = parse_function(p, type);
        else if (p->token.kind == '*' || ll_is_word(p, "addrspace"))
            type = parse_typed_pointer(p, type);
        else
            break;
    }
    p->depth--;
    return type;
}

Type *ll_value_type(Parser *p) {
    uint32_t offset = p->token.offset;
    Type *type = ll_type(p);
    if (UNLIKELY(!reader_is_value_type(type)))
        fail_at_offset(p->ctx, offset, "a value cannot be of type '%s'", type_text(p->ctx, type));
    return type;
}

void ll_type_definition(Parser *p) {
    Token name = p->token;
    Definition *definition = ll_define(p, &p->types, &name);
    ll_next(p);
    ll_expect(p, '=');
    ll_expect_word(p, "type");
    uint32_t start = p->token.offset;
    bool packed = ll_accept(p, '<');
    if (p->token.kind == '{' || (!packed && ll_is_word(p, "opaque"))) {
        if (!definition->object)
            definition->object = new_struct(p, &name);
        if (!ll_accept(p, TOKEN_WORD) && ll_accept(p, '{'))
            parse_struct(p, packed, definition->object);
        return;
    }
    ll_seek(p, start);
    Type *alias = ll_type(p);
    if (definition->object)
        ll_fail(p, &name, "only a struct type can be used before its definition");
    definition->object = alias;
}
