// Splits LLVM text into tokens, and reports errors at them.
#include "support/digits.h"
#include "llvm/text/parser.h"

#include <stdio.h>

enum { MAX_WARNINGS = 20 };

// Letters, digits and "-$._".
static inline bool is_name_char(char c) {
    static const char rows[] = "................................"
                               "....x........xx.xxxxxxxxxx......"
                               ".xxxxxxxxxxxxxxxxxxxxxxxxxx....x"
                               ".xxxxxxxxxxxxxxxxxxxxxxxxxx....."
                               "................................"
                               "................................"
                               "................................"
                               "................................";
    return rows[(unsigned char)c] == 'x';
}

static Str unescape(Parser *p, Str text) {
    if (!memchr(text.data, '\\', text.length))
        return text;
    char *bytes = arena_alloc_raw(p->r.arena, text.length);
    size_t length = 0;
    for (size_t i = 0; i < text.length; i++) {
        const char *c = text.data + i;
        bytes[length++] = *c;
        if (*c == '\\' && i + 1 < text.length && c[1] == '\\') {
            i++;
        } else if (*c == '\\' && i + 2 < text.length && (hex_digit(c[1]) | hex_digit(c[2])) >= 0) {
            bytes[length - 1] = (char)(hex_digit(c[1]) * 16 + hex_digit(c[2]));
            i += 2;
        }
    }
    return (Str){bytes, length};
}

// These take the position of an opening mark, and return the one after the closing mark.
static const char *skip_string(Parser *p, const char *c) {
    const char *close = memchr(c + 1, '"', (size_t)(p->end - c - 1));
    if (!close)
        fail_at_offset(p->ctx, (size_t)(c - p->start), "this string has no closing quote");
    return close + 1;
}

static const char *skip_comment(Parser *p, const char *c) {
    if (*c == ';') {
        while (*c != '\n' && *c != '\r')
            c++;
        return c;
    }
    const char *close = memmem(c + 2, (size_t)(p->end - c - 2), "*/", 2);
    if (!close)
        fail_at_offset(p->ctx, (size_t)(c - p->start), "this comment has no closing '*/'");
    return close + 2;
}

static const char *lex_quoted(Parser *p, const char *c) {
    const char *after = skip_string(p, c);
    p->token.text = unescape(p, (Str){c + 1, (size_t)(after - c - 2)});
    return after;
}

// The newline at the end of the text stops these loops.
static inline const char *lex_digits(Token *token, const char *c) {
    const char *first = c;
    uint64_t number = 0;
    for (; is_digit(*c); c++)
        number = number * 10 + (uint64_t)(*c - '0');
    if (UNLIKELY(c - first > 19))
        str_take_number(&(Str){first, (size_t)(c - first)}, &number);
    token->number = number;
    return c;
}

static inline const char *skip_name(const char *c) {
    while (is_name_char(*c))
        c++;
    return c;
}

// What follows a sigil.
static inline const char *lex_name(Parser *p, const char *first, int kind) {
    Token *token = &p->token;
    const char *c;
    token->kind = kind;
    if (is_digit(*first)) {
        token->numbered = true;
        c = lex_digits(token, first);
    } else if (*first == '"') {
        return lex_quoted(p, first);
    } else {
        c = skip_name(first);
        if (UNLIKELY(c == first))
            ll_fail(p, token, "expected a name after '%c'", first[-1]);
    }
    token->text = (Str){first, (size_t)(c - first)};
    return c;
}

static const char *lex_metadata(Parser *p, const char *first) {
    if (is_digit(*first))
        return lex_name(p, first, TOKEN_METADATA);
    const char *c = first;
    while (is_name_char(*c) || *c == '\\')
        c++;
    p->token.kind = c == first ? '!' : TOKEN_METADATA;
    p->token.text = unescape(p, (Str){first, (size_t)(c - first)});
    return c;
}

// Ends a token that would be a label if a colon followed.
static inline const char *finish_bare(Token *token, const char *first, const char *c, int kind) {
    token->text = (Str){first, (size_t)(c - first)};
    token->kind = *c == ':' ? TOKEN_LABEL : kind;
    return c + (*c == ':');
}

static inline const char *lex_number(Token *token, const char *first) {
    const char *digits = first + !is_digit(*first);
    const char *c = lex_digits(token, digits);
    if (LIKELY(!is_name_char(*c) && c != digits)) {
        token->numbered = digits == first;
        return finish_bare(token, first, c, TOKEN_INTEGER);
    }
    c = skip_name(c);
    if (*c == '+' && ((c[-1] | 0x20) == 'e' || (c[-1] | 0x20) == 'p'))
        c = skip_name(c + 1);
    return finish_bare(token, first, c, TOKEN_FLOAT);
}

static const char *lex_other(Parser *p, const char *c) {
    Token *token = &p->token;
    switch (*c) {
    case '@':
        return lex_name(p, c + 1, TOKEN_GLOBAL);
    case '#':
        return lex_name(p, c + 1, TOKEN_HASH);
    case '^':
        return lex_name(p, c + 1, TOKEN_SUMMARY);
    case '!':
        return lex_metadata(p, c + 1);
    case '$':
        if (*skip_name(c) == ':')
            return finish_bare(token, c, skip_name(c), TOKEN_LABEL);
        return lex_name(p, c + 1, TOKEN_COMDAT);
    case '"':
        c = lex_quoted(p, c);
        token->kind = *c == ':' ? TOKEN_LABEL : TOKEN_STRING;
        return c + (*c == ':');
    case '.':
        return finish_bare(token, c, skip_name(c),
                           c[1] == '.' && c[2] == '.' ? TOKEN_ELLIPSIS : TOKEN_WORD);
    case '-':
    case '+':
        return lex_number(token, c);
    default:
        if (*c < ' ' || *c > '~')
            ll_fail(p, token, "unexpected byte 0x%02X outside a string", (unsigned char)*c);
        token->kind = (unsigned char)*c;
        return c + 1;
    }
}

void ll_next(Parser *p) {
    Token *token = &p->token;
    const char *c = p->cursor;
    p->previous_end = (uint32_t)(c - p->start);
    token->numbered = false;

    for (;;) {
        if (UNLIKELY(c == p->end)) {
            *token = (Token){.kind = TOKEN_END, .offset = p->previous_end, .text = STR("")};
            return;
        }
        if (LIKELY(*c > ' ' && *c != ';' && *c != '/'))
            break;
        if (*c == ' ' || *c == '\n' || *c == '\t' || *c == '\r')
            c++;
        else if (UNLIKELY(*c == ';' || (*c == '/' && c[1] == '*')))
            c = skip_comment(p, c);
        else
            break;
    }
    token->offset = (uint32_t)(c - p->start);
    if (((*c | 0x20) >= 'a' && (*c | 0x20) <= 'z') || *c == '_') {
        p->cursor = finish_bare(token, c, skip_name(c + 1), TOKEN_WORD);
    } else if (*c == ',' || *c == '=') {
        token->kind = (unsigned char)*c;
        p->cursor = c + 1;
    } else if (*c == '%') {
        p->cursor = lex_name(p, c + 1, TOKEN_LOCAL);
    } else {
        p->cursor = is_digit(*c) ? lex_number(token, c) : lex_other(p, c);
    }
}

void ll_seek(Parser *p, uint32_t offset) {
    p->cursor = p->start + offset;
    ll_next(p);
}

typedef signed char Bytes __attribute__((vector_size(16)));

// The first of the characters that matter to ll_skip_body, or the end.
static const char *find_mark(const char *c, const char *end) {
    for (; end - c >= (ptrdiff_t)sizeof(Bytes); c += sizeof(Bytes)) {
        Bytes v;
        memcpy(&v, c, sizeof v);
        Bytes marks = (v == '{') | (v == '}') | (v == '"') | (v == ';') | (v == '/') | (v == '@');
        uint64_t halves[2];
        memcpy(halves, &marks, sizeof halves);
        if (halves[0] | halves[1])
            return c +
                   (halves[0] ? __builtin_ctzll(halves[0]) : 64 + __builtin_ctzll(halves[1])) / 8;
    }
    while (c != end && !strchr("{}\";/@", *c))
        c++;
    return c;
}

void ll_skip_body(Parser *p) {
    Token open = p->token;
    const char *c = p->cursor;
    for (uint32_t depth = 1; depth;) {
        c = find_mark(c, p->end);
        if (c == p->end)
            ll_fail(p, &open, "this function's body has no closing '}'");
        if (*c == '"') {
            c = skip_string(p, c);
        } else if (*c == ';' || (*c == '/' && c[1] == '*')) {
            c = skip_comment(p, c);
        } else if (*c == '@' && str_starts_with((Str){c, (size_t)(p->end - c)}, "@llvm.")) {
            ll_seek(p, (uint32_t)(c - p->start));
            p->token.number = p->functions.count - 1;
            vec_push(p->r.arena, &p->intrinsic_uses, p->token);
            c = p->cursor;
        } else {
            depth += (uint32_t)((*c == '{') - (*c == '}'));
            c++;
        }
    }
    ll_seek(p, (uint32_t)(c - p->start));
}

void ll_skip_parentheses(Parser *p) {
    Token open = p->token;
    uint32_t depth = 0;
    do {
        if (p->token.kind == TOKEN_END)
            ll_fail(p, &open, "this '(' has no closing ')'");
        depth += (uint32_t)((p->token.kind == '(') - (p->token.kind == ')'));
        ll_next(p);
    } while (depth);
}

bool ll_starts_line(const Parser *p) {
    Str gap = {p->start + p->previous_end, p->token.offset - p->previous_end};
    return str_contains(gap, "\n") || str_contains(gap, "\r");
}

// ---- Words

static void add_word(Parser *p, Str word, WordClass class, uint64_t number) {
    MapValue *slot = strmap_slot(p->r.arena, &p->words, word);
    if (!slot->number)
        slot->number = number << 8 | class;
}

static void add_words(Parser *p) {
    for (uint32_t code = 0; code < OPCODE_COUNT; code++)
        if (op_infos[code].llvm_name && code != OP_SPIRV && code != OP_EXTENDED)
            add_word(p, str_from(op_infos[code].llvm_name), WORD_OPCODE, code);
    for (uint32_t kind = 0; kind <= TYPE_LAST_LLVM_KIND; kind++)
        if (type_keyword(kind))
            add_word(p, str_from(type_keyword(kind)), WORD_TYPE, kind);
    add_word(p, STR("target"), WORD_TYPE, TYPE_TARGET);
    add_word(p, STR("x86_mmx"), WORD_TYPE, TYPE_VECTOR);
    for (uint32_t code = 1; code < ATTRIBUTE_LIMIT; code++)
        add_word(p, str_from(attribute_infos[code].keyword), WORD_ATTRIBUTE, code);
    for (NameCursor flag = names_of(NAMES_FLAG); names_next(&flag);)
        add_word(p, flag.name, WORD_FLAG, flag.number);
    add_word(p, STR("nusw"), WORD_FLAG, FLAG_NSW);
    add_word(p, STR("elementwise"), WORD_FLAG, 0); // one atomic on the whole vector serves too
    for (NameCursor convention = names_of(NAMES_CONVENTION); names_next(&convention);)
        add_word(p, convention.name, WORD_CONVENTION, convention.number);
    for (uint32_t linkage = 0; linkage < LINKAGE_COUNT; linkage++)
        add_word(p, str_from(linkage_names[linkage]), WORD_LINKAGE, linkage);
    // What can follow attributes, and so is not an unknown one.
    Str reserved = STR("true false null none undef poison zeroinitializer c splat asm blockaddress "
                       "dso_local_equivalent no_cfi ptrauth addrspace section partition comdat gc "
                       "prefix prologue personality prefalign to phi tail musttail notail define "
                       "declare attributes module source_filename uselistorder uselistorder_bb");
    while (reserved.length)
        add_word(p, str_take_until(&reserved, ' '), WORD_RESERVED, 0);
}

Word ll_word(const Parser *p) {
    uint64_t entry = p->token.kind == TOKEN_WORD ? strmap_get(&p->words, p->token.text).number : 0;
    return (Word){(WordClass)(entry & 0xFF), (uint32_t)(entry >> 8)};
}

void ll_start(Parser *p, Str text) {
    if (!str_ends_with(text, "\n")) {
        char *copy = arena_alloc_raw(p->r.arena, text.length + 1);
        copy_bytes(copy, text.data, text.length);
        copy[text.length] = '\n';
        text = (Str){copy, text.length + 1};
    }
    p->start = text.data;
    p->end = text.data + text.length;
    add_words(p);
    ll_seek(p, str_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0);
}

// ---- Errors, and single tokens

void ll_fail(Parser *p, const Token *at, const char *format, ...) {
    char message[MESSAGE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fail_at_offset(p->ctx, at->offset, "%s", message);
}

void ll_expected(Parser *p, const char *what) {
    if (p->token.kind == TOKEN_END)
        ll_fail(p, &p->token, "expected %s, but the input ends here", what);
    const char *first = p->start + p->token.offset;
    Str found = {first, MIN((size_t)(p->cursor - first), (size_t)40)};
    found = str_take_until(&found, '\n');
    ll_fail(p, &p->token, "expected %s, but found '%.*s'", what, STR_ARG(found));
}

void ll_expected_char(Parser *p, int kind) {
    ll_expected(p, (char[]){'\'', (char)kind, '\'', '\0'});
}

void ll_warn_unknown(Parser *p, const char *what) {
    MapValue *seen = strmap_slot(p->r.arena, &p->debug_words, p->token.text);
    if (seen->number || p->warnings == MAX_WARNINGS)
        return;
    seen->number = UINT64_MAX;
    p->warnings++;
    Place place = place_in_text(p->ctx->source.name, p->ctx->source.text, p->token.offset);
    host_report(p->ctx->host, SEVERITY_WARNING, &place, "ignoring the unknown %s '%.*s'", what,
                STR_ARG(p->token.text));
}

void ll_expect_word(Parser *p, const char *word) {
    if (!ll_accept_word(p, word))
        ll_expected(p, arena_format(p->r.arena, "'%s'", word).data);
}

uint64_t ll_signed(Parser *p) {
    if (p->token.kind != TOKEN_INTEGER)
        ll_expected(p, "an integer");
    uint64_t number = p->token.text.data[0] == '-' ? 0 - p->token.number : p->token.number;
    ll_next(p);
    return number;
}

uint64_t ll_unsigned(Parser *p) {
    if (p->token.kind != TOKEN_INTEGER || !p->token.numbered)
        ll_expected(p, "an unsigned integer");
    return ll_signed(p);
}

Str ll_string(Parser *p) {
    Str text = p->token.text;
    if (!ll_accept(p, TOKEN_STRING))
        ll_expected(p, "a string");
    return text;
}

bool ll_accept_name(Parser *p, Names family, uint64_t *number) {
    return p->token.kind == TOKEN_WORD && names_find(family, p->token.text, number) &&
           ll_accept(p, TOKEN_WORD);
}

uint64_t ll_name(Parser *p, Names family, const char *what) {
    uint64_t number;
    if (!ll_accept_name(p, family, &number))
        ll_expected(p, what);
    return number;
}

void ll_descend(Parser *p) {
    if (++p->depth > LIMIT_NESTING)
        ll_fail(p, &p->token, "this is nested deeper than Spry's limit of %d levels",
                LIMIT_NESTING);
}

// ---- Names of the top level

static Definition *find_or_add(Parser *p, Namespace *space, const Token *name, bool is_use) {
    Arena *arena = p->r.arena;
    MapValue *slot = name->numbered ? map_slot(arena, &space->numbered, name->number)
                                    : strmap_slot(arena, &space->named, name->text);
    if (LIKELY(slot->pointer))
        return slot->pointer;
    Definition *definition = slot->pointer = NEW(arena, Definition);
    definition->first_use = *name;
    if (is_use)
        vec_push(arena, &space->used_early, definition);
    return definition;
}

Definition *ll_lookup(Parser *p, Namespace *space, const Token *name) {
    return find_or_add(p, space, name, true);
}

Definition *ll_define(Parser *p, Namespace *space, const Token *name) {
    Definition *definition = find_or_add(p, space, name, false);
    if (definition->defined)
        ll_fail(p, name, "'%c%.*s' is defined twice", NAME_ARG(p, name));
    definition->defined = true;
    return definition;
}
