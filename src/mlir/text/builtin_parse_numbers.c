// Reads integers and floats, alone and in dense arrays and dense elements.
#include "mlir/text/builtin_text.h"

#include "support/bigint.h"
#include "support/digits.h"

// The bytes that elements may take: a base, and so many more for each byte of the text.
enum { ELEMENT_BYTES_BASE = 4 << 20, ELEMENT_BYTES_PER_BYTE = 256 };

// Whether any bit from `position` up is set.
static bool has_bits_from(const uint64_t *words, uint32_t count, uint64_t position) {
    for (; position < (uint64_t)count * 64; position += 64)
        if (bigint_extract(words, count, position))
            return true;
    return false;
}

static void read_integer(Parser *p, const NumberToken *token, const Type *type, uint64_t *words,
                         uint32_t count) {
    uint32_t bits = type_number_bits(type);
    bool fits = bigint_parse(words, count, token->digits, token->is_hex ? 16 : 10) &&
                !has_bits_from(words, count, bits);
    if (fits && token->is_negative && has_bits_from(words, count, 0)) {
        bigint_negate(words, count);
        fits = !(type->flags & TYPE_IS_UNSIGNED) && bigint_bit(words, bits - 1);
        words[(bits - 1) / 64] &= low_bits_mask((bits - 1) % 64 + 1);
    } else if (fits && bits && (type->flags & TYPE_IS_SIGNED || type->kind == TYPE_INDEX)) {
        fits = !bigint_bit(words, bits - 1);
    }
    if (!fits)
        parser_fail_at(p, token->start, "the number does not fit its type");
}

// `words` has room for the type, and for two at least.
static void read_bits(Parser *p, const NumberToken *token, const Type *type, uint64_t *words,
                      uint32_t count) {
    double value;
    if (!type_is_mlir_float(type)) {
        if (token->is_float || !type_is_integer_or_index(type))
            parser_fail_at(p, token->start, "%s number needs %s type",
                           token->is_float ? "this" : "a",
                           token->is_float ? "a float" : "an integer, index or float");
        read_integer(p, token, type, words, count);
    } else if (token->is_hex && !token->is_negative) {
        read_integer(p, token, type, words, count);
    } else if (token->is_float && parse_double(&p->ctx->scratch, token->digits, &value)) {
        float_bits_from_double(type, token->is_negative ? -value : value, words);
    } else {
        parser_fail_at(p, token->start,
                       "a float needs a decimal point, or its bits in hexadecimal");
    }
}

static uint32_t words_for(const Type *type) {
    return MAX(bigint_word_count(type_number_bits(type)), 2);
}

Attr *parse_number_attr(Parser *p) {
    Context *ctx = p->ctx;
    NumberToken token = parse_number(p);
    Type *type = token.is_float ? ctx->f64 : ctx->i64;
    if (parser_take(p, ':'))
        type = parse_type(p);
    ArenaMark mark = arena_mark(&ctx->scratch);
    uint64_t few[2] = {0};
    uint32_t count = words_for(type);
    uint64_t *words = count > COUNT_OF(few) ? NEW_ARRAY(&ctx->scratch, uint64_t, count) : few;
    read_bits(p, &token, type, words, count);
    Attr *number = attr_from_bits(ctx, type, count, words);
    arena_rewind(&ctx->scratch, mark);
    return number;
}

// ---- Lists of elements, which grow in the scratch arena

typedef struct Elements {
    const Type *type;
    uint32_t size;   // of one; 0 for strings, which are kept as attributes
    uint64_t *words; // room for one number
    Text bytes;
    size_t count;
} Elements;

static Elements start_elements(Parser *p, const Type *type) {
    Arena *scratch = &p->ctx->scratch;
    uint32_t count = words_for(type->kind == TYPE_COMPLEX ? type->element : type);
    return (Elements){
        type, dense_element_size(type), NEW_ARRAY(scratch, uint64_t, count), {.arena = scratch}, 0};
}

static void parse_scalar(Parser *p, Elements *list, const Type *type, uint32_t size) {
    if (list->bytes.length > ELEMENT_BYTES_BASE + ELEMENT_BYTES_PER_BYTE * p->text.length)
        parser_fail(p, "the elements take too much memory for a text of this size");
    uint32_t count = words_for(type);
    memset(list->words, 0, count * sizeof(uint64_t));
    if (type_is_bool(type) && parser_take_keyword(p, "true")) {
        list->words[0] = 1;
    } else if (!type_is_bool(type) || !parser_take_keyword(p, "false")) {
        NumberToken token = parse_number(p);
        read_bits(p, &token, type, list->words, count);
    }
    memcpy(text_extend(&list->bytes, size), list->words, size);
}

static void parse_element(Parser *p, Elements *list) {
    list->count++;
    if (!list->size) {
        Attr *string = attr_string(p->ctx, parse_string(p));
        memcpy(text_extend(&list->bytes, sizeof(Attr *)), (const void *)&string, sizeof(Attr *));
    } else if (list->type->kind == TYPE_COMPLEX) {
        parser_expect(p, '(');
        parse_scalar(p, list, list->type->element, list->size / 2);
        parser_expect(p, ',');
        parse_scalar(p, list, list->type->element, list->size / 2);
        parser_expect(p, ')');
    } else {
        parse_scalar(p, list, list->type, list->size);
    }
}

Attr *parse_dense_array(Parser *p) {
    parser_expect(p, '<');
    const char *start = p->cursor;
    Type *type = parse_type(p);
    uint32_t bits = type->kind == TYPE_INDEX ? 0 : type_number_bits(type);
    if (!bits || (bits % 8 && bits != 1))
        parser_fail_at(p, start, "an array holds i1, or integers or floats of whole bytes");
    ArenaMark mark = arena_mark(&p->ctx->scratch);
    Elements list = start_elements(p, type);
    for (char separator = ':'; parser_take(p, separator); separator = ',')
        parse_element(p, &list);
    parser_expect(p, '>');
    Attr *array = attr_dense_array(p->ctx, type, list.count, list.bytes.data);
    arena_rewind(&p->ctx->scratch, mark);
    return array;
}

static void parse_rows(Parser *p, Elements *list, const Shaped *shaped, uint32_t dim) {
    if (dim == shaped->rank) {
        parse_element(p, list);
        return;
    }
    const char *start = p->cursor;
    int64_t count = 0;
    parser_enter(p);
    parser_expect(p, '[');
    FOR_EACH_ITEM(p, ']') {
        parse_rows(p, list, shaped, dim + 1);
        count++;
    }
    parser_leave(p);
    if (count != shaped->sizes[dim])
        parser_fail_at(p, start, "this list has %jd items, but its type has %jd", (intmax_t)count,
                       (intmax_t)shaped->sizes[dim]);
}

Str parse_hex_string(Parser *p) {
    Str digits = parse_string(p);
    bool is_hex = str_take_prefix(&digits, "0x") && digits.length % 2 == 0;
    size_t size = digits.length / 2;
    char *bytes = arena_alloc_raw(&p->ctx->scratch, size);
    for (size_t i = 0; is_hex && i < size; i++) {
        int high = hex_digit(digits.data[2 * i]), low = hex_digit(digits.data[2 * i + 1]);
        is_hex = high >= 0 && low >= 0;
        bytes[i] = (char)(high * 16 + low);
    }
    return is_hex ? (Str){size ? bytes : "", size} : (Str){0};
}

static Attr *parse_hex_elements(Parser *p, Type *type) {
    const char *start = p->cursor;
    Str bytes = parse_hex_string(p);
    Attr *dense = bytes.data ? attr_dense_from_raw(p->ctx, type, bytes) : NULL;
    if (!dense)
        parser_fail_at(p, start, "expected \"0x\" and the bytes of all the elements, or of one");
    return dense;
}

static Attr *parse_literal(Parser *p, Type *type) {
    Elements list = start_elements(p, type->element);
    Shaped shaped = type_as_shaped(type);
    if (list.size && parser_peek(p) == '"')
        return parse_hex_elements(p, type);
    if (parser_peek(p) == '[' && shaped.rank)
        parse_rows(p, &list, &shaped, 0);
    else if (parser_peek(p) != '>' || shaped_element_count(type))
        parse_element(p, &list);
    const void *elements = list.bytes.data;
    return list.size ? attr_dense(p->ctx, type, list.count, elements)
                     : attr_dense_from_items(p->ctx, type, list.count, elements);
}

// The type comes last, but says how to read the elements, so they are passed over at first.
Attr *parse_dense_literal(Parser *p, Type *type) {
    parser_expect(p, '<');
    ArenaMark mark = arena_mark(&p->ctx->scratch);
    Attr *dense = parse_literal(p, type);
    arena_rewind(&p->ctx->scratch, mark);
    parser_expect(p, '>');
    return dense;
}

Attr *parse_dense_elements(Parser *p) {
    const char *literal = p->cursor;
    if (parser_peek(p) != '<')
        parser_expected(p, "'<'");
    parse_balanced(p);
    parser_expect(p, ':');
    const char *start = p->cursor;
    Type *type = parse_type(p);
    if (dense_type_problem(type))
        parser_fail_at(p, start, "%s", dense_type_problem(type));
    const char *end = p->cursor;
    p->cursor = literal;
    Attr *dense = parse_dense_literal(p, type);
    p->cursor = end;
    return dense;
}
