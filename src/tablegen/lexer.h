// The tokens of TableGen. The lexer follows includes and the preprocessor by itself.
#pragma once

#include "tablegen/reader.h"

// In the order of their spellings in lexer.c. Punctuation is its own character.
typedef enum TdTokenKind {
    TD_TOKEN_END,
    TD_KEY_ASSERT,
    TD_KEY_BIT,
    TD_KEY_BITS,
    TD_KEY_CLASS,
    TD_KEY_CODE,
    TD_KEY_DAG,
    TD_KEY_DEF,
    TD_KEY_DEFM,
    TD_KEY_DEFSET,
    TD_KEY_DEFTYPE,
    TD_KEY_DEFVAR,
    TD_KEY_DUMP,
    TD_KEY_ELSE,
    TD_KEY_FALSE,
    TD_KEY_FIELD,
    TD_KEY_FOREACH,
    TD_KEY_IF,
    TD_KEY_IN,
    TD_KEY_INCLUDE,
    TD_KEY_INT,
    TD_KEY_LET,
    TD_KEY_LIST,
    TD_KEY_MULTICLASS,
    TD_KEY_STRING,
    TD_KEY_THEN,
    TD_KEY_TRUE,
    TD_TOKEN_NAME = 128,
    TD_TOKEN_DAG_NAME, // $name
    TD_TOKEN_OPERATOR, // !name
    TD_TOKEN_NUMBER,
    TD_TOKEN_STRING,
    TD_TOKEN_ELLIPSIS,
} TdTokenKind;

typedef struct TdToken {
    int kind;
    TdLocation at;
    Str spelling;
    const TdValue *value; // a name is a string
} TdToken;

typedef struct TdOpenFile {
    const TdSource *source;
    const char *cursor;
    uint32_t macro_count, condition_count; // when it was opened
} TdOpenFile;

typedef struct TdCondition {
    TdLocation at;
    bool is_met, is_in_else, is_in_skipped;
} TdCondition;

typedef struct TdLexer {
    TdReader *reader;
    TdOpenFile file;
    VEC(TdOpenFile) includers;
    VEC(TdCondition) conditions;
    uint32_t macro_count;
    bool at_line_start;
} TdLexer;

void td_lexer_start(TdLexer *lexer, TdReader *reader, const TdSource *source);
TdToken td_lex(TdLexer *lexer);
