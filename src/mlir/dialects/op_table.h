// The table of the operations that Spry knows in the MLIR form: their operands, inherent attributes
// and custom syntax. The parser, the printer, the verifier and the C API all read it.
#pragma once

#include "mlir/dialects/operation.h"
#include "mlir/dialects/schema.h"

// ---- Inherent attributes

typedef enum InherentId {
    INHERENT_NONE,
#define INHERENT(id, name, presence, home, holds, detail) INHERENT_##id,
#include "mlir/dialects/inherent.def"
    INHERENT_COUNT
} InherentId;

typedef enum Presence {
    PRESENCE_OPTIONAL,
    PRESENCE_REQUIRED,
    PRESENCE_DEFAULTED,    // to zero or empty, and then left out of the custom form
    PRESENCE_ALWAYS_SHOWN, // defaulted, but never left out
    PRESENCE_PROPERTY,     // defaulted, and shown only in the generic form's <{...}>
} Presence;

// Where its value is kept. A value that does not fit there is attached by name instead.
typedef enum Home {
    HOME_ATTACHED,
    HOME_FLAG,
    HOME_WRAP_FLAGS,
    HOME_FAST_FLAGS,
    HOME_MODE, // `listed` says whether it is set
    HOME_ALIGNMENT,
    HOME_ORDERING,
    HOME_FAILURE_ORDERING,
    HOME_SLOT,
    HOME_TYPE_SLOT,
    HOME_POSITIONS,
    HOME_SEGMENTS, // these two are how the operands are shared out
    HOME_CASE_SEGMENTS,
} Home;

typedef enum Holds {
    HOLDS_ANYTHING,
    HOLDS_UNIT,
    HOLDS_KIND,
    HOLDS_SYMBOL,     // a flat reference
    HOLDS_INTEGER,    // of one width
    HOLDS_ENUMERATOR, // an i64
    HOLDS_FLAGS,      // an i32
} Holds;

typedef struct Inherent {
    Str name;
    uint8_t presence, home, holds;
    uint16_t detail;
} Inherent;

extern const Inherent inherents[INHERENT_COUNT];

// Null if it is not set, or has its default value only because it was never set.
Attr *inherent_if_set(Context *ctx, const Op *op, InherentId id);
// With the default, if it has one.
Attr *inherent_get(Context *ctx, const Op *op, InherentId id);
// A null `value` removes it.
void inherent_set(Context *ctx, Op *op, InherentId id, Attr *value);
// One whose home is HOME_ATTACHED, or else a value that did not fit its home. Null if there is
// none.
Attr *inherent_attached(const Op *op, InherentId id);
bool inherent_accepts(InherentId id, const Attr *value);
bool inherent_is_default(InherentId id, const Attr *value);

// Of an attached integer or enumerator, in a verified operation; 0 if it is not set.
static inline uint64_t inherent_number(const Op *op, InherentId id) {
    const Attr *value = inherent_attached(op, id);
    return value ? value->number : 0;
}

static inline Type *inherent_type(const Op *op, InherentId id) {
    const Attr *value = inherent_attached(op, id);
    return value ? value->type : NULL;
}

// Fast-math flags are in the same order in an Op as in #llvm.fastmath.
enum { FAST_FLAGS_SHIFT = 9 };
// An index of a GEP that is the next operand.
enum { DYNAMIC_INDEX = INT32_MIN };

// ---- Custom syntax

typedef enum StepKind {
    STEP_END,
    STEP_TEXT,
    STEP_OPERAND,      // the argument is its position
    STEP_OPERANDS,     // all of them
    STEP_OPERAND_TYPE, // one that is given no type has that of the one before it
    STEP_RESULT_TYPE,
    STEP_SIGNATURE, // (operand types) -> result types
    STEP_DICTIONARY,
    STEP_KEYWORD_DICTIONARY, // after the word "attributes"
    STEP_PROPERTIES,
    STEP_ATTRIBUTE,           // the argument is an InherentId, as in the next three
    STEP_QUALIFIED_ATTRIBUTE, // with its mnemonic
    STEP_QUOTED_ATTRIBUTE,
    STEP_OPTIONAL, // the text, the attribute unless it is a unit, and a bracket if the text opens
                   // one
    STEP_ATOMIC,   // of a load or store
    STEP_INDICES,
    STEP_RETURNED,
    STEP_SUCCESSOR,
    STEP_CASES,
    STEP_BUNDLES,
    STEP_BODY,
    // Each of these is a whole operation.
    STEP_CALL,
    STEP_FUNCTION,
    STEP_GLOBAL,
} StepKind;

typedef struct Step {
    uint8_t kind, argument;
    const char *text; // printed as it stands; the parser ignores its spaces
} Step;

// ---- Operations

typedef enum ResultRule {
    RESULT_NONE,
    RESULT_MAYBE,
    RESULT_GIVEN,
    // Those below can be inferred.
    RESULT_LIKE_ALL,   // all operands have its type
    RESULT_LIKE_FIRST, // of the operands
    RESULT_LIKE_SECOND,
    RESULT_POINTER,
    RESULT_BY_SHAPE,
} ResultRule;

enum { MANY = 0xFF };

typedef struct OpDef {
    const char *name;   // null where op_infos has it
    const Step *syntax; // null if it has only the generic form
    // InherentIds, up to a zero: those that the syntax spells, and those left to its dictionary.
    const uint8_t *spelled, *others;
    uint8_t least_operands, most_operands; // without those of edges
    uint8_t result;
    uint8_t successors, regions;
    uint8_t
        immediates_at; // where an intrinsic's required attributes go; 0 for last, else 1 + position
} OpDef;

// The rows start with one for each opcode. Those of OP_DIALECT and then OP_INTRINSIC follow.
typedef enum OpDefId {
    DEF_GPU_MODULE = OPCODE_COUNT,
    DEF_COMDAT,
    DEF_COMDAT_SELECTOR,
    DEF_MODULE_FLAGS,
    DEF_LINKER_OPTIONS,
    DEF_CONSTRUCTORS,
    DEF_DESTRUCTORS,
    DEF_CALL_INTRINSIC,
    DEF_INLINE_ASM,
    DEF_NO_TOKEN,
    DEF_DEBUG_VALUE,
    DEF_DEBUG_DECLARE,
    DEF_DEBUG_LABEL,
    DEF_SCOPE_DECLARATION,
    DEF_ASSUME,
    DEF_FIRST_INTRINSIC = DEF_DEBUG_VALUE,
} OpDefId;

extern const OpDef op_defs[];

// The row for a name; OP_GENERIC if there is none.
uint32_t op_def_find(Str name);

static inline const char *op_def_name(uint32_t def) {
    return def < OPCODE_COUNT ? op_infos[def].mlir_name : op_defs[def].name;
}

static inline uint32_t op_def_id(const Op *op) {
    return op->code >= OP_INTRINSIC ? op->instruction : op->code;
}

static inline const OpDef *op_def(const Op *op) {
    return &op_defs[op_def_id(op)];
}

// INHERENT_NONE if it has none of this name.
InherentId op_def_find_inherent(const OpDef *def, Str name);
bool op_def_has_inherent(const OpDef *def, InherentId id);

// As operation_create, for a row that the caller has found.
Op *operation_create_as(Context *ctx, uint32_t def, const OperationState *state);
// With nothing in its regions, and no targets on its edges.
Op *operation_create_bare(Context *ctx, uint32_t def, Type *type, uint32_t count,
                          Value *const *operands);
// The result type, from the operands' types and the slot; null if there is no telling.
Type *operation_infer_result(Context *ctx, const Op *op);
// Gives edge i `sizes[i]` operands, and the operation the rest. False if there are too few.
bool operation_share_operands(Context *ctx, Op *op, const int32_t *sizes);
// How many operands of a call are in its bundles.
uint32_t operation_bundled_count(const Op *op);
// Whether its regions use no value from outside.
bool operation_is_isolated(const Op *op);

// An OP_GENERIC keeps these among its attachments, under names that no attribute has.
// Its <{...}>.
#define PROPERTIES "<properties>"
// The text of an operation in a custom form that Spry cannot read, as an array of strings, and of
// the types and attributes that aliases in it stand for.
#define UNREAD_TEXT "<text>"
// With that, the name of the operation that could not be read, which may be one inside it.
#define UNREAD_NAME "<name>"

typedef struct Entry {
    Str name;
    Attr *value;
} Entry;
typedef VEC(Entry) Entries;

void entries_sort(Entries *entries);

typedef enum Gather {
    GATHER_SPELLED = 1,
    GATHER_OTHERS = 2,
    GATHER_DISCARDABLE = 4,
    GATHER_DEFAULTS = 8,
    GATHER_PROPERTIES = 16,
    GATHER_UNSPELLED_ONLY = 32, // of the discardable ones, not those that a format names
} Gather;

// Replaces `entries` with some of the operation's attributes, sorted by name.
void operation_gather(Context *ctx, const Op *op, unsigned what, Arena *arena, Entries *entries);
