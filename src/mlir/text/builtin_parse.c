// Reads the builtin dialect's types, attributes and locations.
#include "mlir/text/builtin_text.h"

#include "mlir/forms/form.h"

// `!dialect.name<...>` or `!dialect<...>`, and the same after `#`.
static Str parse_unknown_dialect(Parser *p, Str *dialect) {
    const char *start = p->cursor++;
    Str word = parser_peek_word(p), name = word;
    *dialect = str_take_until(&name, '.');
    bool has_body = parser_peek_at(p, word.length) == '<';
    if (!name.length && !has_body)
        parser_fail_at(p, start, "expected a dialect's name and '.' or '<' after '%c'", *start);
    if (p->rejects_unknown_dialects && !dialect_find(*dialect))
        parser_fail_at(p, start,
                       "the dialect '%.*s' is not registered" NOTE
                       "allow it with mlirContextSetAllowUnregisteredDialects",
                       STR_ARG(*dialect));
    parse_word(p);
    Str body = has_body ? parse_balanced(p) : STR("");
    if (name.length)
        return (Str){name.data, name.length + body.length};
    return (Str){body.data + 1, body.length - 2};
}

// ---- Types

static void push_types(Parser *p, char closer) {
    FOR_EACH_ITEM(p, closer) {
        Type *type = parse_type(p);
        vec_push(p->arena, &p->types, type);
    }
}

static Type **types_from(const Parser *p, uint32_t base) {
    return p->types.items ? p->types.items + base : NULL;
}

static Type *parse_signature(Parser *p) {
    uint32_t base = p->types.count;
    push_types(p, ')');
    uint32_t input_count = p->types.count - base;
    parser_expect_text(p, "->");
    if (parser_take(p, '(')) {
        push_types(p, ')');
    } else {
        Type *result = parse_type(p);
        vec_push(p->arena, &p->types, result);
    }
    Type *type = type_signature(p->ctx, input_count, p->types.count - base, types_from(p, base));
    p->types.count = base;
    return type;
}

static Type *parse_tuple(Parser *p) {
    uint32_t base = p->types.count;
    parser_expect(p, '<');
    push_types(p, '>');
    Type *type = type_tuple(p->ctx, p->types.count - base, types_from(p, base));
    p->types.count = base;
    return type;
}

static Type *parse_complex(Parser *p) {
    parser_expect(p, '<');
    const char *start = p->cursor;
    Type *element = parse_type(p);
    if (complex_problem(element))
        parser_fail_at(p, start, "%s", complex_problem(element));
    parser_expect(p, '>');
    return type_complex(p->ctx, element);
}

static bool size_is_next(const Parser *p, TypeKind kind) {
    return is_digit(parser_peek(p)) || parser_peek(p) == (kind == TYPE_VECTOR ? '[' : '?');
}

static int64_t parse_size(Parser *p, bool *is_scalable) {
    const char *start = p->cursor;
    *is_scalable = parser_take(p, '[');
    uint64_t size = (uint64_t)DYNAMIC_SIZE;
    if (!parser_take(p, '?') && (size = parse_dimension(p)) > INT64_MAX)
        parser_fail_at(p, start, "the size is out of range");
    if (*is_scalable)
        parser_expect(p, ']');
    parser_expect(p, 'x');
    return (int64_t)size;
}

// Most types have one size, which needs no memory.
typedef struct Sizes {
    VEC(int64_t) sizes;
    VEC(bool) scalable;
    int64_t first;
    bool first_is_scalable;
} Sizes;

static void parse_sizes(Parser *p, Shaped *shaped, Sizes *list) {
    if (!size_is_next(p, shaped->kind))
        return;
    list->first = parse_size(p, &list->first_is_scalable);
    shaped->rank = 1;
    shaped->sizes = &list->first;
    shaped->scalable = &list->first_is_scalable;
    while (size_is_next(p, shaped->kind)) {
        vec_extend_to(p->arena, &list->sizes, shaped->rank + 1);
        vec_extend_to(p->arena, &list->scalable, shaped->rank + 1);
        list->sizes.items[0] = list->first;
        list->scalable.items[0] = list->first_is_scalable;
        vec_last(&list->sizes) = parse_size(p, &vec_last(&list->scalable));
        shaped->rank++;
        shaped->sizes = list->sizes.items;
        shaped->scalable = list->scalable.items;
    }
}

static Type *parse_shaped(Parser *p, TypeKind kind, const char *start) {
    Shaped shaped = {.kind = kind};
    Sizes sizes = {0};
    parser_expect(p, '<');
    if (kind != TYPE_VECTOR && parser_take(p, '*')) {
        shaped.kind = kind == TYPE_TENSOR ? TYPE_UNRANKED_TENSOR : TYPE_UNRANKED_MEMREF;
        parser_expect(p, 'x');
    } else {
        parse_sizes(p, &shaped, &sizes);
    }
    shaped.element = parse_type(p);
    if (shaped.kind == TYPE_TENSOR && parser_take(p, ','))
        shaped.layout = parse_attr(p);
    while (kind == TYPE_MEMREF && !shaped.space && parser_take(p, ',')) {
        Attr *attr = parse_attr(p);
        bool is_layout = attr->code == ATTR_AFFINE_MAP || attr->code == ATTR_STRIDED;
        if (is_layout && shaped.kind == TYPE_MEMREF && !shaped.layout)
            shaped.layout = attr;
        else
            shaped.space = attr;
    }
    parser_expect(p, '>');
    const char *problem = shaped_problem(&shaped);
    if (problem)
        parser_fail_at(p, start, "%s", problem);
    return type_shaped(p->ctx, &shaped);
}

// Null unless the word is like i32, si8 or ui1.
static Type *integer_type_named(Parser *p, Str word) {
    uint8_t signedness = 0;
    if (str_take_prefix(&word, "s"))
        signedness = TYPE_IS_SIGNED;
    else if (str_take_prefix(&word, "u"))
        signedness = TYPE_IS_UNSIGNED;
    uint64_t bits;
    if (!str_take_prefix(&word, "i") || !str_take_number(&word, &bits) || word.length)
        return NULL;
    if (bits > MLIR_MAX_INTEGER_BITS)
        parser_fail(p, "an integer may have at most %d bits", MLIR_MAX_INTEGER_BITS);
    return type_signed_integer(p->ctx, bits, signedness);
}

// Null unless the word is a whole type.
static Type *type_named(Parser *p, Str word) {
    if (str_is(word, "f32"))
        return p->ctx->f32;
    if (str_is(word, "index"))
        return type_simple(p->ctx, TYPE_INDEX);
    if (str_is(word, "vector") || str_is(word, "memref"))
        return NULL;
    Type *integer = integer_type_named(p, word);
    for (TypeKind kind = TYPE_HALF; !integer && kind <= TYPE_TF32; kind++) {
        const char *keyword = builtin_type_keyword(kind);
        if (keyword && str_is(word, keyword))
            return type_simple(p->ctx, kind);
    }
    return integer;
}

// `what` is for the message if no type is next.
static Type *parse_type_or_fail(Parser *p, const char *what) {
    const char *start = p->cursor;
    Str word = parser_peek_word(p), dialect;
    Type *type = type_named(p, word);
    if (type) {
        parser_advance(p, word.length);
        return type;
    }
    if (parser_take_keyword(p, "vector"))
        return parse_shaped(p, TYPE_VECTOR, start);
    if (parser_take(p, '('))
        return parse_signature(p);
    if (parser_take_keyword(p, "tensor"))
        return parse_shaped(p, TYPE_TENSOR, start);
    if (parser_take_keyword(p, "memref"))
        return parse_shaped(p, TYPE_MEMREF, start);
    if (parser_take_keyword(p, "complex"))
        return parse_complex(p);
    if (parser_take_keyword(p, "tuple"))
        return parse_tuple(p);
    if (parser_peek(p) != '!')
        parser_expected(p, what);
    Str data = parse_unknown_dialect(p, &dialect);
    return type_opaque(p->ctx, dialect, data);
}

Type *parse_builtin_type(Parser *p) {
    return parse_type_or_fail(p, "a type");
}

// ---- Attributes

static Attr **attrs_from(const Parser *p, uint32_t base) {
    return p->attrs.items ? p->attrs.items + base : NULL;
}

static Attr *parse_array(Parser *p) {
    uint32_t base = p->attrs.count;
    FOR_EACH_ITEM(p, ']') {
        Attr *item = parse_attr(p);
        vec_push(p->arena, &p->attrs, item);
    }
    Attr *array = attr_array(p->ctx, p->attrs.count - base, attrs_from(p, base));
    p->attrs.count = base;
    return array;
}

static Attr *parse_symbol_ref(Parser *p) {
    uint32_t base = p->attrs.count;
    do {
        Attr *name = attr_string(p->ctx, parse_symbol_name(p));
        vec_push(p->arena, &p->attrs, name);
    } while (parser_take_text(p, "::"));
    Attr *reference = attr_symbol_ref(p->ctx, p->attrs.count - base, attrs_from(p, base));
    p->attrs.count = base;
    return reference;
}

static Attr *parse_distinct(Parser *p) {
    const char *start = p->cursor;
    parser_expect(p, '[');
    uint64_t number = parse_unsigned(p, UINT64_MAX);
    parser_expect(p, ']');
    parser_expect(p, '<');
    Attr *referenced = parser_peek(p) == '>' ? p->ctx->unit : parse_attr(p);
    parser_expect(p, '>');
    MapValue *slot = map_slot(p->arena, &p->distincts, number);
    if (!slot->pointer)
        slot->pointer = attr_distinct(p->ctx, referenced);
    Attr *distinct = slot->pointer;
    if (distinct->items[0] != referenced)
        parser_fail_at(p, start, "this distinct attribute referred to something else before");
    return distinct;
}

static int64_t parse_stride(Parser *p) {
    return parser_take(p, '?') ? DYNAMIC_SIZE : parse_signed(p);
}

static Attr *parse_strided(Parser *p) {
    VEC(int64_t) strides = {0};
    int64_t offset = 0;
    parser_expect(p, '<');
    parser_expect(p, '[');
    FOR_EACH_ITEM(p, ']')
    vec_push(p->arena, &strides, parse_stride(p));
    if (parser_take(p, ',')) {
        parser_expect_keyword(p, "offset");
        parser_expect(p, ':');
        offset = parse_stride(p);
    }
    parser_expect(p, '>');
    return attr_strided(p->ctx, offset, strides.count, strides.items);
}

static Attr *parse_location_attr(Parser *p) {
    parser_expect(p, '(');
    Attr *location = parse_location(p);
    parser_expect(p, ')');
    return location;
}

static Attr *parse_keyword_attr(Parser *p) {
    static const struct {
        const char *keyword;
        Attr *(*parse)(Parser *p);
    } keywords[] = {
        {"array", parse_dense_array},      {"dense", parse_dense_elements},
        {"distinct", parse_distinct},      {"loc", parse_location_attr},
        {"strided", parse_strided},        {"affine_map", parse_affine_map},
        {"affine_set", parse_integer_set}, {"dense_resource", parse_dense_resource},
    };
    Str word = parser_peek_word(p);
    Type *type = type_named(p, word);
    if (type) {
        parser_advance(p, word.length);
        return attr_type(p->ctx, type);
    }
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (parser_take_keyword(p, keywords[i].keyword))
            return keywords[i].parse(p);
    if (parser_take_keyword(p, "true") || parser_take_keyword(p, "false"))
        return attr_bool(p->ctx, str_is(word, "true"));
    if (parser_take_keyword(p, "unit"))
        return p->ctx->unit;
    if (str_is(word, "sparse"))
        parser_fail(p, "Spry does not read 'sparse' attributes");
    return attr_type(p->ctx, parse_type_or_fail(p, "an attribute"));
}

Attr *parse_builtin_attr(Parser *p) {
    char first = parser_peek(p);
    if (is_digit(first) || first == '-')
        return parse_number_attr(p);
    switch (first) {
    case '"': {
        Str text = parse_string(p);
        return parser_take(p, ':') ? attr_typed_string(p->ctx, text, parse_type(p))
                                   : attr_string(p->ctx, text);
    }
    case '#': {
        Str dialect, data = parse_unknown_dialect(p, &dialect);
        return attr_opaque(p->ctx, dialect, data, parser_take(p, ':') ? parse_type(p) : NULL);
    }
    case '[':
        parser_advance(p, 1);
        return parse_array(p);
    case '{':
        return parse_dictionary(p);
    case '@':
        return parse_symbol_ref(p);
    case '!':
        return attr_type(p->ctx, parse_type(p));
    default:
        return parse_keyword_attr(p);
    }
}

// ---- Locations

static uint32_t parse_position(Parser *p) {
    return (uint32_t)parse_unsigned(p, UINT32_MAX);
}

// What follows the file and its colon: `1`, `1:2`, `1:2 to :4` or `1:2 to 3:4`.
static Attr *parse_range(Parser *p, Attr *file) {
    FileRange range = {.file = file};
    range.line = range.end_line = parse_position(p);
    if (parser_take(p, ':'))
        range.column = range.end_column = parse_position(p);
    if (parser_take_keyword(p, "to")) {
        if (parser_peek(p) != ':')
            range.end_line = parse_position(p);
        parser_expect(p, ':');
        range.end_column = parse_position(p);
    }
    return location_range(p->ctx, range);
}

static Attr *parse_call_site(Parser *p) {
    parser_expect(p, '(');
    Attr *callee = parse_location(p);
    parser_expect_keyword(p, "at");
    Attr *caller = parse_location(p);
    parser_expect(p, ')');
    return location_call(p->ctx, callee, caller);
}

static Attr *parse_fused(Parser *p) {
    Attr *metadata = NULL;
    if (parser_take(p, '<')) {
        metadata = parse_attr(p);
        parser_expect(p, '>');
    }
    uint32_t base = p->attrs.count;
    parser_expect(p, '[');
    FOR_EACH_ITEM(p, ']') {
        Attr *part = parse_location(p);
        vec_push(p->arena, &p->attrs, part);
    }
    Attr *fused = location_fused(p->ctx, p->attrs.count - base, attrs_from(p, base), metadata);
    p->attrs.count = base;
    return fused;
}

Attr *parse_builtin_location(Parser *p) {
    if (parser_peek(p) == '"') {
        Attr *name = attr_string(p->ctx, parse_string(p));
        if (parser_take(p, ':'))
            return parse_range(p, name);
        return location_name(p->ctx, name, parser_peek(p) == '(' ? parse_location_attr(p) : NULL);
    }
    if (parser_take_keyword(p, "fused"))
        return parse_fused(p);
    if (parser_take_keyword(p, "callsite"))
        return parse_call_site(p);
    if (!parser_take_keyword(p, "unknown"))
        parser_expected(p, "a location");
    return location_unknown(p->ctx);
}
