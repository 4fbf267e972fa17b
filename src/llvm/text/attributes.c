// Parses the attributes of functions, calls and parameters, and calling conventions.
#include "llvm/text/parser.h"

#include "ir/names.h"

static bool accept_label(Parser *p, const char *name) {
    return p->token.kind == TOKEN_LABEL && str_is(p->token.text, name) && ll_accept(p, TOKEN_LABEL);
}

static uint64_t parse_memory(Parser *p) {
    uint64_t effects = 0;
    do {
        Token label = p->token;
        bool has_label = ll_accept(p, TOKEN_LABEL);
        uint64_t access = ll_name(p, NAMES_ACCESS, "'none', 'read', 'write' or 'readwrite'");
        uint64_t kind;
        if (!has_label)
            effects = access * MEMORY_READ_ALL;
        else if (names_find(NAMES_MEMORY, label.text, &kind))
            effects = (effects & ~((uint64_t)3 << 2 * kind)) | access << 2 * kind;
        else if (str_is(label.text, "target_mem"))
            effects = (effects & 0xFF) | (access * MEMORY_READ_ALL & ~(uint64_t)0xFF);
        else // a kind that a later LLVM has split from the other memory
            effects |= access << 2 * MEMORY_OTHER;
    } while (ll_accept(p, ','));
    return effects;
}

static uint64_t parse_captures(Parser *p) {
    uint64_t ways[2] = {0}; // other than by the result, and by it
    bool by_result = false;
    do {
        by_result |= accept_label(p, "ret");
        ways[by_result] |= ll_name(p, NAMES_CAPTURE, "a part of a pointer, such as 'address'");
    } while (ll_accept(p, ','));
    return ways[0] << 4 | ways[by_result];
}

static uint64_t parse_denormals(Parser *p) {
    uint64_t modes = 0;
    do {
        bool of_float = accept_label(p, "float");
        uint64_t mode = ll_name(p, NAMES_DENORMAL, "a denormal mode");
        mode |= (ll_accept(p, '|') ? ll_name(p, NAMES_DENORMAL, "a denormal mode") : mode) << 2;
        modes = (of_float ? modes & 0xF : mode) | mode << 4;
    } while (ll_accept(p, ','));
    return modes;
}

static uint64_t parse_alloc_kind(Parser *p) {
    uint64_t kinds = 0;
    uint64_t kind;
    for (Str list = ll_string(p); list.length;)
        if (names_find(NAMES_ALLOC_KIND, str_take_until(&list, ','), &kind))
            kinds |= kind;
    return kinds;
}

// Inside the parentheses.
static uint64_t parse_number(Parser *p, AttributeSyntax syntax) {
    uint64_t number = 0;
    switch (syntax) {
    case SYNTAX_UNWIND_TABLE:
        return ll_name(p, NAMES_UNWIND_TABLE, "'sync' or 'async'");
    case SYNTAX_ALLOC_SIZE:
    case SYNTAX_VSCALE:
        number = ll_unsigned(p);
        if (ll_accept(p, ','))
            return number << 32 | (uint32_t)ll_unsigned(p);
        return number << 32 | (syntax == SYNTAX_VSCALE ? (uint32_t)number : UINT32_MAX);
    case SYNTAX_ALLOC_KIND:
        return parse_alloc_kind(p);
    case SYNTAX_MEMORY:
        return parse_memory(p);
    case SYNTAX_CAPTURES:
        return parse_captures(p);
    case SYNTAX_DENORMALS:
        return parse_denormals(p);
    case SYNTAX_FLOAT_CLASS:
        while (p->token.kind == TOKEN_WORD)
            number |= ll_name(p, NAMES_FLOAT_CLASS, "a class of floats, such as 'nan'");
        return number ? number : ll_unsigned(p);
    default:
        return ll_unsigned(p);
    }
}

static void push_bounds(Parser *p, Type *type) {
    vec_push(p->r.arena, &p->attr_stack, ll_integer(p, type));
    ll_expect(p, ',');
    vec_push(p->r.arena, &p->attr_stack, ll_integer(p, type));
}

static Attr *parse_ranges(Parser *p, AttributeSyntax syntax) {
    uint32_t base = p->attr_stack.count;
    if (syntax == SYNTAX_RANGE) {
        push_bounds(p, ll_type(p));
    } else {
        do {
            ll_expect(p, '(');
            push_bounds(p, p->ctx->i64);
            ll_expect(p, ')');
        } while (ll_accept(p, ','));
    }
    uint32_t count = p->attr_stack.count - base;
    p->attr_stack.count = base;
    return attr_array(p->ctx, count, p->attr_stack.items + base);
}

static void parse_keyword(Parser *p, AttributeCode code, Type *pointee) {
    AttributeSet *set = &p->r.attributes;
    AttributeSyntax syntax = attribute_infos[code].syntax;
    ll_next(p);
    if (syntax == SYNTAX_NONE) {
        attribute_set_add(set, code, NULL);
    } else if (ll_accept(p, '(')) {
        if (syntax == SYNTAX_TYPE)
            attribute_set_add(set, code, attr_type(p->ctx, ll_type(p)));
        else if (syntax == SYNTAX_RANGE || syntax == SYNTAX_RANGES)
            attribute_set_add(set, code, parse_ranges(p, syntax));
        else
            attribute_set_add_number(set, code, parse_number(p, syntax));
        ll_expect(p, ')');
    } else if (ll_accept(p, '=') || syntax == SYNTAX_ALIGN) {
        if (p->token.kind == TOKEN_INTEGER && !is_power_of_two(p->token.number))
            ll_fail(p, &p->token, "an alignment must be a power of two");
        attribute_set_add_number(set, code, ll_unsigned(p));
    } else if (syntax == SYNTAX_UNWIND_TABLE || syntax == SYNTAX_EXTENT) {
        attribute_set_add(set, code, NULL);
    } else if (syntax == SYNTAX_TYPE && pointee) {
        attribute_set_add(set, code, attr_type(p->ctx, pointee));
    } else {
        ll_expected_char(p, '(');
    }
}

static bool is_unknown(const Parser *p, Word word) {
    Str text = p->token.text;
    bool is_number = text.length > 2 && text.data[1] == '0' && text.data[2] == 'x';
    return word.class == WORD_UNKNOWN && !is_number && !ll_at_type(p);
}

// Whether so many insertions, deletions, replacements or swaps turn one word into the other.
static bool is_within_edits(Str a, Str b, uint32_t edits) {
    while (a.length && b.length && (*a.data | 0x20) == (*b.data | 0x20)) {
        a = (Str){a.data + 1, a.length - 1};
        b = (Str){b.data + 1, b.length - 1};
    }
    if (!a.length || !b.length)
        return a.length + b.length <= edits;
    if (!edits || MAX(a.length, b.length) - MIN(a.length, b.length) > edits)
        return false;
    Str a_rest = {a.data + 1, a.length - 1}, b_rest = {b.data + 1, b.length - 1};
    if (a_rest.length && b_rest.length && a.data[0] == b.data[1] && a.data[1] == b.data[0] &&
        is_within_edits((Str){a.data + 2, a.length - 2}, (Str){b.data + 2, b.length - 2},
                        edits - 1))
        return true;
    return is_within_edits(a_rest, b_rest, edits - 1) || is_within_edits(a_rest, b, edits - 1) ||
           is_within_edits(a, b_rest, edits - 1);
}

static void refuse_if_near(Parser *p, Str known, uint32_t edits) {
    if (is_within_edits(p->token.text, known, edits))
        ll_fail(p, &p->token, "unknown attribute '%.*s'" NOTE "did you mean '%.*s'?",
                STR_ARG(p->token.text), STR_ARG(known));
}

// A misspelt calling convention or linkage stands where an attribute may, so it arrives here too.
static void refuse_near_miss(Parser *p) {
    uint32_t most_edits = p->token.text.length < 6 ? 1 : 2;
    for (uint32_t edits = 1; edits <= most_edits; edits++) {
        for (uint32_t code = 1; code < ATTRIBUTE_LIMIT; code++)
            refuse_if_near(p, str_from(attribute_infos[code].keyword), edits);
        for (NameCursor convention = names_of(NAMES_CONVENTION); names_next(&convention);)
            refuse_if_near(p, convention.name, edits);
        for (uint32_t linkage = 0; linkage < LINKAGE_COUNT; linkage++)
            refuse_if_near(p, str_from(linkage_names[linkage]), edits);
    }
}

static void skip_unknown(Parser *p) {
    Token name = p->token;
    // LLVM 23 has these, which ask nothing of a back end.
    if (!ll_is_word(p, "nooutline") && !ll_is_word(p, "flatten") && !ll_is_word(p, "noipa")) {
        if (!strmap_slot(p->r.arena, &p->unknown_attributes, name.text)->number++)
            refuse_near_miss(p);
        ll_warn_unknown(p, "attribute");
    }
    ll_next(p);
    if (p->token.kind == '(') {
        uint32_t open = p->token.offset;
        ll_next(p);
        if (ll_at_type(p))
            ll_fail(p, &name, "the attribute '%.*s' is unknown, and " TYPED_ATTRIBUTE_MATTERS,
                    STR_ARG(name.text));
        ll_seek(p, open);
        ll_skip_parentheses(p);
    } else if (ll_accept(p, '=')) {
        ll_next(p);
    }
}

// Adds an attribute to the reader's set, and says whether there was one.
static bool accept_attribute(Parser *p, Type *pointee, bool may_start_line) {
    if (p->token.kind == TOKEN_STRING) {
        Str name = ll_string(p);
        attribute_set_add_string(&p->r.attributes, name,
                                 ll_accept(p, '=') ? ll_string(p) : STR(""));
        return true;
    }
    if (p->token.kind != TOKEN_WORD)
        return false;
    Word word = ll_word(p);
    if (word.class == WORD_ATTRIBUTE)
        parse_keyword(p, word.number, pointee);
    else if (is_unknown(p, word) && (may_start_line || !ll_starts_line(p)))
        skip_unknown(p);
    else
        return false;
    return true;
}

Attr *ll_param_attributes(Parser *p, Type *pointee) {
    p->r.attributes.of_function = false;
    while (accept_attribute(p, pointee, true))
        continue;
    return attribute_set_finish(&p->r.attributes);
}

// Null until the top level has been read. As in LLVM, a group that is not defined is empty.
static Attr *parse_group_use(Parser *p) {
    Attr *group = p->in_bodies ? ll_lookup(p, &p->groups, &p->token)->object : NULL;
    ll_next(p);
    return group;
}

Attr *ll_function_attributes(Parser *p, Symbol *function) {
    AttributeSet *set = &p->r.attributes;
    set->of_function = true;
    Attr *group = NULL; // most often it stands alone, and is the result
    for (;;) {
        if (p->token.kind == TOKEN_HASH && p->token.numbered) {
            reader_spend(ll_at(p, &p->token), group ? group->count : 0);
            attribute_set_add_all(set, group);
            group = parse_group_use(p);
        } else if (!accept_attribute(p, NULL, false)) {
            break;
        }
    }
    Attr *all = group;
    if (set->entries.count || set->denied_memory) {
        reader_spend(ll_at(p, &p->token), group ? group->count : 0);
        attribute_set_add_all(set, group);
        all = attribute_set_finish(set);
    }
    Attr *alignment = function ? dictionary_find(all, STR("align")) : NULL;
    if (!attr_is(alignment, ATTR_INTEGER))
        return all;
    reader_set_alignment(ll_at(p, &p->token), function->op, alignment->number);
    return all->count == 2 ? NULL : dictionary_with(p->ctx, all, STR("align"), NULL);
}

void ll_attribute_group(Parser *p) {
    if (p->token.kind != TOKEN_HASH || !p->token.numbered)
        ll_expected(p, "the number of a group, such as '#0'");
    Definition *group = ll_lookup(p, &p->groups, &p->token);
    ll_next(p);
    ll_expect(p, '=');
    ll_expect(p, '{');
    p->r.attributes.of_function = true;
    // A second definition adds to the first.
    reader_spend(ll_at(p, &p->token), group->object ? ((Attr *)group->object)->count : 0);
    attribute_set_add_all(&p->r.attributes, group->object);
    while (accept_attribute(p, NULL, true))
        continue;
    ll_expect(p, '}');
    group->object = attribute_set_finish(&p->r.attributes);
}

uint32_t ll_convention(Parser *p) {
    Word word = ll_word(p);
    if (word.class == WORD_CONVENTION) {
        ll_next(p);
        return word.number;
    }
    Token at = p->token;
    uint64_t number;
    if (at.kind != TOKEN_WORD || !str_take_prefix(&at.text, "cc"))
        return CONVENTION_C;
    ll_next(p);
    if (!str_take_number(&at.text, &number))
        number = ll_unsigned(p);
    if (number > MAX_CONVENTION)
        ll_fail(p, &at, "a calling convention's number must be at most %d", MAX_CONVENTION);
    return (uint32_t)number;
}
