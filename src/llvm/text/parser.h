// The state of the LLVM text reader, and the parts of its grammar that its files share.
//
// It reads the top level first and passes over the bodies of functions. Each is parsed when it is
// asked for, by which time all that it can refer to is known.
#pragma once

#include "ir/names.h"
#include "llvm/reader.h"

// Punctuation is its own character.
typedef enum TokenKind {
    TOKEN_END = 0,
    TOKEN_WORD = 128,
    TOKEN_LABEL,    // name:
    TOKEN_LOCAL,    // %name
    TOKEN_GLOBAL,   // @name
    TOKEN_COMDAT,   // $name
    TOKEN_METADATA, // !name
    TOKEN_HASH,     // #name
    TOKEN_SUMMARY,  // ^name
    TOKEN_STRING,
    TOKEN_INTEGER,
    TOKEN_FLOAT,
    TOKEN_ELLIPSIS,
} TokenKind;

typedef struct Token {
    int kind;
    bool numbered;   // whether a name is a number
    uint32_t offset; // in the source
    uint64_t number; // of that, or an integer's magnitude; it saturates
    Str text;        // without sigil, quotes and escapes
} Token;

// What a word means where several kinds of word can stand.
typedef enum WordClass {
    WORD_UNKNOWN,
    WORD_OPCODE,
    WORD_TYPE,
    WORD_ATTRIBUTE,
    WORD_FLAG,
    WORD_CONVENTION,
    WORD_LINKAGE,
    WORD_RESERVED,
} WordClass;

typedef struct Word {
    WordClass class;
    uint32_t number;
} Word;

// A value or block of the function being read.
typedef struct Local {
    Value *value;
    Block *block;
    uint32_t body; // which body it belongs to; others' entries count as empty
    bool defined;
} Local;

// Something of the top level, which may be used before it is defined.
typedef struct Definition {
    void *object;
    Token first_use;
    bool defined;
} Definition;

typedef struct Namespace {
    StrMap named;
    Map numbered;
    VEC(Definition *) used_early;
} Namespace;

// Where a function's parts are in the source.
typedef struct FunctionText {
    Symbol *symbol;
    uint32_t params, attributes, body;
    StrMap block_positions; // for blockaddress, each plus one
} FunctionText;

typedef struct BlockAddress {
    Attr *address;
    Token label;
} BlockAddress;

typedef struct Parser {
    Reader r;
    Context *ctx;
    const char *start, *cursor, *end; // the text ends in a newline
    Token token;
    uint32_t previous_end;
    uint32_t depth, warnings;
    bool in_type_definition;
    bool in_bodies; // whether the top level has been read
    Type *pointee;  // of the last type, if that was a typed pointer
    StrMap words, debug_words, unknown_attributes, expressions;

    Namespace types, globals, metadata, groups, comdats;
    VEC(FunctionText) functions;
    Map function_texts; // from a symbol to its position there, plus one
    VEC(BlockAddress) block_addresses;
    VEC(Token) intrinsic_uses; // `number` is the position of the function that they are in

    Map implied_intrinsics;

    // Stacks for lists that are being read.
    VEC(Type *) type_stack;
    VEC(Attr *) attr_stack;
    VEC(int32_t) int_stack;
    VEC(Block *) block_stack;

    uint32_t body;
    uint64_t next_local;
    VEC(Local) numbered_locals;
    StrMap named_locals;
    Map sparse_locals;
    VEC(Token) early_locals;
} Parser;

// ---- lexer.c

void ll_start(Parser *p, Str text);
void ll_next(Parser *p);
// Makes the token at this offset the current one.
void ll_seek(Parser *p, uint32_t offset);
// From the current '{' to the token after its '}'.
void ll_skip_body(Parser *p);
// From the current '(' to the token after its ')'.
void ll_skip_parentheses(Parser *p);
bool ll_starts_line(const Parser *p);
// WORD_UNKNOWN unless the current token is a known word.
Word ll_word(const Parser *p);
_Noreturn void ll_fail(Parser *p, const Token *at, const char *format, ...) PRINTF_LIKE(3);
_Noreturn void ll_expected(Parser *p, const char *what);
_Noreturn void ll_expected_char(Parser *p, int kind);
// Says that the current token, an unknown `what`, is ignored.
void ll_warn_unknown(Parser *p, const char *what);
void ll_expect_word(Parser *p, const char *word);
uint64_t ll_unsigned(Parser *p);
// A negative number wraps.
uint64_t ll_signed(Parser *p);
Str ll_string(Parser *p);
bool ll_accept_name(Parser *p, Names family, uint64_t *number);
uint64_t ll_name(Parser *p, Names family, const char *what);
// Counts a level of nesting, which the caller takes off p->depth again.
void ll_descend(Parser *p);
// The entry of a name; a new one is noted as used before its definition.
Definition *ll_lookup(Parser *p, Namespace *space, const Token *name);
// Fails if it is defined already.
Definition *ll_define(Parser *p, Namespace *space, const Token *name);
// The arguments for "%c%.*s" that show a name.
#define NAME_ARG(p, token) (p)->start[(token)->offset], STR_ARG((token)->text)

// Errors of the shared reader point at this token.
static inline Reader *ll_at(Parser *p, const Token *token) {
    p->r.origin = token->offset + 1;
    return &p->r;
}

static inline bool ll_accept(Parser *p, int kind) {
    if (p->token.kind != kind)
        return false;
    ll_next(p);
    return true;
}

static inline void ll_expect(Parser *p, int kind) {
    if (UNLIKELY(!ll_accept(p, kind)))
        ll_expected_char(p, kind);
}

static inline bool ll_is_word(const Parser *p, const char *word) {
    return p->token.kind == TOKEN_WORD && str_is(p->token.text, word);
}

static inline bool ll_accept_word(Parser *p, const char *word) {
    return ll_is_word(p, word) && ll_accept(p, TOKEN_WORD);
}

// Drives a list after its opening bracket: for (bool first = true; ll_more(p, ')', &first);).
static inline bool ll_more(Parser *p, int closer, bool *first) {
    if (*first ? ll_accept(p, closer) : !ll_accept(p, ',')) {
        if (!*first)
            ll_expect(p, closer);
        return false;
    }
    *first = false;
    return true;
}

// ---- types.c

bool ll_at_type(const Parser *p);
// Any type, void and functions included.
Type *ll_type(Parser *p);
// The type of a value.
Type *ll_value_type(Parser *p);
// An optional addrspace(...).
uint64_t ll_address_space(Parser *p, uint64_t otherwise);
void ll_type_definition(Parser *p);

// ---- constants.c

Attr *ll_constant(Parser *p, Type *type);
Attr *ll_typed_constant(Parser *p);
// At a word of the class WORD_OPCODE.
Attr *ll_expression(Parser *p);
Attr *ll_integer(Parser *p, Type *type);
// The symbol that the current token names. If it is not known yet, it gets the address type.
Symbol *ll_global(Parser *p, Type *type);
uint16_t ll_flags(Parser *p, Opcode code);
uint8_t ll_predicate(Parser *p, Opcode code);
// The numbers of an extractvalue or insertvalue. The comma before the first has been read.
Attr *ll_positions(Parser *p);
void ll_resolve_block_addresses(Parser *p);

// ---- floats.c

Attr *ll_float(Parser *p, Type *type);

// ---- attributes.c

// These return a dictionary or null. `pointee` stands in for a type that is left out.
Attr *ll_param_attributes(Parser *p, Type *pointee);
// `function` takes an alignment among them; it is null for a call.
Attr *ll_function_attributes(Parser *p, Symbol *function);
void ll_attribute_group(Parser *p);
uint32_t ll_convention(Parser *p);

// ---- metadata.c

// A node, string, constant or null.
Attr *ll_metadata(Parser *p);
Attr *ll_node(Parser *p);
// The name of the current token, with its '!'.
Attr *ll_attachment_name(Parser *p);
void ll_metadata_definition(Parser *p);

// ---- locals.c

Value *ll_value(Parser *p, Type *type);
Value *ll_typed_value(Parser *p);
// A block's name, without the word "label".
Block *ll_block(Parser *p);
void ll_load_body(Parser *p, const FunctionText *text);

// ---- instructions.c

// Returns the result; one of void type if there is none.
Value *ll_instruction(Parser *p);

// ---- calls.c

Op *ll_call(Parser *p, Opcode code, uint32_t origin);
void ll_debug_record(Parser *p);
// A value, or metadata as one.
Value *ll_argument(Parser *p, Type *type);

// ---- module.c

// Pushes each parameter's type and attributes. `define` gets each one's name, which may be absent.
bool ll_params(Parser *p, void (*define)(Parser *p, uint32_t position, const Token *name));
