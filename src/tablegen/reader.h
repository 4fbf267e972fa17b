// What the parts of the TableGen reader share: the syntax tree, records and the reader's state.
#pragma once

#include "support/map.h"
#include "tablegen/records.h"

enum {
    // Over all files, counting one as often as it is included.
    TD_LIMIT_BYTES = 64 << 20,
    TD_LIMIT_INCLUDE_DEPTH = 100,
    // Of evaluation. A level of a recursive class takes about five.
    TD_LIMIT_DEPTH = 600,
    // Steps of evaluation: a base, and so many more for each byte. A step takes 8 bytes or so.
    TD_LIMIT_STEPS_BASE = 16 << 20,
    TD_LIMIT_STEPS_PER_BYTE = 32,
    TD_LIMIT_BITS = 1 << 16,
};

typedef struct TdClass TdClass;
typedef struct TdExpr TdExpr;
typedef struct TdStatement TdStatement;
typedef struct TdType TdType;
typedef struct TdVariable TdVariable;
typedef struct TdBinding TdBinding;

// A string, with all that it means as a name. Every TD_STRING value is the start of one.
typedef struct TdSymbol {
    TdValue string;
    const TdValue *global;
    TdClass *class, *multiclass;
    const TdType *type;   // from deftype
    TdVariable *variable; // the innermost local meaning, while parsing
    uint8_t keyword;
    bool is_macro, global_is_from_prelude;
} TdSymbol;

#define TD_NAME(symbol) STR_ARG(td_text(&(symbol)->string))

struct TdType {
    enum {
        TD_TYPE_BIT,
        TD_TYPE_INT,
        TD_TYPE_STRING,
        TD_TYPE_DAG,
        TD_TYPE_BITS,
        TD_TYPE_LIST,
        TD_TYPE_CLASS
    } kind;
    uint32_t width;
    const TdType *element;
    const TdSymbol *class_name;
};

// A template parameter, a defvar or an iterator.
struct TdVariable {
    TdSymbol *name;
    const TdType *type;    // of a parameter
    const TdExpr *initial; // a parameter's default
    bool is_used;
};

typedef enum TdExprKind {
    TD_EXPR_VALUE,
    TD_EXPR_LOCAL,
    TD_EXPR_OWN_FIELD,
    TD_EXPR_GLOBAL,
    TD_EXPR_FIELD,    // operands[0].name
    TD_EXPR_ELEMENT,  // operands[0][operands[1]]
    TD_EXPR_BIT_PICK, // operands[0]{operands[1]}
    TD_EXPR_RANGES,   // a list of integers, from pairs of first and last; a last may be null
    TD_EXPR_LIST,
    TD_EXPR_BITS,
    TD_EXPR_DAG,
    TD_EXPR_PASTE,
    TD_EXPR_INSTANCE, // class<operands>, with null for each argument that is left to its default
    TD_EXPR_OPERATOR,
} TdExprKind;

typedef struct TdOperator TdOperator;

struct TdExpr {
    TdExprKind kind;
    TdLocation at;
    uint32_t count;
    bool may_be_text; // a name after '#' or in a def's name, which stands for itself if not local
    const TdExpr *const *operands;
    const TdType *type;
    union {
        const TdValue *value;
        const TdVariable *variable;
        TdSymbol *name;
        TdClass *class;
        const TdOperator *bang;
    };
};

typedef enum TdStatementKind {
    TD_DO_ASSERT,  // value, extra: the message
    TD_DO_BLOCK,   // body
    TD_DO_CLASS,   // class; also a multiclass
    TD_DO_DECLARE, // name, type, value
    TD_DO_DEF,     // value: the name; body
    TD_DO_DEFM,    // value: the name; body: multiclasses, then otherwise: classes and lets
    TD_DO_DEFSET,  // name, type, body
    TD_DO_DEFVAR,  // variable, or name if it is global; value
    TD_DO_DUMP,    // value
    TD_DO_FOREACH, // variable, value, body
    TD_DO_IF,      // value, body, otherwise
    TD_DO_INHERIT, // value: an instance
    TD_DO_LET,     // name, value, extra: the bits that it sets
} TdStatementKind;

// A record's parents and the lets around it are the first statements of its body.
struct TdStatement {
    TdStatementKind kind;
    TdLocation at;
    TdStatement *next, *body, *otherwise;
    const TdExpr *value, *extra;
    const TdType *type;
    TdSymbol *name;
    union {
        const TdVariable *variable;
        TdClass *class;
    };
};

// A class or a multiclass.
struct TdClass {
    TdSymbol *name;
    TdVariable *name_variable; // NAME
    VEC(TdVariable *) parameters;
    VEC(TdSymbol *) fields;      // inherited ones too
    VEC(const TdExpr *) globals; // the names that must be defined before it is
    TdStatement *body;
    TdBinding *scope;
    Map instances; // from a list of arguments to the anonymous record
    bool is_from_prelude;
};

// A value that is computed when it is first needed, since a later `let` may change it.
typedef struct TdLazy {
    const TdValue *value;
    const TdExpr *expr;
    TdBinding *scope;
    const TdType *type;
    bool is_running;
} TdLazy;

// A scope is a chain of these.
struct TdBinding {
    const TdVariable *variable;
    TdBinding *outer;
    TdRecord *self;
    TdLazy lazy;
};

typedef struct TdEntry {
    const TdSymbol *name;
    const TdValue *value;
} TdEntry;

struct TdRecord {
    TdValue value;
    const TdSymbol *name;
    TdLocation at;
    uint32_t field_count, class_count;
    TdEntry *fields, *classes; // a class's value is the list of its arguments
    struct TdDraft *draft;     // until the record is finished
};

typedef struct TdSource {
    Str name, text;
    TdLocation start, included_at;
    const struct TdSource *includer;
    uint64_t device, inode;
} TdSource;

// Why the reader is evaluating something, for the notes of an error.
typedef struct TdTrail {
    TdLocation at;
    const TdSymbol *name;
    const struct TdTrail *outer;
} TdTrail;

struct TdReader {
    Arena *arena, *scratch;
    const TdInput *input;
    const TdDialect *dialect;
    bool in_prelude;

    VEC(TdSource *) sources;
    TdLocation next_location;

    StrMap symbols;
    Map integers, sequences;
    TdValue unset, small_integers[256];
    VEC(const TdValue *) stack; // the items of the sequences that are being built

    VEC(TdRecord *) records;
    VEC(TdRecord *) defs; // those of the records that a def made
    uint32_t anonymous_count, depth;
    int64_t steps_left;
    TdLocation at; // of the latest statement or operator, for limits
    const TdTrail *trail;
};

// source.c
const TdSource *td_open_text(TdReader *reader, Str name, Str text);
const TdSource *td_open_file(TdReader *reader, Str path);
// Null if it is the dialect's optional include, and is not found.
const TdSource *td_open_include(TdReader *reader, const TdSource *includer, Str name,
                                TdLocation at);
_Noreturn void td_fail_runaway(TdReader *reader);

static inline void td_spend(TdReader *reader, uint64_t steps) {
    reader->steps_left -= (int64_t)MIN(steps, UINT32_MAX);
    if (UNLIKELY(reader->steps_left < 0))
        td_fail_runaway(reader);
}

static inline void td_descend(TdReader *reader, TdLocation at) {
    td_spend(reader, 1);
    if (UNLIKELY(++reader->depth > TD_LIMIT_DEPTH))
        td_fail(reader, at, "runaway recursion: evaluation is nested more than %d deep",
                TD_LIMIT_DEPTH);
}

// values.c
TdSymbol *td_symbol(TdReader *reader, Str text);
const TdValue *td_string(TdReader *reader, Str text);
const TdValue *td_integer(TdReader *reader, int64_t number);
void td_push(TdReader *reader, const TdValue *item);
void td_push_items(TdReader *reader, const TdValue *sequence);
// Pops all that was pushed since the stack's count was `base`.
const TdValue *td_pop_sequence(TdReader *reader, TdKind kind, uint32_t base);
// The same for strings, which it joins.
const TdValue *td_pop_joined(TdReader *reader, uint32_t base, Str separator);
// Null if the value does not have the type and cannot be given it.
const TdValue *td_convert(TdReader *reader, const TdValue *value, const TdType *type);
const TdValue *td_require_type(TdReader *reader, const TdValue *value, const TdType *type,
                               TdLocation at);
const TdValue *td_require(TdReader *reader, const TdValue *value, TdKind kind, TdLocation at);
int64_t td_require_integer(TdReader *reader, const TdValue *value, TdLocation at);
// A string, an integer or a record's name, as text.
const TdValue *td_stringify(TdReader *reader, const TdValue *value, TdLocation at);
// As it would be written, and cut short after about `limit` bytes.
Str td_describe(TdReader *reader, const TdValue *value, size_t limit);
#define TD_SHOW(reader, value) (td_describe(reader, value, 80).data)

static inline TdSymbol *td_symbol_of(const TdValue *string) {
    return (TdSymbol *)string;
}

// parse_statement.c
TdStatement *td_parse(TdReader *reader, const TdSource *source);

// evaluate.c
const TdValue *td_evaluate(TdReader *reader, const TdExpr *expr, TdBinding *scope);
int64_t td_evaluate_integer(TdReader *reader, const TdExpr *expr, TdBinding *scope);
// The result may be TD_MISSING.
const TdValue *td_force(TdReader *reader, TdLazy *lazy);
const TdValue *td_present(TdReader *reader, const TdValue *value);

static inline TdBinding td_bind(const TdVariable *variable, const TdValue *value,
                                TdBinding *outer) {
    return (TdBinding){variable, outer, outer ? outer->self : NULL, {.value = value}};
}

// operators.c
typedef enum TdOperatorForm {
    TD_FORM_PLAIN,
    TD_FORM_TYPED,       // !cast<type>(...)
    TD_FORM_MAYBE_TYPED, // !getdagop
    TD_FORM_MAP,         // !foreach(variable, list, expression)
    TD_FORM_FOLD,        // !foldl(start, list, variable, variable, expression)
    TD_FORM_PAIRS,       // !cond(condition: value, ...)
} TdOperatorForm;

struct TdOperator {
    char name[14];
    uint8_t code, form, fewest, most; // `most` is zero for any number of operands
};

const TdOperator *td_find_operator(Str name);
const TdValue *td_apply_operator(TdReader *reader, const TdExpr *expr, TdBinding *scope);

// record.c
// The defm statements that are being expanded, innermost first.
typedef struct TdExpansion {
    const TdStatement *defm;
    TdBinding *scope;
    const struct TdExpansion *outer;
} TdExpansion;

TdSymbol *td_anonymous_name(TdReader *reader);
void td_define_global(TdReader *reader, TdSymbol *name, const TdValue *value, TdLocation at);
void td_define_record(TdReader *reader, const TdStatement *def, TdSymbol *name, TdBinding *scope,
                      const TdExpansion *expansion);
// The anonymous record class<arguments>. A null among the arguments asks for the default.
const TdValue *td_instantiate(TdReader *reader, TdClass *class, const TdValue *arguments,
                              TdLocation at);
// Binds NAME and the parameters of an instance, in the scratch arena.
TdBinding *td_bind_parameters(TdReader *reader, const TdExpr *instance, TdBinding *caller,
                              const TdSymbol *name, TdRecord *self);
const TdValue *td_get_field(TdReader *reader, TdRecord *record, const TdSymbol *name,
                            TdLocation at);
bool td_derives_from(TdReader *reader, const TdRecord *record, const TdSymbol *class_name);

// run.c
// An assert or a dump.
void td_run_check(TdReader *reader, const TdStatement *check, TdBinding *scope);
