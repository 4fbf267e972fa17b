// What the parsers of TableGen's values and of its statements share.
#pragma once

#include "tablegen/lexer.h"

typedef struct TdShadow {
    TdSymbol *name;
    TdVariable *previous;
} TdShadow;

typedef struct TdParser {
    TdReader *reader;
    Arena *arena;
    TdLexer lexer;
    TdToken token, next;
    uint32_t depth;
    VEC(const TdExpr *) operands; // of the expressions that are being parsed
    VEC(TdShadow) shadows;        // undoes the local names when their scope ends
    TdVariable field;             // the meaning of every name that is a field of the open record
    VEC(TdStatement) lets;        // those around the statement being parsed, outermost first
    TdClass *open_class;          // or multiclass
    uint32_t block_depth, loop_depth;
} TdParser;

void td_advance(TdParser *parser);
bool td_accept(TdParser *parser, int kind);
_Noreturn void td_fail_expected(TdParser *parser, const char *what);
void td_expect(TdParser *parser, char punctuation);
TdSymbol *td_expect_name(TdParser *parser);
void td_enter_nesting(TdParser *parser);

void td_declare(TdParser *parser, TdSymbol *name, TdVariable *variable);
TdVariable *td_declare_variable(TdParser *parser, TdSymbol *name);
// `scope` is what shadows.count was when the scope began.
void td_leave_scope(TdParser *parser, uint32_t scope);

const TdType *td_parse_type(TdParser *parser);
const TdExpr *td_parse_value(TdParser *parser);
// The name of a def or defm. In a multiclass it follows NAME, unless it has NAME in it.
const TdExpr *td_parse_record_name(TdParser *parser);
// Pieces such as `1, 4...7`, up to and with the closing bracket.
const TdExpr *td_parse_ranges(TdParser *parser, char closer);
// What a foreach runs over.
const TdExpr *td_parse_loop_list(TdParser *parser);
// The optional <arguments> after the name of a class or multiclass.
const TdExpr *td_parse_instance(TdParser *parser, TdClass *class, TdLocation at);
TdClass *td_require_class(TdParser *parser, const TdSymbol *name, TdLocation at);
