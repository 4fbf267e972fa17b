// The enumerations of the dialects: their attributes, and their text.
#include "mlir/forms/syntax.h"

#define FOR_EACH_ENUM(cases, d)                                                                    \
    for (int32_t d = 0; dialects[d]; d++)                                                          \
        for (const Enum *cases = dialects[d]->enums; cases && cases->name; cases++)

const Enum *enum_find(Str name) {
    FOR_EACH_ENUM(cases, d)
    if (str_is(name, cases->name))
        return cases;
    return NULL;
}

const Enum *enum_of(const Attr *attr) {
    return attr_is(attr, ATTR_CASE) ? &dialects[attr->ints[0]]->enums[attr->ints[1]] : NULL;
}

static uint64_t integer_bits(const Enum *cases) {
    return cases->spelling[1] == '3' ? 32 : 64;
}

Attr *enum_attr(Context *ctx, const Enum *cases, uint64_t value) {
    if (enum_is_integer(cases))
        return const_int(ctx, type_integer(ctx, integer_bits(cases)), value);
    int32_t place[2] = {0};
    FOR_EACH_ENUM(listed, d)
    if (listed == cases) {
        place[0] = d;
        place[1] = (int32_t)(cases - dialects[d]->enums);
    }
    return attr_get(ctx, ATTR_CASE, NULL, value, PAYLOAD_INTS, 2, place);
}

Str enum_case_name(const Enum *cases, uint64_t value) {
    Str rest = str_from(cases->cases);
    for (; value && rest.length; value--)
        str_take_until(&rest, ' ');
    Str name = str_take_until(&rest, ' ');
    return str_is(name, "-") ? STR("") : name;
}

static uint64_t all_flags(const Enum *cases) {
    uint64_t bits = 1;
    for (const char *c = cases->cases; *c; c++)
        if (*c == ' ')
            bits = bits << 1 | 1;
    return bits;
}

bool enum_accepts(const Enum *cases, const Attr *attr) {
    if (!enum_is_integer(cases))
        return enum_of(attr) == cases;
    return attr->code == ATTR_INTEGER && type_is_signless(attr->type) &&
           attr->type->number == integer_bits(cases) && enum_case_name(cases, attr->number).length;
}

// ---- Text

static bool find_case(const Enum *cases, Str word, uint64_t *value) {
    *value = 0;
    for (Str rest = str_from(cases->cases); rest.length; ++*value)
        if (str_equal(str_take_until(&rest, ' '), word))
            return !str_is(word, "-");
    return false;
}

bool enum_case_is_next(const Parser *p, const Enum *cases) {
    return find_case(cases, parser_peek_word(p), &(uint64_t){0});
}

static uint64_t parse_one_case(Parser *p, const Enum *cases) {
    const char *where = p->cursor;
    Str word = parse_word_or_string(p);
    uint64_t value;
    if (find_case(cases, word, &value))
        return cases->separator ? (uint64_t)1 << value : value;
    if (cases->all && str_is(word, cases->all))
        return all_flags(cases);
    if (!cases->separator || !str_is(word, "none"))
        parser_fail_at(p, where, "expected one of: %s", cases->cases);
    return 0;
}

Attr *parse_enum_case(Parser *p, const Enum *cases) {
    uint64_t value = parse_one_case(p, cases);
    while (cases->separator && (parser_take(p, ',') || parser_take(p, '|')))
        value |= parse_one_case(p, cases);
    return enum_attr(p->ctx, cases, value);
}

void print_enum_case(Printer *p, const Enum *cases, uint64_t value) {
    if (!cases->separator) {
        text_put_str(&p->out, enum_case_name(cases, value));
    } else if (!value) {
        print_text(p, "none");
    } else if (cases->all && value == all_flags(cases)) {
        print_text(p, cases->all);
    } else {
        for (uint64_t bit = 0; value >> bit; bit++) {
            if (!(value >> bit & 1))
                continue;
            text_put_str(&p->out, enum_case_name(cases, bit));
            print_text(p, value >> bit >> 1 ? cases->separator : "");
        }
    }
}

Attr *parse_enum_attr(Parser *p) {
    p->cursor++;
    FOR_EACH_ENUM(cases, d) {
        if (enum_is_integer(cases) || !parser_take_text(p, cases->spelling))
            continue;
        Attr *attr = parse_enum_case(p, cases);
        parser_expect(p, '>');
        return attr;
    }
    p->cursor--;
    return NULL;
}

void print_enum_attr(Printer *p, const Attr *attr) {
    print_char(p, '#');
    print_text(p, enum_of(attr)->spelling);
    print_enum_case(p, enum_of(attr), attr->number);
    print_char(p, '>');
}
