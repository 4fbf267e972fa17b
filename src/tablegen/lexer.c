// Splits TableGen text into tokens, following `include` and obeying the preprocessor.
#include "tablegen/lexer.h"

static const char keywords[][11] = {
    "",       "assert",  "bit",    "bits", "class", "code",       "dag",    "def",     "defm",
    "defset", "deftype", "defvar", "dump", "else",  "false",      "field",  "foreach", "if",
    "in",     "include", "int",    "let",  "list",  "multiclass", "string", "then",    "true",
};

static bool is_letter(char c) {
    return ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_';
}

static unsigned digit_value(char c) {
    if (is_digit(c))
        return (unsigned)(c - '0');
    return (c | 32) >= 'a' && (c | 32) <= 'f' ? (unsigned)((c | 32) - 'a') + 10 : 16;
}

static const char *skip_word(const char *p) {
    while (is_letter(*p) || is_digit(*p))
        p++;
    return p;
}

static TdLocation location_of(const TdLexer *lexer, const char *p) {
    return lexer->file.source->start + (TdLocation)(p - lexer->file.source->text.data);
}

static const char *end_of_file(const TdLexer *lexer) {
    return lexer->file.source->text.data + lexer->file.source->text.length;
}

static void open_file(TdLexer *lexer, const TdSource *source) {
    Str text = source->text;
    str_take_prefix(&text, "\xEF\xBB\xBF");
    lexer->file = (TdOpenFile){source, text.data, lexer->macro_count, lexer->conditions.count};
    lexer->at_line_start = true;
}

void td_lexer_start(TdLexer *lexer, TdReader *reader, const TdSource *source) {
    *lexer = (TdLexer){.reader = reader};
    for (size_t i = 1; i < COUNT_OF(keywords); i++)
        td_symbol(reader, str_from(keywords[i]))->keyword = (uint8_t)i;
    open_file(lexer, source);
}

static const char *skip_block_comment(TdLexer *lexer, const char *start) {
    unsigned depth = 0;
    for (const char *p = start; p < end_of_file(lexer); p++) {
        if (p[0] == '/' && p[1] == '*') {
            depth++;
            p++;
        } else if (p[0] == '*' && p[1] == '/') {
            p++;
            if (--depth == 0)
                return p + 1;
        }
    }
    td_fail(lexer->reader, location_of(lexer, start), "this comment is never closed");
}

static void skip_blanks(TdLexer *lexer) {
    const char *p = lexer->file.cursor;
    for (;;) {
        lexer->at_line_start |= *p == '\n' || *p == '\r';
        if (*p == ' ' || (*p >= '\t' && *p <= '\r'))
            p++;
        else if (p[0] == '/' && p[1] == '/')
            p = end_of_line(p, end_of_file(lexer));
        else if (p[0] == '/' && p[1] == '*')
            p = skip_block_comment(lexer, p);
        else
            break;
    }
    lexer->file.cursor = p;
}

static bool is_skipping(const TdLexer *lexer) {
    if (!lexer->conditions.count)
        return false;
    TdCondition condition = vec_last(&lexer->conditions);
    return condition.is_in_skipped || condition.is_met == condition.is_in_else;
}

static TdSymbol *lex_macro_name(TdLexer *lexer) {
    const char *start = lexer->file.cursor + strspn(lexer->file.cursor, " \t");
    if (!is_letter(*start))
        td_fail(lexer->reader, location_of(lexer, start), "expected a macro's name");
    lexer->file.cursor = skip_word(start);
    return td_symbol(lexer->reader, (Str){start, (size_t)(lexer->file.cursor - start)});
}

static void close_branch(TdLexer *lexer, Str directive, TdLocation at) {
    if (lexer->conditions.count == lexer->file.condition_count)
        td_fail(lexer->reader, at, "#%.*s without #ifdef or #ifndef", STR_ARG(directive));
    if (str_is(directive, "endif"))
        lexer->conditions.count--;
    else if (vec_last(&lexer->conditions).is_in_else)
        td_fail(lexer->reader, at, "a second #else");
    else
        vec_last(&lexer->conditions).is_in_else = true;
}

// False if the '#' is the paste operator.
static bool lex_directive(TdLexer *lexer) {
    const char *start = lexer->file.cursor + 1;
    Str word = {start, (size_t)(skip_word(start) - start)};
    TdLocation at = location_of(lexer, start - 1);
    bool opens = str_is(word, "ifdef") || str_is(word, "ifndef");
    bool closes = str_is(word, "else") || str_is(word, "endif");
    if (!opens && !closes && !str_is(word, "define"))
        return false;
    lexer->file.cursor = start + word.length;
    if (closes) {
        close_branch(lexer, word, at);
        return true;
    }
    TdSymbol *macro = lex_macro_name(lexer);
    if (opens) {
        TdCondition condition = {at, macro->is_macro == str_is(word, "ifdef"), false,
                                 is_skipping(lexer)};
        vec_push(lexer->reader->arena, &lexer->conditions, condition);
    } else if (!is_skipping(lexer) && !macro->is_macro) {
        macro->is_macro = true;
        lexer->macro_count++;
    }
    return true;
}

// Moves to the next token. False at the end of all input.
static bool find_token(TdLexer *lexer) {
    for (;;) {
        skip_blanks(lexer);
        const char *p = lexer->file.cursor;
        if (p == end_of_file(lexer)) {
            if (lexer->conditions.count > lexer->file.condition_count)
                td_fail(lexer->reader, vec_last(&lexer->conditions).at, "this has no #endif");
            if (!lexer->includers.count)
                return false;
            lexer->file = vec_pop(&lexer->includers);
        } else if (*p == '#' && lexer->at_line_start && lex_directive(lexer)) {
            lexer->at_line_start = false;
        } else if (is_skipping(lexer)) {
            lexer->file.cursor = end_of_line(p, end_of_file(lexer));
        } else {
            lexer->at_line_start = false;
            return true;
        }
    }
}

static unsigned radix_at(const char *p) {
    if (p[0] == '0' && p[1] == 'x' && digit_value(p[2]) < 16)
        return 16;
    return p[0] == '0' && p[1] == 'b' && digit_value(p[2]) < 2 ? 2 : 10;
}

// A name may start with digits.
static bool starts_number(const char *p) {
    if (*p == '-' || *p == '+')
        return is_digit(p[1]);
    return is_digit(*p) && (radix_at(p) != 10 || !is_letter(p[strspn(p, "0123456789")]));
}

// A binary number is as many bits as it has digits.
static const char *lex_number(TdLexer *lexer, const char *p, TdToken *token) {
    TdReader *reader = lexer->reader;
    bool is_negative = *p == '-';
    p += !is_digit(*p);
    unsigned radix = radix_at(p);
    p += radix == 10 ? 0 : 2;
    const char *digits = p;
    uint64_t number = 0;
    for (; digit_value(*p) < radix; p++)
        if (__builtin_mul_overflow(number, radix, &number) ||
            __builtin_add_overflow(number, digit_value(*p), &number) ||
            (is_negative && number > (uint64_t)1 << 63))
            td_fail(reader, token->at, "this number does not fit 64 bits");
    token->kind = TD_TOKEN_NUMBER;
    token->value = td_integer(reader, (int64_t)(is_negative ? 0 - number : number));
    if (radix == 2 && !is_negative) {
        uint32_t base = reader->stack.count;
        for (const char *digit = p; digit > digits; digit--)
            td_push(reader, td_integer(reader, digit[-1] - '0'));
        token->value = td_pop_sequence(reader, TD_BITS, base);
    }
    return p;
}

static const char *lex_string(TdLexer *lexer, const char *p, TdToken *token) {
    static const char escapes[] = "\\'\"tn", meanings[] = "\\'\"\t\n";
    TdReader *reader = lexer->reader;
    ArenaMark mark = arena_mark(reader->scratch);
    Text text = {.arena = reader->scratch};
    for (p++;; p += 2) {
        size_t plain = strcspn(p, "\"\\\n\r");
        text_put_str(&text, (Str){p, plain});
        p += plain;
        if (*p == '"')
            break;
        if (*p != '\\')
            td_fail(reader, token->at, "this string is not closed on its line");
        const char *escape = p[1] ? strchr(escapes, p[1]) : NULL;
        if (!escape)
            td_fail(reader, location_of(lexer, p), "unknown escape in a string");
        text_put_char(&text, meanings[escape - escapes]);
    }
    token->kind = TD_TOKEN_STRING;
    token->value = td_string(reader, text_str(&text));
    arena_rewind(reader->scratch, mark);
    return p + 1;
}

static const char *lex_code(TdLexer *lexer, const char *p, TdToken *token) {
    const char *end = strstr(p + 2, "}]");
    if (!end)
        td_fail(lexer->reader, token->at, "this [{ is never closed");
    token->kind = TD_TOKEN_STRING;
    token->value = td_string(lexer->reader, (Str){p + 2, (size_t)(end - p - 2)});
    return end + 2;
}

static const char *lex_name(TdLexer *lexer, const char *p, TdToken *token, int kind) {
    const char *end = skip_word(p);
    TdSymbol *name = td_symbol(lexer->reader, (Str){p, (size_t)(end - p)});
    token->kind = kind == TD_TOKEN_NAME && name->keyword ? name->keyword : kind;
    token->value = &name->string;
    return end;
}

static const char *lex_at(TdLexer *lexer, const char *p, TdToken *token) {
    if (starts_number(p))
        return lex_number(lexer, p, token);
    if (is_letter(*p) || is_digit(*p))
        return lex_name(lexer, p, token, TD_TOKEN_NAME);
    if ((*p == '!' || *p == '$') && is_letter(p[1]))
        return lex_name(lexer, p + 1, token, *p == '!' ? TD_TOKEN_OPERATOR : TD_TOKEN_DAG_NAME);
    if (*p == '"')
        return lex_string(lexer, p, token);
    if (p[0] == '[' && p[1] == '{')
        return lex_code(lexer, p, token);
    if (p[0] == '.' && p[1] == '.' && p[2] == '.') {
        token->kind = TD_TOKEN_ELLIPSIS;
        return p + 3;
    }
    if (*p && strchr("-[]{}()<>:;,.=?#", *p)) {
        token->kind = (unsigned char)*p;
        return p + 1;
    }
    if (*p > ' ' && *p <= '~')
        td_fail(lexer->reader, token->at, "unexpected character '%c'", *p);
    td_fail(lexer->reader, token->at, "unexpected byte 0x%02X" NOTE "the file must be UTF-8 text",
            (unsigned char)*p);
}

static TdToken lex_token(TdLexer *lexer) {
    bool found = find_token(lexer);
    const char *start = lexer->file.cursor;
    TdToken token = {.kind = TD_TOKEN_END, .at = location_of(lexer, start)};
    if (found)
        lexer->file.cursor = lex_at(lexer, start, &token);
    token.spelling = (Str){start, (size_t)(lexer->file.cursor - start)};
    return token;
}

// A file may include itself behind a guard. It is a cycle if no macro has been defined since.
static void enter_include(TdLexer *lexer) {
    TdReader *reader = lexer->reader;
    TdToken name = lex_token(lexer);
    if (name.kind != TD_TOKEN_STRING)
        td_fail(reader, name.at, "expected a file's name in quotes after 'include'");
    const TdSource *source =
        td_open_include(reader, lexer->file.source, td_text(name.value), name.at);
    if (!source)
        return;
    vec_push(reader->arena, &lexer->includers, lexer->file);
    for (uint32_t i = 0; i < lexer->includers.count; i++) {
        const TdOpenFile *open = &lexer->includers.items[i];
        if (open->source->device == source->device && open->source->inode == source->inode &&
            open->macro_count == lexer->macro_count)
            td_fail(reader, name.at, "include cycle: '%.*s' includes itself",
                    STR_ARG(source->name));
    }
    if (lexer->includers.count > TD_LIMIT_INCLUDE_DEPTH)
        td_fail(reader, name.at, "includes are nested more than %d deep", TD_LIMIT_INCLUDE_DEPTH);
    open_file(lexer, source);
}

TdToken td_lex(TdLexer *lexer) {
    for (;;) {
        TdToken token = lex_token(lexer);
        if (token.kind != TD_KEY_INCLUDE)
            return token;
        enter_include(lexer);
    }
}
