// A row of a dialect as the parser, printer and verifier use it, and the parts of its operations.
//
// Such an operation is an OP_STANDARD. It has flat lists of operands and results, edges without
// arguments, and all its attributes attached by name.
#pragma once

#include "mlir/builtin/builtin.h"
#include "mlir/dialects/verifier.h"
#include "mlir/forms/dialect.h"

typedef enum Role { ROLE_OPERAND, ROLE_RESULT, ROLE_ATTRIBUTE, ROLE_REGION, ROLE_SUCCESSOR } Role;
typedef enum Arity { ARITY_ONE, ARITY_OPTIONAL, ARITY_ANY } Arity;
typedef enum TypeRule { RULE_NONE, RULE_SAME, RULE_ELEMENT, RULE_BOOL } TypeRule;

typedef enum Container {
    IN_NOTHING,
    IN_VECTOR,
    IN_TENSOR,
    IN_MEMREF,
    IN_COMPLEX,
    CONTAINER_COUNT
} Container;

// In the order of the words in signature.c.
typedef enum Kind {
    KIND_ANY,
    KIND_UNIT,
    KIND_BOOL,
    KIND_I32,
    KIND_I64,
    KIND_INDEX,
    KIND_STRING,
    KIND_NAME,
    KIND_SYMBOL,
    KIND_TYPE,
    KIND_TYPED,
    KIND_I32S,
    KIND_I64S,
    KIND_ARRAY,
    KIND_DENSE,
    KIND_MAP,
    KIND_SET,
    KIND_ENUM,
} Kind;

typedef struct Part {
    Attr *name;
    Str constraint; // as the signature has it
    uint8_t role, arity;
    uint8_t position; // among the parts of its role
    // Of an operand or result.
    uint8_t rule, source;
    uint16_t classes[CONTAINER_COUNT];
    Type *fixed; // if only one type will do
    // Of an attribute.
    uint8_t kind;
    bool is_discardable, is_spelled;
    const Enum *cases;
    Attr *fallback; // its default, or null
} Part;

typedef enum PieceKind {
    PIECE_END,
    PIECE_LITERAL,
    PIECE_SPACE,
    PIECE_PART,
    PIECE_QUALIFIED,
    PIECE_TYPE,
    PIECE_FUNCTIONAL_TYPE,
    PIECE_DICTIONARY,
    PIECE_KEYWORD_DICTIONARY,
    PIECE_DIRECTIVE,
    PIECE_GROUP, // goes to `jump` unless its anchor, `part`, is there
    PIECE_JUMP,
} PieceKind;

enum { MAX_PARTS = 16 };

// A step of a format.
typedef struct Piece {
    uint8_t kind, part, other_part, jump;
    bool follows_space;
    Str text;
    const Directive *directive;
    const char **names;
} Piece;

typedef struct Form {
    const Row *row;
    const Dialect *dialect;
    Attr *name;
    Part *parts;
    Piece *pieces; // null if it has only the generic form
    uint8_t part_count;
    uint8_t counts[ROLE_SUCCESSOR + 1], varying[ROLE_SUCCESSOR + 1]; // of the parts, by role
    const Part *lists[ROLE_SUCCESSOR + 1]; // by role, a part of any length, or null
    const Part *segments;                  // or null
} Form;

// ---- registry.c

// The list ends in a null.
extern const Dialect *const dialects[];
// Null if there is none.
const Dialect *dialect_find(Str name);
const Row *row_find(Str name, const Dialect **dialect);
const LeftOut *left_out_find(Str name);
// It lives as long as the context.
const Form *form_find(Context *ctx, Str name);
// Whether a list with spaces in it has this word, or a prefix of it with a '*'.
bool words_include(const char *words, Str word);

// ---- signature.c and format.c

void form_read_signature(Context *ctx, Form *form);
void form_read_format(Context *ctx, Form *form);
// Null if there is none.
const Part *form_part(const Form *form, Str name);
const Part *form_inherent(const Form *form, Str name);
// Only the classes count, not a rule.
bool part_accepts_type(const Part *part, const Type *type);
bool part_accepts_attr(const Part *part, const Attr *attr);
// What a rule makes of its source's type; null if it cannot apply. Accepts null.
Type *apply_type_rule(Context *ctx, TypeRule rule, Type *source);

// ---- enums.c

// Null if there is none.
const Enum *enum_find(Str name);
// Of an ATTR_CASE; else null. Accepts null.
const Enum *enum_of(const Attr *attr);
Attr *enum_attr(Context *ctx, const Enum *cases, uint64_t value);
bool enum_accepts(const Enum *cases, const Attr *attr);
// Empty if it has none. Of flags, `value` is the position of the bit.
Str enum_case_name(const Enum *cases, uint64_t value);

static inline bool enum_is_integer(const Enum *cases) {
    return cases->spelling[0] == 'i' && cases->spelling[1] <= '9';
}

// ---- parts.c. Those that take a name are for operations that fit their signatures.

// Null for any other operation. Accepts null.
static inline const Form *op_form(const Op *op) {
    return op && op->code == OP_STANDARD ? op->slot : NULL;
}

static inline const Row *op_row(const Op *op) {
    return op_form(op)->row;
}

static inline bool op_has_flag(const Op *op, RowFlag flag) {
    return op_form(op) && (op_row(op)->flags & flag);
}

// Such as "scf.yield". Accepts null.
FORCE_INLINE bool op_is(const Op *op, const char *name) {
    return op && str_is(op_form(op) ? attr_str(op_form(op)->name) : operation_name(op), name);
}

// Which of an operation's operands, results, regions or successors belong to a part.
typedef struct Span {
    uint32_t first, count;
} Span;

// False if their number does not fit the parts of this role.
bool parts_fit(const Op *op, Role role);
// Empty if they do not fit.
Span part_span(const Op *op, const Part *part);
// Of the operand or result at this position among all, or of the attribute; else null.
Type *part_type(const Op *op, const Part *part, uint32_t position);
// With the default; else null.
Attr *part_attribute(const Op *op, const Part *part);

typedef struct Operands {
    const Use *uses;
    uint32_t count;
} Operands;

Span span_of(const Op *op, const char *name);
Operands operands_of(const Op *op, const char *name);
// Null if an optional one is absent, or the row has no part of this name.
Value *operand_of(const Op *op, const char *name);
Attr *attribute_of(const Op *op, const char *name);
// Of an integer, bool or enumerator; 0 if it is absent.
uint64_t number_of(const Op *op, const char *name);

static inline Operands all_operands(const Op *op) {
    return (Operands){op->operands, op->operand_count};
}

static inline Value *result_at(const Op *op, uint32_t position) {
    return operation_result((Op *)op, position);
}

// The first block of a region; null if it is empty.
static inline Block *body_of(const Op *op, uint32_t region) {
    return op_region(op, region)->first;
}

// An element of an array<i64: ...>.
static inline int64_t i64_at(const Attr *array, uint32_t position) {
    int64_t number;
    memcpy(&number, array->bytes + position * sizeof number, sizeof number);
    return number;
}

// The attribute of the arith.constant or index.constant that gives this value, or null.
const Attr *constant_value_of(const Value *value);

// The element of a vector, tensor, memref or complex type; else the type itself.
Type *element_of(Type *type);
// `element`, in a vector or tensor of the same shape if `shape` is one.
Type *shaped_like(Context *ctx, const Type *shape, Type *element);

// As operation_gather, but unsorted.
void form_gather(const Op *op, unsigned what, Arena *arena, Entries *entries);

// With no results yet if `state` has none.
Op *form_create(Context *ctx, const Form *form, const OperationState *state);
// Pushes the types that a result part must have. False if there is no telling.
bool infer_part(Context *ctx, const Op *op, const Part *part, Arena *arena, Types *results);
// Gives an operation that has no results those that it must have.
bool form_infer_results(Context *ctx, Op *op);

// ---- check.c. What breaks a rule is an error that starts with the operation's name.

void verify_form(Verifier *v, const Op *op);
_Noreturn void reject(Verifier *v, const Op *op, const char *format, ...) PRINTF_LIKE(3);
#define REQUIRE(v, op, condition, ...) (LIKELY(condition) ? (void)0 : reject(v, op, __VA_ARGS__))
// `what` is such as "the mask".
void require_same_type(Verifier *v, const Op *op, const char *what, const Type *wanted,
                       const Type *found);
// These compare both the numbers and the types. `what` is such as "the yielded values".
void require_types(Verifier *v, const Op *op, const char *what, Operands values, uint32_t count,
                   Type *const *types);
void require_like_results(Verifier *v, const Op *op, const char *what, Operands values,
                          const Op *model);
// The block's arguments from `first` on.
void require_like_arguments(Verifier *v, const Op *op, const char *what, Operands values,
                            const Block *block, uint32_t first);
// That `numbers` has `length` of them, and `operands` one for each that is DYNAMIC_SIZE.
void require_mixed_list(Verifier *v, const Op *op, const char *operands, const char *numbers,
                        uint32_t length);
// Of func.func and gpu.func: the type, the entry block's first arguments and the attributes.
void check_function(Verifier *v, const Op *op);
// Of the terminator that leaves one.
void check_return(Verifier *v, const Op *op);
// In MLIR's syntax, for a message.
const char *mlir_type_text(Context *ctx, const Type *type);
