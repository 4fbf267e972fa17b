// The state of the bitcode reader, and what its files share. The numbers are those of the format.
#pragma once

#include "llvm/bitcode/stream.h"

typedef enum BlockKind {
    BLOCK_INFO = 0,
    BLOCK_MODULE = 8,
    BLOCK_ATTRIBUTE_LISTS,
    BLOCK_ATTRIBUTE_GROUPS,
    BLOCK_CONSTANTS,
    BLOCK_FUNCTION,
    BLOCK_IDENTIFICATION,
    BLOCK_VALUE_NAMES,
    BLOCK_METADATA,
    BLOCK_ATTACHMENTS,
    BLOCK_TYPES,
    BLOCK_BUNDLE_TAGS = 21,
    BLOCK_METADATA_KINDS,
    BLOCK_STRING_TABLE,
    BLOCK_SYNC_SCOPES = 26,
} BlockKind;

// The records of a function's block.
typedef enum FunctionRecord {
    RECORD_BLOCK_COUNT = 1,
    RECORD_BINARY,
    RECORD_CAST,
    RECORD_EXTRACT_ELEMENT = 6,
    RECORD_INSERT_ELEMENT,
    RECORD_SHUFFLE,
    RECORD_RETURN = 10,
    RECORD_BRANCH,
    RECORD_SWITCH,
    RECORD_INVOKE,
    RECORD_UNREACHABLE = 15,
    RECORD_PHI,
    RECORD_ALLOCA = 19,
    RECORD_LOAD,
    RECORD_VA_ARG = 23,
    RECORD_EXTRACT_VALUE = 26,
    RECORD_INSERT_VALUE,
    RECORD_COMPARE,
    RECORD_SELECT,
    RECORD_INDIRECT_BRANCH = 31,
    RECORD_SAME_LOCATION = 33,
    RECORD_CALL,
    RECORD_LOCATION,
    RECORD_FENCE,
    RECORD_RESUME = 39,
    RECORD_ATOMIC_LOAD = 41,
    RECORD_GEP = 43,
    RECORD_STORE,
    RECORD_ATOMIC_STORE,
    RECORD_CMPXCHG,
    RECORD_LANDING_PAD,
    RECORD_CLEANUP_RETURN,
    RECORD_CATCH_RETURN,
    RECORD_CATCH_PAD,
    RECORD_CLEANUP_PAD,
    RECORD_CATCH_SWITCH,
    RECORD_BUNDLE = 55,
    RECORD_UNARY,
    RECORD_CALL_BRANCH,
    RECORD_FREEZE,
    RECORD_ATOMIC_RMW,
    RECORD_BLOCK_ADDRESS_USERS,
    RECORD_DEBUG_VALUE,
    RECORD_DEBUG_DECLARE,
    RECORD_DEBUG_ASSIGN,
    RECORD_DEBUG_PLAIN_VALUE,
    RECORD_DEBUG_LABEL,
    RECORD_DEBUG_DECLARE_VALUE,
} FunctionRecord;

enum { RECORD_ATTACHMENTS = 11 }; // of their own block

// Metadata by its number. A value of a function, or a list of values, has no attribute.
typedef struct MetadataSlot {
    Attr *attr;
    Type *type;     // of a value
    uint32_t first; // the value's number, or where a list starts in Bitcode.listed_values
    uint32_t count; // of a list
} MetadataSlot;

typedef VEC(Attr *) AttrList;

// The last instruction, to which the records after it may add.
typedef struct Latest {
    Block *block;
    Op *op; // null for a phi, or a cast that was dropped
    Argument *phi;
    Attr *location;
} Latest;

// Of the usual abbreviations in a function: their numbers, and the widths that vary.
typedef struct QuickForms {
    uint64_t load, store, gep, binary, flagged_binary;
    uint32_t load_type_width, gep_flags_width, gep_type_width;
} QuickForms;

typedef struct Bitcode {
    Reader r;
    Stream s;
    Context *ctx;
    Str string_table;
    VEC(Type *) types;
    AttrList attribute_lists, bundle_tags, sync_scopes;
    Map attribute_groups, metadata_kinds;
    uint32_t ignored_kinds; // a bit for each of the first kinds of metadata that is passed over
    // These hold the module's, then those of the function being read.
    VEC(Value *) values;
    VEC(MetadataSlot) metadata;
    VEC(uint32_t) listed_values;
    uint32_t metadata_defined; // later slots are forward references
    uint64_t metadata_limit;   // on those

    Block **blocks;
    uint32_t block_count;
    QuickForms forms;
    Latest latest;
    // Values that are used before they are defined have placeholders beyond the count of `values`.
    uint32_t forward_count, forward_end;
    uint64_t scope_ids[2]; // of the latest ATTR_POSITION, whose items the next may share
    Attr **scopes;
    Map module_locations, locations;
    VEC(Value *) bundle_operands; // for the next call
    AttrList bundles;
} Bitcode;

// Says that the input refers to a `what` that it does not have.
_Noreturn void bc_fail_missing(const Bitcode *b, const char *what, uint64_t number);

static inline Type *bc_take_type(Bitcode *b) {
    uint64_t id = bits_take(&b->s);
    if (UNLIKELY(id >= b->types.count || !b->types.items[id]))
        bc_fail_missing(b, "type", id);
    return b->types.items[id];
}

// `id` counts from 1; 0 gives null.
static inline Attr *bc_optional_item(const Bitcode *b, const AttrList *list, uint64_t id,
                                     const char *what) {
    if (UNLIKELY(id > list->count))
        bc_fail_missing(b, what, id);
    return id ? list->items[id - 1] : NULL;
}

// The functions that read a block are called on its ENTRY_BLOCK.

// ---- types.c
void bc_read_types(Bitcode *b);

// ---- attributes.c
void bc_read_attribute_groups(Bitcode *b);
void bc_read_attribute_lists(Bitcode *b);

// ---- constants.c
void bc_read_constants(Bitcode *b);
Attr *bc_constant(const Bitcode *b, uint64_t id);
// The two ends of a range of integers.
void bc_take_range(Bitcode *b, uint64_t bits, Attr *ends[2]);

// ---- codes.c
enum { BINARY_OPERATIONS = 13 };
Opcode bc_binary_opcode(const Bitcode *b, uint64_t code, Type *type);
Opcode bc_cast_opcode(const Bitcode *b, uint64_t code);
// A predicate, and the opcode that has it.
Opcode bc_compare_opcode(const Bitcode *b, uint64_t predicate);
uint16_t bc_flags(Opcode code, uint64_t bits);

static inline uint16_t bc_gep_flags(uint64_t bits) {
    return (bits & 1 ? FLAG_INBOUNDS : 0) | (bits & 3 ? FLAG_NSW : 0) | (bits & 4 ? FLAG_NUW : 0);
}

// An alignment is stored as an operation holds it.
uint8_t bc_alignment(const Bitcode *b, uint64_t field);

// ---- metadata.c
void bc_read_metadata(Bitcode *b);
void bc_read_metadata_kinds(Bitcode *b);
const MetadataSlot *bc_metadata_slot(const Bitcode *b, uint64_t id);
// Fails for a value of a function.
Attr *bc_metadata(const Bitcode *b, uint64_t id);
// The rest of the record is pairs of a kind and a node.
void bc_take_attachments(Bitcode *b, Op *op);
Attr *bc_take_location(Bitcode *b);
void bc_change_scopes(Bitcode *b, uint64_t scope, uint64_t inlined_at);

// An ATTR_POSITION. The nodes count from 1.
static inline Attr *bc_position(Bitcode *b, uint64_t line, uint64_t column, uint64_t scope,
                                uint64_t inlined_at) {
    if (UNLIKELY(scope != b->scope_ids[0] || inlined_at != b->scope_ids[1] || !b->scopes))
        bc_change_scopes(b, scope, inlined_at);
    Attr *position = arena_alloc_raw(&b->ctx->pool, sizeof *position);
    *position = (Attr){.value.code = ATTR_POSITION,
                       .number = line << 32 | (uint32_t)column,
                       .items = b->scopes,
                       .count = 2};
    return position;
}

// ---- function.c
void bc_load_body(void *reader, Symbol *function);
Value *bc_forward_value(Bitcode *b, uint32_t id, Type *type);

void bc_resolve_forward_value(Bitcode *b, Value *value);

static inline bool bc_is_awaited(const Bitcode *b, uint32_t id) {
    return UNLIKELY(id < b->forward_end) && b->values.items[id];
}

// Gives it the next number.
static inline void bc_define_value(Bitcode *b, Value *value) {
    if (bc_is_awaited(b, b->values.count))
        bc_resolve_forward_value(b, value);
    vec_push(b->r.arena, &b->values, value);
}

// `type` is for a value that is not defined yet. The verifier checks that of any other.
static inline Value *bc_value(Bitcode *b, uint32_t id, Type *type) {
    return LIKELY(id < b->values.count) ? b->values.items[id] : bc_forward_value(b, id, type);
}

// An operand counts back from the next value.
static inline uint32_t bc_take_value_id(Bitcode *b) {
    return b->values.count - (uint32_t)bits_take(&b->s);
}

static inline Value *bc_take_value(Bitcode *b, Type *type) {
    return bc_value(b, bc_take_value_id(b), type);
}

// An operand whose type follows it if it is not defined yet.
static inline Value *bc_take_typed_value(Bitcode *b) {
    uint32_t id = bc_take_value_id(b);
    return LIKELY(id < b->values.count) ? b->values.items[id]
                                        : bc_forward_value(b, id, bc_take_type(b));
}

// ---- instructions.c
// Returns the result, which is an operation unless it is a phi's or the operand of a needless cast.
Value *bc_read_instruction(Bitcode *b);
Block *bc_take_block(Bitcode *b);
// Takes the targets of all the edges from the record.
Op *bc_take_edges(Bitcode *b, Op *op, uint64_t count);

// ---- quick.c

QuickForms bc_quick_forms(Abbreviations shared);
// Reads as many instructions as it can into the current block.
void bc_read_quick_run(Bitcode *b, const BitBlock *block);

// Passes over as many records as it can that give an instruction only such a kind.
void bc_skip_ignored_attachments(Bitcode *b, const BitBlock *block);

// ---- calls.c
Op *bc_read_call(Bitcode *b);
Op *bc_read_invoke(Bitcode *b);
Op *bc_read_call_branch(Bitcode *b);
void bc_read_bundle(Bitcode *b);
Op *bc_read_debug_record(Bitcode *b);
