// Reading MLIR text: the lexer, and the entry points for types, attributes and operations.
//
// There are no token objects. The cursor always rests on the first byte of the next token, so a
// caller looks at that byte and asks for what it expects. A mistake is an error that unwinds.
#pragma once

#include "ir/op.h"
#include "support/map.h"

typedef struct Parser {
    Context *ctx;
    Arena *arena; // lasts for this parse
    Str name, text;
    const char *cursor, *end;
    uint32_t depth;
    bool rejects_unknown_dialects;
    bool locates_all;     // whether operations get locations even if they have origins
    bool packs_locations; // those that operations get from their place in the text
    // Stacks for lists in the making: note the count, push, use the items, then restore the count.
    VEC(Attr *) attrs;
    VEC(Type *) types;
    Map distincts; // from the number in distinct[N] to its attribute
    StrMap attr_aliases, type_aliases, resources;
    VEC(Type *) open_structs; // the identified structs whose bodies are being read
} Parser;

// Call it under a guard. The text need not end in a NUL.
void parser_open(Parser *p, Context *ctx, Str name, Str text);
// Fails unless all the text was read.
void parser_close(Parser *p);

_Noreturn void parser_fail_at(Parser *p, const char *where, const char *format, ...) PRINTF_LIKE(3);
#define parser_fail(p, ...) parser_fail_at(p, (p)->cursor, __VA_ARGS__)
// "expected WHAT, but found ..."
_Noreturn void parser_expected(Parser *p, const char *what);

// ---- Tokens

// The byte at this distance from the cursor, or 0 past the end.
static inline char parser_peek_at(const Parser *p, size_t distance) {
    return distance < (size_t)(p->end - p->cursor) ? p->cursor[distance] : '\0';
}

static inline char parser_peek(const Parser *p) {
    return p->cursor < p->end ? *p->cursor : '\0';
}

void parser_skip_space(Parser *p);

// Passes over `length` bytes, and the space and comments after them.
static inline void parser_advance(Parser *p, size_t length) {
    p->cursor += length;
    if (parser_peek(p) == ' ')
        p->cursor++;
    if ((unsigned char)parser_peek(p) <= ' ' || *p->cursor == '/')
        parser_skip_space(p);
}

// Each `take` passes over the token if it is next, and says whether it was.
static inline bool parser_take(Parser *p, char punctuation) {
    if (parser_peek(p) != punctuation)
        return false;
    parser_advance(p, 1);
    return true;
}

// Such as "->", "..." or "::".
bool parser_take_text(Parser *p, const char *punctuation);
// A whole word.
bool parser_take_keyword(Parser *p, const char *keyword);
void parser_expect(Parser *p, char punctuation);
void parser_expect_text(Parser *p, const char *punctuation);
void parser_expect_keyword(Parser *p, const char *keyword);

// Steps through a list after its opening bracket, up to and including `closer`:
// for (bool first = true; parser_next_item(p, ')', first); first = false) ...
bool parser_next_item(Parser *p, char closer, bool first);
#define FOR_EACH_ITEM(p, closer)                                                                   \
    for (bool first_##p = true; parser_next_item(p, closer, first_##p); first_##p = false)

// What a byte may be in a token.
typedef enum ByteClass { IS_DIGIT = 1, STARTS_WORD = 2, IN_WORD = 4, IN_NAME = 8 } ByteClass;
extern const uint8_t byte_classes[256];

static inline bool is_word_start(char c) {
    return byte_classes[(uint8_t)c] & STARTS_WORD;
}

static inline bool is_word_character(char c) {
    return byte_classes[(uint8_t)c] & IN_WORD;
}

// What could follow a sigil at `start`: a number, or a word that may hold '-'. It may be empty.
static inline Str suffix_name_at(const char *start, const char *end) {
    const char *at = start;
    ByteClass wanted = at < end && is_digit(*at) ? IS_DIGIT : IN_NAME;
    while (at < end && (byte_classes[(uint8_t)*at] & wanted))
        at++;
    return (Str){start, (size_t)(at - start)};
}

// Peeking gives an empty string if no word is next.
Str parser_peek_word(const Parser *p);
Str parse_word(Parser *p);
// Without quotes or escapes. It lasts for this parse.
Str parse_string(Parser *p);
Str parse_word_or_string(Parser *p);
// What follows a sigil: %name, ^name, #name or !name.
Str parse_suffix_name(Parser *p, char sigil);
// @word or @"string", without the @.
Str parse_symbol_name(Parser *p);
// From an opening bracket of any kind to its partner, both included.
Str parse_balanced(Parser *p);

typedef struct NumberToken {
    const char *start;
    Str digits; // without the sign or 0x; of a float, with its point and exponent
    bool is_negative, is_hex, is_float;
} NumberToken;

NumberToken parse_number(Parser *p);
// These fail on a number out of range.
uint64_t parse_unsigned(Parser *p, uint64_t limit);
int64_t parse_signed(Parser *p);
// Decimal digits alone, so that 0x4xf32 starts with 0. The 'x' is the caller's to take.
uint64_t parse_dimension(Parser *p);

// Bracket any recursion that does not pass through the three entry points below.
void parser_enter(Parser *p);
static inline void parser_leave(Parser *p) {
    p->depth--;
}

static inline void parser_push_attr(Parser *p, Attr *attr) {
    vec_push(p->arena, &p->attrs, attr);
}

// Takes what was pushed since the count was `base`.
static inline Attr *parser_pop_array(Parser *p, uint32_t base) {
    uint32_t count = p->attrs.count - base;
    p->attrs.count = base;
    return attr_array(p->ctx, count, count ? p->attrs.items + base : NULL);
}

static inline Type **parser_types_from(const Parser *p, uint32_t base) {
    return p->types.items ? p->types.items + base : NULL;
}

// Whether the #name or !name that was just read is an alias, and not the start of a dialect's text.
static inline bool names_an_alias(const Parser *p, Str name) {
    return !memchr(name.data, '.', name.length) &&
           !(parser_peek(p) == '<' && p->cursor == name.data + name.length);
}

// ---- Types, attributes and locations, of any dialect or by alias

Type *parse_type(Parser *p);
Attr *parse_attr(Parser *p);
// What stands inside loc(...).
Attr *parse_location(Parser *p);
// A bare number, of either sign, that fits an integer type.
Attr *parse_integer_of_type(Parser *p, Type *type);
// {name = value, name}
Attr *parse_dictionary(Parser *p);
// A whole text: alias definitions and operations. Unless there is exactly one operation (and with
// `wants_module`, it is a module), they are put in a new module. It is not verified yet.
Op *parse_operations(Parser *p, bool wants_module);

// ---- The builtin dialect. The entry points above call these for all that they do not know:
// what starts with neither '!' nor '#', and the types and attributes of unknown dialects.

Type *parse_builtin_type(Parser *p);
// Dictionaries go back to parse_dictionary, and the inside of loc(...) to parse_location.
Attr *parse_builtin_attr(Parser *p);
Attr *parse_builtin_location(Parser *p);
